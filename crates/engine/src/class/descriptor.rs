//! The descriptor that every object starts with a pointer to. It is also a type's handle.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::mem::offset_of;
use std::ops::Deref;
use std::ptr::NonNull;

use ilkit_types::Type;

use crate::object::Object;

const WORD: usize = size_of::<usize>();

/// Compiled code reads these fields. The class's table of virtual methods follows it in memory.
#[repr(C)]
pub(crate) struct Class {
    pub(crate) ty: Type,
    pub(crate) form: Form,
    /// Of an array.
    pub(crate) rank: u8,
    pub(crate) has_finalizer: bool,
    /// The size of an instance; for an array, the offset of its elements.
    pub(crate) base_size: u32,
    pub(crate) element_size: u32,
    pub(super) references: NonNull<[u32]>,
    pub(crate) element: Option<ClassRef>,
    pub(crate) base: Option<ClassRef>,
    /// How many classes it derives from.
    pub(crate) depth: usize,
    /// Its first ancestors by depth, itself included, so that most casts are one comparison.
    pub(crate) ancestors: [Option<ClassRef>; Class::LISTED_ANCESTORS],
    pub(crate) slot_count: usize,
    /// Its `System.Type`: that object's class, once any is asked for, and then this class.
    pub(super) type_object: [Cell<Option<ClassRef>>; 2],
    /// The targets of recent casts that succeeded, and of ones that failed.
    pub(super) casts: [Cell<Option<ClassRef>>; Class::CACHED_CASTS],
    pub(super) failed_casts: [Cell<Option<ClassRef>>; Class::CACHED_CASTS],
    /// The targets of recent calls to interface methods and generic virtual methods.
    pub(crate) calls: [CachedCall; Class::CACHED_CALLS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Form {
    /// An object or a box; or a type that has no instances.
    Plain,
    Vector,
    Array,
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct CachedCall {
    pub(crate) request: Cell<usize>,
    pub(crate) code: Cell<usize>,
}

impl Class {
    pub(crate) const LISTED_ANCESTORS: usize = 8;
    const CACHED_CASTS: usize = 8;
    pub(crate) const CACHED_CALLS: usize = 32;
    pub(crate) const TYPE_OBJECT_OFFSET: u32 = offset_of!(Class, type_object) as u32;
    pub(crate) const RANK_OFFSET: u32 = offset_of!(Class, rank) as u32;
    pub(crate) const FORM_OFFSET: u32 = offset_of!(Class, form) as u32;
    pub(crate) const ELEMENT_OFFSET: u32 = offset_of!(Class, element) as u32;

    pub(crate) fn ancestor_offset(depth: usize) -> u32 {
        (offset_of!(Class, ancestors) + depth * WORD) as u32
    }

    /// Where a class remembers that it can be cast to `target`.
    pub(crate) fn cached_cast_offset(target: ClassRef) -> u32 {
        (offset_of!(Class, casts) + target.cast_position() * WORD) as u32
    }

    pub(super) fn cast_position(&self) -> usize {
        self.ty.index() % Self::CACHED_CASTS
    }

    pub(crate) fn cached_call_offset(position: usize) -> u32 {
        (offset_of!(Class, calls) + position * size_of::<CachedCall>()) as u32
    }

    pub(crate) fn slot_offset(slot: usize) -> u32 {
        (size_of::<Class>() + slot * WORD) as u32
    }

    /// The offsets of the references in an instance; for an array, in each element.
    #[inline]
    pub(crate) fn references(&self) -> &[u32] {
        // SAFETY: the offsets are in the runtime's permanent memory, like the class.
        unsafe { self.references.as_ref() }
    }
}

/// A class, which lives as long as its runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct ClassRef(pub(super) NonNull<Class>);

impl ClassRef {
    /// # Safety
    /// The address must have come from [`Self::address`].
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: no class is at null.
        Self(unsafe { NonNull::new_unchecked(address as *mut Class) })
    }

    pub(crate) fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// It may only be used after [`prepare_type_objects`](crate::runtime::Runtime::prepare_type_objects).
    pub(crate) fn type_object(self) -> Object {
        // SAFETY: these two words are laid out as a `RuntimeType`.
        unsafe { Object::at(self.address() + Class::TYPE_OBJECT_OFFSET as usize) }
    }

    /// The table of virtual methods.
    pub(crate) fn slots(&self) -> &[Cell<usize>] {
        // SAFETY: the table was allocated with the class.
        unsafe { std::slice::from_raw_parts(self.0.add(1).cast().as_ptr(), self.slot_count) }
    }
}

impl Deref for ClassRef {
    type Target = Class;

    #[inline]
    fn deref(&self) -> &Class {
        // SAFETY: classes are never freed while anything of their runtime is in use.
        unsafe { self.0.as_ref() }
    }
}

impl Hash for ClassRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}
