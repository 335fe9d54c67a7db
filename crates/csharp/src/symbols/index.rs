//! A list that can also be searched by name.

use bumpalo::Bump;

#[derive(Clone, Copy)]
pub(crate) struct NameIndex<'a, T> {
    /// In the order of declaration.
    pub all: &'a [T],
    sorted: &'a [T],
    sorted_names: &'a [&'a str],
}

impl<'a, T: Copy> NameIndex<'a, T> {
    pub(crate) const EMPTY: Self = Self { all: &[], sorted: &[], sorted_names: &[] };

    pub(crate) fn new(arena: &'a Bump, items: &[T], name_of: impl Fn(&T) -> &'a str) -> Self {
        let sorted = arena.alloc_slice_copy(items);
        sorted.sort_by_key(|item| order(name_of(item)));
        let sorted_names = arena.alloc_slice_fill_iter(sorted.iter().map(name_of));
        Self { all: arena.alloc_slice_copy(items), sorted, sorted_names }
    }

    /// The items of one name, in the order of declaration.
    pub(crate) fn named(&self, name: &str) -> &'a [T] {
        let start = self.sorted_names.partition_point(|&other| order(other) < order(name));
        let count = self.sorted_names[start..].partition_point(|&other| other == name);
        &self.sorted[start..start + count]
    }
}

/// Lengths settle most comparisons without a look at the text.
fn order(name: &str) -> (usize, &str) {
    (name.len(), name)
}
