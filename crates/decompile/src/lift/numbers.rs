//! Arithmetic, comparisons and conversions: the C# type that each result is to have.

use ilkit_metadata::Signedness::{self, *};
use ilkit_metadata::{
    BinaryOperator, CheckedOperator, Comparison, Operation, Primitive, ShiftOperator,
};
use ilkit_types::Type;
use ilkit_verify::StackType;

use super::Lifter;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{Width, is_float, is_small, sign_of, value_in};

/// Whether a value is other than zero or null.
pub(super) fn truth(cx: &Context, value: Expr) -> Expr {
    match value.kind {
        Kind::Int(bits) => Expr::bool(bits != 0),
        _ if value.ty == Type::BOOL => value,
        _ => {
            let is_object = cx.is_reference_type(value.ty)
                || cx.is_parameter(value.ty)
                || cx.as_missing(value.ty).is_some_and(|it| it.is_value_type != Some(true));
            let zero = if is_object { Expr::null() } else { Expr::int(0, Type::INT32) };
            compare(cx, Comparison::NotEqual, Signed, value, zero)
        }
    }
}

/// For floats, `Unsigned` means that a NaN makes the comparison hold.
pub(crate) fn compare(
    cx: &Context,
    comparison: Comparison,
    sign: Signedness,
    mut left: Expr,
    right: Expr,
) -> Expr {
    use Comparison::*;
    let is_real = cx.number(left.ty).is_some_and(is_float);
    let is_zero = matches!(right.kind, Kind::Int(0) | Kind::Null);
    match (comparison, sign) {
        (Less | LessOrEqual | Greater | GreaterOrEqual, Unsigned) if is_real => {
            return compare(cx, opposite(comparison), Signed, left, right).negated();
        }
        (Greater, Unsigned) if is_zero => return compare(cx, NotEqual, Signed, left, right),
        (LessOrEqual, Unsigned) if is_zero => return compare(cx, Equal, Signed, left, right),
        (Equal | NotEqual, _) if is_zero => {
            if let Kind::As(ty) = left.kind {
                left = Expr::new(Kind::Is(ty), Type::BOOL, left.args);
            }
            if left.ty == Type::BOOL {
                return if comparison == Equal { left.negated() } else { left };
            }
        }
        _ => {}
    }
    Expr::new(Kind::Compare(comparison, sign), Type::BOOL, [left, right])
}

