//! Works out what is already known: constants, addresses, exact classes, and the branches and
//! checks that they settle. Arithmetic that settles none of those is left to Cranelift.

use cranelift_entity::PrimaryMap;
use ilkit_metadata::{BinaryOperator, Comparison, Signedness};

use super::Aliases;
use crate::class::ClassRef;
use crate::ir::*;
use crate::object::{CLASS_OFFSET, LENGTH_OFFSET};
use crate::runtime::Runtime;

/// Offsets beyond this stay out of addresses, so that adding a field's offset cannot overflow.
const LARGEST_OFFSET: i32 = 1 << 20;

pub(super) fn fold_constants(function: &mut Function, runtime: &Runtime) {
    let order = function.reverse_postorder();
    let Function { blocks, values, .. } = function;
    let mut folder = Folder { runtime, kinds: values, definitions: Definitions::new() };
    let mut aliases = Aliases::default();
    for block in order {
        let data = &mut blocks[block];
        data.statements.retain_mut(|Statement { action, .. }| {
            action.for_each_operand(|value| aliases.resolve(value));
            action.for_each_address(|address| folder.fold_address(address));
            folder.fold_action(action, &mut aliases)
        });
        data.exit.for_each_operand(|value| aliases.resolve(value));
        if let Some(target) = folder.only_target(&data.exit) {
            data.exit = Exit::Jump(target);
        }
    }
}

struct Folder<'a> {
    runtime: &'a Runtime,
    kinds: &'a PrimaryMap<Value, Kind>,
    definitions: Definitions,
}

