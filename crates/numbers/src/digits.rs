//! A number as decimal digits: the form between binary values and every format.

use crate::{Decimal, Float, Integer};

/// The exact expansion of any float ends within this many digits; zeros follow.
const LONGEST_EXPANSION: usize = 1100;

/// 2⁻²⁵ and 2⁻⁹⁵⁸, which .NET prints with one digit too few to read back.
const SHORT_BY_A_DIGIT: [f64; 2] =
    [f64::from_bits((1023 - 25) << 52), f64::from_bits((1023 - 958) << 52)];

/// The value `0.d₁d₂… × 10^point`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Digits {
    /// ASCII, with no zero at either end; empty for zero.
    digits: Vec<u8>,
    /// How many digits stand before the decimal point. It is 0 for zero.
    pub(crate) point: isize,
    pub(crate) is_negative: bool,
    /// A float that rounds to zero keeps its sign, and an integer does not.
    has_signed_zero: bool,
}

impl Digits {
    pub(crate) fn of_integer(value: impl Integer) -> Self {
        Self::of_whole(itoa::Buffer::new().format(value))
    }

    pub(crate) fn of_whole(text: &str) -> Self {
        Self { has_signed_zero: false, ..Self::read(text) }
    }

    pub(crate) fn of_decimal(value: Decimal) -> Self {
        let mut number = Self::read(itoa::Buffer::new().format(value.magnitude()));
        number.scale(-(value.scale() as isize));
        Self {
            is_negative: value.is_negative() && !number.is_zero(),
            has_signed_zero: false,
            ..number
        }
    }

    /// The fewest digits that read back as `value`.
    pub(crate) fn shortest(value: impl Float) -> Self {
        if SHORT_BY_A_DIGIT.contains(&value.into().abs()) && size_of_val(&value) == size_of::<f64>()
        {
            return Self::significant(value, 16);
        }
        Self::read(zmij::Buffer::new().format_finite(value))
    }

    /// `value` rounded to `count` significant digits.
    pub(crate) fn significant(value: impl Float, count: usize) -> Self {
        Self::read(&format!("{value:.*e}", count.clamp(1, LONGEST_EXPANSION) - 1))
    }

    /// `value` rounded to `count` decimals.
    pub(crate) fn decimals(value: impl Float, count: usize) -> Self {
        Self::read(&format!("{:.*}", count.min(LONGEST_EXPANSION), value.into()))
    }

    /// Takes apart a number as Rust prints it.
    fn read(text: &str) -> Self {
        let unsigned = text.trim_start_matches('-');
        let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent: isize = exponent.parse().expect("Rust printed this exponent");
        let all = whole.bytes().chain(fraction.bytes());
        let digits: Vec<u8> = all.skip_while(|&digit| digit == b'0').collect();
        let mut number = Self {
            point: digits.len() as isize - fraction.len() as isize + exponent,
            digits,
            is_negative: unsigned.len() < text.len(),
            has_signed_zero: true,
        };
        number.normalize();
        number
    }

    fn normalize(&mut self) {
        while self.digits.pop_if(|digit| *digit == b'0').is_some() {}
        if self.is_zero() {
            self.point = 0;
            self.is_negative &= self.has_signed_zero;
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// The number of significant digits.
    pub(crate) fn len(&self) -> isize {
        self.digits.len() as isize
    }

    /// The digit at `index` from the first significant one; zero outside them.
    pub(crate) fn at(&self, index: isize) -> char {
        let digit = usize::try_from(index).ok().and_then(|index| self.digits.get(index));
        digit.map_or('0', |&digit| digit.into())
    }

    /// Multiplies by `10^power`.
    pub(crate) fn scale(&mut self, power: isize) {
        if !self.is_zero() {
            self.point += power;
        }
    }

    /// Keeps `count` digits, with a half going away from zero.
    pub(crate) fn round(&mut self, count: isize) {
        let rounds_up = self.at(count) >= '5';
        self.digits.truncate(count.max(0) as usize);
        if rounds_up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => {
                    self.digits.push(b'1');
                    self.point += 1;
                }
            }
        }
        self.normalize();
    }
}
