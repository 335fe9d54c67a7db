//! `System.String`. Searches and comparisons go by code unit, as on .NET with invariant
//! globalization.

use std::cell::Cell;
use std::hash::BuildHasher;

use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated, count, given, out_of_range};
use super::characters::{is_space, map_case};
use crate::failure::{Failure, Result};
use crate::object::{Array, Str};
use crate::runtime::Runtime;

const TOO_FAR: &str = "startIndex cannot be larger than length of string.";

pub(super) fn find(member: &str) -> Option<Native> {
    find_making(member).or_else(|| find_searching(member)).or_else(|| find_changing(member))
}

fn find_making(member: &str) -> Option<Native> {
    Some(match member {
        "Create(char, int32)" => (|unit, times| repeat(unit, count(times, "count")?)).bind(),
        "Create(char*)" => from_pointer.bind(),
        "Create(char[])" => {
            (|array: Option<Array>| from_array(array, 0, array.map_or(0, Array::length))).bind()
        }
        "Create(char[], int32, int32)" => (|array, start, length| {
            from_array(
                Some(given(array, "value")?),
                count(start, "startIndex")?,
                count(length, "length")?,
            )
        })
        .bind(),
        "Concat(string, string)" => (|a, b| join(None, &[a, b])).bind(),
        "Concat(string, string, string)" => (|a, b, c| join(None, &[a, b, c])).bind(),
        "Concat(string, string, string, string)" => (|a, b, c, d| join(None, &[a, b, c, d])).bind(),
        "Concat(string[])" => (|array| join_array(None, given(array, "values")?)).bind(),
        "Join(string, string[])" => {
            (|separator, array| join_array(separator, given(array, "value")?)).bind()
        }
        "Copy(string)" => (|text| copy(given::<Str>(text, "str")?.units())).bind(),
        "Intern(string)" => intern.bind(),
        "ToCharArray()" => to_char_array.bind(),
        "NextHole(int32&, int32&, int32&, string&)" => super::composite::next_hole.bind(),
        _ => return None,
    })
}

