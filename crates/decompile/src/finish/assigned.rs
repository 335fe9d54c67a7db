//! Which variables C# would not take to be definitely assigned where they are read (ECMA-334 9.4).
//!
//! Where the rules are subtle this errs towards "not assigned", which only costs an `= default`.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::context::Context;
use crate::ir::*;

/// The locals and `out` parameters that need a first value, in order.
pub(super) fn unassigned(cx: &Context, variables: &Variables, function: &Function) -> Vec<Var> {
    let mut functions = FxHashMap::default();
    if variables.ids().any(|var| variables[var].origin == Origin::Function) {
        let mut note = |list| {
            walk_statements(list, &mut |statement| {
                if let Stmt::Function(var, function) = statement {
                    functions.insert(*var, &**function);
                }
            })
        };
        note(&function.body);
        walk_exprs(&function.body, &mut |node| {
            if let Kind::Lambda(lambda) = &node.kind {
                note(&lambda.body);
            }
        });
    }
    let state = State::filled(variables, 0);
    let (needs, jumps) = Default::default();
    let mut flow = Flow {
        cx,
        variables,
        functions,
        needs,
        state,
        jumps,
        outputs: Vec::new(),
        faults: Vec::new(),
    };
    flow.function(function);
    flow.faults.sort_unstable();
    flow.faults.dedup();
    flow.faults
}

/// A bit for each variable that is assigned. Where control never comes, all are.
#[derive(Clone)]
struct State(SmallVec<[u64; 4]>);

impl State {
    fn filled(variables: &Variables, word: u64) -> Self {
        Self(smallvec![word; variables.len().div_ceil(64)])
    }

    fn has(&self, var: Var) -> bool {
        self.0[var.index() / 64] >> (var.index() % 64) & 1 == 1
    }

    fn add(&mut self, var: Var) {
        self.0[var.index() / 64] |= 1 << (var.index() % 64);
    }

    fn meet(&mut self, other: &State) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }
}

/// The end of a labelled statement or a label itself, or the next turn of a loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Destination {
    After(Label),
    NextTurn(Label),
    Label(Label),
}

struct Flow<'f> {
    cx: &'f Context<'f>,
    variables: &'f Variables,
    /// The local functions that have yet to be looked at.
    functions: FxHashMap<Var, &'f Function>,
    /// What each of the others needs to be assigned when it is called.
    needs: FxHashMap<Var, Vec<Var>>,
    state: State,
    jumps: FxHashMap<Destination, State>,
    /// The `out` parameters of the function in hand.
    outputs: Vec<Var>,
    faults: Vec<Var>,
}

impl<'f> Flow<'f> {
    fn function(&mut self, function: &Function) {
        let outputs = function.parameters.iter().copied().filter(|&var| self.variables[var].is_out);
        let outer = (self.state.clone(), std::mem::replace(&mut self.outputs, outputs.collect()));
        self.list(&function.body);
        self.leave();
        (self.state, self.outputs) = outer;
    }

    fn leave(&mut self) {
        self.faults.extend(self.outputs.iter().filter(|&&var| !self.state.has(var)));
        self.stop();
    }

    /// Gives the state, and leaves that of a place that control never comes to.
    fn stop(&mut self) -> State {
        std::mem::replace(&mut self.state, State::filled(self.variables, u64::MAX))
    }

    fn jump(&mut self, to: Destination) {
        let state = self.stop();
        self.jumps.entry(to).and_modify(|known| known.meet(&state)).or_insert(state);
    }

    fn arrive(&mut self, at: Destination) {
        self.jumps.remove(&at).into_iter().for_each(|state| self.state.meet(&state));
    }

