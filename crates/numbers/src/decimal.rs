//! `System.Decimal`: a 96-bit integer, a sign, and a power of ten to divide by.

use std::cmp::Ordering;
use std::ops::Neg;

use ethnum::U256;

use crate::Float;

const SIGN: u64 = 1 << 31;
const LIMIT: u128 = 1 << 96;

/// A decimal, with .NET's bytes. Operations give `None` where .NET's overflow.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Decimal {
    /// The scale from bit 16, the sign at bit 31, and then the highest 32 bits.
    head: u64,
    low: u64,
}

/// Where a value between two others goes, in the order of .NET's `MidpointRounding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearer, and from the middle to the even one.
    HalfToEven,
    /// To the nearer, and from the middle away from zero.
    HalfAway,
    /// Toward zero.
    ToZero,
    /// Toward negative infinity.
    Down,
    /// Toward positive infinity.
    Up,
}

impl Rounding {
    /// Every one, by its number in .NET.
    pub const ALL: [Self; 5] =
        [Self::HalfToEven, Self::HalfAway, Self::ToZero, Self::Down, Self::Up];

    fn divide(self, dividend: U256, divisor: U256, is_negative: bool) -> U256 {
        let (quotient, remainder) = dividend.div_rem(divisor);
        let against_half = (remainder << 1_u32).cmp(&divisor);
        let grows = match self {
            Self::HalfToEven => against_half.is_gt() || (against_half.is_eq() && quotient & 1 == 1),
            Self::HalfAway => against_half.is_ge(),
            Self::ToZero => false,
            Self::Down | Self::Up => remainder != 0 && is_negative == (self == Self::Down),
        };
        quotient + u128::from(grows)
    }
}

