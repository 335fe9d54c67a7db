//! Expressions.

use ilkit_diagnostic::Span;

use super::{
    Body, Designation, Ident, ParamDecl, Pattern, RefKind, SimpleName, TypeKeyword, TypeSyntax,
    TypeUse,
};
use crate::constant::Constant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind<'a> {
    /// A number has the type that its suffix and size give it. `-2147483648` and
    /// `-9223372036854775808` are one literal.
    Literal(Constant<'a>),
    Utf8(&'a [u8]),
    Interpolated(&'a [InterpolatedPart<'a>]),
    /// Also `_`, `nameof` and `field`, which a program may declare.
    Name(SimpleName<'a>),
    /// The `int` of `int.Parse`.
    Keyword(TypeKeyword),
    /// `global::A`
    AliasQualified(Ident<'a>, &'a SimpleName<'a>),
    This,
    Base,
    Parenthesized(&'a Expr<'a>),
    Tuple(&'a [Argument<'a>]),
    /// `a.b`. The parser writes `p->b` as `(*p).b`.
    Member(&'a Expr<'a>, SimpleName<'a>),
    Call(&'a Expr<'a>, &'a [Argument<'a>]),
    Index(&'a Expr<'a>, &'a [Argument<'a>]),
    /// `a?.b.c` or `a?[i]`: the receiver, and the rest of the chain, whose leftmost node is
    /// [`ExprKind::ConditionalReceiver`]. In `a?.b = c` the rest is the assignment.
    ConditionalAccess(&'a Expr<'a>, &'a Expr<'a>),
    ConditionalReceiver,
    /// `a!`
    NullForgiving(&'a Expr<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    Increment(IncrementOp, &'a Expr<'a>),
    /// `^a`
    FromEnd(&'a Expr<'a>),
    AddressOf(&'a Expr<'a>),
    Dereference(&'a Expr<'a>),
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    Logical(LogicalOp, &'a Expr<'a>, &'a Expr<'a>),
    Coalesce(&'a Expr<'a>, &'a Expr<'a>),
    Range(Option<&'a Expr<'a>>, Option<&'a Expr<'a>>),
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    CompoundAssign(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    CoalesceAssign(&'a Expr<'a>, &'a Expr<'a>),
    /// `ref a`, as a value to return, assign or choose.
    Ref(&'a Expr<'a>),
    Cast(&'a TypeSyntax<'a>, &'a Expr<'a>),
    As(&'a Expr<'a>, &'a TypeSyntax<'a>),
    Is(&'a Expr<'a>, &'a Pattern<'a>),
    Switch(&'a Expr<'a>, &'a [SwitchArm<'a>]),
    /// `int x` in `out int x` or `(int x, int y) = …`; `var (x, y)` before `=` or `in`.
    Declaration(&'a TypeSyntax<'a>, Designation<'a>),
    New(&'a New<'a>),
    NewArray(&'a NewArray<'a>),
    /// `{ a, b }`, as an array's elements, or as the arguments of `Add` in a collection initialiser.
    ArrayInitializer(&'a [Expr<'a>]),
    /// `new { A = 1, b }`
    NewAnonymous(&'a [(Option<Ident<'a>>, Expr<'a>)]),
    Stackalloc(&'a NewArray<'a>),
    /// `[a, ..b]`
    Collection(&'a [CollectionElement<'a>]),
    With(&'a Expr<'a>, &'a [MemberInitializer<'a>]),
    Lambda(&'a Lambda<'a>),
    /// The first clause is a `from`, and the last a `select` or `group`.
    Query(&'a [QueryClause<'a>]),
    Typeof(&'a TypeSyntax<'a>),
    Sizeof(&'a TypeSyntax<'a>),
    Default(Option<&'a TypeSyntax<'a>>),
    Checked(&'a Expr<'a>),
    Unchecked(&'a Expr<'a>),
    Throw(&'a Expr<'a>),
    /// Already reported.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IncrementOp {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogicalOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    pub name: Option<Ident<'a>>,
    pub ref_kind: RefKind,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum InterpolatedPart<'a> {
    /// With escapes and doubled braces resolved.
    Text(Text<'a>),
    Hole {
        value: &'a Expr<'a>,
        alignment: Option<&'a Expr<'a>>,
        format: Option<Text<'a>>,
    },
}

/// UTF-16, because a C# string may hold a lone surrogate.
pub(crate) type Text<'a> = &'a [u16];

#[derive(Clone, Copy, Debug)]
pub(crate) struct SwitchArm<'a> {
    pub pattern: Pattern<'a>,
    pub guard: Option<&'a Expr<'a>>,
    pub value: Expr<'a>,
}

/// `new T(args) { initializer }`
#[derive(Clone, Copy, Debug)]
pub(crate) struct New<'a> {
    /// Missing in `new(args)`.
    pub ty: Option<TypeSyntax<'a>>,
    pub args: &'a [Argument<'a>],
    pub initializer: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Initializer<'a> {
    /// Also `{ }`.
    Object(&'a [MemberInitializer<'a>]),
    Collection(&'a [Expr<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemberInitializer<'a> {
    pub target: InitializerTarget<'a>,
    pub value: InitializerValue<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum InitializerTarget<'a> {
    Member(Ident<'a>),
    Index(&'a [Argument<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum InitializerValue<'a> {
    Expr(&'a Expr<'a>),
    Nested(Initializer<'a>),
}

/// `new T[n, m][] { elements }`, `new[] { elements }`, or the like after `stackalloc`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NewArray<'a> {
    /// `int[]` for `new int[3][]`. Missing in `new[]`.
    pub element: Option<TypeSyntax<'a>>,
    pub rank: u8,
    /// None, or one for each dimension.
    pub sizes: &'a [Expr<'a>],
    /// An [`ExprKind::ArrayInitializer`].
    pub initializer: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CollectionElement<'a> {
    pub is_spread: bool,
    pub value: Expr<'a>,
}

/// A lambda, or `delegate (params) { }`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lambda<'a> {
    pub is_static: bool,
    pub result: Option<TypeUse<'a>>,
    /// Missing in `delegate { }`, which fits any parameters.
    pub params: Option<&'a [ParamDecl<'a>]>,
    /// Of `=>` or `delegate`.
    pub arrow: Span,
    pub body: Body<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct QueryClause<'a> {
    pub kind: QueryClauseKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum QueryClauseKind<'a> {
    From(RangeVariable<'a>),
    Let(Ident<'a>, &'a Expr<'a>),
    Where(&'a Expr<'a>),
    Join {
        inner: RangeVariable<'a>,
        on: &'a Expr<'a>,
        equals: &'a Expr<'a>,
        into: Option<Ident<'a>>,
    },
    OrderBy(&'a [Ordering<'a>]),
    Select(&'a Expr<'a>),
    Group {
        element: &'a Expr<'a>,
        key: &'a Expr<'a>,
    },
    /// `into x`, after a `select` or `group`.
    Into(Ident<'a>),
}

/// `T x in source`
#[derive(Clone, Copy, Debug)]
pub(crate) struct RangeVariable<'a> {
    pub ty: Option<TypeSyntax<'a>>,
    pub name: Ident<'a>,
    pub source: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ordering<'a> {
    pub key: Expr<'a>,
    pub is_descending: bool,
}
