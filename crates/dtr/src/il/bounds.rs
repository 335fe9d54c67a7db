//! What the bounds on a declaration's parameters say.
//!
//! Each instance of a function is checked by itself, with real types, so bounds need not be proved.
//! They matter for what they tell inference, and for choosing among `impl`s.

use ilkit_diagnostic::Span;

use super::declarations::syntax::Shape;
use super::declarations::{DeclarationId, Kind, Namespace};
use super::goals::{Goal, Goals};
use super::paths::Meaning;
use super::program::{Env, Program};
use super::types::Ty;
use crate::Result;

/// A bound that a declaration puts on a type.
pub(super) struct Bound<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) bound: &'a syn::TypeParamBound,
}

pub(super) enum Subject<'a> {
    Parameter(&'a syn::Ident),
    Type(&'a syn::Type),
}

impl Bound<'_> {
    fn is_on(&self, name: &str) -> bool {
        match self.subject {
            Subject::Parameter(parameter) => parameter == name,
            Subject::Type(ty) => {
                matches!(ty, syn::Type::Path(ty) if ty.qself.is_none() && ty.path.is_ident(name))
            }
        }
    }
}

pub(super) fn bounds(generics: &syn::Generics) -> impl Iterator<Item = Bound<'_>> {
    let inline = generics.type_params().flat_map(|parameter| {
        parameter
            .bounds
            .iter()
            .map(|bound| Bound { subject: Subject::Parameter(&parameter.ident), bound })
    });
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates).filter_map(
        |it| match it {
            syn::WherePredicate::Type(predicate) => Some(predicate),
            _ => None,
        },
    );
    inline.chain(predicates.flat_map(|predicate| {
        predicate
            .bounds
            .iter()
            .map(|bound| Bound { subject: Subject::Type(&predicate.bounded_ty), bound })
    }))
}

fn last_arguments(bound: &syn::TypeParamBound) -> Option<&syn::PathArguments> {
    let syn::TypeParamBound::Trait(bound) = bound else { return None };
    Some(&bound.path.segments.last()?.arguments)
}

impl Program {
    pub(super) fn subject(&mut self, bound: &Bound, env: &Env, goals: &mut Goals) -> Result<Ty> {
        match bound.subject {
            Subject::Parameter(name) => {
                Ok(env.get(&name.to_string()).expect("a parameter has a type").clone())
            }
            Subject::Type(ty) => self.lower(ty, env, goals),
        }
    }

    /// Adds what the bounds of the declaration of `env` tell of its types.
    pub(super) fn require_bounds(&mut self, env: &Env, goals: &mut Goals) -> Result<()> {
        for bound in bounds(&env.syntax.generics)
            .filter(|it| last_arguments(it.bound).is_some_and(|it| !it.is_none()))
        {
            let subject = self.subject(&bound, env, goals)?;
            self.require_bound(&subject, bound.bound, env, goals)?;
        }
        Ok(())
    }

