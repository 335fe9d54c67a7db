//! Wires that are too long to thread between the items of every layer, and go down beside them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::layers::Layers;

impl Layers {
    /// The lane of each cell that a bypass leads to, counted from the items outward. Bypasses to
    /// one cell share a lane, as do those that have no layer in common.
    pub(super) fn bypass_lanes(&self) -> FxHashMap<usize, usize> {
        let mut first_layers = FxHashMap::<usize, usize>::default();
        for link in &self.bypasses {
            let layer = self.cells[link.from].layer;
            first_layers.entry(link.to).and_modify(|it| *it = layer.min(*it)).or_insert(layer);
        }
        // In this order, a bypass that lies within another gets its lane first.
        let mut spans: Vec<(usize, usize)> = first_layers.into_iter().collect();
        spans.sort_unstable_by_key(|&(to, first)| (self.cells[to].layer, Reverse(first), to));

        let (mut lanes, mut last_layers) = (FxHashMap::default(), Vec::new());
        for (to, first) in spans {
            let free = last_layers.iter().position(|&last| last <= first);
            let lane = free.unwrap_or(last_layers.len());
            last_layers.resize(last_layers.len().max(lane + 1), 0);
            last_layers[lane] = self.cells[to].layer;
            lanes.insert(to, lane);
        }
        lanes
    }
}
