//! The values that are known while compiling.

pub(crate) use rust_decimal::Decimal;
use rust_decimal::prelude::{FromPrimitive, ToPrimitive};

use crate::symbols::Known;

/// A constant. That of an enum is its underlying value, and that of `nint` or `nuint` is an
/// `I32` or `U32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant<'a> {
    Null,
    Bool(bool),
    Char(u16),
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    Decimal(Decimal),
    /// UTF-16, because a C# string may hold a lone surrogate.
    String(&'a [u16]),
}

/// A constant as a pattern tells it from the others of its type: NaN is NaN, and -0 is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ConstantKey<'a> {
    Null,
    /// In the order of the values. NaN is [`ConstantKey::NAN`].
    Number(i128),
    Decimal(Decimal),
    String(&'a [u16]),
}

impl ConstantKey<'_> {
    /// The number for `double.PositiveInfinity`, whose negative is that for the other infinity.
    pub(crate) const INFINITY: i128 = f64::INFINITY.to_bits() as i128;
    pub(crate) const NAN: i128 = Self::INFINITY + 1;
}

impl<'a> Constant<'a> {
    pub(crate) fn key(self) -> ConstantKey<'a> {
        match (self, self.float()) {
            (Constant::Null, _) => ConstantKey::Null,
            (Constant::Decimal(value), _) => ConstantKey::Decimal(value),
            (Constant::String(text), _) => ConstantKey::String(text),
            (Constant::Bool(value), _) => ConstantKey::Number(value.into()),
            (_, Some(value)) if value.is_nan() => ConstantKey::Number(ConstantKey::NAN),
            (_, Some(value)) => {
                ConstantKey::Number(i128::from(value.abs().to_bits()) * value.signum() as i128)
            }
            (_, None) => ConstantKey::Number(self.integer().unwrap_or_default()),
        }
    }

    /// The value of an integer or a `char`.
    pub(crate) fn integer(self) -> Option<i128> {
        Some(match self {
            Constant::I8(value) => value.into(),
            Constant::U8(value) => value.into(),
            Constant::I16(value) => value.into(),
            Constant::Char(value) | Constant::U16(value) => value.into(),
            Constant::I32(value) => value.into(),
            Constant::U32(value) => value.into(),
            Constant::I64(value) => value.into(),
            Constant::U64(value) => value.into(),
            _ => return None,
        })
    }

    /// An integer as one of an integer type, with the bits that do not fit dropped.
    pub(crate) fn wrapped(value: i128, to: Known) -> Option<Constant<'a>> {
        Some(match to {
            Known::Char => Constant::Char(value as u16),
            Known::SByte => Constant::I8(value as i8),
            Known::Byte => Constant::U8(value as u8),
            Known::Int16 => Constant::I16(value as i16),
            Known::UInt16 => Constant::U16(value as u16),
            Known::Int32 | Known::IntPtr => Constant::I32(value as i32),
            Known::UInt32 | Known::UIntPtr => Constant::U32(value as u32),
            Known::Int64 => Constant::I64(value as i64),
            Known::UInt64 => Constant::U64(value as u64),
            _ => return None,
        })
    }

    /// An integer as one of an integer type, if it fits.
    pub(crate) fn fitted(value: i128, to: Known) -> Option<Constant<'a>> {
        to.range().filter(|&(least, greatest)| (least..=greatest).contains(&value))?;
        Constant::wrapped(value, to)
    }

    pub(crate) fn float(self) -> Option<f64> {
        match self {
            Constant::F32(value) => Some(value.into()),
            Constant::F64(value) => Some(value),
            _ => None,
        }
    }

    /// A number as one of another numeric type, if it is within that type's range.
    pub(crate) fn converted(self, to: Known) -> Option<Constant<'a>> {
        match (self, to) {
            (Constant::Decimal(_), Known::Decimal) => Some(self),
            (Constant::Decimal(value), Known::Single) => {
                Some(Constant::F32(value.to_f64()? as f32))
            }
            (Constant::Decimal(value), Known::Double) => value.to_f64().map(Constant::F64),
            (Constant::Decimal(value), _) => Constant::fitted(value.trunc().to_i128()?, to),
            // .NET keeps as many digits as the float type is good for.
            (Constant::F32(value), Known::Decimal) => decimal_of(&format!("{value:.6e}")),
            (Constant::F64(value), Known::Decimal) => decimal_of(&format!("{value:.14e}")),
            (Constant::F32(_) | Constant::F64(_), _) => {
                let value = self.float()?;
                match to {
                    Known::Single => Some(Constant::F32(value as f32)),
                    Known::Double => Some(Constant::F64(value)),
                    _ => Constant::fitted(value as i128, to).filter(|_| !value.is_nan()),
                }
            }
            (_, Known::Single) => Some(Constant::F32(self.integer()? as f32)),
            (_, Known::Double) => Some(Constant::F64(self.integer()? as f64)),
            (_, Known::Decimal) => Decimal::from_i128(self.integer()?).map(Constant::Decimal),
            _ => Constant::fitted(self.integer()?, to),
        }
    }
}

fn decimal_of<'a>(scientific: &str) -> Option<Constant<'a>> {
    let rounded: f64 = scientific.parse().ok()?;
    rounded.to_string().parse().ok().map(Constant::Decimal)
}

impl Constant<'_> {
    /// The type that it has as a literal; `object` for null.
    pub(crate) fn known_type(self) -> Known {
        match self {
            Constant::Null => Known::Object,
            Constant::Bool(_) => Known::Boolean,
            Constant::Char(_) => Known::Char,
            Constant::I8(_) => Known::SByte,
            Constant::U8(_) => Known::Byte,
            Constant::I16(_) => Known::Int16,
            Constant::U16(_) => Known::UInt16,
            Constant::I32(_) => Known::Int32,
            Constant::U32(_) => Known::UInt32,
            Constant::I64(_) => Known::Int64,
            Constant::U64(_) => Known::UInt64,
            Constant::F32(_) => Known::Single,
            Constant::F64(_) => Known::Double,
            Constant::Decimal(_) => Known::Decimal,
            Constant::String(_) => Known::String,
        }
    }
}
