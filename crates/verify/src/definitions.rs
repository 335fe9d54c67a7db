//! The rules that a type must meet to load (ECMA-335 II.10, II.12).
//!
//! .NET applies them only to the types that a run uses, so they never stop a program from being
//! assembled: under [`Rules::Runtime`] they are only warned of.

use ilkit_metadata::flags::{MethodFlags, TypeFlags};
use ilkit_types::{Definition, Member, Method, ModuleId, Override, Type, Universe, Unresolved};
use rustc_hash::FxHashSet;

use crate::{Code, Finding, Rules, Verdict, members, missing};

/// Checks the definition of a type against the rules for loading it.
pub fn check_definition(universe: &Universe, definition: Definition, rules: Rules) -> Vec<Finding> {
    let ty = universe.open_type(definition);
    let mut findings = Vec::new();
    match universe.missing_for(ty) {
        Some(missing) => findings.push(missing::of_type(universe, missing)),
        None => {
            findings.extend(bad_base(universe, ty));
            findings.extend(bad_interface(universe, ty));
            if rules != Rules::Runtime && findings.is_empty() {
                let module = universe.definition(definition).module;
                let overrides = universe.explicit_overrides(definition);
                findings.extend(overrides.filter_map(|found| {
                    Some(bad_override(universe, module, found)?.in_row(found.id))
                }));
                findings.extend(unimplemented(universe, ty));
                findings.extend(members::check(universe, ty));
            }
        }
    }
    if rules == Rules::Runtime {
        findings
            .iter_mut()
            .for_each(|finding| finding.verdict = finding.verdict.min(Verdict::Unknown));
    }
    findings
}

/// Checks that a method is one that .NET can start a program with.
pub fn check_entry_point(universe: &Universe, main: Method) -> Option<Finding> {
    let signature = universe.signature(main);
    let can_start = !signature.has_this
        && signature.generic_arity == 0
        && !universe.is_open(universe.method(main).owner)
        && [&[][..], &[universe.vector_of(Type::STRING)]].contains(&&signature.parameters[..])
        && [Type::VOID, Type::INT32, Type::UINT32].contains(&signature.returns);
    (!can_start).then(|| {
        let message = format!(
            "the entry point `{}` must be static and not generic, take `string[]` or nothing, \
             and return `void`, `int32` or `uint32`",
            universe.describe_method(main)
        );
        Finding::new(Verdict::Refused, Code::InvalidEntryPoint, None, message)
    })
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

fn bad_interface(universe: &Universe, ty: Type) -> Option<Finding> {
    let mut seen = FxHashSet::default();
    let is_bad = |&listed: &Type| !universe.is_interface(listed) || !seen.insert(listed);
    let listed = universe.listed_interfaces(ty).into_iter().find(is_bad)?;
    let (verdict, code, fault) = match universe.is_interface(listed) {
        true => (Verdict::Tolerated, Code::InterfaceImplHasDuplicate, " twice"),
        false => (Verdict::Refused, Code::InvalidBaseType, ", which is no interface"),
    };
    let message = format!("the type implements `{}`{fault}", universe.type_name(listed));
    Some(Finding::new(verdict, code, None, message))
}

fn bad_override(
    universe: &Universe,
    module: ModuleId,
    Override { declaration, body, .. }: Override,
) -> Option<Finding> {
    let overridden = universe.method(declaration);
    let overriding = universe.method(body);
    if let Some(lost) =
        [declaration, body].into_iter().find(|&found| universe.method(found).is_missing())
    {
        let finding =
            missing::of_member(universe, module, universe.method(lost).owner, Member::Method(lost));
        // One that another assembly lacks does not matter until it is called.
        return Some(finding).filter(|finding| finding.verdict == Verdict::Refused);
    }
    let (code, fault) = if overridden.is_static() != overriding.is_static() {
        (Code::MethodImplStaticMismatch, "only one of them is static")
    } else if !overriding.is_static() && !overriding.is_virtual() {
        (Code::MethodImplBodyNotVirtual, "it is not virtual")
    } else if !overridden.is_virtual() {
        (Code::InvalidMethod, "that is not virtual")
    } else if !fits(universe, body, declaration) && missing::in_signature(universe, body).is_none()
    {
        (Code::InterfaceMethodNotImplemented, "their signatures differ")
    } else {
        return None;
    };
    let [body, declaration] = [body, declaration].map(|method| universe.describe_method(method));
    let message = format!("`{body}` cannot override `{declaration}`: {fault}");
    Some(Finding::new(Verdict::Refused, code, None, message))
}

/// The result may be narrower, if it is an object.
fn fits(universe: &Universe, body: Method, declaration: Method) -> bool {
    let own = universe.signature(body);
    let wanted = universe.signature(declaration);
    let is_narrower = || {
        !universe.is_value_type(own.returns)
            && universe.is_castable_in(body, own.returns, wanted.returns)
    };
    own.parameters == wanted.parameters
        && (own.returns == wanted.returns
            || is_narrower()
            || universe.missing_for(own.returns).is_some())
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
        // One that is also final only serves to make another abstract again.
        universe
            .method(method)
            .flags
            .is(MethodFlags::ABSTRACT | MethodFlags::FINAL, MethodFlags::ABSTRACT)
            && universe.resolve_virtual(ty, method).is_none()
            && universe.why_unresolved(ty, method) == Unresolved::Unimplemented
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
