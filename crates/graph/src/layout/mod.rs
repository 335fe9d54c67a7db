//! Lays a chart out in layers, one group at a time, from the inside out.
//!
//! A finished group is a box with ports on its top and bottom, like a block. Edges to one block
//! share a wire as soon as they can. Wires bend only in the gaps between layers and go back up, or
//! far down, beside them, so none crosses a box.

mod bypasses;
mod drawing;
mod layers;
mod placement;
mod wiring;

pub(crate) use drawing::*;
use layers::Layers;

use crate::chart::{Block, Chart, EdgeKind, Row};

/// The width of a character of the rows' font, and the height of a row.
pub(crate) const CHARACTER: f32 = 7.3;
pub(crate) const ROW: f32 = 17.0;
pub(crate) const PADDING: f32 = 8.0;
/// Longer rows are cut short.
const LONGEST_ROW: usize = 52;

/// A block or a finished group.
struct Item {
    drawing: Drawing,
    /// The block itself, if it is one.
    block: Option<usize>,
    /// The least among its blocks.
    order: usize,
    /// For each block in it that is reached from outside: where the wire comes in.
    entries: Vec<(usize, f32)>,
    exits: Vec<Exit>,
}

/// Where a wire leaves an item.
#[derive(Clone)]
struct Exit {
    target: usize,
    x: f32,
    class: &'static str,
    label: Option<(String, &'static str)>,
}

/// A row's text as it is shown.
pub(crate) fn shown_text(row: &Row) -> String {
    let is_long = row.text.chars().nth(LONGEST_ROW).is_some();
    row.text
        .chars()
        .take(LONGEST_ROW - usize::from(is_long))
        .chain(is_long.then_some('…'))
        .collect()
}

/// In characters, with a space after it.
pub(crate) fn margin_width(block: &Block) -> usize {
    block.rows.iter().map(|row| row.margin.len() + 1).max().unwrap_or(0)
}

pub(crate) fn lay_out(chart: &Chart) -> Drawing {
    let root = chart.groups.len();
    let mut contents: Vec<Vec<Item>> = (0..=root).map(|_| Vec::new()).collect();
    let mut exits: Vec<Vec<Exit>> = vec![Vec::new(); chart.blocks.len() + root];
    let mut entered: Vec<Vec<usize>> = vec![Vec::new(); root + 1];
    for edge in &chart.edges {
        let label_class = match edge.kind {
            EdgeKind::True => "true",
            EdgeKind::False => "false",
            _ => edge.class(),
        };
        let label = (!edge.label.is_empty()).then(|| (edge.label.clone(), label_class));
        let source = match edge.kind {
            EdgeKind::Exception(group) => chart.blocks.len() + group,
            _ => edge.from,
        };
        exits[source].push(Exit { target: edge.to, x: 0.0, class: edge.class(), label });
        let around_source: Vec<usize> = chart.groups_around(edge.from).collect();
        for group in chart.groups_around(edge.to).take_while(|group| !around_source.contains(group))
        {
            if !entered[group].contains(&edge.to) {
                entered[group].push(edge.to);
            }
        }
    }
    for (id, block) in chart.blocks.iter().enumerate() {
        contents[block.group.unwrap_or(root)].push(block_item(
            id,
            block,
            std::mem::take(&mut exits[id]),
        ));
    }
    for (id, group) in chart.groups.iter().enumerate() {
        let items = std::mem::take(&mut contents[id]);
        if !items.is_empty() {
            let mut item =
                Layers::new(items, &entered[id]).draw(Some((id, group.label.chars().count())));
            item.add_exits(std::mem::take(&mut exits[chart.blocks.len() + id]));
            contents[group.parent.unwrap_or(root)].push(item);
        }
    }
    Layers::new(std::mem::take(&mut contents[root]), &[]).draw(None).drawing
}

fn block_item(id: usize, block: &Block, mut exits: Vec<Exit>) -> Item {
    /// The room that an exit and its label need.
    const PORT: f32 = 52.0;
    let characters = margin_width(block)
        + block.rows.iter().map(|row| shown_text(row).chars().count()).max().unwrap_or(0);
    let width =
        (characters as f32 * CHARACTER + 2.0 * PADDING).max(PORT * exits.len() as f32).ceil();
    let height = block.rows.len() as f32 * ROW + PADDING;
    let step = width / exits.len() as f32;
    for (position, exit) in exits.iter_mut().enumerate() {
        exit.x = step * (position as f32 + 0.5);
    }
    let mut drawing = Drawing { width, height, ..Drawing::default() };
    drawing.blocks.push((id, Rectangle { x: 0.0, y: 0.0, width, height }));
    Item { drawing, block: Some(id), order: block.order, entries: vec![(id, width / 2.0)], exits }
}

impl Item {
    /// Wires that start at a group's own edge, in its bottom right corner.
    fn add_exits(&mut self, exits: Vec<Exit>) {
        const STEP: f32 = 8.0;
        for (position, exit) in exits.into_iter().enumerate() {
            let label = exit.label.filter(|_| position == 0);
            self.exits.push(Exit {
                x: self.drawing.width - STEP * (position + 1) as f32,
                label,
                ..exit
            });
        }
    }
}
