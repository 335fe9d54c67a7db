//! Draws placed layers: their heights, their frame, and their wires.

use super::layers::{Layers, Link};
use super::{CHARACTER, Drawing, Exit, Item, Label, Point, Rectangle, Route, Wire};

/// The height of the gap between two layers, and of those inside a group's top and bottom.
const GAP: f32 = 38.0;
const TOP: f32 = 30.0;
const BOTTOM: f32 = 26.0;
const SIDE: f32 = 14.0;
/// The room for a wire that goes back up, or down beside the layers.
const LANE: f32 = 12.0;

impl Layers {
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
        let right = self.cells.iter().map(|cell| cell.x + cell.width()).fold(0.0, f32::max);
        let bypass_lanes = self.bypass_lanes();
        let bypass_x = |link: &Link| right + LANE * (bypass_lanes[&link.to] + 1) as f32;
        let width =
            self.bypasses.iter().map(bypass_x).fold(right.max(label_width), f32::max) + SIDE;
        let bands = self.bands(frame.is_some(), bypass_x);

        let mut drawing = Drawing { width, height: bands[bands.len() - 1].1, ..Drawing::default() };
        drawing.groups.extend(frame.map(|(group, _)| {
            (group, Rectangle { x: 0.0, y: 0.0, width, height: drawing.height })
        }));
        for link in &self.links {
            drawing.wires.push(self.onward_wire(link, &bands, None));
            drawing.labels.extend(self.label(link, &bands, self.end(link)));
        }
        for link in &self.bypasses {
            drawing.wires.push(self.onward_wire(link, &bands, Some(bypass_x(link))));
            drawing.labels.extend(self.label(link, &bands, bypass_x(link)));
        }
        for link in &self.returns {
            let lane = start - LANE * (lanes.partition_point(|&to| to > link.to) + 1) as f32;
            drawing.wires.push(self.return_wire(link, &bands, lane));
            drawing.labels.extend(self.label(link, &bands, lane));
        }
        self.into_item(drawing, &bands)
    }

    /// Adds the items to the drawing of their wires.
    fn into_item(self, mut drawing: Drawing, bands: &[(f32, f32)]) -> Item {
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
    fn bands(&self, has_frame: bool, bypass_x: impl Fn(&Link) -> f32) -> Vec<(f32, f32)> {
        let mut sideways = vec![0.0_f32; self.rows.len()];
        let mut cross = |gap: usize, from: f32, to: f32| {
            sideways[gap] = sideways[gap].max((from - to).abs());
        };
        for link in &self.links {
            cross(self.cells[link.from].layer, self.start(link), self.end(link));
        }
        for link in &self.bypasses {
            cross(self.cells[link.from].layer, self.start(link), bypass_x(link));
            cross(self.cells[link.to].layer - 1, bypass_x(link), self.end(link));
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
        let has_wires = layer == 0
            || !self.rows[self.rows.len() - 1].is_empty()
            || self.rows[layer].iter().any(|&cell| !self.cells[cell].exits.is_empty());
        let lane = if self.returns.is_empty() { 0.0 } else { LANE };
        match layer {
            _ if !is_outer => GAP + (sideways / 12.0).min(2.0 * GAP).round(),
            0 if has_frame => TOP + lane,
            _ if has_wires && (has_frame || !self.returns.is_empty()) => BOTTOM + lane,
            _ => SIDE,
        }
    }

    /// Where a wire leaves its cell, and where it leaves that layer.
    fn descent(&self, link: &Link, bands: &[(f32, f32)]) -> [Point; 2] {
        let (from, x) = (&self.cells[link.from], self.start(link));
        [(x, bands[from.layer].0 + from.height()), (x, bands[from.layer].1)]
    }

    /// `lane` is where a bypass goes down.
    fn onward_wire(&self, link: &Link, bands: &[(f32, f32)], lane: Option<f32>) -> Wire {
        let (from, to) = (&self.cells[link.from], &self.cells[link.to]);
        let mut points = self.descent(link, bands).to_vec();
        if let Some(x) = lane {
            points.extend([(x, bands[from.layer + 1].0), (x, bands[to.layer - 1].1)]);
        }
        points.push((self.end(link), bands[to.layer].0));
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
        let end = self.end(link) - if to.is_block() { link.entry / 2.0 } else { 0.0 };
        let top = bands[to.layer].0;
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

    /// On the side that the wire bends away from, on its way to `toward`.
    fn label(&self, link: &Link, bands: &[(f32, f32)], toward: f32) -> Option<Label> {
        let (text, class) = self.cells[link.from].exits[link.exit].label.clone()?;
        let [(x, y), _] = self.descent(link, bands);
        let is_to_the_left = toward > x + 1.0;
        Some(Label {
            at: (x + if is_to_the_left { -5.0 } else { 5.0 }, y + 13.0),
            text,
            class,
            is_to_the_left,
        })
    }
}
