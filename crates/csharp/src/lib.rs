//! A C# compiler: source text to ECMA-335 images.

mod analyse;
mod bind;
mod bound;
mod code;
mod compilation;
mod constant;
mod declare;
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
use crate::symbols::Symbols;

/// What is wrong with a program, with nothing written.
pub fn check(sources: &Sources, files: &[FileId], references: &[Image<'_>]) -> Vec<Diagnostic> {
    let (arena, mut diagnostics) = (Bump::new(), Vec::new());
    let parse = |&file| syntax::parse(&arena, file, sources.text(file), &[], &mut diagnostics);
    let units: Vec<_> = files.iter().map(parse).collect();
    if diagnostics.iter().any(Diagnostic::is_error) {
        return diagnostics;
    }
    let symbols = Symbols::new(&arena);
    for (position, image) in references.iter().enumerate() {
        symbols.add_reference(position, image);
    }
    let compilation = Compilation::new(&symbols, sources, &units);
    let program = declare::bind_program(&compilation, declare::Output::Either);
    if !symbols.has_errors_from(0) {
        lower::lower(&symbols, &program, Shape::Release);
    }
    diagnostics.extend(symbols.take_diagnostics_from(0));
    diagnostics.sort_by_key(Diagnostic::span);
    diagnostics.dedup();
    diagnostics
}

/// Which of Roslyn's two shapes the code has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Unoptimised, for a debugger.
    Debug,
    /// Optimised.
    Release,
}
