//! What a name may look like without quotes, and the escapes within them (ECMA-335 II.5.2, II.5.3).

use ilkit_metadata::Opcode;

use crate::reserved::is_reserved;

/// Whether a word can start with this byte.
#[inline]
pub fn starts_word(byte: u8) -> bool {
    is_letter(byte) | matches!(byte, b'_' | b'$' | b'@' | b'?' | b'#')
}

/// Whether a word can go on with this byte. Dots count as part of a word.
///
/// It has no branches, so that many bytes can be tested at once.
#[inline]
pub fn continues_word(byte: u8) -> bool {
    let is_in = |first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    is_letter(byte)
        | is_in(b'0', b'9')
        | is_in(b'?', b'@')
        | is_in(b'_', b'`')
        | (byte == b'.')
        | (byte == b'$')
}

#[inline]
fn is_letter(byte: u8) -> bool {
    (byte | 0x20).wrapping_sub(b'a') < 26
}

/// Whether every assembler reads `name`, written without quotes, as that name.
pub fn is_plain_name(name: &str) -> bool {
    // Each part, the first too, must start as a word does.
    let (mut previous, mut is_word) = (b'.', true);
    for byte in name.bytes() {
        is_word &= continues_word(byte) & ((previous != b'.') | starts_word(byte));
        previous = byte;
    }
    is_word && previous != b'.' && name != "?" && !is_reserved(name)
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
