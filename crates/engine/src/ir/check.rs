//! The IR's invariants. Debug builds check them after every pass, so a failure names the pass.

use cranelift_entity::SecondaryMap;
use ilkit_flow::Dominators;

use super::*;

impl Function {
    /// Describes the first broken invariant.
    pub(crate) fn check(&mut self) -> Result<(), String> {
        let dominators = Dominators::new(&self.graph());
        let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
        for block in self.reverse_postorder() {
            let mut undefined = None;
            let mut check_use = |homes: &SecondaryMap<_, Option<Block>>, value: Value| {
                if !homes[value].is_some_and(|home| dominators.dominates(home.into(), block.into()))
                {
                    undefined.get_or_insert(value);
                }
            };
            for Statement { action, .. } in &mut self.blocks[block].statements {
                action.for_each_operand(|value| check_use(&homes, *value));
                for &value in action.results() {
                    if homes[value].replace(block).is_some() {
                        return Err(format!("{value} is assigned twice"));
                    }
                }
            }
            self.blocks[block].exit.for_each_operand(|value| check_use(&homes, *value));
            if let Some(value) = undefined {
                return Err(format!("{value} is used in {block}, where it may have no value"));
            }
            if let Some(bad) = self.blocks[block].statements.iter().find(|it| !self.kinds_agree(it))
            {
                return Err(format!("the kinds disagree in {:?}", bad.action));
            }
        }
        Ok(())
    }

    fn kinds_agree(&self, statement: &Statement) -> bool {
        let kind = |value: Value| self.values[value];
        match statement.action {
            Action::Set(variable, value) | Action::Let(value, Expression::Get(variable)) => {
                self.variables[variable] == kind(value)
            }
            Action::Store(_, scalar, value) | Action::Let(value, Expression::Load(_, scalar)) => {
                scalar.kind() == kind(value)
            }
            Action::Let(value, Expression::Binary(_, left, right)) => {
                kind(value) == kind(left) && kind(left) == kind(right)
            }
            Action::Let(_, Expression::Compare(_, _, left, right))
            | Action::Let(_, Expression::Overflows(_, _, left, right)) => kind(left) == kind(right),
            _ => true,
        }
    }
}
