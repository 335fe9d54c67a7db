//! Finds the smallest scope that holds all the uses of each variable.

use crate::context::Context;
use crate::ir::*;
use crate::{Failure, Result};

/// For each list of statements, in the order of the text, what it declares. `unassigned`, in
/// order, are the variables that need a first value.
pub(super) fn plan(
    cx: &Context,
    variables: &Variables,
    function: &Function,
    unassigned: &[Var],
) -> Result<Vec<Vec<Plan>>> {
    let mut survey = Survey {
        scopes: Vec::new(),
        open: Vec::new(),
        extents: vec![Extent::default(); variables.len()],
    };
    survey.list(&function.body, None, Role::Function);
    walk_exprs(&function.body, &mut |node| {
        if let Some((var, value)) = node.as_store()
            && matches!(value.kind, Kind::StackAlloc(_))
            && cx.is_byref_like(variables[var].ty)
        {
            survey.extents[var.index()].holds_stack = true;
        }
    });
    let mut plans: Vec<Vec<Plan>> = survey.scopes.iter().map(|_| Vec::new()).collect();
    for var in variables
        .ids()
        .filter(|&var| matches!(variables[var].origin, Origin::Local | Origin::Stack))
    {
        if let Some((scope, plan)) = survey.plan(var, unassigned.binary_search(&var).is_ok())? {
            plans[scope].push(plan);
        }
    }
    Ok(plans)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Function,
    Loop,
    Other,
}

/// A list of statements. They are numbered in the order of the text.
struct Scope {
    /// The scope around it, and which of its statements this is part of.
    parent: Option<Place>,
    depth: usize,
    role: Role,
    /// The first label that control may come back to.
    cycle: Option<usize>,
    has_label: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    scope: usize,
    index: usize,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    /// The first statement that uses the variable in the smallest scope that holds all uses, and the last.
    uses: Option<(Place, usize)>,
    /// Where its closure is made, which is where C# must make the variable.
    closure: Option<Place>,
    /// Whether a `foreach` or a `catch` declares it.
    is_bound: bool,
    /// Whether it is a span that is given a `stackalloc`.
    holds_stack: bool,
    /// The innermost scope of its first use.
    first_scope: usize,
}

/// Where and how a variable is declared in its list.
pub(super) struct Plan {
    pub(super) var: Var,
    pub(super) index: usize,
    /// Whether no other statement uses the variable.
    pub(super) is_confined: bool,
    pub(super) needs_default: bool,
}

struct Survey {
    scopes: Vec<Scope>,
    /// The statement in hand and those around it, the outermost first.
    open: Vec<Place>,
    extents: Vec<Extent>,
}

impl Survey {
    fn list(&mut self, list: &[Stmt], parent: Option<Place>, role: Role) {
        let cycle =
            list.iter().position(|statement| matches!(statement, Stmt::Label(_, Direction::Any)));
        let depth = parent.map_or(0, |parent| self.scopes[parent.scope].depth + 1);
        let scope = self.scopes.len();
        let has_label = list.iter().any(|statement| matches!(statement, Stmt::Label(..)));
        self.scopes.push(Scope { parent, depth, role, cycle, has_label });
        for (index, statement) in list.iter().enumerate() {
            let role = match statement {
                Stmt::Loop { head, .. } => {
                    if let Head::Foreach { item, .. } = **head {
                        self.extents[item.index()].is_bound = true;
                    }
                    Role::Loop
                }
                Stmt::Try { catches, .. } => {
                    catches
                        .iter()
                        .filter_map(|it| it.exception)
                        .for_each(|it| self.extents[it.index()].is_bound = true);
                    Role::Other
                }
                Stmt::Function(..) => Role::Function,
                _ => Role::Other,
            };
            self.open.push(Place { scope, index });
            statement.parts(|part| match part {
                Part::Expr(expr) => self.expr(expr, Place { scope, index }),
                Part::Body(body) => self.list(body, Some(Place { scope, index }), role),
            });
            self.open.pop();
        }
    }

