//! Items. What lies between the ones that DTR has a form for is kept as written, comments too.

use std::ops::Range;

use proc_macro2::extra::DelimSpan;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;

use super::{Reader, Refutability, is_outer, one_line, unix_lines};
use crate::model::visit::contains;
use crate::model::{
    Expr, ExprKind, Function, Head, Initializer, Item, ItemKind, Member, Module, Parameter,
    Pattern, Statement,
};

/// An item that is not yet joined to the comments above it.
enum Entry {
    /// `start` is that of its keywords. Its attributes stand before that.
    Known {
        item: Box<Item>,
        start: usize,
        end: usize,
    },
    Text {
        end: usize,
    },
}

impl Reader<'_> {
    pub(super) fn file(&self, file: &syn::File) -> Module {
        let contract = file.items.iter().find_map(|item| match item {
            syn::Item::Struct(item) if is_contract(item) => Some(item.ident.to_string()),
            _ => None,
        });
        let entries = file.items.iter().map(|item| self.item(item));
        Module { contract, items: self.join(0..self.text.len(), &file.attrs, entries) }
    }

    /// An item among statements.
    pub(super) fn nested_item(&self, item: &syn::Item) -> Item {
        let mut range = item.span().byte_range();
        let indented = self.text[..range.start].trim_end_matches([' ', '\t']);
        if indented.ends_with('\n') {
            range.start = indented.len();
        }
        self.join(range, &[], [self.item(item)]).remove(0)
    }

    /// Gives each of `entries` the text that precedes it within `range`.
    fn join(
        &self,
        range: Range<usize>,
        attributes: &[syn::Attribute],
        entries: impl IntoIterator<Item = Entry>,
    ) -> Vec<Item> {
        let inner = attributes.iter().rfind(|attribute| !is_outer(attribute));
        let mut text_start = range.start;
        let mut text_end = inner.map_or(range.start, end_of);
        let mut items = Vec::new();
        for entry in entries {
            match entry {
                Entry::Text { end } => text_end = self.past_remark(end, range.end),
                Entry::Known { mut item, start, end } => {
                    items.extend(self.text_item(text_start..text_end));
                    item.head.preamble = self.lines(text_end..start);
                    items.push(*item);
                    (text_start, text_end) = (end, end);
                }
            }
        }
        items.extend(self.text_item(text_start..range.end));
        items
    }

    /// The end of a comment that follows `offset` on its line, or else `offset`.
    fn past_remark(&self, offset: usize, limit: usize) -> usize {
        let rest = self.text[offset..limit].lines().next().unwrap_or_default();
        if rest.trim_start().starts_with("// ") { offset + rest.len() } else { offset }
    }

    fn text_item(&self, range: Range<usize>) -> Option<Item> {
        let text = self.lines(range.clone());
        let start = range.start + self.text[range.clone()].find(|c: char| !c.is_whitespace())?;
        Some(Item {
            head: Head::default(),
            kind: ItemKind::Text(text),
            span: self.span_of(start..range.end),
        })
    }

    /// The text in `range` without the blank lines around it.
    fn lines(&self, range: Range<usize>) -> String {
        let text = self.text[range].trim_end();
        let blank = &text[..text.len() - text.trim_start().len()];
        unix_lines(&text[blank.rfind('\n').map_or(0, |line_break| line_break + 1)..])
    }

    fn item(&self, item: &syn::Item) -> Entry {
        match item {
            syn::Item::Fn(it) if it.sig.variadic.is_none() => {
                self.function(&it.attrs, &it.vis, &it.modifiers, &it.sig, &it.block)
            }
            syn::Item::Const(it @ syn::ItemConst { vis, const_token, .. })
                if it.generics.params.is_empty() =>
            {
                self.constant(quote!(#vis #const_token), &it.ident, &it.ty, &it.expr, it.semi_token)
            }
            syn::Item::Static(it @ syn::ItemStatic { vis, static_token, .. }) => self.constant(
                quote!(#vis #static_token),
                &it.ident,
                &it.ty,
                &it.expr,
                it.semi_token,
            ),
            syn::Item::Struct(it) if !is_contract(it) && !is_hollow(&it.fields) => {
                self.structure(it)
            }
            syn::Item::Enum(it)
                if !it.variants.iter().any(|variant| is_hollow(&variant.fields)) =>
            {
                self.enumeration(it)
            }
            syn::Item::Impl(it) => self.implementation(it),
            syn::Item::Trait(it) => self.interface(it),
            syn::Item::Mod(
                it @ syn::ItemMod {
                    vis, unsafety, mod_token, content: Some((braces, items)), ..
                },
            ) => {
                let entries = items.iter().map(|item| self.item(item));
                self.group(
                    quote!(#vis #unsafety #mod_token),
                    it.ident.to_string(),
                    &it.attrs,
                    braces.span,
                    entries,
                )
            }
            _ => Entry::Text { end: end_of(item) },
        }
    }

    /// An item whose keywords start with `first` and which ends with the token `last`.
    fn named(
        &self,
        first: impl ToTokens,
        name: &syn::Ident,
        generics: &syn::Generics,
        kind: ItemKind,
        last: proc_macro2::Span,
    ) -> Entry {
        let start = first.span().byte_range().start;
        let head = Head {
            generics: generics.lt_token.map(|_| self.generics(generics)).unwrap_or_default(),
            where_clause: generics
                .where_clause
                .as_ref()
                .map(|clause| self.line(clause))
                .unwrap_or_default(),
            ..Head::new(
                one_line(&self.text[start..name.span().byte_range().start]),
                name.to_string(),
            )
        };
        Entry::Known {
            item: Box::new(Item { head, kind, span: self.span(name.span()) }),
            start,
            end: last.byte_range().end,
        }
    }

    fn generics(&self, generics: &syn::Generics) -> String {
        let syn::Generics { lt_token, gt_token, .. } = generics;
        self.line(&quote!(#lt_token #gt_token))
    }

    fn function(
        &self,
        attributes: &[syn::Attribute],
        visibility: &syn::Visibility,
        modifiers: &syn::FnModifiers,
        signature: &syn::Signature,
        body: &syn::Block,
    ) -> Entry {
        let function = Function {
            parameters: signature.inputs.iter().map(|input| self.parameter(input)).collect(),
            output: self.output(&signature.output),
            body: self.body(attributes, body),
        };
        let syn::Signature { constness, asyncness, safety, abi, fn_token, .. } = signature;
        let defaultness = modifiers.defaultness;
        let first = quote!(#visibility #defaultness #constness #asyncness #safety #abi #fn_token);
        let last = body.brace_token.span.close();
        self.named(first, &signature.ident, &signature.generics, ItemKind::Function(function), last)
    }

    fn parameter(&self, input: &syn::FnArg) -> Parameter {
        match input {
            syn::FnArg::Receiver(receiver) => {
                Parameter { pattern: Pattern::Verbatim(self.line(receiver)), ty: None }
            }
            syn::FnArg::Typed(typed) => Parameter {
                pattern: self.typed_pattern(typed, Refutability::Irrefutable),
                ty: Some(self.line(&typed.ty)),
            },
        }
    }

    fn constant(
        &self,
        first: impl ToTokens,
        name: &syn::Ident,
        ty: &syn::Type,
        value: &syn::Expr,
        semicolon: syn::Token![;],
    ) -> Entry {
        let is_control_flow = |expr: &Expr| {
            !matches!(
                expr.kind,
                ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Path(_) | ExprKind::Apply(..)
            )
        };
        let mut body = self.unbraced(value);
        let is_plain = match &mut body[..] {
            _ if matches!(value, syn::Expr::Block(_)) => false,
            [Statement::Expr { expr, .. }] => !contains(expr, is_control_flow),
            _ => false,
        };
        let value =
            if is_plain { Initializer::Text(self.line(value)) } else { Initializer::Body(body) };
        let kind = ItemKind::Constant { ty: self.line(ty), value };
        self.named(first, name, &syn::Generics::default(), kind, semicolon.span)
    }

    fn structure(&self, item: &syn::ItemStruct) -> Entry {
        let member = |(position, field): (usize, &syn::Field)| {
            let name =
                field.ident.as_ref().map_or_else(|| position.to_string(), ToString::to_string);
            let visibility = match &field.vis {
                syn::Visibility::Inherited => String::new(),
                visibility => self.line(visibility),
            };
            let head = Head {
                preamble: self.member_preamble(&field.attrs),
                ..Head::new(visibility, name)
            };
            Member { head, ty: self.line(&field.ty), discriminant: None }
        };
        let kind = ItemKind::Type(item.fields.iter().enumerate().map(member).collect());
        let last = match &item.fields {
            syn::Fields::Named(fields) => fields.brace_token.span.close(),
            _ => item.semi_token.span(),
        };
        let syn::ItemStruct { vis, struct_token, .. } = item;
        self.named(quote!(#vis #struct_token), &item.ident, &item.generics, kind, last)
    }

    fn enumeration(&self, item: &syn::ItemEnum) -> Entry {
        let member = |variant: &syn::Variant| Member {
            head: Head {
                preamble: self.member_preamble(&variant.attrs),
                ..Head::new("", variant.ident.to_string())
            },
            ty: if variant.fields.is_empty() { String::new() } else { self.line(&variant.fields) },
            discriminant: variant.discriminant.as_ref().map(|(_, value)| self.line(value)),
        };
        let kind = ItemKind::Type(item.variants.iter().map(member).collect());
        let syn::ItemEnum { vis, enum_token, .. } = item;
        self.named(
            quote!(#vis #enum_token),
            &item.ident,
            &item.generics,
            kind,
            item.brace_token.span.close(),
        )
    }

    fn member_preamble(&self, attributes: &[syn::Attribute]) -> String {
        let (Some(first), Some(last)) = (attributes.first(), attributes.last()) else {
            return String::new();
        };
        let start = first.pound_token.span.byte_range().start;
        self.lines(self.text[..start].trim_end_matches([' ', '\t']).len()..end_of(last))
    }

    fn implementation(&self, item: &syn::ItemImpl) -> Entry {
        let entries = item.items.iter().map(|member| match member {
            syn::ImplItem::Fn(it) if it.sig.variadic.is_none() => {
                self.function(&it.attrs, &it.vis, &it.modifiers, &it.sig, &it.block)
            }
            syn::ImplItem::Const(it @ syn::ImplItemConst { vis, const_token, .. }) => {
                let defaultness = it.modifiers.defaultness;
                self.constant(
                    quote!(#vis #defaultness #const_token),
                    &it.ident,
                    &it.ty,
                    &it.expr,
                    it.semi_token,
                )
            }
            _ => Entry::Text { end: end_of(member) },
        });
        let name = match &item.trait_ {
            Some((path, _)) => format!("{} for {}", self.line(path), self.line(&item.self_ty)),
            None => self.line(&item.self_ty),
        };
        let (defaultness, syn::ItemImpl { unsafety, impl_token, .. }) =
            (item.modifiers.defaultness, item);
        self.group(
            quote!(#defaultness #unsafety #impl_token),
            name,
            &item.attrs,
            item.brace_token.span,
            entries,
        )
    }

    fn interface(&self, item: &syn::ItemTrait) -> Entry {
        let entries = item.items.iter().map(|member| match member {
            syn::TraitItem::Fn(it @ syn::TraitItemFn { default: Some(body), .. }) => {
                self.function(&it.attrs, &syn::Visibility::Inherited, &it.modifiers, &it.sig, body)
            }
            _ => Entry::Text { end: end_of(member) },
        });
        let (auto, syn::ItemTrait { vis, unsafety, trait_token, .. }) =
            (item.modifiers.auto_token, item);
        let first = quote!(#vis #unsafety #auto #trait_token);
        self.group(first, item.ident.to_string(), &item.attrs, item.brace_token.span, entries)
    }

    fn group(
        &self,
        first: impl ToTokens,
        name: String,
        attributes: &[syn::Attribute],
        braces: DelimSpan,
        entries: impl Iterator<Item = Entry>,
    ) -> Entry {
        let (start, Range { start: open, end }) =
            (first.span().byte_range().start, braces.join().byte_range());
        let members = self.join(open + 1..end - 1, attributes, entries);
        let head = Head::new(one_line(&self.text[start..open]), name);
        Entry::Known {
            item: Box::new(Item {
                head,
                kind: ItemKind::Group(members),
                span: self.span_of(start..open),
            }),
            start,
            end,
        }
    }
}

fn end_of(syntax: &impl Spanned) -> usize {
    syntax.span().byte_range().end
}

fn is_contract(item: &syn::ItemStruct) -> bool {
    item.attrs.iter().any(|attribute| attribute.path().is_ident("contract"))
}

/// DTR cannot tell `{}` or `()` from no fields at all.
fn is_hollow(fields: &syn::Fields) -> bool {
    fields.is_empty() && !matches!(fields, syn::Fields::Unit)
}
