//! Terminal colours, added to finished text so that printing need not know of them.

use ilkit_keywords::{continues_word, opcode, starts_word};

const COMMENT: &[u8] = b"\x1b[90m";
const STRING: &[u8] = b"\x1b[32m";
const DIRECTIVE: &[u8] = b"\x1b[1;35m";
const MNEMONIC: &[u8] = b"\x1b[1;34m";
const LABEL: &[u8] = b"\x1b[33m";
const NUMBER: &[u8] = b"\x1b[36m";
const RESET: &[u8] = b"\x1b[0m";

/// `text` is whole lines of our own output.
pub(crate) fn colour(mut text: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(2 * text.len());
    let mut previous = b'\n';
    while !text.is_empty() {
        let (length, style) = next_token(text, previous);
        let (token, rest) = text.split_at(length);
        match style {
            Some(style) => out.extend([style, token, RESET].into_iter().flatten()),
            None => out.extend(token),
        }
        (text, previous) = (rest, token[length - 1]);
    }
    out
}

fn next_token(text: &[u8], previous: u8) -> (usize, Option<&'static [u8]>) {
    let until = |is_end: &dyn Fn(&[u8]) -> bool| {
        (1..text.len()).find(|&at| is_end(&text[at..])).unwrap_or(text.len())
    };
    let word = || until(&|rest| !continues_word(rest[0]));
    match *text {
        [b'/', b'/', ..] => (until(&|rest| rest[0] == b'\n'), Some(COMMENT)),
        [b'/', b'*', ..] => {
            ((until(&|rest| rest.starts_with(b"*/")) + 2).min(text.len()), Some(COMMENT))
        }
        [b'"', ..] => (quoted_length(text), Some(STRING)),
        [b'\'', ..] => (quoted_length(text), None),
        [b'.' | b'#', ..] if previous.is_ascii_whitespace() => (word(), Some(DIRECTIVE)),
        [b'I', b'L', b'_', ..] => (word(), Some(LABEL)),
        [b'0'..=b'9', ..] => (word(), Some(NUMBER)),
        [first, ..] if starts_word(first) => {
            let is_mnemonic =
                str::from_utf8(&text[..word()]).is_ok_and(|word| opcode(word).is_some());
            (word(), is_mnemonic.then_some(MNEMONIC))
        }
        _ => (1, None),
    }
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(text.len())
}
