//! Classes, with their fields, events and properties (ECMA-335 II.10, II.16 to II.18).

use ilkit_diagnostic::Diagnostic;
use ilkit_keywords::{ACCESSORS, flags};
use ilkit_metadata::flags::{FieldFlags, PropertyFlags, TypeFlags};
use ilkit_metadata::tables::*;
use ilkit_metadata::*;

use super::Printer;
use crate::module::MODULE_CLASS;

impl Printer<'_> {
    pub(super) fn open_class(&mut self, class: TypeDefId) -> Result<()> {
        let image = self.image;
        let row = image.row(class)?;
        self.start(".class ").token_comment(class);
        match self.would_repair_class(class, &row) {
            true => self.exact_flags(row.flags.bits()),
            false => self.flags(flags::CLASS, row.flags.difference(TypeFlags::HAS_SECURITY).bits()),
        };
        self.type_name(row.namespace, row.name)?.generic_parameters(class.into())?.end();
        if let Some(base) = row.extends {
            self.start("       extends ").reference(base.into())?.end();
        }
        let interfaces = image.find::<InterfaceImpl>(class);
        let interface = |printer: &mut Self, id: InterfaceImplId| {
            printer.reference(image.row(id)?.interface.into()).map(drop)
        };
        if interfaces.len() > 0 {
            self.start("       implements ").stacked(interfaces.clone(), interface)?.end();
        }
        self.open_brace();
        if let Some(layout) = image.find_row::<ClassLayout>(class)? {
            self.start(".pack ").number(layout.packing_size).end();
            self.start(".size ").number(layout.class_size).end();
        }
        self.attributes(class)?;
        self.permissions(class)?;
        for id in interfaces.filter(|_| !self.options.omits_attributes) {
            for attribute in image.find::<CustomAttribute>(id) {
                interface(self.start(".interfaceimpl type "), id)?;
                self.end().start(".custom ").attribute(attribute)?;
            }
        }
        self.generic_attributes(class.into())?;
        for id in image.find::<MethodImpl>(class) {
            let row = image.row(id)?;
            if self.module.own_body(&row).is_none() {
                self.start(".override method ").reference(row.declaration.into())?;
                self.put(" with method ").reference(row.body.into())?.end();
            }
        }
        Ok(())
    }

    /// Whether the assembler, given the flags in words, would make some other class of this one.
    fn would_repair_class(&self, class: TypeDefId, row: &TypeDef) -> bool {
        let has = |flag| row.flags.contains(flag);
        let is_named = |name| self.module.is_named(class.into(), name);
        let says_nested =
            (row.flags & TypeFlags::VISIBILITY_MASK).bits() > TypeFlags::PUBLIC.bits();
        let needs_base =
            !has(TypeFlags::INTERFACE) && class != MODULE_CLASS && !is_named("System.Object");
        let is_value_type =
            row.extends.is_some_and(|base| self.module.is_named(base.into(), "System.ValueType"));
        !flags::CLASS.covers(row.flags.difference(TypeFlags::HAS_SECURITY).bits())
            || has(TypeFlags::HAS_SECURITY) != self.implies_security(class)
            || has(TypeFlags::INTERFACE) && !has(TypeFlags::ABSTRACT)
            || says_nested != (self.depth > 0)
            || needs_base && row.extends.is_none()
            || is_value_type && !has(TypeFlags::SEALED) && !is_named("System.Enum")
    }

    pub(super) fn close_class(&mut self, class: TypeDefId) {
        self.start("} // end of class ");
        // If the name cannot be read, the head has said so.
        _ = self.image.row(class).and_then(|row| self.type_name(row.namespace, row.name));
        self.end().end();
    }

    pub(super) fn field(&mut self, class: TypeDefId, field: FieldId) -> Result<()> {
        let image = self.image;
        let row = image.row(field)?;
        let marshal = image.find_row::<FieldMarshal>(field)?;
        let data = image.find_row::<FieldRva>(field)?;
        let constant = self.constant_of(field)?;
        let mut worded = row.flags;
        for (is_there, flag) in [
            (marshal.is_some(), FieldFlags::HAS_MARSHAL),
            (data.is_some(), FieldFlags::HAS_RVA),
            (constant.is_some(), FieldFlags::HAS_DEFAULT),
        ] {
            worded.set(flag, worded.contains(flag) && !is_there);
        }
        let special = FieldFlags::SPECIAL_NAME | FieldFlags::RT_SPECIAL_NAME;
        let would_be_repaired = !row.flags.contains(special)
            && image.string_bytes(row.name)? == b"value__"
            || !row.flags.contains(FieldFlags::STATIC) && class == MODULE_CLASS;

        self.start(".field ").token_comment(field);
        if let Some(layout) = image.find_row::<FieldLayout>(field)? {
            self.put("[").number(layout.offset).put("] ");
        }
        match would_be_repaired {
            true => self.exact_flags(worded.bits()),
            false => self.flags(flags::FIELD, worded.bits()),
        };
        self.marshal(marshal)?.ty(&image.field_signature(row.signature)?)?.put(" ");
        self.defined_name(class, field.into(), row.name)?;
        if let Some(data) = data {
            self.put(" at ").data_label(data.rva)?;
        }
        if image.find::<ImplMap>(field).len() > 0 {
            self.lose("the native import of a field");
        }
        self.constant(constant)?.end().attributes(field)
    }

    pub(super) fn events_and_properties(&mut self, class: TypeDefId) -> Result<()> {
        for event in self.image.events(class)? {
            self.or_hole(|printer| printer.event(class, event));
        }
        for property in self.image.properties(class)? {
            self.or_hole(|printer| printer.property(class, property));
        }
        self.check_namesakes(class.0 as usize);
        Ok(())
    }

    /// The assembler would take two classes of one name for two parts of one class.
    pub(super) fn check_namesakes(&mut self, enclosing_row: usize) {
        let classes = &self.module.nested[enclosing_row];
        let rows = classes.iter().flat_map(|&id| self.image.row(id));
        let mut names: Vec<_> =
            rows.filter_map(|row| self.module.name_bytes(row.namespace, row.name)).collect();
        names.sort_unstable_by_key(|&(namespace, name)| (name, namespace));
        for [(_, name), _] in names.array_windows().filter(|[a, b]| a == b) {
            let name = String::from_utf8_lossy(name);
            self.report(Diagnostic::error(format!(
                "two types are named `{name}`, and text cannot tell them apart"
            )));
        }
    }

    fn event(&mut self, class: TypeDefId, event: EventId) -> Result<()> {
        let row = self.image.row(event)?;
        self.start(".event ")
            .token_comment(event)
            .flags(flags::PROPERTY_OR_EVENT, row.flags.bits());
        if let Some(ty) = row.event_type {
            self.reference(ty.into())?.put(" ");
        }
        self.stored_name(row.name)?.end().accessors(event)?;
        self.end_member("event", class, row.name)
    }

    fn property(&mut self, class: TypeDefId, property: PropertyId) -> Result<()> {
        let mut row = self.image.row(property)?;
        let constant = self.constant_of(property)?;
        if constant.is_some() {
            row.flags.remove(PropertyFlags::HAS_DEFAULT);
        }
        let mut signature = self.image.method_signature(row.signature)?;
        signature.convention = CallingConvention::DEFAULT;
        self.start(".property ")
            .token_comment(property)
            .flags(flags::PROPERTY_OR_EVENT, row.flags.bits());
        self.convention(&signature).ty(&signature.returns)?.put(" ").stored_name(row.name)?;
        self.parameter_types(&signature)?.constant(constant)?.end().accessors(property)?;
        self.end_member("property", class, row.name)
    }

    /// Opens the braces, and fills them.
    fn accessors<I>(&mut self, owner: I) -> Result<()>
    where
        I: Copy + Into<HasSemantics> + Into<HasCustomAttribute>,
    {
        self.open_brace();
        self.attributes(owner)?;
        for id in self.image.find::<MethodSemantics>(owner) {
            let row = self.image.row(id)?;
            let no_role =
                || Error::new(format!("{:#x} is no role of an accessor", row.semantics.bits()));
            self.start(ACCESSORS.phrase(row.semantics).ok_or_else(no_role)?)
                .put(" ")
                .reference(row.method.into())?
                .end();
        }
        Ok(())
    }

    /// `} // end of method Class::Name`
    pub(super) fn end_member(
        &mut self,
        kind: &str,
        class: TypeDefId,
        name: StringId,
    ) -> Result<()> {
        let class_name = self.image.row(class)?.name;
        let name = self.image.string(name)?;
        self.close_brace()
            .put(" // end of ")
            .put(if class == MODULE_CLASS { "global " } else { "" })
            .put(kind)
            .put(" ");
        if class != MODULE_CLASS {
            self.stored_name(class_name)?.put("::");
        }
        self.member_name(name, None).end();
        Ok(())
    }
}
