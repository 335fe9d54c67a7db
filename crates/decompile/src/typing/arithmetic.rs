//! The operands of arithmetic and of comparisons.

use ilkit_metadata::{Comparison, Primitive, Signedness};
use ilkit_types::Type;

use super::Typer;
use crate::ir::*;
use crate::numbers::{Width, fits, is_float, is_small, reads_as, sign_of};

impl Typer<'_> {
    /// An operand of an operator that C# applies in `ty`, and that has no other to say so.
    pub(super) fn promote(&mut self, operand: &mut Expr, ty: Type) {
        self.exact(operand, ty);
        if ty == Type::INT32 {
            self.relax(operand);
        }
    }

    /// Two operands of which one is enough to say what type an operator is applied in.
    fn balance(&mut self, operands: &mut [Expr], ty: Type) {
        operands.iter_mut().for_each(|operand| self.promote(operand, ty));
        let is_standard = |it: &Expr| matches!(it.kind, Kind::Cast(_) | Kind::Int(_));
        let can_relax = |it: &Expr| {
            is_standard(it) && (self.is_plain_constant(it) || self.relaxed(it).is_some())
        };
        let [left, right] = operands else { return };
        let (chosen, other) = if right.as_int().is_some() || !can_relax(left) {
            (right, left)
        } else {
            (left, right)
        };
        if ty != Type::INT32 && can_relax(chosen) && !matches!(other.kind, Kind::Int(_)) {
            self.relax(chosen);
        }
    }

    pub(super) fn binary(&mut self, node: &mut Expr) {
        let (cx, ty) = (self.cx, node.ty);
        let Kind::Binary(Arithmetic { operator, .. }) = node.kind else { return };
        let is_address = |operand: &Expr| cx.referent(operand.ty).is_some();
        match operator {
            _ if is_address(node) => {
                node.args.sort_by_key(|operand| !is_address(operand));
                node.kind = Kind::Helper(
                    if operator == Operator::Add {
                        Helper::AddByteOffset
                    } else {
                        Helper::SubtractByteOffset
                    },
                    None,
                );
                self.make_writable(&mut node.args[0]);
                self.exact(&mut node.args[1], Type::NATIVE_INT);
            }
            Operator::Subtract
                if node.args.iter().all(is_address)
                    && node.args.iter().all(|it| is_pure(it, self.variables)) =>
            {
                let first = node.args[0].ty;
                self.exact(&mut node.args[1], first);
                node.args.reverse();
                (node.kind, node.ty) = (Kind::Helper(Helper::ByteOffset, None), Type::NATIVE_INT);
                self.exact(node, ty);
            }
            Operator::ShiftLeft | Operator::ShiftRight => {
                self.promote(&mut node.args[0], ty);
                self.loose(&mut node.args[1], Type::INT32);
            }
            _ => self.balance(&mut node.args, ty),
        }
    }

    pub(super) fn compare(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let Kind::Compare(comparison, sign) = node.kind else { return };
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let any = |is_wanted: &dyn Fn(Type) -> bool| {
            node.args.iter().map(|it| it.ty).find(|&ty| is_wanted(ty))
        };
        if let Some(address) = any(&|ty| cx.referent(ty).is_some()) {
            return self.compare_addresses(node, address, is_equality);
        }
        if let Some(pointer) =
            any(&|ty| cx.is_pointer(ty)).filter(|_| is_equality || sign == Signedness::Unsigned)
        {
            for operand in node.args.iter_mut().filter(|operand| !cx.is_pointer(operand.ty)) {
                self.loose(operand, pointer);
            }
            return;
        }
        if any(&|ty| cx.is_reference_type(ty)).is_some() {
            if !is_equality {
                self.fail("it compares objects by their addresses");
            }
            return self.compare_objects(&mut node.args);
        }
        let ty = self.compared_type(&node.args, (!is_equality).then_some(sign));
        match cx.number(ty) {
            Some(number) if ty.primitive().is_some() && !is_small(number) => {
                self.balance(&mut node.args, ty)
            }
            _ => node.args.iter_mut().for_each(|operand| self.loose(operand, ty)),
        }
    }

    /// The type to compare two numbers in. `order` is the sign, unless only equality matters.
    fn compared_type(&self, operands: &[Expr], order: Option<Signedness>) -> Type {
        let cx = self.cx;
        let number = |operand: &Expr| {
            cx.number(operand.ty).unwrap_or(if cx.is_pointer(operand.ty) {
                Primitive::NativeUInt
            } else {
                Primitive::Int32
            })
        };
        let [left, right] = operands else { return Type::INT32 };
        let (model, other) = if left.as_int().is_some() { (right, left) } else { (left, right) };
        if is_float(number(model)) {
            return if left.ty == right.ty { left.ty } else { Type::FLOAT64 };
        }
        let width = Width::of(number(left)).max(Width::of(number(right)));
        let is_alike = other.as_int().map_or(other.ty == model.ty, |bits| {
            fits(number(model), bits) && Width::of(number(model)) == width
        });
        let keeps_order =
            order.is_none_or(|sign| reads_as(number(model), sign) && model.ty != Type::BOOL);
        if is_alike && keeps_order && !cx.is_pointer(model.ty) {
            return model.ty;
        }
        let is_unsigned = operands.iter().all(|it| sign_of(number(it)) == Signedness::Unsigned)
            && operands.iter().any(|it| !is_small(number(it)));
        width.with(order.unwrap_or(if is_unsigned {
            Signedness::Unsigned
        } else {
            Signedness::Signed
        }))
    }

    /// C# must compare the references, and call no `==` of the type's own.
    fn compare_objects(&mut self, operands: &mut [Expr]) {
        let cx = self.cx;
        let has_operator = |ty| {
            cx.lookup_order(self.within, ty).into_iter().any(|it| cx.declares(it, "op_Equality"))
        };
        operands
            .iter_mut()
            .filter(|it| it.as_int().is_some())
            .for_each(|zero| *zero = Expr::null());
        let [left, right] = operands else { return };
        if left.kind == Kind::Null {
            std::mem::swap(left, right);
        }
        if right.kind == Kind::Null {
            if self
                .relaxed(left)
                .is_some_and(|it| cx.is_parameter(it.ty) && matches!(left.kind, Kind::Cast(_)))
            {
                left.become_operand(0);
            }
            if left.ty != Type::STRING && !cx.is_delegate(left.ty) && has_operator(left.ty) {
                self.exact(left, Type::OBJECT);
            }
            return;
        }
        let is_related = self.is_implicit(left.ty, right.ty) || self.is_implicit(right.ty, left.ty);
        let is_plain = [left.ty, right.ty].contains(&Type::OBJECT)
            || is_related && !has_operator(left.ty) && !has_operator(right.ty);
        if !is_plain {
            self.exact(left, Type::OBJECT);
        }
    }

    fn compare_addresses(&mut self, node: &mut Expr, address: Type, is_equality: bool) {
        let cx = self.cx;
        if !is_equality {
            let pointer = cx.pointer_to(Type::VOID);
            return node.args.iter_mut().for_each(|operand| self.exact(operand, pointer));
        }
        let is_inverted = matches!(node.kind, Kind::Compare(Comparison::NotEqual, _));
        node.args.retain(|operand| !operand.is_zero());
        node.args.iter_mut().for_each(|operand| self.exact(operand, address));
        node.kind = Kind::Helper(
            if node.args.len() == 1 { Helper::IsNullRef } else { Helper::AreSame },
            None,
        );
        if is_inverted {
            *node = node.take().negated();
        }
    }
}
