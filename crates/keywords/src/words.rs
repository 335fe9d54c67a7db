//! What a name may look like without quotes, and the escapes within them (ECMA-335 II.5.2, II.5.3).

use ilkit_metadata::Opcode;

use crate::reserved::is_reserved;

/// Whether a word can start with this byte.
#[inline]
pub const fn starts_word(byte: u8) -> bool {
    is_letter(byte) | matches!(byte, b'_' | b'$' | b'@' | b'?' | b'#')
}

/// Whether a word can go on with this byte. Dots count as part of a word.
///
/// It has no branches, so that many bytes can be tested at once.
#[inline]
pub const fn continues_word(byte: u8) -> bool {
    is_letter(byte)
        | is_in(byte, b'0', b'9')
        | is_in(byte, b'?', b'@')
        | is_in(byte, b'_', b'`')
        | (byte == b'.')
        | (byte == b'$')
}

#[inline]
const fn is_letter(byte: u8) -> bool {
    is_in(byte | 0x20, b'a', b'z')
}

#[inline]
const fn is_in(byte: u8, first: u8, last: u8) -> bool {
    byte.wrapping_sub(first) <= last - first
}

/// Whether every assembler reads `name`, written without quotes, as that name.
pub fn is_plain_name(name: &str) -> bool {
    // Each part, the first too, must start as a word does.
    let (mut is_at_start, mut is_word) = (true, true);
    for byte in name.bytes() {
        is_word &= FITS_NAME[usize::from(byte)][usize::from(is_at_start)];
        is_at_start = byte == b'.';
    }
    is_word && !is_at_start && name != "?" && !is_reserved(name)
}

/// Whether each byte can stand within a part of a name, and whether at its start.
static FITS_NAME: [[bool; 2]; 256] = {
    let mut table = [[false; 2]; 256];
    let mut byte = 0;
    while byte < 0x80 {
        table[byte as usize] = [continues_word(byte), continues_word(byte) & starts_word(byte)];
        byte += 1;
    }
    table
};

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
