//! Keeps objects off the heap when nothing but their own fields is ever touched.

use cranelift_entity::SecondaryMap;

use crate::class::ClassRef;
use crate::ir::*;
use crate::runtime::Runtime;

const LARGEST_OBJECT: u32 = 256;

/// `v = allocate C; v[8] = a; b = v[8]` becomes `s[8] = a; b = s[8]`, for [`super::slots`] to split.
///
/// An object that no variable holds is dead before its allocation runs again, so one slot will do.
pub(super) fn keep_objects_local(function: &mut Function, _: &Runtime) {
    let order = function.reverse_postorder();
    let mut objects = find_local_objects(function, &order);
    for block in order {
        for Statement { mut action, site } in std::mem::take(&mut function.blocks[block].statements)
        {
            let mut builder = Builder { function, block, site };
            if let Action::Let(value, Expression::Allocate(class)) = action
                && let Some(object) = &mut objects[value]
            {
                object.slot = Some(new_object(&mut builder, class, &object.fields));
                continue;
            }
            action.for_each_address(|address| {
                if let Base::Pointer(pointer) = address.base
                    && let Some(object) = &objects[pointer]
                {
                    address.base =
                        Base::Slot(object.slot.expect("it is allocated before it is used"));
                }
            });
            if let Action::Let(_, expression) = &mut action
                && let Expression::LoadConstant(
                    address @ Address { base: Base::Slot(_), .. },
                    scalar,
                ) = *expression
            {
                *expression = Expression::Load(address, scalar);
            }
            builder.emit(action);
        }
    }
}

#[derive(Clone, Default)]
struct LocalObject {
    fields: Vec<(i32, Scalar)>,
    slot: Option<Slot>,
}

fn new_object(builder: &mut Builder<'_>, class: ClassRef, fields: &[(i32, Scalar)]) -> Slot {
    let slot = builder.new_slot(class.base_size.next_multiple_of(8));
    for &(offset, scalar) in fields {
        let value = if offset == 0 {
            builder.pointer(class.address())
        } else {
            builder.zero(scalar.kind())
        };
        builder.store(Address { base: Base::Slot(slot), offset }, scalar, value);
    }
    slot
}

fn find_local_objects(
    function: &mut Function,
    order: &[Block],
) -> SecondaryMap<Value, Option<LocalObject>> {
    let mut objects: SecondaryMap<Value, Option<LocalObject>> = SecondaryMap::new();
    for &block in order {
        let data = &mut function.blocks[block];
        for Statement { action, .. } in &mut data.statements {
            let (address, scalar, stored) = match *action {
                Action::Let(value, Expression::Allocate(class))
                    if class.base_size <= LARGEST_OBJECT =>
                {
                    objects[value] = Some(LocalObject::default());
                    continue;
                }
                Action::Let(
                    _,
                    Expression::Load(address, scalar) | Expression::LoadConstant(address, scalar),
                ) => (address, scalar, None),
                Action::Store(address, scalar, value) => (address, scalar, Some(value)),
                _ => {
                    action.for_each_operand(|value| objects[*value] = None);
                    continue;
                }
            };
            if let Base::Pointer(pointer) = address.base
                && let Some(object) = &mut objects[pointer]
                && !object.fields.contains(&(address.offset, scalar))
            {
                object.fields.push((address.offset, scalar));
            }
            stored.into_iter().for_each(|value| objects[value] = None);
        }
        data.exit.for_each_operand(|value| objects[*value] = None);
    }
    objects
}
