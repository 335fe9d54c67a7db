//! `Internal.TextBuffer`, which is behind `StringBuilder`, interpolation and joining.

use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated};
use super::memory::Span;
use super::strings::{SPACE, new, units_of};
use crate::failure::Result;
use crate::object::{ARRAY_HEADER_SIZE, Array, MAX_ARRAY_LENGTH};
use crate::runtime::Runtime;

const LEAST_CAPACITY: usize = 32;

#[repr(C)]
pub(super) struct TextBuffer {
    chars: Option<Array>,
    length: u32,
}

pub(super) fn find(name: &str, member: &str) -> Option<Native> {
    Some(match (name, member) {
        ("Reserve", _) => (|this: &mut TextBuffer, count: u32| this.reserve(count as usize)).bind(),
        (_, "Append(string)") => {
            (|this: &mut TextBuffer, text| this.append(units_of(&text))).bind()
        }
        (_, "Append(span)") => {
            (|this: &mut TextBuffer, text: Span<u16>| this.append(text.items())).bind()
        }
        (_, "Append(char, int32)") => (|this: &mut TextBuffer, unit: u16, count: u32| {
            this.extend(count as usize).map(|to| to.fill(unit))
        })
        .bind(),
        ("Finish", _) => (|this: &mut TextBuffer| new(this.units())).bind(),
        ("Align", _) => TextBuffer::align.bind(),
        _ => return None,
    })
}

impl TextBuffer {
    #[inline]
    pub(super) fn append(&mut self, units: &[u16]) -> Result<()> {
        self.extend(units.len()).map(|to| to.copy_from_slice(units))
    }

    #[inline]
    pub(super) fn append_text(&mut self, text: &str) -> Result<()> {
        if !text.is_ascii() {
            return self.append(&text.encode_utf16().collect::<Vec<_>>());
        }
        self.extend(text.len())?
            .iter_mut()
            .zip(text.bytes())
            .for_each(|(to, byte)| *to = byte.into());
        Ok(())
    }

    #[inline]
    fn units(&mut self) -> &mut [u16] {
        // SAFETY: the array holds at least that many characters.
        self.chars.map_or(&mut [], |chars| unsafe {
            std::slice::from_raw_parts_mut(chars.0.field(ARRAY_HEADER_SIZE), self.length as usize)
        })
    }

    /// Gives the units that it has added, to be filled in.
    #[inline]
    fn extend(&mut self, count: usize) -> Result<&mut [u16]> {
        self.reserve(count)?;
        let start = self.length as usize;
        self.length += count as u32;
        Ok(&mut self.units()[start..])
    }

    #[inline]
    fn reserve(&mut self, count: usize) -> Result<()> {
        let needed = self.length as usize + count;
        let capacity = self.chars.map_or(0, Array::length);
        if needed <= capacity {
            Ok(())
        } else {
            self.grow(needed.max((2 * capacity).clamp(LEAST_CAPACITY, MAX_ARRAY_LENGTH)))
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) -> Result<()> {
        let runtime = Runtime::current();
        let mut larger = Self {
            chars: Some(allocated(runtime.new_vector_of(Type::CHAR, capacity))?),
            length: self.length,
        };
        larger.units().copy_from_slice(self.units());
        // SAFETY: the field takes such an array.
        unsafe {
            runtime.store_reference((&raw mut self.chars).cast(), larger.chars.map(|it| it.0))
        };
        Ok(())
    }

    fn align(&mut self, start: u32, width: i32) -> Result<()> {
        let padding = width.unsigned_abs().saturating_sub(self.length - start) as usize;
        self.extend(padding)?.fill(SPACE);
        if width > 0 {
            self.units()[start as usize..].rotate_right(padding);
        }
        Ok(())
    }
}
