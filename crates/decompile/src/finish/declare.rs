//! Declares each variable in the smallest scope that holds its uses, with its first value if it can.

use ilkit_metadata::{Comparison, Signedness};
use ilkit_types::Type;
use rustc_hash::FxHashSet;

use super::assigned::unassigned;
use crate::context::{Context, Passing};
use crate::ir::*;
use crate::{Failure, Result};

pub(super) fn declare(
    cx: &Context,
    variables: &mut Variables,
    function: &mut Function,
) -> Result<()> {
    let needs_declaring = |var| {
        matches!(variables[var].origin, Origin::Local | Origin::Stack) || variables[var].is_out
    };
    if !variables.ids().any(needs_declaring) {
        return Ok(());
    }
    let mut faults = unassigned(cx, variables, function);
    if !faults.is_empty()
        && undo_patterns(cx, variables, &mut function.body, |var| {
            faults.binary_search(&var).is_ok()
        })
    {
        faults = unassigned(cx, variables, function);
    }
    let mut survey =
        Survey { scopes: Vec::new(), extents: vec![Extent::default(); variables.len()] };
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
        if let Some((scope, plan)) = survey.plan(var, faults.binary_search(&var).is_ok())? {
            plans[scope].push(plan);
        }
    }
    faults.retain(|&var| variables[var].is_out);
    let mut declarer = Declarer {
        cx,
        variables,
        plans: plans.into_iter(),
        outputs: faults,
        separate: FxHashSet::default(),
    };
    declarer.function(function);
    let separate = declarer.separate;
    if !separate.is_empty() {
        undo_patterns(cx, variables, &mut function.body, |var| separate.contains(&var));
    }
    Ok(())
}

/// Whether C# will write an operand of a call as `out`, and as the variable itself.
pub(super) fn is_output(cx: &Context, call: &Expr, index: usize) -> bool {
    let (method, receivers) = match call.kind {
        Kind::Call(target) => (target.method, usize::from(cx.signature(target.method).has_this)),
        Kind::New(method) | Kind::CallLocal(_, method) => (method, 0),
        _ => return false,
    };
    let parameter =
        index.checked_sub(receivers).and_then(|index| cx.signature(method).parameters.get(index));
    parameter == Some(&call.args[index].ty) && cx.passing_in(call, index) == Passing::Out
}

/// Writes `o is T x` as an assignment, for variables that a pattern cannot declare.
fn undo_patterns(
    cx: &Context,
    variables: &mut Variables,
    body: &mut [Stmt],
    is_wanted: impl Fn(Var) -> bool,
) -> bool {
    let mut has_changed = false;
    let mut undo = |node: &mut Expr| {
        let Kind::Match(var) = node.kind else { return };
        if !is_wanted(var) {
            return;
        }
        let (ty, operand) = (variables[var].ty, node.args[0].take());
        has_changed = true;
        *node = if cx.is_reference_type(ty) {
            let store = variables.store(var, Expr::new(Kind::As(ty), ty, [operand]));
            Expr::new(
                Kind::Compare(Comparison::NotEqual, Signedness::Signed),
                Type::BOOL,
                [store, Expr::null()],
            )
        } else {
            let copy = variables.add(Origin::Local, ty);
            let store =
                Expr::new(Kind::Effect, Type::BOOL, [variables.store(var, variables.load(copy))]);
            Expr::new(Kind::Match(copy), Type::BOOL, [operand]).and(store)
        };
    };
    rewrite_exprs(body, &mut undo);
    has_changed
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

struct Plan {
    var: Var,
    index: usize,
    /// Whether no other statement uses the variable.
    is_confined: bool,
    needs_default: bool,
}

struct Survey {
    scopes: Vec<Scope>,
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
            statement.parts(|part| match part {
                Part::Expr(expr) => self.expr(expr, Place { scope, index }),
                Part::Body(body) => self.list(body, Some(Place { scope, index }), role),
            });
        }
    }

    fn expr(&mut self, expr: &Expr, place: Place) {
        match (&expr.kind, expr.variable()) {
            (Kind::Lambda(function), _) => self.list(&function.body, Some(place), Role::Function),
            (Kind::Scope(var), _) => self.extents[var.index()].closure = Some(place),
            (_, Some(var)) => {
                if self.extents[var.index()].uses.is_none() {
                    self.extents[var.index()].first_scope = place.scope;
                }

                let (first, last) = self.extents[var.index()]
                    .uses
                    .map_or((place, place), |(first, _)| self.meet(first, place));
                self.extents[var.index()].uses = Some((first, last.index));
            }
            _ => {}
        }
        expr.args.iter().for_each(|operand| self.expr(operand, place));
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

struct Declarer<'d> {
    cx: &'d Context<'d>,
    variables: &'d Variables,
    plans: std::vec::IntoIter<Vec<Plan>>,
    /// The `out` parameters that some path leaves as they were.
    outputs: Vec<Var>,
    /// The variables that have a declaration of their own.
    separate: FxHashSet<Var>,
}

