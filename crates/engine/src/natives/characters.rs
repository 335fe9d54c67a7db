//! `System.Char`, and the invariant culture's upper and lower case.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::bind::{Bindable, Native, out_of_range};
use super::strings::new;
use crate::failure::Result;
use crate::object::Str;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "ToString()" | "ToString(System.IFormatProvider)" => (|this: &u16| new(&[*this])).bind(),
        "ToString(char)" => (|unit: u16| new(&[unit])).bind(),
        "ConvertFromUtf32(int32)" => from_code_point.bind(),
        "IsWhiteSpace(char)" => (|unit: u16| is_space(&unit)).bind(),
        "IsDigit(char)" => (|unit| category(unit) == GeneralCategory::DecimalNumber).bind(),
        "IsUpper(char)" => (|unit| category(unit) == GeneralCategory::UppercaseLetter).bind(),
        "IsLower(char)" => (|unit| category(unit) == GeneralCategory::LowercaseLetter).bind(),
        "IsControl(char)" => (|unit| category(unit) == GeneralCategory::Control).bind(),
        "IsNumber(char)" => (|unit| category(unit).abbreviation().starts_with('N')).bind(),
        "IsPunctuation(char)" => (|unit| category(unit).abbreviation().starts_with('P')).bind(),
        "IsLetter(char)" => is_letter.bind(),
        "IsLetterOrDigit(char)" => {
            (|unit| is_letter(unit) || category(unit) == GeneralCategory::DecimalNumber).bind()
        }
        "ToUpper(char)" | "ToUpperInvariant(char)" => {
            (|unit| unit_in_case(unit, char::to_uppercase)).bind()
        }
        "ToLower(char)" | "ToLowerInvariant(char)" => {
            (|unit| unit_in_case(unit, char::to_lowercase)).bind()
        }
        _ => return None,
    })
}

fn from_code_point(value: u32) -> Result<String> {
    let message = "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not \
                   include surrogate codepoint values (0x00d800 ~ 0x00dfff).";
    char::from_u32(value).map(String::from).ok_or_else(|| out_of_range("utf32", message))
}

pub(super) fn is_space(&unit: &u16) -> bool {
    char::from_u32(unit.into()).is_some_and(char::is_whitespace)
}

fn category(unit: u16) -> GeneralCategory {
    char::from_u32(unit.into()).map_or(GeneralCategory::Surrogate, get_general_category)
}

fn is_letter(unit: u16) -> bool {
    category(unit).abbreviation().starts_with('L')
}

/// .NET maps one character to one, and never across the edge of ASCII but for the Kelvin sign.
fn in_case<I: ExactSizeIterator<Item = char>>(character: char, map: fn(char) -> I) -> char {
    let mut mapped = map(character);
    let single = if mapped.len() == 1 { mapped.next() } else { titled_iota(character) };
    // The categories are of .NET's version of Unicode, and Rust's cases of a later one.
    let is_known = |it| get_general_category(it) != GeneralCategory::Unassigned;
    let is_kept = |&it: &char| it.is_ascii() == character.is_ascii() || character == '\u{212A}';
    single.filter(|&it| is_known(character) && is_known(it)).filter(is_kept).unwrap_or(character)
}

/// A Greek letter with an iota below has two capitals in full, but one close by as a character.
fn titled_iota(small: char) -> Option<char> {
    let mut near =
        [8, 9].into_iter().filter_map(|distance| char::from_u32(small as u32 + distance));
    near.find(|capital| capital.to_lowercase().eq([small]))
}

fn unit_in_case<I: ExactSizeIterator<Item = char>>(unit: u16, map: fn(char) -> I) -> u16 {
    char::from_u32(unit.into()).map_or(unit, |character| in_case(character, map) as u16)
}

pub(super) fn map_case<I: ExactSizeIterator<Item = char>>(
    text: Str,
    map: fn(char) -> I,
) -> Result<Str> {
    let mut units = Vec::with_capacity(text.units().len());
    for decoded in char::decode_utf16(text.units().iter().copied()) {
        match decoded {
            Ok(character) => units.extend(&*in_case(character, map).encode_utf16(&mut [0; 2])),
            Err(error) => units.push(error.unpaired_surrogate()),
        }
    }
    new(&units)
}
