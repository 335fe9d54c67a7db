//! The items of one group in layers, and the wires between them.

use rustc_hash::FxHashMap;

use super::{CHARACTER, Drawing, Exit, Item, Label, Point, Rectangle, Route, Wire};

/// The height of the gap between two layers, and of those inside a group's top and bottom.
const GAP: f32 = 38.0;
const TOP: f32 = 30.0;
const BOTTOM: f32 = 26.0;
const SIDE: f32 = 14.0;
/// The room for a wire that goes back up.
const LANE: f32 = 12.0;

/// An item, or the place where a wire passes through a layer.
pub(super) struct Cell {
    pub item: Option<Item>,
    pub layer: usize,
    /// Of its left edge.
    pub x: f32,
    pub exits: Vec<Exit>,
}

/// A wire from one layer to the next.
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
    pub links: Vec<Link>,
    /// The wires that lead to the same layer or an earlier one.
    pub returns: Vec<Link>,
}

impl Cell {
    pub(super) fn width(&self) -> f32 {
        self.item.as_ref().map_or(0.0, |item| item.drawing.width)
    }

    fn height(&self) -> f32 {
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
        let mut layers = Self { cells, rows, links: Vec::new(), returns: Vec::new() };
        (0..layers.rows.len() - 1).for_each(|layer| layers.link_onward(layer, &entries));
        layers.place();
        layers
    }

    fn link_onward(&mut self, layer: usize, entries: &FxHashMap<usize, (usize, f32)>) {
        let mut passing = FxHashMap::<usize, usize>::default();
        for from in self.rows[layer].clone() {
            for (exit, Exit { target, class, .. }) in
                self.cells[from].exits.clone().into_iter().enumerate()
            {
                match entries.get(&target).map(|&(to, entry)| Link { from, exit, to, entry }) {
                    Some(link) if self.cells[link.to].layer == layer + 1 => self.links.push(link),
                    Some(link) if self.cells[link.to].layer <= layer => self.returns.push(link),
                    _ => {
                        let to = *passing.entry(target).or_insert_with(|| {
                            self.rows[layer + 1].push(self.cells.len());
                            self.cells.push(Cell::wire(layer + 1, target, class));
                            self.cells.len() - 1
                        });
                        let shared = &mut self.cells[to].exits[0].class;
                        *shared = if *shared == class { class } else { "plain" };
                        self.links.push(Link { from, exit, to, entry: 0.0 });
                    }
                }
            }
        }
    }

    /// `frame` is the group's number and the length of its label.
    pub(super) fn draw(mut self, frame: Option<(usize, usize)>) -> Item {
        let lanes = self.lanes();
        let left = self.cells.iter().map(|cell| cell.x).fold(f32::INFINITY, f32::min);
        let entry = self.rows[0]
            .iter()
            .map(|&cell| self.cells[cell].x - left)
            .fold(f32::INFINITY, f32::min);
        // The label is in the top left corner, and no wire may come in through it.
        let label_width = frame.map_or(0.0, |(_, length)| length as f32 * CHARACTER + 2.0 * SIDE);
        let start = (SIDE + LANE * lanes.len() as f32).max(label_width - entry);
        self.cells.iter_mut().for_each(|cell| cell.x += start - left);
        let bands = self.bands(frame.is_some());
        let width =
            self.cells.iter().map(|cell| cell.x + cell.width()).fold(label_width, f32::max) + SIDE;
        let mut drawing = Drawing { width, height: bands[bands.len() - 1].1, ..Drawing::default() };
        drawing.groups.extend(frame.map(|(group, _)| {
            (group, Rectangle { x: 0.0, y: 0.0, width, height: drawing.height })
        }));
        self.links.iter().for_each(|link| drawing.wires.push(self.onward_wire(link, &bands)));
        for link in &self.returns {
            let lane = lanes.iter().position(|&to| to == link.to).unwrap_or(0);
            drawing.wires.push(self.return_wire(link, &bands, start - LANE * (lane + 1) as f32));
        }
        self.links.iter().for_each(|link| drawing.labels.extend(self.label(link, &bands, false)));
        self.returns.iter().for_each(|link| drawing.labels.extend(self.label(link, &bands, true)));

        let ports = |row: &Vec<usize>| {
            row.iter()
                .map(|&cell| Exit { x: self.cells[cell].x, ..self.cells[cell].exits[0].clone() })
                .collect::<Vec<_>>()
        };
        let entries = ports(&self.rows[0]).into_iter().map(|port| (port.target, port.x)).collect();
        let exits = ports(&self.rows[self.rows.len() - 1]);
        let mut order = usize::MAX;
        for (item, at) in self
            .cells
            .into_iter()
            .filter_map(|cell| Some((cell.item?, (cell.x, bands[cell.layer].0))))
        {
            order = order.min(item.order);
            drawing.insert(item.drawing, at);
        }
        Item { drawing, block: None, order, entries, exits }
    }

