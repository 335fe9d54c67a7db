//! Finds the `impl`s and the members that a type may have, without reading those of other types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::Shape;
use super::{DeclarationId, Declarations, Definition, Kind, Text, library};
use crate::Result;
use crate::il::types::{Head, Ty};

/// The index of what is not in the library.
#[derive(Default)]
pub(super) struct Members {
    /// By the name of the trait.
    implementations: FxHashMap<Text, BySubject>,
    /// The members of traits and of inherent `impl`s.
    named: FxHashMap<Text, BySubject>,
    owned: FxHashMap<DeclarationId, FxHashMap<Text, DeclarationId>>,
    /// What has been considered for `derive`: a trait, a type and its number of arguments.
    derived: FxHashSet<(DeclarationId, Head, usize)>,
}

/// By the head of the type that they are for, if that is plain to see.
#[derive(Default)]
struct BySubject(FxHashMap<Option<Head>, Vec<DeclarationId>>);

impl BySubject {
    fn add(&mut self, subject: Option<Head>, id: DeclarationId) {
        self.0.entry(subject).or_default().push(id);
    }

    /// In order.
    fn that_may_be_for(&self, subject: &Ty) -> Vec<DeclarationId> {
        let mut found: Vec<DeclarationId> = match subject.head() {
            None => self.0.values().flatten().copied().collect(),
            head => {
                [None, head].iter().filter_map(|it| self.0.get(it)).flatten().copied().collect()
            }
        };
        found.sort_unstable();
        found
    }
}

impl Declarations {
    /// Waits until all are declared, since an `impl` may come before its type.
    pub(super) fn index_users(&mut self) {
        for id in self.users() {
            let group = self[id].owner.unwrap_or(id);
            let subject = if self[group].kind == Kind::Impl { self.subject(group) } else { None };
            self.index(id, subject);
        }
    }

    /// `subject` is that of the `impl` that `id` is, or is a member of.
    pub(super) fn index(&mut self, id: DeclarationId, subject: Option<Head>) {
        let name = self[id].name.clone();
        if let Some(owner) = self[id].owner {
            if self[owner].kind == Kind::Trait || self[owner].name.is_empty() {
                self.members.named.entry(name.clone()).or_default().add(subject, id);
            }
            self.members.owned.entry(owner).or_default().entry(name).or_insert(id);
        } else if self[id].kind == Kind::Impl {
            self.members.implementations.entry(name).or_default().add(subject, id);
        }
    }

    /// The struct or enum that a user's `impl` names. What is wrong with it is said when it is used.
    fn subject(&mut self, implementation: DeclarationId) -> Option<Head> {
        let syntax = self.syntax(implementation).ok()?;
        let Shape::Impl { subject, .. } = &syntax.shape else { return None };
        let syn::Type::Path(syn::TypePath { qself: None, path, .. }) = &**subject else {
            return None;
        };
        let path: Vec<String> = path.segments.iter().map(|it| it.ident.to_string()).collect();
        match self.look_up_type(self[implementation].scope, &path)? {
            _ if syntax.names.contains(&path[0]) => None,
            Definition::Declared(id) if self[id].kind == Kind::Type => Some(Head::Declared(id)),
            _ => None,
        }
    }

    pub(in crate::il) fn member(&self, owner: DeclarationId, name: &str) -> Option<DeclarationId> {
        library::member(owner, name).or_else(|| self.members.owned.get(&owner)?.get(name).copied())
    }

    /// The members of traits and inherent `impl`s that are called `name`, and that `subject` may have.
    pub(in crate::il) fn members_named(&self, name: &str, subject: &Ty) -> Vec<DeclarationId> {
        self.select(library::MEMBERS.get(name), self.members.named.get(name), subject)
    }

    pub(in crate::il) fn member_names(&self, subject: &Ty) -> Vec<&str> {
        let mut names: Vec<&str> = self.members.named.keys().map(|name| &**name).collect();
        names.extend(library::MEMBERS.names().map(|name| -> &str { name }));
        names.retain(|name| !self.members_named(name, subject).is_empty());
        names.sort_unstable();
        names
    }

    /// The `impl`s that may be of the trait `interface` for `subject`, derived ones included.
    pub(in crate::il) fn implementations(
        &mut self,
        interface: DeclarationId,
        subject: &Ty,
    ) -> Result<Vec<DeclarationId>> {
        let is_standard = self[interface].span.is_none();
        if let Ty::Known(head, arguments) = subject
            && is_standard
            && self.members.derived.insert((interface, *head, arguments.len()))
        {
            self.derive(interface, *head, arguments.len())?;
        }
        let name = &self[interface].name;
        let standard = if is_standard { library::IMPLEMENTATIONS.get(name) } else { &[] };
        Ok(self.select(standard, self.members.implementations.get(name), subject))
    }

    fn select(
        &self,
        standard: &[DeclarationId],
        added: Option<&BySubject>,
        subject: &Ty,
    ) -> Vec<DeclarationId> {
        let standard = standard.iter().copied().filter(|&id| self.may_be_for(id, subject));
        standard.chain(added.into_iter().flat_map(|it| it.that_may_be_for(subject))).collect()
    }

    fn may_be_for(&self, standard: DeclarationId, subject: &Ty) -> bool {
        let start = self[self[standard].owner.unwrap_or(standard)].subject;
        match subject.head() {
            _ if start.is_empty() => true,
            None => true,
            Some(Head::Declared(id)) => self[id].name == start,
            Some(Head::Ref | Head::RefMut) => start == "&",
            Some(Head::Array | Head::Slice) => start == "[",
            Some(Head::Tuple) => start == "(",
            Some(Head::Buffer) => start == "Buffer",
            Some(Head::HostString) => start == "HostString",
            Some(head) => head.primitive_name() == Some(start),
        }
    }
}
