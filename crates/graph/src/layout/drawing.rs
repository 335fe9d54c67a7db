//! Shapes with their places.

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub(crate) struct Wire {
    pub route: Route,
    pub points: Vec<Point>,
    pub class: &'static str,
    /// It ends at a block, heading down.
    pub has_arrow: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Route {
    /// Smoothly from each point down to the next.
    Downward,
    /// With rounded right angles.
    Angled,
}

pub(crate) struct Label {
    pub at: Point,
    pub text: String,
    pub class: &'static str,
    /// The text ends at its point, and does not start there.
    pub is_to_the_left: bool,
}

#[derive(Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    /// Outer ones first.
    pub groups: Vec<(usize, Rectangle)>,
    pub blocks: Vec<(usize, Rectangle)>,
    pub wires: Vec<Wire>,
    pub labels: Vec<Label>,
}

impl Drawing {
    /// Adds another drawing with its corner at a point.
    pub(super) fn insert(&mut self, mut other: Drawing, (x, y): Point) {
        let corners = other
            .groups
            .iter_mut()
            .chain(&mut other.blocks)
            .map(|(_, shape)| (&mut shape.x, &mut shape.y));
        let points = other
            .wires
            .iter_mut()
            .flat_map(|wire| &mut wire.points)
            .chain(other.labels.iter_mut().map(|label| &mut label.at));
        for (own_x, own_y) in corners.chain(points.map(|(x, y)| (x, y))) {
            *own_x += x;
            *own_y += y;
        }
        self.groups.append(&mut other.groups);
        self.blocks.append(&mut other.blocks);
        self.wires.append(&mut other.wires);
        self.labels.append(&mut other.labels);
    }
}
