//! Finds the variables of a method that its lambdas and local functions capture, and those that
//! an iterator must keep across a `yield`.

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::walk;
use crate::bound::*;
use crate::symbols::{MethodDef, MethodKind, Type, error};

/// The scope that holds `this` and nothing else.
pub(super) const THIS: usize = 0;

#[derive(Default)]
pub(super) struct Captures<'a> {
    /// A scope comes after those around it.
    pub(super) scopes: Vec<Scope<'a>>,
    /// The method, and then the functions within it, each after the one around it.
    pub(super) functions: Vec<Nested<'a>>,
    pub(super) hoisted: FxHashSet<&'a Variable<'a>>,
    pub(super) yields: FxHashMap<&'a MethodDef<'a>, Yields>,
    pub(super) has_stackalloc: bool,
    /// Uses of a variable that no field can hold, after a `yield`.
    lost: Vec<(&'a Variable<'a>, Span)>,
    /// Where the address of a captured variable is taken.
    pointed_to: Vec<(&'a Variable<'a>, Span)>,
}

impl Captures<'_> {
    /// The error for a variable that would have to be a field, and cannot.
    pub(super) fn fault(&self) -> Option<Diagnostic> {
        let lost = self.lost.first().map(|&(variable, span)| {
            let code = if variable.ref_kind.is_ref() { "CS9217" } else { "CS4007" };
            (
                code,
                variable,
                span,
                "is or holds a reference to a variable, so an iterator cannot keep it",
            )
        });
        let pointed_to = self.pointed_to.first().map(|&(variable, span)| {
            (
                "CS1686",
                variable,
                span,
                "is used in a lambda or local function, so its address cannot be taken",
            )
        });
        let (code, variable, span, fault) = lost.or(pointed_to)?;
        Some(error(code, span, format!("`{}` {fault}", variable.name)))
    }
}

/// The `yield return` statements of one function.
#[derive(Clone, Copy, Default)]
pub(super) struct Yields {
    pub(super) count: usize,
    /// Whether one is in a statement that has a `finally`, written or implied.
    pub(super) is_any_protected: bool,
}

pub(super) struct Scope<'a> {
    pub(super) parent: usize,
    pub(super) function: usize,
    pub(super) captured: Vec<&'a Variable<'a>>,
    /// How many loops and functions are around it.
    pub(super) repetition: usize,
    /// Whether its function may be suspended within it.
    pub(super) suspends: bool,
    suspensions_before: usize,
}

pub(super) struct Nested<'a> {
    pub(super) function: &'a Function<'a>,
    /// The type of a lambda.
    pub(super) delegate: Option<Type<'a>>,
    pub(super) parent: usize,
    pub(super) repetition: usize,
    /// The scopes outside it that it, or anything that it calls or holds, reaches into. They ascend.
    pub(super) needs: Vec<usize>,
    own_scope: usize,
    calls: Vec<&'a MethodDef<'a>>,
}

pub(super) fn find<'a>(function: &'a Function<'a>) -> Captures<'a> {
    let mut finder = Finder::default();
    finder.scoped([], |finder| finder.function(function, None));
    finder.propagate_needs();
    let is_captured = |variable| finder.declared.get(variable).is_some_and(|&(_, it)| it);
    finder.found.pointed_to.retain(|&(variable, _)| is_captured(variable));
    finder.found
}

#[derive(Default)]
struct Finder<'a> {
    found: Captures<'a>,
    /// The scope of each variable, and whether it is known to be captured.
    declared: FxHashMap<&'a Variable<'a>, (usize, bool)>,
    /// For each variable that no field can hold: the `suspensions` when it got its first value.
    set_at: FxHashMap<&'a Variable<'a>, usize>,
    scope: usize,
    function: usize,
    repetition: usize,
    /// How many places were passed that control may reach after a `yield`.
    suspensions: usize,
    is_in_iterator: bool,
}

impl<'a> Finder<'a> {
    fn scoped(
        &mut self,
        variables: impl IntoIterator<Item = &'a &'a Variable<'a>>,
        inside: impl FnOnce(&mut Self),
    ) {
        let (parent, scope) = (self.scope, self.found.scopes.len());
        let function = self.function;
        let repetition = self.repetition;
        let suspensions_before = self.suspensions;
        self.found.scopes.push(Scope {
            parent,
            function,
            captured: Vec::new(),
            repetition,
            suspends: false,
            suspensions_before,
        });
        self.declared.extend(variables.into_iter().map(|&variable| (variable, (scope, false))));
        self.scope = scope;
        inside(self);
        self.scope = parent;
        self.found.scopes[scope].suspends = self.suspensions > suspensions_before;
    }

