//! Bound patterns.

use super::{BinaryOp, Expr, Variable};
use crate::constant::Constant;
use crate::symbols::Type;

/// A test of an input, whose type each variant says.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pattern<'a> {
    Any,
    /// Assigns the input to a variable of its type, and matches.
    Bind(&'a Variable<'a>),
    /// Of a reference, nullable or pointer type, or a type parameter.
    Null,
    /// Of the constant's type: a primitive, an enum, `decimal` or `string`, which may be null; or a
    /// span of `char`, for a string. NaN matches NaN.
    Equal(Constant<'a>),
    /// As for `Equal`, of a number, `char` or enum.
    Relational(BinaryOp, Constant<'a>),
    /// The input is not null and is of this type, perhaps its own or the `T` of its `T?`. As that
    /// type, it is the input of the inner pattern.
    Type(Type<'a>, &'a Pattern<'a>),
    Parts(&'a Parts<'a>),
    Not(&'a Pattern<'a>),
    /// Both have the same input.
    And(&'a Pattern<'a>, &'a Pattern<'a>),
    Or(&'a Pattern<'a>, &'a Pattern<'a>),
}

/// Properties, elements or the results of `Deconstruct`, of an input that is not null.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts<'a> {
    /// An alias for the input, which `setup` and the parts may read many times.
    pub input: &'a Variable<'a>,
    pub temporaries: &'a [&'a Variable<'a>],
    /// Evaluated first, for its effect on the temporaries.
    pub setup: Option<Expr<'a>>,
    /// Each is evaluated only if those before it matched.
    pub parts: &'a [(Expr<'a>, Pattern<'a>)],
}
