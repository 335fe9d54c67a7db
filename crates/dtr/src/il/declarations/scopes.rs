//! What a name means in a module or a function.
//!
//! The library is one flat scope that any path into `std` leads to. Where two modules of `std` use
//! one name, the library puts the module in front: `fmt::Result` is `fmt_Result`.

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::globs::Glob;
use super::{DeclarationId, Declarations, Kind, library};
use crate::Result;
use crate::il::types::Head;

/// A name is not sought through more imports than this, one after another.
pub(super) const LONGEST_IMPORT_CHAIN: usize = 256;

const STANDARD_MODULES: &str = "array borrow boxed btree_map cell clone cmp collections convert \
    default env error fmt fs hash hash_map io iter marker mem num ops option prelude process rc result \
    slice string thread time vec";

/// The library's free functions that `std` has too, besides those with a module in their names. The
/// others trust their callers with types.
const STANDARD_FUNCTIONS: &str =
    "drop exit from_fn max min once repeat replace size_of stdin stdout successors swap take";

/// The types and traits of the module `str`, which shares its name with a type.
const IN_STR: &str = "Bytes CharIndices Chars FromStr Lines ParseBoolError Split \
    SplitAsciiWhitespace SplitWhitespace Utf8Error";

/// What a program may name without importing it.
const PRELUDE: &str = "AsRef Box Clone Copy Default DoubleEndedIterator Eq ExactSizeIterator \
    Extend From FromIterator Into IntoIterator Iterator Option Ord \
    PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString \
    TryFrom TryInto Vec drop size_of Some None Ok Err";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::il) struct ScopeId(pub(super) usize);

impl ScopeId {
    pub(in crate::il) const LIBRARY: Self = Self(0);
    /// The top of the user's file.
    pub(in crate::il) const ROOT: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::il) enum Namespace {
    Types,
    Values,
}

impl Namespace {
    pub(super) fn of(kind: Kind) -> Self {
        if matches!(kind, Kind::Function | Kind::Constant | Kind::Static) {
            Self::Values
        } else {
            Self::Types
        }
    }

    /// Where to look for a name, in order. A struct is also a value.
    fn and_fallback(self) -> impl Iterator<Item = Self> {
        [self, Self::Types].into_iter()
    }
}

