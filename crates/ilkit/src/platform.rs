//! All that the command line needs of the operating system, beyond what `std` has everywhere.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use crate::failure::Exit;

/// Where the installers put .NET.
pub(crate) const DOTNET_ROOTS: [&str; 4] =
    ["/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/local/share/dotnet"];

/// The loader calls this before `main`, which is too late since Rust's own start allocates.
#[expect(unsafe_code, reason = "nothing else runs that early")]
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = crate::allocator::start_small;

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
