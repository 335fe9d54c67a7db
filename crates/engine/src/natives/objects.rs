//! What only the engine knows about objects and types.

use ilkit_types::{Field, Member, Type, TypeKind};

use super::bind::{Bindable, Native, allocated, given};
use super::boxes::box_value;
use super::support::move_with_barrier;
use crate::class::Shape;
use crate::failure::{Failure, Result};
use crate::object::{Array, HEADER_SIZE, Object};
use crate::runtime::Runtime;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "ClassOf" => (|object: Object| object.class().address()).bind(),
        "HashOf" => identity_hash.bind(),
        "Clone" => clone.bind(),
        "FieldCount" => (|value: Object| instance_fields(value).count() as i32).bind(),
        "BoxField" => box_field.bind(),
        "InitializeArray" => initialize_array.bind(),
        "DataOf" => data_of.bind(),
        "TryEnsureSufficientExecutionStack" => has_stack_left.bind(),
        _ => return None,
    })
}

/// Objects never move, so an address will do. Like .NET's, the result has 26 bits.
fn identity_hash(object: Option<Object>) -> i32 {
    const GOLDEN_RATIO: usize = 0x9E37_79B9_7F4A_7C15;
    (object.map_or(0, Object::address).wrapping_mul(GOLDEN_RATIO) >> 38) as i32
}

fn has_stack_left() -> bool {
    const AMPLE: usize = 128 << 10;
    let here = 0_u8;
    Runtime::current().stack.contains(&raw const here as usize - AMPLE)
}

fn data_of(field: Option<&Member>, size: &mut u32) -> Result<usize> {
    let runtime = Runtime::current();
    match field {
        Some(&Member::Field(field)) if runtime.types.field_rva(field).is_some() => {
            *size = runtime.shape(runtime.types.field_type(field))?.size();
            runtime.static_address(field)
        }
        _ => Err(unfit_field()),
    }
}

fn unfit_field() -> Failure {
    Failure::new("ArgumentException", "The field is invalid for initializing array or span.")
}

fn clone(object: Object) -> Result<Object> {
    let (runtime, class) = (Runtime::current(), object.class());
    let (copy, end) = match object.as_array() {
        _ if class.ty == Type::STRING => return Ok(object),
        Some(array) => {
            (runtime.new_array(class, array.length()).map(|it| it.0), array.elements().end)
        }
        None => (runtime.new_object(class), object.address() + class.base_size as usize),
    };
    let copy = allocated(copy)?;
    move_with_barrier(copy.field(0), object.field(0), end - object.address());
    Ok(copy)
}

/// Those that hold a pointer have no box, and are left out.
fn instance_fields(boxed: Object) -> impl Iterator<Item = Field> {
    let types = &Runtime::current().types;
    types.fields(boxed.class().ty).iter().copied().filter(|&field| {
        !types.field(field).is_static()
            && !matches!(types.kind(types.field_type(field)), TypeKind::ByRef(_))
    })
}

fn box_field(boxed: Object, index: i32) -> Result<Option<Object>> {
    let runtime = Runtime::current();
    let field =
        instance_fields(boxed).nth(index as usize).expect("the library counts the fields first");
    let place = boxed.field(HEADER_SIZE + runtime.field_offset(field)?);
    // SAFETY: the field is there and has this type.
    unsafe { box_value(place, runtime.types.field_type(field)) }
}

fn initialize_array(array: Option<Array>, field: Option<&Member>) -> Result<()> {
    let (array, mut size) = (given(array, "array")?, 0);
    let data = data_of(field, &mut size)?;
    let element = Runtime::current().shape(array.element_type())?;
    if !matches!(element, Shape::Scalar(_)) || !element.references().is_empty() {
        let message =
            "Only array or span of primitive or enum types can be initialized from static data.";
        return Err(Failure::new("ArgumentException", message));
    }
    if array.elements().len() > size as usize {
        return Err(unfit_field());
    }
    move_with_barrier(array.elements().start as *mut u8, data as *const u8, array.elements().len());
    Ok(())
}
