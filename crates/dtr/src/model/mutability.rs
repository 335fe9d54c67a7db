//! Adds `mut` to variables that are assigned again.

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::names::Scopes;
use super::visit::{Access, Visitor, walk_function, walk_statement};
use super::{Expr, Function, Pattern, Statement};

/// Returns each variable that lacked it, with the first place that assigns to it.
pub(crate) fn add_missing(function: &mut Function) -> Vec<(String, Span)> {
    let mut search = Search::default();
    walk_function(&mut search, function);
    if !search.assigned.is_empty() {
        walk_function(&mut Mend { assigned: &search.assigned, pattern_count: 0 }, function);
    }
    let mut mended: Vec<_> =
        search.assigned.into_iter().map(|((_, name), span)| (name, span)).collect();
    mended.sort_by_key(|&(_, span)| span);
    mended
}

/// A variable: the number of its pattern in the order of the walk, and its name.
type Variable = (usize, String);

#[derive(Default)]
struct Search {
    /// For each variable that may not be assigned, the number of its pattern.
    scopes: Scopes<Option<usize>>,
    pattern_count: usize,
    /// Whether the pattern being bound has no value yet, so that it must be assigned.
    is_deferred: bool,
    assigned: FxHashMap<Variable, Span>,
}

impl Visitor for Search {
    fn statement(&mut self, statement: &mut Statement) {
        self.is_deferred = matches!(statement, Statement::Let { value: None, .. });
        walk_statement(self, statement);
        self.is_deferred = false;
    }

    fn mention(&mut self, expr: &mut Expr, access: Access) {
        if access >= Access::Update
            && let Some(name) = expr.as_name()
            && let Some(&Some(pattern)) = self.scopes.get(name)
        {
            self.assigned.entry((pattern, name.to_owned())).or_insert(expr.span);
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        self.pattern_count += 1;
        pattern.for_each_binding(&mut |binding| {
            let is_fixed = !binding.is_mut && !binding.is_ref && !self.is_deferred;
            self.scopes.bind(&binding.name, is_fixed.then_some(self.pattern_count));
        });
    }

    fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }
}

struct Mend<'a> {
    assigned: &'a FxHashMap<Variable, Span>,
    pattern_count: usize,
}

impl Visitor for Mend<'_> {
    fn bind(&mut self, pattern: &mut Pattern) {
        self.pattern_count += 1;
        pattern.for_each_binding(&mut |binding| {
            binding.is_mut |=
                self.assigned.contains_key(&(self.pattern_count, binding.name.clone()));
        });
    }
}
