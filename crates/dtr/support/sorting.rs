//! Sorting slices, and searching sorted ones.

impl<T> [T] {
    fn binary_search(&self, wanted: &T) -> Result<usize, usize> {
        self.binary_search_by(|item| Ord::cmp(item, wanted))
    }

    fn binary_search_by_key<K, F: FnMut(&T) -> K>(
        &self,
        wanted: &K,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|item| Ord::cmp(&key(item), wanted))
    }

    /// Of several equal items it finds the last, as `std` does.
    fn binary_search_by<F: FnMut(&T) -> Ordering>(&self, mut order: F) -> Result<usize, usize> {
        let end = self.partition_point(|item| order(item).is_le());
        if end > 0 && order(&self[end - 1]).is_eq() { Ok(end - 1) } else { Err(end) }
    }

    fn partition_point<F: FnMut(&T) -> bool>(&self, mut is_before: F) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = (low + high) / 2;
            if is_before(&self[middle]) { low = middle + 1 } else { high = middle }
        }
        low
    }

    fn is_sorted(&self) -> bool {
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }

    fn is_sorted_by<F: FnMut(&T, &T) -> bool>(&self, mut is_in_order: F) -> bool {
        self.windows(2).all(|pair| is_in_order(&pair[0], &pair[1]))
    }

    fn is_sorted_by_key<K, F: FnMut(&T) -> K>(&self, key: F) -> bool {
        self.iter().map(key).is_sorted()
    }

    fn sort(&mut self) {
        self.sort_by(Ord::cmp);
    }

    fn sort_unstable(&mut self) {
        self.sort();
    }

    fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut order: F) {
        merge_sort(self, allocate(self.len() / 2), &mut order);
    }

    fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, order: F) {
        self.sort_by(order);
    }

    fn sort_by_key<K, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        self.sort_by(|a, b| Ord::cmp(&key(a), &key(b)));
    }

    fn sort_unstable_by_key<K, F: FnMut(&T) -> K>(&mut self, key: F) {
        self.sort_by_key(key);
    }

    fn sort_by_cached_key<K, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if self.len() < 2 {
            return;
        }
        let mut keyed: Vec<(K, T)> = self.iter().map(|item| (key(item), *item)).collect();
        keyed.sort_by(|a, b| Ord::cmp(&a.0, &b.0));
        for (slot, (_, item)) in self.iter_mut().zip(keyed) {
            *slot = item;
        }
    }

    fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T]) {
        self.sort();
        (&mut self[..index], &mut self[index], &mut self[index + 1..])
    }
}

/// `spare` has room for half of `items`.
fn merge_sort<T, F>(items: &mut [T], spare: Buffer<T>, order: &mut F) {
    let View { items: all, start, length } = items.view();
    let half = length / 2;
    if half == 0 {
        return;
    }
    merge_sort(items.view().part(0..half).exclusive(), spare, order);
    merge_sort(items.view().part(half..length).exclusive(), spare, order);
    for index in 0..half {
        *spare.slot(index) = all.read(start + index);
    }
    let (mut left, mut right) = (0, half);
    while left < half {
        let to = start + left + right - half;
        if right < length && order(all.peek(start + right), spare.peek(left)).is_lt() {
            *all.slot(to) = all.read(start + right);
            right += 1;
        } else {
            *all.slot(to) = spare.read(left);
            left += 1;
        }
    }
}
