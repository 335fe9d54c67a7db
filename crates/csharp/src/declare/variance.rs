//! `in` and `out` type parameters must be used only as they say (ECMA-334 18.2.3).

use crate::symbols::{MethodDef, RefKind, Type, TypeKind, TypeParam, Variance};

/// A type parameter in a method's signature that goes against its variance.
pub(super) fn misused_in<'a>(method: &MethodDef<'a>) -> Option<&'a TypeParam<'a>> {
    let signature = method.signature();
    let flow =
        |ref_kind, by_value| if ref_kind == RefKind::None { by_value } else { Variance::None };
    let params =
        signature.params.iter().map(|param| (param.ty, flow(param.ref_kind, Variance::In)));
    let result = (signature.result, flow(signature.result_ref_kind, Variance::Out));
    params.chain([result]).find_map(|(ty, flow)| misused(ty, flow))
}

/// `flow` is the way that values of the type go, or `None` for both ways.
pub(super) fn misused(ty: Type<'_>, flow: Variance) -> Option<&TypeParam<'_>> {
    match ty.kind() {
        TypeKind::Param(param) => {
            (![Variance::None, flow].contains(&param.variance)).then_some(param)
        }
        TypeKind::Array(element, _) => misused(element, flow),
        TypeKind::Named(def, args) => def.type_params.iter().zip(args).find_map(|(param, &arg)| {
            let flow = match (param.variance, flow) {
                (Variance::None, _) | (_, Variance::None) => Variance::None,
                (inner, outer) if inner == outer => Variance::Out,
                _ => Variance::In,
            };
            misused(arg, flow)
        }),
        _ => None,
    }
}
