//! Whether C# would infer the type arguments that a call has.

use ilkit_types::{Method, MethodOrigin, Type, TypeKind};

use super::Typer;
use super::overloads::{Shape, invoker};
use crate::context::Context;
use crate::ir::*;

/// The method's type parameters that occur in a type, as bits.
fn parameters_in(cx: &Context, ty: Type) -> u64 {
    match cx.kind(ty) {
        &TypeKind::MethodParameter(index) => 1 << index.min(63),
        _ if !cx.is_open(ty) => 0,
        kind => kind.parts().fold(0, |bits, part| bits | parameters_in(cx, part)),
    }
}

impl Typer<'_> {
    /// True only if every bound that C# would find is the type argument itself.
    pub(super) fn infers(&self, method: Method, arguments: &[Expr], shapes: &[Shape]) -> bool {
        let cx = self.cx;
        let MethodOrigin::Defined(module, id) = cx.method(method).origin else { return false };
        let Ok(open) = cx.method_at(module, id) else { return false };
        let parameters = cx.signature(open).parameters.iter().zip(&cx.signature(method).parameters);
        let (mut fixed, mut lambdas) = (0, Vec::new());
        for ((&declared, &closed), (&shape, argument)) in
            parameters.zip(shapes.iter().zip(arguments))
        {
            let needed = parameters_in(cx, declared);
            match shape {
                _ if needed == 0 => {}
                Shape::Null if !cx.is_parameter(declared) => {}
                Shape::Typed(ty)
                    if ty == closed
                        || !cx.is_parameter(declared) && self.is_only_instance(ty, closed) =>
                {
                    fixed |= needed
                }
                Shape::Lambda(_) if let Some(invoke) = invoker(cx, declared) => {
                    lambdas.push((cx.signature(invoke), argument))
                }
                _ => return false,
            }
        }
        // A lambda's result counts once its parameters are known.
        while let Some(index) = lambdas
            .iter()
            .position(|(it, _)| it.parameters.iter().all(|&ty| parameters_in(cx, ty) & !fixed == 0))
        {
            let (signature, argument) = lambdas.swap_remove(index);
            let Some(Kind::Lambda(function)) = argument.args.first().map(|it| &it.kind) else {
                return false;
            };
            let mut returns = false;
            walk_statements(&function.body, &mut |it| {
                returns |= it.as_expr().is_some_and(|it| it.kind == Kind::Return)
            });
            fixed |= if returns { parameters_in(cx, signature.returns) } else { 0 };
        }
        let count = cx.method(method).arguments.len();
        lambdas.is_empty() && count < 63 && fixed == (1 << count) - 1
    }

    /// Whether `wanted` is the one instance of its generic type that `ty` converts to as it is.
    pub(super) fn is_only_instance(&self, ty: Type, wanted: Type) -> bool {
        let cx = self.cx;
        if let Some(element) = cx.element(ty) {
            return cx.is_interface(wanted) && cx.type_arguments(wanted) == [element];
        }
        let all = cx.ancestry(ty).chain(cx.interfaces(ty).iter().copied());
        let mut instances =
            all.filter(|&it| cx.definition_of(it) == cx.definition_of(wanted)).peekable();
        instances.peek().is_some() && instances.all(|it| it == wanted)
    }
}
