//! A method's IL, checked, with the facts that translation needs before it starts.

use std::collections::BTreeMap;
use std::ops::Range;

use elsa::FrozenMap;
use ilkit_metadata::flags::MethodFlags;
use ilkit_metadata::{Handler, Opcode, Operand, Operation, Prefix, Variable};
use ilkit_types::Method;
use ilkit_verify::{Analysis, Rules, Verdict, analyze};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::exceptions::Catcher;
use crate::failure::{Failure, Result};
use crate::runtime::Runtime;

/// Optimising takes more than linear time, so a method with more bytes of IL, or more values that
/// live across branches, never is.
const LARGEST_OPTIMISED: usize = 60_000;
const MOST_OPTIMISED_VARIABLES: usize = 2000;

const MOST_CARRIED: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Bodies(FrozenMap<Method, Box<Result<Body>>, FxBuildHasher>);

pub(crate) struct Body {
    pub(crate) analysis: Analysis,
    pub(crate) loops: Vec<Range<usize>>,
    pub(super) uses_localloc: bool,
    /// Whether any `localloc` has no [fixed size](Self::fixed_allocation).
    pub(super) uses_side_stack: bool,
    has_tail_call: bool,
    returns: bool,
    pub(super) address_taken: FxHashSet<Variable>,
    pub(super) used_by_filters: FxHashSet<Variable>,
}

impl Runtime {
    pub(crate) fn body(&self, method: Method) -> Result<&Body> {
        let bodies = &self.bodies.0;
        let body = bodies
            .get(&method)
            .unwrap_or_else(|| bodies.insert(method, Box::new(self.read_body(method))));
        body.as_ref().map_err(Failure::clone)
    }

    fn read_body(&self, method: Method) -> Result<Body> {
        let types = &self.types;
        let Some(il) = types.body(method)? else {
            let name = types.method_path(method);
            return Err(match types.method(method).flags {
                flags if flags.contains(MethodFlags::PINVOKE_IMPL) => {
                    Failure::not_supported(format_args!("P/Invoke, which {name} uses"))
                }
                _ => Failure::new(
                    "BadImageFormatException",
                    format!("{name} is called, but has no IL."),
                ),
            });
        };
        let analysis = analyze(types, method, Rules::Runtime);
        if let Some(refusal) =
            analysis.findings.iter().find(|finding| finding.verdict == Verdict::Refused)
        {
            return Err(self.refusal(method, refusal));
        }
        if analysis.clauses.len() > Catcher::MOST_CLAUSES {
            return Err(Failure::not_supported("more than 65,536 exception clauses in a method"));
        }
        if carried(&analysis) > MOST_CARRIED {
            return Err(Failure::not_supported(
                "a method whose branches carry over a million values",
            ));
        }
        Ok(Body::new(analysis, il.code))
    }
}

/// How many values are on the stack at the targets of branches, all added up.
fn carried(analysis: &Analysis) -> usize {
    let targets = (0..analysis.instructions.len()).filter(|&index| analysis.is_target(index));
    targets.map(|index| analysis.depth(index)).sum()
}

/// The instructions from the target of each backward branch to the last such branch, in order,
/// and stretched so that they nest.
fn find_loops(analysis: &Analysis, code: &[u8]) -> Vec<Range<usize>> {
    let mut ends = BTreeMap::new();
    for (index, instruction) in analysis.instructions.iter().enumerate() {
        let mut note = |target: u32| {
            if target <= instruction.offset
                && let Some(start) = analysis.index_of(target)
            {
                ends.insert(start, index + 1);
            }
        };
        match instruction.operand() {
            Operand::Target(target) => note(target),
            Operand::Switch(switch) => switch.targets(code).for_each(note),
            _ => {}
        }
    }
    let mut loops = Vec::new();
    let mut outermost = Vec::<Range<usize>>::new();
    for (&start, &(mut end)) in ends.iter().rev() {
        while let Some(inner) = outermost.pop_if(|inner| inner.start < end) {
            end = end.max(inner.end);
        }
        outermost.push(start..end);
        loops.push(start..end);
    }
    loops.reverse();
    loops
}

