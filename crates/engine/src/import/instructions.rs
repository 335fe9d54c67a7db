//! What each operation does.

use std::ops::ControlFlow::{self, Break as End, Continue};

use ilkit_metadata::{Opcode, Operation, Prefix, Signedness, Token};
use ilkit_types::Type;

use super::Importer;
use super::calls::Call;
use crate::failure::Result;
use crate::ir::*;

/// What the prefixes of an instruction say. `volatile.` and `unaligned.` change nothing with one
/// thread on this processor, and `no.` only permits.
#[derive(Default)]
struct Prefixes {
    constraint: Option<Type>,
    is_tail: bool,
}

impl<'r> Importer<'r, '_> {
    /// Translates an instruction with its prefixes, and gives the next if control can reach it.
    pub(super) fn instruction(&mut self, mut index: usize) -> Result<ControlFlow<(), usize>> {
        let instructions = &self.body.analysis.instructions;
        let mut prefixes = Prefixes::default();
        self.emitter.reads_only = false;
        while let Operation::Prefix(prefix) = instructions[index].operation() {
            match prefix {
                Prefix::Constrained(token) => {
                    prefixes.constraint = Some(self.emitter.resolve_type(token)?)
                }
                Prefix::Tail => prefixes.is_tail = true,
                Prefix::ReadOnly => self.emitter.reads_only = true,
                Prefix::NoCheck(_) | Prefix::Unaligned(_) | Prefix::Volatile => {}
            }
            index += 1;
        }
        let flow = self.operation(index, instructions[index].operation(), &prefixes)?;
        Ok(flow.map_continue(|()| index + 1))
    }

    fn operation(
        &mut self,
        index: usize,
        operation: Operation,
        prefixes: &Prefixes,
    ) -> Result<ControlFlow<()>> {
        use Operation::*;
        let (e, body) = (&mut self.emitter, self.body);
        let (types, method) = (e.types, e.method);
        match operation {
            Nop | Break | Operation::Prefix(_) => {}
            Load(name) => self.frame.load(e, name),
            LoadAddress(name) => self.frame.load_address(e, name),
            Store(name) => self.frame.store(e, name)?,
            LoadNull => e.push_integer(Kind::I64, 0),
            LoadInt32(value) => e.push_integer(Kind::I32, value.into()),
            LoadInt64(value) => e.push_integer(Kind::I64, value),
            LoadFloat32(value) => {
                // .NET passes the constant through a `float64`, which makes a signalling NaN quiet.
                let quiet = if value.is_nan() { 1 << 22 } else { 0 };
                e.push_float(Kind::F32, (value.to_bits() | quiet).into())
            }
            LoadFloat64(value) => e.push_float(Kind::F64, value.to_bits()),
            LoadString(token) => e.load_string(token)?,
            LoadToken(token) => e.load_token(e.resolve(token)?)?,
            Duplicate => e.duplicate(),
            Pop => _ = e.pop(),

            Binary(operator) => e.binary_operator(operator)?,
            Checked(operator, signedness) => e.checked_operator(operator, signedness)?,
            Shift(operator) => e.shift(operator)?,
            Negate => e.unary_operator(Unary::Negate)?,
            Not => e.unary_operator(Unary::Not)?,
            Compare(comparison, signedness) => {
                let holds = e.comparison(comparison, signedness, Signedness::Signed)?;
                e.push(holds);
            }
            Convert(to) => e.convert(to)?,
            ConvertChecked(to, source) => e.convert_checked(to, source)?,
            ConvertUnsignedToFloat => {
                let is_narrowed = body.analysis.instructions[index + 1].opcode == Opcode::ConvR4;
                e.convert_unsigned_to_float(if is_narrowed { Kind::F32 } else { Kind::F64 })?;
            }
            CheckFinite => e.check_finite()?,

            BranchIfTrue(target) => return self.branch_on_value(index, target, true),
            BranchIfFalse(target) => return self.branch_on_value(index, target, false),
            BranchIf(comparison, signedness, target) => {
                let condition = e.comparison(comparison, signedness, signedness)?;
                self.branch(index, condition, target, true)?;
            }
            Switch(switch) => {
                self.switch(index, switch.targets(types.body(method)?.unwrap_or_default().code))?
            }
            Branch(target) => return self.jump(Some(index), body.index_of(target)).map(End),
            Leave(target) => return self.leave(index, body.index_of(target)).map(End),
            Return | EndFilter => return self.returning.emit(e).map(End),
            EndFinally => return self.end_finally(index).map(End),
            Throw => return e.throw().map(End),
            Rethrow => return self.rethrow(index).map(End),
            Jump(token) => return self.jump_to_method(token).map(End),

            Operation::Call(token) => {
                let call = e.direct_call(e.resolve_static(token, prefixes.constraint)?)?;
                return self.make_call(call, prefixes.is_tail);
            }
            CallVirtual(token) => {
                let call = match prefixes.constraint {
                    Some(ty) => e.constrained_call(e.resolve_method(token)?, ty)?,
                    None => e.virtual_call(e.resolve_method(token)?)?,
                };
                return self.make_call(call, prefixes.is_tail);
            }
            CallIndirect(token) => {
                let call = e.indirect_call(&types.resolve_signature(method, token)?)?;
                return self.make_call(Some(call), prefixes.is_tail);
            }
            NewObject(token) => e.new_object(e.resolve_method(token)?)?,
            LoadFunction(token) => e.load_function(e.resolve_static(token, prefixes.constraint)?),
            LoadVirtualFunction(token) => e.load_virtual_function(e.resolve_method(token)?)?,
            ArgumentList => {
                return Err(e.invalid("`arglist` is in a method with no variable arguments"));
            }

            LoadIndirect(accessed) => {
                let (shape, pointer) = (e.accessed_shape(accessed)?, e.pop_non_null()?);
                e.push_from(pointer.into(), shape);
            }
            StoreIndirect(accessed) => {
                let shape = e.accessed_shape(accessed)?;
                let operand = e.pop();
                let pointer = e.pop_non_null()?;
                e.write(pointer.into(), shape, operand)?;
            }
            CopyObject(token) => {
                let shape = e.named_shape(token)?;
                let from = e.pop_non_null()?;
                let to = e.pop_non_null()?;
                e.copy(to.into(), from.into(), shape);
            }
            InitObject(token) => {
                let (shape, pointer) = (e.named_shape(token)?, e.pop_non_null()?);
                e.clear(pointer.into(), shape);
            }
            CopyBlock => e.copy_block()?,
            InitBlock => e.fill_block()?,
            AllocateLocal => e.allocate_local(body.fixed_allocation(index))?,
            SizeOf(token) => e.push_integer(Kind::I32, e.named_shape(token)?.size().into()),

            LoadField(token) => e.load_field(e.resolve_field(token)?)?,
            LoadStatic(token) => e.load_static(e.resolve_field(token)?)?,
            LoadFieldAddress(token) => {
                let (address, _) = e.pop_field(e.resolve_field(token)?)?;
                e.push_address(address);
            }
            LoadStaticAddress(token) => {
                let (address, _) = e.static_field(e.resolve_field(token)?)?;
                e.push_address(address);
            }
            StoreField(token) => {
                let (operand, (address, shape)) = (e.pop(), e.pop_field(e.resolve_field(token)?)?);
                e.write(address, shape, operand)?;
            }
            StoreStatic(token) => {
                let operand = e.pop();
                let (address, shape) = e.static_field(e.resolve_field(token)?)?;
                e.write(address, shape, operand)?;
            }

            NewArray(token) => e.new_vector(types.vector_of(e.resolve_type(token)?))?,
            LoadLength => e.load_length()?,
            LoadElement(accessed) => {
                let shape = e.accessed_shape(accessed)?;
                let element = e.pop_element(shape)?;
                e.push_from(element.address, shape);
            }
            LoadElementAddress(token) => {
                let element = e.pop_element(e.named_shape(token)?)?;
                e.push_element_address(element, e.resolve_type(token)?)?;
            }
            StoreElement(accessed) => {
                let (shape, operand) = (e.accessed_shape(accessed)?, e.pop());
                let element = e.pop_element(shape)?;
                e.store_element(element, shape, operand)?;
            }

            Operation::Box(token) => self.box_top(index, token)?,
            Unbox(token) => {
                let address = e.pop_unboxed(e.resolve_type(token)?)?;
                e.push_address(address);
            }
            UnboxAny(token) => e.unbox_any(e.resolve_type(token)?)?,
            Cast(token) => e.cast(e.resolve_type(token)?)?,
            IsInstance(token) => e.instance_or_null(e.resolve_type(token)?)?,
            MakeTypedRef(token) => e.make_typed_ref(e.resolve_type(token)?)?,
            TypedRefAddress(token) => e.typed_ref_address(e.resolve_type(token)?)?,
            TypedRefType => e.typed_ref_type()?,
        }
        Ok(Continue(()))
    }

    /// `brtrue` and `brfalse`
    fn branch_on_value(
        &mut self,
        index: usize,
        target: u32,
        is_taken_if: bool,
    ) -> Result<ControlFlow<()>> {
        let condition = self.emitter.pop_value()?;
        // Generic code tests its type arguments, and what they rule out is never translated.
        match self.emitter.fresh_constant(condition).map(|it| (it != 0) == is_taken_if) {
            Some(true) => self.jump(Some(index), self.body.index_of(target)).map(End),
            Some(false) => Ok(Continue(())),
            None => self.branch(index, condition, target, is_taken_if).map(Continue),
        }
    }

    /// `box`. Generic code boxes a value to compare it with null, which needs no object.
    fn box_top(&mut self, index: usize, token: Token) -> Result<()> {
        let e = &mut self.emitter;
        let ty = e.resolve_type(token)?;
        let is_never_null = e.types.is_value_type(ty) && e.types.nullable_underlying(ty).is_none();
        if !(is_never_null && self.body.is_null_test(index + 1)) {
            return e.box_value(ty);
        }
        e.pop();
        e.push_integer(Kind::I64, 1);
        Ok(())
    }

    /// `jmp`
    fn jump_to_method(&mut self, token: Token) -> Result<()> {
        self.frame.load_arguments(&mut self.emitter);
        let call = self.emitter.direct_call(self.emitter.resolve_method(token)?)?;
        match self.make_call(call, true)? {
            Continue(()) => self.returning.emit(&mut self.emitter),
            End(()) => Ok(()),
        }
    }

    fn make_call(&mut self, call: Option<Call<'r>>, is_tail: bool) -> Result<ControlFlow<()>> {
        let e = &mut self.emitter;
        let is_protected = e.function.blocks[e.block].protector.is_some();
        match call {
            Some(call) if is_tail && !is_protected && self.returning.allows_tail_call(&call) => {
                self.returning.tail_call(e, call).map(End)
            }
            Some(call) => e.finish_call(call).map(Continue),
            None => Ok(Continue(())),
        }
    }
}
