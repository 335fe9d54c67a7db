//! `System.Numerics.BigInteger`

use ilkit_numbers::{format_digits, parse_digits};
use ilkit_types::Type;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::bind::{Bindable, Native, Returned, allocated, count, returned_as};
use super::encodings::new_bytes;
use super::memory::Span;
use crate::culture::{Culture, Handle};
use crate::failure::{Failure, Fault, Result};
use crate::object::{Array, Str};
use crate::runtime::Runtime;

/// .NET's limit.
const MOST_BITS: u64 = i32::MAX as u64;

/// With no digits, `small` is the value; with them, it is the sign.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Big {
    digits: Option<Array>,
    small: i64,
}

impl Returned for BigInt {
    const MAY_THROW: bool = true;
    type Raw = Big;

    fn into_raw(self) -> Big {
        Big::new(&self).into_raw()
    }
}

returned_as!(Big);

impl Big {
    fn new(value: &BigInt) -> Result<Self> {
        if let Some(small) = value.to_i64() {
            return Ok(Self { digits: None, small });
        }
        let digits = value.iter_u32_digits();
        let array = allocated(Runtime::current().new_vector_from(Type::UINT32, digits))?;
        Ok(Self { digits: Some(array), small: if value.is_negative() { -1 } else { 1 } })
    }

    fn value(self) -> BigInt {
        let sign = if self.small < 0 { Sign::Minus } else { Sign::Plus };
        self.digits
            .map_or_else(|| self.small.into(), |digits| BigInt::from_slice(sign, digits.items()))
    }

    #[inline]
    fn small_pair(self, other: Self) -> Option<(i64, i64)> {
        (self.digits.is_none() && other.digits.is_none()).then_some((self.small, other.small))
    }

    /// Tries it in one word first.
    #[inline]
    fn combine(
        self,
        other: Self,
        small: fn(i64, i64) -> Option<i64>,
        large: fn(BigInt, BigInt) -> BigInt,
    ) -> Result<Self> {
        match self.small_pair(other).and_then(|(a, b)| small(a, b)) {
            Some(small) => Ok(Self { digits: None, small }),
            None => Self::new(&large(self.value(), other.value())),
        }
    }

    fn as_divisor(self) -> Result<Self> {
        if self.small == 0 { Err(Fault::DivideByZero.into()) } else { Ok(self) }
    }
}

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "op_Addition" => (|a: Big, b| a.combine(b, i64::checked_add, |a, b| a + b)).bind(),
        "op_Subtraction" => (|a: Big, b| a.combine(b, i64::checked_sub, |a, b| a - b)).bind(),
        "op_Multiply" => (|a: Big, b| a.combine(b, i64::checked_mul, |a, b| a * b)).bind(),
        "op_Division" => {
            (|a: Big, b: Big| a.combine(b.as_divisor()?, i64::checked_div, |a, b| a / b)).bind()
        }
        "op_Modulus" => {
            (|a: Big, b: Big| a.combine(b.as_divisor()?, i64::checked_rem, |a, b| a % b)).bind()
        }
        "op_BitwiseAnd" => (|a: Big, b| a.combine(b, |a, b| Some(a & b), |a, b| a & b)).bind(),
        "op_BitwiseOr" => (|a: Big, b| a.combine(b, |a, b| Some(a | b), |a, b| a | b)).bind(),
        "op_ExclusiveOr" => (|a: Big, b| a.combine(b, |a, b| Some(a ^ b), |a, b| a ^ b)).bind(),
        "op_Explicit" => to_double.bind(),
        "Compare" => compare.bind(),
        "GreatestCommonDivisor" => (|a: Big, b: Big| a.value().gcd(&b.value())).bind(),
        "Pow" => power.bind(),
        "ModPow" => modular_power.bind(),
        "Shift" => shift.bind(),
        "GetBitLength" => {
            (|this: &Big| if this.small < 0 { !this.value() } else { this.value() }.bits()).bind()
        }
        "ToByteArray" => (|this: &Big| new_bytes(&this.value().to_signed_bytes_le())).bind(),
        "OfBytes" => (|bytes: Span<u8>| BigInt::from_signed_bytes_le(bytes.items())).bind(),
        "OfDouble" => of_double.bind(),
        "Read" => read.bind(),
        "Format" => format.bind(),
        _ => return None,
    })
}

