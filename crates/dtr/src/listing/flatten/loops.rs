//! Loops as a test, a scope and a `goto`.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Flattener;
use crate::listing::order::Role;
use crate::listing::{Action, Construct, Hints, IterationStep, ScopeId};
use crate::model::visit::{Access, Accesses, Visitor, contains};
use crate::model::{
    BinaryOp, Block, Expr, ExprKind, Loop, LoopKind, Operator, Pattern, RangeKind, Statement, names,
};

/// A loop or a block around the current line.
pub(super) struct Target {
    pub(super) label: Option<String>,
    /// The scope that it stands in.
    pub(super) outer: ScopeId,
    pub(super) result: Option<Expr>,
    /// For a loop, the positions of the gotos that wait to know where its next turn starts.
    pub(super) continues: Option<Vec<usize>>,
}

/// What a loop runs.
struct Turn {
    /// The id of the first line of the test.
    head: u32,
    condition: Expr,
    body: Block,
    /// What a `for` does after the body.
    step: Option<Action>,
}

impl Flattener {
    pub(super) fn any_loop(
        &mut self,
        repeated: Loop,
        result: Option<&Expr>,
        hints: Hints,
        span: Span,
    ) {
        let Loop { label, kind, mut body } = repeated;
        let (construct, turn) = match kind {
            LoopKind::While(condition) => self.tested(condition, body, span),
            LoopKind::Endless => (Construct::Loop, self.endless(body, span)),
            LoopKind::For(pattern, items) => {
                match self.counting_test(&pattern, &items, &mut body) {
                    Some(test) => (Construct::For, self.counted(pattern, items, test, body)),
                    None => (Construct::For, self.iterated(pattern, items, body)),
                }
            }
        };
        let hints = Hints { opens: Some(construct), label: label.clone(), ..hints };
        let scope = self.jump_to_new_scope(Some(turn.condition), hints, span);
        self.targets.push(Target {
            label,
            outer: self.scope,
            result: result.cloned(),
            continues: Some(Vec::new()),
        });
        self.within(scope, |this| {
            this.statements(turn.body);
            let next_turn = if turn.step.is_some() { this.next_id() } else { turn.head };
            for position in
                this.targets.pop().and_then(|target| target.continues).unwrap_or_default()
            {
                this.lines[position].action = goto(next_turn);
            }
            for action in turn.step.into_iter().chain([goto(turn.head)]) {
                this.emit(action, span);
            }
        });
    }

    fn endless(&self, body: Block, span: Span) -> Turn {
        Turn { head: self.next_id(), condition: Expr::literal(true, span), body, step: None }
    }

