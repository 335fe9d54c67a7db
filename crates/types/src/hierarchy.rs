//! Base classes and interfaces.

use std::iter::successors;

use ilkit_metadata::tables::InterfaceImpl;
use rustc_hash::FxHashSet;

use crate::intern::HashIndex;
use crate::{Cause, Definition, Type, TypeKind, Types, Universe};

/// How long a chain of base classes or interfaces may be. A circular one is longer.
pub const MAX_INHERITANCE_DEPTH: u32 = 1024;

/// As on .NET. Generic interfaces can otherwise double at every step.
const MAX_INTERFACES: usize = 65_535;

/// With more interfaces than this, it pays to index them.
const MOST_SCANNED: usize = 64;

const COLLECTIONS: &str = "System.Collections.Generic";
/// The generic interfaces that the runtime gives to `T[]`; they bring the rest with them.
/// The last is for a core library that lacks the others.
const VECTOR_INTERFACES: [&str; 3] = ["IList`1", "IReadOnlyList`1", "IEnumerable`1"];

/// What a definition says it derives from, in terms of its own parameters.
pub(crate) struct Supertypes {
    base: Option<Type>,
    interfaces: Types,
    /// The same, to be searched.
    sorted: Types,
}

/// For a type with too many interfaces to look through.
pub(crate) struct InterfaceIndex {
    all: FxHashSet<Type>,
    by_definition: HashIndex<Type>,
}

impl Universe {
    /// The class that a type extends. It is a missing type if the ancestry is circular.
    pub fn base(&self, ty: Type) -> Option<Type> {
        *self.type_info(ty).base.get_or_init(|| {
            let Some(definition) = self.definition_of(ty) else { return self.implied_base(ty) };
            if !self.has_sound_ancestry(definition) {
                let reason = format!(
                    "it inherits from itself, or through more than {MAX_INHERITANCE_DEPTH} types"
                );
                let name = self.type_name(self.bare_type(definition));
                return Some(self.missing(name, Cause::Invalid(reason)));
            }
            Some(self.substitute(self.supertypes(definition).base?, self.substitution_of_type(ty)))
        })
    }

    /// The base of an array, or of a primitive that the core library does not define.
    fn implied_base(&self, ty: Type) -> Option<Type> {
        let name = match ty {
            Type::OBJECT => return None,
            Type::STRING => "Object",
            _ if self.element(ty).is_some() => "Array",
            _ => ty.primitive().map(|_| "ValueType")?,
        };
        Some(self.core_type("System", name))
    }

    /// The type itself, then its base, and so on.
    pub fn ancestry(&self, ty: Type) -> impl Iterator<Item = Type> {
        successors(Some(ty), |&ty| self.base(ty))
    }

    /// Every interface that a type implements or requires: its base's first, then its own.
    pub fn interfaces(&self, ty: Type) -> &[Type] {
        self.type_info(ty).interfaces.get_or_init(|| {
            let ancestry: Types = self.ancestry(ty).collect();
            self.with_required(ancestry.iter().rev().flat_map(|&ty| self.listed_interfaces(ty)))
        })
    }

    /// Those of [`Self::interfaces`] that have the definition of `model`, in their order.
    pub(crate) fn interfaces_like(&self, ty: Type, model: Type) -> Types {
        let all = self.interfaces(ty);
        let is_like = |&other: &Type| self.definition_of(other) == self.definition_of(model);
        match self.definition_of(model) {
            Some(definition) if all.len() > MOST_SCANNED => {
                self.interface_index(ty).by_definition.with_hash(definition.0.into()).collect()
            }
            _ => all.iter().copied().filter(is_like).collect(),
        }
    }

    pub(crate) fn implements(&self, ty: Type, interface: Type) -> bool {
        match self.interfaces(ty) {
            few if few.len() <= MOST_SCANNED => few.contains(&interface),
            _ => self.interface_index(ty).all.contains(&interface),
        }
    }

    fn interface_index(&self, ty: Type) -> &InterfaceIndex {
        self.type_info(ty).interface_index.get_or_init(|| {
            let all = self.interfaces(ty).iter().copied();
            let keyed = |interface| Some((self.definition_of(interface)?.0.into(), interface));
            let by_definition = HashIndex::new(all.clone().filter_map(keyed));
            Box::new(InterfaceIndex { all: all.collect(), by_definition })
        })
    }

