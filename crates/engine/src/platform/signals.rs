//! Turns the processor's faults in compiled code into calls.
//!
//! Null, range and overflow checks then cost a branch at most, and nothing to compile.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{io, mem, ptr};

use super::{Frame, Region, Stack};

const SIGNALS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

/// The handler needs a stack of its own to report that the program's is full.
const HANDLER_STACK_SIZE: usize = 1 << 20;

/// A fault of the processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trap {
    pub(crate) kind: TrapKind,
    /// The faulting function, as if it were waiting in the faulting instruction.
    pub(crate) frame: Frame,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TrapKind {
    /// A bad access to this address.
    Memory(usize),
    /// A trapping instruction at this address.
    Instruction(usize),
}

/// How to go on after a trap.
pub(crate) enum Recovery<'a> {
    /// As if the faulting instruction had called this function, which must not return.
    Call(usize),
    /// By leaving this stack.
    Leave(&'a Stack),
}

/// Gives `None` for a trap that is not the engine's.
pub(crate) type TrapHandler = fn(Trap) -> Option<Recovery<'static>>;

thread_local!(static HANDLER: Cell<Option<TrapHandler>> = const { Cell::new(None) });

static PREVIOUS_ACTIONS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// Runs `body` with this thread's traps going to `handler`.
pub(crate) fn with_trap_handler(handler: TrapHandler, body: impl FnOnce()) -> io::Result<()> {
    PREVIOUS_ACTIONS.get_or_init(|| SIGNALS.map(install));
    let region = Region::for_data(HANDLER_STACK_SIZE)?;
    let ours =
        libc::stack_t { ss_sp: region.start() as *mut _, ss_flags: 0, ss_size: HANDLER_STACK_SIZE };
    let mut theirs = ours;
    // SAFETY: the region outlives its use as the signal stack.
    if unsafe { libc::sigaltstack(&ours, &mut theirs) } != 0 {
        return Err(io::Error::last_os_error());
    }
    let outer = HANDLER.replace(Some(handler));
    body();
    HANDLER.set(outer);
    // SAFETY: this puts back what the thread had.
    unsafe { libc::sigaltstack(&theirs, ptr::null_mut()) };
    Ok(())
}

/// Gives the action that was there before.
fn install(signal: c_int) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and `on_signal` has the type that the flags promise.
    unsafe {
        let [mut action, mut previous]: [libc::sigaction; 2] = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(signal, &action, &mut previous);
        previous
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes these to a handler that was installed with `SA_SIGINFO`.
    let (address, registers) = unsafe {
        ((*info).si_addr() as usize, &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs)
    };
    let [pc, sp, fp, argument] =
        [libc::REG_RIP, libc::REG_RSP, libc::REG_RBP, libc::REG_RDI].map(|index| index as usize);
    let kind = match signal {
        libc::SIGSEGV | libc::SIGBUS => TrapKind::Memory(address),
        _ => TrapKind::Instruction(registers[pc] as usize),
    };
    // Like a return address, this lies after the instruction's first byte.
    let return_address = registers[pc] as usize + 1;
    let frame = Frame { pointer: registers[fp] as usize, return_address };

    match HANDLER.get().and_then(|handler| handler(Trap { kind, frame })) {
        Some(Recovery::Call(function)) => {
            registers[sp] -= size_of::<usize>() as i64;
            // SAFETY: compiled code keeps nothing under its stack pointer.
            unsafe { *(registers[sp] as *mut usize) = return_address };
            registers[pc] = function as i64;
        }
        Some(Recovery::Leave(stack)) => {
            let (function, host) = stack.exit();
            (registers[pc], registers[argument]) = (function as i64, host as i64);
        }
        None => step_aside(signal),
    }
}

/// Puts the previous action back, which gets the signal when the instruction faults again.
fn step_aside(signal: c_int) {
    let actions = SIGNALS.iter().zip(PREVIOUS_ACTIONS.get().into_iter().flatten());
    for (_, previous) in actions.filter(|&(&candidate, _)| candidate == signal) {
        // SAFETY: the system gave us this action.
        unsafe { libc::sigaction(signal, previous, ptr::null_mut()) };
    }
}
