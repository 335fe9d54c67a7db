//! Gives each separate life of a local its own variable, since compilers reuse their temporaries.
//!
//! A store and a load belong together if the one can reach the other. Each load searches backwards
//! for its stores, so the cost is that of the code over which variables are live.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Body;
use crate::context::{Context, Passing};
use crate::ir::*;

/// How many edges the search may follow.
const MOST_STEPS: usize = 1_000_000;

pub(super) fn split(body: &mut Body) {
    body.recount();
    if body.usage.has_addresses() {
        for statement in body.graph.statements() {
            mark_exposed(body.cx, statement, false, body.variables);
        }
    }
    let is_candidate = |&var: &Var| {
        let variable = &body.variables[var];
        variable.origin == Origin::Local
            && !variable.is_exposed
            && body.usage[var].stores + body.usage[var].addresses > 1
    };
    let mut candidates: FxHashSet<Var> =
        body.variables.ids_from(body.first_own).filter(is_candidate).collect();
    if candidates.is_empty() {
        return;
    }
    spare_filtered(body.graph, &mut candidates);
    let mut webs = Webs::default();
    let mut occurrences = Vec::new();
    for (id, block) in body.graph.blocks.iter_mut().enumerate() {
        for_each_occurrence(body.cx, block, &candidates, &mut |var, access| {
            let old = (access != Access::Store).then(|| webs.at_end(id, *var));
            let new = (access != Access::Load).then(|| webs.store(id, *var));
            // To the reader, `x = x + 1` is one variable.
            old.zip(new).into_iter().for_each(|(old, new)| webs.unite(old, new));
            occurrences.extend(new.or(old).map(|node| (node, access != Access::Load)));
        });
    }
    if webs.connect(body.graph).is_some() {
        rename(body, &candidates, &occurrences, &mut webs);
        body.recount();
    }
}

