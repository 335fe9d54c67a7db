//! `marshal(...)`: how a field or parameter looks to native code (ECMA-335 II.7.4, II.23.4).

use ilkit_keywords::{NATIVE_TYPES, VARIANT_SUFFIXES, VARIANT_TYPES, native};
use ilkit_metadata::write_compressed_unsigned;

use super::{Parser, Result};
use crate::blob::{push_counted, push_native_length};

impl Parser<'_> {
    /// The descriptor of a `marshal(...)` clause, if one comes next.
    #[inline]
    pub(super) fn marshal_clause(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.eat_phrase("marshal(") {
            return Ok(None);
        }
        let descriptor =
            if self.at("{") { self.bytes_between("{", "}")? } else { self.native_type()? };
        if !self.eat(")") {
            return Err(self.expected_among("a native type, or `)`", NATIVE_TYPES.phrases()));
        }
        Ok(Some(descriptor))
    }

    fn native_type(&mut self) -> Result<Vec<u8>> {
        self.nested(|parser| {
            let mut blob = parser.native_element()?;
            while parser.at("*") || parser.at("[") {
                parser.deepen()?;
                if parser.eat("*") {
                    blob.insert(0, native::POINTER);
                    continue;
                }
                if blob.is_empty() {
                    blob.push(native::UNSPECIFIED);
                }
                blob.insert(0, native::ARRAY);
                parser.bracketed(|parser| parser.native_length(&mut blob))?;
            }
            Ok(blob)
        })
    }

    /// `n`, `+p`, `n+p` or nothing: a count, the parameter that holds one, or their sum.
    fn native_length(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        let count = self.at_number().then(|| self.compressible()).transpose()?;
        let parameter = self.after("+", Self::compressible)?;
        push_native_length(blob, count, parameter);
        Ok(())
    }

    fn native_element(&mut self) -> Result<Vec<u8>> {
        let Some(code) = self.eat_any(NATIVE_TYPES) else { return Ok(Vec::new()) };
        let mut blob = vec![code];
        match code {
            native::FIXED_STRING => {
                write_compressed_unsigned(&mut blob, self.bracketed(Self::compressible)?)
            }
            native::FIXED_ARRAY => {
                write_compressed_unsigned(&mut blob, self.bracketed(Self::compressible)?);
                blob.extend(self.native_type()?);
            }
            native::SAFE_ARRAY => {
                let mut variant = self.eat_any(VARIANT_TYPES).unwrap_or(0);
                while let Some(bit) = self.eat_any(VARIANT_SUFFIXES) {
                    variant |= bit;
                }
                write_compressed_unsigned(&mut blob, variant);
                push_counted(&mut blob, &self.after(",", Self::string_bytes)?.unwrap_or_default());
            }
            native::CUSTOM => {
                let start = self.previous;
                self.expect("(")?;
                let strings = self.list(")", Self::string_bytes)?;
                match strings.len() {
                    // The first two have never had a use.
                    2 => blob.extend([0, 0]),
                    4 => {}
                    _ => return Err(self.error(self.since(start), "`custom` takes two strings")),
                }
                strings.iter().for_each(|string| push_counted(&mut blob, string));
            }
            _ if native::INTERFACES.contains(&code) && self.eat_phrase("(iidparam=") => {
                write_compressed_unsigned(&mut blob, self.compressible()?);
                self.expect(")")?;
            }
            _ => {}
        }
        Ok(blob)
    }
}
