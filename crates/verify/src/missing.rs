//! Findings about references that lead nowhere.

use ilkit_types::{Cause, Member, Method, ModuleId, Type, Universe};

use crate::{Code, Finding, Verdict};

/// The finding about a type that [`Universe::missing_in`] gave.
#[cold]
pub(crate) fn of_type(universe: &Universe, ty: Type) -> Finding {
    let missing = universe.as_missing(ty).expect("the caller found the type missing");
    let verdict = match missing.cause {
        Cause::Invalid(_) => Verdict::Refused,
        Cause::NoAssembly(_) | Cause::NotIn(_) => Verdict::Unknown,
    };
    finding(verdict, Member::Type(ty), missing.to_string())
}

/// The finding about a member that the code of `asker` wants of `owner`.
#[cold]
pub(crate) fn of_member(
    universe: &Universe,
    asker: ModuleId,
    owner: Type,
    member: Member,
) -> Finding {
    let in_signature = || match member {
        Member::Method(method) => in_signature(universe, method),
        Member::Field(field) => universe.missing_in(universe.field_type(field)),
        Member::Type(_) => None,
    };
    let description = match (member, universe.missing_for(owner).or_else(in_signature)) {
        (_, Some(ty)) | (Member::Type(ty), None) => return of_type(universe, ty),
        (Member::Method(method), None) => format!("method `{}`", universe.describe_method(method)),
        (Member::Field(field), None) => format!("field `{}`", universe.describe_field(field)),
    };
    // Another version of another assembly may have the member. This assembly never will.
    let home = universe.definition_of(owner).map(|found| universe.definition(found).module);
    let verdict = if home == Some(asker) { Verdict::Refused } else { Verdict::Unknown };
    finding(verdict, member, format!("there is no {description}"))
}

/// A missing type among a method's parameters and result, which may be why it matches nothing.
pub(crate) fn in_signature(universe: &Universe, method: Method) -> Option<Type> {
    let signature = universe.signature(method);
    signature.parameters.iter().chain([&signature.returns]).find_map(|&ty| universe.missing_in(ty))
}

fn finding(verdict: Verdict, missing: Member, message: String) -> Finding {
    Finding { missing: Some(missing), ..Finding::new(verdict, Code::TokenResolve, None, message) }
}
