//! DTR, as `decompile`, `graph` and `run` take it. Its Rust must parse, and its IL must be valid.
//!
//! Build it with `--no-cfg-fuzzing`: under that `cfg`, `proc_macro2` keeps no positions.

#![no_main]

mod translation;

use ilkit_diagnostic::Sources;
use ilkit_dtr::{Language, Target};

use translation::{check_il, check_rust, translate};

ilkit_fuzz::mutate_with!(translation::splice::splice);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = ilkit_diagnostic::decode(bytes.to_vec()) else { return };
    if let Ok(rust) = translate(&text, Language::Dtr, Target::Rust) {
        check_rust(&rust);
    }
    check_il(&text, Language::Dtr);
    let mut sources = Sources::default();
    let file = sources.add("fuzz.dtr", text);
    if let Err(error) = ilkit_dtr::listings(&sources, file) {
        ilkit_fuzz::render(&[*error], &sources);
    }
});
