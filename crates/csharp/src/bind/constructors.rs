//! What a constructor does before its body, and a finalizer after.

use ilkit_diagnostic::Span;

use super::functions::MethodSource;
use super::locals::{Entry, LocalScope};
use super::{Binder, Env, This};
use crate::bound::{Block, Call, Dispatch, ExprKind, Stmt, StmtKind, Variable};
use crate::resolve::Scope;
use crate::symbols::{CONSTRUCTOR, FieldDef, MethodDef};
use crate::syntax::tree;

#[derive(Clone, Copy)]
pub(crate) struct FieldInitializer<'a> {
    pub field: &'a FieldDef<'a>,
    pub value: &'a tree::Expr<'a>,
    pub scope: &'a Scope<'a>,
    pub is_unsafe: bool,
}

impl<'a> Binder<'a> {
    /// The field initialisers, and the call of another constructor.
    pub(super) fn constructor_start(
        &mut self,
        source: &MethodSource<'a>,
        params: &[&'a Variable<'a>],
        initializers: &[FieldInitializer<'a>],
    ) -> Vec<Stmt<'a>> {
        let (def, owner) = (source.def, source.def.owner);
        let is_primary = self.compilation.primary_constructors.borrow().get(owner) == Some(&def);
        let mut statements = if is_primary { self.store_captures(params) } else { Vec::new() };
        let is_chained = source.initializer.is_some_and(|call| {
            let only_zeroes = owner.is_value_type() && call.args.is_empty();
            !call.is_base && !only_zeroes
        });
        // Initialisers see the parameters of no constructor but the primary one.
        let outer = self.env.locals;
        let locals =
            if is_primary { outer } else { LocalScope::new(self.symbols, None, outer.function) };
        for initializer in initializers.iter().filter(|_| !is_chained) {
            let this = if def.is_static() { This::Static } else { This::InFieldInitializer };
            let env = Env {
                scope: initializer.scope,
                locals,
                this,
                is_unsafe: initializer.is_unsafe,
                ..self.env
            };
            statements.push(self.within(env, |binder| binder.initialize_field(initializer)));
        }
        if let Some(call) = source.initializer.filter(|_| def.is_static()) {
            self.symbols.error("CS0514", call.span, "a static constructor cannot call another");
        } else if !def.is_static() {
            let env = Env { this: This::InConstructorInitializer, ..self.env };
            statements.extend(self.within(env, |binder| binder.chain_constructor(source)));
        }
        statements
    }

    /// Copies each parameter that members use to its field, which its name means from here on.
    fn store_captures(&mut self, params: &[&'a Variable<'a>]) -> Vec<Stmt<'a>> {
        let mut statements = Vec::new();
        for param in params {
            let (build, owner) = (self.at(param.span), self.owner());
            let Some(field) = owner.and_then(|owner| {
                self.compilation.captures.borrow().get(&(owner, param.name)).copied()
            }) else {
                continue;
            };
            self.compilation.program.borrow_mut().captured_parameters.push(field);
            let place = build.field(Some(self.this(param.span)), field.as_declared());
            statements.push(build.evaluate(build.assign(place, build.read(param))));
            self.declare_parameter(param.name, Entry::Value(place));
        }
        statements
    }

    fn initialize_field(&mut self, initializer: &FieldInitializer<'a>) -> Stmt<'a> {
        let (field, syntax) = (initializer.field, initializer.value);
        let build = self.at(field.origin.span().map_or(syntax.span, |name| name.to(syntax.span)));
        let this = (!field.is_static()).then(|| build.expr(ExprKind::This, field.owner.ty()));
        self.embedded_with(|binder| {
            let value = binder.initializer_of(syntax, field.ref_kind(), Some(field.ty()));
            build.initialize(build.field(this, field.as_declared()), field.ref_kind(), value)
        })
    }

    fn chain_constructor(&mut self, source: &MethodSource<'a>) -> Option<Stmt<'a>> {
        let (owner, call) = (source.def.owner.ty(), source.initializer);
        let build = self.at(call.map(|call| call.span).or(source.def.origin.span())?);
        let this = build.expr(ExprKind::This, owner);
        let args = self.arguments(call.map_or(&[], |call| call.args));
        let target = match call {
            Some(call) if call.is_base && owner.is_value_type() => {
                return Some(build.evaluate(self.fail(
                    "CS0522",
                    call.span,
                    "a struct has no base constructor to call",
                )));
            }
            Some(call) if !call.is_base => owner,
            _ => owner.base().filter(|_| !owner.is_value_type())?,
        };
        // `: this()` on a struct that declares no such constructor only zeroes it, as any constructor does.
        if owner.is_value_type() && args.is_empty() && owner.method(CONSTRUCTOR, &[]).is_none() {
            return None;
        }
        let call = self.call_constructor(target, Some(this), &args, build.span);
        if let ExprKind::Call(call) = call.kind
            && target == owner
        {
            self.check_chain(source.def, call.method.def, build.span);
        }
        Some(build.evaluate(call))
    }

    fn check_chain(&self, caller: &'a MethodDef<'a>, called: &'a MethodDef<'a>, span: Span) {
        let mut chained = self.compilation.chained_constructors.borrow_mut();
        if std::iter::successors(Some(called), |def| chained.get(def).copied())
            .any(|def| def == caller)
        {
            let code = if called == caller { "CS0516" } else { "CS0768" };
            return self.symbols.error(code, span, "this constructor calls itself");
        }
        chained.insert(caller, called);
    }

    pub(super) fn then_base_finalizer(&mut self, body: &'a Block<'a>, span: Span) -> &'a Block<'a> {
        let (build, this) = (self.at(span), self.this(span));
        let Some(method) =
            this.ty.and_bases().skip(1).find_map(|base| base.method("Finalize", &[]))
        else {
            return body;
        };
        let call = Call { receiver: Some(this), method, dispatch: Dispatch::Exact, args: &[] };
        let finally = build.block(
            &[],
            &[build
                .evaluate(build.expr(ExprKind::Call(self.symbols.alloc(call)), method.result()))],
        );
        build.block(&[], &[build.stmt(StmtKind::Try(body, &[], Some(finally)))])
    }
}
