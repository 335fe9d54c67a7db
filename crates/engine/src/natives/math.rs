//! `System.Math`. Like .NET, this calls the system's mathematics library, so the digits agree.

use std::sync::LazyLock;

use ilkit_types::Type;

use super::bind::{Bindable, Native, out_of_range};
use super::numbers::{Value, with_value_type};
use crate::failure::{Failure, Result};

unsafe extern "C" {
    safe fn asinh(value: f64) -> f64;
    safe fn acosh(value: f64) -> f64;
    safe fn atanh(value: f64) -> f64;
    safe fn remainder(dividend: f64, divisor: f64) -> f64;
}

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "Sin(float64)" => f64::sin.bind(),
        "Cos(float64)" => f64::cos.bind(),
        "Tan(float64)" => f64::tan.bind(),
        "Asin(float64)" => f64::asin.bind(),
        "Acos(float64)" => f64::acos.bind(),
        "Atan(float64)" => f64::atan.bind(),
        "Atan2(float64, float64)" => f64::atan2.bind(),
        "Sinh(float64)" => f64::sinh.bind(),
        "Cosh(float64)" => f64::cosh.bind(),
        "Tanh(float64)" => f64::tanh.bind(),
        "Asinh(float64)" => (|value| asinh(value)).bind(),
        "Acosh(float64)" => (|value| acosh(value)).bind(),
        "Atanh(float64)" => (|value| atanh(value)).bind(),
        "Exp(float64)" => f64::exp.bind(),
        "Log(float64)" => f64::ln.bind(),
        "Log(float64, float64)" => log.bind(),
        "Log2(float64)" => f64::log2.bind(),
        "Log10(float64)" => f64::log10.bind(),
        "Pow(float64, float64)" => f64::powf.bind(),
        "IEEERemainder(float64, float64)" => (|x, y| remainder(x, y)).bind(),
        "Cbrt(float64)" => cube_root.bind(),
        "CopySign(float64, float64)" => f64::copysign.bind(),
        "FusedMultiplyAdd(float64, float64, float64)" => f64::mul_add.bind(),
        "Round(float64, int32)" => (|value, digits| round(value, digits, 0)).bind(),
        "Round(float64, System.MidpointRounding)" => round_whole.bind(),
        "Round(float64, int32, System.MidpointRounding)" => round.bind(),
        "Max(float64, float64)" => max.bind(),
        "Min(float64, float64)" => (|a: f64, b: f64| -max(-a, -b)).bind(),
        "Max(float32, float32)" => (|a: f32, b: f32| max(a.into(), b.into()) as f32).bind(),
        "Min(float32, float32)" => (|a: f32, b: f32| -max((-a).into(), (-b).into()) as f32).bind(),
        "Sign(float64)" => sign.bind(),
        "Sign(float32)" => (|value: f32| sign(value.into())).bind(),
        _ => return None,
    })
}

/// The functions of `System.MathF`.
pub(super) fn find_single(name: &str) -> Option<Native> {
    Some(match name {
        "Sin" => f32::sin.bind(),
        "Cos" => f32::cos.bind(),
        "Tan" => f32::tan.bind(),
        "Atan2" => f32::atan2.bind(),
        "Exp" => f32::exp.bind(),
        "Log" => f32::ln.bind(),
        "Pow" => f32::powf.bind(),
        _ => return None,
    })
}

pub(super) fn find_clamp(name: &str, ty: Type) -> Option<Native> {
    with_value_type!(ty, T => (name == "Clamp").then(|| clamp::<T>.bind()))
}

fn clamp<T: Value>(value: T, least: T, most: T) -> Result<T> {
    if least > most {
        let message = format!("'{}' cannot be greater than {}.", least.text(), most.text());
        return Err(Failure::new("ArgumentException", message));
    }
    Ok(if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    })
}

/// Rust links in a `cbrt` of its own, whose last digit can differ from the system's.
fn cube_root(value: f64) -> f64 {
    type Function = Option<extern "C" fn(f64) -> f64>;
    static SYSTEM: LazyLock<Function> = LazyLock::new(|| {
        // SAFETY: the C function of this name has this type, and null is `None`.
        unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, c"cbrt".as_ptr())) }
    });
    SYSTEM.map_or_else(|| value.cbrt(), |cbrt| cbrt(value))
}

fn log(value: f64, base: f64) -> f64 {
    let is_undefined = base == 1.0 || (value != 1.0 && (base == 0.0 || base == f64::INFINITY));
    if is_undefined { -f64::NAN } else { value.ln() / base.ln() }
}

/// NaN wins, and +0 is greater than -0.
fn max(a: f64, b: f64) -> f64 {
    if a.is_nan() || (!b.is_nan() && a.total_cmp(&b).is_ge()) { a } else { b }
}

fn sign(value: f64) -> Result<i32> {
    let message = "Function does not accept floating point Not-a-Number values.";
    value
        .partial_cmp(&0.0)
        .map(|order| order as i32)
        .ok_or_else(|| Failure::new("ArithmeticException", message))
}

fn round(value: f64, digits: i32, mode: u32) -> Result<f64> {
    /// From here up a float has no fraction left to round.
    const WHOLE_FROM: f64 = 1e16;
    if !(0..=15).contains(&digits) {
        return Err(out_of_range("digits", "Rounding digits must be between 0 and 15, inclusive."));
    }
    let scale = 10_u64.pow(digits as u32) as f64;
    Ok(if value.abs() < WHOLE_FROM { round_whole(value * scale, mode)? / scale } else { value })
}

fn round_whole(value: f64, mode: u32) -> Result<f64> {
    /// In the order of `System.MidpointRounding`.
    const MODES: [fn(f64) -> f64; 5] =
        [f64::round_ties_even, f64::round, f64::trunc, f64::floor, f64::ceil];
    MODES.get(mode as usize).map(|round| round(value)).ok_or_else(|| {
        let mode = mode as i32;
        let message =
            format!("The value '{mode}' is not valid for this usage of the type MidpointRounding.");
        Failure::argument("ArgumentException", "mode", message)
    })
}
