//! Finds the types and methods that the user names.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{MethodDefId, TypeDefId};
use ilkit_types::{Definition, Method};

use crate::context::Context;
use crate::names::without_arity;

/// The types that go by a name, or with none all of them.
pub(crate) fn types(cx: &Context, name: Option<&str>) -> Result<Vec<Definition>, Box<Diagnostic>> {
    let image = cx.image(cx.module);
    let all = image.ids::<TypeDefId>().map(|id| cx.definition_at(cx.module, id));
    let Some(name) = name else { return Ok(all.collect()) };
    let wanted: Vec<String> = name.rsplit(['.', '/', '+']).map(with_arity).collect();
    let is_part = |part: &str, wanted: &str| part == wanted || without_arity(part) == wanted;
    let may_match = |&id: &TypeDefId| {
        image.row(id).and_then(|row| image.string(row.name)).is_ok_and(|it| is_part(it, &wanted[0]))
    };
    let goes_by = |&definition: &Definition| {
        let names = cx.nesting(definition).map(|it| cx.definition_name(it));
        let mut parts = names.flat_map(|(namespace, name)| {
            [name].into_iter().chain(namespace.rsplit_terminator('.'))
        });
        wanted.iter().all(|wanted| parts.next().is_some_and(|part| is_part(part, wanted)))
    };
    let found: Vec<Definition> = image
        .ids()
        .filter(may_match)
        .map(|id| cx.definition_at(cx.module, id))
        .filter(goes_by)
        .collect();
    if found.is_empty() {
        let names = all.map(|definition| without_arity(cx.definition_name(definition).1));
        return Err(Diagnostic::error(format!("there is no type `{name}`"))
            .suggesting(without_arity(&wanted[0]), names)
            .into());
    }
    Ok(found)
}

/// `Dictionary<K, V>` as metadata spells it, and any other name as it is.
fn with_arity(name: &str) -> String {
    match name.strip_suffix('>').and_then(|it| it.split_once('<')) {
        Some((stem, parameters)) if !stem.is_empty() => {
            format!("{stem}`{}", parameters.split(',').count())
        }
        _ => name.to_owned(),
    }
}

/// The methods of these types that have a name. That of a property picks its first accessor.
pub(crate) fn methods(
    cx: &Context,
    types: &[Definition],
    name: &str,
    overload: Option<MethodDefId>,
) -> Result<Vec<(Definition, Method)>, Box<Diagnostic>> {
    let image = cx.image(cx.module);
    let rows = |definition| image.methods(cx.definition(definition).id).into_iter().flatten();
    let names = [name.to_owned(), format!("get_{name}")];
    let is_wanted = |&id: &_| {
        image.row(id).is_ok_and(|row: ilkit_metadata::tables::MethodDef| {
            names.iter().any(|it| image.string_is(row.name, it))
        })
    };
    let in_type = |&definition| {
        rows(definition)
            .filter(|&id| overload.is_none_or(|only| only == id))
            .filter(is_wanted)
            .flat_map(move |id| cx.method_at(cx.module, id).map(|it| (definition, it)))
    };
    let found: Vec<_> = types.iter().flat_map(in_type).collect();
    if found.is_empty()
        && let Some((owner, name)) = name.rsplit_once('.').filter(|it| !it.0.is_empty())
    {
        return methods(cx, &self::types(cx, Some(owner))?, name, None);
    }
    if found.is_empty() {
        let known =
            types.iter().flat_map(|&it| rows(it)).flat_map(|id| image.string(image.row(id)?.name));
        return Err(Diagnostic::error(format!("there is no method `{name}`"))
            .suggesting(name, known)
            .into());
    }
    Ok(found)
}
