//! The calls that let a host watch a method: one as it starts, and one before each instruction.

use super::Importer;
use super::control::kind_of;
use super::emitter::{Emitter, Operand};
use super::frame::Frame;
use crate::failure::Result;
use crate::ir::*;
use crate::natives::native;
use crate::watch;

const CELL_SIZE: u32 = 8;

impl Frame<'_> {
    pub(super) fn report_call(&self, emitter: &mut Emitter<'_, '_>) {
        if let Some((watched, variables)) = self.watched {
            let arguments = [emitter.pointer(watched), emitter.address_of(variables)];
            emitter.call(native!(watch::report_call), &arguments, &[]);
        }
    }
}

impl Importer<'_, '_> {
    /// Passes the stack in cells, from the top down: scalars as the analysis types them, and
    /// structs by their addresses.
    pub(super) fn report_step(&mut self, index: usize) -> Result<()> {
        let Some((watched, variables)) = self.frame.watched else { return Ok(()) };
        let emitter = &mut self.emitter;
        let stack = emitter.stack.clone();
        let cells: Address = emitter.new_slot(CELL_SIZE * stack.len() as u32).into();
        let typed = stack.into_iter().rev().zip(self.body.analysis.stack(index));
        for (position, (operand, ty)) in (0..).zip(typed) {
            let kind = kind_of(ty).unwrap_or(Kind::I64);
            let value = match operand {
                Operand::Scalar(value) => emitter.resize(value, kind)?,
                Operand::Struct(address, _) => emitter.address_of(address),
            };
            emitter.store(cells.plus(CELL_SIZE * position), kind.into(), value);
        }
        let arguments = [
            emitter.pointer(watched),
            emitter.pointer(index),
            emitter.address_of(variables),
            emitter.address_of(cells),
        ];
        emitter.call(native!(watch::report_step), &arguments, &[]);
        Ok(())
    }
}
