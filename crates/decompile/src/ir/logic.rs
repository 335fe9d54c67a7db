//! Conditions, built from others.

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::{Expr, Kind};

impl Expr {
    /// The opposite of a condition.
    pub(crate) fn negated(mut self) -> Self {
        use Comparison::*;
        let is_float = |operand: &Expr| matches!(operand.ty, Type::FLOAT32 | Type::FLOAT64);
        self.kind = match self.kind {
            Kind::Not if self.args[0].ty == Type::BOOL => return self.args[0].take(),
            Kind::Int(value) => Kind::Int((value == 0).into()),
            Kind::Compare(Equal, sign) => Kind::Compare(NotEqual, sign),
            Kind::Compare(NotEqual, sign) => Kind::Compare(Equal, sign),
            // With a NaN, both `a < b` and `a >= b` fail.
            Kind::Compare(order, sign) if !self.args.iter().any(is_float) => {
                Kind::Compare(opposite(order), sign)
            }
            Kind::And | Kind::Or => {
                self.args = self.args.into_iter().map(Self::negated).collect();
                if self.kind == Kind::And { Kind::Or } else { Kind::And }
            }
            _ => return Self::new(Kind::Not, Type::BOOL, [self]),
        };
        self
    }

    pub(crate) fn and(self, other: Expr) -> Self {
        Self::new(Kind::And, Type::BOOL, [self, other])
    }

    pub(crate) fn or(self, other: Expr) -> Self {
        Self::new(Kind::Or, Type::BOOL, [self, other])
    }
}

/// `condition ? then : otherwise`, or the `&&` or `||` that means the same.
pub(crate) fn conditional(condition: Expr, then: Expr, otherwise: Expr, ty: Type) -> Expr {
    let is_truth = |value: &Expr| value.ty == Type::BOOL || matches!(value.as_int(), Some(0 | 1));
    let is_logic =
        matches!(ty, Type::BOOL | Type::INT32) && is_truth(&then) && is_truth(&otherwise);
    match (then.as_int(), otherwise.as_int()) {
        _ if !is_logic => Expr::new(Kind::Conditional, ty, [condition, then, otherwise]),
        (Some(1), Some(0)) => condition,
        (Some(0), Some(1)) => condition.negated(),
        (None, Some(0)) => condition.and(then),
        (None, Some(_)) => condition.negated().or(then),
        (Some(0), None) => condition.negated().and(otherwise),
        (Some(_), None) => condition.or(otherwise),
        (None, None) => Expr::new(Kind::Conditional, Type::BOOL, [condition, then, otherwise]),
        (Some(_), Some(_)) => Expr::new(Kind::Conditional, ty, [condition, then, otherwise]),
    }
}

/// What holds of two integers exactly when `comparison` does not.
pub(crate) fn opposite(comparison: Comparison) -> Comparison {
    use Comparison::*;
    match comparison {
        Equal => NotEqual,
        NotEqual => Equal,
        Less => GreaterOrEqual,
        LessOrEqual => Greater,
        Greater => LessOrEqual,
        GreaterOrEqual => Less,
    }
}
