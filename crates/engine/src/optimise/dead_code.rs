//! Removes values and assignments that nothing needs.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::ir::*;
use crate::runtime::Runtime;

/// Marks what effects and exits need, directly or not, and drops every other `let` and `set`.
pub(super) fn remove_dead_code(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut inputs: SecondaryMap<Value, SmallVec<[Value; 2]>> = SecondaryMap::new();
    let mut read_from: SecondaryMap<Value, Option<Variable>> = SecondaryMap::new();
    let mut assigned: SecondaryMap<Variable, Vec<Value>> = SecondaryMap::new();
    let mut pending = Vec::new();
    for &block in &order {
        let data = &mut function.blocks[block];
        for Statement { action, .. } in &mut data.statements {
            match *action {
                Action::Let(value, Expression::Get(variable)) => read_from[value] = Some(variable),
                Action::Let(value, _) => {
                    action.for_each_operand(|input| inputs[value].push(*input))
                }
                Action::Set(variable, value) => assigned[variable].push(value),
                _ => action.for_each_operand(|value| pending.push(*value)),
            }
        }
        data.exit.for_each_operand(|value| pending.push(*value));
    }

    let mut live_values = EntitySet::new();
    let mut live_variables = EntitySet::new();
    while let Some(value) = pending.pop() {
        if live_values.insert(value) {
            pending.extend(&inputs[value]);
            if let Some(variable) = read_from[value] {
                live_variables.insert(variable);
                pending.append(&mut assigned[variable]);
            }
        }
    }

    for block in order {
        function.blocks[block].statements.retain(|statement| match statement.action {
            Action::Let(value, _) => live_values.contains(value),
            Action::Set(variable, _) => live_variables.contains(variable),
            _ => true,
        });
    }
}
