//! Infers and checks the types of one instance of a function, and makes its [`Body`].

mod aggregates;
mod calls;
mod coercion;
mod control;
mod expressions;
mod format;
mod format_string;
mod guesses;
mod macros;
mod methods;
mod patterns;
mod settle;

use std::rc::Rc;

use ilkit_diagnostic::{Diagnostic, Span};

use super::declarations::{Declaration, DeclarationId};
use super::goals::Goals;
use super::program::{Env, Program};
use super::typed::{Body, Callee, Local, LocalId, Node, Op};
use super::types::{Class, Ty};
use crate::Result;
use crate::model::names::Scopes;
use crate::model::{Block, Expr, Pattern};
use crate::rust::read::Reader;

impl Program {
    /// A function whose first generic names have these types.
    pub(super) fn callee(
        &mut self,
        declaration: DeclarationId,
        generics: Vec<Ty>,
        span: Span,
    ) -> Result<Callee> {
        let env = self.env(declaration, generics, span)?;
        let mut goals = Goals::new(span);
        let (parameters, _) = self.signature(&env, &mut goals)?;
        self.solve(&mut goals)?;
        let parameters = parameters.iter().map(|ty| self.inference.deep(ty)).collect();
        Ok(Callee { declaration, generics: env.types, parameters })
    }

    /// `callee` has been selected. What is wrong in the library is blamed on `origin`.
    pub(super) fn body(&mut self, callee: &Callee, origin: Span) -> Result<Rc<Body>> {
        if let Some(known) = self.bodies.get(callee) {
            let name = &self.declarations[callee.declaration].name;
            return Ok(known.clone().ok_or_else(|| {
                Diagnostic::error(format!("`{name}` is defined in terms of itself")).at(origin)
            })?);
        }
        self.bodies.insert(callee.clone(), None);
        let env = self.env(callee.declaration, callee.generics.iter().cloned(), origin)?;
        let body =
            Checker::new(self, env).function(&callee.parameters).map_err(|error| {
                match &self.declarations[callee.declaration] {
                    Declaration { span: None, name, .. } => {
                        Box::new(error.with_note(format!("in the standard function `{name}`")))
                    }
                    _ => error,
                }
            });
        let body = Rc::new(body?);
        self.bodies.insert(callee.clone(), Some(body.clone()));
        Ok(body)
    }
}

/// An expression that stands in no function.
pub(super) fn lone_expression(
    program: &mut Program,
    expr: &Expr,
    ty: &Ty,
    env: &Env,
) -> Result<Node> {
    let mut checker = Checker::new(program, env.clone());
    let value = checker.coerced(expr, ty)?;
    let body = checker.body(Vec::new(), value);
    Ok(checker.settle(body)?.value)
}

struct Checker<'a> {
    program: &'a mut Program,
    /// Its span follows what is being checked.
    env: Env,
    goals: Goals,
    variables: Scopes<LocalId>,
    /// That of the innermost function or closure.
    output: Ty,
    targets: Vec<control::Target>,
    label_count: usize,
    /// For the library's code, the place in the user's that needs it.
    origin: Option<Span>,
    start: settle::Start,
    parameters: Vec<Ty>,
    /// None until they are needed.
    assumptions: Option<Vec<guesses::Assumption>>,
}

impl<'a> Checker<'a> {
    fn new(program: &'a mut Program, env: Env) -> Self {
        let origin = program.declarations[env.declaration].span.is_none().then_some(env.span);
        Self {
            start: settle::Start::of(program),
            program,
            goals: Goals::new(env.span),
            env,
            variables: Scopes::default(),
            output: Ty::unit(),
            targets: Vec::new(),
            label_count: 0,
            origin,
            parameters: Vec::new(),
            assumptions: None,
        }
    }

