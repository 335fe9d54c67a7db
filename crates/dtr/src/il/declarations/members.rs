//! Finds the `impl`s and the members that a type may have, without reading those of other types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::Shape;
use super::{DeclarationId, Declarations, Definition, Kind, Namespace, Text, library};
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

/// How the type of an `impl` starts, and its trait's first argument, where that is plain to see.
#[derive(Clone, Copy, Default)]
pub(super) struct Heads {
    pub(super) subject: Option<Head>,
    pub(super) argument: Option<Head>,
}

type ByHead<T> = FxHashMap<Option<Head>, T>;

/// By the head of the subject, and then that of the argument.
#[derive(Default)]
struct BySubject(ByHead<ByHead<Vec<DeclarationId>>>);

impl BySubject {
    fn add(&mut self, heads: Heads, id: DeclarationId) {
        self.0.entry(heads.subject).or_default().entry(heads.argument).or_default().push(id);
    }

    /// In order.
    fn that_may_fit(&self, heads: Heads) -> Vec<DeclarationId> {
        let for_subject = entries_for(&self.0, heads.subject).into_iter();
        let lists = for_subject.flat_map(|by_argument| entries_for(by_argument, heads.argument));
        let mut found: Vec<DeclarationId> = lists.flatten().copied().collect();
        found.sort_unstable();
        found
    }
}

fn entries_for<T>(entries: &ByHead<T>, head: Option<Head>) -> Vec<&T> {
    match head {
        None => entries.values().collect(),
        Some(_) => [None, head].iter().filter_map(|key| entries.get(key)).collect(),
    }
}

impl Declarations {
    /// Waits until all are declared, since an `impl` may come before its type.
    pub(super) fn index_users(&mut self) {
        for id in self.users() {
            let group = self[id].owner.unwrap_or(id);
            let heads = if self[group].kind == Kind::Impl { self.heads(group) } else { None };
            self.index(id, heads.unwrap_or_default());
        }
    }

    /// `heads` are those of the `impl` that `id` is, or is a member of.
    pub(super) fn index(&mut self, id: DeclarationId, heads: Heads) {
        let name = self[id].name.clone();
        if let Some(owner) = self[id].owner {
            if self[owner].kind == Kind::Trait || self[owner].name.is_empty() {
                self.members.named.entry(name.clone()).or_default().add(heads, id);
            }
            self.members.owned.entry(owner).or_default().entry(name).or_insert(id);
        } else if self[id].kind == Kind::Impl {
            self.members.implementations.entry(name).or_default().add(heads, id);
        }
    }

    /// What is wrong with an `impl` is said when it is used.
    fn heads(&mut self, implementation: DeclarationId) -> Option<Heads> {
        let syntax = self.syntax(implementation).ok()?;
        let scope = self[implementation].scope;
        let Shape::Impl { interface, subject } = &syntax.shape else { return None };
        let mut head_of = |ty: &syn::Type| {
            let syn::Type::Path(syn::TypePath { qself: None, path, .. }) = ty else { return None };
            let path: Vec<String> = path.segments.iter().map(|it| it.ident.to_string()).collect();
            match self.look_up_path(scope, &path, Namespace::Types)? {
                _ if syntax.names.contains(&path[0]) => None,
                Definition::Declared(id) if self[id].kind == Kind::Type => Some(Head::Declared(id)),
                _ => None,
            }
        };
        let argument = interface.as_ref().and_then(first_argument).and_then(&mut head_of);
        Some(Heads { subject: head_of(subject), argument })
    }

    pub(in crate::il) fn member(&self, owner: DeclarationId, name: &str) -> Option<DeclarationId> {
        library::member(owner, name).or_else(|| self.members.owned.get(&owner)?.get(name).copied())
    }

    /// The members of traits and inherent `impl`s that are called `name`, and that `subject` may have.
    pub(in crate::il) fn members_named(&self, name: &str, subject: &Ty) -> Vec<DeclarationId> {
        let heads = Heads { subject: subject.head(), argument: None };
        self.select(library::MEMBERS.get(name), self.members.named.get(name), heads)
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
        argument: Option<Head>,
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
        let heads = Heads { subject: subject.head(), argument };
        Ok(self.select(standard, self.members.implementations.get(name), heads))
    }

    fn select(
        &self,
        standard: &[DeclarationId],
        added: Option<&BySubject>,
        heads: Heads,
    ) -> Vec<DeclarationId> {
        let standard = standard.iter().copied().filter(|&id| self.may_be_for(id, heads.subject));
        standard.chain(added.into_iter().flat_map(|it| it.that_may_fit(heads))).collect()
    }

    fn may_be_for(&self, standard: DeclarationId, subject: Option<Head>) -> bool {
        let start = self[self[standard].owner.unwrap_or(standard)].subject;
        match subject {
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

fn first_argument(path: &syn::Path) -> Option<&syn::Type> {
    let syn::PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments else {
        return None;
    };
    match arguments.args.first()? {
        syn::GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}
