//! Bound statements.

use std::cell::Cell;

use ilkit_diagnostic::Span;

use super::{Expr, Function, Pattern, Variable};
use crate::symbols::{Method, Type, by_address};

/// The locals of a scope, in the order of declaration. Closures get fresh ones each time it is
/// entered. Those that expressions declare, as `out var x` does, are among them.
pub(crate) type Locals<'a> = &'a [&'a Variable<'a>];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<'a> {
    pub locals: Locals<'a>,
    pub statements: &'a [Stmt<'a>],
    /// From brace to brace, if it was written with any.
    pub braces: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub span: Span,
}

by_address!(Label);

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind<'a> {
    Empty,
    Block(&'a Block<'a>),
    /// A value that it has is dropped. A local's initialiser is an `Assign` or `RefAssign`.
    Expr(&'a Expr<'a>),
    /// It can be called from anywhere in its block, before this too.
    LocalFunction(&'a Function<'a>),
    Label(&'a Label<'a>),
    Goto(&'a Label<'a>),
    /// Of the innermost loop or `switch`.
    Break,
    Continue,
    If(&'a Expr<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    While(&'a Loop<'a>),
    Do(&'a Loop<'a>),
    /// The locals that the initialisers declare, the initialisers, and the rest.
    For(Locals<'a>, &'a [Stmt<'a>], &'a Loop<'a>),
    Foreach(&'a Foreach<'a>),
    Switch(&'a Switch<'a>),
    /// A cell, because a lambda's body is bound before the type of its result is known. A function
    /// that returns a reference has a `Ref` here.
    Return(Option<&'a Cell<Expr<'a>>>),
    Throw(Option<&'a Expr<'a>>),
    YieldReturn(&'a Expr<'a>),
    YieldBreak,
    Try(&'a Block<'a>, &'a [Catch<'a>], Option<&'a Block<'a>>),
    Using(&'a Using<'a>),
    /// On a reference; a `System.Threading.Lock` is a `Using` of its scope.
    Lock(&'a Expr<'a>, &'a Stmt<'a>),
    Fixed(&'a Fixed<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop<'a> {
    /// Those of the condition and the steps: fresh in each round.
    pub locals: Locals<'a>,
    /// Only a `for` may have none.
    pub condition: Option<Expr<'a>>,
    pub steps: &'a [Stmt<'a>],
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foreach<'a> {
    pub collection: Expr<'a>,
    pub iteration: Iteration<'a>,
    /// Fresh in each round.
    pub locals: Locals<'a>,
    /// An alias for the element, which `assignment` reads once.
    pub element: &'a Variable<'a>,
    /// Converts the element and gives it to the loop's variables: an `Assign`, a `RefAssign` or a
    /// deconstruction. Its span is that of their declaration.
    pub assignment: Expr<'a>,
    pub in_span: Span,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Iteration<'a> {
    /// Of any rank.
    Array,
    String,
    /// `Span<T>` or `ReadOnlySpan<T>`.
    Span,
    Enumerator(&'a Enumerator<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enumerator<'a> {
    /// An alias for the collection, which `start` reads once.
    pub collection: &'a Variable<'a>,
    /// The call of `GetEnumerator`.
    pub start: Expr<'a>,
    /// An alias for the variable that holds the enumerator, which these two read.
    pub enumerator: &'a Variable<'a>,
    pub move_next: Expr<'a>,
    pub current: Expr<'a>,
    pub disposal: Option<Disposal<'a>>,
}

/// How an enumerator or a resource is disposed of, unless it is null.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Disposal<'a> {
    /// Its type, or the `T` of its `T?`, implements `IDisposable`.
    Interface,
    /// Its type does not, but a derived one might.
    IfDisposable,
    /// A `ref struct`'s own `Dispose`, which has no parameters.
    Pattern(Method<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch<'a> {
    pub value: Expr<'a>,
    /// Those of all the sections and their labels.
    pub locals: Locals<'a>,
    pub sections: &'a [SwitchSection<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SwitchSection<'a> {
    /// What `goto case` and `goto default` go to.
    pub label: &'a Label<'a>,
    pub cases: &'a [Case<'a>],
    pub is_default: bool,
    pub statements: &'a [Stmt<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Case<'a> {
    pub pattern: Pattern<'a>,
    pub guard: Option<Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Catch<'a> {
    /// Missing in a bare `catch`.
    pub ty: Option<Type<'a>>,
    /// It is the first of `locals`; the rest are the filter's.
    pub variable: Option<&'a Variable<'a>>,
    pub locals: Locals<'a>,
    pub filter: Option<Expr<'a>>,
    pub block: &'a Block<'a>,
    pub span: Span,
}

/// One resource. `using var` has the rest of its block as its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Using<'a> {
    /// A local of a block around this statement.
    pub variable: Option<&'a Variable<'a>>,
    pub resource: Expr<'a>,
    pub disposal: Disposal<'a>,
    pub body: Stmt<'a>,
}

/// One pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixed<'a> {
    /// A local of a block around this statement.
    pub pointer: &'a Variable<'a>,
    pub pinned: Pinned<'a>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pinned<'a> {
    /// `&variable`
    Variable(Expr<'a>),
    /// The pointer is null if the array is null or empty.
    Array(Expr<'a>),
    /// A value, and its `GetPinnableReference`, which has no parameters. The pointer is null if the
    /// value is.
    Pinnable(Expr<'a>, Method<'a>),
}
