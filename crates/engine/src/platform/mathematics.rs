//! The functions of the system's mathematics library that Rust's `std` lacks, or has its own of.

/// Declares them for one width of float.
macro_rules! mathematics {
    ($module:ident: $float:ident, suffix $suffix:literal) => {
        pub(crate) mod $module {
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
                /// As `cbrt`, it would be Rust's own, whose last digit can differ from the system's.
                #[link_name = concat!("cbrt", stringify!($float))]
                pub(crate) safe fn cube_root(value: Float) -> Float;
            }
        }
    };
}

mathematics!(double: f64, suffix "");
mathematics!(single: f32, suffix "f");
