//! Signatures: the types of fields, methods, properties and locals (ECMA-335 II.23.2).

mod decode;
mod encode;

use crate::TypeDefOrRef;

/// How deeply types may nest in one signature. Real code stays under 20.
pub const MAX_SIGNATURE_DEPTH: usize = 256;
/// .NET allows 32. A rank is one number in a signature, but a comma each in text.
pub const MAX_RANK: u32 = 1024;
/// A generic parameter's number has 16 bits.
pub const MAX_GENERIC_ARITY: u32 = 1 << 16;

macro_rules! primitives {
    ($($name:ident = $code:literal $type_name:literal,)*) => {
        /// A type that signatures write as one byte, which is its discriminant (II.23.1.16).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Primitive {
            $(#[doc = concat!("`System.", $type_name, "`")] $name = $code,)*
        }

        impl Primitive {
            /// Every primitive, in the order of their codes.
            pub const ALL: &[Primitive] = &[$(Primitive::$name),*];

            /// The primitive with this element type code.
            pub const fn from_code(code: u8) -> Option<Primitive> {
                match code {
                    $($code => Some(Primitive::$name),)*
                    _ => None,
                }
            }

            /// The name of its definition, in the core library's `System` namespace.
            pub const fn type_name(self) -> &'static str {
                match self {
                    $(Primitive::$name => $type_name,)*
                }
            }
        }
    };
}

primitives! {
    Void = 0x01 "Void",
    Bool = 0x02 "Boolean",
    Char = 0x03 "Char",
    Int8 = 0x04 "SByte",
    UInt8 = 0x05 "Byte",
    Int16 = 0x06 "Int16",
    UInt16 = 0x07 "UInt16",
    Int32 = 0x08 "Int32",
    UInt32 = 0x09 "UInt32",
    Int64 = 0x0A "Int64",
    UInt64 = 0x0B "UInt64",
    Float32 = 0x0C "Single",
    Float64 = 0x0D "Double",
    String = 0x0E "String",
    TypedRef = 0x16 "TypedReference",
    NativeInt = 0x18 "IntPtr",
    NativeUInt = 0x19 "UIntPtr",
    Object = 0x1C "Object",
}

impl Primitive {
    /// How many bytes a value takes, if it is a number of one size on every machine.
    pub const fn fixed_size(self) -> Option<usize> {
        use Primitive::*;
        match self {
            Bool | Int8 | UInt8 => Some(1),
            Char | Int16 | UInt16 => Some(2),
            Int32 | UInt32 | Float32 => Some(4),
            Int64 | UInt64 | Float64 => Some(8),
            Void | String | TypedRef | NativeInt | NativeUInt | Object => None,
        }
    }
}

/// The element type codes that are not a [`Primitive`] (II.23.1.16).
mod element {
    pub(super) const POINTER: u8 = 0x0F;
    pub(super) const BY_REF: u8 = 0x10;
    pub(super) const VALUE_TYPE: u8 = 0x11;
    pub(super) const CLASS: u8 = 0x12;
    pub(super) const TYPE_PARAMETER: u8 = 0x13;
    pub(super) const ARRAY: u8 = 0x14;
    pub(super) const GENERIC: u8 = 0x15;
    pub(super) const FUNCTION_POINTER: u8 = 0x1B;
    pub(super) const VECTOR: u8 = 0x1D;
    pub(super) const METHOD_PARAMETER: u8 = 0x1E;
    pub(super) const REQUIRED_MODIFIER: u8 = 0x1F;
    pub(super) const OPTIONAL_MODIFIER: u8 = 0x20;
    pub(super) const SENTINEL: u8 = 0x41;
    pub(super) const PINNED: u8 = 0x45;
}

/// The parts of a signature's first byte (II.23.2.1 to II.23.2.15).
mod header {
    pub(super) const KIND_MASK: u8 = 0x0F;
    pub(super) const FIELD: u8 = 0x06;
    pub(super) const LOCALS: u8 = 0x07;
    pub(super) const INSTANTIATION: u8 = 0x0A;
    pub(super) const GENERIC: u8 = 0x10;
    pub(super) const HAS_THIS: u8 = 0x20;
    pub(super) const EXPLICIT_THIS: u8 = 0x40;
}

/// A type, as a signature writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeSig {
    /// `int32`, `string` and the like.
    Primitive(Primitive),
    /// `class T` or `valuetype T`.
    Named(NamedType),
    /// `class T<A, B>` or `valuetype T<A, B>`.
    Generic(NamedType, Vec<TypeSig>),
    /// `!n`
    TypeParameter(u32),
    /// `!!n`
    MethodParameter(u32),
    /// `T[]`
    Vector(Box<TypeSig>),
    /// `T[0..., 0...]`
    Array(Box<TypeSig>, Box<ArrayShape>),
    /// `T*`
    Pointer(Box<TypeSig>),
    /// `T&`
    ByRef(Box<TypeSig>),
    /// `T pinned`
    Pinned(Box<TypeSig>),
    /// `T modreq(M)` or `T modopt(M)`.
    Modified(Box<TypeSig>, Modifier),
    /// `method R *(P)`
    FunctionPointer(Box<MethodSig>),
}

