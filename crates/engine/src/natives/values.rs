//! The Rust types that stand for the library's numbers, and what they all can do.

use ilkit_numbers::{Decimal, FormatError, ParseError, Rounding, Styles, Symbols};
use ilkit_numbers::{
    format_decimal, format_float, format_integer, parse_decimal, parse_float, parse_integer,
};

use super::bind::{Returned, returned_as};
use crate::failure::Failure;

/// A `char`, which Rust's is too wide to be.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(super) struct Unit(pub(super) u16);

/// A `bool`, which IL may give any bits.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(super) struct Flag(pub(super) u8);

returned_as!(Flag, Unit);

/// Any number, with nothing lost.
#[derive(Clone, Copy)]
pub(super) enum Wide {
    Integer(i128),
    Single(f32),
    Double(f64),
    Decimal(Decimal),
}

impl Wide {
    pub(super) fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Single(value) => value.into(),
            Self::Double(value) => value,
            Self::Decimal(value) => value.to_f64(),
        }
    }

    /// Rounds half to even.
    #[inline]
    fn whole(self) -> Option<i128> {
        match self {
            Self::Integer(value) => Some(value),
            Self::Decimal(value) => Some(value.to_integer(Rounding::HalfToEven)),
            _ => {
                Some(self.to_f64()).filter(|it| !it.is_nan()).map(|it| it.round_ties_even() as i128)
            }
        }
    }
}

/// A number, a `bool` or a `char`.
pub(super) trait Value: Copy + Default + PartialOrd + Returned + 'static {
    /// With its article, as .NET's messages have it.
    const DESCRIPTION: &'static str;
    /// What parsing allows when it is not told.
    const STYLES: Styles;
    /// The least and the greatest, for a type that has only whole numbers.
    const RANGE: Option<(i128, i128)> = None;

    fn format(self, out: &mut String, format: &str, symbols: &Symbols) -> Result<(), FormatError>;
    fn parse(text: &str, styles: Styles, symbols: &Symbols) -> Result<Self, ParseError>;
    fn widen(self) -> Wide;
    /// Rounds as `Convert` does.
    fn narrow(value: Wide) -> Option<Self>;

    fn overflow() -> Failure {
        Failure::new(
            "OverflowException",
            format!("Value was either too large or too small for {}.", Self::DESCRIPTION),
        )
    }

    fn parse_failure(error: ParseError, text: &str) -> Failure {
        match error {
            ParseError::Overflow => Self::overflow(),
            ParseError::Format => Failure::new(
                "FormatException",
                format!("The input string '{text}' was not in a correct format."),
            ),
        }
    }
}

macro_rules! integers {
    ($($type:ty as $formatted:ty: $description:literal,)*) => {$(
        impl Value for $type {
            const DESCRIPTION: &'static str = $description;
            const STYLES: Styles = Styles::INTEGER;
            const RANGE: Option<(i128, i128)> = Some((Self::MIN as i128, Self::MAX as i128));

            fn format(
                self,
                out: &mut String,
                format: &str,
                symbols: &Symbols,
            ) -> Result<(), FormatError> {
                format_integer(out, self as $formatted, format, symbols)
            }

            fn parse(text: &str, styles: Styles, symbols: &Symbols) -> Result<Self, ParseError> {
                parse_integer::<$formatted>(text, styles, symbols).map(|value| value as Self)
            }

            fn widen(self) -> Wide {
                Wide::Integer(self as i128)
            }

            #[inline]
            fn narrow(value: Wide) -> Option<Self> {
                value.whole()?.try_into().ok()
            }
        }
    )*};
}

integers! {
    i8 as i8: "a signed byte",
    u8 as u8: "an unsigned byte",
    i16 as i16: "an Int16",
    u16 as u16: "a UInt16",
    i32 as i32: "an Int32",
    u32 as u32: "a UInt32",
    i64 as i64: "an Int64",
    u64 as u64: "a UInt64",
    isize as i64: "an Int64",
    usize as u64: "a UInt64",
}

