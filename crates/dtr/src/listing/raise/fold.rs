//! Folds temporaries into the expressions that use them.
//!
//! A temporary folds if it is read once, by the very next statement, and nothing that the statement
//! evaluates before it could tell the difference.

use ilkit_diagnostic::Span;

use super::shapes;
use super::usage::Usage;
use crate::Result;
use crate::limit;
use crate::listing::order::{EarlierOperands, Role, collect_slots};
use crate::listing::{Action, Instruction, IterationStep};
use crate::model::names::is_temporary;
use crate::model::visit::{Accesses, Visitor};
use crate::model::{Block, Connective, Expr, ExprKind, Operator, Pattern, Statement};

/// A block that is being built.
pub(super) struct Sequence {
    entries: Vec<Entry>,
    /// The folder's `depth` when this began.
    outer_depth: usize,
}

struct Entry {
    statement: Statement,
    /// The position after its last line.
    end: usize,
    depth: usize,
}

impl Sequence {
    fn last_assigns(&self, name: &str) -> bool {
        self.entries.last().is_some_and(|entry| entry.statement.assigns(name))
    }
}

pub(super) struct Folder {
    pub(super) usage: Usage,
    /// A closure's variables may be its parent's, whose uses are not counted here.
    is_in_closure: bool,
    /// The depth of the deepest part of the statement that will be pushed next.
    depth: usize,
}

impl Folder {
    pub(super) fn new(usage: Usage, is_in_closure: bool) -> Self {
        Self { usage, is_in_closure, depth: 0 }
    }

    pub(super) fn begin(&mut self) -> Sequence {
        Sequence { entries: Vec::new(), outer_depth: std::mem::take(&mut self.depth) }
    }

    pub(super) fn finish(&mut self, sequence: Sequence) -> Block {
        let depths = sequence.entries.iter().map(|entry| entry.depth);
        self.depth = depths.fold(self.depth.max(sequence.outer_depth), usize::max);
        sequence.entries.into_iter().map(|entry| entry.statement).collect()
    }

    /// Takes the statements that end after the line at `position`.
    pub(super) fn split_after(&mut self, sequence: &mut Sequence, position: usize) -> Block {
        let entries = sequence
            .entries
            .split_off(sequence.entries.partition_point(|entry| entry.end <= position));
        self.finish(Sequence { entries, outer_depth: 0 })
    }

    /// Adds a statement that is complete, and whose lines end before `end`.
    pub(super) fn push(
        &mut self,
        sequence: &mut Sequence,
        statement: Statement,
        end: usize,
        span: Span,
    ) -> Result<()> {
        let depth = std::mem::take(&mut self.depth) + 1;
        // A level of Rust can take a few statements, and all that `compile` writes must be read.
        if depth > limit::DEEPEST * 3 {
            return Err(limit::too_deep(span).into());
        }
        sequence.entries.push(Entry { statement, end, depth });
        Ok(())
    }

    /// Adds the work of the line at `position`, which is no transfer.
    pub(super) fn run(
        &mut self,
        sequence: &mut Sequence,
        line: &Instruction,
        position: usize,
    ) -> Result<()> {
        let statements = match &line.action {
            Action::Run(statement) => [Some(statement.clone()), None],
            Action::Iterate { step, item, iterator } => iteration(step, item, iterator),
            _ => [None, None],
        };
        for mut statement in statements.into_iter().flatten() {
            if let Statement::Let { value: Some(expr), .. } | Statement::Expr { expr, .. } =
                &mut statement
            {
                self.fold_into(sequence, expr);
            }
            self.push(sequence, statement, position + 1, line.span)?;
        }
        Ok(())
    }

