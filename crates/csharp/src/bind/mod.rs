//! Syntax to the bound tree: what each name, call, operator and conversion in a body means.
//!
//! A fault is reported once, and its node becomes an error that the rest accepts in silence.

mod assignment;
mod attributes;
mod calls;
mod constants;
mod constructors;
mod convert;
mod creation;
mod deconstruction;
mod escapes;
mod expressions;
mod functions;
mod indexing;
mod inline_arrays;
mod interpolation;
mod lambdas;
mod locals;
mod lookup;
mod members;
mod names;
mod nulls;
mod operand;
mod operators;
mod patterns;
mod queries;
mod statements;
mod tuples;
mod writability;

pub(crate) use calls::OverloadSets;
pub(crate) use constants::evaluate_constant;
pub(crate) use constructors::FieldInitializer;
pub(crate) use functions::{MethodSource, any_statement};
use ilkit_diagnostic::{Diagnostic, Span};
use locals::{Entry, FunctionState, LocalScope, Returns};
use rustc_hash::{FxHashMap, FxHashSet};
use statements::{Region, SwitchLabels};

use crate::bound::{Build, Expr, Label, Variable};
use crate::compilation::Compilation;
use crate::resolve::Scope;
use crate::symbols::{FieldDef, Known, MethodDef, Symbols, Type, TypeDef, error};

/// What it costs to bind an expression or to choose an overload, where a test of types costs 1.
const BINDING_STEPS: usize = 10;

/// Binds one member's body, or one constant or attribute.
pub(crate) struct Binder<'a> {
    compilation: &'a Compilation<'a>,
    symbols: &'a Symbols<'a>,
    /// The member that is being bound, and never a lambda or local function in it.
    method: Option<&'a MethodDef<'a>>,
    /// What `[CallerMemberName]` gives.
    member_name: &'a str,
    /// What `field` stands for.
    backing_field: Option<&'a FieldDef<'a>>,
    /// There, the members of all enums are plain numbers.
    is_in_enum_member: bool,
    env: Env<'a>,
    names: FxHashMap<(&'a LocalScope<'a>, &'a str), Entry<'a>>,
    labels: FxHashMap<(&'a LocalScope<'a>, &'a str), &'a Label<'a>>,
    /// The locals that refer to memory of their own frame.
    frame_bound: FxHashSet<&'a Variable<'a>>,
    /// What each trial of a lambda had to say, which counts only if that trial is chosen.
    held_diagnostics: Vec<Vec<Diagnostic>>,
    /// Of each `switch` statement so far.
    switches: Vec<SwitchLabels<'a>>,
    /// Each `goto` so far, and where it goes.
    gotos: Vec<(Span, &'a Label<'a>)>,
    is_in_task: bool,
}

/// All that depends on the place in the body. What is bound late keeps a copy.
#[derive(Clone, Copy)]
struct Env<'a> {
    scope: &'a Scope<'a>,
    locals: &'a LocalScope<'a>,
    this: This,
    overflow: Overflow,
    is_unsafe: bool,
    in_nameof: bool,
    region: Region,
    /// The innermost `finally` block of this function.
    finally: Option<Span>,
    /// The innermost one, by its place in [`Binder::switches`].
    switch: Option<usize>,
    /// The `a` of `a?.b`, while `.b` is bound.
    conditional_receiver: Option<&'a Expr<'a>>,
}

impl<'a> Env<'a> {
    /// At the start of a function, which no jump can leave.
    fn entering(self, locals: &'a LocalScope<'a>) -> Self {
        Self { locals, region: Region::empty(), finally: None, switch: None, ..self }
    }
}

/// Whether there is a `this`, or why not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum This {
    Available,
    Static,
    InFieldInitializer,
    InConstructorInitializer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overflow {
    /// Constants are checked, and nothing else is.
    Default,
    Checked,
    Unchecked,
}

impl<'a> Binder<'a> {
    /// A binder for a place with no `this` and no locals.
    pub(crate) fn new(scope: &'a Scope<'a>) -> Self {
        let (compilation, symbols) = (scope.compilation, scope.symbols());
        let function = FunctionState::new(symbols, None, Returns::Inferred, false);
        let env = Env {
            scope,
            locals: LocalScope::new(symbols, None, function),
            this: This::Static,
            overflow: Overflow::Default,
            is_unsafe: false,
            in_nameof: false,
            region: Region::empty(),
            finally: None,
            switch: None,
            conditional_receiver: None,
        };
        Self {
            compilation,
            symbols,
            method: None,
            member_name: "",
            backing_field: None,
            is_in_enum_member: false,
            env,
            names: FxHashMap::default(),
            labels: FxHashMap::default(),
            frame_bound: FxHashSet::default(),
            held_diagnostics: Vec::new(),
            switches: Vec::new(),
            gotos: Vec::new(),
            is_in_task: false,
        }
    }

    fn at(&self, span: Span) -> Build<'a> {
        Build { symbols: self.symbols, span }
    }

    fn ty(&self, known: Known) -> Type<'a> {
        self.symbols.ty(known)
    }

    fn owner(&self) -> Option<&'a TypeDef<'a>> {
        self.env.scope.owner()
    }

    fn is_checked(&self) -> bool {
        self.env.overflow == Overflow::Checked
    }

    fn within<T>(&mut self, env: Env<'a>, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.env, env);
        let bound = bind(self);
        self.env = outer;
        bound
    }

    /// An outermost expression has an allowance of steps, which all that is within it shares.
    fn as_task<T>(&mut self, span: Span, bind: impl FnOnce(&mut Self) -> T) -> T {
        let was_in_task = std::mem::replace(&mut self.is_in_task, true);
        if !was_in_task {
            self.symbols.begin_task(span);
        }
        let bound = bind(self);
        self.is_in_task = was_in_task;
        bound
    }

    /// The result of `bind`, unless it has an error to report, which is dropped.
    fn attempt<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let count = self.symbols.diagnostic_count();
        let bound = bind(self);
        self.symbols.take_diagnostics_from(count).is_empty().then_some(bound)
    }

    /// Reports an error, and gives the node that stands for it.
    fn fail(&self, code: &'static str, span: Span, message: impl Into<String>) -> Expr<'a> {
        self.refuse(error(code, span, message), span)
    }

    fn refuse(&self, diagnostic: Diagnostic, span: Span) -> Expr<'a> {
        self.symbols.report(diagnostic);
        self.at(span).error()
    }

    fn require_unsafe(&self, span: Span) {
        if !self.env.is_unsafe {
            self.symbols.error("CS0214", span, "pointers can only be used in an `unsafe` context");
        }
    }
}
