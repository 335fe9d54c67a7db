//! All that is said of classes and members beyond their own rows and their bodies.

use ilkit_diagnostic::Span;
use ilkit_metadata::flags::{ParamFlags, PropertyFlags};
use ilkit_metadata::*;

use super::Linker;
use super::annotations::{Part, Parts};
use super::classes::Definition;
use crate::symbols::SymbolId;
use crate::syntax::*;

impl<'a> Linker<'a> {
    pub(super) fn describe_classes(&mut self, classes: &[Definition<'a>]) {
        let mut fields = (1..).map(FieldId);
        let mut methods = (1..).map(MethodDefId);
        for class in classes {
            self.describe_class(class);
            for (field, id) in class.fields().zip(&mut fields) {
                self.describe_field(id, field);
            }
            for (method, id) in class.methods().zip(&mut methods) {
                self.describe_method(class.id, id, method);
            }
            for &(declaration, body) in class.members.iter().flat_map(|members| &members.overrides)
            {
                if let Some(body) = self.method_row(body) {
                    self.add_override(class.id, body, declaration);
                }
            }
            self.add_properties(class);
            self.add_events(class);
        }
    }

    fn describe_class(&mut self, class: &Definition<'a>) {
        let Some(&first) = class.declarations.first() else { return };
        let mut parts = Parts::of(class.id);
        self.add_generics(class.id.into(), &first.generics, first.span, &mut parts);
        for &symbol in &first.implements {
            if let Some(interface) = self.type_row(symbol) {
                let row = self.add(tables::InterfaceImpl { class: class.id, interface });
                parts.add(Part::Interface(interface), row);
            }
        }
        let packing = class.declarations.iter().rev().find_map(|class| class.packing);
        let size = class.declarations.iter().rev().find_map(|class| class.size);
        if packing.is_some() || size.is_some() {
            let packing_size = packing.unwrap_or(0);
            let class_size = size.unwrap_or(0);
            self.add(tables::ClassLayout { packing_size, class_size, parent: class.id });
        }
        for declaration in &class.declarations {
            self.annotate(class.id.into(), &parts, &declaration.annotations);
        }
    }

    fn add_generics(
        &mut self,
        owner: TypeOrMethodDef,
        generics: &[GenericParameter],
        span: Span,
        parts: &mut Parts,
    ) {
        for (parameter, number) in generics.iter().zip((0..=u16::MAX).cycle()) {
            let name = self.name(&parameter.name, span);
            let owner =
                self.add(tables::GenericParam { number, flags: parameter.flags, owner, name });
            parts.add(Part::GenericParameter(number), owner);
            for &symbol in &parameter.constraints {
                if let Some(constraint) = self.type_row(symbol) {
                    let row = self.add(tables::GenericParamConstraint { owner, constraint });
                    parts.add(Part::Constraint(number, constraint), row);
                }
            }
        }
    }

    fn describe_field(&mut self, id: FieldId, field: &'a Field<'a>) {
        if let Some(offset) = field.offset {
            self.add(tables::FieldLayout { offset, field: id });
        }
        if let Some(address) = field.data.as_ref().and_then(|label| self.data_address(label)) {
            self.builder.set_data(id, address);
        }
        self.add_marshal(id.into(), field.marshal.as_deref());
        self.add_constant(id.into(), field.constant.as_ref());
        self.add_attributes(&Parts::of(id), &field.attributes);
    }

    pub(super) fn add_marshal(&mut self, parent: HasFieldMarshal, descriptor: Option<&[u8]>) {
        if let Some(descriptor) = descriptor {
            let native_type = self.blob(descriptor);
            self.add(tables::FieldMarshal { parent, native_type });
        }
    }

    fn add_constant(&mut self, parent: HasConstant, constant: Option<&Constant>) {
        if let Some(Constant { element_type, bytes }) = constant {
            let value = self.blob(bytes);
            self.add(tables::Constant { element_type: (*element_type).into(), parent, value });
        }
    }

    fn describe_method(&mut self, class: TypeDefId, id: MethodDefId, method: &'a Method<'a>) {
        let mut parts = Parts::of(id);
        let param_list = self.builder.metadata.next_id();
        self.builder.metadata.update(id, |row| row.param_list = param_list);
        let mut targets = method.annotations.attributes.iter().map(|attribute| attribute.target);
        let has_parameter_attributes = targets.any(|it| matches!(it, Target::Parameter(_)));
        for parameter in &method.parameters {
            let row = self.add_parameter(parameter);
            if has_parameter_attributes {
                parts.add(Part::Parameter(parameter.sequence), row);
            }
        }
        self.add_generics(id.into(), &method.generics, method.span, &mut parts);
        if let Some(import) = &method.import {
            let import_name = match &import.function {
                Some(function) => self.name(function, method.span),
                None => self.member_name(method.name).stored,
            };
            let import_scope = self.module_ref(&import.library, method.span);
            self.add(tables::ImplMap {
                flags: import.flags,
                member: id.into(),
                import_name,
                import_scope,
            });
        }
        for &declaration in &method.overrides {
            self.add_override(class, id.into(), declaration);
        }
        self.annotate(id.into(), &parts, &method.annotations);
        if let Some(span) = method.entry_point {
            self.set_entry_point(id.into(), span);
        }
        if let Some(entry) = &method.native_entry {
            self.add_native_entry(id, method, entry);
        }
    }

    fn add_parameter(&mut self, parameter: &Parameter) -> ParamId {
        let mut flags = parameter.flags;
        if parameter.marshal.is_some() {
            flags |= ParamFlags::HAS_MARSHAL;
        }
        if parameter.constant.is_some() {
            flags |= ParamFlags::HAS_DEFAULT;
        }
        let name = parameter.name.map(|name| self.whole_name(name)).unwrap_or_default();
        let id = self.add(tables::Param { flags, sequence: parameter.sequence, name });
        self.add_marshal(id.into(), parameter.marshal.as_deref());
        self.add_constant(id.into(), parameter.constant.as_deref());
        id
    }

    fn add_override(&mut self, class: TypeDefId, body: MethodDefOrRef, declaration: SymbolId) {
        let span = self.symbol(declaration).1;
        if let Some(declaration) = self.method_row(declaration) {
            let id = self.add(tables::MethodImpl { class, body, declaration });
            self.source_map.set_row(id.into(), span);
        }
    }

    fn add_properties(&mut self, class: &Definition<'a>) {
        let property_list = self.builder.metadata.next_id();
        for property in class.members.iter().flat_map(|members| &members.properties) {
            let mut flags = property.flags;
            if property.constant.is_some() {
                flags |= PropertyFlags::HAS_DEFAULT;
            }
            let name = self.whole_name(property.name);
            let signature = self.signature(property.signature);
            let id = self.add(tables::Property { flags, name, signature });
            self.add_constant(id.into(), property.constant.as_ref());
            self.add_accessors(class.id, id, &property.accessors);
        }
        if self.builder.metadata.next_id::<PropertyId>() != property_list {
            self.add(tables::PropertyMap { parent: class.id, property_list });
        }
    }

    fn add_events(&mut self, class: &Definition<'a>) {
        let event_list = self.builder.metadata.next_id();
        for event in class.members.iter().flat_map(|members| &members.events) {
            let name = self.whole_name(event.name);
            let event_type = event.ty.and_then(|ty| self.type_row(ty));
            let id = self.add(tables::Event { flags: event.flags, name, event_type });
            self.add_accessors(class.id, id, &event.accessors);
        }
        if self.builder.metadata.next_id::<EventId>() != event_list {
            self.add(tables::EventMap { parent: class.id, event_list });
        }
    }

    fn add_accessors<I>(&mut self, class: TypeDefId, owner: I, accessors: &Accessors)
    where
        I: Copy + Into<HasSemantics> + Into<HasCustomAttribute>,
    {
        for &(semantics, symbol) in &accessors.methods {
            if let Some(method) = self.accessor(class, symbol) {
                self.add(tables::MethodSemantics { semantics, method, association: owner.into() });
            }
        }
        self.add_attributes(&Parts::of(owner), &accessors.attributes);
    }
}
