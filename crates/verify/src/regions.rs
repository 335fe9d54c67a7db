//! Exception regions as a tree, and the ways in and out of them (ECMA-335 I.12.4.2).

use std::cmp::Reverse;
use std::iter::successors;
use std::ops::Range;

use ilkit_metadata::{ExceptionClause, Handler, Instruction, Opcode};

use crate::layout::follows_prefix;
use crate::{Analysis, Code, Finding, Site};

type Checked<T = ()> = Result<T, Box<Finding>>;
/// The index of a clause, and one of its regions.
type Part = (usize, RegionKind);

/// What a stretch of code is to its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegionKind {
    /// The code that decides whether a handler runs.
    Filter,
    /// The handler of a `catch` or of a filter.
    Catch,
    /// A `finally` handler.
    Finally,
    /// A `fault` handler.
    Fault,
    /// Protected code. Last, so that it sorts inside a handler that starts and ends with it.
    Try,
}

impl RegionKind {
    fn name(self) -> &'static str {
        match self {
            Self::Try => "a `try` block",
            Self::Filter => "a filter",
            Self::Catch => "a `catch` handler",
            Self::Finally => "a `finally` handler",
            Self::Fault => "a `fault` handler",
        }
    }
}

/// How control moves from one instruction to another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transfer {
    FallThrough,
    Branch,
    Leave,
}

/// A stretch of code that an exception clause names.
#[derive(Debug)]
pub struct Region {
    /// What it is to its clause.
    pub kind: RegionKind,
    /// Indices of instructions.
    pub range: Range<usize>,
    /// The clauses that it belongs to. Only a `try` can be shared.
    pub clauses: Vec<usize>,
    offset: u32,
    parent: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Regions {
    /// Each before those inside it.
    regions: Vec<Region>,
    /// The innermost region of each instruction; empty if there are no clauses.
    innermost: Vec<Option<usize>>,
    /// The `try` of each clause.
    protected: Vec<usize>,
}

impl Regions {
    pub(crate) fn build(clauses: &[ExceptionClause], code: &Analysis) -> Checked<Self> {
        let mut tree = Self::default();
        if clauses.is_empty() {
            return Ok(tree);
        }
        let mut parts = Vec::new();
        for (index, clause) in clauses.iter().enumerate() {
            for (kind, offsets) in parts_of(clause) {
                let range = instructions_in((index, kind), &offsets, code)?;
                parts.push(Region {
                    kind,
                    range,
                    clauses: vec![index],
                    offset: offsets.start,
                    parent: None,
                });
            }
        }
        parts.sort_by_key(|part| (part.range.start, Reverse(part.range.end), part.kind));
        tree.protected = vec![0; clauses.len()];
        tree.nest(parts, code.instructions.len())?;
        for region in &tree.regions {
            tree.check_region(region, clauses, &code.instructions)?;
        }
        Ok(tree)
    }

    /// The regions around an instruction, from the inside out.
    pub(crate) fn around(&self, index: usize) -> impl Iterator<Item = &Region> {
        self.outwards(self.innermost.get(index).copied().flatten())
    }

    fn outwards(&self, start: Option<usize>) -> impl Iterator<Item = &Region> {
        successors(start, |&id| self.regions[id].parent).map(|id| &self.regions[id])
    }

    fn nest(&mut self, parts: Vec<Region>, length: usize) -> Checked {
        let mut parts = parts.into_iter().peekable();
        let mut open: Option<usize> = None;
        for index in 0..length {
            while let Some(id) = open.filter(|&id| self.regions[id].range.end == index) {
                open = self.regions[id].parent;
            }
            while let Some(part) = parts.next_if(|part| part.range.start == index) {
                open = Some(self.insert(part, open)?);
            }
            self.innermost.push(open);
        }
        Ok(())
    }

    fn insert(&mut self, part: Region, parent: Option<usize>) -> Checked<usize> {
        let (kind, clause) = (part.kind, part.clauses[0]);
        let id = match parent.map(|id| (id, &mut self.regions[id])) {
            Some((id, outer)) if outer.range == part.range && outer.kind == RegionKind::Try => {
                outer.clauses.push(clause);
                id
            }
            Some((_, outer)) if outer.range == part.range || outer.range.end < part.range.end => {
                let message = format!("{} overlaps {}", kind.name(), outer.kind.name());
                let later = (clause, kind).max((outer.clauses[0], outer.kind));
                return refuse_clause(Code::EHClauseOverlap, later, part.offset, message);
            }
            _ => {
                self.regions.push(Region { parent, ..part });
                self.regions.len() - 1
            }
        };
        if kind == RegionKind::Try {
            self.protected[clause] = id;
        }
        Ok(id)
    }

