//! Loads and stores of fields.

use ilkit_metadata::{Opcode, Token};
use ilkit_types::Field;

use super::{Checker, Outcome, Site};
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    pub(super) fn load_field(&mut self, token: Token) -> Outcome {
        let field = self.field_operand(token)?;
        self.take_holder(field);
        self.push_loaded(self.universe.field_type(field));
        Ok(())
    }

    pub(super) fn load_field_address(&mut self, token: Token) -> Outcome {
        let field = self.field_operand(token)?;
        let holder = self.take_holder(field);
        self.push_field_address(field, holder.facts & Facts::IN_FRAME);
        Ok(())
    }

    pub(super) fn store_field(&mut self, token: Token) -> Outcome {
        let field = self.field_operand(token)?;
        self.take_as(self.universe.field_type(field), Site::Place);
        self.take_holder(field);
        self.verify_field_changes(field);
        Ok(())
    }

    pub(super) fn load_static(&mut self, token: Token) -> Outcome {
        let field = self.static_operand(token)?;
        self.push_loaded(self.universe.field_type(field));
        Ok(())
    }

    pub(super) fn load_static_address(&mut self, token: Token) -> Outcome {
        let field = self.static_operand(token)?;
        let held = self.stack_type(self.universe.field_type(field));
        let is_number = held.is_integer() || held.is_float();
        self.push_field_address(field, if is_number { Facts::FIXED } else { Facts::empty() });
        Ok(())
    }

    pub(super) fn store_static(&mut self, token: Token) -> Outcome {
        let field = self.static_operand(token)?;
        self.take_as(self.universe.field_type(field), Site::Place);
        self.verify_field_changes(field);
        Ok(())
    }

    fn static_operand(&mut self, token: Token) -> Outcome<Field> {
        let field = self.field_operand(token)?;
        let info = self.universe.field(field);
        if !info.is_static() && !info.is_missing() {
            let name = self.universe.field_name(field);
            self.refuse(
                Code::ExpectedStaticField,
                format!("needs a static field, but `{name}` is not"),
            );
        }
        Ok(field)
    }

    fn push_field_address(&mut self, field: Field, mut facts: Facts) {
        let ty = self.universe.field_type(field);
        facts.set(Facts::READ_ONLY, self.is_frozen(field));
        self.push(Slot { ty: StackType::ByRef(ty), facts });
    }

    /// Pops the object, address or value that holds a field. A static field ignores it.
    fn take_holder(&mut self, field: Field) -> Slot {
        use StackType::*;
        let info = self.universe.field(field);
        let holder = self.pop_raw();
        if info.is_static() {
            return holder;
        }
        if info.owner != self.universe.method(self.method).owner {
            self.verify_constructed(holder);
        }
        if let Object(ty) = holder.ty {
            self.verify_family(ty, info.owner, info.flags.into(), Code::FieldAccess);
        }
        let is_struct = self.universe.is_value_type(info.owner);
        let unless = |is_safe: bool| (!is_safe).then_some(Verdict::Unverifiable);
        let verdict = match holder.ty {
            Unknown => None,
            Parameter(_) => Some(Verdict::Unknown),
            Null => unless(!is_struct),
            Object(ty) => unless(!is_struct && self.is_instance_of(ty, info.owner)),
            ByRef(ty) => {
                unless(!self.universe.is_reference_type(ty) && self.is_same_place(ty, info.owner))
            }
            NativeInt => Some(Verdict::Unverifiable),
            Int64 => Some(Verdict::Tolerated),
            Value(ty) if self.instruction().opcode == Opcode::Ldfld => {
                self.verdict_on_assigning(Value(ty), self.stack_type(info.owner), Site::Place)
            }
            Int32 | Float32 | Float64 | Value(_) => Some(Verdict::Refused),
        };
        if let Some(verdict) = verdict {
            self.report_operand(verdict, Code::StackUnexpected, holder.ty, |checker| {
                let this = checker.universe.this_type(info.owner);
                format!("`{}` to hold the field", checker.universe.type_name(this))
            });
        }
        holder
    }
}
