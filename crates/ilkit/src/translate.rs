//! Translating Rust and DTR, for every command that takes them.

use std::path::Path;

use ilkit_dtr::{Language, Target};

use crate::failure::{Failure, Result};
use crate::input::{Kind, is_standard_stream};
use crate::session::Session;

/// The language of a file, going by its extension. Standard input is taken to be in `usual`.
pub(crate) fn language_of(path: &Path, usual: Language) -> Option<Language> {
    match Kind::of(path) {
        Some(Kind::Rust) => Some(Language::Rust),
        Some(Kind::Dtr) => Some(Language::Dtr),
        _ => is_standard_stream(path).then_some(usual),
    }
}

impl Session {
    /// Reads and translates a file, and shows what there is to say about it.
    pub(crate) fn translate(
        &mut self,
        path: &Path,
        language: Language,
        target: Target,
    ) -> Result<String> {
        let file = self.read_source(path)?;
        let translation = ilkit_dtr::translate(&self.sources, file, language, target);
        self.report(&translation.diagnostics)?;
        translation.text.ok_or(Failure::Reported)
    }
}
