//! The bounds that type inference gathers on type parameters, and fixing them (ECMA-334 12.6.3).

use smallvec::SmallVec;

use super::{converts_implicitly, is_array_interface};
use crate::symbols::{Known, Type, TypeKind, TypeParam, Types, Variance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    Lower,
    Upper,
}

impl Bound {
    fn reversed(self) -> Bound {
        match self {
            Bound::Exact => Bound::Exact,
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
        }
    }
}

pub(crate) struct Bounds<'a> {
    params: &'a [&'a TypeParam<'a>],
    bounds: SmallVec<[(usize, Bound, Type<'a>); 4]>,
    fixed: SmallVec<[Option<Type<'a>>; 4]>,
}

impl<'a> Bounds<'a> {
    pub(crate) fn new(params: &'a [&'a TypeParam<'a>]) -> Self {
        Self { params, bounds: SmallVec::new(), fixed: params.iter().map(|_| None).collect() }
    }

    pub(crate) fn unfixed(&self) -> impl Iterator<Item = usize> {
        (0..self.fixed.len()).filter(|&position| self.fixed[position].is_none())
    }

    pub(crate) fn has_bounds(&self, position: usize) -> bool {
        self.bounds.iter().any(|&(of, ..)| of == position)
    }

    pub(crate) fn occurs_in(&self, position: usize, ty: Type<'a>) -> bool {
        ty.mentions_params()
            && (ty.param() == Some(self.params[position])
                || ty.kind().parts().iter().any(|&part| self.occurs_in(position, part)))
    }

    pub(crate) fn is_open(&self, ty: Type<'a>) -> bool {
        self.unfixed().any(|position| self.occurs_in(position, ty))
    }

    /// Puts in the parameters that are fixed.
    pub(crate) fn apply(&self, ty: Type<'a>) -> Type<'a> {
        ty.substitute(&|param| self.fixed[self.position_of(param)?])
    }

    pub(crate) fn finish(&self) -> Option<Types<'a>> {
        self.fixed.iter().copied().collect()
    }

    fn position_of(&self, param: &TypeParam<'a>) -> Option<usize> {
        self.params.get(param.position).filter(|&&own| own == param).map(|_| param.position)
    }

    /// Learns what it can from a value of type `actual` meeting the declared type `formal`.
    pub(crate) fn infer(&mut self, bound: Bound, actual: Type<'a>, formal: Type<'a>) {
        if !formal.mentions_params() || actual.is_void() {
            return;
        }
        if let Some(param) = formal.param() {
            let position =
                self.position_of(param).filter(|&position| self.fixed[position].is_none());
            self.bounds.extend(position.map(|position| (position, bound, actual)));
            return;
        }
        // Only references convert within an array or through variance.
        let within =
            |part: Type<'a>, bound| if part.is_reference_type() { bound } else { Bound::Exact };
        match (actual.kind(), formal.kind()) {
            (TypeKind::Array(element, rank), TypeKind::Array(inner, other_rank))
                if rank == other_rank =>
            {
                self.infer(within(element, bound), element, inner);
            }
            (TypeKind::Pointer(pointee), TypeKind::Pointer(inner)) => {
                self.infer(Bound::Exact, pointee, inner)
            }
            (TypeKind::Array(element, 1), TypeKind::Named(_, &[inner]))
                if bound == Bound::Lower && is_array_interface(formal) =>
            {
                self.infer(within(element, bound), element, inner);
            }
            _ if bound == Bound::Lower && formal.span_element().is_some() => {
                let bound = if formal.is(Known::Span) { Bound::Exact } else { bound };
                if let Some(element) = actual.vector_element().or(actual.span_element()) {
                    self.infer(within(element, bound), element, formal.args()[0]);
                }
            }
            _ => self.infer_from_instances(bound, actual, formal),
        }
    }

    fn infer_from_instances(&mut self, bound: Bound, actual: Type<'a>, formal: Type<'a>) {
        let pair = match bound {
            Bound::Exact => Some((actual, formal)).filter(|_| actual.def() == formal.def()),
            Bound::Lower => {
                formal.def().and_then(|def| Some((actual.unique_instance_of(def)?, formal)))
            }
            Bound::Upper => {
                actual.def().and_then(|def| Some((actual, formal.unique_instance_of(def)?)))
            }
        };
        let Some(((actual, formal), def)) = pair.zip(pair.and_then(|pair| pair.0.def())) else {
            return;
        };
        let converts_by_parts = formal.is_nullable() || formal.tuple_elements().is_some();
        for (param, (&arg, &inner)) in
            def.type_params.iter().zip(actual.args().iter().zip(formal.args()))
        {
            let bound = match param.variance {
                _ if converts_by_parts => bound,
                Variance::Out if arg.is_reference_type() => bound,
                Variance::In if arg.is_reference_type() => bound.reversed(),
                _ => Bound::Exact,
            };
            self.infer(bound, arg, inner);
        }
    }

    /// Settles one parameter, if its bounds allow just one type.
    pub(crate) fn fix(&mut self, position: usize) -> Option<()> {
        let own = self.bounds.iter().filter(|&&(of, ..)| of == position);
        let bounds: SmallVec<[_; 4]> = own.map(|&(_, bound, ty)| (bound, ty)).collect();
        self.fixed[position] = Some(choose(&bounds)?);
        Some(())
    }
}

fn choose<'a>(bounds: &[(Bound, Type<'a>)]) -> Option<Type<'a>> {
    let mut candidates = Types::new();
    for &(_, ty) in bounds {
        if ty.is_error() {
            return Some(ty);
        }
        match candidates.iter_mut().find(|other| **other == ty) {
            Some(other) => *other = common_tuple_names(*other, ty),
            None => candidates.push(ty),
        }
    }
    if let [only] = candidates[..] {
        return Some(only);
    }
    candidates.retain(|candidate| {
        bounds.iter().all(|&(bound, ty)| match bound {
            Bound::Exact => ty == *candidate,
            Bound::Lower => converts_implicitly(ty, *candidate),
            Bound::Upper => converts_implicitly(*candidate, ty),
        })
    });
    let takes_all = |ty: &Type<'a>| candidates.iter().all(|&other| converts_implicitly(other, *ty));
    let mut best = candidates.iter().copied().filter(takes_all);
    best.next().filter(|_| best.next().is_none())
}

/// Of two types that differ at most in tuple names, one with the names that they agree on.
fn common_tuple_names<'a>(one: Type<'a>, other: Type<'a>) -> Type<'a> {
    let Some(elements) = one.tuple_elements().filter(|_| one.tuple_names() != other.tuple_names())
    else {
        return one;
    };
    let names = one.tuple_names().iter().zip(other.tuple_names());
    one.symbols().tuple(&elements, &names.map(|(a, b)| a.filter(|_| a == b)).collect::<Vec<_>>())
}

/// The one of `types` that the others convert to (ECMA-334 12.6.3.15).
pub(crate) fn best_common_type<'a>(types: impl IntoIterator<Item = Type<'a>>) -> Option<Type<'a>> {
    choose(&types.into_iter().map(|ty| (Bound::Lower, ty)).collect::<SmallVec<[_; 4]>>())
}
