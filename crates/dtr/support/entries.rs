//! The place of one key in a map.

enum Entry<K, V, S> {
    Vacant(VacantEntry<K, V, S>),
    Occupied(OccupiedEntry<K, V, S>),
}

struct VacantEntry<K, V, S> {
    table: &mut Table<K, V, S>,
    /// Where it would go.
    position: usize,
    key: K,
}

struct OccupiedEntry<K, V, S> {
    table: &mut Table<K, V, S>,
    position: usize,
}

impl<K, V, S> Table<K, V, S> {
    fn entry(&mut self, key: K) -> Entry<K, V, S> {
        match self.index.search(&self.entries, &key) {
            Ok(position) => Entry::Occupied(OccupiedEntry { table: self, position }),
            Err(position) => Entry::Vacant(VacantEntry { table: self, position, key }),
        }
    }
}

impl<K, V, S> Entry<K, V, S> {
    fn and_modify<F: FnOnce(&mut V)>(self, modify: F) -> Self {
        if let Entry::Occupied(entry) = self {
            modify(entry.into_mut());
        }
        self
    }

    fn or_insert_with<F: FnOnce() -> V>(self, make: F) -> &mut V {
        match self {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(make()),
        }
    }

    fn or_insert(self, value: V) -> &mut V {
        self.or_insert_with(|| value)
    }

    fn or_default(self) -> &mut V {
        self.or_insert_with(Default::default)
    }
}

impl<K, V, S> VacantEntry<K, V, S> {
    fn key(&self) -> &K {
        &self.key
    }

    fn insert(self, value: V) -> &mut V {
        self.table.index.add(&mut self.table.entries, self.position, (self.key, value));
        &mut self.table.entries[self.position].1
    }
}

impl<K, V, S> OccupiedEntry<K, V, S> {
    fn key(&self) -> &K {
        &self.table.entries[self.position].0
    }

    fn get(&self) -> &V {
        &self.table.entries[self.position].1
    }

    fn get_mut(&mut self) -> &mut V {
        self.into_mut()
    }

    fn into_mut(self) -> &mut V {
        &mut self.table.entries[self.position].1
    }

    fn insert(&mut self, value: V) -> V {
        replace(self.into_mut(), value)
    }

    fn remove(self) -> V {
        self.table.index.delete(&mut self.table.entries, self.position).1
    }
}