    /// A missing type that keeps `ty` from loading: a part of it, a base or an interface.
    pub fn missing_for(&self, ty: Type) -> Option<Type> {
        let mut related = self.ancestry(ty).chain(self.interfaces(ty).iter().copied());
        related.find_map(|related| self.missing_in(related))
    }

    /// The interfaces that the type's own definition lists.
    pub fn listed_interfaces(&self, ty: Type) -> Types {
        if let TypeKind::Vector(element) = *self.kind(ty) {
            let generic = VECTOR_INTERFACES.iter().map(|name| self.core_type(COLLECTIONS, name));
            let is_argument =
                !matches!(self.kind(element), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_));
            let usable = generic.filter(|&found| is_argument && self.is_interface(found));
            return usable.map(|generic| self.instantiate(generic, &[element])).collect();
        }
        match self.definition_of(ty) {
            Some(definition) if self.has_sound_ancestry(definition) => {
                let listed = &self.supertypes(definition).interfaces;
                self.substitute_all(listed, self.substitution_of_type(ty))
            }
            _ => Types::new(),
        }
    }

    /// Whether a definition itself lists an interface, in terms of its own parameters.
    pub(crate) fn lists(&self, definition: Definition, interface: Type) -> bool {
        self.supertypes(definition).sorted.binary_search(&interface).is_ok()
    }

    /// Each interface followed by those that it requires, without repeats.
    fn with_required(&self, interfaces: impl IntoIterator<Item = Type>) -> Box<[Type]> {
        let mut pending: Vec<Type> = interfaces.into_iter().collect();
        pending.reverse();
        let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(interface) = pending.pop() {
            if all.len() == MAX_INTERFACES {
                all.push(self.unreadable(format!("it has over {MAX_INTERFACES} interfaces")));
                break;
            }
            if seen.insert(interface) {
                all.push(interface);
                pending.extend(self.listed_interfaces(interface).into_iter().rev());
            }
        }
        all.into()
    }

    fn supertypes(&self, definition: Definition) -> &Supertypes {
        let info = self.definition(definition);
        info.supertypes.get_or_init(|| {
            let image = self.image(info.module);
            let listed = image.find::<InterfaceImpl>(info.id).map(|id| image.row(id));
            let resolve = |row| self.type_or_missing(info.module, row);
            let base = info.row.extends.map(|row| self.as_base(resolve(Ok(row))));
            let interfaces: Types =
                listed.map(|row| resolve(row.map(|row| row.interface))).collect();
            let mut sorted = interfaces.clone();
            sorted.sort_unstable();
            Supertypes { base, interfaces, sorted }
        })
    }

    /// An argument for a parameter could close a cycle that no definition shows.
    fn as_base(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Vector(_) | TypeKind::Array { .. } => self.unreadable("it extends an array"),
            TypeKind::TypeParameter(_) | TypeKind::MethodParameter(_) => {
                self.unreadable("it extends a generic parameter")
            }
            _ => ty,
        }
    }

    fn has_sound_ancestry(&self, definition: Definition) -> bool {
        let height = self.height(definition, MAX_INHERITANCE_DEPTH);
        self.definition(definition).height.get_or_init(|| height).is_some()
    }

    /// The longest chain of supertypes, if it is within `limit`.
    fn height(&self, definition: Definition, limit: u32) -> Option<u32> {
        let known = &self.definition(definition).height;
        if let Some(known) = known.get() {
            return known.filter(|&height| height <= limit);
        }
        let Supertypes { base, interfaces, .. } = self.supertypes(definition);
        let mut height = 0;
        let nearest = |&ty: &Type| {
            self.definition_of(ty).or_else(|| self.definition_of(self.implied_base(ty)?))
        };
        for parent in base.iter().chain(interfaces).filter_map(nearest) {
            height = height.max(1 + self.height(parent, limit.checked_sub(1)?)?);
        }
        *known.get_or_init(|| Some(height))
    }
}
