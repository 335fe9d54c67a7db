//! `Box`, `Rc` and `Cell`: each is a buffer of one item.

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

struct Rc<T>(Buffer<T>);

impl<T> Rc<T> {
    fn new(value: T) -> Self {
        Rc(boxed(value))
    }
}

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

struct Cell<T>(Buffer<T>);

impl<T> Cell<T> {
    fn new(value: T) -> Self {
        Cell(boxed(value))
    }

    fn get(&self) -> T {
        *self.0.peek(0)
    }

    fn set(&self, value: T) {
        *self.0.slot(0) = value;
    }
}

/// Makes a `dyn` or a function pointer. The tuple gives each `T` an array type of its own.
fn erase<T, D>(value: T) -> D {
    reinterpret(boxed((value,)))
}

#[il("isinst {T}[]")]
fn as_buffer<T, D>(object: D) -> Buffer<T>;

fn holds<T, D>(object: D) -> bool {
    !as_buffer::<(T,), D>(object).is_null()
}

fn reveal<T, D>(object: D) -> &mut T {
    &mut as_buffer::<(T,), D>(object).slot(0).0
}

impl<E> From<E> for Box<dyn Error> {
    fn from(error: E) -> Self {
        Box::new(error)
    }
}
