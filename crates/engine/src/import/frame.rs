//! Where a method keeps its arguments and locals.

use ilkit_metadata::Variable as Named;

use super::{Body, Emitter};
use crate::class::Shape;
use crate::failure::Result;
use crate::ir::*;
use crate::natives::{native, support};

#[derive(Clone, Copy)]
enum Home<'r> {
    Variable(Variable, Scalar),
    Memory(Address, Shape<'r>),
}

pub(super) struct Frame<'r> {
    arguments: Vec<Home<'r>>,
    locals: Vec<Home<'r>>,
    /// If the host watches the method: the address of what describes it, and of its variables.
    pub(super) watched: Option<(usize, Address)>,
}

impl<'r> Frame<'r> {
    /// Emits the start of a method, which is passed `values`.
    pub(super) fn for_call(
        emitter: &mut Emitter<'r, '_>,
        body: &Body,
        values: &[Value],
    ) -> Result<Self> {
        let frame = Self::own(emitter, body)?;
        let mut values = values.iter().copied();
        for &home in &frame.arguments {
            match home {
                Home::Variable(variable, _) => {
                    emitter.set(variable, values.next().expect("it was passed"))
                }
                Home::Memory(address, shape) => emitter.receive(address, shape, &mut values),
            }
        }
        // Always, whatever the header says: it costs little, and results never depend on garbage.
        for &home in &frame.locals {
            match home {
                Home::Variable(variable, scalar) => {
                    let zero = emitter.zero(scalar.kind());
                    emitter.set(variable, zero);
                }
                Home::Memory(address, shape) => emitter.clear(address, shape),
            }
        }
        if body.uses_side_stack {
            let pointer = emitter.define(Kind::I64, Expression::FramePointer);
            emitter.call(native!(support::enter_side_stack), &[pointer], &[]);
        }
        if emitter.runtime.triggers_initializer(emitter.method) {
            emitter.initialise(emitter.types.method(emitter.method).owner)?;
        }
        frame.report_call(emitter);
        Ok(frame)
    }

    fn own(emitter: &mut Emitter<'r, '_>, body: &Body) -> Result<Self> {
        let shares = !body.used_by_filters.is_empty() || emitter.runtime.watches(emitter.method);
        let shared_slot = shares.then(|| emitter.new_slot(0));
        let (frame, shared_size) = Self::lay_out(emitter, body, shared_slot.map(Address::from))?;
        if let Some(slot) = shared_slot {
            emitter.function.slots[slot] = shared_size.max(1);
            emitter.function.shared_slot = Some(slot);
        }
        Ok(frame)
    }

    /// Emits the start of code that takes over what [`Self::save`] has left.
    pub(super) fn restored(emitter: &mut Emitter<'r, '_>, body: &Body) -> Result<Self> {
        let frame = Self::own(emitter, body)?;
        for (home, saved) in frame.saved_places(emitter) {
            match home {
                Home::Variable(variable, scalar) => {
                    let value = emitter.load(saved, scalar);
                    emitter.set(variable, value);
                }
                Home::Memory(address, shape) => emitter.copy(address, saved, shape),
            }
        }
        Ok(frame)
    }

    /// Nothing can be collected before it is restored.
    pub(super) fn save(&self, emitter: &mut Emitter<'r, '_>) {
        for (home, saved) in self.saved_places(emitter) {
            match home {
                Home::Variable(variable, scalar) => {
                    let value = emitter.get(variable);
                    let plain = if scalar == Scalar::Reference { Scalar::I64 } else { scalar };
                    emitter.store(saved, plain, value);
                }
                Home::Memory(address, shape) => emitter.copy(saved, address, shape),
            }
        }
    }

