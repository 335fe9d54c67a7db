//! What can be reached, and what is certainly assigned there (ECMA-334 9.4 and 13.2).

mod coverage;
mod expressions;
mod slots;
mod state;
mod statements;

use std::ops::Range;

pub(crate) use coverage::Coverage;
use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use slots::Slots;
use state::State;

use crate::bound::{Function, Label, Stmt, Variable, VariableKind};
use crate::symbols::{MethodDef, MethodKind, RefKind, error};

/// Over one body. Each follows a chain of backward `goto`s, or of recursive calls, one link further.
const MAX_PASSES: usize = 250;

/// What is wrong with a body that has been bound without error.
pub(crate) struct Findings {
    pub errors: Vec<Diagnostic>,
    /// It is a struct's constructor that may read or leave a field unassigned.
    pub needs_zeroing: bool,
}

pub(crate) fn check<'a>(function: &'a Function<'a>) -> Findings {
    let mut flow = Flow::default();
    let (def, owner) = (function.method, function.method.owner);
    if def.kind == MethodKind::Constructor && !def.is_static() && owner.is_value_type() {
        flow.this = Some(flow.slots.allocate(owner.ty()));
    }
    flow.until_stable(|flow| flow.function(function));
    if flow.is_stale {
        let message = format!("a chain of jumps back is more than {MAX_PASSES} long here");
        let span = def.origin.span().expect("a body is in the source");
        flow.errors = vec![error("CS8078", span, message)];
    }
    Findings { errors: flow.errors, needs_zeroing: flow.needs_zeroing }
}

pub(crate) fn can_reach_end<'a>(statements: &'a [Stmt<'a>]) -> bool {
    let mut flow = Flow::default();
    flow.until_stable(|flow| flow.statements(statements));
    flow.state.is_reachable()
}

#[derive(Default)]
struct Flow<'a> {
    slots: Slots<'a>,
    this: Option<Range<usize>>,
    state: State,
    /// Those that have not come to their target yet.
    jumps: Vec<Jump>,
    /// What jumps from further on bring to each label. This and `summaries` outlast a pass.
    backward: FxHashMap<&'a Label<'a>, State>,
    summaries: FxHashMap<&'a MethodDef<'a>, Summary<'a>>,
    passed_labels: FxHashMap<&'a Label<'a>, State>,
    /// What each forward `goto` brings, and which of those are on their way to each label.
    gotos: Vec<State>,
    sought_labels: FxHashMap<&'a Label<'a>, Vec<usize>>,
    /// The local functions in scope that this pass has not looked into.
    unvisited: FxHashMap<&'a MethodDef<'a>, &'a Function<'a>>,
    /// The local functions that are being looked into, innermost last.
    open: Vec<Summary<'a>>,
    /// The local functions whose summary was used while it was being made.
    recursive: FxHashSet<&'a MethodDef<'a>>,
    /// How many local functions were open when each variable was declared.
    depths: FxHashMap<&'a Variable<'a>, usize>,
    is_stale: bool,
    errors: Vec<Diagnostic>,
    needs_zeroing: bool,
}

struct Jump {
    target: Target,
    state: State,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Break,
    Continue,
    Return,
}

/// What a call of a local function does to the variables around it.
#[derive(Clone, PartialEq)]
struct Summary<'a> {
    reads: Vec<(&'a Variable<'a>, Range<usize>)>,
    writes: State,
}

impl Default for Summary<'_> {
    fn default() -> Self {
        Self { reads: Vec::new(), writes: State::UNREACHABLE }
    }
}

impl<'a> Flow<'a> {
    /// One pass is enough but for backward `goto`s and recursive local functions.
    fn until_stable(&mut self, pass: impl Fn(&mut Self)) {
        for _ in 0..MAX_PASSES {
            (self.state, self.is_stale) = (State::default(), false);
            self.errors.clear();
            self.jumps.clear();
            self.gotos.clear();
            self.sought_labels.clear();
            self.passed_labels.clear();
            pass(self);
            if !self.is_stale {
                return;
            }
        }
    }

