//! Looking at a running program's values, without running any of it.

use ilkit_types::{Field, Primitive, Type, TypeKind};

use crate::object::{Array, HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

/// A place that holds a value. It is good only during the call to the host that was given it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The type that the place is declared with.
    pub ty: Type,
    runtime: &'a Runtime,
    address: usize,
}

/// What a place holds.
pub enum Content<'a> {
    /// A `bool`.
    Bool(bool),
    /// A `char`.
    Char(u16),
    /// Of any width and sign; an enum's value too.
    Integer(i128),
    /// A `float32`.
    Float32(f32),
    /// A `float64`.
    Float64(f64),
    /// An unmanaged pointer, or a managed one that is not followed.
    Pointer(usize),
    /// A managed pointer, and what it points at.
    Reference(Value<'a>),
    /// A null reference.
    Null,
    /// A reference to a string.
    Text(&'a [u16]),
    /// A reference to a box, and the value in it.
    Boxed(Value<'a>),
    /// A reference to an array of any rank.
    Array(Elements<'a>),
    /// A reference to any other object.
    Object(Instance<'a>),
    /// A struct.
    Struct(Instance<'a>),
}

/// An object or a struct.
#[derive(Clone, Copy)]
pub struct Instance<'a>(Value<'a>);

/// An array.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    runtime: &'a Runtime,
    array: Array,
}

impl<'a> Value<'a> {
    /// # Safety
    /// There must be a `ty` at `address` for as long as the value is used.
    pub(super) unsafe fn at(runtime: &'a Runtime, ty: Type, address: usize) -> Self {
        Self { ty, runtime, address }
    }

    fn read<T>(self) -> T {
        // SAFETY: each caller reads the type that `ty` says is there.
        unsafe { (self.address as *const T).read_unaligned() }
    }

    /// What is there now.
    pub fn content(self) -> Content<'a> {
        let types = &self.runtime.types;
        match *types.kind(self.ty) {
            TypeKind::Primitive(primitive) => self.primitive(primitive),
            TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) => Content::Pointer(self.read()),
            TypeKind::ByRef(target) => self.referent(target),
            _ if types.is_reference_type(self.ty) => self.object(),
            _ => match types.enum_underlying(self.ty).and_then(Type::primitive) {
                Some(primitive) => self.primitive(primitive),
                None => Content::Struct(Instance(self)),
            },
        }
    }

    fn primitive(self, primitive: Primitive) -> Content<'a> {
        Content::Integer(match primitive {
            Primitive::Bool => return Content::Bool(self.read::<u8>() != 0),
            Primitive::Char => return Content::Char(self.read()),
            Primitive::Float32 => return Content::Float32(self.read()),
            Primitive::Float64 => return Content::Float64(self.read()),
            Primitive::String | Primitive::Object => return self.object(),
            Primitive::Void | Primitive::TypedRef => return Content::Pointer(self.address),
            Primitive::Int8 => self.read::<i8>().into(),
            Primitive::UInt8 => self.read::<u8>().into(),
            Primitive::Int16 => self.read::<i16>().into(),
            Primitive::UInt16 => self.read::<u16>().into(),
            Primitive::Int32 => self.read::<i32>().into(),
            Primitive::UInt32 => self.read::<u32>().into(),
            Primitive::Int64 | Primitive::NativeInt => self.read::<i64>().into(),
            Primitive::UInt64 | Primitive::NativeUInt => self.read::<u64>().into(),
        })
    }

    /// A managed pointer may be one past an array's end, or into a frame that is gone. So it is
    /// followed only into the program's own memory, and only to what has no reference to follow.
    fn referent(self, ty: Type) -> Content<'a> {
        let (runtime, address) = (self.runtime, self.read::<usize>());
        let is_plain = runtime.shape(ty).is_ok_and(|shape| shape.references().is_empty());
        match is_plain && (runtime.stack.contains(address) || runtime.heap.contains(address)) {
            true => Content::Reference(Value { ty, runtime, address }),
            false => Content::Pointer(address),
        }
    }

    fn object(self) -> Content<'a> {
        let Some(object) = self.read::<Option<Object>>() else { return Content::Null };
        let runtime = self.runtime;
        let ty = object.class().ty;
        let address = object.address();
        if let Some(array) = object.as_array() {
            Content::Array(Elements { runtime, array })
        } else if ty == Type::STRING {
            // SAFETY: the string is held by the place that it was read from, and never moves.
            Content::Text(unsafe { &*std::ptr::from_ref(Str(object).units()) })
        } else if runtime.types.is_value_type(ty) {
            Content::Boxed(Value { ty, runtime, address: address + HEADER_SIZE as usize })
        } else {
            Content::Object(Instance(Value { ty, runtime, address }))
        }
    }
}

impl<'a> Instance<'a> {
    /// Its exact type.
    pub fn ty(self) -> Type {
        self.0.ty
    }

    /// Tells an object from the others that are alive.
    pub fn address(self) -> usize {
        self.0.address
    }

    /// Its fields, those of its own class first.
    pub fn fields(self) -> impl Iterator<Item = (Field, Value<'a>)> {
        let Value { ty, runtime, address } = self.0;
        let types = &runtime.types;
        let all = types.ancestry(ty).flat_map(|class| types.fields(class));
        all.filter(|&&field| !types.field(field).is_static()).filter_map(move |&field| {
            let offset = runtime.field_offset(field).ok()? as usize;
            Some((field, Value { ty: types.field_type(field), runtime, address: address + offset }))
        })
    }
}

impl<'a> Elements<'a> {
    /// The array's exact type.
    pub fn ty(self) -> Type {
        self.array.0.class().ty
    }

    /// Tells it from the other objects that are alive.
    pub fn address(self) -> usize {
        self.array.0.address()
    }

    /// The elements, row by row.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> {
        let (class, start) = (self.array.0.class(), self.array.elements().start);
        let ty = self.array.element_type();
        (0..self.array.length()).map(move |index| Value {
            ty,
            runtime: self.runtime,
            address: start + index * class.element_size as usize,
        })
    }
}
