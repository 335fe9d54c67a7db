//! All that is known of the program being compiled.

use std::rc::Rc;

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::declarations::syntax::{Input, Syntax};
use super::declarations::{DeclarationId, Declarations, ScopeId};
use super::traits::Goals;
use super::typed::{Body, Callee, Closure, Local};
use super::types::{Class, Head, Inference, Ty};
use crate::Result;
use crate::rust::read::Reader;

pub(super) struct Program {
    pub(super) declarations: Declarations,
    pub(super) inference: Inference,
    pub(super) locals: Vec<Local>,
    pub(super) closures: Vec<Rc<Closure>>,
    /// None while it is being checked.
    pub(super) bodies: FxHashMap<Callee, Option<Rc<Body>>>,
    /// Whether any format string that has been checked has a width, a `#` or the like.
    pub(super) has_format_options: bool,
    paths: FxHashMap<String, Rc<syn::ExprPath>>,
    /// How many aliases, constants and `impl Trait`s are being worked out, each for the last.
    depth: usize,
}

/// Deeper than this, they are taken to go round in a circle.
const DEEPEST_DEPENDENCY: usize = 64;

/// A declaration, with a type for each of its generic names.
#[derive(Clone)]
pub(super) struct Env {
    pub(super) declaration: DeclarationId,
    pub(super) syntax: Rc<Syntax>,
    pub(super) scope: ScopeId,
    pub(super) types: Rc<[Ty]>,
    /// Where to report what is wrong.
    pub(super) span: Span,
}

impl Env {
    pub(super) fn get(&self, name: &str) -> Option<&Ty> {
        self.syntax
            .names
            .iter()
            .rposition(|known| known == name)
            .map(|position| &self.types[position])
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span)
    }
}

impl Program {
    pub(super) fn new(declarations: Declarations) -> Self {
        let (inference, bodies, paths) = Default::default();
        Self {
            declarations,
            inference,
            locals: Vec::new(),
            closures: Vec::new(),
            bodies,
            has_format_options: false,
            paths,
            depth: 0,
        }
    }

    pub(super) fn fresh(&mut self) -> Ty {
        self.inference.fresh(Class::Any)
    }

