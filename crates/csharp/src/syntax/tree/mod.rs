//! The syntax tree. It lives in one arena, and says what was written without judging it.

mod declarations;
mod expressions;
mod patterns;
mod statements;

pub(crate) use declarations::*;
pub(crate) use expressions::*;
use ilkit_diagnostic::Span;
pub(crate) use patterns::*;
pub(crate) use statements::*;

/// An identifier, without its `@` and with its escapes resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ident<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// An identifier with its type arguments: `x`, `List<int>`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SimpleName<'a> {
    pub ident: Ident<'a>,
    pub type_args: &'a [TypeSyntax<'a>],
}

/// A type, or the name of a namespace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeSyntax<'a> {
    pub kind: TypeSyntaxKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeSyntaxKind<'a> {
    Keyword(TypeKeyword),
    /// Also `var`, `nint`, `nuint`, `dynamic`, `unmanaged` and `notnull`, which a program may declare.
    Name(SimpleName<'a>),
    /// `A.B`
    Qualified(&'a TypeSyntax<'a>, SimpleName<'a>),
    /// `global::A`
    AliasQualified(Ident<'a>, SimpleName<'a>),
    /// An element type and a rank. `int[][,]` is an array of rank 1 whose element is `int[,]`.
    Array(&'a TypeSyntax<'a>, u8),
    Nullable(&'a TypeSyntax<'a>),
    Pointer(&'a TypeSyntax<'a>),
    Tuple(&'a [(TypeSyntax<'a>, Option<Ident<'a>>)]),
    /// `delegate*<int, void>`, which is refused later.
    FunctionPointer,
    /// The missing argument of `typeof(List<>)`.
    Omitted,
    /// Already reported.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeKeyword {
    Void,
    Bool,
    Char,
    SByte,
    Byte,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Float,
    Double,
    Decimal,
    String,
    Object,
}

/// How a parameter, argument, local, field or result is passed or held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum RefKind {
    #[default]
    None,
    Ref,
    Out,
    In,
    RefReadonly,
}

impl RefKind {
    pub(crate) fn is_ref(self) -> bool {
        self != RefKind::None
    }

    pub(crate) fn is_readonly(self) -> bool {
        matches!(self, RefKind::In | RefKind::RefReadonly)
    }
}
