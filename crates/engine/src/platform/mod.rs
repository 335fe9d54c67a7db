//! All that is particular to the processor and the system: x86-64 Linux.

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
compile_error!(
    "ilkit's engine runs only on x86-64 Linux; all that a port must change is in this folder"
);

mod capacity;
pub(crate) mod mathematics;
mod memory;
mod signals;
mod stack;
pub(crate) mod stubs;
pub(crate) mod system;
mod trampolines;

pub(crate) use capacity::room_for_heap;
pub(crate) use memory::Region;
pub(crate) use signals::{Recovery, Trap, TrapKind, with_trap_handler};
pub(crate) use stack::{Frame, NATIVE_HEADROOM, Stack};
pub(crate) use trampolines::{Resolver, SlowPath, preserving_trampoline, resolving_trampoline};
