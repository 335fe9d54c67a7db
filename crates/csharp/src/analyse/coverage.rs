//! What the cases of a `switch` have taken so far.
//!
//! It follows whole numbers, strings, null and plain tests of type. Of any other pattern it
//! assumes that it matches something new, and not everything.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::bound::{BinaryOp, Pattern};
use crate::constant::Constant;
use crate::symbols::Type;
use crate::typing::upcasts;

/// Sorted ranges, ends included, that do not touch.
type Ranges = Vec<(i128, i128)>;

#[derive(Default)]
pub(crate) struct Coverage<'a> {
    has_all: bool,
    has_null: bool,
    /// The end of each range, by its start.
    numbers: BTreeMap<i128, i128>,
    /// The least and greatest values of the input, if it is a whole number or `bool`.
    domain: Option<(i128, i128)>,
    strings: FxHashSet<&'a [u16]>,
    types: Vec<Type<'a>>,
}

fn number(constant: Constant<'_>) -> Option<(i128, (i128, i128))> {
    match constant {
        Constant::Bool(value) => Some((value.into(), (0, 1))),
        _ => constant.integer().zip(constant.known_type().range()),
    }
}

fn complement(ranges: &Ranges, (least, greatest): (i128, i128)) -> Ranges {
    let starts = [least].into_iter().chain(ranges.iter().map(|&(_, end)| end + 1));
    let ends = ranges.iter().map(|&(start, _)| start - 1).chain([greatest]);
    starts.zip(ends).filter(|(start, end)| start <= end).collect()
}

fn union(mut all: Ranges, more: Ranges) -> Ranges {
    all.extend(more);
    all.sort_unstable();
    all.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
    all
}

/// The numbers that a pattern matches, and all that there are.
fn numbers(pattern: &Pattern<'_>) -> Option<(Ranges, (i128, i128))> {
    match *pattern {
        Pattern::Equal(constant) => {
            number(constant).map(|(value, domain)| (vec![(value, value)], domain))
        }
        Pattern::Relational(op, constant) => {
            let (value, domain) = number(constant)?;
            let range = match op {
                BinaryOp::Less => (domain.0, value - 1),
                BinaryOp::LessOrEqual => (domain.0, value),
                BinaryOp::Greater => (value + 1, domain.1),
                _ => (value, domain.1),
            };
            Some(((range.0 <= range.1).then_some(range).into_iter().collect(), domain))
        }
        Pattern::Not(inner) => {
            numbers(inner).map(|(ranges, domain)| (complement(&ranges, domain), domain))
        }
        Pattern::Or(left, right) => numbers(left)
            .zip(numbers(right))
            .map(|((left, domain), (right, _))| (union(left, right), domain)),
        Pattern::And(left, right) => {
            let ((left, domain), (right, _)) = numbers(left).zip(numbers(right))?;
            Some((
                complement(&union(complement(&left, domain), complement(&right, domain)), domain),
                domain,
            ))
        }
        _ => None,
    }
}

impl<'a> Coverage<'a> {
    pub(super) fn matches_all(pattern: &Pattern<'a>) -> bool {
        match *pattern {
            Pattern::Any | Pattern::Bind(_) => true,
            Pattern::Parts(parts) => {
                parts.parts.iter().all(|(value, part)| Self::matches_all_of(part, value.ty))
            }
            Pattern::And(left, right) => Self::matches_all(left) && Self::matches_all(right),
            Pattern::Or(left, right) => Self::matches_all(left) || Self::matches_all(right),
            _ => false,
        }
    }

    fn matches_all_of(pattern: &Pattern<'a>, input: Type<'a>) -> bool {
        match *pattern {
            Pattern::Type(ty, inner) => {
                ty == input && ty.is_value_type() && Self::matches_all(inner)
            }
            _ => Self::matches_all(pattern),
        }
    }

    /// Whether no value of this type is left.
    pub(super) fn is_complete(&self, input: Type<'a>) -> bool {
        let has_values = self.has_type(input.without_nullable());
        self.has_all
            || self.domain.is_some_and(|domain| self.has_range(domain))
            || has_values && (self.has_null || input.is_value_type() && !input.is_nullable())
    }

    pub(super) fn has_value(&self, value: Constant<'a>) -> bool {
        !self.is_new(&Pattern::Equal(value))
    }

    fn has_range(&self, (start, end): (i128, i128)) -> bool {
        self.numbers.range(..=start).next_back().is_some_and(|(_, &covered)| end <= covered)
    }

    fn has_type(&self, ty: Type<'a>) -> bool {
        self.types.iter().any(|&taken| taken == ty || upcasts(ty, taken))
    }

    fn is_new(&self, pattern: &Pattern<'a>) -> bool {
        match *pattern {
            _ if self.has_all => false,
            Pattern::Null => !self.has_null,
            Pattern::Equal(Constant::String(text)) => !self.strings.contains(text),
            Pattern::Type(ty, _) => ty.is_error() || !self.has_type(ty),
            _ => numbers(pattern)
                .is_none_or(|(ranges, _)| !ranges.into_iter().all(|range| self.has_range(range))),
        }
    }

    /// Whether the pattern matches anything that is left. One with a guard takes nothing away.
    pub(crate) fn add(&mut self, pattern: &Pattern<'a>, has_guard: bool) -> bool {
        let is_new = self.is_new(pattern);
        if !has_guard {
            self.take(pattern);
        }
        is_new
    }

    fn take(&mut self, pattern: &Pattern<'a>) {
        match *pattern {
            Pattern::Null => self.has_null = true,
            Pattern::Equal(Constant::String(text)) => drop(self.strings.insert(text)),
            Pattern::Type(ty, inner) if Self::matches_all(inner) => self.types.push(ty),
            Pattern::Or(left, right) => [left, right].into_iter().for_each(|side| self.take(side)),
            _ if Self::matches_all(pattern) => self.has_all = true,
            _ => {
                let Some((ranges, domain)) = numbers(pattern) else { return };
                self.domain = Some(domain);
                ranges.into_iter().for_each(|range| self.take_range(range));
            }
        }
    }

    fn take_range(&mut self, (mut start, mut end): (i128, i128)) {
        while let Some((&other, &other_end)) = self
            .numbers
            .range(..=end + 1)
            .next_back()
            .filter(|&(_, &other_end)| start <= other_end + 1)
        {
            self.numbers.remove(&other);
            (start, end) = (start.min(other), end.max(other_end));
        }
        self.numbers.insert(start, end);
    }
}
