//! Fields, properties and events: as they are defined, and as members of a constructed type.

use std::cell::{Cell, OnceCell};

use ilkit_diagnostic::Span;
use ilkit_metadata::{EventId, FieldId, PropertyId};

use super::{
    Access, Method, MethodDef, Modifiers, Origin, Param, RefKind, Type, TypeDef, by_address,
};
use crate::constant::Constant;

/// The name that indexers are looked up by.
pub(crate) const INDEXER: &str = "this[]";

/// What every member has.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub owner: &'a TypeDef<'a>,
    /// As metadata has it: `.ctor`, `get_Item`, `op_Addition`, `System.IDisposable.Dispose`.
    pub name: &'a str,
    pub access: Access,
    /// With those that go without saying: a constant is `STATIC`, an interface's method `ABSTRACT`
    /// or `VIRTUAL`, an accessor has its property's, and a struct's automatic getter is `READONLY`.
    pub modifiers: Modifiers,
}

impl Header<'_> {
    pub(crate) fn has(&self, any_of: Modifiers) -> bool {
        self.modifiers.intersects(any_of)
    }

    pub(crate) fn is_static(&self) -> bool {
        self.has(Modifiers::STATIC)
    }

    pub(crate) fn is_abstract(&self) -> bool {
        self.has(Modifiers::ABSTRACT)
    }

    pub(crate) fn is_override(&self) -> bool {
        self.has(Modifiers::OVERRIDE)
    }

    /// Virtual, abstract or an override.
    pub(crate) fn is_virtual(&self) -> bool {
        self.has(Modifiers::VIRTUAL | Modifiers::ABSTRACT | Modifiers::OVERRIDE)
    }
}

macro_rules! with_header {
    ($($def:ident),*) => {$(
        by_address!($def);

        impl<'a> std::ops::Deref for $def<'a> {
            type Target = Header<'a>;

            fn deref(&self) -> &Header<'a> {
                &self.header
            }
        }
    )*};
}

with_header!(FieldDef, MethodDef, PropertyDef, EventDef);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MemberDef<'a> {
    Field(&'a FieldDef<'a>),
    Method(&'a MethodDef<'a>),
    Property(&'a PropertyDef<'a>),
    Event(&'a EventDef<'a>),
}

impl<'a> MemberDef<'a> {
    pub(crate) fn header(self) -> &'a Header<'a> {
        match self {
            MemberDef::Field(def) => def,
            MemberDef::Method(def) => def,
            MemberDef::Property(def) => def,
            MemberDef::Event(def) => def,
        }
    }

    pub(crate) fn lookup_name(self) -> &'a str {
        match self {
            MemberDef::Property(def) if def.is_indexer && !def.name.contains('.') => INDEXER,
            _ => self.header().name,
        }
    }

    /// Where it is declared, if in the source.
    pub(crate) fn span(self) -> Option<Span> {
        match self {
            MemberDef::Field(def) => def.origin.span(),
            MemberDef::Method(def) => def.origin.span(),
            MemberDef::Property(def) => def.origin.span(),
            MemberDef::Event(def) => def.origin.span(),
        }
    }

    pub(crate) fn field(self) -> Option<&'a FieldDef<'a>> {
        if let MemberDef::Field(def) = self { Some(def) } else { None }
    }

    pub(crate) fn method(self) -> Option<&'a MethodDef<'a>> {
        if let MemberDef::Method(def) = self { Some(def) } else { None }
    }

    pub(crate) fn property(self) -> Option<&'a PropertyDef<'a>> {
        if let MemberDef::Property(def) = self { Some(def) } else { None }
    }
}

/// A field, a constant, or a member of an enum. An enum's `value__` has no symbol.
pub(crate) struct FieldDef<'a> {
    pub header: Header<'a>,
    pub origin: Origin<'a, FieldId>,
    /// It is behind a property, an event or a captured parameter, and cannot be named.
    pub is_generated: bool,
    pub(super) signature: OnceCell<(RefKind, Type<'a>)>,
    pub(super) constant: Cell<Option<Constant<'a>>>,
}

impl<'a> FieldDef<'a> {
    pub(crate) fn new(header: Header<'a>, span: Span, ref_kind: RefKind, ty: Type<'a>) -> Self {
        Self {
            header,
            origin: Origin::Source(span),
            is_generated: false,
            signature: OnceCell::from((ref_kind, ty)),
            constant: Cell::new(None),
        }
    }

    pub(crate) fn generated(header: Header<'a>, span: Span, ty: Type<'a>) -> Self {
        Self { is_generated: true, ..Self::new(header, span, RefKind::None, ty) }
    }

    fn signature(&self) -> (RefKind, Type<'a>) {
        *self.signature.get_or_init(|| match self.origin {
            Origin::Imported(assembly, id) => assembly.field_signature(self, id),
            Origin::Source(_) => unreachable!("a field of the source is made with its type"),
        })
    }

    pub(crate) fn ty(&self) -> Type<'a> {
        self.signature().1
    }

    pub(crate) fn ref_kind(&self) -> RefKind {
        self.signature().0
    }

    /// The value of a `const`.
    pub(crate) fn constant(&self) -> Option<Constant<'a>> {
        self.signature();
        self.constant.get()
    }

    pub(crate) fn set_constant(&self, value: Constant<'a>) {
        self.constant.set(Some(value));
    }

    pub(crate) fn is_volatile(&self) -> bool {
        self.has(Modifiers::VOLATILE)
    }

    /// As a member of its own type.
    pub(crate) fn as_declared(&'a self) -> Field<'a> {
        Field { def: self, owner: self.owner.ty() }
    }
}

