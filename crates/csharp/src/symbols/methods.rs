//! Methods: as they are defined, and with their type arguments.

use std::cell::{Cell, OnceCell};

use ilkit_diagnostic::Span;
use ilkit_metadata::MethodDefId;

use super::{Access, Header, Mark, Marks, Modifiers, Origin, RefKind, Type, TypeParam};
use crate::constant::Constant;

pub(crate) const CONSTRUCTOR: &str = ".ctor";
pub(crate) const STATIC_CONSTRUCTOR: &str = ".cctor";
/// The method of a record that `with` calls.
pub(crate) const CLONE: &str = "<Clone>$";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodKind {
    Ordinary,
    /// Static ones too.
    Constructor,
    Finalizer,
    /// Conversions too.
    Operator,
    Accessor,
    /// Not among its owner's members. `STATIC` means that it may capture nothing.
    Lambda,
    /// As for a lambda.
    LocalFunction,
}

pub(crate) struct MethodDef<'a> {
    pub header: Header<'a>,
    pub kind: MethodKind,
    pub origin: Origin<'a, MethodDefId>,
    pub(super) signature: OnceCell<Signature<'a>>,
    pub marks: Cell<Marks<'a>>,
    /// Of the source: the methods that it must name in metadata as those that it stands for. They
    /// are those of an explicit implementation, a static interface member, a finalizer, or an
    /// override with a narrower result.
    pub explicitly_overrides: Cell<&'a [Method<'a>]>,
    /// Of the source: an interface's method is implemented by it, so metadata must call it virtual.
    pub implements_interface: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Signature<'a> {
    pub type_params: &'a [&'a TypeParam<'a>],
    pub params: &'a [Param<'a>],
    pub result: Type<'a>,
    pub result_ref_kind: RefKind,
    pub is_extension: bool,
    /// An `init` accessor.
    pub is_init: bool,
}

impl<'a> Signature<'a> {
    pub(crate) fn new(result: Type<'a>, params: &'a [Param<'a>]) -> Self {
        let result_ref_kind = RefKind::None;
        Self {
            type_params: &[],
            params,
            result,
            result_ref_kind,
            is_extension: false,
            is_init: false,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Param<'a> {
    pub name: &'a str,
    pub ty: Type<'a>,
    pub ref_kind: RefKind,
    pub is_params: bool,
    pub is_scoped: bool,
    pub is_optional: bool,
    /// What an optional one is given. `Null` also stands for the `default` of a struct.
    pub default: Cell<Constant<'a>>,
    pub marks: Cell<Marks<'a>>,
}

impl<'a> Param<'a> {
    pub(crate) fn new(name: &'a str, ty: Type<'a>) -> Self {
        Self {
            name,
            ty,
            ref_kind: RefKind::None,
            is_params: false,
            is_scoped: false,
            is_optional: false,
            default: Cell::new(Constant::Null),
            marks: Cell::default(),
        }
    }
}

impl<'a> MethodDef<'a> {
    pub(crate) fn new(
        header: Header<'a>,
        kind: MethodKind,
        span: Span,
        signature: Signature<'a>,
    ) -> Self {
        Self { signature: signature.into(), ..Self::unread(header, kind, Origin::Source(span)) }
    }

    pub(super) fn unread(
        header: Header<'a>,
        kind: MethodKind,
        origin: Origin<'a, MethodDefId>,
    ) -> Self {
        Self {
            header,
            kind,
            origin,
            signature: OnceCell::new(),
            marks: Cell::default(),
            explicitly_overrides: Cell::default(),
            implements_interface: Cell::new(false),
        }
    }

    pub(crate) fn signature(&self) -> &Signature<'a> {
        self.signature.get_or_init(|| match self.origin {
            Origin::Imported(assembly, id) => assembly.method_signature(self, id),
            Origin::Source(_) => unreachable!("a method of the source is made with its signature"),
        })
    }

    pub(crate) fn params(&self) -> &'a [Param<'a>] {
        self.signature().params
    }

    pub(crate) fn type_params(&self) -> &'a [&'a TypeParam<'a>] {
        self.signature().type_params
    }