    /// Leaves the state in which the function returns.
    fn function(&mut self, function: &'a Function<'a>) {
        let def = function.method;
        let outer_jumps = std::mem::take(&mut self.jumps);
        let outs: Vec<_> = function
            .params
            .iter()
            .copied()
            .filter(|param| param.ref_kind == RefKind::Out)
            .collect();
        self.declare(&outs);
        self.block(function.body);
        let span = def.origin.span().expect("a body is in the source");
        if self.state.is_reachable()
            && !def.signature().result.is_void()
            && function.iterator_element.is_none()
        {
            let (code, name) = match def.kind {
                MethodKind::Lambda => ("CS1643", "this lambda".to_owned()),
                _ => ("CS0161", format!("`{}`", def.as_declared())),
            };
            self.errors.push(error(
                code,
                span,
                format!("{name} can reach its end without returning a value"),
            ));
        }
        self.jump(Target::Return, span);
        for exit in std::mem::replace(&mut self.jumps, outer_jumps)
            .into_iter()
            .filter(|jump| jump.target == Target::Return)
        {
            for param in outs
                .iter()
                .filter(|param| self.slots.of(param).is_some_and(|slots| !exit.state.has(slots)))
            {
                self.errors.push(error(
                    "CS0177",
                    exit.span,
                    format!("`{}` is `out`, so it must be assigned before the return", param.name),
                ));
            }
            let leaves_a_field = self.this.clone().is_some_and(|slots| !exit.state.has(slots));
            self.needs_zeroing |= def.kind == MethodKind::Constructor && leaves_a_field;
            self.state.join(&exit.state);
        }
    }

    fn declare(&mut self, variables: &[&'a Variable<'a>]) {
        for &variable in variables {
            self.slots.declare(variable);
            self.depths.insert(variable, self.open.len());
        }
    }

    fn jump(&mut self, target: Target, span: Span) {
        let state = std::mem::replace(&mut self.state, State::UNREACHABLE);
        if state.is_reachable() {
            self.jumps.push(Jump { target, state, span });
        }
    }

    /// Brings here the jumps to `target` that were made since there were `first` of them.
    fn land(&mut self, target: Target, first: usize) {
        for jump in self.jumps.extract_if(first.., |jump| jump.target == target) {
            self.state.join(&jump.state);
        }
    }

    fn read(
        &mut self,
        variable: &'a Variable<'a>,
        slots: Range<usize>,
        is_field: bool,
        span: Span,
    ) {
        if self.state.has(slots.clone()) {
            return;
        }
        let is_captured = self.depths.get(variable).is_some_and(|&depth| depth < self.open.len());
        if let Some(summary) = self.open.last_mut().filter(|_| is_captured) {
            if !summary.reads.contains(&(variable, slots.clone())) {
                summary.reads.push((variable, slots));
            }
            return;
        }
        let (code, what) = match variable.kind {
            _ if is_field => ("CS0170", "this field of "),
            VariableKind::Parameter(_) => ("CS0269", "the `out` parameter "),
            _ => ("CS0165", ""),
        };
        let unassigned =
            error(code, span, format!("{what}`{}` may not have a value yet", variable.name));
        self.errors.push(unassigned.with_related(variable.span, "declared here"));
        self.state.add(slots);
    }

    fn summarize(&mut self, def: &'a MethodDef<'a>) {
        let Some(function) = self.unvisited.remove(def) else { return };
        let outer = std::mem::take(&mut self.state);
        self.recursive.remove(def);
        self.open.push(Summary::default());
        self.function(function);
        let writes = std::mem::replace(&mut self.state, outer);
        let mut summary = Summary { writes, ..self.open.pop().expect("it was opened above") };
        summary.reads.sort_by_key(|(_, slots)| (slots.start, slots.end));
        let earlier = self.summaries.insert(def, summary.clone()).unwrap_or_default();
        self.is_stale |= self.recursive.contains(def) && earlier != summary;
    }

    /// A call of a local function, or a delegate for one, which reads but may never write.
    fn use_function(&mut self, def: &'a MethodDef<'a>, span: Span) -> State {
        self.summarize(def);
        self.recursive.insert(def);
        let summary = self.summaries.get(def).cloned().unwrap_or_default();
        for (variable, slots) in summary.reads {
            let is_field = self.slots.of(variable) != Some(slots.clone());
            self.read(variable, slots, is_field, span);
        }
        summary.writes
    }
}
