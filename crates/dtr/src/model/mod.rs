//! A program as items and nested statements: what Rust and DTR both read into and print from.
//!
//! Function bodies are trees. Types, paths, literals and whatever else DTR carries as text are
//! Rust source on one line.

mod expression;
pub(crate) mod mutability;
pub(crate) mod names;
mod operator;
mod pattern;
pub(crate) mod visit;

use ilkit_diagnostic::Span;

pub(crate) use expression::{
    Arm, Block, BlockKind, Closure, Connective, Expr, ExprKind, Loop, LoopKind, Statement, diverges,
};
pub(crate) use operator::{BinaryOp, Operator, Precedence, RangeKind, UnaryOp};
pub(crate) use pattern::{Binding, Pattern};

/// One file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    /// The name of its Soroban contract, if it has one.
    pub(crate) contract: Option<String>,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) head: Head,
    pub(crate) kind: ItemKind,
    pub(crate) span: Span,
}

/// What stands around the name of an item or a member.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Head {
    /// Comments and attributes, as whole lines with their indentation.
    pub(crate) preamble: String,
    /// Everything before the name, such as `pub const fn`. For a group, its whole header.
    pub(crate) keywords: String,
    /// For a group, what its functions are listed under, such as `Display for Point`.
    pub(crate) name: String,
    /// With the angle brackets.
    pub(crate) generics: String,
    /// With the `where`.
    pub(crate) where_clause: String,
}

impl Head {
    pub(crate) fn new(keywords: impl Into<String>, name: impl Into<String>) -> Self {
        Self { keywords: keywords.into(), name: name.into(), ..Self::default() }
    }

    pub(crate) fn has_keyword(&self, keyword: &str) -> bool {
        names::words(&self.keywords).any(|word| word == keyword)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ItemKind {
    Function(Function),
    /// A struct or an enum.
    Type(Vec<Member>),
    /// A constant or a static.
    Constant {
        ty: String,
        value: Initializer,
    },
    /// An `impl`, a trait or a module.
    Group(Vec<Item>),
    /// Items that DTR has no form for, as whole lines with their indentation.
    Text(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) output: Option<String>,
    pub(crate) body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) pattern: Pattern,
    /// None for a receiver such as `&self`.
    pub(crate) ty: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Initializer {
    /// An expression with no control flow.
    Text(String),
    Body(Block),
}

/// A field or a variant.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) head: Head,
    /// A field's type, or a variant's fields with their brackets. Empty for a plain variant.
    pub(crate) ty: String,
    pub(crate) discriminant: Option<String>,
}
