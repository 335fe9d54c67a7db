//! The one limit on input: how deeply it nests. Every pass recurses, on a stack sized to match.

use ilkit_diagnostic::{Diagnostic, Span};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::model::names;

/// Levels of nesting. Each link of a chain such as `a + b + c` or `else if` counts as one.
pub(crate) const DEEPEST: usize = 2000;

/// Address space, of which only what is used costs anything. Unoptimised frames are far larger.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 20 } else { 128 << 20 };

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested or chained more than {DEEPEST} levels deep")).at(span)
}

/// Runs `work` on a stack that holds [`DEEPEST`] levels of any pass.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}

/// The first token that a parser might have to recurse more than [`DEEPEST`] times to reach.
pub(crate) fn first_too_deep(tokens: TokenStream) -> Option<proc_macro2::Span> {
    let mut open = vec![(tokens.into_iter(), Depth::default())];
    while let Some((tokens, depth)) = open.last_mut() {
        let Some(token) = tokens.next() else {
            open.pop();
            continue;
        };
        let total = depth.after(&token);
        if total > DEEPEST {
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
    /// `<` not yet closed, between which a comma separates nothing.
    angles: usize,
    previous: Previous,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    Braces,
    Equals,
    TypeName,
    #[default]
    Other,
}

impl Previous {
    fn of(token: &TokenTree) -> Self {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Self::Braces,
            TokenTree::Punct(punct) if punct.as_char() == '=' => Self::Equals,
            TokenTree::Ident(word) if names::is_capitalized(&word.to_string()) => Self::TypeName,
            _ => Self::Other,
        }
    }
}

impl Depth {
    fn after(&mut self, token: &TokenTree) -> usize {
        let previous = std::mem::replace(&mut self.previous, Previous::of(token));
        match token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => (self.chained, self.angles) = (0, 0),
                // A new item of a list, an attribute or, with `=>`, the body of an arm.
                ',' | '#' => self.chained = self.angles,
                '>' if previous == Previous::Equals => (self.chained, self.angles) = (0, 0),
                '<' if previous == Previous::TypeName && punct.spacing() == Spacing::Alone => {
                    (self.chained, self.angles) = (self.chained + 1, self.angles + 1)
                }
                '>' => self.angles = self.angles.saturating_sub(1),
                ':' => {}
                _ => self.chained += 1,
            },
            TokenTree::Group(_) => self.chained += usize::from(self.previous != Previous::Braces),
            TokenTree::Ident(word)
                if previous == Previous::Braces && word != "else" && word != "as" =>
            {
                (self.chained, self.angles) = (0, 0);
            }
            TokenTree::Ident(word) => {
                let nests = ["if", "while", "match", "for", "return", "break", "yield", "as"];
                self.chained += usize::from(nests.iter().any(|keyword| word == keyword));
            }
            TokenTree::Literal(_) => {}
        }
        self.outer + self.chained
    }
}
