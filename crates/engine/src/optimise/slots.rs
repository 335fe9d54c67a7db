//! Moves structs, and locals whose address went no further than inlined calls, into variables.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use crate::ir::*;
use crate::runtime::Runtime;

/// How a slot is used.
#[derive(Clone, Default)]
struct Uses {
    /// Whether it is used other than by loads and stores, or in two shapes at one offset.
    needs_memory: bool,
    /// What is loaded and stored, by offset.
    parts: BTreeMap<i32, Scalar>,
}

impl Uses {
    fn add(&mut self, offset: i32, scalar: Scalar) {
        let known = *self.parts.entry(offset).or_insert(scalar);
        self.needs_memory |= (known.kind(), known.size()) != (scalar.kind(), scalar.size());
    }

    fn can_be_split(&self) -> bool {
        let ends = self.parts.iter().map(|(&offset, scalar)| offset + scalar.size() as i32);
        let overlaps = ends.zip(self.parts.keys().skip(1)).any(|(end, &next)| end > next);
        !self.needs_memory && !overlaps
    }
}

/// `s0[8] = a; v = s0[8]` becomes `x = a; v = x`.
pub(super) fn split_slots(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut variables: SecondaryMap<Slot, BTreeMap<i32, Variable>> = SecondaryMap::new();
    for (slot, uses) in find_uses(function, &order).iter().filter(|(_, uses)| uses.can_be_split()) {
        for (&offset, scalar) in &uses.parts {
            variables[slot].insert(offset, function.variables.push(scalar.kind()));
        }
    }
    let variable_at = |address: Address| match address.base {
        Base::Slot(slot) => variables[slot].get(&address.offset).copied(),
        Base::Pointer(_) => None,
    };

    for block in order {
        for Statement { action, site } in std::mem::take(&mut function.blocks[block].statements) {
            let mut builder = Builder { function, block, site };
            match action {
                Action::Store(address, _, value) if let Some(variable) = variable_at(address) => {
                    builder.set(variable, value);
                }
                Action::Let(value, Expression::Load(address, scalar))
                    if let Some(variable) = variable_at(address) =>
                {
                    let expression = match scalar.is_small() {
                        true => Expression::Unary(Unary::Narrow(scalar), builder.get(variable)),
                        false => Expression::Get(variable),
                    };
                    builder.emit(Action::Let(value, expression));
                }
                action => builder.emit(action),
            }
        }
    }
}

fn find_uses(function: &mut Function, order: &[Block]) -> SecondaryMap<Slot, Uses> {
    let mut uses: SecondaryMap<Slot, Uses> = SecondaryMap::new();
    if let Some(slot) = function.shared_slot {
        uses[slot].needs_memory = true;
    }
    for &block in order {
        for Statement { action, .. } in &mut function.blocks[block].statements {
            let moved = match *action {
                Action::Store(_, scalar, _) | Action::Let(_, Expression::Load(_, scalar)) => {
                    Some(scalar)
                }
                _ => None,
            };
            action.for_each_address(|address| match (address.base, moved) {
                (Base::Slot(slot), Some(scalar)) => uses[slot].add(address.offset, scalar),
                (Base::Slot(slot), None) => uses[slot].needs_memory = true,
                (Base::Pointer(_), _) => {}
            });
        }
    }
    uses
}
