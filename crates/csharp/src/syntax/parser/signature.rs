//! What declarations share: attributes, modifiers, type parameters and parameters.

use ilkit_diagnostic::Span;

use super::Parser;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    pub(super) fn attributes(&mut self) -> &'a [Attribute<'a>] {
        let mut attributes = Vec::new();
        while self.is(Kind::OpenBracket) {
            attributes.extend(self.attribute_section());
        }
        self.slice(&attributes)
    }

    /// `[target: A, B(1)]`
    pub(super) fn attribute_section(&mut self) -> &'a [Attribute<'a>] {
        let mut target = None;
        self.listed(Kind::OpenBracket, |this| {
            if this.ahead(1) == Kind::Colon {
                let span = this.bump();
                target = Some(Ident { text: &this.text[span.range()], span });
                this.bump();
            }
            this.attribute(target)
        })
    }

    fn attribute(&mut self, target: Option<Ident<'a>>) -> Attribute<'a> {
        let name = self.name();
        let (mut args, mut named) = (Vec::new(), Vec::new());
        if self.is(Kind::OpenParen) {
            self.bracketed(Kind::OpenParen, |this| match this.name_before_equal() {
                Some(name) => named.push((name, this.expression())),
                None => {
                    if !named.is_empty() {
                        this.unexpected("CS1016", "`Name = value`, since one came before");
                    }
                    args.push(this.argument());
                }
            });
        }
        let (args, named) = (self.slice(&args), self.slice(&named));
        Attribute { target, name, args, named, span: self.since(name.span) }
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while let Some(modifier) = self.modifier_at(self.at) {
            let span = self.bump();
            if modifier.is_empty() {
                self.unsupported(span, "`async` and `await`");
            } else if modifiers.contains(modifier) {
                let written = &self.text[span.range()];
                self.error("CS1004", span, format!("`{written}` is written twice"));
            }
            modifiers |= modifier;
        }
        modifiers
    }

    /// For what is no member, and so is not checked with the members.
    pub(super) fn allow_modifiers(&mut self, written: Modifiers, allowed: Modifiers, span: Span) {
        if let Some((word, _)) = (written - allowed).iter_names().next() {
            self.error("CS0106", span, format!("`{}` is not allowed here", word.to_lowercase()));
        }
    }

    /// The modifier that a token is. `async` gives the empty set.
    pub(super) fn modifier_at(&self, index: usize) -> Option<Modifiers> {
        let (token, next) = (self.token_at(index), self.token_at(index + 1));
        Some(match token.kind {
            Kind::Public => Modifiers::PUBLIC,
            Kind::Protected => Modifiers::PROTECTED,
            Kind::Internal => Modifiers::INTERNAL,
            Kind::Private => Modifiers::PRIVATE,
            Kind::Static => Modifiers::STATIC,
            Kind::Abstract => Modifiers::ABSTRACT,
            Kind::Virtual => Modifiers::VIRTUAL,
            Kind::Override => Modifiers::OVERRIDE,
            Kind::Sealed => Modifiers::SEALED,
            Kind::New => Modifiers::NEW,
            Kind::Readonly => Modifiers::READONLY,
            Kind::Const => Modifiers::CONST,
            Kind::Volatile => Modifiers::VOLATILE,
            Kind::Extern => Modifiers::EXTERN,
            Kind::Unsafe => Modifiers::UNSAFE,
            Kind::Fixed => Modifiers::FIXED,
            Kind::Ref if next.kind == Kind::Struct || next.is_word("partial") => Modifiers::REF,
            Kind::Identifier if self.is_contextual_modifier(index) => match token.name {
                "partial" => Modifiers::PARTIAL,
                "required" => Modifiers::REQUIRED,
                "file" => Modifiers::FILE,
                _ => Modifiers::empty(),
            },
            _ => return None,
        })
    }

    fn is_contextual_modifier(&self, index: usize) -> bool {
        let is_word = |word: &&str| self.token_at(index).is_word(word);
        ["partial", "required", "file", "async"].iter().any(is_word)
            && self.is_before_declaration(index)
    }

    /// Whether a whole declaration follows a word, which is then not itself a type or a variable.
    fn is_before_declaration(&self, index: usize) -> bool {
        use Kind::*;
        let after_tuple = self.after_brackets(index + 1).map(|next| self.token_at(next).kind);
        match (self.token_at(index + 1).kind, self.token_at(index + 2).kind) {
            (Identifier, after) => {
                !matches!(after, Equal | Semicolon | Comma | OpenBrace | FatArrow | CloseParen | In)
            }
            (OpenParen, _) => after_tuple == Some(Identifier),
            (next, _) => next.is_keyword() && !matches!(next, Is | As | Switch | In),
        }
    }

    /// Consumes `scoped`, and says whether it was there.
    pub(super) fn skip_scoped(&mut self) -> bool {
        self.is_word("scoped")
            && (self.ahead(1) == Kind::In || self.is_before_declaration(self.at))
            && self.eat_word("scoped")
    }

    pub(super) fn type_parameters(&mut self) -> &'a [TypeParamDecl<'a>] {
        if !self.eat(Kind::Less) {
            return &[];
        }
        let parameters = self.separated(|this| {
            let attributes = this.attributes();
            let variance = match this.passing_kind() {
                RefKind::In => Variance::In,
                RefKind::Out => Variance::Out,
                _ => Variance::None,
            };
            TypeParamDecl { attributes, variance, name: this.ident() }
        });
        self.expect(Kind::Greater);
        parameters
    }

    pub(super) fn where_clauses(&mut self) -> &'a [WhereClause<'a>] {
        self.many(|this| {
            let param = this.eat_word("where").then(|| this.ident())?;
            this.expect(Kind::Colon);
            Some(WhereClause { param, constraints: this.separated(Self::constraint) })
        })
    }

    fn constraint(&mut self) -> Constraint<'a> {
        if self.eat(Kind::Class) {
            self.eat(Kind::Question);
            Constraint::Class
        } else if self.eat(Kind::Struct) {
            Constraint::Struct
        } else if self.eat(Kind::Default) {
            Constraint::Default
        } else if self.eat(Kind::New) {
            self.parenthesized(|_| Constraint::New)
        } else if self.ahead(1) == Kind::Ref && self.eat_word("allows") {
            self.bump();
            self.expect(Kind::Struct);
            Constraint::AllowsRefStruct
        } else {
            Constraint::Type(self.ty())
        }
    }

    pub(super) fn parameters(&mut self) -> &'a [ParamDecl<'a>] {
        self.bracketed(Kind::OpenParen, Self::parameter)
    }

    pub(super) fn parameter(&mut self) -> ParamDecl<'a> {
        self.parameter_with(|this| Some(this.ty()))
    }

    pub(super) fn lambda_parameter(&mut self) -> ParamDecl<'a> {
        self.parameter_with(|this| {
            let is_bare = matches!(this.ahead(1), Kind::Comma | Kind::CloseParen | Kind::FatArrow);
            (!is_bare).then(|| this.ty())
        })
    }

    fn parameter_with(&mut self, ty: fn(&mut Self) -> Option<TypeSyntax<'a>>) -> ParamDecl<'a> {
        let attributes = self.attributes();
        if self.is(Kind::Arglist) {
            self.unsupported(self.span(), "`__arglist`");
        }
        let is_this = self.eat(Kind::This);
        let is_params = self.eat(Kind::Params);
        let is_scoped = self.skip_scoped();
        let ref_kind = self.passing_kind();
        let is_this = is_this || self.eat(Kind::This);
        let (ty, name) = (ty(self), self.ident());
        if self.starts_rank(self.at) {
            self.error("CS1552", self.span(), "an array's brackets go before the parameter's name");
        }
        let default = self.eat(Kind::Equal).then(|| self.boxed_expression());
        ParamDecl { attributes, ref_kind, is_params, is_this, is_scoped, ty, name, default }
    }
}
