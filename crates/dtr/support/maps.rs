//! Maps. Each is a list of entries, and a way to find a key in it.

type HashMap<K, V> = Table<K, V, Hashed>;
type BTreeMap<K, V> = Table<K, V, Sorted>;

/// The entries are kept in order of their keys.
#[derive(Clone, Default)]
struct Sorted;

impl Sorted {
    /// Where the key is, or else where it would go.
    fn search<K: LooksLike<Q>, V, Q>(&self, entries: &[(K, V)], key: &Q) -> Result<usize, usize> {
        entries.binary_search_by(|entry| Ord::cmp(LooksLike::<Q>::as_key(&entry.0), key))
    }

    fn add<K, V>(&mut self, entries: &mut Vec<(K, V)>, position: usize, entry: (K, V)) {
        entries.insert(position, entry);
    }

    fn delete<K, V>(&mut self, entries: &mut Vec<(K, V)>, position: usize) -> (K, V) {
        entries.remove(position)
    }

    /// Keys in the order that such a map has them.
    fn arranged<K>(&self, mut keys: Vec<K>) -> IntoIter<K> {
        keys.sort();
        keys.into_iter()
    }
}

#[derive(Clone, Default)]
struct Hashed {
    /// The positions of the entries, by the hashes of their keys.
    buckets: Vec<Vec<usize>>,
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn write_u64(&mut self, value: u64) {
        let product = (self.0 ^ value) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product ^ product >> 32;
    }
}

impl Hashed {
    fn bucket<Q>(&self, key: &Q) -> &mut Vec<usize> {
        let mut mixer = Mixer(1);
        Hash::hash(key, &mut mixer);
        self.buckets.items.slot(mixer.0 as usize & self.buckets.length - 1)
    }

    fn search<K: LooksLike<Q>, V, Q>(&self, entries: &[(K, V)], key: &Q) -> Result<usize, usize> {
        if !entries.is_empty() {
            for &position in self.bucket(key).iter() {
                if *LooksLike::<Q>::as_key(&entries[position].0) == *key {
                    return Ok(position);
                }
            }
        }
        Err(entries.len())
    }

    fn add<K, V>(&mut self, entries: &mut Vec<(K, V)>, mut position: usize, entry: (K, V)) {
        entries.push(entry);
        if entries.length > self.buckets.length {
            (self.buckets, position) = (vec![Vec::new(); (self.buckets.length * 2).max(8)], 0);
        }
        for position in position..entries.length {
            self.bucket(&entries[position].0).push(position);
        }
    }

    fn delete<K, V>(&mut self, entries: &mut Vec<(K, V)>, position: usize) -> (K, V) {
        self.bucket(&entries[position].0).retain(|it| *it != position);
        let last = entries.length - 1;
        for moved in self.bucket(&entries[last].0) {
            if *moved == last {
                *moved = position;
            }
        }
        entries.swap_remove(position)
    }

    fn arranged<K>(&self, keys: Vec<K>) -> IntoIter<K> {
        keys.into_iter()
    }
}

#[derive(Clone)]
struct Table<K, V, S> {
    entries: Vec<(K, V)>,
    index: S,
}

impl<K, V, S> Table<K, V, S> {
    fn new() -> Self {
        Table { entries: Vec::new(), index: S::default() }
    }

    fn with_capacity(_capacity: usize) -> Self {
        Table::new()
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn clear(&mut self) {
        *self = Table::new();
    }

    fn get<Q>(&self, key: &Q) -> Option<&V>
    where
        K: LooksLike<Q>,
    {
        Some(&self.entries[self.index.search(&self.entries, key).ok()?].1)
    }

    fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: LooksLike<Q>,
    {
        let (key, value) = &self.entries[self.index.search(&self.entries, key).ok()?];
        Some((key, value))
    }

    fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: LooksLike<Q>,
    {
        Some(&mut self.entries[self.index.search(&self.entries, key).ok()?].1)
    }

    fn contains_key<Q>(&self, key: &Q) -> bool
    where
        K: LooksLike<Q>,
    {
        self.get(key).is_some()
    }

    fn remove<Q>(&mut self, key: &Q) -> Option<V>
    where
        K: LooksLike<Q>,
    {
        Some(self.remove_entry(key)?.1)
    }

    fn remove_entry<Q>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: LooksLike<Q>,
    {
        let position = self.index.search(&self.entries, key).ok()?;
        Some(self.index.delete(&mut self.entries, position))
    }

    fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.index.search(&self.entries, &key) {
            Ok(position) => return Some(replace(&mut self.entries[position].1, value)),
            Err(position) => self.index.add(&mut self.entries, position, (key, value)),
        }
        None
    }

    fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut test: F) {
        for (key, mut value) in take(self) {
            if test(&key, &mut value) {
                self.insert(key, value);
            }
        }
    }

    fn iter(&self) -> Pairs<K, V> {
        Pairs(self.entries.iter())
    }

    fn iter_mut(&mut self) -> PairsMut<K, V> {
        PairsMut(self.entries.iter_mut())
    }

    fn drain(&mut self) -> IntoIter<(K, V)> {
        take(self).into_iter()
    }

    fn keys(&self) -> Keys<K, V> {
        Column(self.entries.iter())
    }

    fn into_keys(self) -> IntoIter<K> {
        self.into_iter().map(|(key, _)| key).gathered()
    }

    fn values(&self) -> Values<K, V> {
        Column(self.entries.iter())
    }

    fn into_values(self) -> IntoIter<V> {
        self.into_iter().map(|(_, value)| value).gathered()
    }

    fn values_mut(&mut self) -> ValuesMut<K, V> {
        ValuesMut(self.iter_mut())
    }
}

impl<K, V, S> Collection for Table<K, V, S> {
    type Member = (K, V);

    fn admit(&mut self, (key, value): (K, V)) {
        self.insert(key, value);
    }
}

impl<K, V, S> IntoIterator for Table<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K, V, S> IntoIterator for &Table<K, V, S> {
    type Item = (&K, &V);
    type IntoIter = Pairs<K, V>;

    fn into_iter(self) -> Pairs<K, V> {
        self.iter()
    }
}

impl<K, V, S> IntoIterator for &mut Table<K, V, S> {
    type Item = (&K, &mut V);
    type IntoIter = PairsMut<K, V>;

    fn into_iter(self) -> PairsMut<K, V> {
        self.iter_mut()
    }
}

impl<K: LooksLike<Q>, V, S, Q> Index<&Q> for Table<K, V, S> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K, V, S> PartialEq for Table<K, V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<K, V, S> Debug for Table<K, V, S> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let mut list = f.debug_set();
        for (key, value) in self {
            let start = list.start_entry();
            Debug::fmt(key, list.f);
            list.f.write_text(": ");
            Debug::fmt(value, list.f);
            if list.f.is_alternate {
                list.indent(start);
            }
        }
        list.finish()
    }
}
