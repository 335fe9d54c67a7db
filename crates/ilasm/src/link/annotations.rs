//! Attributes and permissions (ECMA-335 II.22.10, II.22.11, II.23.3).

use std::borrow::Cow;

use ilkit_metadata::flags::{MethodFlags, TypeFlags};
use ilkit_metadata::*;
use rustc_hash::FxHashMap;

use super::Linker;
use crate::blob::{Blob, push_counted};
use crate::symbols::{Scope, Symbol, SymbolId};
use crate::syntax::{Annotations, Attribute, PermissionForm, PermissionSet, Target};

/// The rows of one declaration that can have attributes.
pub(super) struct Parts {
    whole: HasCustomAttribute,
    others: FxHashMap<Part, HasCustomAttribute>,
}

/// A [`Target`], with rows for symbols: one type can have two symbols, such as one in each of two
/// pieces.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Part {
    Parameter(u16),
    GenericParameter(u16),
    Constraint(u16, TypeDefOrRef),
    Interface(TypeDefOrRef),
}

impl Parts {
    pub(super) fn of(whole: impl Into<HasCustomAttribute>) -> Self {
        Self { whole: whole.into(), others: FxHashMap::default() }
    }

    pub(super) fn add(&mut self, part: Part, row: impl Into<HasCustomAttribute>) {
        self.others.entry(part).or_insert(row.into());
    }
}

impl<'a> Linker<'a> {
    pub(super) fn annotate(
        &mut self,
        owner: HasDeclSecurity,
        parts: &Parts,
        annotations: &Annotations,
    ) {
        self.add_attributes(parts, &annotations.attributes);
        for set in &annotations.permissions {
            self.add_permissions(owner, set);
        }
        if annotations.implies_security {
            match owner {
                HasDeclSecurity::TypeDef(id) => {
                    self.builder.metadata.update(id, |row| row.flags |= TypeFlags::HAS_SECURITY)
                }
                HasDeclSecurity::MethodDef(id) => {
                    self.builder.metadata.update(id, |row| row.flags |= MethodFlags::HAS_SECURITY)
                }
                HasDeclSecurity::Assembly(_) => {}
            }
        }
    }

    pub(super) fn add_attributes(&mut self, parts: &Parts, attributes: &[Attribute]) {
        for attribute in attributes {
            self.add_attribute(parts, attribute);
        }
    }

    fn add_attribute(&mut self, parts: &Parts, attribute: &Attribute) -> Option<()> {
        let parent = self.attribute_parent(parts, attribute)?;
        let value = self.complete(&attribute.value);
        if self.options.folds_pseudo_attributes
            && self.fold_pseudo_attribute(parent, attribute, &value)
        {
            return Some(());
        }
        let constructor =
            self.coded(attribute.constructor, CustomAttributeType::from_token, "a constructor")?;
        let value = self.blob(&value);
        self.add(tables::CustomAttribute { parent, constructor, value });
        Some(())
    }

    fn attribute_parent(
        &mut self,
        parts: &Parts,
        attribute: &Attribute,
    ) -> Option<HasCustomAttribute> {
        let wanted = match attribute.target {
            Target::Whole => return Some(parts.whole),
            Target::Other(owner) => {
                return self.coded(
                    owner,
                    HasCustomAttribute::from_token,
                    "a thing with attributes",
                );
            }
            Target::Parameter(sequence) => Part::Parameter(sequence),
            Target::GenericParameter(number) => Part::GenericParameter(number),
            Target::Constraint(number, ty) => Part::Constraint(number, self.type_row(ty)?),
            Target::Interface(ty) => Part::Interface(self.type_row(ty)?),
        };
        let found = parts.others.get(&wanted).copied();
        if found.is_none() {
            self.error(
                attribute.span,
                "this attribute is on something that the head does not declare",
            );
        }
        found
    }

    pub(super) fn add_permissions(&mut self, parent: HasDeclSecurity, set: &PermissionSet) {
        let permission_set = match &set.form {
            PermissionForm::Bytes(bytes) => self.blob(bytes),
            PermissionForm::Attributes(permissions) => {
                let mut bytes = vec![b'.'];
                write_compressed_unsigned(&mut bytes, permissions.len() as u32);
                for permission in permissions {
                    bytes.extend(&*self.complete(&permission.type_name));
                    let mut properties = Vec::new();
                    write_compressed_unsigned(&mut properties, permission.property_count);
                    properties.extend(&*self.complete(&permission.properties));
                    push_counted(&mut bytes, &properties);
                }
                self.blob(&bytes)
            }
        };
        self.add(tables::DeclSecurity { action: set.action, parent, permission_set });
    }

    /// The bytes of a blob, with the names of types in its gaps.
    fn complete<'b>(&mut self, blob: &'b Blob) -> Cow<'b, [u8]> {
        if blob.type_names.is_empty() {
            return Cow::Borrowed(&blob.bytes);
        }
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for &(at, class) in &blob.type_names {
            bytes.extend(&blob.bytes[copied..at]);
            copied = at;
            let (mut name, assembly) = self.reflection_name(class);
            if let Some(assembly) = assembly {
                name = format!("{name}, {}", self.scopes.display_name(assembly));
            }
            push_counted(&mut bytes, name.as_bytes());
        }
        bytes.extend(&blob.bytes[copied..]);
        Cow::Owned(bytes)
    }

    /// `Outer+Inner`, and the assembly that holds it if that is another.
    fn reflection_name(&mut self, class: SymbolId) -> (String, Option<AssemblyRefId>) {
        let (symbol, span) = self.symbol(class);
        let Symbol::Class(scope, name) = symbol else {
            self.error(span, "only a class with a name can stand here");
            return Default::default();
        };
        let (mut text, assembly) = match *scope {
            Scope::Within(outer) if matches!(self.symbol(outer).0, Symbol::Class(..)) => {
                let (outer, assembly) = self.reflection_name(outer);
                (outer + "+", assembly)
            }
            Scope::Within(outer) => (String::new(), self.token(outer).id()),
            _ => {
                self.token(class);
                Default::default()
            }
        };
        for character in name.full.chars() {
            text.extend(",+&*[]\\".contains(character).then_some('\\'));
            text.push(character);
        }
        (text, assembly)
    }

    /// The full name of the class whose constructor this is.
    pub(super) fn attribute_class(&self, attribute: &Attribute) -> Option<&'a str> {
        self.symbols_at(attribute.constructor.0).owner_name(attribute.constructor)
    }
}
