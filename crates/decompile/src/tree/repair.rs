//! Structures a graph, and where that leaves a `goto`, tries changes that may do without it.
//!
//! Compilers share what the source wrote twice, and the tests of patterns have stores between
//! them. Each change undoes one of those, and stays only if it saves a `goto`.

use ilkit_flow::{Body, Statement, Structure};
use ilkit_types::Type;

use super::flat::flatten;
use super::jumps::{far_jumps, simplify};
use super::nest::{nest, plan};
use crate::graph;
use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

/// How many nodes a block may have, to be copied for each way into it.
const LARGEST_COPIED: usize = 16;
/// How many nodes all its copies may have.
const MOST_COPIED: usize = 96;
/// How many blocks may be nested in all the trials for one function.
const MOST_TRIED: usize = 3000;
/// Passes look through all that is inside each statement, so deeper code is left as `goto`s.
const DEEPEST_NESTED: usize = 1000;
/// That cannot be done to a `try`.
const DEEPEST_WITH_TRY: usize = 3000;

/// `end` is what the end of the function stands for: a `return` or a `yield break`.
pub(crate) fn structure(
    unit: &mut Unit,
    mut graph: Graph,
    end: Kind,
    first_own: usize,
) -> Result<Vec<Stmt>> {
    let end = Expr::effect(end, []);
    if graph.regions.is_empty() && graph.blocks[0].targets.is_empty() {
        let mut body = graph.blocks[0].take().statements.into_iter().map(Stmt::Expr).collect();
        simplify(&mut body, &end);
        return Ok(body);
    }
    let nested = plan(&graph)?;
    let depth =
        if graph.blocks.len() > DEEPEST_NESTED { depth_of(&nested, nested.root()) } else { 0 };
    if depth > DEEPEST_NESTED && graph.regions.is_empty() {
        return Ok(flatten(unit, &graph));
    }
    if depth > DEEPEST_WITH_TRY {
        return Err(Failure::new(format!("its statements nest more than {DEEPEST_WITH_TRY} deep")));
    }
    if !may_jump_far(&nested, nested.root(), 0) {
        return Ok(Trial::of(unit, graph, &nested, &end)?.body);
    }
    let mut best = Trial::of(unit, graph.clone(), &nested, &end)?;
    let mut budget = MOST_TRIED;
    let mut changes = best.changes(&graph);
    let mut tried = Vec::new();
    while let Some(change) = changes.pop().filter(|_| best.gotos > 0 && budget > 0) {
        if tried.contains(&change) {
            continue;
        }
        let mut changed = graph.clone();
        match change {
            Change::Join => {
                if !graph::join_through_stores(&mut graph::Body::new(
                    unit,
                    &mut changed,
                    Type::VOID,
                    first_own,
                )) {
                    continue;
                }
            }
            Change::Copy(block) => copy(&mut changed, block, &unit.variables),
        }
        tried.push(change);
        budget = budget.saturating_sub(changed.blocks.len());
        let trial = Trial::of(unit, changed.clone(), &plan(&changed)?, &end)?;
        if trial.gotos < best.gotos {
            (best, graph) = (trial, changed);
            changes = best.changes(&graph);
        }
    }
    Ok(best.body)
}

/// How deeply statements nest. An `else` does not count, since it may be an `else if`.
fn depth_of(plan: &Structure, body: Body) -> usize {
    let inside = |inner| 1 + depth_of(plan, inner);
    let depths = plan.statements(body).iter().filter_map(|statement| match statement {
        &Statement::If { then, otherwise, .. } => Some(inside(then).max(depth_of(plan, otherwise))),
        &Statement::Loop { body, .. } | &Statement::Block { body, .. } => Some(inside(body)),
        Statement::Switch { cases, .. } => cases.iter().map(|case| inside(case.body)).max(),
        Statement::Protected { parts } => parts.iter().map(|&(_, part)| inside(part)).max(),
        Statement::Tangle { entry, pieces } => {
            pieces.iter().map(|&(_, piece)| piece).chain([*entry]).map(inside).max()
        }
        Statement::Node(_) | Statement::Break(_) | Statement::Continue(_) | Statement::Goto(_) => {
            None
        }
    });
    depths.max().unwrap_or(0)
}

