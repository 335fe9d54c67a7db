//! A heap that stores each distinct entry once.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

#[derive(Debug)]
pub(super) struct Heap {
    bytes: Vec<u8>,
    entries: HashTable<Entry>,
}

#[derive(Debug)]
struct Entry {
    offset: u32,
    hash: u32,
}

impl Default for Heap {
    /// Offset 0 holds the empty entry.
    fn default() -> Self {
        Self { bytes: vec![0], entries: HashTable::new() }
    }
}

impl Heap {
    /// The offset of the entry that `encode` appends, which must say where it ends.
    ///
    /// `content` is what it is made from: hashing bytes that have just been written is far slower.
    pub(super) fn intern(&mut self, content: impl Hash, encode: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let hash = FxBuildHasher.hash_one(content) as u32;
        let start = self.bytes.len();
        encode(&mut self.bytes);
        let (earlier, new) = self.bytes.split_at(start);
        let is_same =
            |entry: &Entry| entry.hash == hash && earlier[entry.offset as usize..].starts_with(new);
        let found = match new {
            [0] => Some(0),
            _ => self.entries.find(spread(hash), is_same).map(|entry| entry.offset),
        };
        if let Some(offset) = found {
            self.bytes.truncate(start);
            return offset;
        }
        let entry = Entry { offset: start as u32, hash };
        self.entries.insert_unique(spread(hash), entry, |entry| spread(entry.hash));
        start as u32
    }

    pub(super) fn reserve(&mut self, entries: usize) {
        self.entries.reserve(entries, |entry| spread(entry.hash));
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The table wants entropy in both the high and the low bits.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
