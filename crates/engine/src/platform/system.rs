//! What the class library needs of the system that Rust's `std` does not give.

use std::fs::File;
use std::mem::{self, ManuallyDrop};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::sync::LazyLock;

/// In bytes, with swap.
pub(crate) fn total_memory() -> Option<usize> {
    // SAFETY: zeros are a valid `sysinfo`, and the system writes only there.
    let (status, info) = unsafe {
        let mut info: libc::sysinfo = mem::zeroed();
        (libc::sysinfo(&mut info), info)
    };
    (status == 0).then(|| (info.totalram + info.totalswap) as usize * info.mem_unit as usize)
}

/// How many seconds the local time zone is ahead of UTC at a moment.
pub(crate) fn utc_offset(seconds_since_epoch: i64) -> i64 {
    // SAFETY: zeros are a valid `tm`, and the C library writes only there.
    unsafe {
        let mut local: libc::tm = mem::zeroed();
        libc::localtime_r(&seconds_since_epoch, &mut local);
        local.tm_gmtoff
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

/// The functions of the system's mathematics library, for one width of float.
macro_rules! mathematics {
    ($module:ident: $float:ident, suffix $suffix:literal) => {
        pub(crate) mod $module {
            use super::*;

            type Float = $float;

            unsafe extern "C" {
                #[link_name = concat!("asinh", $suffix)]
                pub(crate) safe fn asinh(value: Float) -> Float;
                #[link_name = concat!("acosh", $suffix)]
                pub(crate) safe fn acosh(value: Float) -> Float;
                #[link_name = concat!("atanh", $suffix)]
                pub(crate) safe fn atanh(value: Float) -> Float;
                #[link_name = concat!("remainder", $suffix)]
                pub(crate) safe fn remainder(dividend: Float, divisor: Float) -> Float;
                #[link_name = concat!("scalbn", $suffix)]
                pub(crate) safe fn scalbn(value: Float, exponent: i32) -> Float;
                #[link_name = concat!("ilogb", $suffix)]
                pub(crate) safe fn ilogb(value: Float) -> i32;
            }

            /// Rust links in a `cbrt` of its own, whose last digit can differ from the system's.
            pub(crate) fn cube_root(value: Float) -> Float {
                type Function = Option<extern "C" fn(Float) -> Float>;
                static SYSTEM: LazyLock<Function> = LazyLock::new(|| {
                    let name = concat!("cbrt", $suffix, "\0").as_ptr().cast();
                    // SAFETY: the C function of this name has this type, and null is `None`.
                    unsafe { mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, name)) }
                });
                SYSTEM.map_or_else(|| value.cbrt(), |cbrt| cbrt(value))
            }
        }
    };
}

mathematics!(double: f64, suffix "");
mathematics!(single: f32, suffix "f");
