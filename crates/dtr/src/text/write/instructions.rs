//! Instructions as lines of text.

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;

use crate::listing::{Action, AttemptStep, Construct, Instruction, IterationStep, is_operand};
use crate::model::{
    Closure, Expr, ExprKind, Item, ItemKind, Operator, Pattern, Precedence, RangeKind, Statement,
    UnaryOp, names,
};
use crate::rust::write::operand;
use crate::text::{TYPE_MARK, builtin, is_builtin, scan, types, usual_print_macro};
use crate::traced::Traced;

/// The position of each field of each struct at the top of the file.
#[derive(Default)]
pub(super) struct Declarations(FxHashMap<String, FxHashMap<String, usize>>);

impl Declarations {
    pub(super) fn of(items: &[Item]) -> Self {
        let fields = |item: &Item| {
            let ItemKind::Type(members) = &item.kind else { return None };
            let names = members.iter().map(|member| member.head.name.clone());
            Some((item.head.name.clone(), names.zip(0..).collect()))
        };
        Self(items.iter().filter_map(fields).collect())
    }
}

/// Writes the `Instructions` of a function, and returns the items that stand among them.
pub(super) fn write(
    out: &mut Traced,
    lines: Vec<Instruction>,
    declarations: &Declarations,
) -> Vec<Item> {
    let mut encoder = Encoder { declarations, line: Line::default(), items: Vec::new() };
    out.push_str("  * Instructions:\n    $\n");
    for Instruction { id, action, scope, hints, span } in lines {
        encoder.action(action);
        let line = &mut encoder.line;
        let opens = Construct::NAMES.iter().find(|(_, construct)| hints.opens == Some(*construct));
        line.optional_key("opens", opens.map(|(name, _)| name));
        line.optional_key(
            "label",
            hints.label.as_deref().map(|label| label.trim_start_matches('\'')),
        );
        line.optional_key("yields", hints.yields);
        line.optional_key("semicolon", hints.semicolon);
        out.mark(span);
        line.flush(&mut out.text, id.unwrap_or(0), scope);
    }
    out.push_str("    $\n");
    encoder.items
}

/// The parts of one line. Its buffers are reused.
#[derive(Default)]
struct Line {
    name: &'static str,
    inputs: String,
    target: String,
    keys: String,
}

impl Line {
    fn start(&mut self, name: &'static str) -> &mut Self {
        self.name = name;
        self
    }

    fn evaluate(&mut self, function: &str) -> &mut Self {
        self.start("evaluate").input(function)
    }

    fn input(&mut self, text: impl Display) -> &mut Self {
        let _ = write!(self.inputs, "{}{text}", if self.inputs.is_empty() { "" } else { ", " });
        self
    }

    fn operands<'a>(&mut self, operands: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        operands.into_iter().fold(self, |line, each| line.input(operand(each, Precedence::Any)))
    }

    fn assign(&mut self, target: &Expr) {
        self.target = operand(target, Precedence::Any);
    }

    fn key(&mut self, key: &str, value: impl Display) {
        let _ = write!(self.keys, ", {key}: {value}");
    }

    fn optional_key(&mut self, key: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.key(key, value));
    }

    fn flush(&mut self, out: &mut String, id: u32, scope: u32) {
        let _ = write!(
            out,
            "      {{ id: {id}, instruction: {}, input: ({}), ",
            self.name,
            scan::protect(&self.inputs)
        );
        if !self.target.is_empty() {
            out.extend(["assign: ", &self.target, ", "]);
        }
        let _ = writeln!(out, "scope: {scope}{} }}", self.keys);
        [&mut self.inputs, &mut self.target, &mut self.keys].into_iter().for_each(String::clear);
    }
}

struct Encoder<'a> {
    declarations: &'a Declarations,
    line: Line,
    items: Vec<Item>,
}

