//! Results that would point into the frame that returns them.
//!
//! This is the plain part of C#'s rules for references: it follows a variable's first value only.

use super::Binder;
use crate::bound::{Call, Expr, ExprKind, Variable, VariableKind};
use crate::symbols::Mark;

impl<'a> Binder<'a> {
    /// Notes a local's first value.
    pub(super) fn track_escape(&mut self, variable: &'a Variable<'a>, value: &Expr<'a>) {
        let is_in_frame = match variable.ref_kind.is_ref() {
            true => self.frame_fault(value).is_some(),
            false => self.points_into_frame(value),
        };
        if is_in_frame {
            self.frame_bound.insert(variable);
        }
    }

    /// The error for returning a reference to a variable, if it is part of a local, of a parameter
    /// that is passed by value, or of a struct's `this`.
    pub(super) fn frame_fault(&self, variable: &Expr<'a>) -> Option<&'static str> {
        self.fault_within(variable, false)
    }

    fn fault_within(&self, variable: &Expr<'a>, is_member: bool) -> Option<&'static str> {
        let [of_whole, of_member] = match variable.kind {
            ExprKind::Variable(local) if local.ref_kind.is_ref() => {
                self.frame_bound.contains(local).then_some(["CS8157", "CS8158"])?
            }
            ExprKind::Variable(Variable { kind: VariableKind::Parameter(_), .. }) => {
                ["CS8166", "CS8167"]
            }
            ExprKind::Variable(_) => ["CS8168", "CS8169"],
            ExprKind::This if self.method.is_none_or(|it| !it.marks().has(Mark::UnscopedRef)) => {
                ["CS8170"; 2]
            }
            ExprKind::Call(call) if self.takes_from_frame(call) => ["CS8168"; 2],
            ExprKind::Field(Some(holder), field)
                if !field.def.ref_kind().is_ref() && holder.ty.is_value_type() =>
            {
                return self.fault_within(holder, true);
            }
            ExprKind::Ref(inner) => return self.fault_within(inner, is_member),
            ExprKind::Conditional(_, then, otherwise) => {
                return [then, otherwise]
                    .into_iter()
                    .find_map(|arm| self.fault_within(arm, is_member));
            }
            _ => return None,
        };
        Some(if is_member { of_member } else { of_whole })
    }

    /// Whether a `ref struct` may hold memory from `stackalloc`.
    pub(super) fn points_into_frame(&self, value: &Expr<'a>) -> bool {
        value.ty.is_ref_struct()
            && !self.env.is_unsafe
            && match value.kind {
                ExprKind::Stackalloc(..) => true,
                ExprKind::Variable(local) => {
                    !local.ref_kind.is_ref() && self.frame_bound.contains(local)
                }
                ExprKind::Call(call) | ExprKind::New(call) => self.takes_from_frame(call),
                ExprKind::Copy(inner) | ExprKind::Ref(inner) => self.points_into_frame(inner),
                ExprKind::Conditional(_, then, otherwise) => {
                    self.points_into_frame(then) || self.points_into_frame(otherwise)
                }
                _ => false,
            }
    }

    fn takes_from_frame(&self, call: &Call<'a>) -> bool {
        let may_be_kept = call.args.iter().filter(|arg| {
            let param = &call.method.def.params()[arg.param];
            !(param.is_scoped || param.is_params || param.marks.get().has(Mark::ScopedRef))
        });
        let mut operands = call.receiver.iter().chain(may_be_kept.map(|arg| &arg.value));
        operands.any(|operand| self.points_into_frame(operand))
    }
}
