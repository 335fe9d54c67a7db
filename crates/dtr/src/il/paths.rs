//! What a path or a type in the source means.

use ilkit_diagnostic::Diagnostic;
use quote::ToTokens;

use super::declarations::syntax::Shape;
use super::declarations::{DeclarationId, Definition, Kind, Namespace};
use super::goals::Goals;
use super::program::{Env, Program};
use super::types::{Head, Ty};
use super::{Result, unsupported};
use crate::model::Expr;
use crate::rust::read::Reader;

/// What a path leads to. Lists of types are the arguments written after its last segment.
pub(super) enum Meaning {
    Module(Definition),
    Type(Ty),
    Trait(DeclarationId, Vec<Ty>),
    Variant(Ty, usize),
    /// A function, a constant or a static.
    Value(DeclarationId, Vec<Ty>),
    /// A member of a trait, with `Self` and the trait's arguments.
    TraitMember {
        member: DeclarationId,
        types: Vec<Ty>,
        arguments: Vec<Ty>,
    },
    /// A value that belongs to a type, through an `impl` that is yet to be found.
    Associated {
        subject: Ty,
        name: String,
        arguments: Vec<Ty>,
    },
}

impl Program {
    pub(super) fn lower(&mut self, ty: &syn::Type, env: &Env, goals: &mut Goals) -> Result<Ty> {
        let mut lower = |ty| self.lower(ty, env, goals);
        match ty {
            syn::Type::Paren(inner) => lower(&inner.elem),
            syn::Type::Never(_) => Ok(Head::Never.ty()),
            syn::Type::Reference(it) if it.mutability.is_some() => Ok(lower(&it.elem)?.exclusive()),
            syn::Type::Reference(it) => Ok(lower(&it.elem)?.shared()),
            syn::Type::Slice(it) => Ok(Head::Slice.of([lower(&it.elem)?])),
            syn::Type::Tuple(it) => {
                Ok(Head::Tuple.of(it.elems.iter().map(lower).collect::<Result<Vec<_>>>()?))
            }
            syn::Type::Array(it) => {
                Ok(Head::Array.of([lower(&it.elem)?, self.lower_length(&it.len, env)?]))
            }
            syn::Type::Infer(_) => Ok(self.fresh()),
            syn::Type::ImplTrait(it) => {
                let hidden = self.fresh();
                it.bounds
                    .iter()
                    .try_for_each(|bound| self.require_bound(&hidden, bound, env, goals))?;
                Ok(hidden)
            }
            syn::Type::Path(it) => {
                match self.resolve(it.qself.as_ref(), &it.path, Namespace::Types, env, goals)? {
                    Meaning::Type(ty) => Ok(ty),
                    _ => Err(env.error(format!("`{}` is not a type", written(&it.path))).into()),
                }
            }
            syn::Type::TraitObject(it) => self.lower_dyn(it, env, goals),
            syn::Type::FnPtr(it) => self.lower_callable(&it.inputs, &it.output, env, goals),
            syn::Type::Ptr(_) => Err(unsupported("a raw pointer", env.span).into()),
            _ => Err(unsupported(&format!("the type `{}`", ty.to_token_stream()), env.span).into()),
        }
    }

    pub(super) fn lower_callable<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = &'a syn::NamedArg>,
        output: &syn::ReturnType,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Ty> {
        let mut types: Vec<Ty> = inputs
            .into_iter()
            .map(|input| self.lower(&input.ty, env, goals))
            .collect::<Result<_>>()?;
        types.push(match output {
            syn::ReturnType::Default => Ty::unit(),
            syn::ReturnType::Type(_, ty) => self.lower(ty, env, goals)?,
        });
        Ok(Head::Callable.of(types))
    }

    fn lower_length(&mut self, length: &syn::Expr, env: &Env) -> Result<Ty> {
        let text = length.to_token_stream().to_string();
        self.length(&Reader::within(&text, env.span).whole_expression()?, env)
    }

