//! Iterators that are made from other iterators.

#[derive(Clone)]
struct Rev<I>(I);

impl<I: Iterator> Iterator for Rev<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next_back()
    }

    fn nth(&mut self, skipped: usize) -> Option<I::Item> {
        self.0.nth_back(skipped)
    }
}

impl<I: Iterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I> ExactSizeIterator for Rev<I> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone)]
struct StepBy<I> {
    inner: I,
    step: usize,
    /// How many items to pass over before the next.
    skipped: usize,
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let skipped = self.skipped;
        self.skipped = self.step - 1;
        self.inner.nth(skipped)
    }
}

impl<I: Iterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let after_next = self.inner.len().checked_sub(self.skipped + 1)?;
        self.inner.nth_back(after_next % self.step)
    }
}

impl<I> ExactSizeIterator for StepBy<I> {
    fn len(&self) -> usize {
        self.inner.len().saturating_sub(self.skipped).div_ceil(self.step)
    }
}

#[derive(Clone)]
struct Enumerate<I> {
    inner: I,
    count: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);

    fn next(&mut self) -> Option<Self::Item> {
        let Some(item) = self.inner.next() else { return None };
        self.count += 1;
        Some((self.count - 1, item))
    }
}

impl<I: Iterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = self.inner.next_back()?;
        Some((self.count + self.inner.len(), item))
    }
}

impl<I> ExactSizeIterator for Enumerate<I> {
    fn len(&self) -> usize {
        self.inner.len()
    }
}

#[derive(Clone)]
struct Map<I, F> {
    inner: I,
    map: F,
}

impl<U, I: Iterator, F: FnMut(I::Item) -> U> Iterator for Map<I, F> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        if let Some(item) = self.inner.next() { Some((self.map)(item)) } else { None }
    }
}

impl<U, I: Iterator, F: FnMut(I::Item) -> U> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<U> {
        Some((self.map)(self.inner.next_back()?))
    }
}

impl<I, F> ExactSizeIterator for Map<I, F> {
    fn len(&self) -> usize {
        self.inner.len()
    }
}

#[derive(Clone)]
struct Filter<I, F> {
    inner: I,
    test: F,
}

impl<I: Iterator, F> Iterator for Filter<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.inner.find(&mut self.test)
    }
}

impl<I: Iterator, F> DoubleEndedIterator for Filter<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        Rev(&mut self.inner).find(&mut self.test)
    }
}

#[derive(Clone)]
struct FilterMap<I, F> {
    inner: I,
    map: F,
}

impl<U, I: Iterator, F: FnMut(I::Item) -> Option<U>> Iterator for FilterMap<I, F> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        self.inner.find_map(&mut self.map)
    }
}

impl<U, I: Iterator, F: FnMut(I::Item) -> Option<U>> DoubleEndedIterator for FilterMap<I, F> {
    fn next_back(&mut self) -> Option<U> {
        Rev(&mut self.inner).find_map(&mut self.map)
    }
}

#[derive(Clone)]
struct Cloned<I>(I);

impl<T, I: Iterator<Item = &T>> Iterator for Cloned<I> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next().cloned()
    }
}

impl<T, I: Iterator<Item = &T>> DoubleEndedIterator for Cloned<I> {
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back().cloned()
    }
}

impl<I> ExactSizeIterator for Cloned<I> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone)]
struct Zip<A, B>(A, B);

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);

    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.1.next()?))
    }
}

impl<A: Iterator, B: Iterator> DoubleEndedIterator for Zip<A, B> {
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let length = self.len();
        Some((self.0.nth_back(self.0.len() - length)?, self.1.nth_back(self.1.len() - length)?))
    }
}

impl<A, B> ExactSizeIterator for Zip<A, B> {
    fn len(&self) -> usize {
        self.0.len().min(self.1.len())
    }
}

#[derive(Clone)]
struct Chain<A, B>(Option<A>, B);

impl<A: Iterator, B> Iterator for Chain<A, B> {
    type Item = A::Item;

    fn next(&mut self) -> Option<A::Item> {
        if let Some(item) = self.0.as_mut().and_then(Iterator::next) {
            return Some(item);
        }
        self.0 = None;
        self.1.next()
    }
}

impl<A: Iterator, B> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        self.1.next_back().or_else(|| self.0.as_mut()?.next_back())
    }
}

#[derive(Clone)]
struct Take<I> {
    inner: I,
    count: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.count = self.count.checked_sub(1)?;
        self.inner.next()
    }
}

