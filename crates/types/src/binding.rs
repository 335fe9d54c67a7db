//! Matches references to members by name and signature (ECMA-335 II.22.25).

use ilkit_metadata::{BlobId, StringId};

use crate::signature::Declared;
use crate::{
    ArrayMethod, Field, FieldOrigin, Method, MethodOrigin, ModuleId, Signature, Type, TypeKind,
    Universe,
};

/// How a module asks for a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// The module that asks.
    pub module: ModuleId,
    /// The name, in that module's heap.
    pub name: StringId,
    /// The signature, in that module's heap.
    pub signature: BlobId,
}

impl Universe {
    /// The field of `owner` that a reference means. Unlike methods, fields are not inherited.
    pub(crate) fn bind_field(&self, owner: Type, reference: Reference) -> Field {
        let wanted = self.declared(reference.module, reference.signature).ok();
        let is_match = |&field: &Field| {
            let pair = wanted.zip(self.declared_field(field).ok());
            pair.is_some_and(|(a, b)| a.shape == b.shape && a.details == b.details)
        };
        let name = self.string(reference.module, reference.name);
        let found = self.fields_named(owner, name).find(is_match);
        found.unwrap_or_else(|| self.intern_field(owner, FieldOrigin::Missing(reference)))
    }

    /// The method of `owner` or of a base that a reference means.
    pub(crate) fn bind_method(&self, owner: Type, reference: Reference) -> Method {
        let name = self.string(reference.module, reference.name);
        let found = self.declared(reference.module, reference.signature).ok().and_then(|wanted| {
            self.bind_array_method(owner, name, wanted.method().ok()?)
                .or_else(|| self.bind_defined_method(owner, name, wanted))
        });
        found.unwrap_or_else(|| self.intern_method(owner, MethodOrigin::Missing(reference), &[]))
    }

    fn bind_defined_method(&self, owner: Type, name: &str, wanted: &Declared) -> Option<Method> {
        let signature = wanted.method().ok()?;
        // The reference is written in terms of the owner's parameters, not of its arguments.
        let open = self.definition_of(owner).map_or(owner, |found| self.open_type(found));
        let searched = self.ancestry(open).take(if name == ".ctor" { 1 } else { usize::MAX });
        let found =
            searched.flat_map(|ty| self.methods_like(ty, name, signature)).find(|&method| {
                self.declared_signature(method).is_some_and(|found| found.details == wanted.details)
            })?;
        let info = self.method(found);
        let exact_owner = match info.owner == open {
            true => owner,
            false => self.substitute(info.owner, self.substitution_of_type(owner)),
        };
        Some(self.intern_method(exact_owner, info.origin, &[]))
    }

    /// As on .NET, the name and the number of parameters decide.
    fn bind_array_method(&self, array: Type, name: &str, wanted: &Signature) -> Option<Method> {
        let count = wanted.parameters.len() as u32;
        let rank = match *self.kind(array) {
            TypeKind::Array { rank, .. } => rank,
            TypeKind::Vector(_) => 1,
            _ => return None,
        };
        let which = match name {
            _ if !wanted.has_this => return None,
            "Get" if count == rank => ArrayMethod::Get,
            "Set" if count == rank + 1 => ArrayMethod::Set,
            "Address" if count == rank => ArrayMethod::Address,
            ".ctor" if self.has_array_constructor(array, count) => ArrayMethod::Constructor(count),
            _ => return None,
        };
        Some(self.intern_method(array, MethodOrigin::Array(which), &[]))
    }

    /// A vector of vectors takes a length for each level that it is to fill.
    fn has_array_constructor(&self, array: Type, count: u32) -> bool {
        match *self.kind(array) {
            TypeKind::Array { rank, .. } => count == rank || count == 2 * rank,
            TypeKind::Vector(element) => {
                let is_jagged = matches!(self.kind(element), TypeKind::Vector(_));
                count == 1
                    || (count > 1 && is_jagged && self.has_array_constructor(element, count - 1))
            }
            _ => false,
        }
    }
}
