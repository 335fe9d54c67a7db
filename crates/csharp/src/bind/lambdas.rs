//! Lambdas. What a body means depends on the types of its parameters, which overload resolution
//! tries out. So it is bound once for each list of them, and only its `return`s wait for the result.

use std::cell::RefCell;

use bumpalo::collections::Vec as ArenaVec;
use ilkit_diagnostic::Span;

use super::calls::counted;
use super::locals::{Entry, FunctionState, LocalScope, PendingReturn, Returns};
use super::operand::{Operand, OperandKind};
use super::statements::is_statement_expression;
use super::{Binder, Env};
use crate::analyse;
use crate::bound::{Block, Expr, ExprKind, Function, Stmt, Variable};
use crate::symbols::{
    Access, Header, Known, MethodDef, MethodKind, Modifiers, Param, RefKind, Signature, Type, Types,
};
use crate::syntax::tree::{self, Body, Ident};

pub(super) struct Lambda<'a> {
    syntax: &'a tree::Lambda<'a>,
    env: Env<'a>,
    span: Span,
    /// Its parameters, if it gives their types.
    pub declared: Option<&'a [Param<'a>]>,
    declared_result: Option<Type<'a>>,
    /// A query's range variables that are properties, at any depth, of the first parameter.
    ranges: &'a [RangeVariable<'a>],
    trials: RefCell<ArenaVec<'a, &'a Trial<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct RangeVariable<'a> {
    pub name: Ident<'a>,
    pub path: &'a [&'a str],
}

/// The body, bound with one list of parameters.
struct Trial<'a> {
    params: &'a [Param<'a>],
    variables: &'a [&'a Variable<'a>],
    env: Env<'a>,
    body: TrialBody<'a>,
    /// Its index among the binder's held diagnostics.
    diagnostics: usize,
}

#[derive(Clone, Copy)]
enum TrialBody<'a> {
    Value(Operand<'a>),
    Block(&'a [Stmt<'a>], Span),
}

impl<'a> Trial<'a> {
    fn results(&self) -> Vec<Option<Operand<'a>>> {
        let TrialBody::Value(value) = self.body else {
            let returned = |pending: &PendingReturn<'a>| {
                if let PendingReturn::Value(value, _) = pending { Some(*value) } else { None }
            };
            return self.env.locals.function.pending.borrow().iter().map(returned).collect();
        };
        vec![Some(value)]
    }
}

impl<'a> Lambda<'a> {
    /// Why its parameters are not those of a delegate.
    fn misfit(&self, params: &[Param<'a>], types: &[Type<'a>]) -> Option<(&'static str, String)> {
        let own = self.syntax.params?;
        if own.len() != params.len() {
            return Some((
                "CS1593",
                format!("expected a lambda with {}", counted(params.len(), "parameter")),
            ));
        }
        for (position, ((decl, param), &ty)) in own.iter().zip(params).zip(types).enumerate() {
            let declared = self.declared.map(|declared| declared[position].ty);
            let has_its_type =
                declared.is_none_or(|declared| declared == ty || declared.is_error());
            if !has_its_type || decl.ref_kind != param.ref_kind {
                let (name, prefix) = (decl.name.text, param.ref_kind.prefix());
                let message = format!("expected the parameter `{name}` to be `{prefix}{ty}`");
                return Some(("CS1661", message));
            }
        }
        None
    }
}

