//! Syntax trees to a bound program: declares the types and members, checks them, and has every body
//! bound.

mod bodies;
mod checks;
mod entry;
mod inheritance;
mod member_checks;
mod members;
mod modifiers;
mod properties;
mod records;
mod special_members;
mod types;
mod unification;
mod variance;

use members::SourceType;

use self::types::Declared;
use crate::bind::{Binder, evaluate_constant};
use crate::bound::{AttributeTarget, Program};
use crate::compilation::Compilation;
use crate::resolve::resolve_supertypes;
use crate::symbols::{MAX_SUPERTYPES, TypeDef};
use crate::typing::unmet_constraint;

/// Whether the assembly is to have an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// It must have one.
    Program,
    /// It has none.
    Library,
    /// It has one if the source does.
    Either,
}

/// Each step needs the one before it done for every type. Errors are reported to the symbols.
pub(crate) fn bind_program<'a>(
    compilation: &'a Compilation<'a>,
    output: Output,
) -> Option<Program<'a>> {
    let symbols = compilation.symbols;
    let declared = types::declare_types(compilation);
    let defs = &declared.types;
    compilation.program.borrow_mut().types.clone_from(defs);
    resolve_headers(compilation, &declared)?;

    // A record's members depend on those of its base.
    let mut bases_first = defs.clone();
    bases_first.sort_by_cached_key(|def| def.ty().and_bases().count());
    let mut types = Vec::new();
    for_each_type(bases_first, |def| {
        types.push(SourceType::declare(compilation, def, declared.main))
    })?;
    let step =
        |work: fn(&SourceType<'a>)| types.iter().try_for_each(|ty| as_task(ty.def(), || work(ty)));

    step(inheritance::match_explicit_implementations)?;
    step(inheritance::check_inheritance)?;
    step(checks::check_type)?;
    for field in defs.iter().flat_map(|def| def.fields()) {
        evaluate_constant(compilation, field);
    }
    step(bodies::bind_default_values)?;
    for (scope, attributes) in declared.assembly_attributes {
        Binder::new(scope).apply_attributes(AttributeTarget::Assembly, attributes);
    }
    step(bodies::bind_attributes)?;
    step(bodies::bind_bodies)?;
    check_instantiations(compilation);
    let entry_point = entry::entry_point(symbols, defs, output);
    Some(Program { entry_point, ..compilation.program.take() })
}

/// Bases, `using` directives and constraints.
fn resolve_headers<'a>(compilation: &'a Compilation<'a>, declared: &Declared<'a>) -> Option<()> {
    for_each_type(declared.types.iter().copied(), |def| resolve_supertypes(compilation, def))?;
    for scope in &declared.namespace_scopes {
        scope.imports();
    }
    for_each_type(declared.types.iter().copied(), |def| {
        let bases = def.ty().and_bases().skip(1).take(MAX_SUPERTYPES + 1);
        compilation.symbols.allows_supertypes(bases.count());
        for part in compilation.parts_of(def) {
            part.inside.resolve_constraints(def.own_type_params(), part.decl.generics.clauses);
        }
    })
}

fn for_each_type<'a>(
    defs: impl IntoIterator<Item = &'a TypeDef<'a>>,
    mut work: impl FnMut(&'a TypeDef<'a>),
) -> Option<()> {
    defs.into_iter().try_for_each(|def| as_task(def, || work(def)))
}

/// Nothing comes of it if a limit is passed.
fn as_task(def: &TypeDef<'_>, work: impl FnOnce()) -> Option<()> {
    def.symbols.begin_task(def.origin.span()?);
    work();
    (!def.symbols.has_given_up()).then_some(())
}

fn check_instantiations(compilation: &Compilation<'_>) {
    for (ty, span) in compilation.instantiations.take() {
        compilation.symbols.begin_task(span);
        let params = ty.def().map_or(&[][..], TypeDef::own_type_params);
        let args = &ty.args()[ty.args().len() - params.len()..];
        if let Some((code, message)) = unmet_constraint(params, args, |bound| ty.apply(bound)) {
            compilation.symbols.error(code, span, message);
        }
    }
}
