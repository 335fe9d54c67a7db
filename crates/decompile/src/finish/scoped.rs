//! Which spans and addresses have to be `scoped`.
//!
//! C# takes the life of such a variable from its first value. If a later one refers to the stack,
//! the declaration has to say so.

use ilkit_types::Type;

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
    // Those that start on the stack are known by their first values. Each round adds a variable.
    let (mut on_stack, mut late) = (Vec::new(), Vec::new());
    while let Some(&(var, ..)) =
        stores.iter().find(|it| !on_stack.contains(&it.0) && refers(cx, it.2, &on_stack))
    {
        on_stack.push(var);
    }
    for &var in &on_stack {
        let is_told = stores.iter().any(|&(other, is_first, value)| {
            other == var && is_first && refers(cx, value, &on_stack)
        });
        late.extend((!is_told).then_some(var));
    }
    late.into_iter().for_each(|var| variables[var].is_scoped = true);
}

/// Whether C# takes a value for one that may refer to the stack.
fn refers(cx: &Context, value: &Expr, on_stack: &[Var]) -> bool {
    let is_kept = |(index, operand): (usize, &Expr)| match value.kind {
        // A method cannot keep the address of its receiver, or of an `out` argument.
        Kind::Call(_) | Kind::Property(_)
            if operand.kind == Kind::Address
                && matches!(cx.passing_in(value, index), Passing::Value | Passing::Out) =>
        {
            refers(cx, &operand.args[0], on_stack)
        }
        _ => refers(cx, operand, on_stack),
    };
    match value.kind {
        Kind::StackAlloc(_) => true,
        Kind::Var(var) => on_stack.contains(&var),
        Kind::Address => {
            holder_of(&value.args[0]).is_some()
                || value.args[0].args.iter().any(|it| refers(cx, it, on_stack))
        }
        _ => {
            (cx.referent(value.ty).is_some() || cx.is_byref_like(value.ty))
                && value.args.iter().enumerate().any(is_kept)
        }
    }
}
