//! Text as bytes, and bytes as text.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD, STANDARD};
use ilkit_types::Type;

use super::bind::{Bindable, Native, allocated};
use super::memory::Span;
use crate::culture::is_ascii;
use crate::failure::{Failure, Result};
use crate::object::Array;
use crate::runtime::Runtime;

// .NET's numbers for code pages. The only other is Latin-1.
const UTF8: u32 = 65001;
const UTF16: u32 = 1200;
const UTF16_BIG_ENDIAN: u32 = 1201;
const ASCII: u32 = 20127;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "Encode" => encode.bind(),
        "Decode" => decode.bind(),
        "ToHexString" => (|bytes: Span<u8>| {
            bytes.items().iter().map(|byte| format!("{byte:02X}")).collect::<String>()
        })
        .bind(),
        "FromHexString" => from_hexadecimal.bind(),
        "InBase64" => (|bytes: Span<u8>| STANDARD.encode(bytes.items())).bind(),
        "FromBase64" => from_base64.bind(),
        _ => return None,
    })
}

pub(super) fn new_bytes(bytes: &[u8]) -> Result<Array> {
    allocated(Runtime::current().new_vector_from(Type::UINT8, bytes.iter().copied()))
}

fn encode(code_page: u32, units: Span<u16>) -> Result<Array> {
    if code_page == UTF8 && is_ascii(units.items()) {
        let bytes = units.items().iter().map(|&unit| unit as u8);
        return allocated(Runtime::current().new_vector_from(Type::UINT8, bytes));
    }
    let text = String::from_utf16_lossy(units.items());
    let narrow =
        |&unit: &u16| u8::try_from(unit).ok().filter(|byte| code_page != ASCII || byte.is_ascii());
    new_bytes(&match code_page {
        UTF8 => text.into_bytes(),
        UTF16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        UTF16_BIG_ENDIAN => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => units.items().iter().map(|unit| narrow(unit).unwrap_or(b'?')).collect(),
    })
}

fn decode(code_page: u32, bytes: Span<u8>) -> String {
    let wide = |read: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.items().as_chunks();
        let units = pairs.iter().map(|&pair| read(pair)).chain(odd.iter().map(|_| 0xFFFD));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let widen =
        |&byte: &u8| if code_page == ASCII && !byte.is_ascii() { '?' } else { char::from(byte) };
    match code_page {
        UTF8 => String::from_utf8_lossy(bytes.items()).into_owned(),
        UTF16 => wide(u16::from_le_bytes),
        UTF16_BIG_ENDIAN => wide(u16::from_be_bytes),
        _ => bytes.items().iter().map(widen).collect(),
    }
}

fn from_hexadecimal(text: Span<u16>) -> Result<Array> {
    let invalid = |reason| {
        Failure::new("FormatException", format!("The input is not a valid hex string as {reason}."))
    };
    let (pairs, []) = text.items().as_chunks() else {
        return Err(invalid("its length is not a multiple of 2"));
    };
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(16);
    let bytes: Option<Vec<u8>> =
        pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect();
    new_bytes(&bytes.ok_or_else(|| invalid("it contains a non-hex character"))?)
}

fn from_base64(text: Span<u16>) -> Result<Array> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
    let message = "The input is not a valid Base-64 string as it contains a non-base 64 character, more \
                   than two padding characters, or an illegal character among the padding characters.";
    let digits = String::from_utf16_lossy(text.items()).replace([' ', '\t', '\r', '\n'], "");
    new_bytes(&LENIENT.decode(digits).map_err(|_| Failure::new("FormatException", message))?)
}
