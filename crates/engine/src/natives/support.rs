//! What compiled code calls for the parts of opcodes that are too long to emit.
//!
//! Results that are true or false are `i32`s, as all 32 bits are tested.

use ilkit_types::{Member, TypeKind};

use super::bind::Returned;
use crate::class::{ClassRef, Form};
use crate::failure::Failure;
use crate::heap::SizeClass;
use crate::object::{ARRAY_HEADER_SIZE, Array, Object};
use crate::platform::SlowPath;
use crate::runtime::Runtime;

pub(crate) extern "C" fn new_object(class: ClassRef) -> Option<Object> {
    Runtime::current().new_object(class)
}

/// Finds more cells of a size, for allocation in line.
pub(crate) struct Refill;

impl SlowPath for Refill {
    extern "C" fn run(size: usize) {
        let runtime = Runtime::current();
        runtime
            .heap
            .refill(SizeClass::holding(size).expect("it is the size of a cell"), &runtime.stack);
    }
}

pub(crate) extern "C" fn new_vector(class: ClassRef, length: usize) -> Option<Array> {
    Runtime::current().new_array(class, length)
}

pub(crate) extern "C" fn new_nested_vectors(
    class: ClassRef,
    lengths: *const usize,
    levels: usize,
) -> Option<Array> {
    let runtime = Runtime::current();
    // SAFETY: the caller has laid out a length for each level.
    let vector = runtime.new_array(class, unsafe { *lengths })?;
    if let Some(inner) = class.element.filter(|inner| levels > 1 && inner.form == Form::Vector) {
        for cell in vector.cells::<Option<Object>>() {
            let element = new_nested_vectors(inner, lengths.wrapping_add(1), levels - 1)?;
            // SAFETY: the cell is an element, and takes such a vector.
            unsafe { runtime.store_reference(cell.as_ptr(), Some(element.0)) };
        }
    }
    Some(vector)
}

/// `dimensions` points at the lengths, and then the lower bounds.
pub(crate) extern "C" fn new_array(class: ClassRef, dimensions: *const i32) -> Option<Array> {
    let runtime = Runtime::current();
    let &TypeKind::Array { element, rank } = runtime.types.kind(class.ty) else {
        unreachable!("vectors are made by `new_vector`")
    };
    // SAFETY: the caller has laid out that many.
    let dimensions = unsafe { std::slice::from_raw_parts(dimensions, 2 * rank as usize) };
    if let [length, 0] = *dimensions {
        return runtime.new_vector_of(element, length as usize);
    }
    let mut lengths = dimensions[..rank as usize].iter();
    let array = runtime
        .new_array(class, lengths.try_fold(1, |all: usize, &it| all.checked_mul(it as usize))?)?;
    // SAFETY: a general array has room for its dimensions here.
    unsafe {
        array
            .0
            .field::<i32>(ARRAY_HEADER_SIZE)
            .copy_from_nonoverlapping(dimensions.as_ptr(), dimensions.len())
    };
    Some(array)
}

pub(crate) extern "C" fn fill_in_exception(exception: Object, failure: &Failure) {
    Runtime::current().fill_in_exception(exception, failure);
}

pub(crate) extern "C" fn is_castable(class: ClassRef, target: ClassRef) -> i32 {
    Runtime::current().is_castable(class, target).into()
}

/// A boxed enum unboxes as its underlying type, and the other way round.
pub(crate) extern "C" fn have_same_number_type(class: ClassRef, target: ClassRef) -> i32 {
    let types = &Runtime::current().types;
    let [found, wanted] = [class.ty, target.ty].map(|ty| types.enum_underlying(ty).unwrap_or(ty));
    (found == wanted).into()
}

/// `ldvirtftn`
pub(crate) extern "C" fn virtual_function(object: Object, declared: &Member) -> usize {
    let runtime = Runtime::current();
    let &Member::Method(declared) = declared else { unreachable!("`ldvirtftn` names a method") };
    let method = runtime.implementation(object.class().ty, declared);
    method.map(|method| runtime.object_function_pointer(method)).into_raw()
}

/// Gives the code for a delegate, or 0 if `pointer` leads to no method.
pub(crate) extern "C" fn bind_delegate(
    delegate: Object,
    pointer: usize,
    passes_target: *mut i32,
) -> usize {
    let runtime = Runtime::current();
    let Some(method) = runtime.method_at_pointer(pointer) else { return 0 };
    let (code, passes) = runtime.bind_delegate(delegate.class().ty, method);
    // SAFETY: the caller has a slot for it.
    unsafe { *passes_target = passes.into() };
    code
}

pub(crate) extern "C" fn move_bytes(to: *mut u8, from: *const u8, size: usize) {
    // SAFETY: these are the program's own pointers, which it is free to get wrong, as on .NET.
    unsafe { to.copy_from(from, size) };
}

/// For bytes that may hold references.
pub(crate) extern "C" fn move_with_barrier(to: *mut u8, from: *const u8, size: usize) {
    move_bytes(to, from, size);
    Runtime::current().heap.cards().dirty(to as usize..to as usize + size);
}

pub(crate) extern "C" fn fill_bytes(to: *mut u8, byte: u32, size: usize) {
    // SAFETY: as in `move_bytes`.
    unsafe { to.write_bytes(byte as u8, size) };
}

pub(crate) extern "C" fn remainder32(dividend: f32, divisor: f32) -> f32 {
    dividend % divisor
}

pub(crate) extern "C" fn remainder64(dividend: f64, divisor: f64) -> f64 {
    dividend % divisor
}

pub(crate) extern "C" fn enter_side_stack(frame: usize) {
    Runtime::current().side_stack.enter(frame);
}

/// `localloc`
pub(crate) extern "C" fn allocate_local(frame: usize, size: usize) -> usize {
    let runtime = Runtime::current();
    if size == 0 {
        return 0;
    }
    runtime.side_stack.allocate(frame, size).unwrap_or_else(|| runtime.abort("Stack overflow."))
}
