//! Overrides, and which method stands for each of an interface's.

use ilkit_diagnostic::Span;

use super::members::SourceType;
use crate::symbols::{
    Access, Constraints, MemberDef, Method, MethodDef, MethodKind, Modifiers, Type, TypeDef, error,
};
use crate::typing::is_reference_or_identity;

/// The member that a method is or is an accessor of.
fn as_written<'a>(def: &'a MethodDef<'a>) -> MemberDef<'a> {
    let has_it = |member: &&MemberDef<'a>| match member {
        MemberDef::Property(property) => property.accessors().any(|accessor| accessor == def),
        MemberDef::Event(event) => event.adder == def || event.remover == def,
        MemberDef::Field(_) | MemberDef::Method(_) => false,
    };
    def.owner.members().all.iter().find(has_it).copied().unwrap_or(MemberDef::Method(def))
}

fn report<'a>(def: &'a MethodDef<'a>, code: &'static str, fault: &str, other: Option<Method<'a>>) {
    let member = as_written(def);
    let Some(span) = member.span() else { return };
    let other = other.and_then(|other| as_written(other.def).span());
    let diagnostic = error(code, span, format!("`{member}` {fault}"));
    def.owner.symbols.report(
        other
            .into_iter()
            .fold(diagnostic, |error, span| error.with_related(span, "the one that it stands for")),
    );
}

fn has_same_signature<'a>(one: Method<'a>, other: Method<'a>) -> bool {
    one.has_params_of(other) && has_same_result(one, other)
}

fn has_same_result<'a>(one: Method<'a>, other: Method<'a>) -> bool {
    let (own, others) = (one.result(), one.aligned(other).result());
    (own == others || own.is_error())
        && one.def.signature().result_ref_kind == other.def.signature().result_ref_kind
}

/// An override or explicit implementation has the constraints of what it stands for.
fn inherit_constraints<'a>(def: &'a MethodDef<'a>, from: Method<'a>) {
    let from = def.as_declared().aligned(from);
    for (own, inherited) in def.type_params().iter().zip(from.def.type_params()) {
        let Constraints { flags, types } = inherited.constraints.get();
        own.constraints.set(Constraints {
            flags,
            types: def.owner.symbols.collect(types.iter().map(|&ty| from.apply(ty))),
        });
    }
}

fn add_explicit_override<'a>(def: &'a MethodDef<'a>, of: Method<'a>) {
    def.explicitly_overrides
        .update(|old| def.owner.symbols.collect(old.iter().copied().chain([of])));
}

pub(super) fn match_explicit_implementations(ty: &SourceType<'_>) {
    for &(def, interface) in ty.explicit.iter().filter(|(_, interface)| !interface.is_error()) {
        let name = def.name.rsplit('.').next().unwrap_or(def.name);
        let found = interface
            .methods(name)
            .find(|&other| has_same_signature(def.as_declared(), other) && other.def.is_virtual());
        match found {
            _ if !ty.def().ty().interfaces().contains(&interface) => {
                report(
                    def,
                    "CS0540",
                    &format!("is for `{interface}`, which its type does not implement"),
                    None,
                );
            }
            Some(method) => {
                add_explicit_override(def, method);
                inherit_constraints(def, method);
            }
            None => report(def, "CS0539", &format!("matches no member of `{interface}`"), None),
        }
    }
}

pub(super) fn check_inheritance(ty: &SourceType<'_>) {
    let def = ty.def();
    def.methods().filter(|method| method.is_override()).for_each(check_override);
    if !def.is_abstract() {
        check_abstract_members(def, ty.members.span);
    }
    if def.is_interface() {
        return;
    }
    let mut seen = Vec::new();
    for &listed in def.supertypes().interfaces {
        for interface in [listed].into_iter().chain(listed.interfaces()) {
            if !seen.contains(&interface) {
                seen.push(interface);
                check_interface(ty, interface, listed);
            }
        }
    }
}

fn check_override<'a>(def: &'a MethodDef<'a>) {
    let own = def.as_declared();
    let Some(base) = own.overridden() else {
        let has_wrong_type = own.param_types().any(Type::is_error);
        let is_of_property = def.kind == MethodKind::Accessor
            && as_written(def)
                .property()
                .is_some_and(|property| property.as_declared().overridden().is_some());
        let (code, fault) = if is_of_property {
            ("CS0546", "has an accessor that its base lacks, or another type")
        } else {
            ("CS0115", "overrides nothing")
        };
        if !has_wrong_type && def.kind != MethodKind::Finalizer {
            report(def, code, fault, None);
        }
        return;
    };
    inherit_constraints(def, base);
    let result = own.aligned(base).result();
    let (code, fault) = if !base.def.is_virtual() {
        (
            "CS0506",
            format!("cannot override `{base}`, which is not `virtual`, `abstract` or `override`"),
        )
    } else if base.def.has(Modifiers::SEALED) {
        ("CS0239", format!("cannot override `{base}`, which is sealed"))
    } else if def.access != base.def.access {
        ("CS0507", format!("must have the same access as `{base}`"))
    } else if has_same_result(own, base) {
        if def.kind == MethodKind::Finalizer {
            add_explicit_override(def, base.least_overridden());
        }
        return;
    } else if is_reference_or_identity(own.result(), result) {
        return add_explicit_override(def, base);
    } else {
        ("CS0508", format!("must return `{result}`, as `{base}` does"))
    };
    report(def, code, &fault, Some(base));
}

