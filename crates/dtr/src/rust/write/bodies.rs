//! Statements and expressions as Rust on one line, with the brackets that they need.

use std::fmt::{Display, Write};

use super::placeholders::{END_OF_ARGUMENTS, Placeholders};
use crate::model::{
    Arm, BinaryOp, Block, BlockKind, Closure, Connective, Expr, ExprKind, Loop, LoopKind, Operator,
    Pattern, Precedence, Statement,
};

/// An expression as text, bracketed unless it binds at least as tightly as `least`.
pub(crate) fn operand(expr: &Expr, least: Precedence) -> String {
    if let ExprKind::Name(text) | ExprKind::Path(text) = &expr.kind {
        return text.clone();
    }
    let mut printer = Printer::default();
    printer.expression(expr, least);
    printer.out
}

#[derive(Default)]
pub(super) struct Printer<'a> {
    out: String,
    /// Present when the text is bound for the formatter.
    placeholders: Option<Placeholders<'a>>,
    /// Whether a `{` here would be taken for the start of an `if`'s or a loop's body.
    is_in_header: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn with_placeholders(start: String) -> Self {
        Self { out: start, placeholders: Some(Placeholders::default()), is_in_header: false }
    }

    pub(super) fn finish(self) -> (String, Placeholders<'a>) {
        (self.out, self.placeholders.unwrap_or_default())
    }

    pub(super) fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn show(&mut self, shown: impl Display) {
        let _ = write!(self.out, "{shown}");
    }

    pub(super) fn verbatim(&mut self, text: &str) {
        match &mut self.placeholders {
            Some(placeholders) => self.out.push_str(&placeholders.for_macro(text)),
            None => self.text(text),
        }
    }

    fn enclosed(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        let was_in_header = std::mem::take(&mut self.is_in_header);
        self.text(open);
        inside(self);
        self.text(close);
        self.is_in_header = was_in_header;
    }

    pub(super) fn block(&mut self, block: &'a Block) {
        self.enclosed("{ ", "}", |this| {
            for (position, statement) in block.iter().enumerate() {
                this.statement(statement, position + 1 == block.len());
                this.text(" ");
            }
        });
    }

    /// A block, or its only expression where that means the same.
    pub(super) fn unbraced(&mut self, block: &'a Block) {
        match &block[..] {
            [Statement::Expr { expr, has_semicolon }] if !has_semicolon || expr.is_command() => {
                self.expression(expr, Precedence::Any);
            }
            _ => self.block(block),
        }
    }

    fn statement(&mut self, statement: &'a Statement, is_last: bool) {
        match statement {
            Statement::Let { pattern, value, otherwise, .. } => {
                self.declaration(pattern, value.as_ref(), otherwise.as_ref())
            }
            Statement::Expr { expr, has_semicolon } => {
                self.expression(expr, Precedence::Any);
                if *has_semicolon || !(is_last || expr.is_block_like()) {
                    self.text(";");
                }
            }
            Statement::Item(item) => {
                let placeholder = self.placeholders.get_or_insert_default().for_item(item);
                self.text(&placeholder);
            }
            Statement::Attributes(text, _) => self.text(text),
        }
    }

    fn declaration(
        &mut self,
        pattern: &Pattern,
        value: Option<&'a Expr>,
        otherwise: Option<&'a Block>,
    ) {
        self.show(format_args!("let {}", pattern.tight()));
        if let Some(value) = value {
            self.text(" = ");
            let start = self.out.len();
            self.expression(
                value,
                if otherwise.is_some() { Precedence::Let } else { Precedence::Any },
            );
            if otherwise.is_some() && self.out.ends_with('}') {
                self.out.insert(start, '(');
                self.text(")");
            }
        }
        if let Some(otherwise) = otherwise {
            self.text(" else ");
            self.block(otherwise);
        }
        self.text(";");
    }

    fn header(&mut self, keyword: &str, expr: &'a Expr) {
        let was_in_header = std::mem::replace(&mut self.is_in_header, true);
        self.text(keyword);
        self.expression(expr, Precedence::Assign);
        self.text(" ");
        self.is_in_header = was_in_header;
    }

    fn bracketed_if(&mut self, needs_brackets: bool, expr: &'a Expr) {
        if needs_brackets {
            self.enclosed("(", ")", |this| this.bare(expr));
        } else {
            self.bare(expr);
        }
    }

    fn expression(&mut self, expr: &'a Expr, least: Precedence) {
        let is_ambiguous =
            self.is_in_header && matches!(expr.kind, ExprKind::Apply(Operator::Struct { .. }, _));
        self.bracketed_if(is_ambiguous || precedence(expr) < least, expr);
    }

    /// An operand at the very start of an expression, where a block would end a statement.
    fn leading(&mut self, expr: &'a Expr, least: Precedence) {
        let bare = match expr.as_apply() {
            Some((Operator::Attributes(_), [inner])) => inner,
            _ => expr,
        };
        if bare.is_block_like() {
            self.bracketed_if(true, expr)
        } else {
            self.expression(expr, least)
        }
    }

    fn list(&mut self, open: &str, items: &'a [Expr], separator: &str, close: &str) {
        self.enclosed(open, close, |this| {
            for (position, item) in items.iter().enumerate() {
                this.text(if position > 0 { separator } else { "" });
                this.expression(item, Precedence::Any);
            }
        });
    }

    fn bare(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(text) | ExprKind::Name(text) | ExprKind::Path(text) => {
                self.text(text)
            }
            ExprKind::Apply(operator, operands) => self.apply(operator, operands),
            ExprKind::Assign { place, operator, value } => {
                self.leading(place, Precedence::Range);
                self.show(format_args!(" {}= ", operator.map_or("", BinaryOp::symbol)));
                self.expression(value, Precedence::Any);
            }
            ExprKind::Logical(connective, left, right) => self.logical(*connective, left, right),
            ExprKind::Matches(pattern, value) => {
                self.show(format_args!("let {pattern} = "));
                self.expression(value, Precedence::Compare);
            }
            ExprKind::If { condition, then, otherwise } => {
                self.choice(condition, then, otherwise.as_ref())
            }
            ExprKind::Match(value, arms) => {
                self.header("match ", value);
                self.enclosed("{ ", "}", |this| arms.iter().for_each(|arm| this.arm(arm)));
            }
            ExprKind::Loop(repeated) => self.repeat(repeated),
            ExprKind::Block(kind, body) => {
                match kind {
                    BlockKind::Plain => {}
                    BlockKind::Labelled(label) => self.show(format_args!("{label}: ")),
                    BlockKind::Unsafe => self.text("unsafe "),
                    BlockKind::Const => self.text("const "),
                }
                self.block(body);
            }
            ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Break(label, value) => self.jump("break", label.as_deref(), value.as_deref()),
            ExprKind::Continue(label) => self.jump("continue", label.as_deref(), None),
            ExprKind::Return(value) => self.jump("return", None, value.as_deref()),
        }
    }

    fn logical(&mut self, connective: Connective, left: &'a Expr, right: &'a Expr) {
        // `&&` under `||` needs no brackets, but readers do.
        let continues = matches!(left.kind, ExprKind::Logical(inner, ..) if inner == connective);
        self.leading(left, if continues { Precedence::Or } else { Precedence::Let });
        self.text(if connective == Connective::And { " && " } else { " || " });
        self.expression(right, Precedence::Let);
    }

    fn choice(&mut self, condition: &'a Expr, then: &'a Block, otherwise: Option<&'a Block>) {
        self.header("if ", condition);
        self.block(then);
        let Some(otherwise) = otherwise else { return };
        self.text(" else ");
        match &otherwise[..] {
            [
                Statement::Expr {
                    expr: next @ Expr { kind: ExprKind::If { .. }, .. },
                    has_semicolon: false,
                },
            ] => self.bare(next),
            _ => self.block(otherwise),
        }
    }

    fn arm(&mut self, arm: &'a Arm) {
        self.show(format_args!("{} {}", arm.attributes, arm.pattern));
        if let Some(guard) = &arm.guard {
            self.text(" if ");
            self.expression(guard, Precedence::Any);
        }
        self.text(" => ");
        self.unbraced(&arm.body);
        self.text(", ");
    }

    fn repeat(&mut self, repeated: &'a Loop) {
        if let Some(label) = &repeated.label {
            self.show(format_args!("{label}: "));
        }
        match &repeated.kind {
            LoopKind::Endless => self.text("loop "),
            LoopKind::While(condition) => self.header("while ", condition),
            LoopKind::For(pattern, items) => self.header(&format!("for {pattern} in "), items),
        }
        self.block(&repeated.body);
    }

    fn closure(&mut self, closure: &'a Closure) {
        self.show(format_args!("{} ", closure.keywords));
        let Some(parameters) = &closure.parameters else { return self.block(&closure.body) };
        let parameters: Vec<String> = parameters.iter().map(|it| it.tight().to_string()).collect();
        self.show(format_args!("|{}| ", parameters.join(", ")));
        match &closure.output {
            Some(ty) => {
                self.show(format_args!("-> {ty} "));
                self.block(&closure.body);
            }
            None => self.unbraced(&closure.body),
        }
    }

    fn jump(&mut self, keyword: &str, label: Option<&str>, value: Option<&'a Expr>) {
        self.show(format_args!("{keyword} {} ", label.unwrap_or_default()));
        if let Some(value) = value {
            let starts_with_label = match &value.kind {
                ExprKind::Loop(repeated) => repeated.label.is_some(),
                kind => matches!(kind, ExprKind::Block(BlockKind::Labelled(_), _)),
            };
            self.bracketed_if(starts_with_label, value);
        }
    }

    fn apply(&mut self, operator: &'a Operator, operands: &'a [Expr]) {
        match operator {
            Operator::Binary(operator) => self.binary(*operator, &operands[0], &operands[1]),
            Operator::Unary(operator) => {
                self.prefix(operator.symbol(), &operands[0], Precedence::Prefix)
            }
            Operator::Named(name) => {
                self.prefix(&format!("{name} = "), &operands[0], Precedence::Any)
            }
            Operator::Attributes(text) => {
                self.prefix(&format!("{text} "), &operands[0], Precedence::Prefix)
            }
            Operator::Call => {
                match operands[0].as_apply() {
                    Some((Operator::Field(_), _)) => self.bracketed_if(true, &operands[0]),
                    _ => self.leading(&operands[0], Precedence::Postfix),
                }
                self.list("(", &operands[1..], ", ", ")");
            }
            Operator::Method(name) => {
                self.postfix(&operands[0], ".", name);
                self.list("(", &operands[1..], ", ", ")");
            }
            Operator::Field(name) => self.postfix(&operands[0], ".", name),
            Operator::Await => self.postfix(&operands[0], ".", "await"),
            Operator::Try => self.postfix(&operands[0], "?", ""),
            Operator::Index => {
                self.leading(&operands[0], Precedence::Postfix);
                self.list("[", &operands[1..], "", "]");
            }
            Operator::Cast(ty) => {
                self.leading(&operands[0], Precedence::Cast);
                self.show(format_args!(" as {ty}"));
            }
            Operator::Tuple => {
                self.list("(", operands, ", ", if operands.len() == 1 { ",)" } else { ")" })
            }
            Operator::Array => self.list("[", operands, ", ", "]"),
            Operator::Repeat => self.list("[", operands, "; ", "]"),
            Operator::RepeatList => self.list("vec![", operands, "; ", "]"),
            Operator::Range(kind) => {
                if kind.has_start {
                    self.leading(&operands[0], Precedence::Or);
                }
                self.text(if self.out.ends_with('.') { " " } else { "" });
                self.text(if kind.is_inclusive { "..=" } else { ".." });
                if let Some(end) = operands.last().filter(|_| kind.has_end) {
                    self.expression(end, Precedence::Or);
                }
            }
            Operator::Struct { path, fields } => self.record(path, fields, operands),
            Operator::Macro(path) => self.macro_call(path, operands),
            Operator::Verbatim(text) => self.verbatim(text),
            Operator::Absurd => {
                self.header("match ", &operands[0]);
                self.text("{}");
            }
        }
    }

    fn prefix(&mut self, symbol: &str, operand: &'a Expr, least: Precedence) {
        self.text(symbol);
        self.expression(operand, least);
    }

    fn postfix(&mut self, operand: &'a Expr, symbol: &str, name: &str) {
        match operand.as_literal() {
            Some(number) if number.ends_with('.') => self.bracketed_if(true, operand),
            _ => self.expression(operand, Precedence::Postfix),
        }
        self.out.extend([symbol, name]);
    }

    fn binary(&mut self, operator: BinaryOp, left: &'a Expr, right: &'a Expr) {
        let own = operator.precedence();
        // Few readers know how the bit operators rank, so others under them get brackets.
        let tighter = match own {
            Precedence::Compare => Precedence::BitOr,
            Precedence::Sum => Precedence::Product,
            _ => Precedence::Cast,
        };
        if matches!(operator, BinaryOp::Less | BinaryOp::ShiftLeft) && ends_with_type(left) {
            self.bracketed_if(true, left);
        } else {
            let continues = precedence(left) == own && !operator.is_comparison();
            self.leading(left, if continues { own } else { tighter });
        }
        self.out.extend([" ", operator.symbol(), " "]);
        self.expression(right, tighter);
    }

    fn record(&mut self, path: &str, fields: &[String], values: &'a [Expr]) {
        self.text(path);
        self.enclosed(" { ", "}", |this| {
            for (field, value) in fields.iter().zip(values) {
                this.text(field);
                if value.as_name() != Some(field) {
                    this.prefix(": ", value, Precedence::Any);
                }
                this.text(", ");
            }
            if let Some(base) = values.get(fields.len()) {
                this.prefix("..", base, Precedence::Any);
            }
        });
    }

    fn macro_call(&mut self, path: &str, arguments: &'a [Expr]) {
        let name = format!("{path}!");
        match &mut self.placeholders {
            // The formatter does not know this one, but lays out a function call just as well.
            Some(placeholders) if path.ends_with("log") => {
                self.out.push_str(&placeholders.for_name(&name))
            }
            _ => self.text(&name),
        }
        let (open, close) = if path.ends_with("vec") { ("[", "]") } else { ("(", ")") };
        self.enclosed(open, close, |this| {
            for (position, argument) in arguments.iter().enumerate() {
                this.text(if position > 0 { ", " } else { "" });
                // Bare, an assignment would name the argument.
                let assigns = matches!(argument.kind, ExprKind::Assign { operator: None, .. });
                this.bracketed_if(assigns, argument);
            }
            if this.placeholders.is_some() && !arguments.is_empty() {
                this.show(format_args!(", {END_OF_ARGUMENTS}"));
            }
        });
    }
}

fn precedence(expr: &Expr) -> Precedence {
    match &expr.kind {
        ExprKind::Literal(text) if text.starts_with('-') => Precedence::Prefix,
        ExprKind::Apply(Operator::Binary(operator), _) => operator.precedence(),
        ExprKind::Apply(Operator::Unary(_) | Operator::Attributes(_), _) => Precedence::Prefix,
        ExprKind::Apply(Operator::Cast(_), _) => Precedence::Cast,
        ExprKind::Apply(Operator::Range(_), _) => Precedence::Range,
        ExprKind::Logical(Connective::And, ..) => Precedence::And,
        ExprKind::Logical(Connective::Or, ..) => Precedence::Or,
        ExprKind::Matches(..) => Precedence::Let,
        ExprKind::Assign { .. } => Precedence::Assign,
        ExprKind::Closure(closure) if closure.parameters.is_some() => Precedence::Any,
        ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_) => Precedence::Any,
        _ => Precedence::Postfix,
    }
}

/// After a type, `<` would open its arguments.
fn ends_with_type(expr: &Expr) -> bool {
    match expr.as_apply() {
        Some((Operator::Cast(_), _)) => true,
        Some((Operator::Binary(_), [_, right])) => ends_with_type(right),
        _ => false,
    }
}
