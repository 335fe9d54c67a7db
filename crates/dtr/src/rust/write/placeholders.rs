//! Stand-ins for what must come through the formatter untouched.

use super::{INDENT, outline, write_item};
use crate::Result;
use crate::model::Item;

/// Starts every placeholder. It is a valid start of an identifier that nobody would type.
const MARK: &str = "ǂǂ";

/// A last argument that is taken out again, with the comma that the formatter may put after it.
/// A macro of the user's with the name of one of `std`'s may not accept that comma.
pub(super) const END_OF_ARGUMENTS: &str = MARK;

/// More than fits on a line.
const WIDEST: usize = 100;

enum Original<'a> {
    Text(String),
    Item(&'a Item),
}

#[derive(Default)]
pub(super) struct Placeholders<'a> {
    /// Each original, and how many bytes stand for it once formatted.
    originals: Vec<(Original<'a>, usize)>,
}

impl<'a> Placeholders<'a> {
    /// An identifier about as wide as the first line of `text`.
    pub(super) fn for_name(&mut self, text: &str) -> String {
        self.add(Original::Text(text.to_owned()), text.lines().next().map_or(0, str::len), "")
    }

    /// A macro call that, as `text` does or does not, ends a statement without a semicolon.
    pub(super) fn for_macro(&mut self, text: &str) -> String {
        let width = text.lines().next().map_or(0, str::len).saturating_sub(3);
        self.add(
            Original::Text(text.to_owned()),
            width,
            if text.ends_with('}') { "! {}" } else { "!()" },
        )
    }

    /// A statement, so wide that it gets a line of its own.
    pub(super) fn for_item(&mut self, item: &'a Item) -> String {
        self.add(Original::Item(item), WIDEST, "!();")
    }

    fn add(&mut self, original: Original<'a>, width: usize, ending: &str) -> String {
        let width = width.min(WIDEST);
        let placeholder =
            format!("{:_<width$}{ending}", format!("{MARK}{}_", self.originals.len()));
        self.originals.push((original, placeholder.len()));
        placeholder
    }

    /// Appends a formatted line, with the originals in place.
    pub(super) fn restore(&self, out: &mut String, mut line: &str) -> Result<()> {
        while let Some((before, marked)) = line.find(MARK).map(|start| line.split_at(start)) {
            let number =
                marked[MARK.len()..].split('_').next().and_then(|digits| digits.parse().ok());
            let found = number.and_then(|number: usize| self.originals.get(number));
            line = match found
                .and_then(|(original, length)| Some((original, marked.get(*length..)?)))
            {
                Some((Original::Text(text), rest)) => {
                    out.extend([before, text]);
                    rest
                }
                Some((Original::Item(item), _)) => {
                    outline::check(std::slice::from_ref(item))?;
                    return write_item(out, item, before.len() / INDENT.len());
                }
                None => {
                    out.push_str(before);
                    let rest = &marked[MARK.len()..];
                    let ends_item = rest.starts_with([',', ')', ']']);
                    match out.trim_end().strip_suffix(',').filter(|_| ends_item) {
                        Some(kept) => {
                            out.truncate(kept.len());
                            rest.strip_prefix(',').unwrap_or(rest)
                        }
                        None => {
                            out.push_str(MARK);
                            rest
                        }
                    }
                }
            };
        }
        out.push_str(line);
        Ok(())
    }
}
