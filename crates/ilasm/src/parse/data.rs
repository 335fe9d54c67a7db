//! `.data`: bytes for static fields to lie on (ECMA-335 II.16.3).

use ilkit_keywords::PRIMITIVES;
use ilkit_metadata::{DataSection, Primitive};

use super::{Parser, Result};
use crate::syntax::{Data, DataItem};

impl<'a> Parser<'a> {
    /// What follows `.data`.
    pub(super) fn data(&mut self) -> Result<()> {
        let span = self.previous;
        let section = if self.eat("cil") {
            DataSection::Constant
        } else if self.eat("tls") {
            DataSection::ThreadLocal
        } else {
            DataSection::Writable
        };
        let label = (self.peek().text == "=").then(|| self.mention()).transpose()?;
        self.eat("=");
        let items =
            if self.eat("{") { self.list("}", Self::data_item)? } else { vec![self.data_item()?] };
        self.unit.data.push(Data { span, section, label, items });
        Ok(())
    }

    fn data_item(&mut self) -> Result<DataItem<'a>> {
        if self.eat("&") {
            return self.parenthesised(Self::mention).map(DataItem::Address);
        } else if self.eat("bytearray") {
            return Ok(DataItem::Bytes(self.bytes()?, 1));
        } else if self.eat_phrase("char*") || self.eat_phrase("wchar*") {
            let mut bytes = self.parenthesised(Self::wide_string)?;
            bytes.extend([0, 0]);
            return Ok(DataItem::Bytes(bytes, 1));
        }
        let Some((ty, size)) = self.eat_any(PRIMITIVES).and_then(|ty| Some((ty, ty.fixed_size()?)))
        else {
            return Err(self.expected("data such as `int32(5)` or `bytearray (01 02)`"));
        };
        let mut bytes = Vec::new();
        if self.at("(") {
            self.parenthesised(|parser| parser.data_value(ty, &mut bytes))?;
        }
        bytes.resize(size, 0);
        let count = self.at("[").then(|| self.bracketed(Self::uint32)).transpose()?;
        Ok(DataItem::Bytes(bytes, count.unwrap_or(1)))
    }

    /// Here alone, Mono reads a whole number in `float64(3)` as a value; ilasm refuses it.
    fn data_value(&mut self, ty: Primitive, out: &mut Vec<u8>) -> Result<()> {
        match ty {
            Primitive::Float32 => out.extend(self.real()?.single().to_le_bytes()),
            Primitive::Float64 => out.extend(self.real()?.double().to_le_bytes()),
            _ => self.scalar(ty, out)?,
        }
        Ok(())
    }
}
