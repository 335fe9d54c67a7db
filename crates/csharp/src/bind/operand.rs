//! Expressions that have not yet met the type that they are to have.

use ilkit_diagnostic::Span;

use super::Env;
use super::calls::{Arg, OverloadSet};
use super::lambdas::Lambda;
use crate::bound::{Expr, Pattern, Variable};
use crate::symbols::{EventDef, Namespace, Type};
use crate::syntax::tree::{Ident, Initializer, Text};

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub kind: OperandKind<'a>,
    /// The type that it has if none is asked for. A lambda's or method's is worked out on demand.
    pub ty: Option<Type<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum OperandKind<'a> {
    Value(Expr<'a>),
    Null,
    Default,
    Throw(&'a Expr<'a>),
    Lambda(&'a Lambda<'a>),
    Group(&'a MethodGroup<'a>),
    Tuple(&'a [Operand<'a>]),
    /// `new(args) { initializer }`
    New(&'a [Arg<'a>], Option<Initializer<'a>>, &'a Env<'a>),
    Collection(&'a [Element<'a>]),
    Conditional(&'a Expr<'a>, &'a [Operand<'a>; 2]),
    Switch(&'a Expr<'a>, &'a [(Pattern<'a>, Option<Expr<'a>>)], &'a [Operand<'a>]),
    Interpolated(&'a [Piece<'a>]),
    /// The element type, the count and the elements.
    Stackalloc(Type<'a>, &'a Expr<'a>, &'a [Expr<'a>]),
    /// `out var x`, or with no variable `out _`: it takes the parameter's type.
    Untyped(Option<&'a Variable<'a>>),
}

/// Of a collection expression.
#[derive(Clone, Copy)]
pub(super) enum Element<'a> {
    Single(Operand<'a>),
    /// A collection, and the type of its elements.
    Spread(Expr<'a>, Type<'a>),
}

/// Of an interpolated string.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Text(Text<'a>),
    Hole { value: Operand<'a>, alignment: Option<Expr<'a>>, format: Option<Text<'a>> },
}

#[derive(Clone, Copy)]
pub(super) struct MethodGroup<'a> {
    pub receiver: Receiver<'a>,
    pub name: Ident<'a>,
    pub type_args: &'a [Type<'a>],
    /// There may be none, if an extension method is meant.
    pub overloads: OverloadSet<'a>,
}

/// What stands before the dot.
#[derive(Clone, Copy)]
pub(super) enum Receiver<'a> {
    /// Nothing, and no `this` could apply.
    None,
    /// Nothing, and the member is the innermost type's.
    Implied,
    Value(Expr<'a>),
    Base(Expr<'a>),
    Type(Type<'a>),
    /// A name such as `Color`, of a member whose type has that name too.
    TypeOrValue(Type<'a>, Ident<'a>),
}

/// What a name, or any expression, turns out to be.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Operand(Operand<'a>),
    Type(Type<'a>),
    Namespace(&'a Namespace<'a>),
    /// With the type that holds it.
    Event(Receiver<'a>, &'a EventDef<'a>, Type<'a>),
}

impl<'a> From<Expr<'a>> for Operand<'a> {
    fn from(value: Expr<'a>) -> Self {
        Self { kind: OperandKind::Value(value), ty: Some(value.ty), span: value.span }
    }
}

impl<'a> From<Expr<'a>> for Meaning<'a> {
    fn from(value: Expr<'a>) -> Self {
        Meaning::Operand(value.into())
    }
}

impl<'a> Operand<'a> {
    pub(super) fn untyped(kind: OperandKind<'a>, span: Span) -> Self {
        Self { kind, ty: None, span }
    }

    pub(super) fn value(&self) -> Option<Expr<'a>> {
        if let OperandKind::Value(value) = self.kind { Some(value) } else { None }
    }

    pub(super) fn is_error(&self) -> bool {
        self.ty.is_some_and(Type::is_error) || self.value().is_some_and(|value| value.is_error())
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.kind, OperandKind::Null)
    }

    pub(super) fn has_type(&self, test: impl FnOnce(Type<'a>) -> bool) -> bool {
        self.ty.is_some_and(test)
    }

    /// The values that it chooses among.
    pub(super) fn arms(&self) -> Option<&'a [Operand<'a>]> {
        match self.kind {
            OperandKind::Conditional(_, arms) => Some(arms),
            OperandKind::Switch(_, _, arms) => Some(arms),
            _ => None,
        }
    }

    /// For a message: its type, or else what it is.
    pub(super) fn describe(&self) -> String {
        let text = match (self.kind, self.ty) {
            (_, Some(ty)) => return format!("`{ty}`"),
            (OperandKind::Group(group), _) => return format!("the method `{}`", group.name.text),
            (OperandKind::Null, _) => "`null`",
            (OperandKind::Default, _) => "`default`",
            (OperandKind::Throw(_), _) => "`throw`",
            (OperandKind::Lambda(_), _) => "a lambda",
            (OperandKind::Tuple(..), _) => "this tuple",
            (OperandKind::New(..), _) => "`new()`",
            (OperandKind::Collection(_), _) => "a collection expression",
            _ => "this expression",
        };
        text.to_owned()
    }
}