    fn list(&mut self, list: &[Stmt]) {
        // Any path to a label that is jumped back to has been through the plain statements at the start.
        let has_cycle =
            list.iter().any(|statement| matches!(statement, Stmt::Label(_, Direction::Any)));
        let mut start: Option<State> = None;
        for statement in list {
            if has_cycle && start.is_none() && !matches!(statement, Stmt::Expr(_)) {
                start = Some(self.state.clone());
            }
            match (statement, &start) {
                (Stmt::Label(_, Direction::Any), Some(start)) => self.state.clone_from(start),
                _ => self.statement(statement),
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::If { condition, then, otherwise } => {
                let fails = self.condition(condition);
                self.list(then);
                let end = std::mem::replace(&mut self.state, fails);
                self.list(otherwise);
                self.state.meet(&end);
            }
            Stmt::Loop { label, head, body } => self.repetition(*label, head, body),
            Stmt::Switch { label, value, cases } => {
                self.expr(value);
                let start = self.state.clone();
                for case in cases {
                    self.state.clone_from(&start);
                    self.list(&case.body);
                    self.jump(Destination::After(*label));
                }
                if !cases.iter().any(|case| case.patterns.contains(&Pattern::Default)) {
                    self.state = start;
                }
                self.arrive(Destination::After(*label));
            }
            Stmt::Block { label, body } => {
                self.list(body);
                self.arrive(Destination::After(*label));
            }
            Stmt::Try { body, catches, finally } => {
                self.protected(body, catches, finally.as_deref())
            }
            Stmt::Guarded { resource, body, .. } => {
                self.expr(resource);
                self.list(body);
            }
            &Stmt::Break(label) => self.jump(Destination::After(label)),
            &Stmt::Continue(label) => self.jump(Destination::NextTurn(label)),
            &Stmt::Goto(label) => self.jump(Destination::Label(label)),
            Stmt::GotoCase(..) => _ = self.stop(),
            &Stmt::Label(label, _) => self.arrive(Destination::Label(label)),
            Stmt::Function(..) | Stmt::Declare(_) | Stmt::Comment(_) => {}
        }
    }

    fn repetition(&mut self, label: Label, head: &Head, body: &[Stmt]) {
        let mut exit = match head {
            Head::While(condition) => Some(self.condition(condition)),
            Head::For { start, condition, .. } => {
                start.iter().for_each(|expr| self.expr(expr));
                condition.as_ref().map(|condition| self.condition(condition))
            }
            Head::Foreach { item, source } => {
                self.expr(source);
                self.state.add(*item);
                Some(self.state.clone())
            }
            Head::Endless | Head::DoWhile(_) => None,
        };
        self.list(body);
        self.arrive(Destination::NextTurn(label));
        match head {
            Head::For { step, .. } => step.iter().for_each(|expr| self.expr(expr)),
            Head::DoWhile(condition) => exit = Some(self.condition(condition)),
            _ => {}
        }
        self.stop();
        exit.into_iter().for_each(|exit| self.state = exit);
        self.arrive(Destination::After(label));
    }

    fn protected(&mut self, body: &[Stmt], catches: &[Catch], finally: Option<&[Stmt]>) {
        let start = self.state.clone();
        self.list(body);
        let mut end = self.stop();
        for catch in catches {
            self.state.clone_from(&start);
            catch.exception.into_iter().for_each(|var| self.state.add(var));
            catch.filter.iter().for_each(|filter| _ = self.condition(filter));
            self.list(&catch.body);
            end.meet(&self.state);
        }
        if let Some(finally) = finally {
            self.state = start;
            self.list(finally);
            end.0.iter_mut().zip(&self.state.0).for_each(|(end, late)| *end |= late);
        }
        self.state = end;
    }

    /// Leaves the state for when it holds, and gives that for when it does not.
    fn condition(&mut self, condition: &Expr) -> State {
        match condition.kind {
            Kind::Not | Kind::Or if condition.ty == ilkit_types::Type::BOOL => {
                let fails = self.condition(&condition.args[0]);
                let holds = std::mem::replace(&mut self.state, fails);
                let Some(second) = condition.args.get(1) else { return holds };
                let fails = self.condition(second);
                self.state.meet(&holds);
                fails
            }
            Kind::And => {
                let mut fails = self.condition(&condition.args[0]);
                fails.meet(&self.condition(&condition.args[1]));
                fails
            }
            Kind::Match(var) => {
                self.expr(&condition.args[0]);
                let fails = self.state.clone();
                self.state.add(var);
                fails
            }
            Kind::Or => {
                condition.args.iter().for_each(|operand| self.perhaps(operand));
                self.state.clone()
            }
            _ => {
                self.expr(condition);
                self.state.clone()
            }
        }
    }

    /// An expression that may not be evaluated.
    fn perhaps(&mut self, expr: &Expr) {
        let before = self.state.clone();
        self.expr(expr);
        self.state = before;
    }

    /// The variable that a place is the whole of.
    fn whole(&self, place: &Expr) -> Option<Var> {
        match place.kind {
            Kind::Deref => place.args[0].as_var().filter(|&var| {
                self.variables[var].is_out && self.cx.referent(place.args[0].ty) == Some(place.ty)
            }),
            _ => place.as_var().filter(|&var| !self.variables[var].is_out),
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            &Kind::Var(var) => self.read(var),
            Kind::Assign if let Some(var) = self.whole(&expr.args[0]) => {
                self.expr(&expr.args[1]);
                self.state.add(var);
            }
            Kind::And | Kind::Or | Kind::Match(_) => {
                let fails = self.condition(expr);
                self.state.meet(&fails);
            }
            Kind::Conditional => {
                let fails = self.condition(&expr.args[0]);
                self.expr(&expr.args[1]);
                let end = std::mem::replace(&mut self.state, fails);
                self.expr(&expr.args[2]);
                self.state.meet(&end);
            }
            Kind::Coalesce | Kind::IfNotNull | Kind::Switch(_) => {
                self.expr(&expr.args[0]);
                expr.args[1..].iter().for_each(|operand| self.perhaps(operand));
            }
            Kind::Lambda(function) => self.function(function),
            Kind::Call(_) | Kind::New(_) | Kind::CallLocal(..) => self.call(expr),
            _ => {
                expr.args.iter().for_each(|operand| self.expr(operand));
                match expr.kind {
                    Kind::Return => self.leave(),
                    Kind::Throw | Kind::YieldBreak => _ = self.stop(),
                    _ => {}
                }
            }
        }
    }

    fn call(&mut self, call: &Expr) {
        let mut outputs = SmallVec::<[Var; 2]>::new();
        for (index, argument) in call.args.iter().enumerate() {
            let is_whole =
                |&var: &Var| self.variables[var].is_out != (argument.kind == Kind::Address);
            match argument.as_var_or_address().filter(is_whole) {
                Some(var) if self.cx.is_output(call, index) => outputs.push(var),
                _ => self.expr(argument),
            }
        }
        if let Kind::CallLocal(function, _) = call.kind {
            self.read(function);
        }
        outputs.into_iter().for_each(|var| self.state.add(var));
    }

    fn read(&mut self, var: Var) {
        let variable = &self.variables[var];
        if variable.origin == Origin::Function {
            self.needs_of(var).into_iter().for_each(|needed| self.read(needed));
        } else if (variable.is_out || matches!(variable.origin, Origin::Local | Origin::Stack))
            && !self.state.has(var)
        {
            self.faults.push(var);
        }
    }

    fn needs_of(&mut self, var: Var) -> Vec<Var> {
        if let Some(function) = self.functions.remove(&var) {
            let outer = std::mem::replace(&mut self.state, State::filled(self.variables, 0));
            let faults = std::mem::take(&mut self.faults);
            self.function(function);
            self.state = outer;
            self.needs.insert(var, std::mem::replace(&mut self.faults, faults));
        }
        self.needs.get(&var).cloned().unwrap_or_default()
    }
}
