//! Source text to a syntax tree.

mod lexer;
mod parser;
mod token;
pub(crate) mod tree;

use bumpalo::Bump;
use ilkit_diagnostic::{Diagnostic, FileId};

use self::tree::CompilationUnit;

/// How deeply brackets, blocks and the like may nest.
const MAX_NESTING: usize = 500;

/// How many links a chain such as `a + b + c` or `else if` may have.
const MAX_CHAIN: usize = 20_000;

/// Parses one file. Where there are errors the tree has holes, and is fit only to be dropped.
pub(crate) fn parse<'a>(
    arena: &'a Bump,
    file: FileId,
    text: &'a str,
    defines: &[&str],
    diagnostics: &mut Vec<Diagnostic>,
) -> CompilationUnit<'a> {
    let first = diagnostics.len();
    let defines: Vec<&str> = defines.iter().map(|name| &*arena.alloc_str(name)).collect();
    let tokens = lexer::lex(arena, file, text, &defines, diagnostics);
    let unit = parser::parse(arena, file, text, tokens, diagnostics);
    diagnostics[first..].sort_by_key(Diagnostic::span);
    unit
}

#[cfg(test)]
mod tests;
