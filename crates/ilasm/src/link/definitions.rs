//! The rows of classes, fields and methods: just enough for references to find them.

use ilkit_diagnostic::Span;
use ilkit_metadata::flags::{FieldFlags, MethodFlags};
use ilkit_metadata::{BlobId, ParamId, Token, TypeDefId, tables};

use super::Linker;
use super::classes::{Definition, MODULE_CLASS};
use super::resolve::MemberName;
use crate::syntax::{Field, Method};

impl<'a> Definition<'a> {
    pub(super) fn fields(&self) -> impl Iterator<Item = &'a Field<'a>> {
        self.members.iter().flat_map(|members| &members.fields)
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = &'a Method<'a>> {
        self.members.iter().flat_map(|members| &members.methods)
    }
}

impl<'a> Linker<'a> {
    pub(super) fn define_members(&mut self, classes: &[Definition<'a>]) {
        let all_members = classes.iter().flat_map(|class| &class.members);
        let count = all_members.map(|members| members.fields.len() + members.methods.len()).sum();
        self.definitions.reserve(count);
        for class in classes {
            self.define_class(class);
            class.fields().for_each(|field| self.define_field(class.id, field));
            class.methods().for_each(|method| self.define_method(class.id, method));
        }
    }

    fn define_class(&mut self, class: &Definition<'a>) {
        let metadata = &mut self.builder.metadata;
        let mut row = tables::TypeDef {
            field_list: metadata.next_id(),
            method_list: metadata.next_id(),
            ..Default::default()
        };
        if let Some(&first) = class.declarations.first() {
            let (namespace, name) = self.class_name(first).1.parts();
            (row.namespace, row.name) =
                (self.name(namespace, first.span), self.name(name, first.span));
            row.flags = first.flags;
            row.extends = first.extends.and_then(|base| self.type_row(base));
            self.source_map.set_row(class.id.into(), first.span);
        } else {
            row.name = self.name(MODULE_CLASS.0, self.start);
        }
        self.add(row);
        if let Some(enclosing) = class.enclosing {
            self.add(tables::NestedClass { nested: class.id, enclosing });
        }
    }

    fn define_field(&mut self, owner: TypeDefId, field: &'a Field<'a>) {
        let mut flags = field.flags;
        for (is_there, flag) in [
            (field.data.is_some(), FieldFlags::HAS_RVA),
            (field.marshal.is_some(), FieldFlags::HAS_MARSHAL),
            (field.constant.is_some(), FieldFlags::HAS_DEFAULT),
        ] {
            flags.set(flag, is_there || flags.contains(flag));
        }
        let signature = self.signature(field.signature);
        let name = self.member_name(field.name);
        let token = self.add(tables::Field { flags, name: name.stored, signature }).into();
        if let Some(first) = self.register((owner, name, signature), token, field.span) {
            self.duplicate(
                format!("a field `{}` of this type", self.text_of(field.name)),
                field.span,
                first,
            );
        }
    }

    fn define_method(&mut self, owner: TypeDefId, method: &'a Method<'a>) {
        let Method { flags, impl_flags, span, .. } = *method;
        let signature = self.signature(method.signature);
        let name = self.member_name(method.name);
        let row = tables::MethodDef {
            rva: 0,
            impl_flags,
            flags,
            name: name.stored,
            signature,
            param_list: ParamId(0),
        };
        let token = self.add(row).into();
        let first = self.register((owner, name, signature), token, span);
        if let Some(first) = first.filter(|_| flags.intersects(MethodFlags::ACCESS_MASK)) {
            self.duplicate(
                format!("a method `{}` with this signature", self.text_of(method.name)),
                span,
                first,
            );
        }
    }

    /// If there is already such a member, that one stays, and this gives its place.
    fn register(
        &mut self,
        key: (TypeDefId, MemberName, BlobId),
        token: Token,
        span: Span,
    ) -> Option<Option<Span>> {
        self.source_map.set_row(token, span);
        let first = *self.definitions.entry(key).or_insert(token);
        (first != token).then(|| self.source_map.row(first))
    }
}
