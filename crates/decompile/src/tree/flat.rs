//! A graph as labels and `goto`s, to show it before it has any structure.

use super::nest::cases_of;
use crate::ir::*;

pub(crate) fn flatten(graph: &Graph, variables: &Variables) -> Vec<Stmt> {
    let label = |id: BlockId| Label(id as u32);
    let ways_in = graph.ways_in();
    let mut order: Vec<BlockId> = (0..graph.blocks.len()).filter(|&id| ways_in[id] > 0).collect();
    order.sort_by_key(|&id| graph.blocks[id].offset);
    let (mut statements, mut region) = (Vec::new(), None);
    for (position, &id) in order.iter().enumerate() {
        let (mut block, next) = (graph.blocks[id].clone(), order.get(position + 1).copied());
        if std::mem::replace(&mut region, block.region) != block.region {
            statements.push(Stmt::Comment(describe(graph, block.region).to_owned()));
        }
        let caught =
            graph.regions.iter().filter(|region| region.entry == id).find_map(
                |region| match region.kind {
                    RegionKind::Catch(_, exception) => Some(exception),
                    _ => None,
                },
            );
        statements.extend(caught.map(|var| {
            Stmt::Expr(
                variables
                    .store(var, Expr::leaf(Kind::Keyword("__exception", None), variables[var].ty)),
            )
        }));
        statements.push(Stmt::Label(label(id), Direction::Any));
        let go_to = |target| vec![Stmt::Goto(label(target))];
        let (mut ending, mut sequel) = (None, block.targets.first().copied());
        if block.is_switch() {
            let case = |(target, patterns)| Case { patterns, body: go_to(target) };
            let cases = cases_of(&block).into_iter().map(case).collect();
            (ending, sequel) =
                (Some(Stmt::Switch { label: label(id), value: block.take_test(), cases }), None);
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
    let all = statements.clone();
    statements
        .retain(|it| !matches!(*it, Stmt::Label(label, _) if !contains(&all, &Stmt::Goto(label))));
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
