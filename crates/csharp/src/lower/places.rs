//! Reading variables of every kind, and taking their addresses.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::library::needs_box;
use super::variables::Temporaries;
use crate::bound::{Expr, ExprKind};
use crate::code::{Access, ArrayMethod, Local};
use crate::symbols::{Field, Known, Type};

/// The instructions that move a value of one type.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    load: Opcode,
    pub(super) store: Opcode,
    load_element: Opcode,
    pub(super) store_element: Opcode,
}

pub(super) fn moves(ty: Type<'_>) -> Moves {
    use Opcode::*;
    let [load, store, load_element, store_element] = match ty.underlying().known() {
        Some(Known::SByte) => [LdindI1, StindI1, LdelemI1, StelemI1],
        Some(Known::Byte | Known::Boolean) => [LdindU1, StindI1, LdelemU1, StelemI1],
        Some(Known::Int16) => [LdindI2, StindI2, LdelemI2, StelemI2],
        Some(Known::UInt16 | Known::Char) => [LdindU2, StindI2, LdelemU2, StelemI2],
        Some(Known::Int32) => [LdindI4, StindI4, LdelemI4, StelemI4],
        Some(Known::UInt32) => [LdindU4, StindI4, LdelemU4, StelemI4],
        Some(Known::Int64 | Known::UInt64) => [LdindI8, StindI8, LdelemI8, StelemI8],
        Some(Known::IntPtr | Known::UIntPtr) => [LdindI, StindI, LdelemI, StelemI],
        Some(Known::Single) => [LdindR4, StindR4, LdelemR4, StelemR4],
        Some(Known::Double) => [LdindR8, StindR8, LdelemR8, StelemR8],
        _ if ty.is_pointer() => [LdindI, StindI, LdelemI, StelemI],
        _ if needs_box(ty) => [Ldobj, Stobj, Ldelem, Stelem],
        _ => [LdindRef, StindRef, LdelemRef, StelemRef],
    };
    Moves { load, store, load_element, store_element }
}

/// Whether the stack holds it as a number, and not as a struct.
pub(super) fn is_scalar(ty: Type<'_>) -> bool {
    moves(ty).load != Opcode::Ldobj
}

