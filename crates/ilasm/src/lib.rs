//! Assembles IL text into a .NET assembly: the language of ECMA-335 II, as Microsoft's and Mono's
//! assemblers extend it.
//!
//! ```
//! use ilkit_diagnostic::Sources;
//! use ilkit_ilasm::{NoFiles, Options, assemble};
//!
//! let mut sources = Sources::default();
//! let text = ".assembly Maths {}  .method static int32 One() { ldc.i4.1  ret }";
//! let file = sources.add("maths.il", text.to_owned());
//! let outcome = assemble(&mut sources, &[file], &Options::new("Maths.dll"), &mut NoFiles);
//! assert_eq!(outcome.diagnostics, []);
//! assert!(outcome.assembly.unwrap().image.starts_with(b"MZ"));
//! ```
//!
//! The stages are `preprocess`, which picks the live text; `parse`, which reads it, on all cores
//! if it is large, and resolves nothing; and `link`, which gives every name its row. This crate
//! opens no files: what a text names comes through a [`Loader`].

mod blob;
mod code;
mod lexer;
mod link;
mod literal;
mod options;
mod parse;
mod preprocess;
mod source_map;
mod symbols;
mod syntax;

use ilkit_diagnostic::{Diagnostic, FileId, Sources, Span};

use crate::lexer::Segment;
pub use crate::options::{Header, Loaded, Loader, NoFiles, Options};
use crate::parse::SnippetExit;
pub use crate::source_map::SourceMap;
use crate::syntax::Snippet;

/// The name of the global method that bare instructions become.
pub const SNIPPET_METHOD: &str = "<Main>";

/// After this many errors, a stage stops looking for more.
const MOST_ERRORS: usize = 100;

/// What came of assembling.
#[derive(Debug)]
pub struct Outcome {
    /// The result, unless there is an error.
    pub assembly: Option<Assembled>,
    /// Errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// An assembly or module, in memory.
#[derive(Debug)]
pub struct Assembled {
    /// The PE file.
    pub image: Vec<u8>,
    /// The portable PDB, if the options asked for one.
    pub pdb: Option<Vec<u8>>,
    /// Whether the image has an entry point.
    pub is_program: bool,
    /// Where each part of the image was written.
    pub source_map: SourceMap,
    snippet: Option<Snippet>,
}

/// Assembles `files` as one module, taking method bodies as they are written.
///
/// Files that the text includes are added to `sources`.
pub fn assemble(
    sources: &mut Sources,
    files: &[FileId],
    options: &Options,
    loader: &mut dyn Loader,
) -> Outcome {
    match preprocess::preprocess(sources, files, options, loader) {
        Ok(live) => build(sources, &live, options, loader, SnippetExit::Return).settle(),
        Err(error) => Outcome::failed(*error),
    }
}

/// The assembly is there even beside errors in method bodies, so that the others can be checked.
fn build(
    sources: &Sources,
    live: &[Span],
    options: &Options,
    loader: &mut dyn Loader,
    exit: SnippetExit,
) -> Outcome {
    let segments: Vec<Segment> = live.iter().map(|&span| Segment::of(sources, span)).collect();
    let Some(&first) = live.first() else {
        return Outcome::failed(Diagnostic::error("there is no text to assemble"));
    };
    let mut units = parse::parse(&segments, options, exit);
    let mut diagnostics: Vec<Diagnostic> =
        units.iter_mut().flat_map(|unit| unit.diagnostics.drain(..)).collect();
    let is_whole = units.iter().all(|unit| !unit.is_broken);
    let start = Span { end: first.start, ..first };
    let link = || link::link(&units, sources, start, options, loader, &mut diagnostics);
    Outcome { assembly: is_whole.then(link).flatten(), diagnostics }
}

impl Outcome {
    fn failed(error: Diagnostic) -> Self {
        Self { assembly: None, diagnostics: vec![error] }
    }

    /// Puts the diagnostics in order, and drops the assembly if one is an error.
    fn settle(mut self) -> Self {
        self.diagnostics.sort_by_key(|diagnostic| (diagnostic.span().is_none(), diagnostic.span()));
        self.assembly.take_if(|_| self.diagnostics.iter().any(Diagnostic::is_error));
        self
    }
}
