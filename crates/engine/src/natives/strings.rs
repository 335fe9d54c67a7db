//! `System.String`

use std::hash::BuildHasher;

use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated, count, given, out_of_range};
use super::memory::Span;
use crate::culture::{Comparer, first_exact};
use crate::failure::{Failure, Fault, Result};
use crate::object::{Array, MAX_STRING_LENGTH, Str};
use crate::runtime::Runtime;

const TOO_FAR: &str = "startIndex cannot be larger than length of string.";

pub(super) const SPACE: u16 = 0x20;

pub(super) fn find(name: &str, member: &str) -> Option<Native> {
    find_making(member).or_else(|| find_comparing(name)).or_else(|| find_changing(member))
}

fn find_making(member: &str) -> Option<Native> {
    Some(match member {
        "Create(char, int32)" => (|unit, times| repeat(unit, count(times, "count")?)).bind(),
        "Create(char*)" => from_pointer.bind(),
        "Create(span)" => (|units: Span<u16>| new(units.items())).bind(),
        "Concat(string, string)" => (|a, b| join(&[], &[a, b])).bind(),
        "Concat(string, string, string)" => (|a, b, c| join(&[], &[a, b, c])).bind(),
        "Concat(string, string, string, string)" => (|a, b, c, d| join(&[], &[a, b, c, d])).bind(),
        "Concat(string[])" => (|array| join(&[], given::<Array>(array, "values")?.items())).bind(),
        "Concat(span, span)" => {
            (|a: Span<u16>, b: Span<u16>| concat([a, b].map(Span::items).into_iter())).bind()
        }
        "Concat(span, span, span)" => (|a: Span<u16>, b: Span<u16>, c: Span<u16>| {
            concat([a, b, c].map(Span::items).into_iter())
        })
        .bind(),
        "JoinStrings(span, span)" => {
            (|separator: Span<u16>, parts: Span<_>| join(separator.items(), parts.items())).bind()
        }
        "Copy(string)" => (|text| copy(given::<Str>(text, "str")?.units())).bind(),
        "Intern(string)" => intern.bind(),
        "ToCharArray()" => to_char_array.bind(),
        _ => return None,
    })
}

fn find_comparing(name: &str) -> Option<Native> {
    Some(match name {
        "Equals" | "op_Equality" => are_equal.bind(),
        "op_Inequality" => (|a, b| !are_equal(a, b)).bind(),
        "CompareOrdinal" => compare_ordinal.bind(),
        "Compare" | "CompareTo" => (|a, b| compare(a, b, 0)).bind(),
        "GetHashCode" => {
            (|this: Str| rustc_hash::FxBuildHasher.hash_one(this.units()) as i32).bind()
        }
        "IsNullOrWhiteSpace" => (|text| units_of(&text).iter().all(is_space)).bind(),
        _ => return None,
    })
}

fn find_changing(member: &str) -> Option<Native> {
    Some(match member {
        "Substring(int32)" => (|this: Str, start: i32| {
            substring(this, start, (this.units().len() as i32).saturating_sub(start).max(0))
        })
        .bind(),
        "Substring(int32, int32)" => substring.bind(),
        "Insert(int32, string)" => insert.bind(),
        "Remove(int32)" => remove_rest.bind(),
        "Remove(int32, int32)" => remove.bind(),
        "PadLeft(int32)" => (|this, width| pad_left(this, width, SPACE)).bind(),
        "PadRight(int32)" => (|this, width| pad_right(this, width, SPACE)).bind(),
        "PadLeft(int32, char)" => pad_left.bind(),
        "PadRight(int32, char)" => pad_right.bind(),
        "Replace(char, char)" => (|this, old: u16, new: u16| replace(this, &[old], &[new])).bind(),
        "Replace(string, string)" => (|this, old: Option<Str>, new: Option<Str>| {
            replace(this, given(old, "oldValue")?.units(), units_of(&new))
        })
        .bind(),
        _ => return None,
    })
}

