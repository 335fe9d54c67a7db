//! The bodies of methods and local functions.

use ilkit_diagnostic::Span;

use super::constructors::FieldInitializer;
use super::locals::{Entry, FunctionState, LocalScope, Returns};
use super::operand::{Operand, OperandKind};
use super::writability::Write;
use super::{Binder, Env, This};
use crate::bound::{
    AttributeTarget, Block, Expr, ExprKind, Function, Stmt, StmtKind, Variable, VariableKind,
};
use crate::resolve::Scope;
use crate::symbols::{
    Access, FieldDef, Header, Known, MemberDef, MethodDef, MethodKind, Modifiers, Param, RefKind,
    Type,
};
use crate::syntax::tree::{
    self, Body, ConstructorInitializer, Ident, MethodDecl, ParamDecl, StmtKind as Syntax,
};

/// A method as it was written.
#[derive(Clone, Copy)]
pub(crate) struct MethodSource<'a> {
    pub def: &'a MethodDef<'a>,
    pub scope: &'a Scope<'a>,
    /// A setter's `value` has none.
    pub params: &'a [ParamDecl<'a>],
    /// Only a constructor that nobody wrote, or a `partial` method, has none.
    pub body: Option<Body<'a>>,
    pub initializer: Option<ConstructorInitializer<'a>>,
    /// Its own name, or that of its property or event.
    pub member_name: &'a str,
    pub backing_field: Option<&'a FieldDef<'a>>,
    pub is_unsafe: bool,
}

