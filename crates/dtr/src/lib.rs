//! Rust to DTR (the Digicus Textual Representation) and back, and either to IL text.
//!
//! ```text
//! Rust ── rust::read ──> ┌───────┐ ── listing::flatten ──> instructions ── text::write ──> DTR
//! Rust <── rust::write ─ │ model │ <── listing::raise ──── instructions <── text::read ─── DTR
//!                        └───────┘ ── il ──> IL text
//! ```
//!
//! This crate opens no file, and neither assembles nor runs anything.
//!
//! ```
//! use ilkit_diagnostic::Sources;
//! use ilkit_dtr::{Language, Target, translate};
//!
//! let mut sources = Sources::default();
//! let rust = sources.add("a.rs", "for i in 0..3 { println!(\"{i}\"); }".to_owned());
//! let dtr = translate(&sources, rust, Language::Rust, Target::Dtr).text.unwrap();
//! assert!(dtr.contains("instruction: goto"));
//!
//! let dtr = sources.add("a.dtr", dtr);
//! let rust = translate(&sources, dtr, Language::Dtr, Target::Rust).text.unwrap();
//! assert!(rust.contains("for i in 0..3 {"));
//! ```

mod il;
mod limit;
mod listing;
mod model;
mod rust;
mod text;
mod traced;

use ilkit_diagnostic::{Diagnostic, FileId, Sources};

pub use crate::text::read::{Listed, Listing, Transfer};
pub use crate::traced::Origin;
use crate::traced::Traced;

/// Translation stops at the first error.
type Result<T, E = Box<Diagnostic>> = std::result::Result<T, E>;

/// What a file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Items, or bare statements.
    Rust,
    /// Any dialect, or bare instructions.
    Dtr,
}

/// What to make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Formatted Rust.
    Rust,
    /// The newest dialect.
    Dtr,
    /// A whole program that starts at `main`, for .NET or for ilkit's engine.
    Il,
}

/// The outcome of [`translate`].
#[derive(Clone, Debug)]
pub struct Translation {
    /// None exactly if `diagnostics` holds an error.
    pub text: Option<String>,
    /// For DTR and IL: where the lines of the program's own instructions come from, in order.
    pub origins: Vec<Origin>,
    /// Warnings, and then any error.
    pub diagnostics: Vec<Diagnostic>,
}

/// Translates one file of `sources`.
///
/// `proc_macro2` keeps all the text that a thread has parsed. This frees it, so any of its spans
/// that the caller holds lose their positions.
pub fn translate(
    sources: &Sources,
    file: FileId,
    language: Language,
    target: Target,
) -> Translation {
    let mut diagnostics = Vec::new();
    let work = || {
        let module = match language {
            Language::Rust => rust::read::module(sources.text(file), file)?,
            Language::Dtr => text::read::module(sources.text(file), file, &mut diagnostics, None)?,
        };
        match target {
            Target::Rust => rust::write::module(&module).map(Traced::from),
            Target::Dtr => text::write::module(module),
            Target::Il => il::program(module, sources, file, &mut diagnostics),
        }
    };
    let outcome = limit::with_deep_stack(work);
    proc_macro2::extra::invalidate_current_thread_spans();
    let output = outcome.map_err(|error| diagnostics.push(*error)).ok();
    let origins = output.as_ref().map(Traced::origins).unwrap_or_default();
    Translation { text: output.map(|output| output.text), origins, diagnostics }
}

/// The functions of a DTR file, instruction by instruction.
pub fn listings(sources: &Sources, file: FileId) -> Result<Vec<Listing>> {
    let mut listings = Vec::new();
    let read = || {
        text::read::module(sources.text(file), file, &mut Vec::new(), Some(&mut listings)).map(drop)
    };
    let outcome = limit::with_deep_stack(read);
    proc_macro2::extra::invalidate_current_thread_spans();
    outcome.map(|()| listings)
}
