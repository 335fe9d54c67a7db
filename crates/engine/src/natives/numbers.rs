//! The primitive types: their text, parsing, order and hash codes. The culture is the invariant one.

use std::cmp::Ordering;

use ilkit_numbers::{FormatError, ParseError, Styles, Symbols};
use ilkit_numbers::{format_float, format_integer, parse_float, parse_integer};
use ilkit_types::Type;

use super::bind::{Bindable, Native, Returned, given};
use crate::failure::{Failure, Result};
use crate::object::{HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

const SYMBOLS: &Symbols = &Symbols::INVARIANT;

/// A `char`, which Rust's is too wide to be.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(super) struct Unit(pub(super) u16);

/// A `bool`, which IL may give any bits.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
#[repr(transparent)]
pub(super) struct Flag(pub(super) u8);

/// Any primitive's value, with nothing lost.
#[derive(Clone, Copy)]
pub(super) enum Wide {
    Integer(i128),
    Float(f64),
}

/// A number, a `bool` or a `char`.
pub(super) trait Value: Copy + Default + PartialOrd + Returned + 'static {
    const TYPE: Type;
    /// With its article, as .NET's messages have it.
    const DESCRIPTION: &'static str;
    /// The name of the parameter of `Parse`.
    const PARSED: &'static str = "s";
    fn format(self, format: &str) -> Result<String, FormatError>;
    fn parse(text: &str) -> Result<Self, ParseError>;
    fn hash(self) -> i32;
    fn widen(self) -> Wide;
    /// Rounds as `Convert` does.
    fn narrow(value: Wide) -> Option<Self>;

    fn text(self) -> String {
        self.format("").expect("every value has a default format")
    }

    /// What `CompareTo` gives. NaN comes first, and equals itself.
    fn compare(self, other: Self) -> i32 {
        let is_ordered = |value: Self| value.partial_cmp(&value).is_some();
        match (self.widen(), other.widen()) {
            (Wide::Integer(left), Wide::Integer(right)) if size_of::<Self>() < 4 => {
                (left - right) as i32
            }
            _ => {
                self.partial_cmp(&other).unwrap_or_else(|| is_ordered(self).cmp(&is_ordered(other)))
                    as i32
            }
        }
    }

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

fn whole(value: Wide) -> Option<i128> {
    match value {
        Wide::Integer(value) => Some(value),
        Wide::Float(value) => (!value.is_nan()).then(|| value.round_ties_even() as i128),
    }
}

fn fold_hash(bits: u64) -> i32 {
    (bits ^ (bits >> 32)) as i32
}

macro_rules! integers {
    ($($constant:ident $type:ty as $formatted:ty: $description:literal,)*) => {$(
        impl Value for $type {
            const TYPE: Type = Type::$constant;
            const DESCRIPTION: &'static str = $description;

            fn format(self, format: &str) -> Result<String, FormatError> {
                let mut text = String::new();
                format_integer(&mut text, self as $formatted, format, SYMBOLS).map(|()| text)
            }

            fn parse(text: &str) -> Result<Self, ParseError> {
                parse_integer::<$formatted>(text, Styles::INTEGER, SYMBOLS).map(|value| value as Self)
            }

            fn hash(self) -> i32 {
                if size_of::<Self>() == 8 { fold_hash(self as u64) } else { self as i32 }
            }

            fn widen(self) -> Wide {
                Wide::Integer(self as i128)
            }

            fn narrow(value: Wide) -> Option<Self> {
                whole(value)?.try_into().ok()
            }
        }
    )*};
}

integers! {
    INT8 i8 as i8: "a signed byte",
    UINT8 u8 as u8: "an unsigned byte",
    INT16 i16 as i16: "an Int16",
    UINT16 u16 as u16: "a UInt16",
    INT32 i32 as i32: "an Int32",
    UINT32 u32 as u32: "a UInt32",
    INT64 i64 as i64: "an Int64",
    UINT64 u64 as u64: "a UInt64",
    NATIVE_INT isize as i64: "an Int64",
    NATIVE_UINT usize as u64: "a UInt64",
}

macro_rules! floats {
    ($($constant:ident $type:ty: $description:literal,)*) => {$(
        impl Value for $type {
            const TYPE: Type = Type::$constant;
            const DESCRIPTION: &'static str = $description;

            fn format(self, format: &str) -> Result<String, FormatError> {
                let mut text = String::new();
                format_float(&mut text, self, format, SYMBOLS).map(|()| text)
            }

            fn parse(text: &str) -> Result<Self, ParseError> {
                parse_float(text, Styles::FLOAT | Styles::THOUSANDS, SYMBOLS)
            }

            /// Both zeros have one hash, and all NaNs that of infinity.
            fn hash(self) -> i32 {
                fold_hash((if self.is_nan() { Self::INFINITY } else { self + 0.0 }).to_bits().into())
            }

            fn widen(self) -> Wide {
                Wide::Float(self.into())
            }

            fn narrow(value: Wide) -> Option<Self> {
                Some(match value {
                    Wide::Integer(value) => value as Self,
                    Wide::Float(value) => value as Self,
                })
            }
        }
    )*};
}

floats! {
    FLOAT32 f32: "a Single",
    FLOAT64 f64: "a Double",
}

impl Value for Flag {
    const TYPE: Type = Type::BOOL;
    const DESCRIPTION: &'static str = "a Boolean";
    const PARSED: &'static str = "value";

    fn format(self, _: &str) -> Result<String, FormatError> {
        Ok(if self.0 == 0 { "False" } else { "True" }.to_owned())
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        let found =
            [Flag(0), Flag(1)].into_iter().find(|flag| flag.text().eq_ignore_ascii_case(text));
        found.ok_or(ParseError::Format)
    }

    fn parse_failure(_: ParseError, text: &str) -> Failure {
        Failure::new(
            "FormatException",
            format!("String '{text}' was not recognized as a valid Boolean."),
        )
    }

    fn hash(self) -> i32 {
        (self.0 != 0).into()
    }

    fn widen(self) -> Wide {
        Wide::Integer(self.hash().into())
    }

    fn narrow(value: Wide) -> Option<Self> {
        Some(Flag((f64::narrow(value)? != 0.0).into()))
    }
}

impl Value for Unit {
    const TYPE: Type = Type::CHAR;
    const DESCRIPTION: &'static str = "a character";

    fn format(self, _: &str) -> Result<String, FormatError> {
        Ok(String::from_utf16_lossy(&[self.0]))
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let mut units = text.encode_utf16();
        units.next().filter(|_| units.next().is_none()).map(Unit).ok_or(ParseError::Format)
    }

    fn parse_failure(_: ParseError, _: &str) -> Failure {
        Failure::new("FormatException", "String must be exactly one character long.")
    }

    fn hash(self) -> i32 {
        i32::from(self.0) | i32::from(self.0) << 16
    }

    fn widen(self) -> Wide {
        self.0.widen()
    }

    fn narrow(value: Wide) -> Option<Self> {
        u16::narrow(value).map(Unit)
    }
}

impl Returned for Flag {
    type Raw = u8;

    fn into_raw(self) -> u8 {
        self.0
    }
}

impl Returned for Unit {
    type Raw = u16;

    fn into_raw(self) -> u16 {
        self.0
    }
}

/// Evaluates an `Option` with `$name` standing for the [`Value`] that is `$ty`; `None` if none is.
macro_rules! with_value_type {
    ($ty:expr, $name:ident => $body:expr) => {
        with_value_type!(@match $ty, $name, $body,
            BOOL $crate::natives::numbers::Flag, CHAR $crate::natives::numbers::Unit,
            INT8 i8, UINT8 u8, INT16 i16, UINT16 u16, INT32 i32, UINT32 u32, INT64 i64, UINT64 u64,
            NATIVE_INT isize, NATIVE_UINT usize, FLOAT32 f32, FLOAT64 f64)
    };
    (@match $ty:expr, $name:ident, $body:expr, $($constant:ident $type:ty),*) => {
        match $ty {
            $(ilkit_types::Type::$constant => {
                type $name = $type;
                $body
            })*
            _ => None,
        }
    };
}

pub(super) use with_value_type;

/// The value in the box of a number, a `bool`, a `char` or an enum.
pub(super) fn number_in(boxed: Object) -> Option<Wide> {
    let ty = boxed.class().ty;
    with_value_type!(Runtime::current().types.enum_underlying(ty).unwrap_or(ty), T => {
        // SAFETY: the box holds a value of this type.
        Some(unsafe { *boxed.field::<T>(HEADER_SIZE) }.widen())
    })
}

pub(super) fn find(owner: Type, member: &str) -> Option<Native> {
    if owner == Type::CHAR
        && let Some(native) = super::characters::find(member)
    {
        return Some(native);
    }
    with_value_type!(owner, T => find_for::<T>(member))
}

fn find_for<T: Value>(member: &str) -> Option<Native> {
    Some(match member.split_once('(')? {
        ("ToString", ")" | "System.IFormatProvider)") => (|this: &T| this.text()).bind(),
        ("ToString", "string)" | "string, System.IFormatProvider)") => format::<T>.bind(),
        ("Parse", _) => (|text| parse::<T>(given(text, T::PARSED)?)).bind(),
        ("TryParse", _) => try_parse::<T>.bind(),
        ("IsNegative", _) => {
            (|value: T| f64::narrow(value.widen()).is_some_and(f64::is_sign_negative)).bind()
        }
        ("GetHashCode", _) => (|this: &T| this.hash()).bind(),
        ("CompareTo", _) => (|this: &T, other: T| this.compare(other)).bind(),
        ("Equals", _) => {
            (|this: &T, other: T| this.compare(other) == Ordering::Equal as i32).bind()
        }
        _ => return None,
    })
}

fn format<T: Value>(this: &T, format: Option<Str>) -> Result<String> {
    let format = format.map(Str::text).unwrap_or_default();
    this.format(&format).map_err(|error| Failure::new("FormatException", error.to_string()))
}

pub(super) fn parse<T: Value>(text: Str) -> Result<T> {
    let text = text.text();
    T::parse(&text).map_err(|error| T::parse_failure(error, &text))
}

fn try_parse<T: Value>(text: Option<Str>, result: &mut T) -> bool {
    let parsed = text.and_then(|text| T::parse(&text.text()).ok());
    *result = parsed.unwrap_or_default();
    parsed.is_some()
}
