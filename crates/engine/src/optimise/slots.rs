//! Moves structs, and locals whose address went no further than inlined calls, into variables.

use std::collections::BTreeMap;
use std::ops::Range;

use cranelift_entity::SecondaryMap;

use crate::ir::*;
use crate::runtime::Runtime;

/// A slot with more parts than this is better left in memory.
const MOST_PARTS: usize = 16;

/// How a slot is used.
#[derive(Clone, Default)]
struct Uses {
    /// Whether its address or its bytes are wanted, or it is used in two shapes at one offset.
    needs_memory: bool,
    /// What is loaded and stored, by offset.
    parts: BTreeMap<i32, Scalar>,
    /// The bytes that are cleared or copied to at once.
    fills: Vec<Range<i32>>,
}

impl Uses {
    fn add(&mut self, offset: i32, scalar: Scalar) {
        let known = *self.parts.entry(offset).or_insert(scalar);
        self.needs_memory |= (known.kind(), known.size()) != (scalar.kind(), scalar.size());
    }

    fn can_be_split(&self) -> bool {
        let bytes =
            || self.parts.iter().map(|(&offset, scalar)| offset..offset + scalar.size() as i32);
        let overlaps = bytes().zip(bytes().skip(1)).any(|(part, next)| part.end > next.start);
        let cuts_a_part = |&edge: &i32| bytes().any(|part| part.start < edge && edge < part.end);
        let mut edges = self.fills.iter().flat_map(|fill| [&fill.start, &fill.end]);
        let is_used = !self.parts.is_empty() || !self.fills.is_empty();
        is_used
            && !self.needs_memory
            && !overlaps
            && (self.fills.is_empty() || self.parts.len() <= MOST_PARTS)
            && !edges.any(cuts_a_part)
    }
}

/// `x = &s0; ...; v = x` becomes `v = &s0`, if `x` is never anything else. An address that waits on
/// the stack across a branch, as in `a.f = c ? 1 : 2`, would keep its slot in memory otherwise.
pub(super) fn forward_addresses(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut addresses: SecondaryMap<Value, Option<Address>> = SecondaryMap::new();
    // None until it is set, and then the one address that it has held.
    let mut held: SecondaryMap<Variable, Option<Option<Address>>> = SecondaryMap::new();
    for statement in order.iter().flat_map(|&block| &function.blocks[block].statements) {
        match statement.action {
            Action::Let(
                value,
                Expression::AddressOf(address @ Address { base: Base::Slot(_), .. }),
            ) => addresses[value] = Some(address),
            Action::Set(variable, value) => {
                let is_same = held[variable].is_none_or(|earlier| earlier == addresses[value]);
                held[variable] = Some(addresses[value].filter(|_| is_same));
            }
            _ => {}
        }
    }
    for statement in function.blocks.values_mut().flat_map(|data| &mut data.statements) {
        if let Action::Let(_, expression) = &mut statement.action
            && let Expression::Get(variable) = *expression
            && let Some(address) = held[variable].flatten()
        {
            *expression = Expression::AddressOf(address);
        }
    }
}

/// `s0[8] = a; v = s0[8]` becomes `x = a; v = x`. A copy to a slot becomes loads of the parts that
/// are used, which may free the slot that it is copied from.
pub(super) fn split_slots(function: &mut Function, _: &Runtime) {
    const MOST_ROUNDS: usize = 4;
    let order = function.reverse_postorder();
    for _ in 0..MOST_ROUNDS {
        let mut splits = Splits::default();
        for (slot, uses) in
            find_uses(function, &order).iter().filter(|(_, uses)| uses.can_be_split())
        {
            let parts = uses.parts.iter().map(|(&offset, &scalar)| {
                (offset, (function.variables.push(scalar.kind()), scalar))
            });
            splits.slots[slot] = Some(parts.collect());
        }
        for &block in &order {
            for Statement { action, site } in std::mem::take(&mut function.blocks[block].statements)
            {
                splits.rewrite(&mut Builder { function, block, site }, action);
            }
        }
        if !splits.has_split_copy {
            break;
        }
    }
}

type Parts = BTreeMap<i32, (Variable, Scalar)>;

#[derive(Default)]
struct Splits {
    slots: SecondaryMap<Slot, Option<Parts>>,
    has_split_copy: bool,
}

impl Splits {
    fn parts(&self, address: Address) -> Option<&Parts> {
        match address.base {
            Base::Slot(slot) => self.slots[slot].as_ref(),
            Base::Pointer(_) => None,
        }
    }

    fn rewrite(&mut self, builder: &mut Builder<'_>, action: Action) {
        match action {
            Action::Store(address, _, value) if let Some(parts) = self.parts(address) => {
                builder.set(parts[&address.offset].0, value)
            }
            Action::Let(value, Expression::Load(address, scalar))
                if let Some(parts) = self.parts(address) =>
            {
                let (variable, _) = parts[&address.offset];
                let expression = match scalar.is_small() {
                    true => Expression::Unary(Unary::Narrow(scalar), builder.get(variable)),
                    false => Expression::Get(variable),
                };
                builder.emit(Action::Let(value, expression));
            }
            Action::Zero { to, size } if let Some(parts) = self.parts(to) => {
                for &(variable, scalar) in
                    parts.range(to.offset..to.plus(size).offset).map(|(_, part)| part)
                {
                    let zero = builder.zero(scalar.kind());
                    builder.set(variable, zero);
                }
            }
            Action::Copy { to, from, size } if let Some(parts) = self.parts(to) => {
                for (offset, &(variable, scalar)) in parts.range(to.offset..to.plus(size).offset) {
                    let value = builder.load(from.plus((offset - to.offset) as u32), scalar);
                    builder.set(variable, value);
                }
                self.has_split_copy = true;
            }
            action => builder.emit(action),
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
            let (moved, mut filled) = match *action {
                Action::Store(_, scalar, _) | Action::Let(_, Expression::Load(_, scalar)) => {
                    (Some(scalar), None)
                }
                Action::Zero { size, .. } | Action::Copy { size, .. } => (None, Some(size)),
                _ => (None, None),
            };
            // A copy's target comes before its source.
            action.for_each_address(|&mut address| match (address.base, moved, filled.take()) {
                (Base::Slot(slot), Some(scalar), _) => uses[slot].add(address.offset, scalar),
                (Base::Slot(slot), _, Some(size)) => {
                    uses[slot].fills.push(address.offset..address.plus(size).offset)
                }
                (Base::Slot(slot), ..) => uses[slot].needs_memory = true,
                (Base::Pointer(_), ..) => {}
            });
        }
    }
    uses
}
