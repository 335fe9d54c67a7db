//! Giving up on a program that would take without end.
//!
//! A few lines can describe a type with billions of parts, or a call with billions of readings.
//! Once a limit is passed, every pass winds up at once, and that is the only error to be reported:
//! what goes wrong after it means nothing.

use std::cell::{Cell, OnceCell};

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::MAX_SIGNATURE_DEPTH;

use super::Symbols;

/// A signature may put a reference and modifiers around a type.
pub(super) const MAX_TYPE_DEPTH: u32 = MAX_SIGNATURE_DEPTH as u32 - 6;
/// Of a type, when it is written out in full.
pub(super) const MAX_TYPE_PARTS: u32 = 20_000;
/// A type's bases, and also its interfaces, direct or not.
pub(crate) const MAX_SUPERTYPES: usize = 1000;
/// Of parameters, type parameters, or the members of a tuple or an anonymous type.
const MAX_LIST_LENGTH: usize = 10_000;

/// The steps that a task may take: so many, and so many more for each byte of its source.
const STEPS: usize = 1_000_000;
const STEPS_PER_BYTE: usize = 500;
/// What the passes that take no steps may need.
const SPARE_STACK: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Limits {
    place: Cell<Option<Span>>,
    steps_left: Cell<usize>,
    passed: OnceCell<Diagnostic>,
}

impl Symbols<'_> {
    /// Starts on a declaration or a whole expression, with a fresh allowance of steps.
    pub(crate) fn begin_task(&self, span: Span) {
        self.limits.place.set(Some(span));
        self.limits.steps_left.set(STEPS + STEPS_PER_BYTE * span.range().len());
    }

    /// For a fault that is found far from any syntax: puts it at the current task.
    pub(crate) fn placed(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.limits.place.get().into_iter().fold(diagnostic, Diagnostic::at)
    }

    /// Counts work that might branch or recurse without end, and says whether it may go on.
    pub(crate) fn take_steps(&self, steps: usize) -> bool {
        let has_stack = stacker::remaining_stack().is_none_or(|left| left > SPARE_STACK);
        match self.limits.steps_left.get().checked_sub(steps).filter(|_| has_stack) {
            Some(left) => self.limits.steps_left.set(left),
            None => {
                self.give_up("this is too complex to compile: it has too many possible meanings")
            }
        }
        !self.has_given_up()
    }

    /// Says whether a list of `what` may be so long.
    pub(crate) fn allows_list(&self, length: usize, what: &str) -> bool {
        if length > MAX_LIST_LENGTH {
            self.give_up(&format!("there are more than {MAX_LIST_LENGTH} {what} here"));
        }
        length <= MAX_LIST_LENGTH
    }

    /// Says whether a type may have so many bases, or so many interfaces.
    pub(crate) fn allows_supertypes(&self, count: usize) -> bool {
        if count > MAX_SUPERTYPES {
            self.give_up(&format!(
                "a type here has more than {MAX_SUPERTYPES} bases or interfaces"
            ));
        }
        !self.has_given_up()
    }

    pub(super) fn give_up(&self, message: &str) {
        self.limits
            .passed
            .get_or_init(|| self.placed(Diagnostic::error(message).with_code("CS8078")));
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.limits.passed.get().is_some()
    }

    /// All that is wrong with the program.
    pub(crate) fn final_diagnostics(&self) -> Vec<Diagnostic> {
        match self.limits.passed.get() {
            Some(limit) => vec![limit.clone()],
            None => self.take_diagnostics_from(0),
        }
    }
}