impl Body {
    fn new(analysis: Analysis, code: &[u8]) -> Self {
        let mut filters: Vec<_> = (analysis.clauses.iter())
            .filter_map(|clause| match clause.kind {
                Handler::Filter(start) => Some(start..clause.handler.start),
                _ => None,
            })
            .collect();
        filters.sort_by_key(|filter| filter.start);
        let is_in_filter = |offset| {
            filters
                .get(filters.partition_point(|filter| filter.end <= offset))
                .is_some_and(|it| it.contains(&offset))
        };

        let mut address_taken = FxHashSet::default();
        let mut used_by_filters = FxHashSet::default();
        let mut uses_localloc = false;
        let mut has_tail_call = false;
        let mut returns = false;
        for instruction in &analysis.instructions {
            let operation = instruction.operation();
            match operation {
                Operation::LoadAddress(variable) => _ = address_taken.insert(variable),
                Operation::AllocateLocal => uses_localloc = true,
                Operation::Jump(_) | Operation::Prefix(Prefix::Tail) => has_tail_call = true,
                Operation::Return => returns = true,
                _ => {}
            }
            if let Operation::Load(variable)
            | Operation::LoadAddress(variable)
            | Operation::Store(variable) = operation
                && is_in_filter(instruction.offset)
            {
                used_by_filters.insert(variable);
            }
        }
        let mut body = Self {
            loops: find_loops(&analysis, code),
            uses_side_stack: false,
            analysis,
            uses_localloc,
            has_tail_call,
            returns,
            address_taken,
            used_by_filters,
        };
        let mut operations = body.analysis.instructions.iter().map(|it| it.operation()).enumerate();
        body.uses_side_stack = uses_localloc
            && operations.any(|(index, it)| {
                matches!(it, Operation::AllocateLocal) && body.fixed_allocation(index).is_none()
            });
        body
    }

    /// The size of a `localloc` that is small, constant and runs at most once, and so can be a slot.
    pub(super) fn fixed_allocation(&self, index: usize) -> Option<u32> {
        const LARGEST: i32 = 1024;
        let [size, conversion] = self.analysis.instructions[..index].last_chunk()?;
        let Operation::LoadInt32(size @ 1..=LARGEST) = size.operation() else { return None };
        let is_straight = conversion.opcode == Opcode::ConvU
            && !self.analysis.is_target(index)
            && !self.analysis.is_target(index - 1);
        (is_straight && self.loops_around(index).next().is_none()).then_some(size as u32)
    }

    /// The loop that starts at an instruction comes last.
    pub(crate) fn loops_around(
        &self,
        index: usize,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.loops.iter().filter(move |it| it.contains(&index)).cloned()
    }

    /// In bytes of IL.
    pub(crate) fn size(&self) -> usize {
        self.analysis.instructions.last().map_or(0, |last| last.end() as usize)
    }

    pub(crate) fn is_too_large_to_optimise(&self) -> bool {
        let variables =
            self.analysis.locals.len() + self.analysis.clauses.len() + carried(&self.analysis);
        self.size() > LARGEST_OPTIMISED || variables > MOST_OPTIMISED_VARIABLES
    }

    /// Whether it needs no frame of its own. One that only throws is better off with one.
    pub(super) fn can_share_frame(&self) -> bool {
        self.returns
            && self
                .analysis
                .clauses
                .iter()
                .all(|clause| matches!(clause.kind, Handler::Finally | Handler::Fault))
            && !self.uses_side_stack
            && !self.has_tail_call
    }

    /// Whether the code from `index` on uses the top of the stack only to compare it with null.
    pub(super) fn is_null_test(&self, index: usize) -> bool {
        let mut operations = self.analysis.instructions[index..].iter().map(|it| it.operation());
        match operations.next() {
            Some(Operation::LoadNull) => matches!(operations.next(), Some(Operation::Compare(..))),
            first => {
                matches!(first, Some(Operation::BranchIfTrue(_) | Operation::BranchIfFalse(_)))
            }
        }
    }

    pub(super) fn index_of(&self, offset: u32) -> usize {
        self.analysis.index_of(offset).expect("the analysis checks every target")
    }
}
