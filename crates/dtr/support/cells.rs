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

impl<T> Clone for Cell<T> {
    fn clone(&self) -> Self {
        Cell::new(self.get())
    }
}

impl<T> Default for Cell<T> {
    fn default() -> Self {
        Cell::new(Default::default())
    }
}

impl<T> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T> Debug for Cell<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.debug_struct("Cell").field("value", self.0.peek(0)).finish()
    }
}
