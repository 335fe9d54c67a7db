//! What the cases of a `switch` have taken so far (ECMA-334 11.3 and 11.4).
//!
//! A pattern becomes a condition on the input and its parts. It matches something new if a search
//! finds a way for that to hold, and for those of the earlier patterns to fail. The search may take
//! time without end, so one that runs out of steps counts as having found a way.

mod conditions;
mod search;

use rustc_hash::FxHashSet;

use self::conditions::{Condition, Values};
use crate::bound::{CaseKey, Pattern};
use crate::constant::Constant;
use crate::symbols::Type;

/// The searches of one `switch` may take so many steps, and so many more for each pattern.
const STEPS: usize = 500_000;
const STEPS_PER_PATTERN: usize = 100;

pub(crate) struct Coverage<'a> {
    values: Values<'a>,
    taken: Vec<Pattern<'a>>,
    /// That each of `taken` fails, for as many of them as a search has needed.
    failures: Vec<Condition<'a>>,
    /// Those of `taken` that are constants, which need no search.
    constants: FxHashSet<CaseKey<'a>>,
    has_all: bool,
    steps_left: usize,
}

impl<'a> Coverage<'a> {
    pub(crate) fn new(input: Type<'a>) -> Self {
        Self {
            values: Values::new(input),
            taken: Vec::new(),
            failures: Vec::new(),
            constants: FxHashSet::default(),
            has_all: false,
            steps_left: STEPS,
        }
    }

    /// Adds a pattern that has no guard.
    pub(crate) fn take(&mut self, pattern: Pattern<'a>) {
        self.taken.push(pattern);
        self.constants.extend(pattern.case_key());
        self.has_all |= pattern.matches_all();
        self.steps_left += STEPS_PER_PATTERN;
    }

    /// Whether the pattern is a constant that has been taken as such.
    pub(crate) fn has_case(&self, pattern: &Pattern<'a>) -> bool {
        pattern.case_key().is_some_and(|key| self.constants.contains(&key))
    }

    /// Whether a pattern matches anything that is left.
    pub(crate) fn is_new(&mut self, pattern: &Pattern<'a>) -> bool {
        match pattern.case_key() {
            _ if self.has_all => return false,
            _ if self.has_case(pattern) => return false,
            Some(_) if self.constants.len() == self.taken.len() => return true,
            _ => {}
        }
        for earlier in &self.taken[self.failures.len()..] {
            self.failures.push(self.values.condition(earlier).negated());
        }
        let wanted = self.values.condition(pattern);
        search::may_all_hold(&wanted, &self.failures, &mut self.steps_left)
    }

    /// Whether no value is left.
    pub(super) fn is_complete(&mut self) -> bool {
        !self.is_new(&Pattern::Any)
    }

    pub(super) fn has_value(&mut self, value: Constant<'a>) -> bool {
        !self.is_new(&if value == Constant::Null { Pattern::Null } else { Pattern::Equal(value) })
    }
}
