//! How each name of a listing is used.

use rustc_hash::FxHashMap;

use crate::listing::{Action, Instruction, IterationStep};
use crate::model::visit::{Access, Accesses, Visitor};
use crate::model::{Expr, Pattern};

#[derive(Clone, Default)]
pub(super) struct Usage {
    names: FxHashMap<String, Uses>,
    position: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    pub(super) reads: usize,
    /// The lines that assign to it, update it or borrow it mutably.
    pub(super) writes: Vec<usize>,
    /// Whether a `let` or a pattern introduces it.
    pub(super) is_declared: bool,
    pub(super) first_line: usize,
    pub(super) last_line: usize,
}

impl Usage {
    pub(super) fn new(lines: &mut [Instruction]) -> Self {
        let mut usage = Self::default();
        for (position, line) in lines.iter_mut().enumerate() {
            usage.position = position;
            walk_line(&mut usage, line);
        }
        usage
    }

    pub(super) fn of(&self, name: &str) -> Option<&Uses> {
        self.names.get(name)
    }

    /// Notes that `count` of the mentions of `operand` have become one.
    pub(super) fn merge_reads(&mut self, operand: &mut Expr, count: usize) {
        let mut forget = Accesses(|name: &str, _| {
            if let Some(uses) = self.names.get_mut(name) {
                uses.reads = uses.reads.saturating_sub(count - 1);
            }
        });
        forget.expression(operand, Access::Read);
    }

    fn note(&mut self, name: &str) -> &mut Uses {
        if !self.names.contains_key(name) {
            self.names
                .insert(name.to_owned(), Uses { first_line: self.position, ..Uses::default() });
        }
        let uses = self.names.get_mut(name).expect("it has just been added");
        uses.last_line = self.position;
        uses
    }
}

impl Visitor for Usage {
    fn mention(&mut self, name: &mut Expr, access: Access) {
        let position = self.position;
        let uses = self.note(name.as_name().unwrap_or_default());
        uses.reads += usize::from(access != Access::Assign);
        uses.writes.extend((access >= Access::Modify).then_some(position));
    }

    fn word(&mut self, word: &str, _: Access) {
        if let Some(uses) = self.names.get_mut(word) {
            uses.reads += 1;
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        pattern.for_each_binding(&mut |binding| self.note(&binding.name).is_declared = true);
    }
}

/// Visits what a line uses. An iterator counts as used once, where it is started.
pub(super) fn walk_line(visitor: &mut impl Visitor, line: &mut Instruction) {
    match &mut line.action {
        Action::Run(statement) => visitor.statement(statement),
        Action::Jump { condition, .. } | Action::Goto { condition, .. } => {
            condition.iter_mut().for_each(|condition| visitor.expression(condition, Access::Read));
        }
        Action::Iterate { step: IterationStep::Start, item, iterator } => {
            visitor.expression(iterator, Access::Read);
            visitor.bind(item);
        }
        Action::Iterate { step: IterationStep::Check(target), .. } => {
            visitor.expression(target, Access::Assign)
        }
        _ => {}
    }
}
