//! The evaluation stack, and moving values of any shape on and off it.

use std::ops::{Deref, DerefMut};

use ilkit_metadata::Signedness;
use ilkit_types::{Method, Type, Universe};
use rustc_hash::FxHashMap;

use crate::class::{Layout, Shape};
use crate::failure::{Failure, Fault, Result};
use crate::ir::*;
use crate::natives::{native, support};
use crate::runtime::Runtime;

/// What is on the evaluation stack.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operand<'r> {
    Scalar(Value),
    /// A struct is in the slot that is kept for its type at its depth, so it needs no moving at a
    /// branch. Once popped, it lasts until the next push.
    Struct(Address, &'r Layout),
}

pub(super) struct Emitter<'r, 'f> {
    pub(super) runtime: &'r Runtime,
    pub(super) types: &'r Universe,
    builder: Builder<'f>,
    /// The method whose code is being emitted.
    pub(super) method: Method,
    pub(super) stack: Vec<Operand<'r>>,
    struct_slots: FxHashMap<(usize, Type), Slot>,
    /// The results of `ldftn`.
    pub(super) known_functions: FxHashMap<Value, Method>,
    /// Whether the instruction has the prefix `readonly.`.
    pub(super) reads_only: bool,
}

impl<'f> Deref for Emitter<'_, 'f> {
    type Target = Builder<'f>;

    fn deref(&self) -> &Builder<'f> {
        &self.builder
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'r, 'f> Emitter<'r, 'f> {
    pub(super) fn new(runtime: &'r Runtime, builder: Builder<'f>, method: Method) -> Self {
        let (stack, struct_slots, known_functions) = Default::default();
        Self {
            runtime,
            types: &runtime.types,
            builder,
            method,
            stack,
            struct_slots,
            known_functions,
            reads_only: false,
        }
    }

    /// For what the analysis could not see, because a type was missing.
    pub(super) fn invalid(&self, reason: &str) -> Failure {
        self.runtime.invalid_program(
            self.method,
            Some(self.function.sites[self.site].offset),
            reason,
        )
    }

    /// Gives the function these parameters.
    pub(super) fn parameters(&mut self, kinds: Vec<Kind>) -> Values {
        let values = (0..)
            .zip(&kinds)
            .map(|(index, &kind)| self.define(kind, Expression::Parameter(index)))
            .collect();
        self.function.parameters = kinds;
        values
    }

    pub(super) fn push(&mut self, value: Value) {
        self.stack.push(Operand::Scalar(value));
    }

    pub(super) fn push_integer(&mut self, kind: Kind, value: i64) {
        let value = self.integer(kind, value);
        self.push(value);
    }

    pub(super) fn push_float(&mut self, kind: Kind, bits: u64) {
        let value = self.define(kind, Expression::Float(bits));
        self.push(value);
    }

    pub(super) fn push_address(&mut self, address: Address) {
        let pointer = self.address_of(address);
        self.push(pointer);
    }

    /// Pushes a struct, and gives the address to fill it in at.
    pub(super) fn push_struct(&mut self, layout: &'r Layout) -> Address {
        let slot = self.struct_slots.entry((self.stack.len(), layout.ty));
        let address = (*slot.or_insert_with(|| self.builder.new_slot(layout.size))).into();
        self.stack.push(Operand::Struct(address, layout));
        address
    }

    /// Pushes a copy of what is at `address`.
    pub(super) fn push_from(&mut self, address: Address, shape: Shape<'r>) {
        match shape {
            Shape::Void => {}
            Shape::Scalar(scalar) => {
                let value = self.load(address, scalar);
                self.push(value);
            }
            Shape::Struct(layout) => {
                let to = self.push_struct(layout);
                self.copy(to, address, shape);
            }
        }
    }

    pub(super) fn pop(&mut self) -> Operand<'r> {
        self.stack.pop().expect("the analysis checks the depth of the stack")
    }

    pub(super) fn pop_value(&mut self) -> Result<Value> {
        let operand = self.pop();
        self.value_of(operand)
    }

    pub(super) fn pop_as(&mut self, kind: Kind) -> Result<Value> {
        let value = self.pop_value()?;
        self.resize(value, kind)
    }

    /// Pops a reference or a pointer that is about to be followed.
    pub(super) fn pop_non_null(&mut self) -> Result<Value> {
        let pointer = self.pop_as(Kind::I64)?;
        self.require(pointer, Fault::NullReference);
        Ok(pointer)
    }

    pub(super) fn value_of(&self, operand: Operand<'_>) -> Result<Value> {
        match operand {
            Operand::Scalar(value) => Ok(value),
            Operand::Struct(..) => Err(self.invalid("a struct is used where it cannot be")),
        }
    }

    /// Changes a number's width, as .NET does wherever one does not fit its use.
    pub(super) fn resize(&mut self, value: Value, kind: Kind) -> Result<Value> {
        let operator = match (self.kind(value), kind) {
            (from, to) if from == to => return Ok(value),
            (Kind::I32, Kind::I64) => Unary::Extend(Signedness::Signed),
            (Kind::I64, Kind::I32) => Unary::Truncate,
            (Kind::F32, Kind::F64) | (Kind::F64, Kind::F32) => Unary::ResizeFloat,
            _ => return Err(self.invalid("an integer and a float are mixed")),
        };
        Ok(self.unary(kind, operator, value))
    }

    /// The value that a register would have after a round trip through memory of this sort.
    pub(super) fn fit(&mut self, operand: Operand<'_>, scalar: Scalar) -> Result<Value> {
        let value = self.value_of(operand)?;
        let value = self.resize(value, scalar.kind())?;
        Ok(if scalar.is_small() {
            self.unary(Kind::I32, Unary::Narrow(scalar), value)
        } else {
            value
        })
    }

    /// Where a struct is.
    pub(super) fn address_of_struct(
        &self,
        operand: Operand<'_>,
        wanted: &Layout,
    ) -> Result<Address> {
        match operand {
            Operand::Struct(address, layout) if layout.size >= wanted.size => Ok(address),
            _ => Err(self.invalid("a value is used as a struct that it is not")),
        }
    }

    /// Stores an operand in memory that holds `shape`.
    pub(super) fn write(
        &mut self,
        to: Address,
        shape: Shape<'_>,
        operand: Operand<'_>,
    ) -> Result<()> {
        match shape {
            Shape::Void => return Err(self.invalid("a value is stored as `void`")),
            Shape::Scalar(scalar) => {
                let value = self.value_of(operand)?;
                let value = self.resize(value, scalar.kind())?;
                self.store(to, scalar, value);
            }
            Shape::Struct(layout) => self.copy(to, self.address_of_struct(operand, layout)?, shape),
        }
        Ok(())
    }

    /// Copies part by part where it can, so that the parts can later live in registers.
    pub(super) fn copy(&mut self, to: Address, from: Address, shape: Shape<'_>) {
        if let Some(values) = self.load_parts(from, shape) {
            return self.store_parts(to, shape, &mut values.into_iter());
        }
        if shape.references().is_empty() || matches!(to.base, Base::Slot(_)) {
            return self.emit(Action::Copy { to, from, size: shape.size() });
        }
        if shape.size() <= LONGEST_IN_LINE {
            let references = shape.references();
            let (first, last) = (references[0], references[references.len() - 1]);
            self.emit(Action::Copy { to, from, size: shape.size() });
            // It lies on two cards at most, so storing these again runs the barrier for all.
            for place in [to.plus(first), to.plus(last)] {
                let reference = self.load(place, Scalar::Reference);
                self.store(place, Scalar::Reference, reference);
            }
            return;
        }
        let arguments =
            [self.address_of(to), self.address_of(from), self.pointer(shape.size() as usize)];
        self.call(native!(support::move_with_barrier), &arguments, &[]);
    }

    pub(super) fn clear(&mut self, to: Address, shape: Shape<'_>) {
        let Some(parts) = shape.parts() else {
            return self.emit(Action::Zero { to, size: shape.size() });
        };
        let zeros: Values = parts.map(|(_, scalar)| self.zero(scalar.kind())).collect();
        self.store_parts(to, shape, &mut zeros.into_iter());
    }

    pub(super) fn load_parts(&mut self, from: Address, shape: Shape<'_>) -> Option<Values> {
        Some(shape.parts()?.map(|(offset, scalar)| self.load(from.plus(offset), scalar)).collect())
    }

    /// Takes as many of `values` as the shape has parts.
    pub(super) fn store_parts(
        &mut self,
        to: Address,
        shape: Shape<'_>,
        values: &mut impl Iterator<Item = Value>,
    ) {
        for ((offset, scalar), value) in shape.parts().into_iter().flatten().zip(values) {
            self.store(to.plus(offset), scalar, value);
        }
    }

    pub(super) fn duplicate(&mut self) {
        let top = self.pop();
        self.stack.push(top);
        match top {
            Operand::Scalar(value) => self.push(value),
            Operand::Struct(address, layout) => self.push_from(address, Shape::Struct(layout)),
        }
    }

    /// Calls a function of the engine that gives one value.
    pub(super) fn call_for(&mut self, kind: Kind, callee: Callee, arguments: &[Value]) -> Value {
        self.call(callee, arguments, &[kind])[0]
    }
}
