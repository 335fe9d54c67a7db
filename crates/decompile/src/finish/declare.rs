//! Declares each variable in the smallest scope that holds its uses, with its first value if it can.

use ilkit_metadata::{Comparison, Signedness};
use ilkit_types::Type;
use rustc_hash::FxHashSet;

use super::assigned::unassigned;
use super::scopes::{self, Plan};
use crate::Result;
use crate::context::Context;
use crate::ir::*;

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
    let plans = scopes::plan(cx, variables, function, &faults)?;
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
            _ if is_whole && !is_used_again && self.cx.is_output(expr, index) => {
                expr.args[index].args[0].kind = Kind::Declare(var);
                Some(())
            }
            _ => self.declare_inside(&mut expr.args[index], var),
        }
    }
}
