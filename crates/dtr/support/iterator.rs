//! The traits of iteration.

trait IntoIterator {
    type Item;
    type IntoIter;
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;

    #[il("")]
    fn into_iter(self) -> I;
}

trait FromIterator<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self;
}

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(items: I) {
        for () in items {}
    }
}

trait Extend<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I);
}

trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>;

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        for _ in 0..skipped {
            Iterator::next(self)?;
        }
        Iterator::next(self)
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    fn rev(self) -> Rev<Self> {
        Rev(self)
    }

    fn step_by(self, step: usize) -> StepBy<Self> {
        if step == 0 {
            fail("assertion failed: step != 0");
        }
        StepBy { inner: self, step, skipped: 0 }
    }

    fn enumerate(self) -> Enumerate<Self> {
        Enumerate { inner: self, count: 0 }
    }

    fn map<U, F: FnMut(Self::Item) -> U>(self, map: F) -> Map<Self, F> {
        Map { inner: self, map }
    }

    fn filter_map<U, F: FnMut(Self::Item) -> Option<U>>(self, map: F) -> FilterMap<Self, F> {
        FilterMap { inner: self, map }
    }

    fn filter<F: FnMut(&Self::Item) -> bool>(self, test: F) -> Filter<Self, F> {
        Filter { inner: self, test }
    }

    fn copied<T>(self) -> Cloned<Self>
    where
        Self: Iterator<Item = &T>,
    {
        Cloned(self)
    }

    fn cloned<T>(self) -> Cloned<Self>
    where
        Self: Iterator<Item = &T>,
    {
        Cloned(self)
    }

    fn zip<I: IntoIterator>(self, other: I) -> Zip<Self, I::IntoIter> {
        Zip(self, IntoIterator::into_iter(other))
    }

    fn chain<I: IntoIterator<Item = Self::Item>>(self, other: I) -> Chain<Self, I::IntoIter> {
        Chain(Some(self), IntoIterator::into_iter(other))
    }

    fn take(self, count: usize) -> Take<Self> {
        Take { inner: self, count }
    }

    fn skip(self, count: usize) -> Skip<Self> {
        Skip { inner: self, count }
    }

    fn take_while<F: FnMut(&Self::Item) -> bool>(self, test: F) -> TakeWhile<Self, F> {
        TakeWhile { inner: self, test, is_over: false }
    }

    fn skip_while<F: FnMut(&Self::Item) -> bool>(self, test: F) -> SkipWhile<Self, F> {
        SkipWhile { inner: self, test, is_over: false }
    }

    fn scan<S, U, F: FnMut(&mut S, Self::Item) -> Option<U>>(
        self,
        state: S,
        step: F,
    ) -> Scan<Self, S, F> {
        Scan { inner: self, state, step }
    }

    fn map_while<U, F: FnMut(Self::Item) -> Option<U>>(self, map: F) -> MapWhile<Self, F> {
        MapWhile { inner: self, map }
    }

    fn inspect<F: FnMut(&Self::Item)>(self, visit: F) -> Inspect<Self, F> {
        Inspect { inner: self, visit }
    }

    fn fuse(self) -> Chain<Self, Once<Self::Item>> {
        Chain(Some(self), Once(None))
    }

    fn flatten(self) -> Flatten<Self, <Self::Item as IntoIterator>::IntoIter> {
        Flatten { outer: self, front: None, back: None }
    }

    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(
        self,
        map: F,
    ) -> Flatten<Map<Self, F>, U::IntoIter> {
        Flatten { outer: Map { inner: self, map }, front: None, back: None }
    }

    fn peekable(self) -> Peekable<Self> {
        Peekable { inner: self, peeked: None }
    }

    fn cycle(self) -> Cycle<Self> {
        Cycle { first: Clone::clone(&self), current: self }
    }

    fn collect<C: FromIterator<Self::Item>>(self) -> C {
        C::from_iter(self)
    }

    /// The same items, in a type that does not have to be inferred from a function's body.
    fn gathered(self) -> IntoIter<Self::Item> {
        Vec::from_iter(self).into_iter()
    }

    fn partition<C: Extend<Self::Item>, F: FnMut(&Self::Item) -> bool>(
        self,
        mut test: F,
    ) -> (C, C) {
        let (mut passed, mut failed) = (C::default(), C::default());
        for item in self {
            let side = if test(&item) { &mut passed } else { &mut failed };
            Extend::extend(side, Some(item));
        }
        (passed, failed)
    }

    fn unzip<A, B, L: Extend<A>, R: Extend<B>>(self) -> (L, R)
    where
        Self: Iterator<Item = (A, B)>,
    {
        let (mut lefts, mut rights) = (L::default(), R::default());
        for (left, right) in self {
            Extend::extend(&mut lefts, Some(left));
            Extend::extend(&mut rights, Some(right));
        }
        (lefts, rights)
    }

    fn for_each<F: FnMut(Self::Item)>(self, mut visit: F) {
        for item in self {
            visit(item);
        }
    }

    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, mut total: A, mut step: F) -> A {
        for item in self {
            total = step(total, item);
        }
        total
    }

    fn try_fold<A, R: Attempt<Success = A>, F: FnMut(A, Self::Item) -> R>(
        &mut self,
        mut total: A,
        mut step: F,
    ) -> R {
        for item in self {
            total = step(total, item)?;
        }
        R::succeed(total)
    }

    fn try_for_each<R: Attempt<Success = ()>, F: FnMut(Self::Item) -> R>(
        &mut self,
        mut visit: F,
    ) -> R {
        Iterator::try_fold(self, (), |(), item| visit(item))
    }

    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(
        mut self,
        step: F,
    ) -> Option<Self::Item> {
        let first = Iterator::next(&mut self)?;
        Some(Iterator::fold(self, first, step))
    }

    fn count(self) -> usize {
        Iterator::fold(self, 0, |count, _| count + 1)
    }

    fn last(self) -> Option<Self::Item> {
        Iterator::reduce(self, |_, item| item)
    }

    fn sum<S: Sum<Self::Item>>(self) -> S {
        Sum::sum(self)
    }

    fn product<P: Product<Self::Item>>(self) -> P {
        Product::product(self)
    }

    fn max(self) -> Option<Self::Item> {
        Iterator::max_by(self, Ord::cmp)
    }

    fn min(self) -> Option<Self::Item> {
        Iterator::min_by(self, Ord::cmp)
    }

    fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        mut order: F,
    ) -> Option<Self::Item> {
        Iterator::reduce(self, |best, item| if order(&best, &item).is_gt() { best } else { item })
    }

    fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        self,
        mut order: F,
    ) -> Option<Self::Item> {
        Iterator::reduce(self, |best, item| if order(&best, &item).is_gt() { item } else { best })
    }

    fn max_by_key<K, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<Self::Item> {
        let keyed = Iterator::map(self, |item| (key(&item), item));
        Some(keyed.max_by(|a, b| Ord::cmp(&a.0, &b.0))?.1)
    }

    fn min_by_key<K, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<Self::Item> {
        let keyed = Iterator::map(self, |item| (key(&item), item));
        Some(keyed.min_by(|a, b| Ord::cmp(&a.0, &b.0))?.1)
    }

    fn find_map<U, F: FnMut(Self::Item) -> Option<U>>(&mut self, mut map: F) -> Option<U> {
        loop {
            if let Some(found) = map(Iterator::next(self)?) {
                return Some(found);
            }
        }
    }

    fn find<F: FnMut(&Self::Item) -> bool>(&mut self, mut test: F) -> Option<Self::Item> {
        Iterator::find_map(self, |item| if test(&item) { Some(item) } else { None })
    }

    fn position<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> Option<usize> {
        let mut position = 0;
        while !test(Iterator::next(self)?) {
            position += 1;
        }
        Some(position)
    }

    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
        while let Some(item) = Iterator::next(self) {
            if test(item) {
                return true;
            }
        }
        false
    }

    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
        !Iterator::any(self, |item| !test(item))
    }

    fn eq<I: IntoIterator>(mut self, other: I) -> bool {
        let mut other = IntoIterator::into_iter(other);
        loop {
            match (Iterator::next(&mut self), Iterator::next(&mut other)) {
                (Some(a), Some(b)) if a == b => {}
                (a, b) => return a.is_none() && b.is_none(),
            }
        }
    }

    fn ne<I: IntoIterator>(self, other: I) -> bool {
        !Iterator::eq(self, other)
    }

    fn cmp<I: IntoIterator<Item = Self::Item>>(mut self, other: I) -> Ordering {
        let mut other = IntoIterator::into_iter(other);
        loop {
            let (a, b) = (Iterator::next(&mut self), Iterator::next(&mut other));
            let order = Ord::cmp(&a, &b);
            if a.is_none() || order.is_ne() {
                return order;
            }
        }
    }

    fn is_sorted(mut self) -> bool {
        let Some(mut last) = Iterator::next(&mut self) else { return true };
        Iterator::all(&mut self, |item| replace(&mut last, item) <= item)
    }
}

trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, skipped: usize) -> Option<Self::Item> {
        for _ in 0..skipped {
            self.next_back()?;
        }
        self.next_back()
    }

    fn rfind<F: FnMut(&Self::Item) -> bool>(&mut self, test: F) -> Option<Self::Item> {
        Rev(self).find(test)
    }

    fn rfold<A, F: FnMut(A, Self::Item) -> A>(self, total: A, step: F) -> A {
        Rev(self).fold(total, step)
    }

    fn rposition<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> Option<usize> {
        while !test(self.next_back()?) {}
        Some(ExactSizeIterator::len(self))
    }
}

trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize;
}

impl<I: Iterator> Iterator for &mut I {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        Iterator::next(*self)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        DoubleEndedIterator::next_back(*self)
    }
}

trait Sum<T = Self> {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self;
}

trait Product<T = Self> {
    fn product<I: Iterator<Item = T>>(items: I) -> Self;
}

/// A number, or a reference to one.
trait Operand<T> {}

impl<T> Operand<T> for T {}

impl<T> Operand<T> for &T {}

trait Zero {
    /// What leaves any number as it is when added, a negative zero too.
    const ZERO: Self;
}

impl<T: Integer> Zero for T {
    const ZERO: T = 0;
}

impl<T: Float> Zero for T {
    const ZERO: T = -0.0;
}

impl<T: Number, N: Operand<T>> Sum<N> for T {
    #[inherit_overflow_checks]
    fn sum<I: Iterator<Item = N>>(items: I) -> T {
        Iterator::fold(items, T::ZERO, |total, item| total + item)
    }
}

impl<T, S: Sum<T>> Sum<Option<T>> for Option<S> {
    fn sum<I: Iterator<Item = Option<T>>>(items: I) -> Self {
        Some(Sum::sum(Option::<Vec<T>>::from_iter(items)?.into_iter()))
    }
}

impl<T, E, S: Sum<T>> Sum<Result<T, E>> for Result<S, E> {
    fn sum<I: Iterator<Item = Result<T, E>>>(items: I) -> Self {
        Ok(Sum::sum(Result::<Vec<T>, E>::from_iter(items)?.into_iter()))
    }
}

impl<T: Number, N: Operand<T>> Product<N> for T {
    #[inherit_overflow_checks]
    fn product<I: Iterator<Item = N>>(items: I) -> T {
        Iterator::fold(items, 1 as T, |total, item| total * item)
    }
}
