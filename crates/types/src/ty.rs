//! Types, and the ways to build one from others.

use std::cell::OnceCell;
use std::fmt;

use smallvec::SmallVec;

use crate::generics::Arity;
use crate::hierarchy::InterfaceIndex;
use crate::intern::{HashIndex, id};
use crate::{Definition, Field, Method, Primitive, Signature, Universe};

/// How deeply types may nest, as generic recursion makes them do.
pub const MAX_TYPE_DEPTH: u32 = 1024;

/// How many parts an open type may have when written out. Substitution visits them all, and
/// `Pair<T, T>` doubles their number at every level.
const MAX_OPEN_PARTS: u32 = 1 << 16;

id! {
    /// A type, without modifiers. `System.Int32` and `int32` are both [`Type::INT32`].
    Type
}

/// A short list of types.
pub type Types = SmallVec<[Type; 4]>;

macro_rules! constants {
    ($($name:ident = $primitive:ident,)*) => {
        impl Type {$(
            #[doc = concat!("[`Primitive::", stringify!($primitive), "`]")]
            pub const $name: Type = Type::of(Primitive::$primitive);
        )*}
    };
}

constants! {
    VOID = Void,
    BOOL = Bool,
    CHAR = Char,
    INT8 = Int8,
    UINT8 = UInt8,
    INT16 = Int16,
    UINT16 = UInt16,
    INT32 = Int32,
    UINT32 = UInt32,
    INT64 = Int64,
    UINT64 = UInt64,
    FLOAT32 = Float32,
    FLOAT64 = Float64,
    NATIVE_INT = NativeInt,
    NATIVE_UINT = NativeUInt,
    STRING = String,
    OBJECT = Object,
    TYPED_REF = TypedRef,
}

impl Type {
    /// A primitive type, which has the same id in every universe.
    pub const fn of(primitive: Primitive) -> Self {
        let mut index = 0;
        while Primitive::ALL[index] as u8 != primitive as u8 {
            index += 1;
        }
        Self(index as u32)
    }

    /// The primitive that this is, if it is one.
    pub fn primitive(self) -> Option<Primitive> {
        Primitive::ALL.get(self.index()).copied()
    }
}

/// What a type is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// `int32`, `string` and the like.
    Primitive(Primitive),
    /// A class, interface or value type.
    Named {
        /// Its definition.
        definition: Definition,
        /// Empty if it is not generic, or is the bare definition that `ldtoken` can name.
        arguments: Types,
    },
    /// `T[]`
    Vector(Type),
    /// `T[,]`, with any bounds.
    Array {
        /// The type of the elements.
        element: Type,
        /// The number of dimensions.
        rank: u32,
    },
    /// `T*`
    Pointer(Type),
    /// `T&`
    ByRef(Type),
    /// `method R *(P)`
    FunctionPointer(Box<Signature>),
    /// `!n`, of whichever type is in scope.
    TypeParameter(u32),
    /// `!!n`, of whichever method is in scope.
    MethodParameter(u32),
    /// A type that cannot be had.
    Missing(Box<Missing>),
}

/// What is known of a type that cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Missing {
    /// Its full name, with `/` before a nested one.
    pub name: String,
    /// Why it cannot be had.
    pub cause: Cause,
    /// Its generic arguments.
    pub arguments: Types,
    /// Whether the signature that names it says `valuetype`. A bare token does not tell.
    pub is_value_type: Option<bool>,
}

/// Why a type cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cause {
    /// The assembly with this name was not found.
    NoAssembly(String),
    /// The assembly with this name has no such type.
    NotIn(String),
    /// The metadata is damaged or breaks a rule, in the way described.
    Invalid(String),
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.cause {
            Cause::NoAssembly(assembly) => {
                write!(f, "cannot find the assembly `{assembly}`, which holds `{name}`")
            }
            Cause::NotIn(assembly) => write!(f, "there is no type `{name}` in `{assembly}`"),
            Cause::Invalid(reason) if name.is_empty() => write!(f, "cannot load a type: {reason}"),
            Cause::Invalid(reason) => write!(f, "cannot load the type `{name}`: {reason}"),
        }
    }
}

