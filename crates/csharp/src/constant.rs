//! The values that are known while compiling.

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

pub(crate) use rust_decimal::Decimal;

impl Constant<'_> {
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
}
