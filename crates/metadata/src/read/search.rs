//! Searching a column whose values rise.

use std::hint::select_unpredictable;

/// Where each range of values starts, which leaves a search only a row or two to look at.
#[derive(Debug)]
pub(super) struct Signposts {
    /// A range is the values that agree but for this many low bits.
    shift: u32,
    /// How many rows come before each range, and then before the end.
    starts: Vec<u32>,
}

impl Signposts {
    /// If the values do not rise after all, searches still end somewhere among the rows.
    pub(super) fn new(count: u32, value_at: impl Fn(u32) -> u32) -> Self {
        let highest = count.checked_sub(1).map_or(0, &value_at);
        let shift = (highest / count.max(1)).checked_ilog2().unwrap_or(0);
        let mut signposts = Self { shift, starts: vec![0; (highest >> shift) as usize + 2] };
        for position in 0..count {
            let range = signposts.range_of(value_at(position));
            signposts.starts[range + 1] += 1;
        }
        let mut before = 0;
        for start in &mut signposts.starts {
            before += *start;
            *start = before;
        }
        signposts
    }

    /// How many rows have a value below `value`.
    #[inline]
    pub(super) fn count_below(&self, value: u32, value_at: impl Fn(u32) -> u32) -> u32 {
        let range = self.range_of(value);
        let mut start = self.starts[range];
        let mut length = self.starts[range + 1] - start;
        while length > 1 {
            let half = length / 2;
            start = select_unpredictable(value_at(start + half) < value, start + half, start);
            length -= half;
        }
        start + u32::from(length == 1 && value_at(start) < value)
    }

    #[inline]
    fn range_of(&self, value: u32) -> usize {
        ((value >> self.shift) as usize).min(self.starts.len() - 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_counts_the_lower_values() {
        let columns: [&[u32]; 5] =
            [&[], &[0], &[7, 7, 7], &[1, 2, 3, 3, 4, 900, 901], &[5, 6, u32::MAX]];
        for column in columns {
            let value_at = |position: u32| column[position as usize];
            let signposts = Signposts::new(column.len() as u32, value_at);
            for value in (0..1000).chain([u32::MAX]) {
                let expected = column.partition_point(|&other| other < value) as u32;
                assert_eq!(signposts.count_below(value, value_at), expected, "{column:?}");
            }
        }
    }
}
