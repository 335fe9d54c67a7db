//! Gives each instruction its shortest encoding.

use ilkit_metadata::{Opcode, OperandKind, ShortBranch, far_branches};

use super::{Code, HandlerKind, Operand, Position};

impl Code<'_> {
    /// Labels must have been resolved. Code that counts its own bytes is left as it is.
    pub(crate) fn shorten(&mut self) {
        let in_clauses = self.clauses.iter().flat_map(|clause| {
            let filter =
                if let HandlerKind::Filter(start) = &clause.kind { Some(start) } else { None };
            clause.protected.iter().chain(&clause.handler).chain(filter)
        });
        let counts_bytes =
            self.targets.iter().chain(in_clauses).any(|at| matches!(at, Position::Bytes(_)));
        if counts_bytes || self.instructions.iter().any(|instruction| instruction.opcode.is_none())
        {
            return;
        }
        for instruction in &mut self.instructions {
            instruction.opcode =
                instruction.opcode.map(|opcode| shortest(opcode, instruction.operand));
        }
        self.lay_out();
        let is_branch = |&index: &usize| {
            let opcode = self.instructions[index].opcode;
            opcode.is_some_and(|opcode| opcode.operand_kind() == OperandKind::Target8)
        };
        let indices: Vec<usize> = (0..self.instructions.len()).filter(is_branch).collect();
        let branch = |&index: &usize| {
            let end = self.offsets[index + 1];
            let target = self.targets[self.instructions[index].targets()].first();
            ShortBranch { end, target: target.map_or(end, |target| self.locate(target, end)) }
        };
        for far in far_branches(&indices.iter().map(branch).collect::<Vec<_>>()) {
            let opcode = &mut self.instructions[indices[far]].opcode;
            *opcode = opcode.map(Opcode::long_branch);
        }
    }
}

fn shortest(opcode: Opcode, operand: Operand) -> Opcode {
    match operand {
        Operand::Bits(bits) => opcode.shortest_for(bits as i32),
        _ => opcode.short_branch(),
    }
}
