//! Nullable values, `?.`, `??` and `??=`.

use ilkit_diagnostic::Span;

use super::operand::{Operand, Receiver};
use super::{Binder, Env};
use crate::bound::{Expr, ExprKind, Steps};
use crate::symbols::{CONSTRUCTOR, Known, Type};
use crate::syntax::tree;
use crate::typing;
use crate::typing::converts_implicitly;

/// A nullable value that has been evaluated.
#[derive(Clone, Copy)]
pub(super) struct Unwrapped<'a> {
    pub has_value: Expr<'a>,
    pub value: Expr<'a>,
}

impl<'a> Binder<'a> {
    /// A `T` as a `T?`.
    pub(super) fn wrap(&self, value: Expr<'a>, nullable: Type<'a>) -> Expr<'a> {
        match nullable.method(CONSTRUCTOR, nullable.args()) {
            Some(constructor) => self.at(value.span).construct(constructor, &[value]),
            None => self.fail("CS0656", value.span, format!("`{nullable}` has no constructor")),
        }
    }

    pub(super) fn unwrap(&mut self, steps: &mut Steps<'a>, nullable: Expr<'a>) -> Unwrapped<'a> {
        let kept = steps.keep(nullable);
        let value = self.call_named(Receiver::Value(kept), "GetValueOrDefault", &[], kept.span);
        Unwrapped { has_value: self.get(kept, "HasValue"), value }
    }

    /// Null for null, and else what `apply` makes of the value, as a `to`.
    pub(super) fn lift(
        &mut self,
        nullable: Expr<'a>,
        to: Type<'a>,
        apply: impl FnOnce(&mut Self, Expr<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let build = self.at(nullable.span);
        let mut steps = build.steps();
        let Unwrapped { has_value, value } = self.unwrap(&mut steps, nullable);
        let result = apply(self, value);
        let result = self.convert(result.into(), to);
        steps.finish(build.conditional(has_value, result, build.default(to)))
    }

    pub(super) fn conditional_access(
        &mut self,
        receiver: &'a tree::Expr<'a>,
        rest: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (build, receiver) = (self.at(span), self.value(receiver));
        if receiver.ty.is_nullable() {
            let mut steps = build.steps();
            let Unwrapped { has_value, value } = self.unwrap(&mut steps, receiver);
            let access = self.access_on(value, rest);
            return steps.finish(build.conditional(has_value, access, build.default(access.ty)));
        }
        if receiver.ty.is_value_type() || receiver.ty.is_pointer() {
            return self.fail(
                "CS0023",
                span,
                format!("`?` cannot be applied to `{}`, which is never null", receiver.ty),
            );
        }
        let alias = build.alias(receiver.ty);
        let access = self.access_on(self.at(receiver.span).read(alias), rest).boxed();
        build.expr(
            ExprKind::ConditionalAccess { receiver: receiver.boxed(), alias, access },
            access.ty,
        )
    }

    /// The rest of a `?.` chain, as a type that has a null.
    fn access_on(&mut self, receiver: Expr<'a>, rest: &'a tree::Expr<'a>) -> Expr<'a> {
        let env = Env { conditional_receiver: Some(receiver.boxed()), ..self.env };
        let access = self.within(env, |binder| binder.value(rest));
        if access.ty.admits_null() || access.ty.is_void() {
            return access;
        }
        if access.ty.is_value_type() && !access.ty.is_ref_struct() {
            return self.wrap(access, access.ty.nullable());
        }
        // It has no nullable form, so it is good only as a statement.
        let mut steps = self.at(access.span).steps();
        steps.effects.push(access);
        steps.finish(self.at(access.span).nothing())
    }

    pub(super) fn coalesce(
        &mut self,
        left: &'a tree::Expr<'a>,
        right: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (left, right) = (self.operand(left), self.operand_or_throw(right));
        if left.is_null() {
            return self.natural(right);
        }
        let left = self.natural(left);
        if left.is_error() || right.is_error() {
            return self.at(span).error();
        }
        let own = [left.ty.without_nullable(), left.ty]
            .into_iter()
            .find(|&ty| self.can_convert(&right, ty));
        let others = right.ty.filter(|&ty| converts_implicitly(left.ty.without_nullable(), ty));
        match own.or(others).filter(|_| may_be_null(left.ty)) {
            Some(ty) => {
                let right = self.convert(right, ty);
                self.first_not_null(left, right, span)
            }
            None => self.not_for_coalescing("??", left, &right, span),
        }
    }

    fn not_for_coalescing(
        &self,
        symbol: &str,
        left: Expr<'a>,
        right: &Operand<'a>,
        span: Span,
    ) -> Expr<'a> {
        self.fail(
            "CS0019",
            span,
            format!("`{symbol}` cannot be applied to `{}` and {}", left.ty, right.describe()),
        )
    }

    /// `left`, as the type of `right`, unless it is null.
    fn first_not_null(&mut self, left: Expr<'a>, right: Expr<'a>, span: Span) -> Expr<'a> {
        let build = self.at(span);
        let mut steps = build.steps();
        let (is_there, value) = if left.ty.is_nullable() {
            let Unwrapped { has_value, value } = self.unwrap(&mut steps, left);
            (has_value, value)
        } else if left.ty == right.ty || typing::upcasts(left.ty, right.ty) {
            let left = self.convert(left.into(), right.ty);
            return build.expr(ExprKind::Coalesce(left.boxed(), right.boxed()), right.ty);
        } else {
            let kept = steps.keep(left);
            let null = build.default(self.ty(Known::Object));
            (build.binary(tree::BinaryOp::NotEqual, self.as_reference(kept), null), kept)
        };
        let value = self.convert(value.into(), right.ty);
        steps.finish(build.conditional(is_there, value, right))
    }

    pub(super) fn coalesce_assignment(
        &mut self,
        target: &'a tree::Expr<'a>,
        value: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (build, meaning) = (self.at(span), self.meaning(target, false));
        let target = self.updatable(meaning, target.span);
        let right = self.operand(value);
        if !may_be_null(target.ty) {
            return self.not_for_coalescing("??=", target, &right, span);
        }
        let alias = build.alias(target.ty);
        let place = build.read(alias);
        let assigned =
            match target.ty.nullable_value().filter(|&inner| self.can_convert(&right, inner)) {
                Some(inner) => {
                    let mut steps = build.steps();
                    let kept = steps.keep(self.convert(right, inner));
                    steps.effects.push(build.assign(place, self.wrap(kept, target.ty)));
                    steps.finish(kept)
                }
                None => build.assign(place, self.convert(right, target.ty)),
            };
        let body = self.first_not_null(place, assigned, span).boxed();
        build.expr(ExprKind::Hold { target: target.boxed(), alias, body }, body.ty)
    }
}

fn may_be_null(ty: Type<'_>) -> bool {
    ty.is_nullable() || !ty.is_value_type() && !ty.is_pointer()
}
