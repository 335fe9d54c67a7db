//! Appends statements to a function.

use ilkit_metadata::{BinaryOperator, Comparison, Signedness};

use super::*;
use crate::failure::Fault;

/// A place in a function where statements are being added.
pub(crate) struct Builder<'f> {
    pub(crate) function: &'f mut Function,
    pub(crate) block: Block,
    /// What new statements are said to come from.
    pub(crate) site: Site,
}

impl Builder<'_> {
    /// A new block that is protected like the current one, and as cold.
    pub(crate) fn new_block(&mut self) -> Block {
        let BlockData { protector, is_cold, .. } = self.function.blocks[self.block];
        self.function.blocks.push(BlockData { protector, is_cold, ..BlockData::default() })
    }

    pub(crate) fn mark_cold(&mut self) {
        self.function.blocks[self.block].is_cold = true;
    }

    pub(crate) fn exit(&mut self, exit: Exit) {
        self.function.blocks[self.block].exit = exit;
    }

    /// Ends the block with a branch, and goes on where `condition` holds. Gives the other block.
    pub(crate) fn split(&mut self, condition: Value) -> Block {
        let targets = [self.new_block(), self.new_block()];
        self.exit(Exit::Branch(condition, targets));
        self.block = targets[0];
        targets[1]
    }

    /// Goes on at `join` if `condition` holds, and in a new block if not.
    pub(crate) fn skip_to_if(&mut self, condition: Value, join: Block) {
        let rest = self.new_block();
        self.exit(Exit::Branch(condition, [join, rest]));
        self.block = rest;
    }

    /// Ends the block with a jump to `block`, and goes on there.
    pub(crate) fn continue_at(&mut self, block: Block) {
        self.exit(Exit::Jump(block));
        self.block = block;
    }

    pub(crate) fn emit(&mut self, action: Action) {
        self.function.blocks[self.block].statements.push(Statement { action, site: self.site });
    }

    pub(crate) fn kind(&self, value: Value) -> Kind {
        self.function.values[value]
    }

    pub(crate) fn define(&mut self, kind: Kind, expression: Expression) -> Value {
        let value = self.function.values.push(kind);
        self.emit(Action::Let(value, expression));
        value
    }

    pub(crate) fn integer(&mut self, kind: Kind, value: i64) -> Value {
        self.define(kind, Expression::Integer(kind.wrap(value)))
    }

    pub(crate) fn pointer(&mut self, address: usize) -> Value {
        self.integer(Kind::I64, address as i64)
    }

    pub(crate) fn float(&mut self, kind: Kind, value: f64) -> Value {
        let bits =
            if kind == Kind::F32 { (value as f32).to_bits().into() } else { value.to_bits() };
        self.define(kind, Expression::Float(bits))
    }

    pub(crate) fn zero(&mut self, kind: Kind) -> Value {
        self.define(kind, Expression::zero(kind))
    }

    pub(crate) fn unary(&mut self, kind: Kind, operator: Unary, value: Value) -> Value {
        self.define(kind, Expression::Unary(operator, value))
    }

    pub(crate) fn binary(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        self.define(self.kind(left), Expression::Binary(operator, left, right))
    }

    pub(crate) fn binary_with(
        &mut self,
        operator: BinaryOperator,
        left: Value,
        right: i64,
    ) -> Value {
        let right = self.integer(self.kind(left), right);
        self.binary(operator, left, right)
    }

    pub(crate) fn compare(
        &mut self,
        comparison: Comparison,
        signedness: Signedness,
        left: Value,
        right: Value,
    ) -> Value {
        self.define(Kind::I32, Expression::Compare(comparison, signedness, left, right))
    }

    pub(crate) fn select(&mut self, condition: Value, left: Value, right: Value) -> Value {
        self.define(self.kind(left), Expression::Select(condition, left, right))
    }

    /// The value, if it is a constant that has just been defined.
    pub(crate) fn fresh_constant(&self, value: Value) -> Option<i64> {
        match self.function.blocks[self.block].statements.last()?.action {
            Action::Let(defined, Expression::Integer(constant)) if defined == value => {
                Some(constant)
            }
            _ => None,
        }
    }

    pub(crate) fn equals(&mut self, left: Value, right: i64) -> Value {
        let right = self.integer(self.kind(left), right);
        self.compare(Comparison::Equal, Signedness::Signed, left, right)
    }

    pub(crate) fn new_variable(&mut self, kind: Kind) -> Variable {
        self.function.variables.push(kind)
    }

    /// A new variable that starts with `value`.
    pub(crate) fn variable_with(&mut self, value: Value) -> Variable {
        let variable = self.new_variable(self.kind(value));
        self.set(variable, value);
        variable
    }

    pub(crate) fn get(&mut self, variable: Variable) -> Value {
        self.define(self.function.variables[variable], Expression::Get(variable))
    }

    pub(crate) fn set(&mut self, variable: Variable, value: Value) {
        self.emit(Action::Set(variable, value));
    }

    pub(crate) fn new_slot(&mut self, size: u32) -> Slot {
        self.function.slots.push(size)
    }

    pub(crate) fn address_of(&mut self, address: Address) -> Value {
        self.define(Kind::I64, Expression::AddressOf(address))
    }

    pub(crate) fn load(&mut self, address: Address, scalar: Scalar) -> Value {
        self.define(scalar.kind(), Expression::Load(address, scalar))
    }

    pub(crate) fn load_constant(&mut self, pointer: Value, offset: u32, scalar: Scalar) -> Value {
        let address = Address::from(pointer).plus(offset);
        self.define(scalar.kind(), Expression::LoadConstant(address, scalar))
    }

    pub(crate) fn store(&mut self, address: Address, scalar: Scalar, value: Value) {
        self.emit(Action::Store(address, scalar, value));
    }

    /// Throws if `value` is zero.
    pub(crate) fn require(&mut self, value: Value, fault: Fault) {
        self.emit(Action::Check(Test::IsNotZero(value), fault));
    }

    /// Throws unless `value` is zero.
    pub(crate) fn forbid(&mut self, value: Value, fault: Fault) {
        self.emit(Action::Check(Test::IsZero(value), fault));
    }

    pub(crate) fn call(&mut self, callee: Callee, arguments: &[Value], results: &[Kind]) -> Values {
        let results: Values = results.iter().map(|&kind| self.function.values.push(kind)).collect();
        self.emit(Action::Call { callee, arguments: arguments.into(), results: results.clone() });
        results
    }
}

impl Expression {
    pub(crate) fn zero(kind: Kind) -> Expression {
        if kind.is_float() { Expression::Float(0) } else { Expression::Integer(0) }
    }
}
