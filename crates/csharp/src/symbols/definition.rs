//! Type definitions and type parameters.

use std::cell::{Cell, OnceCell};

use ilkit_diagnostic::Span;
use ilkit_metadata::TypeDefId;

use super::{
    Assembly, FieldDef, Known, Marks, MemberDef, MethodDef, Modifiers, NameIndex, Namespace,
    Symbols, Type, TypeCategory, TypeKind, Variance, by_address,
};

/// Who may use a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Private,
    PrivateProtected,
    Protected,
    Internal,
    ProtectedInternal,
    Public,
}

/// Where a symbol comes from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a, Id> {
    /// The span of its name, or of what the compiler made it for.
    Source(Span),
    Imported(&'a Assembly<'a>, Id),
}

impl<Id> Origin<'_, Id> {
    pub(crate) fn span(&self) -> Option<Span> {
        match self {
            Origin::Source(span) => Some(*span),
            Origin::Imported(..) => None,
        }
    }
}

/// A class, struct, interface, enum or delegate, before it is given type arguments.
pub(crate) struct TypeDef<'a> {
    pub symbols: &'a Symbols<'a>,
    /// Without its arity.
    pub name: &'a str,
    /// For a nested type, that of the outermost one.
    pub namespace: &'a Namespace<'a>,
    pub enclosing: Option<&'a TypeDef<'a>>,
    pub category: TypeCategory,
    pub access: Access,
    /// As written: a struct is not marked `SEALED`, nor a static class `ABSTRACT`.
    pub modifiers: Modifiers,
    pub is_record: bool,
    pub known: Option<Known>,
    /// The enclosing type's very own, then this one's, as metadata numbers them.
    pub type_params: &'a [&'a TypeParam<'a>],
    pub origin: Origin<'a, TypeDefId>,
    pub marks: Cell<Marks<'a>>,
    pub parts: TypeParts<'a>,
}

/// What is filled in after a type is declared, or read when it is first needed.
#[derive(Default)]
pub(crate) struct TypeParts<'a> {
    pub supertypes: Cell<Option<Supertypes<'a>>>,
    pub nested: OnceCell<NameIndex<'a, &'a TypeDef<'a>>>,
    pub members: OnceCell<NameIndex<'a, MemberDef<'a>>>,
    own_type: OnceCell<Type<'a>>,
    instance_fields: OnceCell<&'a [&'a FieldDef<'a>]>,
    pub(super) all_interfaces: OnceCell<&'a [Type<'a>]>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Supertypes<'a> {
    /// Missing for `object` and interfaces.
    pub base: Option<Type<'a>>,
    /// Those that are listed, without theirs.
    pub interfaces: &'a [Type<'a>],
    /// Of an enum.
    pub underlying: Option<Type<'a>>,
}

by_address!(TypeDef, TypeParam);

impl<'a> TypeDef<'a> {
    /// An internal class of the global namespace with no type parameters, to build others from.
    pub(crate) fn new(
        symbols: &'a Symbols<'a>,
        name: &'a str,
        origin: Origin<'a, TypeDefId>,
    ) -> Self {
        Self {
            symbols,
            name,
            namespace: symbols.global,
            enclosing: None,
            category: TypeCategory::Class,
            access: Access::Internal,
            modifiers: Modifiers::empty(),
            is_record: false,
            known: None,
            type_params: &[],
            origin,
            marks: Cell::default(),
            parts: TypeParts::default(),
        }
    }

