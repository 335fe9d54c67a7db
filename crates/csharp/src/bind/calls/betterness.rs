//! Which of the overloads that fit is best (ECMA-334 12.6.4.3 and on). `Greater` means better.

use std::cmp::Ordering;

use super::{Arg, Candidate};
use crate::bind::Binder;
use crate::bind::operand::{Element, Operand, OperandKind};
use crate::symbols::{Known, Mark, RefKind, Type};
use crate::typing::{self, Standard};

/// The position of the one that beats all others, or else of two that tie, if there are any.
pub(in crate::bind) fn best<T>(
    items: &[T],
    mut compare: impl FnMut(&T, &T) -> Ordering,
) -> Result<usize, Option<[usize; 2]>> {
    let challenge = |best: usize, other: usize| {
        if compare(&items[other], &items[best]).is_gt() { other } else { best }
    };
    let best = (0..items.len()).reduce(challenge).ok_or(None)?;
    let mut others = (0..items.len()).filter(|&other| other != best);
    match others.find(|&other| !compare(&items[best], &items[other]).is_gt()) {
        Some(rival) => Err(Some([best, rival])),
        None => Ok(best),
    }
}

/// Better in some respect and worse in none; `None` if it is each in some.
fn overall(verdicts: impl IntoIterator<Item = Ordering>) -> Option<Ordering> {
    verdicts.into_iter().try_fold(Ordering::Equal, |sum, verdict| {
        (sum.is_eq() || verdict != sum.reverse()).then_some(sum.then(verdict))
    })
}

/// Of two types as they are declared, the one that leaves less to type parameters.
fn specificity<'a>(one: Type<'a>, other: Type<'a>) -> Ordering {
    other.is_param().cmp(&one.is_param()).then_with(|| {
        let (one, other) = (one.kind(), other.kind());
        let parts = one.parts().iter().zip(other.parts());
        overall(parts.map(|(&one, &other)| specificity(one, other))).unwrap_or(Ordering::Equal)
    })
}

fn compare_targets<'a>(one: Type<'a>, other: Type<'a>) -> Ordering {
    if let Some((own, others)) =
        one.span_element().zip(other.span_element()).filter(|_| one.def() != other.def())
    {
        let is_read_only = |span: Type<'a>| own == others && span.is(Known::ReadOnlySpan);
        return is_read_only(one).cmp(&is_read_only(other));
    }
    let sign = |ty: Type<'a>| {
        ty.without_nullable()
            .known()
            .filter(|known| known.is_integer())
            .map(|known| !known.is_unsigned())
    };
    let by_sign = || match (sign(one), sign(other)) {
        (Some(one), Some(other)) => one.cmp(&other),
        _ => Ordering::Equal,
    };
    let converts = typing::converts_implicitly(one, other);
    converts.cmp(&typing::converts_implicitly(other, one)).then_with(by_sign)
}

/// Of two collections of one element type, a span is the cheaper to make.
fn compare_collections<'a>(one: Type<'a>, other: Type<'a>) -> Ordering {
    let rank = |ty: Type<'a>| (ty.is(Known::ReadOnlySpan), ty.is(Known::Span));
    rank(one).cmp(&rank(other)).then_with(|| compare_targets(one, other))
}

