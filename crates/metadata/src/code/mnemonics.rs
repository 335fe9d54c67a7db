//! Finds an opcode by its name.
//!
//! Mnemonics come in no order that a processor could foresee, so a hash table that is laid out
//! during the build beats the chain of comparisons that a `match` becomes.

use super::Opcode;

const SLOT_BITS: u32 = 11;
const SLOTS: usize = 1 << SLOT_BITS;

/// Open addressing: an opcode is in the first free slot from its hash on.
static TABLE: [Option<Opcode>; SLOTS] = {
    let mut table = [None; SLOTS];
    let mut index = 0;
    while index < Opcode::ALL.len() {
        let opcode = Opcode::ALL[index];
        let mut slot = hash(opcode.mnemonic().as_bytes());
        while table[slot].is_some() {
            slot = (slot + 1) % SLOTS;
        }
        table[slot] = Some(opcode);
        index += 1;
    }
    table
};

/// Mixes the length, the first byte and the last six, with no branch on the length.
#[inline]
const fn hash(name: &[u8]) -> usize {
    let [first, ..] = *name else { return 0 };
    let mut key = (name.len() as u64) << 8 | first as u64;
    let mut back = 1;
    while back <= 6 {
        key = key << 8 | name[name.len().saturating_sub(back)] as u64;
        back += 1;
    }
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize
}

impl Opcode {
    /// The opcode with this name. Synonyms are the assembler's business.
    #[inline]
    pub fn from_mnemonic(mnemonic: &str) -> Option<Opcode> {
        let mut slot = hash(mnemonic.as_bytes());
        loop {
            let opcode = TABLE[slot]?;
            if opcode.mnemonic() == mnemonic {
                return Some(opcode);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}
