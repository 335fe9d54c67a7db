//! `Box` and `Rc`: each is a buffer of one item.

fn boxed<T>(value: T) -> Buffer<T> {
    let cell: Buffer<T> = allocate(1);
    *cell.slot(0) = value;
    cell
}

struct Box<T>(Buffer<T>);

impl<T> Box<T> {
    fn new(value: T) -> Self {
        Box(boxed(value))
    }

    fn as_mut(&mut self) -> &mut T {
        self
    }
}

impl<T> Deref for Box<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.peek(0)
    }
}

impl<T> DerefMut for Box<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.slot(0)
    }
}

impl<T> Clone for Box<T> {
    fn clone(&self) -> Self {
        Box::new(Clone::clone(&**self))
    }
}

impl<I: Iterator> Iterator for Box<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        Iterator::next(&mut **self)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Box<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        DoubleEndedIterator::next_back(&mut **self)
    }
}

struct Rc<T>(Buffer<T>);

impl<T> Rc<T> {
    fn new(value: T) -> Self {
        Rc(boxed(value))
    }

    /// An `Rc<dyn>` is made as a copy, so it is refused.
    fn ptr_eq(this: &Self, other: &Self) -> bool {
        Concrete::is_same(this.0, other.0)
    }
}

trait Concrete {
    #[il("ceq")]
    fn is_same(one: Buffer<Self>, other: Buffer<Self>) -> bool;
}

impl<T: Sized> Concrete for T {}

impl<T> Deref for Rc<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.peek(0)
    }
}

impl<T> Clone for Rc<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What is compared and hashed as the value that it owns.
trait Owner {}

impl<T> Owner for Box<T> {}

impl<T> Owner for Rc<T> {}

impl<P: Owner> Pointer for P {}

impl<P: Owner> Default for P {
    fn default() -> P {
        P::new(Default::default())
    }
}

impl<P: Owner> AsRef<P::Target> for P {
    fn as_ref(&self) -> &P::Target {
        &**self
    }
}

impl<P: Owner> PartialEq for P {
    fn eq(&self, other: &P) -> bool {
        **self == **other
    }
}

impl<P: Owner> PartialOrd for P {
    fn partial_cmp(&self, other: &P) -> Option<Ordering> {
        PartialOrd::partial_cmp(&**self, &**other)
    }
}

impl<P: Owner> Ord for P {
    fn cmp(&self, other: &P) -> Ordering {
        Ord::cmp(&**self, &**other)
    }
}

impl<P: Owner> Hash for P {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&**self, state);
    }
}
