//! The rows that define a type.

use ilkit_metadata::flags::{FieldFlags, TypeFlags};
use ilkit_metadata::{Result, Signature, TypeDefId, TypeOrMethodDef, tables};

use super::signatures::Context;
use super::{Emitter, flags};
use crate::bound::AttributeTarget;
use crate::symbols::{ConstraintFlags, Known, MemberDef, TypeCategory, TypeDef, TypeParam, Types};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn add_type(&mut self, def: &'a TypeDef<'a>) -> Result<()> {
        let (context, supertypes) = (Context::of_type(def), def.supertypes());
        let extends = supertypes.base.map(|base| self.type_row(base, context));
        let mut flags = flags::of_type(def);
        let is_lazy = !matches!(def.category, TypeCategory::Enum | TypeCategory::Delegate)
            && !self.program.precise_initialization.contains(&def);
        flags.set(TypeFlags::BEFORE_FIELD_INIT, is_lazy);
        let rows = self.rows();
        let namespace =
            rows.string(if def.enclosing.is_some() { "" } else { def.namespace.full_name });
        let name = rows.string(def.metadata_name());
        let field_list = rows.next_id();
        let method_list = rows.next_id();
        let id =
            rows.add(tables::TypeDef { flags, name, namespace, extends, field_list, method_list });
        if let Some(enclosing) = def.enclosing.map(|outer| self.types[outer]) {
            self.rows().add(tables::NestedClass { nested: id, enclosing });
        }
        self.add_interfaces(def, id);
        let may_vary = matches!(def.category, TypeCategory::Interface | TypeCategory::Delegate);
        self.add_type_params(id.into(), def.type_params, may_vary, context);
        self.add_layout(def, id);
        self.add_written(AttributeTarget::Type(def), id.into());
        self.mark_type(def, id.into());
        self.add_members(def, id)
    }

    /// Those that are listed, and those that they extend.
    fn add_interfaces(&mut self, def: &'a TypeDef<'a>, class: TypeDefId) {
        let mut added = Types::new();
        for &listed in def.supertypes().interfaces {
            for interface in [listed].into_iter().chain(listed.interfaces()) {
                if !added.contains(&interface) {
                    added.push(interface);
                    let interface = self.type_row(interface, Context::of_type(def));
                    self.rows().add(tables::InterfaceImpl { class, interface });
                }
            }
        }
    }

    pub(super) fn add_type_params(
        &mut self,
        owner: TypeOrMethodDef,
        params: &[&'a TypeParam<'a>],
        may_vary: bool,
        context: Context<'a>,
    ) {
        for (number, &param) in (0..).zip(params) {
            let name = self.rows().string(param.name);
            let flags = flags::of_type_param(param, may_vary);
            let id = self.rows().add(tables::GenericParam { number, flags, owner, name });
            let implied =
                param.has(ConstraintFlags::STRUCT).then(|| self.symbols.ty(Known::ValueType));
            for bound in param.constraints.get().types.iter().copied().chain(implied) {
                let constraint = self.type_row(bound, context);
                self.rows().add(tables::GenericParamConstraint { owner: id, constraint });
            }
            self.add_written(AttributeTarget::TypeParam(param), id.into());
            self.mark_type_param(param, id.into());
        }
    }

    fn add_members(&mut self, def: &'a TypeDef<'a>, id: TypeDefId) -> Result<()> {
        if let Some(underlying) = def.supertypes().underlying {
            let ty = self.type_sig(underlying, Context::default());
            let flags = FieldFlags::PUBLIC | FieldFlags::SPECIAL_NAME | FieldFlags::RT_SPECIAL_NAME;
            let rows = self.rows();
            let name = rows.string("value__");
            let signature = rows.signature(&Signature::Field(ty));
            rows.add(tables::Field { flags, name, signature });
        }
        let property_list = self.rows().next_id();
        let event_list = self.rows().next_id();
        for member in self.members_of(def) {
            member.span().into_iter().for_each(|span| self.symbols.begin_task(span));
            match member {
                MemberDef::Field(field) => self.add_field(field)?,
                MemberDef::Method(method) => self.add_method(method)?,
                MemberDef::Property(property) => self.add_property(property),
                MemberDef::Event(event) => self.add_event(event),
            }
        }
        let rows = self.rows();
        if property_list != rows.next_id() {
            rows.add(tables::PropertyMap { parent: id, property_list });
        }
        if event_list != rows.next_id() {
            rows.add(tables::EventMap { parent: id, event_list });
        }
        Ok(())
    }
}
