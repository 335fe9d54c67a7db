//! Operators, comparisons and conversions (ECMA-335 III.1.5).

use ilkit_metadata::{BinaryOperator, CheckedOperator, Comparison, Primitive, Signedness};

use super::{Checker, Need};
use crate::StackType::{self, *};
use crate::{Code, Verdict};

/// What an operator may do with a managed address.
#[derive(Clone, Copy, PartialEq)]
enum OnAddresses {
    Adds,
    Subtracts,
    Nothing,
}

impl Checker<'_> {
    pub(super) fn binary(&mut self, operator: BinaryOperator) {
        use BinaryOperator::*;
        match operator {
            Add => self.combine(Need::Number, OnAddresses::Adds),
            Subtract => self.combine(Need::Number, OnAddresses::Subtracts),
            Multiply | Divide(Signedness::Signed) | Remainder(Signedness::Signed) => {
                self.combine(Need::Number, OnAddresses::Nothing);
            }
            Divide(_) | Remainder(_) | And | Or | Xor => {
                self.combine(Need::Integer, OnAddresses::Nothing)
            }
        }
    }

    pub(super) fn checked(&mut self, operator: CheckedOperator) {
        let on_addresses = match operator {
            CheckedOperator::Add => OnAddresses::Adds,
            CheckedOperator::Subtract => OnAddresses::Subtracts,
            CheckedOperator::Multiply => OnAddresses::Nothing,
        };
        self.combine(Need::Integer, on_addresses);
    }

    fn combine(&mut self, need: Need, on_addresses: OnAddresses) {
        let (right, left) = (self.pop(), self.pop());
        if let Some(result) = address_arithmetic(left.ty, right.ty, on_addresses) {
            self.report_stack(Verdict::Unverifiable, Code::ExpectedNumericType, |_| {
                "does arithmetic on a managed address".to_owned()
            });
            return self.push(result);
        }
        let left = as_number(self.expect(left, need).ty);
        let right = as_number(self.expect(right, need).ty);
        let (result, verdict) = match (left, right) {
            _ if left == right => (left, None),
            (Unknown | Parameter(_), _) | (_, Unknown | Parameter(_)) => (Unknown, None),
            (Int32 | NativeInt, Int32 | NativeInt) => (NativeInt, None),
            (Float32 | Float64, Float32 | Float64) => (Float64, None),
            _ if left.is_integer() && right.is_integer() => (Int64, Some(Verdict::Tolerated)),
            _ => (Unknown, Some(Verdict::Refused)),
        };
        self.report_pair(verdict, left, right);
        self.push(result);
    }

    pub(super) fn shift(&mut self) {
        self.take(Need::Count);
        self.unary(Need::Integer);
    }

    pub(super) fn unary(&mut self, need: Need) {
        let operand = self.take(need).ty;
        self.push(as_number(operand));
    }

    pub(super) fn compare(&mut self, comparison: Comparison, signedness: Signedness) {
        let (right, left) = (self.pop().ty, self.pop().ty);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        // `cgt.un` is how compilers ask whether a reference is not null.
        let tests_null = comparison == Comparison::Greater && signedness == Signedness::Unsigned;
        let verdict = match (left, right) {
            (Unknown, _) | (_, Unknown) => None,
            (Parameter(_), _) | (_, Parameter(_)) => Some(Verdict::Unknown),
            (Int32 | NativeInt, Int32 | NativeInt) | (Int64, Int64) | (ByRef(_), ByRef(_)) => None,
            (Float32 | Float64, Float32 | Float64) => None,
            (Null | Object(_), Null | Object(_)) if is_equality || tests_null => None,
            (ByRef(_), NativeInt) | (NativeInt, ByRef(_)) if is_equality => {
                Some(Verdict::Unverifiable)
            }
            (Float32 | Float64 | Value(_), _) | (_, Float32 | Float64 | Value(_)) => {
                Some(Verdict::Refused)
            }
            _ => Some(Verdict::Tolerated),
        };
        self.report_pair(verdict, left, right);
    }

    pub(super) fn convert(&mut self, target: Primitive) {
        let (operand, result) = (self.pop(), StackType::of_primitive(target));
        if matches!(operand.ty, ByRef(_) | Object(_) | Null) && result.is_integer() {
            let verdict = if result == Int32 { Verdict::Tolerated } else { Verdict::Unverifiable };
            self.report_operand(verdict, Code::ExpectedNumericType, operand.ty, |_| {
                "a number".to_owned()
            });
        } else {
            self.expect(operand, Need::Number);
        }
        self.push(result);
    }

    pub(super) fn convert_unsigned(&mut self) {
        self.take(Need::Number);
        self.push(Float64);
    }

    fn report_pair(&mut self, verdict: Option<Verdict>, left: StackType, right: StackType) {
        let Some(verdict) = verdict else { return };
        self.report_stack(verdict, Code::StackUnexpected, |checker| {
            let (left, right) = (checker.name(left), checker.name(right));
            format!("needs two numbers of one type, but found `{left}` and `{right}`")
        });
    }
}

/// The result, if the operands are an address and a distance, or two addresses.
fn address_arithmetic(left: StackType, right: StackType, rule: OnAddresses) -> Option<StackType> {
    match (left, right, rule) {
        (ByRef(_), ByRef(_), OnAddresses::Subtracts) => Some(NativeInt),
        (ByRef(_), _, OnAddresses::Adds | OnAddresses::Subtracts) if right.is_integer() => {
            Some(left)
        }
        (_, ByRef(_), OnAddresses::Adds) if left.is_integer() => Some(right),
        _ => None,
    }
}

/// An address that is tolerated as a number stops being an address.
fn as_number(ty: StackType) -> StackType {
    if matches!(ty, ByRef(_)) { NativeInt } else { ty }
}
