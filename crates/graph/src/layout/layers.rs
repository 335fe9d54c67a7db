//! The items of one group in layers, and the wires between them.

use rustc_hash::FxHashMap;

use super::{Exit, Item};

/// A wire takes a cell in each layer that it passes, so one that passes more goes beside them.
const MOST_PASSED: usize = 16;

/// An item, or the place where a wire passes through a layer.
pub(super) struct Cell {
    pub item: Option<Item>,
    pub layer: usize,
    /// Of its left edge.
    pub x: f32,
    pub exits: Vec<Exit>,
}

/// A wire from one cell to another.
pub(super) struct Link {
    pub from: usize,
    pub exit: usize,
    pub to: usize,
    /// From the left edge of `to`.
    pub entry: f32,
}

pub(super) struct Layers {
    pub cells: Vec<Cell>,
    /// The cells of each layer, from the left. The first and last hold only the group's ports.
    pub rows: Vec<Vec<usize>>,
    /// The wires from one layer to the next.
    pub links: Vec<Link>,
    /// The wires that lead far down.
    pub bypasses: Vec<Link>,
    /// The wires that lead to the same layer or an earlier one.
    pub returns: Vec<Link>,
}

impl Cell {
    pub(super) fn width(&self) -> f32 {
        self.item.as_ref().map_or(0.0, |item| item.drawing.width)
    }

    pub(super) fn height(&self) -> f32 {
        self.item.as_ref().map_or(0.0, |item| item.drawing.height)
    }

    pub(super) fn is_block(&self) -> bool {
        self.item.as_ref().is_some_and(|item| item.block.is_some())
    }

    fn wire(layer: usize, target: usize, class: &'static str) -> Self {
        Self { item: None, layer, x: 0.0, exits: vec![Exit { target, x: 0.0, class, label: None }] }
    }
}

impl Layers {
    /// `entered` are the blocks that are reached from outside the group.
    pub(super) fn new(mut items: Vec<Item>, entered: &[usize]) -> Self {
        items.sort_by_key(|item| item.order);
        let entries = items.iter().enumerate().flat_map(|(cell, item)| {
            item.entries.iter().map(move |&(block, x)| (block, (cell, x)))
        });
        let entries: FxHashMap<usize, (usize, f32)> = entries.collect();
        let cell = |mut item: Item| Cell {
            exits: std::mem::take(&mut item.exits),
            item: Some(item),
            layer: 1,
            x: 0.0,
        };
        let mut cells: Vec<Cell> = items.into_iter().map(cell).collect();
        for from in 0..cells.len() {
            let (earlier, later) = cells.split_at_mut(from + 1);
            let targets = earlier[from].exits.iter().filter_map(|exit| entries.get(&exit.target));
            for distance in targets.filter_map(|&(to, _)| to.checked_sub(from + 1)) {
                later[distance].layer = later[distance].layer.max(earlier[from].layer + 1);
            }
        }
        let mut rows = vec![Vec::new(); cells.iter().map(|cell| cell.layer).max().unwrap_or(0) + 2];
        cells.extend(entered.iter().map(|&target| Cell::wire(0, target, "plain")));
        for (position, cell) in cells.iter().enumerate() {
            rows[cell.layer].push(position);
        }
        let mut layers =
            Self { cells, rows, links: Vec::new(), bypasses: Vec::new(), returns: Vec::new() };
        let mut passing = FxHashMap::default();
        (0..layers.rows.len() - 1)
            .for_each(|layer| layers.link_onward(layer, &entries, &mut passing));
        layers.place();
        layers
    }

    /// `entries` has the cell of each block in the group, and where wires enter it. `passing` has
    /// the cell, in each layer, of the wire to each block.
    fn link_onward(
        &mut self,
        layer: usize,
        entries: &FxHashMap<usize, (usize, f32)>,
        passing: &mut FxHashMap<(usize, usize), usize>,
    ) {
        for from in self.rows[layer].clone() {
            for exit in 0..self.cells[from].exits.len() {
                let Exit { target, class, .. } = self.cells[from].exits[exit];
                let inside = entries.get(&target).copied();
                let last = inside.map_or(self.rows.len() - 1, |(to, _)| self.cells[to].layer);
                let is_far = last > layer + 1 + MOST_PASSED;
                let next = if is_far { last } else { last.min(layer + 1) };
                let (to, entry) = inside.filter(|_| next == last).unwrap_or_else(|| {
                    let cell = passing.entry((next, target));
                    let to = *cell.or_insert_with(|| self.add(Cell::wire(next, target, class)));
                    let shared = &mut self.cells[to].exits[0].class;
                    *shared = if *shared == class { class } else { "plain" };
                    (to, 0.0)
                });
                let link = Link { from, exit, to, entry };
                if last <= layer {
                    self.returns.push(link);
                } else if is_far {
                    self.bypasses.push(link);
                } else {
                    self.links.push(link);
                }
            }
        }
    }

    fn add(&mut self, cell: Cell) -> usize {
        self.rows[cell.layer].push(self.cells.len());
        self.cells.push(cell);
        self.cells.len() - 1
    }

    pub(super) fn start(&self, link: &Link) -> f32 {
        self.cells[link.from].x + self.cells[link.from].exits[link.exit].x
    }

    pub(super) fn end(&self, link: &Link) -> f32 {
        self.cells[link.to].x + link.entry
    }
}
