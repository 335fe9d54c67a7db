//! Patterns and literals.

use quote::ToTokens;
use syn::Pat;
use syn::punctuated::Punctuated;

use super::{Reader, short_literal};
use crate::model::{Binding, Pattern, names};

/// Whether a pattern may fail to match, in which case a capitalised name is taken for a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refutability {
    Refutable,
    Irrefutable,
}

impl Refutability {
    /// Whether a pattern that is just this name matches a constant, and binds no variable.
    pub(crate) fn takes_for_constant(self, name: &str) -> bool {
        names::is_path_keyword(name) || self == Self::Refutable && names::is_capitalized(name)
    }
}

impl Reader<'_> {
    pub(crate) fn pattern(&self, pattern: &Pat, refutability: Refutability) -> Pattern {
        let one = |pattern: &Pat| self.pattern(pattern, refutability);
        let all = |patterns: &Punctuated<Pat, syn::Token![,]>| patterns.iter().map(one).collect();
        match pattern {
            Pat::Wild(wild) if wild.attrs.is_empty() => Pattern::Wildcard,
            Pat::Rest(_) => Pattern::Rest,
            Pat::Ident(ident) if ident.attrs.is_empty() => {
                let binding = Binding {
                    name: ident.ident.to_string(),
                    is_ref: ident.by_ref.is_some(),
                    is_mut: ident.mutability.is_some(),
                    inner: ident.subpat.as_ref().map(|(_, inner)| Box::new(one(inner))),
                };
                let is_bare = !binding.is_ref && !binding.is_mut && binding.inner.is_none();
                if is_bare && refutability.takes_for_constant(&binding.name) {
                    Pattern::Constant(binding.name)
                } else if names::is_path_keyword(&binding.name) {
                    Pattern::Verbatim(self.line(pattern))
                } else {
                    Pattern::Binding(binding)
                }
            }
            Pat::Lit(literal) => Pattern::Constant(literal_text(&literal.lit)),
            Pat::Path(path) => Pattern::Constant(self.path(path.qself.as_ref(), &path.path)),
            Pat::Range(range) => Pattern::Range {
                start: range.start.as_ref().map(|start| self.line(start)),
                end: range.end.as_ref().map(|end| self.line(end)),
                is_inclusive: matches!(range.limits, syn::RangeLimits::Closed(_)),
            },
            Pat::Reference(reference) => Pattern::Reference {
                is_mut: reference.mutability.is_some(),
                inner: Box::new(one(&reference.pat)),
            },
            Pat::Paren(inner) => one(&inner.pat),
            Pat::Tuple(tuple) => Pattern::Tuple(all(&tuple.elems)),
            Pat::Slice(slice) => Pattern::Slice(all(&slice.elems)),
            Pat::Or(cases) => Pattern::Or(cases.cases.iter().map(one).collect()),
            Pat::TupleStruct(variant) => Pattern::Variant {
                path: self.path(variant.qself.as_ref(), &variant.path),
                fields: all(&variant.elems),
            },
            Pat::Struct(record) if record.fields.iter().all(|field| field.attrs.is_empty()) => {
                Pattern::Struct {
                    path: self.path(record.qself.as_ref(), &record.path),
                    fields: record
                        .fields
                        .iter()
                        .map(|field| (member(&field.member), one(&field.pat)))
                        .collect(),
                    has_rest: record.rest.is_some(),
                }
            }
            Pat::Type(typed) => {
                self.typed_pattern(typed, refutability).with_type(Some(self.line(&typed.ty)))
            }
            _ => Pattern::Verbatim(self.line(pattern)),
        }
    }

    /// The part of `typed` before its colon.
    pub(super) fn typed_pattern(
        &self,
        typed: &syn::PatType,
        refutability: Refutability,
    ) -> Pattern {
        if typed.attrs.is_empty() {
            self.pattern(&typed.pat, refutability)
        } else {
            Pattern::Verbatim(format!(
                "{} {}",
                self.attributes(&typed.attrs),
                self.line(&typed.pat)
            ))
        }
    }
}

pub(super) fn member(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(name) => name.to_string(),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

pub(super) fn literal_text(literal: &syn::Lit) -> String {
    match (literal, short_literal(literal)) {
        (_, Some(short)) => short.to_string(),
        (syn::Lit::Int(number), _) => number.to_string(),
        _ => literal.to_token_stream().to_string(),
    }
}
