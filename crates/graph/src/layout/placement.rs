//! Orders and spaces the cells of each layer, so that wires are short and seldom cross.
//!
//! Sweeping down and up, each cell asks to be in line with its wires to the layer before, and the
//! layer is then given the nearest positions at which nothing overlaps.

use super::layers::Layers;

const SWEEPS: usize = 4;
/// The least space between two items, and beside a wire.
const ITEM_SPACE: f32 = 28.0;
const WIRE_SPACE: f32 = 16.0;
/// How much more a long wire wants to stay straight than an item wants to be in line.
const WIRE_WEIGHT: f32 = 6.0;

/// Cells that touch, and so move as one.
struct Run {
    count: usize,
    weight: f32,
    /// The sum of each cell's wish for the layer's origin, times its weight.
    pull: f32,
}

impl Layers {
    pub(super) fn place(&mut self) {
        let mut by_layer = vec![Vec::new(); self.rows.len()];
        for (position, link) in self.links.iter().enumerate() {
            by_layer[self.cells[link.from].layer].push(position);
        }
        for sweep in 0..=2 * SWEEPS {
            if sweep % 2 == 0 {
                (1..self.rows.len()).for_each(|layer| self.align(layer, &by_layer[layer - 1]));
                self.sort_exits();
            } else {
                (0..self.rows.len() - 1)
                    .rev()
                    .for_each(|layer| self.align(layer, &by_layer[layer]));
            }
        }
        self.align(0, &by_layer[0]);
    }

    /// A block's wires leave it in the order that they go in, with those that return on the left
    /// and bypasses on the right.
    fn sort_exits(&mut self) {
        let onward = self.links.iter().map(|link| (link.from, self.end(link), link.exit));
        let left = self.returns.iter().map(|link| (link.from, f32::NEG_INFINITY, link.exit));
        let right = self.bypasses.iter().map(|link| (link.from, f32::INFINITY, link.exit));
        let mut exits: Vec<_> = left.chain(onward).chain(right).collect();
        exits.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        for own in exits.chunk_by(|one, other| one.0 == other.0) {
            let cell = &mut self.cells[own[0].0];
            let step = cell.width() / own.len() as f32;
            let is_block = cell.is_block();
            for (position, &(_, _, exit)) in own.iter().enumerate().filter(|_| is_block) {
                cell.exits[exit].x = step * (position as f32 + 0.5);
            }
        }
    }

    /// `links` join the layer to one beside it.
    fn align(&mut self, layer: usize, links: &[usize]) {
        let mut pulls = rustc_hash::FxHashMap::<usize, (f32, f32)>::default();
        for link in links.iter().map(|&link| &self.links[link]) {
            let (start, end) = (self.start(link), self.end(link));
            let (cell, shift) = if self.cells[link.to].layer == layer {
                (link.to, start - end)
            } else {
                (link.from, end - start)
            };
            let is_long =
                self.cells[link.from].item.is_none() && self.cells[link.to].item.is_none();
            let weight = if is_long { WIRE_WEIGHT } else { 1.0 };
            let (pull, total) = pulls.entry(cell).or_default();
            (*pull, *total) = (*pull + weight * shift, *total + weight);
        }
        // A cell with no wire this way stays near, but gives way to any that has one.
        let wish = |&cell: &usize| match pulls.get(&cell) {
            Some(&(pull, weight)) => (cell, self.cells[cell].x + pull / weight, weight),
            None => (cell, self.cells[cell].x, 0.05),
        };
        let mut wishes: Vec<_> = self.rows[layer].iter().map(wish).collect();
        let middle = |&(cell, x, _): &(usize, f32, f32)| x + self.cells[cell].width() / 2.0;
        wishes.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
        self.rows[layer] = wishes.iter().map(|&(cell, ..)| cell).collect();
        self.grant(&wishes);
    }

    /// Pools adjacent violators: the positions in this order that are nearest to the wishes.
    fn grant(&mut self, wishes: &[(usize, f32, f32)]) {
        let mut offsets = Vec::new();
        let mut runs = Vec::<Run>::new();
        let mut offset = 0.0;
        for (position, &(cell, x, weight)) in wishes.iter().enumerate() {
            offsets.push(offset);
            let mut run = Run { count: 1, weight, pull: (x - offset) * weight };
            while let Some(earlier) =
                runs.pop_if(|earlier| earlier.pull / earlier.weight > run.pull / run.weight)
            {
                run = Run {
                    count: run.count + earlier.count,
                    weight: run.weight + earlier.weight,
                    pull: run.pull + earlier.pull,
                };
            }
            runs.push(run);
            let is_item = |&(cell, ..): &(usize, f32, f32)| self.cells[cell].item.is_some();
            let are_items =
                is_item(&wishes[position]) && wishes.get(position + 1).is_some_and(is_item);
            offset += self.cells[cell].width() + if are_items { ITEM_SPACE } else { WIRE_SPACE };
        }
        let origins =
            runs.iter().flat_map(|run| std::iter::repeat_n(run.pull / run.weight, run.count));
        for ((&(cell, ..), offset), origin) in wishes.iter().zip(offsets).zip(origins) {
            self.cells[cell].x = origin + offset;
        }
    }
}
