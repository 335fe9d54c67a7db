//! Sets, which are maps with no values.

type HashSet<T> = Set<T, Hashed>;
type BTreeSet<T> = Set<T, Sorted>;

#[derive(Clone, Hash, PartialEq, PartialOrd, Ord)]
struct Set<T, S>(Table<T, (), S>);

impl<T, S> Set<T, S> {
    fn new() -> Self {
        Set(Table::new())
    }

    fn with_capacity(_capacity: usize) -> Self {
        Set::new()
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

    fn get<Q>(&self, item: &Q) -> Option<&T>
    where
        T: LooksLike<Q>,
    {
        Some(self.0.get_key_value(item)?.0)
    }

    fn take<Q>(&mut self, item: &Q) -> Option<T>
    where
        T: LooksLike<Q>,
    {
        Some(self.0.remove_entry(item)?.0)
    }

    fn retain<F: FnMut(&T) -> bool>(&mut self, mut test: F) {
        self.0.retain(|item, _| test(item));
    }

    fn drain(&mut self) -> IntoIter<T> {
        take(self).into_iter()
    }

    fn is_subset(&self, other: &Self) -> bool {
        self.iter().all(|item| other.contains(item))
    }

    fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    fn is_disjoint(&self, other: &Self) -> bool {
        !self.iter().any(|item| other.contains(item))
    }

    fn union(&self, other: &Self) -> IntoIter<&T> {
        self.0.index.arranged(self.iter().chain(other.difference(self)).collect())
    }

    fn symmetric_difference(&self, other: &Self) -> IntoIter<&T> {
        self.0.index.arranged(self.difference(other).chain(other.difference(self)).collect())
    }

    fn iter(&self) -> Keys<T, ()> {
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
        self.0.into_keys()
    }
}

impl<T, S> IntoIterator for &Set<T, S> {
    type Item = &T;
    type IntoIter = Keys<T, ()>;

    fn into_iter(self) -> Keys<T, ()> {
        self.iter()
    }
}

impl<T, S> Debug for Set<T, S> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.debug_set().entries(self).finish()
    }
}

impl<T, S> BitOr<&Set<T, S>> for &Set<T, S> {
    type Output = Set<T, S>;

    fn bitor(self, other: &Set<T, S>) -> Set<T, S> {
        self.union(other).cloned().collect()
    }
}

impl<T, S> BitAnd<&Set<T, S>> for &Set<T, S> {
    type Output = Set<T, S>;

    fn bitand(self, other: &Set<T, S>) -> Set<T, S> {
        self.intersection(other).cloned().collect()
    }
}

impl<T, S> BitXor<&Set<T, S>> for &Set<T, S> {
    type Output = Set<T, S>;

    fn bitxor(self, other: &Set<T, S>) -> Set<T, S> {
        self.symmetric_difference(other).cloned().collect()
    }
}

impl<T, S> Sub<&Set<T, S>> for &Set<T, S> {
    type Output = Set<T, S>;

    fn sub(self, other: &Set<T, S>) -> Set<T, S> {
        self.difference(other).cloned().collect()
    }
}
