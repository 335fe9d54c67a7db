//! Choosing among `implicit operator`s and `explicit operator`s (ECMA-334 10.5).

use super::{Cast, standard_implicit};
use crate::symbols::{Known, Method, MethodKind, Type, Types};

/// What is to be converted: a type, or an expression that may have none.
pub(crate) struct Source<'s, 'a> {
    pub ty: Option<Type<'a>>,
    /// Whether it has a standard implicit conversion to a type.
    pub fits: &'s dyn Fn(Type<'a>) -> bool,
}

#[derive(Clone, Copy)]
pub(crate) struct UserConversion<'a> {
    pub method: Method<'a>,
    /// The operator's own types, or their nullable forms if it is lifted.
    pub from: Type<'a>,
    pub to: Type<'a>,
    pub is_lifted: bool,
}

/// The types whose operators count for a value of this one. Those of the predefined types are the
/// language's own, whatever their metadata declares.
pub(crate) fn operator_holders(ty: Type<'_>) -> Types<'_> {
    let ty = ty.without_nullable();
    let is_predefined = |ty: Type<'_>| {
        ty.known().is_some_and(|known| {
            known.primitive().is_some()
                || matches!(known, Known::Decimal | Known::ValueType | Known::Enum | Known::Array)
        })
    };
    if is_predefined(ty) || ty.is_enum() {
        return Types::new();
    }
    let classes = ty.and_bases().filter(|&base| base.def().is_some() && !is_predefined(base));
    classes.chain(if ty.is_param() { ty.interfaces() } else { Types::new() }).collect()
}

fn is_within<'a>(inner: Type<'a>, outer: Type<'a>) -> bool {
    !inner.is_interface() && !outer.is_interface() && standard_implicit(inner, outer).is_some()
}

fn narrowest<'a>(types: &[Type<'a>]) -> Option<Type<'a>> {
    types.iter().copied().find(|&ty| types.iter().all(|&other| is_within(ty, other)))
}

fn widest<'a>(types: &[Type<'a>]) -> Option<Type<'a>> {
    types.iter().copied().find(|&ty| types.iter().all(|&other| is_within(other, ty)))
}

pub(crate) fn user_conversion<'a>(
    source: &Source<'_, 'a>,
    to: Type<'a>,
    cast: Cast,
) -> Option<UserConversion<'a>> {
    if to.is_interface() || source.ty.is_some_and(Type::is_interface) {
        return None;
    }
    let candidates = applicable(source, to, cast);
    let froms: Types<'a> = candidates.iter().map(|candidate| candidate.from).collect();
    let fitting: Types<'a> = froms.iter().copied().filter(|&from| (source.fits)(from)).collect();
    let from = match source.ty {
        Some(ty) if froms.contains(&ty) => ty,
        _ if fitting.is_empty() => widest(&froms)?,
        _ => narrowest(&fitting)?,
    };
    let results: Types<'a> = candidates.iter().map(|candidate| candidate.to).collect();
    let fitting: Types<'a> =
        results.iter().copied().filter(|&result| is_within(result, to)).collect();
    let result = if fitting.is_empty() { narrowest(&results)? } else { widest(&fitting)? };
    let mut best =
        candidates.into_iter().filter(|candidate| (candidate.from, candidate.to) == (from, result));
    best.next().filter(|first| best.all(|other| other.is_lifted && !first.is_lifted))
}

fn applicable<'a>(source: &Source<'_, 'a>, to: Type<'a>, cast: Cast) -> Vec<UserConversion<'a>> {
    let mut holders = source.ty.map(operator_holders).unwrap_or_default();
    for holder in operator_holders(to) {
        if !holders.contains(&holder)
            && (cast == Cast::Explicit || holder == to.without_nullable() || holder.is_interface())
        {
            holders.push(holder);
        }
    }
    let names =
        if cast == Cast::Explicit { &["op_Implicit", "op_Explicit"][..] } else { &["op_Implicit"] };
    let methods =
        holders.iter().flat_map(|holder| names.iter().flat_map(|name| holder.methods(name)));
    let operators = methods
        .filter(|method| method.def.kind == MethodKind::Operator && method.def.params().len() == 1);
    let mut found: Vec<_> = operators.map(|method| as_used(method, source.ty, to)).collect();
    found.retain(|candidate| {
        let may_narrow = |outer, inner| cast == Cast::Explicit && is_within(inner, outer);
        ((source.fits)(candidate.from)
            || source.ty.is_some_and(|ty| may_narrow(ty, candidate.from)))
            && (is_within(candidate.to, to) || may_narrow(candidate.to, to))
    });
    found.sort_by_key(|candidate| candidate.is_lifted);
    found
}

/// An operator is lifted when there may be a null to pass through it.
fn as_used<'a>(
    method: Method<'a>,
    source: Option<Type<'a>>,
    target: Type<'a>,
) -> UserConversion<'a> {
    let (from, to) = (method.param_type(0), method.result());
    let is_plain_value =
        |ty: Type<'a>| ty.is_value_type() && !ty.is_nullable() && !ty.is_ref_struct();
    if source.is_some_and(Type::is_nullable) && is_plain_value(from) && target.admits_null() {
        let to = if is_plain_value(to) { to.nullable() } else { to };
        return UserConversion { method, from: from.nullable(), to, is_lifted: true };
    }
    UserConversion { method, from, to, is_lifted: false }
}
