//! The rows that define fields, methods, properties and events.

use ilkit_metadata::flags::{
    EventFlags, FieldFlags, MethodImplFlags, ParamFlags, PropertyFlags, SemanticsFlags,
};
use ilkit_metadata::{DataSection, HasSemantics, MethodDefId, Result, tables};

use super::signatures::Context;
use super::{Emitter, flags};
use crate::bound::AttributeTarget;
use crate::constant::Constant;
use crate::symbols::{
    EventDef, FieldDef, MemberDef, MethodDef, PropertyDef, RefKind, TypeCategory,
};

/// Enough for data of any element type to be read where it lies.
const DATA_ALIGNMENT: usize = 8;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn add_field(&mut self, def: &'a FieldDef<'a>) -> Result<()> {
        let data = self.module.data.get(def);
        let mut flags = flags::of_field(def);
        flags.set(FieldFlags::HAS_RVA, data.is_some());
        let name = self.rows().string(def.name);
        let signature = self.field_signature(def)?;
        let id = self.rows().add(tables::Field { flags, name, signature });
        if let Some(bytes) = data {
            let address = self.image.add_data(DataSection::Constant, bytes, DATA_ALIGNMENT);
            self.image.set_data(id, address);
        }
        if let Some(value) = def.constant() {
            self.add_constant(value, id.into(), id.into());
        }
        self.add_written(AttributeTarget::Member(MemberDef::Field(def)), id.into());
        self.mark_field(def, id.into());
        Ok(())
    }

    pub(super) fn add_method(&mut self, def: &'a MethodDef<'a>) -> Result<()> {
        let is_of_delegate = def.owner.category == TypeCategory::Delegate;
        let row = tables::MethodDef {
            rva: 0,
            impl_flags: if is_of_delegate { MethodImplFlags::RUNTIME } else { MethodImplFlags::IL },
            flags: flags::of_method(def),
            name: self.rows().string(def.name),
            signature: self.method_signature(def)?,
            param_list: self.rows().next_id(),
        };
        let id = self.rows().add(row);
        self.add_params(def);
        self.add_type_params(id.into(), def.type_params(), false, Context::of_method(def));
        self.add_overrides(def, id)?;
        self.add_written(AttributeTarget::Member(MemberDef::Method(def)), id.into());
        self.mark_method(def, id.into());
        self.add_body(def, id)
    }

    fn add_params(&mut self, def: &'a MethodDef<'a>) {
        let signature = def.signature();
        let result = AttributeTarget::Result(def);
        let is_readonly = signature.result_ref_kind == RefKind::RefReadonly;
        if is_readonly || signature.result.has_tuple_names() || self.written.contains_key(&result) {
            let row =
                tables::Param { flags: ParamFlags::empty(), sequence: 0, name: Default::default() };
            let id = self.rows().add(row);
            self.add_written(result, id.into());
            self.mark_value(signature.result, signature.result_ref_kind, id.into());
        }
        for (position, param) in signature.params.iter().enumerate() {
            let default = param.is_optional.then(|| param.default.get());
            let mut flags = flags::of_param(param);
            flags.set(
                ParamFlags::HAS_DEFAULT,
                !matches!(default, None | Some(Constant::Decimal(_))),
            );
            let name = self.rows().string(param.name);
            let id = self.rows().add(tables::Param { flags, sequence: position as u16 + 1, name });
            if let Some(value) = default {
                self.add_constant(value, id.into(), id.into());
            }
            self.add_written(AttributeTarget::Param(def, position), id.into());
            self.mark_param(param, id.into());
        }
    }

    fn add_overrides(&mut self, def: &'a MethodDef<'a>, id: MethodDefId) -> Result<()> {
        let class = self.types[def.owner];
        for &overridden in def.explicitly_overrides.get() {
            let declaration = self.method_row(overridden, Context::of_type(def.owner))?;
            self.rows().add(tables::MethodImpl { class, body: id.into(), declaration });
        }
        Ok(())
    }

    pub(super) fn add_property(&mut self, def: &'a PropertyDef<'a>) {
        let name = self.rows().string(def.name);
        let signature = self.property_signature(def);
        let id =
            self.rows().add(tables::Property { flags: PropertyFlags::empty(), name, signature });
        self.add_accessor(SemanticsFlags::GETTER, def.getter, id.into());
        self.add_accessor(SemanticsFlags::SETTER, def.setter, id.into());
        self.add_written(AttributeTarget::Member(MemberDef::Property(def)), id.into());
        self.mark_property(def, id.into());
    }

    pub(super) fn add_event(&mut self, def: &'a EventDef<'a>) {
        let event_type = Some(self.type_row(def.ty(), Context::of_type(def.owner)));
        let name = self.rows().string(def.name);
        let id = self.rows().add(tables::Event { flags: EventFlags::empty(), name, event_type });
        self.add_accessor(SemanticsFlags::ADD_ON, Some(def.adder), id.into());
        self.add_accessor(SemanticsFlags::REMOVE_ON, Some(def.remover), id.into());
        self.add_written(AttributeTarget::Member(MemberDef::Event(def)), id.into());
    }

    fn add_accessor(
        &mut self,
        semantics: SemanticsFlags,
        accessor: Option<&'a MethodDef<'a>>,
        association: HasSemantics,
    ) {
        if let Some(method) = accessor.map(|def| self.methods[def]) {
            self.rows().add(tables::MethodSemantics { semantics, method, association });
        }
    }
}
