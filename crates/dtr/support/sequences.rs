//! What slices, arrays and vectors share: iteration, comparison and joining.

/// Goes through a buffer from both ends, giving each item as `A` says.
struct Cursor<T, A> {
    items: Buffer<T>,
    front: usize,
    back: usize,
}

type Iter<T> = Cursor<T, ByReference>;
type IterMut<T> = Cursor<T, ByMutableReference>;
type IntoIter<T> = Cursor<T, ByValue>;

struct ByReference;
struct ByMutableReference;
struct ByValue;

trait Access<T> {
    type Given;
    fn fetch(items: Buffer<T>, index: usize) -> Self::Given;
}

impl<T> Access<T> for ByReference {
    type Given = &T;

    #[il("conv.u; ldelem {T}")]
    fn fetch(items: Buffer<T>, index: usize) -> &T;
}

impl<T> Access<T> for ByMutableReference {
    type Given = &mut T;

    #[il("conv.u; ldelema {T}")]
    fn fetch(items: Buffer<T>, index: usize) -> &mut T;
}

impl<T> Access<T> for ByValue {
    type Given = T;

    #[il("conv.u; ldelem {T}")]
    fn fetch(items: Buffer<T>, index: usize) -> T;
}

impl<T, A> Cursor<T, A> {
    fn over(view: View<T>) -> Self {
        Cursor { items: view.items, front: view.start, back: view.start + view.length }
    }

    fn as_slice(&self) -> &[T] {
        View { items: self.items, start: self.front, length: self.len() }.shared()
    }
}

impl<T> Clone for Cursor<T, ByReference> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Clone for Cursor<T, ByValue> {
    fn clone(&self) -> Self {
        self.as_slice().to_vec().into_iter()
    }
}

impl<T, A: Access<T>> Iterator for Cursor<T, A> {
    type Item = A::Given;

    fn next(&mut self) -> Option<A::Given> {
        if self.front == self.back {
            return None;
        }
        self.front += 1;
        Some(A::fetch(self.items, self.front - 1))
    }

    fn nth(&mut self, skipped: usize) -> Option<A::Given> {
        self.front += skipped.min(self.len());
        self.next()
    }
}

impl<T, A: Access<T>> DoubleEndedIterator for Cursor<T, A> {
    fn next_back(&mut self) -> Option<A::Given> {
        if self.front == self.back {
            return None;
        }
        self.back -= 1;
        Some(A::fetch(self.items, self.back))
    }
}

impl<T, A> ExactSizeIterator for Cursor<T, A> {
    fn len(&self) -> usize {
        self.back - self.front
    }
}

/// A slice, an array or a vector.
trait Sequence {
    type Element;
}

impl<T> Sequence for [T] {
    type Element = T;
}

impl<T, const N: usize> Sequence for [T; N] {
    type Element = T;
}

impl<T> Sequence for Vec<T> {
    type Element = T;
}

impl<S: Sequence> IntoIterator for S {
    type Item = S::Element;
    type IntoIter = IntoIter<S::Element>;

    fn into_iter(self) -> Self::IntoIter {
        Cursor::over(self.view())
    }
}

impl<S: Sequence> IntoIterator for &S {
    type Item = &S::Element;
    type IntoIter = Iter<S::Element>;

    fn into_iter(self) -> Self::IntoIter {
        Cursor::over(self.view())
    }
}

impl<S: Sequence> IntoIterator for &mut S {
    type Item = &mut S::Element;
    type IntoIter = IterMut<S::Element>;

    fn into_iter(self) -> Self::IntoIter {
        Cursor::over(self.view())
    }
}

impl<S: Sequence> AsRef<[S::Element]> for S {
    fn as_ref(&self) -> &[S::Element] {
        self
    }
}

impl<A: Sequence, B: Sequence> PartialEq<B> for A
where
    A::Element: PartialEq<B::Element>,
{
    fn eq(&self, other: &B) -> bool {
        let (a, b) = (self.view(), other.view());
        if a.length != b.length {
            return false;
        }
        for index in 0..a.length {
            if *a.items.peek(a.start + index) != *b.items.peek(b.start + index) {
                return false;
            }
        }
        true
    }
}

impl<A: Sequence + PartialEq<B>, B: Sequence> PartialEq<&B> for A {
    fn eq(&self, other: &&B) -> bool {
        *self == **other
    }
}

impl<A: Sequence + PartialEq<B>, B: Sequence> PartialEq<B> for &A {
    fn eq(&self, other: &B) -> bool {
        **self == *other
    }
}

impl<S: Sequence> PartialOrd for S {
    fn partial_cmp(&self, other: &S) -> Option<Ordering> {
        let mut orders = self.iter().zip(other).map(|(a, b)| PartialOrd::partial_cmp(a, b));
        orders
            .find(|order| *order != Some(Ordering::Equal))
            .unwrap_or(Some(self.len().cmp(&other.len())))
    }
}

impl<S: Sequence> Ord for S {
    fn cmp(&self, other: &S) -> Ordering {
        let mut orders = self.iter().zip(other).map(|(a, b)| Ord::cmp(a, b));
        orders.find(|order| !order.is_eq()).unwrap_or(self.len().cmp(&other.len()))
    }
}

impl<S: Sequence> Hash for S {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for item in self {
            Hash::hash(item, state);
        }
    }
}

impl<S: Sequence> Debug for S {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let view = self.view();
        let mut list = f.debug_list();
        for index in view.start..view.start + view.length {
            list.entry(view.items.peek(index));
        }
        list.finish()
    }
}

/// What `join` puts between items of type `T`.
trait Separator<T> {
    type Joined;
    fn between(self, items: &[T]) -> Self::Joined;
}

impl<T, S: Text> Separator<T> for &S {
    type Joined = String;

    fn between(self, items: &[T]) -> String {
        let mut joined = String::new();
        for (position, item) in items.iter().enumerate() {
            joined.push_str(if position > 0 { self } else { "" });
            joined.push_str(item);
        }
        joined
    }
}

impl<S: Sequence<Element = T>, T> Separator<S> for &T {
    type Joined = Vec<T>;

    fn between(self, items: &[S]) -> Vec<T> {
        let mut joined = Vec::new();
        for (position, item) in items.iter().enumerate() {
            joined.extend((position > 0).then(|| Clone::clone(self)));
            joined.extend_from_slice(item);
        }
        joined
    }
}

/// What `concat` makes of items of this type.
trait Concatenated {
    type Whole;
}

impl<S: Text> Concatenated for S {
    type Whole = String;
}

impl<S: Sequence> Concatenated for S {
    type Whole = Vec<S::Element>;
}

impl<S: Concatenated> Concatenated for &S {
    type Whole = S::Whole;
}

impl<T> [T] {
    fn concat(&self) -> T::Whole {
        let mut whole = T::Whole::default();
        for part in self {
            whole.extend_from_slice(part);
        }
        whole
    }
}
