//! `Option`.

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, PartialOrd, Ord)]
enum Option<T> {
    #[default]
    None,
    Some(T),
}

impl<T> Option<T> {
    fn is_some(&self) -> bool {
        if let Some(_) = self { true } else { false }
    }

    fn is_none(&self) -> bool {
        !self.is_some()
    }

    fn is_some_and<F: FnOnce(T) -> bool>(self, test: F) -> bool {
        self.map_or(false, test)
    }

    fn is_none_or<F: FnOnce(T) -> bool>(self, test: F) -> bool {
        self.map_or(true, test)
    }

    fn as_ref(&self) -> Option<&T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    fn as_mut(&mut self) -> Option<&mut T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    fn as_deref(&self) -> Option<&T::Target> {
        if let Some(value) = self { Some(Deref::deref(value)) } else { None }
    }

    fn as_deref_mut(&mut self) -> Option<&mut T::Target> {
        if let Some(value) = self { Some(DerefMut::deref_mut(value)) } else { None }
    }

    fn unwrap(self) -> T {
        let Some(value) = self else { fail("called `Option::unwrap()` on a `None` value") };
        value
    }

    fn expect(self, message: &str) -> T {
        if let Some(value) = self { value } else { fail(message.to_host()) }
    }

    fn unwrap_or(self, default: T) -> T {
        if let Some(value) = self { value } else { default }
    }

    fn unwrap_or_else<F: FnOnce() -> T>(self, default: F) -> T {
        if let Some(value) = self { value } else { default() }
    }

    fn unwrap_or_default(self) -> T {
        if let Some(value) = self { value } else { Default::default() }
    }

    fn map<U, F: FnOnce(T) -> U>(self, map: F) -> Option<U> {
        if let Some(value) = self { Some(map(value)) } else { None }
    }

    fn inspect<F: FnOnce(&T)>(self, visit: F) -> Self {
        self.as_ref().map(visit);
        self
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, map: F) -> U {
        if let Some(value) = self { map(value) } else { default }
    }

    fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, default: D, map: F) -> U {
        if let Some(value) = self { map(value) } else { default() }
    }

    fn ok_or<E>(self, error: E) -> Result<T, E> {
        if let Some(value) = self { Ok(value) } else { Err(error) }
    }

    fn ok_or_else<E, F: FnOnce() -> E>(self, error: F) -> Result<T, E> {
        if let Some(value) = self { Ok(value) } else { Err(error()) }
    }

    fn and<U>(self, other: Option<U>) -> Option<U> {
        if self.is_some() { other } else { None }
    }

    fn and_then<U, F: FnOnce(T) -> Option<U>>(self, next: F) -> Option<U> {
        if let Some(value) = self { next(value) } else { None }
    }

    fn filter<F: FnOnce(&T) -> bool>(self, test: F) -> Self {
        if self.as_ref().is_some_and(test) { self } else { None }
    }

    fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    fn or_else<F: FnOnce() -> Self>(self, other: F) -> Self {
        if self.is_some() { self } else { other() }
    }

    fn xor(self, other: Self) -> Self {
        if self.is_some() == other.is_some() { None } else { self.or(other) }
    }

    fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }

    fn take(&mut self) -> Self {
        replace(self, None)
    }

    fn take_if<F: FnOnce(&mut T) -> bool>(&mut self, test: F) -> Self {
        if self.as_mut().is_some_and(test) { self.take() } else { None }
    }

    fn replace(&mut self, value: T) -> Self {
        replace(self, Some(value))
    }

    fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        self.as_mut().unwrap()
    }

    fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(|| value)
    }

    fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        if let Some(value) = self { value } else { self.insert(make()) }
    }

    fn iter(&self) -> Once<&T> {
        Once(self.as_ref())
    }

    fn iter_mut(&mut self) -> Once<&mut T> {
        Once(self.as_mut())
    }
}

impl<T> Option<&T> {
    fn copied(self) -> Option<T> {
        if let Some(value) = self { Some(*value) } else { None }
    }

    fn cloned(self) -> Option<T> {
        if let Some(value) = self { Some(Clone::clone(value)) } else { None }
    }
}

impl<T> Option<Option<T>> {
    fn flatten(self) -> Option<T> {
        self?
    }
}

impl<T, E> Option<Result<T, E>> {
    fn transpose(self) -> Result<Option<T>, E> {
        self.map_or(Ok(None), |result| result.map(Some))
    }
}

impl<A, B> Option<(A, B)> {
    fn unzip(self) -> (Option<A>, Option<B>) {
        self.map_or((None, None), |(a, b)| (Some(a), Some(b)))
    }
}

impl<T> From<T> for Option<T> {
    fn from(value: T) -> Self {
        Some(value)
    }
}

impl<T> IntoIterator for Option<T> {
    type Item = T;
    type IntoIter = Once<T>;

    fn into_iter(self) -> Once<T> {
        Once(self)
    }
}

impl<T> IntoIterator for &Option<T> {
    type Item = &T;
    type IntoIter = Once<&T>;

    fn into_iter(self) -> Once<&T> {
        self.iter()
    }
}

impl<T, C: FromIterator<T>> FromIterator<Option<T>> for Option<C> {
    fn from_iter<I: IntoIterator<Item = Option<T>>>(items: I) -> Self {
        let mut values = Vec::new();
        for item in items {
            values.push(item?);
        }
        Some(C::from_iter(values))
    }
}

impl bool {
    fn then<T, F: FnOnce() -> T>(self, make: F) -> Option<T> {
        if self { Some(make()) } else { None }
    }

    fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

/// An `Option` or a `Result`.
trait Attempt {
    type Success;
    fn succeed(value: Self::Success) -> Self;
}

impl<T> Attempt for Option<T> {
    type Success = T;

    fn succeed(value: T) -> Self {
        Some(value)
    }
}

/// What `?` returns, given the failure.
trait FromFailure<F> {
    fn from_failure(failure: F) -> Self;
}

impl<T, U> FromFailure<Option<U>> for Option<T> {
    fn from_failure(_failure: Option<U>) -> Self {
        None
    }
}
