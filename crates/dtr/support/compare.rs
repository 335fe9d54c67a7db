//! Equality and order.

#[derive(Clone, Copy, Debug, Hash, PartialEq, PartialOrd, Ord)]
enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    fn reverse(self) -> Ordering {
        0.cmp(&(self as i32))
    }

    fn then(self, next: Ordering) -> Ordering {
        if self.is_eq() { next } else { self }
    }

    fn then_with<F: FnOnce() -> Ordering>(self, next: F) -> Ordering {
        if self.is_eq() { next() } else { self }
    }

    fn is_eq(self) -> bool {
        self as i32 == 0
    }

    fn is_ne(self) -> bool {
        !self.is_eq()
    }

    fn is_lt(self) -> bool {
        (self as i32) < 0
    }

    fn is_le(self) -> bool {
        self as i32 <= 0
    }

    fn is_gt(self) -> bool {
        self as i32 > 0
    }

    fn is_ge(self) -> bool {
        self as i32 >= 0
    }
}

trait PartialEq<R = Self> {
    fn eq(&self, other: &R) -> bool;

    fn ne(&self, other: &R) -> bool {
        !PartialEq::eq(self, other)
    }
}

trait PartialOrd<R = Self> {
    fn partial_cmp(&self, other: &R) -> Option<Ordering>;

    fn lt(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less))
    }

    fn le(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less | Ordering::Equal))
    }

    fn gt(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater))
    }

    fn ge(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater | Ordering::Equal))
    }
}

trait Ord {
    fn cmp(&self, other: &Self) -> Ordering;

    fn max(self, other: Self) -> Self {
        if other < self { self } else { other }
    }

    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn clamp(self, least: Self, most: Self) -> Self {
        if !(least <= most) {
            panic!("min > max. min = {least:?}, max = {most:?}");
        }
        if self < least {
            least
        } else if self > most {
            most
        } else {
            self
        }
    }
}

fn max<T>(a: T, b: T) -> T {
    Ord::max(a, b)
}

fn min<T>(a: T, b: T) -> T {
    Ord::min(a, b)
}

impl<T: Scalar> PartialEq for T {
    fn eq(&self, other: &T) -> bool {
        *self == *other
    }
}

impl<T: Scalar> PartialOrd for T {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        if *self <= *other || *self > *other { Some(Ord::cmp(self, other)) } else { None }
    }
}

impl<T: Scalar> Ord for T {
    fn cmp(&self, other: &T) -> Ordering {
        if *self < *other {
            Ordering::Less
        } else if *self > *other {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

impl<A: PartialEq<B>, B> PartialEq<&B> for &A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }
}

impl<A: PartialEq<B>, B> PartialEq<&mut B> for &mut A {
    fn eq(&self, other: &&mut B) -> bool {
        **self == **other
    }
}

impl<A: PartialEq<B>, B> PartialEq<&B> for &mut A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }
}

impl<T: PartialOrd> PartialOrd for &T {
    fn partial_cmp(&self, other: &&T) -> Option<Ordering> {
        PartialOrd::partial_cmp(*self, *other)
    }
}

impl<T: Ord> Ord for &T {
    fn cmp(&self, other: &&T) -> Ordering {
        Ord::cmp(*self, *other)
    }
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
struct Reverse<T>(T);

impl<T> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&other.0, &self.0)
    }
}

impl<T> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&other.0, &self.0)
    }
}
