//! The nodes for an operator that has been chosen.

use ilkit_diagnostic::Span;

use super::candidates::{How, Operator};
use super::{binary_names, unary_names};
use crate::bind::nulls::Unwrapped;
use crate::bind::operand::Operand;
use crate::bind::{Binder, Env, Overflow};
use crate::bound::{
    Argument, BinaryOp, Call, Conversion, Dispatch, Expr, ExprKind, LogicalOp, UnaryOp,
};
use crate::constant::Constant;
use crate::symbols::{Known, Method, RefKind, Type, Types};

impl<'a> Binder<'a> {
    pub(super) fn apply_unary(
        &mut self,
        operator: &Operator<'a>,
        operand: Operand<'a>,
        span: Span,
        apply: impl FnOnce(&mut Self, Expr<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let value = self.convert(operand, operator.params[0]);
        if operator.is_lifted {
            self.lift(Expr { span, ..value }, operator.result, apply)
        } else {
            apply(self, value)
        }
    }

    pub(super) fn predefined_unary(
        &mut self,
        op: UnaryOp,
        value: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        if value.ty.is_enum() {
            let number = self.promoted(value);
            let result = self.predefined_unary(op, number, span);
            return self.within(Env { overflow: Overflow::Unchecked, ..self.env }, |binder| {
                binder.numeric(result, value.ty)
            });
        }
        if let Some(folded) = self.fold_unary(op, value, span) {
            return folded;
        }
        let kind = match op {
            UnaryOp::Plus => ExprKind::Copy(value.boxed()),
            _ if value.ty.is(Known::Decimal) => {
                return self.library_operator(unary_names(op).1, &[value], span);
            }
            _ => ExprKind::Unary { op, operand: value.boxed(), is_checked: self.is_checked() },
        };
        self.at(span).expr(kind, value.ty)
    }

    /// An enum or its underlying value, as an integer of 32 bits or more.
    fn promoted(&mut self, value: Expr<'a>) -> Expr<'a> {
        let number = value.ty.underlying();
        let is_small = number.known().and_then(Known::size).is_some_and(|size| size < 4);
        self.numeric(value, if is_small { self.ty(Known::Int32) } else { number })
    }

    pub(in crate::bind) fn call_operator(
        &mut self,
        method: Method<'a>,
        dispatch: Dispatch<'a>,
        values: &[Expr<'a>],
        span: Span,
    ) -> Expr<'a> {
        let method = self.checked_twin(method);
        let args = values
            .iter()
            .enumerate()
            .map(|(param, &value)| Argument { param, value: self.pass(method, param, value) });
        let call = Call { receiver: None, method, dispatch, args: self.symbols.collect(args) };
        self.at(span).expr(ExprKind::Call(self.symbols.alloc(call)), method.result())
    }

    /// A value as an operator's argument, which may be `in`.
    fn pass(&self, method: Method<'a>, position: usize, value: Expr<'a>) -> Expr<'a> {
        match method.def.params()[position].ref_kind {
            RefKind::None => value,
            _ => self.at(value.span).reference(value),
        }
    }

    /// In a checked context, the `checked` form of an operator that has one.
    fn checked_twin(&self, method: Method<'a>) -> Method<'a> {
        let twin = || {
            let mut twins = method.owner.methods(&method.def.name.replacen("op_", "op_Checked", 1));
            twins.find(|&twin| twin.has_params_of(method) && twin.result() == method.result())
        };
        self.is_checked().then(twin).flatten().unwrap_or(method)
    }

    /// An operator of `decimal` or `string`, which the library supplies.
    fn library_operator(&mut self, name: &str, values: &[Expr<'a>], span: Span) -> Expr<'a> {
        let types: Types<'a> = values.iter().map(|value| value.ty).collect();
        match types[0].method(name, &types) {
            Some(method) => self.call_operator(method, Dispatch::Normal, values, span),
            None => self.fail("CS0656", span, format!("`{}` lacks `{name}`", types[0])),
        }
    }

    pub(super) fn apply_binary(
        &mut self,
        op: BinaryOp,
        operator: &Operator<'a>,
        operands: [Operand<'a>; 2],
        span: Span,
    ) -> Expr<'a> {
        if operator.is_lifted {
            return self.apply_lifted(op, operator, operands, span);
        }
        let values = [0, 1].map(|side| match (operator.how, operands[side].ty) {
            // Left unboxed, so that it can be turned into text in place.
            (How::Concat, Some(_)) if operator.params[side].is(Known::Object) => {
                self.natural(operands[side])
            }
            _ => self.convert(operands[side], operator.params[side]),
        });
        self.apply_to_values(op, operator.how, values, operator.result, span)
    }

    fn apply_to_values(
        &mut self,
        op: BinaryOp,
        how: How<'a>,
        [left, right]: [Expr<'a>; 2],
        result: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        if left.is_error() || right.is_error() {
            return build.error();
        }
        match how {
            How::Primitive => self.primitive_binary(op, left, right, span),
            How::Enum => {
                let (left, right) = (self.promoted(left), self.promoted(right));
                let number = self.primitive_binary(op, left, right, span);
                if number.is_error() { number } else { self.numeric(number, result) }
            }
            How::Concat => self.concat(&[left, right], span),
            How::Address => build.binary(op, left, right),
            How::PointerArithmetic => self.pointer_arithmetic(op, left, right, span),
            How::Delegates => {
                let base = self.ty(Known::Delegate);
                let name = if op == BinaryOp::Add { "Combine" } else { "Remove" };
                let combined = self.call_static(base, name, &[left, right], span);
                build.convert(combined, Conversion::Cast, result)
            }
            How::Method(method, dispatch) => {
                self.call_operator(method, dispatch, &[left, right], span)
            }
        }
    }

    fn primitive_binary(
        &mut self,
        op: BinaryOp,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        if let Some(folded) = self.fold_binary(op, left, right, span) {
            return folded;
        }
        let has_null = [left, right].iter().any(|value| value.constant() == Some(Constant::Null));
        if matches!(left.ty.known(), Some(Known::Decimal | Known::String)) && !has_null {
            return self.library_operator(binary_names(op).1, &[left, right], span);
        }
        let kind = ExprKind::Binary {
            op,
            left: left.boxed(),
            right: right.boxed(),
            is_checked: self.is_checked(),
        };
        Expr { kind, ..self.at(span).binary(op, left, right) }
    }

    fn pointer_arithmetic(
        &mut self,
        op: BinaryOp,
        left: Expr<'a>,
        right: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (build, native) = (self.at(span), self.ty(Known::IntPtr));
        let pointer = if left.ty.is_pointer() { left.ty } else { right.ty };
        let reinterpret =
            |value, ty| build.convert(value, Conversion::Numeric { is_checked: false }, ty);
        let size = self.size_of(pointer.pointee().unwrap_or(native), span);
        let scaled = |op, value| match size.constant() {
            Some(Constant::I32(1)) => value,
            _ => build.binary(op, value, reinterpret(size, native)),
        };
        let [left_number, right_number] = [left, right].map(|value| match value.ty.is_pointer() {
            true => reinterpret(value, native),
            false => scaled(BinaryOp::Multiply, reinterpret(value, native)),
        });
        let result = build.binary(op, left_number, right_number);
        match left.ty == right.ty {
            true => reinterpret(scaled(BinaryOp::Divide, result), self.ty(Known::Int64)),
            false => reinterpret(result, pointer),
        }
    }

    fn apply_lifted(
        &mut self,
        op: BinaryOp,
        operator: &Operator<'a>,
        operands: [Operand<'a>; 2],
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let mut steps = build.steps();
        let [left, right] = [0, 1].map(|side| {
            let (operand, ty) = (operands[side], operator.params[side]);
            if self.can_convert(&operand, ty.without_nullable()) {
                let value = steps.keep(self.convert(operand, ty.without_nullable()));
                return Unwrapped { has_value: build.bool(true), value };
            }
            let nullable = self.convert(operand, ty);
            self.unwrap(&mut steps, nullable)
        });
        let value = self.apply_to_values(
            op,
            operator.how,
            [left.value, right.value],
            operator.result.without_nullable(),
            span,
        );
        let both = build.binary(BinaryOp::And, left.has_value, right.has_value);
        let result = if op.is_equality() {
            build.conditional(both, value, build.binary(op, left.has_value, right.has_value))
        } else if op.is_comparison() {
            build.logical(LogicalOp::And, both, value)
        } else {
            let is_three_valued = value.ty.is(Known::Boolean)
                && operator.how == How::Primitive
                && op != BinaryOp::Xor;
            // `false & null` is false and `true | null` is true.
            let settles = |side: Unwrapped<'a>| match op {
                BinaryOp::And => {
                    build.logical(LogicalOp::And, side.has_value, build.not(side.value))
                }
                _ => side.value,
            };
            let either = |one, other| build.logical(LogicalOp::Or, one, other);
            let is_known = if is_three_valued {
                either(both, either(settles(left), settles(right)))
            } else {
                both
            };
            build.conditional(
                is_known,
                self.wrap(value, operator.result),
                build.default(operator.result),
            )
        };
        steps.finish(result)
    }
}
