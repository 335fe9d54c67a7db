//! Gives variables their Rust names: `i__2` is `i` again, and a leftover `TEMP_3` is `temp_3`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::names::{Scopes, is_temporary, without_suffix};
use crate::model::visit::{Access, Visitor, walk_function};
use crate::model::{Binding, Expr, ExprKind, Function, Pattern};

/// `undeclared` are the variables that the listing did not declare, as it does all but temporaries.
pub(super) fn restore_names(function: &mut Function, undeclared: FxHashSet<String>) {
    let mut survey = Survey { undeclared, ..Survey::default() };
    walk_function(&mut survey, function);
    let Survey { mut preferred, clashing, .. } = survey;
    preferred.retain(|name, _| !clashing.contains(name));
    if !preferred.is_empty() {
        walk_function(&mut Renamer(&preferred), function);
    }
}

/// Finds the variables that have a better name, and those that would then hide another or be hidden.
#[derive(Default)]
struct Survey {
    undeclared: FxHashSet<String>,
    /// Keyed by the preferred name.
    scopes: Scopes<String>,
    preferred: FxHashMap<String, String>,
    clashing: FxHashSet<String>,
}

impl Visitor for Survey {
    fn mention(&mut self, expr: &mut Expr, _: Access) {
        let name = expr.as_name().unwrap_or_default();
        let key = self.preferred.get(name).map_or(name, String::as_str);
        for nearer in self.scopes.all(key).iter().rev().take_while(|nearer| *nearer != name) {
            self.clashing.insert(if nearer == key { name.to_owned() } else { nearer.clone() });
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        pattern.for_each_binding(&mut |Binding { name, .. }| {
            let is_leftover = is_temporary(name) && self.undeclared.contains(name);
            let preferred =
                if is_leftover { name.to_lowercase() } else { without_suffix(name).to_owned() };
            self.scopes.bind(&preferred, name.clone());
            if preferred != *name {
                self.preferred.insert(name.clone(), preferred);
            }
        });
    }

    fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }
}

pub(super) struct Renamer<'a>(pub(super) &'a FxHashMap<String, String>);

impl Renamer<'_> {
    fn rename(&self, name: &mut String) {
        if let Some(renamed) = self.0.get(name) {
            name.clone_from(renamed);
        }
    }
}

impl Visitor for Renamer<'_> {
    fn mention(&mut self, expr: &mut Expr, _: Access) {
        if let ExprKind::Name(name) = &mut expr.kind {
            self.rename(name);
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        pattern.for_each_binding(&mut |binding| self.rename(&mut binding.name));
    }
}
