//! Every function, type, trait and `impl` of the program and of the support library.
//!
//! A declaration is text until something needs it ([`syntax`]), so a program pays only for the
//! part of the library that it uses.

mod collect;
mod derive;
mod library;
mod scopes;
pub(super) mod syntax;

use std::borrow::Cow;
use std::rc::Rc;

use ilkit_diagnostic::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{Head, Ty};
use crate::Result;
use crate::model::{Block, Item};
pub(super) use collect::is_compiled;
pub(super) use scopes::{Definition, Namespace, ScopeId};
use syntax::Syntax;

type Text = Cow<'static, str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DeclarationId(u32);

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
    members: Vec<DeclarationId>,
    /// The source of more members, which join `members` when it is parsed.
    unread_members: Text,
    /// Its source. That of a trait or an `impl` has no members.
    text: Text,
    /// The body of a user's function, which `text` leaves out.
    body: Option<Box<Block>>,
    /// For an `impl` of the library, how its type starts, which rules most out unparsed.
    subject: Option<Text>,
    syntax: Option<Rc<Syntax>>,
}

impl Declaration {
    fn new(kind: Kind, name: impl Into<Text>, text: impl Into<Text>, scope: ScopeId) -> Self {
        let (name, text) = (name.into(), text.into());
        Self {
            kind,
            name,
            text,
            scope,
            owner: None,
            span: None,
            members: Vec::new(),
            unread_members: Text::default(),
            body: None,
            subject: None,
            syntax: None,
        }
    }
}

pub(super) struct Declarations {
    all: Vec<Declaration>,
    scopes: Vec<scopes::Scope>,
    /// By the name of the trait.
    implementations: FxHashMap<Text, Vec<DeclarationId>>,
    /// The members of traits and of inherent `impl`s.
    members: FxHashMap<Text, Vec<DeclarationId>>,
    /// What has been considered for `derive`: a trait, a type and its number of arguments.
    derived: FxHashSet<(DeclarationId, Head, usize)>,
    /// Stands for the library in spans, which errors never show.
    nowhere: Span,
}

impl std::ops::Index<DeclarationId> for Declarations {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        &self.all[id.0 as usize]
    }
}

impl Declarations {
    pub(super) fn new(items: Vec<Item>, nowhere: Span) -> Result<Self> {
        let mut declarations = Self {
            // Room that is never touched is free, while growing touches new pages.
            all: Vec::with_capacity(4096),
            scopes: scopes::Scope::outermost(),
            implementations: FxHashMap::default(),
            members: FxHashMap::with_capacity_and_hasher(896, Default::default()),
            derived: FxHashSet::default(),
            nowhere,
        };
        declarations.add_library();
        declarations.add_items(items, ScopeId::ROOT, None)?;
        Ok(declarations)
    }

    fn add(&mut self, declaration: Declaration) -> Result<DeclarationId> {
        let id = DeclarationId(self.all.len() as u32);
        let name = declaration.name.clone();
        match (declaration.owner, declaration.kind) {
            (Some(owner), _) => {
                let owner = &mut self.all[owner.0 as usize];
                owner.members.push(id);
                if owner.kind == Kind::Trait || owner.name.is_empty() {
                    self.members.entry(name).or_default().push(id);
                }
            }
            (None, Kind::Impl) => self.implementations.entry(name).or_default().push(id),
            (None, kind) => {
                let span = declaration.span.unwrap_or(self.nowhere);
                self.define(
                    declaration.scope,
                    Namespace::of(kind),
                    name,
                    Definition::Declared(id),
                    span,
                )?;
            }
        }
        self.all.push(declaration);
        Ok(id)
    }

    /// Those that the user wrote, in order.
    pub(super) fn users(&self) -> impl Iterator<Item = DeclarationId> + '_ {
        (0..self.all.len() as u32).map(DeclarationId).filter(|&id| self[id].span.is_some())
    }

    pub(super) fn member(&self, owner: DeclarationId, name: &str) -> Option<DeclarationId> {
        self[owner].members.iter().copied().find(|&member| self[member].name == name)
    }

    /// The members of traits and inherent `impl`s that are called `name`, and that `subject` may have.
    pub(super) fn members_named(&self, name: &str, subject: &Ty) -> Vec<DeclarationId> {
        let owner =
            |member: DeclarationId| &self[self[member].owner.expect("a member has an owner")];
        let mut members = self.members.get(name).cloned().unwrap_or_default();
        members.retain(|&member| self.may_be_for(owner(member), subject));
        members
    }

    pub(super) fn member_names(&self, subject: &Ty) -> Vec<&str> {
        let mut names: Vec<&str> = self.members.keys().map(|name| &**name).collect();
        names.retain(|name| !self.members_named(name, subject).is_empty());
        names.sort_unstable();
        names
    }

    /// The `impl`s that may be of the trait `interface` for `subject`, derived ones included.
    pub(super) fn implementations(
        &mut self,
        interface: DeclarationId,
        subject: &Ty,
    ) -> Result<Vec<DeclarationId>> {
        if let Ty::Known(head, arguments) = subject
            && self[interface].span.is_none()
            && self.derived.insert((interface, *head, arguments.len()))
        {
            self.derive(interface, *head, arguments.len())?;
        }
        let named = self.implementations.get(&self[interface].name).into_iter().flatten();
        Ok(named.copied().filter(|&id| self.may_be_for(&self[id], subject)).collect())
    }

    fn may_be_for(&self, implementation: &Declaration, subject: &Ty) -> bool {
        let (Some(start), Some(head)) = (&implementation.subject, subject.head()) else {
            return true;
        };
        match head {
            Head::Declared(id) => self[id].name == *start,
            Head::Ref | Head::RefMut => start == "&",
            Head::Array | Head::Slice => start == "[",
            Head::Tuple => start == "(",
            Head::Buffer => start == "Buffer",
            Head::HostString => start == "HostString",
            head => head.primitive_name() == Some(start),
        }
    }
}
