//! Iterators over the entries of a map.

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

impl<K, V> ExactSizeIterator for Pairs<K, V> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

struct PairsMut<K, V>(IterMut<(K, V)>);

impl<K, V> Iterator for PairsMut<K, V> {
    type Item = (&K, &mut V);

    fn next(&mut self) -> Option<(&K, &mut V)> {
        self.0.next().map(|entry| (&entry.0, &mut entry.1))
    }
}

impl<K, V> DoubleEndedIterator for PairsMut<K, V> {
    fn next_back(&mut self) -> Option<(&K, &mut V)> {
        self.0.next_back().map(|entry| (&entry.0, &mut entry.1))
    }
}

struct ValuesMut<K, V>(PairsMut<K, V>);

impl<K, V> Iterator for ValuesMut<K, V> {
    type Item = &mut V;

    fn next(&mut self) -> Option<&mut V> {
        Some(self.0.next()?.1)
    }
}

impl<K, V> DoubleEndedIterator for ValuesMut<K, V> {
    fn next_back(&mut self) -> Option<&mut V> {
        Some(self.0.next_back()?.1)
    }
}

type Keys<K, V> = Column<K, V, OfKeys>;
type Values<K, V> = Column<K, V, OfValues>;

/// Goes through the part of each entry that `P` says.
struct Column<K, V, P>(Iter<(K, V)>);

struct OfKeys;
struct OfValues;

trait Part<K, V> {
    type Shown;
    fn of(entry: &(K, V)) -> &Self::Shown;
}

impl<K, V> Part<K, V> for OfKeys {
    type Shown = K;

    fn of(entry: &(K, V)) -> &K {
        &entry.0
    }
}

impl<K, V> Part<K, V> for OfValues {
    type Shown = V;

    fn of(entry: &(K, V)) -> &V {
        &entry.1
    }
}

impl<K, V, P: Part<K, V>> Iterator for Column<K, V, P> {
    type Item = &P::Shown;

    fn next(&mut self) -> Option<&P::Shown> {
        Some(<P as Part<K, V>>::of(self.0.next()?))
    }
}

impl<K, V, P: Part<K, V>> DoubleEndedIterator for Column<K, V, P> {
    fn next_back(&mut self) -> Option<&P::Shown> {
        Some(<P as Part<K, V>>::of(self.0.next_back()?))
    }
}

impl<K, V, P> ExactSizeIterator for Column<K, V, P> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

impl<K, V, P> Clone for Column<K, V, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V, P> Debug for Column<K, V, P> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.debug_list().entries(*self).finish()
    }
}
