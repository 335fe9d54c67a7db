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
//! opens no files: what a text names comes through a [`Loader`]. It does not look at what
//! the instructions of a method do to the stack; `ilkit-verify` does, and a [`SourceMap`] leads
//! from what that finds back to the text.

mod blob;
mod code;
mod lexer;
mod link;
mod literal;
mod options;
mod parse;
mod pool;
mod preprocess;
mod signatures;
mod snippet;
mod source_map;
mod symbols;
mod syntax;

use std::cmp::Ordering;

use ilkit_diagnostic::{Diagnostic, FileId, Sources, Span};
use rayon::prelude::*;

use crate::lexer::Segment;
pub use crate::options::{Header, Loaded, Loader, NoFiles, Options};
pub use crate::snippet::{Leftover, Snippet};
pub use crate::source_map::{ClauseSpans, SourceMap};

/// After this many errors, a stage stops looking for more.
const MOST_ERRORS: usize = 100;

/// After this many warnings, a stage says that it gives no more.
const MOST_WARNINGS: usize = 1000;

/// The image would cut such a name short.
const NUL_IN_NAME: &str = "a name cannot hold a NUL character";

/// Counts a warning, and gives what to report in its place, if anything.
fn ration(warning: Diagnostic, warnings: &mut usize) -> Option<Diagnostic> {
    *warnings += 1;
    match (*warnings).cmp(&MOST_WARNINGS) {
        Ordering::Less => Some(warning),
        Ordering::Equal => Some(warning.with_note("there are too many warnings to give any more")),
        Ordering::Greater => None,
    }
}

/// What came of assembling.
#[derive(Debug)]
pub struct Outcome {
    /// The result, unless there is an error.
    pub assembly: Option<Assembled>,
    /// If every error is in a method's body: the image without those bodies, so that the others
    /// can be checked in the same run.
    pub partial: Option<Assembled>,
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
    /// The entry point, if the text has instructions outside any method.
    pub snippet: Option<Snippet>,
}

/// Assembles `files` as one module. Files that the text includes are added to `sources`.
pub fn assemble(
    sources: &mut Sources,
    files: &[FileId],
    options: &Options,
    loader: &mut dyn Loader,
) -> Outcome {
    let (mut assembly, mut diagnostics) = (None, Vec::new());
    match preprocess::preprocess(sources, files, options, loader) {
        Ok(live) => assembly = build(sources, live, options, loader, &mut diagnostics),
        Err(error) => diagnostics.push(*error),
    }
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span().is_none(), diagnostic.span()));
    let partial = assembly.take_if(|_| diagnostics.iter().any(Diagnostic::is_error));
    Outcome { assembly, partial, diagnostics }
}

fn build(
    sources: &mut Sources,
    mut live: Vec<Span>,
    options: &Options,
    loader: &mut dyn Loader,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Assembled> {
    let Some(&first) = live.first() else {
        diagnostics.push(Diagnostic::error("there is no text to assemble"));
        return None;
    };
    if let Some(exits) = &options.leftovers {
        let file = sources.add("<end of snippet>", snippet::epilogue(exits));
        live.push(Span::new(file, 0..sources.text(file).len()));
    }
    let segments: Vec<Segment> = live.iter().map(|&span| Segment::of(sources, span)).collect();
    let mut units = parse::parse(&segments, options);
    diagnostics.extend(units.iter_mut().flat_map(|unit| unit.diagnostics.drain(..)));
    if units.iter().any(|unit| unit.is_broken) {
        return None;
    }
    let start = Span { end: first.start, ..first };
    let mut linked = link::link(&units, sources, start, options, loader, diagnostics)?;
    linked.source_map.places =
        units.iter_mut().map(|unit| std::mem::take(&mut unit.code.places)).collect();
    // Freeing the syntax of a large text takes longer than writing its image.
    let is_large = units.len() > 1;
    let written = if is_large {
        rayon::join(|| linked.write(), || units.into_par_iter().for_each(drop)).0
    } else {
        linked.write()
    };
    written.map_err(|error| diagnostics.push(Diagnostic::error(error.message()))).ok()
}
