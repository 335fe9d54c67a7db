//! Methods: a definition together with the generic arguments of it and of its owner.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::iter::repeat_n;

use ilkit_metadata::flags::{MethodFlags, MethodImplFlags};
use ilkit_metadata::{MethodBody, MethodDefId, Result, tables};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::intern::{HashIndex, id};
use crate::signature::Declared;
use crate::{Definition, ModuleId, Reference, Signature, Type, TypeKind, Types, Universe};

/// With more overloads than this, it pays to index a type's methods by their signatures.
const MOST_SCANNED: usize = 128;

pub(crate) type Methods = SmallVec<[Method; 2]>;

id! {
    /// A method of an exact type, with its own generic arguments.
    Method
}

/// Where a method comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MethodOrigin {
    /// A row of a module.
    Defined(ModuleId, MethodDefId),
    /// The runtime, which gives these to every array type.
    Array(ArrayMethod),
    /// A reference that matches nothing. It still has a name and a signature.
    Missing(Reference),
}

/// The methods of an array type (ECMA-335 II.14.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayMethod {
    /// Loads an element.
    Get,
    /// Stores an element.
    Set,
    /// Takes the address of an element.
    Address,
    /// Takes this many numbers: lengths, or pairs of lower bound and length.
    Constructor(u32),
}

/// The facts about a [`Method`].
pub struct MethodInfo {
    /// The type that declares it.
    pub owner: Type,
    /// Where it comes from.
    pub origin: MethodOrigin,
    /// Its generic arguments; empty if it has no parameters, or they are left open.
    pub arguments: Types,
    /// Its flags. A missing method is public, and static if its signature says so.
    pub flags: MethodFlags,
    /// How it is implemented.
    pub impl_flags: MethodImplFlags,
    row: tables::MethodDef,
    signature: OnceCell<Signature>,
    pub(crate) slot: OnceCell<Method>,
}

impl MethodInfo {
    /// The module that holds its definition, or the reference to it if it is missing.
    pub fn module(&self) -> Option<ModuleId> {
        match self.origin {
            MethodOrigin::Defined(module, _) | MethodOrigin::Missing(Reference { module, .. }) => {
                Some(module)
            }
            MethodOrigin::Array(_) => None,
        }
    }

    /// Whether it has no `this`.
    pub fn is_static(&self) -> bool {
        self.flags.contains(MethodFlags::STATIC)
    }

    /// Whether calls to it can be dispatched.
    pub fn is_virtual(&self) -> bool {
        self.flags.contains(MethodFlags::VIRTUAL)
    }

    /// Whether it has no implementation.
    pub fn is_abstract(&self) -> bool {
        self.flags.contains(MethodFlags::ABSTRACT)
    }

    /// Whether it is a reference that matches nothing.
    pub fn is_missing(&self) -> bool {
        matches!(self.origin, MethodOrigin::Missing(_))
    }
}

impl Universe {
    /// The facts about a method.
    #[inline]
    pub fn method(&self, method: Method) -> &MethodInfo {
        self.methods.get(method.0)
    }

    /// The method in a row as its own code sees it, with all generic parameters left open.
    pub fn method_at(&self, module: ModuleId, id: MethodDefId) -> Result<Method> {
        let owner = self.definition_at(module, self.image(module).method_owner(id)?);
        Ok(self.intern_method(self.open_type(owner), MethodOrigin::Defined(module, id), &[]))
    }

    /// A generic method with these arguments.
    pub fn instantiate_method(&self, method: Method, arguments: &[Type]) -> Method {
        let info = self.method(method);
        self.intern_method(info.owner, info.origin, arguments)
    }

    /// The methods that a type declares, in their order.
    pub fn methods(&self, ty: Type) -> &[Method] {
        self.type_info(ty).methods.get_or_init(|| {
            let Some(definition) = self.definition_of(ty) else { return Box::default() };
            let info = self.definition(definition);
            let rows = self.image(info.module).methods(info.id).into_iter().flatten();
            rows.map(|id| self.intern_method(ty, MethodOrigin::Defined(info.module, id), &[]))
                .collect()
        })
    }

