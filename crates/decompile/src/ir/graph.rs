//! A method as blocks and jumps.

use ilkit_types::Type;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Expr, Kind, Pattern, Usage, Var};

/// An index into [`Graph::blocks`]. Blocks keep the order of the code, and the first is the entry.
pub(crate) type BlockId = usize;
pub(crate) type Blocks = SmallVec<[BlockId; 2]>;
/// An index into [`Graph::regions`]. A region comes after its parent, and a handler after its `try`.
pub(crate) type RegionId = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub(crate) blocks: Vec<Block>,
    pub(crate) regions: Vec<Region>,
}

/// With one target, a block goes there. With more, its last statement is a [`Kind::Test`]: of a
/// condition, which leads to the first when it holds, or of a value to match with `cases`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) statements: Vec<Expr>,
    pub(crate) targets: Blocks,
    /// What leads to each target of a switch.
    pub(crate) cases: Vec<Pattern>,
    pub(crate) region: Option<RegionId>,
    /// Where its code starts.
    pub(crate) offset: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub(crate) kind: RegionKind,
    pub(crate) entry: BlockId,
    pub(crate) parent: Option<RegionId>,
    /// The `try` that it belongs to, which may be itself.
    pub(crate) protected: RegionId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RegionKind {
    Try,
    /// The next region is its `catch`, which has the same variable.
    Filter,
    Catch(Type, Var),
    Finally,
    Fault,
}

/// What each region of a graph holds.
pub(crate) struct Members(Vec<RegionParts>);

#[derive(Clone, Default)]
struct RegionParts {
    blocks: Blocks,
    regions: Vec<RegionId>,
}

impl Members {
    /// The blocks in a region, at any depth and in order.
    pub(crate) fn of(&self, region: RegionId) -> Vec<BlockId> {
        let (mut blocks, mut waiting) = (Vec::new(), vec![region]);
        while let Some(region) = waiting.pop() {
            blocks.extend_from_slice(&self.0[region].blocks);
            waiting.extend(&self.0[region].regions);
        }
        blocks.sort_unstable();
        blocks
    }
}

impl Block {
    pub(crate) fn is_switch(&self) -> bool {
        !self.cases.is_empty()
    }

    /// The condition of a two-way branch.
    pub(crate) fn condition(&self) -> Option<&Expr> {
        let is_branch = self.targets.len() == 2 && !self.is_switch();
        self.statements.last().filter(|_| is_branch)?.args.first()
    }

    /// The condition of a block that does nothing but branch.
    pub(crate) fn sole_condition(&self) -> Option<&Expr> {
        self.condition().filter(|_| self.statements.len() == 1)
    }

    /// Takes away the block's test, and gives what it tested.
    pub(crate) fn take_test(&mut self) -> Expr {
        self.cases.clear();
        self.statements.pop().map_or_else(Expr::null, |mut test| test.args[0].take())
    }

    pub(crate) fn end_with_test(&mut self, value: Expr, targets: &[BlockId]) {
        self.statements.push(Expr::effect(Kind::Test, [value]));
        self.targets = SmallVec::from_slice(targets);
    }

    pub(crate) fn go_to(&mut self, target: BlockId) {
        self.targets = SmallVec::from_slice(&[target]);
    }

    /// Empties a block that nothing leads to any more, and gives what it had.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(
            self,
            Self { region: self.region, offset: self.offset, ..Self::default() },
        )
    }
}

impl Graph {
    pub(crate) fn add(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        self.blocks.len() - 1
    }

    /// Adds another graph as code that comes after all of this one's, and gives its entry.
    pub(crate) fn append(&mut self, other: Graph) -> BlockId {
        let first_block = self.blocks.len();
        let first_region = self.regions.len();
        let end = self.blocks.iter().map(|block| block.offset + 1).max().unwrap_or(0);
        for mut block in other.blocks {
            block.targets.iter_mut().for_each(|target| *target += first_block);
            block.region = block.region.map(|region| region + first_region);
            block.offset += end;
            self.blocks.push(block);
        }
        self.regions.extend(other.regions.into_iter().map(|region| Region {
            kind: region.kind,
            entry: region.entry + first_block,
            parent: region.parent.map(|parent| parent + first_region),
            protected: region.protected + first_region,
        }));
        first_block
    }

