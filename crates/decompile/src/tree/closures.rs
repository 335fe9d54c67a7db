//! Lambdas and local functions, and the variables that they capture.
//!
//! [`expand`] puts each function's body in its place, with the closure standing for its `this`.
//! [`resolve`] then makes a variable of each field of a closure that is used for nothing else.

use ilkit_types::{Field, Method, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::local_functions;
use crate::Result;
use crate::context::Context;
use crate::ir::*;
use crate::names::source_name;
use crate::unit::Unit;

fn scope(var: Var) -> Stmt {
    Stmt::Expr(Expr::effect(Kind::Scope(var), []))
}

/// Expands what one function names. Its own variables start at `first_own`.
pub(crate) fn expand(unit: &mut Unit, body: &mut Vec<Stmt>, first_own: usize) -> Result<()> {
    let cx = unit.cx;
    let mut has_any = false;
    walk_exprs(body, &mut |node| has_any = has_any || generated_target(cx, node).is_some());
    if !has_any {
        return Ok(());
    }
    let usage = Usage::of(body);
    let is_closure = |&var: &Var| usage[var].total() > 0 && cx.is_closure(unit.variables[var].ty);
    let structs = unit
        .variables
        .ids_from(first_own)
        .filter(is_closure)
        .filter(|&it| cx.is_value_type(unit.variables[it].ty));
    body.splice(..0, structs.map(scope));
    rewrite_lists(body, &mut |list| {
        for statement in std::mem::take(list) {
            if let Some((var, Expr { kind: Kind::New(_), ty, .. })) = statement.as_store()
                && cx.is_closure(*ty)
            {
                list.push(scope(var));
            }
            list.push(statement);
        }
    });
    let mut outcome = Ok(());
    rewrite_exprs(body, &mut |node| {
        if outcome.is_ok()
            && let Some(method) = generated_target(cx, node)
        {
            outcome = expand_node(unit, node, method, &usage);
        }
    });
    outcome
}

fn is_local_function(name: &str) -> bool {
    name.contains(">g__")
}

/// The lambda or the local function that a node names.
fn generated_target(cx: &Context, node: &Expr) -> Option<Method> {
    let (Kind::Delegate(target) | Kind::Call(target)) = node.kind else { return None };
    cx.own_row(target.method)?;
    let name = Some(cx.method_name(target.method)).filter(|name| name.starts_with('<'))?;
    let is_lambda =
        (name.contains(">b__") || name.contains(">m__")) && matches!(node.kind, Kind::Delegate(_));
    let has_body = || cx.body(target.method).is_ok_and(|body| body.is_some());
    ((is_lambda || is_local_function(name)) && has_body()).then_some(target.method)
}

/// Whether an expression has the same value whenever a function made from it runs.
fn is_fixed(unit: &Unit, value: &Expr, usage: &Usage) -> bool {
    let cx = unit.cx;
    match (&value.kind, &value.args[..]) {
        (&Kind::Var(var), _) => {
            let origin = unit.variables[var].origin;
            origin == Origin::This
                || usage[var].stores <= 1 && (origin == Origin::Stack || cx.is_closure(value.ty))
        }
        (Kind::Address, [closure]) => closure.as_var().is_some() && cx.is_closure(closure.ty),
        (&Kind::Field(field), []) => cx.field_name(field) == "<>9",
        (&Kind::Field(field), [owner]) => {
            let is_link =
                cx.is_closure(value.ty) || matches!(cx.field_name(field), "<>4__this" | "$this");
            is_link && cx.is_closure(cx.field(field).owner) && is_fixed(unit, owner, usage)
        }
        _ => false,
    }
}

fn expand_node(unit: &mut Unit, node: &mut Expr, method: Method, usage: &Usage) -> Result<()> {
    let cx = unit.cx;
    let signature = cx.signature(method);
    let is_delegate = matches!(node.kind, Kind::Delegate(_));
    let receivers = usize::from(signature.has_this);
    let is_bound = |(index, arg): (usize, &Expr)| {
        index < receivers || cx.referent(arg.ty).is_some_and(|it| cx.is_closure(it))
    };
    let bindings: Vec<Option<Expr>> =
        node.args.iter().enumerate().map(|it| is_bound(it).then(|| it.1.clone())).collect();
    let is_inherited = |(index, &ty): (usize, &ilkit_types::Type)| {
        *cx.kind(ty) == TypeKind::MethodParameter(index as u32)
    };
    if !bindings.iter().flatten().all(|binding| is_fixed(unit, binding, usage))
        || is_delegate && node.args.len() != receivers
        || !cx.method(method).arguments.iter().enumerate().all(is_inherited)
    {
        return Ok(());
    }
    unit.absorb_method(method);
    if cx.name_of(cx.method(method).owner).1.starts_with('<') {
        unit.absorb_type(cx.method(method).owner);
    }
    if !is_local_function(cx.method_name(method)) {
        *node = Expr::leaf(Kind::Lambda(Box::new(unit.function(method, bindings)?)), node.ty);
        return Ok(());
    }
    let mut is_kept = bindings.iter().map(Option::is_none).collect::<Vec<_>>().into_iter();
    let var = local_functions::named(unit, method, bindings)?;
    if is_delegate {
        node.args = vec![unit.variables.load(var)];
    } else {
        node.kind = Kind::CallLocal(var, method);
        node.args.retain(|_| is_kept.next() == Some(true));
    }
    Ok(())
}

pub(super) fn resolve(unit: &mut Unit, root: &mut Function) -> Result<()> {
    if unit.absorbed.is_empty() {
        return Ok(());
    }
    local_functions::place(unit, root);
    while forward_links(unit, root) | dissolve(unit, root) {}
    adopt_parameters(unit, root);
    local_functions::check_scopes(root)
}

/// Replaces each variable that only ever holds `this`, or a closure of another variable.
fn forward_links(unit: &mut Unit, root: &mut Function) -> bool {
    let (variables, usage) = (&unit.variables, Usage::of(&root.body));
    let mut links = FxHashMap::<Var, Expr>::default();
    rewrite_lists(&mut root.body, &mut |list| {
        list.retain(|statement| {
            let Some((copy, value)) = statement.as_store() else { return true };
            let is_fixed = |source: Var| match variables[source].origin {
                Origin::This => variables[copy].name.is_none() && variables[copy].ty == value.ty,
                _ => {
                    unit.cx.is_closure(value.ty)
                        && usage[source].stores == 1
                        && !unit.cx.is_value_type(value.ty)
                }
            };
            let is_own = matches!(variables[copy].origin, Origin::Local | Origin::Stack);
            let is_link = is_own
                && usage[copy].stores == 1
                && usage[copy].addresses == 0
                && value.as_var().is_some_and(is_fixed);
            if is_link {
                links.insert(copy, value.clone());
            }
            !is_link
        });
    });
    rewrite_exprs(&mut root.body, &mut |node| {
        for _ in 0..links.len() {
            let Some(source) = node.as_var().and_then(|var| links.get(&var)) else { break };
            node.clone_from(source);
        }
    });
    !links.is_empty()
}

/// The closure and the field of `closure.field`.
fn captured(node: &Expr) -> Option<(Var, Field)> {
    match (&node.kind, &node.args[..]) {
        (&Kind::Field(field), [closure]) => Some((closure.as_var_or_address()?, field)),
        _ => None,
    }
}

/// The closures that are made once, and otherwise only have their fields used.
fn dissolvable(unit: &Unit, body: &[Stmt]) -> FxHashSet<Var> {
    let usage = Usage::of(body);
    let mut closures = FxHashSet::default();
    let mut accounted = Usage::default();
    walk_exprs(body, &mut |node| match (&node.kind, node.as_store(), captured(node)) {
        (&Kind::Scope(var), ..) if unit.cx.is_closure(unit.variables[var].ty) => {
            _ = closures.insert(var)
        }
        (_, Some((var, made)), _)
            if matches!(made.kind, Kind::New(_) | Kind::Default) && made.args.is_empty() =>
        {
            accounted[var].stores = 1
        }
        (.., Some((var, _))) => accounted[var].loads += 1,
        _ => {}
    });
    closures.retain(|&var| usage[var].total() > 0 && usage[var].total() == accounted[var].total());
    closures
}

fn dissolve(unit: &mut Unit, root: &mut Function) -> bool {
    let (cx, closures) = (unit.cx, dissolvable(unit, &root.body));
    let mut fields = FxHashMap::<(Var, Field), Var>::default();
    let mut contents = FxHashMap::<Var, Vec<Var>>::default();
    rewrite_exprs(&mut root.body, &mut |node| {
        let Some((closure, field)) =
            captured(node).filter(|(closure, _)| closures.contains(closure))
        else {
            return;
        };
        let var = *fields.entry((closure, field)).or_insert_with(|| {
            let var = unit.variables.add(Origin::Local, node.ty);
            unit.variables[var].name = source_name(cx.field_name(field)).map(str::to_owned);
            unit.variables[var].is_exposed = true;
            contents.entry(closure).or_default().push(var);
            var
        });
        *node = unit.variables.load(var);
    });
    rewrite_lists(&mut root.body, &mut |list| {
        for statement in std::mem::take(list) {
            match (statement.as_scope(), statement.as_store()) {
                (Some(closure), _) if closures.contains(&closure) => {
                    list.extend(contents.get(&closure).into_iter().flatten().copied().map(scope));
                }
                (_, Some((var, _))) if closures.contains(&var) => {}
                _ => list.push(statement),
            }
        }
    });
    let types: Vec<_> = closures.iter().map(|&closure| unit.variables[closure].ty).collect();
    types.into_iter().for_each(|ty| unit.absorb_type(ty));
    !closures.is_empty()
}

/// A captured parameter is copied to a field of its name at once, and never used again.
fn adopt_parameters(unit: &mut Unit, root: &mut Function) {
    let (variables, usage) = (&mut unit.variables, Usage::of(&root.body));
    let mut parameters = FxHashMap::default();
    rewrite_lists(&mut root.body, &mut |list| {
        list.retain(|statement| {
            let Some((copy, Some(source))) =
                statement.as_store().map(|(copy, value)| (copy, value.as_var()))
            else {
                return true;
            };
            let (own, other) = (&variables[copy], &variables[source]);
            let is_captured = own.is_exposed && own.origin == Origin::Local && own.name.is_some();
            let is_adopted = is_captured
                && other.origin == Origin::Parameter
                && own.name == other.name
                && usage[source].total() == 1;
            if is_adopted {
                variables[source].is_exposed = true;
                parameters.insert(copy, source);
            }
            !is_adopted
        });
    });
    rewrite_exprs(&mut root.body, &mut |node| {
        if let Kind::Var(var) = &mut node.kind {
            *var = parameters.get(var).copied().unwrap_or(*var);
        }
    });
}
