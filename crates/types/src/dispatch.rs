//! Which method a virtual call reaches (ECMA-335 II.10.3 and II.12.2, as CoreCLR does it).
//!
//! No table is built: each question looks only at the methods of one name. Overrides are matched
//! between open definitions, so `M(!0)` and `M(int32)` stay apart even when `!0` is `int32`.

use std::collections::BTreeSet;

use ilkit_metadata::flags::{MethodFlags, TypeFlags};
use ilkit_metadata::tables::MethodImpl;
use ilkit_metadata::{MethodDefOrRef, MethodImplId};
use smallvec::{SmallVec, smallvec};

use crate::intern::HashIndex;
use crate::{Definition, Method, MethodOrigin, ModuleId, Type, TypeKind, Types, Universe};

/// How closely an implemented interface must resemble the one that is called.
#[derive(Clone, Copy)]
enum Fit {
    Exact,
    Variant,
}

const FITS: [Fit; 2] = [Fit::Exact, Fit::Variant];

/// An `.override`, in terms of the parameters of the type that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Override {
    /// The method that is overridden.
    pub declaration: Method,
    /// The one that takes its place.
    pub body: Method,
    /// Its row.
    pub id: MethodImplId,
}

/// Why a virtual call reaches no method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unresolved {
    /// Nothing implements it, so a concrete type that has it cannot load.
    Unimplemented,
    /// An interface has made it abstract again.
    Reabstracted,
    /// Several interfaces implement it, and none is more specific than the rest.
    Ambiguous,
}

impl Universe {
    /// The method that runs when `declared` is called on an object of type `exact`.
    ///
    /// For a static virtual method, `exact` is the type of the `constrained.` prefix. There is no
    /// answer if the method is abstract there, or has two default implementations.
    pub fn resolve_virtual(&self, exact: Type, declared: Method) -> Option<Method> {
        let info = self.method(declared);
        if !info.is_virtual() {
            return Some(declared);
        }
        self.dispatches.get_or((exact, declared), || {
            let generic = self.instantiate_method(declared, &[]);
            let found = match self.is_interface(info.owner) {
                true => self.dispatch_interface(exact, generic),
                false => self.dispatch_class(exact, generic),
            };
            let found = found.filter(|&found| !self.method(found).is_abstract())?;
            let is_generic = !info.arguments.is_empty();
            Some(if is_generic { self.instantiate_method(found, &info.arguments) } else { found })
        })
    }

    /// Why [`Self::resolve_virtual`] has no answer.
    pub fn why_unresolved(&self, exact: Type, declared: Method) -> Unresolved {
        let generic = self.instantiate_method(declared, &[]);
        match self.default_implementations(exact, generic, Fit::Exact)[..] {
            [_, _, ..] => Unresolved::Ambiguous,
            [only] if only != generic => Unresolved::Reabstracted,
            _ => Unresolved::Unimplemented,
        }
    }

    /// All the `.override`s of a definition, less any that are too damaged to read.
    pub fn explicit_overrides(&self, definition: Definition) -> impl Iterator<Item = Override> {
        let info = self.definition(definition);
        self.image(info.module)
            .find::<MethodImpl>(info.id)
            .filter_map(move |id| self.read_override(definition, id))
    }

    /// The open method that brought in the slot which a virtual method of a class occupies.
    pub(crate) fn slot_of(&self, method: Method) -> Method {
        *self.method(method).slot.get_or_init(|| self.find_slot(method))
    }

    /// The nearest inherited method whose slot a virtual method of an open class takes over.
    pub fn overridden_by_name(&self, method: Method) -> Option<Method> {
        let info = self.method(method);
        if info.flags.contains(MethodFlags::NEW_SLOT) {
            return None;
        }
        self.ancestry(info.owner).skip(1).find_map(|base| self.virtual_like(base, method))
    }

    fn find_slot(&self, method: Method) -> Method {
        let mut slot = self.opened(method);
        while let Some(overridden) = self.overridden_by_name(slot) {
            slot = self.opened(overridden);
        }
        slot
    }

    fn dispatch_class(&self, exact: Type, method: Method) -> Option<Method> {
        if self.method(method).flags.contains(MethodFlags::FINAL) {
            return Some(method);
        }
        let slot = self.slot_of(method);
        let owner = self.definition_of(self.method(slot).owner);
        let mut classes: Types = self.ancestry(exact).collect();
        classes.truncate(classes.iter().position(|&class| self.definition_of(class) == owner)? + 1);
        classes.into_iter().rfold(None, |inherited, class| {
            // The body of an `.override` has a slot of its own, and gives way to what is put there.
            let mut found = self.occupant(class, slot).or(inherited)?;
            let mut visited: SmallVec<[Method; 4]> = smallvec![slot];
            while !visited.contains(&self.slot_of(found)) {
                visited.push(self.slot_of(found));
                found = self.occupant(class, self.slot_of(found)).unwrap_or(found);
            }
            Some(found)
        })
    }

