//! The elements of an array as objects: `GetValue`, `SetValue`, and copies that convert.

use std::ops::RangeInclusive;

use ilkit_types::Type;

use super::bind::{Bindable, Native, given};
use super::boxes::{box_value, unbox_into};
use super::support::fill_bytes;
use super::values::{Value, Wide, with_value_type};
use crate::failure::{Failure, Result};
use crate::library::is_primitive;
use crate::object::{Array, HEADER_SIZE, Object};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "BoxElement(int32)" => (|array, position: i32| load(array, position as usize)).bind(),
        "GetValue(int32)" => (|array, i| load(array, position(array, &[i])?)).bind(),
        "GetValue(int32, int32)" => (|array, i, j| load(array, position(array, &[i, j])?)).bind(),
        "GetValue(int32, int32, int32)" => {
            (|array, i, j, k| load(array, position(array, &[i, j, k])?)).bind()
        }
        "SetValue(object, int32, int32, int32)" => {
            (|array, value, i, j, k| store(array, position(array, &[i, j, k])?, value)).bind()
        }
        "GetValue(int32[])" => (|array, list| load(array, listed_position(array, list)?)).bind(),
        "SetValue(object, int32)" => {
            (|array, value, i| store(array, position(array, &[i])?, value)).bind()
        }
        "SetValue(object, int32, int32)" => {
            (|array, value, i, j| store(array, position(array, &[i, j])?, value)).bind()
        }
        "SetValue(object, int32[])" => {
            (|array, value, list| store(array, listed_position(array, list)?, value)).bind()
        }
        _ => return None,
    })
}

pub(super) fn outside_array() -> Failure {
    Failure::new("IndexOutOfRangeException", "Index was outside the bounds of the array.")
}

/// How many elements come before the one with these indices.
fn position(array: Array, indices: &[i32]) -> Result<usize> {
    if indices.len() != array.rank() as usize {
        let rank = ["one", "two", "three"][indices.len() - 1];
        return Err(Failure::new(
            "ArgumentException",
            format!("Array was not a {rank}-dimensional array."),
        ));
    }
    indices.iter().zip(0..).try_fold(0, |position, (index, axis)| {
        let (lower, length) = array.dimension(axis).expect("there is one for each index");
        match index.wrapping_sub(lower) as u32 {
            offset if offset < length as u32 => Ok(position * length as usize + offset as usize),
            _ => Err(outside_array()),
        }
    })
}

fn listed_position(array: Array, list: Option<Array>) -> Result<usize> {
    let indices = given(list, "indices")?;
    if indices.length() != array.rank() as usize {
        return Err(Failure::new(
            "ArgumentException",
            "Indices length does not match the array rank.",
        ));
    }
    position(array, indices.items())
}

fn place(array: Array, position: usize) -> *mut u8 {
    assert!(position < array.length(), "callers check the position");
    (array.elements().start + position * array.0.class().element_size as usize) as *mut u8
}

fn load(array: Array, position: usize) -> Result<Option<Object>> {
    // SAFETY: there is an element there.
    unsafe { box_value(place(array, position), array.element_type()) }
}

fn store(array: Array, position: usize, value: Option<Object>) -> Result<()> {
    let (place, wanted) = (place(array, position), array.element_type());
    let Some(value) = value else {
        fill_bytes(place, 0, array.0.class().element_size as usize);
        return Ok(());
    };
    let (types, found) = (&Runtime::current().types, value.class().ty);
    if types.is_castable(found, wanted) {
        // SAFETY: there is an element there, and the value fits it.
        return unsafe { unbox_into(place, wanted, value) };
    }
    let (Some(from), Some(to)) =
        (number_type(found), number_type(wanted).filter(|&ty| ty == wanted))
    else {
        return Err(Failure::new(
            "InvalidCastException",
            "Object cannot be stored in an array of this type.",
        ));
    };
    if !widens(from, to) {
        let message = "Cannot widen from source type to target type either because the source type is a not a primitive type or the conversion cannot be accomplished.";
        return Err(Failure::new("ArgumentException", message));
    }
    // SAFETY: the box and the element hold values of these types.
    unsafe { widen_into(place, to, value.field(HEADER_SIZE), from) };
    Ok(())
}

