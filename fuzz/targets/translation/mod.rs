//! What the targets for Rust and DTR share.

pub(crate) mod splice;

use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Format, Sources};
use ilkit_dtr::{Language, Target};
use ilkit_ilasm::{NoFiles, Options};
use ilkit_types::Assembly;
use ilkit_verify::{Rules, Verdict, verify_assembly};

/// The translation, or its error as the user sees it.
pub(crate) fn translate(text: &str, language: Language, target: Target) -> Result<String, String> {
    let mut sources = Sources::default();
    let file = sources.add("fuzz", text.to_owned());
    let translation = ilkit_dtr::translate(&sources, file, language, target);
    ilkit_fuzz::render(&translation.diagnostics, &sources);
    let error = translation.diagnostics.iter().find(|it| it.is_error());
    assert_ne!(translation.text.is_some(), error.is_some());
    translation.text.ok_or_else(|| show(error, &sources))
}

/// Asserts that Rust which ilkit has written can be read again.
pub(crate) fn check_rust(rust: &str) {
    if let Err(error) = translate(rust, Language::Rust, Target::Dtr) {
        // Only the syntax is in question, and the limit on nesting counts brackets that were added.
        let is_excused = error.contains("levels deep") || error.contains("is not in a loop");
        assert!(is_excused, "the Rust does not parse: {error}");
    }
}

/// Asserts that any IL for the program assembles, and that .NET would load it.
pub(crate) fn check_il(text: &str, language: Language) {
    let Ok(il) = translate(text, language, Target::Il) else { return };
    let mut sources = Sources::default();
    let file = sources.add("fuzz.il", il);
    let options = Options::new("fuzz.dll");
    let outcome = ilkit_ilasm::assemble(&mut sources, &[file], &options, &mut NoFiles);
    let Some(assembled) = outcome.assembly else {
        panic!("the IL does not assemble: {}", show(outcome.diagnostics.last(), &sources));
    };
    let assembly = Arc::new(Assembly::new(assembled.image).expect("our own image opens"));
    for report in verify_assembly(&assembly, &Arc::new(ilkit_fuzz::locate), Rules::Loadable) {
        let is_valid = report.verdict != Verdict::Refused && !report.is_missing_reference();
        assert!(is_valid, "the IL is not valid: {}", report.message);
    }
}

fn show(diagnostic: Option<&Diagnostic>, sources: &Sources) -> String {
    diagnostic.map(|it| it.render(sources, Format::Plain)).unwrap_or_default()
}
