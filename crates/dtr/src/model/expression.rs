//! Statements and expressions.

use ilkit_diagnostic::Span;

use super::{BinaryOp, Item, Operator, Pattern, UnaryOp};

/// Its value is that of its last statement, if that has no semicolon.
pub(crate) type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Let {
        pattern: Pattern,
        value: Option<Expr>,
        otherwise: Option<Block>,
        span: Span,
    },
    /// Assignments and jumps always have a semicolon.
    Expr {
        expr: Expr,
        has_semicolon: bool,
    },
    Item(Box<Item>),
    /// Those of the next statement, or inner ones of the block.
    Attributes(String, Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Literal(String),
    /// A lone identifier, which may be a variable.
    Name(String),
    /// A path that is surely no variable.
    Path(String),
    Apply(Operator, Vec<Expr>),
    Assign {
        place: Box<Expr>,
        operator: Option<BinaryOp>,
        value: Box<Expr>,
    },
    Logical(Connective, Box<Expr>, Box<Expr>),
    /// `let` in a condition.
    Matches(Box<Pattern>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Block,
        otherwise: Option<Block>,
    },
    Match(Box<Expr>, Vec<Arm>),
    Loop(Box<Loop>),
    Block(BlockKind, Block),
    Closure(Box<Closure>),
    Break(Option<String>, Option<Box<Expr>>),
    Continue(Option<String>),
    Return(Option<Box<Expr>>),
}

/// `&&` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub(crate) attributes: String,
    pub(crate) pattern: Pattern,
    pub(crate) guard: Option<Expr>,
    pub(crate) body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Loop {
    /// With its apostrophe.
    pub(crate) label: Option<String>,
    pub(crate) kind: LoopKind,
    pub(crate) body: Block,
}

#[derive(Clone, Debug)]
pub(crate) enum LoopKind {
    Endless,
    While(Expr),
    For(Pattern, Expr),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Plain,
    Labelled(String),
    Unsafe,
    Const,
}

/// A closure, or a block that has a `return` or `?` of its own: `async` or `try`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Closure {
    /// What stands before the parameters, such as `move`.
    pub(crate) keywords: String,
    /// None for a block.
    pub(crate) parameters: Option<Vec<Pattern>>,
    pub(crate) output: Option<String>,
    pub(crate) body: Block,
}

impl Statement {
    pub(crate) fn declare(pattern: Pattern, value: Expr) -> Self {
        Self::Let { pattern, span: value.span, value: Some(value), otherwise: None }
    }

    /// The variable and its new value, if the statement is `name = value;`.
    pub(crate) fn as_assignment(&self) -> Option<(&str, &Expr)> {
        match self {
            Self::Expr {
                expr: Expr { kind: ExprKind::Assign { place, operator: None, value }, .. },
                ..
            } => Some((place.as_name()?, value)),
            _ => None,
        }
    }

    pub(crate) fn assigns(&self, name: &str) -> bool {
        self.as_assignment().is_some_and(|(assigned, _)| assigned == name)
    }

    /// The right side, if the statement is an assignment.
    pub(crate) fn into_assigned_value(self) -> Option<Expr> {
        match self {
            Self::Expr { expr: Expr { kind: ExprKind::Assign { value, .. }, .. }, .. } => {
                Some(*value)
            }
            _ => None,
        }
    }
}

impl Expr {
    /// Whether it has the form of a place, or of several to be destructured into.
    pub(crate) fn is_assignable(&self) -> bool {
        let ExprKind::Apply(operator, operands) = &self.kind else {
            return matches!(self.kind, ExprKind::Name(_) | ExprKind::Path(_));
        };
        match operator {
            Operator::Field(_) | Operator::Index | Operator::Unary(UnaryOp::Dereference) => true,
            Operator::Tuple
            | Operator::Array
            | Operator::Call
            | Operator::Struct { .. }
            | Operator::Attributes(_) => operands.iter().all(Self::is_assignable),
            Operator::Range(_) => operands.is_empty(),
            _ => false,
        }
    }

