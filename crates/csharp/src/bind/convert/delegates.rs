//! Methods as delegates (ECMA-334 10.8).

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::calls::{Arg, Chosen, Form};
use crate::bind::operand::MethodGroup;
use crate::bound::{Call, Dispatch, Expr, ExprKind};
use crate::symbols::{MemberDef, Method, RefKind, Type};
use crate::typing::is_reference_or_identity;

impl<'a> Binder<'a> {
    /// The method that arguments of these kinds and types would call.
    pub(in crate::bind) fn method_taking(
        &mut self,
        group: &MethodGroup<'a>,
        params: impl Iterator<Item = (RefKind, Type<'a>)>,
    ) -> Option<Chosen<'a>> {
        let build = self.at(group.name.span);
        let argument = |(ref_kind, ty)| {
            let ref_kind = if ref_kind == RefKind::RefReadonly { RefKind::In } else { ref_kind };
            Arg { name: None, ref_kind, value: build.read(build.alias(ty)).into() }
        };
        let args: Vec<_> = params.map(argument).collect();
        self.attempt(|binder| binder.choose_method(group, &args, Form::Exact, group.name.span))?
    }

    fn method_with_params_of(
        &mut self,
        group: &MethodGroup<'a>,
        invoke: Method<'a>,
    ) -> Option<Chosen<'a>> {
        let ref_kinds = invoke.def.params().iter().map(|param| param.ref_kind);
        let chosen = self.method_taking(group, ref_kinds.zip(invoke.param_types()))?;
        let own = chosen.candidate.types.iter().skip(usize::from(chosen.extended.is_some()));
        own.zip(invoke.param_types())
            .all(|(&own, given)| is_reference_or_identity(given, own))
            .then_some(chosen)
    }

    pub(in crate::bind) fn method_for_delegate(
        &mut self,
        group: &MethodGroup<'a>,
        delegate: Type<'a>,
    ) -> Option<Chosen<'a>> {
        let invoke = delegate.invoke_method()?;
        let chosen = self.method_with_params_of(group, invoke)?;
        let method = chosen.candidate.method;
        let is_by_ref = |method: Method<'a>| method.def.signature().result_ref_kind.is_ref();
        let fits = is_by_ref(method) == is_by_ref(invoke)
            && is_reference_or_identity(method.result(), invoke.result());
        fits.then_some(chosen)
    }

    pub(super) fn delegate_of(
        &mut self,
        group: &MethodGroup<'a>,
        delegate: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let Some(chosen) = self.method_for_delegate(group, delegate) else {
            let near_miss = delegate
                .invoke_method()
                .and_then(|invoke| self.method_with_params_of(group, invoke));
            return match near_miss.map(|chosen| chosen.candidate.method) {
                Some(method) => self.fail(
                    "CS0407",
                    span,
                    format!("`{method}` has the wrong result for `{delegate}`"),
                ),
                None => self.fail(
                    "CS0123",
                    span,
                    format!("no method `{}` has the parameters of `{delegate}`", group.name.text),
                ),
            };
        };
        let method = chosen.candidate.method;
        let (receiver, dispatch) = match chosen.extended {
            Some(_) if !chosen.candidate.types[0].is_reference_type() => {
                return self.fail(
                    "CS1113",
                    span,
                    format!("`{method}` extends a value type, so it cannot be a delegate"),
                );
            }
            Some(instance) => (Some(instance), Dispatch::Normal),
            None => self.target(group.receiver, MemberDef::Method(method.def), span),
        };
        if let Some(instance) = receiver.filter(|instance| instance.ty.is_ref_struct()) {
            return self.fail(
                "CS0029",
                span,
                format!("a delegate cannot hold `{}`, which is a `ref struct`", instance.ty),
            );
        }
        let receiver = receiver.map(|instance| self.as_reference(instance));
        let call = self.symbols.alloc(Call { receiver, method, dispatch, args: &[] });
        self.at(span).expr(ExprKind::Delegate(call), delegate)
    }
}
