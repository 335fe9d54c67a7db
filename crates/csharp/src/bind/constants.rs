//! The values of constants, enum members and optional parameters.

use ilkit_diagnostic::Span;

use super::Binder;
use crate::bound::{Expr, ExprKind};
use crate::compilation::{Compilation, PendingConstant};
use crate::constant::Constant;
use crate::symbols::{Field, FieldDef, Param, Type};
use crate::syntax::tree::{self, ParamDecl};

/// The value of a `const` field, which may need those of others first. None after an error.
pub(crate) fn evaluate_constant<'a>(
    compilation: &'a Compilation<'a>,
    field: &'a FieldDef<'a>,
) -> Option<Constant<'a>> {
    let pending = compilation
        .constants
        .borrow_mut()
        .get_mut(field)
        .map(|state| std::mem::replace(state, PendingConstant::InProgress));
    let (Some(pending), Some(span)) = (pending, field.origin.span()) else {
        return field.constant();
    };
    let (symbols, name) = (compilation.symbols, field.as_declared());
    // An enum's members are written as numbers.
    let ty = if field.owner.ty().is_enum() { field.ty().underlying() } else { field.ty() };
    let value = match pending {
        PendingConstant::InProgress => {
            symbols.error("CS0110", span, format!("the value of `{name}` depends on itself"));
            return None;
        }
        PendingConstant::Written(syntax, scope) => {
            Binder { is_in_enum_member: field.owner.ty().is_enum(), ..Binder::new(scope) }
                .constant_as(syntax, ty)
                .constant()
        }
        PendingConstant::Counted(_) if !symbols.take_steps(0) => None,
        PendingConstant::Counted(previous) => {
            let number = previous.map_or(Some(0), |previous| {
                Some(evaluate_constant(compilation, previous)?.integer()? + 1)
            });
            let value =
                number.zip(ty.known()).map(|(number, known)| Constant::fitted(number, known));
            if value == Some(None) {
                symbols.error(
                    "CS0543",
                    span,
                    format!("the value of `{name}` does not fit in `{ty}`"),
                );
            }
            value.flatten()
        }
    };
    compilation.constants.borrow_mut().remove(field);
    value.inspect(|&value| field.set_constant(value))
}

impl<'a> Binder<'a> {
    pub(super) fn constant_field(
        &self,
        field: Field<'a>,
        value: Option<Constant<'a>>,
        span: Span,
    ) -> Expr<'a> {
        let ty = if self.is_in_enum_member { field.ty().underlying() } else { field.ty() };
        value.map_or_else(|| self.at(span).error(), |value| self.at(span).constant(value, ty))
    }

    pub(crate) fn constant_as(&mut self, syntax: &'a tree::Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        let value = self.value_as(syntax, ty);
        if value.constant().is_some() || value.is_error() {
            return value;
        }
        self.fail("CS0133", syntax.span, "this must be a constant")
    }

    pub(crate) fn bind_default_values(&mut self, params: &[Param<'a>], decls: &[ParamDecl<'a>]) {
        for (param, syntax) in
            params.iter().zip(decls).filter_map(|(param, decl)| Some((param, decl.default?)))
        {
            let value = self.value_as(syntax, param.ty);
            match default_value(&value) {
                Some(constant) => param.default.set(constant),
                None if value.is_error() => {}
                None => self.symbols.error(
                    "CS1736",
                    syntax.span,
                    format!("the default value of `{}` must be a constant", param.name),
                ),
            }
        }
    }
}

fn default_value<'a>(value: &Expr<'a>) -> Option<Constant<'a>> {
    match value.kind {
        ExprKind::Default => Some(Constant::Null),
        ExprKind::New(call) if value.ty.is_nullable() => call.args.first()?.value.constant(),
        _ => value.constant(),
    }
}
