//! The text of numbers, and the arithmetic of decimals.

use ilkit_numbers::{Decimal, ParseError, Styles};
use ilkit_types::{Type, Universe};

use super::bind::{Bindable, Native, given, out_of_range};
use super::math::rounding;
use super::memory::Span;
use super::strings::{from_text, units_of};
use super::text_buffer::TextBuffer;
use super::values::{Value, Wide, with_value_type};
use crate::culture::{Culture, Handle};
use crate::failure::{Failure, Fault, Result};
use crate::library::is_decimal;
use crate::object::Str;

/// What the library passes for a type's own styles.
const USUAL_STYLES: u32 = 1 << 31;

/// The members of a number type.
pub(super) fn find(types: &Universe, owner: Type, name: &str) -> Option<Native> {
    let shared = with_value_type!(types, owner, T => match name {
        "ToString" => Some((|this: &T| to_string(*this, None, None)).bind()),
        "Parse" => Some(parse_string::<T>.bind()),
        "TryParse" => Some(try_parse_string::<T>.bind()),
        _ => None,
    });
    shared.or_else(|| find_decimal(name).filter(|_| is_decimal(types, owner)))
}

/// The methods of `Internal.Numbers`.
pub(super) fn find_generic(types: &Universe, name: &str, arguments: &[Type]) -> Option<Native> {
    with_value_type!(types, *arguments.first()?, T => match name {
        "Format" => Some(to_string::<T>.bind()),
        "Append" => Some(append::<T>.bind()),
        "Parse" => Some(parse_span::<T>.bind()),
        "TryParse" => Some(try_parse_span::<T>.bind()),
        _ => None,
    })
}

fn to_string<T: Value>(value: T, format: Option<Str>, culture: Handle) -> Result<Str> {
    with_text(value, format, culture, from_text)
}

fn append<T: Value>(
    to: &mut TextBuffer,
    value: T,
    format: Option<Str>,
    culture: Handle,
) -> Result<()> {
    with_text(value, format, culture, |text| to.append_text(text))
}

#[inline]
fn with_text<T: Value, R>(
    value: T,
    format: Option<Str>,
    culture: Handle,
    take: impl FnOnce(&str) -> Result<R>,
) -> Result<R> {
    if let (None, Wide::Integer(whole @ 0..)) = (format, value.widen()) {
        return take(itoa::Buffer::new().format(whole as u64));
    }
    let (mut text, format) = (String::new(), format.map(Str::text).unwrap_or_default());
    let written = value.format(&mut text, &format, Culture::for_numbers(culture));
    written.map_err(|error| Failure::new("FormatException", error.to_string()))?;
    take(&text)
}

fn parse_string<T: Value>(text: Option<Str>) -> Result<T> {
    parse(given(text, "s")?.units(), USUAL_STYLES, None)
}

fn try_parse_string<T: Value>(text: Option<Str>, result: &mut T) -> Result<bool> {
    try_parse(units_of(&text), USUAL_STYLES, None, result)
}

fn parse_span<T: Value>(text: Span<u16>, styles: u32, culture: Handle) -> Result<T> {
    parse(text.items(), styles, culture)
}

fn try_parse_span<T: Value>(
    text: Span<u16>,
    styles: u32,
    culture: Handle,
    result: &mut T,
) -> Result<bool> {
    try_parse(text.items(), styles, culture, result)
}

fn parse<T: Value>(units: &[u16], styles: u32, culture: Handle) -> Result<T> {
    read(units, styles, culture)?
        .map_err(|error| T::parse_failure(error, &String::from_utf16_lossy(units)))
}

fn try_parse<T: Value>(
    units: &[u16],
    styles: u32,
    culture: Handle,
    result: &mut T,
) -> Result<bool> {
    let parsed = read(units, styles, culture)?;
    *result = parsed.unwrap_or_default();
    Ok(parsed.is_ok())
}

fn read<T: Value>(units: &[u16], styles: u32, culture: Handle) -> Result<Result<T, ParseError>> {
    let styles = if styles == USUAL_STYLES { T::STYLES } else { check_styles::<T>(styles)? };
    if styles == Styles::INTEGER
        && let Some(value) = plain_digits(units)
    {
        return Ok(T::narrow(Wide::Integer(value.into())).ok_or(ParseError::Overflow));
    }
    Ok(T::parse(&String::from_utf16_lossy(units), styles, Culture::for_numbers(culture)))
}

/// Most text that programs parse is a few digits and nothing else.
fn plain_digits(units: &[u16]) -> Option<u64> {
    let digit = |unit: u16| Some(u64::from(unit.wrapping_sub(b'0'.into()))).filter(|&it| it < 10);
    let units = Some(units).filter(|units| (1..=18).contains(&units.len()))?;
    units.iter().try_fold(0, |value, &unit| Some(10 * value + digit(unit)?))
}

fn check_styles<T: Value>(bits: u32) -> Result<Styles> {
    let invalid = |message| Failure::argument("ArgumentException", "style", message);
    let styles = Styles::from_bits(bits)
        .ok_or_else(|| invalid("An undefined NumberStyles value is being used."))?;
    let core = styles - Styles::LEADING_WHITE - Styles::TRAILING_WHITE;
    match styles.intersects(Styles::HEX | Styles::BINARY) {
        true if T::STYLES != Styles::INTEGER => Err(invalid(
            "The number styles AllowHexSpecifier and AllowBinarySpecifier are not supported on floating point data types.",
        )),
        true if core != Styles::HEX && core != Styles::BINARY => Err(invalid(
            "With the AllowHexSpecifier or AllowBinarySpecifier bit set in the enum bit field, the only other \
             valid bits that can be combined into the enum value must be AllowLeadingWhite and AllowTrailingWhite.",
        )),
        _ => Ok(styles),
    }
}

fn find_decimal(name: &str) -> Option<Native> {
    fn fitting(result: Option<Decimal>) -> Result<Decimal> {
        result.ok_or_else(Decimal::overflow)
    }
    fn divisor(value: Decimal) -> Result<Decimal> {
        if value.magnitude() == 0 { Err(Fault::DivideByZero.into()) } else { Ok(value) }
    }
    Some(match name {
        "op_Addition" => (|a: Decimal, b| fitting(a.checked_add(b))).bind(),
        "op_Subtraction" => (|a: Decimal, b: Decimal| fitting(a.checked_add(-b))).bind(),
        "op_Multiply" => (|a: Decimal, b| fitting(a.checked_mul(b))).bind(),
        "op_Division" => (|a: Decimal, b| fitting(a.checked_div(divisor(b)?))).bind(),
        "op_Modulus" => (|a: Decimal, b| fitting(a.checked_rem(divisor(b)?))).bind(),
        "Compare" => (|a: Decimal, b| a.partial_cmp(&b).map_or(0, |order| order as i32)).bind(),
        "GetHashCode" => hash_decimal.bind(),
        "Round" => round_decimal.bind(),
        _ => return None,
    })
}

fn hash_decimal(value: &Decimal) -> i32 {
    let value = value.normalized();
    let flags =
        value.scale() << 16 | u32::from(value.is_negative() && value.magnitude() != 0) << 31;
    [0, 32, 64].into_iter().fold(flags, |hash, shift| hash ^ (value.magnitude() >> shift) as u32)
        as i32
}

fn round_decimal(value: Decimal, decimals: u32, mode: u32) -> Result<Decimal> {
    if decimals > Decimal::LARGEST_SCALE {
        return Err(out_of_range(
            "decimals",
            "Decimal can only round to between 0 and 28 digits of precision.",
        ));
    }
    Ok(value.round(decimals, rounding(mode)?))
}
