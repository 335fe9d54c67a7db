//! All that is known of the program being compiled.

use std::rc::Rc;

use ilkit_diagnostic::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::Budget;
use super::declarations::syntax::{Input, Syntax};
use super::declarations::{DeclarationId, Declarations, ScopeId};
use super::goals::Goals;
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
    /// The value of each constant that has been asked for, if it is plain arithmetic.
    pub(super) constants: FxHashMap<Callee, Option<i128>>,
    pub(super) budget: Budget,
}

/// The types of fields by their names, in order.
pub(super) type Fields = IndexMap<String, Ty, FxBuildHasher>;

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
    pub(super) fn new(declarations: Declarations, budget: Budget) -> Self {
        Self {
            declarations,
            inference: Inference::default(),
            locals: Vec::new(),
            closures: Vec::new(),
            bodies: FxHashMap::default(),
            has_format_options: false,
            paths: FxHashMap::default(),
            constants: FxHashMap::default(),
            budget,
        }
    }

    pub(super) fn fresh(&mut self) -> Ty {
        self.inference.fresh(Class::Any)
    }

    /// `types` are those of the first names. The rest are unknown.
    pub(super) fn env(
        &mut self,
        declaration: DeclarationId,
        types: impl IntoIterator<Item = Ty>,
        span: Span,
    ) -> Result<Env> {
        self.spend(1, span)?;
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

    /// What the names in the declaration of a struct or an enum mean, for the instance `ty`.
    pub(super) fn env_of_type(&mut self, ty: &Ty, span: Span) -> Result<Option<Env>> {
        let Some(Head::Declared(id)) = ty.head() else { return Ok(None) };
        self.env(id, [ty].into_iter().chain(ty.arguments()).cloned(), span).map(Some)
    }

    /// The fields of a tuple, a struct or a variant.
    pub(super) fn fields(
        &mut self,
        ty: &Ty,
        variant: usize,
        goals: &mut Goals,
        span: Span,
    ) -> Result<Fields> {
        if ty.is(Head::Tuple) {
            let names = (0usize..).map(|position| position.to_string());
            return Ok(names.zip(ty.arguments().iter().cloned()).collect());
        }
        let Some(env) = self.env_of_type(ty, span)? else { return Ok(Fields::default()) };
        let fields = env.syntax.variants().get(variant).into_iter().flat_map(|it| &it.fields);
        fields.map(|(name, ty)| Ok((name.clone(), self.lower(ty, &env, goals)?))).collect()
    }

    /// The position and the type of one field of a tuple or a struct.
    pub(super) fn field(
        &mut self,
        ty: &Ty,
        name: &str,
        goals: &mut Goals,
        span: Span,
    ) -> Result<Option<(usize, Ty)>> {
        if ty.is(Head::Tuple) {
            let position = name.parse::<usize>().ok();
            return Ok(position.and_then(|it| Some((it, ty.arguments().get(it)?.clone()))));
        }
        let env = self.env_of_type(ty, span)?;
        let Some(env) = env.filter(|env| !env.syntax.is_enum()) else { return Ok(None) };
        let field = env.syntax.variants()[0].fields.get_full(name);
        field.map(|(position, _, ty)| Ok((position, self.lower(ty, &env, goals)?))).transpose()
    }

    pub(super) fn is_struct(&mut self, ty: &Ty) -> bool {
        matches!(ty.head(), Some(Head::Declared(_))) && !self.is_enum(ty)
    }

    pub(super) fn is_enum(&mut self, ty: &Ty) -> bool {
        let Some(Head::Declared(id)) = ty.head() else { return false };
        self.declarations.syntax(id).is_ok_and(|syntax| syntax.is_enum())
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
        self.show_deep(&self.inference.deep(ty))
    }

    fn show_deep(&self, ty: &Ty) -> String {
        let Ty::Known(head, arguments) = ty else {
            return match self.inference.class(ty) {
                Some(Class::Integer) => "{integer}",
                Some(Class::Float) => "{float}",
                _ => "_",
            }
            .to_owned();
        };
        let parts: Vec<String> =
            arguments.iter().map(|argument| self.show_deep(argument)).collect();
        let list = parts.join(", ");
        match *head {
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
            Head::Dyn(id) if parts.is_empty() => format!("dyn {}", self.declarations[id].name),
            Head::Dyn(id) => format!("dyn {}<{list}>", self.declarations[id].name),
            Head::Binding(id) => format!("{} = {list}", self.declarations[id].name),
            Head::Callable => {
                format!("fn({}) -> {}", parts[..parts.len() - 1].join(", "), parts[parts.len() - 1])
            }
            Head::Buffer => format!("Buffer<{list}>"),
            head => head.primitive_name().unwrap_or("HostString").to_owned(),
        }
    }

    pub(super) fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Diagnostic {
        let (expected, found) = (self.show(expected), self.show(found));
        match self.check_types_fit(span) {
            Ok(()) => Diagnostic::error(format!("expected `{expected}`, found `{found}`")).at(span),
            Err(error) => *error,
        }
    }

    pub(super) fn unify(&mut self, expected: &Ty, found: &Ty, span: Span) -> Result<()> {
        if self.inference.unify(expected, found) {
            Ok(())
        } else {
            Err(self.mismatch(expected, found, span).into())
        }
    }
}