impl<I: Iterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let beyond = self.inner.len().saturating_sub(self.count);
        self.count = self.count.checked_sub(1)?;
        self.inner.nth_back(beyond)
    }
}

impl<I> ExactSizeIterator for Take<I> {
    fn len(&self) -> usize {
        self.inner.len().min(self.count)
    }
}

#[derive(Clone)]
struct Skip<I> {
    inner: I,
    count: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.inner.nth(replace(&mut self.count, 0))
    }
}

impl<I: Iterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.len() > 0 { self.inner.next_back() } else { None }
    }
}

impl<I> ExactSizeIterator for Skip<I> {
    fn len(&self) -> usize {
        self.inner.len().saturating_sub(self.count)
    }
}

#[derive(Clone)]
struct TakeWhile<I, F> {
    inner: I,
    test: F,
    is_over: bool,
}

impl<I: Iterator, F> Iterator for TakeWhile<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.is_over {
            return None;
        }
        let item = self.inner.next()?;
        self.is_over = !(self.test)(&item);
        if self.is_over { None } else { Some(item) }
    }
}

#[derive(Clone)]
struct SkipWhile<I, F> {
    inner: I,
    test: F,
    is_over: bool,
}

impl<I: Iterator, F> Iterator for SkipWhile<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            let item = self.inner.next()?;
            self.is_over = self.is_over || !(self.test)(&item);
            if self.is_over {
                return Some(item);
            }
        }
    }
}

#[derive(Clone)]
struct MapWhile<I, F> {
    inner: I,
    map: F,
}

impl<U, I: Iterator, F: FnMut(I::Item) -> Option<U>> Iterator for MapWhile<I, F> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        (self.map)(self.inner.next()?)
    }
}

#[derive(Clone)]
struct Inspect<I, F> {
    inner: I,
    visit: F,
}

impl<I: Iterator, F> Iterator for Inspect<I, F> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.inner.next().inspect(&mut self.visit)
    }
}

impl<I: Iterator, F> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.inner.next_back().inspect(&mut self.visit)
    }
}

struct Scan<I, S, F> {
    inner: I,
    state: S,
    step: F,
}

impl<U, S, I: Iterator, F: FnMut(&mut S, I::Item) -> Option<U>> Iterator for Scan<I, S, F> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        (self.step)(&mut self.state, self.inner.next()?)
    }
}

#[derive(Clone)]
struct Flatten<O, I> {
    outer: O,
    front: Option<I>,
    back: Option<I>,
}

impl<O, I: Iterator> Iterator for Flatten<O, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        loop {
            if let Some(item) = self.front.as_mut().and_then(Iterator::next) {
                return Some(item);
            }
            let Some(next) = self.outer.next() else { return self.back.as_mut()?.next() };
            self.front = Some(IntoIterator::into_iter(next));
        }
    }
}

impl<O, I: Iterator> DoubleEndedIterator for Flatten<O, I> {
    fn next_back(&mut self) -> Option<I::Item> {
        loop {
            if let Some(item) = self.back.as_mut().and_then(DoubleEndedIterator::next_back) {
                return Some(item);
            }
            let Some(next) = self.outer.next_back() else {
                return self.front.as_mut()?.next_back();
            };
            self.back = Some(IntoIterator::into_iter(next));
        }
    }
}

#[derive(Clone)]
struct Peekable<I: Iterator> {
    inner: I,
    peeked: Option<Option<I::Item>>,
}

impl<I: Iterator> Peekable<I> {
    fn peek(&mut self) -> Option<&I::Item> {
        self.peeked.get_or_insert_with(|| self.inner.next()).as_ref()
    }

    fn peek_mut(&mut self) -> Option<&mut I::Item> {
        self.peeked.get_or_insert_with(|| self.inner.next()).as_mut()
    }

    fn next_if_eq(&mut self, wanted: &I::Item) -> Option<I::Item> {
        self.next_if(|item| *item == *wanted)
    }

    fn next_if<F: FnOnce(&I::Item) -> bool>(&mut self, test: F) -> Option<I::Item> {
        if test(self.peek()?) { self.next() } else { None }
    }
}

impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.peeked.take().unwrap_or_else(|| self.inner.next())
    }
}

#[derive(Clone)]
struct Cycle<I> {
    first: I,
    current: I,
}

impl<I: Iterator> Iterator for Cycle<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.current.next().or_else(|| {
            self.current = Clone::clone(&self.first);
            self.current.next()
        })
    }
}
