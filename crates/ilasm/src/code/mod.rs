//! Instructions with labels, and their encoding as bytes.

mod depth;
mod shorten;

use std::cmp::Ordering;

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::{ExceptionClause, Flow, Handler, MethodBody, Opcode, OperandKind};

use crate::source_map::ClauseSpans;
use crate::symbols::SymbolId;
use crate::syntax::{AllCode, Body, Name, Run};

/// The code of one method. It is cleared and used again for the next.
#[derive(Default)]
pub(crate) struct Code<'a> {
    instructions: Vec<Instruction>,
    labels: Vec<Label<'a>>,
    /// The targets of all branches, in order.
    targets: Vec<Position<'a>>,
    clauses: Vec<Clause<'a>>,
    /// Once encoded: the offset of each instruction, then of the end.
    offsets: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Instruction {
    /// With none, this is the one byte of an `.emitbyte`.
    opcode: Option<Opcode>,
    operand: Operand,
    span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Operand {
    /// The low bytes, as many as the opcode takes.
    Bits(u64),
    Symbol(SymbolId),
    /// A run of [`Code::targets`].
    Targets {
        first: u32,
        count: u32,
    },
}

struct Label<'a> {
    key: u64,
    name: Name<'a>,
    instruction: u32,
    span: Span,
}

/// A place in the code.
#[derive(Clone)]
pub(crate) enum Position<'a> {
    Label(Name<'a>, Span),
    /// Before the instruction with this index.
    Instruction(u32),
    /// From the end of a branch, or in a clause from the start of the code.
    Bytes(i32),
}

pub(crate) struct Clause<'a> {
    pub(crate) protected: [Position<'a>; 2],
    pub(crate) kind: HandlerKind<'a>,
    pub(crate) handler: [Position<'a>; 2],
    pub(crate) spans: ClauseSpans,
}

pub(crate) enum HandlerKind<'a> {
    Catch(SymbolId),
    Filter(Position<'a>),
    Finally,
    Fault,
}

impl Label<'_> {
    #[inline]
    fn compare(&self, key: u64, name: &str) -> Ordering {
        self.key.cmp(&key).then_with(|| (*self.name).cmp(name))
    }
}

/// The last eight bytes of a label, which nearly always tell it from the others.
#[inline]
fn sort_key(name: &str) -> u64 {
    let last = &name.as_bytes()[name.len().saturating_sub(8)..];
    last.iter().fold(0, |key, &byte| key << 8 | u64::from(byte))
}

impl Instruction {
    fn size(&self) -> u32 {
        let Some(opcode) = self.opcode else { return 1 };
        let table = if opcode == Opcode::Switch { 4 * self.targets().len() } else { 0 };
        (opcode.size() + opcode.operand_kind().size() + table) as u32
    }

    fn targets(&self) -> std::ops::Range<usize> {
        match self.operand {
            Operand::Targets { first, count } => first as usize..(first + count) as usize,
            _ => 0..0,
        }
    }
}

impl<'a> Code<'a> {
    pub(crate) fn clear(&mut self) {
        self.instructions.clear();
        self.labels.clear();
        self.targets.clear();
        self.clauses.clear();
    }

    /// How many instructions there are.
    pub(crate) fn len(&self) -> u32 {
        self.instructions.len() as u32
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.instructions.is_empty()
    }

    pub(crate) fn clause_count(&self) -> usize {
        self.clauses.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, opcode: Opcode, operand: Operand, span: Span) {
        self.instructions.push(Instruction { opcode: Some(opcode), operand, span });
    }

    pub(crate) fn push_byte(&mut self, byte: u8, span: Span) {
        self.instructions.push(Instruction {
            opcode: None,
            operand: Operand::Bits(byte.into()),
            span,
        });
    }

    pub(crate) fn push_return(&mut self, span: Span) {
        self.push(Opcode::Ret, Operand::Bits(0), span);
    }