    pub(crate) fn statements(&self) -> impl Iterator<Item = &Expr> {
        self.blocks.iter().flat_map(|block| &block.statements)
    }

    pub(crate) fn rewrite(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        let statements = self.blocks.iter_mut().flat_map(|block| &mut block.statements);
        statements.for_each(|statement| statement.rewrite(visit));
    }

    pub(crate) fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        self.statements().for_each(|statement| usage.add(statement));
        for region in &self.regions {
            if let RegionKind::Catch(_, exception) = region.kind {
                usage[exception].stores += 1;
            }
        }
        usage
    }

    /// How many edges lead to each block. Being the entry of the method or a region counts as two,
    /// so that no pass takes such a block for the sequel of another.
    pub(crate) fn ways_in(&self) -> Vec<u32> {
        let mut counts = vec![0; self.blocks.len()];
        self.entries().for_each(|entry| counts[entry] += 2);
        self.blocks.iter().flat_map(|block| &block.targets).for_each(|&to| counts[to] += 1);
        counts
    }

    pub(crate) fn predecessors(&self) -> Vec<Blocks> {
        let mut lists = vec![SmallVec::new(); self.blocks.len()];
        for (from, block) in self.blocks.iter().enumerate() {
            block.targets.iter().for_each(|&to| lists[to].push(from));
        }
        lists
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = BlockId> {
        self.regions.iter().map(|region| region.entry).chain([0])
    }

    /// The regions around a block, from the inside out.
    pub(crate) fn around(&self, block: BlockId) -> impl Iterator<Item = RegionId> {
        std::iter::successors(self.blocks[block].region, |&region| self.regions[region].parent)
    }

    pub(crate) fn members(&self) -> Members {
        let mut parts = vec![RegionParts::default(); self.regions.len()];
        for (id, block) in self.blocks.iter().enumerate() {
            block.region.into_iter().for_each(|region| parts[region].blocks.push(id));
        }
        for (id, region) in self.regions.iter().enumerate() {
            region.parent.into_iter().for_each(|parent| parts[parent].regions.push(id));
        }
        Members(parts)
    }

    /// The statements that are in a region of a wanted kind, at any depth.
    pub(crate) fn statements_within(
        &self,
        is_wanted: fn(RegionKind) -> bool,
    ) -> impl Iterator<Item = &Expr> {
        let mut is_within = Vec::<bool>::with_capacity(self.regions.len());
        for Region { kind, parent, .. } in &self.regions {
            is_within.push(is_wanted(*kind) || parent.is_some_and(|parent| is_within[parent]));
        }
        let is_inside = move |block: &&Block| block.region.is_some_and(|region| is_within[region]);
        self.blocks.iter().filter(is_inside).flat_map(|block| &block.statements)
    }

    /// The filters and handlers of a `try`; none for any other region.
    pub(crate) fn handlers(&self, protected: RegionId) -> impl Iterator<Item = &Region> {
        self.regions[protected + 1..].iter().filter(move |region| region.protected == protected)
    }

    /// Whether a `finally` block mentions a variable, and so may change it on the way out of a `try`.
    pub(crate) fn is_used_late(&self, var: Var) -> bool {
        let mut late = self.statements_within(|kind| kind == RegionKind::Finally);
        !self.regions.is_empty() && late.any(|statement| statement.mentions(var))
    }

    /// Empties every block that control cannot reach.
    pub(crate) fn sweep(&mut self) {
        let mut is_reached = vec![false; self.blocks.len()];
        // A handler is reached when its `try` is.
        let mut handlers = FxHashMap::<BlockId, Blocks>::default();
        for region in self.regions.iter().filter(|region| region.kind != RegionKind::Try) {
            handlers.entry(self.regions[region.protected].entry).or_default().push(region.entry);
        }
        let mut waiting = vec![0];
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                waiting.extend(&self.blocks[id].targets);
                waiting.extend(handlers.get(&id).into_iter().flatten());
            }
        }
        let blocks = self.blocks.iter_mut().zip(is_reached);
        blocks.filter(|(_, is_reached)| !is_reached).for_each(|(block, _)| _ = block.take());
    }
}
