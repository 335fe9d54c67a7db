//! Maps and sets. Each is a list of entries, and a way to find a key in it.

type HashMap<K, V> = Table<K, V, Hashed>;
type BTreeMap<K, V> = Table<K, V, Sorted>;
type HashSet<T> = Set<T, Hashed>;
type BTreeSet<T> = Set<T, Sorted>;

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
        let position = self.index.search(&self.entries, key).ok()?;
        Some(self.index.delete(&mut self.entries, position).1)
    }

    fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.index.search(&self.entries, &key) {
            Ok(position) => return Some(replace(&mut self.entries[position].1, value)),
            Err(position) => self.index.add(&mut self.entries, position, (key, value)),
        }
        None
    }

    fn entry(&mut self, key: K) -> TableEntry<K, V, S> {
        TableEntry { found: self.index.search(&self.entries, &key), table: self, key }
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

    fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.entries.iter_mut().map(|entry| (&entry.0, &mut entry.1))
    }

    fn keys(&self) -> IntoIter<&K> {
        self.entries.iter().map(|entry| &entry.0).gathered()
    }

    fn values(&self) -> IntoIter<&V> {
        self.entries.iter().map(|entry| &entry.1).gathered()
    }

    fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }
}

struct TableEntry<K, V, S> {
    table: &mut Table<K, V, S>,
    found: Result<usize, usize>,
    key: K,
}

impl<K, V, S> TableEntry<K, V, S> {
    fn and_modify<F: FnOnce(&mut V)>(self, modify: F) -> Self {
        if let Ok(position) = self.found {
            modify(&mut self.table.entries[position].1);
        }
        self
    }

    fn or_insert_with<F: FnOnce() -> V>(self, make: F) -> &mut V {
        let (Ok(position) | Err(position)) = self.found;
        if self.found.is_err() {
            self.table.index.add(&mut self.table.entries, position, (self.key, make()));
        }
        &mut self.table.entries[position].1
    }

    fn or_insert(self, value: V) -> &mut V {
        self.or_insert_with(|| value)
    }

    fn or_default(self) -> &mut V {
        self.or_insert_with(Default::default)
    }
}

#[derive(Clone)]
struct Pairs<K, V>(Iter<(K, V)>);

impl<K, V> Iterator for Pairs<K, V> {
    type Item = (&K, &V);

    fn next(&mut self) -> Option<(&K, &V)> {
        self.0.next().map(|(key, value)| (key, value))
    }
}

impl<K, V> DoubleEndedIterator for Pairs<K, V> {
    fn next_back(&mut self) -> Option<(&K, &V)> {
        self.0.next_back().map(|(key, value)| (key, value))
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

#[derive(Clone, PartialEq)]
struct Set<T, S>(Table<T, (), S>);

impl<T, S> Set<T, S> {
    fn new() -> Self {
        Set(Table::new())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn insert(&mut self, item: T) -> bool {
        self.0.insert(item, ()).is_none()
    }

    fn contains<Q>(&self, item: &Q) -> bool
    where
        T: LooksLike<Q>,
    {
        self.0.contains_key(item)
    }

    fn remove<Q>(&mut self, item: &Q) -> bool
    where
        T: LooksLike<Q>,
    {
        self.0.remove(item).is_some()
    }

    fn iter(&self) -> IntoIter<&T> {
        self.0.keys()
    }

    fn intersection(&self, other: &Self) -> IntoIter<&T> {
        self.iter().filter(|item| other.contains(*item)).gathered()
    }

    fn difference(&self, other: &Self) -> IntoIter<&T> {
        self.iter().filter(|item| !other.contains(*item)).gathered()
    }
}

impl<T, S> Collection for Set<T, S> {
    type Member = T;

    fn admit(&mut self, item: T) {
        self.insert(item);
    }
}

impl<T, S> IntoIterator for Set<T, S> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        self.0.into_iter().map(|(item, ())| item).gathered()
    }
}

impl<T, S> IntoIterator for &Set<T, S> {
    type Item = &T;
    type IntoIter = IntoIter<&T>;

    fn into_iter(self) -> IntoIter<&T> {
        self.iter()
    }
}

impl<T, S> Debug for Set<T, S> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.debug_set().entries(self).finish()
    }
}
