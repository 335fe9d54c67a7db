//! Fuzzes the decoding of text.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ilkit_diagnostic::decode(bytes.to_vec());
});