impl TypeSig {
    /// The type under any modifiers and `pinned`.
    pub fn unmodified(&self) -> &TypeSig {
        let mut ty = self;
        while let TypeSig::Modified(inner, _) | TypeSig::Pinned(inner) = ty {
            ty = inner;
        }
        ty
    }

    /// Whether this is `void`, modified or not.
    pub fn is_void(&self) -> bool {
        matches!(self.unmodified(), TypeSig::Primitive(Primitive::Void))
    }
}

impl From<Primitive> for TypeSig {
    fn from(primitive: Primitive) -> Self {
        TypeSig::Primitive(primitive)
    }
}

/// A type named by its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedType {
    /// Whether the signature says `valuetype` rather than `class`.
    pub is_value_type: bool,
    /// The row.
    pub row: TypeDefOrRef,
}

/// A custom modifier (II.7.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    /// Whether it is `modreq` rather than `modopt`.
    pub is_required: bool,
    /// The type that stands for its meaning.
    pub row: TypeDefOrRef,
}

/// The dimensions of a general array (II.23.2.13). Either list may be shorter than the rank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ArrayShape {
    /// The number of dimensions.
    pub rank: u32,
    /// The sizes of the first dimensions.
    pub sizes: Vec<u32>,
    /// The lower bounds of the first dimensions.
    pub lower_bounds: Vec<i32>,
}

/// The low four bits of a method or property signature's first byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallingConvention(pub u8);

impl CallingConvention {
    /// An ordinary managed method.
    pub const DEFAULT: Self = Self(0);
    /// `unmanaged cdecl`
    pub const CDECL: Self = Self(1);
    /// `unmanaged stdcall`
    pub const STDCALL: Self = Self(2);
    /// `unmanaged thiscall`
    pub const THISCALL: Self = Self(3);
    /// `unmanaged fastcall`
    pub const FASTCALL: Self = Self(4);
    /// `vararg`
    pub const VARARG: Self = Self(5);
    /// Not a method but a property, whose signature has the same shape.
    pub const PROPERTY: Self = Self(8);
    /// `unmanaged`: the platform's default, or what the result's modifiers say.
    pub const UNMANAGED: Self = Self(9);
}

/// The signature of a method, a call site, a function pointer or a property.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodSig {
    /// `instance`
    pub has_this: bool,
    /// `explicit`: `this` is the first of the parameters.
    pub explicit_this: bool,
    /// How it is called.
    pub convention: CallingConvention,
    /// The number of generic parameters.
    pub generic_arity: u32,
    /// The type of the result.
    pub returns: TypeSig,
    /// The types of the parameters.
    pub parameters: Vec<TypeSig>,
    /// The index of the first parameter after `...`, at a call with variable arguments.
    pub sentinel: Option<u32>,
}

impl MethodSig {
    /// The signature of an ordinary static method.
    pub fn new(returns: TypeSig, parameters: Vec<TypeSig>) -> Self {
        Self {
            has_this: false,
            explicit_this: false,
            convention: CallingConvention::DEFAULT,
            generic_arity: 0,
            returns,
            parameters,
            sentinel: None,
        }
    }
}

/// Any signature that begins by saying what it is: all but a `TypeSpec`'s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Signature {
    /// A method, a call site or a property.
    Method(MethodSig),
    /// A field's type.
    Field(TypeSig),
    /// The types of a method's locals.
    Locals(Vec<TypeSig>),
    /// The arguments of a generic method.
    Instantiation(Vec<TypeSig>),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Reader, TypeRefId};

    #[test]
    fn a_generic_instance_method_has_the_bytes_of_the_standard() {
        let list = NamedType { is_value_type: false, row: TypeRefId(0x12).into() };
        let parameter = TypeSig::Generic(list, vec![TypeSig::MethodParameter(0)]);
        let method = MethodSig::new(Primitive::Void.into(), vec![parameter]);
        let signature = Signature::Method(MethodSig { has_this: true, generic_arity: 1, ..method });
        let bytes = [0x30, 0x01, 0x01, 0x01, 0x15, 0x12, 0x49, 0x01, 0x1E, 0x00];

        let mut written = Vec::new();
        signature.encode(&mut written);
        assert_eq!(written, bytes);
        assert_eq!(Signature::decode(&mut Reader::new(&bytes)), Ok(signature));
    }

    #[test]
    fn huge_ranks_and_arities_are_refused() {
        let message = |bytes| Signature::decode(&mut Reader::new(bytes)).unwrap_err().to_string();
        assert_eq!(
            message(&[header::FIELD, element::ARRAY, 0x08, 0xDF, 0xFF, 0xFF, 0xFF, 0, 0]),
            "a signature has 536870911 dimensions, and the limit is 1024 (at byte 0x7)"
        );
        assert_eq!(
            message(&[header::GENERIC, 0xDF, 0xFF, 0xFF, 0xFF, 0, 0x01]),
            "a signature has 536870911 generic parameters, and the limit is 65536 (at byte 0x5)"
        );
    }

    #[test]
    fn endless_nesting_is_refused() {
        let error = TypeSig::decode(&mut Reader::new(&[element::VECTOR; 100_000])).unwrap_err();
        assert_eq!(error.offset(), Some(MAX_SIGNATURE_DEPTH));
    }
}