impl<'a> Binder<'a> {
    pub(super) fn compare_candidates(
        &mut self,
        one: &Candidate<'a>,
        other: &Candidate<'a>,
        args: &[Arg<'a>],
    ) -> Ordering {
        let operands = args.iter().map(|arg| &arg.value);
        match self.compare_lists(operands, &one.types, &other.types) {
            Some(Ordering::Equal) if one.types == other.types => break_tie(one, other, args),
            Some(Ordering::Equal) if one.params.len() != other.params.len() => other
                .is_expanded
                .cmp(&one.is_expanded)
                .then(other.uses_defaults().cmp(&one.uses_defaults())),
            verdict => verdict.unwrap_or(Ordering::Equal),
        }
    }

    pub(in crate::bind) fn compare_lists<'o>(
        &mut self,
        operands: impl Iterator<Item = &'o Operand<'a>>,
        one: &[Type<'a>],
        other: &[Type<'a>],
    ) -> Option<Ordering>
    where
        'a: 'o,
    {
        let pairs = operands.zip(one.iter().zip(other));
        overall(
            pairs.map(|(operand, (&one, &other))| self.compare_conversions(operand, one, other)),
        )
    }

    fn compare_conversions(
        &mut self,
        operand: &Operand<'a>,
        one: Type<'a>,
        other: Type<'a>,
    ) -> Ordering {
        if one == other {
            return Ordering::Equal;
        }
        let is_handler = |ty: Type<'a>| {
            ty.def().is_some_and(|def| def.marks().has(Mark::InterpolatedStringHandler))
        };
        match operand.kind {
            OperandKind::Untyped(_) => return Ordering::Equal,
            OperandKind::Interpolated(_) if is_handler(one) != is_handler(other) => {
                return is_handler(one).cmp(&is_handler(other));
            }
            OperandKind::Lambda(_) | OperandKind::Group(_) => {
                return self.compare_delegates(operand, one, other);
            }
            OperandKind::Collection(elements) => {
                return self.compare_collection_targets(elements, one, other);
            }
            _ => {}
        }
        let is_span = |to| {
            operand.has_type(|from| typing::standard_implicit(from, to) == Some(Standard::Span))
        };
        (operand.ty == Some(one))
            .cmp(&(operand.ty == Some(other)))
            .then_with(|| is_span(one).cmp(&is_span(other)))
            .then_with(|| compare_targets(one, other))
    }

    fn compare_delegates(
        &mut self,
        function: &Operand<'a>,
        one: Type<'a>,
        other: Type<'a>,
    ) -> Ordering {
        let (Some(own), Some(others)) = (one.invoke_method(), other.invoke_method()) else {
            return one
                .is_delegate()
                .cmp(&other.is_delegate())
                .then_with(|| compare_targets(one, other));
        };
        let mut is_exact =
            |delegate: Type<'a>, result| self.result_through(function, delegate) == Some(result);
        is_exact(one, own.result())
            .cmp(&is_exact(other, others.result()))
            .then_with(|| compare_targets(one, other))
            .then_with(|| others.result().is_void().cmp(&own.result().is_void()))
            .then_with(|| compare_targets(own.result(), others.result()))
    }

    fn compare_collection_targets(
        &mut self,
        elements: &[Element<'a>],
        one: Type<'a>,
        other: Type<'a>,
    ) -> Ordering {
        let Some((own, others)) =
            typing::collection_element(one).zip(typing::collection_element(other))
        else {
            return Ordering::Equal;
        };
        if own == others {
            return compare_collections(one, other);
        }
        let verdicts = elements.iter().map(|element| match *element {
            Element::Single(value) => self.compare_conversions(&value, own, others),
            Element::Spread(_, ty) => {
                (ty == own).cmp(&(ty == others)).then_with(|| compare_targets(own, others))
            }
        });
        overall(verdicts).unwrap_or(Ordering::Equal)
    }
}

/// For two candidates that take the arguments as the same types.
fn break_tie<'a>(one: &Candidate<'a>, other: &Candidate<'a>, args: &[Arg<'a>]) -> Ordering {
    let pairs = || {
        one.mapping
            .iter()
            .zip(&other.mapping)
            .map(|(&own, &others)| (&one.params[own], &other.params[others]))
    };
    let by_value = pairs().zip(args).map(|((own, others), arg)| {
        let is_as_passed = |wanted: RefKind| wanted == arg.ref_kind;
        is_as_passed(own.ref_kind).cmp(&is_as_passed(others.ref_kind))
    });
    let last_type = |candidate: &Candidate<'a>| {
        candidate.params.last().map(|param| candidate.method.apply(param.ty))
    };
    let both_expanded = one.is_expanded && other.is_expanded;
    (one.method.type_args.is_empty().cmp(&other.method.type_args.is_empty()))
        .then(other.is_expanded.cmp(&one.is_expanded))
        .then_with(|| other.uses_defaults().cmp(&one.uses_defaults()))
        .then(if both_expanded {
            one.params.len().cmp(&other.params.len())
        } else {
            Ordering::Equal
        })
        .then_with(|| {
            overall(pairs().map(|(own, others)| specificity(own.ty, others.ty)))
                .unwrap_or(Ordering::Equal)
        })
        .then_with(|| overall(by_value).unwrap_or(Ordering::Equal))
        .then_with(|| match last_type(one).zip(last_type(other)).filter(|_| both_expanded) {
            Some((own, others)) => compare_collections(own, others),
            None => Ordering::Equal,
        })
}
