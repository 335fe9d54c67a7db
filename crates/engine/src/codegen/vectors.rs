//! Lowers a [`VectorLoop`].

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use ilkit_metadata::{BinaryOperator, Comparison};

use super::lower::Lowering;
use super::memory::{VALID, scalar_type};
use crate::ir::*;

impl Lowering<'_> {
    /// Gives the sum, if there is one.
    pub(super) fn vector_loop(&mut self, run: &VectorLoop) -> Option<clif::Value> {
        let lane = scalar_type(run.lane);
        let ty = lane.by(VECTOR_SIZE / lane.bytes()).expect("every scalar has its vector");
        let offset = self.clif.declare_var(types::I64);
        let total = self.clif.declare_var(ty);
        let (start, bytes) = (self.pointer(0), self.value(run.bytes));
        let end = if run.descends { self.clif.ins().ineg(bytes) } else { bytes };
        self.clif.def_var(offset, start);
        if run.sum.is_some() {
            let zero = self.clif.ins().iconst(lane, 0);
            let zeros = self.clif.ins().splat(ty, zero);
            self.clif.def_var(total, zeros);
        }

        let (body, rest) = (self.new_block(), self.new_block());
        self.clif.ins().jump(body, &[]);
        self.clif.switch_to_block(body);
        let here = self.clif.use_var(offset);
        let vectors = self.vector_steps(run, ty, here);
        if let Some((step, _)) = run.sum {
            let earlier = self.clif.use_var(total);
            let sums = self.clif.ins().iadd(earlier, vectors[step]);
            self.clif.def_var(total, sums);
        }
        let stride = i64::from(VECTOR_SIZE);
        let next = self.clif.ins().iadd_imm_s(here, if run.descends { -stride } else { stride });
        self.clif.def_var(offset, next);
        let goes_on = self.clif.ins().icmp(IntCC::NotEqual, next, end);
        self.clif.ins().brif(goes_on, body, &[], rest, &[]);
        self.clif.seal_block(body);
        self.continue_in(rest);

        let sums = run.sum.map(|_| self.clif.use_var(total))?;
        let lanes: Vec<_> = (0..ty.lane_count() as u8)
            .map(|index| self.clif.ins().extractlane(sums, index))
            .collect();
        lanes.into_iter().reduce(|sum, next| self.clif.ins().iadd(sum, next))
    }

    fn vector_steps(
        &mut self,
        run: &VectorLoop,
        ty: clif::Type,
        offset: clif::Value,
    ) -> Vec<clif::Value> {
        let lowest = if run.descends { run.lane.size() as i32 - VECTOR_SIZE as i32 } else { 0 };
        let mut vectors: Vec<clif::Value> = Vec::new();
        for &step in &run.steps {
            vectors.push(match step {
                Step::Splat(value) => {
                    let value = self.value(value);
                    let value = if run.lane.is_small() {
                        self.clif.ins().ireduce(ty.lane_type(), value)
                    } else {
                        value
                    };
                    self.clif.ins().splat(ty, value)
                }
                Step::Load(start) => {
                    let address =
                        self.binary(Kind::I64, BinaryOperator::Add, self.value(start), offset);
                    self.clif.ins().load(ty, VALID, address, lowest)
                }
                Step::Store(start, stored) => {
                    let address =
                        self.binary(Kind::I64, BinaryOperator::Add, self.value(start), offset);
                    self.clif.ins().store(VALID, vectors[stored], address, lowest);
                    vectors[stored]
                }
                Step::Binary(operator, left, right) => {
                    self.binary(run.lane.kind(), operator, vectors[left], vectors[right])
                }
                Step::Extreme(Comparison::Less, left, right) => {
                    self.clif.ins().smin(vectors[left], vectors[right])
                }
                Step::Extreme(_, left, right) => {
                    self.clif.ins().smax(vectors[left], vectors[right])
                }
            });
        }
        vectors
    }
}
