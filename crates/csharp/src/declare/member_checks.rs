//! The rules that each kind of member has to itself.

use crate::symbols::{
    Access, FieldDef, Known, MemberDef, MethodDef, MethodKind, Modifiers, PropertyDef, RefKind,
    Type, TypeCategory, TypeDef, Variance,
};
use crate::typing::collection_element;

/// Roslyn's number, and a message.
pub(super) type Fault = Option<(&'static str, String)>;

/// Operators that only come in pairs.
const PAIRS: [[&str; 2]; 4] = [
    ["op_Equality", "op_Inequality"],
    ["op_LessThan", "op_GreaterThan"],
    ["op_LessThanOrEqual", "op_GreaterThanOrEqual"],
    ["op_True", "op_False"],
];

pub(super) fn member_fault(member: MemberDef<'_>) -> Fault {
    match member {
        MemberDef::Field(field) => field_fault(field),
        MemberDef::Method(method) => method_fault(method),
        MemberDef::Property(property) => property_fault(property),
        MemberDef::Event(_) => None,
    }
}

fn field_fault<'a>(field: &'a FieldDef<'a>) -> Fault {
    let (owner, ty) = (field.owner, field.ty());
    let is_part = !field.is_static();
    let size = ty.known().and_then(Known::primitive).and_then(|primitive| primitive.fixed_size());
    let is_small = ty.underlying().known().is_some_and(|known| {
        known.primitive().is_some() && known.size().is_none_or(|size| size <= 4)
    });
    let fits_a_word = is_small || ty.is_reference_type() || ty.is_pointer();
    Some(if is_part && owner.is_interface() {
        ("CS0525", "an interface cannot have instance fields".to_owned())
    } else if field.ref_kind().is_ref() && !(is_part && owner.modifiers.contains(Modifiers::REF)) {
        ("CS9059", "only an instance field of a `ref struct` can be a reference".to_owned())
    } else if field.has(Modifiers::FIXED) && !(is_part && owner.is_value_type()) {
        ("CS1642", "only an instance field of a struct can be a fixed-size buffer".to_owned())
    } else if field.has(Modifiers::FIXED) && size.is_none() && !ty.is_error() {
        ("CS1663", format!("a fixed-size buffer cannot hold `{ty}`"))
    } else if field.is_volatile() && !fits_a_word {
        ("CS0677", format!("a field of type `{ty}` cannot be `volatile`"))
    } else if is_part && owner.is_record && ty.is_pointer() {
        ("CS8908", "a record cannot hold a pointer".to_owned())
    } else if owner.category == TypeCategory::Enum && field.name == "value__" {
        ("CS0076", "the name `value__` is reserved in an enum".to_owned())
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
    } else if method.kind == MethodKind::Constructor && !method.is_static() && owner.is_static() {
        ("CS0710", "a static class cannot have an instance constructor".to_owned())
    } else if method.kind == MethodKind::Finalizer
        && (owner.category != TypeCategory::Class || !params.is_empty())
    {
        ("CS0575", "only a class can have a finalizer, which takes no parameters".to_owned())
    } else if method.type_params().iter().any(|param| param.variance != Variance::None) {
        ("CS1960", "a method's type parameters cannot be `in` or `out`".to_owned())
    } else if method.kind == MethodKind::Operator && method.signature().result.is_void() {
        ("CS0590", "an operator must give a value".to_owned())
    } else if method.kind == MethodKind::Operator
        && params.iter().any(|param| matches!(param.ref_kind, RefKind::Ref | RefKind::Out))
    {
        ("CS0631", "an operator cannot take `ref` or `out` parameters".to_owned())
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
    } else if is_conversion {
        return conversion_fault(own, method.param_types().next()?, method.result());
    } else {
        return None;
    })
}

fn conversion_fault<'a>(own: Type<'a>, from: Type<'a>, to: Type<'a>) -> Fault {
    let other = if from.without_nullable() == own { to } else { from };
    Some(if from == to {
        ("CS0555", "a conversion must change the type".to_owned())
    } else if other.is_interface() {
        ("CS0552", "a conversion cannot be to or from an interface".to_owned())
    } else if other != own && own.derives_from(other) {
        ("CS0553", "a conversion cannot be to or from a base class".to_owned())
    } else {
        return None;
    })
}

fn property_fault(property: &PropertyDef<'_>) -> Fault {
    let is_private = |accessor: &MethodDef<'_>| accessor.access == Access::Private;
    let (code, message) = if property.ref_kind().is_ref() && property.backing_field.is_some() {
        ("CS8145", "an automatic property cannot return a reference")
    } else if property.ref_kind().is_ref() && property.setter.is_some() {
        ("CS8147", "a property that returns a reference cannot have a setter")
    } else if property.is_indexer && property.is_static() {
        ("CS0106", "an indexer cannot be static")
    } else if property.is_abstract()
        && property.access != Access::Private
        && property.accessors().any(is_private)
    {
        ("CS0442", "an abstract property cannot have a private accessor")
    } else {
        return None;
    };
    Some((code, message.to_owned()))
}
