//! The last passes, which every body needs before it is C#: labels, declarations, casts and names.

mod assigned;
mod declare;
mod naming;
mod scoped;
mod scopes;

pub(crate) use self::naming::name_parameters;
use crate::context::Context;
use crate::ir::*;
use crate::{Result, tree, typing};

pub(crate) fn finish(
    cx: &Context,
    variables: &mut Variables,
    function: &mut Function,
) -> Result<()> {
    tree::make_explicit(&mut function.body);
    declare::declare(cx, variables, function)?;
    scoped::mark(cx, variables, function);
    typing::settle(cx, variables, function)?;
    naming::name(cx, variables, function);
    Ok(())
}
