//! The macros of `std`.

use ilkit_diagnostic::Span;
use proc_macro2::TokenStream;
use syn::parse::ParseStream;

use super::Checker;
use super::format::host_string;
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::{BinaryOp, Expr, Precedence, names};
use crate::rust::read::Reader;
use crate::rust::write::operand;

/// The name of the macro at `path`, unless that leads outside `std`.
fn standard_name(path: &str) -> &str {
    ["std::", "core::", "alloc::"]
        .iter()
        .find_map(|root| path.trim_start_matches("::").strip_prefix(root))
        .unwrap_or(path)
}

impl Checker<'_> {
    pub(super) fn macro_call(
        &mut self,
        path: &str,
        arguments: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let name = standard_name(path);
        let ending = if name.ends_with("ln") { "\n" } else { "" };
        let (consumer, text) = match name {
            "vec" => {
                let element = self.expected_element(
                    expected,
                    Head::Declared(self.program.declarations.standard("Vec")),
                );
                ("list_of", self.array(arguments, element, span)?)
            }
            "print" | "println" => return self.printed(arguments, ending, span),
            "eprint" | "eprintln" => {
                ("Formatter::eprint", self.formatted("", arguments, ending, span)?)
            }
            "format" => ("Formatter::finish", self.formatted("", arguments, "", span)?),
            "write" | "writeln" if !arguments.is_empty() => {
                let destination = self.expression(&arguments[0], None)?;
                let text = self.formatted("", &arguments[1..], ending, span)?;
                return self.call_method(destination, "write_fmt", vec![text], &[], None, span);
            }
            "dbg" if let [value] = arguments => return self.debugged(value, expected, span),
            _ if names::is_panic_macro(name) => return self.panic(name, arguments, span),
            _ => return self.assertion(name, arguments, span),
        };
        self.call_standard(consumer, vec![text], span)
    }

    fn debugged(&mut self, written: &Expr, expected: Option<&Ty>, span: Span) -> Result<Node> {
        let value = self.expression(written, expected)?;
        let mut effects = Vec::new();
        let value = self.stored("shown", value, &mut effects);
        let text = host_string(operand(written, Precedence::Any), span);
        effects.push(self.call_standard(
            "debug_value",
            vec![text, value.clone().borrowed()],
            span,
        )?);
        Ok(value.after(effects))
    }

    fn panic(&mut self, name: &str, arguments: &[Expr], span: Span) -> Result<Node> {
        let lead = match name {
            "unreachable" => "internal error: entered unreachable code",
            "todo" => "not yet implemented",
            "unimplemented" => "not implemented",
            _ if arguments.is_empty() => "explicit panic",
            _ => "",
        };
        let separator = if lead.is_empty() || arguments.is_empty() { "" } else { ": " };
        let message = self.formatted(&format!("{lead}{separator}"), arguments, "", span)?;
        self.call_standard("Formatter::panic", vec![message], span)
    }

    fn assertion(&mut self, name: &str, arguments: &[Expr], span: Span) -> Result<Node> {
        let kind = name.strip_prefix("debug_").unwrap_or(name);
        let split =
            names::assertion_arity(kind).and_then(|arity| arguments.split_at_checked(arity));
        match split.ok_or_else(|| unsupported(&format!("the macro `{name}!`"), span))? {
            ([condition], message) => self.assert_holds(condition, message, span),
            (sides, message) => {
                let operator =
                    if kind == "assert_eq" { BinaryOp::Equal } else { BinaryOp::NotEqual };
                self.assert_comparison(operator, sides, message, span)
            }
        }
    }

    fn assert_holds(&mut self, condition: &Expr, message: &[Expr], span: Span) -> Result<Node> {
        let lead = match message {
            [] => format!("assertion failed: {}", operand(condition, Precedence::Any)),
            _ => String::new(),
        };
        let holds = self.coerced(condition, &Head::Bool.ty())?;
        let message = self.formatted(&lead, message, "", span)?;
        let failure = self.call_standard("Formatter::panic", vec![message], span)?;
        Ok(holds.choose(Node::unit(span), failure, Ty::unit()))
    }

    fn assert_comparison(
        &mut self,
        operator: BinaryOp,
        sides: &[Expr],
        message: &[Expr],
        span: Span,
    ) -> Result<Node> {
        let mut effects = Vec::new();
        let sides = [self.expression(&sides[0], None)?, self.expression(&sides[1], None)?];
        let [left, right] = sides.map(|side| {
            let ty = side.ty.clone();
            self.stored("side", side.borrowed(), &mut effects).then(Op::Dereference, ty)
        });
        let holds = self.binary(operator, left.clone(), right.clone(), span)?;
        let separator = if message.is_empty() { "" } else { ": " };
        let lead = format!("assertion `left {} right` failed{separator}", operator.symbol());
        let message = self.formatted(&lead, message, "", span)?;
        let arguments = vec![message, left.borrowed(), right.borrowed()];
        let failure = self.call_standard("Formatter::panic_comparing", arguments, span)?;
        Ok(holds.choose(Node::unit(span), failure, Ty::unit()).after(effects))
    }

    /// A macro whose arguments have travelled as text.
    pub(super) fn verbatim(
        &mut self,
        text: &str,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let reader = Reader::within(text, span);
        let call: syn::Macro = reader.parse().map_err(|_| unsupported("this syntax", span))?;
        let path = text.split('!').next().unwrap_or_default().trim();
        if standard_name(path) == "matches" {
            let parts = |input: ParseStream| {
                Ok((
                    input.parse::<syn::Expr>()?,
                    input.parse::<syn::Token![,]>()?,
                    input.parse::<TokenStream>()?,
                ))
            };
            if let Ok((value, _, pattern)) = call.parse_body_with(parts) {
                let (value, pattern) = (quote::quote!(#value), pattern.to_string());
                let expansion = format!(
                    "match ({value}) {{ {} => true, _ => false }}",
                    pattern.trim_end_matches(',')
                );
                return self
                    .expression(&Reader::within(&expansion, span).whole_expression()?, expected);
            }
        }
        let arguments = reader
            .arguments(&call)
            .ok_or_else(|| unsupported(&format!("the macro `{path}!`"), span))?;
        self.macro_call(path, &arguments, expected, span)
    }
}
