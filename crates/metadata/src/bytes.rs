//! Little-endian and compressed integers (ECMA-335 II.23.2), read and written.

use crate::{Error, Result};

/// A cursor over part of an image that knows its place in the file, for errors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    /// Reads `bytes`, counting offsets from their start.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    /// The offset of the next byte.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// All that is left to read.
    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    /// Whether nothing is left.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// An error at the cursor.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(self.offset, message)
    }

    /// Takes the next `length` bytes as a reader of their own.
    #[inline]
    pub fn take(&mut self, length: usize) -> Result<Reader<'a>> {
        let Some((taken, rest)) = self.bytes.split_at_checked(length) else {
            return Err(self.truncated(length));
        };
        let taken = Reader { bytes: taken, offset: self.offset };
        *self = Reader { bytes: rest, offset: self.offset + length };
        Ok(taken)
    }

    #[cold]
    fn truncated(&self, needed: usize) -> Error {
        let left = self.bytes.len();
        self.error(format!("the data ends too soon: {needed} bytes are needed and {left} are left"))
    }

    /// A reader that starts `distance` bytes further on.
    #[inline]
    pub fn after(mut self, distance: usize) -> Result<Reader<'a>> {
        self.take(distance)?;
        Ok(self)
    }

    /// Takes the next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.bytes.try_into().expect("`take` gives the length asked for"))
    }

    /// The next byte, which stays unread.
    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.bytes.first().copied()
    }

    /// Reads one byte.
    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    /// Reads two bytes.
    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    /// Reads four bytes.
    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Reads eight bytes.
    #[inline]
    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Reads a compressed unsigned integer.
    #[inline]
    pub fn compressed_unsigned(&mut self) -> Result<u32> {
        Ok(self.compressed()?.0)
    }

    /// Reads a compressed signed integer, whose sign was rotated into the lowest bit.
    pub(crate) fn compressed_signed(&mut self) -> Result<i32> {
        let (rotated, bits) = self.compressed()?;
        let sign = (rotated & 1) << (bits - 1);
        Ok((rotated >> 1) as i32 - sign as i32)
    }

    /// Reads a count of items that each take at least a byte, so that it is safe to allocate for.
    pub fn count(&mut self) -> Result<usize> {
        let count = self.compressed_unsigned()? as usize;
        if count > self.bytes.len() {
            return Err(self.error(format!("a count of {count} is more than the data can hold")));
        }
        Ok(count)
    }

    /// Reads a string in an attribute's value, which may be null (II.23.3).
    pub fn serialized_string(&mut self) -> Result<Option<&'a str>> {
        const NULL: u8 = 0xFF;
        if self.peek() == Some(NULL) {
            return self.u8().map(|_| None);
        }
        let length = self.compressed_unsigned()?;
        let text = self.take(length as usize)?;
        str::from_utf8(text.bytes).map(Some).map_err(|_| text.error("a string is not valid UTF-8"))
    }

    /// The value, and how many bits its form holds.
    #[inline]
    fn compressed(&mut self) -> Result<(u32, u32)> {
        match self.peek().unwrap_or(0) {
            0x00..=0x7F => Ok((self.u8()?.into(), 7)),
            0x80..=0xBF => Ok((u32::from(u16::from_be_bytes(self.array()?)) & 0x3FFF, 14)),
            0xC0..=0xDF => Ok((u32::from_be_bytes(self.array()?) & 0x1FFF_FFFF, 29)),
            byte => Err(self.error(format!("no compressed integer starts with {byte:#04x}"))),
        }
    }
}

/// Appends a compressed unsigned integer. The format keeps the low 29 bits.
pub fn write_compressed_unsigned(out: &mut Vec<u8>, value: u32) {
    let bits = if value < 1 << 7 {
        7
    } else if value < 1 << 14 {
        14
    } else {
        29
    };
    write_compressed(out, value, bits);
}

/// Appends a compressed signed integer. The format keeps the low 29 bits.
pub(crate) fn write_compressed_signed(out: &mut Vec<u8>, value: i32) {
    let fits = |bits: &u32| (-1 << (bits - 1)..1 << (bits - 1)).contains(&value);
    let bits = [7, 14].into_iter().find(fits).unwrap_or(29);
    write_compressed(out, value.rotate_left(1) as u32, bits);
}

fn write_compressed(out: &mut Vec<u8>, value: u32, bits: u32) {
    let value = value & ((1 << bits) - 1);
    match bits {
        7 => out.push(value as u8),
        14 => out.extend((value as u16 | 0x8000).to_be_bytes()),
        _ => out.extend((value | 0xC000_0000).to_be_bytes()),
    }
}

/// Appends little-endian integers.
pub(crate) trait Append {
    fn u16(&mut self, value: u16);
    fn u32(&mut self, value: u32);
    fn u64(&mut self, value: u64);
    /// Appends zeros up to a multiple of `alignment`.
    fn align(&mut self, alignment: usize);
}

impl Append for Vec<u8> {
    fn u16(&mut self, value: u16) {
        self.extend(value.to_le_bytes());
    }

    fn u32(&mut self, value: u32) {
        self.extend(value.to_le_bytes());
    }

    fn u64(&mut self, value: u64) {
        self.extend(value.to_le_bytes());
    }

    fn align(&mut self, alignment: usize) {
        self.resize(self.len().next_multiple_of(alignment), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signed_integers_match_the_examples_of_the_standard() {
        let examples: [(i32, &[u8]); 6] = [
            (3, &[0x06]),
            (-3, &[0x7B]),
            (64, &[0x80, 0x80]),
            (-8192, &[0x80, 0x01]),
            (268_435_455, &[0xDF, 0xFF, 0xFF, 0xFE]),
            (-268_435_456, &[0xC0, 0x00, 0x00, 0x01]),
        ];
        for (value, bytes) in examples {
            let mut written = Vec::new();
            write_compressed_signed(&mut written, value);
            assert_eq!(written, bytes);
            assert_eq!(Reader::new(bytes).compressed_signed(), Ok(value));
        }
    }

    #[test]
    fn a_count_beyond_the_data_is_refused() {
        assert!(Reader::new(&[0xDF, 0xFF, 0xFF, 0xFF, 0x00]).count().is_err());
    }
}
