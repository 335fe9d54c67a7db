//! Whatever text refers to, stored once however often it is written.
//!
//! The parser resolves nothing: it hands out a [`SymbolId`] where a token will go, and the linker
//! turns each into its token once. That is what lets pieces of a text be parsed side by side.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use ilkit_diagnostic::Span;
use ilkit_metadata::{MethodSig, Signature, Token, TypeDefOrRef, TypeRefId, TypeSpecId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::pool::Pool;
use crate::signatures::{SignatureId, Signatures};
use crate::syntax::{Name, Unit};

/// How many pieces a text may be parsed in.
pub(crate) const MOST_PIECES: usize = 16;

/// How many symbols a piece may have: an id must fit where a signature has a row.
pub(crate) const MOST_SYMBOLS: usize = (1 << 27) / MOST_PIECES;

/// A piece, and an index into one of its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceIndex(u32);

impl PieceIndex {
    pub(crate) fn new(piece: usize, index: usize) -> Self {
        Self((index * MOST_PIECES + piece) as u32)
    }

    pub(crate) fn piece(self) -> usize {
        self.0 as usize % MOST_PIECES
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize / MOST_PIECES
    }
}

/// A value for each entry of one kind of table, in every piece.
#[derive(Clone)]
pub(crate) struct PerPiece<T>(Vec<Vec<T>>);

impl<T> Default for PerPiece<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> PerPiece<T> {
    pub(crate) fn from_fn<'u>(
        units: &'u [Unit],
        values: impl FnMut(&'u Symbols) -> Vec<T>,
    ) -> Self {
        Self(units.iter().map(|unit| &unit.symbols).map(values).collect())
    }

    pub(crate) fn new(units: &[Unit], count: impl Fn(&Symbols) -> usize, initial: T) -> Self {
        Self::from_fn(units, |symbols| vec![initial.clone(); count(symbols)])
    }
}

impl<T> Index<PieceIndex> for PerPiece<T> {
    type Output = T;

    fn index(&self, at: PieceIndex) -> &T {
        &self.0[at.piece()][at.index()]
    }
}

impl<T> IndexMut<PieceIndex> for PerPiece<T> {
    fn index_mut(&mut self, at: PieceIndex) -> &mut T {
        &mut self.0[at.piece()][at.index()]
    }
}

/// Names the name of a member or a parameter, of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NameId(pub(crate) PieceIndex);

/// Names a [`Symbol`] of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolId(pub(crate) PieceIndex);

impl SymbolId {
    /// What stands for this symbol in a clause until it is linked.
    pub(crate) fn as_token(self) -> Token {
        Token(self.0.0)
    }

    pub(crate) fn of_token(token: Token) -> Self {
        Self(PieceIndex(token.0))
    }

    /// What stands for this type in a signature until it is linked.
    pub(crate) fn as_row(self) -> TypeDefOrRef {
        TypeRefId(self.0.0).into()
    }

    /// The same, where the text does not say whether it is a class or a value type.
    pub(crate) fn as_row_of_any_kind(self) -> TypeDefOrRef {
        TypeSpecId(self.0.0).into()
    }

    pub(crate) fn is_of_any_kind(row: TypeDefOrRef) -> bool {
        matches!(row, TypeDefOrRef::TypeSpec(_))
    }

    pub(crate) fn of_row(row: TypeDefOrRef) -> Self {
        match row {
            TypeDefOrRef::TypeRef(TypeRefId(id)) | TypeDefOrRef::TypeSpec(TypeSpecId(id)) => {
                Self(PieceIndex(id))
            }
            TypeDefOrRef::TypeDef(_) => unreachable!("no symbol stands as such a row"),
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
    Spec(SignatureId),
    /// A field or method; a global one has no owner.
    Member { owner: Option<SymbolId>, name: NameId, signature: SignatureId },
    /// A generic method with its arguments.
    Instance { method: SymbolId, arguments: SignatureId },
    /// The row for the signature of a call site or of a method's locals.
    StandAlone(SignatureId),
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
    pub(crate) signatures: Signatures,
    names: Pool,
    entries: IndexMap<Symbol<'a>, Span, FxBuildHasher>,
}

impl<'a> Symbols<'a> {
    /// With room for what a disassembly of `size` bytes is likely to name.
    pub(crate) fn of_piece(piece: usize, size: usize) -> Self {
        Self {
            piece,
            signatures: Signatures::of_piece(piece, size / 1024),
            names: Pool::with_capacity(size / 512),
            entries: IndexMap::with_capacity_and_hasher(size / 384, FxBuildHasher),
        }
    }

    pub(crate) fn intern(&mut self, symbol: Symbol<'a>, span: Span) -> SymbolId {
        let entry = self.entries.entry(symbol);
        let index = entry.index();
        entry.or_insert(span);
        SymbolId(PieceIndex::new(self.piece, index))
    }

    pub(crate) fn intern_name(&mut self, name: &str) -> NameId {
        NameId(PieceIndex::new(self.piece, self.names.intern(name.as_bytes())))
    }

    pub(crate) fn name(&self, id: NameId) -> &str {
        str::from_utf8(self.names.get(id.0.index())).expect("it was added as text")
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let all = str::from_utf8(&self.names.bytes).expect("they were added as text");
        (0..self.names.len()).map(|index| &all[self.names.range(index)])
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = SymbolId> {
        (0..self.len()).map(|index| SymbolId(PieceIndex::new(self.piece, index)))
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn get(&self, id: SymbolId) -> (&Symbol<'a>, Span) {
        let (symbol, &span) =
            self.entries.get_index(id.0.index()).expect("the id is of this piece");
        (symbol, span)
    }

    /// The full name of the class that owns a member.
    pub(crate) fn owner_name(&self, member: SymbolId) -> Option<&str> {
        let Symbol::Member { owner, .. } = *self.get(member).0 else { return None };
        let Symbol::Class(_, name) = self.get(owner?).0 else { return None };
        Some(&name.full)
    }

    /// The signature of a method, of an instance of one, or of a call site.
    pub(crate) fn callee(&self, id: SymbolId) -> Option<MethodSig> {
        match *self.get(id).0 {
            Symbol::Instance { method, .. } => self.callee(method),
            Symbol::Member { signature, .. } | Symbol::StandAlone(signature) => {
                self.method(signature)
            }
            _ => None,
        }
    }

    pub(crate) fn method(&self, id: SignatureId) -> Option<MethodSig> {
        let Signature::Method(method) = self.signatures.decode(id)? else { return None };
        Some(method)
    }
}
