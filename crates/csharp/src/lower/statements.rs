//! Blocks, conditions and jumps.

use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;

use super::function::{Lowering, Target};
use crate::bound::{Block, Expr, Stmt, StmtKind};
use crate::code::{Access, Label, Purpose};
use crate::symbols::RefKind;

pub(super) fn first_character(span: Span) -> Span {
    Span { end: span.start + 1, ..span }
}

pub(super) fn last_character(span: Span) -> Span {
    Span { start: span.end.saturating_sub(1), ..span }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn block(&mut self, block: &Block<'a>) {
        self.scoped(block.locals, |this| {
            this.opening_brace(block.braces);
            this.statements(block.statements);
            if let Some(braces) = block.braces {
                this.stop(last_character(braces));
            }
        });
    }

    pub(super) fn opening_brace(&mut self, braces: Option<Span>) {
        if let Some(braces) = braces {
            self.stop(first_character(braces));
        }
    }

    /// A place where a debugger can stop, though nothing happens there.
    pub(super) fn stop(&mut self, span: Span) {
        if self.is_debug() {
            self.code.point(Some(span));
            self.code.op(Opcode::Nop);
        }
    }

    /// Says where the code that follows comes from.
    pub(super) fn at(&mut self, span: Span) {
        self.build.span = span;
        self.symbols.begin_task(span);
        self.code.point(Some(span));
    }

    pub(super) fn statements(&mut self, statements: &[Stmt<'a>]) {
        self.declare_labels(statements);
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn declare_labels(&mut self, statements: &[Stmt<'a>]) {
        for statement in statements {
            match statement.kind {
                StmtKind::Label(label) if !self.labels.contains_key(label) => {
                    let target = self.target();
                    self.labels.insert(label, target);
                }
                // A label and its statement may have been wrapped together.
                StmtKind::Block(block) if block.braces.is_none() => {
                    self.declare_labels(block.statements)
                }
                _ => {}
            }
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt<'a>) {
        let span = statement.span;
        self.build.span = span;
        match statement.kind {
            StmtKind::Empty | StmtKind::LocalFunction(_) => self.stop(span),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(value) => {
                let before = self.code.instruction_count();
                self.at(span);
                self.effect(value);
                if self.code.instruction_count() == before {
                    self.stop(span);
                }
            }
            StmtKind::Label(label) => {
                self.code.mark(self.labels[label].label);
                self.stop(span);
            }
            StmtKind::Goto(label) => self.jump_statement(span, self.labels.get(label).copied()),
            StmtKind::Break => self.jump_statement(span, self.break_target),
            StmtKind::Continue => self.jump_statement(span, self.continue_target),
            StmtKind::If(condition, then, otherwise) => {
                self.if_statement(span, condition, then, otherwise)
            }
            StmtKind::While(repeat) => self.while_loop(span, repeat),
            StmtKind::Do(repeat) => self.do_loop(repeat),
            StmtKind::For(locals, initializers, repeat) => self.scoped(locals, |this| {
                this.statements(initializers);
                this.for_loop(repeat);
            }),
            StmtKind::Foreach(foreach) => self.foreach_loop(span, foreach),
            StmtKind::Switch(switch) => self.switch_statement(span, switch),
            StmtKind::Return(value) => {
                self.at(span);
                self.return_statement(value.map(|value| value.get()));
            }
            StmtKind::Throw(exception) => {
                self.at(span);
                self.throw(exception);
            }
            StmtKind::YieldReturn(value) => self.yield_return(span, value),
            StmtKind::YieldBreak => self.yield_break(span),
            StmtKind::Try(block, catches, finally) => self.try_statement(block, catches, finally),
            StmtKind::Using(using) => self.using_statement(using),
            StmtKind::Lock(value, body) => self.lock_statement(span, value, body),
            StmtKind::Fixed(fixed) => self.fixed_statement(fixed),
        }
    }

    pub(super) fn throw(&mut self, exception: Option<&Expr<'a>>) {
        match exception {
            Some(exception) => {
                self.reference_value(exception);
                self.code.op(Opcode::Throw);
            }
            None => self.code.op(Opcode::Rethrow),
        }
    }

    fn jump_statement(&mut self, span: Span, target: Option<Target>) {
        self.at(span);
        self.jump_to(target.expect("the binder found where the jump goes"));
    }

    fn if_statement(
        &mut self,
        span: Span,
        condition: &Expr<'a>,
        then: &Stmt<'a>,
        otherwise: Option<&Stmt<'a>>,
    ) {
        let skip = self.code.label();
        self.at(header(span, condition));
        self.statement_branch(condition, false, skip);
        self.statement(then);
        let Some(otherwise) = otherwise else {
            self.code.point(None);
            return self.code.mark(skip);
        };
        let end = self.code.label();
        self.code.point(None);
        self.code.jump(end);
        self.code.mark(skip);
        self.statement(otherwise);
        self.code.point(None);
        self.code.mark(end);
    }

    /// Branches on a statement's condition, which a debug build first puts in a local.
    pub(super) fn statement_branch(&mut self, condition: &Expr<'a>, sense: bool, label: Label) {
        if !self.is_debug() {
            return self.branch(condition, sense, label);
        }
        let local =
            self.code.declare(self.local_type(condition.ty, RefKind::None), Purpose::Statement);
        self.value(condition);
        self.code.local(Access::Store, local);
        self.code.point(None);
        if condition.constant().is_some() {
            return self.branch(condition, sense, label);
        }
        self.code.local(Access::Load, local);
        self.code.branch_if(sense, label);
    }
}

/// From a statement's keyword to the bracket after `last`.
pub(super) fn header(statement: Span, last: &Expr<'_>) -> Span {
    Span { end: (last.span.end + 1).clamp(statement.start, statement.end), ..statement }
}
