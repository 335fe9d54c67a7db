//! Operands, and when their order of evaluation matters.
//!
//! An instruction reads its variables when it runs, which is after every temporary that it uses has
//! been computed. Rust reads them from left to right. The two agree unless computing a later
//! operand changes an earlier one: then flattening copies the earlier one first, and raising
//! leaves the later one where it is.

use rustc_hash::FxHashMap;

use crate::model::visit::{Access, Accesses, Visitor};
use crate::model::{Expr, ExprKind, Operator, UnaryOp};

/// How an expression is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// A part of it is read.
    PartOfValue,
    /// It is borrowed, assigned or the receiver of a method.
    Place,
    PartOfPlace,
}

impl Role {
    /// The role of an operand of `operator`, whose result has this role.
    pub(super) fn of_operand(self, operator: &Operator, position: usize) -> Self {
        match self {
            _ if position > 0 || !operator.takes_place() => Self::Value,
            _ if !operator.projects() => Self::Place,
            Self::Value | Self::PartOfValue => Self::PartOfValue,
            Self::Place | Self::PartOfPlace => Self::PartOfPlace,
        }
    }

    /// The weakest use of a variable that may change what this role sees of it.
    fn disturbed_by(self) -> Option<Access> {
        match self {
            Self::Value => Some(Access::Receive),
            Self::PartOfValue => Some(Access::Pass),
            Self::Place => Some(Access::Modify),
            Self::PartOfPlace => None,
        }
    }
}

/// Whether this operation is written inside an operand, and needs no instruction.
pub(super) fn is_inline(operator: &Operator, operands: &[Expr], role: Role) -> bool {
    match operator {
        Operator::Index => role != Role::Value,
        Operator::Unary(UnaryOp::Negate) => operands[0].as_literal().is_some(),
        Operator::Unary(operator) => *operator != UnaryOp::Not,
        Operator::Tuple => operands.is_empty(),
        _ => matches!(operator, Operator::Field(_) | Operator::Named(_) | Operator::Attributes(_)),
    }
}

/// Whether `expr` can be an input of an instruction as it is.
pub(crate) fn is_operand(expr: &Expr) -> bool {
    is_operand_as(expr, Role::Value)
}

pub(super) fn is_operand_as(expr: &Expr, role: Role) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Path(_) => true,
        ExprKind::Apply(operator, operands) => {
            is_inline(operator, operands, role)
                && (operands.iter().enumerate()).all(|(position, operand)| {
                    is_operand_as(operand, role.of_operand(operator, position))
                })
        }
        _ => false,
    }
}

/// A name among the operands of an instruction.
pub(super) struct Slot<'a> {
    pub(super) name: &'a mut Expr,
    pub(super) role: Role,
}

/// Lists the names that `expr` uses before it has any effect. Returns whether it has none.
pub(super) fn collect_slots<'a>(expr: &'a mut Expr, role: Role, slots: &mut Vec<Slot<'a>>) -> bool {
    if expr.as_name().is_some() {
        slots.push(Slot { name: expr, role });
        return true;
    }
    match &mut expr.kind {
        ExprKind::Literal(_) | ExprKind::Path(_) => true,
        ExprKind::Apply(operator, operands) => {
            let is_inert = is_inline(operator, operands, role);
            let mut operands = operands.iter_mut().enumerate();
            operands.all(|(position, operand)| {
                collect_slots(operand, role.of_operand(operator, position), slots)
            }) && is_inert
        }
        ExprKind::Assign { place, value, .. } => {
            if collect_slots(value, Role::Value, slots) && place.as_name().is_none() {
                collect_slots(place, Role::Place, slots);
            }
            false
        }
        ExprKind::Matches(_, value) | ExprKind::Return(Some(value)) => {
            collect_slots(value, Role::Place, slots);
            false
        }
        _ => false,
    }
}

/// The variables of earlier operands, each with the position of its operand.
#[derive(Default)]
pub(super) struct EarlierOperands(FxHashMap<String, Vec<(usize, Access)>>);

impl EarlierOperands {
    /// Positions are added in order.
    pub(super) fn add(&mut self, position: usize, slot: &Slot) {
        if let (Some(name), Some(access)) = (slot.name.as_name(), slot.role.disturbed_by()) {
            self.0.entry(name.to_owned()).or_default().push((position, access));
        }
    }

    /// The positions below `limit` whose operands evaluating `later` may change.
    pub(super) fn disturbed_by(&self, later: &mut Expr, limit: usize) -> Vec<usize> {
        let mut disturbed = Vec::new();
        if !self.0.is_empty() {
            let mut note = Accesses(|name: &str, access| {
                if access >= Access::Pass
                    && let Some(uses) = self.0.get(name)
                {
                    let earlier = uses.iter().take_while(|&&(position, _)| position < limit);
                    disturbed.extend(
                        earlier
                            .filter(|&&(_, least)| access >= least)
                            .map(|&(position, _)| position),
                    );
                }
            });
            note.expression(later, Access::Read);
        }
        disturbed
    }
}
