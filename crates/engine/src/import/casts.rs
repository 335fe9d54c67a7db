//! Casts, boxing and unboxing (ECMA-335 III.4).

use ilkit_types::Type;

use super::Emitter;
use crate::class::{Class, ClassRef, Form, Shape};
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::library::Helper;
use crate::natives::{native, support};
use crate::object::{CLASS_OFFSET, HEADER_SIZE};

/// The parts of a `Nullable<T>`.
struct Nullable<'r> {
    shape: Shape<'r>,
    has_value: u32,
    value: u32,
    underlying: Type,
}

impl<'r> Emitter<'r, '_> {
    pub(super) fn class_pointer(&mut self, ty: Type) -> Result<Value> {
        let class = self.runtime.class(ty)?;
        Ok(self.pointer(class.address()))
    }

    /// The class of an object that is not null.
    pub(super) fn class_of(&mut self, object: Value) -> Value {
        self.load_constant(object, CLASS_OFFSET, Scalar::I64)
    }

    /// `isinst`
    pub(super) fn instance_or_null(&mut self, ty: Type) -> Result<()> {
        let (object, target) = (self.pop_as(Kind::I64)?, self.cast_target(ty)?);
        let result = self.variable_with(object);
        let join = self.split(object);
        let is_instance = self.is_instance(object, target);
        self.skip_to_if(is_instance, join);
        let null = self.zero(Kind::I64);
        self.set(result, null);
        self.continue_at(join);
        let result = self.get(result);
        self.push(result);
        Ok(())
    }

    /// `castclass`
    pub(super) fn cast(&mut self, ty: Type) -> Result<()> {
        let (object, target) = (self.pop_as(Kind::I64)?, self.cast_target(ty)?);
        let join = self.split(object);
        let is_instance = self.is_instance(object, target);
        self.cast_or_throw(is_instance, object, target, join);
        self.push(object);
        Ok(())
    }

    fn cast_target(&self, ty: Type) -> Result<ClassRef> {
        self.runtime.class(self.types.nullable_underlying(ty).unwrap_or(ty))
    }

    fn cast_or_throw(&mut self, holds: Value, object: Value, target: ClassRef, join: Block) {
        self.skip_to_if(holds, join);
        let target = self.pointer(target.address());
        self.throw_with(Helper::ThrowInvalidCast, &[object, target]);
        self.block = join;
    }

    fn is_instance(&mut self, object: Value, target: ClassRef) -> Value {
        let (types, class) = (self.types, self.class_of(object));
        let is_plain = target.form == Form::Plain
            && !types.is_interface(target.ty)
            && !types.is_delegate(target.ty);
        if is_plain && types.is_sealed(target.ty) {
            return self.equals(class, target.address() as i64);
        }
        if is_plain && target.depth < Class::LISTED_ANCESTORS {
            let ancestor =
                self.load_constant(class, Class::ancestor_offset(target.depth), Scalar::I64);
            return self.equals(ancestor, target.address() as i64);
        }
        let cached =
            self.load(Address::from(class).plus(Class::cached_cast_offset(target)), Scalar::I64);
        let is_known = self.equals(cached, target.address() as i64);
        let (result, join) = (self.variable_with(is_known), self.new_block());
        self.skip_to_if(is_known, join);
        self.mark_cold();
        let arguments = [class, self.pointer(target.address())];
        let answer = self.call_for(Kind::I32, native!(support::is_castable), &arguments);
        self.set(result, answer);
        self.continue_at(join);
        self.get(result)
    }

    /// `box`
    pub(super) fn box_value(&mut self, ty: Type) -> Result<()> {
        if self.types.is_reference_type(ty) {
            return Ok(());
        }
        let (operand, shape) = (self.pop(), self.runtime.value_shape(ty)?);
        let object = match shape {
            Shape::Struct(layout) => self.box_from(self.address_of_struct(operand, layout)?, ty)?,
            _ => {
                let object = self.allocate(ty)?;
                self.write(Address::from(object).plus(HEADER_SIZE), shape, operand)?;
                object
            }
        };
        self.push(object);
        Ok(())
    }

    /// Boxes the value at an address. An empty `Nullable` gives null, and a full one its value.
    pub(super) fn box_from(&mut self, address: Address, ty: Type) -> Result<Value> {
        let Some(nullable) = self.as_nullable(ty)? else {
            let object = self.allocate(ty)?;
            self.copy(
                Address::from(object).plus(HEADER_SIZE),
                address,
                self.runtime.value_shape(ty)?,
            );
            return Ok(object);
        };
        let null = self.zero(Kind::I64);
        let result = self.variable_with(null);
        let has_value = self.load(address.plus(nullable.has_value), Scalar::U8);
        let join = self.split(has_value);
        let object = self.box_from(address.plus(nullable.value), nullable.underlying)?;
        self.set(result, object);
        self.continue_at(join);
        Ok(self.get(result))
    }

    /// `unbox.any`
    pub(super) fn unbox_any(&mut self, ty: Type) -> Result<()> {
        if self.types.is_reference_type(ty) {
            return self.cast(ty);
        }
        let address = self.pop_unboxed(ty)?;
        self.push_from(address, self.runtime.value_shape(ty)?);
        Ok(())
    }

    /// Pops a box, and gives the place of its value. A `Nullable` is made anew in the frame.
    pub(super) fn pop_unboxed(&mut self, ty: Type) -> Result<Address> {
        let object = self.pop_as(Kind::I64)?;
        let Some(nullable) = self.as_nullable(ty)? else {
            self.require(object, Fault::NullReference);
            return self.unbox(object, ty);
        };
        let result: Address = self.new_slot(nullable.shape.size()).into();
        self.clear(result, nullable.shape);
        let join = self.split(object);
        let class = self.runtime.class(nullable.underlying)?;
        let is_exact = self.is_instance(object, class);
        let checked = self.new_block();
        self.cast_or_throw(is_exact, object, self.runtime.class(ty)?, checked);
        let shape = self.runtime.value_shape(nullable.underlying)?;
        self.copy(result.plus(nullable.value), Address::from(object).plus(HEADER_SIZE), shape);
        let one = self.integer(Kind::I32, 1);
        self.store(result.plus(nullable.has_value), Scalar::U8, one);
        self.continue_at(join);
        Ok(result)
    }

    fn unbox(&mut self, object: Value, ty: Type) -> Result<Address> {
        let (class, target) = (self.class_of(object), self.runtime.class(ty)?);
        let is_exact = self.equals(class, target.address() as i64);
        let join = self.new_block();
        self.skip_to_if(is_exact, join);
        self.mark_cold();
        let arguments = [class, self.pointer(target.address())];
        let is_alike =
            self.call_for(Kind::I32, native!(support::have_same_number_type), &arguments);
        self.cast_or_throw(is_alike, object, target, join);
        Ok(Address::from(object).plus(HEADER_SIZE))
    }

    fn as_nullable(&self, ty: Type) -> Result<Option<Nullable<'r>>> {
        let Some(underlying) = self.types.nullable_underlying(ty) else { return Ok(None) };
        Ok(Some(Nullable {
            shape: self.runtime.value_shape(ty)?,
            has_value: self.runtime.library_field(ty, "hasValue")?,
            value: self.runtime.library_field(ty, "value")?,
            underlying,
        }))
    }
}
