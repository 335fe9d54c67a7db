//! The members of enums, and their values.

use std::rc::Rc;

use ilkit_metadata::flags::FieldFlags;
use ilkit_metadata::{Primitive, tables};
use ilkit_types::{Field, FieldOrigin, Type};
use rustc_hash::FxHashMap;

use super::Context;
use crate::numbers::{limits, value_in};

/// The first member of an enum that has each value.
#[derive(Default)]
pub(crate) struct EnumMembers {
    pub(crate) by_value: FxHashMap<i128, Field>,
    /// In their order, those that are one bit, if the enum has `[Flags]`.
    pub(crate) flags: Vec<(i128, Field)>,
}

impl Context<'_> {
    /// The bits of a member of an enum.
    pub(crate) fn enum_bits(&self, field: Field) -> Option<i64> {
        let FieldOrigin::Defined(module, id) = self.field(field).origin else { return None };
        let image = self.image(module);
        let bytes = image.blob(image.find_row::<tables::Constant>(id).ok()??.value).ok()?;
        Some(bytes.iter().take(8).rfold(0, |high, &byte| high << 8 | i64::from(byte)))
    }

    pub(crate) fn enum_members(&self, ty: Type) -> Rc<EnumMembers> {
        self.enums.get_or(ty, || self.read_enum(ty))
    }

    fn read_enum(&self, ty: Type) -> EnumMembers {
        let number = self.number(ty).unwrap_or(Primitive::Int32);
        let (least, greatest) = limits(number);
        let info = self.definition_of(ty).map(|definition| self.definition(definition));
        let has_flags =
            info.is_some_and(|it| self.has_attribute(it.module, it.id, "System", "FlagsAttribute"));
        let is_literal = |&field: &Field| self.field(field).flags.contains(FieldFlags::LITERAL);
        let mut members = EnumMembers::default();
        for field in self.fields(ty).iter().copied().filter(is_literal) {
            let Some(value) = self.enum_bits(field).map(|bits| value_in(number, bits)) else {
                continue;
            };
            let is_first = *members.by_value.entry(value).or_insert(field) == field;
            let bits = value & (greatest - least);
            if is_first && has_flags && bits.count_ones() == 1 {
                members.flags.push((bits, field));
            }
        }
        members
    }
}
