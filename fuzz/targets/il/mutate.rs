//! Changes to IL text that mostly keep it well formed, and so reach past the parser.

use std::ops::Range;

use fastrand::Rng;
use ilkit_keywords::{PRIMITIVES, continues_word, flags};
use ilkit_metadata::Opcode;

const NUMBERS: [&str; 10] =
    ["0", "1", "-1", "127", "255", "256", "65535", "0x1FFFFFFF", "0x7FFFFFFF", "0xFFFFFFFF"];

/// What a word can be put into, at `@`.
const AROUND_WORDS: [&str; 12] = [
    "@[]",
    "@[0...,5]",
    "@&",
    "@*",
    "@ pinned",
    "@ modopt(int32)",
    "method @ *(@)",
    "class G<@>",
    "'@'",
    "'@.'",
    "@$PST06000001",
    "@/@",
];

/// `text` with one change, which may bring in a part of `donor`.
pub(crate) fn splice(text: &str, donor: &str, seed: u32) -> String {
    let mut changed = text.to_owned();
    if let Some((place, new)) = choose_change(text, donor, &mut Rng::with_seed(seed.into())) {
        changed.replace_range(place.clone(), &new.replace('@', &text[place]));
    }
    changed
}

fn choose_change(text: &str, donor: &str, random: &mut Rng) -> Option<(Range<usize>, String)> {
    Some(match random.u8(0..8) {
        0 => (line(text, random)?, String::new()),
        1 | 2 => (line(text, random)?, format!("{}\n@", &donor[line(donor, random)?])),
        3 => (word(text, random)?, donor[word(donor, random)?].to_owned()),
        4 => (word(text, random)?, random.choice(AROUND_WORDS)?.to_owned()),
        _ => {
            let place = word(text, random)?;
            (place.clone(), word_like(&text[place], random)?.to_owned())
        }
    })
}

/// Another that could stand in its place.
fn word_like(word: &str, random: &mut Rng) -> Option<&'static str> {
    let mut tables = [flags::CLASS, flags::FIELD, flags::METHOD, flags::IMPLEMENTATION].into_iter();
    let kin: Vec<&str> = if let Some(opcode) = ilkit_keywords::opcode(word) {
        let alike = Opcode::ALL.iter().filter(|it| it.operand_kind() == opcode.operand_kind());
        alike.map(|other| other.mnemonic()).collect()
    } else if let Some(table) = tables.find(|table| table.0.iter().any(|it| it.phrase == word)) {
        table.0.iter().map(|flag| flag.phrase).collect()
    } else if word.starts_with(|first: char| first.is_ascii_digit()) {
        NUMBERS.to_vec()
    } else {
        PRIMITIVES.phrases().collect()
    };
    random.choice(kin)
}

fn line(text: &str, random: &mut Rng) -> Option<Range<usize>> {
    run_of(text, random, |byte| byte != b'\n')
}

fn word(text: &str, random: &mut Rng) -> Option<Range<usize>> {
    run_of(text, random, continues_word)
}

/// One of the longest runs of bytes that all fit.
fn run_of(text: &str, random: &mut Rng, fits: fn(u8) -> bool) -> Option<Range<usize>> {
    let mut end = 0;
    let runs = text.as_bytes().chunk_by(|&one, &next| fits(one) == fits(next)).filter_map(|run| {
        end += run.len();
        fits(run[0]).then_some(end - run.len()..end)
    });
    random.choice(runs.collect::<Vec<_>>())
}
