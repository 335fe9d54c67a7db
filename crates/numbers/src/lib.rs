//! Numbers as text, exactly as .NET writes and reads them, and its [`Decimal`].
//!
//! The crate knows no locale: the caller passes the [`Symbols`] of one.
//!
//! ```
//! use ilkit_numbers::{Styles, Symbols, format_float, format_integer, parse_integer};
//!
//! let mut text = String::new();
//! format_float(&mut text, 0.1_f32 + 0.2, "", &Symbols::INVARIANT)?;
//! format_integer(&mut text, -1234567, " #,#;' ('#,#)", &Symbols::INVARIANT)?;
//! assert_eq!(text, "0.3 (1,234,567)");
//! assert_eq!(parse_integer(" ff ", Styles::HEX_NUMBER, &Symbols::INVARIANT), Ok(-1_i8));
//! # Ok::<(), ilkit_numbers::FormatError>(())
//! ```

mod custom;
mod decimal;
mod digits;
mod format;
mod number;
mod parse;
mod standard;
mod symbols;

pub use decimal::{Decimal, Rounding};
pub use format::{FormatError, format_decimal, format_digits, format_float, format_integer};
pub use number::{Float, Integer};
pub use parse::{ParseError, Styles, parse_decimal, parse_digits, parse_float, parse_integer};
pub use symbols::{Notation, Symbols};
