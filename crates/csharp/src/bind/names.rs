//! A name on its own (ECMA-334 12.8.4).

use ilkit_diagnostic::Span;
use rustc_hash::FxHashSet;

use super::calls::{Overload, OverloadSet, Place, Search};
use super::locals::Entry;
use super::lookup::{Found, Query};
use super::operand::{Meaning, Receiver};
use super::{Binder, This};
use crate::bound::{Expr, ExprKind};
use crate::resolve::{Entity, Scope, ScopeKind};
use crate::symbols::{Access, FieldDef, Header, Modifiers, Type, TypeDef, error};
use crate::syntax::tree::{Ident, SimpleName};

impl<'a> From<Entity<'a>> for Meaning<'a> {
    fn from(entity: Entity<'a>) -> Self {
        match entity {
            Entity::Namespace(namespace) => Meaning::Namespace(namespace),
            Entity::Type(ty) => Meaning::Type(ty),
        }
    }
}

impl<'a> Binder<'a> {
    pub(super) fn simple_name(&mut self, name: SimpleName<'a>, is_invoked: bool) -> Meaning<'a> {
        let (ident, scope) = (name.ident, self.env.scope);
        let args = self.symbols.slice(&scope.resolve_type_args(name.type_args));
        if let Some(found) = self.find_name(ident, args, is_invoked) {
            return found;
        }
        if ident.text == "await" {
            self.symbols.unsupported(ident.span, "`async` and `await`");
            return self.at(ident.span).error().into();
        }
        let query =
            Query { name: ident.text, has_type_args: !args.is_empty(), is_invoked, through: None };
        let owners = || self.owner().into_iter().flat_map(TypeDef::and_enclosing).map(TypeDef::ty);
        let diagnostic = owners()
            .find_map(|owner| self.unusable_member(owner, ident, query))
            .unwrap_or_else(|| {
                let members = || owners().flat_map(|owner| self.member_names(owner));
                let names = || self.local_names().into_iter().chain(members()).collect();
                let unknown = error(
                    "CS0103",
                    ident.span,
                    format!("cannot find `{}` in this scope", ident.text),
                );
                scope.explain_unknown(unknown, (ident, args.len()), names)
            });
        self.refuse(diagnostic, ident.span).into()
    }

    /// Whether a contextual word such as `_` or `nameof` has been given a meaning.
    pub(super) fn is_declared(&mut self, name: Ident<'a>) -> bool {
        self.attempt(|binder| binder.find_name(name, &[], false))
            .is_none_or(|found| found.is_some())
    }

    fn find_name(
        &mut self,
        name: Ident<'a>,
        args: &'a [Type<'a>],
        is_invoked: bool,
    ) -> Option<Meaning<'a>> {
        if let Some(local) = self.local_name(name, args) {
            return Some(local);
        }
        let scope = self.env.scope;
        let query =
            Query { name: name.text, has_type_args: !args.is_empty(), is_invoked, through: None };
        for level in scope.chain() {
            if let ScopeKind::Type(def) = level.kind
                && let Some(member) = self.member_of_enclosing(def, name, args, query)
            {
                return Some(member);
            }
            let entity = scope.look_up_at(level, name, args).filter(|_| !is_invoked);
            if let Some(found) =
                entity.map(Meaning::from).or_else(|| self.imported_member(level, name, args, query))
            {
                return Some(found);
            }
        }
        scope
            .look_up(name, args)
            .map(Meaning::from)
            .or_else(|| scope.contextual_type(name).map(Meaning::Type))
    }

    fn local_name(&mut self, name: Ident<'a>, args: &'a [Type<'a>]) -> Option<Meaning<'a>> {
        if let Some(field) = self.backing_field.filter(|_| name.text == "field") {
            return Some(self.field(Receiver::Implied, field.as_declared(), name.span).into());
        }
        Some(match self.find_local(name.text)? {
            (_, Entry::Function(def)) => {
                let only = OverloadSet::unindexed(self.symbols, &[def.as_declared().into()]);
                self.group(Receiver::None, name, args, only, name.span)
            }
            _ if !args.is_empty() => return None,
            (home, Entry::Value(value)) => self.use_local(home, value, name).into(),
            (_, Entry::Later(declared)) => {
                let early = error(
                    "CS0841",
                    name.span,
                    format!("`{}` is used before it is declared", name.text),
                );
                self.refuse(early.with_related(declared, "declared here"), name.span).into()
            }
        })
    }

    fn member_of_enclosing(
        &mut self,
        def: &'a TypeDef<'a>,
        name: Ident<'a>,
        args: &'a [Type<'a>],
        query: Query<'a>,
    ) -> Option<Meaning<'a>> {
        let is_innermost = self.owner() == Some(def);
        let receiver = if is_innermost { Receiver::Implied } else { Receiver::None };
        match self.find_member(def.ty(), query) {
            Some(found) => Some(self.found_member(receiver, found, name, args, name.span)),
            None if args.is_empty() && is_innermost => {
                self.captured_parameter(def, name).map(Meaning::from)
            }
            None => None,
        }
    }

    /// A parameter of the primary constructor, which a member can only use through a field.
    fn captured_parameter(&mut self, owner: &'a TypeDef<'a>, name: Ident<'a>) -> Option<Expr<'a>> {
        let constructor = *self.compilation.primary_constructors.borrow().get(owner)?;
        let param = constructor.params().iter().find(|param| param.name == name.text)?;
        if self.env.in_nameof {
            return Some(self.at(name.span).default(param.ty));
        }
        if self.env.this != This::Available || param.ref_kind.is_ref() {
            let message =
                format!("the primary constructor's parameter `{}` cannot be used here", name.text);
            return Some(self.fail("CS9105", name.span, message));
        }
        if param.ty.is_ref_struct() && !owner.modifiers.contains(Modifiers::REF) {
            return Some(self.fail(
                "CS9110",
                name.span,
                format!("only a `ref struct` can hold `{}`", param.ty),
            ));
        }
        let new_field = || {
            let field_name = self.symbols.text(&format!("<{}>P", param.name));
            let modifiers = owner.modifiers & Modifiers::READONLY;
            let header = Header { owner, name: field_name, access: Access::Private, modifiers };
            self.symbols.alloc(FieldDef::generated(header, name.span, param.ty))
        };
        let captures = &self.compilation.captures;
        let field = *captures.borrow_mut().entry((owner, param.name)).or_insert_with(new_field);
        Some(self.field(Receiver::Implied, field.as_declared(), name.span))
    }

    /// Through `using static`.
    fn imported_member(
        &mut self,
        level: &'a Scope<'a>,
        name: Ident<'a>,
        args: &'a [Type<'a>],
        query: Query<'a>,
    ) -> Option<Meaning<'a>> {
        let (types, Query { has_type_args, is_invoked, .. }) = (level.imports().types, query);
        let place = Place::StaticImports { level, has_type_args, is_invoked };
        let search = Search { place, name: name.text, through: None };
        if let Some(known) = types.first().and_then(|_| self.known_overloads(search)) {
            return Some(self.group(Receiver::None, name, args, known, name.span));
        }
        let mut overloads = Vec::<Overload<'a>>::new();
        let mut seen = FxHashSet::default();
        for &ty in types {
            match self.find_member(ty, query) {
                Some(Found::Methods(found)) => {
                    let is_plain = |one: &Overload<'a>| {
                        one.method.def.is_static() && !one.method.def.signature().is_extension
                    };
                    // Two imported classes may share a base.
                    let plain = found.all.iter().copied().filter(is_plain);
                    overloads.extend(plain.filter(|one| seen.insert(one.method)));
                }
                Some(found @ Found::Other(member, _)) if member.header().is_static() => {
                    return Some(self.found_member(
                        Receiver::Type(ty),
                        found,
                        name,
                        args,
                        name.span,
                    ));
                }
                _ => {}
            }
        }
        overloads.first()?;
        let overloads = self.keep_overloads(search, &overloads, false);
        Some(self.group(Receiver::None, name, args, overloads, name.span))
    }

    pub(super) fn this(&self, span: Span) -> Expr<'a> {
        let (code, message) = match (self.env.this, self.owner()) {
            (This::Static, _) | (_, None) => ("CS0026", "there is no `this` in a static member"),
            (This::InFieldInitializer | This::InConstructorInitializer, _) => {
                ("CS0027", "`this` cannot be used in an initialiser")
            }
            _ if self.function().chain().any(|function| function.is_static) => {
                ("CS8422", "a `static` function cannot use `this`")
            }
            (_, Some(owner)) if owner.is_value_type() && self.in_nested_function() => (
                "CS1673",
                "a lambda or local function cannot use a struct's `this`; copy it to a local first",
            ),
            (_, Some(owner)) => return self.at(span).expr(ExprKind::This, owner.ty()),
        };
        self.fail(code, span, message)
    }
}
