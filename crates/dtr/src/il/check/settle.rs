//! The end of inference: defaults for what is still open, and known types written everywhere.

use std::rc::Rc;

use ilkit_diagnostic::Span;

use super::Checker;
use crate::Result;
use crate::il::program::Program;
use crate::il::typed::{Body, Node, Op};
use crate::il::types::{Head, Inference, Ty};
use crate::il::unknown_type;

/// What the program had before this function was checked.
pub(super) struct Start {
    unknowns: u32,
    locals: usize,
    closures: usize,
}

impl Start {
    pub(super) fn of(program: &Program) -> Self {
        Self {
            unknowns: program.inference.count(),
            locals: program.locals.len(),
            closures: program.closures.len(),
        }
    }
}

impl Checker<'_> {
    pub(super) fn settle(mut self, mut body: Body) -> Result<Body> {
        self.solve()?;
        while self.guess()? {}
        (self.start.unknowns..self.program.inference.count())
            .for_each(|it| self.program.inference.apply_default(it));
        self.solve()?;
        if let Some(&(_, span)) = self.goals.pending().next() {
            return Err(unknown_type(span).into());
        }
        let Program { inference, locals, closures, .. } = self.program;
        settle_body(inference, &mut body)?;
        for (number, closure) in closures.iter_mut().enumerate().skip(self.start.closures) {
            let closure = Rc::get_mut(closure)
                .expect("nothing holds a closure of a function that is being checked");
            settle_body(inference, &mut closure.body)?;
            // It outlives the variables that it captures, so it cannot have borrowed them.
            closure.is_move |= body.output.mentions(Head::Closure(number));
        }
        locals[self.start.locals..]
            .iter_mut()
            .for_each(|local| local.ty = inference.deep(&local.ty));
        self.program.check_types_fit(body.value.span)?;
        Ok(body)
    }
}

fn settle_body(inference: &Inference, body: &mut Body) -> Result<()> {
    settle_node(inference, &mut body.value)?;
    body.output = inference.deep(&body.output);
    if body.output.head().is_none() && body.value.ty.is(Head::Never) {
        body.output = Ty::unit();
    }
    check_known(&body.output, body.value.span)
}

fn settle_node(inference: &Inference, node: &mut Node) -> Result<()> {
    node.children.iter_mut().try_for_each(|child| settle_node(inference, child))?;
    let settled = |ty: &Ty| {
        let ty = inference.deep(ty);
        check_known(&ty, node.span).map(|()| ty)
    };
    if let Op::Call(callee) | Op::Global(callee) = &mut node.op {
        callee.generics = callee.generics.iter().map(settled).collect::<Result<_>>()?;
        callee.parameters = callee.parameters.iter().map(settled).collect::<Result<_>>()?;
    }
    node.ty = settled(&node.ty)?;
    Ok(())
}

fn check_known(ty: &Ty, span: Span) -> Result<()> {
    match ty {
        Ty::Unknown(_) => Err(unknown_type(span).into()),
        Ty::Known(_, arguments) => arguments.iter().try_for_each(|it| check_known(it, span)),
    }
}
