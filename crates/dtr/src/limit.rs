//! The limit on how deeply input nests. Every pass recurses, on a stack sized to match.

use ilkit_diagnostic::{Diagnostic, Span};
use proc_macro2::{Delimiter, Ident, Punct, Spacing, TokenStream, TokenTree};

/// Levels of nesting. Each link of a chain such as `a + b + c` or `else if` counts as one.
pub(crate) const DEEPEST: usize = 2000;

/// Address space, of which only what is used costs anything. Unoptimised frames are far larger.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 20 } else { 128 << 20 };

/// Each starts a level.
const NESTING_KEYWORDS: [&str; 10] =
    ["as", "become", "box", "break", "for", "if", "match", "return", "while", "yield"];

/// The others that a closure may follow.
const LEADING_KEYWORDS: [&str; 7] = ["async", "const", "in", "move", "mut", "static", "use"];

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested or chained more than {DEEPEST} levels deep")).at(span)
}

/// Runs `work` on a stack that holds [`DEEPEST`] levels of any pass.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 4 * 3, STACK_BYTES, work)
}

/// The first token that a parser might have to recurse more than `deepest` times to reach.
pub(crate) fn first_too_deep(tokens: TokenStream, deepest: usize) -> Option<proc_macro2::Span> {
    let mut open = vec![(tokens.into_iter(), Depth::default())];
    while let Some((tokens, depth)) = open.last_mut() {
        let Some(token) = tokens.next() else {
            open.pop();
            continue;
        };
        let total = depth.after(&token);
        if total > deepest {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = token {
            open.push((group.stream().into_iter(), Depth { outer: total + 1, ..Depth::default() }));
        }
    }
    None
}

/// An upper bound on the depth of syntax within one pair of brackets.
#[derive(Default)]
struct Depth {
    outer: usize,
    /// Tokens that may each start a level, since the last separator.
    chained: usize,
    /// How many `::` the current path has had. Those of a `use` nest.
    segments: usize,
    /// Each `<` that may open a list of types, and is not yet closed.
    angles: Vec<Angle>,
    /// What `chained` was at a `|` that may open a closure's parameters.
    bar: Option<usize>,
    is_in_attribute: bool,
    previous: Previous,
}

struct Angle {
    chained: usize,
    /// It is the second of `<<`, which is a shift unless a `>` comes before any comma.
    is_second: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    Braces,
    Name,
    /// A literal, or something in round or square brackets.
    Operand,
    /// Punctuation with no space after it.
    Joint(char),
    #[default]
    Other,
}

impl Depth {
    fn after(&mut self, token: &TokenTree) -> usize {
        if self.is_attribute(token) {
            return self.outer + self.chained;
        }
        self.previous = match token {
            TokenTree::Punct(punct) => self.punctuation(punct),
            TokenTree::Ident(word) => self.word(word),
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Previous::Braces,
            TokenTree::Group(_) => {
                self.chained += 1;
                Previous::Operand
            }
            TokenTree::Literal(_) => Previous::Operand,
        };
        self.outer + self.chained + self.segments
    }

    /// Attributes neither nest nor separate.
    fn is_attribute(&mut self, token: &TokenTree) -> bool {
        let follows_start = std::mem::take(&mut self.is_in_attribute);
        match token {
            TokenTree::Punct(punct) => {
                self.is_in_attribute =
                    punct.as_char() == '#' || (follows_start && punct.as_char() == '!');
                self.is_in_attribute
            }
            TokenTree::Group(_) => follows_start,
            _ => false,
        }
    }

    fn start_afresh(&mut self) {
        *self = Self { outer: self.outer, ..Self::default() };
    }

    fn word(&mut self, word: &Ident) -> Previous {
        let is_among = |keywords: &[&str]| keywords.iter().any(|keyword| word == keyword);
        if self.previous == Previous::Braces && !is_among(&["as", "else", "in"]) {
            self.start_afresh();
        }
        let nests = is_among(&NESTING_KEYWORDS);
        self.chained += usize::from(nests);
        let is_label = self.previous == Previous::Joint('\'');
        if nests || is_label || is_among(&LEADING_KEYWORDS) {
            Previous::Other
        } else {
            Previous::Name
        }
    }

    fn punctuation(&mut self, punct: &Punct) -> Previous {
        let symbol = punct.as_char();
        let is_joint = punct.spacing() == Spacing::Joint;
        self.segments = if symbol == ':' { self.segments + usize::from(is_joint) } else { 0 };
        match (self.previous, symbol) {
            (_, ';') | (Previous::Joint('='), '>') | (Previous::Braces, '\'') => {
                self.start_afresh()
            }
            (_, ',') => self.next_in_list(),
            (_, ':' | '\'') | (Previous::Joint('-'), '>') => {}
            (Previous::Joint('=' | '!' | '.' | '<'), '=') => {}
            (_, '>') => self.chained += usize::from(self.angles.pop().is_none()),
            (previous, _) => {
                self.chained += 1;
                self.note_opener(previous, symbol);
            }
        }
        if is_joint { Previous::Joint(symbol) } else { Previous::Other }
    }

    /// Notes what may open a list whose commas do not end what is around it.
    fn note_opener(&mut self, previous: Previous, symbol: char) {
        match (previous, symbol) {
            (Previous::Operand, '<') => {}
            (_, '<') => {
                let is_second = previous == Previous::Joint('<');
                self.angles.push(Angle { chained: self.chained, is_second });
            }
            (Previous::Name | Previous::Operand, '|') => self.bar = None,
            (_, '|') => self.bar = Some(self.chained),
            _ => {}
        }
    }

    fn next_in_list(&mut self) {
        while self.angles.pop_if(|angle| angle.is_second).is_some() {
            self.angles.pop_if(|first| !first.is_second);
        }
        let angle = self.angles.last().map(|angle| angle.chained);
        self.chained = angle.max(self.bar).unwrap_or(0);
    }
}