impl Encoder<'_> {
    fn action(&mut self, action: Action) {
        let line = &mut self.line;
        match action {
            Action::Run(statement) => self.statement(statement),
            Action::Closure { target, closure, scope } => self.closure(&target, &closure, scope),
            Action::Jump { condition, scope } => {
                _ = line.start("jump").operands(&condition).input(scope)
            }
            Action::Goto { condition, target } => {
                _ = line.start("goto").operands(&condition).input(target)
            }
            Action::Break => _ = line.start("break"),
            Action::Label(name) => _ = line.start("label").input(name),
            Action::Iterate { step, item, iterator } => match step {
                IterationStep::Start => {
                    line.evaluate("start").operands([&iterator]).target = item.to_string()
                }
                IterationStep::Check(target) => line
                    .start("end_of_iteration_check")
                    .input(item)
                    .operands([&iterator])
                    .assign(&target),
                IterationStep::Increment => {
                    _ = line.start("increment").input(item).operands([&iterator])
                }
            },
            Action::Attempt { step, value, target } => {
                let function = match step {
                    AttemptStep::IsFailure => builtin::IS_FAILURE,
                    AttemptStep::Failure => builtin::FAILURE,
                    AttemptStep::Success => builtin::SUCCESS,
                };
                line.evaluate(function).operands([&value]).assign(&target);
            }
        }
    }

    fn closure(&mut self, target: &Expr, closure: &Closure, scope: u32) {
        let line = self.line.evaluate(if closure.parameters.is_some() {
            builtin::CLOSURE
        } else {
            builtin::DEFERRED
        });
        let parameters = closure.parameters.iter().flatten().map(typed_pattern);
        parameters.fold(line.input(scope), |line, parameter| line.input(parameter)).assign(target);
        line.optional_key(
            "keywords",
            Some(&closure.keywords).filter(|it| !it.is_empty()).map(|it| scan::quote(it)),
        );
        line.optional_key("output", closure.output.as_deref().map(types::to_dtr));
    }

    fn statement(&mut self, statement: Statement) {
        match statement {
            Statement::Let { pattern, value, .. } => self.declaration(&pattern, value.as_ref()),
            Statement::Expr {
                expr: Expr { kind: ExprKind::Assign { place, operator, value }, .. },
                ..
            } => {
                match operator {
                    Some(operator) => {
                        self.operation(&Operator::Binary(operator), &[(*place).clone(), *value])
                    }
                    None => self.value(&value),
                }
                self.line.assign(&place);
                let is_plain = place.as_name().is_some()
                    || place.as_apply().is_some_and(|(operator, _)| operator.projects());
                self.line.optional_key("declare", (!is_plain).then_some("no"));
            }
            Statement::Expr { expr: Expr { kind: ExprKind::Return(value), .. }, .. } => {
                self.line.start("return").operands(value.as_deref());
            }
            Statement::Expr { expr, has_semicolon } => {
                if is_operand(&expr) {
                    self.line.evaluate(builtin::DISCARD).operands([&expr]);
                } else {
                    self.value(&expr);
                }
                self.line.optional_key(
                    "semicolon",
                    (has_semicolon == expr.is_block_like()).then_some(has_semicolon),
                );
            }
            Statement::Item(item) => {
                self.line.evaluate(builtin::ITEM).input(self.items.len());
                self.items.push(*item);
            }
            Statement::Attributes(text, _) => {
                _ = self.line.evaluate(builtin::ATTRIBUTES).input(scan::quote(&text))
            }
        }
    }

    fn declaration(&mut self, pattern: &Pattern, value: Option<&Expr>) {
        match value {
            Some(value) => self.value(value),
            None => _ = self.line.start("assign"),
        }
        let (inner, ty) = pattern.split_type();
        let variable = inner.as_variable();
        self.line.target =
            with_type(variable.map_or_else(|| inner.to_string(), |it| it.name.clone()), ty);
        self.line.key("declare", if variable.is_some_and(|it| it.is_mut) { "mut" } else { "let" });
    }

    fn value(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Matches(pattern, value) => {
                _ = self.line.start("try_assign").operands([&**value]).input(typed_pattern(pattern))
            }
            ExprKind::Apply(operator, operands) if !is_operand(value) => {
                self.operation(operator, operands)
            }
            _ => _ = self.line.start("assign").operands([value]),
        }
    }

    fn operation(&mut self, operator: &Operator, operands: &[Expr]) {
        let line = &mut self.line;
        let listed = if matches!(operator, Operator::Call | Operator::Method(_)) {
            &operands[1..]
        } else {
            operands
        };
        match operator {
            Operator::Binary(operator) if operator.is_instruction() => {
                line.start(operator.dtr_name())
            }
            Operator::Binary(operator) => line.evaluate(operator.dtr_name()),
            Operator::Unary(operator @ (UnaryOp::Not | UnaryOp::Negate)) => {
                line.evaluate(operator.symbol())
            }
            Operator::Call => line.evaluate(&callee(&operands[0])),
            Operator::Method(name) => {
                let method = operands[0].clone().then(Operator::Field(name.clone()));
                line.evaluate(&escaped(operand(&method, Precedence::Any)))
            }
            Operator::Index => line.evaluate("index"),
            Operator::Cast(_) => line.evaluate(builtin::CAST),
            Operator::Await => line.evaluate(builtin::AWAIT),
            Operator::Absurd => line.evaluate(builtin::ABSURD),
            Operator::Repeat => line.evaluate("repeat"),
            Operator::RepeatList => line.evaluate(builtin::REPEAT_LIST),
            Operator::Tuple => line.start("instantiate_object").input("Tuple"),
            Operator::Array => line.start("instantiate_object").input("Array"),
            Operator::Range(RangeKind::INCLUSIVE) => line.evaluate(builtin::INCLUSIVE_RANGE),
            Operator::Range(kind) => line.start("instantiate_object").input(kind.type_name()),
            Operator::Struct { path, fields } => return self.record(path, fields, operands),
            Operator::Macro(path) => macro_call(line, path, operands),
            Operator::Verbatim(text) => line.evaluate(builtin::VERBATIM).input(scan::quote(text)),
            Operator::Unary(_)
            | Operator::Field(_)
            | Operator::Named(_)
            | Operator::Attributes(_)
            | Operator::Try => {
                unreachable!("flattening leaves {operator:?} only in operands")
            }
        };
        line.operands(listed);
        if let Operator::Cast(ty) = operator {
            line.input(types::to_dtr(ty));
        }
    }

    /// Other readers take the values in the order of the declaration, so they are listed that way.
    fn record(&mut self, path: &str, fields: &[String], values: &[Expr]) {
        let mut listed: Vec<usize> = (0..values.len()).collect();
        if let Some(declared) = self.declarations.0.get(path) {
            listed[..fields.len()].sort_by_cached_key(|&field| declared.get(&fields[field]));
        }
        let line = self.line.start("instantiate_object").input("UDT").input(path);
        line.operands(listed.iter().map(|&field| &values[field]));
        let names: Vec<&str> =
            listed.iter().filter_map(|&field| Some(fields.get(field)?.as_str())).collect();
        line.key("fields", format_args!("({})", names.join(", ")));
        line.optional_key(
            "order",
            (!listed.is_sorted()).then(|| format!("({})", fields.join(", "))),
        );
    }
}

fn macro_call<'a>(line: &'a mut Line, path: &str, arguments: &[Expr]) -> &'a mut Line {
    let (instruction, usual) = match path {
        "vec" => return line.start("instantiate_object").input("List"),
        _ if names::is_print_macro(path) => ("print", usual_print_macro(arguments)),
        _ if names::is_panic_macro(path) => ("exit_with_message", Some("panic")),
        _ => return line.evaluate(&format!("{path}!")),
    };
    line.optional_key("macro", (Some(path) != usual).then_some(path));
    line.start(instruction)
}

fn callee(function: &Expr) -> String {
    match function.as_apply() {
        Some(_) => format!("({})", operand(function, Precedence::Any)),
        None => escaped(operand(function, Precedence::Any)),
    }
}

fn escaped(function: String) -> String {
    if is_builtin(&function) { format!("r#{function}") } else { function }
}

fn typed_pattern(pattern: &Pattern) -> String {
    let (inner, ty) = pattern.split_type();
    with_type(inner.to_string(), ty)
}

fn with_type(text: String, ty: Option<&str>) -> String {
    ty.map(|ty| format!("{text}{TYPE_MARK}{}", types::to_dtr(ty))).unwrap_or(text)
}
