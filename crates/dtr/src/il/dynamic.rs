//! The type `dyn Trait<A, Name = B>`, whose arguments are `A` and then a [`Head::Binding`] of `B`.

use ilkit_diagnostic::{Diagnostic, Span};

use super::declarations::{DeclarationId, Kind};
use super::goals::{Goal, Goals};
use super::program::{Env, Program};
use super::typed::Callee;
use super::types::{Head, Ty};
use crate::Result;

/// The associated type that an argument of `dyn` sets, and to what.
fn as_binding(argument: &Ty) -> Option<(DeclarationId, &Ty)> {
    let Head::Binding(alias) = argument.head()? else { return None };
    Some((alias, &argument.arguments()[0]))
}

impl Program {
    /// Any bounds after the first can only be markers and lifetimes.
    pub(super) fn lower_dyn(
        &mut self,
        ty: &syn::TypeTraitObject,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Ty> {
        let Some(syn::TypeParamBound::Trait(bound)) = ty.bounds.first() else {
            return Err(env.error("expected a trait after `dyn`").into());
        };
        let written = match bound.path.segments.last().map(|segment| &segment.arguments) {
            Some(syn::PathArguments::Parenthesized(call)) => {
                return self.lower_callable(&call.inputs, &call.output, env, goals);
            }
            Some(syn::PathArguments::AngleBracketed(arguments)) => Some(&arguments.args),
            _ => None,
        };
        let (interface, types) = self.named_trait(&Ty::unit(), &bound.path, env, goals)?;
        let mut bindings = Vec::new();
        for argument in written.into_iter().flatten() {
            let syn::GenericArgument::AssocType(binding) = argument else { continue };
            let alias = self.associated_alias(interface, &binding.ident.to_string(), env)?;
            bindings.push((alias, self.lower(&binding.ty, env, goals)?));
        }
        bindings.sort_by_key(|&(alias, _)| alias);
        let bindings = bindings.into_iter().map(|(alias, ty)| Head::Binding(alias).of([ty]));
        Ok(Head::Dyn(interface).of(types.into_iter().skip(1).chain(bindings)))
    }

    /// The associated type `name` of this trait, or of one that it extends.
    fn associated_alias(
        &mut self,
        interface: DeclarationId,
        name: &str,
        env: &Env,
    ) -> Result<DeclarationId> {
        for member in self.declarations.members_named(name, &Ty::unit()) {
            let declaration = &self.declarations[member];
            if let (Kind::Alias, Some(owner)) = (declaration.kind, declaration.owner)
                && self.extends(interface, owner, env.span)?
            {
                return Ok(member);
            }
        }
        let interface = &self.declarations[interface].name;
        Err(env.error(format!("`{interface}` has no associated type `{name}`")).into())
    }

    /// Whether `subject` is `dyn`, and has the trait `interface` through the value that it holds.
    pub(super) fn dispatches(
        &mut self,
        subject: &Ty,
        interface: DeclarationId,
        span: Span,
    ) -> Result<bool> {
        match self.inference.shallow(subject).head() {
            Some(Head::Dyn(own)) => self.extends(own, interface, span),
            _ => Ok(false),
        }
    }

    /// Whether a call goes to the value that a `dyn` holds. One of a method that has generic
    /// parameters or bounds, or takes `self`, runs the trait's own body.
    pub(super) fn is_dispatched(&mut self, callee: &Callee, span: Span) -> Result<bool> {
        let owner = self.declarations[callee.declaration].owner;
        let Some(interface) = owner.filter(|&it| self.declarations[it].kind == Kind::Trait) else {
            return Ok(false);
        };
        let syntax = self.declarations.syntax(callee.declaration)?;
        Ok(syntax.names.len() == syntax.inherited
            && syntax.generics.where_clause.is_none()
            && callee.parameters.first() != callee.generics.first()
            && self.dispatches(&callee.generics[0], interface, span)?)
    }

    /// Meets a goal that the `dyn` which is first of `types` has `interface`.
    pub(super) fn implement_dynamically(
        &mut self,
        interface: DeclarationId,
        types: &[Ty],
        associated: Option<&(String, Ty)>,
        span: Span,
    ) -> Result<()> {
        let subject = self.inference.shallow(&types[0]);
        if subject.is(Head::Dyn(interface)) {
            let mut pairs = subject.arguments().iter().zip(&types[1..]);
            pairs.try_for_each(|(own, wanted)| self.unify(wanted, own, span))?;
        }
        let Some((name, expected)) = associated else { return Ok(()) };
        let mut bindings = subject.arguments().iter().filter_map(as_binding);
        match bindings.find(|&(alias, _)| self.declarations[alias].name == *name) {
            Some((_, bound)) => self.unify(expected, bound, span),
            None => {
                let message = format!("`{}` does not say what `{name}` is", self.show(&subject));
                Err(Diagnostic::error(message).at(span).into())
            }
        }
    }

    /// Adds what `erased`, a `dyn` or a function pointer, tells of the type that it is made from.
    pub(super) fn require_erasable(&self, real: &Ty, erased: &Ty, goals: &mut Goals) {
        let Some(Head::Dyn(own)) = erased.head() else {
            return goals.add(Goal::Callable { callee: real.clone(), signature: erased.clone() });
        };
        let arguments = erased.arguments().iter().filter(|it| as_binding(it).is_none());
        let types: Vec<Ty> = [real].into_iter().chain(arguments).cloned().collect();
        for (alias, bound) in erased.arguments().iter().filter_map(as_binding) {
            let alias = &self.declarations[alias];
            let interface = alias.owner.unwrap_or(own);
            let types = if interface == own { types.clone() } else { vec![real.clone()] };
            let associated = Some((alias.name.to_string(), bound.clone()));
            goals.add(Goal::Implements { interface, types, associated });
        }
        if types.len() > 1 {
            goals.add(Goal::Implements { interface: own, types, associated: None });
        }
    }
}