    /// The method that `class` itself puts in a slot.
    fn occupant(&self, class: Type, slot: Method) -> Option<Method> {
        let name = self.method_name(slot);
        let is_in_slot = |method| self.method(method).is_virtual() && self.slot_of(method) == slot;
        let mut overrides = self.overrides(self.definition_of(class)?, name);
        if let Some(explicit) = overrides.find(|found| is_in_slot(found.declaration)) {
            return Some(self.closed(explicit.body, class));
        }
        if !self.has_many_overloads(class, name) {
            return self.methods_named(class, name).find(|&method| is_in_slot(method));
        }
        let home = self.definition_of(self.method(slot).owner);
        let base = self.ancestry(class).find(|&base| self.definition_of(base) == home)?;
        let signature = self.signature(self.closed(slot, base));
        self.methods_like(class, name, signature).into_iter().find(|&method| is_in_slot(method))
    }

    fn dispatch_interface(&self, exact: Type, method: Method) -> Option<Method> {
        let info = self.method(method);
        if matches!(self.kind(exact), TypeKind::Vector(_))
            && let &[element] = self.type_arguments(info.owner)
            && self.is_castable(exact, info.owner)
        {
            let helper = self.core_type("System", "SZArrayHelper");
            let generic = self.methods_named(helper, self.method_name(method)).next()?;
            return Some(self.instantiate_method(generic, &[element]));
        }
        let mut classes = self.ancestry(exact).filter(|&class| !self.is_interface(class));
        let in_class = classes.find_map(|class| {
            FITS.into_iter().find_map(|fit| self.implementation(class, method, fit))
        });
        match in_class {
            Some(found) if self.method(found).is_virtual() && !info.is_static() => {
                self.dispatch_class(exact, found)
            }
            Some(found) => Some(found),
            None => {
                match self.default_implementations(exact, method, Fit::Exact)[..] {
                    [only] => Some(only),
                    // Among variant matches .NET takes the first.
                    [] => {
                        self.default_implementations(exact, method, Fit::Variant).first().copied()
                    }
                    _ => None,
                }
            }
        }
    }

    /// The method that `class` itself maps an interface's method to.
    fn implementation(&self, class: Type, method: Method, fit: Fit) -> Option<Method> {
        let open_class = self.open_type(self.definition_of(class)?);
        let with = self.substitution_of_type(class);
        let wanted = self.method(method);
        // Two interfaces may be one in this instance, and then the first listed counts.
        let interfaces = match fit {
            Fit::Exact if class == open_class => {
                self.implements(class, wanted.owner).then_some(wanted.owner).into_iter().collect()
            }
            _ => self.interfaces_like(open_class, wanted.owner),
        };
        let found = interfaces
            .into_iter()
            .filter(|&open| self.fits(self.substitute(open, with), wanted.owner, fit))
            .find_map(|open| {
                let method = self.intern_method(open, wanted.origin, &[]);
                self.explicit_implementation(open_class, method, Fit::Exact)
                    .or_else(|| self.implicit_implementation(open_class, method))
            })?;
        Some(self.closed(found, class))
    }

    fn explicit_implementation(&self, ty: Type, method: Method, fit: Fit) -> Option<Method> {
        let wanted = self.method(method);
        let mut overrides = self.overrides(self.definition_of(ty)?, self.method_name(method));
        let found = overrides.find(|found| {
            let declared = self.method(self.closed(found.declaration, ty));
            declared.origin == wanted.origin && self.fits(declared.owner, wanted.owner, fit)
        })?;
        Some(self.closed(found.body, ty))
    }

    /// The public virtual method that an open class supplies for an interface's method.
    fn implicit_implementation(&self, class: Type, method: Method) -> Option<Method> {
        let info = self.method(method);
        if info.is_static() {
            return None;
        }
        let is_public = |&found: &Method| {
            self.method(found).flags.is(MethodFlags::ACCESS_MASK, MethodFlags::PUBLIC)
        };
        let in_class = |class| self.virtual_like(class, method).filter(is_public);
        let base = self.base(class)?;
        if !self.implements(base, info.owner) {
            // A method whose own class gave its slot to another is not inherited.
            let held_slot = |&found: &Method| {
                self.occupant(self.method(found).owner, self.slot_of(found)) == Some(found)
            };
            return in_class(class)
                .or_else(|| self.ancestry(base).filter_map(in_class).find(held_slot));
        }

        // The base's choice stands, unless it made none or the class lists the interface again.
        let own = in_class(class)?;
        let is_listed = self.lists(self.definition_of(class)?, info.owner);
        let is_left_open = || {
            self.type_flags(base).contains(TypeFlags::ABSTRACT)
                && self.ancestry(base).all(|ancestor| {
                    self.explicit_implementation(ancestor, method, Fit::Exact).is_none()
                        && in_class(ancestor).is_none()
                })
        };
        (is_listed || is_left_open()).then_some(own)
    }