impl Lifter<'_> {
    pub(super) fn binary(&mut self, operator: BinaryOperator) {
        let (operator, sign) = match operator {
            BinaryOperator::Add => (Operator::Add, None),
            BinaryOperator::Subtract => (Operator::Subtract, None),
            BinaryOperator::Multiply => (Operator::Multiply, None),
            BinaryOperator::Divide(sign) => (Operator::Divide, Some(sign)),
            BinaryOperator::Remainder(sign) => (Operator::Remainder, Some(sign)),
            BinaryOperator::And => (Operator::And, None),
            BinaryOperator::Or => (Operator::Or, None),
            BinaryOperator::Xor => (Operator::Xor, None),
        };
        self.arithmetic(Arithmetic { operator, overflow: Overflow::Wraps }, sign);
    }

    pub(super) fn checked(&mut self, operator: CheckedOperator, sign: Signedness) {
        let operator = match operator {
            CheckedOperator::Add => Operator::Add,
            CheckedOperator::Subtract => Operator::Subtract,
            CheckedOperator::Multiply => Operator::Multiply,
        };
        self.arithmetic(Arithmetic { operator, overflow: Overflow::Throws }, Some(sign));
    }

    pub(super) fn shift(&mut self, operator: ShiftOperator) {
        let (mut count, value) = (self.pop(), self.pop());
        let (operator, sign) = match operator {
            ShiftOperator::Left => (Operator::ShiftLeft, self.preferred_sign(&[&value])),
            ShiftOperator::Right(sign) => (Operator::ShiftRight, sign),
        };
        // C# masks the count itself.
        let mask = if self.width() == Width::Narrow { 31 } else { 63 };
        if matches!(count.kind, Kind::Binary(Arithmetic { operator: Operator::And, .. }))
            && (count.args[1].as_int() == Some(mask)
                || is_native_mask(&count.args[1]) && mask == 63)
        {
            count.become_operand(0);
        }
        let kind = Kind::Binary(Arithmetic { operator, overflow: Overflow::Wraps });
        self.push(Expr::new(kind, self.width().with(sign), [value, count]));
    }

    pub(super) fn unary(&mut self, kind: Kind) {
        let value = self.pop();
        let ty = match (&kind, self.cx.number(value.ty)) {
            (_, Some(number)) if is_float(number) => value.ty,
            (Kind::Negate, _) => self.width().with(Signed),
            (_, Some(number)) if self.cx.is_enum(value.ty) && !is_small(number) => value.ty,
            _ => self.width().with(self.preferred_sign(&[&value])),
        };
        self.push(Expr::new(kind, ty, [value]));
    }

    /// `checked` is the sign that a checked conversion takes its operand to have.
    pub(super) fn convert(&mut self, to: Primitive, checked: Option<Signedness>) {
        let mut value = self.pop();
        let (from, ty) = (self.cx.number(value.ty), Type::of(to));
        let sign = checked.unwrap_or(sign_of(to));
        if let (Some(bits), None, Some(from), false) = (value.as_int(), checked, from, is_float(to))
        {
            let is_extended = Width::of(from) == Width::Narrow && sign == Unsigned;
            let bits = if is_extended { (bits as u32).into() } else { bits };
            return self.push(Expr::int(value_in(to, bits) as i64, ty));
        }
        let is_idle = match (&value.kind, from) {
            (Kind::Length, _) => to == Primitive::Int32,
            _ if is_float(to)
                && self.nearby(-1) == Some(Operation::ConvertUnsignedToFloat)
                && matches!(value.kind, Kind::Convert(..)) =>
            {
                value.ty = ty;
                true
            }
            (_, None) => {
                self.cx.is_pointer(value.ty) && checked.is_none() && Width::of(to) == Width::Native
            }
            _ => false,
        };
        let overflow = if checked.is_some() { Overflow::Throws } else { Overflow::Wraps };
        match self.cx.referent(value.ty) {
            _ if is_idle => self.push(value),
            Some(target) if Width::of(to) == Width::Native => self.push(Expr::new(
                Kind::Convert(sign, Overflow::Wraps),
                self.cx.pointer_to(target),
                [value],
            )),
            _ => self.push(Expr::new(Kind::Convert(sign, overflow), ty, [value])),
        }
    }

    /// `IsFinite(x) ? x : throw new OverflowException()`, which is what .NET throws.
    pub(super) fn check_finite(&mut self) -> Option<()> {
        self.spill();
        let (cx, value) = (self.cx, self.pop());
        let is_finite = Target::new(cx.find_method(value.ty, "IsFinite", &[value.ty])?, false);
        let exception = cx.core_type("System", "OverflowException");
        let throw = Expr::effect(
            Kind::Throw,
            [Expr::leaf(Kind::New(cx.find_method(exception, ".ctor", &[])?), exception)],
        );
        let test = Expr::new(Kind::Call(is_finite), Type::BOOL, [value.clone()]);
        self.push(Expr::new(Kind::Conditional, value.ty, [test, value, throw]));
        Some(())
    }

    /// The width of the integer that the instruction in hand leaves.
    fn width(&self) -> Width {
        match self.analysis.pushed(self.index) {
            Some(StackType::Int64) => Width::Wide,
            Some(StackType::NativeInt) => Width::Native,
            _ => Width::Narrow,
        }
    }

    /// Where either sign would do, the one that needs no casts.
    fn preferred_sign(&self, operands: &[&Expr]) -> Signedness {
        let variables = operands.iter().filter(|operand| operand.as_int().is_none());
        let numbers = variables.filter_map(|operand| self.cx.number(operand.ty));
        let is_unsigned = |number| sign_of(number) == Unsigned;
        let is_negative = |it: &&Expr| it.as_int().is_some_and(|bits| (-128..0).contains(&bits));
        let has_full = numbers.clone().any(|it| is_unsigned(it) && !is_small(it));
        let needs_casts = !numbers.clone().all(is_unsigned) || operands.iter().any(is_negative);
        if has_full && !needs_casts { Unsigned } else { Signed }
    }

    fn arithmetic(&mut self, arithmetic: Arithmetic, sign: Option<Signedness>) {
        let (right, left) = (self.pop(), self.pop());
        let ty = self.kept_type(arithmetic, &left, &right).unwrap_or_else(|| {
            match self.analysis.pushed(self.index) {
                Some(StackType::Float32) => Type::FLOAT32,
                Some(StackType::Float64) => Type::FLOAT64,
                _ => {
                    self.width().with(sign.unwrap_or_else(|| self.preferred_sign(&[&left, &right])))
                }
            }
        });
        self.push(Expr::new(Kind::Binary(arithmetic), ty, [left, right]));
    }

    /// The type of an operand, if the result is a `bool`, an enum or an address as that is.
    fn kept_type(&self, arithmetic: Arithmetic, left: &Expr, right: &Expr) -> Option<Type> {
        let cx = self.cx;
        let is_address = |it: &Expr| cx.pointee(it.ty).or(cx.referent(it.ty)).is_some();
        match arithmetic.operator {
            Operator::And | Operator::Or | Operator::Xor => {
                let ty = if left.as_int().is_some() { right.ty } else { left.ty };
                let number = cx.number(ty).filter(|_| ty == Type::BOOL || cx.is_enum(ty))?;
                let suits = |it: &Expr| {
                    it.as_int().map_or(it.ty == ty, |bits| crate::numbers::fits(number, bits))
                };
                (suits(left) && suits(right) && Width::of(number) == self.width()).then_some(ty)
            }
            Operator::Add | Operator::Subtract if self.width() != Width::Wide => {
                match (is_address(left), is_address(right), arithmetic.operator) {
                    (true, false, _) => Some(left.ty),
                    (false, true, Operator::Add) => Some(right.ty),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// `sizeof(nint) * 8 - 1`
fn is_native_mask(mask: &Expr) -> bool {
    let is = |node: &Expr, wanted, operand| {
        matches!(node.kind, Kind::Binary(it) if it.operator == wanted)
            && node.args[1].as_int() == Some(operand)
    };
    is(mask, Operator::Subtract, 1)
        && is(&mask.args[0], Operator::Multiply, 8)
        && matches!(mask.args[0].args[0].kind, Kind::SizeOf(Type::NATIVE_INT | Type::NATIVE_UINT))
}
