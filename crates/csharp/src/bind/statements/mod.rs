//! Statements (ECMA-334 13).

mod declarations;
mod jumps;
mod loops;
mod regions;
mod switches;

pub(super) use switches::SwitchLabels;

use super::locals::Entry;
use super::operand::Operand;
use super::{Binder, Env, Overflow};
use crate::bound::{Block, Expr, Label, Stmt, StmtKind, VariableKind};
use crate::syntax::tree::{self, ExprKind, StmtKind as Syntax};

bitflags::bitflags! {
    /// What is around a statement, within its function.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Region: u8 {
        /// A loop or `switch`, with no `finally` between.
        const BREAKABLE = 1;
        const CONTINUABLE = 1 << 1;
        const CATCH = 1 << 2;
        const TRY_WITH_CATCH = 1 << 3;
        const FIXED = 1 << 4;
    }
}

pub(super) fn is_statement_expression(syntax: &tree::Expr<'_>) -> bool {
    match syntax.kind {
        ExprKind::ConditionalAccess(_, inner) | ExprKind::NullForgiving(inner) => {
            is_statement_expression(inner)
        }
        ExprKind::Assign(..) | ExprKind::CompoundAssign(..) | ExprKind::CoalesceAssign(..) => true,
        ExprKind::Call(..)
        | ExprKind::Increment(..)
        | ExprKind::New(_)
        | ExprKind::Throw(_)
        | ExprKind::Error => true,
        _ => false,
    }
}

impl<'a> Binder<'a> {
    fn block(&mut self, block: &'a tree::Block<'a>) -> &'a Block<'a> {
        let (statements, locals) = self.scoped(|binder| binder.statements(block.statements));
        self.symbols.alloc(Block { locals, statements, braces: Some(block.span) })
    }

