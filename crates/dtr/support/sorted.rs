//! What only `BTreeMap` and `BTreeSet` can do.

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bound<T> {
    Included(T),
    Excluded(T),
    Unbounded,
}

impl<T> Bound<T> {
    #[internal]
    fn key(&self) -> Option<&T> {
        if let Bound::Included(key) | Bound::Excluded(key) = self { Some(key) } else { None }
    }
}

trait RangeBounds<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>);
}

impl<T> RangeBounds<T> for Range<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        (Bound::Included(self.start), Bound::Excluded(self.end))
    }
}

impl<T> RangeBounds<T> for RangeInclusive<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        (Bound::Included(self.first), Bound::Included(self.last))
    }
}

impl<T> RangeBounds<T> for RangeFrom<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        (Bound::Included(self.start), Bound::Unbounded)
    }
}

impl<T> RangeBounds<T> for RangeTo<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        (Bound::Unbounded, Bound::Excluded(self.end))
    }
}

impl<T> RangeBounds<T> for RangeToInclusive<T> {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        (Bound::Unbounded, Bound::Included(self.end))
    }
}

impl<T> RangeBounds<T> for (Bound<T>, Bound<T>) {
    fn bounds(self) -> (Bound<T>, Bound<T>) {
        self
    }
}

impl<K, V> Table<K, V, Sorted> {
    fn first_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next()
    }

    fn last_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next_back()
    }

    fn pop_first(&mut self) -> Option<(K, V)> {
        if self.is_empty() { None } else { Some(self.entries.remove(0)) }
    }

    fn pop_last(&mut self) -> Option<(K, V)> {
        self.entries.pop()
    }

    fn range<R: RangeBounds<K>>(&self, range: R) -> Pairs<K, V> {
        Pairs(entries_within(&self.entries, range.bounds(), "BTreeMap"))
    }

    fn split_off(&mut self, key: &K) -> Self {
        let start = self.entries.partition_point(|entry| entry.0 < *key);
        Table { entries: self.entries.split_off(start), index: Sorted }
    }
}

fn entries_within<K, V>(
    entries: &[(K, V)],
    bounds: (Bound<K>, Bound<K>),
    collection: &str,
) -> Iter<(K, V)> {
    let ends = bounds.0.key().zip(bounds.1.key()).filter(|_| !entries.is_empty());
    if ends.is_some_and(|(start, end)| start > end) {
        panic!("range start is greater than range end in {collection}");
    } else if ends.is_some() && bounds.0 == bounds.1 && matches!(bounds.0, Bound::Excluded(_)) {
        panic!("range start and end are equal and excluded in {collection}");
    }
    let start = entries.partition_point(|(key, _)| match &bounds.0 {
        Bound::Included(start) => key < start,
        Bound::Excluded(start) => key <= start,
        Bound::Unbounded => false,
    });
    let end = entries.partition_point(|(key, _)| match &bounds.1 {
        Bound::Included(end) => key <= end,
        Bound::Excluded(end) => key < end,
        Bound::Unbounded => true,
    });
    entries[start..end].iter()
}

impl<K, V> Hash for Table<K, V, Sorted> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&self.entries, state);
    }
}

impl<K, V> PartialOrd for Table<K, V, Sorted> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.entries, &other.entries)
    }
}

impl<K, V> Ord for Table<K, V, Sorted> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.entries, &other.entries)
    }
}

impl<T> Set<T, Sorted> {
    fn first(&self) -> Option<&T> {
        self.iter().next()
    }

    fn last(&self) -> Option<&T> {
        self.iter().next_back()
    }

    fn pop_first(&mut self) -> Option<T> {
        Some(self.0.pop_first()?.0)
    }

    fn pop_last(&mut self) -> Option<T> {
        Some(self.0.pop_last()?.0)
    }

    fn range<R: RangeBounds<T>>(&self, range: R) -> Keys<T, ()> {
        Column(entries_within(&self.0.entries, range.bounds(), "BTreeSet"))
    }

    fn split_off(&mut self, item: &T) -> Self {
        Set(self.0.split_off(item))
    }
}
