//! Puts vector code in front of a loop that does the same to each element of some arrays.
//!
//! The vector code takes as many turns as cannot fail a check, and always leaves the loop at least
//! one. So exceptions, the ragged end and the values that the loop leaves need no thought.

mod plan;

use std::cell::LazyCell;

use cranelift_entity::EntityRef;
use ilkit_flow::{Dominators, Loops};
use ilkit_metadata::Signedness::{Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, Comparison};
use rustc_hash::FxHashMap;

use super::copies::redirect_entries;
use crate::ir::*;
use crate::runtime::Runtime;
use plan::Plan;

/// A loop with fewer vectors to go is not worth the setting up.
const FEWEST_VECTORS: i64 = 2;

pub(super) fn vectorise_loops(function: &mut Function, _: &Runtime) {
    let graph = function.graph();
    let loops = Loops::new(&graph, &Dominators::new(&graph));
    let single = loops.iter().filter(|&id| loops.nodes(id).len() == 1);
    let definitions = LazyCell::new(|| function.definitions());
    let plan_for = |id| Plan::new(function, &definitions, loops.header(id).into());
    let plans: Vec<_> = single.filter_map(|id| Some((id, plan_for(id)?))).collect();
    drop(definitions);
    for (id, plan) in plans {
        let body = Block::from(loops.header(id));
        let block = redirect_entries(function, &graph, &loops, id);
        function.blocks[block].protector = function.blocks[body].protector;
        let builder = Builder { function, block, site: Site::new(0) };
        Prelude { builder, plan, renamed: FxHashMap::default() }.emit(body);
    }
}

/// The code in front of the loop.
struct Prelude<'f> {
    builder: Builder<'f>,
    plan: Plan,
    /// The loop's indices and addresses, as they are in its next turn.
    renamed: FxHashMap<Value, Value>,
}

impl Prelude<'_> {
    fn emit(mut self, body: Block) {
        for (value, expression) in std::mem::take(&mut self.plan.scalars) {
            let copy = self.builder.function.values.push(self.builder.kind(value));
            let mut action = Action::Let(copy, expression);
            action.for_each_operand(|operand| *operand = self.now(*operand));
            self.builder.emit(action);
            self.renamed.insert(value, copy);
        }
        let lanes = i64::from(VECTOR_SIZE / self.plan.lane.size());
        let turns = self.turns_before_last();
        self.leave_unless_enough(turns, FEWEST_VECTORS * lanes, body);
        let turns = self.without_failed_checks(turns);
        let steps = self.placed_steps();
        let turns = self.without_overlap(turns, &steps);
        self.leave_unless_enough(turns, lanes, body);

        let Plan { lane, descends, counter: (counter, start), sum, .. } = self.plan;
        let now = self.renamed;
        let b = &mut self.builder;
        let turns = b.binary_with(BinaryOperator::And, turns, -lanes);
        let bytes = b.binary_with(BinaryOperator::Multiply, turns, lane.size().into());
        let added = sum.map(|(_, step)| (step, b.function.values.push(lane.kind())));
        b.emit(Action::Vector(Box::new(VectorLoop { lane, bytes, descends, steps, sum: added })));
        if let Some(((total, _), (_, added))) = sum.zip(added) {
            let earlier = b.get(total);
            let later = b.binary(BinaryOperator::Add, earlier, added);
            b.set(total, later);
        }
        let turns = b.unary(Kind::I32, Unary::Truncate, turns);
        let step = if descends { BinaryOperator::Subtract } else { BinaryOperator::Add };
        let next = b.binary(step, now[&start], turns);
        b.set(counter, next);
        b.exit(Exit::Jump(body));
    }

    fn now(&self, value: Value) -> Value {
        self.renamed.get(&value).copied().unwrap_or(value)
    }

    fn wide(&mut self, value: Value) -> Value {
        self.builder.unary(Kind::I64, Unary::Extend(Signed), self.now(value))
    }

    fn leave_unless_enough(&mut self, turns: Value, least: i64, body: Block) {
        let least = self.builder.integer(Kind::I64, least);
        let is_short = self.builder.compare(Comparison::Less, Signed, turns, least);
        self.builder.skip_to_if(is_short, body);
    }

    /// A test that allows equality has one more, which is left to the loop.
    fn turns_before_last(&mut self) -> Value {
        let next = self.wide(self.plan.test.0);
        let limit = self.wide(self.plan.test.1);
        let (more, less) = if self.plan.descends { (next, limit) } else { (limit, next) };
        self.builder.binary(BinaryOperator::Subtract, more, less)
    }

    fn without_failed_checks(&mut self, mut turns: Value) -> Value {
        for (index, length) in std::mem::take(&mut self.plan.checks) {
            let index = self.wide(index);
            let length = self.wide(length);
            let b = &mut self.builder;
            let room = if self.plan.descends {
                b.binary_with(BinaryOperator::Add, index, 1)
            } else {
                b.binary(BinaryOperator::Subtract, length, index)
            };
            let is_inside = b.compare(Comparison::Less, Unsigned, index, length);
            let is_tighter = b.compare(Comparison::Less, Signed, room, turns);
            let least = b.select(is_tighter, room, turns);
            let none = b.zero(Kind::I64);
            turns = b.select(is_inside, least, none);
        }
        turns
    }

    /// The steps, with the address of the first element in place of each base.
    fn placed_steps(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (mut step, offset) in std::mem::take(&mut self.plan.steps) {
            match &mut step {
                Step::Splat(value) => *value = self.now(*value),
                Step::Load(base) | Step::Store(base, _) => {
                    *base = self.builder.binary_with(
                        BinaryOperator::Add,
                        self.now(*base),
                        offset.into(),
                    )
                }
                Step::Binary(..) | Step::Extreme(..) => {}
            }
            steps.push(step);
        }
        steps
    }

    /// A store may share a vector with another access only if each lane is the same element.
    fn without_overlap(&mut self, mut turns: Value, steps: &[Step]) -> Value {
        let b = &mut self.builder;
        for (position, step) in steps.iter().enumerate() {
            let &Step::Store(written, _) = step else { continue };
            for (other_position, other) in steps.iter().enumerate() {
                let other = match *other {
                    Step::Load(other) => other,
                    Step::Store(other, _) if other_position < position => other,
                    _ => continue,
                };
                let distance = b.binary(BinaryOperator::Subtract, written, other);
                let shifted =
                    b.binary_with(BinaryOperator::Add, distance, (VECTOR_SIZE - 1).into());
                let window = b.integer(Kind::I64, (2 * VECTOR_SIZE - 1).into());
                let none = b.zero(Kind::I64);
                let is_near = b.compare(Comparison::Less, Unsigned, shifted, window);
                let if_near = b.select(distance, none, turns);
                turns = b.select(is_near, if_near, turns);
            }
        }
        turns
    }
}