    pub(crate) fn push_clause(&mut self, clause: Clause<'a>) {
        self.clauses.push(clause);
    }

    #[inline]
    pub(crate) fn define_label(&mut self, name: Name<'a>, span: Span) {
        self.labels.push(Label { key: sort_key(&name), name, instruction: self.len(), span });
    }

    /// The operand of a branch to these places.
    pub(crate) fn targets(&mut self, targets: impl IntoIterator<Item = Position<'a>>) -> Operand {
        let first = self.targets.len() as u32;
        self.targets.extend(targets);
        Operand::Targets { first, count: self.targets.len() as u32 - first }
    }

    /// Adds a `ret` if control can reach the end.
    pub(crate) fn end_with_return(&mut self, span: Span) {
        let last = self.instructions.last().and_then(|last| last.opcode);
        let is_closed = last.is_some_and(|last| matches!(last.flow(), Flow::Exit | Flow::Jump));
        let is_open =
            !is_closed || self.labels.last().is_some_and(|label| label.instruction == self.len());
        if is_open {
            self.push_return(span);
        }
    }

    /// The index of each `ret`.
    pub(crate) fn returns(&self) -> Vec<usize> {
        let is_return = |&index: &usize| self.instructions[index].opcode == Some(Opcode::Ret);
        (0..self.instructions.len()).filter(is_return).collect()
    }

    /// Makes the `n`th `ret` a branch to `label(n)`, but for the last.
    pub(crate) fn redirect_returns(&mut self, label: impl Fn(usize) -> String) {
        let mut returns = self.returns();
        returns.pop();
        for (number, index) in returns.into_iter().enumerate() {
            let span = self.instructions[index].span;
            let operand = self.targets([Position::Label(label(number).into(), span)]);
            self.instructions[index] = Instruction { opcode: Some(Opcode::Br), operand, span };
        }
    }

    /// Once encoded: where the instruction with this index starts.
    pub(crate) fn offset(&self, index: u32) -> u32 {
        self.offsets[index as usize]
    }

    /// Makes every label a [`Position::Instruction`], and gives what is wrong with any.
    pub(crate) fn resolve_labels(&mut self) -> Vec<Diagnostic> {
        // A disassembly has a label on every line, already in order, so this beats a hash map.
        let labels = &mut self.labels;
        let mut errors = Vec::new();
        if !labels.is_sorted_by(|a, b| a.compare(b.key, &b.name).is_lt()) {
            labels.sort_by(|a, b| a.compare(b.key, &b.name));
            for [first, second] in labels.array_windows().filter(|[a, b]| a.name == b.name) {
                let error = Diagnostic::error(format!("there is already a label `{}`", first.name));
                errors.push(error.at(second.span).with_related(first.span, "the first is here"));
            }
        }
        let in_clauses =
            self.clauses.iter_mut().flat_map(|Clause { protected, kind, handler, .. }| {
                let filter = if let HandlerKind::Filter(start) = kind { Some(start) } else { None };
                protected.iter_mut().chain(handler).chain(filter)
            });
        for position in self.targets.iter_mut().chain(in_clauses) {
            let Position::Label(name, span) = position else { continue };
            let key = sort_key(name);
            match labels.binary_search_by(|label| label.compare(key, name)) {
                Ok(found) => *position = Position::Instruction(labels[found].instruction),
                Err(_) if errors.len() >= crate::MOST_ERRORS => {}
                Err(_) => {
                    let error = Diagnostic::error(format!("this method has no label `{name}`"));
                    errors.push(
                        error.at(*span).suggesting(name, labels.iter().map(|label| &label.name)),
                    );
                }
            }
        }
        errors.dedup();
        errors
    }

