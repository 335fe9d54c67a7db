//! Operators, by precedence (ECMA-334 12.4.2).

use ilkit_diagnostic::Span;

use super::types::{TypePlace, type_keyword};
use super::{LEVEL, Parser};
use crate::constant::Constant;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Assignment,
    Conditional,
    Coalesce,
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Switch,
    Range,
    Unary,
}

/// An operator that follows its first operand.
#[derive(Clone, Copy)]
pub(super) enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
    Assign,
    CompoundAssign(BinaryOp),
    CoalesceAssign,
    Coalesce,
    Conditional,
    Is,
    As,
    Switch,
    With,
    Range,
}

impl Infix {
    /// Its own precedence, and the least that its right operand may have.
    fn precedence(self) -> (Precedence, Precedence) {
        use {BinaryOp as Op, Precedence::*};
        match self {
            Infix::Assign | Infix::CompoundAssign(_) | Infix::CoalesceAssign => {
                (Assignment, Assignment)
            }
            Infix::Conditional => (Conditional, Assignment),
            Infix::Coalesce => (Coalesce, Coalesce),
            Infix::Logical(LogicalOp::Or) => (LogicalOr, LogicalAnd),
            Infix::Logical(LogicalOp::And) => (LogicalAnd, Or),
            Infix::Binary(Op::Or) => (Or, Xor),
            Infix::Binary(Op::Xor) => (Xor, And),
            Infix::Binary(Op::And) => (And, Equality),
            Infix::Binary(Op::Equal | Op::NotEqual) => (Equality, Relational),
            Infix::Binary(Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual)
            | Infix::Is
            | Infix::As => (Relational, Shift),
            Infix::Binary(Op::ShiftLeft | Op::ShiftRight | Op::UnsignedShiftRight) => {
                (Shift, Additive)
            }
            Infix::Binary(Op::Add | Op::Subtract) => (Additive, Multiplicative),
            Infix::Binary(Op::Multiply | Op::Divide | Op::Remainder) => (Multiplicative, Switch),
            Infix::Switch | Infix::With => (Switch, Range),
            Infix::Range => (Range, Unary),
        }
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn expression(&mut self) -> Expr<'a> {
        self.expression_above(Precedence::Assignment)
    }

    pub(super) fn boxed_expression(&mut self) -> &'a Expr<'a> {
        let expression = self.expression();
        self.alloc(expression)
    }

