//! What a collection holds.

use crate::symbols::{Access, Known, Mark, Type};

/// Whether it is one of the generic interfaces that arrays implement.
pub(crate) fn is_array_interface(ty: Type<'_>) -> bool {
    use Known::*;
    matches!(
        ty.known(),
        Some(IEnumerableOf | ICollectionOf | IListOf | IReadOnlyCollectionOf | IReadOnlyListOf)
    )
}

/// The elements of a type that `[a, b]` or `params` can make.
pub(crate) fn collection_element(ty: Type<'_>) -> Option<Type<'_>> {
    let ty = ty.without_nullable();
    if let Some(element) = ty.vector_element().or(ty.span_element()) {
        return Some(element);
    }
    if is_array_interface(ty) {
        return Some(ty.args()[0]);
    }
    let symbols = ty.symbols();
    let has_builder = ty.def().is_some_and(|def| def.marks().has(Mark::CollectionBuilder));
    let can_be_made =
        ty.is_param() || ty.def().is_some_and(|def| !def.is_abstract()) && !ty.is(Known::String);
    if !(has_builder || can_be_made && ty.interfaces().contains(&symbols.ty(Known::IEnumerable))) {
        return None;
    }
    let own = ty.method("GetEnumerator", &[]).filter(|method| method.def.access == Access::Public);
    let current = own.and_then(|method| method.result().properties("Current").next());
    let generic = || ty.unique_instance_of(symbols.generic(Known::IEnumerableOf, &[ty]).def()?);
    let element = current.map(|property| property.ty()).or_else(|| Some(generic()?.args()[0]));
    Some(element.unwrap_or_else(|| symbols.ty(Known::Object)))
}