/// Copies between arrays whose elements differ in their bits, or may fail to fit.
pub(super) fn copy_converting(
    from: (Array, usize),
    to: (Array, usize),
    length: usize,
) -> Result<()> {
    let types = &Runtime::current().types;
    let (source, target) = (from.0.element_type(), to.0.element_type());
    let positions = (from.1..from.1 + length).zip(to.1..);
    if let (Some(narrow), Some(wide)) = (number_type(source), number_type(target))
        && widens(narrow, wide)
    {
        // SAFETY: the elements hold values of these types.
        positions.for_each(|(i, j)| unsafe {
            widen_into(place(to.0, j), wide, place(from.0, i), narrow)
        });
        return Ok(());
    }
    let [is_source_object, is_target_object] =
        [source, target].map(|ty| types.is_reference_type(ty));
    let may_fit = (is_target_object && types.is_castable(source, target))
        || (is_source_object && types.is_castable(target, source))
        || (is_source_object
            && is_target_object
            && (types.is_interface(source) || types.is_interface(target)));
    if !may_fit {
        let message = "Source array type cannot be assigned to destination array type.";
        return Err(Failure::new("ArrayTypeMismatchException", message));
    }
    let takes_null = is_target_object || types.nullable_underlying(target).is_some();
    for (i, j) in positions {
        let value = load(from.0, i)?;
        let fits = value.map_or(takes_null, |value| types.is_castable(value.class().ty, target));
        if let Some(value) = value.filter(|_| !fits && takes_null) {
            let [found, wanted] = [value.class().ty, target].map(|ty| types.reflection_name(ty));
            let message = format!("Unable to cast object of type '{found}' to type '{wanted}'.");
            return Err(Failure::new("InvalidCastException", message));
        }
        if !fits {
            let message = "At least one element in the source array could not be cast down to the destination array type.";
            return Err(Failure::new("InvalidCastException", message));
        }
        store(to.0, j, value)?;
    }
    Ok(())
}

/// The number, `bool` or `char` that a type is, or that is behind an enum.
fn number_type(ty: Type) -> Option<Type> {
    let ty = Runtime::current().types.enum_underlying(ty).unwrap_or(ty);
    is_primitive(ty).then_some(ty)
}

/// Whether .NET takes every value of `from` for one of `to`.
fn widens(from: Type, to: Type) -> bool {
    let range = |ty| {
        Some(match ty {
            Type::INT8 => i8::MIN.into()..=i8::MAX.into(),
            Type::UINT8 => 0..=u8::MAX.into(),
            Type::INT16 => i16::MIN.into()..=i16::MAX.into(),
            Type::UINT16 | Type::CHAR => 0..=u16::MAX.into(),
            Type::INT32 => i32::MIN.into()..=i32::MAX.into(),
            Type::UINT32 => 0..=u32::MAX.into(),
            Type::INT64 => i64::MIN.into()..=i64::MAX.into(),
            Type::UINT64 => 0..=u64::MAX.into(),
            Type::FLOAT32 => i128::MIN..=i128::MAX - 1,
            Type::FLOAT64 => i128::MIN..=i128::MAX,
            _ => return None,
        })
    };
    let covers = |(from, to): (RangeInclusive<i128>, RangeInclusive<i128>)| {
        to.contains(from.start()) && to.contains(from.end())
    };
    from == to || range(from).zip(range(to)).is_some_and(covers)
}

/// # Safety
/// There must be a `to` at `place` and a `from` at `source`, both of them numbers.
unsafe fn widen_into(place: *mut u8, to: Type, source: *const u8, from: Type) {
    let types = &Runtime::current().types;
    // SAFETY: the caller's promise.
    unsafe {
        let value: Option<Wide> =
            with_value_type!(types, from, T => Some(source.cast::<T>().read().widen()));
        with_value_type!(types, to, T => {
            value.and_then(T::narrow).map(|widened| place.cast::<T>().write(widened))
        });
    }
}
