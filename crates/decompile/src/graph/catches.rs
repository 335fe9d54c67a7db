//! The type and the variable of each `catch`.

use ilkit_metadata::Comparison;

use super::Body;
use crate::ir::*;

pub(super) fn find(body: &mut Body) {
    for id in 1..body.graph.regions.len() {
        if matches!(body.graph.regions[id].kind, RegionKind::Catch(..)) {
            let has_filter = body.graph.regions[id - 1].kind == RegionKind::Filter;
            let first = id - usize::from(has_filter);
            let start = has_filter.then(|| take_type_test(body, id)).flatten();
            adopt_variable(body, first, id, start.unwrap_or(body.graph.regions[first].entry));
        }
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
    let (passed, failed) = (block.targets[0], &graph.blocks[block.targets[1]]);
    let ([refusal], &[end]) = (&failed.statements[..], &failed.targets[..]) else { return None };
    let (verdict, zero) = refusal.as_store()?;
    let is_verdict = matches!(&graph.blocks[end].statements[..], [test] if test.kind == Kind::Test && test.mentions(verdict));
    let is_only_use = value.args[0].is_var(exception) && body.usage[exception].loads == 1;
    if !(is_test && is_verdict && zero.is_zero() && is_only_use && value.ty == ty) {
        return None;
    }
    graph.regions[catch].kind = RegionKind::Catch(ty, typed);
    graph.blocks[entry].statements.clear();
    graph.blocks[entry].go_to(passed);
    graph.sweep();
    Some(passed)
}

/// `catch (T t) { e = t; .. }` becomes `catch (T e) { .. }`, if `e` is used nowhere else.
fn adopt_variable(body: &mut Body, first: RegionId, catch: RegionId, start: BlockId) -> Option<()> {
    let graph = &mut *body.graph;
    let RegionKind::Catch(ty, exception) = graph.regions[catch].kind else { return None };
    let (named, value) = graph.blocks[start].statements.first()?.as_store()?;
    let variable = &body.variables[named];
    let is_copy = value.is_var(exception) && variable.ty == ty && variable.origin == Origin::Local;
    let is_outside = |&id: &BlockId| !graph.around(id).any(|it| it == first || it == catch);
    let mut outside =
        (0..graph.blocks.len()).filter(is_outside).flat_map(|id| &graph.blocks[id].statements);
    let is_sole = body.usage[named].stores == 1 || body.usage[exception].loads == 1;
    let is_header = graph.blocks.iter().filter(|block| block.targets.contains(&start)).count() > 1;
    if !is_copy || !is_sole || is_header || outside.any(|statement| statement.mentions(named)) {
        return None;
    }
    graph.blocks[start].statements.remove(0);
    graph.regions[catch].kind = RegionKind::Catch(ty, named);
    graph.rewrite(&mut |node| {
        if node.is_var(exception) {
            node.kind = Kind::Var(named);
        }
    });
    Some(())
}
