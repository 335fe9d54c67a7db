//! The look of a graph. It uses no CSS variables, which many viewers of SVG lack.

use std::fmt::Write;

/// The colours to draw with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// For a white page.
    Light,
    /// For a dark one.
    Dark,
}

pub(crate) struct Palette {
    pub page: &'static str,
    pub block: &'static str,
    pub border: &'static str,
    pub text: &'static str,
    pub faint: &'static str,
    /// For each class of wire or group.
    pub inks: [(&'static str, &'static str); 8],
}

impl Theme {
    pub(crate) fn palette(self) -> Palette {
        let inks = |[plain, holds, fails, back, exception]: [&'static str; 5]| {
            [
                ("plain", plain),
                ("true", holds),
                ("false", fails),
                ("back", back),
                ("exception", exception),
                ("loop", back),
                ("try", plain),
                ("handler", exception),
            ]
        };
        match self {
            Theme::Light => Palette {
                page: "#ffffff",
                block: "#ffffff",
                border: "#b9c0cc",
                text: "#1d2430",
                faint: "#667085",
                inks: inks(["#667085", "#16794c", "#c0362c", "#5a45d6", "#a15c00"]),
            },
            Theme::Dark => Palette {
                page: "#14171d",
                block: "#1c212a",
                border: "#424b5a",
                text: "#dfe4ec",
                faint: "#8f99aa",
                inks: inks(["#8f99aa", "#5fd39a", "#ff8a80", "#a99bff", "#f0b35a"]),
            },
        }
    }
}

/// The rules for graphs that are within what `scope` selects, which is nothing or ends in a space.
pub fn style_sheet(theme: Theme, scope: &str) -> String {
    let Palette { page, block, border, text, faint, inks } = theme.palette();
    let mut rules = vec![
        (
            String::new(),
            format!("background:{page};font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace"),
        ),
        ("text".to_owned(), format!("fill:{text};white-space:pre")),
        (".block>rect".to_owned(), format!("fill:{block};stroke:{border}")),
        (".margin".to_owned(), format!("fill:{faint}")),
        (".source text".to_owned(), "font-weight:bold".to_owned()),
        (".wire".to_owned(), "fill:none;stroke-width:1.4".to_owned()),
        (".wire.back".to_owned(), "stroke-width:2".to_owned()),
        (".wire.exception".to_owned(), "stroke-dasharray:5 4".to_owned()),
        (".group rect".to_owned(), "fill-opacity:.06;stroke-opacity:.55".to_owned()),
        (".group text".to_owned(), "font-weight:bold".to_owned()),
        (".label".to_owned(), "font-size:10.5px".to_owned()),
    ];
    for (class, ink) in inks {
        match class {
            "loop" | "try" | "handler" => {
                rules.push((format!(".group.{class} rect"), format!("fill:{ink};stroke:{ink}")));
                rules.push((format!(".group.{class} text"), format!("fill:{ink}")));
            }
            _ => {
                rules.push((format!(".wire.{class}"), format!("stroke:{ink}")));
                rules.extend(
                    ["arrow", "label"]
                        .map(|part| (format!(".{part}.{class}"), format!("fill:{ink}"))),
                );
            }
        }
    }
    rules.into_iter().fold(String::new(), |mut sheet, (selector, properties)| {
        _ = writeln!(sheet, "{scope}.flow {selector}{{{properties}}}");
        sheet
    })
}
