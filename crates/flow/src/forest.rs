//! Ancestry in a forest, answered in constant time.

use std::ops::Range;

/// Numbers a forest in preorder, so that each subtree is a range.
#[derive(Clone, Debug)]
pub(crate) struct Ancestry {
    subtrees: Vec<Range<u32>>,
}

impl Ancestry {
    /// `top_down` lists members with their parents, each after its parent. An index below `count`
    /// that it leaves out is related to nothing, not even itself.
    pub(crate) fn new(
        count: usize,
        top_down: impl DoubleEndedIterator<Item = (usize, Option<usize>)> + Clone,
    ) -> Self {
        let mut sizes = vec![1; count];
        for (member, parent) in top_down.clone().rev() {
            if let Some(parent) = parent {
                sizes[parent] += sizes[member];
            }
        }
        // Each range grows as its children claim their numbers.
        let mut subtrees = vec![u32::MAX..u32::MAX; count];
        let mut next_root = 0;
        for (member, parent) in top_down {
            let next = parent.map_or(&mut next_root, |parent| &mut subtrees[parent].end);
            let start = *next;
            *next += sizes[member];
            subtrees[member] = start..start + 1;
        }
        Self { subtrees }
    }

    /// The preorder numbers of `root` and all below it.
    pub(crate) fn subtree(&self, root: usize) -> Range<usize> {
        let Range { start, end } = self.subtrees[root];
        start as usize..end as usize
    }

    /// Whether `member` is `root` or lies below it.
    pub(crate) fn encloses(&self, root: usize, member: usize) -> bool {
        self.subtrees[root].contains(&self.subtrees[member].start)
    }
}
