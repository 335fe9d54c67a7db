//! Findings about references that lead nowhere.

use ilkit_types::{Cause, Member, ModuleId, Type, Universe};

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
    let description = match (member, universe.missing_for(owner)) {
        (_, Some(ty)) | (Member::Type(ty), None) => return of_type(universe, ty),
        (Member::Method(method), None) => format!("method `{}`", universe.describe_method(method)),
        (Member::Field(field), None) => format!("field `{}`", universe.describe_field(field)),
    };
    // Another version of another assembly may have the member. This assembly never will.
    let home = universe.definition_of(owner).map(|found| universe.definition(found).module);
    let verdict = if home == Some(asker) { Verdict::Refused } else { Verdict::Unknown };
    finding(verdict, member, format!("there is no {description}"))
}

fn finding(verdict: Verdict, missing: Member, message: String) -> Finding {
    Finding { missing: Some(missing), ..Finding::new(verdict, Code::TokenResolve, None, message) }
}
