//! Vectors, and arrays of any rank (ECMA-335 II.14).

use ilkit_metadata::Signedness::{Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, Comparison};
use ilkit_types::{ArrayMethod, Method, Type, TypeKind};

use super::Emitter;
use super::emitter::Operand;
use crate::class::{Class, Form, Shape};
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::natives::{native, support};
use crate::object::{ARRAY_HEADER_SIZE, Array, LENGTH_OFFSET, MAX_ARRAY_LENGTH};

/// An element whose indices have been checked.
pub(super) struct Element {
    array: Value,
    pub(super) address: Address,
}

impl<'r> Emitter<'r, '_> {
    /// `newarr`, given the type of the vector.
    pub(super) fn new_vector(&mut self, ty: Type) -> Result<()> {
        let (class, length) = (self.class_pointer(ty)?, self.pop_length()?);
        self.require_at_most(length, MAX_ARRAY_LENGTH as i64, Fault::ArrayTooLarge);
        let vector = self.call_for(Kind::I64, native!(support::new_vector), &[class, length]);
        self.require(vector, Fault::OutOfMemory);
        self.push(vector);
        Ok(())
    }

    fn pop_length(&mut self) -> Result<Value> {
        let length = self.pop_as(Kind::I64)?;
        self.require_at_most(length, i32::MAX.into(), Fault::Overflow);
        Ok(length)
    }

    fn push_new_array(&mut self, allocator: Callee, arguments: &[Value]) {
        let array = self.call_for(Kind::I64, allocator, arguments);
        self.require(array, Fault::ArrayTooLarge);
        self.push(array);
    }

    /// `newobj` of an array, with a length or with a lower bound and a length for each dimension.
    pub(super) fn new_array_by_constructor(&mut self, constructor: Method) -> Result<()> {
        let ty = self.types.method(constructor).owner;
        let count = self.types.signature(constructor).parameters.len() as u32;
        let rank = match *self.types.kind(ty) {
            TypeKind::Array { rank, .. } => rank,
            _ if count == 1 => return self.new_vector(ty),
            _ => return self.new_nested_vectors(ty, count),
        };
        // The dimensions are laid out here as they will be in the array.
        let dimensions: Address = self.new_slot(Array::lower_bound_offset(rank, rank)).into();
        for dimension in (0..rank).rev() {
            let length = self.pop_length()?;
            let lower = if count > rank { self.pop_as(Kind::I64)? } else { self.zero(Kind::I64) };
            let end = self.binary(BinaryOperator::Add, lower, length);
            let limit = self.integer(Kind::I64, 1 << 31);
            let fits = self.compare(Comparison::LessOrEqual, Signed, end, limit);
            self.require(fits, Fault::BoundsTooHigh);
            for (offset, value) in [
                (Array::length_offset(dimension), length),
                (Array::lower_bound_offset(rank, dimension), lower),
            ] {
                let value = self.resize(value, Kind::I32)?;
                self.store(dimensions.plus(offset), Scalar::I32, value);
            }
        }
        let arguments =
            [self.class_pointer(ty)?, self.address_of(dimensions.plus(ARRAY_HEADER_SIZE))];
        self.push_new_array(native!(support::new_array), &arguments);
        Ok(())
    }

    /// A vector of vectors may be given a length for each level.
    fn new_nested_vectors(&mut self, ty: Type, levels: u32) -> Result<()> {
        let size = Scalar::I64.size();
        let lengths: Address = self.new_slot(size * levels).into();
        for level in (0..levels).rev() {
            let length = self.pop_length()?;
            self.store(lengths.plus(size * level), Scalar::I64, length);
        }
        let arguments =
            [self.class_pointer(ty)?, self.address_of(lengths), self.pointer(levels as usize)];
        self.push_new_array(native!(support::new_nested_vectors), &arguments);
        Ok(())
    }

    /// `ldlen`
    pub(super) fn load_length(&mut self) -> Result<()> {
        let array = self.pop_non_null()?;
        let length = self.load_constant(array, LENGTH_OFFSET, Scalar::I32);
        let length = self.unary(Kind::I64, Unary::Extend(Unsigned), length);
        self.push(length);
        Ok(())
    }

    /// `Array.GetLength`, with no branch, so that it can leave a loop.
    pub(super) fn dimension_length(&mut self, array: Value, dimension: Value) -> Value {
        self.require(array, Fault::NullReference);
        let class = self.class_of(array);
        let rank = self.load_constant(class, Class::RANK_OFFSET, Scalar::U8);
        let exists = self.compare(Comparison::Less, Unsigned, dimension, rank);
        self.require(exists, Fault::NoSuchDimension);
        let form = self.load_constant(class, Class::FORM_OFFSET, Scalar::U8);
        let is_vector = self.equals(form, Form::Vector as i64);
        let dimension = self.unary(Kind::I64, Unary::Extend(Unsigned), dimension);
        let general = self
            .element_at(array, dimension, Shape::Scalar(Scalar::I32), Array::length_offset(0))
            .address;
        let [general, only] =
            [general, Address::from(array).plus(LENGTH_OFFSET)].map(|it| self.address_of(it));
        let length = self.select(is_vector, only, general);
        self.load_constant(length, 0, Scalar::I32)
    }

    /// Pops a vector and an index.
    pub(super) fn pop_element(&mut self, shape: Shape<'_>) -> Result<Element> {
        let (index, array) = (self.pop_value()?, self.pop_non_null()?);
        let length = self.load_constant(array, LENGTH_OFFSET, Scalar::I32);
        let index = self.checked_index(index, length)?;
        Ok(self.element_at(array, index, shape, ARRAY_HEADER_SIZE))
    }

    /// Gives the index as an `I64`.
    pub(super) fn checked_index(&mut self, index: Value, length: Value) -> Result<Value> {
        let kind = self.kind(index);
        let length = self.resize(length, kind)?;
        let is_inside = self.compare(Comparison::Less, Unsigned, index, length);
        self.require(is_inside, Fault::IndexOutOfRange);
        Ok(if kind == Kind::I32 {
            self.unary(Kind::I64, Unary::Extend(Unsigned), index)
        } else {
            index
        })
    }

    pub(super) fn item_at(&mut self, start: Value, index: Value, size: u32) -> Value {
        let offset = self.binary_with(BinaryOperator::Multiply, index, size.into());
        self.binary(BinaryOperator::Add, start, offset)
    }

    fn element_at(
        &mut self,
        array: Value,
        index: Value,
        shape: Shape<'_>,
        header_size: u32,
    ) -> Element {
        let pointer = self.item_at(array, index, shape.size());
        Element { array, address: Address::from(pointer).plus(header_size) }
    }

    /// Pops a general array and an index for each dimension.
    fn pop_general_element(&mut self, rank: u32, shape: Shape<'_>) -> Result<Element> {
        let mut indices = (0..rank).map(|_| self.pop_as(Kind::I32)).collect::<Result<Vec<_>>>()?;
        indices.reverse();
        let array = self.pop_non_null()?;
        if rank > 1 {
            return self.general_element(array, &indices, shape);
        }
        // A vector is an array of rank 1 too, and is laid out otherwise.
        let (pointer, join) = (self.new_variable(Kind::I64), self.new_block());
        let class = self.class_of(array);
        let form = self.load_constant(class, Class::FORM_OFFSET, Scalar::U8);
        let is_vector = self.equals(form, Form::Vector as i64);
        let general = self.split(is_vector);
        self.push(array);
        self.push(indices[0]);
        let element = self.pop_element(shape)?;
        self.leave_address(element.address, pointer, join);
        self.block = general;
        let element = self.general_element(array, &indices, shape)?;
        self.leave_address(element.address, pointer, join);
        Ok(Element { array, address: self.get(pointer).into() })
    }

    fn leave_address(&mut self, address: Address, variable: Variable, join: Block) {
        let pointer = self.address_of(address);
        self.set(variable, pointer);
        self.continue_at(join);
    }

    fn general_element(
        &mut self,
        array: Value,
        indices: &[Value],
        shape: Shape<'_>,
    ) -> Result<Element> {
        let rank = indices.len() as u32;
        let mut position = self.zero(Kind::I64);
        for (dimension, &index) in (0..).zip(indices) {
            let length = self.load_constant(array, Array::length_offset(dimension), Scalar::I32);
            let lower =
                self.load_constant(array, Array::lower_bound_offset(rank, dimension), Scalar::I32);
            let index = self.binary(BinaryOperator::Subtract, index, lower);
            let index = self.checked_index(index, length)?;
            let length = self.unary(Kind::I64, Unary::Extend(Unsigned), length);
            let rows = self.binary(BinaryOperator::Multiply, position, length);
            position = self.binary(BinaryOperator::Add, rows, index);
        }
        Ok(self.element_at(array, position, shape, Array::lower_bound_offset(rank, rank)))
    }

    /// `Get`, `Set` and `Address`.
    pub(super) fn array_method(&mut self, ty: Type, which: ArrayMethod) -> Result<()> {
        let element_type = self.types.element(ty).expect("only arrays have these methods");
        let shape = self.runtime.value_shape(element_type)?;
        let stored = (which == ArrayMethod::Set).then(|| self.pop());
        let element = match *self.types.kind(ty) {
            TypeKind::Array { rank, .. } => self.pop_general_element(rank, shape)?,
            _ => self.pop_element(shape)?,
        };
        match (which, stored) {
            (_, Some(operand)) => self.store_element(element, shape, operand)?,
            (ArrayMethod::Address, _) => self.push_element_address(element, element_type)?,
            _ => self.push_from(element.address, shape),
        }
        Ok(())
    }

    pub(super) fn store_element(
        &mut self,
        element: Element,
        shape: Shape<'_>,
        operand: Operand<'_>,
    ) -> Result<()> {
        if let Shape::Scalar(Scalar::Reference) = shape {
            let value = self.fit(operand, Scalar::Reference)?;
            self.check_covariant_store(element.array, value)?;
        }
        self.write(element.address, shape, operand)
    }

    /// An array may have a narrower type of element than the code knows.
    fn check_covariant_store(&mut self, array: Value, value: Value) -> Result<()> {
        let object = self.runtime.class(Type::OBJECT)?;
        let join = self.split(value);
        let (wanted, found) = (self.element_class(array), self.class_of(value));
        let is_exact = self.compare(Comparison::Equal, Signed, wanted, found);
        self.skip_to_if(is_exact, join);
        let takes_anything = self.equals(wanted, object.address() as i64);
        self.skip_to_if(takes_anything, join);
        self.mark_cold();
        let fits = self.call_for(Kind::I32, native!(support::is_castable), &[found, wanted]);
        self.require(fits, Fault::ArrayTypeMismatch);
        self.continue_at(join);
        Ok(())
    }

    /// Anything may be stored through the address, so the array must be of exactly the type named.
    pub(super) fn push_element_address(&mut self, element: Element, ty: Type) -> Result<()> {
        if self.types.is_reference_type(ty) && !self.reads_only {
            let wanted = self.runtime.class(ty)?;
            let found = self.element_class(element.array);
            let is_exact = self.equals(found, wanted.address() as i64);
            self.require(is_exact, Fault::ArrayTypeMismatch);
        }
        self.push_address(element.address);
        Ok(())
    }

    fn element_class(&mut self, array: Value) -> Value {
        let class = self.class_of(array);
        self.load_constant(class, Class::ELEMENT_OFFSET, Scalar::I64)
    }
}
