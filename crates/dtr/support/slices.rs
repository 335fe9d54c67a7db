//! Slices.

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
    #[internal]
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

    fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.first_mut()?, &mut self[1..]))
    }

    fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.last_mut()?, &mut self[..self.len() - 1]))
    }

    fn split<F: FnMut(&T) -> bool>(&self, mut is_separator: F) -> IntoIter<&[T]> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for end in (0..self.len()).filter(|&index| is_separator(&self[index])) {
            parts.push(&self[replace(&mut start, end + 1)..end]);
        }
        parts.push(&self[start..]);
        parts.into_iter()
    }

    fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, mut belongs: F) -> IntoIter<&[T]> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for end in 1..=self.len() {
            if end == self.len() || !belongs(&self[end - 1], &self[end]) {
                parts.push(&self[replace(&mut start, end)..end]);
            }
        }
        parts.into_iter()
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

    fn chunks_mut(&mut self, size: usize) -> PartsMut<T> {
        PartsMut(self.chunks(size))
    }

    fn chunks_exact_mut(&mut self, size: usize) -> PartsMut<T> {
        PartsMut(self.chunks_exact(size))
    }

    fn rchunks(&self, size: usize) -> IntoIter<&[T]> {
        let ends = self.chunks(size).starts.map(|skipped| self.len() - skipped);
        ends.map(|end| &self[end.saturating_sub(size)..end]).gathered()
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

    fn strip_prefix(&self, prefix: &[T]) -> Option<&[T]> {
        self.starts_with(prefix).then(|| &self[prefix.len()..])
    }

    fn strip_suffix(&self, suffix: &[T]) -> Option<&[T]> {
        self.ends_with(suffix).then(|| &self[..self.len() - suffix.len()])
    }

    fn repeat(&self, count: usize) -> Vec<T> {
        (0..count).flat_map(|_| self).cloned().collect()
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

    fn fill_with<F: FnMut() -> T>(&mut self, mut make: F) {
        for item in self {
            *item = make();
        }
    }

    fn clone_from_slice(&mut self, source: &[T]) {
        if source.len() != self.len() {
            fail("destination and source slices have different lengths");
        }
        self.copy_from_slice(&source.to_vec());
    }

    fn copy_within<R: Positions<usize>>(&mut self, source: R, start: usize) {
        let copy = self[source].to_vec();
        if start > self.len() - copy.len() {
            fail("dest is out of bounds");
        }
        self[start..start + copy.len()].copy_from_slice(&copy);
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

struct PartsMut<T>(Parts<T>);

impl<T> Iterator for PartsMut<T> {
    type Item = &mut [T];

    fn next(&mut self) -> Option<&mut [T]> {
        Some(self.0.next()?.view().exclusive())
    }
}

impl<T> DoubleEndedIterator for PartsMut<T> {
    fn next_back(&mut self) -> Option<&mut [T]> {
        Some(self.0.next_back()?.view().exclusive())
    }
}

impl<T> ExactSizeIterator for PartsMut<T> {
    fn len(&self) -> usize {
        self.0.len()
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
