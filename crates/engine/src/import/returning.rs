//! How a method ends: by returning, by going on after the call it is inlined at, or by a tail call.

use super::Emitter;
use super::calls::{Call, CallShape, result_kinds};
use super::emitter::Operand;
use crate::class::Shape;
use crate::code::Code;
use crate::failure::{Failure, Result};
use crate::ir::*;

/// What `ret` does.
pub(super) struct Returning<'r> {
    shape: Shape<'r>,
    /// Where a result that does not go in registers is written.
    buffer: Option<Value>,
    /// In an inlined method: the block to go on at, and the variables to leave the result in.
    inlined: Option<(Block, Vec<Variable>)>,
}

impl<'r> Returning<'r> {
    pub(super) fn to_caller(signature: &CallShape<'r>, passed: &[Value]) -> Self {
        let buffer = passed.last().copied().filter(|_| signature.returns.parts().is_none());
        Self { shape: signature.returns, buffer, inlined: None }
    }

    pub(super) fn to_block(
        signature: &CallShape<'r>,
        passed: &[Value],
        block: Block,
        variables: Vec<Variable>,
    ) -> Self {
        Self { inlined: Some((block, variables)), ..Self::to_caller(signature, passed) }
    }

    pub(super) fn of_filter() -> Self {
        Self { shape: Shape::Scalar(Scalar::I32), buffer: None, inlined: None }
    }

    pub(super) fn emit(&self, emitter: &mut Emitter<'r, '_>) -> Result<()> {
        let mut values = Values::new();
        if !matches!(self.shape, Shape::Void) {
            let operand = emitter.pop();
            match (self.buffer, self.shape) {
                (Some(buffer), Shape::Struct(layout)) => {
                    // The buffer is in a frame, so it needs no write barrier.
                    let from = emitter.address_of_struct(operand, layout)?;
                    emitter.emit(Action::Copy { to: buffer.into(), from, size: layout.size });
                }
                _ => values = emitter.pass(operand, self.shape)?,
            }
        }
        let Some((block, variables)) = &self.inlined else {
            emitter.exit(Exit::Return(values));
            return Ok(());
        };
        for (&variable, value) in variables.iter().zip(values) {
            emitter.set(variable, value);
        }
        emitter.exit(Exit::Jump(*block));
        Ok(())
    }

    /// Whether the callee's result can be this method's with nothing done to it.
    pub(super) fn allows_tail_call(&self, call: &Call<'r>) -> bool {
        match (self.shape, call.shape.returns) {
            (Shape::Scalar(ours), Shape::Scalar(theirs)) if ours.is_small() => ours == theirs,
            (Shape::Struct(ours), Shape::Struct(theirs)) => ours.ty == theirs.ty,
            (Shape::Struct(_), _) | (_, Shape::Struct(_)) => false,
            (ours, theirs) => result_kinds(ours) == result_kinds(theirs),
        }
    }

    /// Ends the block with a tail call of code that is the rest of this method.
    pub(super) fn pass_on(&self, emitter: &mut Emitter<'r, '_>, callee: Callee) {
        let site = emitter.site;
        emitter.exit(Exit::TailCall(callee, self.buffer.into_iter().collect(), site));
    }

    /// Ends the block with a call that replaces this method's frame.
    pub(super) fn tail_call(
        &self,
        emitter: &mut Emitter<'r, '_>,
        Call { callee, shape }: Call<'r>,
    ) -> Result<()> {
        let first = emitter.stack.len() - shape.parameters.len();
        let mut used = 0;
        for depth in first..emitter.stack.len() {
            if let Operand::Struct(from, layout) = emitter.stack[depth]
                && Shape::Struct(layout).parts().is_none()
            {
                let address = emitter.runtime.tail_arguments() + used as usize;
                used += layout.size.next_multiple_of(8);
                if used > Code::TAIL_ARGUMENTS_SIZE {
                    return Err(Failure::not_supported(
                        "tail calls with more than 64 KiB of structs",
                    ));
                }
                let to = emitter.pointer(address).into();
                emitter.emit(Action::Copy { to, from, size: layout.size });
                emitter.stack[depth] = Operand::Struct(to, layout);
            }
        }
        let mut arguments = emitter.pop_arguments(&shape.parameters)?;
        arguments.extend(self.buffer);
        let site = emitter.site;
        emitter.exit(Exit::TailCall(callee, arguments, site));
        Ok(())
    }
}
