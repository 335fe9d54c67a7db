//! Reads Rust source with `syn`.

mod bodies;
mod items;
mod patterns;

use std::cell::OnceCell;
use std::ops::Range;

use ilkit_diagnostic::{Diagnostic, FileId, Span, explain_stray_character};
use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};
use syn::spanned::Spanned;

use crate::Result;
use crate::limit;
use crate::model::{Block, Expr, Function, Head, Item, ItemKind, Module, Pattern, names};

pub(crate) use patterns::Refutability;

/// Reads a file of items, or of bare statements, which become the body of `main`.
pub(crate) fn module(text: &str, file: FileId) -> Result<Module> {
    // To Rust a lone carriage return ends no line, so the first comment would swallow the file.
    if text.contains('\r') && !text.contains('\n') {
        return module(&text.replace('\r', "\n"), file);
    }
    let reader = Reader { text, origin: Origin::File(file), mistake: OnceCell::new() };
    let tokens = reader.tokens()?;
    let as_items = syn::parse2::<syn::File>(tokens.clone());
    if let Ok(file) = &as_items
        && !is_bare(&file.items)
    {
        return reader.unless_mistaken(reader.file(file));
    }
    let statements = syn::Block::parse_within.parse2(tokens).map_err(|error| {
        let errors = as_items.err().into_iter().chain([error]).map(|error| reader.error(&error));
        errors.max_by_key(Diagnostic::span).expect("there is at least one error")
    })?;
    let main = Function { body: reader.statements(&statements), ..Function::default() };
    let (head, span) = (Head::new("fn", "main"), Span::new(file, 0..0));
    let items = vec![Item { head, kind: ItemKind::Function(main), span }];
    reader.unless_mistaken(Module { contract: None, items })
}

/// `println!("hi");` is an item to the parser, but nobody means it as one.
fn is_bare(items: &[syn::Item]) -> bool {
    items.iter().any(|item| {
        let syn::Item::Macro(item) = item else { return false };
        item.mac.path.get_ident().map(ToString::to_string).is_some_and(|name| {
            names::is_print_macro(&name)
                || names::is_panic_macro(&name)
                || names::assertion_arity(&name).is_some()
        })
    })
}

/// Where a piece of Rust source is.
#[derive(Clone, Copy)]
enum Origin {
    /// It is this whole file.
    File(FileId),
    /// Somewhere in this span.
    Within(Span),
}

/// Converts the syntax of one piece of text, whose spans index that text.
pub(crate) struct Reader<'a> {
    text: &'a str,
    origin: Origin,
    /// The first thing that `syn` has accepted, though it has no meaning that DTR can hold.
    mistake: OnceCell<Diagnostic>,
}

impl<'a> Reader<'a> {
    /// For a fragment that stands somewhere in `span`.
    pub(crate) fn within(text: &'a str, span: Span) -> Self {
        Self { text, origin: Origin::Within(span), mistake: OnceCell::new() }
    }

    pub(crate) fn parse<T: Parse>(&self) -> Result<T> {
        self.parse_with(T::parse)
    }

