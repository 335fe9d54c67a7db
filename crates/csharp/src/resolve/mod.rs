//! What the names of types and namespaces mean where they are written.

mod access;
mod imports;
mod names;
mod signatures;
mod supertypes;
mod types;

pub(crate) use access::is_accessible;
use imports::Usings;
pub(crate) use signatures::SignatureSyntax;
pub(crate) use supertypes::resolve_supertypes;
pub(crate) use types::OMITTED_ARGUMENT;

use crate::compilation::Compilation;
use crate::symbols::{Namespace, Symbols, Type, TypeDef, TypeParam};
use crate::syntax::tree::Using;

/// A place in the source, as far as declarations go: locals are the binder's.
pub(crate) struct Scope<'a> {
    pub compilation: &'a Compilation<'a>,
    pub parent: Option<&'a Scope<'a>>,
    pub kind: ScopeKind<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum ScopeKind<'a> {
    Namespace(&'a Namespace<'a>, Option<&'a Usings<'a>>),
    /// A type's list of bases, which sees its type parameters but not its members.
    TypeHeader(&'a TypeDef<'a>),
    Type(&'a TypeDef<'a>),
    Method(&'a [&'a TypeParam<'a>]),
}

/// What a name outside an expression can stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entity<'a> {
    Namespace(&'a Namespace<'a>),
    Type(Type<'a>),
}

impl<'a> Scope<'a> {
    pub(crate) fn of_file(compilation: &'a Compilation<'a>, usings: &'a [Using<'a>]) -> &'a Self {
        let symbols = compilation.symbols;
        let kind = ScopeKind::Namespace(symbols.global, Some(symbols.alloc(Usings::new(usings))));
        symbols.alloc(Scope { compilation, parent: None, kind })
    }

    pub(crate) fn in_namespace(
        &'a self,
        namespace: &'a Namespace<'a>,
        usings: &'a [Using<'a>],
    ) -> &'a Self {
        let usings = (!usings.is_empty()).then(|| self.symbols().alloc(Usings::new(usings)));
        self.nested(ScopeKind::Namespace(namespace, usings))
    }

    pub(crate) fn with_type_params(&'a self, params: &'a [&'a TypeParam<'a>]) -> &'a Self {
        if params.is_empty() { self } else { self.nested(ScopeKind::Method(params)) }
    }

    pub(crate) fn nested(&'a self, kind: ScopeKind<'a>) -> &'a Self {
        self.symbols().alloc(Scope { compilation: self.compilation, parent: Some(self), kind })
    }

    pub(crate) fn symbols(&self) -> &'a Symbols<'a> {
        self.compilation.symbols
    }

    /// This scope, then those around it.
    pub(crate) fn chain(&'a self) -> impl Iterator<Item = &'a Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// The innermost type around this place.
    pub(crate) fn owner(&'a self) -> Option<&'a TypeDef<'a>> {
        self.chain().find_map(|scope| match scope.kind {
            ScopeKind::Type(def) | ScopeKind::TypeHeader(def) => Some(def),
            ScopeKind::Namespace(..) | ScopeKind::Method(_) => None,
        })
    }
}