fn find_searching(member: &str) -> Option<Native> {
    fn index(found: Option<usize>) -> i32 {
        found.map_or(-1, |index| index as i32)
    }
    fn sought(value: Option<Str>, test: impl Fn(&[u16]) -> bool) -> Result<bool> {
        Ok(test(given(value, "value")?.units()))
    }
    Some(match member {
        "Equals(string)" | "Equals(string, string)" | "op_Equality(string, string)" => {
            (|a, b| compare(a, b) == 0).bind()
        }
        "op_Inequality(string, string)" => (|a, b| compare(a, b) != 0).bind(),
        "CompareOrdinal(string, string)" => compare_ordinal.bind(),
        "Compare(string, string)" | "CompareTo(string)" => compare.bind(),
        "Compare(string, string, System.StringComparison)" => compare_as.bind(),
        "Equals(string, System.StringComparison)"
        | "Equals(string, string, System.StringComparison)" => {
            (|a, b, comparison| compare_as(a, b, comparison).map(|order| order == 0)).bind()
        }
        "GetHashCode()" => {
            (|this: Str| rustc_hash::FxBuildHasher.hash_one(this.units()) as i32).bind()
        }
        "IsNullOrEmpty(string)" => {
            (|text: Option<Str>| text.is_none_or(|it| it.units().is_empty())).bind()
        }
        "IsNullOrWhiteSpace(string)" => {
            (|text: Option<Str>| text.is_none_or(|it| it.units().iter().all(is_space))).bind()
        }
        "Contains(char)" => (|this: Str, unit: u16| this.units().contains(&unit)).bind(),
        "Contains(string)" => {
            (|this: Str, value| sought(value, |it| search(this.units(), it).is_some())).bind()
        }
        "StartsWith(char)" => (|this: Str, unit: u16| this.units().starts_with(&[unit])).bind(),
        "StartsWith(string)" => {
            (|this: Str, value| sought(value, |it| this.units().starts_with(it))).bind()
        }
        "EndsWith(char)" => (|this: Str, unit: u16| this.units().ends_with(&[unit])).bind(),
        "EndsWith(string)" => {
            (|this: Str, value| sought(value, |it| this.units().ends_with(it))).bind()
        }
        "IndexOf(char)" => (|this: Str, unit: u16| index(search(this.units(), &[unit]))).bind(),
        "IndexOf(char, int32)" => {
            (|this, unit: u16, start| search_from(this, &[unit], start).map(index)).bind()
        }
        "IndexOf(string)" => (|this, value: Option<Str>| {
            search_from(this, given(value, "value")?.units(), 0).map(index)
        })
        .bind(),
        "IndexOf(string, int32)" => (|this, value: Option<Str>, start| {
            search_from(this, given(value, "value")?.units(), start).map(index)
        })
        .bind(),
        "LastIndexOf(string)" => (|this: Str, value: Option<Str>| {
            let (text, value) = (this.units(), given(value, "value")?);
            Ok(index((0..=text.len()).rfind(|&start| text[start..].starts_with(value.units()))))
        })
        .bind(),
        "LastIndexOf(char)" => {
            (|this: Str, unit: u16| index(this.units().iter().rposition(|&it| it == unit))).bind()
        }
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
        "ToUpper()" | "ToUpperInvariant()" => (|this| map_case(this, char::to_uppercase)).bind(),
        "ToLower()" | "ToLowerInvariant()" => (|this| map_case(this, char::to_lowercase)).bind(),
        "Insert(int32, string)" => insert.bind(),
        "Remove(int32)" => remove_rest.bind(),
        "Remove(int32, int32)" => remove.bind(),
        "PadLeft(int32)" => {
            (|this, width| join(None, &[Some(padding(this, width, 0x20)?), Some(this)])).bind()
        }
        "PadRight(int32)" => {
            (|this, width| join(None, &[Some(this), Some(padding(this, width, 0x20)?)])).bind()
        }
        "PadLeft(int32, char)" => {
            (|this, width, unit| join(None, &[Some(padding(this, width, unit)?), Some(this)]))
                .bind()
        }
        "PadRight(int32, char)" => {
            (|this, width, unit| join(None, &[Some(this), Some(padding(this, width, unit)?)]))
                .bind()
        }
        "Replace(char, char)" => (|this, old: u16, new: u16| replace(this, &[old], &[new])).bind(),
        "Replace(string, string)" => (|this, old: Option<Str>, new: Option<Str>| {
            replace(this, given(old, "oldValue")?.units(), new.as_ref().map_or(&[], Str::units))
        })
        .bind(),
        _ => return None,
    })
}

/// As on .NET, every empty result is the one literal.
pub(super) fn new(units: &[u16]) -> Result<Str> {
    if units.is_empty() { Ok(Runtime::current().literal(Vec::new())) } else { copy(units) }
}

/// A part of a string. The whole of it is the same object.
pub(super) fn part_of(whole: Str, part: &[u16]) -> Result<Str> {
    if part.len() == whole.units().len() { Ok(whole) } else { new(part) }
}

fn intern(text: Option<Str>) -> Result<Str> {
    Ok(Runtime::current().literal(given(text, "str")?.units().to_vec()))
}

fn copy(units: &[u16]) -> Result<Str> {
    allocated(Runtime::current().new_string_with(units.len(), |to| to.copy_from_slice(units)))
}

fn repeat(unit: u16, times: usize) -> Result<Str> {
    allocated(Runtime::current().new_string_with(times, |to| to.fill(unit)))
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

fn from_array(array: Option<Array>, start: usize, length: usize) -> Result<Str> {
    let cells = array.as_ref().map_or(&[][..], Array::cells::<u16>);
    at_most(start as i64, cells.len() as i64 - length as i64, "startIndex")?;
    let cells = &cells[start..start + length];
    allocated(Runtime::current().new_string_with(length, |to| {
        to.iter_mut().zip(cells).for_each(|(to, from)| *to = from.get())
    }))
}

fn to_char_array(this: Str) -> Result<Array> {
    let array = allocated(Runtime::current().new_vector_of(Type::CHAR, this.units().len()))?;
    array.cells().iter().zip(this.units()).for_each(|(to, &from)| to.set(from));
    Ok(array)
}

fn join_array(separator: Option<Str>, array: Array) -> Result<Str> {
    let cells: &[Cell<Option<Str>>] = array.cells();
    // SAFETY: a cell is its content, and nothing stores into the array meanwhile.
    join(separator, unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) })
}

