//! Which types and members the code of a type may name (ECMA-335 I.8.5.3).

use ilkit_metadata::AssemblyId;
use ilkit_metadata::flags::{FieldFlags, MethodFlags, TypeFlags};
use smallvec::smallvec;

use crate::attributes::COMPILER_SERVICES;
use crate::{Definition, Field, Method, ModuleId, Type, TypeKind, Types, Universe};

/// Who may name a member or a nested type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The type that declares it.
    Private,
    /// Types that derive from its owner, in its assembly.
    FamilyAndAssembly,
    /// Its assembly, and that assembly's friends.
    Assembly,
    /// Types that derive from its owner.
    Family,
    /// Either of the last two.
    FamilyOrAssembly,
    /// Everyone.
    Public,
}

impl From<MethodFlags> for Access {
    fn from(flags: MethodFlags) -> Self {
        match flags & MethodFlags::ACCESS_MASK {
            MethodFlags::PRIVATE => Self::Private,
            MethodFlags::FAMILY_AND_ASSEMBLY => Self::FamilyAndAssembly,
            MethodFlags::ASSEMBLY | MethodFlags::PRIVATE_SCOPE => Self::Assembly,
            MethodFlags::FAMILY => Self::Family,
            MethodFlags::FAMILY_OR_ASSEMBLY => Self::FamilyOrAssembly,
            _ => Self::Public,
        }
    }
}

impl From<FieldFlags> for Access {
    fn from(flags: FieldFlags) -> Self {
        // Fields and methods use the same bits.
        MethodFlags::from_bits_retain(flags.bits()).into()
    }
}

impl From<TypeFlags> for Access {
    fn from(flags: TypeFlags) -> Self {
        match flags & TypeFlags::VISIBILITY_MASK {
            TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC => Self::Public,
            TypeFlags::NESTED_PRIVATE => Self::Private,
            TypeFlags::NESTED_FAMILY => Self::Family,
            TypeFlags::NESTED_FAMILY_AND_ASSEMBLY => Self::FamilyAndAssembly,
            TypeFlags::NESTED_FAMILY_OR_ASSEMBLY => Self::FamilyOrAssembly,
            _ => Self::Assembly,
        }
    }
}

impl Universe {
    /// Whether code in `from` may name `ty` and every type that it is built from.
    pub fn can_see_type(&self, from: Type, ty: Type) -> bool {
        let Some(asker) = self.definition_of(from) else { return true };
        if let TypeKind::Named { definition, arguments } = self.kind(ty)
            && arguments.is_empty()
        {
            return self.can_see_definition(asker, *definition);
        }
        // A part can occur any number of times, so each is listed once.
        let mut parts: Types = smallvec![ty];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            let named = self.definition_of(part).filter(|_| part.primitive().is_none());
            if named.is_some_and(|named| !self.can_see_definition(asker, named)) {
                return false;
            }
            for inner in self.kind(part).parts() {
                if !parts.contains(&inner) {
                    parts.push(inner);
                }
            }
            next += 1;
        }
        true
    }

    /// Whether code in `from` may name a method, with its generic arguments.
    pub fn can_see_method(&self, from: Type, method: Method) -> bool {
        let info = self.method(method);
        self.can_see_member(from, info.owner, info.flags.into())
            && info.arguments.iter().all(|&argument| self.can_see_type(from, argument))
    }

    /// Whether code in `from` may name a field.
    pub fn can_see_field(&self, from: Type, field: Field) -> bool {
        let info = self.field(field);
        self.can_see_member(from, info.owner, info.flags.into())
    }

    fn can_see_member(&self, from: Type, owner: Type, access: Access) -> bool {
        if from == owner {
            return true;
        }
        let definitions = self.definition_of(from).zip(self.definition_of(owner));
        // A private global belongs to the whole module.
        let access = if access == Access::Private && self.is_global(owner) {
            Access::Assembly
        } else {
            access
        };
        self.can_see_type(from, owner)
            && definitions.is_none_or(|(from, owner)| self.allows(owner, access, from))
    }

    /// Whether code in `from` may use a `family` member of `owner` on an object of type `receiver`.
    pub fn is_in_family(&self, from: Type, owner: Type, receiver: Type) -> bool {
        let [Some(from), Some(owner), Some(receiver)] =
            [from, owner, receiver].map(|ty| self.definition_of(ty))
        else {
            return true;
        };
        self.nesting(from).any(|outer| self.derives(outer, owner) && self.derives(receiver, outer))
    }

    fn can_see_definition(&self, from: Definition, named: Definition) -> bool {
        let mut level = named;
        for outer in self.nesting(named).skip(1) {
            if !self.allows(outer, self.definition(level).flags.into(), from) {
                return false;
            }
            level = outer;
        }
        self.allows(level, self.definition(level).flags.into(), from)
    }

    fn allows(&self, owner: Definition, access: Access, from: Definition) -> bool {
        if access == Access::Public || owner == from {
            return true;
        }
        let home = self.definition(owner).module;
        let asker = self.definition(from).module;
        let is_friend =
            || home == asker || self.names_assembly(home, "InternalsVisibleToAttribute", asker);
        let is_family = || self.nesting(from).any(|outer| self.derives(outer, owner));
        let is_allowed = match access {
            Access::Private => self.nesting(from).any(|outer| outer == owner),
            Access::FamilyAndAssembly => is_friend() && is_family(),
            Access::Assembly => is_friend(),
            Access::Family => is_family(),
            Access::FamilyOrAssembly => is_friend() || is_family(),
            Access::Public => true,
        };
        is_allowed || self.names_assembly(asker, "IgnoresAccessChecksToAttribute", home)
    }

    /// A missing supertype might lead to `base`, so it counts.
    fn derives(&self, derived: Definition, base: Definition) -> bool {
        let derived = self.open_type(derived);
        let mut supertypes = self.ancestry(derived).chain(self.interfaces(derived).iter().copied());
        supertypes.any(|ty| self.definition_of(ty).is_none_or(|found| found == base))
    }

    /// Whether `module` has an attribute of this class whose argument names `other`.
    fn names_assembly(&self, module: ModuleId, attribute: &'static str, other: ModuleId) -> bool {
        self.grants.get_or((module, attribute, other), || {
            let assembly = AssemblyId(1).into();
            self.attribute_strings(module, assembly, COMPILER_SERVICES, attribute).any(|text| {
                let name = text.split(',').next().unwrap_or_default();
                name.trim().eq_ignore_ascii_case(self.assembly(other).name())
            })
        })
    }
}
