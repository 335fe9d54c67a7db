//! Modifiers as the flags of metadata.

use ilkit_metadata::flags::{FieldFlags, GenericParamFlags, MethodFlags, ParamFlags, TypeFlags};

use crate::symbols::{
    Access, ConstraintFlags, FieldDef, Known, MethodDef, MethodKind, Modifiers, Param, RefKind,
    TypeCategory, TypeDef, TypeParam, Variance,
};

pub(super) fn of_type(def: &TypeDef<'_>) -> TypeFlags {
    let mut flags = match (def.enclosing, def.access) {
        (None, Access::Public) => TypeFlags::PUBLIC,
        (None, _) => TypeFlags::NOT_PUBLIC,
        (_, Access::Private) => TypeFlags::NESTED_PRIVATE,
        (_, Access::PrivateProtected) => TypeFlags::NESTED_FAMILY_AND_ASSEMBLY,
        (_, Access::Protected) => TypeFlags::NESTED_FAMILY,
        (_, Access::Internal) => TypeFlags::NESTED_ASSEMBLY,
        (_, Access::ProtectedInternal) => TypeFlags::NESTED_FAMILY_OR_ASSEMBLY,
        (_, Access::Public) => TypeFlags::NESTED_PUBLIC,
    };
    flags.set(TypeFlags::INTERFACE, def.is_interface());
    flags.set(TypeFlags::ABSTRACT, def.is_abstract());
    flags.set(TypeFlags::SEALED, def.is_sealed());
    flags.set(TypeFlags::SEQUENTIAL_LAYOUT, def.category == TypeCategory::Struct);
    flags
}

/// Fields and methods number their accesses alike.
fn access_bits(access: Access) -> u16 {
    let flags = match access {
        Access::Private => MethodFlags::PRIVATE,
        Access::PrivateProtected => MethodFlags::FAMILY_AND_ASSEMBLY,
        Access::Protected => MethodFlags::FAMILY,
        Access::Internal => MethodFlags::ASSEMBLY,
        Access::ProtectedInternal => MethodFlags::FAMILY_OR_ASSEMBLY,
        Access::Public => MethodFlags::PUBLIC,
    };
    flags.bits()
}

pub(super) fn of_field(def: &FieldDef<'_>) -> FieldFlags {
    let mut flags = FieldFlags::from_bits_retain(access_bits(def.access));
    // Metadata has no decimal constants.
    let is_literal = def.has(Modifiers::CONST) && !def.ty().is(Known::Decimal);
    flags.set(FieldFlags::STATIC, def.is_static());
    flags.set(FieldFlags::LITERAL | FieldFlags::HAS_DEFAULT, is_literal);
    flags
        .set(FieldFlags::INIT_ONLY, !is_literal && def.has(Modifiers::READONLY | Modifiers::CONST));
    flags
}

pub(super) fn is_virtual_in_metadata(def: &MethodDef<'_>) -> bool {
    let fills_a_slot = def.implements_interface.get() || !def.explicitly_overrides.get().is_empty();
    let is_invoke =
        def.owner.category == TypeCategory::Delegate && def.kind != MethodKind::Constructor;
    def.is_virtual() || is_invoke || fills_a_slot && !def.is_static()
}

/// Such an override has a slot of its own, and names the method that it overrides.
pub(super) fn has_narrower_result(def: &MethodDef<'_>) -> bool {
    let names_a_class =
        def.explicitly_overrides.get().iter().any(|other| !other.owner.is_interface());
    def.is_override() && def.kind != MethodKind::Finalizer && names_a_class
}

pub(super) fn of_method(def: &MethodDef<'_>) -> MethodFlags {
    let mut flags =
        MethodFlags::from_bits_retain(access_bits(def.access)) | MethodFlags::HIDE_BY_SIG;
    flags.set(MethodFlags::STATIC, def.is_static());
    flags.set(MethodFlags::ABSTRACT, def.is_abstract());
    flags |= match def.kind {
        MethodKind::Constructor => MethodFlags::SPECIAL_NAME | MethodFlags::RT_SPECIAL_NAME,
        MethodKind::Operator | MethodKind::Accessor => MethodFlags::SPECIAL_NAME,
        MethodKind::Finalizer => MethodFlags::VIRTUAL,
        _ => MethodFlags::empty(),
    };
    if is_virtual_in_metadata(def) {
        let is_finalizer =
            def.kind == MethodKind::Finalizer && def.owner.known != Some(Known::Object);
        let overrides = is_finalizer || def.is_override() && !has_narrower_result(def);
        let is_explicit_in_interface =
            def.owner.is_interface() && !def.explicitly_overrides.get().is_empty();
        let may_be_overridden = def.is_virtual()
            || def.kind == MethodKind::Finalizer
            || def.owner.category == TypeCategory::Delegate;
        flags |= MethodFlags::VIRTUAL;
        flags.set(
            MethodFlags::NEW_SLOT,
            !overrides && !def.is_static() && !is_explicit_in_interface,
        );
        flags.set(
            MethodFlags::FINAL,
            def.has(Modifiers::SEALED) || !may_be_overridden || is_explicit_in_interface,
        );
    }
    flags
}

pub(super) fn of_param(param: &Param<'_>) -> ParamFlags {
    let mut flags = match param.ref_kind {
        RefKind::Out => ParamFlags::OUT,
        RefKind::In | RefKind::RefReadonly => ParamFlags::IN,
        RefKind::None | RefKind::Ref => ParamFlags::empty(),
    };
    flags.set(ParamFlags::OPTIONAL, param.is_optional);
    flags
}

pub(super) fn of_type_param(param: &TypeParam<'_>, may_vary: bool) -> GenericParamFlags {
    let mut flags = match param.variance {
        Variance::Out if may_vary => GenericParamFlags::COVARIANT,
        Variance::In if may_vary => GenericParamFlags::CONTRAVARIANT,
        _ => GenericParamFlags::empty(),
    };
    let is_struct = param.has(ConstraintFlags::STRUCT);
    flags.set(GenericParamFlags::REFERENCE_TYPE, param.has(ConstraintFlags::CLASS));
    flags.set(GenericParamFlags::VALUE_TYPE, is_struct);
    flags.set(GenericParamFlags::DEFAULT_CONSTRUCTOR, is_struct || param.has(ConstraintFlags::NEW));
    flags.set(GenericParamFlags::ALLOWS_BYREF_LIKE, param.has(ConstraintFlags::ALLOWS_REF_STRUCT));
    flags
}