fn compare(a: Big, b: Big) -> i32 {
    match a.small_pair(b) {
        Some((a, b)) => a.cmp(&b) as i32,
        None => a.value().cmp(&b.value()) as i32,
    }
}

fn require_room(bits: u64) -> Result<()> {
    if bits > MOST_BITS { Err(Fault::Overflow.into()) } else { Ok(()) }
}

fn power(base: Big, exponent: i32) -> Result<BigInt> {
    let (base, exponent) = (base.value(), count(exponent, "exponent")?);
    require_room(base.bits().saturating_sub(1) * exponent as u64)?;
    Ok(base.pow(exponent as u32))
}

/// Like a remainder, it has the sign of the power.
fn modular_power(base: Big, exponent: Big, modulus: Big) -> Result<BigInt> {
    count(exponent.small.signum() as i32, "exponent")?;
    let exponent = exponent.value();
    let modulus = modulus.as_divisor()?.value().abs();
    let magnitude = base.value().abs().modpow(&exponent, &modulus);
    Ok(if base.small < 0 && exponent.is_odd() { -magnitude } else { magnitude })
}

fn shift(value: Big, left: i64) -> Result<BigInt> {
    let value = value.value();
    require_room(if value.bits() == 0 { 0 } else { value.bits().saturating_add_signed(left) })?;
    Ok(if left < 0 { value >> -left } else { value << left })
}

/// .NET cuts off the bits that do not fit.
fn to_double(value: Big) -> f64 {
    let magnitude = value.value().abs();
    let excess = magnitude.bits().saturating_sub(f64::MANTISSA_DIGITS.into());
    (magnitude >> excess << excess).to_f64().unwrap_or(f64::INFINITY).copysign(value.small as f64)
}

fn of_double(value: f64) -> Result<BigInt> {
    let message = if value.is_nan() {
        "The value is not a number."
    } else {
        "BigInteger cannot represent infinity."
    };
    BigInt::from_f64(value).ok_or_else(|| Failure::new("OverflowException", message))
}

fn read(text: Span<u16>, culture: Handle, is_number: &mut bool) -> BigInt {
    let digits =
        parse_digits(&String::from_utf16_lossy(text.items()), Culture::for_numbers(culture));
    *is_number = digits.is_some();
    digits.and_then(|digits| digits.parse().ok()).unwrap_or_default()
}

fn format(value: Big, format: Option<Str>, culture: Handle) -> Result<String> {
    let (mut text, format) = (String::new(), format.map(Str::text).unwrap_or_default());
    if let Some((letter @ ("X" | "x" | "B" | "b"), width)) = format.split_at_checked(1)
        && let Ok(width) = format!("0{width}").parse::<u32>()
    {
        return Ok(twos_complement(value.value(), letter, width.into()));
    }
    let written = format_digits(
        &mut text,
        &value.value().to_string(),
        &format,
        Culture::for_numbers(culture),
    );
    written.map(|()| text).map_err(|error| Failure::new("FormatException", error.to_string()))
}

/// With as many digits as it takes for the highest bit to be the sign.
fn twos_complement(value: BigInt, letter: &str, least: u64) -> String {
    let digit_bits = if letter.eq_ignore_ascii_case("B") { 1 } else { 4 };
    let value_bits = if value.is_negative() { (!&value).bits() } else { value.bits() };
    let width = (value_bits + 1).div_ceil(digit_bits).max(least);
    let digits =
        value.mod_floor(&(BigInt::from(1) << (width * digit_bits))).to_str_radix(1 << digit_bits);
    let digits = "0".repeat(width as usize - digits.len()) + &digits;
    if letter == "X" { digits.to_uppercase() } else { digits }
}
