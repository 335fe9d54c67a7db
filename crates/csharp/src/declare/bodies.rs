//! Having the expressions and bodies of a type bound, once all members are declared.

use super::entry::is_top_level;
use super::members::SourceType;
use super::records::is_copy_constructor;
use crate::analyse;
use crate::bind::{Binder, FieldInitializer, MethodSource};
use crate::bound::{Block, Body, Build, ExprKind, Function, Stmt, StmtKind};
use crate::symbols::{Known, MethodKind, Symbols};

pub(super) fn bind_default_values(ty: &SourceType<'_>) {
    for &(def, decls, scope) in &ty.optional {
        Binder::new(scope).bind_default_values(def.params(), decls);
    }
    for &(field, length, scope) in &ty.buffers {
        let value = Binder::new(scope).constant_as(length, ty.symbols().ty(Known::Int32));
        match value.constant().and_then(|constant| constant.integer()) {
            Some(count @ 1..) => {
                ty.compilation.program.borrow_mut().fixed_buffers.insert(field, count as u32);
            }
            Some(_) => {
                ty.symbols().error("CS1665", length.span, "a buffer's length must be above zero")
            }
            None => {}
        }
    }
}

pub(super) fn bind_attributes(ty: &SourceType<'_>) {
    for &(target, attributes, scope) in &ty.attributes {
        Binder::new(scope).apply_attributes(target, attributes);
    }
}

pub(super) fn bind_bodies(ty: &SourceType<'_>) {
    for source in &ty.methods {
        let function = bind_body(ty, source);
        ty.compilation.program.borrow_mut().bodies.insert(source.def, Body::Bound(function));
    }
}

fn bind_body<'a>(ty: &SourceType<'a>, source: &MethodSource<'a>) -> &'a Function<'a> {
    let (def, symbols) = (source.def, ty.symbols());
    let initializes =
        def.kind == MethodKind::Constructor && !(def.owner.is_record && is_copy_constructor(def));
    let initializers = if initializes { &ty.initializers[..] } else { &[] };
    let is_own = |one: &FieldInitializer<'a>| one.field.is_static() == def.is_static();
    let initializers: Vec<_> = initializers.iter().copied().filter(is_own).collect();
    let earlier = symbols.diagnostic_count();
    let span = def.origin.span().expect("a body is in the source");
    symbols.begin_task(span);
    let mut function = source.bind(&initializers);
    if symbols.has_errors_from(earlier) {
        return function;
    }
    let build = Build { symbols, span };
    if is_top_level(def) {
        let exit = (!def.signature().result.is_void())
            .then(|| build.stmt(StmtKind::Return(Some(symbols.alloc(build.int(0).into())))));
        function = with_body(
            symbols,
            function,
            function.body.statements.iter().copied().chain(exit),
            None,
        );
    }
    let findings = analyse::check(function);
    findings.errors.into_iter().for_each(|error| symbols.report(error));
    if findings.needs_zeroing {
        let own = def.owner.ty();
        let zeroing = build.evaluate(
            build.assign(build.expr(ExprKind::This, own), build.expr(ExprKind::Default, own)),
        );
        return with_body(
            symbols,
            function,
            [zeroing].into_iter().chain(function.body.statements.iter().copied()),
            function.body.braces,
        );
    }
    function
}

fn with_body<'a>(
    symbols: &Symbols<'a>,
    function: &Function<'a>,
    statements: impl Iterator<Item = Stmt<'a>>,
    braces: Option<ilkit_diagnostic::Span>,
) -> &'a Function<'a> {
    let body =
        symbols.alloc(Block { statements: symbols.collect(statements), braces, ..*function.body });
    symbols.alloc(Function { body, ..*function })
}
