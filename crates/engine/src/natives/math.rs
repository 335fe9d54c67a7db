//! The functions of floats. Like .NET, this calls the system's mathematics library, so the digits agree.

use ilkit_numbers::Rounding;
use ilkit_types::{Signature, Type};

use super::bind::{Bindable, Native, out_of_range};
use crate::failure::{Failure, Result};

/// `Math`, `MathF` and the float types have the same functions, so the first parameter tells which.
pub(super) fn find(name: &str, signature: &Signature) -> Option<Native> {
    match signature.parameters[..] {
        [Type::FLOAT64, ref rest @ ..] => double::find(name, rest),
        [Type::FLOAT32, ref rest @ ..] => single::find(name, rest),
        [Type::INT64, ..] if name == "BigMul" => Some(
            (|a: i64, b: i64, low: &mut u64| halves(i128::from(a) * i128::from(b), low)).bind(),
        ),
        [Type::UINT64, ..] if name == "BigMul" => Some(
            (|a: u64, b: u64, low: &mut u64| halves(i128::from(a).wrapping_mul(b.into()), low))
                .bind(),
        ),
        _ => None,
    }
}

fn halves(product: i128, low: &mut u64) -> i64 {
    *low = product as u64;
    (product >> 64) as i64
}

/// A `System.MidpointRounding`.
pub(super) fn rounding(mode: u32) -> Result<Rounding> {
    Rounding::ALL.get(mode as usize).copied().ok_or_else(|| {
        let message = format!(
            "The value '{}' is not valid for this usage of the type MidpointRounding.",
            mode as i32
        );
        Failure::argument("ArgumentException", "mode", message)
    })
}

macro_rules! functions {
    ($module:ident: $float:ident, digits $digits:literal, whole from $whole:literal) => {
        mod $module {
            use super::*;
            use crate::platform::mathematics::$module::*;

            type Float = $float;

            pub(super) fn find(name: &str, rest: &[Type]) -> Option<Native> {
                Some(match (name, rest) {
                    ("Sin", _) => Float::sin.bind(),
                    ("Cos", _) => Float::cos.bind(),
                    ("Tan", _) => Float::tan.bind(),
                    ("Asin", _) => Float::asin.bind(),
                    ("Acos", _) => Float::acos.bind(),
                    ("Atan", _) => Float::atan.bind(),
                    ("Atan2", _) => Float::atan2.bind(),
                    ("Sinh", _) => Float::sinh.bind(),
                    ("Cosh", _) => Float::cosh.bind(),
                    ("Tanh", _) => Float::tanh.bind(),
                    ("Asinh", _) => (|value| asinh(value)).bind(),
                    ("Acosh", _) => (|value| acosh(value)).bind(),
                    ("Atanh", _) => (|value| atanh(value)).bind(),
                    ("Exp", _) => Float::exp.bind(),
                    ("Log", []) => Float::ln.bind(),
                    ("Log", _) => log.bind(),
                    ("Log2", _) => Float::log2.bind(),
                    ("Log10", _) => Float::log10.bind(),
                    ("ILogB", _) => {
                        (|value: Float| if value.is_nan() { i32::MAX } else { ilogb(value) }).bind()
                    }
                    ("ScaleB", _) => (|value, exponent| scalbn(value, exponent)).bind(),
                    ("Pow", _) => Float::powf.bind(),
                    ("Cbrt", _) => (|value| cube_root(value)).bind(),
                    ("IEEERemainder" | "Ieee754Remainder", _) => (|x, y| remainder(x, y)).bind(),
                    ("CopySign", _) => Float::copysign.bind(),
                    ("BitIncrement", _) => Float::next_up.bind(),
                    ("BitDecrement", _) => Float::next_down.bind(),
                    ("FusedMultiplyAdd", _) => Float::mul_add.bind(),
                    ("Round", [Type::INT32]) => (|value, digits| round(value, digits, 0)).bind(),
                    ("Round", [_]) => round_whole.bind(),
                    ("Round", [_, _]) => round.bind(),
                    _ => return None,
                })
            }

            fn log(value: Float, base: Float) -> Float {
                let is_undefined =
                    base == 1.0 || (value != 1.0 && (base == 0.0 || base == Float::INFINITY));
                if is_undefined { -Float::NAN } else { value.ln() / base.ln() }
            }

            fn round(value: Float, digits: u32, mode: u32) -> Result<Float> {
                if digits > $digits {
                    let message =
                        concat!("Rounding digits must be between 0 and ", $digits, ", inclusive.");
                    return Err(out_of_range("digits", message));
                }
                let scale = 10_u64.pow(digits) as Float;
                Ok(if value.abs() < $whole {
                    round_whole(value * scale, mode)? / scale
                } else {
                    value
                })
            }

            fn round_whole(value: Float, mode: u32) -> Result<Float> {
                Ok(match rounding(mode)? {
                    Rounding::HalfToEven => value.round_ties_even(),
                    Rounding::HalfAway => value.round(),
                    Rounding::ToZero => value.trunc(),
                    Rounding::Down => value.floor(),
                    Rounding::Up => value.ceil(),
                })
            }
        }
    };
}

functions!(double: f64, digits 15, whole from 1e16);
functions!(single: f32, digits 6, whole from 1e8);