    /// The methods that a type declares under one name, in their order.
    pub fn methods_named<'u>(&'u self, ty: Type, name: &'u str) -> impl Iterator<Item = Method> {
        let candidates = self.definition_of(ty).into_iter().flat_map(move |definition| {
            let module = self.definition(definition).module;
            self.method_index(definition)
                .candidates(name)
                .map(move |id| MethodOrigin::Defined(module, id))
        });
        candidates
            .map(move |origin| self.intern_method(ty, origin, &[]))
            .filter(move |&method| self.is_named(method, name))
    }

    /// The methods that a type declares with this name and signature, in their order.
    pub(crate) fn methods_like(&self, ty: Type, name: &str, signature: &Signature) -> Methods {
        let key = |name: &str, signature: &Signature| FxBuildHasher.hash_one((name, signature));
        let is_alike =
            |&method: &Method| self.signature(method) == signature && self.is_named(method, name);
        if !self.has_many_overloads(ty, name) {
            return self.methods_named(ty, name).filter(is_alike).collect();
        }
        let index = self.type_info(ty).methods_by_signature.get_or_init(|| {
            let keyed = |&method| (key(self.method_name(method), self.signature(method)), method);
            Box::new(HashIndex::new(self.methods(ty).iter().map(keyed)))
        });
        index.with_hash(key(name, signature)).filter(is_alike).collect()
    }

    /// Whether a type has so many methods of a name that looking through them at every call is slow.
    pub fn has_many_overloads(&self, ty: Type, name: &str) -> bool {
        let candidates = self.definition_of(ty).map(|it| self.method_index(it).candidates(name));
        candidates.is_some_and(|candidates| candidates.len() > MOST_SCANNED)
    }

    fn method_index(&self, definition: Definition) -> &HashIndex<MethodDefId> {
        let info = self.definition(definition);
        info.methods_by_name.get_or_init(|| {
            let image = self.image(info.module);
            let rows = image.methods(info.id).into_iter().flatten();
            HashIndex::of_names(image, rows, |id| Ok(image.row(id)?.name))
        })
    }

    /// The first method that a type declares with this name and these parameters.
    pub fn find_method(&self, ty: Type, name: &str, parameters: &[Type]) -> Option<Method> {
        self.methods_named(ty, name).find(|&found| *self.signature(found).parameters == *parameters)
    }

    /// The bare name of a method.
    pub fn method_name(&self, method: Method) -> &str {
        let info = self.method(method);
        match info.origin {
            MethodOrigin::Defined(module, _) | MethodOrigin::Missing(Reference { module, .. }) => {
                self.string(module, info.row.name)
            }
            MethodOrigin::Array(ArrayMethod::Get) => "Get",
            MethodOrigin::Array(ArrayMethod::Set) => "Set",
            MethodOrigin::Array(ArrayMethod::Address) => "Address",
            MethodOrigin::Array(ArrayMethod::Constructor(_)) => ".ctor",
        }
    }

    /// Whether a method has this name. It is quicker than comparing [`Self::method_name`].
    pub fn is_named(&self, method: Method, name: &str) -> bool {
        let info = self.method(method);
        match info.module() {
            Some(module) => self.image(module).string_is(info.row.name, name),
            None => self.method_name(method) == name,
        }
    }

    /// The signature, with the generic arguments put in. A damaged one returns a missing type.
    pub fn signature(&self, method: Method) -> &Signature {
        let info = self.method(method);
        info.signature.get_or_init(|| match info.origin {
            MethodOrigin::Array(which) => self.array_signature(info.owner, which),
            MethodOrigin::Defined(module, _) | MethodOrigin::Missing(Reference { module, .. }) => {
                match self.declared(module, info.row.signature).and_then(Declared::method) {
                    Ok(open) => self.substitute_signature(open, self.substitution_of(method)),
                    Err(why) => Signature::new(false, self.unreadable(why), Types::new()),
                }
            }
        })
    }

    /// The type of `this` inside a method of `owner`: the address of a value, or an object.
    pub fn this_type(&self, owner: Type) -> Type {
        if self.is_value_type(owner) { self.by_ref_to(owner) } else { owner }
    }

    /// The types of a method's arguments, `this` first.
    pub fn argument_types(&self, method: Method) -> Types {
        let signature = self.signature(method);
        let this = signature.has_this.then(|| self.this_type(self.method(method).owner));
        this.into_iter().chain(signature.parameters.iter().copied()).collect()
    }

    /// Whether a method is the `init` accessor of a property, which may set `initonly` fields.
    pub fn is_init_accessor(&self, method: Method) -> bool {
        self.declared_signature(method)
            .is_some_and(|found| self.has_modifier(found, "IsExternalInit"))
    }

    /// The IL of a method, if it has any.
    pub fn body(&self, method: Method) -> Result<Option<MethodBody<'_>>> {
        let info = self.method(method);
        match info.origin {
            MethodOrigin::Defined(module, _) => self.image(module).body(&info.row),
            _ => Ok(None),
        }
    }

    /// The signature as written, with its modifiers.
    pub(crate) fn declared_signature(&self, method: Method) -> Option<&Declared> {
        let info = self.method(method);
        self.declared(info.module()?, info.row.signature).ok()
    }

    pub(crate) fn intern_method(
        &self,
        owner: Type,
        origin: MethodOrigin,
        arguments: &[Type],
    ) -> Method {
        let key = (owner, origin, arguments);
        let has_key =
            |info: &MethodInfo, key: &_| (info.owner, info.origin, &*info.arguments) == *key;
        let make = |_| {
            let row = self.method_row(origin);
            MethodInfo {
                owner,
                origin,
                arguments: Types::from_slice(arguments),
                flags: row.flags,
                impl_flags: row.impl_flags,
                row,
                signature: OnceCell::new(),
                slot: OnceCell::new(),
            }
        };
        let first = match origin {
            MethodOrigin::Defined(module, id) => self.first_entry(module, id.into()),
            _ => None,
        };
        Method(self.methods.intern_of_row(first, key, has_key, make))
    }

    /// The row of a defined method, and a likely one for the others.
    fn method_row(&self, origin: MethodOrigin) -> tables::MethodDef {
        let public = tables::MethodDef { flags: MethodFlags::PUBLIC, ..Default::default() };
        match origin {
            MethodOrigin::Defined(module, id) => self.image(module).row(id).unwrap_or_default(),
            MethodOrigin::Array(_) => {
                tables::MethodDef { impl_flags: MethodImplFlags::RUNTIME, ..public }
            }
            MethodOrigin::Missing(Reference { module, name, signature }) => {
                let mut row = tables::MethodDef { name, signature, ..public };
                let declared = self.declared(module, signature).and_then(Declared::method);
                row.flags.set(MethodFlags::STATIC, declared.is_ok_and(|found| !found.has_this));
                row
            }
        }
    }

    fn array_signature(&self, array: Type, which: ArrayMethod) -> Signature {
        let element = self.element(array).unwrap_or(array);
        let count = match (which, self.kind(array)) {
            (ArrayMethod::Constructor(count), _) | (_, &TypeKind::Array { rank: count, .. }) => {
                count
            }
            _ => 1,
        };
        let mut parameters: Types = repeat_n(Type::INT32, count as usize).collect();
        parameters.extend((which == ArrayMethod::Set).then_some(element));
        let returns = match which {
            ArrayMethod::Get => element,
            ArrayMethod::Address => self.by_ref_to(element),
            ArrayMethod::Set | ArrayMethod::Constructor(_) => Type::VOID,
        };
        Signature::new(true, returns, parameters)
    }
}
