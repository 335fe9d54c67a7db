//! The flow through statements.

use super::{Coverage, Flow, State, Target};
use crate::bound::{Block, Catch, Expr, Foreach, Label, Loop, Pinned, Stmt, StmtKind, Switch};
use crate::symbols::error;

impl<'a> Flow<'a> {
    pub(super) fn block(&mut self, block: &'a Block<'a>) {
        self.declare(block.locals);
        self.statements(block.statements);
    }

    pub(super) fn statements(&mut self, statements: &'a [Stmt<'a>]) {
        self.announce(statements);
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn announce(&mut self, statements: &'a [Stmt<'a>]) {
        for statement in statements {
            if let StmtKind::LocalFunction(function) = statement.kind {
                self.unvisited.insert(function.method, function);
            }
        }
    }

    fn statement(&mut self, statement: &'a Stmt<'a>) {
        let span = statement.span;
        match statement.kind {
            StmtKind::Empty => {}
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(value) | StmtKind::YieldReturn(value) => self.value(value),
            StmtKind::LocalFunction(function) => self.summarize(function.method),
            StmtKind::Label(label) => self.label(label),
            StmtKind::Goto(label) => self.goto(label),
            StmtKind::Break => self.jump(Target::Break, span),
            StmtKind::Continue => self.jump(Target::Continue, span),
            StmtKind::If(condition, then, otherwise) => {
                let failed = self.assume(condition);
                self.statement(then);
                let after = std::mem::replace(&mut self.state, failed);
                otherwise.into_iter().for_each(|otherwise| self.statement(otherwise));
                self.state.join(&after);
            }
            StmtKind::While(each) => self.test_first(each),
            StmtKind::For(locals, initializers, each) => {
                self.declare(locals);
                self.statements(initializers);
                self.test_first(each);
            }
            StmtKind::Do(each) => self.test_last(each),
            StmtKind::Foreach(each) => self.foreach(each),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.value(&value.get()));
                self.jump(Target::Return, span);
            }
            StmtKind::YieldBreak => self.jump(Target::Return, span),
            StmtKind::Throw(exception) => {
                exception.into_iter().for_each(|exception| self.value(exception));
                self.state = State::UNREACHABLE;
            }
            StmtKind::Try(block, catches, finally) => self.try_statement(block, catches, finally),
            StmtKind::Using(using) => {
                self.value(&using.resource);
                using.variable.into_iter().for_each(|variable| self.assign_variable(variable));
                self.statement(&using.body);
            }
            StmtKind::Lock(gate, body) => {
                self.value(gate);
                self.statement(body);
            }
            StmtKind::Fixed(fixed) => {
                match &fixed.pinned {
                    Pinned::Variable(variable) => self.take_address(variable),
                    Pinned::Array(value) | Pinned::Pinnable(value, _) => self.value(value),
                }
                self.assign_variable(fixed.pointer);
                self.statement(&fixed.body);
            }
        }
    }

    fn label(&mut self, label: &'a Label<'a>) {
        for goto in self.sought_labels.remove(label).unwrap_or_default() {
            self.state.join(&self.gotos[goto]);
        }
        self.backward.get(label).into_iter().for_each(|state| self.state.join(state));
        self.passed_labels.insert(label, self.state.clone());
    }

    fn goto(&mut self, label: &'a Label<'a>) {
        let Some(assumed) = self.passed_labels.get(label) else {
            self.sought_labels.entry(label).or_default().push(self.gotos.len());
            return self.gotos.push(std::mem::replace(&mut self.state, State::UNREACHABLE));
        };
        let mut joined = std::mem::replace(&mut self.state, State::UNREACHABLE);
        joined.join(assumed);
        if joined != *assumed {
            self.backward.entry(label).or_insert(State::UNREACHABLE).join(&joined);
            self.is_stale = true;
        }
    }

    fn loop_body(&mut self, body: &'a Stmt<'a>) -> usize {
        let first = self.jumps.len();
        self.statement(body);
        self.land(Target::Continue, first);
        first
    }

    fn leave_loop(&mut self, finished: State, first_jump: usize) {
        self.state = finished;
        self.land(Target::Break, first_jump);
    }

    fn assume_all(&mut self, condition: Option<&Expr<'a>>) -> State {
        condition.map_or(State::UNREACHABLE, |condition| self.assume(condition))
    }

    fn test_first(&mut self, each: &'a Loop<'a>) {
        self.declare(each.locals);
        let finished = self.assume_all(each.condition.as_ref());
        let first = self.loop_body(&each.body);
        self.statements(each.steps);
        self.leave_loop(finished, first);
    }

    fn test_last(&mut self, each: &'a Loop<'a>) {
        self.declare(each.locals);
        let first = self.loop_body(&each.body);
        let finished = self.assume_all(each.condition.as_ref());
        self.leave_loop(finished, first);
    }

    fn foreach(&mut self, each: &'a Foreach<'a>) {
        self.value(&each.collection);
        let finished = self.state.clone();
        self.declare(each.locals);
        self.value(&each.assignment);
        let first = self.loop_body(&each.body);
        self.leave_loop(finished, first);
    }

    fn switch(&mut self, switch: &'a Switch<'a>) {
        self.value(&switch.value);
        self.declare(switch.locals);
        switch.sections.iter().for_each(|section| self.announce(section.statements));
        let mut coverage = Coverage::new(switch.value.ty);
        let mut entries = Vec::new();
        for section in switch.sections {
            let mut entry = State::UNREACHABLE;
            for case in section.cases {
                let unmatched = self.state.clone();
                self.bind_pattern(&case.pattern, true);
                self.assume_all(case.guard.as_ref());
                entry.join(&std::mem::replace(&mut self.state, unmatched));
                if case.guard.is_none() {
                    coverage.take(case.pattern);
                }
            }
            entries.push(entry);
        }
        let is_settled = switch.value.constant().is_some_and(|value| coverage.has_value(value));
        let mut unmatched = if coverage.is_complete() || is_settled {
            State::UNREACHABLE
        } else {
            self.state.clone()
        };
        let first = self.jumps.len();
        for (position, (section, entry)) in switch.sections.iter().zip(entries).enumerate() {
            self.state = entry;
            if section.is_default {
                self.state.join(&std::mem::replace(&mut unmatched, State::UNREACHABLE));
            }
            self.label(section.label);
            section.statements.iter().for_each(|statement| self.statement(statement));
            if self.state.is_reachable() {
                let code = if position + 1 < switch.sections.len() { "CS0163" } else { "CS8070" };
                self.errors.push(
                    error(code, section.label.span, "control runs off the end of this case")
                        .with_help("end it with `break;`"),
                );
            }
        }
        self.leave_loop(unmatched, first);
    }

    fn try_statement(
        &mut self,
        block: &'a Block<'a>,
        catches: &'a [Catch<'a>],
        finally: Option<&'a Block<'a>>,
    ) {
        let before = self.state.clone();
        let first_jump = self.jumps.len();
        let first_goto = self.gotos.len();
        self.block(block);
        for catch in catches {
            let after = std::mem::replace(&mut self.state, before.clone());
            self.declare(catch.locals);
            catch.variable.into_iter().for_each(|variable| self.assign_variable(variable));
            self.assume_all(catch.filter.as_ref());
            self.block(catch.block);
            self.state.join(&after);
        }
        if let Some(finally) = finally {
            let after = std::mem::replace(&mut self.state, before);
            let jumps = first_jump..self.jumps.len();
            let gotos = first_goto..self.gotos.len();
            self.block(finally);
            let leaving = self.jumps[jumps].iter_mut().map(|jump| &mut jump.state);
            leaving.chain(&mut self.gotos[gotos]).for_each(|state| state.include(&self.state));
            self.state.include(&after);
        }
    }
}
