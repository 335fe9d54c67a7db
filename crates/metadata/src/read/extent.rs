//! How many bytes of data a static field lies on, which an image does not state (ECMA-335 II.16.3).

use super::Metadata;
use crate::flags::FieldFlags;
use crate::tables::{ClassLayout, FieldLayout};
use crate::{FieldId, NamedType, TypeDefId, TypeDefOrRef, TypeSig};

/// How many fields may be looked at to size one type.
const MOST_STEPS: u32 = 1000;
/// A pointer on the widest platform, which is also the most that any field is aligned to.
const WORD: Extent = Extent { size: 8, alignment: 1 };

/// The room that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its size in bytes, or more.
    pub size: u32,
    /// What an assembler aligns its data to.
    pub alignment: u32,
}

impl Metadata<'_> {
    /// The room that a field takes, unless that depends on another module.
    pub fn field_extent(&self, field: FieldId) -> Option<Extent> {
        self.extent_within(field, &mut { MOST_STEPS })
    }

    fn extent_within(&self, field: FieldId, steps: &mut u32) -> Option<Extent> {
        *steps = steps.checked_sub(1)?;
        match *self.field_signature(self.row(field).ok()?.signature).ok()?.unmodified() {
            TypeSig::Primitive(primitive) => {
                let fixed = primitive.fixed_size().map(|size| size as u32);
                Some(fixed.map_or(WORD, |size| Extent { size, alignment: size }))
            }
            TypeSig::Named(NamedType { is_value_type: true, row: TypeDefOrRef::TypeDef(ty) }) => {
                self.struct_extent(ty, steps)
            }
            TypeSig::Named(NamedType { is_value_type: true, .. }) | TypeSig::Generic(..) => None,
            _ => Some(WORD),
        }
    }

    fn struct_extent(&self, ty: TypeDefId, steps: &mut u32) -> Option<Extent> {
        let layout = self.find_row::<ClassLayout>(ty).ok()?;
        let packing = layout.map_or(1, |layout| u32::from(layout.packing_size));
        let mut size = layout.map_or(1, |layout| layout.class_size.max(1));
        let mut next = 0_u32;
        for field in self.fields(ty).ok()? {
            if !self.row(field).ok()?.flags.contains(FieldFlags::STATIC) {
                let own = self.extent_within(field, steps)?.size;
                let natural =
                    next.checked_next_multiple_of(own.min(WORD.size).next_power_of_two())?;
                let explicit = self.find_row::<FieldLayout>(field).ok()?;
                next = explicit.map_or(natural, |row| row.offset).checked_add(own)?;
                size = size.max(next);
            }
        }
        Some(Extent { size, alignment: if packing.is_power_of_two() { packing } else { 1 } })
    }
}
