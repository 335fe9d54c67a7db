//! New objects, arrays and strings, for the engine's own code. `None` means that memory has run out.

use std::cell::{Cell, RefCell};

use ilkit_types::Type;
use rustc_hash::FxHashMap;

use crate::class::ClassRef;
use crate::failure::{Fault, Result};
use crate::object::{Array, MAX_ARRAY_LENGTH, MAX_STRING_LENGTH, Object, Str};
use crate::runtime::Runtime;

const RECENT_VECTORS: usize = 16;

#[derive(Default)]
pub(crate) struct Allocation {
    string_class: Cell<Option<ClassRef>>,
    /// By their elements.
    recent_vectors: [Cell<Option<ClassRef>>; RECENT_VECTORS],
    literals: RefCell<FxHashMap<Vec<u16>, Str>>,
}

impl Runtime {
    /// The one string object with this text that `ldstr` gives.
    pub(crate) fn literal(&self, units: Vec<u16>) -> Str {
        *self.allocation.literals.borrow_mut().entry(units).or_insert_with_key(|units| {
            let address = self.allocate_permanent(Str::size_for(units.len()));
            // SAFETY: the memory is new and has the right size.
            unsafe {
                Str::create(address, self.string_class(), units.len(), |to| {
                    to.copy_from_slice(units)
                })
            }
        })
    }

    /// Makes a string the [literal](Self::literal) with its text, unless there is one.
    pub(crate) fn intern(&self, text: Str) -> Str {
        *self.allocation.literals.borrow_mut().entry(text.units().to_vec()).or_insert_with(|| {
            self.keep_alive(text.0);
            text
        })
    }

    /// For good, so that compiled code can have its address.
    pub(crate) fn keep_alive(&self, object: Object) {
        self.heap.add_root(&raw const *self.permanent.alloc(object) as usize);
    }

    #[inline]
    pub(crate) fn new_object(&self, class: ClassRef) -> Option<Object> {
        let address = self.heap.allocate(class.base_size as usize, &self.stack)?;
        // SAFETY: the memory is new and has the right size.
        Some(unsafe { Object::create(address, class) })
    }

    #[inline]
    pub(crate) fn new_array(&self, class: ClassRef, length: usize) -> Option<Array> {
        if length > MAX_ARRAY_LENGTH {
            return None;
        }
        let address = self.heap.allocate(Array::size_for(class, length), &self.stack)?;
        // SAFETY: the memory is new and has the right size.
        Some(unsafe { Array::create(address, class, length) })
    }

    #[inline]
    pub(crate) fn new_vector_of(&self, element: Type, length: usize) -> Option<Array> {
        let recent = &self.allocation.recent_vectors[element.index() % RECENT_VECTORS];
        let known = recent.get().filter(|class| class.element.is_some_and(|it| it.ty == element));
        recent.set(known.or_else(|| self.class(self.types.vector_of(element)).ok()));
        self.new_array(recent.get()?, length)
    }

    /// A vector of numbers, each of which is as large as a `T`.
    pub(crate) fn new_vector_from<T>(
        &self,
        element: Type,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Option<Array> {
        let vector = self.new_vector_of(element, items.len())?;
        vector.cells().iter().zip(items).for_each(|(cell, item)| cell.set(item));
        Some(vector)
    }

    /// A vector of references. `items` is run only once there is a place to keep each alive.
    ///
    /// # Safety
    /// Each item must be an `element`.
    #[inline]
    pub(crate) unsafe fn new_vector_of_objects(
        &self,
        element: Type,
        items: impl ExactSizeIterator<Item = Result<Object>>,
    ) -> Result<Array> {
        let vector = self.new_vector_of(element, items.len()).ok_or(Fault::OutOfMemory)?;
        for (cell, item) in vector.cells().iter().zip(items) {
            // SAFETY: the cell is an element, and the caller vouches for the item.
            unsafe { self.store_reference(cell.as_ptr(), Some(item?)) };
        }
        Ok(vector)
    }

    #[inline]
    pub(crate) fn new_string_with(
        &self,
        length: usize,
        fill: impl FnOnce(&mut [u16]),
    ) -> Option<Str> {
        if length > MAX_STRING_LENGTH {
            return None;
        }
        let class = self.string_class();
        let address = self.heap.allocate(Str::size_for(length), &self.stack)?;
        // SAFETY: the memory is new and has the right size.
        Some(unsafe { Str::create(address, class, length, fill) })
    }

    pub(crate) fn new_string(&self, text: &str) -> Option<Str> {
        if text.is_ascii() {
            return self.new_string_with(text.len(), |units| {
                units.iter_mut().zip(text.bytes()).for_each(|(to, byte)| *to = byte.into())
            });
        }
        self.new_string_with(text.encode_utf16().count(), |units| {
            units.iter_mut().zip(text.encode_utf16()).for_each(|(to, unit)| *to = unit)
        })
    }

    /// Stores a reference in an object, with the write barrier.
    ///
    /// # Safety
    /// `place` must be a field or element that holds references of the value's type.
    #[inline]
    pub(crate) unsafe fn store_reference(&self, place: *mut Option<Object>, value: Option<Object>) {
        // SAFETY: the caller's promise.
        unsafe { *place = value };
        self.heap.cards().dirty(place as usize..place as usize + 1);
    }

    #[inline]
    fn string_class(&self) -> ClassRef {
        let load = || self.class(Type::STRING).expect("the class library has strings");
        let class = self.allocation.string_class.get().unwrap_or_else(load);
        self.allocation.string_class.set(Some(class));
        class
    }
}
