//! Removes work that is certain to have been done already.

use ilkit_flow::Dominators;
use rustc_hash::FxHashMap;

use super::Aliases;
use crate::ir::*;
use crate::runtime::Runtime;

#[derive(PartialEq, Eq, Hash)]
enum Work {
    Compute(Kind, Expression),
    Check(Test),
    Initialise(usize),
}

/// Drops a computation, check or type initialisation that an equal one dominates.
pub(super) fn remove_duplicates(function: &mut Function, _: &Runtime) {
    let dominators = Dominators::new(&function.graph());
    let Function { blocks, values, .. } = function;
    let mut done: FxHashMap<Work, (Block, Option<Value>)> = FxHashMap::default();
    let mut aliases = Aliases::default();
    for block in dominators.top_down().iter().copied().map(Block::from) {
        let data = &mut blocks[block];
        data.statements.retain_mut(|Statement { action, .. }| {
            action.for_each_operand(|value| aliases.resolve(value));
            let (work, result) = match *action {
                Action::Let(value, expression) if is_repeatable(expression) => {
                    (Work::Compute(values[value], expression), Some(value))
                }
                Action::Check(test, _) => (Work::Check(test), None),
                Action::Initialise(state) => (Work::Initialise(state), None),
                _ => return true,
            };
            match done.get(&work) {
                Some(&(earlier, first)) if dominators.dominates(earlier.into(), block.into()) => {
                    if let Some((result, first)) = result.zip(first) {
                        aliases.add(result, first);
                    }
                    false
                }
                _ => {
                    done.insert(work, (block, result));
                    true
                }
            }
        });
        data.exit.for_each_operand(|value| aliases.resolve(value));
    }
}

/// Whether it gives the same value each time.
fn is_repeatable(expression: Expression) -> bool {
    use Expression::*;
    !matches!(expression, Get(_) | Load(..) | Allocate(_) | Exception | Catcher)
}