/// All that a `u128` holds.
const POWERS_OF_TEN: [u128; 39] = {
    let (mut powers, mut exponent) = ([1; 39], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

fn power_of_ten(exponent: u32) -> U256 {
    POWERS_OF_TEN
        .get(exponent as usize)
        .map_or_else(|| U256::new(10).pow(exponent), |&it| U256::new(it))
}

impl Decimal {
    /// The most decimals that a value can have.
    pub const LARGEST_SCALE: u32 = 28;
    /// The greatest value.
    pub const MAX: Self = Self { head: u64::MAX << 32, low: u64::MAX };

    fn new(is_negative: bool, magnitude: u128, scale: u32) -> Self {
        let sign = if is_negative { SIGN } else { 0 };
        Self {
            head: ((magnitude >> 64) as u64) << 32 | sign | u64::from(scale) << 16,
            low: magnitude as u64,
        }
    }

    /// Drops as few decimals as make the value fit, rounding once.
    fn fit(is_negative: bool, magnitude: U256, scale: u32) -> Option<Self> {
        if magnitude < LIMIT && scale <= Self::LARGEST_SCALE {
            return Some(Self::new(is_negative, magnitude.as_u128(), scale));
        }
        // A digit is a little over three bits, so at least this many have to go.
        let excess = (U256::BITS - magnitude.leading_zeros()).saturating_sub(97) * 3 / 10;
        (excess.max(scale.saturating_sub(Self::LARGEST_SCALE))..=scale).find_map(|dropped| {
            let kept = Rounding::HalfToEven.divide(magnitude, power_of_ten(dropped), is_negative);
            (kept < LIMIT).then(|| Self::new(is_negative, kept.as_u128(), scale - dropped))
        })
    }

    /// The value `digits × 10^exponent`.
    pub(crate) fn from_digits(is_negative: bool, digits: &str, exponent: i64) -> Option<Self> {
        const MOST_READ: usize = 40;
        let digits = digits.trim_start_matches('0');
        let (read, rest) = digits.split_at(digits.len().min(MOST_READ));
        // All that matters of the other digits is whether they break a tie.
        let breaks_tie = rest.bytes().any(|digit| digit != b'0');
        let magnitude = U256::from_str_radix(read, 10).unwrap_or_default() | u128::from(breaks_tie);
        match exponent.saturating_add(rest.len() as i64) {
            1.. if magnitude == 0 => Some(Self::new(is_negative, 0, 0)),
            exponent @ 0..=28 => {
                Self::fit(is_negative, magnitude * power_of_ten(exponent as u32), 0)
            }
            exponent @ -70..0 => Self::fit(is_negative, magnitude, -exponent as u32),
            ..0 => Some(Self::new(is_negative, 0, Self::LARGEST_SCALE)),
            _ => None,
        }
    }

    /// A whole number.
    pub fn from_integer(value: i128) -> Option<Self> {
        Self::fit(value < 0, value.unsigned_abs().into(), 0)
    }

    /// Keeps the 15 digits that an `f64` is sure of, or the 7 of an `f32`.
    pub fn from_float<T: Float>(value: T) -> Option<Self> {
        let value = Some(value.into()).filter(|value| value.abs() < LIMIT as f64)?;
        let binary_exponent = (value.abs().to_bits() >> 52) as i32 - 1022;
        if binary_exponent < -94 {
            return Some(Self::default());
        }
        // .NET scales in floating point, which shows in the last digit.
        let places = T::CUSTOM_FORMAT_DIGITS as i32 - 1;
        let float_power = |exponent: i32| power_of_ten(exponent.unsigned_abs()).as_f64();
        let estimate = (f64::from(binary_exponent) * std::f64::consts::LOG10_2).floor() as i32;
        let mut scale = (places - estimate).min(Self::LARGEST_SCALE as i32);
        let mut scaled = match scale {
            0.. => value.abs() * float_power(scale),
            -1 if value.abs() < float_power(places + 1) => {
                scale = 0;
                value.abs()
            }
            _ => value.abs() / float_power(scale),
        };
        if scaled < float_power(places) && scale < Self::LARGEST_SCALE as i32 {
            (scaled, scale) = (scaled * 10.0, scale + 1);
        }
        let whole = U256::new(scaled.round_ties_even() as u128);
        let magnitude = whole * power_of_ten(scale.min(0).unsigned_abs());
        Self::fit(value < 0.0 && whole != 0, magnitude, scale.max(0) as u32).map(Self::normalized)
    }

    /// Whether the sign is set, as it may be for zero.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.head & SIGN != 0
    }

    /// All the digits, as a whole number.
    #[inline]
    pub fn magnitude(self) -> u128 {
        u128::from(self.head >> 32) << 64 | u128::from(self.low)
    }

    /// How many of the digits are decimals.
    #[inline]
    pub fn scale(self) -> u32 {
        u32::from((self.head >> 16) as u8).min(Self::LARGEST_SCALE)
    }

    /// The same value with no zeros at the end of its decimals.
    pub fn normalized(self) -> Self {
        let (mut magnitude, mut scale) = (self.magnitude(), self.scale());
        while scale > 0 && magnitude.is_multiple_of(10) {
            (magnitude, scale) = (magnitude / 10, scale - 1);
        }
        Self::new(self.is_negative(), magnitude, scale)
    }

    /// The nearest float, as .NET finds it.
    pub fn to_f64(self) -> f64 {
        let whole = self.low as f64 + (self.head >> 32) as f64 * 2_f64.powi(64);
        let magnitude = whole / 10_u128.pow(self.scale()) as f64;
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// A whole number.
    pub fn to_integer(self, rounding: Rounding) -> i128 {
        let magnitude = self.round(0, rounding).magnitude() as i128;
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// Keeps at most so many decimals.
    pub fn round(self, decimals: u32, rounding: Rounding) -> Self {
        let Some(dropped) = self.scale().checked_sub(decimals) else { return self };
        let kept =
            rounding.divide(self.magnitude().into(), power_of_ten(dropped), self.is_negative());
        Self::new(self.is_negative(), kept.as_u128(), decimals)
    }

    /// Both magnitudes at the larger scale, and that scale.
    #[inline]
    fn aligned(self, other: Self) -> (U256, U256, u32) {
        let scale = self.scale().max(other.scale());
        let widen = |it: Self| match scale - it.scale() {
            // Nine digits fit in the 32 bits that are spare.
            digits @ ..=9 => U256::new(it.magnitude() * POWERS_OF_TEN[digits as usize]),
            digits => U256::new(it.magnitude()) * power_of_ten(digits),
        };
        (widen(self), widen(other), scale)
    }

    /// The sum.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(other);
        // A difference of zero has the sign of the operand with fewer decimals.
        let leads = left > right || (left == right && self.scale() <= other.scale());
        match self.is_negative() == other.is_negative() {
            true => Self::fit(self.is_negative(), left + right, scale),
            false => Self::fit(self.is_negative() == leads, left.abs_diff(right), scale),
        }
    }

    /// The product.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let (left, right) = (self.magnitude(), other.magnitude());
        let product = U256::new(left) * right;
        let scale = self.scale() + other.scale();
        // .NET gives a plain zero for what it can see to be zero early.
        if if (left | right) >> 32 == 0 { scale > Self::LARGEST_SCALE + 19 } else { product == 0 } {
            return Some(Self::default());
        }
        Self::fit(self.is_negative() != other.is_negative(), product, scale)
    }

    /// The quotient, with as many digits as fit. The divisor must not be zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        let is_negative = self.is_negative() != divisor.is_negative();
        let at = |scale: u32| {
            U256::new(self.magnitude())
                .checked_mul(power_of_ten(scale + divisor.scale() - self.scale()))
        };
        let least = self.scale().saturating_sub(divisor.scale());
        let by = U256::new(divisor.magnitude());
        let (quotient, remainder) = at(least)?.div_rem(by);
        if remainder == 0 {
            return Self::fit(is_negative, quotient, least);
        }
        // A digit is over three bits, so no more than this many fit.
        let room = (97 + quotient.leading_zeros()).saturating_sub(U256::BITS) / 3 + 1;
        let most =
            if quotient == 0 { Self::LARGEST_SCALE } else { Self::LARGEST_SCALE.min(least + room) };
        (least..=most).rev().find_map(|scale| {
            let dividend = at(scale).filter(|&dividend| dividend >> 96_u32 < by)?;
            let quotient = Rounding::HalfToEven.divide(dividend, by, is_negative);
            (quotient < LIMIT)
                .then(|| Self::new(is_negative, quotient.as_u128(), scale).normalized())
        })
    }

    /// The remainder, with the sign of the dividend. The divisor must not be zero.
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(divisor);
        if left < right { Some(self) } else { Self::fit(self.is_negative(), left % right, scale) }
    }
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { head: self.head ^ SIGN, ..self }
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Decimal {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (left, right, _) = self.aligned(*other);
        Some(match (self.is_negative(), other.is_negative()) {
            (false, false) => left.cmp(&right),
            (true, true) => right.cmp(&left),
            _ if left | right == 0 => Ordering::Equal,
            (is_negative, is_other_negative) => is_other_negative.cmp(&is_negative),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Styles, Symbols, format_decimal, parse_decimal};

    fn read(text: &str) -> Decimal {
        parse_decimal(text, Styles::FLOAT, &Symbols::INVARIANT).unwrap()
    }

    fn show(value: Option<Decimal>) -> String {
        let mut text = String::new();
        format_decimal(&mut text, value.unwrap(), "", &Symbols::INVARIANT).unwrap();
        text
    }

    #[test]
    fn results_keep_the_decimals_of_their_operands() {
        assert_eq!(show(read("1.10").checked_add(read("-2.2"))), "-1.10");
        assert_eq!(show(read("1.10").checked_mul(read("2.0"))), "2.200");
        assert_eq!(show(read("1.00").checked_div(read("8"))), "0.125");
        assert_eq!(show(read("2").checked_div(read("3"))), "0.6666666666666666666666666667");
        assert_eq!(show(read("7.5").checked_rem(read("2"))), "1.5");
        assert_eq!(Decimal::MAX.checked_add(read("0.5")), None);
    }
}