impl<'a> Binder<'a> {
    pub(super) fn lambda(
        &mut self,
        syntax: &'a tree::Lambda<'a>,
        ranges: &'a [RangeVariable<'a>],
        span: Span,
    ) -> Operand<'a> {
        let typed = syntax.params.filter(|params| params.iter().all(|param| param.ty.is_some()));
        let declared = typed.map(|decls| {
            let params = self.env.scope.resolve_params(decls);
            self.bind_default_values(params, decls);
            params
        });
        let lambda = Lambda {
            syntax,
            env: self.env,
            span,
            declared,
            declared_result: syntax.result.map(|result| self.env.scope.resolve_type(&result.ty)),
            ranges,
            trials: ArenaVec::new_in(self.symbols.arena).into(),
        };
        Operand::untyped(OperandKind::Lambda(self.symbols.alloc(lambda)), span)
    }

    fn trial(
        &mut self,
        lambda: &'a Lambda<'a>,
        params: &[Param<'a>],
        types: &[Type<'a>],
    ) -> &'a Trial<'a> {
        let is_alike = |trial: &&Trial<'a>| {
            lambda.declared.is_some()
                || trial.params.len() == types.len()
                    && trial.params.iter().zip(types).all(|(param, &ty)| param.ty.is_identical(ty))
        };
        if let Some(earlier) = lambda.trials.borrow().iter().copied().find(is_alike) {
            return earlier;
        }
        let named = |(position, (param, &ty)): (usize, (&Param<'a>, &Type<'a>))| {
            let name = lambda.syntax.params.map_or("", |own| own[position].name.text);
            Param { ref_kind: param.ref_kind, ..Param::new(name, ty) }
        };
        let params = lambda.declared.unwrap_or_else(|| {
            self.symbols.collect(params.iter().zip(types).enumerate().map(named))
        });
        let function = FunctionState::new(
            self.symbols,
            Some(lambda.env.locals.function),
            Returns::Inferred,
            lambda.syntax.is_static,
        );
        function.is_lambda.set(true);
        let locals = LocalScope::new(self.symbols, Some(lambda.env.locals), function);
        let env = lambda.env.entering(locals);

        let count = self.symbols.diagnostic_count();
        let (variables, body) = self.as_task(lambda.span, |binder| {
            binder.within(env, |binder| binder.lambda_body(lambda, params))
        });
        self.held_diagnostics.push(self.symbols.take_diagnostics_from(count));
        let trial = self.symbols.alloc(Trial {
            params,
            variables,
            env,
            body,
            diagnostics: self.held_diagnostics.len() - 1,
        });
        lambda.trials.borrow_mut().push(trial);
        trial
    }

    fn lambda_body(
        &mut self,
        lambda: &Lambda<'a>,
        params: &[Param<'a>],
    ) -> (&'a [&'a Variable<'a>], TrialBody<'a>) {
        let decls = lambda.syntax.params.unwrap_or_default();
        let variables = self.declare_params(params, decls, lambda.span);
        // Each holder is a property of the one before, and the paths of all the variables lead through them.
        let first = variables.first().filter(|_| !lambda.ranges.is_empty());
        let mut holders = Vec::from_iter(first.map(|first| self.at(lambda.span).read(first)));
        for range in lambda.ranges {
            let Some((name, path)) = range.path.split_last() else { continue };
            for inner in path.iter().skip(holders.len() - 1) {
                let holder = self.get(holders[holders.len() - 1], inner);
                holders.push(holder);
            }
            let value = self.get(Expr { span: range.name.span, ..holders[path.len()] }, name);
            self.declare(range.name, Entry::Value(value));
        }
        let body = match lambda.syntax.body {
            Body::Expr(value) => TrialBody::Value(self.result_operand(value)),
            Body::Block(block) => TrialBody::Block(self.statements(block.statements), block.span),
        };
        (variables, body)
    }

    fn has_failed(&self, trial: &Trial<'a>) -> bool {
        !self.held_diagnostics[trial.diagnostics].is_empty() || self.symbols.has_given_up()
    }

    /// What it returns when it has these parameters: `void` if nothing.
    pub(super) fn inferred_result(
        &mut self,
        lambda: &'a Lambda<'a>,
        params: &[Param<'a>],
        types: &[Type<'a>],
    ) -> Option<Type<'a>> {
        if lambda.declared_result.is_some()
            || lambda.declared.is_none() && lambda.misfit(params, types).is_some()
        {
            return lambda.declared_result;
        }
        let trial = self.trial(lambda, params, types);
        let values: Vec<_> = trial.results().into_iter().flatten().collect();
        match values[..] {
            _ if self.has_failed(trial) => Some(self.symbols.error_type()),
            [] => Some(self.ty(Known::Void)),
            [only] if only.ty.is_some() => only.ty,
            _ => self.common_type(&values),
        }
    }

    pub(super) fn lambda_fits(&mut self, lambda: &'a Lambda<'a>, delegate: Type<'a>) -> bool {
        let Some(invoke) = delegate.invoke_method() else { return delegate.is(Known::Expression) };
        let (types, result): (Types<'a>, _) = (invoke.param_types().collect(), invoke.result());
        if lambda.misfit(invoke.def.params(), &types).is_some()
            || lambda.declared_result.is_some_and(|own| own != result)
        {
            return false;
        }
        let trial = self.trial(lambda, invoke.def.params(), &types);
        let results = trial.results();
        match (lambda.syntax.body, trial.body) {
            _ if self.has_failed(trial) => false,
            (Body::Expr(value), _) if result.is_void() => is_statement_expression(value),
            _ if result.is_void() => results.iter().all(Option::is_none),
            (_, TrialBody::Block(statements, _)) if results.is_empty() => {
                !analyse::can_reach_end(statements)
            }
            _ => results
                .iter()
                .all(|value| value.is_some_and(|value| self.can_convert(&value, result))),
        }
    }

    pub(super) fn lambda_as(&mut self, lambda: &'a Lambda<'a>, delegate: Type<'a>) -> Expr<'a> {
        let build = self.at(lambda.span);
        let (Some(invoke), Some(owner)) = (delegate.invoke_method(), self.owner()) else {
            if !delegate.is_error() {
                self.symbols.unsupported(lambda.span, "expression trees");
            }
            return build.error();
        };
        let types: Types<'a> = invoke.param_types().collect();
        if let Some((code, message)) = lambda.misfit(invoke.def.params(), &types) {
            return self.fail(code, lambda.syntax.arrow, message);
        }
        let trial = self.trial(lambda, invoke.def.params(), &types);
        self.held_diagnostics[trial.diagnostics]
            .iter()
            .for_each(|diagnostic| self.symbols.report(diagnostic.clone()));
        let signature = Signature {
            result_ref_kind: invoke.def.signature().result_ref_kind,
            ..Signature::new(invoke.result(), trial.params)
        };
        if lambda.declared_result.is_some_and(|own| own != signature.result) {
            return self.fail(
                "CS8934",
                lambda.syntax.arrow,
                format!("expected a lambda that returns `{}`", signature.result),
            );
        }
        let body = self.within(trial.env, |binder| binder.finish_lambda(lambda, trial, &signature));
        let modifiers =
            if lambda.syntax.is_static { Modifiers::STATIC } else { Modifiers::empty() };
        let header = Header { owner, name: "lambda", access: Access::Private, modifiers };
        let method = self.symbols.alloc(MethodDef::new(
            header,
            MethodKind::Lambda,
            lambda.syntax.arrow,
            signature,
        ));
        let function = Function { method, params: trial.variables, body, iterator_element: None };
        build.expr(ExprKind::Lambda(self.symbols.alloc(function)), delegate)
    }

    fn finish_lambda(
        &mut self,
        lambda: &Lambda<'a>,
        trial: &Trial<'a>,
        signature: &Signature<'a>,
    ) -> &'a Block<'a> {
        let (ref_kind, result): (RefKind, _) = (signature.result_ref_kind, signature.result);
        match (trial.body, lambda.syntax.body) {
            (TrialBody::Value(value), Body::Expr(syntax)) => {
                let statement = self.expression_body(syntax, value, ref_kind, result);
                self.function_block(&[statement], None)
            }
            (TrialBody::Block(statements, braces), _) => {
                let pending = self.function().pending.borrow().to_vec();
                for one in pending {
                    match one {
                        PendingReturn::Nothing(span) => self.check_bare_return(result, span),
                        PendingReturn::Value(value, slot) => {
                            slot.set(self.returned(value, ref_kind, result))
                        }
                    }
                }
                self.function_block(statements, Some(braces))
            }
            (TrialBody::Value(_), Body::Block(_)) => {
                unreachable!("a trial has its lambda's kind of body")
            }
        }
    }
}
