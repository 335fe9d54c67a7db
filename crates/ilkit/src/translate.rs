//! Translating Rust and DTR, for every command that takes them.

use std::path::Path;

use ilkit_diagnostic::FileId;
use ilkit_dtr::{Language, Origin, Target};

use crate::failure::{Failure, Result};
use crate::paths::derived_path;
use crate::session::Session;

/// What a source comes to.
pub(crate) struct Translated {
    pub(crate) text: String,
    /// Where each line comes from.
    pub(crate) origins: Vec<Origin>,
}

impl Session {
    /// Translates a source of this session, and shows what there is to say about it.
    pub(crate) fn translate(
        &self,
        file: FileId,
        language: Language,
        target: Target,
    ) -> Result<Translated> {
        // An empty file is a module like any other, but there is nothing in it to run or to raise.
        if target != Target::Dtr {
            self.require_text(&[file])?;
        }
        let translation = ilkit_dtr::translate(&self.sources, file, language, target);
        self.report(&translation.diagnostics)?;
        let text = translation.text.ok_or(Failure::Reported)?;
        Ok(Translated { text, origins: translation.origins })
    }

    /// Adds text that was made from the input at `path` to the session's sources.
    pub(crate) fn add_derived(&mut self, path: &Path, extension: &str, text: String) -> FileId {
        self.sources.add(derived_path(path, extension).display().to_string(), text)
    }
}