    fn check_region(
        &self,
        region: &Region,
        clauses: &[ExceptionClause],
        code: &[Instruction],
    ) -> Checked {
        let part = (region.clauses[0], region.kind);
        let fail = |code, message| refuse_clause(code, part, region.offset, message);
        let last = &code[region.range.end - 1];
        if region.parent != self.regions[self.protected[region.clauses[0]]].parent {
            return fail(
                Code::EHClauseNesting,
                "a handler must lie in the same region as its `try`",
            );
        }
        if region.kind == RegionKind::Filter && last.opcode != Opcode::Endfilter {
            return refuse(
                Code::EHClauseFilterEnd,
                last.offset,
                "a filter must end with `endfilter`",
            );
        }
        if region.kind != RegionKind::Try {
            return Ok(());
        }
        let is_final =
            |&index: &usize| matches!(clauses[index].kind, Handler::Finally | Handler::Fault);
        if region.clauses.len() > 1
            && let Some(clause) = region.clauses.iter().copied().find(is_final)
        {
            let message = "a `finally` or `fault` cannot share its `try` with another handler; \
                           put it on a second `try` around the first and its handlers";
            let part = (clause, handler_kind(&clauses[clause]));
            return refuse_clause(Code::EHClauseOverlap, part, region.offset, message);
        }
        if self.outwards(region.parent).next().is_some_and(|outer| outer.kind == RegionKind::Filter)
        {
            return fail(Code::EHClauseNesting, "a filter cannot hold a `try`");
        }
        let outer = self.outwards(region.parent).find(|outer| outer.kind == RegionKind::Try);
        if outer.is_some_and(|outer| outer.clauses.first() < region.clauses.last()) {
            return fail(
                Code::EHClauseOrder,
                "an inner `try` must be listed before the one around it",
            );
        }
        Ok(())
    }

    /// Checks the step from outside the method to its first instruction.
    pub(crate) fn check_entry(&self) -> Checked {
        match self.around(0).find(|region| region.kind != RegionKind::Try) {
            Some(region) => {
                let message = format!("the method starts in {}", region.kind.name());
                refuse(Code::FallthroughIntoHandler, 0, message)
            }
            None => Ok(()),
        }
    }

    /// Whether two instructions lie in the same regions.
    #[inline]
    pub(crate) fn are_same(&self, a: usize, b: usize) -> bool {
        self.innermost.get(a) == self.innermost.get(b)
    }

    pub(crate) fn check_transfer(
        &self,
        transfer: Transfer,
        from: usize,
        to: usize,
        offset: u32,
    ) -> Checked {
        if self.are_same(from, to) {
            return Ok(());
        }
        let mut retried = None;
        for left in self.around(from).take_while(|region| !region.range.contains(&to)) {
            if let Some((code, message)) = fault_in_leaving(transfer, left.kind) {
                return refuse(code, offset, message);
            }
            retried = (left.kind == RegionKind::Catch)
                .then(|| &self.regions[self.protected[left.clauses[0]]]);
        }
        for entered in self.around(to).take_while(|region| !region.range.contains(&from)) {
            // A `catch` may go back to anywhere in its own `try`.
            let is_own = retried.is_some_and(|own| std::ptr::eq(own, entered));
            if entered.kind != RegionKind::Try || (entered.range.start != to && !is_own) {
                let (code, message) = fault_in_entering(transfer, entered.kind);
                return refuse(code, offset, message);
            }
        }
        Ok(())
    }

