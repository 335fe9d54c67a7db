//! The state of one running program.

use std::alloc;
use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

use bumpalo::Bump;
use elsa::FrozenVec;
use ilkit_types::{Member, Type, Universe};
use rustc_hash::FxHashMap;

use crate::class::{ClassRef, Classes, Layouts, Statics};
use crate::code::Code;
use crate::culture::Cultures;
use crate::exceptions::Ending;
use crate::failure::Failure;
use crate::heap::Heap;
use crate::import::Bodies;
use crate::natives::{Console, Enums};
use crate::object::{Array, MAX_ARRAY_LENGTH, Object, Str};
use crate::platform::Stack;
use crate::side_stack::SideStack;
use crate::{Host, Options};

/// .NET's limit on the length of a string.
pub(crate) const MAX_STRING_LENGTH: usize = 0x3FFF_FFDF;

/// One line of IL can ask for a static field, or a list of references, of over 100 MB.
const MOST_FOR_TYPES: usize = 1 << 30;

thread_local!(static CURRENT: Cell<*const Runtime> = const { Cell::new(std::ptr::null()) });

/// Everything is made when it is first needed, so most methods take `&self` and fill in a table.
pub(crate) struct Runtime {
    pub(crate) types: Universe,
    pub(crate) host: Rc<dyn Host>,
    pub(crate) options: Options,
    pub(crate) layouts: Layouts,
    pub(crate) classes: Classes,
    pub(crate) statics: Statics,
    pub(crate) bodies: Bodies,
    pub(crate) code: Code,
    pub(crate) heap: Heap,
    pub(crate) stack: Stack,
    pub(crate) side_stack: SideStack,
    /// Memory for what is never collected: classes, static fields, literals.
    pub(crate) permanent: Bump,
    /// The bytes of static fields and of layouts.
    spent_on_types: Cell<usize>,
    /// `Environment.ExitCode`.
    pub(crate) exit_code: Cell<i32>,
    pub(crate) ending: Cell<Option<Ending>>,
    /// What a native method has thrown. Its caller takes it before anything can be collected.
    pub(crate) pending_exception: Cell<Option<Object>>,
    /// Those that compiled code points at.
    pub(crate) failures: FrozenVec<Box<Failure>>,
    pub(crate) console: Console,
    pub(crate) cultures: Cultures,
    pub(crate) enums: Enums,
    string_class: Cell<Option<ClassRef>>,
    /// By their elements, for native methods.
    recent_vectors: [Cell<Option<ClassRef>>; 16],
    literals: RefCell<FxHashMap<Vec<u16>, Str>>,
    handles: RefCell<FxHashMap<Member, usize>>,
}

impl Runtime {
    pub(crate) fn new(types: Universe, host: Rc<dyn Host>, options: Options) -> io::Result<Self> {
        Ok(Self {
            types,
            host,
            layouts: Layouts::default(),
            classes: Classes::default(),
            statics: Statics::default(),
            bodies: Bodies::default(),
            code: Code::new(options.tiering)?,
            heap: Heap::new(options.collection, options.max_heap)?,
            stack: Stack::new()?,
            side_stack: SideStack::default(),
            permanent: Bump::new(),
            spent_on_types: Cell::new(0),
            exit_code: Cell::new(0),
            ending: Cell::new(None),
            pending_exception: Cell::new(None),
            failures: FrozenVec::new(),
            console: Console::default(),
            cultures: Cultures::default(),
            enums: Enums::default(),
            string_class: Cell::new(None),
            recent_vectors: Default::default(),
            literals: RefCell::default(),
            handles: RefCell::default(),
            options,
        })
    }

    /// Runs `body` with this as the thread's [current](Runtime::current) runtime.
    pub(crate) fn make_current<T>(&self, body: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(self);
        let result = body();
        CURRENT.set(outer);
        result
    }

    /// The runtime whose compiled code called the engine. It must not be kept past that call.
    #[inline]
    pub(crate) fn current() -> &'static Runtime {
        // SAFETY: compiled code only runs inside `make_current`, which borrows the runtime.
        unsafe { CURRENT.get().as_ref() }.expect("a program is running")
    }

    /// Gives the address of zeroed memory that lasts as long as the runtime.
    pub(crate) fn allocate_permanent(&self, size: usize) -> usize {
        let layout = alloc::Layout::from_size_align(size, 16).expect("sizes have limits");
        let memory = self.permanent.alloc_layout(layout);
        // SAFETY: the memory is new and that large.
        unsafe { memory.write_bytes(0, size) };
        memory.as_ptr() as usize
    }

    /// Counts memory that is about to be taken for good, for a static field or a layout.
    pub(crate) fn spend_on_types(&self, bytes: usize) -> Result<(), Failure> {
        let spent = self.spent_on_types.get() + bytes;
        if spent > MOST_FOR_TYPES {
            let message = "Static fields and the layouts of types would take more than 1 GiB.";
            return Err(Failure::new("OutOfMemoryException", message));
        }
        self.spent_on_types.set(spent);
        Ok(())
    }

    /// The one string object with this text that `ldstr` gives.
    pub(crate) fn literal(&self, units: Vec<u16>) -> Str {
        *self.literals.borrow_mut().entry(units).or_insert_with_key(|units| {
            let address = self.allocate_permanent(Str::size_for(units.len()));
            // SAFETY: the memory is new and has the right size.
            unsafe {
                Str::create(address, self.string_class(), units.len(), |to| {
                    to.copy_from_slice(units)
                })
            }
        })
    }

    /// The address that stands for a method or a field in compiled code.
    pub(crate) fn handle(&self, member: Member) -> usize {
        let allocate = || &raw const *self.permanent.alloc(member) as usize;
        *self.handles.borrow_mut().entry(member).or_insert_with(allocate)
    }

    /// Gives `None` if memory has run out, as the other allocating methods do.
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
        let recent = &self.recent_vectors[element.index() % self.recent_vectors.len()];
        let known = recent.get().filter(|class| class.element.is_some_and(|it| it.ty == element));
        recent.set(known.or_else(|| self.class(self.types.vector_of(element)).ok()));
        self.new_array(recent.get()?, length)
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
        let class = self.string_class.get().unwrap_or_else(load);
        self.string_class.set(Some(class));
        class
    }
}
