//! Strings of bytes, each stored once, side by side.
//!
//! The linker runs on one thread, and its time goes in waiting for memory. So the parser, which
//! has the text in its cache, packs names and signatures close together for it.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Debug, Default)]
pub(crate) struct Pool {
    /// To add a string, append it here and call [`Self::keep_if_new`].
    pub(crate) bytes: Vec<u8>,
    ends: Vec<u32>,
    /// The index and the hash of each string.
    table: HashTable<(u32, u32)>,
}

impl Pool {
    /// With room for this many strings of a usual length.
    pub(crate) fn with_capacity(count: usize) -> Self {
        let bytes = Vec::with_capacity(16 * count);
        let ends = Vec::with_capacity(count);
        Self { bytes, ends, table: HashTable::with_capacity(count) }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Where in [`Self::bytes`] the string with this index is.
    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start as usize..self.ends[index] as usize
    }

    pub(crate) fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.range(index)]
    }

    /// The index of a string, which is added if it is new.
    pub(crate) fn intern(&mut self, string: &[u8]) -> usize {
        let hash = FxBuildHasher.hash_one(string) as u32;
        self.find(hash, string).unwrap_or_else(|| {
            self.bytes.extend_from_slice(string);
            self.keep(hash)
        })
    }

    /// The index of the string that has just been appended, or of an earlier one like it.
    pub(crate) fn keep_if_new(&mut self) -> usize {
        let start = self.ends.last().copied().unwrap_or(0) as usize;
        let hash = FxBuildHasher.hash_one(&self.bytes[start..]) as u32;
        let Some(index) = self.find(hash, &self.bytes[start..]) else { return self.keep(hash) };
        self.bytes.truncate(start);
        index
    }

    #[inline]
    fn find(&self, hash: u32, string: &[u8]) -> Option<usize> {
        let is_same = |entry: &(u32, u32)| entry.1 == hash && self.get(entry.0 as usize) == string;
        self.table.find(spread(hash), is_same).map(|entry| entry.0 as usize)
    }

    fn keep(&mut self, hash: u32) -> usize {
        let index = self.len();
        self.table.insert_unique(spread(hash), (index as u32, hash), |entry| spread(entry.1));
        self.ends.push(self.bytes.len() as u32);
        index
    }
}

/// A table wants entropy in both the high and the low bits.
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
