//! The scopes of locals, and the functions that they belong to.

use std::cell::{Cell, RefCell};

use bumpalo::collections::Vec as ArenaVec;
use ilkit_diagnostic::Span;

use super::operand::Operand;
use super::{Binder, Env};
use crate::bound::{Expr, ExprKind, Locals, Stmt, Variable, VariableKind};
use crate::symbols::{MethodDef, RefKind, Symbols, Type, by_address, error};
use crate::syntax::tree::Ident;

pub(super) struct FunctionState<'a> {
    pub parent: Option<&'a FunctionState<'a>>,
    pub returns: Returns<'a>,
    /// A lambda or local function that may capture nothing.
    pub is_static: bool,
    pub is_lambda: Cell<bool>,
    /// The `return`s that wait for the type of the result.
    pub pending: RefCell<ArenaVec<'a, PendingReturn<'a>>>,
    /// Local functions that the binder made, to go at the end of the body.
    pub helpers: RefCell<ArenaVec<'a, Stmt<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Returns<'a> {
    Declared(RefKind, Type<'a>),
    Yields(Type<'a>),
    Inferred,
}

#[derive(Clone, Copy)]
pub(super) enum PendingReturn<'a> {
    Nothing(Span),
    Value(Operand<'a>, &'a Cell<Expr<'a>>),
}

impl<'a> FunctionState<'a> {
    pub(super) fn new(
        symbols: &Symbols<'a>,
        parent: Option<&'a FunctionState<'a>>,
        returns: Returns<'a>,
        is_static: bool,
    ) -> &'a Self {
        let pending = ArenaVec::new_in(symbols.arena);
        let helpers = ArenaVec::new_in(symbols.arena);
        symbols.alloc(Self {
            parent,
            returns,
            is_static,
            is_lambda: Cell::new(false),
            pending: pending.into(),
            helpers: helpers.into(),
        })
    }

    /// This function, then those around it.
    pub(super) fn chain(&'a self) -> impl Iterator<Item = &'a FunctionState<'a>> {
        std::iter::successors(Some(self), |function| function.parent)
    }
}

pub(super) struct LocalScope<'a> {
    name: &'static str,
    parent: Option<&'a LocalScope<'a>>,
    pub function: &'a FunctionState<'a>,
    variables: RefCell<ArenaVec<'a, &'a Variable<'a>>>,
    /// It has no list of locals to add to, or no longer: they go to the scope around it.
    is_closed: Cell<bool>,
    /// It is around one statement, which has declared no name.
    is_bare: Cell<bool>,
}

by_address!(LocalScope);

