//! A method's header, code and exception clauses (ECMA-335 II.25.4).

use std::ops::Range;

use super::Instructions;
use crate::bytes::Append;
use crate::{Reader, Result, Token};

const FORMAT_MASK: u8 = 0x3;
const TINY: u8 = 0x2;
const FAT: u8 = 0x3;
const MORE_SECTIONS: u16 = 0x08;
const INIT_LOCALS: u16 = 0x10;
const FAT_HEADER_WORDS: u16 = 3;
const TINY_MAX_STACK: u16 = 8;
const TINY_MAX_CODE: usize = 63;

const SECTION_IS_CLAUSES: u8 = 0x01;
const SECTION_IS_FAT: u8 = 0x40;
const SECTION_HAS_NEXT: u8 = 0x80;
const SECTION_HEADER_SIZE: usize = 4;
const SMALL_CLAUSE_SIZE: usize = 12;
const FAT_CLAUSE_SIZE: usize = 24;

const CATCH: u32 = 0;
const FILTER: u32 = 1;
const FINALLY: u32 = 2;
const FAULT: u32 = 4;

/// The body of a method.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodBody<'a> {
    /// The deepest that the evaluation stack may get.
    pub max_stack: u16,
    /// Whether locals and `localloc` memory start as zeros.
    pub init_locals: bool,
    /// The stand-alone signature of the locals.
    pub locals: Option<Token>,
    /// The encoded instructions.
    pub code: &'a [u8],
    /// The exception clauses, in the order that they are tried.
    pub clauses: Vec<ExceptionClause>,
}

/// A protected range of code with one handler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExceptionClause {
    /// The offsets that are protected.
    pub protected: Range<u32>,
    /// When the handler runs.
    pub kind: Handler,
    /// The offsets of the handler.
    pub handler: Range<u32>,
}

/// When a handler runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handler {
    /// When the exception is of this type.
    Catch(Token),
    /// When the code from this offset to the handler's start says so.
    Filter(u32),
    /// However the protected range is left.
    Finally,
    /// When an exception leaves the protected range.
    Fault,
}

impl<'a> MethodBody<'a> {
    /// The most clauses that the size field of a section can count.
    pub const MAX_CLAUSES: usize = (0xFF_FFFF - SECTION_HEADER_SIZE) / FAT_CLAUSE_SIZE;

    /// The instructions, decoded as they are asked for.
    pub fn instructions(&self) -> Instructions<'a> {
        Instructions::new(self.code)
    }

    /// Reads a body that starts at the cursor.
    pub fn decode(mut reader: Reader<'a>) -> Result<Self> {
        match reader.peek().unwrap_or(TINY) & FORMAT_MASK {
            TINY => {
                let length = reader.u8()? >> 2;
                let code = reader.take(length.into())?.rest();
                Ok(Self { max_stack: TINY_MAX_STACK, code, ..Self::default() })
            }
            FAT => Self::decode_fat(reader),
            _ => Err(reader.error("a method body's header is neither tiny nor fat")),
        }
    }

    fn decode_fat(start: Reader<'a>) -> Result<Self> {
        let mut header = start;
        let flags = header.u16()?;
        let max_stack = header.u16()?;
        let code_size = header.u32()? as usize;
        let locals = Some(Token(header.u32()?)).filter(|token| token.row() != 0);

        let code_start = 4 * usize::from(flags >> 12);
        let code = start.after(code_start)?.take(code_size)?.rest();
        let mut clauses = Vec::new();
        let mut end = code_start + code_size;
        let mut has_section = flags & MORE_SECTIONS != 0;
        while has_section {
            end = end.next_multiple_of(4);
            let mut section = start.after(end)?;
            has_section = decode_section(&mut section, &mut clauses)?;
            end = section.offset() - start.offset();
        }
        Ok(Self { max_stack, init_locals: flags & INIT_LOCALS != 0, locals, code, clauses })
    }

    /// Whether the one-byte header says all there is to say.
    pub(crate) fn is_tiny(&self) -> bool {
        self.code.len() <= TINY_MAX_CODE
            && self.max_stack == TINY_MAX_STACK
            && !self.init_locals
            && self.locals.is_none()
            && self.clauses.is_empty()
    }

    /// Appends the body. Unless it is tiny, `out` must end at a multiple of four.
    pub fn encode(&self, out: &mut Vec<u8>) {
        if self.is_tiny() {
            out.push((self.code.len() as u8) << 2 | TINY);
            out.extend(self.code);
            return;
        }
        let init_locals = if self.init_locals { INIT_LOCALS } else { 0 };
        let more_sections = if self.clauses.is_empty() { 0 } else { MORE_SECTIONS };
        out.u16(FAT_HEADER_WORDS << 12 | init_locals | more_sections | u16::from(FAT));
        out.u16(self.max_stack);
        out.u32(self.code.len() as u32);
        out.u32(self.locals.unwrap_or_default().0);
        out.extend(self.code);
        if !self.clauses.is_empty() {
            out.align(4);
            encode_section(out, &self.clauses);
        }
    }
}