fn rename(
    body: &mut Body,
    candidates: &FxHashSet<Var>,
    occurrences: &[(usize, bool)],
    webs: &mut Webs,
) {
    let mut is_read = vec![false; webs.parents.len()];
    for &(node, is_store) in occurrences {
        is_read[webs.root(node)] |= !is_store;
    }
    let mut names = vec![None; webs.parents.len()];
    let mut nodes = occurrences.iter();
    for block in &mut body.graph.blocks {
        for_each_occurrence(body.cx, block, candidates, &mut |var, _| {
            let Some(&(node, _)) = nodes.next() else { return };
            let (web, old) = (webs.root(node), &body.variables[*var]);
            // What has a name is one variable to the reader.
            if old.name.is_none() || !is_read[web] {
                let copy = Variable { name: None, ..old.clone() };
                *var = *names[web].get_or_insert_with(|| body.variables.push(copy));
            }
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Load,
    Store,
    /// A store of what is worked out from the old value.
    Update,
}

/// Visits the candidates in the order that they are loaded and stored. An address counts as a load.
fn for_each_occurrence(
    cx: &Context,
    block: &mut Block,
    candidates: &FxHashSet<Var>,
    visit: &mut impl FnMut(&mut Var, Access),
) {
    for statement in &mut block.statements {
        let store = statement
            .as_store()
            .map(|(var, value)| if value.mentions(var) { Access::Update } else { Access::Store });
        let mut leaf = |node: &mut Expr, access| {
            if let Kind::Var(var) = &mut node.kind
                && candidates.contains(var)
            {
                visit(var, access);
            }
        };
        if matches!(statement.kind, Kind::Call(target) if cx.is_named(target.method, "Deconstruct"))
        {
            // The one method that is sure to assign its `out` arguments, which are often reused temporaries.
            let is_output = |index: usize| {
                statement.args[index].kind == Kind::Address
                    && cx.passing_in(statement, index) == Passing::Out
            };
            let outputs: Vec<bool> = (0..statement.args.len()).map(is_output).collect();
            for (argument, is_output) in statement.args.iter_mut().zip(outputs) {
                let place = argument.args.first_mut();
                match place.filter(|place| is_output && place.as_var().is_some()) {
                    Some(place) => leaf(place, Access::Store),
                    None => argument.rewrite(&mut |node| leaf(node, Access::Load)),
                }
            }
        } else if statement.kind == Kind::Unpin {
            // It ends a life, which the next `fixed` statement to use the local is no part of.
            let mut cleared = statement.args[0].clone();
            leaf(&mut statement.args[0], Access::Load);
            leaf(&mut cleared, Access::Store);
        } else if let Some(access) = store {
            statement.args[1].rewrite(&mut |node| leaf(node, Access::Load));
            leaf(&mut statement.args[0], access);
        } else {
            statement.rewrite(&mut |node| leaf(node, Access::Load));
        }
    }
}

/// A filter runs before the `finally` blocks inside its `try`, a path that the graph lacks.
fn spare_filtered(graph: &Graph, candidates: &mut FxHashSet<Var>) {
    if !graph.regions.iter().any(|region| region.kind == RegionKind::Filter) {
        return;
    }
    let mut late = Usage::default();
    graph
        .statements_within(|kind| matches!(kind, RegionKind::Finally | RegionKind::Fault))
        .for_each(|it| late.add(it));
    for (var, _) in
        graph.statements_within(|kind| kind == RegionKind::Filter).filter_map(Expr::as_store)
    {
        if late[var] != Uses::default() {
            candidates.remove(&var);
        }
    }
}

/// Marks the variables whose address may outlive the expression that takes it.
fn mark_exposed(cx: &Context, node: &Expr, is_consumed: bool, variables: &mut Variables) {
    if node.kind == Kind::Address
        && !is_consumed
        && let Some(var) = holder_of(&node.args[0])
    {
        variables[var].is_exposed = true;
    }
    let holds_address = |ty| cx.referent(ty).is_some() || cx.is_pointer(ty) || cx.is_byref_like(ty);
    for (index, arg) in node.args.iter().enumerate() {
        let consumes = arg.kind == Kind::Address
            && match node.kind {
                Kind::Field(_) | Kind::Deref => true,
                Kind::Call(target) | Kind::Property(target) => {
                    let is_receiver = index == 0 && cx.signature(target.method).has_this;
                    let is_keeper = |other: &Expr| {
                        !std::ptr::eq(other, arg)
                            && cx.referent(other.ty).is_some_and(holds_address)
                    };
                    is_receiver && cx.is_byref_like(arg.args[0].ty)
                        || !holds_address(node.ty) && !node.args.iter().any(is_keeper)
                }
                Kind::New(_) => !holds_address(node.ty),
                _ => false,
            };
        mark_exposed(cx, arg, consumes, variables);
    }
}

/// Sets of nodes, each of which is a store, or a variable's value at the start of a block.
#[derive(Default)]
struct Webs {
    parents: Vec<usize>,
    stores: FxHashMap<(BlockId, Var), SmallVec<[usize; 2]>>,
    starts: FxHashMap<(BlockId, Var), usize>,
    /// The starts whose predecessors have yet to be searched.
    waiting: Vec<(BlockId, Var, usize)>,
}

impl Webs {
    fn store(&mut self, block: BlockId, var: Var) -> usize {
        let node = self.parents.len();
        self.parents.push(node);
        self.stores.entry((block, var)).or_default().push(node);
        node
    }

    /// The value after the stores that have been added so far.
    fn at_end(&mut self, block: BlockId, var: Var) -> usize {
        let last = self.stores.get(&(block, var)).and_then(|stores| stores.last().copied());
        last.unwrap_or_else(|| self.at_start(block, var))
    }

    fn at_start(&mut self, block: BlockId, var: Var) -> usize {
        *self.starts.entry((block, var)).or_insert_with(|| {
            let node = self.parents.len();
            self.parents.push(node);
            self.waiting.push((block, var, node));
            node
        })
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn unite(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }

    /// Gives up if too many variables live through too many blocks.
    fn connect(&mut self, graph: &Graph) -> Option<()> {
        let (predecessors, throwers) = edges_into(graph)?;
        let mut steps = MOST_STEPS;
        while let Some((block, var, node)) = self.waiting.pop() {
            let throwing = throwers.get(&block).map_or(&[][..], Vec::as_slice);
            steps = steps.checked_sub(predecessors[block].len() + throwing.len())?;
            for &from in &predecessors[block] {
                let end = self.at_end(from, var);
                self.unite(node, end);
            }
            for &from in throwing {
                let mut values = self.stores.get(&(from, var)).cloned().unwrap_or_default();
                values.push(self.at_start(from, var));
                values.into_iter().for_each(|value| self.unite(node, value));
            }
        }
        Some(())
    }
}

/// For each handler's first block, those that may lead to it from any point.
type Throwers = FxHashMap<BlockId, Vec<BlockId>>;

/// For each block, those that lead to it from their end. None if there are too many edges to search.
fn edges_into(graph: &Graph) -> Option<(Vec<Blocks>, Throwers)> {
    let mut room = MOST_STEPS;
    let mut predecessors = graph.predecessors();
    let mut throwers = Throwers::default();
    let members = graph.members();
    for (id, handler) in
        graph.regions.iter().enumerate().filter(|(_, it)| it.kind != RegionKind::Try)
    {
        let is_earlier_filter = |&other: &RegionId| graph.regions[other].kind == RegionKind::Filter;
        let sources = (handler.protected..id).filter(is_earlier_filter).chain([handler.protected]);
        let sources: Vec<BlockId> = sources.flat_map(|it| members.of(it)).collect();
        room = room.checked_sub(sources.len())?;
        throwers.entry(handler.entry).or_default().extend(sources);
        if handler.kind == RegionKind::Finally {
            let protected = members.of(handler.protected);
            let mut ends = members.of(id);
            room = room.checked_sub(ends.len())?;
            ends.retain(|&block| graph.blocks[block].targets.is_empty());
            let targets = protected.iter().flat_map(|&block| &graph.blocks[block].targets);
            for &exit in targets.filter(|target| protected.binary_search(target).is_err()) {
                predecessors[exit].extend_from_slice(&ends);
            }
        }
    }
    Some((predecessors, throwers))
}
