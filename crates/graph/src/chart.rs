//! A flow graph that knows no language.

use std::ops::Range;

/// A picture of more is of no use to anyone.
pub(crate) const MOST_BLOCKS: usize = 2000;

/// A function has too many blocks to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has {0} blocks, and a graph can show at most {MOST_BLOCKS}")]
pub struct TooLarge(pub usize);

/// The flow graph of one function.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(crate) title: String,
    /// The first is the entry.
    pub(crate) blocks: Vec<Block>,
    pub(crate) edges: Vec<Edge>,
    /// Each after those in it.
    pub(crate) groups: Vec<Group>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub rows: Vec<Row>,
    /// The innermost group around it.
    pub group: Option<usize>,
    /// Its place in an order in which only the edges that close a cycle lead backwards.
    pub order: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// An offset, an id or a line number.
    pub margin: String,
    pub text: String,
    /// What a page knows an instruction by. A line of source has none.
    pub key: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    pub label: String,
    /// It leads to the head of a loop, from within.
    pub is_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeKind {
    Plain,
    True,
    False,
    /// To a handler, from anywhere in the `try` that starts with the edge's block.
    Exception(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub kind: GroupKind,
    pub label: String,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupKind {
    Loop,
    Try,
    Handler,
}

/// A `try` block or a handler.
pub(crate) struct Region {
    pub kind: GroupKind,
    pub label: String,
    pub blocks: Range<usize>,
    /// The region of its `try`, which for a `try` is itself.
    pub family: usize,
}

impl Edge {
    pub(crate) fn new(from: usize, to: usize, kind: EdgeKind) -> Self {
        let label = match kind {
            EdgeKind::True => "true",
            EdgeKind::False => "false",
            EdgeKind::Plain | EdgeKind::Exception(_) => "",
        };
        Self { from, to, kind, label: label.to_owned(), is_back: false }
    }

    /// How it is drawn: a class of the style sheet.
    pub(crate) fn class(&self) -> &'static str {
        match self.kind {
            _ if self.is_back => "back",
            EdgeKind::Plain => "plain",
            EdgeKind::True => "true",
            EdgeKind::False => "false",
            EdgeKind::Exception(_) => "exception",
        }
    }
}

impl GroupKind {
    pub(crate) fn class(self) -> &'static str {
        match self {
            GroupKind::Loop => "loop",
            GroupKind::Try => "try",
            GroupKind::Handler => "handler",
        }
    }
}

impl Chart {
    /// The names of its loops, inner ones first: `while`, `do … while`, `for`, `foreach` or `loop`.
    pub fn loops(&self) -> impl Iterator<Item = &str> {
        self.groups
            .iter()
            .filter(|group| group.kind == GroupKind::Loop)
            .map(|group| group.label.as_str())
    }

    /// The groups around a block, from the inside out.
    pub(crate) fn groups_around(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.blocks[block].group, |&group| self.groups[group].parent)
    }
}

/// The blocks of a list of instructions, given which of them start one.
pub(crate) fn split(starts: &[bool]) -> Result<Vec<Range<usize>>, TooLarge> {
    let firsts: Vec<usize> =
        (0..starts.len()).filter(|&index| index == 0 || starts[index]).collect();
    if firsts.len() > MOST_BLOCKS {
        return Err(TooLarge(firsts.len()));
    }
    let ends = firsts.iter().skip(1).copied().chain([starts.len()]);
    Ok(firsts.iter().zip(ends).map(|(&first, end)| first..end).collect())
}
