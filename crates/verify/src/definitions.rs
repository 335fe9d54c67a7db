//! The rules that a type must meet to load (ECMA-335 II.10, II.12).
//!
//! .NET applies them only to the types that a run uses, so they never stop a program from being
//! assembled: under [`Rules::Runtime`] they are only warned of.

use ilkit_metadata::flags::TypeFlags;
use ilkit_types::{Method, Type, Universe};
use rustc_hash::FxHashSet;

use crate::{Code, Finding, Rules, Verdict, missing};

pub(crate) fn check(universe: &Universe, ty: Type, rules: Rules) -> Vec<Finding> {
    let mut findings = match universe.missing_for(ty) {
        Some(missing) => vec![missing::of_type(universe, missing)],
        None => {
            let faults = [bad_base(universe, ty), repeated_interface(universe, ty)];
            let thorough = (rules == Rules::Verifiable).then(|| unimplemented(universe, ty));
            faults.into_iter().flatten().chain(thorough.into_iter().flatten()).collect()
        }
    };
    if rules == Rules::Runtime {
        findings
            .iter_mut()
            .for_each(|finding| finding.verdict = finding.verdict.min(Verdict::Unknown));
    }
    findings
}

fn bad_base(universe: &Universe, ty: Type) -> Option<Finding> {
    let base = universe.base(ty)?;
    let fault = match base {
        _ if universe.is_interface(base) => "an interface",
        _ if universe.is_sealed(base) => "sealed",
        _ if universe.definition_of(base).is_none() && base != Type::OBJECT => "not a class",
        _ => return None,
    };
    let message = format!("the type extends `{}`, which is {fault}", universe.type_name(base));
    Some(Finding::new(Verdict::Refused, Code::InvalidBaseType, None, message))
}

fn repeated_interface(universe: &Universe, ty: Type) -> Option<Finding> {
    let mut seen = FxHashSet::default();
    let repeated = universe.listed_interfaces(ty).into_iter().find(|&found| !seen.insert(found))?;
    let message = format!("the type lists the interface `{}` twice", universe.type_name(repeated));
    Some(Finding::new(Verdict::Tolerated, Code::InterfaceImplHasDuplicate, None, message))
}

/// The abstract methods of a concrete type's interfaces and bases that nothing implements.
fn unimplemented(universe: &Universe, ty: Type) -> Vec<Finding> {
    let is_abstract = |ty: &Type| universe.type_flags(*ty).contains(TypeFlags::ABSTRACT);
    if is_abstract(&ty) || universe.type_flags(ty).contains(TypeFlags::IMPORT) {
        return Vec::new();
    }
    // A concrete base answers for all that it inherits.
    let concrete_base = universe.ancestry(ty).skip(1).find(|base| !is_abstract(base));
    let inherited = concrete_base.map_or(&[][..], |base| universe.interfaces(base));
    let interfaces = universe.interfaces(ty).iter().copied().skip(inherited.len());
    let bases = universe.ancestry(ty).skip(1).take_while(is_abstract);
    let is_left_open = |&&method: &&Method| {
        universe.method(method).is_abstract()
            && universe.resolve_virtual(ty, method).is_none()
            && missing::in_signature(universe, method).is_none()
    };
    let methods = interfaces.chain(bases).flat_map(|owner| universe.methods(owner));
    methods.filter(is_left_open).map(|&method| not_implemented(universe, ty, method)).collect()
}

fn not_implemented(universe: &Universe, ty: Type, method: Method) -> Finding {
    // An interface from another assembly may differ at run time, and reference assemblies leave
    // out private implementations.
    let module_of = |ty| universe.definition_of(ty).map(|found| universe.definition(found).module);
    let is_all_here = module_of(universe.method(method).owner) == module_of(ty);
    let verdict = if is_all_here { Verdict::Refused } else { Verdict::Unknown };
    let message = format!("the type does not implement `{}`", universe.describe_method(method));
    Finding::new(verdict, Code::InterfaceMethodNotImplemented, None, message)
}