    pub(crate) fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span }
    }

    pub(crate) fn name(name: impl Into<String>, span: Span) -> Self {
        Self::new(ExprKind::Name(name.into()), span)
    }

    pub(crate) fn path(path: impl Into<String>, span: Span) -> Self {
        Self::new(ExprKind::Path(path.into()), span)
    }

    pub(crate) fn literal(text: impl ToString, span: Span) -> Self {
        Self::new(ExprKind::Literal(text.to_string()), span)
    }

    pub(crate) fn apply(operator: Operator, operands: Vec<Expr>, span: Span) -> Self {
        Self::new(ExprKind::Apply(operator, operands), span)
    }

    pub(crate) fn call(path: &str, arguments: impl IntoIterator<Item = Expr>, span: Span) -> Self {
        let operands = [Self::path(path, span)].into_iter().chain(arguments);
        Self::apply(Operator::Call, operands.collect(), span)
    }

    pub(crate) fn block(body: Block, span: Span) -> Self {
        Self::new(ExprKind::Block(BlockKind::Plain, body), span)
    }

    /// Applies an operator that takes this one operand.
    pub(crate) fn then(self, operator: Operator) -> Self {
        let span = self.span;
        Self::apply(operator, vec![self], span)
    }

    pub(crate) fn prefixed(self, operator: UnaryOp) -> Self {
        self.then(Operator::Unary(operator))
    }

    pub(crate) fn binary(self, operator: BinaryOp, right: Expr) -> Self {
        let span = self.span;
        Self::apply(Operator::Binary(operator), vec![self, right], span)
    }

    pub(crate) fn logical(self, connective: Connective, right: Expr) -> Self {
        let span = self.span;
        Self::new(ExprKind::Logical(connective, Box::new(self), Box::new(right)), span)
    }

    pub(crate) fn matches(self, pattern: Pattern) -> Self {
        let span = self.span;
        Self::new(ExprKind::Matches(Box::new(pattern), Box::new(self)), span)
    }

    /// An `if` with this condition.
    pub(crate) fn choose(self, then: Block, otherwise: Option<Block>) -> Self {
        let span = self.span;
        Self::new(ExprKind::If { condition: Box::new(self), then, otherwise }, span)
    }

    /// An assignment to this place.
    pub(crate) fn assign(self, operator: Option<BinaryOp>, value: Expr) -> Statement {
        let span = value.span;
        Self::new(
            ExprKind::Assign { place: Box::new(self), operator, value: Box::new(value) },
            span,
        )
        .statement()
    }

    /// As a statement, with a semicolon unless it ends in a block.
    pub(crate) fn statement(self) -> Statement {
        Statement::Expr { has_semicolon: !self.is_block_like(), expr: self }
    }

    /// As the last statement of a block, and its value.
    pub(crate) fn tail(self) -> Statement {
        Statement::Expr { has_semicolon: self.is_command(), expr: self }
    }

    /// Moves the expression out, leaving `()`.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::apply(Operator::Tuple, Vec::new(), self.span))
    }

    pub(crate) fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn as_literal(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_apply(&self) -> Option<(&Operator, &[Expr])> {
        match &self.kind {
            ExprKind::Apply(operator, operands) => Some((operator, operands)),
            _ => None,
        }
    }

    /// Whether it is a statement even with no semicolon.
    pub(crate) fn is_block_like(&self) -> bool {
        match &self.kind {
            ExprKind::If { .. } | ExprKind::Match(..) | ExprKind::Loop(_) | ExprKind::Block(..) => {
                true
            }
            ExprKind::Apply(Operator::Verbatim(text), _) => text.ends_with('}'),
            ExprKind::Apply(operator, _) => *operator == Operator::Absurd,
            _ => false,
        }
    }

    /// Whether it is an assignment or a jump, which has no value worth keeping.
    pub(crate) fn is_command(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Assign { .. }
                | ExprKind::Break(..)
                | ExprKind::Continue(_)
                | ExprKind::Return(_)
        )
    }

    /// Whether two operands are written alike. Anything with statements in it differs.
    pub(crate) fn is_same_as(&self, other: &Expr) -> bool {
        match (&self.kind, &other.kind) {
            (ExprKind::Literal(a), ExprKind::Literal(b))
            | (ExprKind::Name(a), ExprKind::Name(b))
            | (ExprKind::Path(a), ExprKind::Path(b)) => a == b,
            (ExprKind::Apply(a, left), ExprKind::Apply(b, right)) => {
                a == b
                    && left.len() == right.len()
                    && left.iter().zip(right).all(|(a, b)| a.is_same_as(b))
            }
            _ => false,
        }
    }
}

/// Whether control plainly never reaches the end of `block`.
pub(crate) fn diverges(block: &[Statement]) -> bool {
    let Some(Statement::Expr { expr, .. }) = block.last() else { return false };
    match &expr.kind {
        ExprKind::Break(..) | ExprKind::Continue(_) | ExprKind::Return(_) => true,
        ExprKind::Apply(Operator::Macro(name), _) => super::names::is_panic_macro(name),
        ExprKind::If { then, otherwise: Some(otherwise), .. } => {
            diverges(then) && diverges(otherwise)
        }
        ExprKind::Match(_, arms) => arms.iter().all(|arm| diverges(&arm.body)),
        _ => false,
    }
}
