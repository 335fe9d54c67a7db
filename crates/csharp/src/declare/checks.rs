//! The rules for declarations that have nothing to do with inheritance.

use rustc_hash::FxHashMap;

use super::member_checks::{Fault, member_fault};
use super::members::SourceType;
use crate::symbols::{Access, MemberDef, MethodKind, Type, TypeCategory, TypeDef, Variance, error};

pub(super) fn check_type(ty: &SourceType<'_>) {
    let (def, symbols) = (ty.def(), ty.symbols());
    if let Some(base) =
        def.supertypes().base.filter(|&base| is_less_open(base, Access::Public, def))
    {
        symbols.error(
            "CS0060",
            ty.members.span,
            format!("`{}` is more accessible than its base, `{base}`", def.ty()),
        );
    }
    let may_extend = def.is_static() && def.enclosing.is_none() && def.type_params.is_empty();
    if let Some(method) =
        def.methods().find(|method| method.signature().is_extension && !may_extend)
    {
        let message = format!(
            "`{}` is an extension method, so its class must be static, and neither nested nor generic",
            method.name
        );
        symbols.error("CS1106", ty.members.span, message);
    }
    if let Some((code, message)) = header_fault(def) {
        symbols.error(code, ty.members.span, message);
    }
    symbols.begin_task(ty.members.span);
    if let Some([one, other]) = super::unification::unifiable_interfaces(def) {
        let message = format!(
            "`{}` cannot have both `{one}` and `{other}`, which are the same for some type arguments",
            def.ty()
        );
        symbols.error("CS0695", ty.members.span, message);
    }
    let mut extended = def.supertypes().interfaces.iter();
    if let Some(param) = extended.find_map(|&base| super::variance::misused(base, Variance::Out)) {
        symbols.error(
            "CS1961",
            ty.members.span,
            format!("a base uses `{}` against its variance", param.name),
        );
    }
    let mut overloads = Overloads::default();
    for &member in def.members().all {
        let Some(span) = member.span() else { continue };
        symbols.begin_task(span);
        check_duplicate(member, &mut overloads);
        if let Some((code, message)) = member_fault(member).or_else(|| exposure_fault(ty, member)) {
            symbols.error(code, span, message);
        }
    }
    for source in &ty.methods {
        let primary = ty.compilation.primary_constructors.borrow().get(def).copied();
        let must_chain = source.def.kind == MethodKind::Constructor
            && !source.def.is_static()
            && primary.is_some_and(|primary| primary != source.def);
        let chains = source.initializer.is_some_and(|call| !call.is_base)
            || def.is_record && super::records::is_copy_constructor(source.def);
        if let Some(span) = source.def.origin.span().filter(|_| must_chain && !chains) {
            symbols.error(
                "CS8862",
                span,
                "this constructor must call the primary one, with `: this(…)`",
            );
        }
    }
}

fn header_fault<'a>(def: &'a TypeDef<'a>) -> Fault {
    let params = def.own_type_params();
    let may_vary = matches!(def.category, TypeCategory::Interface | TypeCategory::Delegate);
    let (code, message) = if def.category == TypeCategory::Enum && !params.is_empty() {
        ("CS7002", "an enum cannot have type parameters")
    } else if !may_vary && params.iter().any(|param| param.variance != Variance::None) {
        ("CS1960", "only an interface's or a delegate's type parameters can be `in` or `out`")
    } else {
        return None;
    };
    Some((code, message.to_owned()))
}

/// The members so far that share their name, by that and by those of their parameters' types that
/// are the same in any member.
type Overloads<'a> = FxHashMap<(&'a str, Vec<Option<Type<'a>>>), Vec<MemberDef<'a>>>;

/// The earlier members that might have the same signature.
fn note_overload<'o, 'a>(
    member: MemberDef<'a>,
    overloads: &'o mut Overloads<'a>,
) -> &'o [MemberDef<'a>] {
    let params = match member {
        MemberDef::Method(def) => def.params(),
        MemberDef::Property(def) => def.params(),
        MemberDef::Field(_) | MemberDef::Event(_) => return &[],
    };
    let types = params.iter().map(|param| Some(param.ty).filter(|ty| !ty.mentions_params()));
    let alike = overloads.entry((member.lookup_name(), types.collect())).or_default();
    alike.push(member);
    &alike[..alike.len() - 1]
}