impl TypeKind {
    /// The types that this one is directly built from.
    pub fn parts(&self) -> impl Iterator<Item = Type> {
        let (first, rest): (_, &[Type]) = match self {
            Self::Named { arguments, .. } => (None, arguments),
            Self::Missing(missing) => (None, &missing.arguments),
            Self::Vector(inner) | Self::Pointer(inner) | Self::ByRef(inner) => (Some(*inner), &[]),
            Self::Array { element, .. } => (Some(*element), &[]),
            Self::FunctionPointer(signature) => (Some(signature.returns), &signature.parameters),
            Self::Primitive(_) | Self::TypeParameter(_) | Self::MethodParameter(_) => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

pub(crate) struct TypeInfo {
    kind: TypeKind,
    depth: u32,
    /// See [`Universe::written_size`].
    size: u32,
    /// How many of its parts, at any depth and with repeats, are open.
    open_parts: u32,
    /// How many generic parameters must be in scope for the type to mean something.
    pub(crate) needs: Arity,
    /// The first missing type among its parts, at any depth.
    missing_part: Option<Type>,
    /// For a primitive, once it has been looked up in the core library.
    pub(crate) core_definition: OnceCell<Option<Definition>>,
    pub(crate) base: OnceCell<Option<Type>>,
    pub(crate) interfaces: OnceCell<Box<[Type]>>,
    pub(crate) interface_index: OnceCell<Box<InterfaceIndex>>,
    pub(crate) suppliers: OnceCell<Box<HashIndex<Type>>>,
    pub(crate) fields: OnceCell<Box<[Field]>>,
    pub(crate) methods: OnceCell<Box<[Method]>>,
    pub(crate) methods_by_signature: OnceCell<Box<HashIndex<Method>>>,
}

impl Universe {
    /// What a type is made of.
    #[inline]
    pub fn kind(&self, ty: Type) -> &TypeKind {
        &self.type_info(ty).kind
    }

    /// `element[]`
    pub fn vector_of(&self, element: Type) -> Type {
        self.intern_type(TypeKind::Vector(element))
    }

    /// `element[,]`
    pub fn array_of(&self, element: Type, rank: u32) -> Type {
        self.intern_type(TypeKind::Array { element, rank })
    }

    /// `target*`
    pub fn pointer_to(&self, target: Type) -> Type {
        self.intern_type(TypeKind::Pointer(target))
    }

    /// `target&`
    pub fn by_ref_to(&self, target: Type) -> Type {
        self.intern_type(TypeKind::ByRef(target))
    }

    /// `!!index`
    pub fn method_parameter(&self, index: u32) -> Type {
        self.intern_type(TypeKind::MethodParameter(index))
    }

    /// `method R *(P)`
    pub fn function_pointer(&self, signature: Signature) -> Type {
        self.intern_type(TypeKind::FunctionPointer(Box::new(signature)))
    }

    /// The element type of an array of any rank.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match *self.kind(ty) {
            TypeKind::Vector(element) | TypeKind::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The type itself if it is missing, or else the first missing type that it is built from.
    #[inline]
    pub fn missing_in(&self, ty: Type) -> Option<Type> {
        let info = self.type_info(ty);
        if matches!(info.kind, TypeKind::Missing(_)) { Some(ty) } else { info.missing_part }
    }

    /// How many types are named when this one is written out, which can double at each level.
    pub fn written_size(&self, ty: Type) -> u32 {
        self.type_info(ty).size
    }

    /// What is known of a type, if it is missing.
    pub fn as_missing(&self, ty: Type) -> Option<&Missing> {
        match self.kind(ty) {
            TypeKind::Missing(missing) => Some(missing),
            _ => None,
        }
    }

    pub(crate) fn missing(&self, name: impl Into<String>, cause: Cause) -> Type {
        let missing =
            Missing { name: name.into(), cause, arguments: Types::new(), is_value_type: None };
        self.intern_type(TypeKind::Missing(Box::new(missing)))
    }

    /// Stands for a type that damaged metadata does not even name.
    pub(crate) fn unreadable(&self, reason: impl ToString) -> Type {
        self.missing("", Cause::Invalid(reason.to_string()))
    }

    #[inline]
    pub(crate) fn type_info(&self, ty: Type) -> &TypeInfo {
        self.types.get(ty.0)
    }

    pub(crate) fn intern_type(&self, kind: TypeKind) -> Type {
        let (mut depth, mut open_parts) = (0, 0_u32);
        for part in kind.parts() {
            let info = self.type_info(part);
            depth = depth.max(info.depth + 1);
            open_parts = open_parts.saturating_add(info.open_parts + u32::from(self.is_open(part)));
        }
        if depth > MAX_TYPE_DEPTH {
            return self.unreadable(format!("it nests more than {MAX_TYPE_DEPTH} types deep"));
        }
        if open_parts > MAX_OPEN_PARTS {
            return self.unreadable(format!("it has more than {MAX_OPEN_PARTS} generic parts"));
        }
        let make = |kind: TypeKind| {
            let size =
                kind.parts().map(|part| self.written_size(part)).fold(1, u32::saturating_add);
            let missing_part = kind.parts().find_map(|part| self.missing_in(part));
            TypeInfo {
                depth,
                size,
                open_parts,
                needs: self.arity_needed(&kind),
                missing_part,
                kind,
                core_definition: OnceCell::new(),
                base: OnceCell::new(),
                interfaces: OnceCell::new(),
                interface_index: OnceCell::new(),
                suppliers: OnceCell::new(),
                fields: OnceCell::new(),
                methods: OnceCell::new(),
                methods_by_signature: OnceCell::new(),
            }
        };
        Type(self.types.intern(kind, |info, kind| info.kind == *kind, make))
    }
}
