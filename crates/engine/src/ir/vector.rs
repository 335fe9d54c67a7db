//! Many turns of a simple loop at once.

use ilkit_metadata::{BinaryOperator, Comparison};

use super::{Scalar, Value};

/// The bytes in a vector. Cranelift has no wider ones.
pub(crate) const VECTOR_SIZE: u32 = 16;

/// Runs its steps over and over, each time on the next vector of every array.
#[derive(Clone, Debug)]
pub(crate) struct VectorLoop {
    pub(crate) lane: Scalar,
    /// How far each pointer goes in all: a multiple of the size of a vector, and not zero.
    pub(crate) bytes: Value,
    /// Whether the pointers go down. Each is then of the highest lane.
    pub(crate) descends: bool,
    pub(crate) steps: Vec<Step>,
    /// The step whose lanes are all added up, and their sum.
    pub(crate) sum: Option<(usize, Value)>,
}

/// It names earlier steps by their positions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// The same value in every lane.
    Splat(Value),
    Load(Value),
    Store(Value, usize),
    Binary(BinaryOperator, usize, usize),
    /// Of signed integers, the one that is so to the other.
    Extreme(Comparison, usize, usize),
}

impl VectorLoop {
    pub(super) fn operands(&mut self) -> impl Iterator<Item = &mut Value> {
        let of_steps = self.steps.iter_mut().filter_map(|step| match step {
            Step::Splat(value) | Step::Load(value) | Step::Store(value, _) => Some(value),
            Step::Binary(..) | Step::Extreme(..) => None,
        });
        of_steps.chain([&mut self.bytes])
    }
}
