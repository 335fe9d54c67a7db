//! Text to [`Unit`]s, by recursive descent (ECMA-335 II and VI.C, and Microsoft's additions).
//!
//! A large text is cut before lines that look like top-level declarations, and the pieces are
//! parsed side by side. A cut in the wrong place leaves a brace, comment or quote open, and so
//! shows as an error; then, as for any error, the text is parsed again whole.

mod atoms;
mod attributes;
mod body;
mod class;
mod cursor;
mod data;
mod debug;
mod instruction;
mod manifest;
mod marshal;
mod memo;
mod method;
mod references;
mod top_level;
mod types;

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::{Signature, TypeSig};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Options;
use crate::lexer::{Lexer, Segment, Token};
use crate::signatures::SignatureId;
use crate::symbols::{MOST_PIECES, NameId, Symbol, SymbolId, Symbols};
use crate::syntax::{AllCode, Attribute, Name, Unit};

/// Less text than this is not worth a thread.
const SMALLEST_PIECE: usize = 512 << 10;

/// Parses the live text. `segments` is not empty.
pub(crate) fn parse<'a>(segments: &'a [Segment<'a>], options: &'a Options) -> Vec<Unit<'a>> {
    // `.line` carries from one method to the next, so a PDB needs the text in order.
    let pieces = if options.pdb.is_some() { Vec::new() } else { cut(segments) };
    if pieces.len() > 1 {
        let parse_piece = |(piece, lexer)| (piece, Parser::new(lexer, piece, options).unit());
        // The bridge hands them out in order, so the small ones come last.
        let numbered = pieces.into_iter().enumerate().par_bridge();
        let mut units: Vec<(usize, Unit)> = numbered.map(parse_piece).collect();
        units.sort_by_key(|&(piece, _)| piece);
        let units: Vec<Unit> = units.into_iter().map(|(_, unit)| unit).collect();
        let stands_alone = |unit: &Unit| {
            let has_errors = unit.diagnostics.iter().any(Diagnostic::is_error);
            !has_errors && !unit.has_aliases && unit.snippet_exits.is_none()
        };
        if units.iter().all(stands_alone) {
            return units;
        }
    }
    vec![Parser::new(Lexer::new(segments[0], &segments[1..]), 0, options).unit()]
}

/// Lexers for pieces that shrink towards the end, so that all threads finish together. There are
/// few, since each has symbols of its own to link. Where they are cut depends on the text alone.
fn cut<'a>(segments: &'a [Segment<'a>]) -> Vec<Lexer<'a>> {
    let total: usize = segments.iter().map(Segment::len).sum();
    let mut left = total;
    let mut pieces = Vec::new();
    let mut rest = Lexer::new(segments[0], &segments[1..]);
    while pieces.len() + 1 < MOST_PIECES {
        let step = (total / 8).min(left / 3).max(SMALLEST_PIECE);
        let Some((piece, after)) = rest.split(step, find_declaration) else { break };
        pieces.push(piece);
        left = left.saturating_sub(step.max(piece.left_in_segment()));
        rest = after;
    }
    pieces.push(rest);
    pieces
}

/// The start of the first line that opens a class or a namespace with no indentation.
fn find_declaration(text: &[u8]) -> Option<usize> {
    let opens = |line: &[u8]| line.starts_with(b".class ") || line.starts_with(b".namespace ");
    memchr::memmem::find_iter(text, b"\n.").map(|at| at + 1).find(|&at| opens(&text[at..]))
}

/// An error has been reported, and the item at hand is given up.
struct Stop;

type Result<T> = std::result::Result<T, Stop>;

struct Parser<'a> {
    options: &'a Options,
    lexer: Lexer<'a>,
    token: Token<'a>,
    /// Where the last token taken was.
    previous: Span,
    /// The first token of the declaration or statement at hand.
    item_start: Span,
    depth: u32,
    errors: usize,
    warnings: usize,
    /// Those that leave a method without a body, and the declarations whole.
    errors_in_bodies: usize,
    has_given_up: bool,

    unit: Unit<'a>,
    aliases: FxHashMap<Name<'a>, Alias>,
    /// What `.namespace` puts before the names of classes, its last dot included.
    namespace: String,
    /// The classes that are open, outermost first.
    enclosing: Vec<class::Enclosing>,
    generics: types::GenericNames<'a>,
    line: debug::LineState<'a>,
    memo: memo::Memo<'a>,
    /// The last body's working space, kept for its buffers.
    spare_body: Option<Box<body::Draft<'a>>>,
}

/// What `.typedef` has given a name to.
#[derive(Clone)]
enum Alias {
    Type(TypeSig),
    Class(SymbolId),
    Member(SymbolId),
    Attribute(Attribute),
}

impl<'a> Parser<'a> {
    fn new(mut lexer: Lexer<'a>, piece: usize, options: &'a Options) -> Self {
        let size = lexer.left_in_segment();
        let symbols = Symbols::of_piece(piece, size);
        let code = AllCode::for_text(size);
        let token = lexer.next_token();
        Self {
            options,
            lexer,
            token,
            previous: token.span,
            item_start: token.span,
            depth: 0,
            errors: 0,
            warnings: 0,
            errors_in_bodies: 0,
            has_given_up: false,
            unit: Unit { symbols, code, ..Unit::default() },
            aliases: FxHashMap::default(),
            namespace: String::new(),
            enclosing: Vec::new(),
            generics: types::GenericNames::default(),
            line: debug::LineState::default(),
            memo: memo::Memo::for_text(size),
            spare_body: None,
        }
    }

    /// The id of a symbol whose text runs from `start` to the last token taken.
    fn intern(&mut self, symbol: Symbol<'a>, start: Span) -> SymbolId {
        self.unit.symbols.intern(symbol, self.since(start))
    }

    /// The id of a name that has just been read.
    fn intern_name(&mut self, name: &str) -> NameId {
        if name.bytes().fold(false, |found, byte| found | (byte == 0)) {
            self.error(self.previous, crate::NUL_IN_NAME);
        }
        self.unit.symbols.intern_name(name)
    }

    fn intern_signature(&mut self, signature: Signature) -> SignatureId {
        self.unit.symbols.signatures.intern(&signature)
    }
}
