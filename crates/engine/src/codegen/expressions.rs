//! Lowers expressions.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use ilkit_metadata::Signedness::{self, Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, CheckedOperator, Comparison, ShiftOperator};

use super::lower::{Lowering, clif_type};
use super::memory::scalar_type;
use crate::ir::*;

impl Lowering<'_> {
    pub(super) fn expression(&mut self, result: Value, expression: Expression) -> clif::Value {
        let kind = self.function.values[result];
        let ty = clif_type(kind);
        match expression {
            Expression::Parameter(index) => self.parameters[index],
            Expression::Exception => self.parameters[0],
            Expression::Catcher => self.parameters[1],
            Expression::Integer(value) if kind == Kind::I32 => {
                self.clif.ins().iconst(ty, i64::from(value as u32))
            }
            Expression::Integer(value) => self.clif.ins().iconst(ty, value),
            Expression::Float(bits) if kind == Kind::F32 => {
                self.clif.ins().f32const(Ieee32::with_bits(bits as u32))
            }
            Expression::Float(bits) => self.clif.ins().f64const(Ieee64::with_bits(bits)),
            Expression::Object(object) => self.pointer(object.address()),
            Expression::Get(variable) => self.get(variable),
            Expression::AddressOf(address) => self.address(address),
            Expression::Unary(operator, value) => self.unary(kind, operator, self.value(value)),
            Expression::Binary(operator, left, right) => {
                self.binary(kind, operator, self.value(left), self.value(right))
            }
            Expression::Shift(operator, value, count) => {
                let (value, count) = (self.value(value), self.value(count));
                match operator {
                    ShiftOperator::Left => self.clif.ins().ishl(value, count),
                    ShiftOperator::Right(Signed) => self.clif.ins().sshr(value, count),
                    ShiftOperator::Right(Unsigned) => self.clif.ins().ushr(value, count),
                }
            }
            Expression::Compare(comparison, signedness, left, right) => {
                let is_float = self.function.values[left].is_float();
                let (left, right) = (self.value(left), self.value(right));
                let flag = match is_float {
                    true => {
                        self.clif.ins().fcmp(float_condition(comparison, signedness), left, right)
                    }
                    false => {
                        self.clif.ins().icmp(integer_condition(comparison, signedness), left, right)
                    }
                };
                self.widen_flag(result, flag)
            }
            Expression::Overflows(operator, signedness, left, right) => {
                let flag =
                    self.overflows(operator, signedness, self.value(left), self.value(right));
                self.widen_flag(result, flag)
            }
            Expression::Select(condition, left, right) => {
                let condition = self.condition(condition);
                let (left, right) = (self.value(left), self.value(right));
                self.clif.ins().select(condition, left, right)
            }
            Expression::Load(address, scalar) | Expression::LoadConstant(address, scalar) => {
                self.load(address, scalar)
            }
            Expression::Allocate(class) => self.allocate(class),
            Expression::FramePointer => self.clif.ins().get_frame_pointer(ty),
        }
    }

    fn widen_flag(&mut self, result: Value, flag: clif::Value) -> clif::Value {
        self.flags[result] = Some(flag);
        self.clif.ins().uextend(types::I32, flag)
    }

    fn unary(&mut self, kind: Kind, operator: Unary, value: clif::Value) -> clif::Value {
        let ty = clif_type(kind);
        let ins = self.clif.ins();
        match operator {
            Unary::Negate if kind.is_float() => ins.fneg(value),
            Unary::Negate => ins.ineg(value),
            Unary::Not => ins.bnot(value),
            Unary::Narrow(scalar) => {
                let narrow = ins.ireduce(scalar_type(scalar), value);
                self.widen(narrow, scalar)
            }
            Unary::Extend(Signed) => ins.sextend(ty, value),
            Unary::Extend(Unsigned) => ins.uextend(ty, value),
            Unary::Truncate => ins.ireduce(ty, value),
            Unary::IntegerToFloat(Signed) => ins.fcvt_from_sint(ty, value),
            Unary::IntegerToFloat(Unsigned) => ins.fcvt_from_uint(ty, value),
            Unary::FloatToInteger(Signed) => ins.fcvt_to_sint_sat(ty, value),
            Unary::FloatToInteger(Unsigned) => ins.fcvt_to_uint_sat(ty, value),
            Unary::ResizeFloat if kind == Kind::F64 => ins.fpromote(ty, value),
            Unary::ResizeFloat => ins.fdemote(ty, value),
            Unary::Reinterpret => ins.bitcast(ty, MemFlagsData::new(), value),
            Unary::CountOnes => ins.popcnt(value),
            Unary::LeadingZeros => ins.clz(value),
            Unary::TrailingZeros => ins.ctz(value),
            Unary::Absolute => ins.fabs(value),
            Unary::SquareRoot => ins.sqrt(value),
            Unary::Floor => ins.floor(value),
            Unary::Ceiling => ins.ceil(value),
            Unary::RoundTowardZero => ins.trunc(value),
            Unary::RoundToEven => ins.nearest(value),
        }
    }

    /// Extends a small integer to its register.
    pub(super) fn widen(&mut self, value: clif::Value, scalar: Scalar) -> clif::Value {
        match scalar {
            Scalar::I8 | Scalar::I16 => self.clif.ins().sextend(types::I32, value),
            Scalar::U8 | Scalar::U16 => self.clif.ins().uextend(types::I32, value),
            _ => value,
        }
    }

    pub(super) fn binary(
        &mut self,
        kind: Kind,
        operator: BinaryOperator,
        left: clif::Value,
        right: clif::Value,
    ) -> clif::Value {
        use BinaryOperator::*;
        let ins = self.clif.ins();
        match operator {
            Add if kind.is_float() => ins.fadd(left, right),
            Subtract if kind.is_float() => ins.fsub(left, right),
            Multiply if kind.is_float() => ins.fmul(left, right),
            Divide(_) if kind.is_float() => ins.fdiv(left, right),
            Add => ins.iadd(left, right),
            Subtract => ins.isub(left, right),
            Multiply => ins.imul(left, right),
            Divide(Signed) => ins.sdiv(left, right),
            Divide(Unsigned) => ins.udiv(left, right),
            Remainder(Signed) => ins.srem(left, right),
            Remainder(Unsigned) => ins.urem(left, right),
            And => ins.band(left, right),
            Or => ins.bor(left, right),
            Xor => ins.bxor(left, right),
        }
    }

    fn overflows(
        &mut self,
        operator: CheckedOperator,
        signedness: Signedness,
        left: clif::Value,
        right: clif::Value,
    ) -> clif::Value {
        let ins = self.clif.ins();
        let (_, flag) = match (operator, signedness) {
            (CheckedOperator::Add, Signed) => ins.sadd_overflow(left, right),
            (CheckedOperator::Add, Unsigned) => ins.uadd_overflow(left, right),
            (CheckedOperator::Subtract, Signed) => ins.ssub_overflow(left, right),
            (CheckedOperator::Subtract, Unsigned) => ins.usub_overflow(left, right),
            (CheckedOperator::Multiply, Signed) => ins.smul_overflow(left, right),
            (CheckedOperator::Multiply, Unsigned) => ins.umul_overflow(left, right),
        };
        flag
    }
}

fn integer_condition(comparison: Comparison, signedness: Signedness) -> IntCC {
    let signed = match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
    };
    if signedness == Signed { signed } else { signed.unsigned() }
}

fn float_condition(comparison: Comparison, signedness: Signedness) -> FloatCC {
    let (ordered, unordered) = match comparison {
        Comparison::Equal => (FloatCC::Equal, FloatCC::UnorderedOrEqual),
        Comparison::NotEqual => (FloatCC::OrderedNotEqual, FloatCC::NotEqual),
        Comparison::Less => (FloatCC::LessThan, FloatCC::UnorderedOrLessThan),
        Comparison::LessOrEqual => (FloatCC::LessThanOrEqual, FloatCC::UnorderedOrLessThanOrEqual),
        Comparison::Greater => (FloatCC::GreaterThan, FloatCC::UnorderedOrGreaterThan),
        Comparison::GreaterOrEqual => {
            (FloatCC::GreaterThanOrEqual, FloatCC::UnorderedOrGreaterThanOrEqual)
        }
    };
    if signedness == Signed { ordered } else { unordered }
}
