//! The user's declarations.

use std::rc::Rc;

use ilkit_diagnostic::Span;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};

use super::scopes::Visibility;
use super::{Declaration, DeclarationId, Declarations, Definition, Kind, Namespace, ScopeId};
use crate::Result;
use crate::il::unsupported;
use crate::model::visit::{Visitor, walk_block};
use crate::model::{Block, Head, Initializer, Item, ItemKind, Statement, names};
use crate::rust::read::Reader;
use crate::rust::write::{signature, type_declaration};

/// Where a declaration stands.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    owner: Option<DeclarationId>,
    span: Span,
}

impl Site {
    fn declare(self, kind: Kind, name: impl ToString, text: String) -> Declaration {
        Declaration {
            owner: self.owner,
            span: Some(self.span),
            ..Declaration::new(kind, name.to_string(), text, self.scope)
        }
    }
}

impl Declarations {
    pub(super) fn add_items(
        &mut self,
        items: Vec<Item>,
        scope: ScopeId,
        owner: Option<DeclarationId>,
    ) -> Result<()> {
        for Item { head, kind, span } in items {
            let attributes =
                Reader::within(&head.preamble, span).parse_with(syn::Attribute::parse_outer)?;
            if is_compiled(&attributes, span)? {
                if owner.is_none() && head.has_keyword("pub") {
                    self.publish(scope, &head.name, Visibility::Public);
                }
                self.add_item(head, kind, Site { scope, owner, span })?;
            }
        }
        Ok(())
    }

    fn add_item(&mut self, head: Head, kind: ItemKind, site: Site) -> Result<()> {
        match kind {
            ItemKind::Function(_) if head.has_keyword("async") => {
                Err(unsupported("an `async` function", site.span).into())
            }
            ItemKind::Function(function) => {
                let text =
                    signature(&Head { keywords: "fn".to_owned(), ..head.clone() }, &function) + ";";
                self.add_with_body(site.declare(Kind::Function, head.name, text), function.body)
            }
            ItemKind::Constant { ty, value } => {
                let kind = if head.has_keyword("static") { Kind::Static } else { Kind::Constant };
                let body = match value {
                    Initializer::Text(text) => {
                        vec![Reader::within(&text, site.span).whole_expression()?.tail()]
                    }
                    Initializer::Body(body) => body,
                };
                let text = format!("const {}: {ty};", head.name);
                if head.name == "_" {
                    Ok(())
                } else {
                    self.add_with_body(site.declare(kind, head.name, text), body)
                }
            }
            ItemKind::Type(members) => {
                let text = format!("{}\n{}", head.preamble, type_declaration(&head, &members, ""));
                self.add_users(site.declare(Kind::Type, head.name, text)).map(drop)
            }
            ItemKind::Group(members) if head.has_keyword("mod") => {
                let scope = self.add_module(site.scope);
                self.define(
                    site.scope,
                    Namespace::Types,
                    head.name,
                    Definition::Module(scope),
                    site.span,
                )?;
                self.add_items(members, scope, None)
            }
            ItemKind::Group(members) => {
                let owner = self.add_users(group(head, site)?)?;
                self.add_items(members, site.scope, Some(owner))
            }
            ItemKind::Text(text) if site.owner.is_some() => self.add_member_text(&text, site),
            ItemKind::Text(text) => self.add_text(&text, site),
        }
    }

    /// The items in a body share one scope, whichever block they stand in.
    fn add_with_body(&mut self, declaration: Declaration, mut body: Block) -> Result<()> {
        let mut nested = NestedItems(Vec::new());
        nested.block(&mut body);
        let outer = declaration.scope;
        let scope = if nested.0.is_empty() { outer } else { self.add_block(outer) };
        let id = self.add(Declaration { scope, ..declaration });
        self.define_declared(id, outer)?;
        self.bodies.insert(id, Rc::new(body));
        self.add_items(nested.0, scope, None)
    }

    fn add_users(&mut self, declaration: Declaration) -> Result<DeclarationId> {
        let id = self.add(declaration);
        self.define_declared(id, self[id].scope)?;
        Ok(id)
    }

    /// Gives `scope` the name of a declaration, unless that is an `impl` or a member.
    fn define_declared(&mut self, id: DeclarationId, scope: ScopeId) -> Result<()> {
        let Declaration { kind, ref name, owner: None, span: Some(span), .. } = self[id] else {
            return Ok(());
        };
        if kind == Kind::Impl {
            return Ok(());
        }
        self.define(scope, Namespace::of(kind), name.to_string(), Definition::Declared(id), span)
    }

