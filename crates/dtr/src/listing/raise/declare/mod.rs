//! Declares the variables that Rust's scopes do not yet cover.
//!
//! In DTR a name is one variable throughout its function. Most variables are declared where all
//! their uses can see them. The rest are *loose*: never declared, used outside the block that
//! declares them, or declared again. Each loose variable loses its declarations ([`demote`]) and
//! gets one new `let`, as late and as deep as will do ([`place`]).

mod demote;
mod place;

use ilkit_diagnostic::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Conventions;
use crate::model::names::{self, Scopes};
use crate::model::visit::{Access, Visitor, walk_expression, walk_function};
use crate::model::{Expr, ExprKind, Function, Operator, Pattern};

/// Methods of `std` and of Soroban that take `&mut self`. Without types, the name must decide.
const MUTATING_METHODS: [&str; 33] = [
    "append",
    "clear",
    "copy_from_slice",
    "dedup",
    "drain",
    "entry",
    "extend",
    "extend_from_array",
    "extend_from_slice",
    "fill",
    "get_mut",
    "insert",
    "iter_mut",
    "last_mut",
    "next",
    "pop",
    "pop_back",
    "pop_front",
    "push",
    "push_back",
    "push_front",
    "push_str",
    "remove",
    "resize",
    "retain",
    "reverse",
    "set",
    "sort",
    "sort_by",
    "sort_by_key",
    "sort_unstable",
    "swap",
    "truncate",
];

/// Returns the loose variables.
pub(super) fn declare(
    function: &mut Function,
    conventions: Conventions,
    has_dispatch: bool,
    warnings: &mut Vec<Diagnostic>,
) -> FxHashSet<String> {
    let mut survey = Survey { is_bare: conventions.is_bare, ..Survey::default() };
    walk_function(&mut survey, function);
    let Survey { mut loose, bound, unbound, changed, .. } = survey;
    loose.extend(unbound.intersection(&bound).cloned());
    let mut loose: FxHashMap<String, Loose> = loose
        .into_iter()
        .map(|name| (name.clone(), Loose { ty: None, is_mut: changed.contains(&name) }))
        .collect();
    if !loose.is_empty() {
        demote::demote(&mut function.body, &mut loose);
    }
    for parameter in &mut function.parameters {
        let is_owned = parameter.ty.as_ref().is_some_and(|ty| !ty.starts_with(['&', '*']));
        parameter.pattern.for_each_binding(&mut |binding| {
            binding.is_mut |= conventions.omits_mut && is_owned && changed.contains(&binding.name);
            loose.remove(&binding.name);
        });
    }
    if !loose.is_empty() {
        // Rust cannot see which pieces of a dispatch loop run before which.
        place::place(&mut function.body, &loose, conventions.is_bare || has_dispatch, warnings);
    }
    loose.into_keys().collect()
}

/// What a loose variable's declaration must say.
struct Loose {
    ty: Option<String>,
    is_mut: bool,
}

#[derive(Default)]
struct Survey {
    is_bare: bool,
    scopes: Scopes<()>,
    loose: FxHashSet<String>,
    bound: FxHashSet<String>,
    /// Used where no declaration is in scope.
    unbound: FxHashSet<String>,
    /// Changed other than by assigning to the whole.
    changed: FxHashSet<String>,
    /// The variable being matched, which its pattern may shadow with a part of itself.
    matched: Option<String>,
}

impl Visitor for Survey {
    fn expression(&mut self, expr: &mut Expr, access: Access) {
        match &mut expr.kind {
            ExprKind::Apply(Operator::Method(method), operands)
                if MUTATING_METHODS.contains(&method.as_str()) =>
            {
                self.changed.extend(root(&operands[0]).map(str::to_owned));
            }
            ExprKind::Matches(pattern, value) => {
                self.expression(value, Access::Read);
                self.matched = value.as_name().map(str::to_owned);
                return self.bind(pattern);
            }
            _ => {}
        }
        walk_expression(self, expr, access);
    }

    fn mention(&mut self, expr: &mut Expr, access: Access) {
        let name = expr.as_name().unwrap_or_default();
        if access == Access::Modify {
            self.changed.insert(name.to_owned());
        }
        if self.scopes.get(name).is_some() || access == Access::Call || name == "self" {
            return;
        }
        let is_variable =
            access >= Access::Update || (self.is_bare && !names::is_capitalized(name));
        if is_variable { &mut self.loose } else { &mut self.unbound }.insert(name.to_owned());
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        let (matched, mut names) = (self.matched.take(), FxHashSet::default());
        pattern.for_each_binding(&mut |binding| names.extend([binding.name.clone()]));
        for name in names {
            if self.scopes.get(&name).is_some() && matched.as_ref() != Some(&name) {
                self.loose.insert(name.clone());
            }
            self.scopes.bind(&name, ());
            self.bound.insert(name);
        }
    }

    fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }
}

/// The variable that `place` is a part of.
fn root(place: &Expr) -> Option<&str> {
    match place.as_apply() {
        Some((operator, operands)) if operator.projects() => root(&operands[0]),
        _ => place.as_name(),
    }
}
