//! Unary and binary operators (ECMA-334 12.4).

mod apply;
mod candidates;
mod fold;
mod text;

use candidates::{How, Operator};
use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::best;
use super::operand::{Operand, OperandKind};
use crate::bound::{BinaryOp, Expr, LogicalOp, UnaryOp};
use crate::constant::Constant;
use crate::symbols::{Known, Type};
use crate::syntax::tree;

/// How an operator is written, and what metadata calls it.
fn binary_names(op: BinaryOp) -> (&'static str, &'static str) {
    match op {
        BinaryOp::Add => ("+", "op_Addition"),
        BinaryOp::Subtract => ("-", "op_Subtraction"),
        BinaryOp::Multiply => ("*", "op_Multiply"),
        BinaryOp::Divide => ("/", "op_Division"),
        BinaryOp::Remainder => ("%", "op_Modulus"),
        BinaryOp::And => ("&", "op_BitwiseAnd"),
        BinaryOp::Or => ("|", "op_BitwiseOr"),
        BinaryOp::Xor => ("^", "op_ExclusiveOr"),
        BinaryOp::ShiftLeft => ("<<", "op_LeftShift"),
        BinaryOp::ShiftRight => (">>", "op_RightShift"),
        BinaryOp::UnsignedShiftRight => (">>>", "op_UnsignedRightShift"),
        BinaryOp::Equal => ("==", "op_Equality"),
        BinaryOp::NotEqual => ("!=", "op_Inequality"),
        BinaryOp::Less => ("<", "op_LessThan"),
        BinaryOp::LessOrEqual => ("<=", "op_LessThanOrEqual"),
        BinaryOp::Greater => (">", "op_GreaterThan"),
        BinaryOp::GreaterOrEqual => (">=", "op_GreaterThanOrEqual"),
    }
}

fn unary_names(op: UnaryOp) -> (&'static str, &'static str) {
    match op {
        UnaryOp::Plus => ("+", "op_UnaryPlus"),
        UnaryOp::Minus => ("-", "op_UnaryNegation"),
        UnaryOp::Not => ("!", "op_LogicalNot"),
        UnaryOp::Complement => ("~", "op_OnesComplement"),
    }
}

