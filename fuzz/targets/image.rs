//! Fuzzes the reader of images, and every command that takes an assembly without running it.

#![no_main]

use std::sync::Arc;

use ilkit_fuzz::images;
use ilkit_metadata::{Metadata, PdbLocation};
use ilkit_types::Assembly;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(assembly) = Assembly::new(bytes.to_vec()).map(Arc::new) else { return };
    let embedded = match assembly.image().pdb_location() {
        Ok(Some(PdbLocation::Embedded(bytes))) => Some(bytes),
        _ => None,
    };
    let pdb = embedded.as_deref().and_then(|bytes| Metadata::parse(bytes).ok());
    images::disassemble(&assembly, pdb.as_ref());
    images::verify(&assembly);
    images::diff(assembly.image());
    images::decompile(&assembly, pdb.as_ref());
    images::draw(&assembly, embedded.as_deref().map(images::debug_info).as_ref());
});