    pub(crate) fn marks(&self) -> Marks<'a> {
        self.signature();
        self.marks.get()
    }

    /// Whether it leaves the struct that it is called on as it was.
    pub(crate) fn is_readonly(&self) -> bool {
        let may_write = self.kind == MethodKind::Constructor || self.signature().is_init;
        let is_marked = (self.modifiers | self.owner.modifiers).contains(Modifiers::READONLY);
        !may_write && (is_marked || self.marks().has(Mark::IsReadOnly))
    }

    /// As a member of an instance of its owner, with no type arguments yet.
    pub(crate) fn on(&'a self, owner: Type<'a>) -> Method<'a> {
        Method { def: self, owner, type_args: &[] }
    }

    /// As a member of its own type.
    pub(crate) fn as_declared(&'a self) -> Method<'a> {
        self.on(self.owner.ty())
    }
}

/// A method of a constructed type. In a bound body a generic one has its type arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Method<'a> {
    pub def: &'a MethodDef<'a>,
    /// An instance of `def.owner`.
    pub owner: Type<'a>,
    pub type_args: &'a [Type<'a>],
}

impl<'a> Method<'a> {
    pub(crate) fn with_type_args(self, type_args: &[Type<'a>]) -> Self {
        Self { type_args: self.owner.symbols().slice(type_args), ..self }
    }

    /// A type from the definition, with the owner's arguments and the method's put in.
    pub(crate) fn apply(self, declared: Type<'a>) -> Type<'a> {
        declared.substitute(&|param| match param.is_of_method {
            true => param.pick(self.def.type_params(), self.type_args),
            false => param.pick(self.def.owner.type_params, self.owner.args()),
        })
    }

    pub(crate) fn result(self) -> Type<'a> {
        self.apply(self.def.signature().result)
    }

    pub(crate) fn param_type(self, position: usize) -> Type<'a> {
        self.apply(self.def.params()[position].ty)
    }

    pub(crate) fn param_types(self) -> impl ExactSizeIterator<Item = Type<'a>> {
        self.def.params().iter().map(move |param| self.apply(param.ty))
    }

    /// `other` with this method's type parameters or arguments in place of its own.
    pub(crate) fn aligned(self, other: Method<'a>) -> Method<'a> {
        let params = self.def.type_params().iter().map(|param| self.apply(param.ty()));
        Method { type_args: self.owner.symbols().collect(params), ..other }
    }

    /// Whether the two could not be told apart by a call, `ref` from `out` aside.
    pub(crate) fn has_params_of(self, other: Method<'a>) -> bool {
        let (own, others) = (self.def.params(), other.def.params());
        own.len() == others.len()
            && self.def.type_params().len() == other.def.type_params().len()
            && own.iter().zip(others).all(|(a, b)| a.ref_kind.is_ref() == b.ref_kind.is_ref())
            && self.param_types().eq(self.aligned(other).param_types())
    }

    /// The nearest method of a base class that an `override` stands for.
    pub(crate) fn overridden(self) -> Option<Method<'a>> {
        let bases = self.owner.base().filter(|_| self.def.is_override())?.and_bases();
        let mut namesakes = bases.flat_map(|base| base.methods_like(self.def.name, self));
        let found = namesakes.find(|other| other.def.access != Access::Private);
        found.map(|method| Method { type_args: self.type_args, ..method })
    }

    /// The method that a virtual call names: the first declaration with this one's result.
    pub(crate) fn least_overridden(self) -> Method<'a> {
        let same_result = |method: &Method<'a>| self.aligned(*method).result() == self.result();
        let chain =
            std::iter::successors(Some(self), |method| method.overridden().filter(same_result));
        chain.last().unwrap_or(self)
    }
}
