//! Two interfaces of one type must not be the same for any type arguments (ECMA-334 18.6.3).

use rustc_hash::FxHashMap;

use crate::symbols::{Type, TypeDef, TypeKind};

/// Two of the interfaces that a type lists, or that those extend, which may turn out to be one.
pub(super) fn unifiable_interfaces<'a>(def: &'a TypeDef<'a>) -> Option<[Type<'a>; 2]> {
    if def.type_params.is_empty() {
        return None;
    }
    let mut by_def = FxHashMap::<_, Vec<Type<'a>>>::default();
    let listed = def.supertypes().interfaces.iter();
    for interface in listed.flat_map(|&listed| [listed].into_iter().chain(listed.interfaces())) {
        let earlier = by_def.entry(interface.def().map(TypeDef::ty)).or_default();
        if earlier.contains(&interface) {
            continue;
        }
        if let Some(&other) = earlier.iter().find(|&&it| Unifier::default().unify(it, interface)) {
            return Some([other, interface]);
        }
        earlier.push(interface);
    }
    None
}

#[derive(Default)]
struct Unifier<'a> {
    /// What each type parameter has been taken for.
    chosen: FxHashMap<Type<'a>, Type<'a>>,
}

impl<'a> Unifier<'a> {
    fn resolved(&self, ty: Type<'a>) -> Type<'a> {
        std::iter::successors(Some(ty), |ty| self.chosen.get(ty).copied()).last().unwrap_or(ty)
    }

    fn unify(&mut self, one: Type<'a>, other: Type<'a>) -> bool {
        let (one, other) = (self.resolved(one), self.resolved(other));
        if one == other {
            return true;
        }
        let (own, others) = (one.kind(), other.kind());
        let is_same_shape = match (own, others) {
            (TypeKind::Param(_), _) => return self.choose(one, other),
            (_, TypeKind::Param(_)) => return self.choose(other, one),
            (TypeKind::Named(own, _), TypeKind::Named(others, _)) => own == others,
            (TypeKind::Array(_, own), TypeKind::Array(_, others)) => own == others,
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => true,
            _ => false,
        };
        is_same_shape
            && (one.mentions_params() || other.mentions_params())
            && one.symbols().take_steps(1)
            && own.parts().iter().zip(others.parts()).all(|(&own, &others)| self.unify(own, others))
    }

    fn choose(&mut self, param: Type<'a>, ty: Type<'a>) -> bool {
        let is_possible = !ty.is_pointer() && !ty.is_void() && !self.occurs(param, ty);
        if is_possible {
            self.chosen.insert(param, ty);
        }
        is_possible
    }

    fn occurs(&self, param: Type<'a>, within: Type<'a>) -> bool {
        let within = self.resolved(within);
        within == param
            || !within.symbols().take_steps(1)
            || within.kind().parts().iter().any(|&part| self.occurs(param, part))
    }
}
