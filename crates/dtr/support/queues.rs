//! `VecDeque` and `BinaryHeap`.

/// The items are always in one piece, with spare room before them.
struct VecDeque<T> {
    all: Vec<T>,
    /// How many of `all` are only room.
    start: usize,
}

impl<T> VecDeque<T> {
    fn new() -> Self {
        VecDeque { all: Vec::new(), start: 0 }
    }

    fn with_capacity(_capacity: usize) -> Self {
        VecDeque::new()
    }

    /// Moves the items so that there is this much room before them.
    #[internal]
    fn leave_room(&mut self, room: usize) {
        let mut all = Vec::with_capacity(room + self.len() * 2);
        all.length = room;
        all.extend(IntoIter::<T>::over(self.view()));
        *self = VecDeque { all, start: room };
    }

    fn push_back(&mut self, item: T) {
        if self.start > 4 * self.len() + 16 {
            self.leave_room(self.len());
        }
        self.all.push(item);
    }

    fn push_front(&mut self, item: T) {
        if self.start == 0 {
            self.leave_room(self.len() + 4);
        }
        self.start -= 1;
        self.all[self.start] = item;
    }

    fn pop_back(&mut self) -> Option<T> {
        if self.is_empty() { None } else { self.all.pop() }
    }

    fn pop_front(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        self.start += 1;
        Some(self.all.items.read(self.start - 1))
    }

    fn front(&self) -> Option<&T> {
        self.first()
    }

    fn back(&self) -> Option<&T> {
        self.last()
    }

    fn front_mut(&mut self) -> Option<&mut T> {
        self.first_mut()
    }

    fn back_mut(&mut self) -> Option<&mut T> {
        self.last_mut()
    }

    fn make_contiguous(&mut self) -> &mut [T] {
        self
    }

    fn insert(&mut self, index: usize, item: T) {
        if index > self.len() {
            fail("index out of bounds");
        }
        self.all.insert(self.start + index, item);
    }

    fn remove(&mut self, index: usize) -> Option<T> {
        (index < self.len()).then(|| self.all.remove(self.start + index))
    }

    fn drain<R: Positions<usize>>(&mut self, range: R) -> IntoIter<T> {
        let Range { start, end } = range.within(self.len()).checked(self.len());
        self.all.drain(self.start + start..self.start + end)
    }

    fn append(&mut self, other: &mut Self) {
        self.extend(take(other));
    }

    fn retain<F: FnMut(&T) -> bool>(&mut self, test: F) {
        *self = take(self).into_iter().filter(test).collect();
    }

    fn truncate(&mut self, length: usize) {
        self.all.truncate(self.start.saturating_add(length));
    }

    fn clear(&mut self) {
        *self = VecDeque::new();
    }
}

type LinkedList<T> = VecDeque<T>;

impl<T> From<VecDeque<T>> for Vec<T> {
    fn from(items: VecDeque<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T> Sequence for VecDeque<T> {
    type Element = T;
}

impl<T> Deref for VecDeque<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.all.view().part(self.start..self.all.length).shared()
    }
}

impl<T> DerefMut for VecDeque<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view().exclusive()
    }
}

impl<T> Clone for VecDeque<T> {
    fn clone(&self) -> Self {
        VecDeque { all: self.to_vec(), start: 0 }
    }
}

impl<T> Collection for VecDeque<T> {
    type Member = T;

    fn admit(&mut self, item: T) {
        self.push_back(item);
    }
}

#[derive(Clone)]
struct BinaryHeap<T> {
    /// No item is greater than its parent.
    items: Vec<T>,
}

impl<T> BinaryHeap<T> {
    fn new() -> Self {
        BinaryHeap { items: Vec::new() }
    }

    fn with_capacity(capacity: usize) -> Self {
        BinaryHeap { items: Vec::with_capacity(capacity) }
    }

    fn len(&self) -> usize {
        self.items.len()
    }

    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    fn peek(&self) -> Option<&T> {
        self.items.first()
    }

    fn push(&mut self, item: T) {
        self.items.push(item);
        self.rise(self.len() - 1);
    }

    /// The last item sinks to the bottom and rises again, so that equal items leave as in `std`.
    fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let greatest = self.items.swap_remove(0);
        let mut position = 0;
        while position * 2 + 1 < self.len() {
            let left = position * 2 + 1;
            let child =
                left + (left + 1 < self.len() && self.items[left] <= self.items[left + 1]) as usize;
            self.items.swap(position, child);
            position = child;
        }
        self.rise(position);
        Some(greatest)
    }

    #[internal]
    fn rise(&mut self, mut position: usize) {
        while position > 0 && !(self.items[position] <= self.items[(position - 1) / 2]) {
            self.items.swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
    }

    fn clear(&mut self) {
        self.items.clear();
    }

    fn iter(&self) -> Iter<T> {
        self.items.iter()
    }

    fn into_vec(self) -> Vec<T> {
        self.items
    }

    fn into_sorted_vec(mut self) -> Vec<T> {
        self.items.sort();
        self.items
    }
}

impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        self.items.into_iter()
    }
}

impl<T> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Debug::fmt(&self.items, f)
    }
}

impl<T> Collection for BinaryHeap<T> {
    type Member = T;

    fn admit(&mut self, item: T) {
        self.push(item);
    }
}

/// What is built by starting with `new` and adding items one by one.
trait Collection {
    type Member;
    fn admit(&mut self, item: Self::Member);
}

impl<C: Collection> Default for C {
    fn default() -> C {
        C::new()
    }
}

impl<T: Sized> Extend<&T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        IntoIterator::into_iter(items).for_each(|item| self.admit(*item));
    }
}

impl<T: Sized, S> Extend<&T> for Set<T, S> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        IntoIterator::into_iter(items).for_each(|item| self.admit(*item));
    }
}

impl<T, C: Collection<Member = T>> Extend<T> for C {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.admit(item);
        }
    }
}

impl<T, C: Collection<Member = T>> FromIterator<T> for C {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> C {
        let mut collection = C::new();
        collection.extend(items);
        collection
    }
}

impl<T, C: Collection<Member = T>, const N: usize> From<[T; N]> for C {
    fn from(items: [T; N]) -> C {
        C::from_iter(items)
    }
}

impl<T, C: Collection<Member = T>> From<Vec<T>> for C {
    fn from(items: Vec<T>) -> C {
        C::from_iter(items)
    }
}
