//! `using` directives.

use std::cell::Cell;

use super::{Entity, Scope, ScopeKind};
use crate::symbols::{Namespace, Type, error};
use crate::syntax::tree::Using;

/// What the SDK imports into every file of a console program.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

pub(crate) struct Usings<'a> {
    written: &'a [Using<'a>],
    resolved: Cell<Option<Imports<'a>>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Imports<'a> {
    pub aliases: &'a [(&'a str, Entity<'a>)],
    pub namespaces: &'a [&'a Namespace<'a>],
    /// They yield to the others, so that a program that was written without them means the same.
    pub implicit: &'a [&'a Namespace<'a>],
    /// `using static`
    pub types: &'a [Type<'a>],
}

impl<'a> Usings<'a> {
    pub(super) fn new(written: &'a [Using<'a>]) -> Self {
        Self { written, resolved: Cell::new(None) }
    }
}

impl<'a> Scope<'a> {
    /// What the directives of this very scope bring in.
    pub(crate) fn imports(&'a self) -> Imports<'a> {
        let ScopeKind::Namespace(namespace, Some(usings)) = self.kind else {
            return Imports::default();
        };
        usings.resolved.get().unwrap_or_else(|| {
            // Directives do not see one another.
            let bare = Scope { kind: ScopeKind::Namespace(namespace, None), ..*self };
            self.symbols().alloc(bare).resolve_usings(usings)
        })
    }

    fn resolve_usings(&'a self, usings: &Usings<'a>) -> Imports<'a> {
        let symbols = self.symbols();
        let mut imports = Imports::default();
        usings.resolved.set(Some(imports));

        // Naming a type can call for its bases, and those for the namespaces, so these come first.
        let plain = usings.written.iter().filter(|using| !using.is_static && using.alias.is_none());
        imports.namespaces = symbols.collect(plain.filter_map(|using| self.used_namespace(using)));
        if self.parent.is_none() {
            let implicit = IMPLICIT_USINGS.iter().filter_map(|name| symbols.namespace(name));
            imports.implicit =
                symbols.collect(implicit.filter(|one| !imports.namespaces.contains(one)));
        }
        usings.resolved.set(Some(imports));

        let (mut aliases, mut types) = (Vec::new(), Vec::new());
        for using in usings.written {
            symbols.begin_task(using.target.span);
            match using.alias {
                Some(alias) if aliases.iter().any(|&(name, _)| name == alias.text) => {
                    let message = format!("the alias `{}` is declared twice", alias.text);
                    symbols.error("CS1537", alias.span, message);
                }
                Some(alias) => aliases.push((alias.text, self.resolve_entity(&using.target))),
                None if using.is_static => types.push(self.resolve_type(&using.target)),
                None => {}
            }
        }
        (imports.aliases, imports.types) = (symbols.slice(&aliases), symbols.slice(&types));
        usings.resolved.set(Some(imports));
        imports
    }

    fn used_namespace(&'a self, using: &Using<'a>) -> Option<&'a Namespace<'a>> {
        match self.resolve_entity(&using.target) {
            Entity::Namespace(namespace) => Some(namespace),
            Entity::Type(ty) => {
                if !ty.is_error() {
                    let message = format!("`{ty}` is a type, not a namespace");
                    let error = error("CS0138", using.target.span, message);
                    self.symbols()
                        .report(error.with_help("import its members with `using static`"));
                }
                None
            }
        }
    }
}