    pub(super) fn require_bound(
        &mut self,
        subject: &Ty,
        bound: &syn::TypeParamBound,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<()> {
        match last_arguments(bound) {
            Some(syn::PathArguments::Parenthesized(call)) => {
                let signature = self.lower_callable(&call.inputs, &call.output, env, goals)?;
                goals.add(Goal::Callable { callee: subject.clone(), signature });
            }
            Some(syn::PathArguments::AngleBracketed(arguments)) => {
                let Some((interface, types)) = self.bound_trait(subject, bound, env, goals)? else {
                    return Ok(());
                };
                for argument in &arguments.args {
                    let syn::GenericArgument::AssocType(binding) = argument else { continue };
                    let name = binding.ident.to_string();
                    let expected = self.lower(&binding.ty, env, goals)?;
                    if let Some(found) =
                        self.project_inherited(interface, types.clone(), &name, env, goals)?
                    {
                        self.unify(&expected, &found, goals.span)?;
                    }
                }
                if types.len() > 1 {
                    goals.add(Goal::Implements { interface, types, associated: None });
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The trait of a bound, with `Self` and its arguments. None for a lifetime or `Fn(..)`.
    pub(super) fn bound_trait(
        &mut self,
        subject: &Ty,
        bound: &syn::TypeParamBound,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<(DeclarationId, Vec<Ty>)>> {
        match (bound, last_arguments(bound)) {
            (_, Some(syn::PathArguments::Parenthesized(_))) => Ok(None),
            (syn::TypeParamBound::Trait(bound), _) => {
                self.named_trait(subject, &bound.path, env, goals).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn named_trait(
        &mut self,
        subject: &Ty,
        path: &syn::Path,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<(DeclarationId, Vec<Ty>)> {
        let Meaning::Trait(interface, arguments) =
            self.resolve(None, path, Namespace::Types, env, goals)?
        else {
            return Err(env.error("expected a trait").into());
        };
        let first = [subject.clone()].into_iter().chain(arguments).collect();
        Ok((interface, self.with_defaults(interface, first, env, goals)?.types.to_vec()))
    }

    /// The traits that the function or `impl` of `env` says its parameter `name` has.
    pub(super) fn traits_of(
        &mut self,
        name: &str,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Vec<(DeclarationId, Vec<Ty>)>> {
        let Some(subject) = env.get(name) else { return Ok(Vec::new()) };
        let mut traits = Vec::new();
        for id in [env.declaration].into_iter().chain(self.declarations[env.declaration].owner) {
            let syntax = self.declarations.syntax(id)?;
            match &syntax.shape {
                Shape::Trait { .. } if name == "Self" => {
                    traits.push((id, env.types[..syntax.names.len()].to_vec()))
                }
                Shape::Impl { interface: Some(path), .. } if name == "Self" => {
                    traits.push(self.named_trait(subject, path, env, goals)?)
                }
                _ => {}
            }
            for bound in bounds(&syntax.generics).filter(|bound| bound.is_on(name)) {
                traits.extend(
                    self.nested(env.span, |this| {
                        this.bound_trait(subject, bound.bound, env, goals)
                    })?,
                );
            }
        }
        Ok(traits)
    }

    /// `subject::name`, where `subject` is written `written`.
    pub(super) fn associated_type(
        &mut self,
        subject: Ty,
        written: &str,
        name: &str,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<Ty>> {
        let owner = self.declarations[env.declaration]
            .owner
            .filter(|&it| written == "Self" && self.declarations[it].kind == Kind::Impl);
        if let Some(alias) = owner.and_then(|owner| self.declarations.member(owner, name)) {
            let inherited = env.types[..env.syntax.inherited].iter().cloned();
            let inner = self.env(alias, inherited, env.span)?;
            return self.aliased(&inner, goals).map(Some);
        }
        // Only one trait declares most names, and then the bounds have nothing to add.
        let declaring = self.declarations.members_named(name, &subject);
        if let [only] = declaring[..]
            && let Some(interface) = self.declarations[only].owner
            && self.declarations.syntax(interface)?.names.len() == 1
        {
            return Ok(Some(self.project(interface, vec![subject], name, goals)));
        }
        for (interface, types) in self.traits_of(written, env, goals)? {
            if let Some(found) = self.project_inherited(interface, types, name, env, goals)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Whether the trait `interface` is `ancestor`, or has it among its supertraits.
    pub(super) fn extends(
        &mut self,
        interface: DeclarationId,
        ancestor: DeclarationId,
        span: Span,
    ) -> Result<bool> {
        let mut is_found = interface == ancestor;
        for (parent, _) in self.supertraits(interface, Vec::new(), &mut Goals::new(span))? {
            is_found |= self.nested(span, |this| this.extends(parent, ancestor, span))?;
        }
        Ok(is_found)
    }

    fn supertraits(
        &mut self,
        interface: DeclarationId,
        types: Vec<Ty>,
        goals: &mut Goals,
    ) -> Result<Vec<(DeclarationId, Vec<Ty>)>> {
        let env = self.env(interface, types, goals.span)?;
        let Shape::Trait { supertraits } = &env.syntax.shape else { return Ok(Vec::new()) };
        supertraits
            .iter()
            .filter_map(|bound| self.bound_trait(&env.types[0], bound, &env, goals).transpose())
            .collect()
    }

    /// The associated type `name` of this trait, or of one that it extends.
    fn project_inherited(
        &mut self,
        interface: DeclarationId,
        types: Vec<Ty>,
        name: &str,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<Ty>> {
        if self.declarations.member(interface, name).is_some() {
            return Ok(Some(self.project(interface, types, name, goals)));
        }
        for (parent, types) in self.supertraits(interface, types, goals)? {
            let found = self
                .nested(env.span, |this| this.project_inherited(parent, types, name, env, goals))?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
