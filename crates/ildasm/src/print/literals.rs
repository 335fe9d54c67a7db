//! Strings, byte lists, numbers and constants, with every bit kept (ECMA-335 II.5.2, II.16.2).

use ilkit_keywords::{NULL_CONSTANT, PRIMITIVES};
use ilkit_metadata::tables::Constant;
use ilkit_metadata::{DataSection, Error, HasConstant, Primitive, Result};

use super::Printer;

const BYTES_PER_LINE: usize = 16;

impl Printer<'_> {
    /// `( 01 00 )`, and for a long list a comment on each line with its text.
    pub(super) fn byte_list(&mut self, bytes: &[u8]) -> &mut Self {
        if bytes.len() <= BYTES_PER_LINE {
            return self.put("( ").hex_bytes(bytes).put(")");
        }
        self.put("(\n");
        for line in bytes.chunks(BYTES_PER_LINE) {
            self.start("    ").hex_bytes(line).trim();
            if line.iter().any(u8::is_ascii_alphabetic) {
                self.spaces(3 * (BYTES_PER_LINE - line.len())).put("  // ");
                self.out.extend(
                    line.iter().map(|&byte| if byte.is_ascii_graphic() { byte } else { b'.' }),
                );
            }
            self.end();
        }
        self.start(")")
    }

    /// A string, given as UTF-16 that need not be well formed.
    pub(super) fn string_literal(&mut self, units: impl Iterator<Item = u16> + Clone) -> &mut Self {
        // Other assemblers end a string at a NUL.
        let characters =
            char::decode_utf16(units.clone()).map(|next| next.ok().filter(|&next| next != '\0'));
        match characters.collect::<Option<String>>() {
            Some(text) => self.quoted(&text, '"'),
            None => self
                .put("bytearray ")
                .byte_list(&units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        }
    }

    /// The shortest digits that read back as this value, if any do.
    pub(super) fn single_digits(value: f32) -> Option<String> {
        // Assemblers round twice, through a double, and for a very few values that matters.
        let is_safe =
            |digits: &String| digits.parse::<f64>().is_ok_and(|read| read as f32 == value);
        let shortest = value.is_finite().then(|| format!("{value:?}"))?;
        Some(shortest).filter(is_safe).or_else(|| Self::double_digits(value.into()))
    }

    pub(super) fn double_digits(value: f64) -> Option<String> {
        value.is_finite().then(|| format!("{value:?}"))
    }

    /// What stands in `int32(...)` and the like. `bytes` has the type's size.
    pub(super) fn scalar(&mut self, ty: Primitive, bytes: &[u8]) -> &mut Self {
        let bits = bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
        let unused = u64::BITS - 8 * bytes.len() as u32;
        let digits = match ty {
            Primitive::Bool if bits <= 1 => {
                return self.put(if bits == 1 { "true" } else { "false" });
            }
            Primitive::Float32 => Self::single_digits(f32::from_bits(bits as u32)),
            Primitive::Float64 => Self::double_digits(f64::from_bits(bits)),
            Primitive::Int8 | Primitive::Int16 | Primitive::Int32 | Primitive::Int64
                if bits < 1 << 16 || bits << unused >= u64::MAX << 8 << unused =>
            {
                return self.number((bits << unused) as i64 >> unused);
            }
            _ => None,
        };
        match digits {
            Some(digits) => self.put(&digits),
            None => self.put("0x").hex(bits, 2 * bytes.len() as u32),
        }
    }

    /// ` = int32(5)`, if `parent` has a constant.
    pub(super) fn constant(&mut self, constant: Option<Constant>) -> Result<&mut Self> {
        let Some(constant) = constant else { return Ok(self) };
        let code = constant.element_type as u8;
        let bytes = self.image.blob(constant.value)?;
        self.put(" = ");
        Ok(match (Primitive::from_code(code), bytes.as_chunks()) {
            (None, _) if code == NULL_CONSTANT => self.put("nullref"),
            (Some(Primitive::String), (units, [])) => {
                self.string_literal(units.iter().copied().map(u16::from_le_bytes))
            }
            (Some(Primitive::String), _) => self.put("bytearray ").byte_list(bytes),
            (Some(ty), _) if ty.fixed_size() == Some(bytes.len()) => {
                self.primitive(ty).put("(").scalar(ty, bytes).put(")")
            }
            _ => {
                return Err(Error::new(format!(
                    "no constant of type {code:#04x} has {} bytes",
                    bytes.len()
                )));
            }
        })
    }

    pub(super) fn constant_of(&self, parent: impl Into<HasConstant>) -> Result<Option<Constant>> {
        self.image.find_row::<Constant>(parent)
    }

    pub(super) fn primitive(&mut self, ty: Primitive) -> &mut Self {
        self.put(PRIMITIVES.phrase(ty).expect("every primitive has a word"))
    }

    /// `D_3`, the label of the data at an address.
    pub(super) fn data_label(&mut self, rva: u32) -> Result<&mut Self> {
        let label = self
            .module
            .data
            .labels
            .get(&rva)
            .ok_or_else(|| Error::new("its data cannot be read"))?;
        Ok(self.put("D_").number(*label))
    }

    pub(super) fn data(&mut self) {
        const MOST_ZEROS_LISTED: u32 = 64;
        for run in &self.module.data.runs {
            let directive = match run.section {
                DataSection::Constant => ".data cil ",
                DataSection::Writable => ".data ",
                DataSection::ThreadLocal => ".data tls ",
            };
            self.start(directive);
            if let Some(label) = run.label {
                self.put("D_").number(label).put(" = ");
            }
            if let Some(target) = run.pointer {
                self.put("&(D_").number(target).put(")").end();
                if run.bytes.is_empty() && run.zeros == 0 {
                    continue;
                }
                self.start(directive);
            }
            // Alike whether the zeros were in the file or not, so that a copy prints the same.
            let stored_zeros = run.bytes.iter().rev().take_while(|&&byte| byte == 0).count();
            let zeros = run.zeros + stored_zeros as u32;
            let mut bytes = run.bytes[..run.bytes.len() - stored_zeros].to_vec();
            if zeros <= MOST_ZEROS_LISTED {
                bytes.resize(bytes.len() + zeros as usize, 0);
            }
            self.put("bytearray ").byte_list(&bytes).end();
            if zeros > MOST_ZEROS_LISTED {
                self.start(directive).put("int8[").number(zeros).put("]").end();
            }
        }
    }
}
