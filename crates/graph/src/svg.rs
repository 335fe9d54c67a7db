//! A chart as SVG.

use std::fmt::{self, Display, Write};

use crate::chart::{Block, Chart};
use crate::layout::{
    CHARACTER, Drawing, PADDING, Point, ROW, Rectangle, Route, Wire, lay_out, margin_width,
    shown_text,
};
use crate::style::{Theme, style_sheet};

const ARROW: f32 = 7.0;
const CORNER: f32 = 7.0;

/// Text that stays text in XML.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

impl Chart {
    /// A whole file, which follows its viewer's choice of light or dark.
    pub fn to_svg(&self) -> String {
        let light = style_sheet(Theme::Light, "");
        let dark = style_sheet(Theme::Dark, "");
        self.svg(&format!(
            "<style>\n{light}@media (prefers-color-scheme: dark) {{\n{dark}}}\n</style>\n"
        ))
    }

    /// For a page that has the [`style_sheet`]. Each instruction's row has a `data-key`.
    pub fn to_unstyled_svg(&self) -> String {
        self.svg("")
    }

    fn svg(&self, style: &str) -> String {
        let mut out = String::new();
        self.write_svg(&mut out, &lay_out(self), style).expect("a string takes any text");
        out
    }

    fn write_svg(&self, out: &mut String, drawing: &Drawing, style: &str) -> fmt::Result {
        let (width, height) = (drawing.width.ceil(), drawing.height.ceil());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="flow" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        write!(out, "<title>{}</title>\n{style}", Escaped(&self.title))?;
        for &(group, shape) in &drawing.groups {
            let group = &self.groups[group];
            write!(out, r#"<g class="group {}">"#, group.kind.class())?;
            write_rectangle(out, shape, 9)?;
            writeln!(
                out,
                r#"<text x="{:.0}" y="{:.0}">{}</text></g>"#,
                shape.x + 10.0,
                shape.y + 17.0,
                Escaped(&group.label)
            )?;
        }
        drawing.wires.iter().try_for_each(|wire| write_wire(out, wire))?;
        drawing
            .blocks
            .iter()
            .try_for_each(|&(block, shape)| write_block(out, &self.blocks[block], shape))?;
        for label in &drawing.labels {
            let ((x, y), anchor) = (label.at, if label.is_to_the_left { "end" } else { "start" });
            writeln!(
                out,
                r#"<text class="label {}" x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{}</text>"#,
                label.class,
                Escaped(&label.text)
            )?;
        }
        out.write_str("</svg>\n")
    }
}

fn write_rectangle(
    out: &mut String,
    Rectangle { x, y, width, height }: Rectangle,
    radius: u8,
) -> fmt::Result {
    write!(
        out,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

fn write_block(out: &mut String, block: &Block, shape: Rectangle) -> fmt::Result {
    out.write_str(r#"<g class="block">"#)?;
    write_rectangle(out, shape, 5)?;
    let text_x = shape.x + PADDING + margin_width(block) as f32 * CHARACTER;
    for (position, row) in block.rows.iter().enumerate() {
        let y = shape.y + PADDING / 2.0 + (position + 1) as f32 * ROW - 4.5;
        match row.key {
            Some(key) => write!(out, "\n<g data-key=\"{key}\">")?,
            None => out.write_str("\n<g class=\"source\">")?,
        }
        write!(
            out,
            r#"<path class="band" fill="none" d="M{:.1} {:.1}h{:.1}v{ROW}H{0:.1}z"/>"#,
            shape.x + 1.0,
            y + 4.5 - ROW,
            shape.width - 2.0
        )?;
        write!(
            out,
            r#"<text class="margin" x="{:.0}" y="{y:.0}" text-anchor="end">{}</text>"#,
            text_x - CHARACTER,
            Escaped(&row.margin)
        )?;
        write!(
            out,
            r#"<text x="{text_x:.0}" y="{y:.0}">{}</text></g>"#,
            Escaped(&shown_text(row))
        )?;
    }
    out.write_str("</g>\n")
}

fn write_wire(out: &mut String, wire: &Wire) -> fmt::Result {
    let mut points = wire.points.clone();
    let Some(tip) = points.last_mut() else { return Ok(()) };
    let (tip_x, tip_y) = *tip;
    if wire.has_arrow {
        tip.1 -= ARROW;
    }
    points.dedup();
    write!(out, r#"<path class="wire {}" d="M{:.1} {:.1}"#, wire.class, points[0].0, points[0].1)?;
    match wire.route {
        Route::Downward => {
            points.windows(2).try_for_each(|pair| write_descent(out, pair[0], pair[1]))?
        }
        Route::Angled => {
            points.windows(3).try_for_each(|turn| write_corner(out, turn[0], turn[1], turn[2]))?;
            write!(out, "L{:.1} {:.1}", points[points.len() - 1].0, points[points.len() - 1].1)?;
        }
    }
    out.write_str("\"/>")?;
    if wire.has_arrow {
        write!(
            out,
            r#"<path class="arrow {}" d="M{tip_x:.1} {tip_y:.1}l-4 -{ARROW}h8z"/>"#,
            wire.class
        )?;
    }
    out.write_char('\n')
}

fn write_descent(out: &mut String, (from_x, from_y): Point, (x, y): Point) -> fmt::Result {
    if (from_x - x).abs() < 0.1 {
        return write!(out, "V{y:.1}");
    }
    let middle = from_y.midpoint(y);
    write!(out, "C{from_x:.1} {middle:.1} {x:.1} {middle:.1} {x:.1} {y:.1}")
}

fn write_corner(out: &mut String, before: Point, (x, y): Point, after: Point) -> fmt::Result {
    let towards = |(other_x, other_y): Point| {
        let step = |distance: f32| (distance / 2.0).clamp(-CORNER, CORNER);
        (x + step(other_x - x), y + step(other_y - y))
    };
    let (start, end) = (towards(before), towards(after));
    write!(out, "L{:.1} {:.1}Q{x:.1} {y:.1} {:.1} {:.1}", start.0, start.1, end.0, end.1)
}
