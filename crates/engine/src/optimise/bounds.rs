//! Removes the checks of indices that a loop's own test has kept in range.

use cranelift_entity::{EntitySet, SecondaryMap};
use ilkit_flow::Dominators;
use ilkit_metadata::{BinaryOperator, Comparison, Signedness};

use crate::failure::Fault;
use crate::ir::*;
use crate::runtime::Runtime;

/// Drops the check that `i` is below `n` as unsigned, where `i < n` was tested and `i` is never negative.
pub(super) fn remove_bounds_checks(function: &mut Function, _: &Runtime) {
    let ranges = Ranges::new(function);
    for &node in ranges.dominators.top_down() {
        function.blocks[node.into()].statements.retain(|statement| match statement.action {
            Action::Check(Test::IsNotZero(holds), Fault::IndexOutOfRange) => {
                !ranges.proves(holds, node.into())
            }
            _ => true,
        });
    }
}

struct Ranges {
    dominators: Dominators,
    definitions: Definitions,
    /// For each `I32`: what it is less than, with a sign, and from which block on.
    bounds: SecondaryMap<Value, Vec<(Value, Block)>>,
    maybe_negative: EntitySet<Value>,
}

impl Ranges {
    fn new(function: &Function) -> Self {
        let graph = function.graph();
        let mut ranges = Self {
            dominators: Dominators::new(&graph),
            definitions: function.definitions(),
            bounds: SecondaryMap::new(),
            maybe_negative: EntitySet::new(),
        };
        let order: Vec<Block> = function.reverse_postorder();
        for &block in &order {
            if let Exit::Branch(condition, targets) = function.blocks[block].exit
                && let Some(Expression::Compare(comparison, Signedness::Signed, left, right)) =
                    ranges.definitions[condition]
                && function.values[left] == Kind::I32
                && let Some((less, more, target)) = strict_order(comparison, left, right, targets)
                && targets[0] != targets[1]
                && graph.predecessors(target.into()).len() == 1
            {
                ranges.bounds[less].push((more, target));
            }
        }
        ranges.find_negatives(function, &order);
        ranges
    }

    /// Starts from the hope that nothing is negative, so that a counter can vouch for itself.
    fn find_negatives(&mut self, function: &Function, order: &[Block]) {
        let (mut variables, mut has_changed) = (EntitySet::new(), true);
        while std::mem::take(&mut has_changed) {
            for &block in order {
                for Statement { action, .. } in &function.blocks[block].statements {
                    match *action {
                        Action::Set(variable, value) if self.maybe_negative.contains(value) => {
                            has_changed |= variables.insert(variable)
                        }
                        Action::Let(_, Expression::Get(variable))
                            if !variables.contains(variable) => {}
                        Action::Let(_, expression) if self.is_never_negative(expression, block) => {
                        }
                        _ => self.maybe_negative.extend(action.results().iter().copied()),
                    }
                }
            }
        }
    }

    fn is_never_negative(&self, expression: Expression, block: Block) -> bool {
        let is_safe = |value| !self.maybe_negative.contains(value);
        match expression {
            Expression::Integer(constant) => constant >= 0,
            Expression::Binary(BinaryOperator::And, left, right) => is_safe(left) || is_safe(right),
            // What is less than anything has room for one more.
            Expression::Binary(BinaryOperator::Add, left, right) => {
                self.definitions[right] == Some(Expression::Integer(1))
                    && is_safe(left)
                    && self.bounds_at(left, block).next().is_some()
            }
            _ => false,
        }
    }

    fn bounds_at(&self, value: Value, block: Block) -> impl Iterator<Item = Value> {
        let holding = self.bounds[value]
            .iter()
            .filter(move |&&(_, from)| self.dominators.dominates(from.into(), block.into()));
        holding.map(|&(bound, _)| bound)
    }

    fn proves(&self, condition: Value, block: Block) -> bool {
        let Some(Expression::Compare(Comparison::Less, Signedness::Unsigned, index, length)) =
            self.definitions[condition]
        else {
            return false;
        };
        !self.maybe_negative.contains(index)
            && self.bounds_at(index, block).any(|bound| bound == length)
    }
}

/// Which value is the less, which the greater, and the target where that is so.
fn strict_order(
    comparison: Comparison,
    left: Value,
    right: Value,
    [taken, other]: [Block; 2],
) -> Option<(Value, Value, Block)> {
    match comparison {
        Comparison::Less => Some((left, right, taken)),
        Comparison::Greater => Some((right, left, taken)),
        Comparison::GreaterOrEqual => Some((left, right, other)),
        Comparison::LessOrEqual => Some((right, left, other)),
        Comparison::Equal | Comparison::NotEqual => None,
    }
}
