//! Rust, as `compile` and `run` take it. Its DTR must be readable, and its IL must be valid.
//!
//! Build it with `--no-cfg-fuzzing`: under that `cfg`, `proc_macro2` keeps no positions.

#![no_main]

mod translation;

use ilkit_dtr::{Language, Target};

use translation::{check_il, check_rust, translate};

ilkit_fuzz::mutate_with!(translation::splice::splice);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = ilkit_diagnostic::decode(bytes.to_vec()) else { return };
    if let Ok(dtr) = translate(&text, Language::Rust, Target::Dtr) {
        let rust = translate(&dtr, Language::Dtr, Target::Rust);
        check_rust(&rust.unwrap_or_else(|error| panic!("the DTR cannot be read: {error}")));
    }
    check_il(&text, Language::Rust);
});
