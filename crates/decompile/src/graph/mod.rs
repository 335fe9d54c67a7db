//! The passes over a graph, which bring back expressions and leave only the jumps of statements.

mod arrays;
mod assignments;
mod catches;
mod choices;
mod conditions;
mod initializers;
mod inline;
mod interpolation;
mod iterators;
mod jumps;
mod pins;
mod split;
mod string_switches;
mod switches;

use ilkit_types::{Method, Type};

pub(crate) use self::arrays::span_literal;
pub(crate) use self::assignments::{is_step, make_update};

pub(crate) use self::conditions::join_through_stores;
pub(crate) use self::inline::absorb;
pub(crate) use self::iterators::as_iterator;
pub(crate) use self::switches::any_range;
use crate::context::Context;
use crate::ir::*;
use crate::unit::Unit;

/// One function, as its passes see it.
pub(crate) struct Body<'b> {
    pub(crate) cx: &'b Context<'b>,
    /// The method whose generic parameters are in scope.
    pub(crate) within: Method,
    pub(crate) returns: Type,
    pub(crate) graph: &'b mut Graph,
    pub(crate) variables: &'b mut Variables,
    /// Variables before this index belong to the functions around this one.
    pub(crate) first_own: usize,
    /// Whether to leave alone what only the compiler can name.
    pub(crate) is_plain: bool,
    pub(crate) usage: Usage,
}

type Pass = (&'static str, fn(&mut Body));

const PASSES: &[Pass] = &[
    ("shorten jumps", jumps::shorten),
    ("find unpins", pins::find_ends), // They are uses, which `split` must not take for stores.
    ("split variables", split::split), // Needs every store to be a statement.
    ("return early", jumps::return_early),
    ("find catches", catches::find), // Before `inline` hides a filter's test of the type.
    ("inline", inline::inline),
    ("find string switches", string_switches::find), // They have switches on numbers inside.
    ("find switches", switches::find),               // Before their tests are joined with `||`.
    ("fold conditions", conditions::fold),
    ("find pins", pins::find),
];

/// Runs every pass on a function whose own variables start at `first_own`.
pub(crate) fn simplify(unit: &mut Unit, graph: &mut Graph, returns: Type, first_own: usize) {
    let mut usage = Usage::default();
    for (name, pass) in PASSES {
        let mut body = Body { usage, ..Body::new(unit, graph, returns, first_own) };
        pass(&mut body);
        usage = body.usage;
        unit.after_graph_pass(name, graph);
    }
}

impl<'b> Body<'b> {
    pub(crate) fn new(
        unit: &'b mut Unit,
        graph: &'b mut Graph,
        returns: Type,
        first_own: usize,
    ) -> Self {
        let Unit { cx, method: within, is_plain, .. } = *unit;
        let variables = &mut unit.variables;
        Self { cx, within, returns, graph, variables, first_own, is_plain, usage: Usage::default() }
    }

    fn recount(&mut self) {
        self.usage = self.graph.usage();
    }

    /// Whether a variable of this function has one store, and no name to lose.
    fn is_single(&self, var: Var) -> bool {
        var.index() >= self.first_own
            && self.variables.is_temporary(var)
            && self.usage[var].stores == 1
    }

    fn is_stack(&self, var: Var) -> bool {
        self.variables[var].origin == Origin::Stack
    }
}
