//! The standard formats that integers and floats share: `C`, `E`, `F`, `G`, `N`, `P` and `R`.

use crate::digits::Digits;
use crate::format::write_exponent;
use crate::{FormatError, Notation, Symbols};

/// `G` writes 0.0001 in full and 0.00001 with an exponent.
const SMALLEST_PLAIN_POINT: isize = -3;

/// A standard format, with the culture's defaults filled in.
#[derive(Clone, Copy)]
pub(crate) enum Layout<'a> {
    /// `F`.
    Fixed { decimals: usize },
    /// `N`, `C` and `P`: the number times `10^scale`, in groups, inside a pattern.
    Amount { decimals: usize, scale: usize, notation: &'a Notation<'a> },
    /// `E`.
    Scientific { decimals: usize, letter: char },
    /// `G` and `R`. No `digits` means all there are.
    General { digits: usize, letter: char },
}

impl<'a> Layout<'a> {
    pub(crate) fn new(
        letter: char,
        precision: Option<usize>,
        symbols: &'a Symbols<'a>,
    ) -> Result<Self, FormatError> {
        let amount = |notation: &'a Notation, scale| Self::Amount {
            decimals: precision.unwrap_or(notation.decimals),
            scale,
            notation,
        };
        let exponent_letter = if letter.is_ascii_uppercase() { 'E' } else { 'e' };
        Ok(match letter.to_ascii_uppercase() {
            'F' => Self::Fixed { decimals: precision.unwrap_or(symbols.number.decimals) },
            'N' => amount(&symbols.number, 0),
            'C' => amount(&symbols.currency, 0),
            'P' => amount(&symbols.percent, 2),
            'E' => Self::Scientific { decimals: precision.unwrap_or(6), letter },
            'G' | 'R' => Self::General { digits: precision.unwrap_or(0), letter: exponent_letter },
            _ => return Err(FormatError),
        })
    }
}

pub(crate) fn write(out: &mut String, mut number: Digits, layout: Layout, symbols: &Symbols) {
    let ungrouped = Notation { group_sizes: &[], ..symbols.number };
    let write_plain = |out: &mut String, number: &Digits, point, decimals| {
        if number.is_negative {
            out.push_str(symbols.minus);
        }
        write_digits(out, number, point, decimals, &ungrouped);
    };
    match layout {
        Layout::Fixed { decimals } => write_plain(out, &number, number.point, decimals as isize),
        Layout::Amount { decimals, scale, notation } => {
            number.scale(scale as isize);
            write_amount(out, &number, decimals as isize, notation, symbols);
        }
        Layout::Scientific { decimals, letter } => {
            number.round(decimals as isize + 1);
            write_plain(out, &number, 1, decimals as isize);
            let exponent = if number.is_zero() { 0 } else { number.point - 1 };
            write_exponent(out, letter, exponent, 3, symbols.plus, symbols);
        }
        Layout::General { digits, letter } => {
            let count = if digits == 0 { number.point } else { digits as isize };
            number.round(count);
            if (SMALLEST_PLAIN_POINT..=count).contains(&number.point) {
                write_plain(out, &number, number.point, number.len() - number.point);
            } else {
                write_plain(out, &number, 1, number.len() - 1);
                write_exponent(out, letter, number.point - 1, 2, symbols.plus, symbols);
            }
        }
    }
}

fn write_amount(
    out: &mut String,
    number: &Digits,
    decimals: isize,
    notation: &Notation,
    symbols: &Symbols,
) {
    let pattern = if number.is_negative { notation.negative } else { notation.positive };
    for character in pattern.chars() {
        match character {
            '#' => write_digits(out, number, number.point, decimals, notation),
            '-' => out.push_str(symbols.minus),
            '$' => out.push_str(notation.unit),
            literal => out.push(literal),
        }
    }
}

/// Writes the digits with the decimal point after `point` of them.
fn write_digits(
    out: &mut String,
    number: &Digits,
    point: isize,
    decimals: isize,
    notation: &Notation,
) {
    if point <= 0 {
        out.push('0');
    }
    for index in 0..point {
        out.push(number.at(index));
        if notation.ends_group((point - index - 1) as usize) {
            out.push_str(notation.group_separator);
        }
    }
    if decimals > 0 {
        out.push_str(notation.decimal_separator);
        out.extend((point..point + decimals).map(|index| number.at(index)));
    }
}
