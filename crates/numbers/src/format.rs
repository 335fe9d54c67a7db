//! Reads a format string, and makes the digits that it calls for.

use std::iter::repeat_n;

use crate::digits::Digits;
use crate::standard::Layout;
use crate::{Decimal, Float, Integer, Symbols, custom, standard};

const LARGEST_PRECISION: usize = 999_999_999;

/// A format string that .NET answers with a `FormatException`. It prints as .NET's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Format specifier was invalid.")]
pub struct FormatError;

/// Appends what `value.ToString(format)` gives on .NET.
pub fn format_integer<T: Integer>(
    out: &mut String,
    value: T,
    format: &str,
    symbols: &Symbols,
) -> Result<(), FormatError> {
    let Some(Specifier { letter, precision }) = Specifier::parse(format)? else {
        custom::write(out, Digits::of_integer(value), format, symbols);
        return Ok(());
    };
    let width = precision.unwrap_or(0);
    let bits = value.into() as u64 & (u64::MAX >> (u64::BITS - T::BITS));
    match letter {
        'D' | 'd' => write_decimal(out, value, width, symbols),
        'G' | 'g' if width == 0 => write_decimal(out, value, 0, symbols),
        'X' => write_padded(out, &format!("{bits:X}"), width),
        'x' => write_padded(out, &format!("{bits:x}"), width),
        'B' | 'b' => write_padded(out, &format!("{bits:b}"), width),
        _ => {
            let layout = Layout::new(letter, precision, symbols)?;
            standard::write(out, Digits::of_integer(value), layout, symbols);
        }
    }
    Ok(())
}

/// Appends what `value.ToString(format)` gives on .NET.
pub fn format_float<T: Float>(
    out: &mut String,
    value: T,
    format: &str,
    symbols: &Symbols,
) -> Result<(), FormatError> {
    if let Some(name) = name_of_non_finite(value.into(), symbols) {
        out.push_str(name);
        return Ok(());
    }
    let Some(Specifier { letter, precision }) = Specifier::parse(format)? else {
        custom::write(out, Digits::significant(value, T::CUSTOM_FORMAT_DIGITS), format, symbols);
        return Ok(());
    };
    let precision = precision.filter(|_| !letter.eq_ignore_ascii_case(&'R'));
    let mut layout = Layout::new(letter, precision, symbols)?;
    let digits = match &mut layout {
        Layout::General { digits: count @ 0, .. } => {
            *count = T::ROUND_TRIP_DIGITS;
            Digits::shortest(value)
        }
        Layout::General { digits, .. } => Digits::significant(value, *digits),
        Layout::Scientific { decimals, .. } => Digits::significant(value, *decimals + 1),
        Layout::Fixed { decimals } => Digits::decimals(value, *decimals),
        Layout::Amount { decimals, scale, .. } => Digits::decimals(value, *decimals + *scale),
    };
    standard::write(out, digits, layout, symbols);
    Ok(())
}

/// Appends what `value.ToString(format)` gives on .NET.
pub fn format_decimal(
    out: &mut String,
    value: Decimal,
    format: &str,
    symbols: &Symbols,
) -> Result<(), FormatError> {
    let mut digits = Digits::of_decimal(value);
    let Some(Specifier { letter, precision }) = Specifier::parse(format)? else {
        custom::write(out, digits, format, symbols);
        return Ok(());
    };
    let mut layout = Layout::new(letter, precision, symbols)?;
    match &mut layout {
        Layout::General { .. } if precision.is_none() => {
            layout = Layout::Fixed { decimals: value.scale() as usize }
        }
        Layout::General { digits: count @ 0, .. } => {
            *count = digits.len().max(digits.point) as usize
        }
        Layout::Fixed { decimals } => digits.round(digits.point + *decimals as isize),
        Layout::Amount { decimals, scale, .. } => {
            digits.round(digits.point + (*decimals + *scale) as isize)
        }
        Layout::General { .. } | Layout::Scientific { .. } => {}
    }
    standard::write(out, digits, layout, symbols);
    Ok(())
}

fn name_of_non_finite<'a>(value: f64, symbols: &Symbols<'a>) -> Option<&'a str> {
    match value {
        f64::INFINITY => Some(symbols.infinity),
        f64::NEG_INFINITY => Some(symbols.negative_infinity),
        _ => value.is_nan().then_some(symbols.not_a_number),
    }
}

/// A standard format string, such as `F2`.
struct Specifier {
    letter: char,
    precision: Option<usize>,
}

impl Specifier {
    /// Gives `None` for a custom format. As on .NET, a NUL ends the string.
    fn parse(format: &str) -> Result<Option<Self>, FormatError> {
        let mut characters = format.chars().take_while(|&character| character != '\0');
        let letter = characters.next().unwrap_or('G');
        if !letter.is_ascii_alphabetic() {
            return Ok(None);
        }
        let mut precision = None;
        for character in characters {
            let Some(digit) = character.to_digit(10) else { return Ok(None) };
            let longer = precision.unwrap_or(0) * 10 + digit as usize;
            if longer > LARGEST_PRECISION {
                return Err(FormatError);
            }
            precision = Some(longer);
        }
        Ok(Some(Self { letter, precision }))
    }
}

fn write_decimal(out: &mut String, value: impl Integer, width: usize, symbols: &Symbols) {
    write_signed(out, itoa::Buffer::new().format(value), width, symbols);
}

fn write_signed(out: &mut String, text: &str, width: usize, symbols: &Symbols) {
    if text.starts_with('-') {
        out.push_str(symbols.minus);
    }
    write_padded(out, text.trim_start_matches('-'), width);
}

fn write_padded(out: &mut String, digits: &str, width: usize) {
    out.extend(repeat_n('0', width.saturating_sub(digits.len())));
    out.push_str(digits);
}

/// Writes an exponent such as `E+05`, with `plus` before one that is not negative.
pub(crate) fn write_exponent(
    out: &mut String,
    letter: char,
    exponent: isize,
    width: usize,
    plus: &str,
    symbols: &Symbols,
) {
    out.push(letter);
    out.push_str(if exponent < 0 { symbols.minus } else { plus });
    write_padded(out, itoa::Buffer::new().format(exponent.unsigned_abs()), width);
}

/// Appends what a `BigInteger` with these decimal digits, and perhaps a `-`, gives on .NET. The
/// formats of bits, `X` and `B`, are not known here.
pub fn format_digits(
    out: &mut String,
    digits: &str,
    format: &str,
    symbols: &Symbols,
) -> Result<(), FormatError> {
    match Specifier::parse(format)? {
        None => custom::write(out, Digits::of_whole(digits), format, symbols),
        Some(Specifier { letter: 'D' | 'd' | 'G' | 'g' | 'R' | 'r', precision }) => {
            write_signed(out, digits, precision.unwrap_or(0), symbols)
        }
        Some(Specifier { letter, precision }) => standard::write(
            out,
            Digits::of_whole(digits),
            Layout::new(letter, precision, symbols)?,
            symbols,
        ),
    }
    Ok(())
}
