//! `marshal(...)`: in words where those bring back the same bytes, and else as the bytes
//! (ECMA-335 II.7.4, II.23.4).

use ilkit_keywords::{NATIVE_TYPES, VARIANT_SUFFIXES, VARIANT_TYPES, native};
use ilkit_metadata::tables::FieldMarshal;
use ilkit_metadata::{Reader, Result};

use super::Printer;
use super::arguments::{read_number, read_text};

impl Printer<'_> {
    /// With a space after it, if there is one.
    pub(super) fn marshal(&mut self, marshal: Option<FieldMarshal>) -> Result<&mut Self> {
        let Some(marshal) = marshal else { return Ok(self) };
        let descriptor = self.image.blob(marshal.native_type)?;
        let start = self.put("marshal(").out.len();
        let mut bytes = Reader::new(descriptor);
        if self.native_type(&mut bytes).is_none() || !bytes.is_empty() {
            self.out.truncate(start);
            self.put("{ ").hex_bytes(descriptor).put("}");
        }
        Ok(self.put(") "))
    }

    fn native_type(&mut self, bytes: &mut Reader) -> Option<()> {
        let code = bytes.u8().ok()?;
        if code == native::ARRAY {
            return self.native_array(bytes);
        }
        self.put(NATIVE_TYPES.phrase(code)?);
        match code {
            native::FIXED_STRING | native::FIXED_ARRAY => {
                self.put(" [").number(read_number(bytes)?).put("]");
                if code == native::FIXED_ARRAY && !bytes.is_empty() {
                    self.put(" ").simple_native_type(bytes)?;
                }
            }
            native::SAFE_ARRAY => self.safe_array(bytes)?,
            native::CUSTOM => {
                (bytes.array() == Ok([0, 0])).then_some(())?;
                let (marshaller, cookie) = (read_text(bytes)??, read_text(bytes)??);
                self.put("(").quoted(marshaller, '"').put(", ").quoted(cookie, '"').put(")");
            }
            _ if native::INTERFACES.contains(&code) && !bytes.is_empty() => {
                self.put("(iidparam = ").number(read_number(bytes)?).put(")");
            }
            _ => {}
        }
        Some(())
    }

    /// One that is a single byte.
    fn simple_native_type(&mut self, bytes: &mut Reader) -> Option<()> {
        let code = bytes.u8().ok()?;
        let takes_more =
            [native::FIXED_STRING, native::FIXED_ARRAY, native::SAFE_ARRAY, native::CUSTOM];
        self.put(NATIVE_TYPES.phrase(code).filter(|_| !takes_more.contains(&code))?);
        Some(())
    }

    fn native_array(&mut self, bytes: &mut Reader) -> Option<()> {
        match bytes.peek()? {
            native::UNSPECIFIED => _ = bytes.u8(),
            _ => self.simple_native_type(bytes)?,
        }
        let mut numbers = Vec::new();
        while !bytes.is_empty() {
            numbers.push(read_number(bytes)?);
        }
        self.put("[");
        match numbers[..] {
            [] => self,
            [parameter] => self.put("+").number(parameter),
            [0, count, 0] => self.number(count),
            [parameter, count, 1] => self.number(count).put(" + ").number(parameter),
            _ => return None,
        }
        .put("]");
        Some(())
    }

    fn safe_array(&mut self, bytes: &mut Reader) -> Option<()> {
        let variant = read_number(bytes)?;
        let suffixes = VARIANT_SUFFIXES.0.iter().filter(|&&(_, bit)| variant & bit != 0);
        let base = suffixes.clone().fold(variant, |rest, &(_, bit)| rest & !bit);
        if base != 0 {
            self.put(" ").put(VARIANT_TYPES.phrase(base)?);
        }
        for (suffix, _) in suffixes {
            self.put(" ").put(suffix);
        }
        match read_text(bytes)?? {
            "" => self,
            name => self.put(", ").quoted(name, '"'),
        };
        Some(())
    }
}
