//! Jumps that say nothing: those past empty blocks, on constants, and to a shared `return`.

use super::Body;
use crate::context::{COMPILER_SERVICES, Context, DETAILS};
use crate::ir::*;

/// Sends every edge to where it ends up, and drops what that leaves unreachable.
pub(super) fn shorten(body: &mut Body) {
    body.graph.blocks.iter_mut().for_each(|block| _ = throw_if_unmatched(body.cx, block));
    shorten_in(body.graph);
}

/// Where no arm of a switch expression matches, Roslyn calls a helper that only throws.
fn throw_if_unmatched(cx: &Context, block: &mut Block) -> Option<()> {
    let [call] = &mut block.statements[..] else { return None };
    let Kind::Call(target) = call.kind else { return None };
    let owner = cx.method(target.method).owner;
    if cx.name_of(owner).1 != DETAILS
        || !cx.method_name(target.method).starts_with("ThrowSwitchExpressionException")
    {
        return None;
    }
    let exception = cx.core_type(COMPILER_SERVICES, "SwitchExpressionException");
    let constructor =
        cx.find_method(exception, ".ctor", &cx.signature(target.method).parameters)?;
    *call =
        Expr::effect(Kind::Throw, [Expr::new(Kind::New(constructor), exception, call.take().args)]);
    block.targets.clear();
    Some(())
}

pub(super) fn shorten_in(graph: &mut Graph) {
    if graph.blocks.len() == 1 {
        return;
    }
    for block in &mut graph.blocks {
        if let Some(holds) = block.condition().and_then(Expr::as_int) {
            block.take_test();
            block.go_to(block.targets[usize::from(holds == 0)]);
        }
    }
    let mut is_entry = vec![false; graph.blocks.len()];
    graph.regions.iter().for_each(|region| is_entry[region.entry] = true);
    let predecessors = if graph.regions.is_empty() { Vec::new() } else { graph.predecessors() };
    let mut ends: Vec<BlockId> = (0..graph.blocks.len()).collect();
    for (id, block) in graph.blocks.iter().enumerate().rev() {
        // To go straight back to the start of a `try` might be not to leave it at all.
        let skips = |next: BlockId| {
            !is_entry[id] && (!is_entry[next] || !is_inside_left(graph, &predecessors[id], next))
        };
        if let ([], &[next]) = (&block.statements[..], &block.targets[..])
            && skips(ends[next])
        {
            ends[id] = ends[next];
        }
    }
    for block in &mut graph.blocks {
        block.targets.iter_mut().for_each(|target| *target = ends[*target]);
    }
    graph.sweep();
}

/// Whether a block with these `sources` may be where the region that starts at `entry` is left for.
fn is_inside_left(graph: &Graph, sources: &[BlockId], entry: BlockId) -> bool {
    sources.iter().any(|&from| graph.around(from).any(|it| graph.regions[it].entry == entry))
}

/// `r = x; goto end; .. end: return r;` becomes `return x;`.
pub(super) fn return_early(body: &mut Body) {
    if body.graph.blocks.len() == 1 {
        return;
    }
    let predecessors = body.graph.predecessors();
    for (end, sources) in predecessors.iter().enumerate().rev() {
        let [Expr { kind: Kind::Return, args, .. }] = &body.graph.blocks[end].statements[..] else {
            continue;
        };
        let Some(result) = args.first().and_then(Expr::as_var) else { continue };
        let variable = &body.variables[result];
        if !body.variables.is_temporary(result)
            || variable.ty != body.returns
            || body.usage[result].reads() != 1
            || body.graph.is_used_late(result)
        {
            continue;
        }
        let blocks = &mut body.graph.blocks;
        let ends_with_store = |block: &Block| {
            let stored = block.statements.last().and_then(Expr::as_store);
            block.targets.len() == 1 && stored.is_some_and(|(var, _)| var == result)
        };
        let all_store = sources.iter().all(|&source| ends_with_store(&blocks[source]));
        let region = blocks[end].region;
        for &source in sources {
            let block = &mut blocks[source];
            if ends_with_store(block)
                && (all_store || block.region != region)
                && let Some(store) = block.statements.last_mut()
            {
                *store = Expr::effect(Kind::Return, [store.args[1].take()]);
                block.targets.clear();
            }
        }
    }
    body.graph.sweep();
}
