//! Fields: a definition together with the generic arguments of its owner.

use std::cell::OnceCell;

use ilkit_metadata::flags::FieldFlags;
use ilkit_metadata::tables::{self, FieldLayout, FieldRva};
use ilkit_metadata::{BlobId, FieldId, Result, StringId};

use crate::intern::{HashIndex, id};
use crate::signature::Declared;
use crate::{ModuleId, Reference, Type, Universe};

id! {
    /// A field of an exact type.
    Field
}

/// Where a field comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldOrigin {
    /// A row of a module.
    Defined(ModuleId, FieldId),
    /// A reference that matches nothing. It still has a name and a type.
    Missing(Reference),
}

/// The facts about a [`Field`].
pub struct FieldInfo {
    /// The type that declares it.
    pub owner: Type,
    /// Where it comes from.
    pub origin: FieldOrigin,
    /// Its flags. A missing field is only public.
    pub flags: FieldFlags,
    row: tables::Field,
    ty: OnceCell<Type>,
}

impl FieldInfo {
    /// The module that holds its definition, or the reference to it if it is missing.
    pub fn module(&self) -> ModuleId {
        let (FieldOrigin::Defined(module, _) | FieldOrigin::Missing(Reference { module, .. })) =
            self.origin;
        module
    }

    /// Whether it belongs to the type rather than to each instance.
    pub fn is_static(&self) -> bool {
        self.flags.contains(FieldFlags::STATIC)
    }

    /// Whether it is a reference that matches nothing.
    pub fn is_missing(&self) -> bool {
        matches!(self.origin, FieldOrigin::Missing(_))
    }
}

impl Universe {
    /// The facts about a field.
    #[inline]
    pub fn field(&self, field: Field) -> &FieldInfo {
        self.fields.get(field.0)
    }

    /// The fields that a type declares, static ones too, in their order.
    pub fn fields(&self, ty: Type) -> &[Field] {
        self.type_info(ty).fields.get_or_init(|| self.declared_fields(ty).collect())
    }

    /// The fields that a type declares under one name.
    pub(crate) fn fields_named<'u>(
        &'u self,
        ty: Type,
        name: &'u str,
    ) -> impl Iterator<Item = Field> {
        let candidates = self.definition_of(ty).into_iter().flat_map(move |definition| {
            let info = self.definition(definition);
            let index = info.fields_by_name.get_or_init(|| {
                let image = self.image(info.module);
                let rows = image.fields(info.id).into_iter().flatten();
                HashIndex::of_names(image, rows, |id| Ok(image.row(id)?.name))
            });
            index.candidates(name).map(|id| FieldOrigin::Defined(info.module, id))
        });
        candidates
            .map(move |origin| self.intern_field(ty, origin))
            .filter(move |&field| self.field_name(field) == name)
    }

    /// The first field that a type declares with this name.
    pub fn find_field(&self, ty: Type, name: &str) -> Option<Field> {
        self.fields_named(ty, name).next()
    }

    /// The bare name of a field.
    pub fn field_name(&self, field: Field) -> &str {
        let info = self.field(field);
        self.string(info.module(), info.row.name)
    }

    /// The type of a field, with its owner's generic arguments put in.
    pub fn field_type(&self, field: Field) -> Type {
        let info = self.field(field);
        *info.ty.get_or_init(|| match self.declared_field(field).and_then(Declared::field) {
            Ok(open) => self.substitute(open, self.substitution_of_type(info.owner)),
            Err(why) => self.unreadable(why),
        })
    }

    /// Whether a field has the modifier by which C# marks it `volatile`.
    pub fn is_volatile(&self, field: Field) -> bool {
        self.declared_field(field).is_ok_and(|found| self.has_modifier(found, "IsVolatile"))
    }

    /// The offset that explicit layout gives a field.
    pub fn field_offset(&self, field: Field) -> Option<u32> {
        let FieldOrigin::Defined(module, id) = self.field(field).origin else { return None };
        Some(self.image(module).find_row::<FieldLayout>(id).ok()??.offset)
    }

    /// The address of a field's initial bytes in its image.
    pub fn field_rva(&self, field: Field) -> Option<u32> {
        let FieldOrigin::Defined(module, id) = self.field(field).origin else { return None };
        Some(self.image(module).find_row::<FieldRva>(id).ok()??.rva)
    }

    /// The bytes from a field's initial ones to the end of their section.
    pub fn field_data(&self, field: Field) -> Option<&[u8]> {
        let image = self.image(self.field(field).module());
        Some(image.at_rva(self.field_rva(field)?).ok()?.rest())
    }

    pub(crate) fn declared_fields(&self, ty: Type) -> impl Iterator<Item = Field> {
        self.definition_of(ty).into_iter().flat_map(move |definition| {
            let info = self.definition(definition);
            let rows = self.image(info.module).fields(info.id).into_iter().flatten();
            rows.map(move |id| self.intern_field(ty, FieldOrigin::Defined(info.module, id)))
        })
    }

    /// The signature as written, with its modifiers.
    pub(crate) fn declared_field(&self, field: Field) -> Result<&Declared> {
        let info = self.field(field);
        self.declared(info.module(), info.row.signature)
    }

    pub(crate) fn intern_field(&self, owner: Type, origin: FieldOrigin) -> Field {
        let make = |_| {
            let public =
                |name, signature| tables::Field { flags: FieldFlags::PUBLIC, name, signature };
            let row = match origin {
                FieldOrigin::Missing(Reference { name, signature, .. }) => public(name, signature),
                FieldOrigin::Defined(module, id) => {
                    let blank = public(StringId::default(), BlobId::default());
                    self.image(module).row(id).unwrap_or(blank)
                }
            };
            FieldInfo { owner, origin, flags: row.flags, row, ty: OnceCell::new() }
        };
        let has_key = |info: &FieldInfo, key: &_| (info.owner, info.origin) == *key;
        let first = match origin {
            FieldOrigin::Defined(module, id) => self.first_entry(module, id.into()),
            FieldOrigin::Missing(_) => None,
        };
        Field(self.fields.intern_of_row(first, (owner, origin), has_key, make))
    }
}
