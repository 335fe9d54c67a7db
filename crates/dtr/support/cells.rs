//! What can be changed through a `&`. The value is on the heap, where every copy sees it.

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

    fn replace(&self, value: T) -> T {
        replace(self.0.slot(0), value)
    }

    fn take(&self) -> T {
        take(self.0.slot(0))
    }

    fn get_mut(&mut self) -> &mut T {
        self.0.slot(0)
    }

    fn into_inner(self) -> T {
        self.get()
    }
}

/// Nothing is ever dropped, so it cannot know when a borrow ends, and counts none.
struct RefCell<T>(Buffer<T>);

impl<T> RefCell<T> {
    fn new(value: T) -> Self {
        RefCell(boxed(value))
    }

    fn borrow(&self) -> Ref<T> {
        Ref(self.0)
    }

    fn borrow_mut(&self) -> Ref<T> {
        Ref(self.0)
    }

    fn replace(&self, value: T) -> T {
        replace(self.0.slot(0), value)
    }

    fn take(&self) -> T {
        take(self.0.slot(0))
    }

    fn get_mut(&mut self) -> &mut T {
        self.0.slot(0)
    }

    fn into_inner(self) -> T {
        self.0.read(0)
    }
}

struct Ref<T>(Buffer<T>);

type RefMut<T> = Ref<T>;

impl<T> Deref for Ref<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.peek(0)
    }
}

impl<T> DerefMut for Ref<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.slot(0)
    }
}

impl<T> Pointer for Ref<T> {}

/// A `Cell` or a `RefCell`.
trait Mutable {
    const NAME: &str;
}

impl<T> Mutable for Cell<T> {
    const NAME: &str = "Cell";
}

impl<T> Mutable for RefCell<T> {
    const NAME: &str = "RefCell";
}

impl<C: Mutable> Clone for C {
    fn clone(&self) -> C {
        C::new(Clone::clone(self.0.peek(0)))
    }
}

impl<C: Mutable> Default for C {
    fn default() -> C {
        C::new(Default::default())
    }
}

impl<C: Mutable> PartialEq for C {
    fn eq(&self, other: &C) -> bool {
        *self.0.peek(0) == *other.0.peek(0)
    }
}

impl<C: Mutable> Debug for C {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.debug_struct(C::NAME).field("value", self.0.peek(0)).finish()
    }
}
