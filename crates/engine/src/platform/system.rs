//! What the class library needs of the system that Rust's `std` does not give.

use std::fs::File;
use std::mem::{self, ManuallyDrop};
use std::os::fd::{FromRawFd, IntoRawFd};

/// How many seconds the local time zone is ahead of UTC at a moment.
pub(crate) fn utc_offset(seconds_since_epoch: i64) -> i64 {
    // SAFETY: zeros are a valid `tm`, and the C library writes only there.
    unsafe {
        let mut local: libc::tm = mem::zeroed();
        libc::localtime_r(&seconds_since_epoch, &mut local);
        local.tm_gmtoff
    }
}

/// Runs `read` while the terminal on standard input gives each key at once, and does not show it.
pub(crate) fn with_keys_unbuffered<T>(read: impl FnOnce() -> T) -> T {
    // SAFETY: zeros are a valid `termios`, and the C library touches only those that it is given.
    unsafe {
        let mut usual: libc::termios = mem::zeroed();
        if libc::tcgetattr(libc::STDIN_FILENO, &mut usual) != 0 {
            return read();
        }
        let mut unbuffered = usual;
        unbuffered.c_lflag &= !(libc::ICANON | libc::ECHO);
        (unbuffered.c_cc[libc::VMIN], unbuffered.c_cc[libc::VTIME]) = (1, 0);
        libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &unbuffered);
        let outcome = read();
        libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &usual);
        outcome
    }
}

/// A number by which a program can keep the file open.
pub(crate) fn into_descriptor(file: File) -> i32 {
    file.into_raw_fd()
}

/// # Safety
/// `descriptor` must come from [`into_descriptor`], and its file must still be open.
pub(crate) unsafe fn borrow_file(descriptor: i32) -> ManuallyDrop<File> {
    // SAFETY: the caller's promise.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}
