//! The rules that a type's own fields and methods must meet for it to load (ECMA-335 II.22.15,
//! II.22.26).

use ilkit_metadata::flags::{MethodFlags, TypeFlags};
use ilkit_types::{Field, FieldOrigin, Method, MethodOrigin, Type, TypeKind, Universe};
use rustc_hash::FxHashSet;

use crate::{Code, Finding, Verdict};

/// How many value types are searched for the one that holds them. Generic ones can be endless.
const MOST_NESTED: usize = 256;

/// The first field and the first method that keep a type from loading.
pub(crate) fn check(universe: &Universe, ty: Type) -> impl Iterator<Item = Finding> {
    let refusal = |code, message| Finding::new(Verdict::Refused, code, None, message);
    let field = instance_fields(universe, ty).find_map(|field| {
        let FieldOrigin::Defined(_, id) = universe.field(field).origin else { return None };
        let fault = field_fault(universe, ty, field)?;
        let message = format!("the field `{}` {fault}", universe.field_name(field));
        Some(refusal(Code::InvalidField, message).in_row(id))
    });
    let method = universe.methods(ty).iter().find_map(|&method| {
        let MethodOrigin::Defined(_, id) = universe.method(method).origin else { return None };
        let fault = method_fault(universe, ty, method)?;
        let message = format!("the method `{}` {fault}", universe.method_name(method));
        Some(refusal(Code::InvalidMethod, message).in_row(id))
    });
    field.into_iter().chain(method)
}

fn field_fault(universe: &Universe, owner: Type, field: Field) -> Option<&'static str> {
    let layout = universe.type_flags(owner) & TypeFlags::LAYOUT_MASK;
    let ty = universe.field_type(field);
    let is_address = matches!(universe.kind(ty), TypeKind::ByRef(_));
    Some(if universe.is_interface(owner) {
        "must be static, since it is in an interface"
    } else if layout == TypeFlags::EXPLICIT_LAYOUT && universe.field_offset(field).is_none() {
        "needs an offset, since its type has explicit layout"
    } else if (is_address || universe.is_byref_like(ty)) && !universe.is_byref_like(owner) {
        "can hold an address, so its type must be a struct with `IsByRefLikeAttribute`"
    } else if universe.is_value_type(owner) && holds(universe, field, owner) {
        "makes its struct contain itself"
    } else {
        return None;
    })
}

fn method_fault(universe: &Universe, owner: Type, method: Method) -> Option<&'static str> {
    let info = universe.method(method);
    let is_final = |found| universe.method(found).flags.contains(MethodFlags::FINAL);
    if !info.is_virtual() || universe.is_interface(owner) {
        None
    } else if info.is_static() {
        Some("can be both static and virtual only in an interface")
    } else if universe.overridden_by_name(method).is_some_and(is_final) {
        Some("overrides one that is `final`")
    } else {
        None
    }
}

fn instance_fields(universe: &Universe, ty: Type) -> impl Iterator<Item = Field> {
    universe.fields(ty).iter().copied().filter(|&field| !universe.field(field).is_static())
}

/// Whether a field has a value of the struct's definition among its own bytes.
fn holds(universe: &Universe, field: Field, outer: Type) -> bool {
    // A primitive is defined with a field of its own type.
    let is_struct = |&ty: &Type| ty.primitive().is_none() && universe.is_value_type(ty);
    let mut waiting = Vec::from_iter(Some(universe.field_type(field)).filter(is_struct));
    let mut seen = FxHashSet::default();
    while let Some(ty) = waiting.pop().filter(|_| seen.len() < MOST_NESTED) {
        if universe.definition_of(ty) == universe.definition_of(outer) {
            return true;
        }
        if seen.insert(ty) {
            let inner = instance_fields(universe, ty).map(|field| universe.field_type(field));
            waiting.extend(inner.filter(is_struct));
        }
    }
    false
}
