//! The state of one running program.

use std::alloc;
use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

use bumpalo::Bump;
use elsa::FrozenVec;
use ilkit_types::{Member, Universe};
use rustc_hash::FxHashMap;

use crate::allocation::Allocation;
use crate::class::{Classes, Layouts, Statics};
use crate::code::Code;
use crate::culture::Cultures;
use crate::exceptions::Ending;
use crate::failure::Failure;
use crate::heap::Heap;
use crate::import::Bodies;
use crate::natives::{Console, Enums};
use crate::object::Object;
use crate::platform::Stack;
use crate::side_stack::SideStack;
use crate::{Host, Options};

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
    pub(crate) allocation: Allocation,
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
            heap: Heap::new(options.collection, options.max_heap, || {
                Self::current().abort_for_memory()
            })?,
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
            allocation: Allocation::default(),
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

    /// The address that stands for a method or a field in compiled code.
    pub(crate) fn handle(&self, member: Member) -> usize {
        let allocate = || &raw const *self.permanent.alloc(member) as usize;
        *self.handles.borrow_mut().entry(member).or_insert_with(allocate)
    }
}
