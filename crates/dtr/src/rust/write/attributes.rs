//! Attributes that the formatter would spoil: it respaces their tokens, so that `==` is `= =`.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::placeholders::Placeholders;

/// `text`, with a placeholder inside each attribute that is more than names, strings and lists.
pub(super) fn hide_unusual(mut text: String, placeholders: &mut Placeholders) -> String {
    let tokens = text.contains('#').then(|| text.parse().ok()).flatten();
    for range in unusual(tokens.unwrap_or_default()).into_iter().rev() {
        let placeholder = placeholders.for_name(&text[range.clone()]);
        text.replace_range(range, &placeholder);
    }
    text
}

/// Where the insides of those attributes are, in order.
fn unusual(tokens: TokenStream) -> Vec<Range<usize>> {
    let (mut found, mut pending) = (Vec::new(), vec![tokens]);
    while let Some(tokens) = pending.pop() {
        let mut follows_hash = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) if follows_hash && needs_hiding(group.stream()) => {
                    let whole = group.span().byte_range();
                    found.push(whole.start + 1..whole.end - 1);
                }
                TokenTree::Group(group) => pending.push(group.stream()),
                _ => {}
            }
            follows_hash =
                matches!(&token, TokenTree::Punct(it) if it.as_char() == '#' || follows_hash);
        }
    }
    found.sort_by_key(|range| range.start);
    found
}

/// What is no attribute stays in sight, so that the formatter refuses it.
fn needs_hiding(tokens: TokenStream) -> bool {
    !is_usual(tokens.clone()) && syn::parse2::<syn::Meta>(tokens).is_ok()
}

fn is_usual(tokens: TokenStream) -> bool {
    let mut follows_word = false;
    tokens.into_iter().all(|token| {
        let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        let is_second_word = std::mem::replace(&mut follows_word, is_word) && is_word;
        match token {
            TokenTree::Group(it) => {
                it.delimiter() == Delimiter::Parenthesis && is_usual(it.stream())
            }
            TokenTree::Punct(it) if it.as_char() == '=' => it.spacing() == Spacing::Alone,
            TokenTree::Punct(it) => matches!(it.as_char(), ',' | ':'),
            _ => !is_second_word,
        }
    })
}
