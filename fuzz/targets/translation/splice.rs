//! Changes Rust or DTR a word, a phrase or a statement at a time, keeping its brackets paired.

use std::ops::Range;

use fastrand::Rng;

#[derive(Clone, Copy)]
enum Piece {
    Word,
    /// An argument, an operand, a type or a pattern.
    Phrase,
    /// With its `;` or its line break.
    Statement,
}

/// Replaces a piece of `text` with one of `donor`, or adds or removes a statement.
pub(crate) fn splice(text: &str, donor: &str, seed: u32) -> String {
    let mut rng = Rng::with_seed(seed.into());
    let piece = [Piece::Word, Piece::Phrase, Piece::Statement][rng.usize(..3)];
    let mut place = piece.pick(text, &mut rng);
    let mut graft = &donor[piece.pick(donor, &mut rng)];
    match (piece, rng.u8(..3)) {
        (Piece::Statement, 0) => graft = "",
        (Piece::Statement, 1) => place.end = place.start,
        _ => {}
    }
    [&text[..place.start], graft, &text[place.end..]].concat()
}

impl Piece {
    fn pick(self, text: &str, rng: &mut Rng) -> Range<usize> {
        let is_in_word = |it: char| it == '_' || it.is_alphanumeric();
        let pairs = text.chars().zip(text.char_indices().skip(1));
        let starts = pairs.filter(|&(before, (_, first))| match self {
            Self::Word => !is_in_word(before) && is_in_word(first),
            Self::Phrase => "([{<,:=|".contains(before),
            Self::Statement => ";{}\n".contains(before),
        });
        let starts: Vec<usize> = starts.map(|(_, (start, _))| start).collect();
        let start = rng.choice(starts).unwrap_or(0);
        let rest = &text[start..];
        let length = match self {
            Self::Word => rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()),
            Self::Phrase => balanced_length(rest, ",;\n"),
            Self::Statement => {
                let length = balanced_length(rest, ";\n");
                length + usize::from(rest[length..].starts_with([';', '\n']))
            }
        };
        start..start + length
    }
}

/// Up to the first of `ends` that is outside brackets, or the first bracket that closes nothing.
fn balanced_length(text: &str, ends: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth < 0 || (depth == 0 && ends.contains(character))
    });
    end.unwrap_or(text.len())
}
