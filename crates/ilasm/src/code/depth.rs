//! The `.maxstack` of a method that states none.
//!
//! This only counts values, so it needs no other assembly and gives an answer for wrong code too.

use ilkit_metadata::{Flow, MethodSig, Opcode};

use super::{Code, HandlerKind, Instruction, Operand, Position};
use crate::symbols::Symbols;

/// What ilasm writes, and what the one-byte header implies.
const LEAST: u32 = 8;

impl Code<'_> {
    /// The code must have been encoded.
    pub(crate) fn max_stack(&self, symbols: &Symbols) -> u16 {
        let index_of = |position: &Position, origin| match *position {
            Position::Instruction(index) => index as usize,
            _ => self.offsets.partition_point(|&offset| offset < self.locate(position, origin)),
        };
        let mut pending = Vec::new();
        for clause in &self.clauses {
            let has_exception =
                matches!(clause.kind, HandlerKind::Catch(_) | HandlerKind::Filter(_));
            pending.push((index_of(&clause.handler[0], 0), u32::from(has_exception)));
            if let HandlerKind::Filter(start) = &clause.kind {
                pending.push((index_of(start, 0), 1));
            }
        }
        pending.push((0, 0));

        let mut is_seen = vec![false; self.instructions.len()];
        let mut most = LEAST;
        while let Some((index, depth)) = pending.pop() {
            if is_seen.get(index).is_none_or(|&is_seen| is_seen) {
                continue;
            }
            is_seen[index] = true;
            let instruction = &self.instructions[index];
            let depth = depth_after(instruction, depth, symbols);
            most = most.max(depth);
            let end = self.offsets[index + 1];
            let targets = &self.targets[instruction.targets()];
            pending.extend(targets.iter().map(|target| (index_of(target, end), depth)));
            if !instruction
                .opcode
                .is_some_and(|opcode| matches!(opcode.flow(), Flow::Jump | Flow::Exit))
            {
                pending.push((index + 1, depth));
            }
        }
        most.try_into().unwrap_or(u16::MAX)
    }
}

/// Where the text does not say, this errs on the deep side.
fn depth_after(instruction: &Instruction, depth: u32, symbols: &Symbols) -> u32 {
    let Some(opcode) = instruction.opcode else { return depth + 1 };
    if matches!(opcode, Opcode::Leave | Opcode::LeaveS) {
        return 0;
    }
    let callee = match instruction.operand {
        Operand::Symbol(symbol) if opcode.pops().is_none() => symbols.callee(symbol),
        _ => None,
    };
    let callee = callee.as_ref();
    let arguments = |callee: &MethodSig| {
        let this = callee.has_this && !callee.explicit_this && opcode != Opcode::Newobj;
        callee.parameters.len() as u32 + u32::from(this) + u32::from(opcode == Opcode::Calli)
    };
    let pops = opcode.pops().map_or_else(|| callee.map_or(0, arguments), u32::from);
    let pushes =
        opcode.pushes().unwrap_or(callee.is_none_or(|callee| !callee.returns.is_void()).into());
    depth.saturating_sub(pops) + u32::from(pushes)
}