/// False only if every jump is sure to be a `break` or a `continue`.
fn may_jump_far(plan: &Structure, body: Body, breakables: usize) -> bool {
    plan.statements(body).iter().any(|statement| match statement {
        Statement::Node(_) => false,
        &Statement::If { then, otherwise, .. } => {
            may_jump_far(plan, then, breakables) || may_jump_far(plan, otherwise, breakables)
        }
        Statement::Switch { cases, .. } => {
            cases.iter().any(|case| may_jump_far(plan, case.body, breakables + 1))
        }
        &Statement::Loop { body, .. } => may_jump_far(plan, body, breakables + 1),
        Statement::Protected { parts } => {
            parts.iter().any(|&(_, part)| may_jump_far(plan, part, breakables))
        }
        Statement::Break(_) | Statement::Continue(_) => breakables > 1,
        Statement::Block { .. } | Statement::Tangle { .. } | Statement::Goto(_) => true,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Join,
    Copy(BlockId),
}

struct Trial {
    body: Vec<Stmt>,
    gotos: usize,
    /// Where they lead.
    targets: Vec<BlockId>,
}

impl Trial {
    fn of(unit: &mut Unit, graph: Graph, plan: &Structure, end: &Expr) -> Result<Self> {
        let mut nested = nest(unit, graph, plan)?;
        simplify(&mut nested.body, end);
        let far = far_jumps(&mut nested.body);
        let targets = far.iter().filter_map(|label| nested.followers.get(label).copied()).collect();
        Ok(Self { body: nested.body, gotos: far.len(), targets })
    }

    /// What is worth trying, the best last: a `goto` either leads to what is shared, or past it.
    fn changes(&self, graph: &Graph) -> Vec<Change> {
        if self.gotos == 0 {
            return Vec::new();
        }
        let ways_in = graph.ways_in();
        let is_near = |&id: &BlockId| {
            self.targets.contains(&id)
                || graph.blocks[id].targets.iter().any(|next| self.targets.contains(next))
        };
        let size = |id: BlockId| {
            let copied = [id].into_iter().chain(own_exits(graph, id, &ways_in));
            copied.flat_map(|it| &graph.blocks[it].statements).map(Expr::size).sum::<usize>()
        };
        let is_small = |&id: &BlockId| {
            let is_exit = own_exits(graph, id, &ways_in).len() == graph.blocks[id].targets.len();
            let limit = if is_exit { 2 * LARGEST_COPIED } else { LARGEST_COPIED };
            (is_exit || graph.blocks[id].targets.len() == 1)
                && size(id) <= limit
                && size(id) * ways_in[id] as usize <= MOST_COPIED
        };
        let shared =
            (0..graph.blocks.len()).filter(|&id| ways_in[id] > 1).filter(is_near).filter(is_small);
        let mut blocks: Vec<BlockId> = shared.filter(|&id| can_copy(graph, id, &ways_in)).collect();
        blocks.sort_by_key(|&id| std::cmp::Reverse(size(id)));
        blocks.into_iter().map(Change::Copy).chain([Change::Join]).collect()
    }
}

/// The arms of a branch, if both leave the function and little else leads to them. They are copied with it.
fn own_exits(graph: &Graph, id: BlockId, ways_in: &[u32]) -> Vec<BlockId> {
    let block = &graph.blocks[id];
    let is_own_exit = |&arm: &BlockId| {
        let arm_block = &graph.blocks[arm];
        ways_in[arm] <= 3
            && arm_block.targets.is_empty()
            && arm_block.region == block.region
            && !graph.entries().any(|it| it == arm)
    };
    if block.condition().is_some() && block.targets.iter().all(is_own_exit) {
        block.targets.to_vec()
    } else {
        Vec::new()
    }
}

fn can_copy(graph: &Graph, id: BlockId, ways_in: &[u32]) -> bool {
    let block = &graph.blocks[id];
    let is_unique = |node: &Expr| {
        matches!(node.kind, Kind::Pin | Kind::StackAlloc(_) | Kind::Match(_) | Kind::Delegate(_))
    };
    let is_end_of_filter = |it: &Block| {
        it.targets.is_empty() && it.statements.last().is_some_and(|it| it.kind == Kind::Test)
    };
    let is_copyable = |it: &Block| {
        !is_end_of_filter(it) && !it.statements.iter().any(|statement| statement.any(is_unique))
    };
    // Copying the step of a loop would hide that it is a `for`.
    let is_step = match block.targets[..] {
        [next] => graph.blocks[next].offset <= block.offset || is_loop_test(graph, next),
        _ => false,
    };
    let mut copied = [id].into_iter().chain(own_exits(graph, id, ways_in));
    !graph.entries().any(|entry| entry == id)
        && !is_step
        && copied.all(|it| is_copyable(&graph.blocks[it]))
}

fn is_loop_test(graph: &Graph, id: BlockId) -> bool {
    graph.blocks[id].targets.iter().any(|&target| target < id)
}

/// Gives each block that leads to this one a copy of its own.
fn copy(graph: &mut Graph, id: BlockId, variables: &Variables) {
    let original = graph.blocks[id].clone();
    let exits = own_exits(graph, id, &graph.ways_in());
    let can_enter_try = match &original.statements[..] {
        [exit] if matches!(exit.kind, Kind::Return | Kind::YieldBreak) => {
            exit.args.iter().all(|value| {
                value.is_constant()
                    || value
                        .as_var()
                        .is_some_and(|it| !variables[it].is_exposed && !graph.is_used_late(it))
            })
        }
        _ => false,
    };
    for from in 0..graph.blocks.len() {
        let source = &graph.blocks[from];
        if !source.targets.contains(&id) || source.region != original.region && !can_enter_try {
            continue;
        }
        let mut copy = original.clone();
        for (target, &exit) in copy.targets.iter_mut().zip(&exits) {
            *target = graph.add(graph.blocks[exit].clone());
        }
        let source = &mut graph.blocks[from];
        if source.targets.len() == 1 && !source.is_switch() {
            source.statements.append(&mut copy.statements);
            source.targets = copy.targets;
            continue;
        }
        copy.region = source.region;
        let copy = graph.add(copy);
        graph.blocks[from]
            .targets
            .iter_mut()
            .filter(|target| **target == id)
            .for_each(|target| *target = copy);
    }
    graph.sweep();
}
