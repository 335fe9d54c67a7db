//! The two shapes of `for`: a counter, and an iterator.
//!
//! Both are a line that starts, a test, a jump into the body, and at the body's end a step and a
//! `goto` to the test. A loop that has been edited out of its shape is left to be a `while`.

use std::ops::Range;

use super::fold::Sequence;
use super::scopes::{Nester, Stop};
use super::usage::walk_line;
use crate::listing::{Action, Construct, IterationStep};
use crate::model::visit::{Access, Accesses};
use crate::model::{
    BinaryOp, Expr, ExprKind, Loop, LoopKind, Operator, Pattern, RangeKind, Statement, names,
};

pub(super) struct ForLoop {
    pattern: Pattern,
    items: Expr,
    test: usize,
    /// Up to the step.
    body: Range<usize>,
}

impl Nester<'_, '_> {
    pub(super) fn for_loop_at(&mut self, start: usize) -> Option<ForLoop> {
        let (head, test) = (start + 1, start + 2);
        if self.loop_tests.get(&head) != Some(&test) || self.layout.goto_counts[head] != 1 {
            return None;
        }
        let body = test + 1..self.opened_by(test)?.end - 2;
        let condition = self.lines[test].action.condition()?.as_name()?;
        let is_whole = self.layout.following[start] == head
            && body.start <= body.end
            && self.layout.following[body.end] == body.end + 1
            && self.folder.usage.of(condition)?.reads == 1;
        if !is_whole {
            return None;
        }
        let (pattern, items) =
            self.iterated(start, body.end).or_else(|| self.counted(start, &body))?;
        Some(ForLoop { pattern, items, test, body })
    }

    pub(super) fn for_loop(
        &mut self,
        sequence: &mut Sequence,
        found: ForLoop,
    ) -> Result<(Statement, usize), Stop> {
        let ForLoop { pattern, items, test, body } = found;
        let (step, span) = (body.end, self.lines[test].span);
        let kind = LoopKind::For(pattern, self.folder.head(sequence, &items));
        let (label, body) = self.loop_body(test, body, step)?;
        let repeated = Expr::new(ExprKind::Loop(Box::new(Loop { label, kind, body })), span);
        Ok((self.conclude(repeated, test, self.layout.following[test]), step + 2))
    }

    fn iterated(&self, start: usize, step: usize) -> Option<(Pattern, Expr)> {
        let Action::Iterate { step: IterationStep::Start, item, iterator } =
            &self.lines[start].action
        else {
            return None;
        };
        let step_at = |position: usize| match &self.lines[position].action {
            Action::Iterate { step, item: same, iterator: also }
                if same == item && also.is_same_as(iterator) =>
            {
                Some(step)
            }
            _ => None,
        };
        let (IterationStep::Check(has_item), IterationStep::Increment) =
            (step_at(start + 1)?, step_at(step)?)
        else {
            return None;
        };
        has_item
            .is_same_as(self.lines[start + 2].action.condition()?)
            .then(|| (item.clone(), iterator.clone()))
    }

    fn counted(&mut self, start: usize, body: &Range<usize>) -> Option<(Pattern, Expr)> {
        let (test, step) = (&self.lines[start + 2], body.end);
        let Action::Run(Statement::Let { pattern, value: Some(first), .. }) =
            &self.lines[start].action
        else {
            return None;
        };
        let counter = &pattern.as_variable()?.name;
        let (condition, comparison) = self.lines[start + 1].action.as_assignment()?;
        let (&Operator::Binary(operator), [compared, bound]) = comparison.as_apply()? else {
            return None;
        };
        let kind = match operator {
            BinaryOp::Less => RangeKind::HALF_OPEN,
            // A counter overflows on passing its type's maximum, where a range would end.
            BinaryOp::LessOrEqual if bound.as_literal()?.parse::<u8>().ok()? < 127 => {
                RangeKind::INCLUSIVE
            }
            _ => return None,
        };
        let uses = self.folder.usage.of(counter)?;
        let only_counts = test.hints.opens == Some(Construct::For)
            && test.action.condition()?.as_name() == Some(condition)
            && compared.as_name() == Some(counter)
            && adds_one(&self.lines[step].action, counter)
            && (uses.first_line, uses.last_line, &uses.writes[..]) == (start, step, &[step]);
        let is_unused = names::is_temporary(counter) && uses.reads == 2;
        let pattern = if is_unused { Pattern::Wildcard } else { pattern.clone() };
        let range =
            Expr::apply(Operator::Range(kind), vec![first.clone(), bound.clone()], first.span);
        let bound = bound.clone();
        (only_counts && self.is_fixed(&bound, body.start..step + 1)).then_some((pattern, range))
    }

    /// Whether `bound` has the same value at every test.
    fn is_fixed(&mut self, bound: &Expr, body: Range<usize>) -> bool {
        let Some(name) = bound.as_name() else { return bound.as_literal().is_some() };
        let mut is_changed = false;
        let mut search =
            Accesses(|used: &str, access| is_changed |= access >= Access::Receive && used == name);
        self.lines[body].iter_mut().for_each(|line| walk_line(&mut search, line));
        !is_changed
    }
}

fn adds_one(action: &Action, counter: &str) -> bool {
    let Action::Run(Statement::Expr { expr, .. }) = action else { return false };
    matches!(&expr.kind, ExprKind::Assign { place, operator: Some(BinaryOp::Add), value }
        if place.as_name() == Some(counter) && value.as_literal() == Some("1"))
}
