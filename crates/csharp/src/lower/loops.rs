//! Loops. Each tests its condition at the bottom, so that a round takes one branch.

use ilkit_diagnostic::Span;

use super::function::{Lowering, Target};
use super::statements::header;
use super::variables::Temporaries;
use super::walk;
use crate::bound::{BinaryOp, Enumerator, Expr, ExprKind, Foreach, Iteration, Loop, Stmt};
use crate::code::Label;
use crate::symbols::{Known, TypeKind};

impl<'a> Lowering<'_, 'a> {
    /// The body, and then the place that `continue` goes to.
    fn loop_body(&mut self, exit: Target, body: impl FnOnce(&mut Self)) {
        let next = self.target();
        let outer = (self.break_target.replace(exit), self.continue_target.replace(next));
        body(self);
        (self.break_target, self.continue_target) = outer;
        self.code.mark(next.label);
    }

    /// ```text
    ///        br test
    /// start: round
    /// test:  if condition goto start
    /// ```
    fn bottom_tested(
        &mut self,
        round: impl FnOnce(&mut Self),
        test: impl FnOnce(&mut Self, Label),
    ) {
        let (start, condition) = (self.code.label(), self.code.label());
        self.code.point(None);
        self.code.jump(condition);
        self.code.mark(start);
        round(self);
        self.code.mark(condition);
        test(self, start);
    }

    pub(super) fn while_loop(&mut self, span: Span, repeat: &Loop<'a>) {
        self.tested_loop(
            repeat,
            repeat.condition.map_or(span, |condition| header(span, &condition)),
        );
    }

    pub(super) fn for_loop(&mut self, repeat: &Loop<'a>) {
        self.tested_loop(
            repeat,
            repeat.condition.map_or(repeat.body.span, |condition| condition.span),
        );
    }

    fn tested_loop(&mut self, repeat: &Loop<'a>, condition_span: Span) {
        let exit = self.target();
        let round = |this: &mut Self| {
            this.loop_body(exit, |this| this.statement(&repeat.body));
            this.statements(repeat.steps);
        };
        if repeat.locals.is_empty() {
            self.bottom_tested(round, |this, start| match &repeat.condition {
                Some(condition) => {
                    this.at(condition_span);
                    this.statement_branch(condition, true, start);
                }
                None => this.code.jump(start),
            });
        } else {
            // The condition's variables are fresh in each round, so it must start the round.
            let start = self.code.label();
            self.code.mark(start);
            self.scoped(repeat.locals, |this| {
                if let Some(condition) = &repeat.condition {
                    this.at(condition_span);
                    this.statement_branch(condition, false, exit.label);
                }
                round(this);
                this.code.point(None);
                this.code.jump(start);
            });
        }
        self.code.mark(exit.label);
    }

    pub(super) fn do_loop(&mut self, repeat: &Loop<'a>) {
        let (start, exit) = (self.code.label(), self.target());
        self.code.mark(start);
        self.scoped(repeat.locals, |this| {
            this.loop_body(exit, |this| this.statement(&repeat.body));
            if let Some(condition) = &repeat.condition {
                this.at(condition.span);
                this.statement_branch(condition, true, start);
            }
        });
        self.code.mark(exit.label);
    }

    pub(super) fn foreach_loop(&mut self, span: Span, foreach: &Foreach<'a>) {
        let mut owned = Temporaries::new();
        let keyword = Span { end: span.start + "foreach".len() as u32, ..span };
        match (foreach.iteration, foreach.collection.ty.kind()) {
            (Iteration::Enumerator(enumerator), _) => {
                self.enumerate(keyword, foreach, enumerator, &mut owned)
            }
            (_, TypeKind::Array(_, rank @ 2..)) => {
                self.over_dimensions(keyword, foreach, rank.into(), &mut owned)
            }
            _ => self.over_indices(keyword, foreach, &mut owned),
        }
        self.free(&owned);
    }

    pub(super) fn suspends(&self, body: &Stmt<'a>) -> bool {
        self.state_machine.is_some() && walk::yields(body)
    }

    fn start_foreach(
        &mut self,
        keyword: Span,
        foreach: &Foreach<'a>,
        variable: &Expr<'a>,
        value: &Expr<'a>,
    ) {
        self.stop(keyword);
        self.at(foreach.collection.span);
        self.assign(variable, value, false);
    }

    fn foreach_round(&mut self, foreach: &Foreach<'a>, element: Expr<'a>, exit: Target) {
        self.loop_body(exit, |this| {
            this.scoped(foreach.locals, |this| {
                this.alias(foreach.element, element);
                this.at(foreach.assignment.span);
                this.effect(&foreach.assignment);
                this.statement(&foreach.body);
            });
        });
    }

    /// `for (; index OP limit; index++) round`
    fn count(
        &mut self,
        foreach: &Foreach<'a>,
        (index, op, limit): (Expr<'a>, BinaryOp, Expr<'a>),
        round: impl FnOnce(&mut Self),
    ) {
        let build = self.build;
        self.bottom_tested(
            |this| {
                round(this);
                this.code.point(None);
                this.assign(&index, &build.binary(BinaryOp::Add, index, build.int(1)), false);
            },
            |this, start| {
                this.at(foreach.in_span);
                this.branch(&build.binary(op, index, limit), true, start);
            },
        );
    }

    /// An array of one dimension, a string or a span.
    fn over_indices(&mut self, keyword: Span, foreach: &Foreach<'a>, owned: &mut Temporaries<'a>) {
        let suspends = self.suspends(&foreach.body);
        let int = self.ty(Known::Int32);
        let collection = self.statement_variable(foreach.collection.ty, suspends, owned);
        let index = self.statement_variable(int, suspends, owned);
        let (length, element) = match foreach.iteration {
            Iteration::Array => (
                self.build.expr(ExprKind::Length(collection.boxed()), int),
                self.element(collection, &[index]),
            ),
            Iteration::String => (
                self.call_on(collection, "get_Length", &[]),
                self.call_on(collection, "get_Chars", &[index]),
            ),
            _ => (
                self.call_on(collection, "get_Length", &[]),
                self.call_on(collection, "get_Item", &[index]),
            ),
        };
        self.start_foreach(keyword, foreach, &collection, &foreach.collection);
        self.assign(&index, &self.build.int(0), false);
        let exit = self.target();
        self.count(foreach, (index, BinaryOp::Less, length), |this| {
            this.foreach_round(foreach, element, exit)
        });
        self.code.mark(exit.label);
    }

    fn over_dimensions(
        &mut self,
        keyword: Span,
        foreach: &Foreach<'a>,
        rank: usize,
        owned: &mut Temporaries<'a>,
    ) {
        let suspends = self.suspends(&foreach.body);
        let int = self.ty(Known::Int32);
        let array = self.statement_variable(foreach.collection.ty, suspends, owned);
        let limits: Vec<_> =
            (0..rank).map(|_| self.statement_variable(int, suspends, owned)).collect();
        let indices: Vec<_> =
            (0..rank).map(|_| self.statement_variable(int, suspends, owned)).collect();
        self.start_foreach(keyword, foreach, &array, &foreach.collection);
        for (dimension, limit) in (0..).zip(&limits) {
            self.assign(
                limit,
                &self.call_on(array, "GetUpperBound", &[self.build.int(dimension)]),
                false,
            );
        }
        let exit = self.target();
        self.over_dimension(foreach, array, (&indices, &limits), 0, exit);
        self.code.mark(exit.label);
    }

    fn over_dimension(
        &mut self,
        foreach: &Foreach<'a>,
        array: Expr<'a>,
        (indices, limits): (&[Expr<'a>], &[Expr<'a>]),
        dimension: usize,
        exit: Target,
    ) {
        let Some(&index) = indices.get(dimension) else {
            return self.foreach_round(foreach, self.element(array, indices), exit);
        };
        self.assign(
            &index,
            &self.call_on(array, "GetLowerBound", &[self.build.int(dimension as i32)]),
            false,
        );
        self.count(foreach, (index, BinaryOp::LessOrEqual, limits[dimension]), |this| {
            this.over_dimension(foreach, array, (indices, limits), dimension + 1, exit);
        });
    }

    fn enumerate(
        &mut self,
        keyword: Span,
        foreach: &Foreach<'a>,
        plan: &Enumerator<'a>,
        owned: &mut Temporaries<'a>,
    ) {
        let suspends = self.suspends(&foreach.body);
        let enumerator = self.statement_variable(plan.start.ty, suspends, owned);
        self.alias(plan.collection, foreach.collection);
        self.alias(plan.enumerator, enumerator);
        self.start_foreach(keyword, foreach, &enumerator, &plan.start);
        let rounds = |this: &mut Self| {
            let exit = this.target();
            this.bottom_tested(
                |this| this.foreach_round(foreach, plan.current, exit),
                |this, start| {
                    this.at(foreach.in_span);
                    this.branch(&plan.move_next, true, start);
                },
            );
            this.code.mark(exit.label);
        };
        match plan.disposal {
            Some(disposal) => {
                self.try_finally(suspends, rounds, |this| this.dispose(enumerator, disposal))
            }
            None => rounds(self),
        }
    }
}