/// Whether any statement passes a test, at any depth but within lambdas and local functions.
pub(crate) fn any_statement(
    statements: &[tree::Stmt<'_>],
    test: &impl Fn(&Syntax<'_>) -> bool,
) -> bool {
    let within = |inner: &tree::Stmt<'_>| any_statement(std::slice::from_ref(inner), test);
    let in_block = |block: &tree::Block<'_>| any_statement(block.statements, test);
    statements.iter().any(|statement| match statement.kind {
        Syntax::Block(block)
        | Syntax::Checked(block)
        | Syntax::Unchecked(block)
        | Syntax::Unsafe(block) => in_block(block),
        Syntax::If(_, then, otherwise) => within(then) || otherwise.is_some_and(within),
        Syntax::Labelled(_, body) | Syntax::While(_, body) | Syntax::Do(body, _) => within(body),
        Syntax::Using(_, body) | Syntax::Lock(_, body) | Syntax::Fixed(_, body) => within(body),
        Syntax::For(each) => within(each.body),
        Syntax::Foreach(each) => within(each.body),
        Syntax::Switch(_, sections) => {
            sections.iter().any(|section| any_statement(section.statements, test))
        }
        Syntax::Try(block, catches, finally) => {
            in_block(block)
                || catches.iter().any(|catch| in_block(catch.block))
                || finally.is_some_and(in_block)
        }
        ref kind => test(kind),
    })
}

impl<'a> MethodSource<'a> {
    /// `initializers` are those of the type's static or instance fields, for a constructor.
    pub(crate) fn bind(&self, initializers: &[FieldInitializer<'a>]) -> &'a Function<'a> {
        let mut binder = Binder::new(self.scope);
        (binder.method, binder.member_name, binder.backing_field) =
            (Some(self.def), self.member_name, self.backing_field);
        binder.env.this = if self.def.is_static() { This::Static } else { This::Available };
        binder.env.is_unsafe = self.is_unsafe;
        binder.function_body(self.def, self.params, self.body, None, |binder, params| {
            match self.def.kind {
                MethodKind::Constructor => binder.constructor_start(self, params, initializers),
                _ => Vec::new(),
            }
        })
    }
}

impl<'a> Binder<'a> {
    fn function_body(
        &mut self,
        def: &'a MethodDef<'a>,
        decls: &'a [ParamDecl<'a>],
        body: Option<Body<'a>>,
        outer: Option<&'a LocalScope<'a>>,
        start: impl FnOnce(&mut Self, &[&'a Variable<'a>]) -> Vec<Stmt<'a>>,
    ) -> &'a Function<'a> {
        let signature = def.signature();
        let span = def.origin.span().expect("a body is in the source");
        let iterator_element = self.iterator_element(def, body, span);
        let returns = iterator_element.map_or(
            Returns::Declared(signature.result_ref_kind, signature.result),
            Returns::Yields,
        );
        let function = FunctionState::new(
            self.symbols,
            outer.map(|scope| scope.function),
            returns,
            outer.is_some() && def.is_static(),
        );
        let locals = LocalScope::new(self.symbols, outer, function);
        self.within(self.env.entering(locals), |binder| {
            let params = binder.declare_params(signature.params, decls, span);
            let mut statements = start(binder, params);
            let braces = match body {
                Some(Body::Block(block)) => {
                    statements.extend(binder.statements(block.statements));
                    Some(block.span)
                }
                Some(Body::Expr(syntax)) => {
                    let value = if signature.result.is_void() {
                        binder.effect(syntax)
                    } else {
                        binder.result_operand(syntax)
                    };
                    statements.push(binder.expression_body(
                        syntax,
                        value,
                        signature.result_ref_kind,
                        signature.result,
                    ));
                    None
                }
                None => None,
            };
            let mut body = binder.function_block(&statements, braces);
            if def.kind == MethodKind::Finalizer {
                body = binder.then_base_finalizer(body, span);
            }
            binder.symbols.alloc(Function { method: def, params, body, iterator_element })
        })
    }

    fn iterator_element(
        &self,
        def: &'a MethodDef<'a>,
        body: Option<Body<'a>>,
        span: Span,
    ) -> Option<Type<'a>> {
        let Some(Body::Block(block)) = body else { return None };
        any_statement(block.statements, &|kind| {
            matches!(kind, Syntax::YieldReturn(_) | Syntax::YieldBreak)
        })
        .then_some(())?;
        if def.params().iter().any(|param| param.ref_kind.is_ref()) {
            self.symbols.error(
                "CS1623",
                span,
                "an iterator cannot have `ref`, `in` or `out` parameters",
            );
        }
        if def.signature().result_ref_kind.is_ref() {
            self.symbols.error("CS8154", span, "an iterator cannot return by reference");
        }
        let result = def.signature().result;
        Some(match result.known() {
            Some(Known::IEnumerableOf | Known::IEnumeratorOf)
                if result.args()[0].is_ref_struct() =>
            {
                self.fail("CS9267", span, "an iterator cannot yield a `ref struct`").ty
            }
            Some(Known::IEnumerableOf | Known::IEnumeratorOf) => result.args()[0],
            Some(Known::IEnumerable | Known::IEnumerator) => self.ty(Known::Object),
            _ if result.is_error() => result,
            _ => {
                self.fail(
                    "CS1624",
                    span,
                    format!(
                        "`yield` needs a result of `IEnumerable` or `IEnumerator`, not `{result}`"
                    ),
                )
                .ty
            }
        })
    }

    pub(super) fn declare_params(
        &mut self,
        params: &[Param<'a>],
        decls: &[ParamDecl<'a>],
        span: Span,
    ) -> &'a [&'a Variable<'a>] {
        let discards = params.iter().filter(|param| param.name == "_").count() > 1;
        let mut variables = Vec::new();
        for (position, param) in params.iter().enumerate() {
            let build = self.at(decls.get(position).map_or(span, |decl| decl.name.span));
            let variable = build.variable(
                param.name,
                VariableKind::Parameter(position),
                param.ref_kind,
                param.ty,
            );
            if !(param.name.is_empty() || discards && param.name == "_") {
                self.declare_parameter(param.name, Entry::Value(build.read(variable)));
            }
            variables.push(variable);
        }
        self.symbols.slice(&variables)
    }

    /// Closes the function's outermost scope.
    pub(super) fn function_block(
        &mut self,
        statements: &[Stmt<'a>],
        braces: Option<Span>,
    ) -> &'a Block<'a> {
        let statements = self
            .symbols
            .collect(statements.iter().chain(self.function().helpers.borrow().iter()).copied());
        self.symbols.alloc(Block {
            locals: self.env.locals.close(self.symbols),
            statements,
            braces,
        })
    }

    /// What follows `return` or `=>`.
    pub(super) fn result_operand(&mut self, syntax: &'a tree::Expr<'a>) -> Operand<'a> {
        match syntax.kind {
            tree::ExprKind::Ref(variable) => {
                self.at(syntax.span).reference(self.variable(variable, Write::None)).into()
            }
            _ => self.operand_or_throw(syntax),
        }
    }

    pub(super) fn expression_body(
        &mut self,
        syntax: &tree::Expr<'a>,
        value: Operand<'a>,
        ref_kind: RefKind,
        result: Type<'a>,
    ) -> Stmt<'a> {
        let build = self.at(syntax.span);
        match value.kind {
            OperandKind::Throw(exception) => build.stmt(StmtKind::Throw(Some(exception))),
            _ if result.is_void() => build.evaluate(self.as_statement(syntax, value)),
            _ => {
                let value = self.returned(value, ref_kind, result);
                build.stmt(StmtKind::Return(Some(self.symbols.alloc(value.into()))))
            }
        }
    }

    pub(super) fn check_bare_return(&self, result: Type<'a>, span: Span) {
        if !result.is_void() && !result.is_error() {
            self.symbols.error(
                "CS0126",
                span,
                format!("this `return` needs a value of type `{result}`"),
            );
        }
    }

    pub(super) fn returned(
        &mut self,
        value: Operand<'a>,
        ref_kind: RefKind,
        result: Type<'a>,
    ) -> Expr<'a> {
        let referent = value.value().and_then(|value| {
            if let ExprKind::Ref(variable) = value.kind { Some(*variable) } else { None }
        });
        match (referent, ref_kind.is_ref()) {
            _ if value.is_error() => self.at(value.span).error(),
            _ if result.is_void() => self.fail(
                if self.function().is_lambda.get() { "CS8030" } else { "CS0127" },
                value.span,
                "this function is `void`, so `return` takes no value",
            ),
            (None, false) => {
                let value = self.convert(value, result);
                match self.points_into_frame(&value) {
                    true => self.fail(
                        "CS8352",
                        value.span,
                        "this would outlive the memory that it spans",
                    ),
                    false => value,
                }
            }
            (Some(_), false) => {
                self.fail("CS8149", value.span, "this function does not return by reference")
            }
            (None, true) => self.fail(
                "CS8150",
                value.span,
                "this function returns by reference, so write `ref` before this",
            ),
            (Some(variable), true) if let Some(code) = self.frame_fault(&variable) => {
                self.fail(code, variable.span, "a reference to this would outlive the variable")
            }
            (Some(variable), true) => {
                let variable = self.writable(
                    variable,
                    if ref_kind.is_readonly() { Write::None } else { Write::ByReference },
                );
                self.at(value.span).reference(self.same_variable_type(variable, result))
            }
        }
    }

    /// Makes a local function known to all of its block.
    pub(super) fn announce_function(&mut self, modifiers: Modifiers, decl: &'a MethodDecl<'a>) {
        let Some(owner) = self.owner() else { return };
        let (signature, scope) = self.env.scope.resolve_signature(decl.into());
        self.within(Env { scope, ..self.env }, |binder| {
            binder.bind_default_values(signature.params, decl.params)
        });
        if signature.is_extension {
            self.symbols.error(
                "CS1106",
                decl.name.span,
                "a local function cannot be an extension method",
            );
        }
        let header = Header { owner, name: decl.name.text, access: Access::Private, modifiers };
        let def = self.symbols.alloc(MethodDef::new(
            header,
            MethodKind::LocalFunction,
            decl.name.span,
            signature,
        ));
        for (position, param) in decl.params.iter().enumerate() {
            self.apply_attributes(AttributeTarget::Param(def, position), param.attributes);
        }
        self.declare(decl.name, Entry::Function(def));
    }

    pub(super) fn local_function(
        &mut self,
        attributes: &'a [tree::Attribute<'a>],
        decl: &'a MethodDecl<'a>,
    ) -> StmtKind<'a> {
        let Ident { text, span } = decl.name;
        let def = match self.find_local(text) {
            Some((_, Entry::Function(def))) if def.origin.span() == Some(span) => def,
            _ => return StmtKind::Empty,
        };
        match (decl.body, def.has(Modifiers::EXTERN)) {
            (None, true) if def.is_static() => {}
            (None, _) => {
                let message = format!("`{text}` needs a body, since it is not `static extern`");
                self.symbols.error("CS8112", span, message);
            }
            (Some(_), true) => {
                let message = format!("`{text}` is `extern`, so it cannot have a body");
                self.symbols.error("CS0179", span, message);
            }
            (Some(_), false) => {}
        }
        self.apply_attributes(AttributeTarget::Member(MemberDef::Method(def)), attributes);
        let scope = self.env.scope.with_type_params(def.type_params());
        let env =
            Env { scope, is_unsafe: self.env.is_unsafe || def.has(Modifiers::UNSAFE), ..self.env };
        StmtKind::LocalFunction(self.within(env, |binder| {
            binder.function_body(def, decl.params, decl.body, Some(env.locals), |binder, _| {
                // What stands for an `extern` one's body never ends, and so owes no result.
                let build = binder.at(span);
                let never = || {
                    build.stmt(StmtKind::Throw(Some(
                        build.default(binder.ty(Known::Object)).boxed(),
                    )))
                };
                decl.body.is_none().then(never).into_iter().collect()
            })
        }))
    }
}