impl<'a> Binder<'a> {
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        operands: [Operand<'a>; 2],
        span: Span,
    ) -> Expr<'a> {
        if operands.iter().any(Operand::is_error) {
            return self.at(span).error();
        }
        let is_default = |operand: &Operand<'a>| matches!(operand.kind, OperandKind::Default);
        if !op.is_equality() && operands.iter().any(is_default) {
            return self.fail("CS8310", span, "only `==` and `!=` take a bare `default`");
        }
        let operands = self.with_typed_defaults(operands);
        if let Some(special) =
            op.is_equality().then(|| self.special_equality(op, operands, span)).flatten()
        {
            return special;
        }
        match self.binary_operator(op, &operands) {
            Ok(operator) => self.apply_binary(op, &operator, operands, span),
            Err(is_ambiguous) => {
                self.no_operator(binary_names(op).0, &operands, is_ambiguous, span)
            }
        }
    }

    /// `x == default` compares with the default of the type of `x`.
    fn with_typed_defaults(&mut self, [left, right]: [Operand<'a>; 2]) -> [Operand<'a>; 2] {
        let mut typed = |own: Operand<'a>, other: Operand<'a>| match (own.kind, other.ty) {
            (OperandKind::Default, Some(ty)) => self.convert(own, ty).into(),
            _ => own,
        };
        [typed(left, right), typed(right, left)]
    }

    fn special_equality(
        &mut self,
        op: BinaryOp,
        [left, right]: [Operand<'a>; 2],
        span: Span,
    ) -> Option<Expr<'a>> {
        let build = self.at(span);
        let other = if left.is_null() {
            right
        } else if right.is_null() {
            left
        } else {
            return self.tuple_equality(op, [left, right], span);
        };
        let is_there = if other.is_null() {
            return Some(build.bool(op == BinaryOp::Equal));
        } else if other.has_type(Type::is_nullable) {
            let value = self.natural(other);
            self.get(value, "HasValue")
        } else {
            return None;
        };
        Some(if op == BinaryOp::Equal { build.not(is_there) } else { is_there })
    }

    /// The error says whether there were too many to choose from.
    fn binary_operator(
        &mut self,
        op: BinaryOp,
        operands: &[Operand<'a>; 2],
    ) -> Result<Operator<'a>, bool> {
        if let Some(operator) = candidates::for_alike(op, operands) {
            return Ok(operator);
        }
        let is_null_test = operands.iter().any(Operand::is_null)
            && operands.iter().any(|one| one.has_type(Type::is_delegate));
        let mut fitting = if is_null_test {
            Vec::new()
        } else {
            self.user_operators(binary_names(op).1, operands, op.is_comparison())
        };
        if fitting.is_empty() {
            fitting =
                self.fitting(candidates::predefined_binary(self.symbols, op, operands), operands);
        }
        self.best_operator(fitting, operands)
    }

    fn fitting(
        &mut self,
        mut operators: Vec<Operator<'a>>,
        operands: &[Operand<'a>],
    ) -> Vec<Operator<'a>> {
        operators.retain(|operator| {
            operands
                .iter()
                .zip(&operator.params)
                .all(|(operand, &ty)| self.can_convert(operand, ty))
        });
        operators
    }

    /// Those that fit, from the nearest type of each operand that has any.
    fn user_operators(
        &mut self,
        name: &str,
        operands: &[Operand<'a>],
        is_comparison: bool,
    ) -> Vec<Operator<'a>> {
        let mut all = Vec::<Operator<'a>>::new();
        for ty in operands.iter().filter_map(|operand| operand.ty) {
            let levels = candidates::declared(ty, name, operands, is_comparison);
            let nearest = levels
                .into_iter()
                .map(|level| self.fitting(level, operands))
                .find(|level| !level.is_empty());
            for operator in nearest.into_iter().flatten() {
                if !all.contains(&operator) {
                    all.push(operator);
                }
            }
        }
        all
    }

    fn best_operator(
        &mut self,
        mut fitting: Vec<Operator<'a>>,
        operands: &[Operand<'a>],
    ) -> Result<Operator<'a>, bool> {
        let compare = |one: &Operator<'a>, other: &Operator<'a>| {
            let verdict = self.compare_lists(operands.iter(), &one.params, &other.params);
            verdict.map_or(std::cmp::Ordering::Equal, |verdict| {
                verdict.then(other.is_lifted.cmp(&one.is_lifted))
            })
        };
        best(&fitting, compare)
            .map(|position| fitting.swap_remove(position))
            .map_err(|tie| tie.is_some())
    }

    fn no_operator(
        &self,
        symbol: &str,
        operands: &[Operand<'a>],
        is_ambiguous: bool,
        span: Span,
    ) -> Expr<'a> {
        let types = operands.iter().map(Operand::describe).collect::<Vec<_>>().join(" and ");
        match (is_ambiguous, operands.len()) {
            (true, 2) => self.fail("CS0034", span, format!("`{symbol}` is ambiguous on {types}")),
            (_, count) => self.fail(
                if count == 1 { "CS0023" } else { "CS0019" },
                span,
                format!("`{symbol}` cannot be applied to {types}"),
            ),
        }
    }

    pub(super) fn unary(
        &mut self,
        op: UnaryOp,
        operand: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (operand, (symbol, name)) = (self.operand(operand), unary_names(op));
        if operand.is_error() {
            return self.at(span).error();
        }
        if let Some(result) = self.user_unary(name, operand, span) {
            return result;
        }
        let fitting =
            self.fitting(candidates::predefined_unary(self.symbols, op, &operand), &[operand]);
        match self.best_operator(fitting, &[operand]) {
            Ok(operator) => self.apply_unary(&operator, operand, span, |binder, value| {
                binder.predefined_unary(op, value, span)
            }),
            Err(is_ambiguous) => self.no_operator(symbol, &[operand], is_ambiguous, span),
        }
    }

    /// The call of a user-defined operator, if one fits.
    pub(super) fn user_unary(
        &mut self,
        name: &str,
        operand: Operand<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let fitting = self.user_operators(name, &[operand], false);
        let operator = self.best_operator(fitting, &[operand]).ok()?;
        let How::Method(method, dispatch) = operator.how else { return None };
        Some(self.apply_unary(&operator, operand, span, |binder, value| {
            binder.call_operator(method, dispatch, &[value], span)
        }))
    }

    /// The call of `operator true` or `operator false`, if the operand has it.
    pub(super) fn truth(&mut self, name: &str, operand: Operand<'a>) -> Option<Expr<'a>> {
        self.user_unary(name, operand, operand.span).filter(|result| result.ty.is(Known::Boolean))
    }

    pub(super) fn logical(
        &mut self,
        op: LogicalOp,
        left: &'a tree::Expr<'a>,
        right: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let operands = [self.operand(left), self.operand(right)];
        let bool = self.ty(Known::Boolean);
        let (symbol, bitwise, settles) = match op {
            LogicalOp::And => ("&&", BinaryOp::And, "op_False"),
            LogicalOp::Or => ("||", BinaryOp::Or, "op_True"),
        };
        let build = self.at(span);
        if operands.iter().any(Operand::is_error) {
            return build.error();
        }
        match self.binary_operator(bitwise, &operands) {
            Ok(operator) if operator.how == How::Primitive && operator.result == bool => {
                let [left, right] = operands.map(|operand| self.convert(operand, bool));
                match (left.constant(), right.constant()) {
                    (Some(Constant::Bool(_)), Some(Constant::Bool(_))) => {
                        self.binary(bitwise, [left.into(), right.into()], span)
                    }
                    _ => build.logical(op, left, right),
                }
            }
            Ok(operator)
                if matches!(operator.how, How::Method(..))
                    && operator.params[0] == operator.result =>
            {
                let mut steps = build.steps();
                let left = steps.keep(self.convert(operands[0], operator.result));
                let Some(is_settled) = self.truth(settles, left.into()) else {
                    return self.fail(
                        "CS0218",
                        span,
                        format!(
                            "`{symbol}` needs `{}` to have `operator true` and `false`",
                            left.ty
                        ),
                    );
                };
                let both = self.apply_binary(bitwise, &operator, [left.into(), operands[1]], span);
                steps.finish(build.conditional(is_settled, left, both))
            }
            _ => self.no_operator(symbol, &operands, false, span),
        }
    }
}