    /// A whole expression, with no operator that binds less tightly than `least`.
    pub(super) fn expression_above(&mut self, least: Precedence) -> Expr<'a> {
        let pending_colons = std::mem::take(&mut self.pending_colons);
        let expression = self.nested(LEVEL, |this| this.operators(least));
        self.pending_colons = pending_colons;
        expression
    }

    pub(super) fn node(&self, start: Span, kind: ExprKind<'a>) -> Expr<'a> {
        Expr { kind, span: self.since(start) }
    }

    pub(super) fn starts_expression(&self, index: usize) -> bool {
        use Kind::*;
        let kind = self.token_at(index).kind;
        matches!(kind, Identifier | Literal | Utf8Literal | InterpolationStart | OpenParen)
            || matches!(kind, True | False | Null | This | Base | New | Typeof | Sizeof | Default)
            || matches!(kind, Checked | Unchecked | Delegate | Stackalloc | Throw | Ref | Static)
            || matches!(kind, Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus | OpenBracket)
            || matches!(kind, And | Star | Caret | DotDot | Arglist | Makeref | Reftype | Refvalue)
            || type_keyword(kind).is_some()
    }

    fn operand(&mut self, least: Precedence) -> &'a Expr<'a> {
        let operand = self.nested(1, |this| this.operators(least));
        self.alloc(operand)
    }

    fn operators(&mut self, least: Precedence) -> Expr<'a> {
        if least == Precedence::Assignment
            && let Some(expression) = self.lambda().or_else(|| self.query())
        {
            return expression;
        }
        let mut left = self.unary();
        while let Some((infix, length)) = self.infix() {
            if infix.precedence().0 < least {
                break;
            }
            self.at += length;
            self.link();
            left = self.apply(infix, left);
        }
        left
    }

    /// The operator that comes next, and how many tokens it has.
    pub(super) fn infix(&self) -> Option<(Infix, usize)> {
        use BinaryOp::*;
        use Infix::{Binary, CompoundAssign};
        let infix = match self.kind() {
            Kind::Greater => return Some(self.operator_from_greater()),
            Kind::Plus => Binary(Add),
            Kind::Minus => Binary(Subtract),
            Kind::Star => Binary(Multiply),
            Kind::Slash => Binary(Divide),
            Kind::Percent => Binary(Remainder),
            Kind::And => Binary(And),
            Kind::Or => Binary(Or),
            Kind::Caret => Binary(Xor),
            Kind::LessLess => Binary(ShiftLeft),
            Kind::EqualEqual => Binary(Equal),
            Kind::BangEqual => Binary(NotEqual),
            Kind::Less => Binary(Less),
            Kind::LessEqual => Binary(LessOrEqual),
            Kind::GreaterEqual => Binary(GreaterOrEqual),
            Kind::PlusEqual => CompoundAssign(Add),
            Kind::MinusEqual => CompoundAssign(Subtract),
            Kind::StarEqual => CompoundAssign(Multiply),
            Kind::SlashEqual => CompoundAssign(Divide),
            Kind::PercentEqual => CompoundAssign(Remainder),
            Kind::AndEqual => CompoundAssign(And),
            Kind::OrEqual => CompoundAssign(Or),
            Kind::CaretEqual => CompoundAssign(Xor),
            Kind::LessLessEqual => CompoundAssign(ShiftLeft),
            Kind::AndAnd => Infix::Logical(LogicalOp::And),
            Kind::OrOr => Infix::Logical(LogicalOp::Or),
            Kind::Equal => Infix::Assign,
            Kind::QuestionQuestionEqual => Infix::CoalesceAssign,
            Kind::QuestionQuestion => Infix::Coalesce,
            Kind::Question => Infix::Conditional,
            Kind::Is => Infix::Is,
            Kind::As => Infix::As,
            Kind::DotDot => Infix::Range,
            Kind::Switch if self.ahead(1) == Kind::OpenBrace => Infix::Switch,
            Kind::Identifier if self.ahead(1) == Kind::OpenBrace && self.is_word("with") => {
                Infix::With
            }
            _ => return None,
        };
        Some((infix, 1))
    }

    fn operator_from_greater(&self) -> (Infix, usize) {
        let touching = |distance: usize| {
            let previous = self.token_at(self.at + distance - 1);
            let next = self.token_at(self.at + distance);
            (previous.end == next.start).then_some(next.kind)
        };
        match (touching(1), touching(2)) {
            (Some(Kind::Greater), Some(Kind::Greater)) => {
                (Infix::Binary(BinaryOp::UnsignedShiftRight), 3)
            }
            (Some(Kind::Greater), Some(Kind::GreaterEqual)) => {
                (Infix::CompoundAssign(BinaryOp::UnsignedShiftRight), 3)
            }
            (Some(Kind::Greater), _) => (Infix::Binary(BinaryOp::ShiftRight), 2),
            (Some(Kind::GreaterEqual), _) => (Infix::CompoundAssign(BinaryOp::ShiftRight), 2),
            _ => (Infix::Binary(BinaryOp::Greater), 1),
        }
    }

    fn apply(&mut self, infix: Infix, left: Expr<'a>) -> Expr<'a> {
        let (own, least) = infix.precedence();
        // In `a?.b = c` the assignment happens only if there is an `a`.
        if let (Precedence::Assignment, ExprKind::ConditionalAccess(receiver, rest)) =
            (own, left.kind)
        {
            let rest = self.apply(infix, *rest);
            return self.node(left.span, ExprKind::ConditionalAccess(receiver, self.alloc(rest)));
        }
        let left = self.alloc(left);
        let kind = match infix {
            Infix::Binary(op) => ExprKind::Binary(op, left, self.operand(least)),
            Infix::Logical(op) => ExprKind::Logical(op, left, self.operand(least)),
            Infix::Assign => ExprKind::Assign(left, self.operand(least)),
            Infix::CompoundAssign(op) => ExprKind::CompoundAssign(op, left, self.operand(least)),
            Infix::CoalesceAssign => ExprKind::CoalesceAssign(left, self.operand(least)),
            Infix::Coalesce => ExprKind::Coalesce(left, self.operand(least)),
            Infix::Range => ExprKind::Range(Some(left), self.range_end()),
            Infix::Conditional => {
                self.pending_colons += 1;
                let when_true = self.operand(least);
                self.pending_colons -= 1;
                self.expect(Kind::Colon);
                ExprKind::Conditional(left, when_true, self.operand(least))
            }
            Infix::Is => ExprKind::Is(left, self.boxed_pattern(least)),
            Infix::As => {
                let ty = self.type_in(TypePlace::Expression);
                ExprKind::As(left, self.alloc(ty))
            }
            Infix::Switch => ExprKind::Switch(left, self.listed(Kind::OpenBrace, Self::switch_arm)),
            Infix::With => ExprKind::With(left, self.member_initializers()),
        };
        self.node(left.span, kind)
    }

    fn range_end(&mut self) -> Option<&'a Expr<'a>> {
        self.starts_expression(self.at).then(|| self.operand(Precedence::Unary))
    }

    fn switch_arm(&mut self) -> SwitchArm<'a> {
        let pattern = self.pattern(Precedence::Coalesce);
        let guard = self.eat_word("when").then(|| self.operand(Precedence::Conditional));
        self.expect(Kind::FatArrow);
        SwitchArm { pattern, guard, value: self.expression() }
    }

    fn unary(&mut self) -> Expr<'a> {
        use ExprKind::{Increment, Unary};
        let start = self.span();
        let kind = match self.kind() {
            Kind::Plus => Unary(UnaryOp::Plus, self.after_prefix(Precedence::Unary)),
            Kind::Minus => self.negation(),
            Kind::Bang => Unary(UnaryOp::Not, self.after_prefix(Precedence::Unary)),
            Kind::Tilde => Unary(UnaryOp::Complement, self.after_prefix(Precedence::Unary)),
            Kind::PlusPlus => {
                Increment(IncrementOp::PreIncrement, self.after_prefix(Precedence::Unary))
            }
            Kind::MinusMinus => {
                Increment(IncrementOp::PreDecrement, self.after_prefix(Precedence::Unary))
            }
            Kind::Caret => ExprKind::FromEnd(self.after_prefix(Precedence::Unary)),
            Kind::And => ExprKind::AddressOf(self.after_prefix(Precedence::Unary)),
            Kind::Star => ExprKind::Dereference(self.after_prefix(Precedence::Unary)),
            Kind::Throw => ExprKind::Throw(self.after_prefix(Precedence::Coalesce)),
            Kind::Ref => ExprKind::Ref(self.after_prefix(Precedence::Assignment)),
            Kind::DotDot => {
                self.bump();
                ExprKind::Range(None, self.range_end())
            }
            Kind::Identifier if self.is_await() => {
                self.unsupported(start, "`async` and `await`");
                return *self.after_prefix(Precedence::Unary);
            }
            Kind::OpenParen if let Some(ty) = self.cast_type() => {
                ExprKind::Cast(self.alloc(ty), self.operand(Precedence::Unary))
            }
            _ => {
                let primary = self.primary();
                return self.postfix(primary);
            }
        };
        self.node(start, kind)
    }

    fn after_prefix(&mut self, least: Precedence) -> &'a Expr<'a> {
        self.bump();
        self.operand(least)
    }

    pub(super) fn is_await(&self) -> bool {
        use Kind::*;
        let starts_operand =
            |kind| matches!(kind, Identifier | New | This | Base | Literal | Default);
        // Otherwise `await (…)` calls a method of that name, and the binder refuses it if there is none.
        let has_cast = || {
            self.after_brackets(self.at + 1)
                .is_some_and(|next| starts_operand(self.token_at(next).kind))
        };
        self.is_word("await")
            && (starts_operand(self.ahead(1))
                || matches!(self.ahead(1), Foreach | Using)
                || has_cast())
    }

    /// The least `int` and `long` have no positive form, so their minus is part of the literal.
    fn negation(&mut self) -> ExprKind<'a> {
        let operand = self.after_prefix(Precedence::Unary);
        let written = &self.text[operand.span.range()];
        match operand.kind {
            ExprKind::Literal(Constant::U32(0x8000_0000)) if is_plain_decimal(written) => {
                ExprKind::Literal(Constant::I32(i32::MIN))
            }
            ExprKind::Literal(Constant::U64(0x8000_0000_0000_0000))
                if is_plain_decimal(written.trim_end_matches(['l', 'L'])) =>
            {
                ExprKind::Literal(Constant::I64(i64::MIN))
            }
            _ => ExprKind::Unary(UnaryOp::Minus, operand),
        }
    }

    /// Consumes `(T)` if it is a cast (12.9.7).
    pub(super) fn cast_type(&mut self) -> Option<TypeSyntax<'a>> {
        let next = self.after_brackets(self.at)?;
        if !self.starts_expression(next) || !self.starts_type(self.at + 1) {
            return None;
        }
        let following = self.token_at(next);
        let could_be_operator = match following.kind {
            Kind::Plus | Kind::Minus | Kind::Star | Kind::And | Kind::Caret | Kind::DotDot => true,
            Kind::PlusPlus | Kind::MinusMinus | Kind::OpenBracket => true,
            Kind::Bang => !self.starts_expression(next + 1),
            Kind::Identifier if following.is_word("with") => {
                self.token_at(next + 1).kind == Kind::OpenBrace
            }
            Kind::Identifier => self.is_query_keyword(next) || self.is_pattern_keyword(next),
            _ => false,
        };
        let is_word = following.kind == Kind::Identifier;
        self.attempt(|this| {
            let ty = this.parenthesized(Self::ty);
            (!could_be_operator || (!is_word && !could_be_expression(&ty))).then_some(ty)
        })
    }
}

fn is_plain_decimal(written: &str) -> bool {
    written.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

pub(super) fn could_be_expression(ty: &TypeSyntax<'_>) -> bool {
    match ty.kind {
        TypeSyntaxKind::Name(name)
        | TypeSyntaxKind::Qualified(_, name)
        | TypeSyntaxKind::AliasQualified(_, name) => name.type_args.is_empty(),
        TypeSyntaxKind::Tuple(elements) => {
            elements.iter().all(|(ty, name)| name.is_none() && could_be_expression(ty))
        }
        _ => false,
    }
}