impl Folder<'_> {
    /// Says whether the action is still needed.
    fn fold_action(&mut self, action: &mut Action, aliases: &mut Aliases) -> bool {
        match action {
            Action::Let(value, expression) => {
                if let Some(same) = self.as_existing_value(*expression) {
                    aliases.add(*value, same);
                    return false;
                }
                if let Some(constant) = self.evaluate(*expression) {
                    *expression = Expression::Integer(self.kinds[*value].wrap(constant));
                }
                self.definitions[*value] = Some(*expression);
            }
            Action::Check(Test::IsNotZero(value), _) => return self.truth(*value) != Some(true),
            Action::Check(Test::IsZero(value), _) => return self.truth(*value) != Some(false),
            Action::Store(_, scalar @ Scalar::Reference, value)
                if self.integer(*value).is_some() =>
            {
                *scalar = Scalar::I64; // Null and literals need nothing to keep them: no barrier.
            }
            Action::Call { callee, arguments, .. } => {
                if let Callee::Virtual(declared, _) = *callee
                    && let Some(class) = self.exact_class(arguments[0])
                    && let Some(method) = self.runtime.devirtualise(class.ty, declared)
                {
                    *callee = Callee::Direct(method);
                }
            }
            _ => {}
        }
        true
    }

    fn integer(&self, value: Value) -> Option<i64> {
        match self.definitions[value]? {
            Expression::Integer(constant) => Some(constant),
            _ => None,
        }
    }

    fn exact_class(&self, value: Value) -> Option<ClassRef> {
        match self.definitions[value]? {
            Expression::Allocate(class) => Some(class),
            Expression::Object(object) => Some(object.class()),
            _ => None,
        }
    }

    /// Whether the value is other than zero, if that is known.
    fn truth(&self, value: Value) -> Option<bool> {
        match self.definitions[value]? {
            Expression::Integer(constant) => Some(constant != 0),
            Expression::Allocate(_) | Expression::Object(_) | Expression::AddressOf(_) => {
                Some(true)
            }
            // One half of the test for the one division that overflows.
            Expression::Binary(BinaryOperator::Or, _, right) => {
                self.integer(right).and_then(|bits| (bits != 0).then_some(true))
            }
            _ => None,
        }
    }

    fn fold_address(&self, address: &mut Address) {
        if let Base::Pointer(pointer) = address.base
            && let Some(Expression::AddressOf(inner)) = self.definitions[pointer]
            && let Some(offset @ ..LARGEST_OFFSET) = inner.offset.checked_add(address.offset)
        {
            *address = Address { base: inner.base, offset };
        }
    }

    fn as_existing_value(&self, expression: Expression) -> Option<Value> {
        if let Expression::Select(condition, left, right) = expression {
            return Some(if self.truth(condition)? { left } else { right });
        }
        if let Expression::Unary(Unary::Truncate, wide) = expression
            && let Expression::Unary(Unary::Extend(_), narrow) = self.definitions[wide]?
        {
            return Some(narrow);
        }
        let Expression::Unary(Unary::Narrow(scalar), value) = expression else { return None };
        let is_narrow = match self.definitions[value]? {
            Expression::Compare(..) => true,
            Expression::Load(_, loaded) | Expression::Unary(Unary::Narrow(loaded), _) => {
                loaded == scalar
            }
            _ => false,
        };
        is_narrow.then_some(value)
    }

    fn evaluate(&self, expression: Expression) -> Option<i64> {
        Some(match expression {
            Expression::Unary(operator, value) => unary(operator, self.integer(value)?)?,
            Expression::Binary(operator, left, right) => {
                binary(operator, self.integer(left)?, self.integer(right)?)?
            }
            Expression::Compare(comparison, signedness, left, right) => {
                self.compare(comparison, signedness, left, right)?.into()
            }
            Expression::LoadConstant(Address { base: Base::Pointer(object), offset }, _)
                if offset == CLASS_OFFSET as i32 =>
            {
                self.exact_class(object)?.address() as i64
            }
            Expression::LoadConstant(
                Address { base: Base::Pointer(array), offset },
                Scalar::I32,
            ) if offset == LENGTH_OFFSET as i32
                && let Expression::Object(array) = self.definitions[array]? =>
            {
                array.as_array()?.length() as i64
            }
            _ => return None,
        })
    }

    fn compare(
        &self,
        comparison: Comparison,
        signedness: Signedness,
        left: Value,
        right: Value,
    ) -> Option<bool> {
        let right = self.integer(right)?;
        let ordering = match (self.integer(left), signedness) {
            (Some(left), Signedness::Signed) => left.cmp(&right),
            // Sign extension keeps the unsigned order of 32-bit values.
            (Some(left), Signedness::Unsigned) => (left as u64).cmp(&(right as u64)),
            (None, _) => {
                let needs_no_sign = signedness == Signedness::Unsigned
                    || matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                (right == 0 && needs_no_sign && self.truth(left)?)
                    .then_some(std::cmp::Ordering::Greater)?
            }
        };
        Some(match comparison {
            Comparison::Equal => ordering.is_eq(),
            Comparison::NotEqual => ordering.is_ne(),
            Comparison::Less => ordering.is_lt(),
            Comparison::LessOrEqual => ordering.is_le(),
            Comparison::Greater => ordering.is_gt(),
            Comparison::GreaterOrEqual => ordering.is_ge(),
        })
    }

    fn only_target(&self, exit: &Exit) -> Option<Block> {
        match exit {
            Exit::Branch(condition, targets) => {
                Some(targets[usize::from(!self.truth(*condition)?)])
            }
            Exit::Switch(index, targets) => {
                targets.get(self.integer(*index)? as usize).or(targets.last()).copied()
            }
            _ => None,
        }
    }
}

fn unary(operator: Unary, value: i64) -> Option<i64> {
    Some(match operator {
        Unary::Negate => value.wrapping_neg(),
        Unary::Not => !value,
        Unary::Narrow(Scalar::I8) => (value as i8).into(),
        Unary::Narrow(Scalar::U8) => (value as u8).into(),
        Unary::Narrow(Scalar::I16) => (value as i16).into(),
        Unary::Narrow(Scalar::U16) => (value as u16).into(),
        Unary::Extend(Signedness::Unsigned) => (value as u32).into(),
        Unary::Extend(Signedness::Signed) | Unary::Truncate => value,
        _ => return None,
    })
}

fn binary(operator: BinaryOperator, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        BinaryOperator::Add => left.wrapping_add(right),
        BinaryOperator::Subtract => left.wrapping_sub(right),
        BinaryOperator::Multiply => left.wrapping_mul(right),
        BinaryOperator::And => left & right,
        BinaryOperator::Or => left | right,
        BinaryOperator::Xor => left ^ right,
        BinaryOperator::Divide(_) | BinaryOperator::Remainder(_) => return None,
    })
}
