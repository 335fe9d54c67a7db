//! What an instruction line means.

use std::ops::RangeBounds;

use ilkit_diagnostic::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::line::Line;
use super::operands::{argument, operand, parameter_pattern, pattern, rust_type};
use crate::Result;
use crate::listing::{Action, AttemptStep, Construct, Hints, Instruction, IterationStep};
use crate::model::{
    BinaryOp, Closure, Expr, ExprKind, Item, Operator, RangeKind, Statement, UnaryOp, names,
};
use crate::rust::read::Reader;
use crate::rust::read::Refutability::{Irrefutable, Refutable};
use crate::text::{TYPE_MARK, builtin, is_builtin, scan, usual_print_macro};

const INSTRUCTIONS: [&str; 21] = [
    "assign",
    "add",
    "subtract",
    "multiply",
    "divide",
    "modulo",
    "and",
    "or",
    "evaluate",
    "field",
    "instantiate_object",
    "try_assign",
    "print",
    "exit_with_message",
    "return",
    "jump",
    "goto",
    "break",
    "end_of_iteration_check",
    "increment",
    "label",
];

/// What the lines of a function may refer to.
pub(super) struct Context<'a> {
    /// The members of each type, in order.
    pub(super) fields: &'a FxHashMap<String, Vec<String>>,
    /// The items that the outline nests in the function, until a line places them.
    pub(super) items: Vec<Option<Item>>,
    pub(super) warnings: &'a mut Vec<Diagnostic>,
}

pub(super) fn decode(mut line: Line, context: &mut Context) -> Result<Instruction> {
    let borrows_result = line.input(0) == Some("&") && line.inputs.len() > 1;
    line.inputs.drain(..usize::from(borrows_result));
    // Any other lone `&` borrows the next input.
    line.inputs.dedup_by(|next, previous| {
        let is_borrowed = previous.bytes().all(|byte| byte == b'&');
        if is_borrowed {
            previous.to_mut().push_str(next);
        }
        is_borrowed
    });
    let hints = hints(&line)?;
    let action = Decoder { line: &line, context, borrows_result }.action(&hints)?;
    Ok(Instruction { id: line.id, action, scope: line.scope, hints, span: line.span })
}

fn hints(line: &Line) -> Result<Hints> {
    let invalid = |key: &str, value: &str| {
        Box::new(Diagnostic::error(format!("`{key}` cannot be `{value}`")).at(line.span))
    };
    let opens = line.key("opens").map(|name| {
        match Construct::NAMES.iter().find(|(known, _)| *known == name) {
            Some(&(_, construct)) => Ok(construct),
            None => Err(invalid("opens", name)),
        }
    });
    let semicolon =
        line.key("semicolon").map(|value| value.parse().map_err(|_| invalid("semicolon", value)));
    Ok(Hints {
        opens: opens.transpose()?,
        label: line.key("label").map(|label| format!("'{}", label.trim_start_matches('\''))),
        yields: line.key("yields").map(str::to_owned),
        semicolon: semicolon.transpose()?,
    })
}

struct Decoder<'a, 'b> {
    line: &'a Line<'a>,
    context: &'a mut Context<'b>,
    borrows_result: bool,
}