/// As on .NET, every empty result is the one literal.
#[inline]
pub(super) fn new(units: &[u16]) -> Result<Str> {
    if units.is_empty() { Ok(Runtime::current().literal(Vec::new())) } else { copy(units) }
}

#[inline]
pub(super) fn from_text(text: &str) -> Result<Str> {
    allocated(Runtime::current().new_string(text))
}

/// A part of a string. The whole of it is the same object.
pub(super) fn part_of(whole: Str, part: &[u16]) -> Result<Str> {
    if part.len() == whole.units().len() { Ok(whole) } else { new(part) }
}

fn intern(text: Option<Str>) -> Result<Str> {
    Ok(Runtime::current().intern(given(text, "str")?))
}

#[inline]
fn copy(units: &[u16]) -> Result<Str> {
    allocated(Runtime::current().new_string_with(units.len(), |to| to.copy_from_slice(units)))
}

fn repeat(unit: u16, times: usize) -> Result<Str> {
    allocated(Runtime::current().new_string_with(times, |to| to.fill(unit)))
}

fn pad_left(text: Str, width: i32, unit: u16) -> Result<Str> {
    join(&[], &[Some(padding(text, width, unit)?), Some(text)])
}

fn pad_right(text: Str, width: i32, unit: u16) -> Result<Str> {
    join(&[], &[Some(text), Some(padding(text, width, unit)?)])
}

fn padding(text: Str, width: i32, unit: u16) -> Result<Str> {
    repeat(unit, count(width, "totalWidth")?.saturating_sub(text.units().len()))
}

fn from_pointer(start: *const u16) -> Result<Str> {
    // SAFETY: the program vouches for units up to a zero, as it must on .NET.
    let unit_at = |index| unsafe { start.add(index).read_unaligned() };
    let units = (0..).take_while(|_| !start.is_null()).map(unit_at);
    new(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())
}

fn to_char_array(this: Str) -> Result<Array> {
    allocated(Runtime::current().new_vector_from(Type::CHAR, this.units().iter().copied()))
}

/// Null counts as empty.
#[inline]
pub(super) fn units_of(text: &Option<Str>) -> &[u16] {
    text.as_ref().map_or(&[], Str::units)
}

pub(super) fn units_in(array: &Option<Array>) -> &[u16] {
    array.as_ref().map_or(&[], Array::items)
}

pub(super) fn is_space(&unit: &u16) -> bool {
    char::from_u32(unit.into()).is_some_and(char::is_whitespace)
}

pub(super) fn new_strings<'a>(pieces: impl ExactSizeIterator<Item = &'a [u16]>) -> Result<Array> {
    let texts = pieces.map(|piece| Ok(new(piece)?.0));
    // SAFETY: each is a string.
    unsafe { Runtime::current().new_vector_of_objects(Type::STRING, texts) }
}

#[inline]
fn join(separator: &[u16], parts: &[Option<Str>]) -> Result<Str> {
    if !separator.is_empty() {
        return concat(parts.iter().flat_map(|part| [separator, units_of(part)]).skip(1));
    }
    let mut filled = parts.iter().flatten().filter(|part| !part.units().is_empty());
    match (filled.next(), filled.next()) {
        (Some(&only), None) => Ok(only),
        _ => concat(parts.iter().map(units_of)),
    }
}

#[inline]
fn concat<'a>(pieces: impl Iterator<Item = &'a [u16]> + Clone) -> Result<Str> {
    let length = pieces.clone().map(<[_]>::len).sum();
    let fill = |mut to: &mut [u16]| {
        pieces.for_each(|piece| {
            to.split_off_mut(..piece.len()).expect("the length was added up").copy_from_slice(piece)
        });
    };
    if length == 0 { new(&[]) } else { allocated(Runtime::current().new_string_with(length, fill)) }
}

