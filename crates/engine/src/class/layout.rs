//! Where fields go, as on .NET wherever a program can tell (ECMA-335 II.10.1.2 and II.10.7).

use std::cell::RefCell;
use std::cmp::Reverse;

use elsa::FrozenMap;
use ilkit_metadata::Primitive;
use ilkit_metadata::flags::TypeFlags;
use ilkit_types::{Field, Type, TypeKind};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::failure::{Failure, Result};
use crate::ir::Scalar;
use crate::object::HEADER_SIZE;
use crate::runtime::Runtime;

/// A struct of more scalars than this stays in memory.
const MOST_PARTS: usize = 6;
/// .NET's limit on the offset of a field.
const LARGEST_SIZE: u64 = (1 << 27) - 8;
const DEEPEST_NESTING: usize = 256;
const WORD: u32 = 8;

/// How values of a type are held.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape<'r> {
    Void,
    Scalar(Scalar),
    Struct(&'r Layout),
}

impl<'r> Shape<'r> {
    pub(crate) fn size(self) -> u32 {
        match self {
            Shape::Void => 0,
            Shape::Scalar(scalar) => scalar.size(),
            Shape::Struct(layout) => layout.size,
        }
    }

    fn alignment(self) -> u32 {
        match self {
            Shape::Struct(layout) => layout.alignment,
            _ => self.size().max(1),
        }
    }

    /// The offsets of the references in a value, in order.
    pub(crate) fn references(self) -> &'r [u32] {
        match self {
            Shape::Scalar(Scalar::Reference) => &[0],
            Shape::Struct(layout) => &layout.references,
            _ => &[],
        }
    }

    /// The offset and kind of each scalar in a value, if it is made of nothing but a few.
    pub(crate) fn parts(self) -> Option<impl Iterator<Item = (u32, Scalar)> + Clone> {
        let (only, parts): (_, &[_]) = match self {
            Shape::Void => (None, &[]),
            Shape::Scalar(scalar) => (Some((0, scalar)), &[]),
            Shape::Struct(layout) => (None, layout.parts.as_ref()?),
        };
        Some(only.into_iter().chain(parts.iter().copied()))
    }
}

/// The fields of a struct, or of an object from its header on.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) ty: Type,
    pub(crate) size: u32,
    alignment: u32,
    pub(crate) references: Vec<u32>,
    parts: Option<Vec<(u32, Scalar)>>,
}

#[derive(Default)]
pub(crate) struct Layouts {
    layouts: FrozenMap<Type, Box<Layout>, FxBuildHasher>,
    offsets: RefCell<FxHashMap<Field, u32>>,
    in_progress: RefCell<Vec<Type>>,
}

