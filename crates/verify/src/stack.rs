//! The types of values on the evaluation stack (ECMA-335 III.1.1), and stacks of them.

use std::iter::successors;
use std::num::NonZeroU32;

use ilkit_types::{Primitive, Type, TypeKind, Universe};

/// The type of a value on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StackType {
    /// Also `bool`, `char`, the smaller integers and enums of them.
    Int32,
    /// Either sign.
    Int64,
    /// Also unmanaged pointers.
    NativeInt,
    /// Kept apart from `float64`, as .NET does.
    Float32,
    /// Also the result of mixing the two sizes.
    Float64,
    /// The result of `ldnull`.
    Null,
    /// A reference to an object of this type, which for a value type means its box.
    Object(Type),
    /// A managed address of this type.
    ByRef(Type),
    /// A struct.
    Value(Type),
    /// A generic parameter, in a method whose parameters are left open.
    Parameter(Type),
    /// A value of a missing type, or the result of a refused instruction.
    Unknown,
}

impl StackType {
    /// What a value of `ty` is once it is loaded.
    #[inline]
    pub fn of(universe: &Universe, ty: Type) -> Self {
        ty.primitive().map_or_else(|| Self::of_constructed(universe, ty), Self::of_primitive)
    }

    fn of_constructed(universe: &Universe, ty: Type) -> Self {
        match *universe.kind(ty) {
            TypeKind::ByRef(target) => Self::ByRef(target),
            TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) => Self::NativeInt,
            TypeKind::TypeParameter(_) | TypeKind::MethodParameter(_) => Self::Parameter(ty),
            _ if universe.is_reference_type(ty) => Self::Object(ty),
            TypeKind::Missing(_) => Self::Unknown,
            _ => match universe.enum_underlying(ty).and_then(Type::primitive) {
                Some(underlying) => Self::of_primitive(underlying),
                None => Self::Value(ty),
            },
        }
    }

    /// What a primitive value is once it is loaded.
    pub fn of_primitive(primitive: Primitive) -> Self {
        use Primitive::*;
        match primitive {
            Bool | Char | Int8 | UInt8 | Int16 | UInt16 | Int32 | UInt32 => Self::Int32,
            Int64 | UInt64 => Self::Int64,
            NativeInt | NativeUInt => Self::NativeInt,
            Float32 => Self::Float32,
            Float64 => Self::Float64,
            String => Self::Object(Type::STRING),
            Object => Self::Object(Type::OBJECT),
            TypedRef => Self::Value(Type::TYPED_REF),
            Void => Self::Unknown,
        }
    }

    /// Whether it is an integer of any width.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int32 | Self::Int64 | Self::NativeInt)
    }

    /// Whether it is a float of either width.
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float32 | Self::Float64)
    }

    /// The name that messages give it: `int32`, `string`, `boxed Point`, `Point&`.
    pub fn name(self, universe: &Universe) -> String {
        match self {
            Self::Int32 => universe.type_name(Type::INT32),
            Self::Int64 => universe.type_name(Type::INT64),
            Self::NativeInt => universe.type_name(Type::NATIVE_INT),
            Self::Float32 => universe.type_name(Type::FLOAT32),
            Self::Float64 => universe.type_name(Type::FLOAT64),
            Self::Null => "null".to_owned(),
            Self::Object(ty) if universe.is_reference_type(ty) => universe.type_name(ty),
            Self::Object(ty) => format!("boxed {}", universe.type_name(ty)),
            Self::ByRef(ty) => universe.type_name(ty) + "&",
            Self::Value(ty) | Self::Parameter(ty) => universe.type_name(ty),
            Self::Unknown => "?".to_owned(),
        }
    }
}

bitflags::bitflags! {
    /// What verification knows of a value besides its type.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Facts: u8 {
        /// It is the method's own `this`.
        const THIS = 1;
        /// It is an address that must not be written through.
        const READ_ONLY = 2;
        /// It is an address in the method's own frame.
        const IN_FRAME = 4;
        /// It is the address of a static number, which .NET takes for a plain integer.
        const FIXED = 8;
        /// It was loaded from a place of fewer than 32 bits.
        const NARROW = 16;
    }
}

impl Facts {
    /// What still holds where two paths meet.
    pub(crate) fn merge(self, other: Self) -> Self {
        (self & other) | ((self | other) & (Self::READ_ONLY | Self::IN_FRAME))
    }
}

/// A value on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) ty: StackType,
    pub(crate) facts: Facts,
}

impl From<StackType> for Slot {
    fn from(ty: StackType) -> Self {
        Self { ty, facts: Facts::empty() }
    }
}

/// One state of the stack, in a [`Stacks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StackId(NonZeroU32);

impl StackId {
    pub(crate) const EMPTY: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Every state of a method's stack, as lists that share their tails.
#[derive(Debug, Default)]
pub(crate) struct Stacks(Vec<Node>);

#[derive(Debug)]
struct Node {
    top: Slot,
    below: StackId,
    depth: u32,
}

impl Stacks {
    /// Leaves only the empty stack.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
        self.0.push(Node { top: StackType::Unknown.into(), below: StackId::EMPTY, depth: 0 });
    }

    pub(crate) fn reserve(&mut self, pushes: usize) {
        self.0.reserve(pushes);
    }

    #[inline]
    pub(crate) fn push(&mut self, below: StackId, top: Slot) -> StackId {
        self.0.push(Node { top, below, depth: self.depth(below) as u32 + 1 });
        StackId(NonZeroU32::MIN.saturating_add(self.0.len() as u32 - 1))
    }

    /// The top value and the rest. The empty stack gives an unknown value, and stays empty.
    pub(crate) fn pop(&self, stack: StackId) -> (Slot, StackId) {
        let node = &self.0[stack.index()];
        (node.top, node.below)
    }

    pub(crate) fn depth(&self, stack: StackId) -> usize {
        self.0[stack.index()].depth as usize
    }

    /// The types from the top down.
    pub(crate) fn types(&self, stack: StackId) -> impl Iterator<Item = StackType> {
        let levels = successors(Some(self.pop(stack)), |&(_, below)| Some(self.pop(below)));
        levels.take(self.depth(stack)).map(|(slot, _)| slot.ty)
    }
}
