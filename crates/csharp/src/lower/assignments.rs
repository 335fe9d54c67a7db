//! Assignments of every kind.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::library::needs_box;
use super::places::{is_scalar, moves};
use super::variables::Temporaries;
use crate::bound::*;
use crate::code::{Access, ArrayMethod};

impl<'a> Lowering<'_, 'a> {
    /// If `is_used`, the value is left on the stack.
    pub(super) fn assign(&mut self, target: &Expr<'a>, value: &Expr<'a>, is_used: bool) {
        let target = self.resolve(target);
        if !is_used && self.assign_in_place(&target, value) {
            return;
        }
        match target.kind {
            ExprKind::Variable(variable) if !variable.ref_kind.is_ref() => {
                self.value(value);
                self.access(if is_used { Access::Tee } else { Access::Store }, variable);
            }
            ExprKind::Field(None, field) => {
                self.value(value);
                if is_used {
                    self.code.op(Opcode::Dup);
                }
                self.field_op(Opcode::Stsfld, field);
            }
            ExprKind::Sequence(_) | ExprKind::Hold { .. } => {
                self.within(&target, |this, target| this.assign(target, value, is_used));
            }
            _ if self.needs_empty_stack(value) => {
                let mut owned = Temporaries::new();
                let target = self.hold(&target, &mut owned);
                let value = self.keep(value, &mut owned);
                self.assign(&target, &value, is_used);
                self.free(&owned);
            }
            _ => self.assign_indirectly(&target, value, is_used),
        }
    }

    fn assign_indirectly(&mut self, target: &Expr<'a>, value: &Expr<'a>, is_used: bool) {
        let (ty, mut result) = (target.ty, None);
        let mut stored = |this: &mut Self| {
            this.value(value);
            result = is_used.then(|| this.scratch(ty, Access::Tee));
        };
        match target.kind {
            ExprKind::Field(Some(receiver), field) if self.is_plain(field) => {
                self.owner_of_field(receiver);
                stored(self);
                self.field_op(Opcode::Stfld, field);
            }
            ExprKind::Element(array, indices) => {
                self.array_and_indices(array, indices);
                stored(self);
                match indices.len() {
                    1 => self.move_value(moves(ty).store_element, ty),
                    rank => self.code.array_call(array.ty, rank, ArrayMethod::Set),
                }
            }
            ExprKind::Property(&PropertyAccess {
                receiver,
                dispatch,
                args,
                setter: Some(method),
                ..
            }) => {
                self.call_with(&Call { receiver, method, dispatch, args }, stored);
            }
            _ => {
                self.address(target);
                stored(self);
                self.move_value(moves(ty).store, ty);
            }
        }
        if let Some(result) = result {
            self.code.local(Access::Load, result);
            self.code.free(result);
        }
    }

    /// Zeroes or constructs a struct where it is to be, if nothing could see it half done.
    fn assign_in_place(&mut self, target: &Expr<'a>, value: &Expr<'a>) -> bool {
        if is_scalar(target.ty) || !needs_box(target.ty) {
            return false;
        }
        let has_plain_address = match target.kind {
            ExprKind::Variable(_) => true,
            ExprKind::Field(_, field) => !field.def.is_volatile(),
            _ => false,
        };
        match value.kind {
            ExprKind::Default if has_plain_address => {
                self.address(target);
                self.code.typed(Opcode::Initobj, target.ty);
            }
            ExprKind::New(call)
                if self.is_slot(target)
                    && self.protections.is_empty()
                    && !self.needs_empty_stack(value)
                    && call
                        .method
                        .def
                        .params()
                        .iter()
                        .all(|param| !param.ref_kind.is_ref() && !param.ty.is_ref_struct()) =>
            {
                self.address(target);
                self.arguments(call.args);
                self.code.call(Opcode::Call, call.method);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn ref_assign(&mut self, target: &Expr<'a>, variable: &Expr<'a>, is_used: bool) {
        let target = self.resolve(target);
        match target.kind {
            ExprKind::Variable(reference) => {
                self.address(variable);
                self.access(if is_used { Access::Tee } else { Access::Store }, reference);
            }
            ExprKind::Field(Some(receiver), field) => {
                let mut owned = Temporaries::new();
                let receiver =
                    if is_used { self.hold_receiver(receiver, &mut owned) } else { *receiver };
                self.owner_of_field(&receiver);
                self.address(variable);
                self.code.field(Opcode::Stfld, field);
                if is_used {
                    self.address(&self.build.field(Some(receiver), field));
                }
                self.free(&owned);
            }
            _ => unreachable!("only a variable or an instance field can be a reference"),
        }
    }

    pub(super) fn update(&mut self, update: &Update<'a>, is_used: bool) {
        let mut owned = Temporaries::new();
        let target = self.hold(&update.target, &mut owned);
        let is_property = matches!(target.kind, ExprKind::Property(_));
        if update.kind == UpdateKind::Postfix && (is_used || is_property) {
            let old = self.keep(&target, &mut owned);
            self.alias(update.old, old);
            self.assign(&target, &update.value, false);
            if is_used {
                self.value(&old);
            }
        } else {
            self.alias(update.old, self.build.expr(ExprKind::Copy(target.boxed()), target.ty));
            self.assign(&target, &update.value, is_used);
        }
        self.free(&owned);
    }

    /// Evaluates a target's receiver and indices, and gives what reads and assigns it afterwards.
    pub(super) fn hold(&mut self, target: &Expr<'a>, owned: &mut Temporaries<'a>) -> Expr<'a> {
        let target = self.resolve(target);
        let kind = match target.kind {
            ExprKind::Variable(_) | ExprKind::Field(None, _) => target.kind,
            ExprKind::Field(Some(receiver), field)
                if !receiver.ty.is_value_type() || self.is_fixed(receiver) =>
            {
                ExprKind::Field(Some(self.hold_receiver(receiver, owned).boxed()), field)
            }
            // The address of an element of a covariant array may not be taken.
            ExprKind::Element(array, indices) if !target.ty.is_value_type() => {
                let array = self.keep(array, owned);
                let indices: Vec<_> = indices.iter().map(|index| self.keep(index, owned)).collect();
                return self.element(array, &indices);
            }
            ExprKind::Property(access) => {
                let receiver = access.receiver.map(|receiver| self.hold_receiver(&receiver, owned));
                let args = self.keep_arguments(access.args, owned);
                ExprKind::Property(self.symbols.alloc(PropertyAccess { receiver, args, ..*access }))
            }
            ExprKind::Sequence(_) | ExprKind::Hold { .. } => {
                let inner = self.open(&target, owned);
                return self.hold(&inner, owned);
            }
            _ if target.is_variable() => return self.keep_reference(&target, owned),
            _ => return self.keep(&target, owned),
        };
        Expr { kind, ..target }
    }

    pub(super) fn hold_receiver(
        &mut self,
        receiver: &Expr<'a>,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        if self.is_fixed(receiver) {
            *receiver
        } else if receiver.ty.is_reference_type() {
            self.keep(receiver, owned)
        } else {
            self.keep_reference(receiver, owned)
        }
    }

    /// Whether a receiver is the same whenever it is evaluated.
    fn is_fixed(&self, receiver: &Expr<'a>) -> bool {
        self.is_own_instance(receiver) || (receiver.ty.is_value_type() && self.is_slot(receiver))
    }

    /// Whether it is `this`, or an instance of a class that lowering made.
    pub(super) fn is_own_instance(&self, receiver: &Expr<'a>) -> bool {
        matches!(receiver.kind, ExprKind::This)
            || receiver
                .ty
                .def()
                .is_some_and(|def| def.name.starts_with('<') && def.enclosing.is_some())
    }
}