impl Runtime {
    pub(crate) fn shape(&self, ty: Type) -> Result<Shape<'_>> {
        let types = &self.types;
        let scalar = match *types.kind(ty) {
            TypeKind::Primitive(Primitive::Void) => return Ok(Shape::Void),
            TypeKind::Primitive(primitive) if let Some(scalar) = scalar_of(primitive) => scalar,
            TypeKind::Pointer(_) | TypeKind::ByRef(_) | TypeKind::FunctionPointer(_) => Scalar::I64,
            TypeKind::TypeParameter(_) | TypeKind::MethodParameter(_) => {
                return Err(Failure::type_load(types, ty, "it is an open generic parameter"));
            }
            // A class that is missing can still be passed around.
            TypeKind::Missing(ref missing) if missing.is_value_type == Some(false) => {
                Scalar::Reference
            }
            _ if types.is_reference_type(ty) => Scalar::Reference,
            _ => match types.enum_underlying(ty).and_then(Type::primitive).and_then(scalar_of) {
                Some(scalar) => scalar,
                None => return self.layout(ty).map(Shape::Struct),
            },
        };
        Ok(Shape::Scalar(scalar))
    }

    /// The offset of an instance field in its object or struct.
    pub(crate) fn field_offset(&self, field: Field) -> Result<u32> {
        self.layout(self.types.field(field).owner)?;
        Ok(self.layouts.offsets.borrow()[&field])
    }

    pub(crate) fn layout(&self, ty: Type) -> Result<&Layout> {
        let layouts = &self.layouts.layouts;
        if let Some(layout) = layouts.get(&ty) {
            return Ok(layout);
        }
        Failure::check_type(&self.types, ty)?;
        if self.types.is_value_type(ty) {
            return Ok(layouts.insert(ty, Box::new(self.lay_out_struct(ty)?)));
        }
        let ancestry: Vec<Type> = self.types.ancestry(ty).collect();
        let mut base: Option<&Layout> = None;
        for &class in ancestry.iter().rev() {
            base = Some(match layouts.get(&class) {
                Some(layout) => layout,
                None => {
                    let start = base.map_or(HEADER_SIZE, |base| base.size);
                    let mut layout = self.lay_out_fields(class, start)?;
                    let inherited = base.map_or(&[][..], |base| &base.references);
                    self.spend_on_types(size_of_val(inherited))?;
                    layout.references.extend(inherited);
                    layouts.insert(class, Box::new(layout))
                }
            });
        }
        Ok(base.expect("a type is among its own ancestry"))
    }

    fn lay_out_struct(&self, ty: Type) -> Result<Layout> {
        let in_progress = &self.layouts.in_progress;
        if in_progress.borrow().contains(&ty) {
            return Err(Failure::type_load(&self.types, ty, "it contains itself"));
        }
        if in_progress.borrow().len() == DEEPEST_NESTING {
            let reason = format!("value types nest more than {DEEPEST_NESTING} deep in it");
            return Err(Failure::type_load(&self.types, ty, &reason));
        }
        in_progress.borrow_mut().push(ty);
        let layout = self.lay_out_fields(ty, 0);
        in_progress.borrow_mut().pop();
        layout
    }

    /// Places the type's own instance fields from `start` on.
    fn lay_out_fields(&self, ty: Type, start: u32) -> Result<Layout> {
        let types = &self.types;
        let mut fields = Vec::new();
        for &field in types.fields(ty).iter().filter(|&&field| !types.field(field).is_static()) {
            fields.push((field, self.shape(types.field_type(field))?));
        }
        let mode = types.type_flags(ty) & TypeFlags::LAYOUT_MASK;
        let has_references = fields.iter().any(|(_, shape)| !shape.references().is_empty());
        let is_explicit = mode == TypeFlags::EXPLICIT_LAYOUT;
        let is_automatic = mode == TypeFlags::AUTO_LAYOUT || (has_references && !is_explicit);
        let stated = types.class_layout(ty).filter(|_| !is_automatic);
        let packing = stated.map(|it| it.packing_size.into()).filter(|&it| it != 0).unwrap_or(WORD);
        if mode == TypeFlags::EXTENDED_LAYOUT {
            return Err(Failure::not_supported("extended layout"));
        }
        if is_automatic {
            fields.sort_by_key(|&(_, shape)| match shape {
                Shape::Struct(_) => Reverse((0, false)),
                _ => Reverse((shape.size(), !shape.references().is_empty())),
            });
        }

        let mut placement = Placement::new(ty, start, packing);
        for (field, shape) in fields {
            let unplaced = || Failure::type_load(types, ty, "one of its fields has no offset");
            let stated = is_explicit.then(|| types.field_offset(field).ok_or_else(unplaced));
            let offset = placement.add(shape, stated.transpose()?);
            self.layouts.offsets.borrow_mut().insert(field, offset);
        }
        let least_size = stated.map_or(0, |it| it.class_size);
        let layout = match types.is_value_type(ty) {
            true => placement.finish_struct(least_size, is_automatic).and_then(|one| {
                match types.inline_array_length(ty) {
                    Some(length) => inline_array(one, length),
                    None => Ok(one),
                }
            }),
            false => placement.finish(least_size),
        };
        let layout = layout.map_err(|reason| Failure::type_load(types, ty, reason))?;
        self.spend_on_types(size_of_val(&layout.references[..]))?;
        Ok(layout)
    }
}

fn inline_array(element: Layout, length: u32) -> Result<Layout, &'static str> {
    let size = u64::from(element.size) * u64::from(length);
    if !(1..=LARGEST_SIZE).contains(&size) {
        return Err("its length as an inline array is zero or too large");
    }
    let repeat = |&offset: &u32| (offset..size as u32).step_by(element.size as usize);
    let mut references: Vec<u32> = element.references.iter().flat_map(repeat).collect();
    references.sort_unstable();
    Ok(Layout { size: size as u32, references, parts: None, ..element })
}

