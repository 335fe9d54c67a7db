//! Statements and expressions.

use ilkit_diagnostic::{Diagnostic, Span};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;

use super::Refutability::{Irrefutable, Refutable};
use super::patterns::{literal_text, member};
use super::{Reader, is_outer, one_line};
use crate::model::{
    Arm, BinaryOp, Block, BlockKind, Closure, Connective, Expr, ExprKind, Loop, LoopKind, Operator,
    RangeKind, Statement, UnaryOp, names,
};

impl Reader<'_> {
    pub(super) fn statements(&self, statements: &[syn::Stmt]) -> Block {
        let mut block = Vec::with_capacity(statements.len());
        for statement in statements {
            let (attributes, statement) = match statement {
                // A stray semicolon.
                syn::Stmt::Expr(syn::Expr::Verbatim(tokens), _) if tokens.is_empty() => continue,
                syn::Stmt::Local(local) => (&local.attrs[..], self.local(local)),
                syn::Stmt::Item(item) => {
                    (&[][..], Statement::Item(Box::new(self.nested_item(item))))
                }
                syn::Stmt::Expr(expr, semicolon) => {
                    (attributes_of(expr), ended(self.bare_expression(expr), semicolon.is_some()))
                }
                syn::Stmt::Macro(call) => {
                    (&call.attrs[..], ended(self.macro_call(&call.mac), call.semi_token.is_some()))
                }
            };
            block.extend(self.attribute_statement(attributes.iter().filter(is_outer)));
            block.push(statement);
        }
        block
    }

    /// A block, with the inner ones of `attributes` at its top.
    pub(super) fn body(&self, attributes: &[syn::Attribute], block: &syn::Block) -> Block {
        let mut body = self.block(block);
        body.splice(
            0..0,
            self.attribute_statement(attributes.iter().filter(|attribute| !is_outer(attribute))),
        );
        body
    }

    fn attribute_statement<'b>(
        &self,
        attributes: impl Iterator<Item = &'b syn::Attribute> + Clone,
    ) -> Option<Statement> {
        let span = self.span(attributes.clone().next()?.pound_token.span);
        Some(Statement::Attributes(self.attributes(attributes), span))
    }

    fn local(&self, local: &syn::Local) -> Statement {
        let otherwise = local.init.as_ref().and_then(|init| init.diverge.as_ref());
        Statement::Let {
            pattern: self
                .pattern(&local.pat, if otherwise.is_some() { Refutable } else { Irrefutable }),
            value: local.init.as_ref().map(|init| self.expression(&init.expr)),
            otherwise: otherwise.map(|(_, otherwise)| self.unbraced(otherwise)),
            span: self.span(local.let_token.span),
        }
    }

    /// An expression where a block may stand: an arm, an `else` or the body of a closure.
    pub(crate) fn unbraced(&self, expr: &syn::Expr) -> Block {
        match expr {
            syn::Expr::Block(syn::ExprBlock { attrs, label: None, block }) if attrs.is_empty() => {
                self.block(block)
            }
            _ => vec![self.expression(expr).tail()],
        }
    }

    pub(crate) fn expression(&self, expr: &syn::Expr) -> Expr {
        let bare = self.bare_expression(expr);
        match self.attributes(attributes_of(expr).iter().filter(is_outer)) {
            attributes if attributes.is_empty() => bare,
            attributes => bare.then(Operator::Attributes(attributes)),
        }
    }

    fn boxed(&self, expr: &syn::Expr) -> Box<Expr> {
        Box::new(self.expression(expr))
    }

    /// An operation, which spans its `token` and its operands.
    fn apply<'b>(
        &self,
        operator: Operator,
        token: proc_macro2::Span,
        operands: impl IntoIterator<Item = &'b syn::Expr>,
    ) -> Expr {
        let operands: Vec<Expr> =
            operands.into_iter().map(|operand| self.expression(operand)).collect();
        let mut span = self.span(token);
        // A method is placed at its name, as rustc places it.
        if !matches!(operator, Operator::Method(_)) {
            span = operands.iter().fold(span, |span, operand| covering(span, operand.span));
        }
        Expr::apply(operator, operands, span)
    }

    fn bare_expression(&self, expr: &syn::Expr) -> Expr {
        use syn::Expr as E;
        match expr {
            E::Paren(inner) => self.expression(&inner.expr),
            E::Group(inner) => self.expression(&inner.expr),
            E::Lit(literal) => {
                Expr::literal(literal_text(&literal.lit), self.span(literal.lit.span()))
            }
            E::Path(path) => match path.path.get_ident().filter(|_| path.qself.is_none()) {
                Some(name) => self.name(name),
                None => {
                    Expr::path(self.path(path.qself.as_ref(), &path.path), self.span(path.span()))
                }
            },
            E::Infer(blank) => Expr::path("_", self.span(blank.underscore_token.span)),
            E::Binary(binary) => self.binary(binary),
            E::Unary(unary) => {
                let (operator, token) = match unary.op {
                    syn::UnOp::Not(token) => (UnaryOp::Not, token.span),
                    syn::UnOp::Neg(token) => (UnaryOp::Negate, token.span),
                    syn::UnOp::Deref(token) => (UnaryOp::Dereference, token.span),
                    _ => return self.verbatim(expr),
                };
                self.apply(Operator::Unary(operator), token, [&*unary.expr])
            }
            E::Reference(borrow) => {
                let operator =
                    if borrow.mutability.is_some() { UnaryOp::BorrowMut } else { UnaryOp::Borrow };
                self.apply(Operator::Unary(operator), borrow.and_token.span, [&*borrow.expr])
            }
            E::RawAddr(borrow) => {
                let operator = match borrow.mutability {
                    syn::PointerMutability::Const(_) => UnaryOp::RawConst,
                    syn::PointerMutability::Mut(_) => UnaryOp::RawMut,
                };
                self.apply(Operator::Unary(operator), borrow.and_token.span, [&*borrow.expr])
            }
            E::Call(call) => self.apply(
                Operator::Call,
                call.paren_token.span.close(),
                [&*call.func].into_iter().chain(&call.args),
            ),
            E::MethodCall(call) => {
                let types =
                    call.turbofish.as_ref().map(|types| self.line(types)).unwrap_or_default();
                let operator = Operator::Method(format!("{}{types}", call.method));
                self.apply(
                    operator,
                    call.method.span(),
                    [&*call.receiver].into_iter().chain(&call.args),
                )
            }
            E::Field(field) => self.apply(
                Operator::Field(member(&field.member)),
                field.member.span(),
                [&*field.base],
            ),
            E::Index(index) => self.apply(
                Operator::Index,
                index.bracket_token.span.close(),
                [&*index.expr, &index.index],
            ),
            E::Cast(cast) => {
                self.apply(Operator::Cast(self.line(&cast.ty)), cast.as_token.span, [&*cast.expr])
            }
            E::Await(wait) => self.apply(Operator::Await, wait.await_token.span, [&*wait.base]),
            E::Try(attempt) => {
                self.apply(Operator::Try, attempt.question_token.span, [&*attempt.expr])
            }
            E::Tuple(tuple) => {
                self.apply(Operator::Tuple, tuple.paren_token.span.join(), &tuple.elems)
            }
            E::Array(array) => {
                self.apply(Operator::Array, array.bracket_token.span.join(), &array.elems)
            }
            E::Repeat(array) => self.apply(
                Operator::Repeat,
                array.bracket_token.span.join(),
                [&*array.expr, &array.len],
            ),
            E::Range(range) => {
                let is_inclusive = matches!(range.limits, syn::RangeLimits::Closed(_));
                let kind = RangeKind::new(range.start.is_some(), range.end.is_some(), is_inclusive);
                let bounds = range.start.as_deref().into_iter().chain(range.end.as_deref());
                self.apply(Operator::Range(kind), range.limits.span(), bounds)
            }
            E::Struct(record) => self.record(record),
            E::Macro(call) => self.macro_call(&call.mac),
            E::Assign(assign) => self.assignment(&assign.left, None, &assign.right),
            E::Match(choice) if choice.arms.is_empty() => {
                self.apply(Operator::Absurd, choice.match_token.span, [&*choice.expr])
            }
            _ => match self.control(expr) {
                Some((kind, token)) => Expr::new(kind, self.span(token)),
                None => self.verbatim(expr),
            },
        }
    }

    /// Control flow, and its keyword.
    fn control(&self, expr: &syn::Expr) -> Option<(ExprKind, proc_macro2::Span)> {
        use syn::Expr as E;
        let name = |label: &Option<syn::Label>| label.as_ref().map(|label| label.name.to_string());
        let target = |label: &Option<syn::Lifetime>| label.as_ref().map(ToString::to_string);
        let value = |value: &Option<Box<E>>| value.as_deref().map(|value| self.boxed(value));
        let body = |block| self.body(attributes_of(expr), block);
        let repeat = |label, kind, block| {
            ExprKind::Loop(Box::new(Loop { label: name(label), kind, body: body(block) }))
        };
        let deferred = |keywords: &str, block| {
            ExprKind::Closure(Box::new(Closure {
                keywords: keywords.to_owned(),
                body: body(block),
                ..Closure::default()
            }))
        };
        Some(match expr {
            E::Let(test) => (
                ExprKind::Matches(
                    Box::new(self.pattern(&test.pat, Refutable)),
                    self.boxed(&test.expr),
                ),
                test.let_token.span,
            ),
            E::If(choice) => {
                let condition = self.boxed(&choice.cond);
                let then = self.block(&choice.then_branch);
                let otherwise =
                    choice.else_branch.as_ref().map(|(_, otherwise)| self.unbraced(otherwise));
                (ExprKind::If { condition, then, otherwise }, choice.if_token.span)
            }
            E::Match(choice) => {
                let arms = choice.arms.iter().map(|arm| self.arm(arm)).collect();
                (ExprKind::Match(self.boxed(&choice.expr), arms), choice.match_token.span)
            }
            E::Loop(it) => (repeat(&it.label, LoopKind::Endless, &it.body), it.loop_token.span),
            E::While(it) => (
                repeat(&it.label, LoopKind::While(self.expression(&it.cond)), &it.body),
                it.while_token.span,
            ),
            E::ForLoop(it) => {
                let kind =
                    LoopKind::For(self.pattern(&it.pat, Irrefutable), self.expression(&it.expr));
                (repeat(&it.label, kind, &it.body), it.for_token.span)
            }
            E::Block(it) => {
                let kind = name(&it.label).map_or(BlockKind::Plain, BlockKind::Labelled);
                (ExprKind::Block(kind, body(&it.block)), it.block.brace_token.span.open())
            }
            E::Unsafe(it) => {
                (ExprKind::Block(BlockKind::Unsafe, body(&it.block)), it.unsafe_token.span)
            }
            E::Const(it) => {
                (ExprKind::Block(BlockKind::Const, body(&it.block)), it.const_token.span)
            }
            E::Async(it) => (
                deferred(if it.capture.is_some() { "async move" } else { "async" }, &it.block),
                it.async_token.span,
            ),
            E::TryBlock(it) => (deferred("try", &it.block), it.try_token.span),
            E::Closure(closure) => {
                (ExprKind::Closure(Box::new(self.closure(closure))), closure.inputs_begin.span)
            }
            E::Break(jump) => {
                (ExprKind::Break(target(&jump.label), value(&jump.expr)), jump.break_token.span)
            }
            E::Continue(jump) => {
                (ExprKind::Continue(target(&jump.label)), jump.continue_token.span)
            }
            E::Return(jump) => (ExprKind::Return(value(&jump.expr)), jump.return_token.span),
            _ => return None,
        })
    }

    fn verbatim(&self, syntax: &impl Spanned) -> Expr {
        Expr::apply(Operator::Verbatim(self.source(syntax)), Vec::new(), self.span(syntax.span()))
    }

    fn binary(&self, binary: &syn::ExprBinary) -> Expr {
        use BinaryOp::*;
        use syn::BinOp as B;
        let logical = |connective| {
            self.expression(&binary.left).logical(connective, self.expression(&binary.right))
        };
        let update = |operator| self.assignment(&binary.left, Some(operator), &binary.right);
        let operator = match binary.op {
            B::And(_) => return logical(Connective::And),
            B::Or(_) => return logical(Connective::Or),
            B::AddAssign(_) => return update(Add),
            B::SubAssign(_) => return update(Subtract),
            B::MulAssign(_) => return update(Multiply),
            B::DivAssign(_) => return update(Divide),
            B::RemAssign(_) => return update(Remainder),
            B::BitAndAssign(_) => return update(BitAnd),
            B::BitOrAssign(_) => return update(BitOr),
            B::BitXorAssign(_) => return update(BitXor),
            B::ShlAssign(_) => return update(ShiftLeft),
            B::ShrAssign(_) => return update(ShiftRight),
            B::Add(_) => Add,
            B::Sub(_) => Subtract,
            B::Mul(_) => Multiply,
            B::Div(_) => Divide,
            B::Rem(_) => Remainder,
            B::BitAnd(_) => BitAnd,
            B::BitOr(_) => BitOr,
            B::BitXor(_) => BitXor,
            B::Shl(_) => ShiftLeft,
            B::Shr(_) => ShiftRight,
            B::Eq(_) => Equal,
            B::Ne(_) => NotEqual,
            B::Lt(_) => Less,
            B::Le(_) => LessOrEqual,
            B::Gt(_) => Greater,
            B::Ge(_) => GreaterOrEqual,
            _ => return self.verbatim(binary),
        };
        let left = self.expression(&binary.left);
        let right = self.expression(&binary.right);
        Expr { span: covering(left.span, right.span), ..left.binary(operator, right) }
    }

    fn name(&self, name: &syn::Ident) -> Expr {
        let (name, span) = (name.to_string(), self.span(name.span()));
        if name == "crate" || name == "super" {
            self.note_mistake(Diagnostic::error("this is a module, and not a value").at(span));
        }
        Expr::name(name, span)
    }

    fn assignment(&self, place: &syn::Expr, operator: Option<BinaryOp>, value: &syn::Expr) -> Expr {
        let (place, value) = (self.boxed(place), self.boxed(value));
        if !place.is_assignable() {
            let error = Diagnostic::error("this cannot be assigned to").at(place.span);
            self.note_mistake(error.with_note("the call of a macro is not supported as a place"));
        }
        let span = covering(place.span, value.span);
        Expr::new(ExprKind::Assign { place, operator, value }, span)
    }

    fn record(&self, record: &syn::ExprStruct) -> Expr {
        let name = |field: &syn::FieldValue| match &field.attrs[..] {
            [] => member(&field.member),
            attributes => format!("{} {}", self.attributes(attributes), member(&field.member)),
        };
        let path = self.path(record.qself.as_ref(), &record.path);
        let operator = Operator::Struct { path, fields: record.fields.iter().map(name).collect() };
        let values = record.fields.iter().map(|field| &field.expr).chain(record.rest.as_deref());
        let mut built = self.apply(operator, record.path.span(), values);
        // A destructuring assignment may end in a bare `..`.
        if let (ExprKind::Apply(_, operands), Some(_), None) =
            (&mut built.kind, record.dot2_token, &record.rest)
        {
            operands.push(Expr::path("", built.span));
        }
        built
    }

    fn arm(&self, arm: &syn::Arm) -> Arm {
        let (pattern, guard) = match &arm.pat {
            syn::Pat::Guard(guarded) => (&*guarded.pat, Some(self.expression(&guarded.guard))),
            pattern => (pattern, None),
        };
        let attributes = self.attributes(&arm.attrs);
        let body = self.unbraced(&arm.body);
        Arm { attributes, pattern: self.pattern(pattern, Refutable), guard, body }
    }

    fn closure(&self, closure: &syn::ExprClosure) -> Closure {
        let syn::ExprClosure { lifetimes, constness, asyncness, capture, .. } = closure;
        Closure {
            keywords: one_line(
                &quote::quote!(#lifetimes #constness #asyncness #capture).to_string(),
            ),
            parameters: Some(
                closure.inputs.iter().map(|input| self.pattern(input, Irrefutable)).collect(),
            ),
            output: self.output(&closure.output),
            body: self.unbraced(&closure.body),
        }
    }

    pub(super) fn output(&self, output: &syn::ReturnType) -> Option<String> {
        match output {
            syn::ReturnType::Default => None,
            syn::ReturnType::Type(_, ty) => Some(self.line(ty)),
        }
    }

    fn macro_call(&self, call: &syn::Macro) -> Expr {
        let start = call.path.span();
        let range = start.byte_range().start..call.delimiter.span().close().byte_range().end;
        let (operator, operands) = self.macro_arguments(call).unwrap_or_else(|| {
            (Operator::Verbatim(super::unix_lines(&self.text[range.clone()])), Vec::new())
        });
        Expr::apply(operator, operands, self.span_of(range))
    }

    /// Takes apart the well-known macros that evaluate each argument once, in order.
    fn macro_arguments(&self, call: &syn::Macro) -> Option<(Operator, Vec<Expr>)> {
        let name = call.path.segments.last()?.ident.to_string();
        let eager_count = match name.as_str() {
            _ if matches!(call.delimiter, syn::MacroDelimiter::Brace(_)) => return None,
            name if names::is_list_macro(name) => usize::MAX,
            name => names::assertion_arity(name)?,
        };
        let Some(arguments) = self.arguments(call) else {
            let repeat = |input: syn::parse::ParseStream| -> syn::Result<[syn::Expr; 2]> {
                let item = input.parse()?;
                let _ = input.parse::<syn::Token![;]>()?;
                let count = input.parse()?;
                Ok([item, count])
            };
            let operands =
                call.parse_body_with(repeat).ok().filter(|_| call.path.is_ident("vec"))?;
            return Some((
                Operator::RepeatList,
                operands.iter().map(|it| self.expression(it)).collect(),
            ));
        };
        let is_inert =
            |argument: &Expr| matches!(argument.kind, ExprKind::Literal(_) | ExprKind::Name(_));
        let is_exact = arguments.iter().skip(eager_count).all(is_inert);
        is_exact.then(|| (Operator::Macro(self.path(None, &call.path)), arguments))
    }

    /// The body of a macro call, if it is a list of expressions.
    pub(crate) fn arguments(&self, call: &syn::Macro) -> Option<Vec<Expr>> {
        let list =
            call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated).ok()?;
        Some(list.iter().map(|argument| self.argument(argument)).collect())
    }

    /// Among the arguments of a macro, `name = value` is an assignment only in brackets.
    pub(super) fn argument(&self, syntax: &syn::Expr) -> Expr {
        let expr = self.expression(syntax);
        match expr.kind {
            ExprKind::Assign { place, operator: None, value }
                if place.as_name().is_some() && matches!(syntax, syn::Expr::Assign(_)) =>
            {
                value.then(Operator::Named(place.as_name().unwrap_or_default().to_owned()))
            }
            _ => expr,
        }
    }
}

fn ended(expr: Expr, has_semicolon: bool) -> Statement {
    Statement::Expr { has_semicolon: has_semicolon || expr.is_command(), expr }
}

fn covering(a: Span, b: Span) -> Span {
    Span { start: a.start.min(b.start), ..a.to(b) }
}

fn attributes_of(expr: &syn::Expr) -> &[syn::Attribute] {
    macro_rules! among {
        ($($variant:ident)*) => {
            match expr {
                $(syn::Expr::$variant(expr) => &expr.attrs,)*
                _ => &[],
            }
        };
    }
    among! {
        Array Assign Async Await Binary Block Break Call Cast Closure Const Continue Field ForLoop
        If Index Let Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat
        Return Struct Try TryBlock Tuple Unary Unsafe While
    }
}
