//! Tuples: making them, taking them apart, and comparing them.

use ilkit_diagnostic::Span;

use super::Binder;
use super::operand::{Operand, OperandKind};
use crate::bound::{BinaryOp, Expr, LogicalOp, Steps};
use crate::symbols::{CONSTRUCTOR, Known, TUPLE_WIDTH, Type, Types};
use crate::syntax::tree::{self, ExprKind as Syntax, Ident};
use crate::typing::Cast;

/// The name that `x` or `a.x` gives to an element or an anonymous type's property.
pub(super) fn implied_name<'a>(syntax: &tree::Expr<'a>) -> Option<Ident<'a>> {
    match syntax.kind {
        Syntax::Name(name) | Syntax::Member(_, name) => Some(name.ident),
        Syntax::ConditionalAccess(_, rest) => implied_name(rest),
        _ => None,
    }
}

/// The position that `Item3` stands for.
fn item_position(name: &str) -> Option<usize> {
    name.strip_prefix("Item")
        .filter(|digits| !digits.starts_with('0'))?
        .parse::<usize>()
        .ok()?
        .checked_sub(1)
}

pub(super) fn tuple_position(ty: Type<'_>, name: &str) -> Option<usize> {
    let count = ty.tuple_elements()?.len();
    let named = ty.tuple_names().iter().position(|&own| own == Some(name));
    named.or_else(|| item_position(name)).filter(|&position| position < count)
}

