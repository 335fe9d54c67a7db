//! Overrides, and which method stands for each of an interface's.

use ilkit_diagnostic::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::members::SourceType;
use crate::bound::{Body, Generated};
use crate::symbols::{
    Access, ConstraintFlags, Constraints, INDEXER, MemberDef, Method, MethodDef, MethodKind,
    Modifiers, Origin, Param, Signature, Type, TypeDef, TypeParam, error,
};
use crate::typing::is_reference_or_identity;

/// The member that a method is or is an accessor of.
fn as_written<'a>(def: &'a MethodDef<'a>) -> MemberDef<'a> {
    let has_it = |member: &&MemberDef<'a>| match member {
        MemberDef::Property(property) => property.accessors().any(|accessor| accessor == def),
        MemberDef::Event(event) => event.adder == def || event.remover == def,
        MemberDef::Field(_) | MemberDef::Method(_) => false,
    };
    let (interface, accessor) = def.name.split_at(def.name.rfind('.').map_or(0, |dot| dot + 1));
    let name = format!("{interface}{}", accessor.split_once('_').unwrap_or_default().1);
    let mut namesakes =
        [&name, INDEXER].into_iter().flat_map(|name| def.owner.members().named(name));
    namesakes.find(has_it).copied().unwrap_or(MemberDef::Method(def))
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
    one.has_params_of(other)
        && is_passed_alike(one, other)
        && has_same_result(one, other)
        && one.def.is_static() == other.def.is_static()
        && one.def.signature().is_init == other.def.signature().is_init
}

/// Overloads cannot differ just in `ref`, `in` and `out`, but what stands for a method must agree in them.
fn is_passed_alike<'a>(one: Method<'a>, other: Method<'a>) -> bool {
    let mut pairs = one.def.params().iter().zip(other.def.params());
    pairs.all(|(own, others)| {
        own.ref_kind == others.ref_kind
            || own.ref_kind.is_readonly() && others.ref_kind.is_readonly()
    })
}

fn has_same_constraints<'a>(one: Method<'a>, other: Method<'a>) -> bool {
    let other = one.aligned(other);
    one.def.type_params().iter().zip(other.def.type_params()).all(|(own, others)| {
        let (own, others) = (own.constraints.get(), others.constraints.get());
        let is_shared =
            |&ty: &Type<'a>| others.types.iter().any(|&bound| other.apply(bound) == one.apply(ty));
        (own.flags - ConstraintFlags::ALLOWS_REF_STRUCT)
            == (others.flags - ConstraintFlags::ALLOWS_REF_STRUCT)
            && own.types.iter().all(is_shared)
    })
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
            .methods_like(name, def.as_declared())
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
    let mut seen = FxHashSet::default();
    let mut explicit = Explicit::default();
    for &listed in def.supertypes().interfaces {
        for interface in [listed].into_iter().chain(listed.interfaces()) {
            if seen.insert(interface) {
                check_interface(ty, interface, listed, &mut explicit);
            }
        }
    }
}

