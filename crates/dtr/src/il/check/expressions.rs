//! Literals, operators and places.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use super::aggregates::array;
use crate::Result;
use crate::il::goals::Goal;
use crate::il::program::Fields;
use crate::il::typed::{Node, Op};
use crate::il::types::{Class, Head, Ty};
use crate::il::unsupported;
use crate::model::{BinaryOp, Expr, ExprKind, Operator, UnaryOp};
use crate::rust::read::Reader;

impl Checker<'_> {
    /// `expected` is what the value will be coerced to.
    pub(super) fn expression(&mut self, expr: &Expr, expected: Option<&Ty>) -> Result<Node> {
        let span = self.reach(expr.span);
        self.program.spend(1, span)?;
        match &expr.kind {
            ExprKind::Literal(text) => self.literal(text, expected, span),
            ExprKind::Name(path) | ExprKind::Path(path) => self.path(path, span),
            ExprKind::Apply(operator, operands) => {
                self.operation(operator, operands, expected, span)
            }
            ExprKind::Assign { place, operator: None, value } => {
                self.assignment(place, value, span)
            }
            ExprKind::Assign { place, operator: Some(operator), value } => {
                let place = self.expression(place, None)?;
                let value = self.expression(value, None)?;
                self.require_operator(*operator, &place, &value, None, span)?;
                Ok(Node::new(Op::Assign(Some(*operator)), vec![place, value], Ty::unit(), span))
            }
            ExprKind::Logical(connective, left, right) => {
                let ty = Head::Bool.ty();
                Ok(self.coerced(left, &ty)?.with(
                    Op::Logical(*connective),
                    self.coerced(right, &ty)?,
                    ty,
                ))
            }
            ExprKind::Matches(pattern, value) => self.test(pattern, value),
            ExprKind::If { condition, then, otherwise } => {
                self.choice(condition, then, otherwise.as_ref(), expected, span)
            }
            ExprKind::Match(value, arms) => self.arms(value, arms, expected, span),
            ExprKind::Loop(repeated) => self.any_loop(repeated, expected, span),
            ExprKind::Block(kind, body) => self.any_block(kind, body, expected, span),
            ExprKind::Closure(closure) => self.closure(closure, expected, span),
            ExprKind::Break(label, value) => self.leave(label.as_deref(), value.as_deref(), span),
            ExprKind::Continue(label) => self.repeat(label.as_deref(), span),
            ExprKind::Return(value) => {
                let value = self.value_or_unit(value.as_deref(), &self.output.clone(), span)?;
                Ok(value.then(Op::Return, Head::Never.ty()))
            }
        }
    }

    fn literal(&mut self, text: &str, expected: Option<&Ty>, span: Span) -> Result<Node> {
        if let Ok(magnitude) = text.parse() {
            return Ok(Node::integer(
                magnitude,
                self.program.inference.fresh(Class::Integer),
                span,
            ));
        }
        let byte = |value: u8| Node::integer(value.into(), Ty::named("u8"), span);
        Ok(match Reader::within(text, span).parse()? {
            syn::Lit::Int(it) if it.suffix().starts_with('f') => {
                self.float(it.base10_digits(), it.suffix(), span)?
            }
            syn::Lit::Float(it) => self.float(it.base10_digits(), it.suffix(), span)?,
            syn::Lit::Int(it) => {
                let too_large = |_| self.env.error("this number is too large for any type");
                let magnitude = it.base10_parse().map_err(too_large)?;
                Node::integer(magnitude, self.number_type(it.suffix(), Class::Integer)?, span)
            }
            syn::Lit::Bool(it) => Node::boolean(it.value, span),
            syn::Lit::Char(it) => Node::integer(it.value().into(), Head::Char.ty(), span),
            syn::Lit::Byte(it) => byte(it.value()),
            syn::Lit::Str(it) => {
                let is_for_host = expected.is_some_and(|it| it.is(Head::HostString));
                Node::leaf(
                    Op::Text(it.value()),
                    if is_for_host { Head::HostString.ty() } else { Head::Str.ty().shared() },
                    span,
                )
            }
            syn::Lit::ByteStr(it) => {
                array(it.value().into_iter().map(byte).collect(), Ty::named("u8"), span).borrowed()
            }
            _ => return Err(unsupported(&format!("the literal `{text}`"), span).into()),
        })
    }

    fn float(&mut self, digits: &str, suffix: &str, span: Span) -> Result<Node> {
        Ok(Node::leaf(Op::Float(digits.to_owned()), self.number_type(suffix, Class::Float)?, span))
    }

    fn number_type(&mut self, suffix: &str, class: Class) -> Result<Ty> {
        match Head::primitive(suffix) {
            Some(head) if class.admits(head) => Ok(head.ty()),
            _ if suffix.is_empty() => Ok(self.program.inference.fresh(class)),
            _ => Err(self.env.error(format!("this number cannot end in `{suffix}`")).into()),
        }
    }

    fn operation(
        &mut self,
        operator: &Operator,
        operands: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        match operator {
            Operator::Binary(operator) => {
                let left = self.expression(&operands[0], None)?;
                let right = self.expression(&operands[1], None)?;
                self.binary(*operator, left, right, span)
            }
            Operator::Unary(operator) => self.unary(*operator, &operands[0], expected, span),
            Operator::Call => self.call(&operands[0], &operands[1..], expected, span),
            Operator::Method(name) => {
                self.method_call(&operands[0], name, &operands[1..], expected, span)
            }
            Operator::Field(name) => {
                self.expression(&operands[0], None).and_then(|base| self.field(base, name, span))
            }
            Operator::Index => {
                let base = self.expression(&operands[0], None)?;
                let index = self.expression(&operands[1], None)?;
                self.index(base, index, span)
            }
            Operator::Cast(ty) => self.cast(&operands[0], ty, span),
            Operator::Try => self.attempt(&operands[0], span),
            Operator::Tuple => self.tuple(operands, expected, span),
            Operator::Array => {
                let element = self.expected_element(expected, Head::Array);
                self.array(operands, element, span)
            }
            Operator::Repeat => self.repeated_array(&operands[0], &operands[1], expected, span),
            Operator::RepeatList => {
                let callable = self.standard_callable("repeat_list")?;
                self.finish_call(callable, Vec::new(), operands, expected, span)
            }
            Operator::Range(kind) => {
                let bound = self.program.fresh();
                let bounds =
                    operands.iter().map(|it| self.coerced(it, &bound)).collect::<Result<_>>()?;
                Ok(self.range(*kind, bounds, bound, span))
            }
            Operator::Struct { path, fields } => {
                self.record(path, fields, operands, expected, span)
            }
            Operator::Macro(path) => self.macro_call(path, operands, expected, span),
            Operator::Verbatim(text) => self.verbatim(text, expected, span),
            Operator::Absurd => Ok(Node::leaf(Op::Unmatched, Head::Never.ty(), span)
                .after(vec![self.expression(&operands[0], None)?])),
            Operator::Await => Err(unsupported("`.await`", span).into()),
            Operator::Named(_) | Operator::Attributes(_) => {
                Err(unsupported("a name or an attribute on this expression", span).into())
            }
        }
    }

    fn require_operator(
        &mut self,
        operator: BinaryOp,
        left: &Node,
        right: &Node,
        output: Option<Ty>,
        span: Span,
    ) -> Result<()> {
        self.reach(span);
        self.goals.add(Goal::Operator {
            operator,
            left: left.ty.clone(),
            right: right.ty.clone(),
            output,
        });
        self.solve()
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOp,
        left: Node,
        right: Node,
        span: Span,
    ) -> Result<Node> {
        let ty = if operator.is_comparison() { Head::Bool.ty() } else { self.program.fresh() };
        self.require_operator(operator, &left, &right, Some(ty.clone()), span)?;
        Ok(Node::new(Op::Binary(operator), vec![left, right], ty, span))
    }

    fn unary(
        &mut self,
        operator: UnaryOp,
        operand: &Expr,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        // Anything else under a borrow may yet be dereferenced to fit.
        let is_closure = matches!(operand.kind, ExprKind::Closure(_));
        let inner = expected
            .map(|it| self.program.inference.shallow(it))
            .and_then(|it| it.referent().cloned());
        let mut operand = self.expression(operand, inner.as_ref().filter(|_| is_closure))?;
        let ty = self.known(&operand.ty)?;
        let plain = self.program.unshared(&ty);
        Ok(match (operator, &mut operand.op) {
            (UnaryOp::Borrow, _) => operand.borrowed(),
            (UnaryOp::BorrowMut, _) => operand.borrowed_mut(),
            (UnaryOp::RawConst | UnaryOp::RawMut, _) => {
                return Err(unsupported("a raw pointer", span).into());
            }
            (UnaryOp::Dereference, _) => {
                self.structure(&operand)?;
                let inner = self.dereference(operand)?;
                inner.ok_or_else(|| {
                    Diagnostic::error(format!(
                        "`{}` cannot be dereferenced",
                        self.program.show(&ty)
                    ))
                    .at(span)
                })?
            }
            (UnaryOp::Negate, Op::Integer { is_negative: is_negative @ false, .. }) => {
                *is_negative = true;
                operand
            }
            _ if plain.head().is_none_or(Head::is_scalar) => {
                Node::new(Op::Unary(operator), vec![operand], plain, span)
            }
            (UnaryOp::Negate, _) => self.call_standard("Neg::neg", vec![operand], span)?,
            (UnaryOp::Not, _) => self.call_standard("Not::not", vec![operand], span)?,
        })
    }

    fn cast(&mut self, operand: &Expr, ty: &str, span: Span) -> Result<Node> {
        let ty = self.lower(ty)?;
        if ty.referent().is_some() || ty.is(Head::Callable) || self.program.is_owner(&ty) {
            return self.coerced(operand, &ty);
        }
        let operand = self.expression(operand, None)?;
        let mut literal = &operand;
        while let (Op::Unary(_), [inner]) = (&literal.op, &literal.children[..]) {
            literal = inner;
        }
        // A literal takes the type that it is cast to, if it can.
        if let Op::Integer { .. } | Op::Float(_) = literal.op {
            self.program
                .inference
                .unify(&literal.ty, &if ty.is(Head::Char) { Ty::named("u8") } else { ty.clone() });
        }
        Ok(Node::new(Op::Cast, vec![operand], ty, span))
    }

    fn field(&mut self, base: Node, name: &str, span: Span) -> Result<Node> {
        let (ty, mut searched) = (base.ty.clone(), Vec::new());
        let found = self.dereference_until(base, |this, ty| {
            if this.origin.is_none() && this.program.has_private_fields(ty) {
                return Ok(None);
            }
            searched.push(ty.clone());
            this.program.field(ty, name, &mut this.goals, span)
        })?;
        let Some((base, (index, field))) = found else {
            searched.retain(|ty| !self.program.is_enum(ty));
            let fields = searched.iter().filter_map(|ty| self.fields(ty, 0).ok());
            let names: Vec<String> = fields.flat_map(Fields::into_keys).collect();
            let message = format!("`{}` has no field `{name}`", self.program.show(&ty));
            return Err(Diagnostic::error(message).at(span).suggesting(name, names).into());
        };
        Ok(Node::new(Op::Field { variant: 0, index }, vec![base], field, span))
    }

    pub(super) fn fields(&mut self, ty: &Ty, variant: usize) -> Result<Fields> {
        let ty = self.program.inference.shallow(ty);
        self.program.fields(&ty, variant, &mut self.goals, self.env.span)
    }

    pub(super) fn index(&mut self, base: Node, index: Node, span: Span) -> Result<Node> {
        let interface = self.program.declarations.standard("Index");
        let ty = base.ty.clone();
        self.known(&index.ty)?;
        let found = self.dereference_until(base, |this, ty| {
            let types = vec![ty.clone(), index.ty.clone()];
            Ok(this.program.may_implement(interface, &types, span)?.then_some(types))
        })?;
        let Some((base, types)) = found else {
            let (ty, index) = (self.program.show(&ty), self.program.show(&index.ty));
            return Err(Diagnostic::error(format!("`{ty}` cannot be indexed by `{index}`"))
                .at(span)
                .into());
        };
        self.reach(span);
        let element = self.program.project(interface, types, "Output", &mut self.goals);
        Ok(Node::new(Op::Overloaded, vec![base, index], self.known(&element)?, span))
    }

    fn assignment(&mut self, place: &Expr, value: &Expr, span: Span) -> Result<Node> {
        if is_wildcard(place) || matches!(place.as_apply(), Some((Operator::Tuple, _))) {
            let (value, mut effects) = (self.expression(value, None)?, Vec::new());
            let value = self.stored("parts", value, &mut effects);
            self.assign_parts(place, value, &mut effects)?;
            return Ok(Node::unit(span).after(effects));
        }
        let place = self.place(place)?;
        let value = self.coerced(value, &place.ty)?;
        Ok(Node { span, ..place.assign(value) })
    }

    fn place(&mut self, place: &Expr) -> Result<Node> {
        let place = self.expression(place, None)?;
        if place.is_place() {
            Ok(place)
        } else {
            Err(unsupported("an assignment to this", place.span).into())
        }
    }

    fn assign_parts(&mut self, place: &Expr, value: Node, effects: &mut Vec<Node>) -> Result<()> {
        if let Some((Operator::Tuple, parts)) = place.as_apply() {
            for (position, part) in parts.iter().enumerate() {
                let field = self.field(value.clone(), &position.to_string(), value.span)?;
                self.assign_parts(part, field, effects)?;
            }
        } else if !is_wildcard(place) {
            let place = self.place(place)?;
            let value = self.coerce(value, &place.ty)?;
            effects.push(place.assign(value));
        }
        Ok(())
    }
}

fn is_wildcard(place: &Expr) -> bool {
    matches!(&place.kind, ExprKind::Path(path) if path == "_")
}
