//! Whether type arguments meet their constraints (ECMA-334 8.4.5).

use super::conversions::is_subtype;
use crate::symbols::{Access, CONSTRUCTOR, ConstraintFlags, Type, TypeParam};

/// Roslyn's number and a message for the first argument that does not fit. `apply` puts the
/// arguments into a constraint.
pub(crate) fn unmet_constraint<'a>(
    params: &[&'a TypeParam<'a>],
    args: &[Type<'a>],
    apply: impl Fn(Type<'a>) -> Type<'a>,
) -> Option<(&'static str, String)> {
    params.iter().zip(args).find_map(|(param, &arg)| {
        let (code, need) = unmet(param, arg, &apply)?;
        Some((
            code,
            format!("`{arg}` cannot be the type argument `{}`, which must {need}", param.name),
        ))
    })
}

fn unmet<'a>(
    param: &TypeParam<'a>,
    arg: Type<'a>,
    apply: &impl Fn(Type<'a>) -> Type<'a>,
) -> Option<(&'static str, String)> {
    let (code, need) = if arg.is_error() {
        return None;
    } else if arg.is_pointer() || arg.is_void() {
        ("CS0306", "not be a pointer or `void`")
    } else if arg.is_ref_struct() && !param.has(ConstraintFlags::ALLOWS_REF_STRUCT) {
        ("CS9244", "not be a `ref struct`")
    } else if param.has(ConstraintFlags::CLASS) && !arg.is_reference_type() {
        ("CS0452", "be a reference type")
    } else if param.has(ConstraintFlags::UNMANAGED) && !arg.is_unmanaged() {
        ("CS8377", "hold no references")
    } else if param.has(ConstraintFlags::STRUCT) && (!arg.is_value_type() || arg.is_nullable()) {
        ("CS0453", "be a value type that is not nullable")
    } else if param.has(ConstraintFlags::NEW) && !has_default_constructor(arg) {
        ("CS0310", "have a public constructor with no parameters")
    } else {
        let mut bounds = param.constraints.get().types.iter().map(|&bound| apply(bound));
        let bound = bounds.find(|&bound| !bound.is_error() && !is_subtype(arg, bound))?;
        let code = match () {
            () if arg.is_param() => "CS0314",
            () if arg.is_value_type() => "CS0315",
            () => "CS0311",
        };
        let verb = if bound.is_interface() { "implement" } else { "derive from" };
        return Some((code, format!("{verb} `{bound}`")));
    };
    Some((code, need.to_owned()))
}

fn has_default_constructor(ty: Type<'_>) -> bool {
    let constructor =
        || ty.method(CONSTRUCTOR, &[]).filter(|method| method.def.access == Access::Public);
    ty.is_value_type()
        || ty.param().is_some_and(|param| param.has(ConstraintFlags::NEW))
        || ty.def().is_some_and(|def| !def.is_abstract() && constructor().is_some())
}
