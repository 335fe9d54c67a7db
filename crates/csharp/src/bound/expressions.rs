//! Bound expressions.

use ilkit_diagnostic::Span;

use super::{Function, Pattern, Variable};
use crate::constant::Constant;
use crate::symbols::{Field, Method, Property, Type};
pub(crate) use crate::syntax::tree::{BinaryOp, LogicalOp, UnaryOp};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Of the value; never that of a reference to it.
    pub ty: Type<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind<'a> {
    /// Of a primitive, enum, `string` or `decimal` type; or `Null`, of a reference or pointer type.
    Constant(Constant<'a>),
    /// Zero, of any type. Of type `void` it does nothing.
    Default,
    /// A `ReadOnlySpan<byte>`.
    Utf8(&'a [u8]),
    Variable(&'a Variable<'a>),
    /// In a struct it is a variable. `base` is `this` with [`Dispatch::Exact`].
    This,
    /// A field that is a reference stands for what it refers to, but in `RefAssign`. That of a
    /// fixed-size buffer stands for its first element.
    Field(Option<&'a Expr<'a>>, Field<'a>),
    /// Each index is an `int`, `uint`, `long`, `ulong`, `nint` or `nuint`.
    Element(&'a Expr<'a>, &'a [Expr<'a>]),
    /// An array's length, as an `int`.
    Length(&'a Expr<'a>),
    Dereference(&'a Expr<'a>),
    /// A property or indexer. One that returns a reference is a `Call`.
    Property(&'a PropertyAccess<'a>),
    /// A call that returns a reference stands for what it refers to.
    Call(&'a Call<'a>),
    /// A call of a constructor, with no receiver.
    New(&'a Call<'a>),
    NewArray(&'a NewArray<'a>),
    /// A pointer or a span, as its type says: the count, an `int`, and no elements or all.
    Stackalloc(&'a Expr<'a>, &'a [Expr<'a>]),
    /// Of a delegate type.
    Lambda(&'a Function<'a>),
    /// A delegate for a method; the call has no arguments. A receiver that is a value is boxed
    /// already. A static method with a receiver is an extension method, closed over it.
    Delegate(&'a Call<'a>),
    /// A reference to a variable, as an argument, as a result or for `RefAssign`. For `in`, the
    /// operand may be a mere value, which needs a temporary.
    Ref(&'a Expr<'a>),
    /// An unmanaged pointer to a variable.
    AddressOf(&'a Expr<'a>),
    /// The value of a variable and no longer the variable, so that a method called on it cannot
    /// change the original.
    Copy(&'a Expr<'a>),
    Convert(&'a Expr<'a>, Conversion),
    /// On `bool`, `float`, `double`, or an integer of 32 bits or more. Never `Plus`.
    Unary {
        op: UnaryOp,
        operand: &'a Expr<'a>,
        is_checked: bool,
    },
    /// On two operands of one of those types, or on two pointers to compare, or on two references
    /// to compare for identity. A shift's count is an `int`, not yet masked.
    Binary {
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        is_checked: bool,
    },
    Logical(LogicalOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `a + b` for strings. Either may be of any type, not boxed, or another `Concat`.
    Concat(&'a Expr<'a>, &'a Expr<'a>),
    /// It may be of type `void`. If its arms are `Ref`s it stands for the variable that is chosen.
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// `a ?? b`, where both have its type, which is a reference type or a type parameter.
    Coalesce(&'a Expr<'a>, &'a Expr<'a>),
    /// `access` unless the receiver is null, and else `Default`. The receiver is of a reference
    /// type or a type parameter, and `alias` stands for it.
    ConditionalAccess {
        receiver: &'a Expr<'a>,
        alias: &'a Variable<'a>,
        access: &'a Expr<'a>,
    },
    /// The target is a variable, a `Property`, or a `Sequence` that ends in a target.
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    /// Points a `Variable` or `Field` that is a reference at a `Ref`, and stands for the referent.
    RefAssign(&'a Expr<'a>, &'a Expr<'a>),
    Update(&'a Update<'a>),
    /// Evaluates a target's receiver and indices, and then `body`, where `alias` stands for the
    /// target and may be read and assigned without evaluating them again.
    Hold {
        target: &'a Expr<'a>,
        alias: &'a Variable<'a>,
        body: &'a Expr<'a>,
    },
    Sequence(&'a Sequence<'a>),
    Is(&'a Expr<'a>, &'a Pattern<'a>),
    /// It throws `SwitchExpressionException` if no arm matches.
    Switch(&'a Expr<'a>, &'a [SwitchArm<'a>]),
    /// A `System.Type`. The flag says that it is `List<>`, the definition itself.
    Typeof {
        of: Type<'a>,
        is_unbound: bool,
    },
    Sizeof(Type<'a>),
    /// It takes any type.
    Throw(&'a Expr<'a>),
    /// Already reported.
    Error,
}

/// The conversions that are instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conversion {
    /// No code: to a base class or interface, or to the same type with other tuple names.
    Retype,
    /// Between primitive numbers, `char`, enums and pointers. From a float type to itself, it
    /// drops any extra precision.
    Numeric { is_checked: bool },
    /// From a value type or type parameter to a reference type that it has.
    Box,
    /// From a reference type to a value type or type parameter.
    Unbox,
    /// From a reference type to another, checked.
    Cast,
    /// `as`, from a reference type to another, to a nullable value type or to a type parameter.
    TryCast,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call<'a> {
    /// None for a static method or local function; an extension method's is its first argument.
    /// One of a value type or type parameter is not boxed, even for a method of `object` or of an
    /// interface: if it is a variable, the method works on that variable.
    pub receiver: Option<Expr<'a>>,
    /// Not yet [`Method::least_overridden`].
    pub method: Method<'a>,
    pub dispatch: Dispatch<'a>,
    pub args: &'a [Argument<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dispatch<'a> {
    Normal,
    /// This very method, as after `base.` and for one constructor from another.
    Exact,
    /// A static member of an interface, as this type parameter implements it.
    Constrained(Type<'a>),
}

/// Arguments are in the order of evaluation, and there is one for each parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    pub param: usize,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PropertyAccess<'a> {
    pub property: Property<'a>,
    /// These are as for a [`Call`]; the setter's value comes after the arguments.
    pub receiver: Option<Expr<'a>>,
    pub dispatch: Dispatch<'a>,
    pub args: &'a [Argument<'a>],
    /// The accessors that this use needs are there.
    pub getter: Option<Method<'a>>,
    pub setter: Option<Method<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NewArray<'a> {
    /// One for each dimension, of a type that an index may have.
    pub sizes: &'a [Expr<'a>],
    /// None, or all of them row by row; the sizes are then constants.
    pub elements: &'a [Expr<'a>],
}

