//! `Vec`.

struct Vec<T> {
    /// Null until there is any capacity.
    items: Buffer<T>,
    length: usize,
    capacity: usize,
}

/// `vec![a, b, c]`
fn list_of<T, const N: usize>(items: [T; N]) -> Vec<T> {
    Vec { items: reinterpret(&items), length: N, capacity: N }
}

/// `vec![item; count]`
fn repeat_list<T>(item: T, count: usize) -> Vec<T> {
    let items: Buffer<T> = allocate(count);
    for index in 0..count {
        *items.slot(index) = Clone::clone(&item);
    }
    Vec { items, length: count, capacity: count }
}

impl<T> Vec<T> {
    fn new() -> Self {
        Vec { items: no_buffer(), length: 0, capacity: 0 }
    }

    fn with_capacity(capacity: usize) -> Self {
        Vec { items: allocate(capacity), length: 0, capacity }
    }

    #[internal]
    fn reallocate(&mut self, capacity: usize) {
        let items: Buffer<T> = allocate(capacity);
        for index in 0..self.length {
            *items.slot(index) = self.items.read(index);
        }
        self.items = items;
        self.capacity = capacity;
    }

    fn reserve(&mut self, more: usize) {
        if self.length + more > self.capacity {
            self.reallocate((self.length + more).max(self.capacity * 2));
        }
    }

    #[internal]
    fn into_array<const N: usize>(mut self) -> [T; N] {
        self.reallocate(N);
        reinterpret(self.items)
    }

    fn len(&self) -> usize {
        self.length
    }

    fn as_slice(&self) -> &[T] {
        self
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    fn push(&mut self, item: T) {
        if self.length == self.capacity {
            self.reallocate(self.capacity * 2 + 4);
        }
        *self.items.slot(self.length) = item;
        self.length += 1;
    }

    fn pop(&mut self) -> Option<T> {
        if self.length == 0 {
            return None;
        }
        self.length -= 1;
        Some(self.items.read(self.length))
    }

    fn insert(&mut self, index: usize, item: T) {
        if index > self.length {
            panic!("insertion index (is {index}) should be <= len (is {})", self.length);
        }
        self.push(item);
        for to in (index + 1..self.length).rev() {
            *self.items.slot(to) = self.items.read(to - 1);
        }
        *self.items.slot(index) = item;
    }

    fn remove(&mut self, index: usize) -> T {
        if index >= self.length {
            panic!("removal index (is {index}) should be < len (is {})", self.length);
        }
        let item = self.items.read(index);
        self.close_gap(index..index + 1);
        item
    }

    #[internal]
    fn close_gap(&mut self, gap: Range<usize>) {
        self.length -= gap.end - gap.start;
        for to in gap.start..self.length {
            *self.items.slot(to) = self.items.read(to + gap.end - gap.start);
        }
    }

    fn swap_remove(&mut self, index: usize) -> T {
        if index >= self.length {
            panic!("swap_remove index (is {index}) should be < len (is {})", self.length);
        }
        self.swap(index, self.length - 1);
        self.pop().unwrap()
    }

    fn drain<R: Positions<usize>>(&mut self, range: R) -> IntoIter<T> {
        let range = range.within(self.length).checked(self.length);
        let drained: Vec<T> = IntoIter::over(self.view().part(range)).collect();
        self.close_gap(range);
        drained.into_iter()
    }

    fn splice<R: Positions<usize>, I: IntoIterator<Item = T>>(
        &mut self,
        range: R,
        items: I,
    ) -> IntoIter<T> {
        let range = range.within(self.length).checked(self.length);
        let (rest, removed) = (self.drain(range.end..), self.drain(range.start..));
        self.extend(items);
        self.extend(rest);
        removed
    }

    fn split_off(&mut self, start: usize) -> Self {
        self.drain(start..).collect()
    }

    fn append(&mut self, other: &mut Self) {
        self.extend(take(other));
    }

    fn extend_from_slice(&mut self, items: &[T]) {
        for item in items {
            self.push(Clone::clone(item));
        }
    }

    fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    fn clear(&mut self) {
        self.length = 0;
    }

    fn resize(&mut self, length: usize, item: T) {
        while self.length < length {
            self.push(Clone::clone(&item));
        }
        self.length = length;
    }

    fn resize_with<F: FnMut() -> T>(&mut self, length: usize, mut make: F) {
        while self.length < length {
            self.push(make());
        }
        self.length = length;
    }

    fn shrink_to_fit(&mut self) {
        self.reallocate(self.length);
    }

    fn retain<F: FnMut(&T) -> bool>(&mut self, test: F) {
        *self = take(self).into_iter().filter(test).collect();
    }

    fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut test: F) {
        *self =
            take(self).into_iter().filter_map(|mut item| test(&mut item).then_some(item)).collect();
    }

    fn dedup_by<F: FnMut(&mut T, &mut T) -> bool>(&mut self, mut is_repeat: F) {
        for mut item in take(self) {
            if !self.last_mut().is_some_and(|last| is_repeat(&mut item, last)) {
                self.push(item);
            }
        }
    }

    fn dedup_by_key<K, F: FnMut(&mut T) -> K>(&mut self, mut key: F) {
        self.dedup_by(|item, last| key(item) == key(last));
    }

    fn dedup(&mut self) {
        self.dedup_by(|item, last| *item == *last);
    }
}

impl<T> Deref for Vec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        View { items: self.items, start: 0, length: self.length }.shared()
    }
}

impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        View { items: self.items, start: 0, length: self.length }.exclusive()
    }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Self {
        self.to_vec()
    }
}

impl<T> Default for Vec<T> {
    fn default() -> Self {
        Vec::new()
    }
}

impl<T> LooksLike<[T]> for Vec<T> {
    fn as_key(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> From<[T; N]> for Vec<T> {
    fn from(items: [T; N]) -> Self {
        list_of(items)
    }
}

impl<T> From<&[T]> for Vec<T> {
    fn from(items: &[T]) -> Self {
        items.to_vec()
    }
}

impl<T, const N: usize> From<&[T; N]> for Vec<T> {
    fn from(items: &[T; N]) -> Self {
        items.to_vec()
    }
}

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}

impl<T: Sized> Extend<&T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        for item in items {
            self.push(*item);
        }
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Vec::new();
        for item in items {
            list.push(item);
        }
        list
    }
}
