//! Paths as values, calls and closures.

use std::mem::{replace, take};
use std::rc::Rc;

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use crate::Result;
use crate::il::declarations::{DeclarationId, Kind, Namespace};
use crate::il::goals::Goal;
use crate::il::paths::Meaning;
use crate::il::typed::{self, Body, Callee, LocalId, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::{Closure, Expr, ExprKind};

/// Something that a path names, ready to be given its arguments.
pub(super) struct Callable {
    op: Op,
    pub(super) parameters: Rc<[Ty]>,
    output: Ty,
    /// Whether it is a value as it is: a constant, or a variant with no fields.
    is_value: bool,
}

impl Callable {
    fn apply(self, arguments: Vec<Node>, span: Span) -> Node {
        Node::new(self.op, arguments, self.output, span)
    }
}

impl Checker<'_> {
    pub(super) fn meaning(&mut self, path: &str, namespace: Namespace) -> Result<Meaning> {
        let path = self.program.parsed_path(path, self.env.span)?;
        self.program.resolve(path.qself.as_ref(), &path.path, namespace, &self.env, &mut self.goals)
    }

    pub(super) fn path(&mut self, path: &str, span: Span) -> Result<Node> {
        if let Some(&local) = self.variables.get(path) {
            return Ok(self.variable(local, span));
        }
        if let Some(Head::Length(length)) = self.env.get(path).and_then(Ty::head) {
            return Ok(Node::integer(length.into(), Ty::named("usize"), span));
        }
        let callable = self.callable(path)?;
        if callable.is_value {
            return Ok(callable.apply(Vec::new(), span));
        }
        // A function as a value is a closure that calls it.
        let first_local = self.program.locals.len();
        let parameters: Vec<LocalId> =
            callable.parameters.iter().map(|ty| self.local("argument", ty.clone())).collect();
        let value =
            callable.apply(parameters.iter().map(|&it| self.variable(it, span)).collect(), span);
        let body = Body { output: value.ty.clone(), ..self.body(parameters, value) };
        Ok(self.add_closure(typed::Closure { body, first_local, is_move: false }, span))
    }

    fn callable(&mut self, path: &str) -> Result<Callable> {
        match self.meaning(path, Namespace::Values)? {
            Meaning::Value(id, arguments) => self.instantiate(id, vec![Ty::unit()], arguments),
            Meaning::Variant(ty, variant) => self.constructor(ty, variant),
            Meaning::Type(ty) if self.program.is_struct(&ty) => self.constructor(ty, 0),
            Meaning::TraitMember { member, types, arguments } => {
                self.member(member, types, arguments)
            }
            Meaning::Associated { subject, name, arguments } => {
                let member = self.associated(&subject, &name)?;
                self.member(member, vec![subject], arguments)
            }
            _ => Err(self.env.error(format!("`{path}` is not a value")).into()),
        }
    }

    fn constructor(&mut self, ty: Ty, variant: usize) -> Result<Callable> {
        let parameters: Rc<[Ty]> = self.fields(&ty, variant)?.into_values().collect();
        let op = Op::Construct { variant, fields: (0..parameters.len()).collect() };
        Ok(Callable { op, is_value: parameters.is_empty(), parameters, output: ty })
    }

    /// A member of a trait or an `impl`. `types` are `Self` and any arguments of the trait.
    pub(super) fn member(
        &mut self,
        member: DeclarationId,
        types: Vec<Ty>,
        arguments: Vec<Ty>,
    ) -> Result<Callable> {
        let owner = self.program.declarations[member].owner.expect("a member has an owner");
        let env = if self.program.declarations[owner].kind == Kind::Trait {
            let env = self.program.env(owner, types, self.env.span)?;
            if env.types.len() > 1 {
                self.goals.add(Goal::Implements {
                    interface: owner,
                    types: env.types.to_vec(),
                    associated: None,
                });
            }
            env
        } else {
            let env = self
                .program
                .match_header(owner, None, &types, &mut self.goals)?
                .expect("the `impl` has been probed");
            self.program.require_bounds(&env, &mut self.goals)?;
            env
        };
        self.instantiate(member, env.types.to_vec(), arguments)
    }

    fn instantiate(
        &mut self,
        declaration: DeclarationId,
        inherited: Vec<Ty>,
        arguments: Vec<Ty>,
    ) -> Result<Callable> {
        let env =
            self.program.env(declaration, inherited.into_iter().chain(arguments), self.env.span)?;
        let (parameters, output) = self.program.signature(&env, &mut self.goals)?;
        self.program.require_bounds(&env, &mut self.goals)?;
        let callee = Callee { declaration, generics: env.types, parameters: parameters.clone() };
        if env.syntax.function().is_some_and(|function| function.hides_output) {
            self.goals.add(Goal::Returns { callee: callee.clone(), output: output.clone() });
        }
        let is_value = self.program.declarations[declaration].kind != Kind::Function;
        Ok(Callable {
            op: if is_value { Op::Global(callee) } else { Op::Call(callee) },
            parameters,
            output,
            is_value,
        })
    }

    /// Lets what is expected of a value guide its parts. A reference may be coerced instead.
    pub(super) fn expect(&mut self, ty: &Ty, expected: Option<&Ty>) {
        let inference = &mut self.program.inference;
        if let Some(expected) = expected
            .map(|it| inference.shallow(it))
            .filter(|it| it.head().is_some() && it.referent().is_none())
        {
            inference.unify(ty, &expected);
        }
    }

    /// Calls the library's function at `path` with arguments that have been checked.
    pub(super) fn call_standard(
        &mut self,
        path: &str,
        arguments: Vec<Node>,
        span: Span,
    ) -> Result<Node> {
        self.reach(span);
        let callable = self.standard_callable(path)?;
        self.finish_call(callable, arguments, &[], None, span)
    }

    /// Also one of the functions that no path of the user's leads to.
    pub(super) fn standard_callable(&mut self, path: &str) -> Result<Callable> {
        if path.contains("::") {
            return self.callable(&format!("std::{path}"));
        }
        self.instantiate(self.program.declarations.standard(path), vec![Ty::unit()], Vec::new())
    }

    pub(super) fn call(
        &mut self,
        function: &Expr,
        arguments: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        if let ExprKind::Name(path) | ExprKind::Path(path) = &function.kind
            && self.variables.get(path).is_none()
        {
            self.reach(function.span);
            let callable = self.callable(path)?;
            if !callable.is_value {
                return self.finish_call(callable, Vec::new(), arguments, expected, span);
            }
        }
        let function = self.expression(function, None)?;
        let ty = function.ty.clone();
        let found =
            self.dereference_until(function, |this, ty| Ok(this.program.call_signature(ty)))?;
        let (function, (parameters, output)) = found.ok_or_else(|| {
            Diagnostic::error(format!("`{}` cannot be called", self.program.show(&ty))).at(span)
        })?;
        let parameters = [function.ty.clone()].into_iter().chain(parameters).collect();
        let callable = Callable { op: Op::CallClosure, parameters, output, is_value: false };
        self.finish_call(callable, vec![function], arguments, expected, span)
    }

    /// The arguments are `checked` and then `written`.
    pub(super) fn finish_call(
        &mut self,
        callable: Callable,
        checked: Vec<Node>,
        written: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let wanted = callable.parameters.len().saturating_sub(checked.len());
        let given = written.len();
        if wanted != given {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            return Err(Diagnostic::error(format!("this takes {wanted} {noun}, not {given}"))
                .at(span)
                .into());
        }
        let (first, rest) = callable.parameters.split_at(checked.len());
        let mut arguments: Vec<Node> = checked
            .into_iter()
            .zip(first)
            .map(|(it, ty)| self.coerce(it, ty))
            .collect::<Result<_>>()?;
        self.solve()?;
        self.expect(&callable.output, expected);
        // Closures come last, so that the other arguments can tell the types of their parameters.
        let mut order: Vec<usize> = (0..given).collect();
        order.sort_by_key(|&position| matches!(written[position].kind, ExprKind::Closure(_)));
        arguments.resize(callable.parameters.len(), Node::unit(span));
        for position in order {
            arguments[first.len() + position] =
                self.argument_for(&written[position], &rest[position])?;
        }
        self.solve()?;
        Ok(callable.apply(arguments, span))
    }

    pub(super) fn closure(
        &mut self,
        closure: &Closure,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let patterns = closure.parameters.as_ref().filter(|_| !closure.keywords.contains("async"));
        let patterns =
            patterns.ok_or_else(|| unsupported(&format!("`{}`", closure.keywords), span))?;
        let (mut types, output) = self.expected_signature(expected)?;
        types.resize_with(patterns.len(), || self.program.fresh());
        let written = patterns
            .iter()
            .map(|pattern| pattern.split_type().1)
            .chain([closure.output.as_deref()]);
        for (ty, written) in types.iter().chain([&output]).zip(written) {
            if let Some(written) = written {
                let written = self.lower(written)?;
                self.program.unify(ty, &written, span)?;
            }
        }
        let first_local = self.program.locals.len();
        let outer = (replace(&mut self.output, output), take(&mut self.targets));
        self.variables.enter();
        let body = self.with_parameters(patterns.iter(), &types, &closure.body)?;
        self.variables.leave();
        (self.output, self.targets) = outer;
        Ok(self.add_closure(
            typed::Closure { body, first_local, is_move: closure.keywords.contains("move") },
            span,
        ))
    }

    /// What a bound such as `F: Fn(A) -> B` says of a closure.
    fn expected_signature(&mut self, expected: Option<&Ty>) -> Result<(Vec<Ty>, Ty)> {
        self.solve()?;
        let expected = expected.map(|it| self.program.inference.shallow(it));
        let bound = self.goals.pending().rev().find_map(|(goal, _)| match goal {
            Goal::Callable { callee, signature }
                if Some(self.program.inference.shallow(callee)) == expected =>
            {
                Some(signature.clone())
            }
            _ => None,
        });
        let signature = bound.or(expected).filter(|it| it.is(Head::Callable));
        Ok(signature
            .and_then(|it| self.program.call_signature(&it))
            .unwrap_or_else(|| (Vec::new(), self.program.fresh())))
    }

    fn add_closure(&mut self, closure: typed::Closure, span: Span) -> Node {
        let number = self.program.closures.len();
        self.program.closures.push(Rc::new(closure));
        Node::leaf(Op::Closure(number), Head::Closure(number).ty(), span)
    }
}
