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

/// A copy of the stack for the host to read, which grows downward from the end of a slot. It has
/// scalars as the analysis types them, and structs by their addresses.
#[derive(Default)]
pub(super) struct Cells {
    end: Option<Address>,
    /// What they hold, from the bottom up. Storing every value at every step would be quadratic.
    held: Vec<Content>,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Scalar(Value),
    AddressOf(Address),
}

impl From<Operand<'_>> for Content {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Scalar(value) => Self::Scalar(value),
            Operand::Struct(address, _) => Self::AddressOf(address),
        }
    }
}

impl Cells {
    /// For the start of a block, which other paths reach too.
    pub(super) fn forget(&mut self) {
        self.held.clear();
    }
}

impl Frame<'_> {
    pub(super) fn report_call(&self, emitter: &mut Emitter<'_, '_>) {
        if let Some((watched, variables)) = self.watched {
            let arguments = [emitter.pointer(watched), emitter.address_of(variables)];
            emitter.call(native!(watch::report_call), &arguments, &[]);
        }
    }
}

impl Importer<'_, '_> {
    pub(super) fn report_step(&mut self, index: usize) -> Result<()> {
        let Some((watched, variables)) = self.frame.watched else { return Ok(()) };
        let top = self.fill_cells(index)?;
        let emitter = &mut self.emitter;
        let arguments = [
            emitter.pointer(watched),
            emitter.pointer(index),
            emitter.address_of(variables),
            emitter.address_of(top),
        ];
        emitter.call(native!(watch::report_step), &arguments, &[]);
        Ok(())
    }

    /// Stores what has changed since the last step, and gives the address of the top cell.
    fn fill_cells(&mut self, index: usize) -> Result<Address> {
        let Self { emitter, cells, body, .. } = self;
        let analysis = &body.analysis;
        let end = *cells.end.get_or_insert_with(|| {
            let size = CELL_SIZE * analysis.max_depth as u32;
            Address::from(emitter.new_slot(size)).plus(size)
        });
        let depth = emitter.stack.len();
        let top = Address { offset: end.offset - (CELL_SIZE * depth as u32) as i32, ..end };

        // The top may be the same value with another type, as after `conv.r8`.
        let pairs = cells.held.iter().zip(&emitter.stack[..depth.saturating_sub(1)]);
        let kept = pairs.take_while(|&(&held, &operand)| held == operand.into()).count();
        cells.held.truncate(kept);
        cells.held.extend(emitter.stack[kept..].iter().copied().map(Content::from));
        let changed = cells.held[kept..].iter().rev().zip(analysis.stack(index));
        for (position, (&content, ty)) in (0..).zip(changed) {
            let kind = kind_of(ty).unwrap_or(Kind::I64);
            let value = match content {
                Content::Scalar(value) => emitter.resize(value, kind)?,
                Content::AddressOf(address) => emitter.address_of(address),
            };
            emitter.store(top.plus(CELL_SIZE * position), kind.into(), value);
        }
        Ok(top)
    }
}
