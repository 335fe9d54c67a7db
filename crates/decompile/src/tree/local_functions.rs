//! Local functions: each is made once, however often it is named, and declared with its closures.

use ilkit_types::{Method, Type};
use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

pub(crate) struct LocalFunction {
    var: Var,
    /// What it gets for `this`, and for each closure that is passed by address.
    bindings: Vec<Expr>,
    /// None while it is being made.
    function: Option<Function>,
}

/// The variable that names a local function. Roslyn passes it the same closures at every call.
pub(super) fn named(unit: &mut Unit, method: Method, bindings: Vec<Option<Expr>>) -> Result<Var> {
    let bound = bindings.iter().flatten();
    if let Some(known) = unit.local_functions.get(&method) {
        let is_address = |binding: &&Expr| binding.kind == Kind::Address;
        if !known.bindings.iter().filter(is_address).eq(bound.filter(is_address)) {
            return Err(Failure::new("a local function has two closures"));
        }
        return Ok(known.var);
    }
    let var = unit.variables.add(Origin::Function, Type::VOID);
    let marked = unit.cx.method_name(method).rsplit_once(">g__");
    unit.variables[var].name =
        marked.and_then(|(_, rest)| rest.split('|').next()).map(str::to_owned);
    let local = LocalFunction { var, bindings: bound.cloned().collect(), function: None };
    unit.local_functions.insert(method, local);
    let function = unit.function(method, bindings)?;
    unit.local_functions.entry(method).and_modify(|local| local.function = Some(function));
    Ok(var)
}

/// Puts each at the end of the innermost list that makes one of its closures, or else of the method.
pub(super) fn place(unit: &mut Unit, root: &mut Function) {
    let mut placer = Placer {
        variables: &unit.variables,
        waiting: FxHashMap::default(),
        users: FxHashMap::default(),
    };
    for (_, LocalFunction { var, bindings, function }) in unit.local_functions.drain() {
        placer.waiting.extend(function.map(|function| (var, function)));
        for binding in bindings {
            let exact = binding.as_var_or_address().map(Closure::In);
            for closure in exact.into_iter().chain([Closure::Of(binding.ty)]) {
                placer.users.entry(closure).or_default().push(var);
            }
        }
    }
    let end = root.body.len();
    placer.search(&mut root.body);
    let rest = placer.waiting.keys().copied().collect();
    placer.declare(rest, &mut root.body);
    root.body[end..].sort_by_key(declared_function);
}

/// How a function knows its closure. Through a link, it is the one further out that has the type.
#[derive(PartialEq, Eq, Hash)]
enum Closure {
    In(Var),
    Of(Type),
}

struct Placer<'p> {
    variables: &'p Variables,
    waiting: FxHashMap<Var, Function>,
    users: FxHashMap<Closure, Vec<Var>>,
}

impl Placer<'_> {
    fn search(&mut self, body: &mut Vec<Stmt>) {
        rewrite_lists(body, &mut |list| {
            let mut users = Vec::new();
            for var in list.iter().filter_map(Stmt::as_scope) {
                for closure in [Closure::In(var), Closure::Of(self.variables[var].ty)] {
                    users.extend(self.users.remove(&closure).unwrap_or_default());
                }
            }
            self.declare(users, list);
        });
    }

    /// They go in the order in which they were first named, so each may yet hold later ones.
    fn declare(&mut self, mut functions: Vec<Var>, list: &mut Vec<Stmt>) {
        functions.sort_unstable();
        for var in functions {
            if let Some(mut function) = self.waiting.remove(&var) {
                self.search(&mut function.body);
                list.push(Stmt::Function(var, Box::new(function)));
            }
        }
    }
}

fn declared_function(statement: &Stmt) -> Option<Var> {
    if let Stmt::Function(var, _) = *statement { Some(var) } else { None }
}

pub(super) fn check_scopes(root: &mut Function) -> Result<()> {
    let (everywhere, mut are_in_reach) = (Usage::of(&root.body), true);
    rewrite_lists(&mut root.body, &mut |list| {
        let mut functions = list.iter().filter_map(declared_function).peekable();
        if functions.peek().is_some() {
            let here = Usage::of(list);
            are_in_reach &= functions.all(|var| here[var].total() == everywhere[var].total());
        }
    });
    are_in_reach
        .then_some(())
        .ok_or_else(|| Failure::new("a local function is used outside its scope"))
}
