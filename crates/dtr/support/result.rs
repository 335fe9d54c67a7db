//! `Result`.

#[derive(Clone, Copy, Debug, Hash, PartialEq, PartialOrd, Ord)]
enum Result<T, E> {
    Ok(T),
    Err(E),
}

impl<T, E> Result<T, E> {
    fn is_ok(&self) -> bool {
        if let Ok(_) = self { true } else { false }
    }

    fn is_err(&self) -> bool {
        !self.is_ok()
    }

    fn is_ok_and<F: FnOnce(T) -> bool>(self, test: F) -> bool {
        self.ok().is_some_and(test)
    }

    fn is_err_and<F: FnOnce(E) -> bool>(self, test: F) -> bool {
        self.err().is_some_and(test)
    }

    fn ok(self) -> Option<T> {
        if let Ok(value) = self { Some(value) } else { None }
    }

    fn err(self) -> Option<E> {
        if let Err(error) = self { Some(error) } else { None }
    }

    fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    fn as_deref(&self) -> Result<&T::Target, &E> {
        self.as_ref().map(|value| Deref::deref(value))
    }

    fn iter(&self) -> Once<&T> {
        Once(self.as_ref().ok())
    }

    fn unwrap(self) -> T {
        self.expect("called `Result::unwrap()` on an `Err` value")
    }

    fn expect(self, message: &str) -> T {
        self.unwrap_or_else(|error| panic!("{message}: {error:?}"))
    }

    fn unwrap_err(self) -> E {
        self.expect_err("called `Result::unwrap_err()` on an `Ok` value")
    }

    fn expect_err(self, message: &str) -> E {
        self.map_or_else(|error| error, |value| panic!("{message}: {value:?}"))
    }

    fn unwrap_or(self, default: T) -> T {
        self.ok().unwrap_or(default)
    }

    fn unwrap_or_default(self) -> T {
        self.ok().unwrap_or_default()
    }

    fn unwrap_or_else<F: FnOnce(E) -> T>(self, recover: F) -> T {
        match self {
            Ok(value) => value,
            Err(error) => recover(error),
        }
    }

    fn map<U, F: FnOnce(T) -> U>(self, map: F) -> Result<U, E> {
        self.and_then(|value| Ok(map(value)))
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, map: F) -> U {
        self.ok().map_or(default, map)
    }

    fn map_or_else<U, D: FnOnce(E) -> U, F: FnOnce(T) -> U>(self, recover: D, map: F) -> U {
        self.map(map).unwrap_or_else(recover)
    }

    fn inspect<F: FnOnce(&T)>(self, visit: F) -> Self {
        self.as_ref().map(visit);
        self
    }

    fn inspect_err<F: FnOnce(&E)>(self, visit: F) -> Self {
        self.as_ref().map_err(visit);
        self
    }

    fn and<U>(self, other: Result<U, E>) -> Result<U, E> {
        self.and_then(|_| other)
    }

    fn or<U>(self, other: Result<T, U>) -> Result<T, U> {
        self.or_else(|_| other)
    }

    fn map_err<U, F: FnOnce(E) -> U>(self, map: F) -> Result<T, U> {
        self.or_else(|error| Err(map(error)))
    }

    fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, next: F) -> Result<U, E> {
        match self {
            Ok(value) => next(value),
            Err(error) => Err(error),
        }
    }

    fn or_else<U, F: FnOnce(E) -> Result<T, U>>(self, recover: F) -> Result<T, U> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => recover(error),
        }
    }
}

impl<T, E> Result<&T, E> {
    fn copied(self) -> Result<T, E> {
        self.map(|value| *value)
    }

    fn cloned(self) -> Result<T, E> {
        self.map(|value| Clone::clone(value))
    }
}

impl<T, E> Result<Option<T>, E> {
    fn transpose(self) -> Option<Result<T, E>> {
        self.map_or_else(|error| Some(Err(error)), |value| value.map(Ok))
    }
}

impl<T, E> IntoIterator for Result<T, E> {
    type Item = T;
    type IntoIter = Once<T>;

    fn into_iter(self) -> Once<T> {
        Once(self.ok())
    }
}

impl<T, E, C: FromIterator<T>> FromIterator<Result<T, E>> for Result<C, E> {
    fn from_iter<I: IntoIterator<Item = Result<T, E>>>(items: I) -> Self {
        let mut values = Vec::new();
        for item in items {
            values.push(item?);
        }
        Ok(C::from_iter(values))
    }
}

impl<T, U, E, F: From<E>> FromFailure<Result<U, E>> for Result<T, F> {
    fn from_failure(failure: Result<U, E>) -> Self {
        Err(From::from(failure.err().unwrap()))
    }
}

impl<T, E> Attempt for Result<T, E> {
    type Success = T;

    fn succeed(value: T) -> Self {
        Ok(value)
    }
}

/// What `main` may return.
trait Termination {
    fn report(self);
}

impl Termination for () {
    fn report(self) {}
}

impl<T, E> Termination for Result<T, E> {
    fn report(self) {
        match self {
            Ok(value) => Termination::report(value),
            Err(error) => {
                eprintln!("Error: {error:?}");
                exit(1);
            }
        }
    }
}
