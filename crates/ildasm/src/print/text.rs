//! The smallest pieces: indentation, numbers, names, quotes and flags.

use std::sync::LazyLock;

use ilkit_keywords::{Flags, escape, is_plain_name};
use ilkit_metadata::{Opcode, OperandKind, Result, StringId};

use super::Printer;

const UPPER_DIGITS: &[u8; 16] = b"0123456789ABCDEF";
const LOWER_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// The width that a mnemonic is padded to before its operand.
const MNEMONIC_WIDTH: usize = 10;

/// Each mnemonic with spaces after it, and how much of that to print.
static MNEMONICS: LazyLock<Vec<([u8; 16], usize)>> = LazyLock::new(|| {
    let pad = |opcode: &Opcode| {
        let (mnemonic, mut padded) = (opcode.mnemonic(), [b' '; 16]);
        padded[..mnemonic.len()].copy_from_slice(mnemonic.as_bytes());
        match opcode.operand_kind() {
            OperandKind::None => (padded, mnemonic.len()),
            _ => (padded, mnemonic.len().max(MNEMONIC_WIDTH) + 1),
        }
    };
    Opcode::ALL.iter().map(pad).collect()
});

impl Printer<'_> {
    #[inline]
    pub(super) fn put(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub(super) fn spaces(&mut self, count: usize) -> &mut Self {
        const FEW: [u8; 16] = [b' '; 16];
        let end = self.out.len() + count;
        // Copying a fixed number and cutting back is far quicker than a call to fill a few.
        self.out.extend_from_slice(&FEW);
        self.out.resize(end, b' ');
        self
    }

    /// With the spaces before its operand, if it takes one.
    #[inline]
    pub(super) fn mnemonic(&mut self, opcode: Opcode) {
        let (padded, length) = &MNEMONICS[opcode as usize];
        let end = self.out.len() + length;
        self.out.extend_from_slice(padded);
        self.out.truncate(end);
    }

    /// Starts a line.
    #[inline]
    pub(super) fn start(&mut self, text: &str) -> &mut Self {
        self.spaces(2 * self.depth).put(text)
    }

    #[inline]
    pub(super) fn end(&mut self) -> &mut Self {
        self.put("\n")
    }

    pub(super) fn line(&mut self, text: &str) -> &mut Self {
        self.start(text).end()
    }

    pub(super) fn open_brace(&mut self) {
        self.line("{");
        self.depth += 1;
    }

    /// Leaves the line open, for a comment.
    pub(super) fn close_brace(&mut self) -> &mut Self {
        self.depth -= 1;
        self.start("}")
    }

    /// How many bytes the current line has so far.
    pub(super) fn column(&self) -> usize {
        self.out.len() - memchr::memrchr(b'\n', &self.out).map_or(0, |end| end + 1)
    }

    /// Prints each item, with `separator` between them.
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<&mut Self> {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(separator);
            }
            print(self, item)?;
        }
        Ok(self)
    }

    /// Prints each item on a line of its own, under the first, with commas between them.
    pub(super) fn stacked<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<&mut Self> {
        const FURTHEST: usize = 72;
        let column = self.column().min(FURTHEST);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(",\n").spaces(column);
            }
            print(self, item)?;
        }
        Ok(self)
    }

    pub(super) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    /// In capitals, with at least `width` digits.
    pub(super) fn hex(&mut self, number: u64, width: u32) -> &mut Self {
        self.digits(number, width, UPPER_DIGITS)
    }

    /// `0x` and small letters, with at least `width` digits.
    pub(super) fn hex_number(&mut self, number: impl Into<u64>, width: u32) -> &mut Self {
        self.put("0x").digits(number.into(), width, LOWER_DIGITS)
    }

    fn digits(&mut self, number: u64, width: u32, digits: &[u8; 16]) -> &mut Self {
        let count = width.max((u64::BITS - number.leading_zeros()).div_ceil(4));
        self.out
            .extend((0..count).rev().map(|place| digits[(number >> (4 * place)) as usize & 0xF]));
        self
    }

    /// `IL_002a`
    #[inline]
    pub(super) fn label(&mut self, offset: u32) -> &mut Self {
        if offset > 0xFFFF {
            return self.put("IL_").digits(offset.into(), 4, LOWER_DIGITS);
        }
        let [a, b, c, d] =
            [12, 8, 4, 0].map(|shift| LOWER_DIGITS[(offset >> shift) as usize & 0xF]);
        self.out.extend_from_slice(&[b'I', b'L', b'_', a, b, c, d]);
        self
    }

    /// Each byte as two digits and a space.
    pub(super) fn hex_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        let digit = |nibble: u8| UPPER_DIGITS[usize::from(nibble)];
        for byte in bytes {
            self.out.extend_from_slice(&[digit(byte >> 4), digit(byte & 0xF), b' ']);
        }
        self
    }

    /// A name that may have dots, in quotes if it needs them.
    pub(super) fn name(&mut self, name: &str) -> &mut Self {
        if self.is_plain(name) { self.put(name) } else { self.quoted(name, '\'') }
    }

    pub(super) fn stored_name(&mut self, name: StringId) -> Result<&mut Self> {
        Ok(self.name(self.image.string(name)?))
    }

    /// The name of a parameter or a local, where other assemblers allow no dots.
    pub(super) fn id(&mut self, name: &str) -> &mut Self {
        if name.as_bytes().contains(&b'.') { self.quoted(name, '\'') } else { self.name(name) }
    }

    pub(super) fn is_plain(&self, name: &str) -> bool {
        !self.options.quotes_all_names && is_plain_name(name)
    }

    /// Escapes whatever would end the quote or the line, or would act on a terminal.
    pub(super) fn quoted(&mut self, mut text: &str, quote: char) -> &mut Self {
        self.out.push(quote as u8);
        while let Some((at, special)) =
            text.char_indices().find(|&(_, next)| next == quote || next == '\\' || is_unseen(next))
        {
            self.put(&text[..at]);
            for &byte in special.encode_utf8(&mut [0; 4]).as_bytes() {
                match escape(byte).or(byte.is_ascii_graphic().then_some(byte)) {
                    Some(letter) => self.out.extend([b'\\', letter]),
                    None => self.out.extend([
                        b'\\',
                        b'0' + (byte >> 6),
                        b'0' + (byte >> 3 & 7),
                        b'0' + (byte & 7),
                    ]),
                }
            }
            text = &text[at + special.len_utf8()..];
        }
        self.put(text).out.push(quote as u8);
        self
    }

    /// The words for `bits`, each with a space after it, or the number if words cannot say it.
    pub(super) fn flags(&mut self, table: Flags, bits: impl Into<u32>) -> &mut Self {
        let bits = bits.into();
        if !table.covers(bits) {
            return self.exact_flags(bits);
        }
        for phrase in table.phrases(bits) {
            self.put(phrase).put(" ");
        }
        self
    }

    /// Flags that the assembler is to take as they are, with nothing added or repaired.
    pub(super) fn exact_flags(&mut self, bits: impl Into<u32>) -> &mut Self {
        self.put("flags(").hex_number(bits.into(), 4).put(") ")
    }

    /// Takes back the space that the last word left.
    pub(super) fn trim(&mut self) -> &mut Self {
        self.out.pop_if(|last| *last == b' ');
        self
    }
}

/// Controls, and the characters that break lines, reorder text or have no width.
#[inline]
fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{AD}' | '\u{61C}' | '\u{FEFF}')
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(character, '\u{2060}'..='\u{2069}')
}
