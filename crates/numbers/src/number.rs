//! The Rust types that stand for .NET's numbers.

use std::fmt::LowerExp;
use std::str::FromStr;

/// An integer of up to 64 bits.
pub trait Integer: Copy + Into<i128> + TryFrom<i128> + itoa::Integer {
    /// The width, which decides how a negative number looks in hexadecimal and binary.
    const BITS: u32;

    /// The integer with these low bits.
    fn from_bits(bits: u64) -> Self;
}

macro_rules! integers {
    ($($name:ty)*) => {$(
        impl Integer for $name {
            const BITS: u32 = <$name>::BITS;

            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64);

/// `f32` or `f64`.
pub trait Float: Copy + Into<f64> + From<f32> + FromStr + LowerExp + zmij::Float {
    /// How many digits may stand before the point until the default format turns to an exponent.
    const ROUND_TRIP_DIGITS: usize;
    /// How many significant digits a custom format starts from.
    const CUSTOM_FORMAT_DIGITS: usize;
    /// .NET's NaN, which has the sign bit set.
    const NOT_A_NUMBER: Self;
}

impl Float for f32 {
    const ROUND_TRIP_DIGITS: usize = 9;
    const CUSTOM_FORMAT_DIGITS: usize = 7;
    const NOT_A_NUMBER: Self = f32::from_bits(0xFFC0_0000);
}

impl Float for f64 {
    const ROUND_TRIP_DIGITS: usize = 17;
    const CUSTOM_FORMAT_DIGITS: usize = 15;
    const NOT_A_NUMBER: Self = f64::from_bits(0xFFF8_0000_0000_0000);
}
