//! Going to one of many labels by an integer: dense runs of values get a `switch` instruction,
//! and the runs are found by binary search. The choices are Roslyn's.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use crate::bound::{BinaryOp, Expr};
use crate::code::Label;
use crate::constant::Constant;
use crate::symbols::Known;

/// Values in order, each with its label.
type Run<'r> = &'r [(i128, Label)];

/// So few runs are tried one by one.
const LINEAR_SEARCH: usize = 3;

fn width(run: Run<'_>) -> i128 {
    run[run.len() - 1].0 - run[0].0 + 1
}

/// The parts of a run whose values are consecutive and have one label.
fn ranges(run: Run<'_>) -> impl Iterator<Item = Run<'_>> {
    run.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1)
}

fn runs(cases: Run<'_>) -> Vec<Run<'_>> {
    let mut starts: Vec<usize> = Vec::new();
    for last in 0..cases.len() {
        let is_dense =
            |start: &mut usize| width(&cases[*start..=last]) < 2 * (last + 1 - *start) as i128;
        let start = std::iter::from_fn(|| starts.pop_if(is_dense)).last();
        starts.push(start.unwrap_or(last));
    }
    starts.push(cases.len());
    let mut runs = Vec::new();
    for run in starts.windows(2).map(|pair| &cases[pair[0]..pair[1]]) {
        if ranges(run).count() <= 2 { runs.extend(ranges(run)) } else { runs.push(run) }
    }
    runs
}

impl<'a> Lowering<'_, 'a> {
    /// `key` may be read many times. Of two cases with one value, the first counts.
    pub(super) fn jump_table(
        &mut self,
        key: &Expr<'a>,
        mut cases: Vec<(i128, Label)>,
        otherwise: Label,
    ) {
        cases.sort_by_key(|&(value, _)| value);
        cases.dedup_by_key(|&mut (value, _)| value);
        self.search(key, &runs(&cases), otherwise);
    }

    fn key_constant(&self, key: &Expr<'a>, value: i128) -> Expr<'a> {
        let known = key.ty.underlying().known().unwrap_or(Known::Int32);
        self.build.constant(Constant::wrapped(value, known).unwrap_or(Constant::I32(0)), key.ty)
    }

    fn search(&mut self, key: &Expr<'a>, runs: &[Run<'_>], otherwise: Label) {
        if runs.len() <= LINEAR_SEARCH {
            runs.iter().for_each(|run| self.try_run(key, run));
            return self.code.jump(otherwise);
        }
        let ((low, high), upper) = (runs.split_at(runs.len() / 2), self.code.label());
        let pivot = low[low.len() - 1].last().map_or(0, |&(value, _)| value);
        self.branch(
            &self.build.binary(BinaryOp::Greater, *key, self.key_constant(key, pivot)),
            true,
            upper,
        );
        self.search(key, low, otherwise);
        self.code.mark(upper);
        self.search(key, high, otherwise);
    }

    /// Goes on to the next instruction if the key is none of the run's.
    fn try_run(&mut self, key: &Expr<'a>, run: Run<'_>) {
        let (first, label) = run[0];
        if run.len() == 1 {
            return self.branch(
                &self.build.binary(BinaryOp::Equal, *key, self.key_constant(key, first)),
                true,
                label,
            );
        }
        let is_long = matches!(key.ty.underlying().known(), Some(Known::Int64 | Known::UInt64));
        let push = |this: &mut Self, value: i128| {
            if is_long { this.code.int64(value as i64) } else { this.code.int32(value as i32) }
        };
        let offset = |this: &mut Self| {
            this.value(key);
            if first != 0 {
                push(this, first);
                this.code.op(Opcode::Sub);
            }
        };
        let branch_if_within = |this: &mut Self, sense, label| {
            offset(this);
            push(this, width(run) - 1);
            this.code.branch((Opcode::BleUn, Opcode::BgtUn), sense, label);
        };
        if ranges(run).count() == 1 {
            return branch_if_within(self, true, label);
        }
        let none = self.code.label();
        if is_long {
            branch_if_within(self, false, none);
        }
        offset(self);
        if is_long {
            self.code.op(Opcode::ConvU4);
        }
        let mut labels = vec![none; width(run) as usize];
        run.iter().for_each(|&(value, label)| labels[(value - first) as usize] = label);
        self.code.switch(self.symbols.slice(&labels));
        self.code.mark(none);
    }
}
