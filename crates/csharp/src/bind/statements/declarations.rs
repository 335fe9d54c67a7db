//! Declarations of locals.

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::locals::Entry;
use crate::bind::operand::OperandKind;
use crate::bound::{Expr, Stmt, StmtKind, Variable, VariableKind};
use crate::symbols::{RefKind, Type};
use crate::syntax::tree::{self, Declarator, ExprKind, Locals};

impl<'a> Binder<'a> {
    pub(super) fn locals(&mut self, locals: &'a Locals<'a>, span: Span) -> Vec<Stmt<'a>> {
        let declared = self.declare_all(locals, VariableKind::Local, span);
        let initialize = |(variable, value, span): Declared<'a>| {
            let target = self.at(variable.span).read(variable);
            Some(self.at(span).initialize(target, variable.ref_kind, value?))
        };
        declared.into_iter().filter_map(initialize).collect()
    }

    pub(super) fn declare_all(
        &mut self,
        locals: &'a Locals<'a>,
        kind: VariableKind,
        span: Span,
    ) -> Vec<Declared<'a>> {
        let ty = self.declared_type(&locals.ty.ty);
        if ty.is_none() && locals.declarators.len() > 1 {
            self.symbols.error("CS0819", span, "`var` declares one variable at a time");
        }
        let declare = |(position, declarator): (usize, &'a Declarator<'a>)| {
            let (variable, value) = self.declare_one(declarator, kind, locals.ty.ref_kind, ty);
            let start = if position == 0 { span } else { declarator.name.span };
            let end = declarator
                .value
                .filter(|_| position + 1 < locals.declarators.len())
                .map_or(span, |value| value.span);
            (variable, value, start.to(end))
        };
        locals.declarators.iter().enumerate().map(declare).collect()
    }

    fn declare_one(
        &mut self,
        declarator: &'a Declarator<'a>,
        kind: VariableKind,
        ref_kind: RefKind,
        ty: Option<Type<'a>>,
    ) -> (&'a Variable<'a>, Option<Expr<'a>>) {
        let name = declarator.name;
        // With a type of its own, a variable can be used in its initialiser, as by a lambda.
        let typed = ty.map(|ty| self.declare_local(name, kind, ref_kind, ty));
        let value = match (declarator.value, ty) {
            (Some(syntax), _) => Some(self.initializer_of(syntax, ref_kind, ty)),
            (None, None) => {
                Some(self.fail("CS0818", name.span, "a `var` needs a value to take its type from"))
            }
            (None, _) if ref_kind.is_ref() || kind != VariableKind::Local => {
                Some(self.fail("CS0210", name.span, format!("`{}` needs a value here", name.text)))
            }
            (None, _) => None,
        };
        let inferred = value.map_or_else(|| self.symbols.error_type(), |value| value.ty);
        let variable = typed.unwrap_or_else(|| self.declare_local(name, kind, ref_kind, inferred));
        value.iter().for_each(|value| self.track_escape(variable, value));
        (variable, value)
    }

    pub(in crate::bind) fn initializer_of(
        &mut self,
        syntax: &'a tree::Expr<'a>,
        ref_kind: RefKind,
        ty: Option<Type<'a>>,
    ) -> Expr<'a> {
        match (syntax.kind, ty) {
            (ExprKind::Ref(variable), _) if ref_kind.is_ref() => {
                let variable = self.referent(variable, ref_kind);
                self.same_variable_type(variable, ty.unwrap_or(variable.ty))
            }
            _ if ref_kind.is_ref() => {
                self.fail("CS8172", syntax.span, "a `ref` variable needs `ref` and a variable here")
            }
            (_, Some(ty)) => self.initial_value(syntax, ty),
            (ExprKind::ArrayInitializer(_), None) => {
                self.fail("CS0820", syntax.span, "with `var`, write `new[]` before the braces")
            }
            (_, None) => {
                let operand = self.operand(syntax);
                if let OperandKind::Stackalloc(element, ..) = operand.kind {
                    self.require_unsafe(syntax.span);
                    return self.convert(operand, element.pointer());
                }
                let value = self.natural(operand);
                self.non_void(value, "CS0815")
            }
        }
    }

    pub(super) fn local_constants(&mut self, locals: &'a Locals<'a>) -> StmtKind<'a> {
        let ty = self.resolve_type(&locals.ty.ty);
        for Declarator { name, value } in locals.declarators {
            let value = match value {
                Some(value) => self.constant_as(value, ty),
                None => self.fail("CS0145", name.span, "a constant needs a value"),
            };
            self.declare(*name, Entry::Value(Expr { span: name.span, ..value }));
        }
        StmtKind::Block(self.at(locals.ty.ty.span).block(&[], &[]))
    }
}

/// A variable, its first value, and its share of the statement's span.
pub(super) type Declared<'a> = (&'a Variable<'a>, Option<Expr<'a>>, Span);
