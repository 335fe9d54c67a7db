//! The body of a method: its code, or a hole with its IL, or the steps from the one to the other.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{Instruction, Operand};
use ilkit_types::{Member, Method};

use super::Writer;
use crate::finish::{finish, name_parameters};
use crate::ir::*;
use crate::print::Code;
use crate::unit::{Step, Unit};
use crate::{Failure, Result};

impl Writer<'_> {
    /// Decompiles a method, and makes its variables the ones in hand. None if it has no body.
    pub(super) fn body_of(&mut self, method: Method) -> Option<Function> {
        if matches!(self.cx.body(method), Ok(None)) {
            return None;
        }
        self.bodies += 1;
        let function = self.attempt(method, false).or_else(|_| self.attempt(method, true));
        Some(function.unwrap_or_else(|failure| self.hole(method, &failure)))
    }

    fn attempt(&mut self, method: Method, is_plain: bool) -> Result<Function> {
        let mut unit = Unit::new(self.cx, method, is_plain);
        let function = unit.decompile()?;
        self.code = Code::new(method, unit.variables, is_plain);
        if !is_plain
            && self.cx.input.index(self.cx).has_anonymous_types
            && self.needs_to_name_anonymous(&function)
        {
            return Err(Failure::new("it needs the name of an anonymous type"));
        }
        self.absorbed.extend(unit.absorbed);
        if unit.keeps_frames {
            let name = self.cx.method_path(method);
            self.needs.faults.insert(format!(
                "C# cannot make the tail calls of `{name}`, so it throws if they fill the stack"
            ));
        }
        Ok(function)
    }

    fn needs_to_name_anonymous(&mut self, function: &Function) -> bool {
        let mut has_any = false;
        walk_exprs(&function.body, &mut |node| has_any = has_any || self.cx.is_anonymous(node.ty));
        if !has_any {
            return false;
        }
        let needs = std::mem::take(&mut self.needs);
        self.names_anonymous = false;
        self.aside(|printer| _ = printer.block(&function.body));
        self.needs = needs;
        self.names_anonymous
    }

    /// A method's parameters alone.
    pub(super) fn without_body(&mut self, method: Method) -> Function {
        let mut unit = Unit::new(self.cx, method, true);
        let (_, parameters) = unit.declare_arguments(method, Vec::new());
        let function = Function {
            method,
            parameters,
            result: self.cx.signature(method).returns,
            body: Vec::new(),
        };
        name_parameters(self.cx, &mut unit.variables, &function);
        self.code = Code::new(method, unit.variables, true);
        function
    }

    /// A body that says why it is missing, shows the IL, and throws.
    pub(super) fn hole(&mut self, method: Method, Failure(reason): &Failure) -> Function {
        let cx = self.cx;
        self.holes.push(Diagnostic::warning(format!(
            "cannot decompile `{}`: {reason}",
            cx.method_path(method)
        )));
        let mut body = vec![Stmt::Comment(format!("ilkit cannot decompile this method: {reason}"))];
        if let Ok(Some(code)) = cx.body(method) {
            let instructions = code.instructions().map_while(std::result::Result::ok);
            body.extend(
                instructions.map(|it| Stmt::Comment(self.describe(method, &it, code.code))),
            );
            body.extend(code.clauses.iter().map(|clause| {
                let (protected, handler) = (&clause.protected, &clause.handler);
                let from = protected.start;
                let to = protected.end;
                let start = handler.start;
                let end = handler.end;
                Stmt::Comment(format!(
                    ".try IL_{from:04x} to IL_{to:04x} handler IL_{start:04x} to IL_{end:04x}"
                ))
            }));
        }
        let made = cx.new_exception("NotImplementedException", None);
        body.push(Stmt::Expr(Expr::effect(Kind::Throw, [made])));
        Function { body, ..self.without_body(method) }
    }

    fn describe(&self, method: Method, instruction: &Instruction, code: &[u8]) -> String {
        let cx = self.cx;
        let label = |offset| format!("IL_{offset:04x}");
        let operand = match instruction.operand() {
            Operand::None => String::new(),
            Operand::Integer(value) => value.to_string(),
            Operand::Float32(value) => value.to_string(),
            Operand::Float64(value) => value.to_string(),
            Operand::Argument(index) | Operand::Local(index) => index.to_string(),
            Operand::Target(target) => label(target),
            Operand::Switch(switch) => {
                format!("({})", switch.targets(code).map(label).collect::<Vec<_>>().join(", "))
            }
            Operand::Token(token) => match (
                token.user_string().map(|id| cx.image(cx.module).user_string(id)),
                cx.resolve(method, token),
            ) {
                (Some(Ok(text)), _) => {
                    format!("{:?}", String::from_utf16_lossy(&text.units().collect::<Vec<_>>()))
                }
                (_, Ok(Member::Type(ty))) => cx.type_name(ty),
                (_, Ok(Member::Method(method))) => cx.describe_method(method),
                (_, Ok(Member::Field(field))) => cx.describe_field(field),
                _ => format!("{:#010x}", token.0),
            },
        };
        format!("{}: {} {operand}", label(instruction.offset), instruction.opcode.mnemonic())
            .trim_end()
            .to_owned()
    }

    /// The body after each pass that changes how it reads.
    pub(super) fn steps(&mut self, method: Method) {
        let cx = self.cx;
        let mut unit = Unit::new(cx, method, false);
        unit.steps = Some(Vec::new());
        self.bodies += 1;
        let outcome = unit.decompile();
        let mut last = String::new();
        for Step { pass, body, mut variables } in unit.steps.take().into_iter().flatten() {
            let is_parameter = |&var: &Var| variables[var].origin == Origin::Parameter;
            let parameters = variables
                .ids()
                .filter(is_parameter)
                .take(cx.signature(method).parameters.len())
                .collect();
            let result =
                outcome.as_ref().map_or(cx.signature(method).returns, |function| function.result);
            let mut function = Function { method, parameters, result, body };
            // What C# cannot say is shown all the same.
            _ = finish(cx, &mut variables, &mut function);
            self.code = Code::new(method, variables, false);
            let text = self.aside(|printer| _ = printer.block(&function.body));
            if text != last {
                self.put_if(!last.is_empty(), "\n").comment(&format!("after {pass}"));
                self.put(&text);
                last = text;
            }
        }
        if let Err(failure) = outcome {
            let hole = self.hole(method, &failure);
            self.block(&hole.body);
        }
    }
}