    /// Statements that share the current scope.
    pub(super) fn statements(&mut self, statements: &'a [tree::Stmt<'a>]) -> &'a [Stmt<'a>] {
        statements.iter().for_each(|statement| self.announce(statement));
        self.announced_statements(statements)
    }

    /// Makes known what a statement declares for all of its block.
    fn announce(&mut self, statement: &'a tree::Stmt<'a>) {
        match statement.kind {
            Syntax::Locals(locals) | Syntax::Const(locals) | Syntax::UsingLocals(locals) => {
                locals
                    .declarators
                    .iter()
                    .for_each(|one| self.declare(one.name, Entry::Later(one.name.span)));
            }
            Syntax::LocalFunction(_, modifiers, decl) => self.announce_function(modifiers, decl),
            Syntax::Labelled(name, inner) => {
                if self.find_label(name.text).is_some() {
                    self.symbols.error(
                        "CS0140",
                        name.span,
                        format!("there is already a label `{}`", name.text),
                    );
                }
                self.labels.insert(
                    (self.env.locals, name.text),
                    self.symbols.alloc(Label { name: name.text, span: name.span }),
                );
                self.announce(inner);
            }
            _ => {}
        }
    }

    fn announced_statements(&mut self, statements: &'a [tree::Stmt<'a>]) -> &'a [Stmt<'a>] {
        let mut bound = Vec::new();
        let mut resources = Vec::new();
        let first_goto = self.gotos.len();
        for mut statement in statements {
            while let Syntax::Labelled(name, inner) = statement.kind {
                bound.extend(
                    self.find_label(name.text)
                        .map(|label| self.at(name.span).stmt(StmtKind::Label(label))),
                );
                statement = inner;
            }
            match statement.kind {
                Syntax::Locals(locals) => bound.extend(self.locals(locals, statement.span)),
                Syntax::UsingLocals(locals) => {
                    resources.extend(
                        self.resources(locals, statement.span)
                            .into_iter()
                            .map(|resource| (bound.len(), resource)),
                    );
                }
                _ => bound.push(self.statement(statement)),
            }
        }
        if !resources.is_empty() {
            let starts: Vec<_> =
                resources.iter().map(|(_, resource)| resource.span.start).collect();
            self.check_gotos(first_goto, statements, &starts);
        }
        // `using var` holds the rest of the block, but for the functions that all of it may call.
        for (position, resource) in resources.into_iter().rev() {
            let (functions, rest): (Vec<_>, Vec<_>) = bound
                .drain(position..)
                .partition(|one| matches!(one.kind, StmtKind::LocalFunction(_)));
            let build = self.at(resource.span);
            bound.push(resource.around(build.stmt(StmtKind::Block(build.block(&[], &rest)))));
            bound.extend(functions);
        }
        self.symbols.slice(&bound)
    }

    /// The body of an `if` or a loop, which is a scope even without braces.
    fn embedded(&mut self, statement: &'a tree::Stmt<'a>) -> Stmt<'a> {
        self.embedded_with(|binder| binder.statement(statement))
    }

    /// Binds a statement in a scope of its own.
    pub(super) fn embedded_with(&mut self, bind: impl FnOnce(&mut Self) -> Stmt<'a>) -> Stmt<'a> {
        let (statement, locals) = self.in_statement_scope(bind);
        let build = self.at(statement.span);
        if locals.is_empty() {
            statement
        } else {
            build.stmt(StmtKind::Block(build.block(locals, &[statement])))
        }
    }

    fn in_region(&mut self, added: Region, statement: &'a tree::Stmt<'a>) -> Stmt<'a> {
        self.within(Env { region: self.env.region | added, ..self.env }, |binder| {
            binder.embedded(statement)
        })
    }

    fn statement(&mut self, statement: &'a tree::Stmt<'a>) -> Stmt<'a> {
        let (symbols, span) = (self.symbols, statement.span);
        let kind = match statement.kind {
            Syntax::Empty | Syntax::Locals(_) | Syntax::UsingLocals(_) | Syntax::Labelled(..) => {
                StmtKind::Empty
            }
            Syntax::Block(block) => StmtKind::Block(self.block(block)),
            Syntax::Expr(value) => StmtKind::Expr(self.expression_statement(value).boxed()),
            Syntax::Const(locals) => self.local_constants(locals),
            Syntax::LocalFunction(attributes, _, decl) => self.local_function(attributes, decl),
            Syntax::If(condition, then, otherwise) => {
                let (condition, then) = (self.condition(condition), self.embedded(then));
                StmtKind::If(
                    condition.boxed(),
                    symbols.alloc(then),
                    otherwise.map(|otherwise| symbols.alloc(self.embedded(otherwise))),
                )
            }
            Syntax::While(condition, body) => {
                StmtKind::While(self.loop_parts(Some(condition), &[], body))
            }
            Syntax::Do(body, condition) => StmtKind::Do(self.do_loop(body, condition)),
            Syntax::For(each) => self.for_loop(each),
            Syntax::Foreach(each) => {
                return self.embedded_with(|binder| binder.at(span).stmt(binder.foreach(each)));
            }
            Syntax::Switch(value, sections) => self.switch(value, sections),
            Syntax::Try(block, catches, finally) => self.try_statement(block, catches, finally),
            Syntax::Using(resource, body) => {
                return self.embedded_with(|binder| binder.using(resource, body));
            }
            Syntax::Lock(gate, body) => return self.lock(gate, body, span),
            Syntax::Fixed(locals, body) => {
                return self.embedded_with(|binder| binder.fixed(locals, body, span));
            }
            Syntax::Checked(block) => {
                self.block_within(Env { overflow: Overflow::Checked, ..self.env }, block)
            }
            Syntax::Unchecked(block) => {
                self.block_within(Env { overflow: Overflow::Unchecked, ..self.env }, block)
            }
            Syntax::Unsafe(block) => self.block_within(Env { is_unsafe: true, ..self.env }, block),
            Syntax::Break
            | Syntax::Continue
            | Syntax::Goto(_)
            | Syntax::GotoCase(_)
            | Syntax::GotoDefault => self.jump(statement),
            Syntax::Return(value) => self.return_statement(value, span),
            Syntax::Throw(exception) => self.throw(exception, span),
            Syntax::YieldReturn(value) => self.yield_statement(Some(value), span),
            Syntax::YieldBreak => self.yield_statement(None, span),
        };
        Stmt { kind, span }
    }

    fn block_within(&mut self, env: Env<'a>, block: &'a tree::Block<'a>) -> StmtKind<'a> {
        StmtKind::Block(self.within(env, |binder| binder.block(block)))
    }

    fn expression_statement(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let value = self.effect(syntax);
        self.as_statement(syntax, value)
    }

    /// An expression whose value is not wanted.
    pub(super) fn effect(&mut self, syntax: &'a tree::Expr<'a>) -> Operand<'a> {
        match syntax.kind {
            ExprKind::Assign(target, value)
                if matches!(target.kind, ExprKind::Tuple(_) | ExprKind::Declaration(..)) =>
            {
                let target = self.deconstruction_target(target, VariableKind::Local);
                let value = self.operand(value);
                self.deconstruct(&target, value, syntax.span).into()
            }
            _ => self.operand_or_throw(syntax),
        }
    }

    pub(super) fn as_statement(&mut self, syntax: &tree::Expr<'a>, value: Operand<'a>) -> Expr<'a> {
        if is_statement_expression(syntax) || value.is_error() {
            return self.natural(value);
        }
        self.fail(
            "CS0201",
            syntax.span,
            "this does nothing; a statement must assign, call, increment or make something",
        )
    }
}
