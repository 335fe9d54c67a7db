//! Namespaces, types and members, whether declared in source or read from a reference.
//!
//! Symbols live in the compilation's arena and are compared by address, so nothing that is written
//! may depend on the order of a map keyed by them. What a reference holds is read when it is first
//! asked for; `declare` fills in the same cells for the symbols of the source.

mod definition;
mod display;
mod import;
mod index;
mod known;
mod limits;
mod marks;
mod members;
mod methods;
mod namesakes;
mod namespace;
mod relations;
mod types;

use std::cell::{Cell, RefCell};

use bumpalo::Bump;
pub(crate) use definition::*;
use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::Image;
pub(crate) use import::Assembly;
pub(crate) use index::NameIndex;
pub(crate) use known::Known;
use limits::Limits;
pub(crate) use limits::MAX_SUPERTYPES;
pub(crate) use marks::*;
pub(crate) use members::*;
pub(crate) use methods::*;
pub(crate) use namespace::*;
use rustc_hash::FxHashMap;
pub(crate) use types::*;

pub(crate) use crate::syntax::tree::{Modifiers, RefKind, TypeCategory, Variance};

/// Compares and hashes symbols by address.
macro_rules! by_address {
    ($($symbol:ident),*) => {$(
        impl PartialEq for $symbol<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $symbol<'_> {}

        impl std::hash::Hash for $symbol<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $symbol<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name)
            }
        }
    )*};
}
pub(crate) use by_address;

/// All the symbols of one compilation, and what is wrong with it.
pub(crate) struct Symbols<'a> {
    pub arena: &'a Bump,
    pub global: &'a Namespace<'a>,
    namespace_entries: RefCell<FxHashMap<(&'a Namespace<'a>, &'a str), NamespaceEntry<'a>>>,
    interned: RefCell<FxHashMap<&'a [usize], Type<'a>>>,
    known: [Cell<Option<&'a TypeDef<'a>>>; Known::ALL.len()],
    diagnostics: RefCell<Vec<Diagnostic>>,
    gap_note: Option<&'static str>,
    limits: Limits,
    namesakes: namesakes::Namesakes<'a>,
}

impl<'a> Symbols<'a> {
    pub(crate) fn new(arena: &'a Bump, gap_note: Option<&'static str>) -> Self {
        Self {
            arena,
            global: arena.alloc(Namespace::new(arena, "", "", None)),
            namespace_entries: RefCell::default(),
            interned: RefCell::default(),
            known: [const { Cell::new(None) }; Known::ALL.len()],
            diagnostics: RefCell::default(),
            gap_note,
            limits: Limits::default(),
            namesakes: namesakes::Namesakes::default(),
        }
    }

    /// Makes the public types of a reference visible. `position` is its place among the references.
    pub(crate) fn add_reference(&'a self, position: usize, image: &'a Image<'a>) {
        Assembly::import(self, position, image);
    }

    pub(crate) fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub(crate) fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    pub(crate) fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> &'a [T] {
        bumpalo::collections::Vec::from_iter_in(items, self.arena).into_bump_slice()
    }

    pub(crate) fn text(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// Text as a C# string holds it.
    pub(crate) fn utf16(&self, text: &str) -> &'a [u16] {
        self.collect(text.encode_utf16())
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// Reports an error under Roslyn's number for it.
    pub(crate) fn error(&self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(error(code, span, message));
    }

    /// Reports a part of the language that this compiler leaves out.
    pub(crate) fn unsupported(&self, span: Span, what: &str) {
        self.report(Diagnostic::error(format!("ilkit does not support {what}")).at(span));
    }

    /// Notes that a whole class library might have `name`, if that is in .NET's style of names.
    pub(crate) fn note_missing_name(&self, mut missing: Diagnostic, name: &str) -> Diagnostic {
        missing.notes.extend(
            self.gap_note.filter(|_| name.starts_with(char::is_uppercase)).map(String::from),
        );
        missing
    }

    /// Notes that `owner` might have more members in a whole class library.
    pub(crate) fn note_missing_member(
        &self,
        mut missing: Diagnostic,
        owner: Type<'a>,
    ) -> Diagnostic {
        let is_declared_here = owner.def().is_some_and(TypeDef::is_source);
        missing.notes.extend(self.gap_note.filter(|_| !is_declared_here).map(String::from));
        missing
    }

    pub(crate) fn diagnostic_count(&self) -> usize {
        self.diagnostics.borrow().len()
    }

    /// Whether an error is to come with what may have been meant. That takes a look at every name,
    /// and nobody reads further than the first few errors.
    pub(crate) fn makes_suggestions(&self) -> bool {
        const MAX_SUGGESTIONS: usize = 20;
        self.diagnostic_count() <= MAX_SUGGESTIONS
    }

    /// Takes back what was reported since there were `count` diagnostics.
    pub(crate) fn take_diagnostics_from(&self, count: usize) -> Vec<Diagnostic> {
        self.diagnostics.borrow_mut().split_off(count)
    }

    pub(crate) fn has_errors_from(&self, count: usize) -> bool {
        self.has_given_up() || self.diagnostics.borrow()[count..].iter().any(Diagnostic::is_error)
    }
}

/// An error under Roslyn's number for it.
pub(crate) fn error(code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).with_code(code).at(span)
}
