//! The result of analysing one method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ilkit_metadata::{ExceptionClause, Instruction, MethodBody};
use ilkit_types::{Method, Types, Universe};

use crate::regions::{Region, Regions};
use crate::stack::{StackId, Stacks};
use crate::{Code, Finding, StackType, Verdict, check, layout};

/// Which rules to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Those that decide whether the code can run. Nothing is called unverifiable.
    Runtime,
    /// Those too that decide whether each type can load, even if no run would use it.
    Loadable,
    /// Those of type safety too.
    Verifiable,
}

/// A method's instructions, the stack at each, and what is wrong.
///
/// Instructions are named by their index. A prefix is an instruction of its own.
#[derive(Debug, Default)]
pub struct Analysis {
    /// The instructions, as far as they could be decoded.
    pub instructions: Vec<Instruction>,
    /// The exception clauses, in the order that they are tried.
    pub clauses: Vec<ExceptionClause>,
    /// The types of the locals.
    pub locals: Types,
    /// The most values that the stack ever holds.
    pub max_depth: usize,
    /// What is wrong, in the order of the code.
    pub findings: Vec<Finding>,
    /// By offset. Where no instruction starts, it names some other.
    pub(crate) indices: Vec<u32>,
    pub(crate) steps: Vec<Step>,
    pub(crate) stacks: Stacks,
    /// The first instructions of the blocks that are still to be visited.
    pub(crate) pending: BinaryHeap<Reverse<usize>>,
    regions: Regions,
}

/// What is known of one instruction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    /// The stack before it, if it is reachable.
    pub(crate) before: Option<StackId>,
    /// The stack after it, if it pushes a value.
    pub(crate) pushed: Option<StackId>,
    /// Whether control can come to it other than from the instruction before.
    pub(crate) is_target: bool,
    /// If it starts a block: how that was reached.
    pub(crate) entry: Entry,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) is_pending: bool,
    pub(crate) was_visited: bool,
    pub(crate) is_this_raw: bool,
    /// The offset of the instruction that first led here.
    pub(crate) first_source: u32,
}

/// Analyses a method, whether an open definition or an exact instance.
///
/// A method with no IL has no instructions and no findings.
pub fn analyze(universe: &Universe, method: Method, rules: Rules) -> Analysis {
    let mut analysis = Analysis::default();
    analysis.redo(universe, method, rules);
    analysis
}

impl Analysis {
    /// The first reason not to run the method.
    pub fn refusal(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.verdict == Verdict::Refused)
    }

    /// The instruction that starts at an offset.
    pub fn index_of(&self, offset: u32) -> Option<usize> {
        let index = *self.indices.get(offset as usize)? as usize;
        (self.instructions.get(index)?.offset == offset).then_some(index)
    }

    /// Whether any path leads to an instruction.
    pub fn is_reachable(&self, index: usize) -> bool {
        self.steps[index].before.is_some()
    }

    /// Whether a branch, a `try` or a handler starts at an instruction.
    pub fn is_target(&self, index: usize) -> bool {
        self.steps[index].is_target
    }

    /// The `try` blocks, handlers and filters around an instruction, from the inside out.
    pub fn regions_around(&self, index: usize) -> impl Iterator<Item = &Region> {
        self.regions.around(index)
    }

    /// The stack before an instruction, from the top down. It is empty in unreachable code.
    pub fn stack(&self, index: usize) -> impl Iterator<Item = StackType> {
        self.steps[index].before.into_iter().flat_map(|stack| self.stacks.types(stack))
    }

    /// How many values are on the stack before an instruction.
    pub fn depth(&self, index: usize) -> usize {
        self.steps[index].before.map_or(0, |stack| self.stacks.depth(stack))
    }

    /// The value that an instruction leaves on top of the stack, if it leaves one.
    pub fn pushed(&self, index: usize) -> Option<StackType> {
        self.steps[index].pushed.map(|stack| self.stacks.pop(stack).0.ty)
    }

    /// Makes this the analysis of another method, in the same buffers.
    pub(crate) fn redo(&mut self, universe: &Universe, method: Method, rules: Rules) {
        self.instructions.clear();
        self.clauses.clear();
        self.locals.clear();
        self.findings.clear();
        self.indices.clear();
        self.steps.clear();
        self.stacks.clear();
        (self.max_depth, self.regions) = (0, Regions::default());
        match universe.body(method) {
            Ok(Some(body)) => self.fill(universe, method, body, rules),
            Ok(None) => {}
            Err(error) => {
                let message = format!("the method's body cannot be read: {error}");
                self.findings.push(Finding::new(Verdict::Refused, Code::MethodEnd, None, message));
            }
        }
    }

    fn fill(&mut self, universe: &Universe, method: Method, body: MethodBody, rules: Rules) {
        if let Some(regions) = layout::read(&body, self) {
            self.stacks.reserve(self.instructions.len());
            check::run(universe, method, &body, &regions, rules, self);
            self.regions = regions;
        }
        self.clauses = body.clauses;
        self.findings.sort_by_key(|finding| finding.offset);
    }
}
