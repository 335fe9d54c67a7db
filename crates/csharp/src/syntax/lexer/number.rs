//! Integer and real literals (ECMA-334 6.4.5.3 and 6.4.5.4).

use super::Lexer;
use crate::constant::{Constant, Decimal};
use crate::syntax::token::Kind;

impl<'a> Lexer<'a, '_> {
    pub(super) fn number(&mut self) {
        let start = self.at;
        let radix = match (self.byte(0), self.byte(1)) {
            (b'0', b'x' | b'X') => 16,
            (b'0', b'b' | b'B') => 2,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        let digits = self.digits(radix);
        let is_real = radix == 10
            && (self.fraction_and_exponent() | b"fdm".contains(&self.byte(0).to_ascii_lowercase()));
        let value = if is_real { self.real(start) } else { self.integer(start, digits, radix) };
        self.push_value(Kind::Literal, start, value);
    }

    fn digits(&mut self, radix: u32) -> &'a str {
        let start = self.at;
        let digits = self.eat_while(|next| next.is_digit(radix) || next == '_');
        if digits.ends_with('_') || (digits.is_empty() && radix != 10) {
            self.error("CS1013", start, "a number must end with a digit");
        }
        digits
    }

    /// Says whether there was either.
    fn fraction_and_exponent(&mut self) -> bool {
        let start = self.at;
        if self.byte(0) == b'.' && self.byte(1).is_ascii_digit() {
            self.at += 1;
            self.digits(10);
        }
        if self.eat("e") || self.eat("E") {
            _ = self.eat("+") || self.eat("-");
            self.digits(10);
        }
        self.at > start
    }

    fn integer(&mut self, start: usize, digits: &str, radix: u32) -> Constant<'a> {
        let mut digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
        let value = digits.try_fold(0u64, |value, digit| {
            value.checked_mul(radix.into())?.checked_add(digit.into())
        });
        let is_unsigned = self.eat("u") || self.eat("U");
        let is_long = self.eat("l") || self.eat("L");
        let is_unsigned = is_unsigned || self.eat("u") || self.eat("U");
        let Some(value) = value else {
            self.error("CS1021", start, "this integer is too large even for `ulong`");
            return Constant::I32(0);
        };
        match (i32::try_from(value), u32::try_from(value), i64::try_from(value)) {
            (Ok(value), ..) if !is_unsigned && !is_long => Constant::I32(value),
            (_, Ok(value), _) if !is_long => Constant::U32(value),
            (.., Ok(value)) if !is_unsigned => Constant::I64(value),
            _ => Constant::U64(value),
        }
    }

    fn real(&mut self, start: usize) -> Constant<'a> {
        let text = self.text[start..self.at].replace('_', "");
        let suffix = self.byte(0).to_ascii_lowercase();
        self.at += usize::from(b"fdm".contains(&suffix));
        let Ok(double) = text.parse::<f64>() else {
            self.error("CS0595", start, "an exponent needs digits");
            return Constant::F64(0.0);
        };
        let single = || text.parse().ok().filter(|single: &f32| single.is_finite());
        let (value, type_name) = match suffix {
            b'f' => (single().map(Constant::F32), "float"),
            b'm' => (decimal(&text).map(Constant::Decimal), "decimal"),
            _ => (double.is_finite().then_some(Constant::F64(double)), "double"),
        };
        value.unwrap_or_else(|| {
            self.error(
                "CS0594",
                start,
                format!("this number is outside the range of `{type_name}`"),
            );
            Constant::F64(0.0)
        })
    }
}

/// Keeps the scale that was written, and rounds to even what does not fit, as .NET does.
fn decimal(text: &str) -> Option<Decimal> {
    const MAX_DIGITS: i64 = 29;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let digits = digits.trim_start_matches('0').as_bytes();
    let written_scale = fraction.len() as i64 - i64::from(exponent.parse::<i32>().ok()?);
    let before_point = digits.len() as i64 - written_scale;
    let digit = |index: i64| {
        let found = usize::try_from(index).ok().and_then(|index| digits.get(index));
        found.map_or(0, |digit| i128::from(digit - b'0'))
    };
    let greatest_scale = written_scale.clamp(0, Decimal::MAX_SCALE.into());
    let mut scales = (0..=greatest_scale).rev().filter(|scale| before_point + scale <= MAX_DIGITS);
    scales.find_map(|scale| {
        let kept = before_point + scale;
        let value = (0..kept).fold(0, |value, index| 10 * value + digit(index));
        let is_tie = || (kept + 1..digits.len() as i64).all(|index| digit(index) == 0);
        let rounds_up = digit(kept) > 5 || (digit(kept) == 5 && (value % 2 == 1 || !is_tie()));
        Decimal::try_from_i128_with_scale(value + i128::from(rounds_up), scale as u32).ok()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_keep_their_scale_and_round_to_even() {
        let read = |text| super::decimal(text).map(|value| value.to_string());
        assert_eq!(read("1.50").as_deref(), Some("1.50"));
        assert_eq!(read("1.5e3").as_deref(), Some("1500"));
        assert_eq!(read("25e-29").as_deref(), Some("0.0000000000000000000000000002"));
        assert_eq!(read("79228162514264337593543950335.4"), read("79228162514264337593543950335"));
        assert_eq!(read("79228162514264337593543950336"), None);
    }
}
