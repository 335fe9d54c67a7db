//! Cuts the code into blocks and regions, and carries the stack from block to block.

use std::cmp::Reverse;
use std::ops::Range;

use ilkit_metadata::{ExceptionClause, Flow, Handler, Operand, Operation};
use ilkit_types::{Method, Type};
use ilkit_verify::{Analysis, StackType};
use rustc_hash::FxHashMap;

use super::Lifter;
use crate::context::Context;
use crate::ir::*;
use crate::{Failure, Result};

/// Every edge has its own copy of the stack.
const MOST_CARRIED: usize = 1_000_000;

/// A graph with no statements yet.
pub(super) struct Layout {
    graph: Graph,
    /// The instructions of each block.
    code: Vec<Range<usize>>,
}

/// The stack along one edge.
struct Arrival {
    from: BlockId,
    /// Which of that block's targets it is.
    position: usize,
    stack: Vec<Expr>,
}

impl Layout {
    pub(super) fn new(
        cx: &Context,
        method: Method,
        analysis: &Analysis,
        bytes: &[u8],
        variables: &mut Variables,
    ) -> Result<Self> {
        let instructions = &analysis.instructions;
        let mut layout = Self { graph: Graph::default(), code: Vec::new() };
        let mut start = 0;
        for (index, instruction) in instructions.iter().enumerate() {
            let goes_on = matches!(instruction.opcode.flow(), Flow::Next | Flow::Prefix);
            if !goes_on || index + 1 == instructions.len() || analysis.is_target(index + 1) {
                if analysis.is_reachable(start) {
                    layout
                        .graph
                        .add(Block { offset: instructions[start].offset, ..Block::default() });
                    layout.code.push(start..index + 1);
                }
                start = index + 1;
            }
        }
        for id in 0..layout.code.len() {
            let last = &instructions[layout.code[id].end - 1];
            let mut targets = smallvec::SmallVec::new();
            match last.operand() {
                Operand::Target(target) => targets.push(layout.block_at(target)),
                Operand::Switch(switch) => {
                    targets.extend(switch.targets(bytes).map(|target| layout.block_at(target)))
                }
                _ => {}
            }
            if !matches!(last.opcode.flow(), Flow::Jump | Flow::Exit) {
                targets.push(id + 1);
            }
            if targets.iter().any(|&target| target >= layout.code.len()) {
                return Err(Failure::new(
                    "a type that it needs is missing, which hides part of its code",
                ));
            }
            layout.graph.blocks[id].targets = targets;
        }
        layout.add_regions(cx, method, &analysis.clauses, variables)?;
        Ok(layout)
    }

    fn block_at(&self, offset: u32) -> BlockId {
        let found = self.graph.blocks.binary_search_by_key(&offset, |block| block.offset);
        found.unwrap_or(BlockId::MAX)
    }

    fn add_regions(
        &mut self,
        cx: &Context,
        method: Method,
        clauses: &[ExceptionClause],
        variables: &mut Variables,
    ) -> Result<()> {
        let mut groups: Vec<Vec<&ExceptionClause>> = Vec::new();
        let mut positions = FxHashMap::default();
        for clause in clauses.iter().filter(|it| self.block_at(it.protected.start) != BlockId::MAX)
        {
            let position = *positions.entry(&clause.protected).or_insert(groups.len());
            groups.resize_with(positions.len(), Vec::new);
            groups[position].push(clause);
        }
        let extent = |group: &Vec<&ExceptionClause>| {
            let ranges = group.iter().flat_map(|clause| [&clause.protected, &clause.handler]);
            let start = ranges.clone().map(|it| it.start).min();
            let end = ranges.map(|it| it.end).max();
            end.unwrap_or(0) - start.unwrap_or(0)
        };
        groups.sort_by_cached_key(|group| Reverse(extent(group)));
        let mut ranges = Vec::new();
        for group in groups {
            let protected = self.graph.regions.len();
            let mut add = |kind, range: Range<u32>| {
                let entry = self.block_at(range.start);
                if entry == BlockId::MAX {
                    return Err(Failure::new("a handler has no code"));
                }
                self.graph.regions.push(Region { kind, entry, parent: None, protected });
                ranges.push(range);
                Ok(())
            };
            add(RegionKind::Try, group[0].protected.clone())?;
            for clause in &group {
                let mut catch = |ty| RegionKind::Catch(ty, variables.add(Origin::Stack, ty));
                let kind = match clause.kind {
                    Handler::Catch(token) => catch(cx.resolve_type(method, token)?),
                    Handler::Filter(start) => {
                        add(RegionKind::Filter, start..clause.handler.start)?;
                        catch(Type::OBJECT)
                    }
                    _ if group.len() > 1 => {
                        return Err(Failure::new(
                            "one `try` has a `finally` or `fault` beside another handler",
                        ));
                    }
                    Handler::Finally => RegionKind::Finally,
                    Handler::Fault => RegionKind::Fault,
                };
                add(kind, clause.handler.clone())?;
            }
        }
        self.nest_regions(&ranges);
        Ok(())
    }

