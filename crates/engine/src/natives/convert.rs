//! `System.Convert` and `System.BitConverter`

use ilkit_types::{Signature, Type};

use super::bind::{Bindable, Native, given, out_of_range};
use super::numbers::{Unit, Value, Wide, number_in, parse, with_value_type};
use super::strings::new;
use crate::failure::{Failure, Result};
use crate::object::{Array, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "ToString(int32, int32)" => {
            (|value: i32, base| in_base(value.into(), u32::MAX.into(), base)).bind()
        }
        "ToString(int64, int32)" => (|value, base| in_base(value, u64::MAX, base)).bind(),
        "ToString(char)" | "ToString(char, System.IFormatProvider)" => {
            (|unit: u16| new(&[unit])).bind()
        }
        "ToChar(string)" => (|text| parse::<Unit>(given(text, "value")?)).bind(),
        "ToInt32(string, int32)" => from_base.bind(),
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

/// .NET takes a float to a small integer by way of an `int32`, and to a long one by a cast.
fn narrow<To: Value>(value: Wide) -> Result<To> {
    To::narrow(value).ok_or_else(|| match (value, size_of::<To>()) {
        (Wide::Float(_), 1 | 2) if i32::narrow(value).is_none() => i32::overflow(),
        (Wide::Float(_), 8) => {
            Failure::new("OverflowException", "Arithmetic operation resulted in an overflow.")
        }
        _ => To::overflow(),
    })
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
    let is_integer = |ty| !matches!(ty, Type::BOOL | Type::FLOAT32 | Type::FLOAT64);
    let target = To::TYPE;
    if (number == Type::CHAR && !is_integer(target))
        || (target == Type::CHAR && !is_integer(number))
    {
        let [from, to] = [number, target].map(|ty| types.simple_name(ty));
        return Err(Failure::new(
            "InvalidCastException",
            format!("Invalid cast from '{from}' to '{to}'."),
        ));
    }
    narrow(number_in(object).ok_or_else(|| {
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
        _ => Err(invalid_base()),
    }
}

/// Bases other than 10 give the bits, so `ffffffff` is -1.
fn from_base(text: Option<Str>, base: u32) -> Result<i32> {
    if ![2, 8, 10, 16].contains(&base) {
        return Err(invalid_base());
    }
    let Some(text) = text.map(Str::text) else { return Ok(0) };
    if text.is_empty() {
        // .NET has the message in the place of the parameter's name.
        return Err(out_of_range(
            "Index was out of range. Must be non-negative and less than the size of the collection.",
            "Specified argument was out of the range of valid values.",
        ));
    }
    let is_negative = text.starts_with('-');
    if is_negative && base != 10 {
        return Err(Failure::new(
            "ArgumentException",
            "String cannot contain a minus sign if the base is not 10.",
        ));
    }
    let rest = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let rest =
        rest.strip_prefix("0x").or(rest.strip_prefix("0X")).filter(|_| base == 16).unwrap_or(rest);
    let (digits, junk) =
        rest.split_at(rest.find(|c: char| !c.is_digit(base)).unwrap_or(rest.len()));
    if digits.is_empty() {
        return Err(Failure::new("FormatException", "Could not find any recognizable digits."));
    }
    let magnitude = u32::from_str_radix(digits, base).ok();
    let value = match base {
        10 => magnitude
            .map(i64::from)
            .and_then(|it| i32::try_from(if is_negative { -it } else { it }).ok())
            .ok_or_else(i32::overflow)?,
        _ => magnitude.ok_or_else(u32::overflow)? as i32,
    };
    match junk {
        "" => Ok(value),
        _ => Err(Failure::new(
            "FormatException",
            "Additional non-parsable characters are at the end of the string.",
        )),
    }
}

fn invalid_base() -> Failure {
    Failure::new("ArgumentException", "Invalid Base.")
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
