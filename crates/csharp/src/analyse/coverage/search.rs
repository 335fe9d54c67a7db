//! Whether conditions can hold together, by trying both outcomes of each test that is still open.

use rustc_hash::FxHashMap;

use super::conditions::{Condition, Range, Test, Value};
use crate::symbols::Type;
use crate::typing::upcasts;

/// It is also true if the steps run out.
pub(super) fn may_all_hold<'a>(
    first: &Condition<'a>,
    rest: &[Condition<'a>],
    steps_left: &mut usize,
) -> bool {
    Search { facts: FxHashMap::default(), steps_left }.satisfy(first, rest)
}

struct Search<'s, 'a> {
    facts: FxHashMap<Value, Facts<'a>>,
    steps_left: &'s mut usize,
}

/// What has been assumed of one value.
#[derive(Clone, Default)]
struct Facts<'a> {
    is_null: Option<bool>,
    /// Each type that it was tested for, and whether it has that.
    types: Vec<(Type<'a>, bool)>,
    /// The numbers that it may still be, in order. Before any test of those there are none.
    numbers: Vec<Range>,
}

/// Whether a condition holds, or else a test that it waits for.
type Verdict<'a> = Result<bool, (Value, Test<'a>)>;

impl<'a> Search<'_, 'a> {
    fn satisfy<'c>(&mut self, mut first: &'c Condition<'a>, mut rest: &'c [Condition<'a>]) -> bool {
        let (value, test) = loop {
            match (self.evaluate(first), rest) {
                _ if *self.steps_left == 0 => return true,
                (Ok(false), _) => return false,
                (Ok(true), []) => return true,
                (Ok(true), [next, later @ ..]) => (first, rest) = (next, later),
                (Err(open), _) => break open,
            }
        };
        let before = self.facts.remove(&value).unwrap_or_default();
        self.spend(before.types.len() + before.numbers.len());
        let is_found = [true, false].into_iter().any(|holds| {
            self.facts.insert(value, before.assuming(test, holds));
            self.satisfy(first, rest)
        });
        self.facts.insert(value, before);
        is_found
    }

    fn spend(&mut self, steps: usize) {
        *self.steps_left = self.steps_left.saturating_sub(steps);
    }

    fn evaluate(&mut self, condition: &Condition<'a>) -> Verdict<'a> {
        match condition {
            &Condition::Test(value, test) => {
                let facts = self.facts.entry(value).or_default();
                let (outcome, cost) = (facts.outcome(test), 1 + facts.types.len());
                self.spend(cost);
                outcome.ok_or((value, test))
            }
            Condition::Not(inner) => self.evaluate(inner).map(|holds| !holds),
            Condition::All(parts) => {
                let mut verdict = Ok(true);
                for part in parts {
                    match self.evaluate(part) {
                        Ok(false) => return Ok(false),
                        other => verdict = verdict.and(other),
                    }
                }
                verdict
            }
        }
    }
}

impl<'a> Facts<'a> {
    fn outcome(&self, test: Test<'a>) -> Option<bool> {
        match test {
            Test::NotNull => self.is_null.map(|is_null| !is_null),
            Test::Type(_) if self.is_null == Some(true) => Some(false),
            Test::Type(ty) => self.types.iter().find_map(|&(known, has_it)| match has_it {
                true if is_kind_of(known, ty) => Some(true),
                true => are_disjoint(known, ty).then_some(false),
                false => is_kind_of(ty, known).then_some(false),
            }),
            Test::Within { range: (start, end), ref domain } => {
                let numbers = self.numbers_among(domain);
                let next = numbers.get(numbers.partition_point(|&(_, last)| last < start));
                if start > end || next.is_none_or(|&(first, _)| first > end) {
                    return Some(false);
                }
                (start <= numbers[0].0 && numbers[numbers.len() - 1].1 <= end).then_some(true)
            }
        }
    }

    fn numbers_among<'f>(&'f self, domain: &'f Range) -> &'f [Range] {
        if self.numbers.is_empty() { std::slice::from_ref(domain) } else { &self.numbers }
    }

    /// The test's outcome must be open.
    fn assuming(&self, test: Test<'a>, holds: bool) -> Self {
        let mut facts = self.clone();
        match test {
            Test::NotNull => facts.is_null = Some(!holds),
            Test::Type(ty) => {
                facts.types.push((ty, holds));
                facts.is_null = if holds { Some(false) } else { self.is_null };
            }
            Test::Within { range: (start, end), domain } => {
                let outside = [(domain.0, start - 1), (end + 1, domain.1)];
                let allowed = if holds { &[(start, end)][..] } else { &outside };
                let overlaps = allowed.iter().flat_map(|&(low, high)| {
                    let numbers = self.numbers_among(&domain).iter();
                    numbers.map(move |&(first, last)| (first.max(low), last.min(high)))
                });
                facts.numbers = overlaps.filter(|(first, last)| first <= last).collect();
            }
        }
        facts
    }
}

fn is_kind_of<'a>(ty: Type<'a>, other: Type<'a>) -> bool {
    ty == other || upcasts(ty, other)
}

/// Whether certainly nothing has both types.
fn are_disjoint<'a>(one: Type<'a>, other: Type<'a>) -> bool {
    let has_one_line_of_bases = |ty: Type<'a>| {
        ty.def().is_some() && !ty.is_interface() && !ty.is_delegate() && !ty.mentions_params()
    };
    [one, other].into_iter().all(has_one_line_of_bases)
        && !one.derives_from(other)
        && !other.derives_from(one)
}
