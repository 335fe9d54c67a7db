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

    fn unwrap(self) -> T {
        self.expect("called `Result::unwrap()` on an `Err` value")
    }

    fn expect(self, message: &str) -> T {
        self.unwrap_or_else(|error| panic!("{message}: {error:?}"))
    }

    fn unwrap_err(self) -> E {
        match self {
            Ok(value) => panic!("called `Result::unwrap_err()` on an `Ok` value: {value:?}"),
            Err(error) => error,
        }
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

impl<E> Termination for Result<(), E> {
    fn report(self) {
        if let Err(error) = self {
            eprintln!("Error: {error:?}");
            exit(1);
        }
    }
}
