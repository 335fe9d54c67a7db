//! Patterns.

use ilkit_diagnostic::Span;

use super::{BinaryOp, Expr, Ident, TypeSyntax};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern<'a> {
    pub kind: PatternKind<'a>,
    pub span: Span,
}

/// Brackets around a pattern leave no node.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PatternKind<'a> {
    /// `_`
    Discard,
    /// A constant, or a name such as `A.B` that may yet prove to be a type.
    Constant(&'a Expr<'a>),
    /// A type that cannot be an expression, or any type with a designation.
    Type(TypeSyntax<'a>, Option<Designation<'a>>),
    Var(Designation<'a>),
    Relational(BinaryOp, &'a Expr<'a>),
    Recursive(&'a RecursivePattern<'a>),
    List(&'a [Pattern<'a>], Option<Designation<'a>>),
    /// `..` or `.. pattern`
    Slice(Option<&'a Pattern<'a>>),
    Not(&'a Pattern<'a>),
    And(&'a Pattern<'a>, &'a Pattern<'a>),
    Or(&'a Pattern<'a>, &'a Pattern<'a>),
}

/// `T (a, b) { P: c } name`
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecursivePattern<'a> {
    pub ty: Option<TypeSyntax<'a>>,
    pub positional: Option<&'a [Subpattern<'a>]>,
    pub properties: &'a [Subpattern<'a>],
    pub designation: Option<Designation<'a>>,
}

/// `pattern`, `A: pattern` or `A.B: pattern`
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subpattern<'a> {
    pub path: &'a [Ident<'a>],
    pub pattern: Pattern<'a>,
}

/// What a declaration names: `x`, `_` or `(x, y)`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Designation<'a> {
    Name(Ident<'a>),
    Discard,
    Tuple(&'a [Designation<'a>], Span),
}
