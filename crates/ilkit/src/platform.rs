//! All that the command line needs of the operating system, beyond what `std` has everywhere.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use crate::failure::Exit;

/// Where the installers put .NET.
pub(crate) const DOTNET_ROOTS: [&str; 4] =
    ["/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/local/share/dotnet"];

/// In place of Rust's own start, which allocates before the allocator can be set up, and spends a
/// twentieth of a small program's whole run on finding the ends of the stack.
#[expect(unsafe_code, reason = "the C library calls it by its name")]
#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, expect(dead_code, reason = "the test harness has its own"))]
extern "C" fn main() -> ! {
    crate::allocator::start_small();
    // SAFETY: there is no other thread, and no handler to replace.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    // A file that took the number of a closed standard stream would get what is printed.
    let open_null = || File::options().read(true).write(true).open("/dev/null").ok();
    while let Some(null) = open_null().filter(|null| null.as_raw_fd() <= libc::STDERR_FILENO) {
        std::mem::forget(null);
    }
    crate::start()
}

/// How another process ended, as a shell reports it.
pub(crate) fn exit_of(status: ExitStatus) -> Exit {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.map_or(Exit::FAILURE, |code| Exit(code as u8))
}

/// How much memory another process holds.
pub(crate) fn resident_bytes(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let amount = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kibibytes: u64 = amount.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

/// Asks for the disk space that a write is about to need, if the file system can be asked.
///
/// Otherwise ext4 finds space only when the file replaces another, and that rename takes as long as
/// all the writing.
pub(crate) fn reserve_space(file: &File, offset: u64, length: usize) {
    _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, offset, length as u64);
}

/// Skips the allocator's exit handler, which hands memory back to the system piece by piece.
/// Nothing is flushed.
pub(crate) fn exit_at_once(Exit(code): Exit) -> ! {
    #[expect(unsafe_code, reason = "the standard library has no exit that skips the handlers")]
    // SAFETY: no more of the program runs.
    unsafe {
        libc::_exit(code.into())
    }
}
