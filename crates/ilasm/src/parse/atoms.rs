//! Names, numbers, strings and byte lists (ECMA-335 II.5).

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Parser, Result};
use crate::lexer::{Kind, Token};
use crate::literal::{self, Number};
use crate::symbols::TypeName;
use crate::syntax::{Mention, Name};

/// A floating-point value. One given by its bits keeps its width, and so a NaN keeps its payload.
#[derive(Clone, Copy)]
pub(super) enum Real {
    Single(f32),
    Double(f64),
}

impl Real {
    pub(super) fn single(self) -> f32 {
        match self {
            Self::Single(value) => value,
            Self::Double(value) => value as f32,
        }
    }

    pub(super) fn double(self) -> f64 {
        match self {
            Self::Single(value) => value.into(),
            Self::Double(value) => value,
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn at_name(&self) -> bool {
        matches!(self.token.kind, Kind::Word | Kind::Quoted)
    }

    /// One word, or one name in quotes.
    #[inline]
    pub(super) fn id(&mut self) -> Result<Name<'a>> {
        match self.token.kind {
            Kind::Word => Ok(self.advance().text.into()),
            Kind::Quoted => self.unquoted(),
            _ => Err(self.expected("a name")),
        }
    }

    /// Words and quoted names with dots between them.
    #[inline]
    pub(super) fn dotted_name(&mut self) -> Result<Name<'a>> {
        if self.at_whole_word() {
            return Ok(self.advance().text.into());
        }
        Ok(self.joined_name()?.0)
    }

