//! A chart in Graphviz's language.

use std::fmt::{self, Write};

use crate::chart::{Chart, EdgeKind};
use crate::style::Theme;

/// Text that stays text between quotes, where Graphviz also reads HTML's entities.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, "\u{FFFD}")
}

fn ink(class: &str) -> &'static str {
    let palette = Theme::Light.palette();
    palette.inks.into_iter().find(|&(own, _)| own == class).map_or(palette.text, |(_, ink)| ink)
}

impl Chart {
    /// Loops and handlers are clusters.
    pub fn to_dot(&self) -> String {
        let mut out = String::new();
        self.write_dot(&mut out).expect("a string takes any text");
        out
    }

    fn write_dot(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "digraph \"{}\" {{", escaped(&self.title))?;
        out.write_str("  compound=true\n  labeljust=l\n  fontname=monospace\n")?;
        out.write_str(
            "  node [shape=box, style=rounded, fontname=monospace]\n  edge [fontname=monospace]\n",
        )?;
        self.write_contents(out, None, "  ")?;
        for edge in &self.edges {
            let colour = ink(edge.class());
            write!(out, "  b{} -> b{} [color=\"{colour}\"", edge.from, edge.to)?;
            if !edge.label.is_empty() {
                write!(out, ", fontcolor=\"{colour}\", label=\"{}\"", escaped(&edge.label))?;
            }
            if let EdgeKind::Exception(group) = edge.kind {
                write!(out, ", style=dashed, ltail=cluster{group}")?;
            }
            out.write_str(if edge.is_back { ", penwidth=2, constraint=false]\n" } else { "]\n" })?;
        }
        out.write_str("}\n")
    }

    fn write_contents(&self, out: &mut String, within: Option<usize>, indent: &str) -> fmt::Result {
        for (id, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.group == within)
        {
            write!(out, "{indent}b{id} [label=\"")?;
            block
                .rows
                .iter()
                .try_for_each(|row| write!(out, "{:>4} {}\\l", row.margin, escaped(&row.text)))?;
            out.write_str("\"]\n")?;
        }
        for (id, group) in
            self.groups.iter().enumerate().filter(|(_, group)| group.parent == within)
        {
            writeln!(out, "{indent}subgraph cluster{id} {{")?;
            writeln!(
                out,
                "{indent}  label=\"{}\"; style=rounded; color=\"{}\"",
                escaped(&group.label),
                ink(group.kind.class())
            )?;
            self.write_contents(out, Some(id), &format!("{indent}  "))?;
            writeln!(out, "{indent}}}")?;
        }
        Ok(())
    }
}