    fn saved_places(&self, emitter: &mut Emitter<'r, '_>) -> Vec<(Home<'r>, Address)> {
        let buffer = emitter.runtime.tail_arguments();
        let mut next = Address::from(emitter.pointer(buffer));
        let place = |&home: &Home<'r>| {
            let size = match home {
                Home::Variable(_, scalar) => scalar.size(),
                Home::Memory(_, shape) => shape.size(),
            };
            let after = next.plus(size.next_multiple_of(8));
            (home, std::mem::replace(&mut next, after))
        };
        self.arguments.iter().chain(&self.locals).map(place).collect()
    }

    /// The frame as a filter sees it, given the address of the part that it uses.
    pub(super) fn for_filter(
        emitter: &mut Emitter<'r, '_>,
        body: &Body,
        shared: Value,
    ) -> Result<Self> {
        Ok(Self::lay_out(emitter, body, Some(shared.into()))?.0)
    }

    /// Also gives the size of what lies at `shared`.
    fn lay_out(
        emitter: &mut Emitter<'r, '_>,
        body: &Body,
        shared: Option<Address>,
    ) -> Result<(Self, u32)> {
        let runtime = emitter.runtime;
        let parameters = runtime.call_shape(emitter.method)?.parameters;
        let is_watched = runtime.watches(emitter.method);
        let (mut shared_size, mut offsets) = (0, Vec::new());
        let mut home = |name: Named, shape: Shape<'r>| match (shape, shared) {
            (_, Some(shared)) if is_watched || body.used_by_filters.contains(&name) => {
                let address = shared.plus(shared_size);
                offsets.push(shared_size..shared_size.saturating_add(shape.size()));
                shared_size = shared_size
                    .saturating_add(shape.size().next_multiple_of(8))
                    .min(i32::MAX as u32);
                Home::Memory(address, shape)
            }
            (Shape::Scalar(scalar), _) if !body.address_taken.contains(&name) => {
                Home::Variable(emitter.new_variable(scalar.kind()), scalar)
            }
            _ => Home::Memory(emitter.new_slot(shape.size()).into(), shape),
        };
        let arguments = (0..=u16::MAX)
            .zip(parameters)
            .map(|(index, shape)| home(Named::Argument(index), shape))
            .collect();
        let locals = ((0..=u16::MAX).zip(&body.analysis.locals))
            .map(|(index, &ty)| Ok(home(Named::Local(index), runtime.value_shape(ty)?)))
            .collect::<Result<_>>()?;
        let describe =
            |shared| (runtime.new_watched(emitter.method, &body.analysis, offsets), shared);
        let watched = shared.filter(|_| is_watched).map(describe);
        Ok((Self { arguments, locals, watched }, shared_size))
    }

    fn home(&self, name: Named) -> Home<'r> {
        match name {
            Named::Argument(index) => self.arguments[usize::from(index)],
            Named::Local(index) => self.locals[usize::from(index)],
        }
    }

    pub(super) fn load(&self, emitter: &mut Emitter<'r, '_>, name: Named) {
        match self.home(name) {
            Home::Variable(variable, _) => {
                let value = emitter.get(variable);
                emitter.push(value);
            }
            Home::Memory(address, shape) => emitter.push_from(address, shape),
        }
    }

    pub(super) fn load_address(&self, emitter: &mut Emitter<'r, '_>, name: Named) {
        let Home::Memory(address, _) = self.home(name) else {
            unreachable!("what has its address taken is in memory")
        };
        emitter.push_address(address);
    }

    pub(super) fn store(&self, emitter: &mut Emitter<'r, '_>, name: Named) -> Result<()> {
        let operand = emitter.pop();
        match self.home(name) {
            Home::Variable(variable, scalar) => {
                let value = emitter.fit(operand, scalar)?;
                emitter.set(variable, value);
                Ok(())
            }
            Home::Memory(address, shape) => emitter.write(address, shape, operand),
        }
    }

    /// Pushes every argument, for `jmp`.
    pub(super) fn load_arguments(&self, emitter: &mut Emitter<'r, '_>) {
        for index in 0..self.arguments.len() {
            self.load(emitter, Named::Argument(index as u16));
        }
    }
}
