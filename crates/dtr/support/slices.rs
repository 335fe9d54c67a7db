//! Slices and arrays.

/// What a slice is held as, and a reference to one.
struct View<T> {
    items: Buffer<T>,
    start: usize,
    length: usize,
}

impl<T> Clone for View<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> View<T> {
    #[il("")]
    fn shared(self) -> &[T];

    #[il("")]
    fn exclusive(self) -> &mut [T];

    /// `range` is known to fit.
    fn part(self, range: Range<usize>) -> Self {
        View { items: self.items, start: self.start + range.start, length: range.end - range.start }
    }
}

impl<T> [T] {
    #[il("")]
    fn view(&self) -> View<T>;

    fn len(&self) -> usize {
        self.view().length
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn get<I: SliceIndex<T>>(&self, index: I) -> Option<&I::Found> {
        if index.fits_in(self.view()) { Some(index.select(self.view())) } else { None }
    }

    fn get_mut<I: SliceIndex<T>>(&mut self, index: I) -> Option<&mut I::Found> {
        if index.fits_in(self.view()) { Some(index.select_mut(self.view())) } else { None }
    }

    fn first(&self) -> Option<&T> {
        self.get(0)
    }

    fn last(&self) -> Option<&T> {
        self.get(self.len() - 1)
    }

    fn first_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    fn last_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len() - 1)
    }

    fn split_first(&self) -> Option<(&T, &[T])> {
        Some((self.first()?, &self[1..]))
    }

    fn split_last(&self) -> Option<(&T, &[T])> {
        Some((self.last()?, &self[..self.len() - 1]))
    }

    fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        if middle > self.len() { fail("mid > len") } else { (&self[..middle], &self[middle..]) }
    }

    fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        let (left, right) = self.split_at(middle);
        (left.view().exclusive(), right.view().exclusive())
    }

    fn iter(&self) -> Iter<T> {
        Cursor::over(self.view())
    }

    fn iter_mut(&mut self) -> IterMut<T> {
        Cursor::over(self.view())
    }

    fn windows(&self, size: usize) -> Parts<T> {
        if size == 0 {
            fail("window size must be non-zero");
        }
        Parts { whole: self, starts: (0..self.len().saturating_sub(size - 1)).step_by(1), size }
    }

    fn chunks(&self, size: usize) -> Parts<T> {
        if size == 0 {
            fail("chunk size must be non-zero");
        }
        Parts { whole: self, starts: (0..self.len()).step_by(size), size }
    }

    fn chunks_exact(&self, size: usize) -> Parts<T> {
        self[..self.len() - self.len() % size.max(1)].chunks(size)
    }

    fn chunks_mut(&mut self, size: usize) -> impl Iterator<Item = &mut [T]> {
        self.chunks(size).map(|chunk| chunk.view().exclusive())
    }

    fn contains(&self, wanted: &T) -> bool {
        let view = self.view();
        for index in view.start..view.start + view.length {
            if *view.items.peek(index) == *wanted {
                return true;
            }
        }
        false
    }

    fn starts_with(&self, prefix: &[T]) -> bool {
        prefix.len() <= self.len() && self[..prefix.len()] == *prefix
    }

    fn ends_with(&self, suffix: &[T]) -> bool {
        suffix.len() <= self.len() && self[self.len() - suffix.len()..] == *suffix
    }

    fn to_vec(&self) -> Vec<T> {
        let mut copy = Vec::with_capacity(self.len());
        copy.extend_from_slice(self);
        copy
    }

    fn join<S: Separator<T>>(&self, separator: S) -> S::Joined {
        separator.between(self)
    }

    fn swap(&mut self, a: usize, b: usize) {
        swap(&mut self[a], &mut self[b]);
    }

    fn reverse(&mut self) {
        for index in 0..self.len() / 2 {
            self.swap(index, self.len() - 1 - index);
        }
    }

    fn rotate_left(&mut self, count: usize) {
        self[..count].reverse();
        self[count..].reverse();
        self.reverse();
    }

    fn rotate_right(&mut self, count: usize) {
        self.rotate_left(self.len() - count);
    }

    fn fill(&mut self, value: T) {
        for item in self {
            *item = Clone::clone(&value);
        }
    }

    fn copy_from_slice(&mut self, source: &[T]) {
        let (from, to) = (source.len(), self.len());
        if from != to {
            panic!(
                "copy_from_slice: source slice length ({from}) does not match destination slice length ({to})"
            );
        }
        for index in 0..to {
            self[index] = source[index];
        }
    }

    fn binary_search(&self, wanted: &T) -> Result<usize, usize> {
        self.binary_search_by(|item| Ord::cmp(item, wanted))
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
}

