//! Machine code: where it is kept, how calls reach it, and when it is compiled.
//!
//! A call to a method that is not yet compiled goes to a stub, which asks the engine. The engine
//! compiles the method and repoints every call to it. Code is first compiled quickly, behind a
//! stub that counts its calls, and compiled well once the count runs out.

mod arena;
mod compile;
mod dispatch;
mod entries;
mod map;
mod profile;

use std::cell::{OnceCell, RefCell};
use std::io;

use elsa::FrozenVec;
use ilkit_types::Method;

use arena::Arena;
pub use compile::Tiering;
pub(crate) use entries::{EntryId, Unit};
pub(crate) use map::{CodeInfo, Landing};
pub(crate) use profile::Targets;

use crate::codegen::Compiler;
use crate::object::Object;
use crate::platform::stubs::{self, Stub};
use crate::platform::{Resolver, resolving_trampoline};
use crate::runtime::Runtime;

pub(crate) struct Code {
    pub(crate) profile: profile::Profile,
    arena: Arena,
    /// A jump to the resolving trampoline that stubs can reach.
    resolver: usize,
    requests: RefCell<Vec<Request>>,
    entries: RefCell<entries::Entries>,
    dispatch: RefCell<dispatch::Stubs>,
    /// In the order of their addresses.
    compiled: FrozenVec<Box<CodeInfo>>,
    compiler: RefCell<Compiler>,
    /// Holds the large structs that a tail call passes, or the locals that a loop hands over,
    /// as the caller's frame will be gone.
    tail_arguments: OnceCell<usize>,
}

/// What a stub wants of the engine.
#[derive(Clone, Copy, Debug)]
enum Request {
    /// The code of an entry that has none yet.
    Compile(EntryId),
    /// Better code for an entry that has been called often.
    Optimise(EntryId),
    /// The receiver's method for a slot.
    Slot(usize),
    /// The receiver's implementation of a method, to be cached at a position of its class.
    Implementation(Method, usize),
}

impl Code {
    /// How many bytes of large structs a tail call can pass.
    pub(crate) const TAIL_ARGUMENTS_SIZE: u32 = 1 << 16;

    pub(crate) fn new(tiering: Tiering) -> io::Result<Self> {
        let arena = Arena::new()?;
        let trampoline = resolving_trampoline::<Runtime> as *const () as usize;
        Ok(Self {
            resolver: arena.add(&stubs::far_jump(trampoline), Arena::STUB_ALIGNMENT),
            arena,
            profile: profile::Profile::new(tiering),
            requests: RefCell::default(),
            entries: RefCell::default(),
            dispatch: RefCell::default(),
            compiled: FrozenVec::new(),
            compiler: RefCell::default(),
            tail_arguments: OnceCell::new(),
        })
    }

    /// Numbers start at 1, as 0 marks an empty place in a class's cache.
    fn add_request(&self, request: Request) -> u32 {
        let mut requests = self.requests.borrow_mut();
        requests.push(request);
        requests.len() as u32
    }

    /// Gives the stub's address.
    fn add_stub(&self, stub: &Stub, targets: &[usize]) -> usize {
        let address = self.arena.add(&stub.code, Arena::STUB_ALIGNMENT);
        for (jump, &target) in stub.jumps.iter().zip(targets) {
            self.arena.link(address + jump, target);
        }
        address
    }

    fn add_request_stub(&self, request: Request) -> usize {
        self.add_stub(&stubs::request(self.add_request(request)), &[self.resolver])
    }
}

impl Runtime {
    pub(crate) fn tail_arguments(&self) -> usize {
        *self
            .code
            .tail_arguments
            .get_or_init(|| self.allocate_permanent(Code::TAIL_ARGUMENTS_SIZE as usize))
    }
}

impl Resolver for Runtime {
    extern "C" fn resolve(number: u32, first_argument: usize) -> usize {
        let runtime = Runtime::current();
        let request = runtime.code.requests.borrow()[number as usize - 1];
        // SAFETY: only virtual calls make the requests that use this, with a receiver.
        let receiver = || unsafe { Object::at(first_argument) }.class();
        match request {
            Request::Compile(entry) => runtime.compiled(entry),
            Request::Optimise(entry) => runtime.optimised(entry),
            Request::Slot(slot) => runtime.fill_slot(receiver(), slot),
            Request::Implementation(method, position) => {
                runtime.fill_cache(receiver(), method, position, number)
            }
        }
    }
}
