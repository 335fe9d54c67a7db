//! `System.Convert` and `System.BitConverter`

use ilkit_types::{Signature, Type};

use super::bind::{Bindable, Native, given, out_of_range};
use super::numbers::{Value, Wide, parse, with_value_type};
use crate::failure::{Failure, Result};
use crate::object::{Array, HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "ToString(int32, int32)" => {
            (|value: i32, base| in_base(value.into(), u32::MAX.into(), base)).bind()
        }
        "ToString(int64, int32)" => (|value, base| in_base(value, u64::MAX, base)).bind(),
        "ToString(uint8[])" => in_hexadecimal.bind(),
        "BytesAt(uint8[], int32, int32)" => bytes_at.bind(),
        _ => return None,
    })
}

/// `ToInt32(float64)` and all its kin.
pub(super) fn find_conversion(signature: &Signature) -> Option<Native> {
    let from = *signature.parameters.first()?;
    if signature.returns == Type::STRING {
        return with_value_type!(from, T => Some((|value: T| value.text()).bind()));
    }
    with_value_type!(signature.returns, To => find_conversion_to::<To>(from))
}

fn find_conversion_to<To: Value>(from: Type) -> Option<Native> {
    match from {
        Type::STRING => {
            Some((|text: Option<Str>| text.map_or(Ok(To::default()), parse::<To>)).bind())
        }
        Type::OBJECT => Some(from_object::<To>.bind()),
        _ => {
            with_value_type!(from, From => Some((|value: From| narrow::<To>(value.widen())).bind()))
        }
    }
}

fn narrow<To: Value>(value: Wide) -> Result<To> {
    To::narrow(value).ok_or_else(To::overflow)
}

fn from_object<To: Value>(object: Option<Object>) -> Result<To> {
    let (types, Some(object)) = (&Runtime::current().types, object) else {
        return Ok(To::default());
    };
    let ty = object.class().ty;
    if ty == Type::STRING {
        return parse(Str(object));
    }
    let number = types.enum_underlying(ty).unwrap_or(ty);
    // SAFETY: the box holds a value of this type.
    let value =
        with_value_type!(number, T => Some(unsafe { *object.field::<T>(HEADER_SIZE) }.widen()));
    narrow(value.ok_or_else(|| {
        let name = types.reflection_name(ty);
        let message =
            format!("Unable to cast object of type '{name}' to type 'System.IConvertible'.");
        Failure::new("InvalidCastException", message)
    })?)
}

/// Only base 10 has a sign; the others show the bits that `mask` covers.
fn in_base(value: i64, mask: u64, base: i32) -> Result<String> {
    let bits = value as u64 & mask;
    match base {
        2 => Ok(format!("{bits:b}")),
        8 => Ok(format!("{bits:o}")),
        10 => Ok(value.to_string()),
        16 => Ok(format!("{bits:x}")),
        _ => Err(Failure::new("ArgumentException", "Invalid Base.")),
    }
}

fn in_hexadecimal(bytes: Option<Array>) -> Result<String> {
    let bytes = given(bytes, "value")?;
    let pairs: Vec<String> =
        bytes.cells::<u8>().iter().map(|byte| format!("{:02X}", byte.get())).collect();
    Ok(pairs.join("-"))
}

/// The address of `size` bytes of an array.
fn bytes_at(bytes: Option<Array>, start: u32, size: u32) -> Result<usize> {
    let (bytes, start) = (given(bytes, "value")?, start as usize);
    if start >= bytes.length() {
        let message = "Index was out of range. Must be non-negative and less than the size of the collection.";
        return Err(out_of_range("startIndex", message));
    }
    if start + size as usize > bytes.length() {
        let message = "The array starting from the specified index is not long enough to read a value of the specified type.";
        return Err(Failure::argument("ArgumentException", "value", message));
    }
    Ok(bytes.elements().start + start)
}
