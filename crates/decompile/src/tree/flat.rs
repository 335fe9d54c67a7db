//! A graph as labels and `goto`s: to show it before it has any structure, or if that is too deep.

use rustc_hash::FxHashSet;

use super::nest::cases_of;
use crate::ir::*;
use crate::unit::Unit;

/// Regions are only marked by comments.
pub(crate) fn flatten(unit: &mut Unit, graph: &Graph) -> Vec<Stmt> {
    let labels: Vec<Label> = graph.blocks.iter().map(|_| unit.new_label()).collect();
    let label = |id: BlockId| labels[id];
    let ways_in = graph.ways_in();
    let mut order: Vec<BlockId> = (0..graph.blocks.len()).filter(|&id| ways_in[id] > 0).collect();
    order.sort_by_key(|&id| graph.blocks[id].offset);
    let (mut statements, mut region) = (Vec::new(), None);
    for (position, &id) in order.iter().enumerate() {
        let mut block = graph.blocks[id].clone();
        let next = order.get(position + 1).copied();
        if std::mem::replace(&mut region, block.region) != block.region {
            statements.push(Stmt::Comment(describe(graph, block.region).to_owned()));
        }
        if let Some(handler) = block.region.map(|region| &graph.regions[region])
            && let RegionKind::Catch(ty, exception) = handler.kind
            && handler.entry == id
        {
            let thrown = Expr::leaf(Kind::Keyword("__exception", None), ty);
            statements.push(Stmt::Expr(unit.variables.store(exception, thrown)));
        }
        statements.push(Stmt::Label(label(id), Direction::Any));
        let go_to = |target| vec![Stmt::Goto(label(target))];
        let (mut ending, mut sequel) = (None, block.targets.first().copied());
        if block.is_switch() {
            let case = |(target, patterns)| Case { patterns, body: go_to(target) };
            let cases = cases_of(&block).into_iter().map(case).collect();
            (ending, sequel) = (
                Some(Stmt::Switch { label: unit.new_label(), value: block.take_test(), cases }),
                None,
            );
        } else if let [holds, fails] = block.targets[..] {
            let (condition, target, other) = match block.take_test() {
                condition if Some(holds) == next => (condition.negated(), fails, holds),
                condition => (condition, holds, fails),
            };
            (ending, sequel) = (Some(Stmt::when(condition, go_to(target))), Some(other));
        }
        statements.extend(block.statements.into_iter().map(Stmt::Expr).chain(ending));
        statements.extend(sequel.filter(|_| sequel != next).map(go_to).into_iter().flatten());
    }
    let mut used = FxHashSet::default();
    walk_statements(&statements, &mut |statement| {
        if let Stmt::Goto(label) = *statement {
            used.insert(label);
        }
    });
    statements.retain(|it| !matches!(it, Stmt::Label(label, _) if !used.contains(label)));
    statements
}

fn describe(graph: &Graph, region: Option<RegionId>) -> &'static str {
    match region.map(|region| graph.regions[region].kind) {
        None => "outside any try",
        Some(RegionKind::Try) => "in a try",
        Some(RegionKind::Filter) => "in a filter",
        Some(RegionKind::Catch(..)) => "in a catch",
        Some(RegionKind::Finally) => "in a finally",
        Some(RegionKind::Fault) => "in a fault",
    }
}
