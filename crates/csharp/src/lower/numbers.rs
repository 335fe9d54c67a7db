//! Arithmetic, and conversions between numbers.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::variables::Temporaries;
use crate::bound::{BinaryOp, Expr, UnaryOp};
use crate::symbols::{Known, Type};

/// The number that a value is on the stack.
fn number(ty: Type<'_>) -> Known {
    match ty.underlying().known() {
        Some(Known::Char) => Known::UInt16,
        Some(Known::Boolean) => Known::Byte,
        Some(known) => known,
        None => Known::UIntPtr,
    }
}

pub(super) fn is_unsigned(ty: Type<'_>) -> bool {
    number(ty).is_unsigned()
}

pub(super) fn is_float(ty: Type<'_>) -> bool {
    number(ty).is_float()
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr<'a>, is_checked: bool) {
        if op == UnaryOp::Minus && is_checked && !is_float(operand.ty) {
            self.default_value(operand.ty);
            self.value(operand);
            return self.code.op(Opcode::SubOvf);
        }
        self.value(operand);
        self.code.op(if op == UnaryOp::Minus { Opcode::Neg } else { Opcode::Not });
    }

    pub(super) fn operands(
        &mut self,
        left: &Expr<'a>,
        right: &Expr<'a>,
        push: fn(&mut Self, &Expr<'a>),
    ) {
        let mut owned = Temporaries::new();
        let operands = match self.needs_empty_stack(right) {
            true => [left, right].map(|operand| self.keep(operand, &mut owned)),
            false => [*left, *right],
        };
        operands.iter().for_each(|operand| push(self, operand));
        self.free(&owned);
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: &Expr<'a>,
        right: &Expr<'a>,
        is_checked: bool,
    ) {
        use {BinaryOp as Op, Opcode::*};
        match op.is_shift() {
            true => self.shift_operands(left, right),
            false => self.operands(left, right, Self::value),
        }
        let is_checked = is_checked && !is_float(left.ty);
        let pick = |signed, unsigned| if is_unsigned(left.ty) { unsigned } else { signed };
        self.code.op(match op {
            Op::Add if is_checked => pick(AddOvf, AddOvfUn),
            Op::Subtract if is_checked => pick(SubOvf, SubOvfUn),
            Op::Multiply if is_checked => pick(MulOvf, MulOvfUn),
            Op::Add => Add,
            Op::Subtract => Sub,
            Op::Multiply => Mul,
            Op::Divide => pick(Div, DivUn),
            Op::Remainder => pick(Rem, RemUn),
            Op::And => And,
            Op::Or => Or,
            Op::Xor => Xor,
            Op::ShiftLeft => Shl,
            Op::ShiftRight => pick(Shr, ShrUn),
            Op::UnsignedShiftRight => ShrUn,
            _ => unreachable!("comparisons are conditions"),
        });
    }

    /// The count is taken modulo the width, which IL does not promise to do.
    fn shift_operands(&mut self, value: &Expr<'a>, count: &Expr<'a>) {
        let mask = number(value.ty).size().map(|size| 8 * size.max(4) as i32 - 1);
        let constant = count.constant().and_then(|count| count.integer()).map(|count| count as i32);
        self.value(value);
        match (constant, mask) {
            (Some(count), Some(mask)) => return self.code.int32(count & mask),
            (Some(count @ 0..32), None) => return self.code.int32(count),
            _ => self.value(count),
        }
        if let Some(mask) = mask {
            self.code.int32(mask);
        } else {
            self.code.typed(Opcode::Sizeof, value.ty);
            for (operand, opcode) in [(8, Opcode::Mul), (1, Opcode::Sub)] {
                self.code.int32(operand);
                self.code.op(opcode);
            }
        }
        self.code.op(Opcode::And);
    }

    pub(super) fn convert_number(&mut self, from: Type<'a>, to: Type<'a>, is_checked: bool) {
        let (from, to) = (number(from), number(to));
        if to.is_float() && matches!(from, Known::UInt32 | Known::UInt64 | Known::UIntPtr) {
            self.code.op(Opcode::ConvRUn);
        }
        let opcode = match is_checked && !to.is_float() && !always_fits(from, to) {
            true => Some(checked_conversion(from, to)),
            false => conversion(from, to),
        };
        opcode.into_iter().for_each(|opcode| self.code.op(opcode));
    }
}

/// On every platform.
fn always_fits(from: Known, to: Known) -> bool {
    let widest = match from {
        Known::IntPtr => Known::Int64,
        Known::UIntPtr => Known::UInt64,
        _ => from,
    };
    from == to
        || widest.range().zip(to.range()).is_some_and(|(from, to)| to.0 <= from.0 && from.1 <= to.1)
}

fn conversion(from: Known, to: Known) -> Option<Opcode> {
    use {Known::*, Opcode::*};
    let is_small = |known| matches!(known, SByte | Byte | Int16 | UInt16 | Int32 | UInt32);
    let zero_extends =
        |to_unsigned: bool| if from.is_float() { to_unsigned } else { from.is_unsigned() };
    Some(match (from, to) {
        (_, Single) => ConvR4,
        (_, Double) => ConvR8,
        (Int64 | UInt64, Int64 | UInt64) | (IntPtr | UIntPtr, IntPtr | UIntPtr) => return None,
        (_, Int64 | UInt64) if zero_extends(to == UInt64) => ConvU8,
        (_, Int64 | UInt64) => ConvI8,
        (_, IntPtr | UIntPtr) if zero_extends(to == UIntPtr) => ConvU,
        (_, IntPtr | UIntPtr) => ConvI,
        _ if is_small(from) && (matches!(to, Int32 | UInt32) || always_fits(from, to)) => {
            return None;
        }
        (_, SByte) => ConvI1,
        (_, Byte) => ConvU1,
        (_, Int16) => ConvI2,
        (_, UInt16) => ConvU2,
        (_, Int32) => ConvI4,
        _ => ConvU4,
    })
}

fn checked_conversion(from: Known, to: Known) -> Opcode {
    use Opcode::*;
    let (of_signed, of_unsigned) = match to {
        Known::SByte => (ConvOvfI1, ConvOvfI1Un),
        Known::Byte => (ConvOvfU1, ConvOvfU1Un),
        Known::Int16 => (ConvOvfI2, ConvOvfI2Un),
        Known::UInt16 => (ConvOvfU2, ConvOvfU2Un),
        Known::Int32 => (ConvOvfI4, ConvOvfI4Un),
        Known::UInt32 => (ConvOvfU4, ConvOvfU4Un),
        Known::Int64 => (ConvOvfI8, ConvOvfI8Un),
        Known::UInt64 => (ConvOvfU8, ConvOvfU8Un),
        Known::IntPtr => (ConvOvfI, ConvOvfIUn),
        _ => (ConvOvfU, ConvOvfUUn),
    };
    if from.is_unsigned() { of_unsigned } else { of_signed }
}
