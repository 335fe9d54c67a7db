//! `new`, `stackalloc` and initialisers (ECMA-334 12.8.17).

use rustc_hash::FxHashSet;

use super::types::TypePlace;
use super::{LEVEL, Parser};
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    pub(super) fn creation(&mut self) -> ExprKind<'a> {
        self.bump();
        let ty = match self.kind() {
            Kind::OpenBrace => {
                return ExprKind::NewAnonymous(
                    self.listed(Kind::OpenBrace, Self::anonymous_member),
                );
            }
            Kind::OpenBracket => None,
            // `new (int, int)[3]`, but not `new(1, 2)`.
            Kind::OpenParen => self.attempt(|this| {
                let ty = this.type_in(TypePlace::Creation);
                this.is(Kind::OpenBracket).then_some(ty)
            }),
            _ => Some(self.type_in(TypePlace::Creation)),
        };
        if self.is(Kind::OpenBracket) {
            return ExprKind::NewArray(self.new_array(ty));
        }
        if !self.is(Kind::OpenParen) && !self.is(Kind::OpenBrace) {
            self.missing("CS1526", "`(`, `[` or `{` after the type");
        }
        let args = if self.is(Kind::OpenParen) { self.arguments() } else { &[] };
        let initializer = self.is(Kind::OpenBrace).then(|| self.initializer());
        ExprKind::New(self.alloc(New { ty, args, initializer }))
    }

    pub(super) fn stackalloc(&mut self) -> ExprKind<'a> {
        self.bump();
        let element = (!self.is(Kind::OpenBracket)).then(|| self.type_in(TypePlace::Creation));
        if !self.is(Kind::OpenBracket) {
            self.missing("CS1575", "`[` after the type");
            return ExprKind::Error;
        }
        ExprKind::Stackalloc(self.new_array(element))
    }

    fn new_array(&mut self, element: Option<TypeSyntax<'a>>) -> &'a NewArray<'a> {
        let start = self.span();
        let (rank, sizes) = match self.starts_rank(self.at) {
            true => (self.rank(), &[][..]),
            false => {
                let sizes = self.bracketed(Kind::OpenBracket, Self::expression);
                (self.checked_rank(sizes.len(), start), sizes)
            }
        };
        let brackets = self.since(start);
        let element = element.map(|element| self.ranks(element));
        if element.is_some() && self.is(Kind::OpenBracket) {
            let message = "only the first brackets of a new array take sizes";
            self.error("CS0178", self.span(), message);
        }
        let initializer = self.is(Kind::OpenBrace).then(|| self.variable_initializer());
        if initializer.is_none() && (sizes.is_empty() || element.is_none()) {
            self.error("CS1586", brackets, "a new array needs a size or an initialiser");
        }
        self.alloc(NewArray { element, rank, sizes, initializer })
    }

    /// An expression, or `{ a, b }`.
    pub(super) fn variable_initializer(&mut self) -> &'a Expr<'a> {
        let value = self.element_initializer();
        self.alloc(value)
    }

    fn element_initializer(&mut self) -> Expr<'a> {
        if !self.is(Kind::OpenBrace) {
            return self.expression();
        }
        let start = self.span();
        let elements =
            self.nested(LEVEL, |this| this.listed(Kind::OpenBrace, Self::element_initializer));
        self.node(start, ExprKind::ArrayInitializer(elements))
    }

    fn initializer(&mut self) -> Initializer<'a> {
        let after_target = match self.ahead(1) {
            Kind::Identifier => Some(self.at + 2),
            Kind::OpenBracket => self.after_brackets(self.at + 1),
            _ => None,
        };
        let sets_members = self.ahead(1) == Kind::CloseBrace
            || after_target.is_some_and(|next| self.token_at(next).kind == Kind::Equal);
        self.nested(LEVEL, |this| match sets_members {
            true => Initializer::Object(this.member_initializers()),
            false => {
                Initializer::Collection(this.listed(Kind::OpenBrace, Self::element_initializer))
            }
        })
    }

    pub(super) fn member_initializers(&mut self) -> &'a [MemberInitializer<'a>] {
        let members = self.listed(Kind::OpenBrace, Self::member_initializer);
        let mut names = FxHashSet::default();
        for member in members {
            if let InitializerTarget::Member(name) = member.target
                && !names.insert(name.text)
            {
                self.error("CS1912", name.span, format!("`{}` is initialised twice", name.text));
            }
        }
        members
    }

    fn member_initializer(&mut self) -> MemberInitializer<'a> {
        let start = self.span();
        let target = match (self.kind(), self.ahead(1)) {
            (Kind::OpenBracket, _) => InitializerTarget::Index(self.indices()),
            (_, next) => {
                if next != Kind::Equal {
                    self.unexpected("CS0747", "`Member = value`");
                }
                InitializerTarget::Member(self.ident())
            }
        };
        self.expect(Kind::Equal);
        let value = match self.is(Kind::OpenBrace) {
            true => InitializerValue::Nested(self.initializer()),
            false => InitializerValue::Expr(self.boxed_expression()),
        };
        MemberInitializer { target, value, span: self.since(start) }
    }

    fn anonymous_member(&mut self) -> (Option<Ident<'a>>, Expr<'a>) {
        (self.name_before_equal(), self.expression())
    }

    /// Consumes `name =`.
    pub(super) fn name_before_equal(&mut self) -> Option<Ident<'a>> {
        let name =
            (self.is(Kind::Identifier) && self.ahead(1) == Kind::Equal).then(|| self.ident())?;
        self.bump();
        Some(name)
    }
}
