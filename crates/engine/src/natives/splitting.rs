//! `String.Split` and `String.Trim`, which both look for characters of a set.

use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated};
use super::characters::is_space;
use super::strings::{new, part_of, search};
use crate::failure::{Failure, Result};
use crate::object::{Array, Str};
use crate::runtime::Runtime;

/// The bits of `System.StringSplitOptions`.
const REMOVE_EMPTY: u32 = 1;
const TRIM: u32 = 2;

/// Some characters. No characters stand for all white space.
struct Set(Vec<u16>);

impl Set {
    const SPACES: Self = Self(Vec::new());

    fn of(array: Option<Array>) -> Self {
        Self(array.iter().flat_map(Array::cells).map(|unit| unit.get()).collect())
    }

    fn has(&self, unit: &u16) -> bool {
        if self.0.is_empty() { is_space(unit) } else { self.0.contains(unit) }
    }

    fn trim_start<'a>(&self, units: &'a [u16]) -> &'a [u16] {
        &units[units.iter().take_while(|unit| self.has(unit)).count()..]
    }

    fn trim_end<'a>(&self, units: &'a [u16]) -> &'a [u16] {
        &units[..units.len() - units.iter().rev().take_while(|unit| self.has(unit)).count()]
    }

    fn trim<'a>(&self, units: &'a [u16]) -> &'a [u16] {
        self.trim_end(self.trim_start(units))
    }
}

pub(super) fn find(member: &str) -> Option<Native> {
    macro_rules! trimming {
        ($trim:ident, $parameters:expr) => {
            match $parameters {
                ")" => (|this: Str| part_of(this, Set::SPACES.$trim(this.units()))).bind(),
                "char)" => {
                    (|this: Str, unit| part_of(this, Set(vec![unit]).$trim(this.units()))).bind()
                }
                _ => (|this: Str, set| part_of(this, Set::of(set).$trim(this.units()))).bind(),
            }
        };
    }
    Some(match member.split_once('(')? {
        ("Trim", parameters) => trimming!(trim, parameters),
        ("TrimStart", parameters) => trimming!(trim_start, parameters),
        ("TrimEnd", parameters) => trimming!(trim_end, parameters),
        ("Split", "char[])") => (|this, set| split_at_set(this, &Set::of(set), 0)).bind(),
        ("Split", "char[], System.StringSplitOptions)") => {
            (|this, set, options| split_at_set(this, &Set::of(set), options)).bind()
        }
        ("Split", "char, System.StringSplitOptions)") => {
            (|this, unit, options| split_at_set(this, &Set(vec![unit]), options)).bind()
        }
        ("Split", "string, System.StringSplitOptions)") => split_at_text.bind(),
        _ => return None,
    })
}

fn split_at_set(this: Str, set: &Set, options: u32) -> Result<Array> {
    to_array(this.units().split(|unit| set.has(unit)).collect(), options)
}

fn split_at_text(this: Str, separator: Option<Str>, options: u32) -> Result<Array> {
    let separator = separator.as_ref().map_or(&[][..], Str::units);
    let (mut rest, mut pieces) = (this.units(), Vec::new());
    while let Some(index) = search(rest, separator).filter(|_| !separator.is_empty()) {
        pieces.push(&rest[..index]);
        rest = &rest[index + separator.len()..];
    }
    pieces.push(rest);
    to_array(pieces, options)
}

fn to_array(pieces: Vec<&[u16]>, options: u32) -> Result<Array> {
    if options & !(REMOVE_EMPTY | TRIM) != 0 {
        return Err(Failure::argument(
            "ArgumentException",
            "options",
            "Value of flags is invalid.",
        ));
    }
    // Copied, since the collector does not see the slices in a vector.
    let pieces: Vec<Vec<u16>> = pieces
        .into_iter()
        .map(|piece| if options & TRIM != 0 { Set::SPACES.trim(piece) } else { piece }.to_vec())
        .filter(|piece| options & REMOVE_EMPTY == 0 || !piece.is_empty())
        .collect();
    let runtime = Runtime::current();
    let array = allocated(runtime.new_vector_of(Type::STRING, pieces.len()))?;
    for (cell, piece) in array.cells().iter().zip(&pieces) {
        let text = new(piece)?;
        // SAFETY: the cell is an element of an array of strings.
        unsafe { runtime.store_reference(cell.as_ptr(), Some(text.0)) };
    }
    Ok(array)
}
