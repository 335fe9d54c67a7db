//! Ways from compiled code into the engine that keep more registers than a call does.

use std::arch::naked_asm;

use super::NATIVE_HEADROOM;

/// An engine function that answers a numbered request, given the call's first argument.
pub(crate) trait Resolver {
    /// Gives the code that the call was meant for.
    extern "C" fn resolve(request: u32, first_argument: usize) -> usize;
}

/// An engine function that compiled code calls rarely, and would rather not save registers for.
pub(crate) trait SlowPath {
    extern "C" fn run(argument: usize);
}

macro_rules! save_vectors {
    ($($n:literal)*) => { concat!($("movups [rsp + 16 * ", $n, "], xmm", $n, "\n"),*) };
}

macro_rules! restore_vectors {
    ($($n:literal)*) => { concat!($("movups xmm", $n, ", [rsp + 16 * ", $n, "]\n"),*) };
}

/// Stands in for any function: asks `R` about the request in `r11`, and goes on where it says
/// with the arguments untouched.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn resolving_trampoline<R: Resolver>() {
    naked_asm!(
        "push rbp", "mov rbp, rsp",
        "test [rsp - {headroom}], eax",
        "push rdi", "push rsi", "push rdx", "push rcx", "push r8", "push r9",
        "sub rsp, 16 * 8",
        save_vectors!(0 1 2 3 4 5 6 7),
        "mov rsi, rdi", "mov edi, r11d",
        "call {resolve}",
        restore_vectors!(0 1 2 3 4 5 6 7),
        "add rsp, 16 * 8",
        "pop r9", "pop r8", "pop rcx", "pop rdx", "pop rsi", "pop rdi",
        "pop rbp",
        "jmp rax",
        headroom = const NATIVE_HEADROOM,
        resolve = sym R::resolve,
    )
}

/// Calls `S` by Cranelift's `preserve_all` convention.
///
/// The registers wait on the stack, where a collection finds the references among them.
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn preserving_trampoline<S: SlowPath>() {
    naked_asm!(
        "push rbp", "mov rbp, rsp",
        "test [rsp - {headroom}], eax",
        "push rax", "push rcx", "push rdx", "push rsi", "push rdi",
        "push r8", "push r9", "push r10", "push r11",
        "sub rsp, 16 * 16 + 8",
        save_vectors!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "call {run}",
        restore_vectors!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        "add rsp, 16 * 16 + 8",
        "pop r11", "pop r10", "pop r9", "pop r8",
        "pop rdi", "pop rsi", "pop rdx", "pop rcx", "pop rax",
        "pop rbp",
        "ret",
        headroom = const NATIVE_HEADROOM,
        run = sym S::run,
    )
}
