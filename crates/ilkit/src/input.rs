//! Reading the files that the user names.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, FileId};
use ilkit_types::Assembly;

use crate::bytes::Bytes;
use crate::failure::{Failure, Result};
use crate::language::{Kind, Language};
use crate::paths::{display_name, is_standard_stream};
use crate::session::Session;

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct LanguageArgs {
    /// What the text is written in [default: as its extension says, or else its first lines]
    #[arg(short = 'x', long, ignore_case = true)]
    language: Option<Language>,
}

/// A file of any kind that ilkit reads.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Assembly(Arc<Assembly>),
    Text(Language, FileId),
}

impl Input {
    /// The text, if it is Rust or DTR.
    pub(crate) fn for_dtr(&self) -> Option<(ilkit_dtr::Language, FileId)> {
        match self.content {
            Content::Text(Language::Rust, file) => Some((ilkit_dtr::Language::Rust, file)),
            Content::Text(Language::Dtr, file) => Some((ilkit_dtr::Language::Dtr, file)),
            _ => None,
        }
    }

    /// The error of a command, such as "verify", that does not take this kind of file.
    pub(crate) fn refused_by(&self, command: &str, help: &str) -> Failure {
        let kind = match self.content {
            Content::Assembly(_) => "an assembly",
            Content::Text(language, _) => language.name(),
        };
        let message = format!("cannot {command} `{}`: it is {kind}", display_name(&self.path));
        Diagnostic::error(message).with_help(help).into()
    }
}

/// `path` is what messages call the image.
pub(crate) fn load(
    path: &Path,
    image: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<Arc<Assembly>> {
    Assembly::new(image).map(Arc::new).map_err(|error| Failure::of_reading(path, error))
}

impl Session {
    /// Reads an assembly or text. Text that nothing tells the language of is in `usual`.
    pub(crate) fn open(
        &mut self,
        path: &Path,
        args: LanguageArgs,
        usual: Language,
    ) -> Result<Input> {
        let bytes = self.read(path)?;
        self.open_bytes(path, bytes, args, usual)
    }

    pub(crate) fn open_bytes(
        &mut self,
        path: &Path,
        bytes: Bytes,
        args: LanguageArgs,
        usual: Language,
    ) -> Result<Input> {
        let content = match args.language.map(Kind::Text).or(Kind::of(path)) {
            Some(Kind::Assembly) => Content::Assembly(load(path, bytes)?),
            _ if bytes.is_image() => Content::Assembly(load(path, bytes)?),
            Some(Kind::Text(language)) => Content::Text(language, self.add_source(path, bytes)?),
            None => {
                let file = self.add_source(path, bytes)?;
                Content::Text(Language::of_text(self.sources.text(file)).unwrap_or(usual), file)
            }
        };
        Ok(Input { path: path.to_owned(), content })
    }

    /// The bytes of a file.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Bytes> {
        let bytes = if is_standard_stream(path) {
            Bytes::of_stream(io::stdin().lock())
        } else {
            self.inputs.push(path.to_owned());
            Bytes::of_input(path)
        };
        bytes.map_err(|error| Failure::of_reading(path, error))
    }

    /// Adds files of IL text to the session's sources, in order.
    pub(crate) fn read_il(&mut self, paths: &[PathBuf]) -> Result<Vec<FileId>> {
        let read = |path: &PathBuf| {
            // Generators give their text any extension, and a part of a module may start anyhow.
            let has_language = matches!(Kind::of(path), Some(Kind::Text(_)));
            let args = LanguageArgs { language: (!has_language).then_some(Language::Il) };
            let input = self.open(path, args, Language::Il)?;
            match input.content {
                Content::Text(Language::Il, file) => Ok(file),
                Content::Text(..) => Err(input.refused_by("assemble", "`ilkit compile` takes it")),
                Content::Assembly(_) => Err(input.refused_by("assemble", "`ilkit dis` takes it")),
            }
        };
        paths.iter().map(read).collect()
    }

    /// Fails if the files hold nothing at all.
    pub(crate) fn require_text(&self, files: &[FileId]) -> Result<()> {
        match files {
            [first, ..] if files.iter().all(|&file| self.sources.text(file).trim().is_empty()) => {
                Err(Diagnostic::error(format!("`{}` is empty", self.sources.name(*first))).into())
            }
            _ => Ok(()),
        }
    }

    fn add_source(&mut self, path: &Path, bytes: Bytes) -> Result<FileId> {
        let added = self.sources.add_bytes(display_name(path), bytes);
        added.map_err(|error| Failure::of_reading(path, error))
    }
}
