//! The integer types, as IL and C# see them.

use ilkit_metadata::Primitive::{self, *};
use ilkit_metadata::Signedness;
use ilkit_types::Type;

use crate::ir::{Expr, Kind};

/// What a number is on the stack. A native integer is taken to lie between the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Narrow,
    Native,
    Wide,
}

impl Width {
    pub(crate) fn of(primitive: Primitive) -> Self {
        match primitive {
            NativeInt | NativeUInt => Self::Native,
            Int64 | UInt64 => Self::Wide,
            _ => Self::Narrow,
        }
    }

    pub(crate) fn with(self, sign: Signedness) -> Type {
        match (self, sign) {
            (Self::Narrow, Signedness::Signed) => Type::INT32,
            (Self::Narrow, Signedness::Unsigned) => Type::UINT32,
            (Self::Native, Signedness::Signed) => Type::NATIVE_INT,
            (Self::Native, Signedness::Unsigned) => Type::NATIVE_UINT,
            (Self::Wide, Signedness::Signed) => Type::INT64,
            (Self::Wide, Signedness::Unsigned) => Type::UINT64,
        }
    }
}

pub(crate) fn is_float(primitive: Primitive) -> bool {
    matches!(primitive, Float32 | Float64)
}

pub(crate) fn sign_of(primitive: Primitive) -> Signedness {
    match primitive {
        Bool | Char | UInt8 | UInt16 | UInt32 | UInt64 | NativeUInt => Signedness::Unsigned,
        _ => Signedness::Signed,
    }
}

/// Whether it has fewer than 32 bits.
pub(crate) fn is_small(primitive: Primitive) -> bool {
    primitive.fixed_size().is_some_and(|size| size < 4)
}

/// Whether its value on the stack reads the same with this sign as it does in C#.
pub(crate) fn reads_as(primitive: Primitive, sign: Signedness) -> bool {
    sign_of(primitive) == sign || is_small(primitive) && sign == Signedness::Signed
}

/// The least and the greatest value, with a native integer as wide as it can be.
pub(crate) fn limits(primitive: Primitive) -> (i128, i128) {
    let bits = 8 * primitive.fixed_size().unwrap_or(8);
    match sign_of(primitive) {
        _ if primitive == Bool => (0, 1),
        Signedness::Signed => (-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
        Signedness::Unsigned => (0, (1 << bits) - 1),
    }
}

/// The value that these bits have in a type, less those that it has no room for.
pub(crate) fn value_in(primitive: Primitive, bits: i64) -> i128 {
    let unused = 64 - 8 * primitive.fixed_size().unwrap_or(8);
    match sign_of(primitive) {
        Signedness::Signed => (bits << unused >> unused).into(),
        Signedness::Unsigned => ((bits as u64) << unused >> unused).into(),
    }
}

/// Whether a constant on the stack stays the same when it is stored in a type and loaded again.
pub(crate) fn fits(primitive: Primitive, bits: i64) -> bool {
    let (least, greatest) = limits(primitive);
    !is_float(primitive) && (!is_small(primitive) || (least..=greatest).contains(&bits.into()))
}

/// Whether C# converts one number to another with no cast.
pub(crate) fn widens(from: Primitive, to: Primitive) -> bool {
    let holds = |outer: (i128, i128), inner: (i128, i128)| outer.0 <= inner.0 && inner.1 <= outer.1;
    match (from, to) {
        _ if from == to => true,
        (Bool, _) | (_, Bool | Char) => false,
        (Float32 | Float64, _) => to == Float64,
        (_, Float32 | Float64) => true,
        (_, NativeInt) => holds(limits(Int32), limits(from)),
        (_, NativeUInt) => holds(limits(UInt32), limits(from)),
        _ => holds(limits(to), limits(from)),
    }
}

/// A number in its little-endian bytes.
pub(crate) fn number_from(bytes: &[u8], number: Primitive, ty: Type) -> Option<Expr> {
    let bits = bytes
        .get(..number.fixed_size()?)?
        .iter()
        .rfold(0, |high, &byte| high << 8 | u64::from(byte));
    let kind = match number {
        Float32 => Kind::Float(f64::from(f32::from_bits(bits as u32)).to_bits()),
        Float64 => Kind::Float(bits),
        _ => Kind::Int(value_in(number, bits as i64) as i64),
    };
    Some(Expr::leaf(kind, ty))
}
