//! The support library: the part of `std` that programs may use, written in Rust.
//!
//! The build script cuts it into declarations, and indexes them: `TOP_LEVEL` by name,
//! `IMPLEMENTATIONS` by the name of the trait, and `MEMBERS`, of traits and inherent `impl`s, by name.

use super::{Declaration, DeclarationId, Kind, ScopeId, Text};

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The library's declarations have the numbers below this.
pub(super) const COUNT: usize = DECLARATIONS.len();

/// Declarations by name, in the order of the names.
pub(super) struct Index(&'static [(&'static str, &'static [DeclarationId])]);

impl Index {
    pub(super) fn get(&self, name: &str) -> &'static [DeclarationId] {
        let found = self.0.binary_search_by(|(known, _)| known.bytes().cmp(name.bytes()));
        found.map_or(&[], |position| self.0[position].1)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }
}

pub(super) fn get(id: DeclarationId) -> Option<&'static Declaration> {
    DECLARATIONS.get(id.index())
}

/// None if the library does not have `owner`, whose members follow it.
pub(super) fn member(owner: DeclarationId, name: &str) -> Option<DeclarationId> {
    let following = (owner.0 + 1..).map(DeclarationId).map_while(|id| Some((id, get(id)?)));
    let mut members = following.take_while(|(_, member)| member.owner == Some(owner));
    members.find(|(_, member)| member.name == name).map(|(id, _)| id)
}

const fn declare(
    kind: Kind,
    name: &'static str,
    owner: Option<DeclarationId>,
    text: &'static str,
    body: &'static str,
    subject: &'static str,
) -> Declaration {
    Declaration {
        kind,
        name: Text::Borrowed(name),
        owner,
        scope: ScopeId::LIBRARY,
        span: None,
        text: Text::Borrowed(text),
        body: Text::Borrowed(body),
        subject,
    }
}