/// A property or an indexer.
pub(crate) struct PropertyDef<'a> {
    pub header: Header<'a>,
    pub origin: Origin<'a, PropertyId>,
    pub is_indexer: bool,
    /// There is at least one accessor.
    pub getter: Option<&'a MethodDef<'a>>,
    pub setter: Option<&'a MethodDef<'a>>,
    pub backing_field: Option<&'a FieldDef<'a>>,
}

impl<'a> PropertyDef<'a> {
    pub(crate) fn accessors(&self) -> impl Iterator<Item = &'a MethodDef<'a>> + use<'a> {
        self.getter.into_iter().chain(self.setter)
    }

    fn params_and_value(&self) -> (&'a [Param<'a>], RefKind, Type<'a>) {
        if let Some(getter) = self.getter.map(MethodDef::signature) {
            return (getter.params, getter.result_ref_kind, getter.result);
        }
        match self.setter.and_then(|setter| setter.signature().params.split_last()) {
            Some((value, params)) => (params, RefKind::None, value.ty),
            None => (&[], RefKind::None, self.owner.symbols.error_type()),
        }
    }

    pub(crate) fn params(&self) -> &'a [Param<'a>] {
        self.params_and_value().0
    }

    pub(crate) fn ref_kind(&self) -> RefKind {
        self.params_and_value().1
    }

    pub(crate) fn ty(&self) -> Type<'a> {
        self.params_and_value().2
    }

    pub(crate) fn as_declared(&'a self) -> Property<'a> {
        Property { def: self, owner: self.owner.ty() }
    }
}

pub(crate) struct EventDef<'a> {
    pub header: Header<'a>,
    pub origin: Origin<'a, EventId>,
    pub adder: &'a MethodDef<'a>,
    pub remover: &'a MethodDef<'a>,
    pub backing_field: Option<&'a FieldDef<'a>>,
}

impl<'a> EventDef<'a> {
    pub(crate) fn ty(&self) -> Type<'a> {
        let handler = self.adder.signature().params.first();
        handler.map_or_else(|| self.owner.symbols.error_type(), |param| param.ty)
    }
}

/// A field of a constructed type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field<'a> {
    pub def: &'a FieldDef<'a>,
    /// An instance of `def.owner`.
    pub owner: Type<'a>,
}

impl<'a> Field<'a> {
    pub(crate) fn ty(self) -> Type<'a> {
        self.owner.apply(self.def.ty())
    }
}

/// A property or indexer of a constructed type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Property<'a> {
    pub def: &'a PropertyDef<'a>,
    /// An instance of `def.owner`.
    pub owner: Type<'a>,
}

impl<'a> Property<'a> {
    pub(crate) fn ty(self) -> Type<'a> {
        self.owner.apply(self.def.ty())
    }

    /// Its own, or else that of the property that it overrides.
    pub(crate) fn getter(self) -> Option<Method<'a>> {
        self.accessor(|def| def.getter)
    }

    /// Its own, or else that of the property that it overrides.
    pub(crate) fn setter(self) -> Option<Method<'a>> {
        self.accessor(|def| def.setter)
    }

    fn accessor(
        self,
        pick: fn(&PropertyDef<'a>) -> Option<&'a MethodDef<'a>>,
    ) -> Option<Method<'a>> {
        let mut chain = std::iter::successors(Some(self), |property| property.overridden());
        chain.find_map(|property| Some(pick(property.def)?.on(property.owner)))
    }

    pub(crate) fn has_params_of(self, other: Property<'a>) -> bool {
        let types = |of: Self| of.def.params().iter().map(move |param| of.owner.apply(param.ty));
        types(self).eq(types(other))
    }

    pub(crate) fn overridden(self) -> Option<Property<'a>> {
        let bases = self.owner.base().filter(|_| self.def.is_override())?.and_bases();
        let name = MemberDef::Property(self.def).lookup_name();
        let mut namesakes = bases.flat_map(|base| base.properties(name));
        namesakes.find(|&other| other.def.access != Access::Private && self.has_params_of(other))
    }
}

/// The members that a type itself declares, whoever may use them.
impl<'a> Type<'a> {
    pub(crate) fn members(self, name: &str) -> &'a [MemberDef<'a>] {
        self.def().map_or(&[], |def| def.members().named(name))
    }

    pub(crate) fn field(self, name: &str) -> Option<Field<'a>> {
        let def = self.members(name).iter().find_map(|member| member.field())?;
        Some(Field { def, owner: self })
    }

    pub(crate) fn properties(self, name: &str) -> impl Iterator<Item = Property<'a>> + use<'a> {
        let defs = self.members(name).iter().filter_map(|member| member.property());
        defs.map(move |def| Property { def, owner: self })
    }

    /// Accessors are among them, as `get_Length`.
    pub(crate) fn methods(self, name: &str) -> impl Iterator<Item = Method<'a>> + use<'a> {
        let defs = self.members(name).iter().filter_map(|member| member.method());
        defs.map(move |def| def.on(self))
    }

    /// The method that takes exactly `params` and has no type parameters. One that takes them all
    /// by value comes first.
    pub(crate) fn method(self, name: &str, params: &[Type<'a>]) -> Option<Method<'a>> {
        let mut matching = self.methods(name).filter(|method| {
            method.def.type_params().is_empty() && method.param_types().eq(params.iter().copied())
        });
        let is_by_value =
            |method: &Method<'a>| method.def.params().iter().all(|param| !param.ref_kind.is_ref());
        let first = matching.next()?;
        Some(std::iter::once(first).chain(matching).find(is_by_value).unwrap_or(first))
    }

    /// A delegate's `Invoke`.
    pub(crate) fn invoke_method(self) -> Option<Method<'a>> {
        self.methods("Invoke").next().filter(|_| self.is_delegate())
    }
}
