//! A C# compiler: source text to ECMA-335 images.
//!
//! `syntax` parses, `declare` and `bind` settle every name and type, `analyse` follows the flow of
//! control, `lower` writes instructions in Roslyn's shapes, and `emit` writes the metadata.

mod analyse;
mod bind;
mod bound;
mod code;
mod compilation;
mod constant;
mod declare;
mod emit;
mod generated;
mod lower;
mod resolve;
mod symbols;
mod syntax;
mod typing;

use bumpalo::Bump;
use ilkit_diagnostic::{Diagnostic, FileId, Sources};
use ilkit_metadata::Image;

use crate::compilation::Compilation;
pub use crate::declare::Output;
use crate::emit::Emitter;
use crate::symbols::Symbols;

/// Every pass recurses on the tree, whose depth the parser limits. Unused pages cost nothing.
const STACK_SIZE: usize = 512 << 20;

/// Which of Roslyn's two builds the instructions follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// With a `nop` or a local wherever a debugger may want to stop or look.
    Debug,
    /// As with `-optimize`.
    #[default]
    Release,
}

/// How to compile.
#[derive(Clone, Debug)]
pub struct Options {
    /// The assembly's name.
    pub name: String,
    /// Debug or release.
    pub shape: Shape,
    /// Program or library.
    pub output: Output,
    /// The symbols that `#if` sees.
    pub defines: Vec<String>,
    /// If there is to be a portable PDB: the path by which the image names it.
    pub pdb: Option<String>,
    /// If the references are only part of what the source was written for: a note that says so, for
    /// each error that the rest might mend.
    pub gap_note: Option<&'static str>,
}

impl Options {
    /// A release build with no PDB, which is a program if the source has an entry point.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            shape: Shape::Release,
            output: Output::Either,
            defines: Vec::new(),
            pdb: None,
            gap_note: None,
        }
    }
}

/// An assembly whose public types the source can use.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    /// The assembly.
    pub image: &'a Image<'a>,
    /// If it stands in for several others: which of them has the type of a namespace and a name.
    pub home_of: Option<fn(&str, &str) -> Home>,
}

/// An assembly that a [`Reference`] stands in for.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    /// Its name.
    pub name: &'static str,
    /// The token of its strong name.
    pub public_key_token: [u8; 8],
}

/// The files of an assembly.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The image.
    pub image: Vec<u8>,
    /// Its portable PDB, if one was asked for.
    pub pdb: Option<Vec<u8>>,
}

/// What came of compiling.
#[derive(Debug)]
pub struct Outcome {
    /// Missing if there is an error.
    pub assembly: Option<Compiled>,
    /// In the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the text is well formed, so that other references might mend its errors.
    pub is_parsed: bool,
}

/// Compiles `files` into one assembly. With no references they must be a core library.
pub fn compile(
    sources: &Sources,
    files: &[FileId],
    references: &[Reference<'_>],
    options: &Options,
) -> Outcome {
    let mut outcome =
        stacker::grow(STACK_SIZE, || compile_in_arena(sources, files, references, options));
    outcome.diagnostics.sort_by_key(Diagnostic::span);
    outcome.diagnostics.dedup();
    outcome
}

fn compile_in_arena(
    sources: &Sources,
    files: &[FileId],
    references: &[Reference<'_>],
    options: &Options,
) -> Outcome {
    let (arena, mut diagnostics) = (Bump::new(), Vec::new());
    let defines: Vec<_> = options.defines.iter().map(String::as_str).collect();
    let parse = |&file| syntax::parse(&arena, file, sources.text(file), &defines, &mut diagnostics);
    let units: Vec<_> = files.iter().map(parse).collect();
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Outcome { assembly: None, diagnostics, is_parsed: false };
    }
    let symbols = Symbols::new(&arena, options.gap_note);
    for (position, reference) in references.iter().enumerate() {
        symbols.add_reference(position, reference.image);
    }
    let compilation = Compilation::new(&symbols, sources, &units);
    let assembly =
        translate(&compilation, references, options).filter(|_| !symbols.has_errors_from(0));
    diagnostics.extend(symbols.final_diagnostics());
    Outcome { assembly, diagnostics, is_parsed: true }
}

/// Each stage runs only if those before it found no error.
fn translate<'a>(
    compilation: &'a Compilation<'a>,
    references: &[Reference<'_>],
    options: &Options,
) -> Option<Compiled> {
    let symbols = compilation.symbols;
    let is_sound = || (!symbols.has_errors_from(0)).then_some(());
    let program = declare::bind_program(compilation, options.output)?;
    is_sound()?;
    let module = lower::lower(symbols, &program, options.shape);
    is_sound()?;
    let emitted =
        Emitter::new(symbols, compilation.sources, (&program, &module), references, options).emit();
    emitted
        .map_err(|error| symbols.report(symbols.placed(Diagnostic::error(error.to_string()))))
        .ok()
}