impl<'a> Lowering<'_, 'a> {
    /// Writes one of the [`Moves`] of `ty`.
    pub(super) fn move_value(&mut self, opcode: Opcode, ty: Type<'a>) {
        if is_scalar(ty) { self.code.op(opcode) } else { self.code.typed(opcode, ty) }
    }

    pub(super) fn load_indirect(&mut self, ty: Type<'a>) {
        self.move_value(moves(ty).load, ty);
    }

    pub(super) fn field_op(&mut self, opcode: Opcode, field: Field<'a>) {
        if field.def.is_volatile() {
            self.code.op(Opcode::Volatile);
        }
        self.code.field(opcode, field);
    }

    pub(super) fn load(&mut self, variable: &Expr<'a>) {
        let expr = self.resolve(variable);
        match expr.kind {
            ExprKind::Variable(variable) if !variable.ref_kind.is_ref() => {
                self.access(Access::Load, variable)
            }
            ExprKind::Field(None, field) => self.field_op(Opcode::Ldsfld, field),
            ExprKind::Field(Some(receiver), field) if self.is_plain(field) => {
                match self.is_read_by_address(receiver) {
                    true => self.owner_of_field(receiver),
                    false => self.reference_or_struct(receiver),
                }
                self.field_op(Opcode::Ldfld, field);
            }
            ExprKind::Element(array, indices) => {
                self.array_and_indices(array, indices);
                match indices.len() {
                    1 => self.move_value(moves(expr.ty).load_element, expr.ty),
                    rank => self.code.array_call(array.ty, rank, ArrayMethod::Get),
                }
            }
            ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Dereference(_) => {
                self.address(&expr);
                self.load_indirect(expr.ty);
            }
            _ => self.value(&expr),
        }
    }

    /// Whether a field holds its value itself, and is neither a reference nor a buffer.
    pub(super) fn is_plain(&self, field: Field<'a>) -> bool {
        !field.def.ref_kind().is_ref() && !self.module.buffers.contains_key(field.def)
    }

    /// `ldfld` takes a struct or its address. The address saves a copy, but of a local.
    fn is_read_by_address(&self, receiver: &Expr<'a>) -> bool {
        let receiver = self.resolve(receiver);
        receiver.ty.is_value_type()
            && (is_scalar(receiver.ty) || (receiver.is_variable() && !self.is_slot(&receiver)))
    }

    fn reference_or_struct(&mut self, receiver: &Expr<'a>) {
        if receiver.ty.is_param() { self.reference_value(receiver) } else { self.value(receiver) }
    }

    /// What `stfld` and `ldflda` take.
    pub(super) fn owner_of_field(&mut self, receiver: &Expr<'a>) {
        match self.resolve(receiver).kind {
            ExprKind::Dereference(pointer) if receiver.ty.is_value_type() => self.value(pointer),
            _ if receiver.ty.is_value_type() => self.address(receiver),
            _ => self.reference_value(receiver),
        }
    }

    pub(super) fn array_and_indices(&mut self, array: &Expr<'a>, indices: &[Expr<'a>]) {
        self.value(array);
        self.indices(indices);
    }

    pub(super) fn indices(&mut self, indices: &[Expr<'a>]) {
        for index in indices {
            self.value(index);
            match (index.ty.known(), indices.len()) {
                (Some(Known::UInt32), 1) => self.code.op(Opcode::ConvU),
                (Some(Known::Int64), 1) => self.code.op(Opcode::ConvOvfI),
                (Some(Known::UInt64), 1) => self.code.op(Opcode::ConvOvfIUn),
                (Some(Known::Int64 | Known::IntPtr), 2..) => self.code.op(Opcode::ConvOvfI4),
                (Some(Known::UInt64 | Known::UIntPtr), 2..) => self.code.op(Opcode::ConvOvfI4Un),
                _ => {}
            }
        }
    }

    /// The address of a variable, or of a copy of a mere value, which lasts as long as the method.
    pub(super) fn address(&mut self, expr: &Expr<'a>) {
        self.borrow(expr, false);
    }

    /// Like [`Self::address`], but gives the copy's local to be freed. If the variable itself will
    /// not be assigned, an array's element type is not checked.
    pub(super) fn borrow(&mut self, expr: &Expr<'a>, is_readonly: bool) -> Option<Local> {
        let expr = self.resolve(expr);
        match expr.kind {
            ExprKind::Variable(variable) if variable.ref_kind.is_ref() => {
                self.access(Access::Load, variable)
            }
            ExprKind::Variable(variable) if self.is_slot(&expr) => {
                self.access(Access::Address, variable)
            }
            ExprKind::Field(None, field) => self.code.field(Opcode::Ldsflda, field),
            ExprKind::Field(Some(receiver), field) => {
                self.owner_of_field(receiver);
                let is_ref = field.def.ref_kind().is_ref();
                self.code.field(if is_ref { Opcode::Ldfld } else { Opcode::Ldflda }, field);
                if let Some(&first) = self.module.buffers.get(field.def) {
                    let owner = first.owner.with_args(field.owner.args());
                    self.code.field(Opcode::Ldflda, Field { def: first, owner });
                }
            }
            ExprKind::Element(array, indices) => {
                self.array_and_indices(array, indices);
                if is_readonly && !expr.ty.is_value_type() {
                    self.code.op(Opcode::Readonly);
                }
                match indices.len() {
                    1 => self.code.typed(Opcode::Ldelema, expr.ty),
                    rank => self.code.array_call(array.ty, rank, ArrayMethod::Address),
                }
            }
            ExprKind::Dereference(pointer) => self.value(pointer),
            ExprKind::Ref(variable) => return self.borrow(variable, is_readonly),
            ExprKind::Call(call) if expr.is_variable() => self.call(call),
            ExprKind::Conditional(condition, then, otherwise) if expr.is_variable() => {
                self.choose(condition, [then, otherwise], Self::value);
            }
            ExprKind::RefAssign(target, variable) => self.ref_assign(target, variable, true),
            ExprKind::Sequence(_) if expr.is_variable() => {
                // The variable may be one of the temporaries, so they are not freed.
                let variable = self.open(&expr, &mut Temporaries::new());
                return self.borrow(&variable, is_readonly);
            }
            _ => {
                self.value(&expr);
                let copy = self.scratch(expr.ty, Access::Store);
                self.code.local(Access::Address, copy);
                return Some(copy);
            }
        }
        None
    }
}