    fn expr(&mut self, expr: &Expr, place: Place) {
        match (&expr.kind, expr.variable()) {
            (Kind::Lambda(function), _) => self.list(&function.body, Some(place), Role::Function),
            (Kind::Scope(var), _) => self.extents[var.index()].closure = Some(place),
            (_, Some(var)) => self.note_use(var, place),
            _ => {}
        }
        expr.args.iter().for_each(|operand| self.expr(operand, place));
    }

    fn note_use(&mut self, var: Var, place: Place) {
        let extent = &mut self.extents[var.index()];
        if extent.uses.is_none() {
            extent.first_scope = place.scope;
        }
        let mut first = extent.uses.map_or(place, |(first, _)| first);
        // The smallest scope with both is the innermost around the first use that is still open.
        loop {
            let Scope { depth, parent, .. } = self.scopes[first.scope];
            if let Some(last) = self.open.get(depth).filter(|it| it.scope == first.scope) {
                extent.uses = Some((first, last.index));
                return;
            }
            first = parent.expect("the outermost scope is always open");
        }
    }

    /// The statements that hold two places, in the smallest scope that has both.
    fn meet(&self, mut one: Place, mut other: Place) -> (Place, Place) {
        while one.scope != other.scope {
            let is_deeper = self.scopes[one.scope].depth >= self.scopes[other.scope].depth;
            let inner = if is_deeper { &mut one } else { &mut other };
            let Some(parent) = self.scopes[inner.scope].parent else { break };
            *inner = parent;
        }
        (one, other)
    }

    /// A place, and then each statement around it, as far as the body of its function.
    fn outwards(&self, place: Place) -> impl Iterator<Item = Place> {
        let next = |inner: &Place| {
            self.scopes[inner.scope]
                .parent
                .filter(|_| self.scopes[inner.scope].role != Role::Function)
        };
        std::iter::successors(Some(place), next)
    }

    fn is_repeated(&self, place: Place) -> bool {
        let scope = &self.scopes[place.scope];
        scope.role == Role::Loop || scope.cycle.is_some_and(|label| label <= place.index)
    }

    fn plan(&self, var: Var, needs_default: bool) -> Result<Option<(usize, Plan)>> {
        let Extent {
            uses: Some((mut first, last)),
            closure,
            is_bound: false,
            holds_stack,
            first_scope,
        } = self.extents[var.index()]
        else {
            return Ok(None);
        };
        let (scope, mut is_confined) = (first.scope, first.index == last);
        if let Some(closure) = closure {
            first = self.meet(first, closure).0;
            let mut passed = self.outwards(closure).take_while(|place| place.scope != first.scope);
            let is_in_cycle =
                self.scopes[closure.scope].cycle.is_some_and(|label| label <= closure.index);
            if passed.any(|place| self.is_repeated(place)) || is_in_cycle {
                return Err(Failure::new("a closure is used outside the loop that makes it"));
            }
        } else if holds_stack && first_scope != scope {
            // It will be `scoped`, which keeps its value within the block that declares it.
            first = self.outwards(first).last().unwrap_or(first);
        } else if needs_default {
            // It may keep its value from one turn of a loop to the next.
            let places: Vec<Place> = self.outwards(first).collect();
            let outside = places
                .iter()
                .rposition(|place| self.scopes[place.scope].role == Role::Loop)
                .map_or(0, |it| it + 1);
            let cycle = places
                .iter()
                .rposition(|place| self.scopes[place.scope].cycle.is_some())
                .unwrap_or(0);
            first = places[outside.max(cycle)];
        }
        if first.scope != scope {
            is_confined = false;
        }
        // A jump must not pass over a first value that it relies on.
        let index =
            if needs_default && self.scopes[first.scope].has_label { 0 } else { first.index };
        Ok(Some((first.scope, Plan { var, index, is_confined, needs_default })))
    }
}
