//! Checks what is written without passing through the formatter: text, attributes, types, and
//! where each item stands.

use ilkit_diagnostic::Span;

use super::{parse, type_declaration, write_lines};
use crate::Result;
use crate::model::{Head, Item, ItemKind};

/// Fails unless `items` would make a file of Rust, whatever their bodies are.
pub(super) fn check(items: &[Item]) -> Result<()> {
    let Some(first) = items.first() else { return Ok(()) };
    let mut outline = Outline::default();
    outline.add(items);
    let place_of = |offset: Option<usize>| {
        let offset = offset.unwrap_or(usize::MAX);
        let started = outline.starts.iter().rfind(|&&(start, _)| start <= offset);
        started.map_or(first.span, |&(_, span)| span)
    };
    // An interpreter line is no token.
    let text = outline.text.strip_prefix("#!/").map(|rest| format!("// {rest}"));
    parse(text.as_ref().unwrap_or(&outline.text), place_of).map(drop)
}

/// Items with their bodies left out.
#[derive(Default)]
struct Outline {
    text: String,
    /// Where each item starts in it.
    starts: Vec<(usize, Span)>,
}

impl Outline {
    fn add(&mut self, items: &[Item]) {
        for Item { head, kind, span } in items {
            let Head { preamble, keywords, name, .. } = head;
            self.starts.push((self.text.len(), *span));
            self.line(preamble);
            match kind {
                ItemKind::Text(text) => self.line(text),
                ItemKind::Type(members) => self.line(&type_declaration(head, members, "")),
                ItemKind::Function(_) => self.line(&format!("{keywords} {name}() {{}}")),
                ItemKind::Constant { .. } => self.line(&format!("{keywords} {name}: T = 0;")),
                ItemKind::Group(members) => {
                    self.line(&format!("{keywords} {{"));
                    self.add(members);
                    self.line("}");
                }
            }
        }
    }

    fn line(&mut self, text: &str) {
        write_lines(&mut self.text, text);
    }
}