    /// Appends to `all`, and gives the body but for its header. Labels must have been resolved.
    pub(crate) fn encode(&mut self, all: &mut AllCode) -> Result<Body<'a>, Vec<Diagnostic>> {
        self.lay_out();
        let AllCode { bytes: code, references, places } = all;
        let start = code.len();
        let first_reference = references.len();
        let first_place = places.len();
        let mut errors = Vec::new();
        for (instruction, &end) in self.instructions.iter().zip(&self.offsets[1..]) {
            if let Some(opcode) = instruction.opcode {
                opcode.encode(code);
            }
            match instruction.operand {
                Operand::Bits(bits) => code.extend(bits.to_le_bytes()),
                Operand::Symbol(symbol) => {
                    references.push(((code.len() - start) as u32, symbol));
                    code.extend([0; 4]);
                }
                Operand::Targets { .. } => {
                    errors.extend(self.encode_targets(instruction, end, code))
                }
            }
            code.truncate(start + end as usize);
        }
        if self.clauses.len() > MethodBody::MAX_CLAUSES {
            errors.push(Diagnostic::error(
                "a method has more exception clauses than an image can hold",
            ));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let spans = self.instructions.iter().map(|instruction| instruction.span);
        places.extend(self.offsets.iter().copied().zip(spans));
        Ok(Body {
            max_stack: 0,
            init_locals: false,
            locals: None,
            locals_span: None,
            code: Run::to_end_of(code, start),
            references: Run::to_end_of(references, first_reference),
            clauses: self.clauses.iter().map(|clause| self.encode_clause(clause)).collect(),
            clause_spans: self.clauses.iter().map(|clause| clause.spans).collect(),
            places: Run::to_end_of(places, first_place),
            debug: None,
        })
    }

    fn lay_out(&mut self) {
        let mut offset = 0u32;
        self.offsets.clear();
        self.offsets.push(offset);
        self.offsets.extend(self.instructions.iter().map(|instruction| {
            offset += instruction.size();
            offset
        }));
    }

    /// The offset of a position, where a number of bytes counts from `origin`.
    fn locate(&self, position: &Position, origin: u32) -> u32 {
        match *position {
            Position::Instruction(index) => self.offset(index),
            Position::Bytes(distance) => origin.wrapping_add_signed(distance),
            Position::Label(..) => unreachable!("labels have been resolved"),
        }
    }

    fn distance(&self, target: &Position, from: u32) -> i32 {
        self.locate(target, from).wrapping_sub(from) as i32
    }

    /// Gives an error if a short branch does not reach.
    fn encode_targets(
        &self,
        branch: &Instruction,
        end: u32,
        code: &mut Vec<u8>,
    ) -> Option<Diagnostic> {
        let opcode = branch.opcode?;
        let targets = &self.targets[branch.targets()];
        if opcode == Opcode::Switch {
            code.extend((targets.len() as u32).to_le_bytes());
        }
        let mut distance = 0;
        for target in targets {
            distance = self.distance(target, end);
            code.extend(distance.to_le_bytes());
        }
        if opcode.operand_kind() != OperandKind::Target8 || i8::try_from(distance).is_ok() {
            return None;
        }
        let long = opcode.mnemonic().trim_end_matches(".s");
        let error = Diagnostic::error("the target is too far for a short branch")
            .at(branch.span)
            .with_label(format!("it is {distance} bytes away, and this reaches from -128 to 127"))
            .with_help(format!("use `{long}`"));
        Some(error)
    }

    fn encode_clause(&self, clause: &Clause) -> ExceptionClause {
        let range = |[start, end]: &[Position; 2]| self.locate(start, 0)..self.locate(end, 0);
        let kind = match &clause.kind {
            HandlerKind::Catch(ty) => Handler::Catch(ty.as_token()),
            HandlerKind::Filter(start) => Handler::Filter(self.locate(start, 0)),
            HandlerKind::Finally => Handler::Finally,
            HandlerKind::Fault => Handler::Fault,
        };
        ExceptionClause {
            protected: range(&clause.protected),
            kind,
            handler: range(&clause.handler),
        }
    }
}
