//! Boxing and unboxing, for types that are known only as the program runs.

use ilkit_types::Type;

use super::bind::allocated;
use super::support::move_with_barrier;
use crate::failure::Result;
use crate::object::{HEADER_SIZE, Object};
use crate::runtime::Runtime;

/// What `ldobj` and `box` would give, but that a pointer becomes a `native int`.
///
/// # Safety
/// There must be a value of type `ty` at `place`.
pub(super) unsafe fn box_value(place: *const u8, ty: Type) -> Result<Option<Object>> {
    let runtime = Runtime::current();
    let types = &runtime.types;
    // SAFETY: the caller's promise, and a `Nullable` has these fields.
    unsafe {
        if types.is_reference_type(ty) {
            return Ok(*place.cast());
        }
        if let Some(underlying) = types.nullable_underlying(ty) {
            let field =
                |name| runtime.library_field(ty, name).map(|offset| place.add(offset as usize));
            return if *field("hasValue")? == 0 {
                Ok(None)
            } else {
                box_value(field("value")?, underlying)
            };
        }
    }
    let ty = if types.is_value_type(ty) { ty } else { Type::NATIVE_INT };
    let boxed = allocated(runtime.new_object(runtime.class(ty)?))?;
    move_with_barrier(boxed.field(HEADER_SIZE), place, runtime.shape(ty)?.size() as usize);
    Ok(Some(boxed))
}

/// # Safety
/// There must be a `ty` at `place`, and `value` must be castable to that.
pub(super) unsafe fn unbox_into(place: *mut u8, ty: Type, value: Object) -> Result<()> {
    let runtime = Runtime::current();
    // SAFETY: the caller's promise, and a `Nullable` has these fields.
    unsafe {
        if runtime.types.is_reference_type(ty) {
            runtime.store_reference(place.cast(), Some(value));
        } else if let Some(underlying) = runtime.types.nullable_underlying(ty) {
            *place.add(runtime.library_field(ty, "hasValue")? as usize) = 1;
            unbox_into(place.add(runtime.library_field(ty, "value")? as usize), underlying, value)?;
        } else {
            move_with_barrier(place, value.field(HEADER_SIZE), runtime.shape(ty)?.size() as usize);
        }
    }
    Ok(())
}