impl<'a> Binder<'a> {
    pub(super) fn tuple(&mut self, elements: &'a [tree::Argument<'a>], span: Span) -> Operand<'a> {
        if !self.symbols.allows_list(elements.len(), "elements") {
            return self.at(span).error().into();
        }
        let operands: Vec<_> =
            elements.iter().map(|element| self.operand(&element.value)).collect();
        let written: Vec<_> = elements.iter().map(|element| element.name).collect();
        let mut names = self.env.scope.distinct_tuple_names(&written);
        let all: Vec<_> = elements
            .iter()
            .map(|element| Some(element.name.or(implied_name(&element.value))?.text))
            .collect();
        for (name, &implied) in names.iter_mut().zip(&all) {
            let is_free = |text: &&str| {
                let is_reserved = item_position(text).is_some()
                    || matches!(*text, "Rest" | "ToString" | "Equals" | "GetHashCode");
                !is_reserved && all.iter().filter(|&&other| other == implied).count() == 1
            };
            *name = name.or(implied.filter(is_free));
        }
        let types: Option<Types<'a>> =
            operands.iter().map(|operand| operand.ty.filter(|ty| !ty.is_void())).collect();
        let ty = types.map(|types| self.symbols.tuple(&types, &names));
        Operand { kind: OperandKind::Tuple(self.symbols.slice(&operands)), ty, span }
    }

    /// `ty` is a tuple of as many elements.
    pub(super) fn tuple_as(
        &mut self,
        elements: &[Operand<'a>],
        ty: Type<'a>,
        cast: Cast,
        span: Span,
    ) -> Expr<'a> {
        let (own, rest) = elements.split_at(elements.len().min(TUPLE_WIDTH));
        let mut values: Vec<_> = own
            .iter()
            .zip(ty.args())
            .map(|(&element, &ty)| {
                self.converted(element, self.env.scope.as_part(ty, element.span), cast)
            })
            .collect();
        if !rest.is_empty() {
            values.push(self.tuple_as(rest, ty.args()[TUPLE_WIDTH], cast, span));
        }
        match ty.method(CONSTRUCTOR, ty.args()) {
            Some(constructor) => self.at(span).construct(constructor, &values),
            None => self.fail("CS0656", span, format!("`{ty}` has no constructor")),
        }
    }

    fn tuple_element(&self, tuple: Expr<'a>, position: usize, span: Span) -> Expr<'a> {
        const ITEMS: [&str; TUPLE_WIDTH] =
            ["Item1", "Item2", "Item3", "Item4", "Item5", "Item6", "Item7"];
        let name = ITEMS.get(position).unwrap_or(&"Rest");
        let Some(field) = tuple.ty.field(name) else {
            return self.fail("CS0656", span, format!("`{}` lacks `{name}`", tuple.ty));
        };
        let value = self.at(span).field(Some(tuple), field);
        position
            .checked_sub(TUPLE_WIDTH)
            .map_or(value, |position| self.tuple_element(value, position, span))
    }

    pub(super) fn named_tuple_element(
        &self,
        tuple: Expr<'a>,
        name: &str,
        span: Span,
    ) -> Option<Expr<'a>> {
        Some(self.tuple_element(tuple, tuple_position(tuple.ty, name)?, span))
    }

    /// Each element of a tuple that may be read many times.
    pub(super) fn tuple_parts(&self, tuple: Expr<'a>) -> Vec<Expr<'a>> {
        let count = tuple.ty.tuple_elements().map_or(0, |elements| elements.len());
        (0..count).map(|position| self.tuple_element(tuple, position, tuple.span)).collect()
    }

    /// `==` or `!=`, element by element, if both sides are tuples of one size.
    pub(super) fn tuple_equality(
        &mut self,
        op: BinaryOp,
        operands: [Operand<'a>; 2],
        span: Span,
    ) -> Option<Expr<'a>> {
        let size = |operand: &Operand<'a>| match operand.kind {
            OperandKind::Tuple(elements) => Some(elements.len()),
            _ => Some(operand.ty?.without_nullable().tuple_elements()?.len()),
        };
        size(&operands[0]).filter(|&own| size(&operands[1]) == Some(own))?;
        let build = self.at(span);
        let mut steps = build.steps();
        let [(left_is_there, left), (right_is_there, right)] =
            operands.map(|operand| self.compared_parts(operand, &mut steps));
        let joiner = if op == BinaryOp::Equal { LogicalOp::And } else { LogicalOp::Or };
        let tests = left.into_iter().zip(right).map(|pair| {
            let test = self.binary(op, pair.into(), span);
            self.convert(test.into(), self.ty(Known::Boolean))
        });
        let mut result = tests.reduce(|all, next| build.logical(joiner, all, next))?;
        if left_is_there.is_some() || right_is_there.is_some() {
            let [left, right] = [left_is_there, right_is_there]
                .map(|is_there| is_there.unwrap_or(build.bool(true)));
            result = build.conditional(
                build.binary(BinaryOp::And, left, right),
                result,
                build.binary(op, left, right),
            );
        }
        Some(steps.finish(result))
    }

    /// Evaluates one side of a comparison: whether it has a value, if it is nullable, and its parts.
    fn compared_parts(
        &mut self,
        operand: Operand<'a>,
        steps: &mut Steps<'a>,
    ) -> (Option<Expr<'a>>, Vec<Operand<'a>>) {
        if let OperandKind::Tuple(elements) = operand.kind {
            return (
                None,
                elements.iter().map(|&element| self.evaluated(element, steps)).collect(),
            );
        }
        let value = self.natural(operand);
        let (is_there, tuple) = match value.ty.is_nullable() {
            true => {
                let unwrapped = self.unwrap(steps, value);
                (Some(unwrapped.has_value), steps.keep(unwrapped.value))
            }
            false => (None, steps.keep(value)),
        };
        (is_there, self.tuple_parts(tuple).into_iter().map(Operand::from).collect())
    }

    fn evaluated(&mut self, operand: Operand<'a>, steps: &mut Steps<'a>) -> Operand<'a> {
        match operand.kind {
            OperandKind::Tuple(elements) => {
                let elements: Vec<_> =
                    elements.iter().map(|&element| self.evaluated(element, steps)).collect();
                Operand { kind: OperandKind::Tuple(self.symbols.slice(&elements)), ..operand }
            }
            _ if operand.ty.is_some() => steps.keep(self.natural(operand)).into(),
            _ => operand,
        }
    }
}
