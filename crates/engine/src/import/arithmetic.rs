//! Operators on numbers (ECMA-335 III.1.5).

use ilkit_metadata::Signedness::{self, Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, CheckedOperator, Comparison, ShiftOperator};

use super::Emitter;
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::natives::{native, support};

impl Emitter<'_, '_> {
    /// Pops two numbers, and widens the narrower by `signedness`.
    fn pop_pair(&mut self, signedness: Signedness) -> Result<(Value, Value)> {
        let (right, left) = (self.pop_value()?, self.pop_value()?);
        Ok(match (self.kind(left), self.kind(right)) {
            (Kind::I32, Kind::I64) => {
                (self.unary(Kind::I64, Unary::Extend(signedness), left), right)
            }
            (Kind::I64, Kind::I32) => {
                (left, self.unary(Kind::I64, Unary::Extend(signedness), right))
            }
            (Kind::F32, kind) => (self.resize(left, kind)?, right),
            (kind, _) => (left, self.resize(right, kind)?),
        })
    }

    pub(super) fn binary_operator(&mut self, operator: BinaryOperator) -> Result<()> {
        use BinaryOperator::{Divide, Remainder};
        let (left, right) = self.pop_pair(Signed)?;
        let result = match (operator, self.kind(left)) {
            (Remainder(_), Kind::F32) => {
                self.call_for(Kind::F32, native!(support::remainder32), &[left, right])
            }
            (Remainder(_), Kind::F64) => {
                self.call_for(Kind::F64, native!(support::remainder64), &[left, right])
            }
            (Divide(signedness) | Remainder(signedness), Kind::I32 | Kind::I64) => {
                self.divide(operator, signedness, left, right)
            }
            _ => self.binary(operator, left, right),
        };
        self.push(result);
        Ok(())
    }

    /// Most divisors are constants, which quick code would otherwise check and divide by as any other.
    fn divide(
        &mut self,
        operator: BinaryOperator,
        signedness: Signedness,
        dividend: Value,
        divisor: Value,
    ) -> Value {
        let kind = self.kind(dividend);
        let Some(constant @ 1..) = self.fresh_constant(divisor) else {
            self.check_division(signedness, dividend, divisor);
            return self.binary(operator, dividend, divisor);
        };
        match operator {
            _ if signedness == Signed || constant.count_ones() != 1 => {
                self.binary(operator, dividend, divisor)
            }
            BinaryOperator::Remainder(_) => {
                self.binary_with(BinaryOperator::And, dividend, constant - 1)
            }
            _ => {
                let count = self.integer(Kind::I32, constant.ilog2().into());
                self.define(
                    kind,
                    Expression::Shift(ShiftOperator::Right(Unsigned), dividend, count),
                )
            }
        }
    }

    fn check_division(&mut self, signedness: Signedness, dividend: Value, divisor: Value) {
        self.require(divisor, Fault::DivideByZero);
        if signedness == Signed {
            // Both are zero only for the least integer and -1.
            let least = if self.kind(dividend) == Kind::I32 { i32::MIN.into() } else { i64::MIN };
            let unless_least = self.binary_with(BinaryOperator::Xor, dividend, least);
            let unless_minus_one = self.binary_with(BinaryOperator::Add, divisor, 1);
            let fits = self.binary(BinaryOperator::Or, unless_least, unless_minus_one);
            self.require(fits, Fault::Overflow);
        }
    }

    pub(super) fn checked_operator(
        &mut self,
        operator: CheckedOperator,
        signedness: Signedness,
    ) -> Result<()> {
        let (left, right) = self.pop_pair(signedness)?;
        if !self.kind(left).is_float() {
            let overflows =
                self.define(Kind::I32, Expression::Overflows(operator, signedness, left, right));
            self.forbid(overflows, Fault::Overflow);
        }
        let operator = match operator {
            CheckedOperator::Add => BinaryOperator::Add,
            CheckedOperator::Subtract => BinaryOperator::Subtract,
            CheckedOperator::Multiply => BinaryOperator::Multiply,
        };
        let result = self.binary(operator, left, right);
        self.push(result);
        Ok(())
    }

    pub(super) fn shift(&mut self, operator: ShiftOperator) -> Result<()> {
        let (count, value) = (self.pop_as(Kind::I32)?, self.pop_value()?);
        let kind = self.kind(value);
        let result = self.define(kind, Expression::Shift(operator, value, count));
        self.push(result);
        Ok(())
    }

    /// Applies an operator whose result is of the same kind as its operand.
    pub(super) fn unary_operator(&mut self, operator: Unary) -> Result<()> {
        let value = self.pop_value()?;
        let kind = self.kind(value);
        let result = self.unary(kind, operator, value);
        self.push(result);
        Ok(())
    }

    /// Pops two values, and gives whether the comparison holds.
    pub(super) fn comparison(
        &mut self,
        comparison: Comparison,
        signedness: Signedness,
        widening: Signedness,
    ) -> Result<Value> {
        let (left, right) = self.pop_pair(widening)?;
        Ok(self.compare(comparison, signedness, left, right))
    }

    pub(super) fn check_finite(&mut self) -> Result<()> {
        let value = self.pop_value()?;
        let kind = self.kind(value);
        let magnitude = self.unary(kind, Unary::Absolute, value);
        let infinity = self.float(kind, f64::INFINITY);
        let is_finite = self.compare(Comparison::Less, Signed, magnitude, infinity);
        self.require(is_finite, Fault::Overflow);
        self.push(value);
        Ok(())
    }

    /// Throws unless `value`, taken as unsigned, is at most `most`.
    pub(super) fn require_at_most(&mut self, value: Value, most: i64, fault: Fault) {
        let kind = self.kind(value);
        let most = self.integer(kind, most);
        let holds = self.compare(Comparison::LessOrEqual, Unsigned, value, most);
        self.require(holds, fault);
    }
}