/// Null counts as empty.
fn join(separator: Option<Str>, parts: &[Option<Str>]) -> Result<Str> {
    let mut filled = parts.iter().flatten().filter(|part| !part.units().is_empty());
    match (separator, filled.next(), filled.next()) {
        (None, None, _) => return new(&[]),
        (None, Some(&only), None) => return Ok(only),
        _ => {}
    }
    let pieces = || {
        let with_separators = parts.iter().flat_map(|part| [&separator, part]).skip(1);
        with_separators.flatten().map(Str::units)
    };
    let fill = |mut to: &mut [u16]| {
        for piece in pieces() {
            to.split_off_mut(..piece.len())
                .expect("the length was added up")
                .copy_from_slice(piece);
        }
    };
    allocated(Runtime::current().new_string_with(pieces().map(<[_]>::len).sum(), fill))
}

/// The difference of the first units that differ, or else of the lengths. Null comes first.
fn compare(a: Option<Str>, b: Option<Str>) -> i32 {
    let (Some(a), Some(b)) = (a, b) else { return i32::from(a.is_some()) - i32::from(b.is_some()) };
    let (a, b) = (a.units(), b.units());
    match a.iter().zip(b).find(|(a, b)| a != b) {
        Some((&a, &b)) => i32::from(a) - i32::from(b),
        None => a.len() as i32 - b.len() as i32,
    }
}

/// Like [`compare`], but .NET takes units in pairs, so it may come to the NUL after a string.
fn compare_ordinal(a: Option<Str>, b: Option<Str>) -> i32 {
    let Some((first, second)) = a.zip(b) else { return compare(a, b) };
    let compared = first.units().len().min(second.units().len()).next_multiple_of(2).max(1);
    let unit = |text: Str, index| text.units().get(index).copied().map_or(0, i32::from);
    let mut differences = (0..compared).map(|index| unit(first, index) - unit(second, index));
    differences.find(|&difference| difference != 0).unwrap_or_else(|| compare(a, b))
}

pub(super) fn search(text: &[u16], sought: &[u16]) -> Option<usize> {
    if sought.is_empty() {
        Some(0)
    } else {
        text.windows(sought.len()).position(|window| window == sought)
    }
}

fn search_from(this: Str, sought: &[u16], start: i32) -> Result<Option<usize>> {
    let message = "Index was out of range. Must be non-negative and less than or equal to the size of the collection.";
    let rest =
        this.units().get(start as usize..).ok_or_else(|| out_of_range("startIndex", message))?;
    Ok(search(rest, sought).map(|index| index + start as usize))
}

fn substring(this: Str, start: i32, length: i32) -> Result<Str> {
    let rest = this.units().get(count(start, "startIndex")?..);
    let rest = rest.ok_or_else(|| out_of_range("startIndex", TOO_FAR))?;
    let part = rest.get(..count(length, "length")?);
    part_of(
        this,
        part.ok_or_else(|| {
            out_of_range("length", "Index and length must refer to a location within the string.")
        })?,
    )
}

fn replace(this: Str, old: &[u16], replacement: &[u16]) -> Result<Str> {
    if old.is_empty() {
        return Err(Failure::argument(
            "ArgumentException",
            "oldValue",
            "The value cannot be an empty string.",
        ));
    }
    let (mut rest, mut result) = (this.units(), Vec::new());
    while let Some(index) = search(rest, old) {
        result.extend(rest[..index].iter().chain(replacement));
        rest = &rest[index + old.len()..];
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

/// The comparisons that ignore case have odd numbers. All go by code unit.
fn compare_as(a: Option<Str>, b: Option<Str>, comparison: u32) -> Result<i32> {
    const ORDINAL: u32 = 4;
    if comparison > ORDINAL + 1 {
        let message = "The string comparison type passed in is currently not supported.";
        return Err(Failure::argument("ArgumentException", "comparisonType", message));
    }
    let fold = |text: Option<Str>| match text {
        Some(text) if comparison % 2 == 1 => map_case(text, char::to_uppercase).map(Some),
        _ => Ok(text),
    };
    Ok(if comparison == ORDINAL { compare_ordinal(a, b) } else { compare(fold(a)?, fold(b)?) })
}
