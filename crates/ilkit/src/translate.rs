//! Translating Rust and DTR, for every command that takes them.

use std::path::Path;

use ilkit_diagnostic::FileId;
use ilkit_dtr::{Language, Origin, Target};

use crate::failure::{Failure, Result};
use crate::input::{Kind, display_name, is_standard_stream};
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
    /// Translates a source of this session, and shows what there is to say about it.
    pub(crate) fn translate(
        &self,
        file: FileId,
        language: Language,
        target: Target,
    ) -> Result<String> {
        let translation = ilkit_dtr::translate(&self.sources, file, language, target);
        self.report(&translation.diagnostics)?;
        translation.text.ok_or(Failure::Reported)
    }

    /// Compiles the source that was read from `path`, and adds the IL text to the session's sources.
    pub(crate) fn lower_to_il(
        &mut self,
        path: &Path,
        file: FileId,
        language: Language,
    ) -> Result<(FileId, Vec<Origin>)> {
        let translation = ilkit_dtr::translate(&self.sources, file, language, Target::Il);
        self.report(&translation.diagnostics)?;
        let il = translation.text.ok_or(Failure::Reported)?;
        Ok((self.sources.add(display_name(&path.with_extension("il")), il), translation.origins))
    }
}
