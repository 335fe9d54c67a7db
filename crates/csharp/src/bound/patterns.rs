//! Bound patterns.

use super::{BinaryOp, Expr, Variable};
use crate::constant::{Constant, ConstantKey};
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

/// The one value that a plain `case` matches, with its type if the input has another.
pub(crate) type CaseKey<'a> = (Option<Type<'a>>, ConstantKey<'a>);

impl<'a> Pattern<'a> {
    pub(crate) fn case_key(&self) -> Option<CaseKey<'a>> {
        match *self {
            Pattern::Null => Some((None, ConstantKey::Null)),
            Pattern::Equal(constant) => Some((None, constant.key())),
            Pattern::Type(ty, &Pattern::Equal(constant)) => Some((Some(ty), constant.key())),
            _ => None,
        }
    }

    /// Whether it plainly has nothing to test.
    pub(crate) fn matches_all(&self) -> bool {
        match *self {
            Pattern::Any | Pattern::Bind(_) => true,
            Pattern::Parts(parts) => parts.parts.iter().all(|(value, part)| match *part {
                Pattern::Type(ty, inner) => {
                    ty == value.ty && ty.is_value_type() && inner.matches_all()
                }
                _ => part.matches_all(),
            }),
            Pattern::And(left, right) => left.matches_all() && right.matches_all(),
            Pattern::Or(left, right) => left.matches_all() || right.matches_all(),
            _ => false,
        }
    }
}
