//! The type and the variable of each `catch`.

use ilkit_metadata::Comparison;

use super::Body;
use crate::ir::*;

pub(super) fn find(body: &mut Body) {
    let is_catch = |region: &Region| matches!(region.kind, RegionKind::Catch(..));
    if !body.graph.regions.iter().any(is_catch) {
        return;
    }
    body.recount();
    let members = body.graph.members();
    for id in 1..body.graph.regions.len() {
        if is_catch(&body.graph.regions[id]) {
            let has_filter = body.graph.regions[id - 1].kind == RegionKind::Filter;
            let first = id - usize::from(has_filter);
            let start = has_filter.then(|| take_type_test(body, id)).flatten();
            let start = start.unwrap_or(body.graph.regions[first].entry);
            adopt_variable(body, id, start, || {
                (first..=id).flat_map(|it| members.of(it)).collect()
            });
        }
    }
    body.graph.sweep();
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
    let (passed, failed) = (block.targets[0], &graph.blocks[block.targets[1]]);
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

/// `catch (T t) { e = t; .. }` becomes `catch (T e) { .. }`, if `e` is used only in the `blocks`
/// of the handler and its filter.
fn adopt_variable(
    body: &mut Body,
    catch: RegionId,
    start: BlockId,
    blocks: impl FnOnce() -> Vec<BlockId>,
) -> Option<()> {
    let graph = &mut *body.graph;
    let RegionKind::Catch(ty, exception) = graph.regions[catch].kind else { return None };
    let (named, value) = graph.blocks[start].statements.first()?.as_store()?;
    let variable = &body.variables[named];
    let is_copy = value.is_var(exception) && variable.ty == ty && variable.origin == Origin::Local;
    let is_sole = body.usage[named].stores == 1 || body.usage[exception].loads == 1;
    let blocks = (is_copy && is_sole).then(blocks)?;
    let is_header =
        blocks.iter().filter(|&&id| graph.blocks[id].targets.contains(&start)).count() > 1;
    if is_header {
        return None;
    }
    let statements = blocks.iter().flat_map(|&id| &graph.blocks[id].statements);
    if statements.map(|it| it.count_mentions(named)).sum::<u32>() != body.usage[named].total() {
        return None;
    }
    graph.blocks[start].statements.remove(0);
    graph.regions[catch].kind = RegionKind::Catch(ty, named);
    let mut rename = |node: &mut Expr| {
        if node.is_var(exception) {
            node.kind = Kind::Var(named);
        }
    };
    for id in blocks {
        graph.blocks[id].statements.iter_mut().for_each(|it| it.rewrite(&mut rename));
    }
    body.usage[named].loads += body.usage[exception].loads.saturating_sub(1);
    body.usage[named].stores -= 1;
    Some(())
}
