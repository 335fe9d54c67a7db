//! Gives each instruction its shortest encoding.

use ilkit_metadata::{Opcode, OperandKind};

use super::{Code, HandlerKind, Instruction, Operand, Position};

/// Each round can only lengthen branches, and real code settles in a few.
const MOST_ROUNDS: usize = 32;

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
        // Starting from all short finds the least solution, where two branches fit only together.
        for round in 0..=MOST_ROUNDS {
            self.lay_out();
            let is_too_far = |index: &usize| {
                let branch: &Instruction = &self.instructions[*index];
                let reaches =
                    |target| i8::try_from(self.distance(target, self.offsets[index + 1])).is_ok();
                branch.opcode.is_some_and(|opcode| opcode.operand_kind() == OperandKind::Target8)
                    && (round == MOST_ROUNDS || !self.targets[branch.targets()].iter().all(reaches))
            };
            let too_far: Vec<usize> = (0..self.instructions.len()).filter(is_too_far).collect();
            if too_far.is_empty() {
                return;
            }
            for index in too_far {
                let opcode = &mut self.instructions[index].opcode;
                *opcode = opcode.and_then(|short| Opcode::from_mnemonic(stem(short)));
            }
        }
    }
}

/// The mnemonics say which opcodes are forms of one another: `ldloc`, `ldloc.s`, `ldloc.0`.
fn shortest(opcode: Opcode, operand: Operand) -> Opcode {
    use OperandKind::*;
    let form = |suffix: &str| Opcode::from_mnemonic(&[stem(opcode), ".", suffix].concat());
    let (value, fits_byte) = match (opcode.operand_kind(), operand) {
        (Target32, _) => return form("s").unwrap_or(opcode),
        (Int8 | Int32, Operand::Bits(bits)) => (bits as i32, i8::try_from(bits as i32).is_ok()),
        (Argument8 | Argument16 | Local8 | Local16, Operand::Bits(bits)) => {
            (bits as i32, bits <= 0xFF)
        }
        _ => return opcode,
    };
    let implied = if value == -1 { form("m1") } else { form(&value.to_string()) };
    implied.or_else(|| form("s").filter(|_| fits_byte)).unwrap_or(opcode)
}

fn stem(opcode: Opcode) -> &'static str {
    opcode.mnemonic().trim_end_matches(".s")
}
