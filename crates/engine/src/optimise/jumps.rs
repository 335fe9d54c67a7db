//! Sends a path that has just settled a condition straight to where that condition leads.

use cranelift_entity::SecondaryMap;

use crate::ir::*;
use crate::runtime::Runtime;

/// `x = 1; jump b` with `b: branch x, yes, no` becomes `x = 1; jump yes`. Inlined tests end so.
pub(super) fn thread_jumps(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut uses: SecondaryMap<Value, u32> = SecondaryMap::new();
    let definitions = function.definitions();
    for &block in &order {
        function.blocks[block].for_each_operand(|value| uses[*value] += 1);
    }
    for block in order {
        let data = &function.blocks[block];
        let Exit::Jump(next) = data.exit else { continue };
        let next = &function.blocks[next];
        if let Exit::Branch(condition, targets) = next.exit
            && let Some(variable) = tested_variable(next, condition, &uses)
            && let Some(Expression::Integer(constant @ (0 | 1))) =
                last_assigned(data, variable).and_then(|value| definitions[value])
        {
            function.blocks[block].exit = Exit::Jump(targets[usize::from(constant == 0)]);
        }
    }
}

/// If the block does nothing but read a variable for its test, perhaps as a `bool`.
fn tested_variable(
    block: &BlockData,
    condition: Value,
    uses: &SecondaryMap<Value, u32>,
) -> Option<Variable> {
    let mut wanted = condition;
    for (index, statement) in block.statements.iter().enumerate().rev() {
        match statement.action {
            Action::Let(value, _) if value != wanted || uses[value] != 1 => break,
            Action::Let(_, Expression::Unary(Unary::Narrow(_), wide)) => wanted = wide,
            Action::Let(_, Expression::Get(variable)) if index == 0 => return Some(variable),
            _ => break,
        }
    }
    None
}

fn last_assigned(block: &BlockData, variable: Variable) -> Option<Value> {
    block.statements.iter().rev().find_map(|statement| match statement.action {
        Action::Set(assigned, value) if assigned == variable => Some(value),
        _ => None,
    })
}
