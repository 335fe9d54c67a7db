//! Stops a small program from taking time and memory without end, as generics, aliases and
//! constants that lead to each other can.

use ilkit_diagnostic::{Diagnostic, Span};

use super::program::Program;
use super::types::MOST_TYPE_PARTS;
use crate::{Result, limit};

/// A step is an expression, or one use of a declaration. Dense programs take about 15 a byte.
const FREE_STEPS: usize = 100_000;
const STEPS_PER_BYTE: usize = 50;

const DEEPEST_DEPENDENCY: usize = 256;

pub(super) struct Budget {
    steps_left: usize,
    /// How many declarations are being worked out, each for the last.
    depth: usize,
}

impl Budget {
    pub(super) fn for_source(text: &str) -> Self {
        Self { steps_left: FREE_STEPS + STEPS_PER_BYTE * text.len(), depth: 0 }
    }
}

impl Program {
    pub(super) fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.check_types_fit(span)?;
        let left = self.budget.steps_left.checked_sub(steps).ok_or_else(|| {
            Diagnostic::error("this expands without end, or to far more than the program's size")
                .at(span)
                .with_note("a generic function or type may use itself with ever new types")
        })?;
        self.budget.steps_left = left;
        Ok(())
    }

    /// Fails once inference has had to cut a type short.
    pub(super) fn check_types_fit(&self, span: Span) -> Result<()> {
        if !self.inference.has_cut_a_type() {
            return Ok(());
        }
        let message = format!("the type of this has more than {MOST_TYPE_PARTS} parts");
        Err(Diagnostic::error(message).at(span).into())
    }

    /// Runs `work`, which may come back here, unless that has happened too often.
    pub(super) fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.spend(1, span)?;
        if self.budget.depth == DEEPEST_DEPENDENCY {
            let message = format!(
                "this is defined in terms of itself, or through more than {DEEPEST_DEPENDENCY} others"
            );
            return Err(Diagnostic::error(message).at(span).into());
        }
        self.budget.depth += 1;
        let outcome = limit::with_deep_stack(|| work(self));
        self.budget.depth -= 1;
        outcome
    }
}
