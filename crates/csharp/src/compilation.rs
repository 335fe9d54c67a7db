//! What the passes from declarations to bound bodies share.

use std::cell::RefCell;

use ilkit_diagnostic::{Sources, Span};
use rustc_hash::FxHashMap;

use crate::bind::OverloadSets;
use crate::bound::Program;
use crate::resolve::Scope;
use crate::symbols::{FieldDef, MethodDef, Symbols, Type, TypeDef};
use crate::syntax::tree::{CompilationUnit, Expr, TypeDecl};

pub(crate) struct Compilation<'a> {
    pub symbols: &'a Symbols<'a>,
    pub sources: &'a Sources,
    pub units: &'a [CompilationUnit<'a>],
    pub program: RefCell<Program<'a>>,
    pub parts: RefCell<FxHashMap<&'a TypeDef<'a>, Vec<Part<'a>>>>,
    /// Generic types as they were written, to check against their constraints once all are known.
    pub instantiations: RefCell<Vec<(Type<'a>, Span)>>,
    /// The constants that have no value yet.
    pub constants: RefCell<FxHashMap<&'a FieldDef<'a>, PendingConstant<'a>>>,
    pub primary_constructors: RefCell<FxHashMap<&'a TypeDef<'a>, &'a MethodDef<'a>>>,
    /// The constructor that each calls with `: this(…)`.
    pub chained_constructors: RefCell<FxHashMap<&'a MethodDef<'a>, &'a MethodDef<'a>>>,
    /// The field for each parameter of a primary constructor that a member uses.
    pub captures: RefCell<FxHashMap<(&'a TypeDef<'a>, &'a str), &'a FieldDef<'a>>>,
    /// By the names of their properties.
    pub anonymous_types: RefCell<FxHashMap<Vec<&'a str>, &'a TypeDef<'a>>>,
    /// The `Invoke` of each that no `Func` or `Action` could stand for.
    pub anonymous_delegates: RefCell<FxHashMap<Shape<'a>, Vec<&'a MethodDef<'a>>>>,
    pub overload_sets: OverloadSets<'a>,
}

/// The types of a function's parameters, and that of its result.
type Shape<'a> = (&'a [Type<'a>], Type<'a>);

/// One declaration of a type, which has several if it is `partial`.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub decl: &'a TypeDecl<'a>,
    /// What is around the declaration.
    pub outside: &'a Scope<'a>,
    /// What its members see.
    pub inside: &'a Scope<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum PendingConstant<'a> {
    Written(&'a Expr<'a>, &'a Scope<'a>),
    /// A member of an enum with no value, and the member before it.
    Counted(Option<&'a FieldDef<'a>>),
    InProgress,
}

impl<'a> Compilation<'a> {
    pub(crate) fn new(
        symbols: &'a Symbols<'a>,
        sources: &'a Sources,
        units: &'a [CompilationUnit<'a>],
    ) -> Self {
        Self {
            symbols,
            sources,
            units,
            program: RefCell::default(),
            parts: RefCell::default(),
            instantiations: RefCell::default(),
            constants: RefCell::default(),
            primary_constructors: RefCell::default(),
            chained_constructors: RefCell::default(),
            captures: RefCell::default(),
            anonymous_types: RefCell::default(),
            anonymous_delegates: RefCell::default(),
            overload_sets: OverloadSets::default(),
        }
    }

    pub(crate) fn parts_of(&self, def: &'a TypeDef<'a>) -> Vec<Part<'a>> {
        self.parts.borrow().get(def).cloned().unwrap_or_default()
    }

    /// Whether a preprocessor symbol is defined in the file of `span`.
    pub(crate) fn is_defined(&self, symbol: &str, span: Span) -> bool {
        self.units.iter().any(|unit| unit.span.file == span.file && unit.symbols.contains(&symbol))
    }

    pub(crate) fn source_text(&self, span: Span) -> &'a str {
        self.sources.text(span.file).get(span.range()).unwrap_or_default()
    }
}
