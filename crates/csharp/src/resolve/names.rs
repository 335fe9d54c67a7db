//! Looking up one name of a type or namespace (ECMA-334 7.8).

use ilkit_diagnostic::Diagnostic;

use super::{Entity, Scope, ScopeKind, is_accessible, resolve_supertypes};
use crate::symbols::{Namespace, Type, TypeDef, TypeParam, Types, error};
use crate::syntax::tree::Ident;

impl<'a> Scope<'a> {
    pub(crate) fn look_up(&'a self, name: Ident<'a>, args: &[Type<'a>]) -> Option<Entity<'a>> {
        self.chain().find_map(|level| self.look_up_at(level, name, args))
    }

    /// Looks in just one of the scopes around this one.
    pub(crate) fn look_up_at(
        &'a self,
        level: &'a Scope<'a>,
        name: Ident<'a>,
        args: &[Type<'a>],
    ) -> Option<Entity<'a>> {
        let among = |params: &[&'a TypeParam<'a>]| {
            let param = params.iter().find(|param| param.name == name.text && args.is_empty());
            param.map(|param| param.ty())
        };
        let ty = match level.kind {
            ScopeKind::Method(params) => among(params),
            ScopeKind::TypeHeader(def) => among(def.own_type_params()),
            ScopeKind::Type(def) => {
                among(def.own_type_params()).or_else(|| self.nested_type(def.ty(), name, args))
            }
            ScopeKind::Namespace(namespace, _) => {
                let own = self.in_namespace_named(namespace, name, args);
                return own.or_else(|| self.imported(level, name, args));
            }
        };
        ty.map(Entity::Type)
    }

    pub(crate) fn in_namespace_named(
        &self,
        namespace: &'a Namespace<'a>,
        name: Ident<'a>,
        args: &[Type<'a>],
    ) -> Option<Entity<'a>> {
        let symbols = self.symbols();
        let def = symbols.types_in(namespace, name.text, args.len()).next();
        let inner = symbols.namespace_in(namespace, name.text).filter(|_| args.is_empty());
        match (def, inner) {
            (Some(def), _) if def.is_source() || inner.is_none() => {
                Some(Entity::Type(self.instantiate(def, &[], name, args)))
            }
            _ => inner.map(Entity::Namespace),
        }
    }

    fn instantiate(
        &self,
        def: &'a TypeDef<'a>,
        outer: &[Type<'a>],
        name: Ident<'a>,
        args: &[Type<'a>],
    ) -> Type<'a> {
        let ty = def.with_args(&outer.iter().chain(args).copied().collect::<Types<'a>>());
        if !args.is_empty() {
            self.compilation.instantiations.borrow_mut().push((ty, name.span));
        }
        ty
    }

    fn imported(
        &'a self,
        level: &'a Scope<'a>,
        name: Ident<'a>,
        args: &[Type<'a>],
    ) -> Option<Entity<'a>> {
        let imports = level.imports();
        if let Some(&(_, entity)) =
            imports.aliases.iter().find(|(alias, _)| *alias == name.text && args.is_empty())
        {
            return Some(entity);
        }
        let types_in = |namespaces: &[&'a Namespace<'a>]| -> Types<'a> {
            let defs = namespaces.iter().filter_map(|namespace| {
                self.symbols().types_in(namespace, name.text, args.len()).next()
            });
            defs.map(|def| self.instantiate(def, &[], name, args)).collect()
        };
        let mut found = types_in(imports.namespaces);
        found.extend(imports.types.iter().filter_map(|&ty| self.nested_type(ty, name, args)));
        if found.is_empty() {
            found = types_in(imports.implicit);
        }
        let &first = found.first()?;
        if let Some((one, other)) =
            first.def().zip(found.iter().find(|&&ty| ty != first).and_then(|ty| ty.def()))
        {
            let text = name.text;
            let one = one.namespace;
            let other = other.namespace;
            let message = format!("`{text}` could be `{one}.{text}` or `{other}.{text}`");
            self.symbols().error("CS0104", name.span, message);
        }
        Some(Entity::Type(first))
    }

    /// The types of one name in a type and its bases, each with the type that holds it.
    fn nested_namesakes(
        &self,
        ty: Type<'a>,
        name: &'a str,
    ) -> impl Iterator<Item = (Type<'a>, &'a TypeDef<'a>)> {
        let bases = std::iter::successors(Some(ty), |ty| {
            resolve_supertypes(self.compilation, ty.def()?);
            ty.base()
        });
        bases.flat_map(move |holder| {
            let defs = holder.def().map_or(&[][..], |def| def.nested().named(name));
            defs.iter().map(move |&def| (holder, def))
        })
    }

    pub(crate) fn nested_type(
        &'a self,
        ty: Type<'a>,
        name: Ident<'a>,
        args: &[Type<'a>],
    ) -> Option<Type<'a>> {
        let (holder, def) = self.nested_namesakes(ty, name.text).find(|&(holder, def)| {
            def.own_type_params().len() == args.len()
                && holder
                    .def()
                    .is_some_and(|owner| is_accessible(def.access, owner, self.owner(), None))
        })?;
        Some(self.instantiate(def, holder.args(), name, args))
    }

    /// Why a namesake that was passed over will not do.
    fn near_miss(def: &'a TypeDef<'a>, name: Ident<'a>, arity: usize) -> Diagnostic {
        let ty = def.ty();
        match def.own_type_params().len() {
            wanted if wanted == arity => {
                error("CS0122", name.span, format!("`{ty}` is not accessible here"))
            }
            0 => error("CS0308", name.span, format!("`{ty}` takes no type arguments")),
            1 => error("CS0305", name.span, format!("`{ty}` takes 1 type argument")),
            wanted => error("CS0305", name.span, format!("`{ty}` takes {wanted} type arguments")),
        }
    }

    /// The error for a namesake in a type that `nested_type` did not find.
    pub(crate) fn nested_near_miss(
        &self,
        ty: Type<'a>,
        name: Ident<'a>,
        arity: usize,
    ) -> Option<Diagnostic> {
        let (_, def) = self.nested_namesakes(ty, name.text).next()?;
        Some(Self::near_miss(def, name, arity))
    }

    pub(crate) fn missing_in_namespace(
        &self,
        namespace: &'a Namespace<'a>,
        name: Ident<'a>,
        arity: usize,
    ) -> Diagnostic {
        if let Some(def) = self.symbols().any_type_in(namespace, name.text) {
            return Self::near_miss(def, name, arity);
        }
        let names = self.symbols().makes_suggestions().then(|| self.symbols().type_names());
        let names = names.into_iter().flatten().filter(|&(home, _)| home == namespace);
        let message =
            format!("the namespace `{namespace}` has no type or namespace `{}`", name.text);
        let missing =
            self.symbols().note_missing_name(error("CS0234", name.span, message), name.text);
        missing.suggesting(name.text, names.map(|(_, name)| name))
    }

    /// Adds to `unknown` what may have been meant, or gives a better error.
    pub(crate) fn explain_unknown(
        &'a self,
        unknown: Diagnostic,
        (name, arity): (Ident<'a>, usize),
        other_names: impl FnOnce() -> Vec<&'a str>,
    ) -> Diagnostic {
        let symbols = self.symbols();
        let mut open = Vec::new();
        for level in self.chain() {
            if let ScopeKind::Namespace(namespace, _) = level.kind {
                let imports = level.imports();
                open.extend(
                    [namespace].iter().chain(imports.namespaces).chain(imports.implicit).copied(),
                );
            }
        }
        let namesake = open.iter().find_map(|namespace| symbols.any_type_in(namespace, name.text));
        let nested = || self.nested_near_miss(self.owner()?.ty(), name, arity);
        if let Some(near_miss) =
            namesake.map(|def| Self::near_miss(def, name, arity)).or_else(nested)
        {
            return near_miss;
        }
        if !symbols.makes_suggestions() {
            return unknown;
        }
        let all = symbols.type_names();
        if let Some((home, _)) = all.iter().find(|&&(_, other)| other == name.text) {
            return unknown.with_help(format!("add `using {home};`"));
        }
        let visible = all.iter().filter(|(home, _)| open.contains(home)).map(|&(_, name)| name);
        let unknown = symbols.note_missing_name(unknown, name.text);
        unknown.suggesting(name.text, other_names().into_iter().chain(visible))
    }
}
