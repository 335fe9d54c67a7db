//! Patterns and designations (ECMA-334 11).

use ilkit_diagnostic::Span;

use super::expression::{Infix, Precedence, could_be_expression};
use super::types::TypePlace;
use super::{LEVEL, Parser};
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    /// `least` is the loosest operator that a constant may hold.
    pub(super) fn pattern(&mut self, least: Precedence) -> Pattern<'a> {
        self.nested(LEVEL, |this| {
            this.joined_patterns("or", PatternKind::Or, |this| {
                this.joined_patterns("and", PatternKind::And, |this| this.negated_pattern(least))
            })
        })
    }

    pub(super) fn boxed_pattern(&mut self, least: Precedence) -> &'a Pattern<'a> {
        let pattern = self.pattern(least);
        self.alloc(pattern)
    }

    fn pattern_node(&self, start: Span, kind: PatternKind<'a>) -> Pattern<'a> {
        Pattern { kind, span: self.since(start) }
    }

    fn joined_patterns(
        &mut self,
        word: &str,
        join: fn(&'a Pattern<'a>, &'a Pattern<'a>) -> PatternKind<'a>,
        operand: impl Fn(&mut Self) -> Pattern<'a>,
    ) -> Pattern<'a> {
        let mut left = operand(self);
        while self.eat_word(word) {
            self.link();
            let right = self.nested(1, &operand);
            left = self.pattern_node(left.span, join(self.alloc(left), self.alloc(right)));
        }
        left
    }

    fn starts_pattern(&self, index: usize) -> bool {
        use Kind::*;
        let kind = self.token_at(index).kind;
        matches!(kind, OpenBrace | Less | LessEqual | Greater | GreaterEqual)
            || self.starts_expression(index)
    }

    pub(super) fn is_pattern_keyword(&self, index: usize) -> bool {
        let token = self.token_at(index);
        ["and", "or", "when"].iter().any(|word| token.is_word(word))
            && self.starts_pattern(index + 1)
    }

    fn negated_pattern(&mut self, least: Precedence) -> Pattern<'a> {
        let start = self.span();
        let kind = if self.starts_pattern(self.at + 1) && self.eat_word("not") {
            let operand = self.nested(1, |this| this.negated_pattern(least));
            PatternKind::Not(self.alloc(operand))
        } else {
            self.primary_pattern(least)
        };
        self.pattern_node(start, kind)
    }

    fn primary_pattern(&mut self, least: Precedence) -> PatternKind<'a> {
        match self.kind() {
            Kind::Less => self.relational_pattern(BinaryOp::Less),
            Kind::LessEqual => self.relational_pattern(BinaryOp::LessOrEqual),
            Kind::Greater => self.relational_pattern(BinaryOp::Greater),
            Kind::GreaterEqual => self.relational_pattern(BinaryOp::GreaterOrEqual),
            Kind::OpenBracket => {
                let elements =
                    self.listed(Kind::OpenBracket, |this| this.pattern(Precedence::Conditional));
                PatternKind::List(elements, self.optional_designation())
            }
            Kind::DotDot => {
                self.bump();
                PatternKind::Slice(self.starts_pattern(self.at).then(|| self.boxed_pattern(least)))
            }
            Kind::OpenBrace => self.recursive_pattern(None),
            Kind::OpenParen if self.starts_constant_in_brackets() => self.constant_pattern(least),
            Kind::OpenParen => self.recursive_pattern(None),
            Kind::Identifier if self.eat_word("_") => PatternKind::Discard,
            Kind::Identifier
                if self.is_word("var")
                    && matches!(self.ahead(1), Kind::Identifier | Kind::OpenParen) =>
            {
                self.bump();
                PatternKind::Var(self.designation())
            }
            _ => match self.pattern_type() {
                Some(ty) if self.is(Kind::OpenParen) || self.is(Kind::OpenBrace) => {
                    self.recursive_pattern(Some(ty))
                }
                Some(ty) => PatternKind::Type(ty, self.optional_designation()),
                None => self.constant_pattern(least),
            },
        }
    }

    fn relational_pattern(&mut self, op: BinaryOp) -> PatternKind<'a> {
        self.bump();
        let value = self.expression_above(Precedence::Shift);
        PatternKind::Relational(op, self.alloc(value))
    }

    fn constant_pattern(&mut self, least: Precedence) -> PatternKind<'a> {
        if !self.starts_expression(self.at) {
            self.missing("CS8504", "a pattern");
        }
        let value = self.expression_above(least);
        if let ExprKind::Default(None) = value.kind {
            self.error("CS8505", value.span, "`default` is no pattern; `_` matches anything");
        }
        PatternKind::Constant(self.alloc(value))
    }

    /// Whether `(` starts a cast, as in `(int)Colour.Red`, or an operand, as in `(1 + 2) * 3`.
    fn starts_constant_in_brackets(&mut self) -> bool {
        use BinaryOp::*;
        let first = self.at;
        let is_constant = self.cast_type().is_some() || {
            self.at = self.after_brackets(first).unwrap_or(first);
            let infix = self.infix().map(|(infix, _)| infix);
            matches!(infix, Some(Infix::Binary(Add | Subtract | Multiply | Divide | ShiftLeft)))
        };
        self.at = first;
        is_constant
    }

    /// The type that starts a pattern, unless it may be a constant.
    fn pattern_type(&mut self) -> Option<TypeSyntax<'a>> {
        if !self.starts_type(self.at) || self.is_word("nameof") {
            return None;
        }
        self.attempt(|this| {
            let ty = this.type_in(TypePlace::Expression);
            let is_type = matches!(this.kind(), Kind::OpenParen | Kind::OpenBrace)
                || this.starts_designation()
                || (!could_be_expression(&ty) && !this.is(Kind::Dot));
            is_type.then_some(ty)
        })
    }

    fn recursive_pattern(&mut self, ty: Option<TypeSyntax<'a>>) -> PatternKind<'a> {
        let positional =
            self.is(Kind::OpenParen).then(|| self.bracketed(Kind::OpenParen, Self::subpattern));
        let properties =
            self.is(Kind::OpenBrace).then(|| self.listed(Kind::OpenBrace, Self::subpattern));
        let designation = self.optional_designation();
        if let (None, Some([Subpattern { path: [], pattern }]), None, None) =
            (ty, positional, properties, designation)
        {
            return pattern.kind;
        }
        let properties = properties.unwrap_or_default();
        if let Some(unnamed) = properties.iter().find(|property| property.path.is_empty()) {
            let message = "a property pattern needs the name of a property or field, and `:`";
            self.error("CS8503", unnamed.pattern.span, message);
        }
        let pattern = RecursivePattern { ty, positional, properties, designation };
        PatternKind::Recursive(self.alloc(pattern))
    }

    fn subpattern(&mut self) -> Subpattern<'a> {
        let mut last = 0;
        while self.ahead(last) == Kind::Identifier && self.ahead(last + 1) == Kind::Dot {
            last += 2;
        }
        let mut has_more =
            self.ahead(last) == Kind::Identifier && self.ahead(last + 1) == Kind::Colon;
        let path = self.many(|this| {
            let name = has_more.then(|| this.ident())?;
            has_more = this.is(Kind::Dot);
            this.bump();
            this.link();
            Some(name)
        });
        Subpattern { path, pattern: self.pattern(Precedence::Conditional) }
    }

    fn starts_designation(&self) -> bool {
        self.is(Kind::Identifier)
            && !self.is_pattern_keyword(self.at)
            && !self.is_query_keyword(self.at)
    }

    fn optional_designation(&mut self) -> Option<Designation<'a>> {
        self.starts_designation().then(|| self.designation())
    }

    pub(super) fn designation(&mut self) -> Designation<'a> {
        let start = self.span();
        if self.is(Kind::OpenParen) {
            let elements =
                self.nested(LEVEL, |this| this.bracketed(Kind::OpenParen, Self::designation));
            Designation::Tuple(elements, self.since(start))
        } else if self.eat_word("_") {
            Designation::Discard
        } else {
            Designation::Name(self.ident())
        }
    }
}
