//! Type definitions, and what they tell about the types made from them.

use std::cell::OnceCell;

use ilkit_metadata::flags::{GenericParamFlags, TypeFlags};
use ilkit_metadata::tables::{self, ClassLayout, GenericParam};
use ilkit_metadata::{FieldId, MethodDefId, MethodImplId, StringId, TypeDefId, TypeDefOrRef};

use crate::attributes::COMPILER_SERVICES;
use crate::hierarchy::Supertypes;
use crate::intern::{HashIndex, id};
use crate::{ModuleId, Primitive, Type, TypeKind, Types, Universe};

id! {
    /// A row of some module's `TypeDef` table.
    Definition
}

/// The sorts of type that can be defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// A reference type, delegates included.
    Class,
    /// An interface.
    Interface,
    /// A value type other than an enum.
    Struct,
    /// An enum.
    Enum,
}

/// The facts about a [`Definition`].
pub struct DefinitionInfo {
    /// Where it is.
    pub module: ModuleId,
    /// Its row there.
    pub id: TypeDefId,
    /// Its flags.
    pub flags: TypeFlags,
    /// What sort of type it is.
    pub category: Category,
    /// The flags of each generic parameter.
    pub parameters: Box<[GenericParamFlags]>,
    pub(crate) row: tables::TypeDef,
    /// The primitive that it defines, in a core library.
    primitive: Option<Primitive>,
    bare: OnceCell<Type>,
    pub(crate) open: OnceCell<Type>,
    pub(crate) is_constrained: OnceCell<bool>,
    enclosing: OnceCell<Option<Definition>>,
    underlying: OnceCell<Option<Type>>,
    is_byref_like: OnceCell<bool>,
    pub(crate) supertypes: OnceCell<Supertypes>,
    /// The length of the longest chain of supertypes, or `None` if it is too long.
    pub(crate) height: OnceCell<Option<u32>>,
    pub(crate) methods_by_name: OnceCell<HashIndex<MethodDefId>>,
    pub(crate) fields_by_name: OnceCell<HashIndex<FieldId>>,
    pub(crate) overrides_by_name: OnceCell<HashIndex<MethodImplId>>,
}

impl Universe {
    /// The facts about a definition.
    #[inline]
    pub fn definition(&self, definition: Definition) -> &DefinitionInfo {
        self.definitions.get(definition.0)
    }

    /// The definition in a row. A row that cannot be read gives an empty class.
    pub fn definition_at(&self, module: ModuleId, id: TypeDefId) -> Definition {
        let has_key = |info: &DefinitionInfo, key: &_| (info.module, info.id) == *key;
        let make = |_| self.read_definition(module, id);
        let first = self.first_entry(module, id.into());
        Definition(self.definitions.intern_of_row(first, (module, id), has_key, make))
    }

    /// The definition of a named or primitive type.
    pub fn definition_of(&self, ty: Type) -> Option<Definition> {
        match *self.kind(ty) {
            TypeKind::Named { definition, .. } => Some(definition),
            TypeKind::Primitive(primitive) => {
                *self.type_info(ty).core_definition.get_or_init(|| {
                    self.find_definition(self.core_library()?, "System", primitive.type_name()).ok()
                })
            }
            _ => None,
        }
    }

    /// The type that a definition is by itself, with no generic arguments.
    pub fn bare_type(&self, definition: Definition) -> Type {
        let info = self.definition(definition);
        *info.bare.get_or_init(|| match info.primitive {
            Some(primitive) => Type::of(primitive),
            None => self.intern_type(TypeKind::Named { definition, arguments: Types::new() }),
        })
    }

    /// The namespace and name of a definition, leaving out any enclosing type.
    pub fn definition_name(&self, definition: Definition) -> (&str, &str) {
        let DefinitionInfo { module, row, .. } = self.definition(definition);
        (self.string(*module, row.namespace), self.string(*module, row.name))
    }

    /// The definition that this one is nested in.
    pub fn enclosing(&self, definition: Definition) -> Option<Definition> {
        let &DefinitionInfo { module, id, ref enclosing, .. } = self.definition(definition);
        *enclosing.get_or_init(|| {
            Some(self.definition_at(module, self.image(module).enclosing_type(id).ok()??))
        })
    }

    /// The flags of a type's definition; none for a type that has no definition.
    pub fn type_flags(&self, ty: Type) -> TypeFlags {
        self.definition_of(ty).map(|found| self.definition(found).flags).unwrap_or_default()
    }