impl<'a> LocalScope<'a> {
    pub(super) fn new(
        symbols: &Symbols<'a>,
        parent: Option<&'a LocalScope<'a>>,
        function: &'a FunctionState<'a>,
    ) -> &'a Self {
        let variables = ArenaVec::new_in(symbols.arena).into();
        symbols.alloc(Self {
            name: "scope",
            parent,
            function,
            variables,
            is_closed: Cell::new(false),
            is_bare: Cell::new(false),
        })
    }

    pub(super) fn chain(&'a self) -> impl Iterator<Item = &'a LocalScope<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// The scopes of the same function.
    pub(super) fn own_chain(&'a self) -> impl Iterator<Item = &'a LocalScope<'a>> {
        self.chain().take_while(|scope| std::ptr::eq(scope.function, self.function))
    }

    pub(super) fn close(&self, symbols: &Symbols<'a>) -> Locals<'a> {
        self.is_closed.set(true);
        symbols.slice(&self.variables.borrow())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    /// A variable, a constant, or a query's range variable.
    Value(Expr<'a>),
    Function(&'a MethodDef<'a>),
    /// A local whose declaration is still to come.
    Later(Span),
}

impl Entry<'_> {
    fn span(&self) -> Option<Span> {
        match self {
            Entry::Value(value) => Some(value.span),
            Entry::Function(def) => def.origin.span(),
            Entry::Later(span) => Some(*span),
        }
    }
}

impl<'a> Binder<'a> {
    pub(super) fn function(&self) -> &'a FunctionState<'a> {
        self.env.locals.function
    }

    pub(super) fn in_nested_function(&self) -> bool {
        self.function().parent.is_some()
    }

    /// Binds in a new scope, and gives the locals that were declared in it too.
    pub(super) fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> (T, Locals<'a>) {
        let locals = LocalScope::new(self.symbols, Some(self.env.locals), self.function());
        let bound = self.within(Env { locals, ..self.env }, bind);
        (bound, locals.close(self.symbols))
    }

    /// Binds one statement in a new scope. A scope that such a statement has left bare is passed
    /// over, so that names are found as quickly at the end of a long `else if` as at its start.
    pub(super) fn in_statement_scope<T>(
        &mut self,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> (T, Locals<'a>) {
        let here = self.env.locals;
        let locals = here.parent.filter(|_| here.is_bare.get()).unwrap_or(here);
        self.within(Env { locals, ..self.env }, |binder| {
            binder.scoped(|binder| {
                binder.env.locals.is_bare.set(true);
                bind(binder)
            })
        })
    }

    /// Binds in a new scope of names, whose locals belong to the scope around it.
    pub(super) fn with_own_names<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|binder| {
            binder.env.locals.is_closed.set(true);
            bind(binder)
        })
        .0
    }

    pub(super) fn declare_local(
        &mut self,
        name: Ident<'a>,
        kind: VariableKind,
        ref_kind: RefKind,
        ty: Type<'a>,
    ) -> &'a Variable<'a> {
        let build = self.at(name.span);
        let variable = build.variable(name.text, kind, ref_kind, ty);
        if let Some(open) = self.env.locals.chain().find(|scope| !scope.is_closed.get()) {
            open.variables.borrow_mut().push(variable);
        }
        self.declare(name, Entry::Value(build.read(variable)));
        variable
    }

    pub(super) fn declare(&mut self, name: Ident<'a>, entry: Entry<'a>) {
        let (here, text) = (self.env.locals, name.text);
        here.is_bare.set(false);
        let mut namesakes = here
            .own_chain()
            .filter_map(|scope| Some((scope, self.names.get(&(scope, text))?.span()?)));
        match namesakes.next() {
            // It was announced, and checked, when its block was entered.
            Some((home, other)) if other == name.span => {
                self.names.insert((home, text), entry);
                return;
            }
            Some((scope, other)) if scope == here && !self.is_parameter(text) => {
                let (first, second) = (other.min(name.span), other.max(name.span));
                let twice =
                    error("CS0128", second, format!("`{text}` is already declared in this scope"));
                self.symbols.report(twice.with_related(first, "first declared here"));
                if matches!(entry, Entry::Later(_)) {
                    return;
                }
            }
            Some((_, other)) => {
                let message = format!(
                    "cannot declare `{text}` here, because a scope around this one has that name"
                );
                self.symbols.report(
                    error("CS0136", name.span, message).with_related(other, "the other one"),
                );
            }
            None => {}
        }
        self.names.insert((here, text), entry);
    }

    fn is_parameter(&self, name: &'a str) -> bool {
        let Some((_, Entry::Value(value))) = self.find_local(name) else { return false };
        matches!(value.kind, ExprKind::Variable(Variable { kind: VariableKind::Parameter(_), .. }))
    }

    /// Two of one name have been reported with the signature.
    pub(super) fn declare_parameter(&mut self, name: &'a str, entry: Entry<'a>) {
        self.names.insert((self.env.locals, name), entry);
    }

    pub(super) fn find_local(&self, name: &'a str) -> Option<(&'a LocalScope<'a>, Entry<'a>)> {
        self.env.locals.chain().find_map(|scope| Some((scope, *self.names.get(&(scope, name))?)))
    }

    /// A use of a local value, which may be a capture.
    pub(super) fn use_local(
        &self,
        home: &'a LocalScope<'a>,
        value: Expr<'a>,
        name: Ident<'a>,
    ) -> Expr<'a> {
        let (span, text) = (name.span, name.text);
        let ExprKind::Variable(variable) = value.kind else { return Expr { span, ..value } };
        let mut crossed = self
            .function()
            .chain()
            .take_while(|&function| !std::ptr::eq(function, home.function))
            .peekable();
        if crossed.peek().is_some() && !self.env.in_nameof {
            if crossed.any(|function| function.is_static) {
                return self.fail(
                    "CS8820",
                    span,
                    format!("a `static` function cannot use `{text}`"),
                );
            }
            if variable.ref_kind.is_ref()
                || variable.ty().is_ref_struct()
                || variable.kind == VariableKind::Fixed
            {
                let code = match variable.kind {
                    VariableKind::Parameter(_) => "CS1628",
                    VariableKind::Fixed => "CS1764",
                    _ => "CS8175",
                };
                let message = format!(
                    "a lambda or local function cannot use `{text}`, which is or holds a reference to a variable"
                );
                return self.fail(code, span, message);
            }
        }
        self.at(span).read(variable)
    }

    pub(super) fn local_names(&self) -> Vec<&'a str> {
        let visible = self
            .names
            .keys()
            .filter(|(scope, _)| self.env.locals.chain().any(|other| other == *scope));
        let mut names: Vec<_> = visible.map(|&(_, name)| name).collect();
        names.sort_unstable();
        names
    }
}
