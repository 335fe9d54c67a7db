//! `cargo xtask dtr`: Rust through DTR and back, judged by the source itself and by rustc.

mod programs;
mod round_trip;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ilkit_diagnostic::{Format, Sources};
use ilkit_dtr::{Language, Target};

use crate::tally::Tally;
use crate::tools::files_under;

#[derive(clap::Subcommand)]
pub(crate) enum Task {
    /// Take every `.rs` file in a folder to DTR and back, and count the loops that keep their kind
    RoundTrip(round_trip::Args),
    /// Run every `.rs` program in a folder on the engine, on .NET and after the round trip
    Programs { folder: PathBuf },
    /// Decompile every `.dtr` file in a folder that is not empty, and parse the Rust
    Listings {
        folder: PathBuf,
        /// How many files may be refused
        #[arg(long, default_value_t = 0)]
        may_fail: usize,
    },
}

pub(crate) fn run(task: &Task) -> Result<()> {
    match task {
        Task::RoundTrip(args) => round_trip::run(args),
        Task::Programs { folder } => programs::run(folder),
        Task::Listings { folder, may_fail } => {
            let mut files = files_under(folder, &["dtr"])?;
            files.retain(|file| fs::metadata(file).is_ok_and(|it| it.len() > 0));
            let tally = Tally::of("came back as Rust that parses", &files, |file| {
                let rust =
                    translate(file, &fs::read_to_string(file)?, Language::Dtr, Target::Rust)?;
                Ok(syn::parse_file(&rust).map(drop)?)
            });
            Tally::judge(&[tally], *may_fail)
        }
    }
}

/// `path` is only what messages call the text.
pub(crate) fn translate(
    path: &Path,
    text: &str,
    language: Language,
    target: Target,
) -> Result<String> {
    let mut sources = Sources::default();
    let file = sources.add(path.display().to_string(), text.to_owned());
    let translation = ilkit_dtr::translate(&sources, file, language, target);
    let error = translation.diagnostics.last().map(|error| error.render(&sources, Format::Plain));
    translation.text.ok_or_else(|| anyhow!(error.unwrap_or_default()))
}
