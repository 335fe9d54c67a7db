//! Finds the method that `receiver.name` or `Type::name` means.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use crate::Result;
use crate::il::declarations::syntax::Input;
use crate::il::declarations::{DeclarationId, Kind};
use crate::il::goals::Goals;
use crate::il::typed::Node;
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::Expr;

struct Found {
    member: DeclarationId,
    subject: Ty,
    /// How the receiver must be borrowed.
    borrow: Option<Head>,
}

impl Checker<'_> {
    /// `name` may end in `::<T>`.
    pub(super) fn method_call(
        &mut self,
        receiver: &Expr,
        name: &str,
        arguments: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let receiver = self.expression(receiver, None)?;
        self.call_method(receiver, name, Vec::new(), arguments, expected, span)
    }

    /// The arguments are `checked` and then `arguments`.
    pub(super) fn call_method(
        &mut self,
        receiver: Node,
        name: &str,
        mut checked: Vec<Node>,
        arguments: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        self.reach(span);
        let (name, types) = match name.split_once("::") {
            Some((bare, _)) => {
                let path = self.program.parsed_path(name, span)?;
                (
                    bare.trim(),
                    self.program.lower_arguments(
                        &path.path.segments[0].arguments,
                        &self.env,
                        &mut self.goals,
                    )?,
                )
            }
            None => (name, Vec::new()),
        };
        let ty = receiver.ty.clone();
        self.solve()?;
        let found = self.dereference_until(receiver, |this, ty| this.probe(ty, name))?;
        let (receiver, Found { member, subject, borrow }) =
            found.ok_or_else(|| self.no_member(&ty, name))?;
        let receiver = match borrow {
            Some(Head::Ref) => receiver.borrowed(),
            Some(_) => receiver.borrowed_mut(),
            None => receiver,
        };
        let callable = self.member(member, vec![subject], types)?;
        checked.insert(0, receiver);
        self.finish_call(callable, checked, arguments, expected, span)
    }

    /// Tries a receiver of type `ty` as it is, then borrowed, then borrowed mutably.
    fn probe(&mut self, ty: &Ty, name: &str) -> Result<Option<Found>> {
        for borrow in [None, Some(Head::Ref), Some(Head::RefMut)] {
            let adjusted =
                borrow.map_or_else(|| ty.clone(), |reference| reference.of([ty.clone()]));
            // It fits a method that takes a pointer to `Self`, or one that takes `self`.
            let is_pointer = adjusted.referent().is_some() || self.program.is_owner(&adjusted);
            let by_reference = is_pointer.then(|| {
                (self.program.inference.shallow(&adjusted.arguments()[0]), adjusted.head())
            });
            let by_value = adjusted
                .head()
                .is_none_or(|head| !head.is_unsized())
                .then(|| (adjusted.clone(), None));
            let mut options = Vec::new();
            for (subject, form) in by_reference.into_iter().chain(by_value) {
                options.extend(
                    self.members(&subject, name)?
                        .into_iter()
                        .map(|(rank, member)| (rank, member, subject.clone(), form)),
                );
            }
            options.sort_by_key(|&(rank, ..)| rank);
            for (_, member, subject, form) in options {
                if self.is_member_of(member, &subject)? && self.takes_receiver(member, form)? {
                    return Ok(Some(Found { member, subject, borrow }));
                }
            }
        }
        Ok(None)
    }

    /// The members called `name` that `subject` may have. Those of lower rank are preferred.
    fn members(&mut self, subject: &Ty, name: &str) -> Result<Vec<(u8, DeclarationId)>> {
        let members = self.program.declarations.members_named(name, subject);
        // Generic code sees a parameter through its bounds, and not the methods of the real type.
        let mut bounded = Vec::new();
        if members.len() > 1 && self.origin.is_none() {
            let names = self.env.syntax.clone();
            let subject = self.program.inference.deep(subject);
            let owner = self.program.declarations[self.env.declaration].owner;
            let is_self_generic =
                owner.is_some_and(|it| self.program.declarations[it].kind == Kind::Trait);
            let parameters =
                names.names.iter().zip(self.env.types.iter()).skip(usize::from(!is_self_generic));
            for (name, _) in parameters.filter(|(_, ty)| **ty == subject) {
                bounded.extend(
                    self.program
                        .traits_of(name, &self.env, &mut Goals::new(self.env.span))?
                        .into_iter()
                        .map(|(it, _)| it),
                );
            }
        }
        let declarations = &self.program.declarations;
        let rank = |member: DeclarationId| match declarations[member].owner {
            _ if self.origin.is_none() && declarations[member].is_internal() => 3,
            Some(owner) if bounded.contains(&owner) => 0,
            Some(owner) if declarations[owner].kind == Kind::Impl => 1,
            _ if declarations[member].span.is_some() && self.origin.is_none() => 2,
            _ if declarations[member].span.is_some() => 4,
            _ => 3,
        };
        Ok(members.into_iter().map(|member| (rank(member), member)).collect())
    }

    fn is_member_of(&mut self, member: DeclarationId, subject: &Ty) -> Result<bool> {
        let owner = self.program.declarations[member].owner.expect("a member has an owner");
        let span = self.env.span;
        if self.program.declarations[owner].kind == Kind::Impl {
            return self.program.may_select(owner, None, std::slice::from_ref(subject), span);
        }
        let types = self.program.env(owner, [subject.clone()], span)?.types;
        self.program.may_implement(owner, &types, span)
    }

    /// `form` is the kind of pointer that its receiver must be, if any.
    fn takes_receiver(&mut self, member: DeclarationId, form: Option<Head>) -> Result<bool> {
        let syntax = self.program.declarations.syntax(member)?;
        Ok(match syntax.function().filter(|it| it.has_receiver).map(|it| &it.inputs[0].1) {
            Some(Input::Receiver(declared)) => *declared == form,
            Some(Input::Typed(ty)) => {
                let types = syntax.names.iter().map(|_| Ty::unit());
                let env = self.program.env(member, types, self.env.span)?;
                let ty = self.program.lower(ty, &env, &mut Goals::new(env.span))?;
                if ty.referent().is_none() && !self.program.is_owner(&ty) {
                    return Err(unsupported("a receiver of this type", env.span).into());
                }
                ty.head() == form
            }
            None => false,
        })
    }

    pub(super) fn associated(&mut self, subject: &Ty, name: &str) -> Result<DeclarationId> {
        let mut members = self.members(subject, name)?;
        members.sort_by_key(|&(rank, _)| rank);
        for (_, member) in members {
            if self.is_member_of(member, subject)? {
                return Ok(member);
            }
        }
        Err(self.no_member(subject, name).into())
    }

    fn no_member(&self, ty: &Ty, name: &str) -> Diagnostic {
        let message = format!(
            "`{}` has no `{name}` in this file, or in the part of `std` that can be run",
            self.program.show(ty)
        );
        self.env
            .error(message)
            .suggesting(name, self.program.declarations.member_names(&self.program.unshared(ty)))
    }
}