/// Windows or chunks.
#[derive(Clone)]
struct Parts<T> {
    whole: &[T],
    starts: StepBy<Range<usize>>,
    size: usize,
}

impl<T> Parts<T> {
    fn at(&self, start: usize) -> &[T] {
        &self.whole[start..][..self.size.min(self.whole.len() - start)]
    }
}

impl<T> Iterator for Parts<T> {
    type Item = &[T];

    fn next(&mut self) -> Option<&[T]> {
        self.starts.next().map(|start| self.at(start))
    }
}

impl<T> DoubleEndedIterator for Parts<T> {
    fn next_back(&mut self) -> Option<&[T]> {
        self.starts.next_back().map(|start| self.at(start))
    }
}

impl<T> ExactSizeIterator for Parts<T> {
    fn len(&self) -> usize {
        self.starts.len()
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

/// A position or a range. Selecting panics unless it fits.
trait SliceIndex<T> {
    type Found;
    fn fits_in(self, view: View<T>) -> bool;
    fn select(self, view: View<T>) -> &Self::Found;
    fn select_mut(self, view: View<T>) -> &mut Self::Found;
}

impl<T> SliceIndex<T> for usize {
    type Found = T;

    fn fits_in(self, view: View<T>) -> bool {
        self < view.length
    }

    fn select(self, view: View<T>) -> &T {
        if self < view.length {
            view.items.peek(view.start + self)
        } else {
            fail_out_of_bounds(view.length, self)
        }
    }

    fn select_mut(self, view: View<T>) -> &mut T {
        if self < view.length {
            view.items.slot(view.start + self)
        } else {
            fail_out_of_bounds(view.length, self)
        }
    }
}

impl<T, R: Positions<usize>> SliceIndex<T> for R {
    type Found = [T];

    fn fits_in(self, view: View<T>) -> bool {
        self.within(view.length).fits(view.length)
    }

    fn select(self, view: View<T>) -> &[T] {
        view.part(self.within(view.length).checked(view.length)).shared()
    }

    fn select_mut(self, view: View<T>) -> &mut [T] {
        self.select(view).view().exclusive()
    }
}

impl<T, I: SliceIndex<T>> Index<I> for [T] {
    type Output = I::Found;

    fn index(&self, index: I) -> &I::Found {
        index.select(self.view())
    }
}

impl<T, I: SliceIndex<T>> IndexMut<I> for [T] {
    fn index_mut(&mut self, index: I) -> &mut I::Found {
        index.select_mut(self.view())
    }
}

impl<T> ToOwned for [T] {
    type Owned = Vec<T>;

    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl<T, const N: usize> [T; N] {
    fn map<U, F: FnMut(T) -> U>(self, map: F) -> [U; N] {
        let mapped: Vec<U> = self.into_iter().map(map).collect();
        mapped.into_array()
    }

    fn as_slice(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> Deref for [T; N] {
    type Target = [T];

    fn deref(&self) -> &[T] {
        View { items: reinterpret(self), start: 0, length: N }.shared()
    }
}

impl<T, const N: usize> DerefMut for [T; N] {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view().exclusive()
    }
}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self {
        self.to_vec().into_array()
    }
}

impl<T, const N: usize> Default for [T; N] {
    fn default() -> Self {
        [(); N].map(|_| Default::default())
    }
}