    /// Gives each block its region, and each region its parent. `ranges` has the code of each region.
    fn nest_regions(&mut self, ranges: &[Range<u32>]) {
        let Graph { blocks, regions } = &mut self.graph;
        // Of those that start together, the outer ones stay first.
        let mut order: Vec<RegionId> = (0..regions.len()).collect();
        order.sort_by_key(|&region| regions[region].entry);
        let mut waiting = order.into_iter().peekable();
        let mut open = Vec::<RegionId>::new();
        for (id, block) in blocks.iter_mut().enumerate() {
            while open.pop_if(|region| ranges[*region].end <= block.offset).is_some() {}
            while let Some(region) = waiting.next_if(|&region| regions[region].entry == id) {
                regions[region].parent = open.iter().copied().rfind(|&outer| outer < region);
                open.push(region);
            }
            block.region = open.last().copied();
        }
    }

    /// Lifts each block in turn.
    pub(super) fn fill(self, lifter: &mut Lifter) -> Result<Graph> {
        let Self { mut graph, code } = self;
        let mut arrivals: Vec<Vec<Arrival>> = code.iter().map(|_| Vec::new()).collect();
        let mut entry_stacks = vec![Vec::new(); code.len()];
        let mut is_looped_to = vec![false; code.len()];
        for (from, block) in graph.blocks.iter().enumerate() {
            block.targets.iter().filter(|&&to| to <= from).for_each(|&to| is_looped_to[to] = true);
        }
        let (exceptions, mut carried) = (exceptions(&graph), 0);
        for (id, range) in code.iter().enumerate() {
            if let Some(&exception) = exceptions.get(&id) {
                lifter.push(lifter.variables.load(exception));
            } else if lifter.analysis.depth(range.start) > 0 {
                let known = if is_looped_to[id] { &[][..] } else { &arrivals[id] };
                entry_stacks[id] = lifter.join(range.start, known);
                lifter.stack.clone_from(&entry_stacks[id]);
            }
            lifter.run(range.clone())?;
            let block = &mut graph.blocks[id];
            block.statements = std::mem::take(&mut lifter.statements);
            if let Some(member) = lifter.jump.take() {
                block.targets.clear();
                lifter.jumps.push((id, member));
            }
            carried += lifter.stack.len() * block.targets.len();
            if carried > MOST_CARRIED {
                return Err(Failure::new(format!(
                    "its branches carry more than {MOST_CARRIED} values on the stack"
                )));
            }
            if let Operation::Switch(_) = lifter.analysis.instructions[range.end - 1].operation() {
                let numbers = (0..block.targets.len() as i128 - 1).map(|it| Pattern::Range(it, it));
                block.cases = numbers.chain([Pattern::Default]).collect();
            }
            for (position, &to) in
                block.targets.iter().enumerate().filter(|_| !lifter.stack.is_empty())
            {
                arrivals[to].push(Arrival { from: id, position, stack: lifter.stack.clone() });
            }
            lifter.pop_many(usize::MAX);
        }
        for (to, (arrivals, slots)) in arrivals.into_iter().zip(&entry_stacks).enumerate() {
            arrivals.into_iter().for_each(|arrival| hand_over(&mut graph, arrival, to, slots));
        }
        Ok(graph)
    }
}

/// The variable that holds the exception, for each block that starts a filter or a `catch`.
fn exceptions(graph: &Graph) -> FxHashMap<BlockId, Var> {
    let mut exceptions = FxHashMap::default();
    for (id, region) in graph.regions.iter().enumerate() {
        let catch = if region.kind == RegionKind::Filter { &graph.regions[id + 1] } else { region };
        if let RegionKind::Catch(_, exception) = catch.kind {
            exceptions.insert(region.entry, exception);
        }
    }
    exceptions
}

/// Stores what an edge carries in the variables that its target takes it from.
fn hand_over(graph: &mut Graph, arrival: Arrival, to: BlockId, slots: &[Expr]) {
    let Arrival { from, position, stack } = arrival;
    let moved = slots.iter().zip(stack).filter(|(slot, value)| *slot != value);
    let statements: Vec<Expr> =
        moved.map(|(slot, value)| Expr::assign(slot.clone(), value)).collect();
    let source = &mut graph.blocks[from];
    if source.targets.len() == 1 && !source.is_switch() {
        source.statements.extend(statements);
    } else if !statements.is_empty() {
        let mut edge =
            Block { statements, region: source.region, offset: source.offset, ..Block::default() };
        edge.go_to(to);
        graph.blocks[from].targets[position] = graph.add(edge);
    }
}

impl Lifter<'_> {
    /// The stack at the start of a block. `arrivals` has every edge to it, or none.
    fn join(&mut self, index: usize, arrivals: &[Arrival]) -> Vec<Expr> {
        let mut types: Vec<StackType> = self.analysis.stack(index).collect();
        types.reverse();
        let slot = |(depth, merged): (usize, StackType)| {
            let values = arrivals.iter().filter_map(|arrival| arrival.stack.get(depth));
            let (origin, ty) = match values.clone().next() {
                Some(first) if values.clone().all(|value| value == first) => return first.clone(),
                Some(_) => (Origin::Stack, self.common_type(values, merged)),
                // It changes on each turn of a loop, as a local does.
                None => (Origin::Local, self.type_of(merged)),
            };
            let var = self.variables.add(origin, ty);
            self.variables.load(var)
        };
        types.into_iter().enumerate().map(slot).collect()
    }
}
