//! Reads numbers as `Int32.Parse` and `Double.Parse` do.

use crate::{Decimal, Float, Integer, Symbols};

/// A culture whose minus is one of these also accepts a hyphen.
const DASHES: [&str; 7] = ["‒", "⁻", "₋", "−", "➖", "﹣", "－"];
/// A space is accepted where a culture writes one of these.
const NO_BREAK_SPACES: [char; 2] = ['\u{A0}', '\u{202F}'];

bitflags::bitflags! {
    /// What a number's text may hold. The bits are those of .NET's `NumberStyles`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Styles: u32 {
        /// White space before the number.
        const LEADING_WHITE = 0x1;
        /// White space after the number.
        const TRAILING_WHITE = 0x2;
        /// A sign before the number.
        const LEADING_SIGN = 0x4;
        /// A sign after the number.
        const TRAILING_SIGN = 0x8;
        /// Parentheses around a negative number.
        const PARENTHESES = 0x10;
        /// Decimals.
        const DECIMAL_POINT = 0x20;
        /// Group separators.
        const THOUSANDS = 0x40;
        /// An exponent.
        const EXPONENT = 0x80;
        /// The currency sign.
        const CURRENCY = 0x100;
        /// The digits are hexadecimal.
        const HEX = 0x200;
        /// The digits are binary.
        const BINARY = 0x400;
        /// The default for integers.
        const INTEGER = 0x7;
        /// Hexadecimal digits, with white space around them.
        const HEX_NUMBER = 0x203;
        /// The default for decimals.
        const NUMBER = 0x6F;
        /// With [`Self::THOUSANDS`], the default for floats.
        const FLOAT = 0xA7;
    }
}

/// Why text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// .NET's `FormatException`.
    #[error("the text is not a number")]
    Format,
    /// .NET's `OverflowException`: out of range, or not whole.
    #[error("the number does not fit its type")]
    Overflow,
}

/// Reads an integer.
pub fn parse_integer<T: Integer>(
    text: &str,
    styles: Styles,
    symbols: &Symbols,
) -> Result<T, ParseError> {
    let mut scanner = Scanner::new(text, styles, symbols);
    scanner.allows_space_after_sign &= !Styles::INTEGER.contains(styles);
    if styles.intersects(Styles::HEX | Styles::BINARY) {
        return scanner.bit_pattern();
    }
    let number = scanner.number().ok_or(ParseError::Format)?;
    let value = number.to_integer().ok_or(ParseError::Overflow)?;
    let is_unsigned = T::try_from(-1).is_err();
    if is_unsigned && number.is_negative && number.has_point {
        // .NET refuses `-0.0` here, though not `-0`.
        return Err(ParseError::Overflow);
    }
    T::try_from(value).map_err(|_| ParseError::Overflow)
}

/// Reads a float. One that is too large becomes infinity.
pub fn parse_float<T: Float>(
    text: &str,
    styles: Styles,
    symbols: &Symbols,
) -> Result<T, ParseError> {
    let Some(number) = Scanner::new(text, styles, symbols).number() else {
        return non_finite(text.trim(), symbols).ok_or(ParseError::Format);
    };
    let sign = if number.is_negative { "-" } else { "" };
    format!("{sign}{}e{}", number.digits, number.exponent).parse().map_err(|_| ParseError::Format)
}

/// Reads a decimal, which keeps the zeros at its end.
pub fn parse_decimal(text: &str, styles: Styles, symbols: &Symbols) -> Result<Decimal, ParseError> {
    let number = Scanner::new(text, styles, symbols).number().ok_or(ParseError::Format)?;
    Decimal::from_digits(number.is_negative, &number.digits, number.exponent)
        .ok_or(ParseError::Overflow)
}

/// Reads an integer of any size, and gives its digits, after a `-` if it is negative.
pub fn parse_digits(text: &str, symbols: &Symbols) -> Option<String> {
    let number = Scanner::new(text, Styles::INTEGER, symbols).number()?;
    Some(format!("{}{}", if number.is_negative { "-" } else { "" }, number.digits))
}

fn non_finite<T: Float>(text: &str, symbols: &Symbols) -> Option<T> {
    let text = text.to_uppercase();
    let is = |sign: &str, name: &str| text == format!("{sign}{name}").to_uppercase();
    if is("", symbols.infinity) || is(symbols.plus, symbols.infinity) {
        Some(f32::INFINITY.into())
    } else if is("", symbols.negative_infinity) {
        Some(f32::NEG_INFINITY.into())
    } else {
        let signs = ["", symbols.plus, symbols.minus];
        signs.iter().any(|sign| is(sign, symbols.not_a_number)).then_some(T::NOT_A_NUMBER)
    }
}

/// The value `digits × 10^exponent`.
#[derive(Default)]
struct Number {
    digits: String,
    exponent: i64,
    is_negative: bool,
    has_point: bool,
}

impl Number {
    fn to_integer(&self) -> Option<i128> {
        let significant = self.digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(0);
        }
        let zeros = (self.digits.len() - significant.len()) as i64;
        let power = 10_i128.checked_pow(self.exponent.checked_add(zeros)?.try_into().ok()?)?;
        let magnitude = significant.parse::<i128>().ok()?.checked_mul(power)?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }
}

/// What has been seen on either side of the digits.
#[derive(Default)]
struct Affixes {
    /// Whether the sign is a minus, once there is a sign.
    sign: Option<bool>,
    has_currency: bool,
    awaits_parenthesis: bool,
}

