//! Replaces reads of variables with the values that they hold.
//!
//! This is the renaming of SSA construction (Cytron et al., 1991) without the φs: where
//! assignments meet, the first read stays, and stands for the merged value from there on.

use cranelift_entity::SecondaryMap;
use ilkit_flow::{Dominators, Graph};

use super::Aliases;
use crate::ir::*;
use crate::runtime::Runtime;

/// `x = a; ...; v = x; use(v)` becomes `x = a; ...; use(a)`.
pub(super) fn forward_variables(function: &mut Function, _: &Runtime) {
    let graph = function.graph();
    let dominators = Dominators::new(&graph);
    let merges = merged_variables(function, &graph, &dominators);

    // For each variable, what it holds from each of the blocks that dominate the current one.
    let mut known: SecondaryMap<Variable, Vec<(Block, Option<Value>)>> = SecondaryMap::new();
    let mut aliases = Aliases::default();
    for block in dominators.top_down().iter().copied().map(Block::from) {
        for &variable in &merges[block] {
            known[variable].push((block, None));
        }
        let data = &mut function.blocks[block];
        data.statements.retain_mut(|Statement { action, .. }| {
            action.for_each_operand(|value| aliases.resolve(value));
            match *action {
                Action::Set(variable, value) => known[variable].push((block, Some(value))),
                Action::Let(value, Expression::Get(variable)) => {
                    let history = &mut known[variable];
                    let is_elsewhere = |(from, _): &mut (Block, _)| {
                        !dominators.dominates((*from).into(), block.into())
                    };
                    while history.pop_if(is_elsewhere).is_some() {}
                    if let Some(&(_, Some(held))) = history.last() {
                        aliases.add(value, held);
                        return false;
                    }
                    history.push((block, Some(value)));
                }
                _ => {}
            }
            true
        });
        data.exit.for_each_operand(|value| aliases.resolve(value));
    }
}

/// For each block, the variables for which different assignments may reach its start.
fn merged_variables(
    function: &Function,
    graph: &Graph,
    dominators: &Dominators,
) -> SecondaryMap<Block, Vec<Variable>> {
    let frontiers = dominance_frontiers(graph, dominators);
    let mut assigned_in: SecondaryMap<Variable, Vec<Block>> = SecondaryMap::new();
    for block in dominators.top_down().iter().copied().map(Block::from) {
        for statement in &function.blocks[block].statements {
            if let Action::Set(variable, _) = statement.action {
                assigned_in[variable].push(block);
            }
        }
    }
    let mut merges: SecondaryMap<Block, Vec<Variable>> = SecondaryMap::new();
    for (variable, pending) in assigned_in.iter_mut() {
        pending.dedup();
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block] {
                if merges[join].last() != Some(&variable) {
                    merges[join].push(variable);
                    pending.push(join);
                }
            }
        }
    }
    merges
}

/// By Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm", figure 5.
fn dominance_frontiers(graph: &Graph, dominators: &Dominators) -> SecondaryMap<Block, Vec<Block>> {
    let mut frontiers: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
    for &join in dominators.top_down() {
        let predecessors = graph.predecessors(join).iter();
        for &predecessor in predecessors.filter(|&&node| dominators.is_reachable(node)) {
            let above =
                std::iter::successors(Some(predecessor), |&node| dominators.immediate(node));
            for runner in above.take_while(|&node| Some(node) != dominators.immediate(join)) {
                let frontier = &mut frontiers[runner.into()];
                if frontier.last() == Some(&join.into()) {
                    break;
                }
                frontier.push(join.into());
            }
        }
    }
    frontiers
}