    /// The type as its own members see it: `List<T>`.
    pub(crate) fn ty(&'a self) -> Type<'a> {
        *self.parts.own_type.get_or_init(|| {
            let args: Vec<_> = self.type_params.iter().map(|param| param.ty()).collect();
            self.symbols.named(self, &args, &[])
        })
    }

    /// `args` has one for each of `type_params`.
    pub(crate) fn with_args(&'a self, args: &[Type<'a>]) -> Type<'a> {
        if args.is_empty() { self.ty() } else { self.symbols.named(self, args, &[]) }
    }

    pub(crate) fn is_source(&self) -> bool {
        matches!(self.origin, Origin::Source(_))
    }

    pub(crate) fn is_anonymous(&self) -> bool {
        self.name.starts_with(ANONYMOUS_TYPE_PREFIX)
    }

    pub(crate) fn is_static(&self) -> bool {
        self.modifiers.contains(Modifiers::STATIC)
    }

    pub(crate) fn is_interface(&self) -> bool {
        self.category == TypeCategory::Interface
    }

    pub(crate) fn is_value_type(&self) -> bool {
        matches!(self.category, TypeCategory::Struct | TypeCategory::Enum)
    }

    pub(crate) fn is_sealed(&self) -> bool {
        self.modifiers.intersects(Modifiers::SEALED | Modifiers::STATIC)
            || !matches!(self.category, TypeCategory::Class | TypeCategory::Interface)
    }

    pub(crate) fn is_abstract(&self) -> bool {
        self.is_interface() || self.modifiers.intersects(Modifiers::ABSTRACT | Modifiers::STATIC)
    }

    /// The type parameters that are not the enclosing type's.
    pub(crate) fn own_type_params(&self) -> &'a [&'a TypeParam<'a>] {
        let inherited = self.enclosing.map_or(0, |outer| outer.type_params.len());
        &self.type_params[inherited.min(self.type_params.len())..]
    }

    /// The name with its arity: ``List`1``.
    pub(crate) fn metadata_name(&self) -> &'a str {
        if let Origin::Imported(assembly, id) = self.origin {
            return assembly.type_name(id);
        }
        match self.own_type_params().len() {
            0 => self.name,
            arity => self.symbols.text(&format!("{}`{arity}", self.name)),
        }
    }

    /// With its namespace, but not the types around it.
    pub(crate) fn full_name(&self) -> String {
        match self.namespace.parent {
            Some(_) => format!("{}.{}", self.namespace.full_name, self.name),
            None => self.name.to_owned(),
        }
    }

    /// This type, then those around it.
    pub(crate) fn and_enclosing(&'a self) -> impl Iterator<Item = &'a TypeDef<'a>> {
        std::iter::successors(Some(self), |def| def.enclosing)
    }

    pub(crate) fn marks(&self) -> Marks<'a> {
        self.marks.get()
    }

    pub(crate) fn supertypes(&'a self) -> Supertypes<'a> {
        match (self.parts.supertypes.get(), self.origin) {
            (Some(supertypes), _) => supertypes,
            (None, Origin::Imported(assembly, id)) => assembly.supertypes(self, id),
            (None, Origin::Source(_)) => Supertypes::default(),
        }
    }

    pub(crate) fn nested(&'a self) -> NameIndex<'a, &'a TypeDef<'a>> {
        match self.origin {
            Origin::Imported(assembly, id) => {
                *self.parts.nested.get_or_init(|| assembly.nested(id))
            }
            Origin::Source(_) => self.parts.nested.get().copied().unwrap_or(NameIndex::EMPTY),
        }
    }

    /// Accessors and the fields behind properties and events are among them. Of a reference's
    /// type there are only the members that another assembly can use, and a struct's fields.
    pub(crate) fn members(&'a self) -> NameIndex<'a, MemberDef<'a>> {
        match self.origin {
            Origin::Imported(assembly, id) => {
                *self.parts.members.get_or_init(|| assembly.members(self, id))
            }
            Origin::Source(_) => self.parts.members.get().copied().unwrap_or(NameIndex::EMPTY),
        }
    }

    /// Gives a type of the source its members, once.
    pub(crate) fn set_members(&self, members: &[MemberDef<'a>]) {
        let arena = self.symbols.arena;
        self.parts
            .members
            .get_or_init(|| NameIndex::new(arena, members, |member| member.lookup_name()));
    }

    pub(crate) fn methods(&'a self) -> impl Iterator<Item = &'a MethodDef<'a>> {
        self.members().all.iter().filter_map(|member| member.method())
    }

    pub(crate) fn fields(&'a self) -> impl Iterator<Item = &'a FieldDef<'a>> {
        self.members().all.iter().filter_map(|member| member.field())
    }

    pub(crate) fn instance_fields(&'a self) -> impl ExactSizeIterator<Item = &'a FieldDef<'a>> {
        let find = || self.symbols.collect(self.fields().filter(|field| !field.is_static()));
        // There are none until the members are declared.
        let has_members = !self.members().all.is_empty();
        let fields: &[_] =
            if has_members { self.parts.instance_fields.get_or_init(find) } else { &[] };
        fields.iter().copied()
    }
}

/// How Roslyn starts the name of the class behind `new { }`.
pub(crate) const ANONYMOUS_TYPE_PREFIX: &str = "<>f__AnonymousType";

pub(crate) struct TypeParam<'a> {
    pub symbols: &'a Symbols<'a>,
    pub name: &'a str,
    /// Its index in its owner's `type_params`.
    pub position: usize,
    /// Of a method or local function, and not of a type.
    pub is_of_method: bool,
    pub variance: Variance,
    pub constraints: Cell<Constraints<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Constraints<'a> {
    pub flags: ConstraintFlags,
    /// Without the `ValueType` that metadata adds to `struct`.
    pub types: &'a [Type<'a>],
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct ConstraintFlags: u8 {
        const CLASS = 1;
        const STRUCT = 1 << 1;
        const NEW = 1 << 2;
        /// Always with `STRUCT`.
        const UNMANAGED = 1 << 3;
        const ALLOWS_REF_STRUCT = 1 << 4;
    }
}

impl<'a> TypeParam<'a> {
    /// An invariant parameter of a type, with no constraints, to build others from.
    pub(crate) fn new(symbols: &'a Symbols<'a>, name: &'a str, position: usize) -> Self {
        let (variance, constraints) = (Variance::None, Cell::default());
        Self { symbols, name, position, is_of_method: false, variance, constraints }
    }

    pub(crate) fn ty(&'a self) -> Type<'a> {
        self.symbols.intern(TypeKind::Param(self))
    }

    pub(crate) fn has(&self, flag: ConstraintFlags) -> bool {
        self.constraints.get().flags.contains(flag)
    }

    /// The argument for this parameter, if it is one of `params`.
    pub(crate) fn pick(&self, params: &[&TypeParam<'a>], args: &[Type<'a>]) -> Option<Type<'a>> {
        params.get(self.position).filter(|&&param| param == self)?;
        args.get(self.position).copied()
    }
}
