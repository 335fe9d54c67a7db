//! A function body as DTR's flat instructions, and the ways between that and a tree.
//!
//! [`flatten`] and [`raise`] are inverses. A listing means what its jumps and gotos say; its
//! [`Hints`] only choose among the ways to write that meaning in Rust.

mod flatten;
mod order;
mod raise;

use ilkit_diagnostic::Span;

use crate::model::{Closure, Expr, Pattern, Statement};
pub(crate) use flatten::flatten;
pub(crate) use order::is_operand;
pub(crate) use raise::{Conventions, END, Layout, raise};

/// Names a block of a function. It is no depth.
pub(crate) type ScopeId = u32;

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub(crate) id: Option<u32>,
    pub(crate) action: Action,
    pub(crate) scope: ScopeId,
    pub(crate) hints: Hints,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// A statement of at most one operation, and no control flow but `return`.
    Run(Statement),
    /// The body is the lines of `scope`, which follow and which no jump enters.
    Closure {
        target: Expr,
        closure: Closure,
        scope: ScopeId,
    },
    /// Goes on at the next line of `scope`.
    Jump {
        condition: Option<Expr>,
        scope: ScopeId,
    },
    /// Goes on at the line with this id or label.
    Goto {
        condition: Option<Expr>,
        target: String,
    },
    Break,
    Label(String),
    Iterate {
        step: IterationStep,
        item: Pattern,
        iterator: Expr,
    },
    /// One of the lines that `?` becomes.
    Attempt {
        step: AttemptStep,
        value: Expr,
        target: Expr,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum IterationStep {
    Start,
    /// Tells this target whether there is an item.
    Check(Expr),
    Increment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttemptStep {
    /// Whether the value is `None` or an `Err`.
    IsFailure,
    /// That failure, converted to what the function returns.
    Failure,
    /// What the `Some` or `Ok` holds.
    Success,
}

impl Action {
    /// The condition of a jump or a goto.
    pub(crate) fn condition(&self) -> Option<&Expr> {
        match self {
            Self::Jump { condition, .. } | Self::Goto { condition, .. } => condition.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn is_transfer(&self) -> bool {
        matches!(self, Self::Jump { .. } | Self::Goto { .. } | Self::Break)
    }

    pub(crate) fn is_unconditional_transfer(&self) -> bool {
        self.is_transfer() && self.condition().is_none()
    }

    /// The variable and its new value, if the line is a plain assignment.
    pub(crate) fn as_assignment(&self) -> Option<(&str, &Expr)> {
        match self {
            Self::Run(statement) => statement.as_assignment(),
            _ => None,
        }
    }
}

/// What Rust says and DTR's instructions do not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// What the scope that a jump enters is part of.
    pub(crate) opens: Option<Construct>,
    /// The label of that construct, or the one that a `break` or `continue` names.
    pub(crate) label: Option<String>,
    /// The temporary that receives the construct's value.
    pub(crate) yields: Option<String>,
    /// Whether the statement ends in a semicolon, where that is not the usual for its kind.
    pub(crate) semicolon: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Construct {
    Loop,
    While,
    For,
    Match,
    Guard,
    LetElse,
    Block,
    Unsafe,
    Const,
}

impl Construct {
    pub(crate) const NAMES: [(&str, Self); 9] = [
        ("loop", Self::Loop),
        ("while", Self::While),
        ("for", Self::For),
        ("match", Self::Match),
        ("guard", Self::Guard),
        ("let_else", Self::LetElse),
        ("block", Self::Block),
        ("unsafe", Self::Unsafe),
        ("const", Self::Const),
    ];
}
