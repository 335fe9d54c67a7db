//! Upper and lower case. .NET maps one character to one.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::{Culture, is_invariant_mode};

const KELVIN: char = '\u{212A}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Upper,
    Lower,
}

impl Culture {
    fn has_dotless_i(&self) -> bool {
        matches!(
            self.name.as_bytes(),
            b"tr" | b"az" | [b't', b'r', b'-', ..] | [b'a', b'z', b'-', ..]
        )
    }
}

impl Case {
    #[inline]
    pub(crate) fn of_unit(self, unit: u16, culture: &Culture) -> u16 {
        char::from_u32(unit.into()).map_or(unit, |character| self.of(character, culture) as u16)
    }

    /// Leaves any other unit as it is.
    #[inline]
    pub(super) fn of_ascii(self, unit: u16) -> u16 {
        let first = if self == Self::Upper { b'a' } else { b'A' };
        if unit.wrapping_sub(first.into()) < 26 { unit ^ 0x20 } else { unit }
    }

    /// Changes the units in place, as no character changes its length.
    pub(crate) fn change(self, units: &mut [u16], culture: &Culture) {
        if is_ascii(units) && !culture.has_dotless_i() {
            return units.iter_mut().for_each(|unit| *unit = self.of_ascii(*unit));
        }
        let mut index = 0;
        while let Some(decoded) = char::decode_utf16(units[index..].iter().copied()).next() {
            index += decoded
                .map_or(1, |it| self.of(it, culture).encode_utf16(&mut units[index..]).len());
        }
    }

    #[inline]
    fn of(self, character: char, culture: &Culture) -> char {
        match (self, character) {
            (Self::Upper, 'i') if culture.has_dotless_i() => 'İ',
            (Self::Lower, 'I') if culture.has_dotless_i() => 'ı',
            (Self::Upper, '\0'..='\x7F') => character.to_ascii_uppercase(),
            (Self::Lower, '\0'..='\x7F') => character.to_ascii_lowercase(),
            (Self::Upper, 'ı') if !culture.name.is_empty() => 'I',
            (Self::Upper, 'ſ') if !is_invariant_mode() => 'S',
            (Self::Lower, 'İ') if !culture.name.is_empty() => 'i',
            (Self::Upper, _) => beyond_ascii(character, character.to_uppercase()),
            (Self::Lower, _) => beyond_ascii(character, character.to_lowercase()),
        }
    }
}

/// With no early exit, which makes vector code.
#[inline]
pub(crate) fn is_ascii(units: &[u16]) -> bool {
    units.iter().fold(0, |all, unit| all | unit) < 0x80
}

fn beyond_ascii(character: char, mut mapped: impl ExactSizeIterator<Item = char>) -> char {
    let single = if mapped.len() == 1 { mapped.next() } else { titled_iota(character) };
    // The categories are of .NET's version of Unicode, and Rust's cases of a later one.
    let is_known = |it| get_general_category(it) != GeneralCategory::Unassigned;
    let is_kept = |it: &char| !it.is_ascii() || character == KELVIN;
    single.filter(|&it| is_known(character) && is_known(it)).filter(is_kept).unwrap_or(character)
}

/// A Greek letter with an iota below has two capitals in full, but one close by as a character.
fn titled_iota(small: char) -> Option<char> {
    let mut near =
        [8, 9].into_iter().filter_map(|distance| char::from_u32(small as u32 + distance));
    near.find(|capital| capital.to_lowercase().eq([small]))
}