    /// Whether a type is a number, a struct or an enum. A pointer or a parameter is not.
    pub fn is_value_type(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Primitive(_) => !matches!(ty, Type::STRING | Type::OBJECT),
            TypeKind::Missing(missing) => missing.is_value_type == Some(true),
            _ => matches!(self.category(ty), Some(Category::Struct | Category::Enum)),
        }
    }

    /// Whether values of a type are object references. A parameter is not known to be such a type.
    pub fn is_reference_type(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Primitive(_) => matches!(ty, Type::STRING | Type::OBJECT),
            TypeKind::Vector(_) | TypeKind::Array { .. } => true,
            TypeKind::Missing(missing) => missing.is_value_type == Some(false),
            _ => matches!(self.category(ty), Some(Category::Class | Category::Interface)),
        }
    }

    /// Whether a type is an interface.
    pub fn is_interface(&self, ty: Type) -> bool {
        self.category(ty) == Some(Category::Interface)
    }

    /// Whether a type is marked `sealed`. An array is not, since covariance gives it subtypes.
    pub fn is_sealed(&self, ty: Type) -> bool {
        self.type_flags(ty).contains(TypeFlags::SEALED)
    }

    /// Whether a type is a delegate.
    pub fn is_delegate(&self, ty: Type) -> bool {
        self.base(ty).is_some_and(|base| self.is_core_type(base, "System", "MulticastDelegate"))
    }

    /// Whether a type can live only on the stack: a `ref struct` or a typed reference.
    pub fn is_byref_like(&self, ty: Type) -> bool {
        let TypeKind::Named { definition, .. } = *self.kind(ty) else {
            return ty == Type::TYPED_REF;
        };
        let info = self.definition(definition);
        let is_marked =
            || self.has_attribute(info.module, info.id, COMPILER_SERVICES, "IsByRefLikeAttribute");
        info.category == Category::Struct && *info.is_byref_like.get_or_init(is_marked)
    }

    /// The number type behind an enum.
    pub fn enum_underlying(&self, ty: Type) -> Option<Type> {
        let TypeKind::Named { definition, .. } = *self.kind(ty) else { return None };
        let info =
            Some(self.definition(definition)).filter(|info| info.category == Category::Enum)?;
        *info.underlying.get_or_init(|| {
            let mut fields = self.declared_fields(self.bare_type(definition));
            let value = fields.find(|&field| !self.field(field).is_static())?;
            Some(self.field_type(value)).filter(|underlying| underlying.primitive().is_some())
        })
    }

    /// The `T` of `Nullable<T>`.
    pub fn nullable_underlying(&self, ty: Type) -> Option<Type> {
        let &[underlying] = self.type_arguments(ty) else { return None };
        self.is_core_type(ty, "System", "Nullable`1").then_some(underlying)
    }

    /// The `.pack` and `.size` of a type, if it states either.
    pub fn class_layout(&self, ty: Type) -> Option<ClassLayout> {
        let info = self.definition(self.definition_of(ty)?);
        self.image(info.module).find_row::<ClassLayout>(info.id).ok()?
    }

    fn category(&self, ty: Type) -> Option<Category> {
        match *self.kind(ty) {
            TypeKind::Named { definition, .. } => Some(self.definition(definition).category),
            _ => None,
        }
    }

    fn read_definition(&self, module: ModuleId, id: TypeDefId) -> DefinitionInfo {
        let image = self.image(module);
        let row = image.row(id).unwrap_or_default();
        let name = self.system_name(module, row.namespace, row.name);
        let primitive = name.and_then(primitive_named);
        let flags_of = |id| image.row(id).map(|row: GenericParam| row.flags).unwrap_or_default();
        let category = match self.system_base_name(module, row.extends) {
            _ if row.flags.contains(TypeFlags::INTERFACE) => Category::Interface,
            Some("ValueType") if name != Some("Enum") => Category::Struct,
            Some("Enum") => Category::Enum,
            _ => Category::Class,
        };
        DefinitionInfo {
            module,
            id,
            flags: row.flags,
            category,
            parameters: image.find::<GenericParam>(id).map(flags_of).collect(),
            row,
            primitive: primitive.filter(|_| self.assembly(module).is_core_library()),
            bare: OnceCell::new(),
            open: OnceCell::new(),
            is_constrained: OnceCell::new(),
            enclosing: OnceCell::new(),
            underlying: OnceCell::new(),
            is_byref_like: OnceCell::new(),
            supertypes: OnceCell::new(),
            height: OnceCell::new(),
            methods_by_name: OnceCell::new(),
            fields_by_name: OnceCell::new(),
            overrides_by_name: OnceCell::new(),
        }
    }

    /// Going by name alone tells value types apart even when the core library is missing.
    fn system_base_name(&self, module: ModuleId, base: Option<TypeDefOrRef>) -> Option<&str> {
        let (namespace, name) = self.row_name(module, base?)?;
        self.system_name(module, namespace, name)
    }

    fn system_name(&self, module: ModuleId, namespace: StringId, name: StringId) -> Option<&str> {
        self.image(module).string_is(namespace, "System").then(|| self.string(module, name))
    }

    /// The namespace and name in a `TypeDef` or `TypeRef` row.
    pub(crate) fn row_name(
        &self,
        module: ModuleId,
        row: TypeDefOrRef,
    ) -> Option<(StringId, StringId)> {
        let image = self.image(module);
        match row {
            TypeDefOrRef::TypeDef(id) => image.row(id).ok().map(|row| (row.namespace, row.name)),
            TypeDefOrRef::TypeRef(id) => image.row(id).ok().map(|row| (row.namespace, row.name)),
            TypeDefOrRef::TypeSpec(_) => None,
        }
    }
}

/// The primitive with this name in the `System` namespace.
pub(crate) fn primitive_named(name: &str) -> Option<Primitive> {
    Primitive::ALL.iter().copied().find(|primitive| primitive.type_name() == name)
}
