//! Glob imports.
//!
//! A name is traced back from the modules that have it, through those that pass it on with
//! `pub use`. So a search does not grow with the number of globs that lead elsewhere.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::scopes::{Imports, LONGEST_IMPORT_CHAIN, Visibility};
use super::{Declarations, Definition, Namespace, ScopeId};

/// Modules and enums.
type Sources = IndexSet<Definition, FxBuildHasher>;

/// `use path::*;`
pub(super) struct Glob {
    pub(super) scope: ScopeId,
    pub(super) path: Vec<String>,
    pub(super) visibility: Visibility,
}

#[derive(Default)]
pub(super) struct Globs {
    pub(super) unresolved: Vec<Glob>,
    /// What the globs of each scope lead to.
    imported: FxHashMap<ScopeId, Sources>,
    /// For all that a glob leads to, the modules in which that glob is `pub`.
    exporters: FxHashMap<Definition, Vec<ScopeId>>,
    /// Those of them that have each name, and show it to others.
    sources: FxHashMap<String, Sources>,
    /// Those of them that are in `std`.
    standard: Sources,
}

impl Globs {
    pub(super) fn has_any(&self, scope: ScopeId) -> bool {
        self.imported.contains_key(&scope)
    }

    /// Whether the globs of `scope` lead to `source`, directly or not.
    fn reaches(&self, scope: ScopeId, source: Definition) -> bool {
        let (mut pending, mut seen) = (vec![source], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if self.imported[&scope].contains(&next) {
                return true;
            }
            let exporters = self.exporters.get(&next).into_iter().flatten();
            pending
                .extend(exporters.filter(|&&it| seen.insert(it)).map(|&it| Definition::Module(it)));
        }
        false
    }

    /// A module or an enum that shows `name` to `scope`, other than those in `tried`.
    fn source_of(&self, scope: ScopeId, name: &str, tried: &Sources) -> Option<Definition> {
        let sources = self.sources.get(name)?;
        // Where many modules have the name, it is quicker to start from the globs.
        let direct = self.imported[&scope].iter().take(sources.len());
        let mut candidates = direct.filter(|it| sources.contains(*it)).chain(sources).copied();
        candidates.find(|&it| !tried.contains(&it) && self.reaches(scope, it))
    }
}

impl Declarations {
    /// The path of one glob may start with a name that another imports, so this takes rounds.
    pub(super) fn resolve_globs(&mut self) {
        for _ in 0..LONGEST_IMPORT_CHAIN {
            let globs = std::mem::take(&mut self.globs.unresolved);
            let count = globs.len();
            for glob in globs {
                match self.look_up_path(glob.scope, &glob.path, Namespace::Types) {
                    Some(source) => self.add_glob(&glob, source),
                    None => self.globs.unresolved.push(glob),
                }
            }
            self.imports = Imports::default();
            if self.globs.unresolved.len() == count {
                break;
            }
        }
    }

    fn add_glob(&mut self, glob: &Glob, source: Definition) {
        if !self.globs.exporters.contains_key(&source) {
            self.index_source(source);
        }
        self.globs.imported.entry(glob.scope).or_default().insert(source);
        let exporters = self.globs.exporters.entry(source).or_default();
        if glob.visibility == Visibility::Public {
            exporters.push(glob.scope);
        }
    }

    fn index_source(&mut self, source: Definition) {
        let names = match source {
            Definition::Module(module) => self.scopes[module.0].public.clone(),
            Definition::Declared(id) => {
                let syntax = self.syntax(id).ok();
                let variants = syntax.iter().flat_map(|it| it.variants());
                variants.map(|variant| variant.name.clone()).collect()
            }
            _ => {
                self.globs.standard.insert(source);
                return;
            }
        };
        for name in names {
            self.globs.sources.entry(name).or_default().insert(source);
        }
    }

    pub(super) fn through_globs(
        &mut self,
        scope: ScopeId,
        name: &str,
        namespace: Namespace,
    ) -> Option<Definition> {
        let mut tried = Sources::default();
        while let Some(source) = self.globs.source_of(scope, name, &tried) {
            if let Some(found) = self.look_up_in(source, name, namespace) {
                return Some(found);
            }
            tried.insert(source);
        }
        // The modules around a scope hide nothing from it.
        let around = self.scopes_around(scope).map(Definition::Module);
        let others = around.chain(self.globs.standard.iter().copied());
        let reached: Vec<_> = others.filter(|&it| self.globs.reaches(scope, it)).collect();
        reached.into_iter().find_map(|source| self.look_up_in(source, name, namespace))
    }
}