impl<'a> Decoder<'a, '_> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.line.span)
    }

    /// Checks the number of inputs after the first `skipped`, which name what is done.
    fn expect(&self, skipped: usize, counts: impl RangeBounds<usize>) -> Result<()> {
        let count = self.line.inputs.len().saturating_sub(skipped);
        if counts.contains(&count) && self.line.inputs.len() >= skipped {
            return Ok(());
        }
        let name =
            skipped.checked_sub(1).and_then(|last| self.line.input(last)).unwrap_or(self.line.name);
        let wanted = if (0..count).any(|fewer| counts.contains(&fewer)) { "many" } else { "few" };
        Err(self.error(format!("too {wanted} inputs for `{name}`")).into())
    }

    fn text(&self, position: usize) -> &'a str {
        &self.line.inputs[position]
    }

    fn operand(&self, position: usize) -> Result<Expr> {
        operand(self.text(position), self.line.span)
    }

    fn operands(&self, first: usize) -> Result<Vec<Expr>> {
        (first..self.line.inputs.len()).map(|position| self.operand(position)).collect()
    }

    fn macro_arguments(&self, first: usize) -> Result<Vec<Expr>> {
        self.line.inputs[first..].iter().map(|text| argument(text, self.line.span)).collect()
    }

    /// `operator` on the inputs from `first`, which must be `count` in number.
    fn apply(&self, operator: Operator, first: usize, count: usize) -> Result<Expr> {
        self.expect(first, count..=count)?;
        self.apply_to_all(operator, first)
    }

    fn apply_to_all(&self, operator: Operator, first: usize) -> Result<Expr> {
        Ok(Expr::apply(operator, self.operands(first)?, self.line.span))
    }

    fn number<T: std::str::FromStr>(&self, position: usize, what: &str) -> Result<T> {
        Ok(self
            .text(position)
            .parse()
            .map_err(|_| self.error(format!("expected {what}, found `{}`", self.text(position))))?)
    }

    fn quoted(&self, text: &str) -> Result<String> {
        Ok(scan::unquote(text)
            .ok_or_else(|| self.error(format!("expected a string, found `{text}`")))?)
    }

    fn target_text(&self) -> Result<&'a str> {
        Ok(self
            .line
            .target
            .as_deref()
            .ok_or_else(|| self.error("this instruction needs an `assign`"))?)
    }

    fn target(&self) -> Result<Expr> {
        let target = operand(self.target_text()?, self.line.span)?;
        if !target.is_assignable() {
            return Err(self.error("this cannot be assigned to").into());
        }
        Ok(target)
    }

    fn action(&mut self, hints: &Hints) -> Result<Action> {
        let (span, count) = (self.line.span, self.line.inputs.len());
        let condition = || {
            self.expect(0, 1..=2).and_then(|()| (count == 2).then(|| self.operand(0)).transpose())
        };
        let iterate = |step| {
            self.expect(0, 2..=2)?;
            Ok(Action::Iterate {
                step,
                item: pattern(self.text(0), Irrefutable, span)?,
                iterator: self.operand(1)?,
            })
        };
        match self.line.name {
            "jump" => Ok(Action::Jump {
                condition: condition()?,
                scope: self.number(count - 1, "a scope")?,
            }),
            "goto" => Ok(Action::Goto {
                condition: condition()?,
                target: self.text(count - 1).to_owned(),
            }),
            "break" => self.expect(0, 0..=0).map(|()| Action::Break),
            "label" => self.expect(0, 1..=1).map(|()| Action::Label(self.text(0).to_owned())),
            "end_of_iteration_check" => iterate(IterationStep::Check(self.target()?)),
            "increment" => iterate(IterationStep::Increment),
            "return" => {
                self.expect(0, 0..=1)?;
                let value = self.operands(0)?.pop().map(|value| Box::new(self.result(value)));
                Ok(Action::Run(Expr::new(ExprKind::Return(value), span).statement()))
            }
            "assign" if count == 0 => self.declaration(self.target_text()?, None).map(Action::Run),
            "assign" if count == 1 && self.line.target.is_none() => {
                self.declaration(self.text(0), None).map(Action::Run)
            }
            _ => match self.special()? {
                Some(action) => Ok(action),
                None => {
                    let value = self.value()?;
                    self.context.warnings.extend(misplaced_field(self.line, &value));
                    self.store(self.result(value), hints).map(Action::Run)
                }
            },
        }
    }

    fn result(&self, value: Expr) -> Expr {
        if self.borrows_result { value.prefixed(UnaryOp::Borrow) } else { value }
    }

    /// The built-ins that are not expressions.
    fn special(&mut self) -> Result<Option<Action>> {
        let span = self.line.span;
        let attempt = |step| -> Result<Action> {
            self.expect(1, 1..=1)?;
            Ok(Action::Attempt { step, value: self.operand(1)?, target: self.target()? })
        };
        Ok(Some(match self.line.input(0).filter(|_| self.line.name == "evaluate") {
            Some("start") => {
                self.expect(1, 1..=1)?;
                let item = pattern(self.target_text()?, Irrefutable, span)?;
                Action::Iterate { step: IterationStep::Start, item, iterator: self.operand(1)? }
            }
            Some(builtin::IS_FAILURE) => attempt(AttemptStep::IsFailure)?,
            Some(builtin::FAILURE) => attempt(AttemptStep::Failure)?,
            Some(builtin::SUCCESS) => attempt(AttemptStep::Success)?,
            Some(builtin::CLOSURE | builtin::DEFERRED) => self.closure()?,
            Some(builtin::ATTRIBUTES) => {
                self.expect(1, 1..=1)?;
                Action::Run(Statement::Attributes(self.quoted(self.text(1))?, span))
            }
            Some(builtin::ITEM) => {
                self.expect(1, 1..=1)?;
                let number: usize = self.number(1, "the number of an item")?;
                let item = self.context.items.get_mut(number).and_then(Option::take);
                let missing = || {
                    self.error(format!("the outline has no item {number} left in this function"))
                };
                Action::Run(Statement::Item(Box::new(item.ok_or_else(missing)?)))
            }
            _ => return Ok(None),
        }))
    }

    fn closure(&self) -> Result<Action> {
        self.expect(1, 1..)?;
        let span = self.line.span;
        let parameters = self.line.inputs[2..].iter().map(|text| parameter_pattern(text, span));
        let closure = Closure {
            keywords: self
                .line
                .key("keywords")
                .map(|text| self.quoted(text))
                .transpose()?
                .unwrap_or_default(),
            parameters: Some(parameters.collect::<Result<_>>()?)
                .filter(|_| self.text(0) == builtin::CLOSURE),
            output: self.line.key("output").map(|ty| rust_type(ty, span)).transpose()?,
            body: Vec::new(),
        };
        Ok(Action::Closure { target: self.target()?, closure, scope: self.number(1, "a scope")? })
    }

    fn store(&self, mut value: Expr, hints: &Hints) -> Result<Statement> {
        let Some(target) = self.line.target.as_deref() else {
            return Ok(Statement::Expr {
                has_semicolon: hints.semicolon.unwrap_or(!value.is_block_like()),
                expr: value,
            });
        };
        let is_pattern = || {
            scan::split_at(target, TYPE_MARK).is_some()
                || target.starts_with("mut ")
                || target.ends_with(')') && !target.contains(['*', '.'])
        };
        let place = match self.line.key("declare") {
            Some("let" | "mut") => return self.declaration(target, Some(value)),
            None if is_pattern() => return self.declaration(target, Some(value)),
            Some("no") if names::is_identifier(target) => Expr::path(target, self.line.span),
            Some("no") | None => self.target()?,
            Some(other) => {
                return Err(self
                    .error(format!("`declare` is `let`, `mut` or `no`, not `{other}`"))
                    .into());
            }
        };
        if let ExprKind::Apply(Operator::Binary(operator), operands) = &mut value.kind
            && self.line.inputs.iter().rev().nth(1).is_some_and(|left| left == target)
            && !operator.is_comparison()
        {
            return Ok(place.assign(Some(*operator), operands.remove(1)));
        }
        Ok(place.assign(None, value))
    }

    fn declaration(&self, target: &str, value: Option<Expr>) -> Result<Statement> {
        let span = self.line.span;
        let is_mut = self.line.key("declare") == Some("mut");
        let mut pattern = pattern(target, Irrefutable, span)?;
        pattern.for_each_binding(&mut |binding| binding.is_mut |= is_mut);
        Ok(Statement::Let { pattern, value, otherwise: None, span })
    }

    fn value(&self) -> Result<Expr> {
        match self.line.name {
            "assign" | "field" => self.expect(0, 1..=1).and_then(|()| self.operand(0)),
            "evaluate" => self.expect(0, 1..).and_then(|()| self.evaluation()),
            "instantiate_object" => self.expect(0, 1..).and_then(|()| self.object()),
            "try_assign" => {
                self.expect(0, 2..=2)?;
                Ok(self.operand(0)?.matches(pattern(self.text(1), Refutable, self.line.span)?))
            }
            "print" => self.macro_call(usual_print_macro),
            "exit_with_message" => self.macro_call(|_| Some("panic")),
            "unknown_macro" => Err(self
                .error("the tool that wrote this line did not record which macro it calls")
                .into()),
            name => match BinaryOp::from_dtr_name(name) {
                Some(operator) => self.apply(Operator::Binary(operator), 0, 2),
                None => Err(self
                    .error(format!("unknown instruction `{name}`"))
                    .suggesting(name, INSTRUCTIONS)
                    .into()),
            },
        }
    }

    fn macro_call(&self, usual: fn(&[Expr]) -> Option<&'static str>) -> Result<Expr> {
        let (mut arguments, span) = (self.macro_arguments(0)?, self.line.span);
        let name = self.line.key("macro").or(usual(&arguments));
        arguments.splice(0..0, name.is_none().then(|| Expr::literal("\"{}\"", span)));
        Ok(Expr::apply(Operator::Macro(name.unwrap_or("println").to_owned()), arguments, span))
    }

    fn evaluation(&self) -> Result<Expr> {
        let (function, span) = (self.text(0), self.line.span);
        match function {
            "!" => self.apply(Operator::Unary(UnaryOp::Not), 1, 1),
            "-" => self.apply(Operator::Unary(UnaryOp::Negate), 1, 1),
            "index" => self.apply(Operator::Index, 1, 2),
            "repeat" => self.apply(Operator::Repeat, 1, 2),
            builtin::REPEAT_LIST => self.apply(Operator::RepeatList, 1, 2),
            builtin::INCLUSIVE_RANGE => self.apply(Operator::Range(RangeKind::INCLUSIVE), 1, 2),
            builtin::AWAIT => self.apply(Operator::Await, 1, 1),
            builtin::ABSURD => self.apply(Operator::Absurd, 1, 1),
            builtin::DISCARD => self.expect(1, 1..=1).and_then(|()| self.operand(1)),
            builtin::CAST => {
                self.expect(1, 2..=2)?;
                Ok(self.operand(1)?.then(Operator::Cast(rust_type(self.text(2), span)?)))
            }
            builtin::VERBATIM => {
                self.expect(1, 1..=1)?;
                self.verbatim(self.quoted(self.text(1))?)
            }
            _ if is_builtin(function) => match BinaryOp::from_dtr_name(function) {
                Some(operator) => self.apply(Operator::Binary(operator), 1, 2),
                None => Err(self.error(format!("unknown built-in `{function}`")).into()),
            },
            _ => self.call(
                function.strip_prefix("r#").filter(|name| is_builtin(name)).unwrap_or(function),
            ),
        }
    }

    /// It goes into the Rust as it is, so it must be one whole operand there.
    fn verbatim(&self, text: String) -> Result<Expr> {
        let span = self.line.span;
        let refusal = || self.error("only the call of a macro can be kept as text");
        // Older files have a stray semicolon as empty text.
        if text.is_empty() {
            return Ok(Expr::apply(Operator::Verbatim(text), Vec::new(), span));
        }
        // The brackets show that it does not end in a comment.
        let bracketed = Reader::within(&format!("({text})"), span).parse::<syn::Expr>()?;
        let syn::Expr::Paren(bracketed) = bracketed else { return Err(refusal().into()) };
        match *bracketed.expr {
            syn::Expr::Macro(_) | syn::Expr::Verbatim(_) | syn::Expr::Yield(_) => {
                Ok(Expr::apply(Operator::Verbatim(text), Vec::new(), span))
            }
            _ => Err(refusal().into()),
        }
    }

    fn call(&self, function: &str) -> Result<Expr> {
        if let Some(path) = function.strip_suffix('!') {
            let operator = Operator::Macro(path.to_owned());
            return Ok(Expr::apply(operator, self.macro_arguments(1)?, self.line.span));
        }
        let (operator, first) = match scan::top_level(function)
            .filter(|&(_, byte)| byte == b'.')
            .last()
        {
            Some((dot, _)) => (Operator::Method(function[dot + 1..].to_owned()), &function[..dot]),
            None => (Operator::Call, function),
        };
        let mut operands = self.operands(1)?;
        operands.insert(0, operand(first, self.line.span)?);
        Ok(Expr::apply(operator, operands, self.line.span))
    }

    fn object(&self) -> Result<Expr> {
        match self.text(0) {
            "List" => self.apply_to_all(Operator::Macro("vec".to_owned()), 1),
            "Tuple" => self.apply_to_all(Operator::Tuple, 1),
            "Array" => self.apply_to_all(Operator::Array, 1),
            "UDT" => self.expect(1, 1..).and_then(|()| self.record()),
            kind => match RangeKind::from_type_name(kind) {
                Some(kind) => self.apply(Operator::Range(kind), 1, kind.operand_count()),
                None => Err(self
                    .error(format!("DTR does not define how to make a `{kind}`"))
                    .suggesting(kind, ["List", "Tuple", "Array", "Range", "UDT"])
                    .into()),
            },
        }
    }

    fn record(&self) -> Result<Expr> {
        let (path, mut values) = (self.text(1).to_owned(), self.operands(2)?);
        let list = |key| {
            let names = scan::between(self.line.key(key)?, "(", ")")?;
            Some(scan::split_commas(names).map(str::to_owned).collect::<Vec<_>>())
        };
        let (mut fields, may_have_base) = match (list("fields"), self.context.fields.get(&path)) {
            (Some(fields), _) => (fields, true),
            (None, Some(declared)) => (declared.clone(), false),
            (None, None) => {
                let error = self.error(format!(
                    "the file does not declare `{path}`, so its fields have no names"
                ));
                return Err(error
                    .with_help("name them in a key after `scope`, as in `fields: (x, y)`")
                    .into());
            }
        };
        self.expect(2, fields.len()..=fields.len() + usize::from(may_have_base))?;
        if let Some(order) = list("order") {
            let mut pairs: Vec<_> = fields.into_iter().zip(values.drain(..)).collect();
            let positions: FxHashMap<String, usize> = order.into_iter().zip(0..).collect();
            pairs.sort_by_cached_key(|(field, _)| positions.get(field));
            (fields, values) = pairs.into_iter().unzip();
            values.extend(self.operands(2 + fields.len())?);
        }
        Ok(Expr::apply(Operator::Struct { path, fields }, values, self.line.span))
    }
}

/// Other tools write a struct's values in the order of its literal, and read them in that of its
/// declaration. A value with the name of another field is the sign of it.
fn misplaced_field(line: &Line, value: &Expr) -> Option<Diagnostic> {
    let (Operator::Struct { fields, .. }, values) =
        value.as_apply().filter(|_| line.key("fields").is_none())?
    else {
        return None;
    };
    let mut named =
        fields.iter().zip(values).filter_map(|(field, value)| Some((field, value.as_name()?)));
    let known: FxHashSet<&str> = fields.iter().map(String::as_str).collect();
    let (field, name) = named.find(|(field, name)| field != name && known.contains(name))?;
    let warning =
        Diagnostic::warning(format!("by its position, `{name}` goes to the field `{field}`"));
    Some(
        warning
            .at(line.span)
            .with_help("to say which is which, add a key such as `fields: (x, y)`"),
    )
}
