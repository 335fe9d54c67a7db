//! A function body after checking: every name is resolved, every borrow and dereference is
//! explicit, and patterns, `for`, `?` and macros have become simpler things.

use std::rc::Rc;

use ilkit_diagnostic::Span;

use super::declarations::DeclarationId;
use super::types::{Head, Ty};
use crate::model::{BinaryOp, Connective, UnaryOp};

/// A variable. No two in a program share a number.
pub(super) type LocalId = usize;

pub(super) type LabelId = usize;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) op: Op,
    pub(super) children: Vec<Node>,
    pub(super) ty: Ty,
    pub(super) span: Span,
}

/// What a node does with its children, which are given in brackets.
#[derive(Clone, Debug)]
pub(super) enum Op {
    /// Also a `bool` or a `char`.
    Integer {
        magnitude: u128,
        is_negative: bool,
    },
    Float(String),
    Text(String),
    Local(LocalId),
    /// A constant or a static, with the function that computes it.
    Global(Callee),
    /// (base)
    Field {
        variant: usize,
        index: usize,
    },
    /// (reference)
    Dereference,
    /// (base) through `Deref`, or (base, index) through `Index`; their `Mut` forms if it is changed.
    Overloaded,
    /// (place)
    Borrow,
    /// (place)
    BorrowMut,
    /// (arguments..)
    Call(Callee),
    /// (closure, arguments..)
    CallClosure,
    /// (the values of these fields..)
    Construct {
        variant: usize,
        fields: Vec<usize>,
    },
    /// (elements..)
    Array,
    Closure(usize),
    /// (enum)
    IsVariant(usize),
    /// (scalar)
    Unary(UnaryOp),
    /// (left, right), built in or overloaded as their types turn out.
    Binary(BinaryOp),
    /// (value)
    Cast,
    /// (a counter that is known to be below some bound)
    Successor,
    /// (left, right)
    Logical(Connective),
    /// (place, value)
    Assign(Option<BinaryOp>),
    /// (effects.., value)
    Sequence,
    /// (expression), after which the variables from this one on are no longer used.
    Statement(LocalId),
    /// (condition, then, otherwise)
    If,
    /// (body)
    Loop,
    /// (body)
    Labelled(LabelId),
    /// (value)
    Break(LabelId),
    /// (value)
    Return,
    /// Where a `match` would go if no arm matched.
    Unmatched,
}

impl Node {
    pub(super) fn new(op: Op, children: Vec<Node>, ty: Ty, span: Span) -> Self {
        Self { op, children, ty, span }
    }

    pub(super) fn leaf(op: Op, ty: Ty, span: Span) -> Self {
        Self::new(op, Vec::new(), ty, span)
    }

    pub(super) fn integer(magnitude: u128, ty: Ty, span: Span) -> Self {
        Self::leaf(Op::Integer { magnitude, is_negative: false }, ty, span)
    }

    pub(super) fn boolean(value: bool, span: Span) -> Self {
        Self::integer(value.into(), Head::Bool.ty(), span)
    }

    pub(super) fn unit(span: Span) -> Self {
        Self::leaf(Op::Construct { variant: 0, fields: Vec::new() }, Ty::unit(), span)
    }

    /// Makes this the only child of a new node.
    pub(super) fn then(self, op: Op, ty: Ty) -> Self {
        let span = self.span;
        Self::new(op, vec![self], ty, span)
    }

    /// Makes this and `right` the children of a new node.
    pub(super) fn with(self, op: Op, right: Node, ty: Ty) -> Self {
        let span = self.span;
        Self::new(op, vec![self, right], ty, span)
    }

    pub(super) fn borrowed(self) -> Self {
        let ty = self.ty.clone().shared();
        self.then(Op::Borrow, ty)
    }

    pub(super) fn borrowed_mut(self) -> Self {
        let ty = self.ty.clone().exclusive();
        self.then(Op::BorrowMut, ty)
    }

    pub(super) fn assign(self, value: Node) -> Self {
        self.with(Op::Assign(None), value, Ty::unit())
    }

    pub(super) fn compare(self, operator: BinaryOp, right: Node) -> Self {
        self.with(Op::Binary(operator), right, Head::Bool.ty())
    }

    pub(super) fn and(self, right: Node) -> Self {
        self.with(Op::Logical(Connective::And), right, Head::Bool.ty())
    }

    /// An `if` with this condition.
    pub(super) fn choose(self, then: Node, otherwise: Node, ty: Ty) -> Self {
        let span = self.span;
        Self::new(Op::If, vec![self, then, otherwise], ty, span)
    }

    /// This value, once `effects` have run.
    pub(super) fn after(self, mut effects: Vec<Node>) -> Self {
        if effects.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty.clone(), self.span);
        effects.push(self);
        Self::new(Op::Sequence, effects, ty, span)
    }

    pub(super) fn leave(self, label: LabelId) -> Self {
        self.then(Op::Break(label), Head::Never.ty())
    }

    /// How many nodes it is made of.
    pub(super) fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    pub(super) fn is_place(&self) -> bool {
        matches!(
            self.op,
            Op::Local(_) | Op::Global(_) | Op::Field { .. } | Op::Dereference | Op::Overloaded
        )
    }
}

/// A function, with a type for each of its generic names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Callee {
    /// That of a trait stands for whichever `impl` the types select.
    pub(super) declaration: DeclarationId,
    /// `Self`, the parameters of its `impl` or trait, and its own.
    pub(super) generics: Rc<[Ty]>,
    /// These settle any `impl Trait` among the parameters.
    pub(super) parameters: Rc<[Ty]>,
}

/// The body of a function or a closure.
#[derive(Debug)]
pub(super) struct Body {
    pub(super) parameters: Vec<LocalId>,
    pub(super) output: Ty,
    pub(super) value: Node,
    /// Whether arithmetic panics on overflow. That of the support library mostly wraps.
    pub(super) checks_overflow: bool,
    pub(super) is_users: bool,
}

#[derive(Debug)]
pub(super) struct Closure {
    pub(super) body: Body,
    /// The variables below this one are captured.
    pub(super) first_local: LocalId,
    pub(super) is_move: bool,
}

#[derive(Debug)]
pub(super) struct Local {
    pub(super) name: String,
    pub(super) ty: Ty,
}