fn check_override<'a>(def: &'a MethodDef<'a>) {
    let own = def.as_declared();
    let Some(base) = own.overridden().filter(|&base| is_passed_alike(own, base)) else {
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
    } else if def.signature().is_init != base.def.signature().is_init {
        ("CS8853", format!("must be `init` if and only if `{base}` is"))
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
                .flat_map(|ty| ty.methods_like(method.def.name, method));
            let stands_for_it = |own: Method<'a>| {
                let mut overridden =
                    std::iter::successors(own.overridden(), |base| base.overridden());
                overridden.any(|base| base.def == method.def)
            };
            if !nearer.any(stands_for_it) {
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

fn check_interface<'a>(
    ty: &SourceType<'a>,
    interface: Type<'a>,
    listed: Type<'a>,
    explicit: &mut Explicit<'a>,
) {
    let def = ty.def();
    // A private one stands for a method of another interface.
    let is_slot = |method: &&MethodDef<'a>| method.is_virtual() && method.access != Access::Private;
    let methods = interface.def().into_iter().flat_map(TypeDef::methods).filter(is_slot);
    for wanted in methods.map(|method| method.on(interface)) {
        let Err((code, reason)) = implement(ty, wanted, explicit) else { continue };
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

/// What each type that has been asked about implements explicitly, and whether with a body.
#[derive(Default)]
struct Explicit<'a>(FxHashMap<Type<'a>, FxHashMap<Method<'a>, bool>>);

/// What a type's interfaces have for a method that it does not implement itself.
enum DefaultBody<'a> {
    Missing,
    One,
    /// Neither of these interfaces extends the other.
    Rivals([Type<'a>; 2]),
}

impl<'a> Explicit<'a> {
    /// If `holder`, which is in the source, has a member for `wanted`: whether that has a body.
    fn body_in(&mut self, holder: Type<'a>, wanted: Method<'a>) -> Option<bool> {
        let def = holder.def()?;
        let implemented = self.0.entry(holder).or_insert_with(|| {
            let members = def.methods().flat_map(|method| {
                let overridden = method.explicitly_overrides.get().iter();
                overridden.map(move |other| {
                    (other.def.on(holder.apply(other.owner)), !method.is_abstract())
                })
            });
            members.collect()
        });
        implemented.get(&wanted).copied()
    }

    fn has(&mut self, holder: Type<'a>, wanted: Method<'a>) -> bool {
        match holder.def() {
            Some(def) if !def.is_source() => holder.interfaces().contains(&wanted.owner),
            _ => self.body_in(holder, wanted) == Some(true),
        }
    }

    fn default_body(&mut self, ty: Type<'a>, wanted: Method<'a>) -> DefaultBody<'a> {
        let mut overriders = Vec::new();
        for interface in ty.interfaces() {
            match interface.def().map(|def| def.origin) {
                Some(Origin::Imported(assembly, id))
                    if assembly.overrides_by_name(id, wanted.def.name) =>
                {
                    return DefaultBody::One;
                }
                Some(Origin::Imported(..)) => {}
                _ => overriders.extend(self.body_in(interface, wanted).map(|it| (interface, it))),
            }
        }
        let extended: FxHashSet<_> =
            overriders.iter().flat_map(|(it, _)| it.interfaces()).collect();
        overriders.retain(|(interface, _)| !extended.contains(interface));
        match overriders[..] {
            [] if wanted.def.is_abstract() => DefaultBody::Missing,
            [(_, false)] => DefaultBody::Missing,
            [] | [(_, true)] => DefaultBody::One,
            [(one, _), (other, _), ..] => DefaultBody::Rivals([one, other]),
        }
    }
}

/// Finds the method that stands for an interface's, and readies it for that.
fn implement<'a>(
    ty: &SourceType<'a>,
    wanted: Method<'a>,
    explicit: &mut Explicit<'a>,
) -> Result<(), (&'static str, String)> {
    let (def, mut fault) = (ty.def(), ("CS0535", String::new()));
    for holder in def.ty().and_bases() {
        if explicit.has(holder, wanted) {
            return Ok(());
        }
        for own in
            holder.methods_like(wanted.def.name, wanted).filter(|&own| is_passed_alike(own, wanted))
        {
            fault = if own.def.access != Access::Public {
                ("CS0737", format!(": `{own}` is not public"))
            } else if own.def.is_static() != wanted.def.is_static() {
                ("CS0736", format!(": just one of it and `{own}` is static"))
            } else if !has_same_result(own, wanted) {
                ("CS0738", format!(": `{own}` does not return `{}`", wanted.result()))
            } else if own.def.signature().is_init != wanted.def.signature().is_init {
                ("CS8854", format!(": just one of it and `{own}` is `init`"))
            } else if !has_same_constraints(own, wanted) {
                ("CS0425", format!(": `{own}` has other constraints"))
            } else if own.def.is_static() && own.def.owner == def {
                add_explicit_override(own.def, wanted);
                return Ok(());
            } else if own.def.is_virtual() || own.def.owner.is_source() && !own.def.is_static() {
                own.def.implements_interface.set(true);
                return Ok(());
            } else if def.ty().is_ref_struct() && !own.def.is_static() {
                ("CS0535", format!(": `{own}` needs an object, and a `ref struct` cannot be boxed"))
            } else {
                add_forwarder(ty, wanted, own);
                return Ok(());
            };
        }
    }
    match explicit.default_body(def.ty(), wanted) {
        DefaultBody::One if def.ty().is_ref_struct() && !wanted.def.is_static() => {
            Err(("CS9245", ": a `ref struct` cannot use the interface's own body".to_owned()))
        }
        DefaultBody::One => Ok(()),
        DefaultBody::Rivals([one, other]) => Err((
            "CS8705",
            format!(": neither that of `{one}` nor that of `{other}` is the most specific"),
        )),
        DefaultBody::Missing => Err(fault),
    }
}

/// To .NET, an inherited method that is static, or another assembly's and not virtual, implements nothing.
fn add_forwarder<'a>(ty: &SourceType<'a>, wanted: Method<'a>, inherited: Method<'a>) {
    let (symbols, declared) = (ty.def().symbols, *wanted.def.signature());
    let type_params = symbols.collect(declared.type_params.iter().map(|param| {
        let fresh = TypeParam::new(symbols, param.name, param.position);
        symbols.alloc(TypeParam { is_of_method: true, ..fresh })
    }));
    let type_args: Vec<_> = type_params.iter().map(|param| param.ty()).collect();
    let applied = wanted.with_type_args(&type_args);
    let params = symbols.collect(declared.params.iter().map(|param| Param {
        ref_kind: param.ref_kind,
        ..Param::new(param.name, applied.apply(param.ty))
    }));
    let signature = Signature { type_params, params, result: applied.result(), ..declared };

    let name = symbols.text(&format!("{}.{}", wanted.owner, wanted.def.name).replace(' ', ""));
    let header = ty.members.header(name, Access::Private, wanted.def.modifiers & Modifiers::STATIC);
    let def =
        symbols.alloc(MethodDef::new(header, MethodKind::Ordinary, ty.members.span, signature));
    add_explicit_override(def, wanted);
    inherit_constraints(def, wanted);

    let mut program = ty.compilation.program.borrow_mut();
    let body = Generated::Forward(inherited.with_type_args(&type_args));
    program.bodies.insert(def, Body::Generated(body));
    program.forwarders.push(def);
}
