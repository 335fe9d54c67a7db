//! Cultures, and what Unicode says of a character.

use std::ops::Range;

use unicode_general_category::get_general_category;

use super::bind::{Bindable, Native, allocated, out_of_range};
use super::memory::Span;
use crate::culture::{Case, Comparer, Culture, Handle};
use crate::failure::{Failure, Result};
use crate::object::Str;
use crate::runtime::Runtime;

/// In the order of .NET's `UnicodeCategory`.
const CATEGORIES: [&str; 30] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf",
    "Cs", "Co", "Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So", "Cn",
];

pub(super) fn find(name: &str, member: &str) -> Option<Native> {
    macro_rules! comparing {
        ($method:ident, $finish:expr) => {
            (|a: Span<u16>, b: Span<u16>, options, culture| {
                $finish(Comparer { options, culture }.$method(a.items(), b.items()))
            })
            .bind()
        };
    }
    Some(match (name, member) {
        ("Invariant", _) => (|| Some(Culture::invariant())).bind(),
        ("Current", _) => (|| Some(Culture::for_text(None))).bind(),
        ("Find", _) => (|name: Str| Culture::find(&name.text())).bind(),
        ("Define", _) => (|record: Str| Some(Culture::define(&record.text()))).bind(),
        ("RecordOf", _) => (|culture: &Culture| culture.record.to_owned()).bind(),
        ("MakeCurrent", _) => Culture::make_current.bind(),
        (_, "ToUpper(char, native int)") => {
            (|unit, culture| Case::Upper.of_unit(unit, Culture::for_text(culture))).bind()
        }
        (_, "ToLower(char, native int)") => {
            (|unit, culture| Case::Lower.of_unit(unit, Culture::for_text(culture))).bind()
        }
        ("ToUpper", _) => (|text, culture| in_case(text, Case::Upper, culture)).bind(),
        ("ToLower", _) => (|text, culture| in_case(text, Case::Lower, culture)).bind(),
        ("Compare", _) => comparing!(compare, i32::from),
        ("First", _) => comparing!(first, packed),
        ("Last", _) => comparing!(last, packed),
        ("StartsWith", _) => comparing!(starts_with, bool::from),
        ("EndsWith", _) => comparing!(ends_with, bool::from),
        ("Hash", _) => {
            (|text: Span<u16>, options, culture| Comparer { options, culture }.hash(text.items()))
                .bind()
        }
        ("OptionsOf", _) => options_of.bind(),
        ("CultureOf", _) => {
            (|comparison: u32| matches!(comparison, 2 | 3).then(Culture::invariant)).bind()
        }
        ("CategoryOf", _) => category_of.bind(),
        ("DigitOf", _) => digit_of.bind(),
        ("ConvertFromUtf32", _) => from_code_point.bind(),
        _ => return None,
    })
}

fn packed(found: Option<Range<usize>>) -> i64 {
    found.map_or(-1, |found| (found.len() << 32 | found.start) as i64)
}

fn in_case(text: Str, case: Case, culture: Handle) -> Result<Str> {
    allocated(Runtime::current().new_string_with(text.units().len(), |units| {
        units.copy_from_slice(text.units());
        case.change(units, Culture::for_text(culture));
    }))
}

/// What a `StringComparison` stands for.
fn options_of(comparison: u32) -> Result<u32> {
    const OPTIONS: [u32; 6] = [
        0,
        Comparer::IGNORE_CASE,
        0,
        Comparer::IGNORE_CASE,
        Comparer::ORDINAL,
        Comparer::ORDINAL_IGNORE_CASE,
    ];
    OPTIONS.get(comparison as usize).copied().ok_or_else(|| {
        let message = "The string comparison type passed in is currently not supported.";
        Failure::argument("ArgumentException", "comparisonType", message)
    })
}

fn category(code_point: u32) -> &'static str {
    char::from_u32(code_point).map_or("Cs", |it| get_general_category(it).abbreviation())
}

fn category_of(code_point: u32) -> i32 {
    let name = category(code_point);
    CATEGORIES.iter().position(|&it| it == name).expect("they are all listed") as i32
}

/// Unicode keeps each script's ten digits together and in order.
fn digit_of(unit: u16) -> i32 {
    let digits_so_far = (0..=unit.into()).rev().take_while(|&it| category(it) == "Nd").count();
    (digits_so_far as i32 - 1) % 10
}

fn from_code_point(value: u32) -> Result<String> {
    let message = "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not \
                   include surrogate codepoint values (0x00d800 ~ 0x00dfff).";
    char::from_u32(value).map(String::from).ok_or_else(|| out_of_range("utf32", message))
}
