//! Statements.

use ilkit_diagnostic::Span;

use super::{
    Attribute, Declarator, Expr, Ident, MethodDecl, Modifiers, Pattern, TypeSyntax, TypeUse,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<'a> {
    pub statements: &'a [Stmt<'a>],
    /// From the opening brace to the closing one.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind<'a> {
    Empty,
    Block(&'a Block<'a>),
    Expr(&'a Expr<'a>),
    Locals(&'a Locals<'a>),
    Const(&'a Locals<'a>),
    /// `using T x = value;`
    UsingLocals(&'a Locals<'a>),
    LocalFunction(&'a [Attribute<'a>], Modifiers, &'a MethodDecl<'a>),
    Labelled(Ident<'a>, &'a Stmt<'a>),
    If(&'a Expr<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    While(&'a Expr<'a>, &'a Stmt<'a>),
    Do(&'a Stmt<'a>, &'a Expr<'a>),
    For(&'a For<'a>),
    Foreach(&'a Foreach<'a>),
    Switch(&'a Expr<'a>, &'a [SwitchSection<'a>]),
    Break,
    Continue,
    Goto(Ident<'a>),
    GotoCase(&'a Expr<'a>),
    GotoDefault,
    Return(Option<&'a Expr<'a>>),
    Throw(Option<&'a Expr<'a>>),
    YieldReturn(&'a Expr<'a>),
    YieldBreak,
    Try(&'a Block<'a>, &'a [Catch<'a>], Option<&'a Block<'a>>),
    /// The resource is a [`StmtKind::Locals`] or a [`StmtKind::Expr`].
    Using(&'a Stmt<'a>, &'a Stmt<'a>),
    Lock(&'a Expr<'a>, &'a Stmt<'a>),
    Fixed(&'a Locals<'a>, &'a Stmt<'a>),
    Checked(&'a Block<'a>),
    Unchecked(&'a Block<'a>),
    Unsafe(&'a Block<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Locals<'a> {
    pub ty: TypeUse<'a>,
    pub declarators: &'a [Declarator<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct For<'a> {
    /// One [`StmtKind::Locals`], or any number of [`StmtKind::Expr`].
    pub initializers: &'a [Stmt<'a>],
    pub condition: Option<&'a Expr<'a>>,
    pub steps: &'a [Expr<'a>],
    pub body: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foreach<'a> {
    pub variable: ForeachVariable<'a>,
    /// Of the keyword `in`.
    pub in_span: Span,
    pub collection: &'a Expr<'a>,
    pub body: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ForeachVariable<'a> {
    Single(TypeUse<'a>, Ident<'a>),
    /// `var (a, b)` or `(int a, int b)`
    Deconstruction(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SwitchSection<'a> {
    pub labels: &'a [SwitchLabel<'a>],
    pub statements: &'a [Stmt<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SwitchLabel<'a> {
    /// Missing for `default`.
    pub pattern: Option<&'a Pattern<'a>>,
    pub guard: Option<&'a Expr<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Catch<'a> {
    pub ty: Option<TypeSyntax<'a>>,
    pub name: Option<Ident<'a>>,
    pub filter: Option<&'a Expr<'a>>,
    pub block: &'a Block<'a>,
    /// From `catch` to the end of the declaration.
    pub span: Span,
}
