//! Giving every namespace and type of the source its symbol.

use rustc_hash::FxHashMap;

use super::entry::{TopLevel, top_level};
use super::modifiers;
use crate::compilation::{Compilation, Part};
use crate::resolve::{Scope, ScopeKind};
use crate::symbols::{Known, Modifiers, NameIndex, Namespace, Origin, TypeDef, TypeHandle, error};
use crate::syntax::tree::{Attribute, Generics, NamespaceBody, TypeDecl};

#[derive(Default)]
pub(super) struct Declared<'a> {
    /// Each before the types in it.
    pub types: Vec<&'a TypeDef<'a>>,
    pub namespace_scopes: Vec<&'a Scope<'a>>,
    pub assembly_attributes: Vec<(&'a Scope<'a>, &'a [Attribute<'a>])>,
    pub main: Option<TopLevel<'a>>,
}

/// A declaration, and the scope that it stands in.
type Written<'a> = (&'a TypeDecl<'a>, &'a Scope<'a>);

pub(super) fn declare_types<'a>(compilation: &'a Compilation<'a>) -> Declared<'a> {
    let symbols = compilation.symbols;
    let (mut declared, mut written) = (Declared::default(), Vec::new());
    let global_usings: Vec<_> = compilation
        .units
        .iter()
        .flat_map(|unit| unit.body.usings)
        .filter(|using| using.is_global)
        .collect();
    for unit in compilation.units {
        let own_usings = unit.body.usings.iter().filter(|using| !using.is_global);
        let scope = Scope::of_file(
            compilation,
            symbols.collect(global_usings.iter().copied().chain(own_usings).copied()),
        );
        declared.assembly_attributes.push((scope, unit.attributes));
        match (top_level(symbols, unit), declared.main) {
            (Some(main), None) => {
                declared.main = Some(main);
                written.push((symbols.global, (main.class, scope)));
            }
            (Some(second), Some(_)) => symbols.error(
                "CS8802",
                second.class.name.span,
                "only one file can have top-level statements",
            ),
            (None, _) => {}
        }
        declared.gather(&unit.body, symbols.global, scope, &mut written);
    }
    for (namespace, parts) in group_parts(written) {
        let def = declared.declare(&parts, namespace, None);
        let name = (def.name, def.type_params.len());
        symbols.declare_type(namespace, name, def.is_static(), TypeHandle::Source(def));
    }
    declared
}

/// Brings together the declarations that have one name and arity in one place.
fn group_parts<'a, Place: Copy + Eq + std::hash::Hash>(
    written: Vec<(Place, Written<'a>)>,
) -> Vec<(Place, Vec<Written<'a>>)> {
    let mut groups = Vec::<(Place, Vec<Written<'a>>)>::new();
    let mut positions = FxHashMap::default();
    for (place, (decl, scope)) in written {
        let position = *positions
            .entry((place, decl.name.text, decl.generics.params.len()))
            .or_insert(groups.len());
        let Some((_, parts)) = groups.get_mut(position) else {
            groups.push((place, vec![(decl, scope)]));
            continue;
        };
        let first = parts[0].0;
        let name = decl.name.text;
        let (code, message) =
            match [first, decl].map(|part| part.modifiers.contains(Modifiers::PARTIAL)) {
                [true, true]
                    if (first.category, first.is_record) == (decl.category, decl.is_record) =>
                {
                    parts.push((decl, scope));
                    continue;
                }
                [true, true] => {
                    ("CS0261", format!("the parts of `{name}` are not all the same kind of type"))
                }
                [false, false] => ("CS0101", format!("there is already a type `{name}` here")),
                _ => (
                    "CS0260",
                    format!("`{name}` is declared twice, so each declaration must be `partial`"),
                ),
            };
        scope.symbols().report(
            error(code, decl.name.span, message)
                .with_related(first.name.span, "the other declaration"),
        );
    }
    groups
}

impl<'a> Declared<'a> {
    fn gather(
        &mut self,
        body: &'a NamespaceBody<'a>,
        namespace: &'a Namespace<'a>,
        scope: &'a Scope<'a>,
        written: &mut Vec<(&'a Namespace<'a>, Written<'a>)>,
    ) {
        self.namespace_scopes.push(scope);
        written.extend(body.types.iter().map(|decl| (namespace, (decl, scope))));
        for decl in body.namespaces {
            let (mut inner, mut inner_scope) = (namespace, scope);
            for (position, name) in decl.path.iter().enumerate() {
                inner = scope.symbols().declare_namespace(inner, name.text);
                inner_scope = inner_scope.in_namespace(
                    inner,
                    if position + 1 == decl.path.len() { decl.body.usings } else { &[] },
                );
            }
            self.gather(&decl.body, inner, inner_scope, written);
        }
    }

    fn declare(
        &mut self,
        written: &[Written<'a>],
        namespace: &'a Namespace<'a>,
        enclosing: Option<&'a TypeDef<'a>>,
    ) -> &'a TypeDef<'a> {
        let (first, scope) = written[0];
        let compilation = scope.compilation;
        let symbols = scope.symbols();
        let name = first.name;
        symbols.begin_task(name.span);
        let all_modifiers = written.iter().map(|(decl, _)| decl.modifiers).collect();
        let clauses = written
            .iter()
            .map(|(decl, _)| decl.generics.clauses)
            .find(|clauses| !clauses.is_empty());
        let generics = Generics { clauses: clauses.unwrap_or_default(), ..first.generics };
        let arity = generics.params.len();
        let is_in_library =
            || symbols.find_library_type(namespace.full_name, name.text, arity).is_some();
        let known = Known::of_path(namespace.full_name, name.text, arity)
            .filter(|_| enclosing.is_none() && !is_in_library());
        let def = symbols.alloc(TypeDef {
            namespace,
            enclosing,
            category: first.category,
            access: modifiers::of_type(symbols, first, all_modifiers, enclosing),
            modifiers: all_modifiers,
            is_record: first.is_record,
            known,
            type_params: scope.declare_type_params(
                generics,
                enclosing.map_or(&[], |outer| outer.type_params),
                false,
            ),
            ..TypeDef::new(symbols, name.text, Origin::Source(name.span))
        });
        self.types.push(def);
        let parts: Vec<_> = written
            .iter()
            .map(|&(decl, outside)| Part {
                decl,
                outside,
                inside: outside.nested(ScopeKind::Type(def)),
            })
            .collect();
        let inner = parts
            .iter()
            .flat_map(|part| part.decl.nested.iter().map(|decl| ((), (decl, part.inside))))
            .collect();
        compilation.parts.borrow_mut().insert(def, parts);
        let nested: Vec<_> = group_parts(inner)
            .into_iter()
            .map(|((), parts)| self.declare(&parts, namespace, Some(def)))
            .collect();
        def.parts.nested.get_or_init(|| NameIndex::new(symbols.arena, &nested, |def| def.name));
        def
    }
}