macro_rules! floats {
    ($($type:ty: $variant:ident,)*) => {$(
        impl Value for $type {
            const DESCRIPTION: &'static str = concat!("a ", stringify!($variant));
            const STYLES: Styles = Styles::FLOAT.union(Styles::THOUSANDS);

            fn format(
                self,
                out: &mut String,
                format: &str,
                symbols: &Symbols,
            ) -> Result<(), FormatError> {
                format_float(out, self, format, symbols)
            }

            fn parse(text: &str, styles: Styles, symbols: &Symbols) -> Result<Self, ParseError> {
                parse_float(text, styles, symbols)
            }

            fn widen(self) -> Wide {
                Wide::$variant(self)
            }

            fn narrow(value: Wide) -> Option<Self> {
                Some(match value {
                    Wide::Integer(whole) => whole as Self,
                    _ => value.to_f64() as Self,
                })
            }
        }
    )*};
}

floats! {
    f32: Single,
    f64: Double,
}

impl Value for Decimal {
    const DESCRIPTION: &'static str = "a Decimal";
    const STYLES: Styles = Styles::NUMBER;

    fn format(self, out: &mut String, format: &str, symbols: &Symbols) -> Result<(), FormatError> {
        format_decimal(out, self, format, symbols)
    }

    fn parse(text: &str, styles: Styles, symbols: &Symbols) -> Result<Self, ParseError> {
        parse_decimal(text, styles, symbols)
    }

    fn widen(self) -> Wide {
        Wide::Decimal(self)
    }

    fn narrow(value: Wide) -> Option<Self> {
        match value {
            Wide::Integer(value) => Self::from_integer(value),
            Wide::Single(value) => Self::from_float(value),
            Wide::Double(value) => Self::from_float(value),
            Wide::Decimal(value) => Some(value),
        }
    }
}

impl Value for Flag {
    const DESCRIPTION: &'static str = "a Boolean";
    const STYLES: Styles = Styles::empty();

    fn format(self, out: &mut String, _: &str, _: &Symbols) -> Result<(), FormatError> {
        out.push_str(if self.0 == 0 { "False" } else { "True" });
        Ok(())
    }

    fn parse(text: &str, _: Styles, _: &Symbols) -> Result<Self, ParseError> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        let found = ["false", "true"].iter().position(|name| name.eq_ignore_ascii_case(text));
        found.map(|index| Flag(index as u8)).ok_or(ParseError::Format)
    }

    fn parse_failure(_: ParseError, text: &str) -> Failure {
        Failure::new(
            "FormatException",
            format!("String '{text}' was not recognized as a valid Boolean."),
        )
    }

    fn widen(self) -> Wide {
        Wide::Integer((self.0 != 0).into())
    }

    fn narrow(value: Wide) -> Option<Self> {
        Some(Flag((value.to_f64() != 0.0).into()))
    }
}

/// As text it is its number: the library makes the strings of characters itself.
impl Value for Unit {
    const DESCRIPTION: &'static str = "a character";
    const STYLES: Styles = Styles::INTEGER;
    const RANGE: Option<(i128, i128)> = u16::RANGE;

    fn format(self, out: &mut String, format: &str, symbols: &Symbols) -> Result<(), FormatError> {
        self.0.format(out, format, symbols)
    }

    fn parse(text: &str, styles: Styles, symbols: &Symbols) -> Result<Self, ParseError> {
        u16::parse(text, styles, symbols).map(Unit)
    }

    fn widen(self) -> Wide {
        self.0.widen()
    }

    fn narrow(value: Wide) -> Option<Self> {
        u16::narrow(value).map(Unit)
    }
}

/// Evaluates an `Option` with `$name` standing for the [`Value`] that is `$ty`; `None` if none is.
macro_rules! with_value_type {
    ($types:expr, $ty:expr, $name:ident => $body:expr) => {
        with_value_type!(@match $types, $ty, $name, $body,
            BOOL $crate::natives::values::Flag, CHAR $crate::natives::values::Unit,
            INT8 i8, UINT8 u8, INT16 i16, UINT16 u16, INT32 i32, UINT32 u32, INT64 i64, UINT64 u64,
            NATIVE_INT isize, NATIVE_UINT usize, FLOAT32 f32, FLOAT64 f64)
    };
    (@match $types:expr, $ty:expr, $name:ident, $body:expr, $($constant:ident $type:ty),*) => {
        match $ty {
            $(ilkit_types::Type::$constant => {
                type $name = $type;
                $body
            })*
            other if $crate::library::is_decimal($types, other) => {
                type $name = ilkit_numbers::Decimal;
                $body
            }
            _ => None,
        }
    };
}
pub(super) use with_value_type;
