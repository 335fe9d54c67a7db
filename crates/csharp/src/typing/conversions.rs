//! The conversions that the language defines between types (ECMA-334 10.2 to 10.4).

use super::{Source, is_array_interface, user_conversion};
use crate::symbols::{Known, Type, TypeKind, Variance};

/// How deep variance is followed; types can be declared so that it never ends.
const MAX_VARIANCE_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    Identity,
    /// Among numbers, enums and pointers.
    Numeric,
    /// To a base class, an interface or a constraint, boxing if need be.
    Upcast,
    /// The reverse, checked as it runs.
    Downcast,
    /// To or from `T?`, by a conversion of the `T`s.
    Nullable,
    /// Element by element.
    Tuple,
    /// From an array, span or string to a span.
    Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cast {
    Implicit,
    Explicit,
}

pub(crate) fn converts_implicitly<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    converts(from, to, Cast::Implicit)
}

/// By a standard or a user-defined conversion.
pub(crate) fn converts<'a>(from: Type<'a>, to: Type<'a>, cast: Cast) -> bool {
    let fits = |param| standard_implicit(from, param).is_some();
    standard(from, to, cast).is_some()
        || user_conversion(&Source { ty: Some(from), fits: &fits }, to, cast).is_some()
}

pub(crate) fn standard<'a>(from: Type<'a>, to: Type<'a>, cast: Cast) -> Option<Standard> {
    match cast {
        Cast::Implicit => standard_implicit(from, to),
        Cast::Explicit => standard_implicit(from, to).or_else(|| standard_explicit(from, to)),
    }
}

pub(crate) fn standard_implicit<'a>(from: Type<'a>, to: Type<'a>) -> Option<Standard> {
    if from == to {
        return Some(Standard::Identity);
    }
    if let Some((from, to)) =
        from.known().zip(to.known()).filter(|(from, to)| from.is_numeric() && to.is_numeric())
    {
        return widens(from, to).then_some(Standard::Numeric);
    }
    if let Some(value) = to.nullable_value() {
        let inner = standard_implicit(from.without_nullable(), value)?;
        return (inner != Standard::Upcast).then_some(Standard::Nullable);
    }
    if let Some(pointee) = to.pointee() {
        return (from.is_pointer() && pointee.is_void()).then_some(Standard::Numeric);
    }
    if to.span_element().is_some() {
        return is_span_conversion(from, to).then_some(Standard::Span);
    }
    if tuples_convert(from, to, Cast::Implicit) {
        return Some(Standard::Tuple);
    }
    upcasts(from, to).then_some(Standard::Upcast)
}

fn standard_explicit<'a>(from: Type<'a>, to: Type<'a>) -> Option<Standard> {
    let is_number = |ty: Type<'a>| ty.is_numeric() || ty.is_enum();
    let is_address = |ty: Type<'a>| ty.is_pointer() || ty.is_integer();
    if is_number(from) && is_number(to) || is_address(from) && is_address(to) {
        return Some(Standard::Numeric);
    }
    if (from.is_nullable() || to.is_nullable()) && from.is_value_type() && to.is_value_type() {
        standard(from.without_nullable(), to.without_nullable(), Cast::Explicit)?;
        return Some(Standard::Nullable);
    }
    if tuples_convert(from, to, Cast::Explicit) {
        return Some(Standard::Tuple);
    }
    downcasts(from, to).then_some(Standard::Downcast)
}

/// The implicit numeric conversions.
fn widens(from: Known, to: Known) -> bool {
    let (Some((least, greatest)), Some(target)) = (from.range(), to.range()) else {
        return from.is_integer() || (from, to) == (Known::Single, Known::Double);
    };
    match from {
        _ if to == Known::Char => false,
        Known::IntPtr => to == Known::Int64,
        Known::UIntPtr => to == Known::UInt64,
        _ => target.0 <= least && greatest <= target.1,
    }
}

fn tuples_convert<'a>(from: Type<'a>, to: Type<'a>, cast: Cast) -> bool {
    let Some((from, to)) =
        from.tuple_elements().and_then(|from| Some((from, to.tuple_elements()?)))
    else {
        return false;
    };
    from.len() == to.len()
        && from[0].symbols().take_steps(1)
        && from.iter().zip(&to).all(|(&from, &to)| converts(from, to, cast))
}