    /// The arguments of a segment that are types or constants.
    pub(super) fn lower_arguments(
        &mut self,
        arguments: &syn::PathArguments,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Vec<Ty>> {
        let syn::PathArguments::AngleBracketed(arguments) = arguments else {
            return Ok(Vec::new());
        };
        let lowered = arguments.args.iter().filter_map(|argument| match argument {
            syn::GenericArgument::Type(ty) => Some(self.lower(ty, env, goals)),
            syn::GenericArgument::Const(length) => Some(self.lower_length(length, env)),
            _ => None,
        });
        lowered.collect()
    }

    /// `first` is `Self` and the arguments given. Those left out take their defaults.
    pub(super) fn with_defaults(
        &mut self,
        id: DeclarationId,
        first: Vec<Ty>,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Env> {
        let given = first.len() - 1;
        let inner = self.env(id, first, env.span)?;
        for (parameter, ty) in inner.syntax.parameters().zip(&inner.types[1..]).skip(given) {
            if let syn::GenericParam::Type(syn::TypeParam { default: Some((_, default)), .. }) =
                parameter
            {
                let default = self.nested(env.span, |this| this.lower(default, &inner, goals))?;
                self.unify(ty, &default, env.span)?;
            }
        }
        Ok(inner)
    }

    pub(super) fn resolve(
        &mut self,
        qself: Option<&syn::QSelf>,
        path: &syn::Path,
        namespace: Namespace,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Meaning> {
        let subject = qself.map(|qself| self.lower(&qself.ty, env, goals)).transpose()?;
        let mut meaning =
            subject.clone().filter(|_| qself.is_some_and(|it| it.position == 0)).map(Meaning::Type);
        let mut previous = String::new();
        for (position, segment) in path.segments.iter().enumerate() {
            let namespace =
                if position + 1 == path.segments.len() { namespace } else { Namespace::Types };
            let name = segment.ident.to_string();
            let arguments = self.lower_arguments(&segment.arguments, env, goals)?;
            let step = Step {
                name: &name,
                previous: &previous,
                arguments,
                namespace,
                subject: subject.clone(),
            };
            let next = self.take_step(meaning, step, env, goals)?;
            meaning = Some(next.ok_or_else(|| self.unknown(path, env))?);
            previous = name;
        }
        Ok(meaning.ok_or_else(|| self.unknown(path, env))?)
    }

    fn unknown(&self, path: &syn::Path, env: &Env) -> Diagnostic {
        let name = written(path);
        let error = env.error(format!(
            "cannot find `{name}` in this file, or in the part of `std` that can be run"
        ));
        error.suggesting(&name, self.declarations.visible_names(env.scope))
    }

    fn take_step(
        &mut self,
        from: Option<Meaning>,
        step: Step,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<Meaning>> {
        let Step { name, namespace, .. } = step;
        let definition = match from {
            None => match env.get(name) {
                Some(ty) => return Ok(Some(Meaning::Type(ty.clone()))),
                None => self.declarations.look_up(env.scope, name, namespace),
            },
            Some(Meaning::Module(parent)) => self.declarations.look_up_in(parent, name, namespace),
            Some(Meaning::Type(ty)) => return self.member_of_type(ty, step, env, goals),
            Some(Meaning::Trait(id, arguments)) => {
                return self.member_of_trait(id, arguments, step, env, goals);
            }
            Some(_) => None,
        };
        definition.map(|definition| self.apply(definition, step, env, goals)).transpose()
    }

    fn apply(
        &mut self,
        definition: Definition,
        step: Step,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Meaning> {
        let (id, variant) = match definition {
            Definition::Module(_) | Definition::Standard(_) => {
                return Ok(Meaning::Module(definition));
            }
            Definition::Builtin(head) => return Ok(Meaning::Type(head.of(step.arguments))),
            Definition::Variant(id, variant) => (id, Some(variant)),
            Definition::Declared(id) => (id, None),
        };
        let with_self = |arguments| [Ty::unit()].into_iter().chain(arguments).collect();
        Ok(match self.declarations[id].kind {
            Kind::Type => {
                let inner = self.with_defaults(id, with_self(step.arguments), env, goals)?;
                let ty = Head::Declared(id).of(inner.types[1..].iter().cloned());
                match variant {
                    Some(variant) => Meaning::Variant(ty, variant),
                    None => Meaning::Type(ty),
                }
            }
            Kind::Alias => {
                let inner = self.with_defaults(id, with_self(step.arguments), env, goals)?;
                Meaning::Type(self.aliased(&inner, goals)?)
            }
            Kind::Trait => Meaning::Trait(id, step.arguments),
            // A constant as a type's argument parses as a type.
            Kind::Constant if step.namespace == Namespace::Types => {
                Meaning::Type(self.length(&Expr::name(step.name, env.span), env)?)
            }
            _ => Meaning::Value(id, step.arguments),
        })
    }

    /// The type that the alias of `env` stands for.
    pub(super) fn aliased(&mut self, env: &Env, goals: &mut Goals) -> Result<Ty> {
        let Shape::Alias(Some(ty)) = &env.syntax.shape else {
            return Err(env.error("this associated type has no definition").into());
        };
        self.nested(env.span, |this| this.lower(ty, env, goals))
    }

    fn member_of_type(
        &mut self,
        subject: Ty,
        step: Step,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<Meaning>> {
        let subject = self.inference.shallow(&subject);
        let definition = subject.head().map(|head| match head {
            Head::Declared(id) => Definition::Declared(id),
            head => Definition::Builtin(head),
        });
        match definition.and_then(|it| self.declarations.look_up_in(it, step.name, step.namespace))
        {
            Some(Definition::Variant(_, variant)) => {
                for (known, given) in subject.arguments().iter().zip(&step.arguments) {
                    self.unify(known, given, env.span)?;
                }
                Ok(Some(Meaning::Variant(subject, variant)))
            }
            Some(definition) => self.apply(definition, step, env, goals).map(Some),
            None if step.namespace == Namespace::Values => Ok(Some(Meaning::Associated {
                subject,
                name: step.name.to_owned(),
                arguments: step.arguments,
            })),
            None => Ok(self
                .associated_type(subject, step.previous, step.name, env, goals)?
                .map(Meaning::Type)),
        }
    }

    fn member_of_trait(
        &mut self,
        id: DeclarationId,
        arguments: Vec<Ty>,
        step: Step,
        env: &Env,
        goals: &mut Goals,
    ) -> Result<Option<Meaning>> {
        let Some(member) = self.declarations.member(id, step.name) else { return Ok(None) };
        Ok(Some(match (self.declarations[member].kind, step.subject) {
            (Kind::Alias, Some(subject)) => {
                let types = self
                    .with_defaults(
                        id,
                        [subject].into_iter().chain(arguments).collect(),
                        env,
                        goals,
                    )?
                    .types;
                Meaning::Type(self.project(id, types.to_vec(), step.name, goals))
            }
            (_, subject) => {
                let types = [subject.unwrap_or_else(|| self.fresh())]
                    .into_iter()
                    .chain(arguments)
                    .collect();
                Meaning::TraitMember { member, types, arguments: step.arguments }
            }
        }))
    }
}

/// One segment of a path.
struct Step<'a> {
    name: &'a str,
    /// The name of the segment before.
    previous: &'a str,
    arguments: Vec<Ty>,
    namespace: Namespace,
    /// The `T` of `<T as Trait>`.
    subject: Option<Ty>,
}

fn written(path: &syn::Path) -> String {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>().join("::")
}