/// Only glob imports heed it, and they take any form of `pub` for the plain one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Private,
    Public,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::il) enum Definition {
    Declared(DeclarationId),
    Variant(DeclarationId, usize),
    Builtin(Head),
    Module(ScopeId),
    /// `std` itself, or this module of it.
    Standard(&'static str),
}

#[derive(Default)]
pub(super) struct Scope {
    /// By namespace.
    defined: [FxHashMap<String, Definition>; 2],
    imports: FxHashMap<String, Vec<String>>,
    /// The names that are defined or imported with `pub`.
    pub(super) public: Vec<String>,
    parent: Option<ScopeId>,
    /// Whether it sees the names of its parent, as a function does and a module does not.
    is_block: bool,
}

/// What has been sought through imports, which may lead to each other in circles.
#[derive(Default)]
pub(super) struct Imports {
    known: FxHashMap<Query, Option<Definition>>,
    /// What the current search has begun to look for.
    sought: FxHashSet<Query>,
    depth: usize,
}

type Query = (ScopeId, String, Namespace);

impl Scope {
    /// The library's, and the root.
    pub(super) fn outermost() -> Vec<Self> {
        vec![Self::default(), Self::default()]
    }
}

impl Declarations {
    pub(super) fn add_module(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        ScopeId(self.scopes.len() - 1)
    }

    pub(super) fn add_block(&mut self, parent: ScopeId) -> ScopeId {
        let scope = self.add_module(parent);
        self.scopes[scope.0].is_block = true;
        scope
    }

    pub(super) fn define(
        &mut self,
        scope: ScopeId,
        namespace: Namespace,
        name: String,
        definition: Definition,
        span: Span,
    ) -> Result<()> {
        match self.scopes[scope.0].defined[namespace as usize].insert(name.clone(), definition) {
            Some(_) => Err(Diagnostic::error(format!(
                "`{name}` is defined twice in one module or function"
            ))
            .at(span)
            .into()),
            None => Ok(()),
        }
    }

    pub(super) fn publish(&mut self, scope: ScopeId, name: &str, visibility: Visibility) {
        if visibility == Visibility::Public {
            self.scopes[scope.0].public.push(name.to_owned());
        }
    }

    /// `prefix` is the path that leads to `tree`.
    pub(super) fn import(
        &mut self,
        scope: ScopeId,
        visibility: Visibility,
        tree: &syn::UseTree,
        prefix: &mut Vec<String>,
    ) {
        let (original, name) = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.import(scope, visibility, &path.tree, prefix);
                return prefix.truncate(prefix.len() - 1);
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.import(scope, visibility, it, prefix));
            }
            syn::UseTree::Glob(_) => {
                return self.globs.unresolved.push(Glob {
                    scope,
                    path: prefix.clone(),
                    visibility,
                });
            }
            syn::UseTree::Name(name) => (name.ident.to_string(), None),
            syn::UseTree::Rename(renamed) => {
                (renamed.ident.to_string(), Some(renamed.rename.to_string()))
            }
        };
        let path: Vec<String> =
            prefix.iter().cloned().chain((original != "self").then_some(original)).collect();
        if let Some(name) = name.or_else(|| path.last().cloned()) {
            self.publish(scope, &name, visibility);
            self.scopes[scope.0].imports.insert(name, path);
        }
    }

    /// Innermost first.
    pub(super) fn scopes_around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(self.scopes[scope.0].parent, |scope| self.scopes[scope.0].parent)
    }

    /// A declaration that the library is known to have.
    pub(in crate::il) fn standard(&self, name: &str) -> DeclarationId {
        *library::TOP_LEVEL.get(name).first().expect("the library declares it")
    }

    /// The names defined in `scope` and around it.
    pub(in crate::il) fn visible_names(&self, scope: ScopeId) -> Vec<&str> {
        let scopes = [scope].into_iter().chain(self.scopes_around(scope));
        let mut names: Vec<&str> = scopes
            .flat_map(|scope| &self.scopes[scope.0].defined)
            .flat_map(|it| it.keys())
            .map(|it| &**it)
            .chain(PRELUDE.split(' '))
            .collect();
        names.sort_unstable();
        names
    }

    /// What the first segment of a path means.
    pub(in crate::il) fn look_up(
        &mut self,
        scope: ScopeId,
        name: &str,
        namespace: Namespace,
    ) -> Option<Definition> {
        match name {
            "std" | "core" | "alloc" => return Some(Definition::Standard("")),
            "crate" => return Some(Definition::Module(ScopeId::ROOT)),
            "self" => return Some(Definition::Module(self.module_of(scope))),
            "super" => {
                let parent = self.scopes[self.module_of(scope).0].parent?;
                return Some(Definition::Module(self.module_of(parent)));
            }
            _ if scope == ScopeId::LIBRARY => return self.in_library("", name, namespace),
            _ => {}
        }
        let Scope { parent, is_block, ref imports, .. } = self.scopes[scope.0];
        // An import that leads nowhere still hides the prelude, as Soroban's `Vec` does.
        let is_imported = imports.contains_key(name);
        self.in_scope(scope, name, namespace).or_else(|| match parent.filter(|_| is_block) {
            _ if is_imported => None,
            Some(parent) => self.look_up(parent, name, namespace),
            None if let Some(head) = Head::primitive(name) => Some(Definition::Builtin(head)),
            None if PRELUDE.split(' ').any(|it| it == name) => self.in_library("", name, namespace),
            None => None,
        })
    }

    /// What `name` means after `parent::`.
    pub(in crate::il) fn look_up_in(
        &mut self,
        parent: Definition,
        name: &str,
        namespace: Namespace,
    ) -> Option<Definition> {
        match parent {
            Definition::Module(scope) if name == "super" => self.look_up(scope, name, namespace),
            Definition::Module(scope) => self.in_scope(scope, name, namespace),
            Definition::Standard(module) => {
                self.in_library(module, name, namespace).filter(|&it| self.is_public(it, name))
            }
            Definition::Builtin(Head::Str) if IN_STR.split(' ').any(|it| it == name) => {
                self.in_library("str", name, namespace)
            }
            Definition::Builtin(head) if name == "consts" => {
                head.primitive_name().map(Definition::Standard)
            }
            Definition::Declared(id) if self[id].kind == Kind::Type => {
                Some(Definition::Variant(id, self.syntax(id).ok()?.variant(name)?))
            }
            _ => None,
        }
    }

    pub(super) fn look_up_path(
        &mut self,
        scope: ScopeId,
        path: &[String],
        namespace: Namespace,
    ) -> Option<Definition> {
        let (first, rest) = path.split_first()?;
        let namespace_at = |it| if it == rest.len() { namespace } else { Namespace::Types };
        let root = self.look_up(scope, first, namespace_at(0))?;
        (1..).zip(rest).try_fold(root, |parent, (position, name)| {
            self.look_up_in(parent, name, namespace_at(position))
        })
    }

    fn module_of(&self, scope: ScopeId) -> ScopeId {
        match self.scopes[scope.0] {
            Scope { is_block: true, parent: Some(parent), .. } => self.module_of(parent),
            _ => scope,
        }
    }

    fn in_scope(&mut self, scope: ScopeId, name: &str, namespace: Namespace) -> Option<Definition> {
        let Scope { defined, imports, .. } = &self.scopes[scope.0];
        let found = namespace.and_fallback().find_map(|it| defined[it as usize].get(name));
        if found.is_some() || !(imports.contains_key(name) || self.globs.has_any(scope)) {
            return found.copied();
        }
        let query = (scope, name.to_owned(), namespace);
        if let Some(&known) = self.imports.known.get(&query) {
            return known;
        }
        if self.imports.depth == LONGEST_IMPORT_CHAIN || !self.imports.sought.insert(query.clone())
        {
            return None;
        }
        self.imports.depth += 1;
        let found = self.imported(scope, name, namespace);
        self.imports.depth -= 1;
        // An inner search may have failed only because an outer one was under way.
        if found.is_some() || self.imports.depth == 0 {
            self.imports.known.insert(query, found);
        }
        if self.imports.depth == 0 {
            self.imports.sought = FxHashSet::default();
        }
        found
    }

    fn imported(&mut self, scope: ScopeId, name: &str, namespace: Namespace) -> Option<Definition> {
        match self.scopes[scope.0].imports.get(name).cloned() {
            Some(path) => self.look_up_path(scope, &path, namespace),
            None => self.through_globs(scope, name, namespace),
        }
    }

    /// `standard` is what `name` has been found to mean in a module of `std`.
    fn is_public(&self, standard: Definition, name: &str) -> bool {
        match standard {
            Definition::Builtin(head) => head.primitive_name().is_some(),
            Definition::Declared(id) if self[id].kind == Kind::Function => {
                self[id].name != name || STANDARD_FUNCTIONS.split(' ').any(|it| it == name)
            }
            _ => true,
        }
    }

    fn in_library(&mut self, module: &str, name: &str, namespace: Namespace) -> Option<Definition> {
        let enumeration = match name {
            "Some" | "None" => "Option",
            "Ok" | "Err" => "Result",
            "Buffer" => return Some(Definition::Builtin(Head::Buffer)),
            "HostString" => return Some(Definition::Builtin(Head::HostString)),
            _ => return self.at_top_of_library(module, name, namespace),
        };
        self.look_up_in(Definition::Declared(self.standard(enumeration)), name, namespace)
    }

    fn at_top_of_library(
        &self,
        module: &str,
        name: &str,
        namespace: Namespace,
    ) -> Option<Definition> {
        let declared = |name: &str| {
            let named = library::TOP_LEVEL.get(name);
            let within = |it| named.iter().find(|&&id| Namespace::of(self[id].kind) == it);
            namespace.and_fallback().find_map(within).copied().map(Definition::Declared)
        };
        let is_qualified = !module.is_empty();
        let qualified = is_qualified.then(|| declared(&format!("{module}_{name}"))).flatten();
        let is_module = |it: &&str| *it == name && namespace == Namespace::Types;
        qualified
            .or_else(|| Head::primitive(name).map(Definition::Builtin))
            .or_else(|| declared(name))
            .or_else(|| STANDARD_MODULES.split(' ').find(is_module).map(Definition::Standard))
    }
}
