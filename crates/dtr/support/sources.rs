//! Iterators that are made from values and functions.

#[derive(Clone)]
struct Once<T>(Option<T>);

fn once<T>(item: T) -> Once<T> {
    Once(Some(item))
}

impl<T> Iterator for Once<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T> DoubleEndedIterator for Once<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.take()
    }
}

fn repeat<T>(item: T) -> Cycle<Once<T>> {
    once(item).cycle()
}

struct FromFn<F>(F);

fn from_fn<T, F: FnMut() -> Option<T>>(next: F) -> FromFn<F> {
    FromFn(next)
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        (self.0)()
    }
}

struct Successors<T, F> {
    next: Option<T>,
    step: F,
}

fn successors<T, F: FnMut(&T) -> Option<T>>(next: Option<T>, step: F) -> Successors<T, F> {
    Successors { next, step }
}

impl<T, F> Iterator for Successors<T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.next.take()?;
        self.next = (self.step)(&item);
        Some(item)
    }
}

fn iter_empty<T>() -> Once<T> {
    Once(None)
}

fn iter_repeat_n<T>(item: T, count: usize) -> Take<Cycle<Once<T>>> {
    repeat(item).take(count)
}

struct RepeatWith<F>(F);

fn iter_repeat_with<T, F: FnMut() -> T>(make: F) -> RepeatWith<F> {
    RepeatWith(make)
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some((self.0)())
    }
}

fn iter_zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
    Zip(IntoIterator::into_iter(a), IntoIterator::into_iter(b))
}
