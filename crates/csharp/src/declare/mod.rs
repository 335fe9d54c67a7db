//! Syntax trees to a bound program: declares the types and members, checks them, and has every body
//! bound.

mod bodies;
mod checks;
mod entry;
mod inheritance;
mod members;
mod modifiers;
mod properties;
mod records;
mod special_members;
mod types;
mod variance;

use members::SourceType;

use crate::bind::{Binder, evaluate_constant};
use crate::bound::{AttributeTarget, Program};
use crate::compilation::Compilation;
use crate::resolve::resolve_supertypes;
use crate::symbols::TypeDef;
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
pub(crate) fn bind_program<'a>(compilation: &'a Compilation<'a>, output: Output) -> Program<'a> {
    let declared = types::declare_types(compilation);
    let defs = &declared.types;
    compilation.program.borrow_mut().types.clone_from(defs);
    defs.iter().for_each(|def| resolve_supertypes(compilation, def));
    for scope in &declared.namespace_scopes {
        scope.imports();
    }
    for part in defs.iter().flat_map(|def| compilation.parts_of(def)) {
        let own = part.inside.owner().map_or(&[][..], TypeDef::own_type_params);
        part.inside.resolve_constraints(own, part.decl.generics.clauses);
    }

    // A record's members depend on those of its base.
    let mut bases_first = defs.clone();
    bases_first.sort_by_cached_key(|def| def.ty().and_bases().count());
    let types: Vec<_> = bases_first
        .into_iter()
        .map(|def| SourceType::declare(compilation, def, declared.main))
        .collect();
    types.iter().for_each(inheritance::match_explicit_implementations);
    for ty in &types {
        inheritance::check_inheritance(ty);
        checks::check_type(ty);
    }

    for field in defs.iter().flat_map(|def| def.fields()) {
        evaluate_constant(compilation, field);
    }
    types.iter().for_each(bodies::bind_default_values);
    for (scope, attributes) in declared.assembly_attributes {
        Binder::new(scope).apply_attributes(AttributeTarget::Assembly, attributes);
    }
    types.iter().for_each(bodies::bind_attributes);
    types.iter().for_each(bodies::bind_bodies);
    check_instantiations(compilation);

    let entry_point = entry::entry_point(compilation.symbols, defs, output);
    Program { entry_point, ..compilation.program.take() }
}

fn check_instantiations(compilation: &Compilation<'_>) {
    for (ty, span) in compilation.instantiations.take() {
        let params = ty.def().map_or(&[][..], TypeDef::own_type_params);
        let args = &ty.args()[ty.args().len() - params.len()..];
        if let Some((code, message)) = unmet_constraint(params, args, |bound| ty.apply(bound)) {
            compilation.symbols.error(code, span, message);
        }
    }
}
