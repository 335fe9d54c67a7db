//! Small changes to a method body, made in place in its file.

use fastrand::Rng;
use ilkit_metadata::{Instruction, MethodBody, Opcode, Operand};

/// Where `.maxstack` is in a fat header, counting back from the code.
const MAX_STACK_BEFORE_CODE: usize = 10;
/// The size of a section's header, and of a clause in its small form.
const SECTION_HEADER: usize = 4;
const SMALL_CLAUSE: usize = 12;

/// A body, and the bytes of the whole file, in which its code starts at `start`.
pub(super) struct Target<'a> {
    pub(super) body: &'a MethodBody<'a>,
    pub(super) file: &'a mut [u8],
    pub(super) start: usize,
}

impl Target<'_> {
    /// Makes one change and describes it, unless the kind that was drawn does not apply.
    pub(super) fn mutate(&mut self, random: &mut Rng) -> Option<String> {
        let instructions: Vec<Instruction> = self.body.instructions().flatten().collect();
        let index = random.choice(0..instructions.len())?;
        let chosen = instructions[index];
        let change = match random.u8(..8) {
            0..3 => self.replace_opcode(chosen, random)?,
            3 => self.delete(chosen),
            4 => self.swap(chosen, *instructions.get(index + 1)?),
            5 => self.change_operand(chosen, &instructions, random)?,
            6 => self.change_byte(chosen, random),
            _ if self.body.clauses.is_empty() => return self.lower_max_stack(),
            _ => return Some(self.change_clause(random)),
        };
        Some(format!("IL_{:04x} `{}` {change}", chosen.offset, chosen.opcode.mnemonic()))
    }

    fn bytes(&mut self, instruction: Instruction) -> &mut [u8] {
        &mut self.file[self.start..][instruction.offset as usize..instruction.end() as usize]
    }

    fn replace_opcode(&mut self, chosen: Instruction, random: &mut Rng) -> Option<String> {
        let shape = |opcode: Opcode| (opcode.size(), opcode.operand_kind());
        let is_alike =
            |&other: &Opcode| other != chosen.opcode && shape(other) == shape(chosen.opcode);
        let alike: Vec<Opcode> = Opcode::ALL.iter().copied().filter(is_alike).collect();
        let other = random.choice(alike)?;
        let mut encoded = Vec::new();
        other.encode(&mut encoded);
        self.bytes(chosen)[..encoded.len()].copy_from_slice(&encoded);
        Some(format!("became `{}`", other.mnemonic()))
    }

    fn delete(&mut self, chosen: Instruction) -> String {
        self.bytes(chosen).fill(Opcode::Nop.code() as u8);
        "was deleted".to_owned()
    }

    fn swap(&mut self, first: Instruction, second: Instruction) -> String {
        let both = &mut self.file[self.start..][first.offset as usize..second.end() as usize];
        both.rotate_left((second.offset - first.offset) as usize);
        format!("was swapped with `{}`", second.opcode.mnemonic())
    }

    /// Sends a branch to another instruction, or borrows the operand of another.
    fn change_operand(
        &mut self,
        chosen: Instruction,
        all: &[Instruction],
        random: &mut Rng,
    ) -> Option<String> {
        let kind = chosen.opcode.operand_kind();
        let other = *random.choice(all)?;
        let value = match (chosen.operand(), other.operand()) {
            (Operand::Target(_), _) => other.offset.wrapping_sub(chosen.end()),
            (Operand::Token(_), Operand::Token(token)) => token.0,
            (Operand::Argument(_) | Operand::Local(_), _) => random.u32(..12),
            _ => return None,
        };
        self.bytes(chosen)[chosen.opcode.size()..]
            .copy_from_slice(&value.to_le_bytes()[..kind.size()]);
        Some(format!("got the operand {value:#x}"))
    }

    fn change_byte(&mut self, chosen: Instruction, random: &mut Rng) -> String {
        let bytes = self.bytes(chosen);
        let (at, value) = (random.usize(..bytes.len()), random.u8(..));
        bytes[at] = value;
        format!("got {value:#04x} as byte {at}")
    }

    fn lower_max_stack(&mut self) -> Option<String> {
        // A body with locals has a fat header.
        let lower = self.body.locals.and(self.body.max_stack.checked_sub(1))?;
        self.file[self.start - MAX_STACK_BEFORE_CODE..][..2].copy_from_slice(&lower.to_le_bytes());
        Some(format!("`.maxstack` became {lower}"))
    }

    fn change_clause(&mut self, random: &mut Rng) -> String {
        let clauses = (self.start + self.body.code.len()).next_multiple_of(4) + SECTION_HEADER;
        let at = random.usize(..SMALL_CLAUSE * self.body.clauses.len());
        let change = random.i8(-3..4);
        self.file[clauses + at] = self.file[clauses + at].wrapping_add_signed(change);
        format!("byte {at} of the clauses changed by {change}")
    }
}
