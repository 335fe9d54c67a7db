//! Output that remembers where its lines come from.

use std::fmt;

use ilkit_diagnostic::Span;

/// A line of the output, and the source that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// From 1.
    pub line: u32,
    /// What it was made from.
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Traced {
    pub(crate) text: String,
    /// By offsets into the text, in order.
    marks: Vec<(usize, Span)>,
}

impl Traced {
    /// Says where the line that is written next comes from.
    pub(crate) fn mark(&mut self, span: Span) {
        self.marks.push((self.text.len(), span));
    }

    pub(crate) fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(crate) fn append(&mut self, other: &Traced) {
        let start = self.text.len();
        self.marks.extend(other.marks.iter().map(|&(offset, span)| (start + offset, span)));
        self.text.push_str(&other.text);
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.marks.truncate(self.marks.partition_point(|&(offset, _)| offset < length));
    }

    pub(crate) fn origins(&self) -> Vec<Origin> {
        let (mut line, mut counted) = (1, 0);
        let origin = |&(offset, span): &(usize, Span)| {
            line +=
                self.text.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count()
                    as u32;
            counted = offset;
            Origin { line, span }
        };
        self.marks.iter().map(origin).collect()
    }
}

impl From<String> for Traced {
    fn from(text: String) -> Self {
        Self { text, marks: Vec::new() }
    }
}

impl fmt::Write for Traced {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}
