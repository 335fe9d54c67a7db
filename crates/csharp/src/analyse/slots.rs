//! Variables as ranges of slots: a struct has one for each field, since those can be assigned apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bound::Variable;
use crate::symbols::{Access, Field, FieldDef, Mark, Modifiers, Type, TypeCategory};

/// A struct with more fields than this, all told, is followed as a whole.
const MAX_SLOTS: usize = 256;
const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub(super) struct Slots<'a> {
    count: usize,
    variables: FxHashMap<&'a Variable<'a>, Range<usize>>,
    /// `None` for a type that is followed as a whole.
    sizes: FxHashMap<Type<'a>, Option<usize>>,
}

fn open_fields(ty: Type<'_>) -> Option<impl Iterator<Item = &FieldDef<'_>>> {
    let def = ty.def().filter(|def| {
        def.category == TypeCategory::Struct && !def.marks().has(Mark::InlineArray)
    })?;
    let is_open = match def.known {
        Some(known) if known.primitive().is_some() => false,
        _ if def.instance_fields().len() > MAX_SLOTS => false,
        _ if def.is_source() => true,
        _ => {
            def.instance_fields().next().is_some()
                && def.instance_fields().all(|field| field.access == Access::Public)
        }
    };
    is_open.then(|| def.instance_fields().filter(|field| !field.has(Modifiers::FIXED)))
}

impl<'a> Slots<'a> {
    pub(super) fn allocate(&mut self, ty: Type<'a>) -> Range<usize> {
        let start = self.count;
        self.count += self.open_size(ty, 0).unwrap_or(1);
        start..self.count
    }

    pub(super) fn declare(&mut self, variable: &'a Variable<'a>) {
        if !self.variables.contains_key(variable) {
            let slots = self.allocate(variable.ty());
            self.variables.insert(variable, slots);
        }
    }

    /// None for a variable that always has a value.
    pub(super) fn of(&self, variable: &'a Variable<'a>) -> Option<Range<usize>> {
        self.variables.get(variable).cloned()
    }

    /// The slots of a field, within those of the struct that holds it.
    pub(super) fn of_field(&mut self, holder: Range<usize>, field: Field<'a>) -> Range<usize> {
        let Some(fields) = self.open_size(field.owner, 0).and(open_fields(field.owner)) else {
            return holder;
        };
        let mut start = holder.start;
        for other in fields {
            let end = (start + self.field_size(field.owner, other, 0)).min(holder.end);
            if other == field.def {
                return start..end;
            }
            start = end;
        }
        start..start
    }

    fn field_size(&mut self, owner: Type<'a>, field: &FieldDef<'a>, depth: usize) -> usize {
        if field.ref_kind().is_ref() {
            1
        } else {
            self.open_size(owner.apply(field.ty()), depth + 1).unwrap_or(1)
        }
    }

    fn open_size(&mut self, ty: Type<'a>, depth: usize) -> Option<usize> {
        if !ty.is_value_type() || ty.is_numeric() || depth > MAX_DEPTH {
            return None;
        }
        if let Some(&size) = self.sizes.get(&ty) {
            return size;
        }
        self.sizes.insert(ty, None);
        let size = open_fields(ty)?.map(|field| self.field_size(ty, field, depth)).sum();
        *self.sizes.entry(ty).insert_entry(Some(size).filter(|&size| size <= MAX_SLOTS)).get()
    }
}
