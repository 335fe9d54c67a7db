//! `break`, `continue`, `goto`, `return`, `throw` and `yield`.

use std::cell::Cell;

use ilkit_diagnostic::Span;

use super::Region;
use crate::bind::Binder;
use crate::bind::locals::{PendingReturn, Returns};
use crate::bound::{Label, StmtKind};
use crate::syntax::tree::{self, StmtKind as Syntax};

impl<'a> Binder<'a> {
    pub(super) fn find_label(&self, name: &'a str) -> Option<&'a Label<'a>> {
        self.env.locals.own_chain().find_map(|scope| self.labels.get(&(scope, name)).copied())
    }

    pub(super) fn refuse_statement(
        &self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
    ) -> StmtKind<'a> {
        StmtKind::Expr(self.fail(code, span, message).boxed())
    }

    fn leaves_finally(&self, span: Span) -> StmtKind<'a> {
        self.refuse_statement("CS0157", span, "control cannot leave a `finally` block")
    }

    pub(super) fn jump(&mut self, statement: &'a tree::Stmt<'a>) -> StmtKind<'a> {
        let (span, region) = (statement.span, self.env.region);
        match statement.kind {
            Syntax::Break if region.contains(Region::BREAKABLE) => StmtKind::Break,
            Syntax::Continue if region.contains(Region::CONTINUABLE) => StmtKind::Continue,
            Syntax::Goto(name) => match self.find_label(name.text) {
                Some(label)
                    if self.env.finally.is_some_and(|block| {
                        !block.range().contains(&label.span.range().start)
                    }) =>
                {
                    self.leaves_finally(span)
                }
                Some(label) => {
                    self.gotos.push((span, label));
                    StmtKind::Goto(label)
                }
                None => self.refuse_statement(
                    "CS0159",
                    name.span,
                    format!("there is no label `{}` in scope", name.text),
                ),
            },
            Syntax::GotoCase(value) => self.goto_case(Some(value), span),
            Syntax::GotoDefault => self.goto_case(None, span),
            _ if self.env.finally.is_some() => self.leaves_finally(span),
            _ => self.refuse_statement("CS0139", span, "there is no loop around this"),
        }
    }

    /// No `goto` from the `first` on may pass a `using var` on its way to a label of `statements`.
    /// `usings` are the offsets of those, in order.
    pub(super) fn check_gotos(&self, first: usize, statements: &[tree::Stmt<'a>], usings: &[u32]) {
        let all = statements[0].span.to(statements[statements.len() - 1].span).range();
        for &(span, label) in
            self.gotos[first..].iter().filter(|(_, label)| all.contains(&label.span.range().start))
        {
            let [from, to] =
                [span, label.span].map(|span| usings.partition_point(|&start| start < span.start));
            if from != to {
                let code = if from < to { "CS8648" } else { "CS8649" };
                self.symbols.error(code, span, "a `goto` cannot jump over a `using` declaration");
            }
        }
    }

    pub(super) fn return_statement(
        &mut self,
        value: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> StmtKind<'a> {
        if self.env.finally.is_some() {
            return self.leaves_finally(span);
        }
        let function = self.function();
        let value = value.map(|value| self.result_operand(value));
        let slot = value.map(|value| self.symbols.alloc(Cell::new(self.at(value.span).error())));
        match (function.returns, value.zip(slot)) {
            (Returns::Yields(_), _) => {
                return self.refuse_statement(
                    "CS1622",
                    span,
                    "an iterator ends with `yield break`, not `return`",
                );
            }
            (Returns::Declared(_, result), None) => self.check_bare_return(result, span),
            (Returns::Declared(ref_kind, result), Some((value, slot))) => {
                slot.set(self.returned(value, ref_kind, result))
            }
            (Returns::Inferred, None) => {
                function.pending.borrow_mut().push(PendingReturn::Nothing(span))
            }
            (Returns::Inferred, Some((value, slot))) => {
                function.pending.borrow_mut().push(PendingReturn::Value(value, slot))
            }
        }
        StmtKind::Return(slot)
    }

    pub(super) fn throw(
        &mut self,
        exception: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> StmtKind<'a> {
        if exception.is_none() && !self.env.region.contains(Region::CATCH) {
            return self.refuse_statement(
                "CS0156",
                span,
                "`throw;` can only be in a `catch` block",
            );
        }
        StmtKind::Throw(exception.map(|exception| self.exception(exception).boxed()))
    }

    pub(super) fn yield_statement(
        &mut self,
        value: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> StmtKind<'a> {
        let Returns::Yields(element) = self.function().returns else {
            return self.refuse_statement("CS1621", span, "a lambda cannot `yield`");
        };
        match value {
            _ if self.env.finally.is_some() => {
                self.refuse_statement("CS1625", span, "`yield` cannot be in a `finally` block")
            }
            None => StmtKind::YieldBreak,
            _ if self.env.region.contains(Region::CATCH) => {
                self.refuse_statement("CS1631", span, "`yield return` cannot be in a `catch` block")
            }
            _ if self.env.region.contains(Region::TRY_WITH_CATCH) => self.refuse_statement(
                "CS1626",
                span,
                "`yield return` cannot be in a `try` that has a `catch`",
            ),
            _ if self.env.region.contains(Region::FIXED) => self.refuse_statement(
                "CS9238",
                span,
                "`yield return` cannot be in a `fixed` statement",
            ),
            Some(value) => StmtKind::YieldReturn(self.value_as(value, element).boxed()),
        }
    }
}
