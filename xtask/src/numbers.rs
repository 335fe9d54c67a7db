//! `cargo xtask numbers`: seeded cases of formatting and parsing, answered by us and by .NET.

use std::fs;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ilkit_numbers::{
    Float, Integer, Notation, ParseError, Styles, Symbols, format_float, format_integer,
    parse_float, parse_integer,
};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tools::{Dotnet, workspace};

const TYPES: [&str; 6] = ["i8", "i32", "i64", "u64", "f32", "f64"];
const LETTERS: &[u8] = b"BCDEFGNPRXZcefgx";
const PICTURE_PIECES: &[&str] = &[
    "0", "0", "00", "#", "#", "##", ".", ".", ",", ",", "%", "‰", ";", "E0", "e+00", "E-0", "E+",
    "'a;0'", "\\#", " ", "-", "\"",
];
const TEXT_PIECES: &[&str] = &[
    "0",
    "1",
    "12",
    "127",
    "500",
    "2147483648",
    "9223372036854775807",
    ".",
    ",",
    " ",
    "-",
    "−",
    "+",
    "e",
    "e-",
    "(",
    ")",
    "¤",
    "f",
    "nan",
    "Infinity",
    "\0",
];

/// The same culture as in the judge, made to differ from the invariant one.
const ODD: Symbols = Symbols {
    minus: "−",
    number: Notation {
        decimals: 3,
        decimal_separator: ",",
        group_separator: "\u{A0}",
        group_sizes: &[3, 2],
        negative: "- #",
        ..Symbols::INVARIANT.number
    },
    ..Symbols::INVARIANT
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many cases to try
    #[arg(long, default_value_t = 200_000)]
    cases: usize,

    /// The seed of the cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

enum Question {
    Format { format: String, bits: u64 },
    Parse { styles: Styles, text: String },
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut random = Rng::with_seed(args.seed);
    let (questions, ours): (Vec<_>, Vec<_>) = (0..args.cases).map(|_| case(&mut random)).unzip();

    let (dotnet, scratch) = (Dotnet::find()?, TempDir::new()?);
    let judge = scratch.path().join("Numbers.dll");
    let file = scratch.path().join("cases");
    dotnet.compile_csharp(&workspace().join("xtask/judges/Numbers.cs"), &judge)?;
    fs::write(&file, questions.join("\n"))?;
    let theirs = stdout_of(dotnet.command().arg(judge).arg(file))?;
    ensure!(theirs.lines().count() == args.cases, "the judge did not answer every case");

    let answers = questions.iter().zip(&ours).zip(theirs.lines());
    let wrong: Vec<_> = answers.filter(|((_, ours), theirs)| ours != theirs).collect();
    for ((question, ours), theirs) in wrong.iter().take(20) {
        println!("{question:?}: ours is {ours:?} and .NET's is {theirs:?}");
    }
    ensure!(wrong.is_empty(), "{} of {} cases differ", wrong.len(), args.cases);
    println!("all {} cases agree", args.cases);
    Ok(())
}

/// A line for the judge, and our answer to it.
fn case(random: &mut Rng) -> (String, String) {
    let ty = TYPES[random.usize(..TYPES.len())];
    let (culture, symbols) =
        if random.bool() { ("odd", &ODD) } else { ("invariant", &Symbols::INVARIANT) };
    let question = question(random, ty);
    let answer = match ty {
        "i8" => answer_integer::<i8>(&question, symbols),
        "i32" => answer_integer::<i32>(&question, symbols),
        "i64" => answer_integer::<i64>(&question, symbols),
        "u64" => answer_integer::<u64>(&question, symbols),
        "f32" => answer_float(&question, symbols, |bits| f32::from_bits(bits as u32)),
        _ => answer_float(&question, symbols, f64::from_bits),
    };
    let line = match question {
        Question::Format { format, bits } => format!("format|{ty}|{culture}|{format}|{bits}"),
        Question::Parse { styles, text } => {
            format!("parse|{ty}|{culture}|{}|{text}", styles.bits())
        }
    };
    (line, answer.unwrap_or_else(|error| format!("!{error:?}")))
}

fn question(random: &mut Rng, ty: &str) -> Question {
    if ty.starts_with('f') && random.u8(..4) == 0 {
        // The floats below a power of two lie closer than those above, which is hard on printers.
        let bits =
            if ty == "f32" { random.u64(..1 << 8) << 23 } else { random.u64(..1 << 11) << 52 };
        return Question::Format { format: String::new(), bits };
    }
    let letter = char::from(LETTERS[random.usize(..LETTERS.len())]);
    let format = match random.u8(..6) {
        0 => letter.to_string(),
        1 => format!("{letter}{}", random.u8(..22)),
        2 | 3 => jumble(random, PICTURE_PIECES, 8),
        _ => {
            let styles = match random.u8(..8) {
                0 if !ty.starts_with('f') => Styles::HEX_NUMBER,
                0..3 => Styles::INTEGER,
                3 => Styles::FLOAT | Styles::THOUSANDS,
                _ => Styles::from_bits_truncate(random.u32(..Styles::HEX.bits())),
            };
            return Question::Parse { styles, text: jumble(random, TEXT_PIECES, 5) };
        }
    };
    // Short fractions are where halves, and so the rules of rounding, show.
    let short = f64::from(random.i16(..) >> random.u8(..16))
        / random.choice([1.0, 8.0, 1e3, 1e7, 1e-13]).unwrap_or(1.0);
    let bits = match ty {
        "f32" if random.u8(..4) > 0 => (short as f32).to_bits().into(),
        "f64" if random.u8(..4) > 0 => short.to_bits(),
        "f32" | "f64" => random.u64(..),
        _ => (random.i64(..) >> random.u8(..64)) as u64,
    };
    Question::Format { format, bits }
}

fn jumble(random: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

fn answer_integer<T: Integer>(
    question: &Question,
    symbols: &Symbols,
) -> Result<String, ParseError> {
    let (value, format) = match question {
        Question::Format { format, bits } => (T::from_bits(*bits), format.as_str()),
        Question::Parse { styles, text } => (parse_integer(text, *styles, symbols)?, ""),
    };
    let mut text = String::new();
    format_integer(&mut text, value, format, symbols).map_err(|_| ParseError::Format)?;
    Ok(text)
}

fn answer_float<T: Float>(
    question: &Question,
    symbols: &Symbols,
    from_bits: fn(u64) -> T,
) -> Result<String, ParseError> {
    let (value, format) = match question {
        Question::Format { format, bits } => (from_bits(*bits), format.as_str()),
        Question::Parse { styles, text } => (parse_float(text, *styles, symbols)?, ""),
    };
    let mut text = String::new();
    format_float(&mut text, value, format, symbols).map_err(|_| ParseError::Format)?;
    Ok(text)
}
