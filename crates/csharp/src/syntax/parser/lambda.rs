//! Lambdas and anonymous methods (ECMA-334 12.19).

use super::Parser;
use super::types::type_keyword;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    /// A lambda, if one comes next.
    pub(super) fn lambda(&mut self) -> Option<Expr<'a>> {
        let (start, first) = (self.span(), self.at);
        while self.is(Kind::OpenBracket)
            && let Some(next) = self.after_brackets(self.at)
        {
            self.at = next;
        }
        let has_attributes = self.at > first;
        let is_static = self.eat(Kind::Static);
        let is_async = self.ahead(1) != Kind::FatArrow && self.eat_word("async");
        let is_anonymous_method = (is_static || is_async) && self.is(Kind::Delegate);
        let result = self.lambda_result();
        if !is_anonymous_method && !self.starts_lambda_parameters() {
            self.at = first;
            return None;
        }
        if is_async {
            self.unsupported(start, "`async` and `await`");
        } else if has_attributes {
            self.unsupported(start, "attributes on lambdas");
        }
        if is_anonymous_method {
            let kind = self.anonymous_method(is_static);
            return Some(self.node(start, kind));
        }
        let params = match self.is(Kind::OpenParen) {
            true => self.bracketed(Kind::OpenParen, Self::lambda_parameter),
            false => std::slice::from_ref(&*self.arena.alloc(self.lambda_parameter())),
        };
        let arrow = self.bump();
        let body = match self.is(Kind::OpenBrace) {
            true => Body::Block(self.block()),
            false => Body::Expr(self.boxed_expression()),
        };
        let lambda = Lambda { is_static, result, params: Some(params), arrow, body };
        Some(self.node(start, ExprKind::Lambda(self.alloc(lambda))))
    }

    fn starts_lambda_parameters(&self) -> bool {
        let after = match self.kind() {
            Kind::Identifier => Some(self.at + 1),
            Kind::OpenParen => self.after_brackets(self.at),
            _ => None,
        };
        after.is_some_and(|next| self.token_at(next).kind == Kind::FatArrow)
    }

    /// The `int` of `int (x) => x`.
    fn lambda_result(&mut self) -> Option<TypeUse<'a>> {
        let mut after_name = 1;
        while self.ahead(after_name) == Kind::Dot && self.ahead(after_name + 1) == Kind::Identifier
        {
            after_name += 2;
        }
        // This runs before every expression, so most are turned away without an attempt.
        let may_be_type = match (self.kind(), self.ahead(after_name)) {
            (Kind::Identifier, Kind::OpenParen) => {
                let next = self.after_brackets(self.at + after_name)?;
                self.token_at(next).kind == Kind::FatArrow
            }
            (Kind::Identifier, Kind::OpenBracket) => self.starts_rank(self.at + after_name),
            (Kind::Identifier, next) => next == Kind::Less,
            (Kind::OpenParen, _) => {
                self.token_at(self.after_brackets(self.at)?).kind == Kind::OpenParen
            }
            (kind, _) => kind == Kind::Ref || type_keyword(kind).is_some(),
        };
        may_be_type.then(|| {
            self.attempt(|this| {
                let result = this.type_use();
                (this.is(Kind::OpenParen) && this.starts_lambda_parameters()).then_some(result)
            })
        })?
    }

    pub(super) fn anonymous_method(&mut self, is_static: bool) -> ExprKind<'a> {
        let arrow = self.bump();
        let params = self.is(Kind::OpenParen).then(|| self.parameters());
        let body = Body::Block(self.block());
        ExprKind::Lambda(self.alloc(Lambda { is_static, result: None, params, arrow, body }))
    }
}
