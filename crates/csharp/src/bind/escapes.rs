//! Results that would point into the frame that returns them.
//!
//! This is the plain part of C#'s rules for references: it follows a variable's first value only.

use super::Binder;
use crate::bound::{Call, Expr, ExprKind, Variable};
use crate::symbols::Mark;

impl<'a> Binder<'a> {
    /// Notes a local's first value.
    pub(super) fn track_escape(&mut self, variable: &'a Variable<'a>, value: &Expr<'a>) {
        let is_in_frame = match variable.ref_kind.is_ref() {
            true => self.lives_in_frame(value),
            false => self.points_into_frame(value),
        };
        if is_in_frame {
            self.frame_bound.insert(variable);
        }
    }

    /// Whether a variable is part of a local, or of a parameter that is passed by value.
    pub(super) fn lives_in_frame(&self, variable: &Expr<'a>) -> bool {
        match variable.kind {
            ExprKind::Variable(local) => {
                !local.ref_kind.is_ref() || self.frame_bound.contains(local)
            }
            ExprKind::Field(Some(holder), field) if !field.def.ref_kind().is_ref() => {
                holder.ty.is_value_type() && self.lives_in_frame(holder)
            }
            ExprKind::Call(call) => self.takes_from_frame(call),
            ExprKind::Ref(inner) => self.lives_in_frame(inner),
            ExprKind::Conditional(_, then, otherwise) => {
                self.lives_in_frame(then) || self.lives_in_frame(otherwise)
            }
            _ => false,
        }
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