    /// The cells that wires return to, each of which gets a lane: the lowest the innermost.
    fn lanes(&self) -> Vec<usize> {
        let mut lanes: Vec<usize> = self.returns.iter().map(|link| link.to).collect();
        lanes.sort_unstable_by(|one, other| other.cmp(one));
        lanes.dedup();
        lanes
    }

    /// The top and bottom of each layer.
    fn bands(&self, has_frame: bool) -> Vec<(f32, f32)> {
        let mut sideways = vec![0.0_f32; self.rows.len()];
        for link in &self.links {
            let widest = &mut sideways[self.cells[link.from].layer];
            *widest = widest.max((self.start(link) - self.end(link)).abs());
        }
        let (mut bands, mut y) = (Vec::new(), 0.0);
        for (layer, row) in self.rows.iter().enumerate() {
            let height = row.iter().map(|&cell| self.cells[cell].height()).fold(0.0, f32::max);
            bands.push((y, y + height));
            y += height + self.gap_below(layer, sideways[layer], has_frame);
        }
        bands
    }

    /// `sideways` is the furthest that a wire moves across in it.
    fn gap_below(&self, layer: usize, sideways: f32, has_frame: bool) -> f32 {
        let is_outer = layer == 0 || layer + 2 == self.rows.len();
        let has_wires =
            layer == 0 || self.rows[layer].iter().any(|&cell| !self.cells[cell].exits.is_empty());
        let lane = if self.returns.is_empty() { 0.0 } else { LANE };
        match layer {
            _ if !is_outer => GAP + (sideways / 12.0).min(2.0 * GAP).round(),
            0 if has_frame => TOP + lane,
            _ if has_wires && (has_frame || !self.returns.is_empty()) => BOTTOM + lane,
            _ => SIDE,
        }
    }

    pub(super) fn start(&self, link: &Link) -> f32 {
        self.cells[link.from].x + self.cells[link.from].exits[link.exit].x
    }

    pub(super) fn end(&self, link: &Link) -> f32 {
        self.cells[link.to].x + link.entry
    }

    /// Where a wire leaves its cell, and where it leaves that layer.
    fn descent(&self, link: &Link, bands: &[(f32, f32)]) -> [Point; 2] {
        let (from, x) = (&self.cells[link.from], self.start(link));
        [(x, bands[from.layer].0 + from.height()), (x, bands[from.layer].1)]
    }

    fn onward_wire(&self, link: &Link, bands: &[(f32, f32)]) -> Wire {
        let to = &self.cells[link.to];
        let points = self
            .descent(link, bands)
            .into_iter()
            .chain([(self.end(link), bands[to.layer].0)])
            .collect();
        Wire {
            route: Route::Downward,
            points,
            class: self.cells[link.from].exits[link.exit].class,
            has_arrow: to.is_block(),
        }
    }

    fn return_wire(&self, link: &Link, bands: &[(f32, f32)], lane: f32) -> Wire {
        let (to, [first, (x, bottom)]) = (&self.cells[link.to], self.descent(link, bands));
        // Beside the wires that come from above.
        let (end, top) = (
            self.end(link) - if to.is_block() { link.entry / 2.0 } else { 0.0 },
            bands[to.layer].0,
        );
        let (below, above) = (bottom + 22.0, top - 18.0);
        let points =
            vec![first, (x, below), (lane, below), (lane, above), (end, above), (end, top)];
        Wire {
            route: Route::Angled,
            points,
            class: self.cells[link.from].exits[link.exit].class,
            has_arrow: to.is_block(),
        }
    }

    /// On the side that the wire bends away from.
    fn label(&self, link: &Link, bands: &[(f32, f32)], is_return: bool) -> Option<Label> {
        let (text, class) = self.cells[link.from].exits[link.exit].label.clone()?;
        let [(x, y), _] = self.descent(link, bands);
        let is_to_the_left = !is_return && self.end(link) > x + 1.0;
        Some(Label {
            at: (x + if is_to_the_left { -5.0 } else { 5.0 }, y + 13.0),
            text,
            class,
            is_to_the_left,
        })
    }
}
