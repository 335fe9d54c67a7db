//! `String.Split` and `String.Trim`, which both look for characters of a set.

use std::ops::Range;

use super::bind::{Bindable, Native, count};
use super::memory::{Span, position};
use super::strings::{is_space, new_strings, part_of, units_in, units_of};
use crate::failure::{Failure, Result};
use crate::object::{Array, Str};

/// The bits of `System.StringSplitOptions`.
const REMOVE_EMPTY: u32 = 1;
const TRIM: u32 = 2;

/// Some characters. No characters stand for all white space.
#[derive(Clone, Copy)]
struct Set<'s>(&'s [u16]);

impl Set<'_> {
    const SPACES: Self = Self(&[]);

    #[inline]
    fn has(self, unit: &u16) -> bool {
        match self.0 {
            [] => is_space(unit),
            [only] => only == unit,
            units => units.contains(unit),
        }
    }

    fn trim_start(self, units: &[u16]) -> &[u16] {
        &units[units.iter().take_while(|unit| self.has(unit)).count()..]
    }

    fn trim_end(self, units: &[u16]) -> &[u16] {
        &units[..units.len() - units.iter().rev().take_while(|unit| self.has(unit)).count()]
    }

    fn trim(self, units: &[u16]) -> &[u16] {
        self.trim_end(self.trim_start(units))
    }
}

pub(super) fn find(member: &str) -> Option<Native> {
    macro_rules! trimming {
        ($trim:ident, $parameters:expr) => {
            match $parameters {
                ")" => (|this: Str| part_of(this, Set::SPACES.$trim(this.units()))).bind(),
                "char)" => {
                    (|this: Str, unit| part_of(this, Set(&[unit]).$trim(this.units()))).bind()
                }
                _ => {
                    (|this: Str, set| part_of(this, Set(units_in(&set)).$trim(this.units()))).bind()
                }
            }
        };
    }
    Some(match member.split_once('(')? {
        ("Trim", parameters) => trimming!(trim, parameters),
        ("TrimStart", parameters) => trimming!(trim_start, parameters),
        ("TrimEnd", parameters) => trimming!(trim_end, parameters),
        ("TrimmedAtStart", _) => (|text: Span<u16>, set: Span<u16>| {
            text.items().len() - Set(set.items()).trim_start(text.items()).len()
        })
        .bind(),
        ("KeptAtEnd", _) => {
            (|text: Span<u16>, set: Span<u16>| Set(set.items()).trim_end(text.items()).len()).bind()
        }
        ("SplitAtAny", _) => split_at_any.bind(),
        ("SplitAtTexts", _) => split_at_texts.bind(),
        _ => return None,
    })
}

fn split_at_any(this: Str, separators: Span<u16>, most: i32, options: u32) -> Result<Array> {
    let single = |found: Option<usize>| found.map(|at| at..at + 1);
    match *separators.items() {
        [only] => split(this, most, options, |rest| single(position(rest, only))),
        ref several => split(this, most, options, |rest| {
            single(rest.iter().position(|unit| Set(several).has(unit)))
        }),
    }
}

fn split_at_texts(
    this: Str,
    separators: Span<Option<Str>>,
    most: i32,
    options: u32,
) -> Result<Array> {
    let separators = separators.items().iter().map(units_of).filter(|units| !units.is_empty());
    split(this, most, options, |rest| {
        (0..rest.len()).find_map(|at| {
            separators
                .clone()
                .find(|units| rest[at..].starts_with(units))
                .map(|units| at..at + units.len())
        })
    })
}

fn split(
    this: Str,
    most: i32,
    options: u32,
    next_separator: impl Fn(&[u16]) -> Option<Range<usize>>,
) -> Result<Array> {
    let most = count(most, "count")?;
    if options & !(REMOVE_EMPTY | TRIM) != 0 {
        return Err(Failure::argument(
            "ArgumentException",
            "options",
            "Value of flags is invalid.",
        ));
    }
    let kept = |piece| {
        let piece = if options & TRIM != 0 { Set::SPACES.trim(piece) } else { piece };
        (options & REMOVE_EMPTY == 0 || !piece.is_empty()).then_some(piece)
    };
    let mut rest = this.units();
    let mut pieces = smallvec::SmallVec::<[&[u16]; 16]>::new();
    while let Some(separator) = next_separator(rest).filter(|_| most > 1) {
        let piece = kept(&rest[..separator.start]);
        if piece.is_some() && pieces.len() + 1 == most {
            break;
        }
        if let Some(piece) = piece {
            pieces.push(piece);
        }
        rest = &rest[separator.end..];
    }
    pieces.extend(kept(rest).filter(|_| most > 0));
    let array = new_strings(pieces.iter().copied());
    // The collector may not see the pieces, so the whole must stay on the stack until here.
    std::hint::black_box(this);
    array
}