impl Declarer<'_> {
    fn function(&mut self, function: &mut Function) {
        self.list(&mut function.body);
        let skipped = function.parameters.iter().filter(|var| self.outputs.contains(var));
        let skip = |&var: &Var| {
            Stmt::Expr(Expr::effect(
                Kind::Helper(Helper::SkipInit, None),
                [self.variables.load(var)],
            ))
        };
        let at = function
            .body
            .iter()
            .position(|it| self.cx.is_constructor_call(it))
            .map_or(0, |index| index + 1);
        function.body.splice(at..at, skipped.map(skip));
    }

    fn list(&mut self, list: &mut Vec<Stmt>) {
        let mut plans = self.plans.next().unwrap_or_default();
        for statement in list.iter_mut() {
            if let Stmt::Function(_, function) = statement {
                self.function(function);
                continue;
            }
            statement.parts_mut(|part| match part {
                Part::Expr(expr) => self.expr(expr),
                Part::Body(body) => self.list(body),
            });
        }
        let starts: Vec<Var> = plans
            .iter()
            .filter(|plan| plan.is_confined && !plan.needs_default)
            .map(|plan| plan.var)
            .collect();
        plans.retain(|plan| {
            plan.needs_default || self.declare_in(&mut list[plan.index], plan, &starts).is_none()
        });
        if !plans.is_empty() {
            plans.sort_by_key(|plan| plan.index);
            let mut plans = plans.into_iter().peekable();
            for (index, statement) in std::mem::take(list).into_iter().enumerate() {
                while let Some(plan) = plans.next_if(|plan| plan.index == index) {
                    list.push(self.declaration(&plan));
                    self.separate.insert(plan.var);
                }
                list.push(statement);
            }
        }
        list.retain(|statement| !statement.is_scope());
    }

    fn declaration(&self, &Plan { var, needs_default, .. }: &Plan) -> Stmt {
        let ty = self.variables[var].ty;
        if needs_default && self.cx.referent(ty).is_none() {
            Stmt::Expr(Expr::assign(
                Expr::leaf(Kind::Declare(var), ty),
                Expr::leaf(Kind::Default, ty),
            ))
        } else {
            Stmt::Declare(var)
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let Kind::Lambda(function) = &mut expr.kind {
            self.function(function);
        }
        expr.args.iter_mut().for_each(|operand| self.expr(operand));
    }

    /// Makes the statement that first uses a variable declare it. `confined`, in order, are used by
    /// one statement only.
    fn declare_in(&self, statement: &mut Stmt, plan: &Plan, confined: &[Var]) -> Option<()> {
        let var = plan.var;
        let head = match statement {
            Stmt::Expr(expr) => expr,
            Stmt::If { condition: expr, .. } | Stmt::Switch { value: expr, .. } => {
                return self.declare_inside(expr, var);
            }
            _ if !plan.is_confined => return None,
            Stmt::Guarded { guard: Guard::Using | Guard::Fixed, resource, .. } => resource,
            Stmt::Loop { head, .. } => match &mut **head {
                Head::While(condition) => return self.declare_inside(condition, var),
                Head::For { start, .. } => {
                    let is_own = |store: &Expr| {
                        store.args[0].variable().is_some_and(|it| {
                            confined.binary_search(&it).is_ok() && !store.args[1].mentions(it)
                        })
                    };
                    let all_own = start.iter().all(is_own);
                    start.iter_mut().find(|store| store.mentions(var)).filter(|_| all_own)?
                }
                _ => return None,
            },
            Stmt::Try { body, catches, finally } => {
                let is_elsewhere = count_mentions(body, var)
                    + finally.as_ref().map_or(0, |it| count_mentions(it, var))
                    > 0;
                let mut users = catches.iter_mut().filter(|it| {
                    it.filter.iter().any(|it| it.mentions(var)) || count_mentions(&it.body, var) > 0
                });
                let (only, None) = (users.next().filter(|_| !is_elsewhere)?, users.next()) else {
                    return None;
                };
                return self.declare_inside(only.filter.as_mut()?, var);
            }
            _ => return None,
        };
        match head.as_store() {
            Some((stored, value)) if stored == var && !value.mentions(var) => {
                head.args[0].kind = Kind::Declare(var);
                Some(())
            }
            _ => self.declare_inside(head, var),
        }
    }

    /// Declares a variable as a pattern or an `out` argument, if that is the first use of it.
    fn declare_inside(&self, expr: &mut Expr, var: Var) -> Option<()> {
        let Some(index) = expr.args.iter().position(|operand| operand.mentions(var)) else {
            return (expr.kind == Kind::Match(var)).then_some(());
        };
        let is_whole =
            expr.args[index].kind == Kind::Address && expr.args[index].args[0].is_var(var);
        let is_used_again = expr.args[index + 1..].iter().any(|operand| operand.mentions(var));
        match expr.kind {
            // Each arm is a scope of its own.
            Kind::Switch(_) if index > 0 => None,
            _ if is_whole && !is_used_again && is_output(self.cx, expr, index) => {
                expr.args[index].args[0].kind = Kind::Declare(var);
                Some(())
            }
            _ => self.declare_inside(&mut expr.args[index], var),
        }
    }
}
