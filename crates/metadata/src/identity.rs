//! The ids that stand for keys, modules and languages.

use sha1::{Digest, Sha1};

/// The eight bytes that references name a public key by (ECMA-335 II.6.3).
pub fn public_key_token(key: &[u8]) -> [u8; 8] {
    let hash = Sha1::digest(key);
    std::array::from_fn(|index| hash[hash.len() - 1 - index])
}

/// The bytes that store a GUID, given its digits in the order that they are written.
pub const fn guid_bytes(digits: u128) -> [u8; 16] {
    let [a, b, c, d, e, f, g, h, rest @ ..] = digits.to_be_bytes();
    let [i, j, k, l, m, n, o, p] = rest;
    [d, c, b, a, f, e, h, g, i, j, k, l, m, n, o, p]
}

/// A stored GUID in its usual form, braces and all.
pub fn guid_text(bytes: [u8; 16]) -> String {
    let digits = format!("{:032X}", u128::from_be_bytes(guid_bytes(u128::from_be_bytes(bytes))));
    let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]);
    format!("{{{}}}", groups.join("-"))
}

/// A hash of `bytes`, marked as a version 4 GUID.
pub(crate) fn content_guid(bytes: &[u8]) -> [u8; 16] {
    let mut guid = xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes();
    guid[7] = guid[7] & 0x0F | 0x40;
    guid[8] = guid[8] & 0x3F | 0x80;
    guid
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_key_has_the_token_of_mscorlib() {
        let key = [0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        assert_eq!(public_key_token(&key), 0xB77A_5C56_1934_E089_u64.to_be_bytes());
    }

    #[test]
    fn a_guid_is_stored_with_its_first_three_groups_reversed() {
        let bytes = guid_bytes(0x3F5162F8_07C6_11D3_9053_00C04FA302A1);
        assert_eq!(bytes[..10], [0xF8, 0x62, 0x51, 0x3F, 0xC6, 0x07, 0xD3, 0x11, 0x90, 0x53]);
        assert_eq!(guid_text(bytes), "{3F5162F8-07C6-11D3-9053-00C04FA302A1}");
    }
}
