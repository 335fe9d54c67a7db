//! Many short lists in two allocations.

use std::ops::Range;

/// Values grouped by a small integer key, each group in the order given.
#[derive(Clone, Debug)]
pub(crate) struct Groups<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy> Groups<T> {
    /// Sorts `pairs` by counting. Every key is below `key_count`.
    pub(crate) fn new(key_count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Counts sit two places up, so that filling leaves each start in its own place.
        let mut starts = vec![0; key_count + 2];
        let mut values = Vec::with_capacity(pairs.size_hint().0);
        for (key, value) in pairs.clone() {
            starts[key + 2] += 1;
            values.push(value);
        }
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        for (key, value) in pairs {
            values[starts[key + 1] as usize] = value;
            starts[key + 1] += 1;
        }
        Self { starts, values }
    }

    pub(crate) fn get(&self, key: usize) -> &[T] {
        self.spanning(key..key + 1)
    }

    /// The groups of consecutive keys, as one slice.
    pub(crate) fn spanning(&self, keys: Range<usize>) -> &[T] {
        &self.values[self.starts[keys.start] as usize..self.starts[keys.end] as usize]
    }
}
