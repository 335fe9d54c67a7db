//! The names of one function. DTR has one namespace, so a second `i` becomes `i__2`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::names::{self, Scopes};
use crate::model::visit::{Access, Visitor, walk_function};
use crate::model::{BinaryOp, Expr, ExprKind, Function, Operator, Pattern, UnaryOp};

pub(super) struct Variables {
    /// For each name in the source, how many things have borne it.
    bearers: FxHashMap<String, u32>,
    temporary_count: u32,
    /// The variables that are sure to be integers.
    integers: FxHashSet<String>,
}

impl Variables {
    /// Renames the variables of `function` so that no two are alike, nor like anything it uses.
    pub(super) fn of(function: &mut Function) -> Self {
        let mut free = FreeNames::default();
        walk_function(&mut free, function);
        let mut renamer = Renamer { bearers: free.found, scopes: Scopes::default() };
        walk_function(&mut renamer, function);
        let mut variables =
            Self { bearers: renamer.bearers, temporary_count: 0, integers: FxHashSet::default() };
        for parameter in &function.parameters {
            if parameter.ty.as_deref().is_some_and(is_integer_type) {
                variables.note_integer(&parameter.pattern);
            }
        }
        variables
    }

    pub(super) fn temporary(&mut self, purpose: &str) -> String {
        loop {
            self.temporary_count += 1;
            let name = format!("{purpose}_{}", self.temporary_count);
            if !self.bearers.contains_key(&name) {
                return name;
            }
        }
    }

    pub(super) fn is_temporary(&self, name: &str) -> bool {
        names::is_temporary(name) && !self.bearers.contains_key(names::without_suffix(name))
    }

    pub(super) fn note_type(&mut self, pattern: &Pattern, value: Option<&Expr>) {
        let (pattern, ty) = pattern.split_type();
        if ty.map_or_else(|| value.is_some_and(|value| self.is_integer(value)), is_integer_type) {
            self.note_integer(pattern);
        }
    }

    pub(super) fn note_integer(&mut self, pattern: &Pattern) {
        self.integers.extend(pattern.as_variable().map(|binding| binding.name.clone()));
    }

    /// Whether the syntax alone shows that a range's bound is an integer, and not a character.
    pub(super) fn is_integer(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Literal(text) => {
                text.starts_with(|first: char| first.is_ascii_digit()) && !text.contains('.')
            }
            ExprKind::Name(name) => self.integers.contains(name),
            ExprKind::Apply(Operator::Cast(ty), _) => is_integer_type(ty),
            ExprKind::Apply(Operator::Method(name), _) => name == "len",
            ExprKind::Apply(Operator::Unary(UnaryOp::Negate), operands) => {
                self.is_integer(&operands[0])
            }
            ExprKind::Apply(Operator::Binary(operator), operands) => {
                matches!(
                    operator,
                    BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide
                ) && operands.iter().any(|operand| self.is_integer(operand))
            }
            _ => false,
        }
    }
}

fn is_integer_type(ty: &str) -> bool {
    names::INTEGER_TYPES.contains(&ty)
}

/// Finds the names that are no variable's: functions, constants and statics.
#[derive(Default)]
struct FreeNames {
    scopes: Scopes<()>,
    found: FxHashMap<String, u32>,
}

impl Visitor for FreeNames {
    fn mention(&mut self, expr: &mut Expr, access: Access) {
        let Some(name) = expr.as_name().filter(|name| self.scopes.get(name).is_none()) else {
            return;
        };
        self.found.insert(name.to_owned(), 1);
        // In DTR, to assign to a name is to make it a variable.
        if access >= Access::Update {
            *expr = Expr::path(name, expr.span);
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        pattern.for_each_binding(&mut |binding| self.scopes.bind(&binding.name, ()));
    }

    fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }
}

struct Renamer {
    bearers: FxHashMap<String, u32>,
    /// The new name of each variable in scope.
    scopes: Scopes<String>,
}

impl Visitor for Renamer {
    fn mention(&mut self, expr: &mut Expr, _: Access) {
        if let ExprKind::Name(name) = &mut expr.kind
            && let Some(renamed) = self.scopes.get(name)
        {
            name.clone_from(renamed);
        }
    }

    fn bind(&mut self, pattern: &mut Pattern) {
        // The alternatives of a pattern bind the same variables.
        let mut renamed: FxHashMap<String, String> = FxHashMap::default();
        pattern.for_each_binding(&mut |binding| {
            let name = std::mem::take(&mut binding.name);
            let unique = renamed.entry(name).or_insert_with_key(|name| {
                let count = self.bearers.entry(name.clone()).or_default();
                *count += 1;
                let is_plain = *count == 1 && names::without_suffix(name) == name;
                if is_plain { name.clone() } else { format!("{name}__{count}") }
            });
            binding.name.clone_from(unique);
        });
        for (name, unique) in renamed {
            self.scopes.bind(&name, unique);
        }
    }

    fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }
}