    /// Folds the last statements of `sequence` into `expr`.
    pub(super) fn fold_into(&mut self, sequence: &mut Sequence, expr: &mut Expr) {
        let mut slots = Vec::new();
        collect_slots(expr, Role::Place, &mut slots);
        let mut earlier: Option<EarlierOperands> = None;
        for position in (0..slots.len()).rev() {
            let name = slots[position].name.as_name().unwrap_or_default();
            if !sequence.last_assigns(name) || !is_temporary(name) || !self.is_read_once(name) {
                continue;
            }
            let earlier = earlier.get_or_insert_with(|| {
                let mut earlier = EarlierOperands::default();
                slots[..position]
                    .iter()
                    .enumerate()
                    .for_each(|(position, slot)| earlier.add(position, slot));
                earlier
            });
            if let Some(Entry { statement: Statement::Expr { expr: last, .. }, .. }) =
                sequence.entries.last_mut()
                && let ExprKind::Assign { value, .. } = &mut last.kind
                && !earlier.disturbed_by(value, position).is_empty()
            {
                break;
            }
            *slots[position].name = self.pop_value(sequence);
        }
    }

    /// The test of a jump or the items of a loop. A name given to those is folded too.
    pub(super) fn head(&mut self, sequence: &mut Sequence, operand: &Expr) -> Expr {
        match operand.as_name() {
            Some(name)
                if !self.is_in_closure
                    && sequence.last_assigns(name)
                    && self.is_read_once(name) =>
            {
                self.pop_value(sequence)
            }
            _ => {
                let mut head = operand.clone();
                self.fold_into(sequence, &mut head);
                head
            }
        }
    }

    /// Takes back the last statement if it assigns to `name`, and returns the value.
    pub(super) fn take_assigned(&mut self, sequence: &mut Sequence, name: &str) -> Option<Expr> {
        sequence.last_assigns(name).then(|| self.pop_value(sequence))
    }

    fn pop_value(&mut self, sequence: &mut Sequence) -> Expr {
        let entry = sequence.entries.pop().expect("there is a last statement");
        self.depth = self.depth.max(entry.depth);
        entry.statement.into_assigned_value().expect("it is an assignment")
    }

    fn is_read_once(&self, name: &str) -> bool {
        self.usage.of(name).is_some_and(|uses| uses.reads == 1 && !uses.is_declared)
    }

    /// An `if` as a statement, or as what it computes: `t = a; if t { t = b }` is `t = a && b`.
    pub(super) fn choice(&mut self, sequence: &mut Sequence, mut choice: Expr) -> Statement {
        if let ExprKind::If { condition, then, otherwise } = &mut choice.kind
            && let Some(name) = condition.as_name()
            && is_temporary(name)
            && self.usage.of(name).is_some_and(|uses| !uses.is_declared)
            && let (connective, Some(rest)) = match otherwise {
                None => (Connective::And, Some(then)),
                Some(otherwise) => (Connective::Or, then.is_empty().then_some(otherwise)),
            }
            && rest.last().is_some_and(|last| last.assigns(name))
            && mention_count(rest, name) == 1
            && let Some(left) = self.take_assigned(sequence, name)
        {
            shapes::yield_last(rest, name);
            let right = shapes::into_expression(std::mem::take(rest), choice.span);
            self.usage.merge_reads(condition, 2);
            return condition.take().assign(None, left.logical(connective, right));
        }
        shapes::valued_statement(choice)
    }
}

fn mention_count(block: &mut Block, name: &str) -> usize {
    let mut count = 0;
    Accesses(|used: &str, _| count += usize::from(used == name)).block(block);
    count
}

/// What a step of an iteration means when it is not part of a whole `for`.
fn iteration(step: &IterationStep, item: &Pattern, iterator: &Expr) -> [Option<Statement>; 2] {
    let stem = iterator.as_name().unwrap_or("loop").to_lowercase();
    let items = Expr::name(format!("{stem}_items"), iterator.span);
    let next = Expr::name(format!("{stem}_next"), iterator.span);
    let method = |name: &str| Operator::Method(name.to_owned());
    let advance = next.clone().assign(None, items.clone().then(method("next")));
    match step {
        IterationStep::Start => {
            [Some(items.assign(None, iterator.clone().then(method("into_iter")))), Some(advance)]
        }
        IterationStep::Check(target) => [
            Some(target.clone().assign(None, next.matches(Pattern::variant("Some", item.clone())))),
            None,
        ],
        IterationStep::Increment => [Some(advance), None],
    }
}