fn check_abstract_members<'a>(def: &'a TypeDef<'a>, span: Span) {
    let abstract_bases = def
        .ty()
        .and_bases()
        .skip(1)
        .take_while(|base| base.def().is_some_and(TypeDef::is_abstract));
    for base in abstract_bases {
        for method in base
            .def()
            .into_iter()
            .flat_map(TypeDef::methods)
            .filter(|method| method.is_abstract())
            .map(|method| method.on(base))
        {
            let mut nearer = def
                .ty()
                .and_bases()
                .take_while(|&ty| ty != base)
                .flat_map(|ty| ty.methods(method.def.name));
            if !nearer.any(|own| own.def.is_override() && own.has_params_of(method)) {
                let missing = error(
                    "CS0534",
                    span,
                    format!("`{}` must override `{method}`, which is abstract", def.ty()),
                );
                def.symbols.report(
                    method
                        .def
                        .origin
                        .span()
                        .into_iter()
                        .fold(missing, |error, span| error.with_related(span, "declared here")),
                );
            }
        }
    }
}

fn check_interface<'a>(ty: &SourceType<'a>, interface: Type<'a>, listed: Type<'a>) {
    let def = ty.def();
    let methods =
        interface.def().into_iter().flat_map(TypeDef::methods).filter(|method| method.is_virtual());
    for wanted in methods.map(|method| method.on(interface)) {
        let Err((code, reason)) = implement(def, wanted) else { continue };
        let written = ty
            .compilation
            .parts_of(def)
            .into_iter()
            .flat_map(|part| part.decl.bases.iter().map(|base| base.span));
        let span = written.into_iter().find(|&span| {
            listed.def().is_some_and(|own| ty.compilation.source_text(span).contains(own.name))
        });
        def.symbols.error(
            code,
            span.unwrap_or(ty.members.span),
            format!("`{}` does not implement `{wanted}`{reason}", def.ty()),
        );
    }
}

fn implements_explicitly<'a>(holder: Type<'a>, wanted: Method<'a>) -> bool {
    let Some(def) = holder.def() else { return false };
    if !def.is_source() {
        return !def.is_interface() && holder.interfaces().contains(&wanted.owner);
    }
    let mut overridden = def
        .methods()
        .filter(|method| !method.is_abstract())
        .flat_map(|method| method.explicitly_overrides.get());
    overridden.any(|other| other.def == wanted.def && holder.apply(other.owner) == wanted.owner)
}

/// Finds the method that stands for an interface's, and readies it for that.
fn implement<'a>(def: &'a TypeDef<'a>, wanted: Method<'a>) -> Result<(), (&'static str, String)> {
    let mut fault = ("CS0535", String::new());
    for holder in def.ty().and_bases() {
        if implements_explicitly(holder, wanted) {
            return Ok(());
        }
        for own in holder.methods(wanted.def.name).filter(|own| own.has_params_of(wanted)) {
            fault = if own.def.access != Access::Public {
                ("CS0737", format!(": `{own}` is not public"))
            } else if own.def.is_static() != wanted.def.is_static() {
                ("CS0736", format!(": just one of it and `{own}` is static"))
            } else if !has_same_result(own, wanted) {
                ("CS0738", format!(": `{own}` does not return `{}`", wanted.result()))
            } else if own.def.is_static() && own.def.owner == def {
                add_explicit_override(own.def, wanted);
                return Ok(());
            } else if own.def.is_virtual() || own.def.owner.is_source() && !own.def.is_static() {
                own.def.implements_interface.set(true);
                return Ok(());
            } else {
                ("CS0535", format!(": using the inherited `{own}` for that is not supported"))
            };
        }
    }
    let has_default = !wanted.def.is_abstract()
        || def.ty().interfaces().into_iter().any(|other| provides_default(other, wanted));
    if has_default { Ok(()) } else { Err(fault) }
}

/// Whether an interface gives a body to a method of one that it extends.
fn provides_default<'a>(interface: Type<'a>, wanted: Method<'a>) -> bool {
    match interface.def().map(|def| def.origin) {
        Some(crate::symbols::Origin::Imported(assembly, id)) => {
            assembly.overrides_by_name(id, wanted.def.name)
        }
        _ => implements_explicitly(interface, wanted),
    }
}
