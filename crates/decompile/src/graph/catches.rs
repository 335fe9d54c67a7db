//! The type and the variable of each `catch`.

use std::ops::RangeInclusive;

use ilkit_metadata::Comparison;
use rustc_hash::FxHashMap;

use super::Body;
use crate::ir::*;

pub(super) fn find(body: &mut Body) {
    let is_catch = |region: &Region| matches!(region.kind, RegionKind::Catch(..));
    if !body.graph.regions.iter().any(is_catch) {
        return;
    }
    body.recount();
    let places = Places::new(body.graph);
    for id in 1..body.graph.regions.len() {
        if is_catch(&body.graph.regions[id]) {
            let has_filter = body.graph.regions[id - 1].kind == RegionKind::Filter;
            let first = id - usize::from(has_filter);
            let start = has_filter.then(|| take_type_test(body, id)).flatten();
            let start = start.unwrap_or(body.graph.regions[first].entry);
            adopt_variable(body, first..=id, start, &places);
        }
    }
    body.graph.sweep();
}

/// Where things are in a graph, before any handler is changed.
struct Places {
    predecessors: Vec<Blocks>,
    mentions: FxHashMap<Var, Blocks>,
}

impl Places {
    fn new(graph: &Graph) -> Self {
        let mut mentions = FxHashMap::<Var, Blocks>::default();
        for (id, block) in graph.blocks.iter().enumerate() {
            let mut note = |node: &Expr| {
                let Some(var) = node.variable() else { return };
                let blocks = mentions.entry(var).or_default();
                if blocks.last() != Some(&id) {
                    blocks.push(id);
                }
            };
            block.statements.iter().for_each(|statement| statement.walk(&mut note));
        }
        Self { predecessors: graph.predecessors(), mentions }
    }
}

/// A filter that starts `t = e as T; if (t == null) fail;` is that of a `catch (T t)`. This gives
/// the block that runs first without that test.
fn take_type_test(body: &mut Body, catch: RegionId) -> Option<BlockId> {
    let graph = &mut *body.graph;
    let RegionKind::Catch(_, exception) = graph.regions[catch].kind else { return None };
    let entry = graph.regions[catch - 1].entry;
    let block = &graph.blocks[entry];
    let [store, _] = &block.statements[..] else { return None };
    let (typed, value) = store.as_store()?;
    let Kind::As(ty) = value.kind else { return None };
    let is_test = block.condition()?.as_null_test(Comparison::NotEqual)?.is_var(typed);
    let passed = block.targets[0];
    let failed = &graph.blocks[block.targets[1]];
    let ([refusal], &[end]) = (&failed.statements[..], &failed.targets[..]) else { return None };
    let (verdict, zero) = refusal.as_store()?;
    let [ending] = &graph.blocks[end].statements[..] else { return None };
    let is_verdict = ending.kind == Kind::Test && ending.mentions(verdict);
    let is_only_use = value.args[0].is_var(exception) && body.usage[exception].loads == 1;
    if !(is_test && is_verdict && zero.is_zero() && is_only_use && value.ty == ty) {
        return None;
    }
    graph.regions[catch].kind = RegionKind::Catch(ty, typed);
    graph.blocks[entry].statements.clear();
    graph.blocks[entry].go_to(passed);
    Some(passed)
}

/// `catch (T t) { e = t; .. }` becomes `catch (T e) { .. }`, if `e` is used only in the `regions`
/// of the filter and its handler.
fn adopt_variable(
    body: &mut Body,
    regions: RangeInclusive<RegionId>,
    start: BlockId,
    places: &Places,
) -> Option<()> {
    let (graph, catch) = (&mut *body.graph, *regions.end());
    let RegionKind::Catch(ty, exception) = graph.regions[catch].kind else { return None };
    let (named, value) = graph.blocks[start].statements.first()?.as_store()?;
    let variable = &body.variables[named];
    let is_copy = value.is_var(exception) && variable.ty == ty && variable.origin == Origin::Local;
    let is_sole = body.usage[named].stores == 1 || body.usage[exception].loads == 1;
    let is_inside = |&block: &BlockId| {
        graph.around(block).find(|&it| it <= catch).is_some_and(|it| regions.contains(&it))
    };
    let is_header = places.predecessors[start].iter().filter(|it| is_inside(it)).count() > 1;
    if !is_copy || !is_sole || is_header || !places.mentions[&named].iter().all(is_inside) {
        return None;
    }
    let users: Blocks = places.mentions[&exception].iter().copied().filter(is_inside).collect();
    graph.blocks[start].statements.remove(0);
    graph.regions[catch].kind = RegionKind::Catch(ty, named);
    let mut rename = |node: &mut Expr| {
        if node.is_var(exception) {
            node.kind = Kind::Var(named);
        }
    };
    for id in users {
        graph.blocks[id].statements.iter_mut().for_each(|it| it.rewrite(&mut rename));
    }
    body.usage[named].loads += body.usage[exception].loads.saturating_sub(1);
    body.usage[named].stores -= 1;
    Some(())
}
