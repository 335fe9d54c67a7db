//! Protected regions and their handlers: parts of a graph that must each stay in one piece.

use std::fmt;

use crate::Node;
use crate::forest::Forest;

/// A region of a [`Regions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegionId(u32);

impl RegionId {
    /// How many regions were added before this one.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Nested regions, such as the parts of `try` statements. The default has none.
///
/// An edge may leave any number of regions. It may enter a protected region only at its entry, and
/// a handler not at all: a handler is reachable when the region that it handles is.
#[derive(Clone, Debug, Default)]
pub struct Regions {
    regions: Vec<Region>,
    innermost: Vec<Option<RegionId>>,
}

#[derive(Clone, Debug)]
struct Region {
    entry: Node,
    parent: Option<RegionId>,
    /// The region itself, unless it is a handler.
    protected: RegionId,
}

/// An edge that enters a handler, or the middle of a protected region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideEntrance {
    /// The source of the edge, or none if the graph's entry lies there.
    pub from: Option<Node>,
    /// The target of the edge.
    pub to: Node,
}

impl fmt::Display for SideEntrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is reached from outside its region, and is not the entry", self.to)
    }
}

impl std::error::Error for SideEntrance {}

/// The protected regions at the two ends of an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The outermost one left, by its own end or by a handler's.
    pub(crate) left: Option<RegionId>,
    /// The outermost one entered.
    pub(crate) entered: Option<RegionId>,
}

impl Regions {
    /// Adds a protected region inside `parent`, and places `entry` in it.
    pub fn protect(&mut self, parent: Option<RegionId>, entry: Node) -> RegionId {
        self.add(Region { entry, parent, protected: RegionId(self.regions.len() as u32) })
    }

    /// Adds a handler (or a filter) beside the region `protected`, and places `entry` in it.
    pub fn handle(&mut self, protected: RegionId, entry: Node) -> RegionId {
        let Region { parent, protected, .. } = self.regions[protected.index()];
        self.add(Region { entry, parent, protected })
    }

    /// Makes `region` the innermost one around `node`.
    pub fn place(&mut self, node: Node, region: RegionId) {
        if self.innermost.len() <= node.index() {
            self.innermost.resize(node.index() + 1, None);
        }
        self.innermost[node.index()] = Some(region);
    }

    /// The smallest region that holds `node`.
    pub fn innermost(&self, node: Node) -> Option<RegionId> {
        self.innermost.get(node.index()).copied().flatten()
    }

    /// The node at which `region` starts.
    pub fn entry(&self, region: RegionId) -> Node {
        self.regions[region.index()].entry
    }

    /// The region that `region` handles, or `region` itself if it is no handler.
    pub fn protected(&self, region: RegionId) -> RegionId {
        self.regions[region.index()].protected
    }

    /// Every region, in the order added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = RegionId> + Clone + use<> {
        (0..self.regions.len() as u32).map(RegionId)
    }

    fn add(&mut self, region: Region) -> RegionId {
        let id = RegionId(self.regions.len() as u32);
        self.place(region.entry, id);
        self.regions.push(region);
        id
    }

    pub(crate) fn forest(&self) -> Forest {
        let parents = self.regions.iter().map(|region| region.parent.map(RegionId::index));
        Forest::new(self.regions.len(), parents.enumerate())
    }

    /// What a step from the region `source` to the node `to` crosses; none if it may not be taken.
    pub(crate) fn crossing(
        &self,
        forest: &Forest,
        source: Option<RegionId>,
        to: Node,
    ) -> Option<Crossing> {
        let holds_source = |region: RegionId| {
            source.is_some_and(|source| forest.ancestry.encloses(region.index(), source.index()))
        };
        let (mut common, mut entered) = (self.innermost(to), None);
        while let Some(id) = common.filter(|&id| !holds_source(id)) {
            let region = &self.regions[id.index()];
            if region.entry != to || region.protected != id {
                return None;
            }
            (common, entered) = (region.parent, Some(id));
        }
        let left = source.filter(|_| source != common).map(|source| {
            self.regions[forest.child_toward(common.map(RegionId::index), source.index())].protected
        });
        Some(Crossing { left, entered })
    }
}
