//! Branches and blocks as scopes.
//!
//! Every scope ends in a jump out of it, even one that nothing reaches. So a `break` or `continue`
//! is never the last line of a scope, and never mistaken for its end.

use std::mem::replace;

use ilkit_diagnostic::Span;

use super::Flattener;
use super::loops::Target;
use crate::listing::order::Role;
use crate::listing::{Action, Construct, Hints, ScopeId};
use crate::model::{Arm, Block, BlockKind, Connective, Expr, ExprKind, Pattern, Statement};

impl Flattener {
    pub(super) fn new_scope(&mut self) -> ScopeId {
        self.last_scope += 1;
        self.last_scope
    }

    pub(super) fn jump_to_new_scope(
        &mut self,
        condition: Option<Expr>,
        hints: Hints,
        span: Span,
    ) -> ScopeId {
        let scope = self.new_scope();
        self.emit_hinted(Action::Jump { condition, scope }, hints, span);
        scope
    }

    /// Enters a scope with no test. A jump with no condition would stand for `else`.
    pub(super) fn open(&mut self, construct: Construct, hints: Hints, span: Span) -> ScopeId {
        self.jump_to_new_scope(
            Some(Expr::literal(true, span)),
            Hints { opens: Some(construct), ..hints },
            span,
        )
    }

    pub(super) fn within(&mut self, scope: ScopeId, fill: impl FnOnce(&mut Self)) {
        let outer = replace(&mut self.scope, scope);
        fill(self);
        self.scope = outer;
    }

    /// Fills `scope`, and ends it with a jump to `next`.
    fn closed(&mut self, scope: ScopeId, next: ScopeId, span: Span, fill: impl FnOnce(&mut Self)) {
        self.within(scope, |this| {
            fill(this);
            this.emit(Action::Jump { condition: None, scope: next }, span);
        });
    }

    /// `hints` are for the line that opens it.
    pub(super) fn construct(&mut self, expr: Expr, result: Option<&Expr>, hints: Hints) {
        let span = expr.span;
        match expr.kind {
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.condition(*condition);
                self.branch(condition, then, otherwise, result, hints);
            }
            ExprKind::Match(value, arms) => self.choice(*value, arms, result, hints),
            ExprKind::Loop(repeated) => self.any_loop(*repeated, result, hints, span),
            ExprKind::Block(kind, body) => self.block(kind, body, result, hints, span),
            // An assignment or a jump, where a value is wanted.
            _ => self.block(BlockKind::Plain, vec![expr.statement()], result, hints, span),
        }
    }

    pub(super) fn condition(&mut self, condition: Expr) -> Expr {
        let operation = self.operation(condition);
        if crate::listing::is_operand(&operation) {
            operation
        } else {
            self.spill("CONDITION", operation)
        }
    }

    fn branch(
        &mut self,
        condition: Expr,
        then: Block,
        otherwise: Option<Block>,
        result: Option<&Expr>,
        hints: Hints,
    ) {
        let (span, outer) = (condition.span, self.scope);
        let then = (self.jump_to_new_scope(Some(condition), hints, span), then);
        let otherwise =
            otherwise.map(|body| (self.jump_to_new_scope(None, Hints::default(), span), body));
        for (scope, body) in [then].into_iter().chain(otherwise) {
            self.closed(scope, outer, span, |this| this.yielding(body, result));
        }
    }

    pub(super) fn let_else(&mut self, pattern: Pattern, value: Expr, otherwise: Block) {
        let condition = self.condition(value.matches(pattern));
        let hints = Hints { opens: Some(Construct::LetElse), ..Hints::default() };
        self.branch(condition, Vec::new(), Some(otherwise), None, hints);
    }

    pub(super) fn logical(&mut self, connective: Connective, left: Expr, right: Expr) -> Expr {
        let left = self.operation(left);
        let result = self.spill("CONDITION", left);
        let decide = vec![result.clone().assign(None, right)];
        let (then, otherwise) = match connective {
            Connective::And => (decide, None),
            Connective::Or => (Vec::new(), Some(decide)),
        };
        self.branch(result.clone(), then, otherwise, None, Hints::default());
        result
    }

    /// The tests stand in a scope of their own, so that an arm can end the `match` by leaving it.
    fn choice(&mut self, value: Expr, arms: Vec<Arm>, result: Option<&Expr>, hints: Hints) {
        let (span, outer) = (value.span, self.scope);
        let value = self.operand(value, Role::Place);
        let tests = self.open(Construct::Match, hints, span);
        self.closed(tests, outer, span, |this| {
            for arm in arms {
                this.arm(&value, arm, result, outer);
            }
        });
    }

    fn arm(&mut self, value: &Expr, arm: Arm, result: Option<&Expr>, outer: ScopeId) {
        let (span, tests) = (value.span, self.scope);
        if !arm.attributes.is_empty() {
            self.run(Statement::Attributes(arm.attributes, span), span);
        }
        let has_matched = self.spill("CONDITION", value.clone().matches(arm.pattern));
        let scope = self.jump_to_new_scope(Some(has_matched), Hints::default(), span);
        let Some(guard) = arm.guard else {
            return self.closed(scope, outer, span, |this| this.yielding(arm.body, result));
        };
        self.closed(scope, tests, span, |this| {
            let holds = this.condition(guard);
            let hints = Hints { opens: Some(Construct::Guard), ..Hints::default() };
            let scope = this.jump_to_new_scope(Some(holds), hints, span);
            this.closed(scope, outer, span, |this| this.yielding(arm.body, result));
        });
    }

    fn block(
        &mut self,
        kind: BlockKind,
        body: Block,
        result: Option<&Expr>,
        hints: Hints,
        span: Span,
    ) {
        let (construct, label) = match kind {
            BlockKind::Plain => (Construct::Block, None),
            BlockKind::Labelled(label) => (Construct::Block, Some(label)),
            BlockKind::Unsafe => (Construct::Unsafe, None),
            BlockKind::Const => (Construct::Const, None),
        };
        let outer = self.scope;
        let scope = self.open(construct, Hints { label: label.clone(), ..hints }, span);
        self.targets.push(Target { label, outer, result: result.cloned(), continues: None });
        self.closed(scope, outer, span, |this| this.yielding(body, result));
        self.targets.pop();
    }
}
