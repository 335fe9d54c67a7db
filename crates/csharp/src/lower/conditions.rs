//! Conditions, as branches and as values.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::numbers::{is_float, is_unsigned};
use crate::bound::*;
use crate::code::Label;
use crate::constant::Constant;
use crate::symbols::Known;

fn is_zero(value: Constant<'_>) -> bool {
    matches!(value, Constant::Null | Constant::Bool(false)) || value.integer() == Some(0)
}

/// For a comparison with zero, null or a `bool`: the other operand, and whether the comparison
/// holds when that is not zero.
fn as_zero_test<'e, 'a>(
    op: BinaryOp,
    left: &'e Expr<'a>,
    right: &'e Expr<'a>,
) -> Option<(&'e Expr<'a>, bool)> {
    let (value, constant) = match (left.constant(), right.constant()) {
        (_, Some(constant)) => (left, constant),
        (Some(constant), _) if op.is_equality() => (right, constant),
        _ => return None,
    };
    let is_length = matches!(value.kind, ExprKind::Length(_));
    match (op, constant) {
        (BinaryOp::Equal | BinaryOp::NotEqual, Constant::Bool(true)) => {
            Some((value, op == BinaryOp::Equal))
        }
        _ if !is_zero(constant) => None,
        (BinaryOp::Equal | BinaryOp::NotEqual, _) => Some((value, op == BinaryOp::NotEqual)),
        (BinaryOp::Greater | BinaryOp::LessOrEqual, _) if is_length => {
            Some((value, op == BinaryOp::Greater))
        }
        _ => None,
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Goes to `label` if the condition's value is `sense`.
    pub(super) fn branch(&mut self, condition: &Expr<'a>, sense: bool, label: Label) {
        match condition.kind {
            ExprKind::Constant(value) if is_zero(value) != sense => self.code.jump(label),
            ExprKind::Constant(_) => {}
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => {
                self.branch(operand, !sense, label)
            }
            ExprKind::Logical(op, left, right) if !self.is_mere_read(right) => {
                if (op == LogicalOp::Or) == sense {
                    self.branch(left, sense, label);
                    return self.branch(right, sense, label);
                }
                let decided = self.code.label();
                self.branch(left, !sense, decided);
                self.branch(right, sense, label);
                self.code.mark(decided);
            }
            ExprKind::Binary { op, left, right, .. } if op.is_comparison() => {
                match as_zero_test(op, left, right) {
                    Some((value, holds)) if value.ty.is(Known::Boolean) => {
                        self.branch(value, holds == sense, label)
                    }
                    Some((value, holds)) => {
                        self.testable(value);
                        self.code.branch_if(holds == sense, label);
                    }
                    None => {
                        self.operands(left, right, Self::comparable);
                        self.code.branch(branches(op, left), sense, label);
                    }
                }
            }
            ExprKind::Is(input, pattern) => self.branch_on_pattern(input, pattern, sense, label),
            ExprKind::Sequence(_) => {
                self.within(condition, |this, last| this.branch(last, sense, label))
            }
            _ => {
                self.value(condition);
                self.code.branch_if(sense, label);
            }
        }
    }

    /// Goes to `label` if whether the value is null is `sense`.
    pub(super) fn branch_on_null(&mut self, value: &Expr<'a>, sense: bool, label: Label) {
        match value.ty.is_nullable() {
            true => self.value(&self.call_on(*value, "get_HasValue", &[])),
            false if value.ty.is_pointer() => self.value(value),
            false => self.reference_value(value),
        }
        self.code.branch_if(!sense, label);
    }

    /// Reading a local is cheaper than branching round it.
    fn is_mere_read(&self, operand: &Expr<'a>) -> bool {
        matches!(operand.kind, ExprKind::Variable(variable) if !variable.name.is_empty())
            && self.is_slot(operand)
    }

    fn comparable(&mut self, operand: &Expr<'a>) {
        if operand.ty.is_param() { self.reference_value(operand) } else { self.value(operand) }
    }

    /// A value that only needs to be told from zero.
    fn testable(&mut self, operand: &Expr<'a>) {
        let ExprKind::Length(array) = operand.kind else { return self.comparable(operand) };
        self.value(array);
        self.code.op(Opcode::Ldlen);
    }

    /// Pushes whether the condition's value is `sense`.
    pub(super) fn truth(&mut self, condition: &Expr<'a>, sense: bool) {
        let has_sense = match condition.kind {
            ExprKind::Constant(value) => return self.code.int32((is_zero(value) != sense).into()),
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => {
                return self.truth(operand, !sense);
            }
            ExprKind::Logical(op, left, right) if self.is_mere_read(right) => {
                self.value(left);
                self.value(right);
                self.code.op(if op == LogicalOp::And { Opcode::And } else { Opcode::Or });
                true
            }
            ExprKind::Logical(op, left, right) => {
                let (decided, deciding) = (self.code.label(), op == LogicalOp::Or);
                self.branch(left, deciding, decided);
                self.truth(right, sense);
                return self.or_constant(decided, deciding == sense);
            }
            ExprKind::Is(input, pattern) => {
                let failed = self.code.label();
                self.branch_on_pattern(input, pattern, false, failed);
                self.code.int32(sense.into());
                return self.or_constant(failed, !sense);
            }
            ExprKind::Binary { op, left, right, .. } if op.is_comparison() => {
                match as_zero_test(op, left, right) {
                    Some((value, holds)) => return self.nonzero(value, holds == sense),
                    None => self.compare(op, left, right),
                }
            }
            _ => {
                self.value(condition);
                true
            }
        };
        if has_sense != sense {
            self.code.int32(0);
            self.code.op(Opcode::Ceq);
        }
    }

    /// Joins the value on the stack with a constant for whatever went to `label`.
    fn or_constant(&mut self, label: Label, value: bool) {
        if self.code.is_targeted(label) {
            let done = self.code.label();
            self.code.jump(done);
            self.code.mark(label);
            self.code.int32(value.into());
            self.code.mark(done);
        }
    }

    fn nonzero(&mut self, value: &Expr<'a>, sense: bool) {
        if value.ty.is(Known::Boolean) {
            return self.truth(value, sense);
        }
        self.testable(value);
        if value.ty.is_param() {
            self.code.op(Opcode::Ldnull)
        } else {
            self.default_value(value.ty)
        }
        self.code.op(if sense { Opcode::CgtUn } else { Opcode::Ceq });
    }

    /// Pushes the comparison's value or its opposite, and says whether it is the former.
    fn compare(&mut self, op: BinaryOp, left: &Expr<'a>, right: &Expr<'a>) -> bool {
        use {BinaryOp::*, Opcode::*};
        self.operands(left, right, Self::comparable);
        let has_sense = matches!(op, Equal | Less | Greater);
        // The opposite of `a <= b` holds for NaN too.
        let is_un = is_unsigned(left.ty) || (is_float(left.ty) && !has_sense);
        self.code.op(match (op, is_un) {
            (Less | GreaterOrEqual, false) => Clt,
            (Less | GreaterOrEqual, true) => CltUn,
            (Greater | LessOrEqual, false) => Cgt,
            (Greater | LessOrEqual, true) => CgtUn,
            _ => Ceq,
        });
        has_sense
    }
}

/// The branches for a comparison that holds, and for one that fails.
fn branches(op: BinaryOp, left: &Expr<'_>) -> (Opcode, Opcode) {
    use Opcode::*;
    let (signed, unsigned) = match op {
        BinaryOp::Equal => return (Beq, BneUn),
        BinaryOp::NotEqual => return (BneUn, Beq),
        BinaryOp::Less => ((Blt, Bge), (BltUn, BgeUn)),
        BinaryOp::LessOrEqual => ((Ble, Bgt), (BleUn, BgtUn)),
        BinaryOp::Greater => ((Bgt, Ble), (BgtUn, BleUn)),
        _ => ((Bge, Blt), (BgeUn, BltUn)),
    };
    match left.ty {
        ty if is_float(ty) => (signed.0, unsigned.1),
        ty if is_unsigned(ty) => unsigned,
        _ => signed,
    }
}
