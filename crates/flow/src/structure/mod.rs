//! From a graph of gotos to nested statements.
//!
//! The method is Norman Ramsey's ("Beyond Relooper", 2022): a node with one way in stands where
//! that edge is, and a node with several follows its immediate dominator. No node is copied.
//!
//! 1. [`skeleton`] joins short-circuit tests and gives each protected region a node of its own.
//! 2. [`plan`] settles, top down, where each node stands and what control falls into after it.
//! 3. [`assemble`] builds the statements bottom up, with a jump only where falling would not do.

mod assemble;
mod plan;
mod skeleton;

use crate::{Graph, Node, RegionId, Regions, SideEntrance};

/// What the structurer must know of a node beyond its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// Statements, and then as many ways on as it has successors. With two, the first is taken
    /// when its test holds. With none, it returns, throws or ends a handler.
    Statements,
    /// A two-way test and nothing else, so it can be part of a condition.
    Test,
    /// Statements and then a choice by number, however few successors it has.
    Switch,
}

/// Nests the reachable nodes of `graph`. `kinds` has an entry for each node.
///
/// ```
/// use ilkit_flow::{Graph, LoopKind, Node, NodeKind, Regions, Statement, structure};
///
/// let [test, body, exit] = [0, 1, 2].map(Node::new);
/// let graph = Graph::new(3, test, [(test, body), (test, exit), (body, test)]);
/// let kinds = [NodeKind::Test, NodeKind::Statements, NodeKind::Statements];
/// let nested = structure(&graph, &kinds, &Regions::default())?;
/// assert!(matches!(
///     nested.statements(nested.root()),
///     [Statement::Loop { kind: LoopKind::TestFirst(_), .. }, Statement::Node(_)]
/// ));
/// # Ok::<(), ilkit_flow::SideEntrance>(())
/// ```
pub fn structure(
    graph: &Graph,
    kinds: &[NodeKind],
    regions: &Regions,
) -> Result<Structure, SideEntrance> {
    assert_eq!(kinds.len(), graph.node_count(), "each node needs a kind");
    let skeleton = skeleton::Skeleton::new(graph, kinds, regions)?;
    let plan = plan::Plan::new(&skeleton);
    Ok(assemble::assemble(skeleton, &plan))
}

/// Nested statements. They are stored flat, so no depth of nesting can exhaust the stack.
#[derive(Clone, Debug)]
pub struct Structure {
    bodies: Vec<Vec<Statement>>,
    formulas: Vec<Formula>,
    root: Body,
}

impl Structure {
    /// The outermost statements.
    pub fn root(&self) -> Body {
        self.root
    }

    /// The statements of `body`, in order.
    pub fn statements(&self, body: Body) -> &[Statement] {
        &self.bodies[body.0 as usize]
    }

    /// What `condition` is made of, with any negation pushed down to its tests.
    pub fn formula(&self, condition: Condition) -> Formula {
        match self.formulas[condition.formula as usize] {
            formula if !condition.is_negated => formula,
            Formula::Holds(node) => Formula::Fails(node),
            Formula::Fails(node) => Formula::Holds(node),
            Formula::And(left, right) => Formula::Or(!left, !right),
            Formula::Or(left, right) => Formula::And(!left, !right),
        }
    }
}

/// A sequence of statements; see [`Structure::statements`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body(u32);

/// Names a loop, a block or a piece of a tangle. No two share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);

/// One statement. Control passes to the next, unless this one says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The statements of a node, without its test. A [`NodeKind::Test`] never appears here.
    Node(Node),
    /// A two-way branch.
    If {
        /// What is tested.
        condition: Condition,
        /// Runs when it holds.
        then: Body,
        /// Runs when it does not. Often empty.
        otherwise: Body,
    },
    /// The choice that ends a node. Cases do not fall into one another.
    Switch {
        /// The node that chooses.
        node: Node,
        /// One for each distinct successor.
        cases: Vec<Case>,
    },
    /// A loop.
    Loop {
        /// For `Break` and `Continue`.
        label: Label,
        /// Where it tests whether to go on.
        kind: LoopKind,
        /// What is repeated.
        body: Body,
    },
    /// Statements that a `Break` leaves early.
    Block {
        /// For `Break`.
        label: Label,
        /// The statements.
        body: Body,
    },
    /// A protected region and its handlers. The end of any part is the end of the whole.
    Protected {
        /// The protected region and then its handlers, in the order added.
        parts: Vec<(RegionId, Body)>,
    },
    /// Cycles with several ways in, which no nesting can express. Control starts in `entry` and
    /// moves to a piece by `Goto`. The end of `entry` or of any piece is the end of the whole.
    Tangle {
        /// What runs first.
        entry: Body,
        /// The targets of `Goto`.
        pieces: Vec<(Label, Body)>,
    },
    /// Leaves the enclosing loop or block with this label.
    Break(Label),
    /// Starts the next turn of the enclosing loop with this label, which never tests last.
    Continue(Label),
    /// Moves to a piece of an enclosing tangle.
    Goto(Label),
}

/// One arm of a [`Statement::Switch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Which of the node's successors lead here, by position.
    pub successors: Vec<usize>,
    /// What they run.
    pub body: Body,
}

/// Where a loop tests whether to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    /// Before each turn.
    TestFirst(Condition),
    /// After each turn.
    TestLast(Condition),
    /// Nowhere: only a jump ends it.
    Endless,
}

/// The tests of one or more nodes; see [`Structure::formula`]. `!` gives its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    formula: u32,
    is_negated: bool,
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

/// The top of a [`Condition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// The node's test chooses its first successor.
    Holds(Node),
    /// The node's test chooses its second successor.
    Fails(Node),
    /// Both hold. The second is not tested if the first fails.
    And(Condition, Condition),
    /// Either holds. The second is not tested if the first holds.
    Or(Condition, Condition),
}
