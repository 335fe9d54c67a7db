//! Translates as the commands do.

use ilkit_diagnostic::{Format, Sources};
use ilkit_dtr::{Language, Target, translate};

/// The text, if any, and the diagnostics as the user sees them.
pub(crate) fn attempt(name: &str, text: &str, target: Target) -> (Option<String>, String) {
    let language = if name.ends_with(".dtr") { Language::Dtr } else { Language::Rust };
    let mut sources = Sources::default();
    let file = sources.add(name, text.to_owned());
    let translation = translate(&sources, file, language, target);
    let said = translation.diagnostics.iter().map(|it| it.render(&sources, Format::Plain) + "\n\n");
    (translation.text, said.collect())
}

#[track_caller]
pub(crate) fn succeed(name: &str, text: &str, target: Target) -> String {
    let (text, said) = attempt(name, text, target);
    assert_eq!(said, "");
    text.unwrap()
}
