//! Boxes, casts and typed references.

use ilkit_metadata::{Operation, Token};
use ilkit_types::{Type, TypeKind};

use super::{Checker, Need, Outcome, Site};
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    pub(super) fn box_value(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        if self.lives_only_on_stack(ty) && !self.is_box_folded(ty) {
            let name = self.universe.type_name(ty);
            self.refuse(Code::BoxByRef, format!("cannot put `{name}` on the heap"));
        }
        self.take_as(ty, Site::Place);
        self.push_boxed(ty);
        Ok(())
    }

    pub(super) fn unbox(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        if self.universe.is_reference_type(ty) {
            self.report(Verdict::Tolerated, Code::ValueTypeExpected, |checker| {
                format!("needs a value type, but `{}` is a class", checker.universe.type_name(ty))
            });
        }
        self.take(Need::Object);
        self.push(Slot { ty: StackType::ByRef(ty), facts: Facts::READ_ONLY });
        Ok(())
    }

    pub(super) fn unbox_any(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        self.take(Need::Object);
        self.push_loaded(ty);
        Ok(())
    }

    pub(super) fn cast(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        self.take(Need::Object);
        self.push_boxed(ty);
        Ok(())
    }

    pub(super) fn make_typed_ref(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        let address = self.take(Need::Address);
        self.verify_write_through(address, ty);
        self.push_loaded(Type::TYPED_REF);
        Ok(())
    }

    pub(super) fn typed_ref_address(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        self.take_as(Type::TYPED_REF, Site::Place);
        self.push(StackType::ByRef(ty));
        Ok(())
    }

    pub(super) fn typed_ref_type(&mut self) {
        self.take_as(Type::TYPED_REF, Site::Place);
        self.push_loaded(self.universe.core_type("System", "RuntimeTypeHandle"));
    }

    pub(super) fn lives_only_on_stack(&self, ty: Type) -> bool {
        matches!(self.universe.kind(ty), TypeKind::ByRef(_)) || self.universe.is_byref_like(ty)
    }

    fn push_boxed(&mut self, ty: Type) {
        self.push(StackType::Object(self.universe.nullable_underlying(ty).unwrap_or(ty)));
    }

    /// .NET lets a byref-like value be boxed where the next instruction makes the box needless.
    fn is_box_folded(&self, ty: Type) -> bool {
        use Operation::*;
        let next = self.analysis.instructions.get(self.index + 1).map(|next| next.operation());
        self.universe.is_byref_like(ty)
            && matches!(
                next,
                Some(UnboxAny(_) | IsInstance(_) | BranchIfTrue(_) | BranchIfFalse(_))
            )
    }
}