    fn function(&mut self, function: &'a Function<'a>, delegate: Option<Type<'a>>) {
        let outer = (self.function, self.repetition, self.suspensions, self.is_in_iterator);
        let parent = self.function;
        let repetition = self.repetition;
        let own_scope = self.found.scopes.len();
        self.function = self.found.functions.len();
        self.found.functions.push(Nested {
            function,
            delegate,
            parent,
            repetition,
            needs: Vec::new(),
            own_scope,
            calls: Vec::new(),
        });
        self.repetition += 1;
        self.is_in_iterator = function.iterator_element.is_some();
        let variables = function.params.iter().chain(function.body.locals);
        self.scoped(variables, |this| this.statements(function.body.statements));
        (self.function, self.repetition, self.suspensions, self.is_in_iterator) = outer;
    }

    fn block(&mut self, block: &Block<'a>) {
        self.scoped(block.locals, |this| this.statements(block.statements));
    }

    fn statements(&mut self, statements: &[Stmt<'a>]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// Walks what may run several times, and so also after any `yield` within it.
    fn repeated(&mut self, whole: &Stmt<'a>, inside: impl FnOnce(&mut Self)) {
        self.suspensions += usize::from(self.is_in_iterator && walk::yields(whole));
        self.repetition += 1;
        inside(self);
        self.repetition -= 1;
    }

    fn looped(&mut self, whole: &Stmt<'a>, repeat: &Loop<'a>) {
        self.repeated(whole, |this| {
            this.scoped(repeat.locals, |this| {
                this.statement(&repeat.body);
                repeat.condition.iter().for_each(|condition| this.expr(condition));
                this.statements(repeat.steps);
            });
        });
    }

    fn yields(&mut self) -> &mut Yields {
        self.found.yields.entry(self.found.functions[self.function].function.method).or_default()
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        if self.is_in_iterator && has_finally(statement) && walk::yields(statement) {
            self.yields().is_any_protected = true;
        }
        match statement.kind {
            StmtKind::Empty | StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => {}
            StmtKind::YieldBreak | StmtKind::Return(None) | StmtKind::Throw(None) => {}
            StmtKind::Label(_) => self.suspensions += usize::from(self.is_in_iterator),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(value) | StmtKind::Throw(Some(value)) => self.expr(value),
            StmtKind::Return(Some(value)) => self.expr(&value.get()),
            StmtKind::LocalFunction(function) => self.function(function, None),
            StmtKind::YieldReturn(value) => {
                self.expr(value);
                self.suspensions += 1;
                self.yields().count += 1;
            }
            StmtKind::If(condition, then, otherwise) => {
                self.expr(condition);
                [then].into_iter().chain(otherwise).for_each(|branch| self.statement(branch));
            }
            StmtKind::While(repeat) | StmtKind::Do(repeat) => self.looped(statement, repeat),
            StmtKind::For(locals, initializers, repeat) => self.scoped(locals, |this| {
                this.statements(initializers);
                this.looped(statement, repeat);
            }),
            StmtKind::Foreach(foreach) => self.foreach(statement, foreach),
            StmtKind::Switch(switch) => self.switch(statement, switch),
            StmtKind::Try(block, catches, finally) => {
                self.block(block);
                for catch in catches {
                    self.scoped(catch.locals, |this| {
                        catch.filter.iter().for_each(|filter| this.expr(filter));
                        this.block(catch.block);
                    });
                }
                finally.into_iter().for_each(|block| self.block(block));
            }
            StmtKind::Using(using) => {
                self.expr(&using.resource);
                using.variable.into_iter().for_each(|variable| self.note_value(variable));
                self.statement(&using.body);
                using
                    .variable
                    .into_iter()
                    .for_each(|variable| self.variable(variable, variable.span));
            }
            StmtKind::Lock(value, body) => {
                self.expr(value);
                self.statement(body);
            }
            StmtKind::Fixed(fixed) => {
                let (Pinned::Variable(value) | Pinned::Array(value) | Pinned::Pinnable(value, _)) =
                    &fixed.pinned;
                self.expr(value);
                self.statement(&fixed.body);
            }
        }
    }

    fn foreach(&mut self, whole: &Stmt<'a>, foreach: &Foreach<'a>) {
        self.expr(&foreach.collection);
        self.repeated(whole, |this| {
            this.scoped(foreach.locals, |this| {
                this.expr(&foreach.assignment);
                this.statement(&foreach.body);
            });
        });
    }

    fn switch(&mut self, whole: &Stmt<'a>, switch: &Switch<'a>) {
        self.expr(&switch.value);
        self.scoped(switch.locals, |this| {
            // `goto case` may go backwards.
            this.suspensions += usize::from(this.is_in_iterator && walk::yields(whole));
            for section in switch.sections {
                for case in section.cases {
                    walk::pattern_operands(&case.pattern, &mut |operand| this.expr(operand));
                    case.guard.iter().for_each(|guard| this.expr(guard));
                }
                this.statements(section.statements);
            }
        });
    }

    fn expr(&mut self, expr: &Expr<'a>) {
        match expr.kind {
            ExprKind::Variable(variable) => return self.variable(variable, expr.span),
            ExprKind::Assign(&Expr { kind: ExprKind::Variable(variable), .. }, value)
            | ExprKind::RefAssign(&Expr { kind: ExprKind::Variable(variable), .. }, value)
                if self.is_in_iterator && !can_be_field(variable) =>
            {
                self.expr(value);
                self.note_value(variable);
                return self.variable(variable, expr.span);
            }
            ExprKind::This => _ = self.need(self.function, THIS),
            ExprKind::Lambda(function) => return self.function(function, Some(expr.ty)),
            ExprKind::AddressOf(place) => {
                self.found.pointed_to.extend(whole_variable(place).map(|it| (it, expr.span)));
            }
            ExprKind::Stackalloc(..) => self.found.has_stackalloc = true,
            ExprKind::Call(call) | ExprKind::Delegate(call)
                if call.method.def.kind == MethodKind::LocalFunction =>
            {
                self.found.functions[self.function].calls.push(call.method.def);
            }
            _ => {}
        }
        walk::operands(expr, &mut |operand| self.expr(operand));
    }

    fn note_value(&mut self, variable: &'a Variable<'a>) {
        if self.declared.get(variable).is_some_and(|&(scope, _)| scope == self.scope) {
            self.set_at.entry(variable).or_insert(self.suspensions);
        }
    }

    fn variable(&mut self, variable: &'a Variable<'a>, span: Span) {
        let Some((index, is_captured)) = self.declared.get_mut(variable) else { return };
        let (index, scope) = (*index, &mut self.found.scopes[*index]);
        if scope.function != self.function {
            if !std::mem::replace(is_captured, true) {
                scope.captured.push(variable);
            }
            self.need(self.function, index);
        } else if self.is_in_iterator && is_lost_parameter(variable) {
            self.found.lost.push((variable, span));
        } else if self.suspensions > scope.suspensions_before {
            if can_be_field(variable) {
                self.found.hoisted.insert(variable);
            } else if self.set_at.get(variable) != Some(&self.suspensions) {
                self.found.lost.push((variable, span));
            }
        }
    }

    /// Notes that a function must reach a scope, and says whether that is news.
    fn need(&mut self, function: usize, scope: usize) -> bool {
        let nested = &mut self.found.functions[function];
        let is_outside = function != 0 && scope < nested.own_scope;
        let place = nested.needs.binary_search(&scope).err().filter(|_| is_outside);
        place.inspect(|&place| nested.needs.insert(place, scope)).is_some()
    }

    /// A function needs what the functions that it holds or calls need.
    fn propagate_needs(&mut self) {
        let functions = &self.found.functions;
        let indices: FxHashMap<_, _> = functions
            .iter()
            .enumerate()
            .map(|(index, nested)| (nested.function.method, index))
            .collect();
        let mut callers = vec![Vec::new(); functions.len()];
        for (caller, nested) in functions.iter().enumerate().skip(1) {
            callers[caller].push(nested.parent);
            for callee in nested.calls.iter().filter_map(|callee| indices.get(callee)) {
                callers[*callee].push(caller);
            }
        }
        let mut pending: Vec<(usize, usize)> = Vec::new();
        for (index, nested) in functions.iter().enumerate() {
            pending.extend(nested.needs.iter().map(|&scope| (index, scope)));
        }
        while let Some((callee, scope)) = pending.pop() {
            for &caller in &callers[callee] {
                if self.need(caller, scope) {
                    pending.push((caller, scope));
                }
            }
        }
    }
}

fn can_be_field(variable: &Variable<'_>) -> bool {
    !variable.ref_kind.is_ref() && !variable.ty().is_ref_struct()
}

/// Whether an iterator leaves it behind, so that its body cannot use it.
pub(super) fn is_lost_parameter(variable: &Variable<'_>) -> bool {
    matches!(variable.kind, VariableKind::Parameter(_)) && !can_be_field(variable)
}

/// The variable that `place` is, or is a part of.
fn whole_variable<'a>(place: &Expr<'a>) -> Option<&'a Variable<'a>> {
    match place.kind {
        ExprKind::Variable(variable) => Some(variable),
        ExprKind::Field(Some(holder), _) if holder.ty.is_value_type() => whole_variable(holder),
        _ => None,
    }
}

fn has_finally(statement: &Stmt<'_>) -> bool {
    match statement.kind {
        StmtKind::Foreach(Foreach { iteration: Iteration::Enumerator(plan), .. }) => {
            plan.disposal.is_some()
        }
        kind => matches!(kind, StmtKind::Try(..) | StmtKind::Using(_) | StmtKind::Lock(..)),
    }
}
