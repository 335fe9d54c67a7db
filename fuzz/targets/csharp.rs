//! Fuzzes the C# compiler: every error renders, and whatever compiles is valid in both shapes.

#![no_main]

#[path = "csharp/mutate.rs"]
mod mutate;

use std::sync::Arc;

use ilkit_csharp::{Options, Reference, Shape, compile};
use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_fuzz::{library, locate, mutate_with, render};
use ilkit_types::Assembly;
use ilkit_verify::{Rules, Verdict, verify_assembly};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let mut sources = Sources::default();
    let Ok(file) = sources.add_bytes("fuzz.cs", bytes.to_vec()) else { return };
    let library = library();
    let references = [Reference { image: library.image(), home_of: None }];
    for shape in [Shape::Release, Shape::Debug] {
        let options = Options { shape, pdb: Some("fuzz.pdb".into()), ..Options::new("fuzz") };
        let outcome = compile(&sources, &[file], &references, &options);
        for diagnostic in &outcome.diagnostics {
            assert!(diagnostic.span().is_some(), "an error has no place: {diagnostic:?}");
        }
        render(&outcome.diagnostics, &sources);
        let has_errors = outcome.diagnostics.iter().any(Diagnostic::is_error);
        assert_eq!(has_errors, outcome.assembly.is_none());
        let Some(compiled) = outcome.assembly else { return };
        assert_valid(compiled.image);
    }
});

fn assert_valid(image: Vec<u8>) {
    let assembly = Arc::new(Assembly::new(image).expect("the compiler writes an image"));
    let locator = Arc::new(locate);
    let reports = verify_assembly(&assembly, &locator, Rules::Runtime);
    if let Some(report) = reports.iter().find(|report| report.verdict > Verdict::Unknown) {
        panic!("invalid: {:?}: {} in {}", report.code, report.message, report.name);
    }
}

mutate_with!(mutate::splice);
