//! The stack that programs run on, and the frames on it.

use std::arch::{asm, naked_asm};
use std::cell::Cell;
use std::io;

use super::Region;

/// Eight times what .NET gives its main thread, as unoptimised frames are larger than .NET's.
const SIZE: usize = 64 << 20;

/// How much stack the engine's own code may use.
///
/// Compiled code touches the stack this far down before it calls the engine, so that an overflow
/// never strikes while the engine is halfway through something.
pub(crate) const NATIVE_HEADROOM: usize = 1 << 20;

const GUARD_SIZE: usize = 2 * NATIVE_HEADROOM;

/// A stack of the engine's own, which has a known size and can be left at any depth.
pub(crate) struct Stack {
    region: Region,
    /// Where the host's stack pointer was on entry.
    host: Cell<usize>,
}

impl Stack {
    pub(crate) fn new() -> io::Result<Self> {
        let region = Region::for_data(GUARD_SIZE + SIZE)?;
        region.guard_start(GUARD_SIZE)?;
        Ok(Self { region, host: Cell::new(0) })
    }

    /// Runs `main` on this stack, until something calls [`Stack::leave`].
    pub(crate) fn enter(&self, main: extern "C" fn() -> !) {
        // SAFETY: the region is a whole, aligned stack, and `switch_back` restores all that a
        // call must preserve.
        unsafe { switch_to(self.region.addresses().end, self.host.as_ptr(), main) }
    }

    /// Makes [`Stack::enter`] return.
    ///
    /// # Safety
    /// The caller must be running on this stack, with nothing on it that has to be dropped.
    pub(crate) unsafe fn leave(&self) -> ! {
        // SAFETY: `enter` is waiting at this stack pointer.
        unsafe { switch_back(self.host.get()) }
    }

    /// The function and the argument with which a signal handler can leave.
    pub(super) fn exit(&self) -> (usize, usize) {
        (switch_back as *const () as usize, self.host.get())
    }

    /// Whether a fault at `address` means that the stack is full.
    pub(crate) fn is_guard(&self, address: usize) -> bool {
        (self.region.start()..self.region.start() + GUARD_SIZE).contains(&address)
    }

    /// Whether `address` is in the usable part of the stack.
    pub(crate) fn contains(&self, address: usize) -> bool {
        self.region.addresses().contains(&address) && !self.is_guard(address)
    }

    /// Shows `visit` every word that callers keep in registers or on this stack.
    #[inline(never)]
    pub(crate) fn for_each_word(&self, mut visit: impl FnMut(usize)) {
        let mut registers = [0usize; 6];
        let pointer: usize;
        // SAFETY: this only writes to `registers`.
        unsafe {
            asm!(
                "mov [rdi], rbx", "mov [rdi + 8], rbp", "mov [rdi + 16], r12",
                "mov [rdi + 24], r13", "mov [rdi + 32], r14", "mov [rdi + 40], r15",
                "mov rax, rsp",
                in("rdi") registers.as_mut_ptr(), out("rax") pointer,
            );
        }
        assert!(self.contains(pointer), "objects are only allocated on the engine's stack");
        registers.into_iter().for_each(&mut visit);
        for address in (pointer..self.region.addresses().end).step_by(size_of::<usize>()) {
            // SAFETY: the address is in the live part of the stack.
            visit(unsafe { (address as *const usize).read_volatile() });
        }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn switch_to(top: usize, host: *mut usize, main: extern "C" fn() -> !) {
    naked_asm!(
        "push rbp",
        "push rbx",
        "push r12",
        "push r13",
        "push r14",
        "push r15",
        "mov [rsi], rsp",
        "mov rsp, rdi",
        "xor ebp, ebp",
        // A null return address ends a backtrace.
        "push rbp",
        "jmp rdx",
    )
}

#[unsafe(naked)]
unsafe extern "C" fn switch_back(host: usize) -> ! {
    naked_asm!(
        "mov rsp, rdi",
        "pop r15",
        "pop r14",
        "pop r13",
        "pop r12",
        "pop rbx",
        "pop rbp",
        "ret",
    )
}

/// A compiled function that is waiting for a call to return.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Its frame pointer.
    pub(crate) pointer: usize,
    /// Where the call will return to.
    pub(crate) return_address: usize,
}

impl Frame {
    /// The caller of the function whose frame pointer is `pointer`.
    ///
    /// # Safety
    /// The two words at `pointer` must be readable, as those of a live function are.
    pub(crate) unsafe fn caller_of(pointer: usize) -> Frame {
        // SAFETY: a function pushes its caller's frame pointer under its return address.
        let [pointer, return_address] = unsafe { *(pointer as *const [usize; 2]) };
        Frame { pointer, return_address }
    }

    /// Goes on at `landing` in this frame, as Cranelift's `try_call` expects of an unwinder.
    ///
    /// # Safety
    /// `landing` and `frame_size` must be those of the waiting call, and no frame in between may
    /// hold anything that has to be dropped.
    pub(crate) unsafe fn land(self, landing: usize, frame_size: u32, payload: [usize; 2]) -> ! {
        // SAFETY: a `try_call` counts on no register but the two pointers and the payload.
        unsafe {
            asm!(
                "mov rbp, rsi", "mov rsp, rdi", "jmp rcx",
                in("rsi") self.pointer, in("rdi") self.pointer - frame_size as usize,
                in("rcx") landing, in("rax") payload[0], in("rdx") payload[1],
                options(noreturn),
            )
        }
    }
}
