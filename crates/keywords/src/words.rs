//! What a name may look like without quotes, and the escapes within them (ECMA-335 II.5.2, II.5.3).

use ilkit_metadata::Opcode;

use crate::reserved::is_reserved;

/// Whether a word can start with this byte.
#[inline]
pub fn starts_word(byte: u8) -> bool {
    STARTS_WORD[usize::from(byte)]
}

/// Whether a word can go on with this byte. Dots count as part of a word.
#[inline]
pub fn continues_word(byte: u8) -> bool {
    CONTINUES_WORD[usize::from(byte)]
}

const STARTS_WORD: [bool; 256] = letters_and(b"_$@?#");
const CONTINUES_WORD: [bool; 256] = letters_and(b"_$@?`.0123456789");

const fn letters_and(mut others: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut letter = b'a';
    while letter <= b'z' {
        set[letter as usize] = true;
        set[letter.to_ascii_uppercase() as usize] = true;
        letter += 1;
    }
    while let [byte, rest @ ..] = others {
        set[*byte as usize] = true;
        others = rest;
    }
    set
}

/// Whether every assembler reads `name`, written without quotes, as that name.
pub fn is_plain_name(name: &str) -> bool {
    let starts_well = |part: &[u8]| matches!(part, [first, ..] if starts_word(*first));
    name.bytes().all(continues_word)
        && name != "?"
        && name.as_bytes().split(|&byte| byte == b'.').all(starts_well)
        && !is_reserved(name)
}

/// The opcode that a mnemonic, or one of its synonyms, stands for.
#[inline]
pub fn opcode(mnemonic: &str) -> Option<Opcode> {
    Opcode::from_mnemonic(mnemonic).or_else(|| {
        Some(match mnemonic {
            "brnull" | "brzero" => Opcode::Brfalse,
            "brnull.s" | "brzero.s" => Opcode::BrfalseS,
            "brinst" => Opcode::Brtrue,
            "brinst.s" => Opcode::BrtrueS,
            "ldind.u8" => Opcode::LdindI8,
            "ldelem.u8" => Opcode::LdelemI8,
            "ldelem.any" => Opcode::Ldelem,
            "stelem.any" => Opcode::Stelem,
            "ldc.i4.M1" => Opcode::LdcI4M1,
            "endfault" => Opcode::Endfinally,
            _ => return None,
        })
    })
}

/// Each letter that may follow a backslash, with the byte that the two stand for.
const ESCAPES: [(u8, u8); 7] =
    [(b't', 9), (b'n', 10), (b'r', 13), (b'a', 7), (b'b', 8), (b'f', 12), (b'v', 11)];

/// The control character that a backslash and `letter` stand for.
pub fn unescape(letter: u8) -> Option<u8> {
    ESCAPES.iter().find(|escape| escape.0 == letter).map(|escape| escape.1)
}

/// The letter that stands for a control character after a backslash.
pub fn escape(control: u8) -> Option<u8> {
    ESCAPES.iter().find(|escape| escape.1 == control).map(|escape| escape.0)
}