fn check_duplicate<'a>(member: MemberDef<'a>, overloads: &mut Overloads<'a>) {
    let (owner, name) = (member.header().owner, member.header().name);
    let is_hidden = |member: MemberDef<'_>| match member {
        MemberDef::Field(field) => field.is_generated,
        MemberDef::Method(method) => method.kind == MethodKind::Accessor,
        MemberDef::Property(_) | MemberDef::Event(_) => false,
    };
    let Some(span) = member.span().filter(|_| !is_hidden(member)) else { return };
    let may_share_name = owner.category == TypeCategory::Enum
        || (owner.is_interface() && !member.header().is_static());
    if name == owner.name && !may_share_name {
        return owner.symbols.error(
            "CS0542",
            span,
            format!("a member cannot have the name of its type, `{name}`"),
        );
    }
    let clashes = |earlier: &&MemberDef<'a>| match (**earlier, member) {
        (MemberDef::Method(one), MemberDef::Method(other)) => {
            let (one, other) = (one.as_declared(), other.as_declared());
            let is_conversion = name.ends_with("Implicit") || name.ends_with("Explicit");
            one.has_params_of(other)
                && !one.param_types().any(Type::is_error)
                && !(is_conversion && one.result() != other.result())
        }
        (MemberDef::Property(one), MemberDef::Property(other)) => {
            one.as_declared().has_params_of(other.as_declared())
        }
        (earlier, _) => !is_hidden(earlier),
    };
    let namesakes = owner.members().named(member.lookup_name());
    let first =
        namesakes.iter().find(|&&other| !is_hidden(other)).filter(|&&first| first != member);
    let alike = if namesakes.len() > 1 { note_overload(member, overloads) } else { &[] };
    let mut earlier = first.into_iter().chain(alike);
    let nested = owner.nested().named(name).iter().find(|def| def.own_type_params().is_empty());
    let Some(other) =
        earlier.find(clashes).and_then(|other| other.span()).or_else(|| nested?.origin.span())
    else {
        return;
    };
    let code = if member.method().is_some() { "CS0111" } else { "CS0102" };
    let twice = error(code, span.max(other), format!("`{member}` is declared twice"));
    owner.symbols.report(twice.with_related(span.min(other), "first declared here"));
}

/// Whether code that can use a member of `owner` might not be able to name `ty`.
fn is_less_open<'a>(ty: Type<'a>, access: Access, owner: &'a TypeDef<'a>) -> bool {
    // How far out something can be seen: from other assemblies, in this one, or in one type.
    let reach = |access| match access {
        Access::Private => 0,
        Access::PrivateProtected | Access::Internal => 1,
        Access::Protected | Access::ProtectedInternal | Access::Public => 2,
    };
    let reach_of = |def: &'a TypeDef<'a>| def.and_enclosing().map(|def| reach(def.access)).min();
    ty.def().is_some_and(|def| {
        def.is_source() && reach_of(def) < reach_of(owner).min(Some(reach(access)))
    }) || ty.kind().parts().iter().any(|&part| is_less_open(part, access, owner))
}

/// A type in a member's signature that is less accessible than the member, or is an unsafe one.
fn exposure_fault<'a>(source: &SourceType<'a>, member: MemberDef<'a>) -> Fault {
    let header = member.header();
    let types: Vec<_> = match member {
        MemberDef::Field(field) => vec![("CS0052", field.ty())],
        MemberDef::Property(property) => vec![("CS0053", property.ty())],
        MemberDef::Event(event) => vec![("CS7025", event.ty())],
        MemberDef::Method(method) if method.kind == MethodKind::Accessor => return None,
        MemberDef::Method(method) => method
            .params()
            .iter()
            .map(|param| ("CS0051", param.ty))
            .chain([("CS0050", method.signature().result)])
            .collect(),
    };
    let is_generated = member.field().is_some_and(|field| field.is_generated);
    types.into_iter().find_map(|(code, ty)| {
        if ty.is_pointer() && !is_generated && !source.is_unsafe(header.modifiers) {
            return Some(("CS0214", "pointers can only be used in an `unsafe` context".to_owned()));
        }
        is_less_open(ty, header.access, header.owner).then(|| {
            (code, format!("`{member}` is more accessible than `{ty}`, which it mentions"))
        })
    })
}