fn is_span_conversion<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    if let Some((element, _)) = from.inline_array() {
        return element == to.args()[0];
    }
    if let Some(element) = to.arg_of(Known::Span) {
        return from.vector_element() == Some(element);
    }
    let element = to.args()[0];
    match from.vector_element().or(from.span_element()) {
        Some(source) => is_reference_or_identity(source, element),
        None => from.is(Known::String) && element.is(Known::Char),
    }
}

/// Whether a value of one type serves as the other with no change to it.
pub(crate) fn is_reference_or_identity<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    keeps_reference(from, to, 0)
}

fn keeps_reference<'a>(from: Type<'a>, to: Type<'a>, depth: usize) -> bool {
    from == to
        || from.is_reference_type()
            && depth < MAX_VARIANCE_DEPTH
            && (depth < 2 || from.symbols().take_steps(1))
            && upcasts_within(from, to, depth + 1)
}

/// An implicit reference or boxing conversion, or one from a type parameter.
pub(crate) fn upcasts<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    !from.is_ref_struct() && upcasts_within(from.without_nullable(), to, 0)
}

/// As [`upcasts`], for what constraints ask: a `ref struct` counts, and `T?` is not its `T`.
pub(super) fn is_subtype<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    from == to || upcasts_within(from, to, 0)
}

fn upcasts_within<'a>(from: Type<'a>, to: Type<'a>, depth: usize) -> bool {
    if from.is_pointer() || from.is_void() {
        return false;
    }
    match to.kind() {
        TypeKind::Param(param) => from.depends_on(param),
        TypeKind::Array(element, rank) => {
            matches!(from.kind(), TypeKind::Array(source, own_rank)
                if own_rank == rank && keeps_reference(source, element, depth))
        }
        TypeKind::Named(def, _) if def.is_value_type() => false,
        TypeKind::Named(def, args) if def.is_interface() => match from.vector_element() {
            Some(element) if is_array_interface(to) => keeps_reference(element, args[0], depth),
            _ => from.instances_of(def).iter().any(|&instance| varies_to(instance, to, depth)),
        },
        TypeKind::Named(def, _) => {
            to.is(Known::Object)
                || from
                    .and_bases()
                    .any(|base| base.def() == Some(def) && varies_to(base, to, depth))
        }
        TypeKind::Pointer(_) | TypeKind::Error => false,
    }
}

/// For two instances of one definition.
fn varies_to<'a>(from: Type<'a>, to: Type<'a>, depth: usize) -> bool {
    let params = to.def().map_or(&[][..], |def| def.type_params);
    params.iter().zip(from.args().iter().zip(to.args())).all(|(param, (&from, &to))| {
        match param.variance {
            Variance::None => from == to,
            Variance::Out => keeps_reference(from, to, depth),
            Variance::In => keeps_reference(to, from, depth),
        }
    })
}

/// An explicit reference or unboxing conversion, or one that involves a type parameter.
pub(crate) fn downcasts<'a>(from: Type<'a>, to: Type<'a>) -> bool {
    if upcasts(to, from) {
        return true;
    }
    let is_open = |ty: Type<'a>| ty.is_param() || ty.def().is_some_and(|def| !def.is_sealed());
    if from.is_interface() && is_open(to) || to.is_interface() && is_open(from) {
        return true;
    }
    let related = |a: Type<'a>, b: Type<'a>| {
        a == b
            || a.is_reference_type() && b.is_reference_type() && (upcasts(a, b) || downcasts(a, b))
    };
    match (from.kind(), to.kind()) {
        (TypeKind::Array(a, rank), TypeKind::Array(b, other_rank)) => {
            rank == other_rank && related(a, b)
        }
        (TypeKind::Array(element, 1), TypeKind::Named(_, &[arg])) => {
            is_array_interface(to) && related(element, arg)
        }
        (TypeKind::Named(_, &[arg]), TypeKind::Array(element, 1)) => {
            is_array_interface(from) && related(element, arg)
        }
        (TypeKind::Named(def, args), TypeKind::Named(other, other_args))
            if def == other && from.is_delegate() =>
        {
            let mut pairs = def.type_params.iter().zip(args.iter().zip(other_args));
            pairs.all(|(param, (&a, &b))| {
                a == b || param.variance != Variance::None && related(a, b)
            })
        }
        _ => false,
    }
}