    /// A dotted name, and where it stands.
    pub(super) fn mention(&mut self) -> Result<Mention<'a>> {
        let start = self.token.span;
        Ok((self.dotted_name()?, self.since(start)))
    }

    /// The name of a type. Its namespace ends at the last dot, or before a last part in quotes:
    /// `A.'b.c'` is `b.c` in `A`, and `''.'b.c'` is `b.c` in no namespace.
    pub(super) fn type_name(&mut self) -> Result<TypeName<'a>> {
        let (full, quoted_part) = if self.at_whole_word() {
            (self.advance().text.into(), None)
        } else {
            self.joined_name()?
        };
        Ok(match quoted_part {
            Some(1) => TypeName { full: full[1..].to_owned().into(), name_start: Some(0) },
            Some(start) => TypeName { full, name_start: Some(start as u32) },
            None => TypeName::new(full),
        })
    }

    fn at_whole_word(&self) -> bool {
        self.token.kind == Kind::Word && !self.token.text.ends_with('.')
    }

    /// Also gives the start of the last part, if that is in quotes and not the only one.
    fn joined_name(&mut self) -> Result<(Name<'a>, Option<usize>)> {
        let mut awaits_part = self.token.text.ends_with('.');
        let mut name = self.id()?;
        let mut quoted_part = None;
        loop {
            let Token { kind, text, span } = self.token;
            let touches = span.start == self.previous.end;
            if awaits_part && kind == Kind::Quoted {
                quoted_part = Some(name.len());
                name += self.unquoted()?;
            } else if awaits_part && kind == Kind::Word
                || touches && kind == Kind::Directive
                || text == "."
            {
                quoted_part = None;
                name += self.advance().text;
            } else {
                return Ok((name, quoted_part));
            }
            awaits_part = text.ends_with('.');
        }
    }

    /// The name of a method.
    pub(super) fn member_name(&mut self) -> Result<Name<'a>> {
        if self.at(".ctor") || self.at(".cctor") {
            return Ok(self.advance().text.into());
        }
        self.dotted_name()
    }

    /// `'text'`, as attribute values and `.line` have it.
    pub(super) fn single_quoted(&mut self) -> Result<Name<'a>> {
        match self.token.kind {
            Kind::Quoted | Kind::String => self.unquoted(),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// `"text" + "more"`
    pub(super) fn string(&mut self) -> Result<Name<'a>> {
        let start = self.token.span;
        let bytes = self.string_bytes()?;
        match bytes {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        }
        .ok_or_else(|| self.error(self.since(start), NOT_UTF8))
    }

    pub(super) fn string_bytes(&mut self) -> Result<Cow<'a, [u8]>> {
        let mut bytes = Cow::Borrowed(&[][..]);
        loop {
            if self.token.kind != Kind::String {
                return Err(self.expected("a string in double quotes"));
            }
            let part = literal::unquote(self.advance().text);
            if bytes.is_empty() {
                bytes = part;
            } else {
                bytes.to_mut().extend_from_slice(&part);
            }
            if !self.eat("+") {
                return Ok(bytes);
            }
        }
    }

    /// A string as UTF-16, low bytes first.
    pub(super) fn wide_string(&mut self) -> Result<Vec<u8>> {
        Ok(self.string()?.encode_utf16().flat_map(u16::to_le_bytes).collect())
    }

    fn unquoted(&mut self) -> Result<Name<'a>> {
        let Token { text, span, .. } = self.advance();
        match literal::unquote(text) {
            Cow::Borrowed(_) => Ok(text[1..text.len() - 1].into()),
            Cow::Owned(bytes) => {
                String::from_utf8(bytes).map(Cow::Owned).map_err(|_| self.error(span, NOT_UTF8))
            }
        }
    }

    /// `( 01 00 FF )`
    pub(super) fn bytes(&mut self) -> Result<Vec<u8>> {
        // Mono's assembler allows `bytearray = ( ... )`.
        self.eat("=");
        self.bytes_between("(", ")")
    }

    pub(super) fn bytes_between(&mut self, open: &str, close: &str) -> Result<Vec<u8>> {
        if !self.at(open) {
            return Err(self.expected(&format!("`{open}`")));
        }
        let bytes = self.lexer.hex_bytes();
        self.advance();
        if !self.eat(close) {
            return Err(self.expected(&format!("a byte in hexadecimal, or `{close}`")));
        }
        Ok(bytes)
    }

    pub(super) fn at_number(&self) -> bool {
        self.token.kind == Kind::Number
    }

    fn number(&mut self) -> Result<Number> {
        let Token { text, span, .. } = self.token;
        if !self.at_number() {
            return Err(self.expected("a number"));
        }
        self.advance();
        literal::number(text).ok_or_else(|| {
            let is_bad_octal =
                text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
            let reason = if is_bad_octal { ": a leading 0 means octal" } else { "" };
            self.error(span, format!("`{text:.60}` is not a number{reason}"))
        })
    }

    pub(super) fn integer_in(&mut self, range: RangeInclusive<i128>) -> Result<i128> {
        match self.number()? {
            Number::Integer(value) if range.contains(&value) => Ok(value),
            _ => {
                let (least, most) = range.into_inner();
                Err(self.error(
                    self.previous,
                    format!("expected a whole number from {least} to {most}"),
                ))
            }
        }
    }

    /// An integer that fits in `width` bits, either signed or unsigned.
    pub(super) fn bits(&mut self, width: u32) -> Result<u64> {
        if width == 64
            && let Some(low) = literal::overlong_hex(self.token.text)
        {
            self.warn(self.token.span, "only the low 64 bits of this number are kept");
            self.advance();
            return Ok(low);
        }
        Ok(self.integer_in(-(1 << (width - 1))..=(1 << width) - 1)? as u64)
    }

    pub(super) fn int32(&mut self) -> Result<i32> {
        Ok(self.bits(32)? as i32)
    }

    pub(super) fn uint32(&mut self) -> Result<u32> {
        Ok(self.bits(32)? as u32)
    }

    pub(super) fn uint16(&mut self) -> Result<u16> {
        Ok(self.integer_in(0..=u16::MAX.into())? as u16)
    }

    /// A number that a signature can hold (ECMA-335 II.23.2).
    pub(super) fn compressible(&mut self) -> Result<u32> {
        Ok(self.integer_in(0..=0x1FFF_FFFF)? as u32)
    }

    pub(super) fn boolean(&mut self) -> Result<bool> {
        match self.token.text {
            "true" | "false" => Ok(self.advance().text == "true"),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    /// Whether the current token is a number with no point or exponent.
    pub(super) fn at_integer(&self) -> bool {
        self.at_number() && matches!(literal::number(self.token.text), Some(Number::Integer(_)))
    }

    /// A floating-point value. A whole number stands for itself, and `float64(n)` for its bits.
    pub(super) fn real(&mut self) -> Result<Real> {
        if self.eat("float32") {
            return self.parenthesised(Self::single).map(Real::Single);
        } else if self.eat("float64") {
            return self.parenthesised(Self::double).map(Real::Double);
        } else if let Some(value) = self.eat_any(ilkit_keywords::NON_FINITE) {
            return Ok(Real::Double(value));
        }
        let is_hex = self.token.text.contains(['x', 'X']);
        Ok(Real::Double(match self.number()? {
            Number::Integer(value) if is_hex => value as i64 as f64,
            Number::Integer(value) => value as f64,
            Number::Real(value) => value,
        }))
    }

    /// What stands inside `float32(...)`, where a whole number gives the bits.
    pub(super) fn single(&mut self) -> Result<f32> {
        if self.at_integer() {
            return self.uint32().map(f32::from_bits);
        }
        self.nested(Self::real).map(Real::single)
    }

    /// What stands inside `float64(...)`, where a whole number gives the bits.
    pub(super) fn double(&mut self) -> Result<f64> {
        if self.at_integer() {
            return self.bits(64).map(f64::from_bits);
        }
        self.nested(Self::real).map(Real::double)
    }
}

const NOT_UTF8: &str = "the octal escapes in this text do not spell UTF-8";