    /// The bodies that interfaces give, less those that a more specific interface replaces.
    fn default_implementations(&self, exact: Type, method: Method, fit: Fit) -> Vec<Method> {
        let wanted = self.method(method);
        let key = self.definition_of(wanted.owner).map(|definition| definition.0.into());
        let candidates: Vec<Method> = key
            .into_iter()
            .flat_map(|key| self.suppliers(exact).with_hash(key))
            .filter_map(|interface| match self.fits(interface, wanted.owner, fit) {
                true => Some(self.intern_method(interface, wanted.origin, &[])),
                false => self.explicit_implementation(interface, method, fit),
            })
            .collect();
        let owner = |method| self.method(method).owner;
        let most_specific = candidates.iter().copied().filter(|&candidate| {
            !candidates.iter().any(|&other| self.implements(owner(other), owner(candidate)))
        });
        most_specific.collect()
    }

    /// The interfaces of a type, the latest class's first, by the definitions whose methods each
    /// can give a body to: its own, and those that it has an `.override` for.
    fn suppliers(&self, ty: Type) -> &HashIndex<Type> {
        self.type_info(ty).suppliers.get_or_init(|| {
            let introduced = self.ancestry(ty).flat_map(|class| {
                let inherited = self.base(class).map_or(0, |base| self.interfaces(base).len());
                self.interfaces(class).iter().copied().skip(inherited)
            });
            let interfaces = [ty].into_iter().chain(introduced).filter(|&it| self.is_interface(it));
            let entries = interfaces.flat_map(|interface| {
                let own = self.definition_of(interface);
                let overrides = own.into_iter().flat_map(|own| self.explicit_overrides(own));
                let owner =
                    |found: Override| self.definition_of(self.method(found.declaration).owner);
                let supplied: BTreeSet<Definition> =
                    overrides.filter_map(owner).chain(own).collect();
                supplied.into_iter().map(move |definition| (definition.0.into(), interface))
            });
            Box::new(HashIndex::new(entries))
        })
    }

    fn fits(&self, implemented: Type, called: Type, fit: Fit) -> bool {
        match fit {
            Fit::Exact => implemented == called,
            Fit::Variant => self.is_variant_of(implemented, called),
        }
    }

    /// The last virtual method that `class` declares with the name and signature of `model`.
    fn virtual_like(&self, class: Type, model: Method) -> Option<Method> {
        let modifiers = |method| {
            self.declared_signature(method).into_iter().flat_map(|found| found.modifiers())
        };
        let name = self.method_name(model);
        // Most bases have no such name, and then the signature need not be read.
        self.methods_named(class, name).next()?;
        self.methods_like(class, name, self.signature(model)).into_iter().rfind(|&method| {
            self.method(method).is_virtual() && modifiers(method).eq(modifiers(model))
        })
    }

    /// The `.override`s in a definition of methods with this name, and perhaps of some others.
    fn overrides(&self, definition: Definition, name: &str) -> impl Iterator<Item = Override> {
        let info = self.definition(definition);
        let image = self.image(info.module);
        let index = info.overrides_by_name.get_or_init(|| {
            HashIndex::of_names(image, image.find::<MethodImpl>(info.id), |id| {
                Ok(match image.row(id)?.declaration {
                    MethodDefOrRef::MethodDef(method) => image.row(method)?.name,
                    MethodDefOrRef::MemberRef(method) => image.row(method)?.name,
                })
            })
        });
        index.candidates(name).filter_map(move |id| self.read_override(definition, id))
    }

    fn read_override(&self, holder: Definition, id: MethodImplId) -> Option<Override> {
        let module = self.definition(holder).module;
        let row = self.image(module).row(id).ok()?;
        let operand = |row| self.override_operand(module, holder, row);
        Some(Override { id, declaration: operand(row.declaration)?, body: operand(row.body)? })
    }

    /// A row of a generic class stands for the instance of it that `holder` is or derives from.
    fn override_operand(
        &self,
        module: ModuleId,
        holder: Definition,
        row: MethodDefOrRef,
    ) -> Option<Method> {
        let method = self.method_in(module, row).ok()?;
        let info = self.method(method);
        if !self.lacks_arguments(info.owner) {
            return Some(method);
        }
        let is_owner = |&ty: &Type| self.definition_of(ty) == self.definition_of(info.owner);
        let owner = self.ancestry(self.open_type(holder)).find(is_owner)?;
        Some(self.intern_method(owner, info.origin, &[]))
    }

    fn opened(&self, method: Method) -> Method {
        let info = self.method(method);
        match (self.definition_of(info.owner), info.origin) {
            (Some(owner), MethodOrigin::Defined(..)) => {
                self.intern_method(self.open_type(owner), info.origin, &[])
            }
            _ => method,
        }
    }

    /// A method named in terms of the parameters of `ty`, with its arguments put in.
    fn closed(&self, method: Method, ty: Type) -> Method {
        let info = self.method(method);
        let owner = self.substitute(info.owner, self.substitution_of_type(ty));
        self.intern_method(owner, info.origin, &[])
    }
}