struct Scanner<'a> {
    rest: &'a str,
    styles: Styles,
    symbols: &'a Symbols<'a>,
    allows_space_after_sign: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, styles: Styles, symbols: &'a Symbols<'a>) -> Self {
        let allows_space_after_sign = symbols.number.negative == "- #";
        Self { rest: text, styles, symbols, allows_space_after_sign }
    }

    fn bit_pattern<T: Integer>(mut self) -> Result<T, ParseError> {
        let radix = if self.allows(Styles::HEX) { 16 } else { 2 };
        self.eat_white(Styles::LEADING_WHITE);
        let digits = self.take_digits(radix);
        self.eat_white(Styles::TRAILING_WHITE);
        if digits.is_empty() || !self.is_at_end() {
            return Err(ParseError::Format);
        }
        match u64::from_str_radix(digits, radix) {
            Ok(bits) if bits.unbounded_shr(T::BITS) == 0 => Ok(T::from_bits(bits)),
            _ => Err(ParseError::Overflow),
        }
    }

    fn number(mut self) -> Option<Number> {
        let mut affixes = Affixes::default();
        while self.eat_prefix(&mut affixes) {}
        let mut number = self.mantissa(&affixes)?;
        number.exponent = number.exponent.saturating_add(self.exponent());
        while self.eat_suffix(&mut affixes) {}
        number.is_negative = affixes.sign == Some(true);
        (self.is_at_end() && !affixes.awaits_parenthesis).then_some(number)
    }

    fn eat_prefix(&mut self, affixes: &mut Affixes) -> bool {
        let is_signed = affixes.sign.is_some();
        let may_space = !is_signed || affixes.has_currency || self.allows_space_after_sign;
        if !is_signed && self.allows(Styles::PARENTHESES) && self.eat("(") {
            affixes.sign = Some(true);
            affixes.awaits_parenthesis = true;
            return true;
        }
        (may_space && self.eat_white(Styles::LEADING_WHITE))
            || self.eat_sign_or_currency(Styles::LEADING_SIGN, affixes)
    }

    fn eat_suffix(&mut self, affixes: &mut Affixes) -> bool {
        if affixes.awaits_parenthesis && self.eat(")") {
            affixes.awaits_parenthesis = false;
            return true;
        }
        self.eat_white(Styles::TRAILING_WHITE)
            || self.eat_sign_or_currency(Styles::TRAILING_SIGN, affixes)
    }

    fn eat_sign_or_currency(&mut self, sign_style: Styles, affixes: &mut Affixes) -> bool {
        if affixes.sign.is_none() && self.allows(sign_style) {
            affixes.sign = self.sign();
            if affixes.sign.is_some() {
                return true;
            }
        }
        let is_currency = !affixes.has_currency
            && self.allows(Styles::CURRENCY)
            && self.eat(self.symbols.currency.unit);
        affixes.has_currency |= is_currency;
        is_currency
    }

    fn mantissa(&mut self, affixes: &Affixes) -> Option<Number> {
        let Symbols { number: plain, currency, .. } = self.symbols;
        let notations = match (self.allows(Styles::CURRENCY), affixes.has_currency) {
            (false, _) => [plain, plain],
            (true, false) => [currency, plain],
            (true, true) => [currency, currency],
        };
        let mut number = Number::default();
        loop {
            number.digits.push_str(self.take_digits(10));
            number.has_point = self.allows(Styles::DECIMAL_POINT)
                && notations.iter().any(|notation| self.eat(notation.decimal_separator));
            let has_more_groups = !number.has_point
                && !number.digits.is_empty()
                && self.allows(Styles::THOUSANDS)
                && notations.iter().any(|notation| self.eat(notation.group_separator));
            if !has_more_groups {
                break;
            }
        }
        if number.has_point {
            let decimals = self.take_digits(10);
            number.digits.push_str(decimals);
            number.exponent = -(decimals.len() as i64);
        }
        (!number.digits.is_empty()).then_some(number)
    }

    fn exponent(&mut self) -> i64 {
        let start = self.rest;
        if self.allows(Styles::EXPONENT) && (self.eat("e") || self.eat("E")) {
            let is_negative = self.sign() == Some(true);
            let digits = self.take_digits(10);
            if !digits.is_empty() {
                let magnitude = digits.parse().unwrap_or(i64::MAX);
                return if is_negative { -magnitude } else { magnitude };
            }
        }
        self.rest = start;
        0
    }

    /// Reads a sign, and tells whether it is a minus.
    fn sign(&mut self) -> Option<bool> {
        let Symbols { plus, minus, .. } = self.symbols;
        if self.eat(plus) {
            return Some(false);
        }
        (self.eat(minus) || (DASHES.contains(minus) && self.eat("-"))).then_some(true)
    }

    fn allows(&self, style: Styles) -> bool {
        self.styles.contains(style)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let mut rest = self.rest.chars();
        let is_next = |expected: char| {
            rest.next().is_some_and(|found| {
                found == expected || (found == ' ' && NO_BREAK_SPACES.contains(&expected))
            })
        };
        let is_found = !symbol.is_empty() && symbol.chars().all(is_next);
        if is_found {
            self.rest = rest.as_str();
        }
        is_found
    }

    fn eat_white(&mut self, style: Styles) -> bool {
        self.allows(style) && !self.take_while(|c| matches!(c, ' ' | '\t'..='\r')).is_empty()
    }

    fn take_digits(&mut self, radix: u32) -> &'a str {
        self.take_while(|character| character.is_digit(radix))
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.len() - self.rest.trim_start_matches(is_wanted).len();
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// .NET lets NULs follow the number.
    fn is_at_end(&self) -> bool {
        self.rest.bytes().all(|byte| byte == 0)
    }
}
