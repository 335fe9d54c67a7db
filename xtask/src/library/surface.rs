//! Holds the library's public members against .NET's.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, ensure};
use ilkit_types::{Access, Definition, Type, Universe};

/// Fails if .NET lacks any member. Gives a table of the share of each type's members that are there.
pub(super) fn check(ours: &Universe, theirs: &Universe, types: &[Type]) -> Result<String> {
    let (mut absent, mut shares) = (Vec::new(), BTreeMap::<&str, BTreeMap<String, usize>>::new());
    for &ty in types {
        let definition = ours.definition_of(ty).expect("these are definitions");
        let Some(twin) = twin(ours, theirs, definition).map(|it| theirs.open_type(it)) else {
            absent.push(ours.type_name(ty));
            continue;
        };
        let inherited = |universe: &Universe, ty| {
            universe.ancestry(ty).flat_map(|ty| members(universe, ty)).collect::<Vec<_>>()
        };
        let (has, mut known) = (inherited(ours, ty), inherited(theirs, twin));
        known.extend(supertypes(theirs, twin));
        let own = members(ours, ty).into_iter().chain(supertypes(ours, ty));
        absent.extend(
            own.filter(|it| !known.contains(it)).map(|it| format!("{}: {it}", ours.type_name(ty))),
        );

        let wanted = members(theirs, twin);
        if ours.enclosing(definition).is_none() {
            let (namespace, name) = ours.definition_name(definition);
            let share = (100 * wanted.iter().filter(|it| has.contains(it)).count())
                .checked_div(wanted.len());
            shares
                .entry(namespace)
                .or_default()
                .insert(name.replace('`', "·"), share.unwrap_or(100));
        }
    }
    ensure!(absent.is_empty(), "these are not in .NET:\n{}", absent.join("\n"));

    let mut table =
        "| Namespace | Whole | In part, with the percentage of members |\n|---|---|---|\n"
            .to_owned();
    for (namespace, types) in shares {
        let (whole, partial): (Vec<_>, Vec<_>) =
            types.into_iter().partition(|&(_, share)| share == 100);
        let whole: Vec<String> = whole.into_iter().map(|(name, _)| name).collect();
        let partial: Vec<String> =
            partial.into_iter().map(|(name, share)| format!("{name} {share}")).collect();
        writeln!(table, "| `{namespace}` | {} | {} |", whole.join(", "), partial.join(", "))?;
    }
    Ok(table)
}

/// .NET's type of the same name, in the assembly that the library says.
fn twin(ours: &Universe, theirs: &Universe, definition: Definition) -> Option<Definition> {
    let (namespace, name) = ours.definition_name(definition);
    theirs.definition_of(match ours.enclosing(definition) {
        Some(outer) => {
            theirs.find_nested_type(theirs.bare_type(twin(ours, theirs, outer)?), namespace, name)
        }
        None => theirs.find_type(
            theirs.locate(ilkit_corelib::home_of(namespace, name))?,
            namespace,
            name,
        ),
    })
}

fn supertypes(universe: &Universe, ty: Type) -> impl Iterator<Item = String> {
    universe
        .ancestry(ty)
        .chain(universe.interfaces(ty).iter().copied())
        .map(|ty| universe.type_name(ty))
}

/// Fields and methods, with no owner, since an override may stand in a base.
fn members(universe: &Universe, ty: Type) -> Vec<String> {
    let is_visible =
        |access| matches!(access, Access::Public | Access::Family | Access::FamilyOrAssembly);
    let fields =
        universe.fields(ty).iter().filter(|&&field| is_visible(universe.field(field).flags.into()));
    let methods = universe
        .methods(ty)
        .iter()
        .filter(|&&method| is_visible(universe.method(method).flags.into()));
    let descriptions = fields
        .map(|&it| universe.describe_field(it))
        .chain(methods.map(|&it| universe.describe_method(it)));
    let (namespace, name) = super::name_of(universe, ty);
    let owner = if ty.primitive().is_some() {
        format!("{namespace}.{name}::")
    } else {
        universe.type_name(ty) + "::"
    };
    descriptions.map(|text| text.replace(&owner, "")).collect()
}
