//! Who may use what.

use crate::symbols::{Access, Type, TypeDef};

/// Whether code in `from` may use a member of `owner`. `through` is the type of the instance that
/// it is reached by, which matters for a protected one.
pub(crate) fn is_accessible<'a>(
    access: Access,
    owner: &'a TypeDef<'a>,
    from: Option<&'a TypeDef<'a>>,
    through: Option<Type<'a>>,
) -> bool {
    let mut around = from.into_iter().flat_map(TypeDef::and_enclosing);
    match access {
        Access::Public | Access::Internal | Access::ProtectedInternal => true,
        Access::Private => owner.is_source() && around.any(|def| def == owner),
        Access::Protected | Access::PrivateProtected => around.any(|def| {
            let is_own_kind = |instance: Type<'a>| {
                instance.and_bases().filter_map(Type::def).any(|class| class.derives_from(def))
            };
            def == owner || def.derives_from(owner) && through.is_none_or(is_own_kind)
        }),
    }
}
