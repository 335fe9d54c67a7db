//! What differs, and how it is shown.

use std::fmt;

use imara_diff::{Algorithm, Diff, InternedInput};

/// How many unchanged lines stand on each side of a change.
const CONTEXT: usize = 2;

/// One item that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The item: `method instance float64 Circle::Area()`.
    pub subject: String,
    /// How it differs.
    pub change: Change,
}

/// How an item differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Only the new assembly has it.
    Added,
    /// Only the old assembly has it.
    Removed,
    /// Both have it, with these changes to its facts.
    Changed(Vec<Line>),
}

/// A fact about an item, or an instruction of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// In both, and shown for context.
    Kept(String),
    /// Only in the old assembly.
    Removed(String),
    /// Only in the new assembly.
    Added(String),
    /// Stands for lines in both that are not shown.
    Skipped,
}

impl Change {
    /// The change from one description to another.
    pub(crate) fn between(old: &str, new: &str) -> Self {
        let input = InternedInput::new(old, new);
        let diff = Diff::compute(Algorithm::Myers, &input);
        let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
        let copy = |lines: &[&str], kind: fn(String) -> Line| -> Vec<Line> {
            lines.iter().map(|&line| kind(line.to_owned())).collect()
        };

        let mut lines = Vec::new();
        let mut shown = 0;
        let mut hunks = diff.hunks().peekable();
        while let Some(hunk) = hunks.next() {
            let start = hunk.before.start as usize;
            let end = hunk.before.end as usize;
            let context = start.saturating_sub(CONTEXT).max(shown);
            lines.extend((context > shown && !lines.is_empty()).then_some(Line::Skipped));
            lines.extend(copy(&old[context..start], Line::Kept));
            lines.extend(copy(&old[start..end], Line::Removed));
            lines.extend(copy(
                &new[hunk.after.start as usize..hunk.after.end as usize],
                Line::Added,
            ));
            let next = hunks.peek().map_or(old.len(), |next| next.before.start as usize);
            shown = next.min(end + CONTEXT);
            lines.extend(copy(&old[end..shown], Line::Kept));
        }
        Self::Changed(lines)
    }
}

/// A line with `+`, `-` or `~` and the subject, then any changed lines.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, lines): (_, &[Line]) = match &self.change {
            Change::Added => ('+', &[]),
            Change::Removed => ('-', &[]),
            Change::Changed(lines) => ('~', lines),
        };
        write!(f, "{mark} {}", self.subject)?;
        lines.iter().try_for_each(|line| match line {
            Line::Kept(text) => write!(f, "\n    {text}"),
            Line::Removed(text) => write!(f, "\n-   {text}"),
            Line::Added(text) => write!(f, "\n+   {text}"),
            Line::Skipped => write!(f, "\n    ..."),
        })
    }
}
