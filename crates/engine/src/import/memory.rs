//! Raw memory: copying it, filling it, and taking it from the stack.

use ilkit_metadata::Signedness;

use super::Emitter;
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::natives::{native, support};

impl Emitter<'_, '_> {
    /// `cpblk`
    pub(super) fn copy_block(&mut self) -> Result<()> {
        let size = self.pop_size()?;
        let from = self.pop_as(Kind::I64)?;
        let to = self.pop_as(Kind::I64)?;
        self.unless_empty(size, &[to, from], native!(support::move_with_barrier), [to, from, size]);
        Ok(())
    }

    /// `initblk`
    pub(super) fn fill_block(&mut self) -> Result<()> {
        let size = self.pop_size()?;
        let byte = self.pop_as(Kind::I32)?;
        let to = self.pop_as(Kind::I64)?;
        self.unless_empty(size, &[to], native!(support::fill_bytes), [to, byte, size]);
        Ok(())
    }

    fn unless_empty(
        &mut self,
        size: Value,
        pointers: &[Value],
        callee: Callee,
        arguments: [Value; 3],
    ) {
        let rest = self.split(size);
        for &pointer in pointers {
            self.require(pointer, Fault::NullReference);
        }
        self.call(callee, &arguments, &[]);
        self.continue_at(rest);
    }

    fn pop_size(&mut self) -> Result<Value> {
        let size = self.pop_value()?;
        match self.kind(size) {
            Kind::I32 => Ok(self.unary(Kind::I64, Unary::Extend(Signedness::Unsigned), size)),
            _ => self.resize(size, Kind::I64),
        }
    }

    /// `localloc`
    pub(super) fn allocate_local(&mut self, fixed_size: Option<u32>) -> Result<()> {
        if let Some(size) = fixed_size {
            let to = self.new_slot(size).into();
            self.emit(Action::Zero { to, size });
            self.pop();
            self.push_address(to);
            return Ok(());
        }
        let arguments = [self.define(Kind::I64, Expression::FramePointer), self.pop_size()?];
        let address = self.call_for(Kind::I64, native!(support::allocate_local), &arguments);
        self.push(address);
        Ok(())
    }
}
