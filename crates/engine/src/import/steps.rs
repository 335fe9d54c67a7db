//! The call before each instruction that lets a host watch the program.

use ilkit_types::Member;

use super::Importer;
use super::control::kind_of;
use super::emitter::Operand;
use crate::failure::Result;
use crate::ir::*;
use crate::natives::native;
use crate::step;

const CELL_SIZE: u32 = 8;

impl Importer<'_, '_> {
    /// Passes the stack's scalars in cells, from the top down, as the analysis types them.
    pub(super) fn report_step(&mut self, index: usize) -> Result<()> {
        let emitter = &mut self.emitter;
        if !emitter.runtime.options.reports_steps
            || emitter.runtime.is_library_method(emitter.method)
        {
            return Ok(());
        }
        let stack = emitter.stack.clone();
        let cells: Address = emitter.new_slot(CELL_SIZE * stack.len() as u32).into();
        for (position, (operand, ty)) in
            (0..).zip(stack.into_iter().rev().zip(self.body.analysis.stack(index)))
        {
            if let (Operand::Scalar(value), Some(kind)) = (operand, kind_of(ty)) {
                let value = emitter.resize(value, kind)?;
                emitter.store(cells.plus(CELL_SIZE * position), kind.into(), value);
            }
        }
        let method = emitter.runtime.handle(Member::Method(emitter.method));
        let arguments =
            [emitter.pointer(method), emitter.pointer(index), emitter.address_of(cells)];
        emitter.call(native!(step::report), &arguments, &[]);
        Ok(())
    }
}
