//! The members of types (ECMA-334 15.3).

use super::Parser;
use super::expression::Infix;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

/// A member, and the interface that it names.
type Member<'a> = (Option<TypeSyntax<'a>>, MemberKind<'a>);

impl<'a> Parser<'a, '_> {
    /// What follows a member's attributes and modifiers, unless it is no member.
    pub(super) fn member(&mut self, modifiers: Modifiers) -> Option<Member<'a>> {
        let special = |kind, method| Some((None, MemberKind::Method(kind, method)));
        match (self.kind(), self.ahead(1)) {
            (Kind::Identifier, Kind::OpenParen | Kind::Less) if self.is_word("extension") => {
                self.unsupported(self.span(), "`extension` blocks");
                None
            }
            (Kind::Identifier, Kind::OpenParen) => {
                let name = self.ident();
                special(MethodSyntaxKind::Constructor, self.method(None, name))
            }
            (Kind::Tilde, _) => {
                self.bump();
                let name = self.ident();
                special(MethodSyntaxKind::Finalizer, self.method(None, name))
            }
            (Kind::Implicit | Kind::Explicit, _) => Some(self.conversion()),
            (Kind::Event, _) => Some(self.event()),
            _ if self.is(Kind::Ref) || self.starts_type(self.at) => self.typed_member(modifiers),
            _ => {
                self.unexpected("CS1519", "a member");
                None
            }
        }
    }

    fn typed_member(&mut self, modifiers: Modifiers) -> Option<Member<'a>> {
        let ty = self.type_use();
        if !matches!(self.kind(), Kind::Identifier | Kind::This | Kind::Operator) {
            self.unexpected("CS1519", "the name of a member");
            return None;
        }
        let interface = self.explicit_interface();
        let kind = match (self.kind(), self.ahead(1)) {
            (Kind::Operator, _) => self.operator(ty),
            (Kind::This, _) => {
                let name = Ident { text: "this", span: self.bump() };
                let params = self.bracketed(Kind::OpenBracket, Self::parameter);
                if params.is_empty() {
                    self.error("CS1551", name.span, "an indexer needs a parameter");
                }
                MemberKind::Property(self.property(ty, name, params))
            }
            (_, Kind::OpenParen | Kind::Less) => {
                let name = self.ident();
                MemberKind::Method(MethodSyntaxKind::Ordinary, self.method(Some(ty), name))
            }
            (_, Kind::OpenBrace | Kind::FatArrow) => {
                let name = self.ident();
                MemberKind::Property(self.property(ty, name, &[]))
            }
            _ if modifiers.contains(Modifiers::FIXED) => {
                MemberKind::Fields(ty, self.fields(Self::buffer_declarator))
            }
            _ => MemberKind::Fields(ty, self.fields(Self::declarator)),
        };
        Some((interface, kind))
    }

    fn fields(&mut self, declarator: fn(&mut Self) -> Declarator<'a>) -> &'a [Declarator<'a>] {
        let declarators = self.separated(declarator);
        self.expect(Kind::Semicolon);
        declarators
    }

    fn buffer_declarator(&mut self) -> Declarator<'a> {
        let name = self.ident();
        self.expect(Kind::OpenBracket);
        let value = Some(self.boxed_expression());
        self.expect(Kind::CloseBracket);
        Declarator { name, value }
    }

    /// Consumes the `I<T>.` before a member's name.
    fn explicit_interface(&mut self) -> Option<TypeSyntax<'a>> {
        if !matches!(self.ahead(1), Kind::Dot | Kind::Less | Kind::ColonColon) {
            return None;
        }
        self.attempt(|this| {
            let name = this.name();
            match name.kind {
                _ if this.eat(Kind::Dot) => Some(name),
                TypeSyntaxKind::Qualified(interface, member) => {
                    while this.token().start > member.ident.span.start {
                        this.at -= 1;
                    }
                    Some(*interface)
                }
                _ => None,
            }
        })
    }

    /// What follows the name of a method, constructor or local function.
    pub(super) fn method(
        &mut self,
        result: Option<TypeUse<'a>>,
        name: Ident<'a>,
    ) -> &'a MethodDecl<'a> {
        let type_params = self.type_parameters();
        let params = self.parameters();
        let initializer =
            (result.is_none() && self.eat(Kind::Colon)).then(|| self.constructor_initializer());
        let generics = Generics { params: type_params, clauses: self.where_clauses() };
        let body = self.body();
        self.alloc(MethodDecl { result, name, generics, params, initializer, body })
    }

    fn constructor_initializer(&mut self) -> ConstructorInitializer<'a> {
        let start = self.span();
        let is_base = self.eat(Kind::Base);
        if !is_base && !self.eat(Kind::This) {
            self.missing("CS1018", "`base` or `this`");
        }
        ConstructorInitializer { is_base, args: self.arguments(), span: self.since(start) }
    }

    fn body(&mut self) -> Option<Body<'a>> {
        if self.is(Kind::OpenBrace) {
            return Some(Body::Block(self.block()));
        }
        let body = self.eat(Kind::FatArrow).then(|| Body::Expr(self.boxed_expression()));
        self.expect(Kind::Semicolon);
        body
    }

    fn conversion(&mut self) -> Member<'a> {
        let (is_implicit, span) = (self.is(Kind::Implicit), self.bump());
        let interface = self.explicit_interface();
        self.expect(Kind::Operator);
        let text = match (is_implicit, self.eat(Kind::Checked)) {
            (true, _) => "op_Implicit",
            (false, false) => "op_Explicit",
            (false, true) => "op_CheckedExplicit",
        };
        let result = self.type_use();
        let method = self.method(Some(result), Ident { text, span });
        (interface, MemberKind::Method(MethodSyntaxKind::Operator, method))
    }

    fn operator(&mut self, result: TypeUse<'a>) -> MemberKind<'a> {
        self.bump();
        let is_checked = self.eat(Kind::Checked);
        let start = self.span();
        let token = self.kind();
        let infix = self.infix();
        self.at += infix.map_or(usize::from(token != Kind::End), |(_, length)| length);
        let span = self.since(start);
        let method = *self.method(Some(result), Ident { text: "", span });
        let name = match (unary_operator_name(token), infix, method.params.len()) {
            (Some(name), _, 1) => name,
            (_, Some((Infix::Binary(op), _)), 2) => binary_operator_name(op),
            (_, Some((Infix::CompoundAssign(_), _)), _)
            | (Some("Increment" | "Decrement"), _, 0) => {
                self.unsupported(span, "operators that change their operand in place");
                ""
            }
            (unary, infix, _) => {
                let (code, message) = match (unary, infix) {
                    (_, Some((Infix::Binary(_), _))) => {
                        ("CS1534", "a binary operator takes two parameters")
                    }
                    (Some(_), _) => ("CS1535", "a unary operator takes one parameter"),
                    _ => ("CS1037", "this operator cannot be overloaded"),
                };
                self.error(code, span, message);
                ""
            }
        };
        let text =
            self.arena.alloc_str(&format!("op_{}{name}", if is_checked { "Checked" } else { "" }));
        let method = MethodDecl { name: Ident { text, span }, ..method };
        MemberKind::Method(MethodSyntaxKind::Operator, self.alloc(method))
    }

    fn event(&mut self) -> Member<'a> {
        self.bump();
        let ty = self.ty();
        let interface = self.explicit_interface();
        if self.ahead(1) != Kind::OpenBrace {
            return (interface, MemberKind::FieldEvents(ty, self.fields(Self::declarator)));
        }
        let name = self.ident();
        let kinds = [("add", AccessorKind::Add), ("remove", AccessorKind::Remove)];
        let accessors = self.accessors(&kinds, "CS1055", "`add` or `remove`");
        let ty = TypeUse { ref_kind: RefKind::None, ty };
        let event =
            PropertyDecl { ty, name, params: &[], accessors, value: None, mentions_field: false };
        (interface, MemberKind::Event(self.alloc(event)))
    }

    fn property(
        &mut self,
        ty: TypeUse<'a>,
        name: Ident<'a>,
        params: &'a [ParamDecl<'a>],
    ) -> &'a PropertyDecl<'a> {
        use AccessorKind::*;
        self.mentions_field = false;
        let has_accessors = !self.eat(Kind::FatArrow);
        let accessors = match has_accessors {
            true => self.accessors(
                &[("get", Get), ("set", Set), ("init", Init)],
                "CS1014",
                "`get`, `set` or `init`",
            ),
            false => {
                let value = self.boxed_expression();
                let (body, span) = (Some(Body::Expr(value)), value.span);
                self.slice(&[AccessorDecl {
                    attributes: &[],
                    modifiers: Modifiers::empty(),
                    kind: Get,
                    body,
                    span,
                }])
            }
        };
        let mentions_field = self.mentions_field;
        let value = (has_accessors && self.eat(Kind::Equal)).then(|| self.variable_initializer());
        if !has_accessors || value.is_some() {
            self.expect(Kind::Semicolon);
        } else if self.is(Kind::Semicolon) {
            self.error("CS1597", self.span(), "no `;` follows the braces of a property");
        }
        self.alloc(PropertyDecl { ty, name, params, accessors, value, mentions_field })
    }

    fn accessors(
        &mut self,
        kinds: &[(&str, AccessorKind)],
        code: &'static str,
        expected: &str,
    ) -> &'a [AccessorDecl<'a>] {
        let opener = self.at;
        self.expect(Kind::OpenBrace);
        let accessors = self.many(|this| {
            if matches!(this.kind(), Kind::CloseBrace | Kind::End) {
                return None;
            }
            let attributes = this.attributes();
            let modifiers = this.modifiers();
            let span = this.span();
            let Some(&(_, kind)) = kinds.iter().find(|(word, _)| this.eat_word(word)) else {
                this.unexpected(code, expected);
                this.skip_member();
                return None;
            };
            let access =
                Modifiers::PUBLIC | Modifiers::PROTECTED | Modifiers::INTERNAL | Modifiers::PRIVATE;
            this.allow_modifiers(modifiers, access | Modifiers::READONLY, span);
            if !matches!(this.kind(), Kind::OpenBrace | Kind::Semicolon | Kind::FatArrow) {
                this.missing("CS8180", "`{`, `;` or `=>`");
            }
            Some(AccessorDecl { attributes, modifiers, kind, body: this.body(), span })
        });
        self.close(opener, Kind::CloseBrace);
        accessors
    }
}

