//! How objects lie in memory, and views of them for the engine's own code.
//!
//! ```text
//! object   class | fields
//! string   class | length: u32 | units, then a NUL
//! vector   class | length: u32, padding | elements
//! array    class | length: u32, padding | lengths: [i32; rank] | lower bounds: [i32; rank] | elements
//! ```
//!
//! A view is a bare pointer. The collector finds it on the stack, as it does any pointer into the
//! object, so views and the slices that they give must not be kept anywhere else.

use std::ops::Range;
use std::ptr::NonNull;

use ilkit_types::Type;

use crate::class::{ClassRef, Form};

pub(crate) const CLASS_OFFSET: u32 = 0;
pub(crate) const HEADER_SIZE: u32 = 8;
pub(crate) const LENGTH_OFFSET: u32 = 8;
pub(crate) const UNITS_OFFSET: u32 = 12;
/// Where a vector's elements start, and a general array's dimensions.
pub(crate) const ARRAY_HEADER_SIZE: u32 = 16;

/// .NET's `Array.MaxLength`.
pub(crate) const MAX_ARRAY_LENGTH: usize = 0x7FFF_FFC7;
/// .NET's limit on the length of a string.
pub(crate) const MAX_STRING_LENGTH: usize = 0x3FFF_FFDF;

/// Any object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Object(NonNull<ClassRef>);

impl Object {
    /// # Safety
    /// There must be an object at `address`.
    #[inline]
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: no object is at null.
        Self(unsafe { NonNull::new_unchecked(address as *mut _) })
    }

    /// Makes zeroed memory an object.
    ///
    /// # Safety
    /// `address` must be the start of enough new memory for an instance of `class`.
    #[inline]
    pub(crate) unsafe fn create(address: usize, class: ClassRef) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            *(address as *mut ClassRef) = class;
            Self::at(address)
        }
    }

    #[inline]
    pub(crate) fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline]
    pub(crate) fn class(self) -> ClassRef {
        // SAFETY: every object starts with its class.
        unsafe { self.0.read() }
    }

    /// A pointer to what is `offset` bytes into the object.
    #[inline]
    pub(crate) fn field<T>(self, offset: u32) -> *mut T {
        (self.address() + offset as usize) as *mut T
    }

    #[inline]
    pub(crate) fn as_array(self) -> Option<Array> {
        matches!(self.class().form, Form::Vector | Form::Array).then_some(Array(self))
    }
}

/// A `System.String`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Str(pub(crate) Object);

impl Str {
    pub(crate) fn size_for(length: usize) -> usize {
        UNITS_OFFSET as usize + size_of::<u16>() * (length + 1)
    }

    /// Makes zeroed memory a string, which `fill` gives its units.
    ///
    /// # Safety
    /// `address` must be the start of [`Str::size_for`] bytes of new memory.
    pub(crate) unsafe fn create(
        address: usize,
        class: ClassRef,
        length: usize,
        fill: impl FnOnce(&mut [u16]),
    ) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let object = Object::create(address, class);
            *object.field(LENGTH_OFFSET) = length as u32;
            fill(std::slice::from_raw_parts_mut(object.field(UNITS_OFFSET), length));
            Self(object)
        }
    }

    pub(crate) fn units(&self) -> &[u16] {
        // SAFETY: a string has as many units as its length says, and they never change.
        unsafe {
            let length: u32 = *self.0.field(LENGTH_OFFSET);
            std::slice::from_raw_parts(self.0.field(UNITS_OFFSET), length as usize)
        }
    }

    /// The text, with U+FFFD for any unpaired surrogate, as .NET writes it.
    pub(crate) fn text(self) -> String {
        String::from_utf16_lossy(self.units())
    }
}

/// An array of any rank.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Array(pub(crate) Object);

impl Array {
    /// One byte is spare, so that a pointer to the end still keeps the array alive.
    pub(crate) fn size_for(class: ClassRef, length: usize) -> usize {
        class.base_size as usize + length * class.element_size as usize + 1
    }

    /// Makes zeroed memory an array.
    ///
    /// # Safety
    /// `address` must be the start of [`Array::size_for`] bytes of new memory.
    pub(crate) unsafe fn create(address: usize, class: ClassRef, length: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let object = Object::create(address, class);
            *object.field(LENGTH_OFFSET) = length as u32;
            Self(object)
        }
    }

    /// The number of elements in all dimensions together.
    #[inline]
    pub(crate) fn length(self) -> usize {
        // SAFETY: every array has a length.
        unsafe { *self.0.field::<u32>(LENGTH_OFFSET) as usize }
    }

    pub(crate) fn rank(self) -> u32 {
        self.0.class().rank.into()
    }

    /// The lower bound and the length of a dimension.
    #[inline]
    pub(crate) fn dimension(self, index: u32) -> Option<(i32, i32)> {
        if self.0.class().form == Form::Vector {
            return (index == 0).then(|| (0, self.length() as i32));
        }
        let rank = Some(self.rank()).filter(|&rank| index < rank)?;
        let offsets = [Self::lower_bound_offset(rank, index), Self::length_offset(index)];
        // SAFETY: a general array has these for each dimension.
        Some(offsets.map(|offset| unsafe { *self.0.field(offset) }).into())
    }

    pub(crate) fn element_type(self) -> Type {
        self.0.class().element.expect("arrays have elements").ty
    }

    /// The addresses that the elements take.
    #[inline]
    pub(crate) fn elements(self) -> Range<usize> {
        let class = self.0.class();
        let start = self.0.address() + class.base_size as usize;
        start..start + self.length() * class.element_size as usize
    }

    /// The elements, as values that are as large as they are.
    pub(crate) fn cells<T>(&self) -> &[std::cell::Cell<T>] {
        assert_eq!(size_of::<T>(), self.0.class().element_size as usize);
        // SAFETY: the elements are there, aligned, and only this thread uses them.
        unsafe { std::slice::from_raw_parts(self.elements().start as *const _, self.length()) }
    }

    /// Like [`Self::cells`], for code that stores nothing in the array meanwhile.
    pub(crate) fn items<T>(&self) -> &[T] {
        let cells = self.cells::<T>();
        // SAFETY: a cell is its content.
        unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
    }

    /// Where the length of a general array's dimension is.
    pub(crate) fn length_offset(dimension: u32) -> u32 {
        ARRAY_HEADER_SIZE + 4 * dimension
    }

    /// Where the lower bound of a general array's dimension is.
    pub(crate) fn lower_bound_offset(rank: u32, dimension: u32) -> u32 {
        Self::length_offset(rank + dimension)
    }
}
