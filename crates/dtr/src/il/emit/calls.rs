//! Calls, and the record of where the program is, which a panic reports.

use ilkit_diagnostic::Span;

use super::method::MethodWriter;
use crate::Result;
use crate::il::typed::{Callee, Node, Op};
use crate::il::types::{Head, Ty};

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
            return attempt.into_iter().for_each(|it| {
                self.lines(&format!("ldc.i4 {}; call void 'attempt'(int32)", it as u8))
            });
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

    pub(super) fn any_call(&mut self, node: &Node) -> Result<()> {
        if let Op::Call(callee) = &node.op {
            self.arguments(0, &node.children)?;
            return self.call(callee, node.span).map(drop);
        }
        let (closure, arguments) = node.children.split_first().expect("something is called");
        let Some(Head::Closure(number)) = closure.ty.head() else {
            unreachable!("only closures are called as values")
        };
        if self.emitter.captures(number).is_stateful {
            self.borrow_mut(closure)?
        } else {
            self.peek(closure)?
        }
        self.arguments(1, arguments)?;
        let method = self.emitter.closure(number, node.span)?;
        self.line(format_args!("call {}", method.reference));
        self.site = None;
        Ok(())
    }

    /// Calls a function whose arguments have been pushed. Returns its output, if it has a body.
    pub(super) fn call(&mut self, callee: &Callee, span: Span) -> Result<Ty> {
        let callee = self.emitter.program.select(callee, span)?;
        let syntax = self.emitter.program.declarations.syntax(callee.declaration)?;
        if let Some(template) = syntax.function().and_then(|function| function.il.as_ref()) {
            for instruction in template.split(';').map(str::trim).filter(|it| !it.is_empty()) {
                let mut instruction = instruction.replace(
                    "{Math}",
                    if callee.generics[0].is(Head::F32) { "MathF" } else { "Math" },
                );
                for (name, ty) in syntax.names.iter().zip(callee.generics.iter()) {
                    let hole = format!("{{{name}}}");
                    if instruction.contains(&hole) {
                        instruction = instruction.replace(&hole, &self.layout(ty, span)?.il);
                    }
                }
                self.line(instruction);
            }
            return Ok(Ty::unit());
        }
        let method = self.emitter.function(callee, span)?;
        if method.is_users {
            self.site = None
        } else {
            self.mark(span, None)
        }
        self.line(format_args!("call {}", method.reference));
        Ok(method.output.clone())
    }

    /// Calls a method of a trait of the library. `types` are `Self` and the trait's arguments.
    pub(super) fn call_member(
        &mut self,
        interface: &str,
        name: &str,
        types: Vec<Ty>,
        span: Span,
    ) -> Result<Ty> {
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