fn are_equal(a: Option<Str>, b: Option<Str>) -> bool {
    a.map(|it| it.0) == b.map(|it| it.0) || a.zip(b).is_some_and(|(a, b)| a.units() == b.units())
}

/// Null comes first.
fn compare(a: Option<Str>, b: Option<Str>, options: u32) -> i32 {
    let (Some(a), Some(b)) = (a, b) else { return i32::from(a.is_some()) - i32::from(b.is_some()) };
    Comparer { options, culture: None }.compare(a.units(), b.units())
}

/// Like [`compare`], but .NET takes units in pairs, so it may come to the NUL after a string.
fn compare_ordinal(a: Option<Str>, b: Option<Str>) -> i32 {
    let Some((first, second)) = a.zip(b) else { return compare(a, b, Comparer::ORDINAL) };
    let compared = first.units().len().min(second.units().len()).next_multiple_of(2).max(1);
    let unit = |text: Str, index| text.units().get(index).copied().map_or(0, i32::from);
    let mut differences = (0..compared).map(|index| unit(first, index) - unit(second, index));
    differences
        .find(|&difference| difference != 0)
        .unwrap_or_else(|| compare(a, b, Comparer::ORDINAL))
}

fn substring(this: Str, start: i32, length: i32) -> Result<Str> {
    let rest = this.units().get(count(start, "startIndex")?..);
    let rest = rest.ok_or_else(|| out_of_range("startIndex", TOO_FAR))?;
    let part = rest.get(..count(length, "length")?);
    let message = "Index and length must refer to a location within the string.";
    part_of(this, part.ok_or_else(|| out_of_range("length", message))?)
}

fn replace(this: Str, old: &[u16], replacement: &[u16]) -> Result<Str> {
    if old.is_empty() {
        return Err(Failure::argument(
            "ArgumentException",
            "oldValue",
            "The value cannot be an empty string.",
        ));
    }
    let mut rest = this.units();
    let mut result = Vec::with_capacity(2 * this.units().len());
    while let Some(index) = first_exact(rest, old) {
        result.extend_from_slice(&rest[..index]);
        if result.len() + replacement.len() > MAX_STRING_LENGTH {
            return Err(Fault::OutOfMemory.into());
        }
        result.extend_from_slice(replacement);
        rest = &rest[index + old.len()..];
    }
    if rest.len() == this.units().len() {
        return Ok(this);
    }
    result.extend(rest);
    new(&result)
}

fn insert(this: Str, start: i32, value: Option<Str>) -> Result<Str> {
    let (units, value) = (this.units(), given(value, "value")?);
    let start = at_most(start as u32, units.len(), "startIndex")?;
    new(&[&units[..start], value.units(), &units[start..]].concat())
}

fn remove_rest(this: Str, start: i32) -> Result<Str> {
    let message = if start < 0 { "StartIndex cannot be less than zero." } else { TOO_FAR };
    part_of(
        this,
        this.units().get(..start as usize).ok_or_else(|| out_of_range("startIndex", message))?,
    )
}

fn remove(this: Str, start: i32, length: i32) -> Result<Str> {
    let (units, first) = (this.units(), count(start, "startIndex")?);
    count(length, "count")?;
    let length = at_most(length, units.len() as i64 - i64::from(start), "count")?;
    new(&[&units[..first], &units[first + length..]].concat())
}

/// An argument that is not negative, and may not pass `most`.
fn at_most(
    value: impl Into<i64>,
    most: impl TryInto<i64>,
    parameter: &'static str,
) -> Result<usize> {
    let (value, most) = (value.into(), most.try_into().unwrap_or(i64::MAX));
    if value <= most {
        return Ok(value as usize);
    }
    let message = format!("{parameter} ('{value}') must be less than or equal to '{most}'.");
    Err(Failure { actual_value: Some(value), ..out_of_range(parameter, message) })
}
