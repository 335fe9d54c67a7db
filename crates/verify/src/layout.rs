//! The rules that need no stack: encodings, prefixes, and where control may go.
//!
//! As on .NET, these hold in unreachable code too.

use ilkit_metadata::{
    Flow, Handler, Instruction, InstructionError, MethodBody, Opcode, Operand, Operation, Prefix,
};

use crate::analysis::Step;
use crate::regions::{Regions, Transfer};
use crate::{Analysis, Code, Finding};

/// How many prefixes one instruction may have. More than two are repeats.
const MAX_PREFIXES: usize = 16;

/// Decodes and checks a body. It gives the regions if the flow of control can be followed.
pub(crate) fn read(body: &MethodBody, analysis: &mut Analysis) -> Option<Regions> {
    let decoded = decode(body, &mut analysis.instructions);
    analysis.indices.resize(body.code.len(), 0);
    for (index, instruction) in (0..).zip(&analysis.instructions) {
        analysis.indices[instruction.offset as usize] = index;
    }
    analysis.steps.resize(analysis.instructions.len(), Step::default());
    let regions = decoded.and_then(|()| Regions::build(&body.clauses, analysis));
    let regions = regions.map_err(|finding| analysis.findings.push(*finding)).ok()?;

    for clause in &body.clauses {
        let filter = if let Handler::Filter(start) = clause.kind { Some(start) } else { None };
        for start in [clause.protected.start, clause.handler.start].into_iter().chain(filter) {
            let index = analysis.index_of(start)?;
            analysis.steps[index].is_target = true;
        }
    }
    let mut layout = Layout { code: body.code, regions: &regions, analysis };
    let count = layout.analysis.instructions.len();
    for start in (0..count).step_by(u64::BITS as usize) {
        // Most instructions only fall through, and a mask passes over them with no branch.
        let chunk = start..count.min(start + u64::BITS as usize);
        let mut left = chunk.rfold(0, |mask, index| mask << 1 | u64::from(layout.has_rules(index)));
        while left != 0 {
            layout.check(start + left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
    analysis.findings.extend(regions.check_entry().err().map(|finding| *finding));
    Some(regions)
}

/// The offsets that an instruction can branch to.
pub(crate) fn targets(instruction: &Instruction, code: &[u8]) -> impl Iterator<Item = u32> {
    let (single, table) = match instruction.operand() {
        Operand::Target(target) => (Some(target), None),
        Operand::Switch(switch) => (None, Some(switch.targets(code))),
        _ => (None, None),
    };
    single.into_iter().chain(table.into_iter().flatten())
}

pub(crate) fn follows_prefix(instructions: &[Instruction], index: usize) -> bool {
    index > 0 && instructions[index - 1].opcode.flow() == Flow::Prefix
}

fn decode(body: &MethodBody, instructions: &mut Vec<Instruction>) -> Result<(), Box<Finding>> {
    if body.code.is_empty() {
        let finding = Finding::refusal(Code::CodeSizeZero, 0, "the method has no instructions");
        return Err(Box::new(Finding { offset: None, ..finding }));
    }
    instructions.reserve(body.code.len() / 2 + 1);
    for instruction in body.instructions() {
        instructions.push(instruction.map_err(|error| {
            let code = match error {
                InstructionError::UnknownOpcode { .. } => Code::UnknownOpcode,
                InstructionError::Truncated { .. } => Code::MethodEnd,
            };
            Finding::refusal(code, error.offset(), error.to_string())
        })?);
    }
    Ok(())
}

struct Layout<'a> {
    code: &'a [u8],
    regions: &'a Regions,
    analysis: &'a mut Analysis,
}

impl Layout<'_> {
    fn has_rules(&self, index: usize) -> bool {
        let instructions = &self.analysis.instructions;
        (instructions[index].opcode.flow() != Flow::Next)
            | (index + 1 == instructions.len())
            | !self.regions.are_same(index, index + 1)
    }

    fn check(&mut self, index: usize) {
        let instruction = self.analysis.instructions[index];
        match instruction.opcode.flow() {
            Flow::Next => self.fall_through(index),
            Flow::Prefix => {
                self.check_prefix(index);
                self.fall_through(index);
            }
            Flow::Jump => self.branch(index),
            Flow::Fork => {
                self.branch(index);
                self.fall_through(index);
            }
            Flow::Exit => self.keep(self.regions.check_exit(index, &instruction)),
        }
    }

    #[inline]
    fn fall_through(&mut self, index: usize) {
        if index + 1 == self.analysis.instructions.len() || !self.regions.are_same(index, index + 1)
        {
            self.fall_over_edge(index);
        }
    }

    #[cold]
    fn fall_over_edge(&mut self, index: usize) {
        let Instruction { offset, .. } = self.analysis.instructions[index];
        if index + 1 == self.analysis.instructions.len() {
            let message = "control runs off the end of the method, which needs a `ret`";
            return self.refuse(Code::MethodFallthrough, offset, message);
        }
        self.keep(self.regions.check_transfer(Transfer::FallThrough, index, index + 1, offset));
    }

    fn branch(&mut self, index: usize) {
        let instruction = self.analysis.instructions[index];
        let is_leave = matches!(instruction.opcode, Opcode::Leave | Opcode::LeaveS);
        let transfer = if is_leave { Transfer::Leave } else { Transfer::Branch };
        for target in targets(&instruction, self.code) {
            let (code, place) = match self.analysis.index_of(target) {
                Some(to) if !follows_prefix(&self.analysis.instructions, to) => {
                    self.analysis.steps[to].is_target = true;
                    self.keep(self.regions.check_transfer(transfer, index, to, instruction.offset));
                    continue;
                }
                Some(_) => (Code::BadJumpTarget, "between an instruction and its prefix"),
                None if target as usize >= self.code.len() => (Code::BadBranch, "outside the code"),
                None => (Code::BadJumpTarget, "inside an instruction"),
            };
            self.refuse(
                code,
                instruction.offset,
                format!("the branch to IL_{target:04x} lands {place}"),
            );
        }
    }

    fn check_prefix(&mut self, index: usize) {
        use Operation::{
            Call, CallIndirect, CallVirtual, CopyBlock, InitBlock, LoadElementAddress,
        };
        use Operation::{LoadField, LoadFunction, LoadIndirect, LoadStatic, Nop};
        use Operation::{StoreField, StoreIndirect, StoreStatic};

        let instruction = self.analysis.instructions[index];
        let Operation::Prefix(prefix) = instruction.operation() else { return };
        let rest = self.analysis.instructions[index..].iter().take(MAX_PREFIXES + 2);
        let mut rest = rest.skip_while(|next| next.opcode.flow() == Flow::Prefix);
        let changed = rest.next().map_or(Nop, Instruction::operation);
        let is_last = rest.next().is_some_and(|next| next.opcode == Opcode::Ret);

        let is_call = matches!(changed, Call(_) | CallVirtual(_) | CallIndirect(_));
        let is_access = matches!(
            changed,
            LoadIndirect(_)
                | StoreIndirect(_)
                | LoadField(_)
                | StoreField(_)
                | CopyBlock
                | InitBlock
        );
        let (code, need) = match (prefix, changed) {
            (Prefix::Unaligned(1 | 2 | 4) | Prefix::Volatile, _) if is_access => return,
            (Prefix::Volatile, LoadStatic(_) | StoreStatic(_)) => return,
            (Prefix::Volatile, _) => (Code::Volatile, "must come before a load or store"),
            (Prefix::Unaligned(1 | 2 | 4), _) => {
                (Code::Unaligned, "must come before a load or store through an address")
            }
            (Prefix::Unaligned(_), _) => (Code::UnalignedAlignment, "takes 1, 2 or 4"),
            (Prefix::ReadOnly, LoadElementAddress(_) | Call(_) | CallVirtual(_)) => return,
            (Prefix::ReadOnly, _) => (Code::ReadOnly, "must come before `ldelema` or a call"),
            (Prefix::Constrained(_), Call(_) | CallVirtual(_) | LoadFunction(_)) => return,
            (Prefix::Constrained(_), _) => {
                (Code::Constrained, "must come before `callvirt`, `call` or `ldftn`")
            }
            (Prefix::Tail, _) if is_call && is_last => return,
            (Prefix::Tail, _) if is_call => (Code::TailRet, "needs a `ret` right after the call"),
            (Prefix::Tail, _) => (Code::TailCall, "must come before a call"),
            (Prefix::NoCheck(_), _) => (Code::UnknownOpcode, "is not supported by .NET"),
        };
        self.refuse(
            code,
            instruction.offset,
            format!("`{}` {need}", instruction.opcode.mnemonic()),
        );
    }

    fn refuse(&mut self, code: Code, offset: u32, message: impl Into<String>) {
        self.analysis.findings.push(Finding::refusal(code, offset, message));
    }

    fn keep(&mut self, outcome: Result<(), Box<Finding>>) {
        if let Err(finding) = outcome {
            self.analysis.findings.push(*finding);
        }
    }
}
