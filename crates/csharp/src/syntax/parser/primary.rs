//! Primary expressions (ECMA-334 12.8).

use super::Parser;
use super::types::type_keyword;
use crate::constant::Constant;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    pub(super) fn primary(&mut self) -> Expr<'a> {
        let start = self.span();
        let kind = match self.kind() {
            Kind::Identifier => self.named(),
            Kind::OpenParen => self.parenthesized_or_tuple(),
            Kind::OpenBracket => {
                ExprKind::Collection(self.listed(Kind::OpenBracket, Self::collection_element))
            }
            Kind::Literal => ExprKind::Literal(self.value()),
            Kind::Utf8Literal => self.utf8_literal(),
            Kind::InterpolationStart => self.interpolated(),
            Kind::New => self.creation(),
            Kind::Stackalloc => self.stackalloc(),
            Kind::Delegate => self.anonymous_method(false),
            _ if self.starts_expression(self.at) => self.keyword_expression(),
            _ => {
                match self.is(Kind::End) {
                    true => self.missing("CS1733", "an expression"),
                    false => self.missing("CS1525", "an expression"),
                }
                ExprKind::Error
            }
        };
        self.node(start, kind)
    }

    fn keyword_expression(&mut self) -> ExprKind<'a> {
        let (keyword, span) = (self.kind(), self.bump());
        let name = keyword.description();
        match keyword {
            Kind::True => ExprKind::Literal(Constant::Bool(true)),
            Kind::False => ExprKind::Literal(Constant::Bool(false)),
            Kind::Null => ExprKind::Literal(Constant::Null),
            Kind::This => ExprKind::This,
            Kind::Base => ExprKind::Base,
            Kind::Typeof => ExprKind::Typeof(self.type_operand()),
            Kind::Sizeof => ExprKind::Sizeof(self.type_operand()),
            Kind::Default => {
                ExprKind::Default(self.is(Kind::OpenParen).then(|| self.type_operand()))
            }
            Kind::Checked => ExprKind::Checked(self.parenthesized(Self::boxed_expression)),
            Kind::Unchecked => ExprKind::Unchecked(self.parenthesized(Self::boxed_expression)),
            Kind::Arglist | Kind::Makeref | Kind::Reftype | Kind::Refvalue => {
                self.unsupported(span, name);
                ExprKind::Error
            }
            _ => match type_keyword(keyword) {
                Some(keyword) if self.is(Kind::Dot) => ExprKind::Keyword(keyword),
                _ => {
                    self.error("CS1525", span, format!("expected an expression, found {name}"));
                    ExprKind::Error
                }
            },
        }
    }

    fn type_operand(&mut self) -> &'a TypeSyntax<'a> {
        let ty = self.parenthesized(Self::ty);
        self.alloc(ty)
    }

    fn named(&mut self) -> ExprKind<'a> {
        if self.ahead(1) == Kind::ColonColon {
            let alias = self.ident();
            self.bump();
            let name = self.name_in_expression();
            return ExprKind::AliasQualified(alias, self.alloc(name));
        }
        if self.starts_var_deconstruction(&[Kind::Equal, Kind::In]) {
            return self.declaration_expression();
        }
        self.mentions_field |= self.is_word("field");
        ExprKind::Name(self.name_in_expression())
    }

    /// Whether `var (…)` comes next, and then one of `followers`.
    fn starts_var_deconstruction(&self, followers: &[Kind]) -> bool {
        self.ahead(1) == Kind::OpenParen
            && self.is_word("var")
            && self
                .after_brackets(self.at + 1)
                .is_some_and(|next| followers.contains(&self.token_at(next).kind))
    }

    fn declaration_expression(&mut self) -> ExprKind<'a> {
        let ty = self.ty();
        ExprKind::Declaration(self.alloc(ty), self.designation())
    }

    /// An expression, or `T x` before one of `followers`.
    fn expression_or_declaration(&mut self, followers: &[Kind]) -> Expr<'a> {
        let start = self.span();
        if self.starts_var_deconstruction(followers) {
            let kind = self.declaration_expression();
            return self.node(start, kind);
        }
        let declaration = self.attempt(|this| {
            this.skip_scoped();
            let ty = this.starts_type(this.at).then(|| this.ty())?;
            let declares = this.is(Kind::Identifier)
                && followers.contains(&this.ahead(1))
                && !matches!(ty.kind, TypeSyntaxKind::Pointer(_));
            declares.then(|| ExprKind::Declaration(this.alloc(ty), this.designation()))
        });
        match declaration {
            Some(kind) => self.node(start, kind),
            None => self.expression(),
        }
    }

    fn parenthesized_or_tuple(&mut self) -> ExprKind<'a> {
        let (start, opener) = (self.span(), self.at);
        self.bump();
        let mut followers: &[Kind] = &[Kind::Comma];
        let elements = self.separated(|this| {
            let name = this.argument_name();
            let value = this.expression_or_declaration(followers);
            followers = &[Kind::Comma, Kind::CloseParen];
            Argument { name, ref_kind: RefKind::None, value }
        });
        self.close(opener, Kind::CloseParen);
        match elements {
            [Argument { name: None, value, .. }] => ExprKind::Parenthesized(value),
            [_] => {
                self.error("CS8124", self.since(start), "a tuple needs at least two elements");
                ExprKind::Error
            }
            _ => ExprKind::Tuple(elements),
        }
    }

    fn argument_name(&mut self) -> Option<Ident<'a>> {
        let name =
            (self.ahead(1) == Kind::Colon && self.is(Kind::Identifier)).then(|| self.ident())?;
        self.bump();
        Some(name)
    }

    pub(super) fn argument(&mut self) -> Argument<'a> {
        let (name, ref_kind) = (self.argument_name(), self.passing_kind());
        if self.is(Kind::Comma) {
            self.missing("CS0839", "an argument");
        }
        let value = match ref_kind {
            RefKind::Out if self.ahead(1) == Kind::Star => {
                let (start, kind) = (self.span(), self.declaration_expression());
                self.node(start, kind)
            }
            RefKind::Out => {
                self.expression_or_declaration(&[Kind::Comma, Kind::CloseParen, Kind::CloseBracket])
            }
            _ => self.expression(),
        };
        Argument { name, ref_kind, value }
    }

    pub(super) fn arguments(&mut self) -> &'a [Argument<'a>] {
        self.bracketed(Kind::OpenParen, Self::argument)
    }

    pub(super) fn indices(&mut self) -> &'a [Argument<'a>] {
        let start = self.span();
        let indices = self.bracketed(Kind::OpenBracket, Self::argument);
        if indices.is_empty() {
            self.error("CS0443", self.since(start), "expected an index between the brackets");
        }
        indices
    }

    fn collection_element(&mut self) -> CollectionElement<'a> {
        CollectionElement { is_spread: self.eat(Kind::DotDot), value: self.expression() }
    }

    pub(super) fn postfix(&mut self, mut left: Expr<'a>) -> Expr<'a> {
        use ExprKind::*;
        loop {
            let start = left.span;
            let kind = match self.kind() {
                Kind::OpenParen => Call(self.alloc(left), self.arguments()),
                Kind::OpenBracket => Index(self.alloc(left), self.indices()),
                Kind::Question if self.starts_conditional_access() => {
                    let receiver = Expr { kind: ConditionalReceiver, span: self.bump() };
                    let rest = self.nested(1, |this| this.postfix(receiver));
                    ConditionalAccess(self.alloc(left), self.alloc(rest))
                }
                _ if self.eat(Kind::Dot) => Member(self.alloc(left), self.name_in_expression()),
                _ if self.eat(Kind::Arrow) => {
                    let target = Expr { kind: Dereference(self.alloc(left)), span: start };
                    Member(self.alloc(target), self.name_in_expression())
                }
                _ if self.eat(Kind::PlusPlus) => {
                    Increment(IncrementOp::PostIncrement, self.alloc(left))
                }
                _ if self.eat(Kind::MinusMinus) => {
                    Increment(IncrementOp::PostDecrement, self.alloc(left))
                }
                _ if self.eat(Kind::Bang) => NullForgiving(self.alloc(left)),
                _ => return left,
            };
            self.link();
            left = self.node(start, kind);
        }
    }

    /// Tells `a?[i]` from `a ? [x] : y`, by whether there is a colon to spare.
    fn starts_conditional_access(&self) -> bool {
        match (self.ahead(1), self.after_brackets(self.at + 1)) {
            (Kind::Dot, _) => true,
            (Kind::OpenBracket, Some(next)) if self.token_at(next).kind == Kind::Colon => {
                self.pending_colons > 0 && self.spare_colons(next) <= self.pending_colons as isize
            }
            (kind, _) => kind == Kind::OpenBracket,
        }
    }

    /// By how many the colons outnumber the `?` operators in the rest of the expression.
    fn spare_colons(&self, mut index: usize) -> isize {
        /// Keeps the look ahead from making parsing quadratic.
        const MOST_TOKENS: usize = 256;
        let mut spare = 0;
        for _ in 0..MOST_TOKENS {
            let (token, next) = (self.token_at(index), self.token_at(index + 1));
            match token.kind {
                Kind::Colon => spare += 1,
                Kind::Question if next.kind != Kind::Dot => spare -= 1,
                Kind::Comma | Kind::Semicolon | Kind::CloseParen | Kind::CloseBracket => break,
                _ => {}
            }
            index = self.after_brackets(index).unwrap_or(index + 1);
        }
        spare
    }

    fn value(&mut self) -> Constant<'a> {
        let value = self.values[self.token().link as usize];
        self.bump();
        value
    }

    fn text(&mut self) -> Text<'a> {
        match self.value() {
            Constant::String(text) => text,
            _ => unreachable!("the token holds text"),
        }
    }

    fn utf8_literal(&mut self) -> ExprKind<'a> {
        let span = self.span();
        let Ok(text) = String::from_utf16(self.text()) else {
            self.error("CS9026", span, "half of a surrogate pair has no form in UTF-8");
            return ExprKind::Error;
        };
        ExprKind::Utf8(self.slice(text.as_bytes()))
    }

    fn interpolated(&mut self) -> ExprKind<'a> {
        self.bump();
        let mut parts = Vec::new();
        loop {
            if self.is(Kind::InterpolationText) {
                let text = self.text();
                parts.extend((!text.is_empty()).then_some(InterpolatedPart::Text(text)));
            } else if self.eat(Kind::HoleStart) {
                parts.push(self.hole());
            } else {
                self.expect(Kind::InterpolationEnd);
                return ExprKind::Interpolated(self.slice(&parts));
            }
        }
    }

    fn hole(&mut self) -> InterpolatedPart<'a> {
        let ends_hole = |kind| matches!(kind, Kind::HoleEnd | Kind::End);
        if self.is(Kind::HoleEnd) {
            self.missing("CS1733", "an expression");
        }
        let value = self.boxed_expression();
        let alignment = self.eat(Kind::Comma).then(|| self.boxed_expression());
        let format = self.is(Kind::HoleFormat).then(|| self.text());
        if !self.is(Kind::HoleEnd) {
            self.unexpected("CS1073", "`}`");
        }
        while !ends_hole(self.kind()) {
            self.bump();
        }
        self.bump();
        InterpolatedPart::Hole { value, alignment, format }
    }
}
