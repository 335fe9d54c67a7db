//! The functions of the system's mathematics library that Rust's `std` lacks, or has its own of.

use std::mem;
use std::sync::LazyLock;

/// Declares them for one width of float.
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
