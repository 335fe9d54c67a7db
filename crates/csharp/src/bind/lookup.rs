//! Finding the members of a type by name (ECMA-334 12.5).

use ilkit_diagnostic::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Binder;
use super::calls::{Overload, OverloadSet, Place, Search, is_seen_alike};
use crate::resolve::{Scope, ScopeKind, is_accessible};
use crate::symbols::{
    CONSTRUCTOR, Header, INDEXER, Known, MemberDef, Method, MethodKind, Property, Type, Types,
    error,
};
use crate::syntax::tree::Ident;

pub(super) enum Found<'a> {
    Methods(OverloadSet<'a>),
    /// A field, property or event, and the type that holds it.
    Other(MemberDef<'a>, Type<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub name: &'a str,
    pub has_type_args: bool,
    /// It is followed by arguments, so what cannot be called is passed over.
    pub is_invoked: bool,
    /// The type of the instance, if one is written.
    pub through: Option<Type<'a>>,
}

/// Where a type's members are sought, nearest first.
fn holders(ty: Type<'_>) -> Types<'_> {
    let mut holders: Types<'_> = ty.and_bases().filter(|holder| holder.def().is_some()).collect();
    if ty.is_interface() || ty.is_param() {
        holders.retain(|holder| !holder.is(Known::Object));
        holders.extend(ty.interfaces());
        holders.push(ty.symbols().ty(Known::Object));
    }
    holders
}

fn has_a_name(member: MemberDef<'_>) -> bool {
    match member {
        MemberDef::Method(def) => def.kind == MethodKind::Ordinary,
        MemberDef::Field(def) => !def.is_generated,
        MemberDef::Property(_) | MemberDef::Event(_) => true,
    }
}

fn is_invocable<'a>(member: MemberDef<'a>, holder: Type<'a>) -> bool {
    let ty = match member {
        MemberDef::Field(def) => holder.apply(def.ty()),
        MemberDef::Property(def) => holder.apply(def.ty()),
        MemberDef::Method(_) | MemberDef::Event(_) => return true,
    };
    ty.is_delegate() || ty.is_error()
}

/// The overrides that are yet to meet the method that they stand for, nearest first.
#[derive(Default)]
struct Overrides<'a>(IndexMap<Vec<Type<'a>>, Vec<Method<'a>>, FxBuildHasher>);

impl<'a> Overrides<'a> {
    fn add(&mut self, method: Method<'a>) {
        self.0.entry(method.params_key()).or_default().push(method);
    }

    /// Removes all that override `base`.
    fn take_nearest(&mut self, base: Method<'a>) -> Option<Method<'a>> {
        if self.0.is_empty() {
            return None;
        }
        let alike = self.0.get_mut(&base.params_key())?;
        let nearest = alike.iter().copied().find(|nearer| nearer.has_params_of(base));
        alike.retain(|nearer| !nearer.has_params_of(base));
        nearest
    }
}

impl<'a> Binder<'a> {
    pub(super) fn can_access(&self, member: &Header<'a>, through: Option<Type<'a>>) -> bool {
        is_accessible(
            member.access,
            member.owner,
            self.owner(),
            through.filter(|_| !member.is_static()),
        )
    }

    pub(super) fn find_member(&self, ty: Type<'a>, query: Query<'a>) -> Option<Found<'a>> {
        let Query { name, has_type_args, is_invoked, through } = query;
        let search =
            Search { place: Place::Members { ty, has_type_args, is_invoked }, name, through };
        if let Some(known) = self.known_overloads(search) {
            return Some(Found::Methods(known));
        }
        let (mut overloads, mut overrides) = (Vec::new(), Overrides::default());
        let mut is_public = true;
        for holder in holders(ty) {
            for &member in holder.members(name) {
                is_public &= is_seen_alike(member.header());
                if !has_a_name(member) || !self.can_access(member.header(), through) {
                    continue;
                }
                let MemberDef::Method(def) = member else {
                    let is_hidden =
                        has_type_args || !overloads.is_empty() || !overrides.0.is_empty();
                    if !is_hidden && (!is_invoked || is_invocable(member, holder)) {
                        return Some(Found::Other(member, holder));
                    }
                    continue;
                };
                // An override lends its names, defaults and result, but competes at its base's rank.
                let method = def.on(holder);
                if def.is_override() {
                    overrides.add(method);
                    continue;
                }
                let nearest = overrides.take_nearest(method).unwrap_or(method);
                overloads.push(Overload { declarer: holder, ..nearest.into() });
            }
        }
        overloads.extend(overrides.0.into_values().flatten().map(Overload::from));
        (!overloads.is_empty())
            .then(|| Found::Methods(self.keep_overloads(search, &overloads, is_public)))
    }

    /// Those that are accessible. `through` is the type of what is being made.
    pub(super) fn constructors(&self, ty: Type<'a>, through: Type<'a>) -> OverloadSet<'a> {
        let through = Some(through);
        let search = Search { place: Place::Constructors(ty), name: CONSTRUCTOR, through };
        self.known_overloads(search).unwrap_or_else(|| {
            let usable = ty.methods(CONSTRUCTOR).filter(|it| self.can_access(it.def, through));
            let is_public = ty.methods(CONSTRUCTOR).all(|it| is_seen_alike(it.def));
            self.keep_overloads(search, &usable.map(Overload::from).collect::<Vec<_>>(), is_public)
        })
    }

    pub(super) fn find_indexers(
        &self,
        ty: Type<'a>,
        through: Option<Type<'a>>,
    ) -> Vec<Property<'a>> {
        let mut indexers = Vec::<Property<'a>>::new();
        for indexer in holders(ty).into_iter().flat_map(|holder| holder.properties(INDEXER)) {
            let is_hidden = indexers.iter().any(|nearer| nearer.has_params_of(indexer));
            if !is_hidden && self.can_access(indexer.def, through) {
                indexers.push(indexer);
            }
        }
        indexers
    }

    /// A readable instance property.
    pub(super) fn find_property(&self, ty: Type<'a>, name: &'a str) -> Option<Property<'a>> {
        let query = Query { name, has_type_args: false, is_invoked: false, through: Some(ty) };
        match self.find_member(ty, query)? {
            Found::Other(MemberDef::Property(def), owner) if !def.is_static() => {
                Some(Property { def, owner }).filter(|property| property.getter().is_some())
            }
            _ => None,
        }
    }

    /// The extension methods of one name that one scope declares or imports.
    pub(super) fn extensions_at(&self, level: &'a Scope<'a>, name: &'a str) -> OverloadSet<'a> {
        let ScopeKind::Namespace(namespace, _) = level.kind else { return OverloadSet::default() };
        let search = Search { place: Place::Extensions(level), name, through: None };
        if let Some(known) = self.known_overloads(search) {
            return known;
        }
        let imports = level.imports();
        let namespaces = [namespace]
            .into_iter()
            .chain(imports.namespaces.iter().copied())
            .chain(imports.implicit.iter().copied());
        let in_namespaces =
            namespaces.flat_map(|namespace| self.symbols.extension_candidates(namespace, name));
        let in_types =
            imports.types.iter().flat_map(|ty| ty.methods(name)).map(|method| method.def);
        // A class may be imported in several ways.
        let (mut seen, mut is_public) = (FxHashSet::default(), true);
        let declared =
            in_types.chain(in_namespaces.copied()).filter(|def| def.signature().is_extension);
        let usable = declared.filter(|&def| {
            is_public &= is_seen_alike(def);
            self.can_access(def, None) && seen.insert(def)
        });
        let found: Vec<_> = usable.map(|def| def.as_declared().into()).collect();
        self.keep_overloads(search, &found, is_public)
    }

    pub(super) fn has_extension(&self, name: &'a str) -> bool {
        self.env.scope.chain().any(|level| !self.extensions_at(level, name).all.is_empty())
    }

    /// The error for a member of that name that lookup passed over.
    pub(super) fn unusable_member(
        &self,
        ty: Type<'a>,
        name: Ident<'a>,
        query: Query<'a>,
    ) -> Option<Diagnostic> {
        let mut namesakes = holders(ty).into_iter().flat_map(|holder| holder.members(name.text));
        let member = *namesakes.find(|&&member| has_a_name(member))?;
        let (code, fault) = if !self.can_access(member.header(), None) {
            ("CS0122", "is not accessible here")
        } else if !self.can_access(member.header(), query.through) {
            ("CS1540", "is protected, so it can only be used through an instance of this class")
        } else if query.has_type_args {
            ("CS0307", "takes no type arguments")
        } else {
            ("CS1955", "is not a method, so it cannot be called")
        };
        let diagnostic = error(code, name.span, format!("`{member}` {fault}"));
        Some(
            member
                .span()
                .into_iter()
                .fold(diagnostic, |error, span| error.with_related(span, "declared here")),
        )
    }

    /// For suggestions.
    pub(super) fn member_names(&self, ty: Type<'a>) -> Vec<&'a str> {
        let members =
            holders(ty).into_iter().filter_map(Type::def).flat_map(|def| def.members().all);
        let usable =
            members.filter(|&&member| has_a_name(member) && self.can_access(member.header(), None));
        usable.map(|member| member.header().name).collect()
    }
}