    fn add_text(&mut self, text: &str, site: Site) -> Result<()> {
        for item in Reader::within(text, site.span).parse::<syn::File>()?.items {
            let (kind, name, attributes, shown) = match &item {
                syn::Item::Use(import) if is_compiled(&import.attrs, site.span)? => {
                    self.import(site.scope, visibility(&import.vis), &import.tree, &mut Vec::new());
                    continue;
                }
                syn::Item::Struct(it) => (Kind::Type, &it.ident, &it.attrs, &it.vis),
                syn::Item::Enum(it) => (Kind::Type, &it.ident, &it.attrs, &it.vis),
                syn::Item::Type(it) => (Kind::Alias, &it.ident, &it.attrs, &it.vis),
                syn::Item::Macro(it) if is_compiled(&it.attrs, site.span)? => {
                    check_macro(it, site.span)?;
                    continue;
                }
                // Whatever else it defines is refused where it is used.
                _ => continue,
            };
            if is_compiled(attributes, site.span)? {
                self.publish(site.scope, &name.to_string(), visibility(shown));
                self.add_users(site.declare(kind, name, item.to_token_stream().to_string()))?;
            }
        }
        Ok(())
    }

    fn add_member_text(&mut self, text: &str, site: Site) -> Result<()> {
        let members = |input: ParseStream| {
            input.call(syn::Attribute::parse_inner)?;
            std::iter::from_fn(|| (!input.is_empty()).then(|| syn::TraitItem::parse(input)))
                .collect()
        };
        for member in Reader::within(text, site.span).parse_with::<Vec<_>>(members)? {
            let (kind, name) = match &member {
                syn::TraitItem::Fn(it) => (Kind::Function, &it.sig.ident),
                syn::TraitItem::Const(it) => (Kind::Constant, &it.ident),
                syn::TraitItem::Type(it) => (Kind::Alias, &it.ident),
                // It may override a method, so it cannot be passed over.
                _ => {
                    return Err(unsupported(
                        "a macro among the members of a trait or an `impl`",
                        site.span,
                    )
                    .into());
                }
            };
            self.add_users(site.declare(kind, name, member.to_token_stream().to_string()))?;
        }
        Ok(())
    }
}

fn visibility(written: &syn::Visibility) -> Visibility {
    match written {
        syn::Visibility::Inherited => Visibility::Private,
        _ => Visibility::Public,
    }
}

/// A macro that is only defined does no harm, unless it hides one of `std`'s.
fn check_macro(item: &syn::ItemMacro, span: Span) -> Result<()> {
    let name = item
        .ident
        .as_ref()
        .or(item.mac.path.segments.last().map(|it| &it.ident))
        .map(ToString::to_string)
        .unwrap_or_default();
    if item.ident.is_none()
        || names::is_list_macro(&name)
        || names::assertion_arity(&name).is_some()
        || matches!(name.as_str(), "matches" | "dbg")
    {
        return Err(unsupported(&format!("the macro `{name}!`"), span).into());
    }
    Ok(())
}

fn group(head: Head, site: Site) -> Result<Declaration> {
    let text = format!("{} {{}}", head.keywords);
    if head.has_keyword("trait") {
        return Ok(site.declare(Kind::Trait, head.name, text));
    }
    let path = head.name.split_once(" for ").map_or("", |(interface, _)| interface);
    match path.split('<').next().and_then(|path| names::words(path).last()).unwrap_or_default() {
        "Drop" => Err(unsupported("`impl Drop`", site.span).into()),
        name => Ok(site.declare(Kind::Impl, name, text)),
    }
}

/// Whether an item with these attributes is part of a debug build of the program.
pub(in crate::il) fn is_compiled(attributes: &[syn::Attribute], span: Span) -> Result<bool> {
    let mut is_compiled = true;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")) {
        let condition =
            attribute.meta.require_list().map(|list| list.tokens.to_string()).unwrap_or_default();
        is_compiled &= match condition.replace(' ', "").as_str() {
            "test" | "not(debug_assertions)" => false,
            "not(test)" | "debug_assertions" => true,
            _ => return Err(unsupported(&format!("`#[cfg({condition})]`"), span).into()),
        };
    }
    Ok(is_compiled)
}

/// Takes the items out of a body.
struct NestedItems(Vec<Item>);

impl Visitor for NestedItems {
    fn block(&mut self, block: &mut Block) {
        for statement in block.extract_if(.., |statement| matches!(statement, Statement::Item(_))) {
            if let Statement::Item(item) = statement {
                self.0.push(*item);
            }
        }
        walk_block(self, block);
    }
}
