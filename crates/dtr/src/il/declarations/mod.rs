//! Every function, type, trait and `impl` of the program and of the support library.
//!
//! A declaration is text until something needs it ([`syntax`]), so a program pays only for the
//! part of the library that it uses.

mod collect;
mod derive;
mod globs;
mod library;
mod members;
mod scopes;
pub(super) mod syntax;

use std::borrow::Cow;
use std::rc::Rc;

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::model::{Block, Item};
pub(super) use collect::is_compiled;
use members::Members;
pub(super) use scopes::{Definition, Namespace, ScopeId};
use syntax::Syntax;

type Text = Cow<'static, str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct DeclarationId(u32);

impl DeclarationId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Function,
    Constant,
    Static,
    Alias,
    /// A struct or an enum.
    Type,
    Trait,
    Impl,
}

pub(super) struct Declaration {
    pub(super) kind: Kind,
    /// For an `impl`, the name of its trait, or nothing.
    pub(super) name: Text,
    /// The trait or `impl` that it is a member of.
    pub(super) owner: Option<DeclarationId>,
    /// Where its names are looked up.
    pub(super) scope: ScopeId,
    /// None unless the user wrote it.
    pub(super) span: Option<Span>,
    /// Its source, without the body of a function, or the members of a trait or an `impl`.
    text: Text,
    /// The source of a function's body, unless the user wrote it.
    body: Text,
    /// For an `impl` of the library, how its type starts, which rules most out unparsed.
    subject: &'static str,
}

impl Declaration {
    /// Whether it is a method that the library has and `std` has not.
    pub(super) fn is_internal(&self) -> bool {
        self.span.is_none() && self.text.starts_with("#[internal]")
    }

    fn new(kind: Kind, name: impl Into<Text>, text: impl Into<Text>, scope: ScopeId) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { kind, name, text, scope, owner: None, span: None, body: "".into(), subject: "" }
    }
}

pub(super) struct Declarations {
    /// The user's and the derived, which are numbered after the library's.
    added: Vec<Declaration>,
    scopes: Vec<scopes::Scope>,
    imports: scopes::Imports,
    globs: globs::Globs,
    members: Members,
    syntax: FxHashMap<DeclarationId, Rc<Syntax>>,
    bodies: FxHashMap<DeclarationId, Rc<Block>>,
    /// Stands for the library in spans, which errors never show.
    nowhere: Span,
}

impl std::ops::Index<DeclarationId> for Declarations {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        library::get(id).unwrap_or_else(|| &self.added[id.index() - library::COUNT])
    }
}

impl Declarations {
    pub(super) fn new(items: Vec<Item>, nowhere: Span) -> Result<Self> {
        let mut declarations = Self {
            added: Vec::new(),
            scopes: scopes::Scope::outermost(),
            imports: scopes::Imports::default(),
            globs: globs::Globs::default(),
            members: Members::default(),
            syntax: FxHashMap::default(),
            bodies: FxHashMap::default(),
            nowhere,
        };
        declarations.add_items(items, ScopeId::ROOT, None)?;
        declarations.resolve_globs();
        declarations.index_users();
        Ok(declarations)
    }

    fn add(&mut self, declaration: Declaration) -> DeclarationId {
        self.added.push(declaration);
        DeclarationId((library::COUNT + self.added.len() - 1) as u32)
    }

    /// Those that the user wrote, in order.
    pub(super) fn users(&self) -> Vec<DeclarationId> {
        let ids = (library::COUNT as u32..).map(DeclarationId).take(self.added.len());
        ids.filter(|&id| self[id].span.is_some()).collect()
    }
}
