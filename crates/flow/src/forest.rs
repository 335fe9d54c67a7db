//! Questions of ancestry in a forest, answered without walking it.

use std::ops::Range;

use crate::groups::Groups;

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

/// A forest that can also be walked from an ancestor toward a descendant.
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    pub(crate) ancestry: Ancestry,
    /// Keyed by the parent plus one, and the roots by zero. Each group is in preorder.
    children: Groups<usize>,
}

impl Forest {
    /// The arguments are those of [`Ancestry::new`].
    pub(crate) fn new(
        count: usize,
        top_down: impl DoubleEndedIterator<Item = (usize, Option<usize>)> + Clone,
    ) -> Self {
        let by_parent = top_down.clone().map(|(member, parent)| (Self::key(parent), member));
        Self {
            children: Groups::new(count + 1, by_parent),
            ancestry: Ancestry::new(count, top_down),
        }
    }

    /// The child of `ancestor`, or with none the root, whose subtree holds `descendant`.
    pub(crate) fn child_toward(&self, ancestor: Option<usize>, descendant: usize) -> usize {
        let number = |member| self.ancestry.subtree(member).start;
        let children = self.children.get(Self::key(ancestor));
        children[children.partition_point(|&child| number(child) <= number(descendant)) - 1]
    }

    fn key(parent: Option<usize>) -> usize {
        parent.map_or(0, |parent| parent + 1)
    }
}
