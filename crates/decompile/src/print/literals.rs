//! Constants.

use std::fmt::Write;

use ilkit_metadata::Primitive;
use ilkit_types::Type;
use unicode_general_category::{GeneralCategory, get_general_category};

use super::Printer;

use crate::names::identifier;
use crate::numbers::{limits, value_in};
use crate::operators::Precedence;

impl Printer<'_> {
    /// Writes an integer so that it has just this type, and tells how tightly that binds.
    pub(crate) fn integer(&mut self, bits: i64, ty: Type) -> Precedence {
        use Primitive::*;
        let number = self.cx.number(ty).unwrap_or(Int32);
        let value = value_in(number, bits);
        let (least, greatest) = limits(number);
        match ty.primitive() {
            None => return self.enum_value(value, ty, number),
            Some(Bool) => self.put(if value == 0 { "false" } else { "true" }),
            Some(Char) => self.quoted(&[value as u16], '\''),
            Some(Int32 | Int64 | UInt32 | UInt64)
                if value == greatest || value == least && least < 0 =>
            {
                self.ty(ty).put(if value == greatest { ".MaxValue" } else { ".MinValue" })
            }
            Some(Int32) => self.digits(value),
            Some(UInt32) => self.digits(value).put("u"),
            Some(Int64) => self.digits(value).put("L"),
            Some(UInt64) => self.digits(value).put("UL"),
            Some(_) => return self.cast_digits(value, ty, number),
        };
        if value < 0 { Precedence::Unary } else { Precedence::Primary }
    }

    /// In hexadecimal if that shows a pattern of bits.
    pub(crate) fn digits(&mut self, value: i128) -> &mut Self {
        let is_round = value % 1000 == 0;
        let nibbles = (0..32)
            .map(|index| value >> (4 * index) & 0xF)
            .take((128 - value.leading_zeros() as usize).div_ceil(4));
        if value > 4096
            && !is_round
            && nibbles.filter(|nibble| !matches!(nibble, 0 | 0xF)).count() <= 1
        {
            _ = write!(self.out, "0x{value:X}");
            return self;
        }
        self.number(value)
    }

    fn cast_digits(&mut self, value: i128, ty: Type, number: Primitive) -> Precedence {
        // C# checks a native constant as if it had 32 bits.
        let is_large = number.fixed_size().is_none() && i32::try_from(value).is_err();
        self.put_if(is_large, "unchecked(")
            .put("(")
            .ty(ty)
            .put(")")
            .put_if(value < 0, "(")
            .digits(value);
        self.put_if(value < 0, ")").put_if(is_large, ")");
        Precedence::Unary
    }

    fn enum_value(&mut self, value: i128, ty: Type, number: Primitive) -> Precedence {
        let cx = self.cx;
        let members = cx.enum_members(ty);
        let mut parts = Vec::from_iter(members.by_value.get(&value).copied());
        let mut is_complement = false;
        if parts.is_empty() {
            let mask = limits(number).1 - limits(number).0;
            is_complement = 2 * (value & mask).count_ones() > mask.count_ones();
            let wanted = if is_complement { !value } else { value } & mask;
            let flags = members.flags.iter().filter(|&&(bit, _)| wanted & bit != 0);
            if flags.clone().count() == wanted.count_ones() as usize {
                parts.extend(flags.map(|&(_, field)| field));
            }
        }
        if parts.is_empty() {
            return self.cast_digits(value, ty, number);
        }
        let is_bracketed = is_complement && parts.len() > 1;
        self.put_if(is_complement, "~").put_if(is_bracketed, "(");
        for (index, &field) in parts.iter().enumerate() {
            self.put_if(index > 0, " | ").qualifier(ty).put(&identifier(cx.field_name(field)));
        }
        self.put_if(is_bracketed, ")");
        match parts.len() {
            _ if is_complement => Precedence::Unary,
            1 => Precedence::Primary,
            _ => Precedence::BitOr,
        }
    }

    pub(crate) fn float(&mut self, value: f64, ty: Type) -> Precedence {
        let is_single = ty == Type::FLOAT32;
        let greatest = if is_single { f32::MAX.into() } else { f64::MAX };
        let name = match value {
            _ if value.is_nan() => "NaN",
            f64::INFINITY => "PositiveInfinity",
            f64::NEG_INFINITY => "NegativeInfinity",
            _ if value == greatest => "MaxValue",
            _ if value == -greatest => "MinValue",
            std::f64::consts::PI if !is_single => {
                self.library_type("System", "Math").put(".PI");
                return Precedence::Primary;
            }
            _ => {
                let digits =
                    if is_single { format!("{:?}", value as f32) } else { format!("{value:?}") };
                self.put(if is_single { digits.trim_end_matches(".0") } else { &digits })
                    .put_if(is_single, "f");
                return if value.is_sign_negative() {
                    Precedence::Unary
                } else {
                    Precedence::Primary
                };
            }
        };
        self.qualifier(ty).put(name);
        Precedence::Primary
    }

    /// A number of 96 bits, with `scale` of its digits after the point.
    pub(crate) fn decimal(
        &mut self,
        is_negative: bool,
        magnitude: u128,
        scale: usize,
    ) -> Precedence {
        let digits = format!("{magnitude:0width$}", width = scale + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        self.put_if(is_negative, "-").put(whole).put_if(scale > 0, ".").put(fraction).put("m");
        if is_negative { Precedence::Unary } else { Precedence::Primary }
    }

    pub(crate) fn quoted(&mut self, units: &[u16], quote: char) -> &mut Self {
        self.out.push(quote);
        self.escaped(units, quote);
        self.out.push(quote);
        self
    }

    pub(crate) fn string(&mut self, text: &str) -> &mut Self {
        self.quoted(&text.encode_utf16().collect::<Vec<_>>(), '"')
    }

    pub(super) fn escaped(&mut self, units: &[u16], quote: char) {
        for decoded in char::decode_utf16(units.iter().copied()) {
            match decoded {
                Ok(special) if special == quote || special == '\\' => {
                    self.out.extend(['\\', special])
                }
                Ok(plain @ ' '..='~') => self.out.push(plain),
                Ok('\n') => self.out.push_str("\\n"),
                Ok('\r') => self.out.push_str("\\r"),
                Ok('\t') => self.out.push_str("\\t"),
                Ok('\0') => self.out.push_str("\\0"),
                Ok(other) if is_visible(other) => self.out.push(other),
                Ok(other) => other
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .for_each(|unit| _ = write!(self.out, "\\u{unit:04x}")),
                Err(lone) => _ = write!(self.out, "\\u{:04x}", lone.unpaired_surrogate()),
            }
        }
    }
}

fn is_visible(character: char) -> bool {
    use GeneralCategory::*;
    !matches!(
        get_general_category(character),
        Control
            | Format
            | PrivateUse
            | Unassigned
            | LineSeparator
            | ParagraphSeparator
            | SpaceSeparator
            | NonspacingMark
            | EnclosingMark
    ) && character != char::REPLACEMENT_CHARACTER
}