/// Fields being given their offsets.
struct Placement<'r> {
    ty: Type,
    start: u32,
    packing: u32,
    end: u64,
    alignment: u32,
    placed: Vec<(u32, Shape<'r>)>,
    /// Whether a stated offset or size may give meaning to bytes outside the fields.
    is_opaque: bool,
}

impl<'r> Placement<'r> {
    fn new(ty: Type, start: u32, packing: u32) -> Self {
        let end = start.into();
        Self { ty, start, packing, end, alignment: 1, placed: Vec::new(), is_opaque: false }
    }

    fn add(&mut self, shape: Shape<'r>, stated: Option<u32>) -> u32 {
        let alignment = shape.alignment().min(self.packing);
        let offset = match stated {
            Some(offset) => u64::from(self.start.next_multiple_of(WORD)) + u64::from(offset),
            None => self.end.next_multiple_of(alignment.into()),
        };
        self.is_opaque |= stated.is_some();
        self.alignment = self.alignment.max(alignment);
        self.end = self.end.max(offset + u64::from(shape.size()));
        self.placed.push((offset as u32, shape));
        offset as u32
    }

    fn finish_struct(
        mut self,
        least_size: u32,
        is_automatic: bool,
    ) -> Result<Layout, &'static str> {
        if self.placed.is_empty() {
            self.add(Shape::Scalar(Scalar::U8), None);
        }
        if is_automatic {
            self.alignment = self.end.next_power_of_two().min(WORD.into()) as u32;
        }
        let has_references = self.placed.iter().any(|(_, shape)| !shape.references().is_empty());
        if has_references {
            self.alignment = WORD;
        }
        self.is_opaque |= u64::from(least_size) > self.end;
        self.end = self.end.max(least_size.into());
        if least_size == 0 || has_references {
            self.end = self.end.next_multiple_of(self.alignment.into());
        }
        self.finish(0)
    }

    fn finish(self, least_size: u32) -> Result<Layout, &'static str> {
        let size = self.end.max(u64::from(self.start) + u64::from(least_size));
        if size > LARGEST_SIZE {
            return Err("it is too large");
        }
        let mut references: Vec<u32> = (self.placed.iter())
            .flat_map(|&(start, shape)| shape.references().iter().map(move |offset| start + offset))
            .collect();
        references.sort_unstable();
        references.dedup();
        if self.is_opaque && !self.references_are_sound(&references) {
            return Err(
                "it has a reference that is misaligned or overlapped by another kind of field",
            );
        }
        let ty = self.ty;
        let alignment = self.alignment;
        let parts = self.parts();
        Ok(Layout { ty, size: size as u32, alignment, references, parts })
    }

    fn references_are_sound(&self, references: &[u32]) -> bool {
        let agrees = |&(start, shape): &(u32, Shape<'_>)| {
            let first = references.partition_point(|&offset| offset + WORD <= start);
            let end = references.partition_point(|&offset| offset < start + shape.size());
            end.saturating_sub(first) == shape.references().len()
        };
        references.iter().all(|offset| offset % WORD == 0) && self.placed.iter().all(agrees)
    }

    fn parts(&self) -> Option<Vec<(u32, Scalar)>> {
        let mut parts = Vec::new();
        for &(start, shape) in &self.placed {
            parts.extend(shape.parts()?.map(|(offset, scalar)| (start + offset, scalar)));
        }
        (!self.is_opaque && parts.len() <= MOST_PARTS).then_some(parts)
    }
}

pub(crate) fn scalar_of(primitive: Primitive) -> Option<Scalar> {
    use Primitive::*;
    Some(match primitive {
        Int8 => Scalar::I8,
        Bool | UInt8 => Scalar::U8,
        Int16 => Scalar::I16,
        Char | UInt16 => Scalar::U16,
        Int32 | UInt32 => Scalar::I32,
        Int64 | UInt64 | NativeInt | NativeUInt => Scalar::I64,
        Float32 => Scalar::F32,
        Float64 => Scalar::F64,
        String | Object => Scalar::Reference,
        Void | TypedRef => return None,
    })
}
