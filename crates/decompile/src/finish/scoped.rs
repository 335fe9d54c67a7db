//! Which spans and addresses have to be `scoped`.
//!
//! C# takes the life of such a variable from its first value. If a later one refers to the stack,
//! the declaration has to say so.

use ilkit_types::Type;
use rustc_hash::FxHashSet;

use crate::context::{Context, Passing};
use crate::ir::*;

pub(super) fn mark(cx: &Context, variables: &mut Variables, function: &Function) {
    let can_refer =
        |ty: Type| ty.primitive().is_none() && (cx.referent(ty).is_some() || cx.is_byref_like(ty));
    let is_local = |var: Var| {
        matches!(variables[var].origin, Origin::Local | Origin::Stack)
            && can_refer(variables[var].ty)
    };
    if !variables.ids().any(is_local) {
        return;
    }
    let mut stores = Vec::new();
    walk_exprs(&function.body, &mut |node| {
        if let (Kind::Assign, [place, value]) = (&node.kind, &node.args[..]) {
            stores.extend(
                place
                    .variable()
                    .filter(|&var| is_local(var))
                    .map(|var| (var, place.as_var().is_none(), value)),
            );
        }
    });
    let mut lives = Lives {
        cx,
        arguments: scoped_arguments(cx, variables, function),
        on_stack: FxHashSet::default(),
    };
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(var, _, value) in &stores {
            has_grown |= lives.refers(value) && lives.on_stack.insert(var);
        }
    }
    // Those that start on the stack are known by their first values.
    let told = stores.iter().filter(|&&(_, is_first, value)| is_first && lives.refers(value));
    let told: FxHashSet<Var> = told.map(|&(var, ..)| var).collect();
    lives.on_stack.difference(&told).for_each(|&var| variables[var].is_scoped = true);
}

/// The addresses that C# does not let outlive a call: a struct's `this`, and `out` parameters.
fn scoped_arguments(cx: &Context, variables: &Variables, function: &Function) -> Vec<Var> {
    let is_unscoped = |id| {
        cx.has_attribute(cx.module, id, "System.Diagnostics.CodeAnalysis", "UnscopedRefAttribute")
    };
    let is_scoped = |&var: &Var| {
        let Variable { ty, origin, is_out, .. } = variables[var];
        let is_struct = origin == Origin::This && cx.referent(ty).is_some();
        is_out || is_struct && !cx.own_row(function.method).is_some_and(is_unscoped)
    };
    variables.ids().filter(is_scoped).collect()
}

struct Lives<'l> {
    cx: &'l Context<'l>,
    arguments: Vec<Var>,
    on_stack: FxHashSet<Var>,
}

impl Lives<'_> {
    /// Whether C# takes a value for one that may refer to the stack.
    fn refers(&self, value: &Expr) -> bool {
        match value.kind {
            Kind::StackAlloc(_) => true,
            Kind::Var(var) => self.on_stack.contains(&var),
            Kind::Address => {
                holder_of(&value.args[0]).is_some()
                    || value.args[0].args.iter().any(|it| self.refers(it))
            }
            _ => {
                (self.cx.referent(value.ty).is_some() || self.cx.is_byref_like(value.ty))
                    && (0..value.args.len()).any(|index| self.passes_on(value, index))
            }
        }
    }

    /// Whether a node may refer to the stack by way of an operand.
    fn passes_on(&self, node: &Expr, index: usize) -> bool {
        let operand = &node.args[index];
        if !matches!(node.kind, Kind::Call(_) | Kind::Property(_) | Kind::New(_)) {
            return self.refers(operand);
        }
        match self.cx.passing_in(node, index) {
            // A method cannot keep the address of its receiver, or of an `out` argument.
            Passing::Value | Passing::Out if operand.kind == Kind::Address => {
                self.refers(&operand.args[0])
            }
            Passing::Ref if self.is_in_argument(operand) => true,
            _ => self.refers(operand),
        }
    }

    fn is_in_argument(&self, address: &Expr) -> bool {
        match (&address.kind, &address.args[..]) {
            (Kind::Var(var), _) => self.arguments.contains(var),
            (Kind::Address, [Expr { kind: Kind::Field(_), args, .. }]) => {
                args.iter().any(|owner| self.is_in_argument(owner))
            }
            _ => false,
        }
    }
}
