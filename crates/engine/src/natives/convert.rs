//! Conversions from one number type to another, and numbers in other bases.

use ilkit_numbers::{Decimal, Rounding};
use ilkit_types::{Type, Universe};

use super::bind::{Bindable, Native, out_of_range};
use super::values::{Value, Wide, with_value_type};
use crate::failure::{Failure, Fault, Result};
use crate::object::Str;

pub(super) fn find(types: &Universe, name: &str, arguments: &[Type]) -> Option<Native> {
    match *arguments {
        [from, to] => {
            with_value_type!(types, to, To => find_conversion_to::<To>(types, name, from))
        }
        [ty] => with_value_type!(types, ty, T => match name {
            "InBase" => Some(in_base::<T>.bind()),
            "FromBase" => Some(from_base::<T>.bind()),
            _ => None,
        }),
        _ => None,
    }
}

fn find_conversion_to<To: Value>(types: &Universe, name: &str, from: Type) -> Option<Native> {
    with_value_type!(types, from, From => match name {
        "Rounded" => Some((|value: From| rounded::<To>(value.widen())).bind()),
        "Checked" => Some((|value: From| checked::<To>(value.widen())).bind()),
        "Saturating" => Some((|value: From| saturating::<To>(value.widen())).bind()),
        "Truncating" => Some((|value: From| truncating::<To>(value.widen())).bind()),
        _ => None,
    })
}

/// .NET takes a float to a small integer by way of an `int32`, and to a long one by a cast.
fn rounded<To: Value>(value: Wide) -> Result<To> {
    let is_float = matches!(value, Wide::Single(_) | Wide::Double(_));
    To::narrow(value).ok_or_else(|| match size_of::<To>() {
        1 | 2 if is_float && i32::narrow(value).is_none() => i32::overflow(),
        8 if is_float => Fault::Overflow.into(),
        _ => To::overflow(),
    })
}

/// Drops the fraction, if the target has none.
fn toward_zero<To: Value>(value: Wide) -> Wide {
    match value {
        Wide::Decimal(value) if To::RANGE.is_some() => {
            Wide::Integer(value.to_integer(Rounding::ToZero))
        }
        Wide::Single(_) | Wide::Double(_) if To::RANGE.is_some() => {
            Wide::Double(value.to_f64().trunc())
        }
        _ => value,
    }
}

fn checked<To: Value>(value: Wide) -> Result<To> {
    let has_decimal = matches!(value, Wide::Decimal(_)) || To::RANGE.is_none();
    To::narrow(toward_zero::<To>(value))
        .ok_or_else(|| if has_decimal { To::overflow() } else { Fault::Overflow.into() })
}

fn saturating<To: Value>(value: Wide) -> To {
    To::narrow(toward_zero::<To>(value)).unwrap_or_else(|| {
        let (least, most) = To::RANGE.map_or(
            (Wide::Decimal(-Decimal::MAX), Wide::Decimal(Decimal::MAX)),
            |(least, most)| (Wide::Integer(least), Wide::Integer(most)),
        );
        let bound =
            value.to_f64().partial_cmp(&0.0).map(|side| if side.is_lt() { least } else { most });
        bound.and_then(To::narrow).unwrap_or_default()
    })
}

/// Only an integer keeps its low bits; the others saturate.
fn truncating<To: Value>(value: Wide) -> To {
    saturating(match (value, To::RANGE) {
        (Wide::Integer(whole), Some((least, most))) => {
            Wide::Integer((whole - least).rem_euclid(most - least + 1) + least)
        }
        _ => value,
    })
}

fn in_base<T: Value>(value: T, base: i32) -> Result<String> {
    let bits =
        truncating::<u64>(value.widen()) & u64::MAX >> 64_usize.saturating_sub(8 * size_of::<T>());
    match base {
        2 => Ok(format!("{bits:b}")),
        8 => Ok(format!("{bits:o}")),
        10 => Ok(truncating::<i64>(value.widen()).to_string()),
        16 => Ok(format!("{bits:x}")),
        _ => Err(invalid_base()),
    }
}

/// Bases other than 10 give the bits, so `ffffffff` is the `int32` -1.
fn from_base<T: Value>(text: Option<Str>, base: u32) -> Result<T> {
    if ![2, 8, 10, 16].contains(&base) {
        return Err(invalid_base());
    }
    let (Some(text), Some((least, most))) = (text.map(Str::text), T::RANGE) else {
        return Ok(T::default());
    };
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
    if is_negative && least == 0 {
        let message =
            "The string was being parsed as an unsigned number and could not have a negative sign.";
        return Err(Failure::new("OverflowException", message));
    }
    let rest = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let rest =
        rest.strip_prefix("0x").or(rest.strip_prefix("0X")).filter(|_| base == 16).unwrap_or(rest);
    let (digits, junk) =
        rest.split_at(rest.find(|c: char| !c.is_digit(base)).unwrap_or(rest.len()));
    if digits.is_empty() {
        return Err(Failure::new("FormatException", "Could not find any recognizable digits."));
    }
    let magnitude = i128::from_str_radix(digits, base).unwrap_or(i128::MAX);
    let value = if is_negative { -magnitude } else { magnitude };
    // The digits are first read into a word of 32 or 64 bits.
    match (size_of::<T>() == 8, base == 10 && least < 0, Wide::Integer(value)) {
        (false, true, wide) => rounded::<i32>(wide).map(drop)?,
        (false, false, wide) => rounded::<u32>(wide).map(drop)?,
        (true, true, wide) => rounded::<i64>(wide).map(drop)?,
        (true, false, wide) => rounded::<u64>(wide).map(drop)?,
    }
    if !junk.is_empty() {
        return Err(Failure::new(
            "FormatException",
            "Additional non-parsable characters are at the end of the string.",
        ));
    }
    if base != 10 && value <= most - least {
        Ok(truncating(Wide::Integer(value)))
    } else {
        rounded(Wide::Integer(value))
    }
}

fn invalid_base() -> Failure {
    Failure::new("ArgumentException", "Invalid Base.")
}
