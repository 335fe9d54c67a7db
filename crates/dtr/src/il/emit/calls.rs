//! Calls, and the record of where the program is, which a panic reports.

use ilkit_diagnostic::Span;

use super::Method;
use super::method::MethodWriter;
use crate::Result;
use crate::il::declarations::syntax::Function;
use crate::il::typed::{Callee, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;

/// An operation that can overflow. `runtime.il` knows each by its number.
#[derive(Clone, Copy)]
pub(super) enum Attempt {
    Add = 1,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    ShiftLeft,
    ShiftRight,
}

impl MethodWriter<'_, '_> {
    /// Records the place in the user's code, and what is attempted there, as one number: the line,
    /// three digits of column, and a digit for the attempt.
    pub(super) fn mark(&mut self, span: Span, attempt: Option<Attempt>) {
        if !self.is_users {
            if let Some(attempt) = attempt {
                self.lines(&format!("ldc.i4 {}; call void 'attempt'(int32)", attempt as u8));
            }
            return;
        }
        let position = self.emitter.sources.position(span.file, span.start);
        let site = u64::from(position.line) * 10_000
            + u64::from(position.column.min(999)) * 10
            + attempt.map_or(0, |it| it as u64);
        if self.site.replace(site) != Some(site) || attempt.is_some() {
            self.line(format_args!("ldc.i8 {site} // {}:{}", position.line, position.column));
            self.line("stsfld int64 Statics::site");
        }
    }

    /// Pushes `arguments`, above `first` that are there already.
    fn arguments(&mut self, first: usize, arguments: &[Node]) -> Result<()> {
        (first..)
            .zip(arguments)
            .try_for_each(|(count, argument)| self.holding(count, |this| this.value(argument)))
    }

    /// Returns whether a value is left on the stack.
    pub(super) fn any_call(&mut self, node: &Node) -> Result<bool> {
        self.check_loans(node)?;
        if let Op::Call(callee) = &node.op {
            self.arguments(0, &node.children)?;
            return self.call(callee, node.span);
        }
        let (function, arguments) = node.children.split_first().expect("something is called");
        let (method, is_stateful) = match function.ty.head() {
            Some(Head::Closure(number)) => (
                self.emitter.closure(number, node.span)?,
                self.emitter.captures(number).is_stateful,
            ),
            _ => (self.emitter.call_dispatcher(&function.ty, node.span)?, false),
        };
        if is_stateful {
            self.borrow_mut(function)?
        } else {
            self.peek(function)?
        }
        self.arguments(1, arguments)?;
        Ok(self.call_method(&method, node.span))
    }

    /// A `&mut dyn` that is made for an argument points into this frame, so the call must have no
    /// way to keep it.
    fn check_loans(&mut self, call: &Node) -> Result<()> {
        let declarations = &self.emitter.program.declarations;
        let is_loan = |argument: &&Node| match (&argument.op, &argument.children[..]) {
            (Op::BorrowMut, [Node { op: Op::Call(callee), .. }]) => {
                callee.declaration == declarations.standard("lend")
            }
            _ => false,
        };
        let Some(loan) = call.children.iter().find(is_loan) else { return Ok(()) };
        let erased = loan.children[0].ty.head().expect("the type is known");
        let mut may_keep =
            call.ty.mentions(erased) || self.layout(&call.ty, call.span)?.is_stack_only;
        for argument in call.children.iter().filter(|it| it.ty.is(Head::RefMut)) {
            may_keep |= self.layout(&argument.ty.arguments()[0], call.span)?.is_stack_only;
        }
        if may_keep {
            return Err(
                unsupported("making a `&mut dyn` for a call that may keep it", loan.span).into()
            );
        }
        Ok(())
    }

    /// Calls a function whose arguments have been pushed. Returns whether it leaves a value.
    pub(super) fn call(&mut self, callee: &Callee, span: Span) -> Result<bool> {
        let callee = self.emitter.program.select(callee, span)?;
        let syntax = self.emitter.program.declarations.syntax(callee.declaration)?;
        let Some(Function { il: Some(template), output, .. }) = syntax.function() else {
            let method = self.emitter.function(callee, span)?;
            return Ok(self.call_method(&method, span));
        };
        if template == "{clone}" {
            return self.clone_captures(&callee.generics[0], span).map(|()| true);
        }
        let mut instructions =
            template.replace("{size}", if callee.generics[0].is(Head::F32) { "4" } else { "8" });
        for (name, ty) in syntax.names.iter().zip(callee.generics.iter()) {
            let hole = format!("{{{name}}}");
            if instructions.contains(&hole) {
                instructions = instructions.replace(&hole, &self.layout(ty, span)?.il);
            }
        }
        if instructions.contains("{number}") {
            let number = self.emitter.erasure_number(&callee, span);
            instructions = instructions.replace("{number}", &number.to_string());
        }
        self.lines(&instructions);
        Ok(output.is_some())
    }

    fn call_method(&mut self, method: &Method, span: Span) -> bool {
        if method.is_users {
            self.site = None
        } else {
            self.mark(span, None)
        }
        self.line(format_args!("call {}", method.reference));
        method.has_output
    }

    /// Calls a method of a trait of the library. `types` are `Self` and the trait's arguments.
    pub(super) fn call_member(
        &mut self,
        interface: &str,
        name: &str,
        types: Vec<Ty>,
        span: Span,
    ) -> Result<bool> {
        let declarations = &self.emitter.program.declarations;
        let member = declarations
            .member(declarations.standard(interface), name)
            .expect("the library's trait has the method");
        let callee = self.emitter.program.callee(member, types, span)?;
        self.call(&callee, span)
    }

    /// Calls a function of the library, with these generic arguments.
    pub(super) fn call_function(&mut self, name: &str, types: &[Ty], span: Span) -> Result<()> {
        let function = self.emitter.program.declarations.standard(name);
        let generics = [Ty::unit()].into_iter().chain(types.iter().cloned()).collect();
        let callee = self.emitter.program.callee(function, generics, span)?;
        self.call(&callee, span).map(drop)
    }
}