    /// Checks an instruction that ends the method or a handler.
    pub(crate) fn check_exit(&self, index: usize, instruction: &Instruction) -> Checked {
        let region = self.around(index).next();
        let (code, need) = match (instruction.opcode, region.map(|region| region.kind)) {
            (Opcode::Endfinally, Some(RegionKind::Finally | RegionKind::Fault)) => return Ok(()),
            (Opcode::Endfinally, _) => {
                (Code::Endfinally, "must end a `finally` or `fault` handler")
            }
            (Opcode::Endfilter, Some(RegionKind::Filter)) => match region {
                Some(filter) if filter.range.end == index + 1 => return Ok(()),
                _ => (Code::EHClauseFilterEnd, "must be the last instruction of its filter"),
            },
            (Opcode::Endfilter, _) => (Code::Endfilter, "must end a filter"),
            (Opcode::Ret | Opcode::Jmp, Some(kind)) => match kind {
                RegionKind::Try => {
                    (Code::ReturnFromTry, "cannot stand in a `try` block; `leave` it first")
                }
                RegionKind::Filter => (Code::ReturnFromFilter, "cannot stand in a filter"),
                _ => (Code::ReturnFromHandler, "cannot stand in a handler"),
            },
            _ => return Ok(()),
        };
        refuse(code, instruction.offset, format!("`{}` {need}", instruction.opcode.mnemonic()))
    }
}

fn handler_kind(clause: &ExceptionClause) -> RegionKind {
    match clause.kind {
        Handler::Catch(_) | Handler::Filter(_) => RegionKind::Catch,
        Handler::Finally => RegionKind::Finally,
        Handler::Fault => RegionKind::Fault,
    }
}

fn parts_of(clause: &ExceptionClause) -> impl Iterator<Item = (RegionKind, Range<u32>)> {
    let filter = match clause.kind {
        Handler::Filter(start) => Some((RegionKind::Filter, start..clause.handler.start)),
        _ => None,
    };
    [(RegionKind::Try, clause.protected.clone()), (handler_kind(clause), clause.handler.clone())]
        .into_iter()
        .chain(filter)
}

fn instructions_in(part: Part, offsets: &Range<u32>, code: &Analysis) -> Checked<Range<usize>> {
    let length = code.instructions.last().map_or(0, Instruction::end);
    let index_of = |offset| match code.index_of(offset) {
        None if offset == length => Some(code.instructions.len()),
        Some(index) if follows_prefix(&code.instructions, index) => None,
        found => found,
    };
    let (code, fault) = match (index_of(offsets.start), index_of(offsets.end)) {
        _ if offsets.start.max(offsets.end) > length => {
            (Code::EHClauseOutOfRange, "lies outside the code")
        }
        _ if offsets.end < offsets.start => (Code::EHClauseEmpty, "ends before it starts"),
        _ if offsets.is_empty() => (Code::EHClauseEmpty, "has no instructions"),
        (Some(start), Some(end)) => return Ok(start..end),
        _ => (Code::EHClauseBoundary, "starts or ends inside an instruction"),
    };
    refuse_clause(code, part, offsets.start.min(length - 1), format!("{} {fault}", part.1.name()))
}

fn fault_in_leaving(transfer: Transfer, kind: RegionKind) -> Option<(Code, String)> {
    let code = match (transfer, kind) {
        (Transfer::FallThrough, _) => Code::FallthroughException,
        (Transfer::Branch, RegionKind::Try) => Code::BranchOutOfTry,
        (Transfer::Branch, RegionKind::Catch) => Code::BranchOutOfHandler,
        (Transfer::Branch, RegionKind::Filter) => Code::BranchOutOfFilter,
        (Transfer::Branch, RegionKind::Finally | RegionKind::Fault) => Code::BranchOutOfFinally,
        (Transfer::Leave, RegionKind::Try | RegionKind::Catch) => return None,
        (Transfer::Leave, RegionKind::Filter) => Code::LeaveOutOfFilter,
        (Transfer::Leave, RegionKind::Finally) => Code::LeaveOutOfFinally,
        (Transfer::Leave, RegionKind::Fault) => Code::LeaveOutOfFault,
    };
    let way_out = match kind {
        RegionKind::Try | RegionKind::Catch => "leave",
        RegionKind::Filter => "endfilter",
        RegionKind::Finally | RegionKind::Fault => "endfinally",
    };
    let action = match transfer {
        Transfer::FallThrough => "control runs off the end of",
        Transfer::Branch | Transfer::Leave => "the branch goes out of",
    };
    Some((code, format!("{action} {}, which only `{way_out}` may do", kind.name())))
}

fn fault_in_entering(transfer: Transfer, kind: RegionKind) -> (Code, String) {
    let code = match (transfer, kind) {
        (Transfer::FallThrough, RegionKind::Filter) => Code::FallthroughIntoFilter,
        (Transfer::FallThrough, _) => Code::FallthroughIntoHandler,
        (Transfer::Branch, RegionKind::Try) => Code::BranchIntoTry,
        (Transfer::Branch, RegionKind::Filter) => Code::BranchIntoFilter,
        (Transfer::Branch, _) => Code::BranchIntoHandler,
        (Transfer::Leave, RegionKind::Try) => Code::LeaveIntoTry,
        (Transfer::Leave, RegionKind::Filter) => Code::LeaveIntoFilter,
        (Transfer::Leave, _) => Code::LeaveIntoHandler,
    };
    let message = match kind {
        RegionKind::Try => "the branch goes into the middle of a `try` block".to_owned(),
        _ => format!("control goes into {}, which only an exception may do", kind.name()),
    };
    (code, message)
}

fn refuse<T>(code: Code, offset: u32, message: impl Into<String>) -> Checked<T> {
    Err(Box::new(Finding::refusal(code, offset, message)))
}

fn refuse_clause<T>(code: Code, part: Part, offset: u32, message: impl Into<String>) -> Checked<T> {
    Err(Box::new(Finding {
        site: Some(Site::Clause(part.0, part.1)),
        ..Finding::refusal(code, offset, message)
    }))
}
