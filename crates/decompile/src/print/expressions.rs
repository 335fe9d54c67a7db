//! Expressions, with the brackets that they need.
//!
//! One whose type is a managed address is written as the place that it leads to. Whoever wants the
//! address itself puts `ref` before it.

use ilkit_metadata::Comparison;
use ilkit_types::{Field, Type};

use super::Printer;
use crate::context::Context;
use crate::ir::*;
use crate::operators::{self, Precedence, Precedence::*};

impl Printer<'_> {
    /// Writes an expression, in brackets if it binds less tightly than `least`.
    pub(crate) fn expr(&mut self, expr: &Expr, least: Precedence) -> &mut Self {
        let start = self.out.len();
        self.is_unsafe |= expr.ty.primitive().is_none() && self.cx.is_pointer(expr.ty);
        let precedence = match self.needs_checking(expr) {
            Some(is_checked)
                if is_checked != self.code.is_checked
                    || !is_checked && crate::typing::overflows(self.cx, expr) =>
            {
                let outer = std::mem::replace(&mut self.code.is_checked, is_checked);
                self.put(if is_checked { "checked(" } else { "unchecked(" }).bare(expr);
                self.put(")").code.is_checked = outer;
                Primary
            }
            _ => self.bare(expr),
        };
        if precedence < least {
            self.out.insert(start, '(');
            self.put(")");
        }
        self
    }

    /// A whole value, or `ref` and a place.
    pub(crate) fn value(&mut self, expr: &Expr) -> &mut Self {
        match self.cx.referent(expr.ty) {
            Some(_) => self.put("ref ").expr(expr, Unary),
            None => self.expr(expr, Assignment),
        }
    }

    /// Whether a node has to be checked or unchecked, if that matters to it.
    fn needs_checking(&self, expr: &Expr) -> Option<bool> {
        let is_integer = || self.cx.number(expr.ty).is_some_and(|it| !crate::numbers::is_float(it));
        match expr.kind {
            Kind::Binary(Arithmetic { overflow: Overflow::Throws, .. })
            | Kind::Cast(Overflow::Throws) => Some(true),
            Kind::Binary(Arithmetic {
                operator: Operator::Add | Operator::Subtract | Operator::Multiply,
                ..
            })
            | Kind::Negate
            | Kind::Cast(_)
            | Kind::Update(_)
                if is_integer() =>
            {
                Some(false)
            }
            Kind::Lambda(_) => Some(false),
            Kind::Call(target) => {
                let symbol = operators::of(self.cx, target.method)?;
                (symbol.is_checked || self.code.is_checked).then_some(symbol.is_checked)
            }
            _ => None,
        }
    }

    fn bare(&mut self, expr: &Expr) -> Precedence {
        let (cx, args) = (self.cx, &expr.args[..]);
        match &expr.kind {
            &Kind::Int(bits) => return self.integer(bits, expr.ty),
            &Kind::Float(bits) => return self.float(f64::from_bits(bits), expr.ty),
            Kind::Text(units) => self.quoted(units, '"'),
            Kind::Null => self.put("null"),
            Kind::Default => return self.default(expr.ty),
            &Kind::Var(var) => self.variable(var),
            &Kind::Declare(var) => self.declaration(var, None),
            &Kind::Field(field) if let Some(value) = decimal_constant(cx, field) => {
                return self.decimal(value < 0, value.unsigned_abs(), 0);
            }
            &Kind::Field(field) => {
                let name = self.field_name(field);
                self.member(cx.field(field).owner, args.first(), &name)
            }
            Kind::Element => self.receiver(&args[0]).put("[").values(&args[1..]).put("]"),
            Kind::Deref if cx.is_pointer(args[0].ty) => return self.pointee(&args[0]),
            Kind::Address if cx.is_pointer(expr.ty) => return self.prefix("&", &args[0]),
            Kind::Deref | Kind::Address => return self.transparent(&args[0]),
            Kind::Base => self.put("base"),
            Kind::Subject => self,
            Kind::Assign => return self.assignment(&args[0], &args[1]),
            &Kind::Update(yields) => return self.update(expr, yields),

            Kind::Binary(arithmetic) => {
                return self.infix(operators::of_arithmetic(arithmetic.operator), args);
            }
            Kind::Negate => return self.prefix("-", &args[0]),
            Kind::Complement => return self.prefix("~", &args[0]),
            Kind::Not => return self.negation(&args[0]),
            &Kind::Compare(comparison, _) => return self.comparison(comparison, args),
            Kind::And => return self.infix(("&&", And), args),
            Kind::Or => return self.infix(("||", Or), args),
            Kind::Concat => return self.infix(("+", Sum), args),
            Kind::Coalesce => {
                self.expr(&args[0], Or).put(" ?? ").expr(&args[1], Coalesce);
                return Coalesce;
            }
            Kind::Conditional => return self.conditional(args),
            // These two are looser than C# says, since `(a?.B).C` and `(new int[2])[0]` need their brackets.
            Kind::IfNotNull => {
                let least = if args[0].kind == Kind::IfNotNull { Unary } else { Primary };
                self.expr(&args[0], least).put("?").expr(&args[1], Assignment);
                return Unary;
            }
            Kind::NewArray => {
                self.put("new ").array_type(expr.ty, |printer| _ = printer.values(args));
                return Unary;
            }
            Kind::Switch(patterns) => return self.switch_expression(patterns, args),
            Kind::Convert(..) | Kind::Box(_) | Kind::Cast(_) => {
                return self.cast(expr.ty, &args[0]);
            }
            &Kind::As(ty) => {
                self.expr(&args[0], Shift).put(" as ").ty(ty);
                // Looser than it is, since `as T ? a : b` and `as T < x` would be misread.
                return if cx.nullable_underlying(ty).is_some() { Assignment } else { Relation };
            }
            Kind::Is(_) | Kind::Match(_) => return self.pattern_test(expr, " is "),
            Kind::Effect => {
                self.expr(&args[0], Shift).put(" is var _");
                return Relation;
            }

            Kind::ArrayOf(lengths) => self.array(expr, lengths),
            Kind::Collection => self.collection(expr),
            Kind::Length => self.receiver(&args[0]).put(".Length"),
            &Kind::StackAlloc(element) => {
                self.put("stackalloc ").ty(element).put("[").values(args).put("]");
                return Unary;
            }
            Kind::Interpolated => self.interpolated(args),
            &Kind::TypeOf(ty) => self.then_reflected(ty, false),
            &Kind::SizeOf(ty) => {
                self.is_unsafe |= cx.number(ty).and_then(|it| it.fixed_size()).is_none();
                self.put("sizeof(").ty(ty).put(")")
            }
            &Kind::Handle(member) => {
                self.handle(member);
                self
            }
            Kind::Pin if cx.referent(args[0].ty).is_some() => return self.prefix("&", &args[0]),
            Kind::Pin | Kind::Hole(..) | Kind::Test | Kind::Unpin => {
                return self.transparent(&args[0]);
            }
            &Kind::Keyword(word, ty) => self.keyword(word, ty, args),
            Kind::Throw => {
                self.put("throw").put_if(!args.is_empty(), " ").values(args);
                return Coalesce;
            }
            Kind::Return => self.put("return").put_if(!args.is_empty(), " ").values(args),
            Kind::Yield => self.put("yield return ").values(args),
            Kind::YieldBreak => self.put("yield break"),
            Kind::EndHandler | Kind::Scope(_) => self.put("endfinally"),
            _ => return self.invocation(expr),
        };
        Primary
    }

    /// Writes an operand in place of its node.
    fn transparent(&mut self, operand: &Expr) -> Precedence {
        if self.needs_checking(operand).is_some() {
            self.expr(operand, Primary);
            return Primary;
        }
        self.is_unsafe |= self.cx.is_pointer(operand.ty);
        self.bare(operand)
    }

    pub(crate) fn values(&mut self, values: &[Expr]) -> &mut Self {
        self.commas(values, |printer, value| _ = printer.value(value))
    }

    pub(super) fn variable(&mut self, var: Var) -> &mut Self {
        let variable = &self.code.variables[var];
        self.out.push_str(if variable.origin == Origin::This {
            "this"
        } else {
            variable.name.as_deref().unwrap_or("_")
        });
        self
    }

    /// A variable's type and name. `var` will do for a first value that names the type.
    pub(super) fn declaration(&mut self, var: Var, value: Option<&Expr>) -> &mut Self {
        let Variable { ty, is_read_only, is_scoped, .. } = self.code.variables[var];
        self.put_if(is_scoped, "scoped ");
        let is_named = value.is_some_and(|value| {
            let made = if value.kind == Kind::Initialize { &value.args[0] } else { value };
            let is_literal = self.cx.is_system(ty, "Decimal") || self.cx.is_tuple(ty);
            value.ty == ty && !is_literal && matches!(made.kind, Kind::New(_) | Kind::Delegate(_))
        });
        match self.cx.referent(ty) {
            Some(target) => {
                self.put(if is_read_only { "ref readonly " } else { "ref " }).ty(target)
            }
            None if is_named
                || self.is_unspeakable(ty)
                    && value.is_none_or(|it| it.ty == ty && !it.is_constant()) =>
            {
                self.put("var")
            }
            None => self.ty(ty),
        };
        self.put(" ").variable(var)
    }

    fn default(&mut self, ty: Type) -> Precedence {
        match self.cx.number(ty) {
            Some(number) if crate::numbers::is_float(number) => return self.float(0.0, ty),
            Some(_) => return self.integer(0, ty),
            None => self.put("default(").ty(ty).put(")"),
        };
        Primary
    }

    fn assignment(&mut self, place: &Expr, value: &Expr) -> Precedence {
        match place.kind {
            Kind::Declare(var) => self.declaration(var, Some(value)),
            _ => self.expr(place, Unary),
        };
        self.put(" = ").targeted(value);
        Assignment
    }

    /// A value whose type is known from where it goes.
    pub(crate) fn targeted(&mut self, value: &Expr) -> &mut Self {
        let cx = self.cx;
        match value.kind {
            Kind::Default
                if cx.is_reference_type(value.ty)
                    || cx.is_pointer(value.ty)
                    || cx.nullable_underlying(value.ty).is_some() =>
            {
                self.put("null")
            }
            Kind::Default if cx.number(value.ty).is_none() => self.put("default"),
            Kind::Default
                if value.ty.primitive().is_some()
                    && !matches!(value.ty, Type::BOOL | Type::CHAR) =>
            {
                self.put("0")
            }
            _ => self.value(value),
        }
    }

    fn update(&mut self, update: &Expr, yields: Yields) -> Precedence {
        let cx = self.cx;
        let mut operation = &update.args[1];
        while let Kind::Cast(_) | Kind::Convert(..) = operation.kind {
            operation = &operation.args[0];
        }
        let symbol = match operation.kind {
            Kind::Binary(arithmetic) => operators::of_arithmetic(arithmetic.operator).0,
            Kind::Call(target) if cx.is_named(target.method, "Remove") => "-",
            Kind::Call(target) => {
                operators::of(cx, target.method).map_or("+", |symbol| symbol.text)
            }
            _ => "+",
        };
        let is_one = |it: &Expr| it.kind == Kind::Int(1) || it.kind == Kind::Float(1f64.to_bits());
        let amount = operation.args.get(1).filter(|it| {
            !(matches!(operation.kind, Kind::Binary(_))
                && matches!(symbol, "+" | "-")
                && is_one(it))
        });
        let Some(mut amount) = amount else {
            let step = if symbol.starts_with('+') { "++" } else { "--" };
            if yields == Yields::New {
                return self.prefix(step, &update.args[0]);
            }
            self.expr(&update.args[0], Primary).put(step);
            return Primary;
        };
        while cx.is_delegate(update.ty)
            && matches!(amount.kind, Kind::Cast(_))
            && amount.args[0].ty == update.ty
        {
            amount = &amount.args[0];
        }
        self.expr(&update.args[0], Unary).put(" ").put(symbol).put("= ").expr(amount, Assignment);
        Assignment
    }

    pub(super) fn prefix(&mut self, symbol: &str, operand: &Expr) -> Precedence {
        let start = self.put(symbol).out.len();
        self.expr(operand, Unary);
        if self.out[start..].starts_with(['+', '-', '&'])
            && symbol.ends_with(&self.out[start..=start])
        {
            self.out.insert(start, ' ');
        }
        Unary
    }

    pub(super) fn infix(
        &mut self,
        (symbol, precedence): (&str, Precedence),
        operands: &[Expr],
    ) -> Precedence {
        // Few readers know these levels by heart.
        let (first, later) = match precedence {
            Or => (Or, BitOr),
            And => (And, And),
            BitOr | BitXor | BitAnd | Shift => (precedence, Switch),
            Equality | Relation => (Shift, Shift),
            Sum => (Sum, Product),
            _ => (precedence, Switch),
        };
        for (index, operand) in operands.iter().enumerate() {
            let is_same = match &operand.kind {
                Kind::Or => precedence == Or,
                Kind::Binary(it) => {
                    index == 0 && operators::of_arithmetic(it.operator).1 == precedence
                }
                _ => index == 0 && matches!(precedence, And | Sum | Product),
            };
            if index > 0 {
                self.put(" ").put(symbol).put(" ");
            }
            self.expr(
                operand,
                if is_same || index == 0 && precedence == Sum { first } else { later },
            );
        }
        precedence
    }

    fn comparison(&mut self, comparison: Comparison, operands: &[Expr]) -> Precedence {
        if let [Expr { kind: Kind::Cast(_), ty: Type::OBJECT, args }, Expr { kind: Kind::Null, .. }] =
            operands
            && self.cx.is_reference_type(args[0].ty)
            && args[0].kind != Kind::Null
        {
            self.expr(&args[0], Shift).put(if comparison == Comparison::Equal {
                " is null"
            } else {
                " is not null"
            });
            return Relation;
        }
        self.infix(operators::of_comparison(comparison), operands)
    }

    fn negation(&mut self, operand: &Expr) -> Precedence {
        match operand.kind {
            Kind::Is(_) | Kind::Match(_) => self.pattern_test(operand, " is not "),
            Kind::Call(target) if self.cx.is_method(target.method, "String", "op_Equality") => {
                self.infix(("!=", Equality), &operand.args)
            }
            Kind::Call(target) if self.cx.is_method(target.method, "String", "op_Inequality") => {
                self.infix(("==", Equality), &operand.args)
            }
            _ => self.prefix("!", operand),
        }
    }

    /// In a pattern `(A, B)` would be no type, and a name might be that of a constant.
    pub(super) fn pattern_type(&mut self, ty: Type) -> &mut Self {
        self.qualifier(ty).out.pop();
        self
    }

    fn pattern_test(&mut self, test: &Expr, verb: &str) -> Precedence {
        let ty = match test.kind {
            Kind::Match(var) => self.code.variables[var].ty,
            Kind::Is(ty) => self.cx.nullable_underlying(ty).unwrap_or(ty),
            _ => Type::OBJECT,
        };
        self.expr(&test.args[0], Shift).put(verb).pattern_type(ty);
        if let Kind::Match(var) = test.kind {
            self.put(" ").variable(var);
        }
        Relation
    }

    fn conditional(&mut self, operands: &[Expr]) -> Precedence {
        self.expr(&operands[0], Or);
        for (mark, arm, least) in
            [(" ? ", &operands[1], Coalesce), (" : ", &operands[2], Conditional)]
        {
            let is_address = self.cx.referent(arm.ty).is_some();
            let least = if is_address { Unary } else { least };
            self.put(mark).put_if(is_address, "ref ").expr(arm, least);
        }
        Conditional
    }

    /// `*p`, or `p[i]` for `*(p + i)`.
    fn pointee(&mut self, pointer: &Expr) -> Precedence {
        match (&pointer.kind, &pointer.args[..]) {
            (
                Kind::Binary(Arithmetic { operator: Operator::Add, overflow: Overflow::Wraps }),
                [base, index],
            ) if base.ty == pointer.ty => {
                self.expr(base, Primary).put("[").value(index).put("]");
                Primary
            }
            _ => self.prefix("*", pointer),
        }
    }

    pub(super) fn cast(&mut self, ty: Type, operand: &Expr) -> Precedence {
        let start = self.put("(").ty(ty).put(")").out.len();
        self.expr(operand, Unary);
        // `(T)-x` is a subtraction, unless `T` can only be a type.
        let is_type =
            ty.primitive().is_some_and(|it| it.fixed_size().is_some()) || self.cx.is_pointer(ty);
        if !is_type && self.out[start..].starts_with(['-', '+', '*', '&']) {
            self.out.insert(start, '(');
            self.put(")");
        }
        Unary
    }

    fn switch_expression(&mut self, patterns: &[Vec<Pattern>], operands: &[Expr]) -> Precedence {
        self.expr(&operands[0], Unary).put(" switch").open();
        for (patterns, result) in patterns.iter().zip(&operands[1..]) {
            self.line();
            for (index, pattern) in patterns.iter().flat_map(Pattern::spelt_out).enumerate() {
                self.put_if(index > 0, " or ").pattern(&pattern, operands[0].ty);
            }
            self.put(" => ").expr(result, Conditional).put(",");
        }
        self.close();
        Switch
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern, ty: Type) -> &mut Self {
        let mut bound = |prefix: &str, value: i128| {
            let start = self.put(prefix).out.len();
            let is_plain = ty.primitive().is_some() && ty != Type::CHAR;
            if is_plain {
                self.digits(value);
            } else if self.integer(value as i64, ty) < Unary {
                self.out.insert(start, '(');
                self.put(")");
            }
        };
        match *pattern {
            Pattern::Range(first, last) if first == last => bound("", first),
            Pattern::Range(first, last) => [(">= ", first), (" and <= ", last)]
                .into_iter()
                .for_each(|(prefix, it)| bound(prefix, it)),
            Pattern::Text(ref units) => _ = self.quoted(units, '"'),
            Pattern::Null => _ = self.put("null"),
            Pattern::Default => _ = self.put("_"),
        }
        self
    }

    fn keyword(&mut self, word: &str, ty: Option<Type>, operands: &[Expr]) -> &mut Self {
        self.put(word);
        if operands.is_empty() && ty.is_none() {
            return self;
        }
        self.put("(").commas(operands, |printer, operand| _ = printer.expr(operand, Assignment));
        if let Some(ty) = ty.filter(|&ty| ty != Type::VOID) {
            self.put(", ").ty(ty);
        }
        self.put(")")
    }
}

/// The value of `decimal.Zero` and its like, which compilers use for those literals.
fn decimal_constant(cx: &Context, field: Field) -> Option<i128> {
    let info = cx.field(field);
    if !info.is_static()
        || !cx.is_system(info.owner, "Decimal")
        || cx.field_type(field) != info.owner
    {
        return None;
    }
    match cx.field_name(field) {
        "MinusOne" => Some(-1),
        "Zero" => Some(0),
        "One" => Some(1),
        _ => None,
    }
}
