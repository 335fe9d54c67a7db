//! What a reference that leads nowhere may have been meant for.

use std::iter::successors;

use ilkit_diagnostic::closest;
use ilkit_types::{Cause, Field, Member, Method, Type, Universe};

/// How many overloads a piece of advice lists.
const MOST_LISTED: usize = 24;
/// How many members a name is compared with, so that many faults in one huge type stay cheap.
const MOST_COMPARED: usize = 1000;

pub(crate) fn advice(universe: &Universe, missing: Member) -> Option<String> {
    match missing {
        Member::Type(ty) => {
            other_home(universe, ty).or_else(|| nearest_type(universe, ty)).map(did_you_mean)
        }
        Member::Field(field) if !universe.field(field).is_missing() => {
            Some("load its value with `ldc`".to_owned())
        }
        Member::Field(field) => nearest_field(universe, field).map(did_you_mean),
        Member::Method(method) => nearest_methods(universe, method),
    }
}

fn did_you_mean(meant: String) -> String {
    format!("did you mean `{meant}`?")
}

/// The type with its right assembly. That is often named after it, or known to a facade.
fn other_home(universe: &Universe, ty: Type) -> Option<String> {
    let missing =
        universe.as_missing(ty).filter(|missing| matches!(missing.cause, Cause::NotIn(_)))?;
    let (namespace, name) = missing.name.rsplit_once('.')?;
    let prefixes = successors(Some(missing.name.as_str()), |name| Some(name.rsplit_once('.')?.0));
    let mut assemblies = prefixes.chain(["System.Runtime", "netstandard"]);
    assemblies.find_map(|assembly| {
        let found = universe.definition_of(universe.find_type(
            universe.locate(assembly)?,
            namespace,
            name,
        ))?;
        let home = universe.definition(found).module;
        // The core library's own name is private to the runtime.
        let home = if universe.assembly(home).is_core_library() {
            assembly
        } else {
            universe.assembly(home).name()
        };
        Some(format!("[{home}]{}", missing.name))
    })
}

fn nearest_type(universe: &Universe, ty: Type) -> Option<String> {
    let missing = universe.as_missing(ty)?;
    let Cause::NotIn(assembly) = &missing.cause else { return None };
    let names = universe.declared_type_names(universe.locate(assembly)?);
    let suffix = format!(".{}", universe.simple_name(ty));
    let in_other_namespace = names.iter().find(|name| name.ends_with(&suffix));
    closest(&missing.name, &names).or(in_other_namespace).cloned()
}

fn nearest_field(universe: &Universe, field: Field) -> Option<String> {
    let owner = universe.field(field).owner;
    let name = universe.field_name(field);
    let named = |name| universe.ancestry(owner).find_map(|ty| universe.find_field(ty, name));
    let names =
        universe.fields(owner).iter().take(MOST_COMPARED).map(|&other| universe.field_name(other));
    let meant = named(name).or_else(|| named(closest(name, names)?))?;
    Some(universe.describe_field(meant))
}

fn nearest_methods(universe: &Universe, method: Method) -> Option<String> {
    let owner = universe.method(method).owner;
    let name = universe.method_name(method);
    let searched = || universe.ancestry(owner).take(if name == ".ctor" { 1 } else { usize::MAX });
    let overloads: Vec<Method> =
        searched().flat_map(|ty| universe.methods_named(ty, name)).take(MOST_COMPARED).collect();
    if overloads.is_empty() {
        let all = searched().flat_map(|ty| universe.methods(ty)).take(MOST_COMPARED);
        return closest(name, all.map(|&other| universe.method_name(other)))
            .map(|meant| did_you_mean(meant.to_owned()));
    }
    let parameters = &universe.signature(method).parameters;
    let takes_the_same = |&&other: &&Method| universe.signature(other).parameters == *parameters;
    if let Some(&meant) =
        overloads.iter().find(takes_the_same).or(overloads.first().filter(|_| overloads.len() == 1))
    {
        return Some(did_you_mean(universe.describe_method(meant)));
    }
    let listed = overloads.iter().take(MOST_LISTED).map(|&other| universe.describe_method(other));
    Some(format!("the overloads include:\n{}", listed.collect::<Vec<_>>().join("\n")))
}