fn unary_operator_name(token: Kind) -> Option<&'static str> {
    Some(match token {
        Kind::Plus => "UnaryPlus",
        Kind::Minus => "UnaryNegation",
        Kind::Bang => "LogicalNot",
        Kind::Tilde => "OnesComplement",
        Kind::PlusPlus => "Increment",
        Kind::MinusMinus => "Decrement",
        Kind::True => "True",
        Kind::False => "False",
        _ => return None,
    })
}

fn binary_operator_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "Addition",
        BinaryOp::Subtract => "Subtraction",
        BinaryOp::Multiply => "Multiply",
        BinaryOp::Divide => "Division",
        BinaryOp::Remainder => "Modulus",
        BinaryOp::And => "BitwiseAnd",
        BinaryOp::Or => "BitwiseOr",
        BinaryOp::Xor => "ExclusiveOr",
        BinaryOp::ShiftLeft => "LeftShift",
        BinaryOp::ShiftRight => "RightShift",
        BinaryOp::UnsignedShiftRight => "UnsignedRightShift",
        BinaryOp::Equal => "Equality",
        BinaryOp::NotEqual => "Inequality",
        BinaryOp::Less => "LessThan",
        BinaryOp::LessOrEqual => "LessThanOrEqual",
        BinaryOp::Greater => "GreaterThan",
        BinaryOp::GreaterOrEqual => "GreaterThanOrEqual",
    }
}