    /// Runs `work`, which may come back here, unless that has happened too often.
    pub(super) fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == DEEPEST_DEPENDENCY {
            return Err(Diagnostic::error("this is defined in terms of itself").at(span).into());
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    /// `types` are those of the first names. The rest are unknown.
    pub(super) fn env(
        &mut self,
        declaration: DeclarationId,
        types: impl IntoIterator<Item = Ty>,
        span: Span,
    ) -> Result<Env> {
        let syntax = self.declarations.syntax(declaration)?;
        let mut given = types.into_iter();
        let types =
            syntax.names.iter().map(|_| given.next().unwrap_or_else(|| self.fresh())).collect();
        let declared = &self.declarations[declaration];
        Ok(Env {
            declaration,
            syntax,
            scope: declared.scope,
            types,
            span: declared.span.unwrap_or(span),
        })
    }

    pub(super) fn parsed_path(&mut self, text: &str, span: Span) -> Result<Rc<syn::ExprPath>> {
        if let Some(known) = self.paths.get(text) {
            return Ok(known.clone());
        }
        let path = Rc::new(Reader::within(text, span).parse::<syn::ExprPath>()?);
        self.paths.insert(text.to_owned(), path.clone());
        Ok(path)
    }

    /// The parameters and the output of a value that can be called.
    pub(super) fn call_signature(&self, ty: &Ty) -> Option<(Vec<Ty>, Ty)> {
        if let (true, [parameters @ .., output]) = (ty.is(Head::Callable), ty.arguments()) {
            return Some((parameters.to_vec(), output.clone()));
        }
        let Head::Closure(number) = ty.head()? else { return None };
        let body = &self.closures[number].body;
        Some((
            body.parameters.iter().map(|&it| self.locals[it].ty.clone()).collect(),
            body.output.clone(),
        ))
    }

    /// The library's type of this name.
    pub(super) fn standard_type(&self, name: &str, arguments: impl IntoIterator<Item = Ty>) -> Ty {
        Head::Declared(self.declarations.standard(name)).of(arguments)
    }

    /// The parameters and the output of the function that `env` is of.
    pub(super) fn signature(&mut self, env: &Env, goals: &mut Goals) -> Result<(Rc<[Ty]>, Ty)> {
        let name = &self.declarations[env.declaration].name;
        let function = env
            .syntax
            .function()
            .ok_or_else(|| env.error(format!("`{name}` is not a function")))?;
        let parameter = |(_, input): &(_, Input)| match input {
            Input::Receiver(None) => Ok(env.types[0].clone()),
            Input::Receiver(Some(reference)) => Ok(reference.of([env.types[0].clone()])),
            Input::Typed(ty) => self.lower(ty, env, goals),
        };
        let parameters = function.inputs.iter().map(parameter).collect::<Result<_>>()?;
        let output = function.output.as_ref().map(|ty| self.lower(ty, env, goals)).transpose()?;
        Ok((parameters, output.unwrap_or_else(Ty::unit)))
    }

    /// The names and types of the fields of a tuple, a struct or a variant.
    pub(super) fn fields(
        &mut self,
        ty: &Ty,
        variant: usize,
        goals: &mut Goals,
        span: Span,
    ) -> Result<Vec<(String, Ty)>> {
        match ty.head() {
            Some(Head::Tuple) => Ok((0..)
                .map(|position: usize| position.to_string())
                .zip(ty.arguments().iter().cloned())
                .collect()),
            Some(Head::Declared(id)) => {
                let env = self.env(id, [ty].into_iter().chain(ty.arguments()).cloned(), span)?;
                let fields =
                    env.syntax.variants().get(variant).map_or(&[][..], |variant| &variant.fields);
                fields
                    .iter()
                    .map(|(name, ty)| Ok((name.clone(), self.lower(ty, &env, goals)?)))
                    .collect()
            }
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn is_enum(&mut self, ty: &Ty) -> bool {
        matches!(ty.head(), Some(Head::Declared(id)) if self.declarations.syntax(id).is_ok_and(|it| it.is_enum()))
    }

    /// Whether it is the library's, and one of the many whose fields `std` does not show.
    pub(super) fn has_private_fields(&self, ty: &Ty) -> bool {
        let Some(Head::Declared(id)) = ty.head() else { return false };
        let declaration = &self.declarations[id];
        declaration.span.is_none()
            && !matches!(&*declaration.name, "Range" | "RangeFrom" | "RangeTo" | "Reverse")
    }

    /// A type as Rust writes it.
    pub(super) fn show(&self, ty: &Ty) -> String {
        let Ty::Known(head, arguments) = self.inference.shallow(ty) else {
            return match self.inference.class(ty) {
                Some(Class::Integer) => "{integer}",
                Some(Class::Float) => "{float}",
                _ => "_",
            }
            .to_owned();
        };
        let parts: Vec<String> = arguments.iter().map(|argument| self.show(argument)).collect();
        let list = parts.join(", ");
        match head {
            Head::Never => "!".to_owned(),
            Head::Tuple if parts.len() == 1 => format!("({list},)"),
            Head::Tuple => format!("({list})"),
            Head::Array | Head::Slice => format!("[{}]", parts.join("; ")),
            Head::Length(length) => length.to_string(),
            Head::Ref => format!("&{list}"),
            Head::RefMut => format!("&mut {list}"),
            Head::Declared(id) if parts.is_empty() => self.declarations[id].name.to_string(),
            Head::Declared(id) => format!("{}<{list}>", self.declarations[id].name),
            Head::Closure(number) => format!("closure#{number}"),
            Head::Dyn(id) => format!("dyn {}", self.declarations[id].name),
            Head::Callable => {
                format!("fn({}) -> {}", parts[..parts.len() - 1].join(", "), parts[parts.len() - 1])
            }
            Head::Buffer => format!("Buffer<{list}>"),
            head => head.primitive_name().unwrap_or("HostString").to_owned(),
        }
    }

    pub(super) fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Diagnostic {
        Diagnostic::error(format!(
            "expected `{}`, found `{}`",
            self.show(expected),
            self.show(found)
        ))
        .at(span)
    }

    pub(super) fn unify(&mut self, expected: &Ty, found: &Ty, span: Span) -> Result<()> {
        if self.inference.unify(expected, found) {
            Ok(())
        } else {
            Err(self.mismatch(expected, found, span).into())
        }
    }
}
