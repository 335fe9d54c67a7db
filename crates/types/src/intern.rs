//! Append-only tables that hand out one id for each distinct key.

use std::cell::{OnceCell, RefCell};
use std::hash::{BuildHasher, Hash};

use elsa::FrozenVec;
use hashbrown::HashTable;
use ilkit_metadata::{Image, Result, StringId};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Declares a dense id.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// A small number, unique in its universe, for indexing side tables.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

pub(crate) use id;

/// Entries never move, so references to them outlive later additions.
pub(crate) struct Interner<T> {
    entries: FrozenVec<Box<T>>,
    /// The hash of each entry's key, and its id.
    ids: RefCell<HashTable<(u32, u32)>>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { entries: FrozenVec::new(), ids: RefCell::default() }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &T {
        &self.entries[id as usize]
    }

    /// The id of the entry that `has_key`, which is made if there is none yet.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        has_key: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        // The table wants entropy in both the high and the low bits.
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = FxBuildHasher.hash_one(&key) as u32;
        let is_match = |&(other, id): &(u32, u32)| other == hash && has_key(self.get(id), &key);
        if let Some(&(_, id)) = self.ids.borrow().find(spread(hash), is_match) {
            return id;
        }
        let id = self.add(make(key));
        self.ids.borrow_mut().insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        id
    }

    /// The same, for an entry that is made from a row. Most rows give only one, so `first` keeps
    /// the id of a row's first entry, and only any others are hashed.
    #[inline]
    pub(crate) fn intern_of_row<K: Hash>(
        &self,
        first: Option<&OnceCell<u32>>,
        key: K,
        has_key: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        match first.map(|first| (first, first.get())) {
            Some((first, None)) => *first.get_or_init(|| self.add(make(key))),
            Some((_, Some(&id))) if has_key(self.get(id), &key) => id,
            _ => self.intern(key, has_key, make),
        }
    }

    fn add(&self, entry: T) -> u32 {
        self.entries.push(Box::new(entry));
        self.entries.len() as u32 - 1
    }
}

/// Remembers answers. Working one out may ask for others.
pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub(crate) fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        let value = compute();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}

/// Finds a type's members by the hash of a key, such as their name.
pub(crate) struct HashIndex<I>(Box<[(u64, I)]>);

impl<I: Copy> HashIndex<I> {
    pub(crate) fn new(members: impl Iterator<Item = (u64, I)>) -> Self {
        let mut members: Box<[_]> = members.collect();
        members.sort_by_key(|&(hash, _)| hash);
        Self(members)
    }

    /// Rows that are too damaged to have a name are left out.
    pub(crate) fn of_names(
        image: &Image,
        rows: impl Iterator<Item = I>,
        name_of: impl Fn(I) -> Result<StringId>,
    ) -> Self {
        let hash = |id| Some(FxBuildHasher.hash_one(image.string_bytes(name_of(id).ok()?).ok()?));
        Self::new(rows.filter_map(|id| Some((hash(id)?, id))))
    }

    /// In the order that they were given.
    pub(crate) fn with_hash(&self, hash: u64) -> impl ExactSizeIterator<Item = I> + use<'_, I> {
        let rest = &self.0[self.0.partition_point(|row| row.0 < hash)..];
        // Most keys are not there at all.
        let rest = if rest.first().is_some_and(|row| row.0 == hash) { rest } else { &[] };
        rest[..rest.partition_point(|row| row.0 == hash)].iter().map(|row| row.1)
    }

    /// The rows with this name, and perhaps others whose names hash alike.
    pub(crate) fn candidates(&self, name: &str) -> impl ExactSizeIterator<Item = I> + use<'_, I> {
        self.with_hash(FxBuildHasher.hash_one(name.as_bytes()))
    }
}
