//! The rules for declarations that have nothing to do with inheritance.

use super::members::SourceType;
use crate::symbols::{
    Access, FieldDef, MemberDef, MethodDef, MethodKind, Modifiers, Type, TypeCategory, TypeDef,
    Variance, error,
};
use crate::typing::collection_element;

type Fault = Option<(&'static str, String)>;

/// Operators that only come in pairs.
const PAIRS: [[&str; 2]; 4] = [
    ["op_Equality", "op_Inequality"],
    ["op_LessThan", "op_GreaterThan"],
    ["op_LessThanOrEqual", "op_GreaterThanOrEqual"],
    ["op_True", "op_False"],
];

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
    let mut extended = def.supertypes().interfaces.iter();
    if let Some(param) = extended.find_map(|&base| super::variance::misused(base, Variance::Out)) {
        symbols.error(
            "CS1961",
            ty.members.span,
            format!("a base uses `{}` against its variance", param.name),
        );
    }
    for &member in def.members().all {
        let Some(span) = member.span() else { continue };
        check_duplicate(member);
        let fault = match member {
            MemberDef::Field(field) => field_fault(field),
            MemberDef::Method(method) => method_fault(method),
            MemberDef::Property(_) | MemberDef::Event(_) => None,
        };
        if let Some((code, message)) = fault.or_else(|| exposure_fault(ty, member)) {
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

fn check_duplicate<'a>(member: MemberDef<'a>) {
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
    let mut earlier =
        owner.members().named(member.lookup_name()).iter().take_while(|&&other| other != member);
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

fn field_fault<'a>(field: &'a FieldDef<'a>) -> Fault {
    let (owner, ty) = (field.owner, field.ty());
    let is_part = !field.is_static();
    Some(if is_part && owner.is_interface() {
        ("CS0525", "an interface cannot have instance fields".to_owned())
    } else if ty.is_ref_struct() && !(is_part && owner.modifiers.contains(Modifiers::REF)) {
        ("CS8345", format!("only a `ref struct` can hold `{ty}`"))
    } else if is_part
        && owner.modifiers.contains(Modifiers::READONLY)
        && !field.has(Modifiers::READONLY)
    {
        (
            "CS8340",
            format!("`{}` is a `readonly` struct, so this must be read-only too", owner.ty()),
        )
    } else if is_part
        && owner.is_value_type()
        && !field.ref_kind().is_ref()
        && contains(ty, owner, &mut Vec::new())
    {
        ("CS0523", format!("this field makes the struct `{}` contain itself", owner.ty()))
    } else {
        return None;
    })
}

fn contains<'a>(ty: Type<'a>, sought: &'a TypeDef<'a>, seen: &mut Vec<Type<'a>>) -> bool {
    /// More types than any struct is made of; generic ones can go on for ever.
    const MAX_TYPES: usize = 256;
    let is_open = |def: &&TypeDef<'a>| {
        def.category == TypeCategory::Struct && (def.is_source() || !def.type_params.is_empty())
    };
    let Some(def) =
        ty.def().filter(is_open).filter(|_| !seen.contains(&ty) && seen.len() < MAX_TYPES)
    else {
        return false;
    };
    seen.push(ty);
    def == sought
        || def
            .instance_fields()
            .any(|field| !field.ref_kind().is_ref() && contains(ty.apply(field.ty()), sought, seen))
}

fn method_fault<'a>(method: &'a MethodDef<'a>) -> Fault {
    let (owner, params) = (method.owner, method.params());
    let no_collection = params.iter().find(|param| {
        param.is_params && !param.ty.is_error() && collection_element(param.ty).is_none()
    });
    let misused = super::variance::misused_in(method).filter(|_| !method.is_static());
    Some(if let Some(param) = misused {
        ("CS1961", format!("this uses `{}` against its variance", param.name))
    } else if let Some(param) = no_collection {
        (
            "CS0225",
            format!("a `params` parameter must be a collection, and `{}` is not one", param.ty),
        )
    } else if method.kind == MethodKind::Constructor && method.is_static() && !params.is_empty() {
        ("CS0132", "a static constructor takes no parameters".to_owned())
    } else if method.kind == MethodKind::Constructor && !method.is_static() && owner.is_interface()
    {
        ("CS0526", "an interface cannot have constructors".to_owned())
    } else if method.kind == MethodKind::Operator
        && !method.name.contains('.')
        && !owner.is_interface()
    {
        return operator_fault(method);
    } else {
        return None;
    })
}

fn operator_fault<'a>(def: &'a MethodDef<'a>) -> Fault {
    let (method, own) = (def.as_declared(), def.owner.ty());
    let is_conversion = def.name.ends_with("Implicit") || def.name.ends_with("Explicit");
    let mut types = method.param_types().chain(is_conversion.then(|| method.result()));
    let partner = PAIRS
        .iter()
        .find_map(|pair| Some(pair[1 - pair.iter().position(|&name| name == def.name)?]));
    Some(if !def.is_static() || def.access != Access::Public {
        ("CS0558", "an operator must be `public static`".to_owned())
    } else if !types.any(|ty| ty == own || ty.without_nullable() == own || ty.is_error()) {
        ("CS0563", format!("an operator of `{own}` must take a `{own}`"))
    } else if partner
        .is_some_and(|name| !own.methods(name).any(|other| other.has_params_of(method)))
    {
        ("CS0216", "this operator must come with its opposite".to_owned())
    } else {
        return None;
    })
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