    fn tested(&mut self, mut condition: Expr, body: Block, span: Span) -> (Construct, Turn) {
        let is_loop_or_jump = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Loop(_) | ExprKind::Break(..) | ExprKind::Continue(_))
        };
        if contains(&mut condition, is_loop_or_jump) {
            // A jump cannot leave the scope that it stands in, so the test moves inside.
            let leave = Expr::new(ExprKind::Break(None, None), span).statement();
            let body = vec![condition.choose(body, Some(vec![leave])).statement()];
            return (Construct::Loop, self.endless(body, span));
        }
        let head = self.next_id();
        (Construct::While, Turn { head, condition: self.condition(condition), body, step: None })
    }

    /// How a counter would be compared with its bound, if counting is exactly what this loop does.
    fn counting_test(&self, pattern: &Pattern, items: &Expr, body: &mut Block) -> Option<BinaryOp> {
        let (Operator::Range(kind), [start, end]) = items.as_apply()? else { return None };
        let is_counter = match pattern.as_variable() {
            Some(counter) => !counter.is_mut && !is_changed(&counter.name, body, Access::Modify),
            None => *pattern == Pattern::Wildcard,
        };
        // No integer type ends below 127, so a counter can pass such a bound without overflow.
        let is_small =
            end.as_literal().is_some_and(|text| text.parse::<u8>().is_ok_and(|end| end < 127));
        match *kind {
            _ if !is_counter
                || !(self.variables.is_integer(start) || self.variables.is_integer(end)) =>
            {
                None
            }
            RangeKind::HALF_OPEN => Some(BinaryOp::Less),
            _ => is_small.then_some(BinaryOp::LessOrEqual),
        }
    }

    fn counted(&mut self, pattern: Pattern, range: Expr, test: BinaryOp, mut body: Block) -> Turn {
        let span = range.span;
        let ExprKind::Apply(_, mut bounds) = range.kind else {
            unreachable!("a range has been seen")
        };
        self.operands(&mut bounds, |_| Role::Value);
        let (mut end, start) = (bounds.remove(1), bounds.remove(0));
        let is_fixed = match &end.kind {
            // Any call may change a static.
            ExprKind::Name(name) => {
                !names::is_capitalized(name) && !is_changed(name, &mut body, Access::Receive)
            }
            kind => matches!(kind, ExprKind::Literal(_)),
        };
        if !is_fixed && !end.as_name().is_some_and(|name| self.variables.is_temporary(name)) {
            end = self.spill("END", end);
        }
        let counter = match pattern.as_variable() {
            Some(counter) => Expr::name(&counter.name, span),
            None => self.temporary("COUNTER", span),
        };
        let declaration = Pattern::name(counter.as_name().unwrap_or_default());
        self.variables.note_integer(&declaration);
        self.run(Statement::declare(declaration, start), span);
        let head = self.next_id();
        let condition = self.spill("CONDITION", counter.clone().binary(test, end));
        let step = Action::Run(counter.assign(Some(BinaryOp::Add), Expr::literal(1, span)));
        Turn { head, condition, body, step: Some(step) }
    }

    fn iterated(&mut self, item: Pattern, items: Expr, body: Block) -> Turn {
        let span = items.span;
        let items = self.operation(items);
        let iterator = if items.as_name().is_some_and(|name| self.variables.is_temporary(name)) {
            items
        } else {
            self.spill("ITERATOR", items)
        };
        let iterate =
            |step| Action::Iterate { step, item: item.clone(), iterator: iterator.clone() };
        self.emit(iterate(IterationStep::Start), span);
        let head = self.next_id();
        let condition = self.temporary("CONDITION", span);
        self.emit(iterate(IterationStep::Check(condition.clone())), span);
        Turn { head, condition, body, step: Some(iterate(IterationStep::Increment)) }
    }

    fn target(&mut self, label: Option<&String>) -> Option<&mut Target> {
        self.targets.iter_mut().rfind(|target| match label {
            Some(_) => target.label.as_ref() == label,
            None => target.continues.is_some(),
        })
    }

    /// `break`
    pub(super) fn leave(&mut self, label: Option<String>, value: Option<Expr>, span: Span) {
        let Some(target) = self.target(label.as_ref()) else {
            return self.stray("break", label, span);
        };
        let (scope, result) = (target.outer, target.result.clone());
        if let Some((value, result)) = value.zip(result) {
            let operation = self.operation(value);
            self.store(&result, operation);
        }
        let action =
            if label.is_some() { Action::Jump { condition: None, scope } } else { Action::Break };
        self.emit_hinted(action, Hints { label, ..Hints::default() }, span);
    }

    /// `continue`
    pub(super) fn repeat(&mut self, label: Option<String>, span: Span) {
        let position = self.lines.len();
        match self.target(label.as_ref()).and_then(|target| target.continues.as_mut()) {
            Some(continues) => continues.push(position),
            None => return self.stray("continue", label, span),
        }
        self.emit_hinted(goto(0), Hints { label, ..Hints::default() }, span);
    }

    fn stray(&mut self, keyword: &str, label: Option<String>, span: Span) {
        let message = match label {
            Some(label) => format!("there is no label `{label}` for this `{keyword}`"),
            None => format!("this `{keyword}` is not in a loop"),
        };
        self.error.get_or_insert(Diagnostic::error(message).at(span).into());
    }
}

fn goto(id: u32) -> Action {
    Action::Goto { condition: None, target: id.to_string() }
}

fn is_changed(name: &str, body: &mut Block, least: Access) -> bool {
    let mut is_changed = false;
    Accesses(|used: &str, access| is_changed |= access >= least && used == name).block(body);
    is_changed
}
