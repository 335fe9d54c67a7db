//! What inference has had to put off, and which of it is worth trying again.

use std::collections::BTreeMap;

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::declarations::DeclarationId;
use super::typed::Callee;
use super::types::{Inference, Ty};
use crate::model::BinaryOp;

/// Something that must hold, and may tell what unknown types are.
#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// `types` are `Self` and the trait's arguments. An associated type may be asked for.
    Implements { interface: DeclarationId, types: Vec<Ty>, associated: Option<(String, Ty)> },
    /// `signature` is a [`Head::Callable`](super::types::Head::Callable).
    Callable { callee: Ty, signature: Ty },
    /// With no output, it is `left op= right`.
    Operator { operator: BinaryOp, left: Ty, right: Ty, output: Option<Ty> },
    /// `output` has an `impl Trait` in it, which the callee's body settles.
    Returns { callee: Callee, output: Ty },
}

impl Goal {
    /// The unknown types that it needs in order to make progress.
    pub(super) fn unknowns(&self, inference: &Inference) -> Vec<u32> {
        match self {
            Self::Implements { types, .. } => inference.unknowns(types),
            Self::Callable { callee, .. } => inference.unknowns([callee]),
            Self::Operator { left, right, .. } => inference.unknowns([left, right]),
            Self::Returns { callee, .. } => {
                inference.unknowns(callee.generics.iter().chain(callee.parameters.iter()))
            }
        }
    }
}

/// The goals of one function.
pub(super) struct Goals {
    untried: Vec<(Goal, Span)>,
    /// Those that have been tried, numbered in order.
    waiting: BTreeMap<usize, (Goal, Span)>,
    waiting_count: usize,
    /// The numbers of the goals that wait for each unknown.
    awaited: FxHashMap<u32, Vec<usize>>,
    /// The inference's mark when `awaited` was last looked at.
    seen: usize,
    /// The unknown that stands for each associated type that has been asked for.
    pub(super) projections: FxHashMap<(DeclarationId, Vec<Ty>, String), Ty>,
    /// What new goals are blamed on.
    pub(super) span: Span,
}

impl Goals {
    pub(super) fn new(span: Span) -> Self {
        let (untried, waiting, awaited, projections) = Default::default();
        Self { untried, waiting, waiting_count: 0, awaited, seen: 0, projections, span }
    }

    pub(super) fn add(&mut self, goal: Goal) {
        self.untried.push((goal, self.span));
    }

    /// Keeps `goal` until more is known of its types.
    pub(super) fn put_off(&mut self, goal: Goal, span: Span, inference: &Inference) {
        self.waiting_count += 1;
        for unknown in goal.unknowns(inference) {
            self.awaited.entry(unknown).or_default().push(self.waiting_count);
        }
        self.waiting.insert(self.waiting_count, (goal, span));
    }

    /// Takes those that are new, or have something new to go on.
    pub(super) fn take_ready(&mut self, inference: &Inference) -> Vec<(Goal, Span)> {
        let seen = std::mem::replace(&mut self.seen, inference.mark());
        if self.waiting.is_empty() {
            return std::mem::take(&mut self.untried);
        }
        let settled = inference.settled_since(seen).iter();
        let mut woken: Vec<usize> =
            settled.filter_map(|it| self.awaited.remove(it)).flatten().collect();
        woken.sort_unstable();
        let woken = woken.iter().filter_map(|number| self.waiting.remove(number));
        woken.chain(self.untried.drain(..)).collect()
    }

    pub(super) fn pending(&self) -> impl DoubleEndedIterator<Item = &(Goal, Span)> {
        self.waiting.values().chain(&self.untried)
    }
}