    fn function(mut self, parameters: &[Ty]) -> Result<Body> {
        let (syntax, span) = (self.env.syntax.clone(), self.env.span);
        let (declared, output) = self.program.signature(&self.env, &mut self.goals)?;
        declared
            .iter()
            .zip(parameters)
            .try_for_each(|(declared, given)| self.program.unify(declared, given, span))?;
        (self.parameters, self.output) = (parameters.to_vec(), output);
        let block = self.program.declarations.body(self.env.declaration)?;
        let Some((function, block)) = syntax.function().zip(block) else {
            let name = &self.program.declarations[self.env.declaration].name;
            let message =
                format!("`{name}` has no body, and the `impl` for this type gives it none");
            return Err(self.env.error(message).into());
        };
        let patterns = function.inputs.iter().map(|(pattern, _)| pattern);
        let body = self.with_parameters(patterns, parameters, &block)?;
        self.settle(body)
    }

    /// The body of a function or a closure.
    fn with_parameters<'p>(
        &mut self,
        patterns: impl Iterator<Item = &'p Pattern>,
        types: &[Ty],
        block: &Block,
    ) -> Result<Body> {
        let (span, output) = (self.env.span, self.output.clone());
        let (mut parameters, mut effects) = (Vec::new(), Vec::new());
        for (pattern, ty) in patterns.zip(types) {
            let pattern = pattern.split_type().0;
            let variable = pattern.as_variable();
            let local = self.local(variable.map_or("argument", |it| &it.name), ty.clone());
            match variable {
                Some(variable) => self.variables.bind(&variable.name, local),
                None => effects.push(self.destructure(pattern, self.variable(local, span))?),
            }
            parameters.push(local);
        }
        let value = self.block(block, Some(&output), span)?;
        let value = self.coerce(value, &output)?;
        Ok(self.body(parameters, value.after(effects)))
    }

    fn body(&self, parameters: Vec<LocalId>, value: Node) -> Body {
        let is_users = self.origin.is_none();
        let checks_overflow =
            is_users || self.env.syntax.function().is_some_and(|it| it.checks_overflow);
        Body { parameters, output: self.output.clone(), value, checks_overflow, is_users }
    }

    /// Notes what is being checked, and returns the place to blame for it.
    fn reach(&mut self, span: Span) -> Span {
        self.env.span = self.origin.unwrap_or(span);
        self.goals.span = self.env.span;
        self.env.span
    }

    fn local(&mut self, name: &str, ty: Ty) -> LocalId {
        self.program.locals.push(Local { name: name.to_owned(), ty });
        self.program.locals.len() - 1
    }

    fn variable(&self, local: LocalId, span: Span) -> Node {
        Node::leaf(Op::Local(local), self.program.locals[local].ty.clone(), span)
    }

    /// Adds the storing of `value` to `effects`, and returns the new variable.
    fn stored(&mut self, name: &str, value: Node, effects: &mut Vec<Node>) -> Node {
        let local = self.local(name, value.ty.clone());
        let variable = self.variable(local, value.span);
        effects.push(variable.clone().assign(value));
        variable
    }

    fn lower(&mut self, ty: &str) -> Result<Ty> {
        let ty = Reader::within(ty, self.env.span).parse()?;
        self.program.lower(&ty, &self.env, &mut self.goals)
    }

    fn solve(&mut self) -> Result<()> {
        self.program.solve(&mut self.goals)
    }

    /// `ty` with as much of its head as can be learnt yet.
    fn known(&mut self, ty: &Ty) -> Result<Ty> {
        if self.program.inference.class(ty) == Some(Class::Any) {
            self.solve()?;
        }
        Ok(self.program.inference.shallow(ty))
    }

    /// The type of `node`, whose head must be known by now unless it is a literal's.
    fn structure(&mut self, node: &Node) -> Result<Ty> {
        loop {
            let ty = self.known(&node.ty)?;
            if self.program.inference.class(&ty) != Some(Class::Any) {
                return Ok(ty);
            }
            if !self.guess()? {
                return Err(super::unknown_type(node.span).into());
            }
        }
    }
}