/// `a += b` or `a++`: assigns `value` to `target`, whose receiver and indices are evaluated once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Update<'a> {
    pub target: Expr<'a>,
    /// An alias for the target's old value. `value` reads it once, before anything else.
    pub old: &'a Variable<'a>,
    pub value: Expr<'a>,
    pub kind: UpdateKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UpdateKind {
    Compound,
    Prefix,
    /// Its own value is the old one.
    Postfix,
}

/// The effects, whose values are dropped, and then the value. It is a variable if that is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sequence<'a> {
    pub temporaries: &'a [&'a Variable<'a>],
    pub effects: &'a [Expr<'a>],
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SwitchArm<'a> {
    pub pattern: Pattern<'a>,
    pub guard: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

impl<'a> Expr<'a> {
    pub(crate) fn constant(&self) -> Option<Constant<'a>> {
        if let ExprKind::Constant(value) = self.kind { Some(value) } else { None }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.ty.is_error() || matches!(self.kind, ExprKind::Error)
    }

    /// Whether it has an address, be that one that may not be written through.
    pub(crate) fn is_variable(&self) -> bool {
        match self.kind {
            ExprKind::Variable(_)
            | ExprKind::Element(..)
            | ExprKind::Dereference(_)
            | ExprKind::RefAssign(..)
            | ExprKind::Field(None, _) => true,
            ExprKind::This => self.ty.is_value_type(),
            ExprKind::Field(Some(receiver), field) => {
                field.def.ref_kind().is_ref()
                    || !receiver.ty.is_value_type()
                    || receiver.is_variable()
            }
            ExprKind::Call(call) => call.method.def.signature().result_ref_kind.is_ref(),
            ExprKind::Conditional(_, arm, _) => matches!(arm.kind, ExprKind::Ref(_)),
            ExprKind::Sequence(sequence) => sequence.value.is_variable(),
            _ => false,
        }
    }
}