/// Reads one section of extra data, and says whether another follows.
fn decode_section(reader: &mut Reader<'_>, clauses: &mut Vec<ExceptionClause>) -> Result<bool> {
    let [kind, low, middle, high] = reader.array()?;
    let is_fat = kind & SECTION_IS_FAT != 0;
    let (size, clause_size) = match is_fat {
        true => (u32::from_le_bytes([low, middle, high, 0]) as usize, FAT_CLAUSE_SIZE),
        false => (low.into(), SMALL_CLAUSE_SIZE),
    };
    if kind & SECTION_IS_CLAUSES == 0 {
        reader.take(size.saturating_sub(SECTION_HEADER_SIZE))?;
    } else {
        // Some compilers leave the header out of the size; dividing serves both readings.
        for _ in 0..size / clause_size {
            clauses.push(decode_clause(reader, is_fat)?);
        }
    }
    Ok(kind & SECTION_HAS_NEXT != 0)
}

fn decode_clause(reader: &mut Reader<'_>, is_fat: bool) -> Result<ExceptionClause> {
    let start = *reader;
    let flags = if is_fat { reader.u32()? } else { reader.u16()?.into() };
    let mut range = || -> Result<Range<u32>> {
        let (offset, length) = match is_fat {
            true => (reader.u32()?, reader.u32()?),
            false => (reader.u16()?.into(), reader.u8()?.into()),
        };
        Ok(offset..offset.saturating_add(length))
    };
    let (protected, handler) = (range()?, range()?);
    let kind = match (flags, reader.u32()?) {
        (CATCH, token) => Handler::Catch(Token(token)),
        (FILTER, offset) => Handler::Filter(offset),
        (FINALLY, _) => Handler::Finally,
        (FAULT, _) => Handler::Fault,
        _ => return Err(start.error(format!("{flags:#x} is no kind of exception clause"))),
    };
    Ok(ExceptionClause { protected, kind, handler })
}

fn encode_section(out: &mut Vec<u8>, clauses: &[ExceptionClause]) {
    // A backward range is invalid, but test suites write such bodies on purpose.
    let length = |range: &Range<u32>| range.end.wrapping_sub(range.start);
    let is_small = |range: &Range<u32>| range.start <= 0xFFFF && length(range) <= 0xFF;
    let small_size = SECTION_HEADER_SIZE + SMALL_CLAUSE_SIZE * clauses.len();
    let is_fat = small_size > 0xFF
        || !clauses.iter().all(|clause| is_small(&clause.protected) && is_small(&clause.handler));
    let (kind, size) = match is_fat {
        true => (SECTION_IS_FAT, SECTION_HEADER_SIZE + FAT_CLAUSE_SIZE * clauses.len()),
        false => (0, small_size),
    };
    out.u32((size as u32) << 8 | u32::from(kind | SECTION_IS_CLAUSES));

    let (offset_width, length_width) = if is_fat { (4, 4) } else { (2, 1) };
    for clause in clauses {
        let (flags, extra) = match clause.kind {
            Handler::Catch(token) => (CATCH, token.0),
            Handler::Filter(offset) => (FILTER, offset),
            Handler::Finally => (FINALLY, 0),
            Handler::Fault => (FAULT, 0),
        };
        out.extend(&flags.to_le_bytes()[..offset_width]);
        for range in [&clause.protected, &clause.handler] {
            out.extend(&range.start.to_le_bytes()[..offset_width]);
            out.extend(&length(range).to_le_bytes()[..length_width]);
        }
        out.u32(extra);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded_size(body: &MethodBody<'_>) -> usize {
        let mut bytes = Vec::new();
        body.encode(&mut bytes);
        assert_eq!(MethodBody::decode(Reader::new(&bytes)).as_ref(), Ok(body));
        bytes.len()
    }

    #[test]
    fn each_body_takes_its_smallest_form_and_reads_back() {
        let mut body = MethodBody { max_stack: 8, code: &[0x2A], ..MethodBody::default() };
        assert_eq!(encoded_size(&body), 2);

        body.clauses =
            vec![ExceptionClause { protected: 0..1, kind: Handler::Fault, handler: 1..9 }];
        assert_eq!(encoded_size(&body), 16 + 4 + 12);

        body.clauses[0].handler.end = 300;
        assert_eq!(encoded_size(&body), 16 + 4 + 24);
    }
}