    pub(crate) fn parse_with<T>(
        &self,
        parser: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Result<T> {
        Ok(parser.parse2(self.tokens()?).map_err(|error| self.error(&error))?)
    }

    pub(crate) fn whole_expression(&self) -> Result<Expr> {
        self.unless_mistaken(self.expression(&self.parse()?))
    }

    pub(crate) fn whole_argument(&self) -> Result<Expr> {
        self.unless_mistaken(self.argument(&self.parse()?))
    }

    pub(crate) fn whole_pattern(&self, refutability: Refutability) -> Result<Pattern> {
        Ok(self.pattern(&self.parse_with(syn::Pat::parse_multi_with_leading_vert)?, refutability))
    }

    pub(crate) fn block(&self, block: &syn::Block) -> Block {
        self.statements(&block.stmts)
    }

    fn note_mistake(&self, mistake: Diagnostic) {
        self.mistake.get_or_init(|| mistake);
    }

    fn unless_mistaken<T>(&self, read: T) -> Result<T> {
        self.mistake.get().map_or(Ok(read), |mistake| Err(mistake.clone().into()))
    }

    fn tokens(&self) -> Result<TokenStream> {
        let lexed = match self.text.strip_prefix("#!").filter(|rest| rest.starts_with('/')) {
            // A comment takes the place of the interpreter line, so that offsets hold.
            Some(rest) => format!("//{}", rest.replacen('/', " ", 1)).parse::<TokenStream>(),
            None => self.text.parse(),
        };
        let tokens = lexed.map_err(|error| self.lexical_error(error.span()))?;
        if self.text.len() > limit::DEEPEST
            && let Some(span) = limit::first_too_deep(tokens.clone(), limit::DEEPEST)
        {
            return Err(limit::too_deep(self.span(span)).into());
        }
        Ok(tokens)
    }

    fn lexical_error(&self, span: proc_macro2::Span) -> Diagnostic {
        let start = span.byte_range().start;
        let character = self.text[start..].chars().next().unwrap_or(' ');
        let message = match character {
            '(' | '[' | '{' => format!("this `{character}` is never closed"),
            ')' | ']' | '}' => format!("this `{character}` closes nothing, or the wrong bracket"),
            '"' => "this string is never closed, or has an unknown escape".to_owned(),
            _ if character.is_whitespace() => format!(
                "Rust does not take `{}` for a space; a web page may have put it here",
                character.escape_unicode()
            ),
            _ => format!("cannot read a Rust token at `{}`", character.escape_debug()),
        };
        let help = explain_stray_character(character).map(str::to_owned);
        Diagnostic {
            help,
            ..self.describe(message, self.span_of(start..start + character.len_utf8()))
        }
    }

    fn error(&self, error: &syn::Error) -> Diagnostic {
        let range = error.span().byte_range();
        // The end of the input has no span of its own.
        let end = self.text.trim_end().len();
        self.describe(
            error.to_string(),
            self.span_of(if range.is_empty() { end..end } else { range }),
        )
    }

    fn describe(&self, message: String, span: Span) -> Diagnostic {
        match self.origin {
            Origin::File(_) => Diagnostic::error(message).at(span),
            Origin::Within(_) => {
                let shown = &self.text[..self.text.floor_char_boundary(80)];
                Diagnostic::error(format!("cannot read `{shown}` as Rust"))
                    .at(span)
                    .with_note(message)
            }
        }
    }

    pub(crate) fn span(&self, span: proc_macro2::Span) -> Span {
        match self.origin {
            Origin::File(file) => Span::new(file, span.byte_range()),
            Origin::Within(span) => span,
        }
    }

    fn span_of(&self, range: Range<usize>) -> Span {
        match self.origin {
            Origin::File(file) => {
                Span::new(file, range.start.min(self.text.len())..range.end.min(self.text.len()))
            }
            Origin::Within(span) => span,
        }
    }

    /// The source of `syntax`, as written.
    fn source(&self, syntax: &impl Spanned) -> String {
        unix_lines(&self.text[syntax.span().byte_range()])
    }

    /// The source of `syntax`, on one line and with no comments.
    fn line(&self, syntax: &impl Spanned) -> String {
        one_line(&self.text[syntax.span().byte_range()])
    }

    fn path(&self, qself: Option<&syn::QSelf>, path: &syn::Path) -> String {
        match (qself, path.get_ident()) {
            (None, Some(name)) => name.to_string(),
            (None, None) => self.line(path),
            (Some(qself), _) => one_line(
                &self.text[qself.lt_token.span.byte_range().start..path.span().byte_range().end],
            ),
        }
    }

    /// The outer or the inner ones of `attributes`, as written.
    fn attributes<'b>(&self, attributes: impl IntoIterator<Item = &'b syn::Attribute>) -> String {
        let lines = attributes.into_iter().map(|attribute| one_line(&self.source(attribute)));
        lines.collect::<Vec<_>>().join(" ")
    }
}

fn is_outer(attribute: &&syn::Attribute) -> bool {
    matches!(attribute.style, syn::AttrStyle::Outer)
}

/// Rust reads CRLF as LF, even inside a string. A lone CR is a space to it, but ends a line of DTR.
fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', " ")
}

fn one_line(text: &str) -> String {
    let text = text.trim();
    let has_comment = text.contains("//") || text.contains("/*");
    if !has_comment && !text.contains(['\n', '\r']) {
        return text.to_owned();
    }
    if !has_comment && !text.contains(['"', '\'']) {
        return text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    text.parse().map_or_else(|_| text.to_owned(), |tokens| with_short_strings(tokens).to_string())
}

fn with_short_strings(tokens: TokenStream) -> TokenStream {
    use proc_macro2::{Group, TokenTree};
    let shorten = |token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), with_short_strings(group.stream())).into()
        }
        TokenTree::Literal(literal) => {
            short_literal(&syn::Lit::new(literal.clone())).unwrap_or(literal).into()
        }
        token => token,
    };
    tokens.into_iter().map(shorten).collect()
}

/// The same string with escapes in place of its line breaks, if it has any.
fn short_literal(literal: &syn::Lit) -> Option<proc_macro2::Literal> {
    use proc_macro2::Literal;
    use quote::ToTokens;
    if !matches!(literal, syn::Lit::Str(_) | syn::Lit::ByteStr(_) | syn::Lit::CStr(_)) {
        return None;
    }
    let written = literal.to_token_stream().to_string();
    if !written.contains('\n') {
        return None;
    }
    match syn::parse_str(&unix_lines(&written)).ok()? {
        syn::Lit::Str(text) => Some(Literal::string(&text.value())),
        syn::Lit::ByteStr(bytes) => Some(Literal::byte_string(&bytes.value())),
        syn::Lit::CStr(text) => Some(Literal::c_string(&text.value())),
        _ => None,
    }
}
