//! Whatever text refers to, stored once however often it is written.
//!
//! The parser resolves nothing: it hands out a [`SymbolId`] where a token will go, and the linker
//! turns each into its token once. That is what lets pieces of a text be parsed side by side.

use std::hash::{Hash, Hasher};

use ilkit_diagnostic::Span;
use ilkit_metadata::{Signature, Token, TypeDefOrRef, TypeRefId, TypeSig};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::syntax::Name;

/// How many pieces a text may be parsed in.
pub(crate) const MOST_PIECES: usize = 1 << PIECE_BITS;
const PIECE_BITS: u32 = 3;

/// Names a [`Symbol`] of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolId(pub(crate) u32);

impl SymbolId {
    pub(crate) fn piece(self) -> usize {
        self.0 as usize % MOST_PIECES
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize / MOST_PIECES
    }

    /// What stands for this type in a signature until it is linked.
    pub(crate) fn as_row(self) -> TypeDefOrRef {
        TypeRefId(self.0).into()
    }

    pub(crate) fn of_row(row: TypeDefOrRef) -> Self {
        match row {
            TypeDefOrRef::TypeRef(TypeRefId(id)) => Self(id),
            _ => unreachable!("the parser names types by `as_row` alone"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol<'a> {
    /// `[name]`
    Assembly(Name<'a>),
    /// `[.module name]`
    Module(Name<'a>),
    /// A type by its name.
    Class(Scope, TypeName<'a>),
    /// Any other type.
    Spec(TypeSig),
    /// A field or method; a global one has no owner.
    Member { owner: Option<SymbolId>, name: Name<'a>, signature: SymbolId },
    /// A generic method with its arguments, which are a signature.
    Instance { method: SymbolId, arguments: SymbolId },
    /// A blob, which has no token.
    Signature(Box<Signature>),
    /// The row for the signature of a call site or of a method's locals.
    StandAlone(SymbolId),
    /// The operand of `ldstr`.
    String(Vec<u16>),
    /// `mdtoken(n)`
    Token(Token),
}

/// Where to look for a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// Among the definitions of this module.
    Here,
    /// In the library that holds `System.Object`, be it this one or another.
    Core,
    /// `[*]`: wherever this assembly's exported types say.
    Exported,
    /// In an assembly, a module or another type.
    Within(SymbolId),
}

/// The name of a type, with its namespace.
#[derive(Clone, Debug, Eq)]
pub(crate) struct TypeName<'a> {
    pub(crate) full: Name<'a>,
    /// Where the name proper starts, if that is not after the last dot.
    pub(crate) name_start: Option<u32>,
}

impl<'a> TypeName<'a> {
    pub(crate) fn new(full: impl Into<Name<'a>>) -> Self {
        Self { full: full.into(), name_start: None }
    }

    /// The namespace and the name.
    pub(crate) fn parts(&self) -> (&str, &str) {
        let start = self.name_start.map(|start| start as usize).unwrap_or_else(|| {
            // As in .NET, the second of two dots belongs to the name.
            match self.full.rfind('.') {
                Some(dot) if self.full[..dot].ends_with('.') => dot,
                Some(dot) if dot > 0 => dot + 1,
                _ => 0,
            }
        });
        (&self.full[..start.saturating_sub(1)], &self.full[start..])
    }
}

impl PartialEq for TypeName<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.full == other.full
    }
}

impl Hash for TypeName<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.full.hash(state);
    }
}

/// The symbols of one piece, each with the place where it was first written.
#[derive(Debug, Default)]
pub(crate) struct Symbols<'a> {
    piece: usize,
    entries: IndexMap<Symbol<'a>, Span, FxBuildHasher>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn of_piece(piece: usize) -> Self {
        Self { piece, entries: IndexMap::default() }
    }

    pub(crate) fn intern(&mut self, symbol: Symbol<'a>, span: Span) -> SymbolId {
        let entry = self.entries.entry(symbol);
        let index = entry.index();
        entry.or_insert(span);
        SymbolId((index * MOST_PIECES + self.piece) as u32)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn get(&self, id: SymbolId) -> (&Symbol<'a>, Span) {
        let (symbol, &span) = self.entries.get_index(id.index()).expect("the id is of this piece");
        (symbol, span)
    }

    /// The full name of the class that owns a member.
    pub(crate) fn owner_name(&self, member: SymbolId) -> Option<&str> {
        let Symbol::Member { owner, .. } = *self.get(member).0 else { return None };
        let Symbol::Class(_, name) = self.get(owner?).0 else { return None };
        Some(&name.full)
    }

    /// The signature of a member, of an instance of one, or of a call site.
    pub(crate) fn signature(&self, id: SymbolId) -> Option<&Signature> {
        match *self.get(id).0 {
            Symbol::Signature(ref signature) => Some(signature),
            Symbol::Member { signature: inner, .. }
            | Symbol::Instance { method: inner, .. }
            | Symbol::StandAlone(inner) => self.signature(inner),
            _ => None,
        }
    }
}
