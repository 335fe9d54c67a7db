//! Fields, and the type initialisers that static ones wait for.

use ilkit_metadata::flags::FieldFlags;
use ilkit_types::{Field, Type};

use super::Emitter;
use super::emitter::Operand;
use crate::class::Shape;
use crate::failure::Result;
use crate::ir::*;
use crate::object::Object;

impl<'r> Emitter<'r, '_> {
    /// `ldfld`
    pub(super) fn load_field(&mut self, field: Field) -> Result<()> {
        // A number has one field, which is the number.
        if let Some(&Operand::Scalar(value)) = self.stack.last()
            && self.kind(value) != Kind::I64
            && let Shape::Scalar(owner) = self.runtime.shape(self.types.field(field).owner)?
            && owner != Scalar::Reference
            && !self.types.field(field).is_static()
        {
            return Ok(());
        }
        let (address, shape) = self.pop_field(field)?;
        self.push_from(address, shape);
        Ok(())
    }

    /// Pops an object, a pointer or a struct, and gives the place of its field.
    pub(super) fn pop_field(&mut self, field: Field) -> Result<(Address, Shape<'r>)> {
        if self.types.field(field).is_static() {
            self.pop();
            return self.static_field(field);
        }
        let offset = self.runtime.field_offset(field)?;
        let shape = self.field_shape(field)?;
        let owner = match self.stack.last() {
            Some(&Operand::Struct(address, _)) => {
                self.pop();
                address
            }
            _ => self.pop_non_null()?.into(),
        };
        Ok((owner.plus(offset), shape))
    }

    /// `ldsfld`. As on .NET, optimised code takes a read-only field for a constant once it is set.
    pub(super) fn load_static(&mut self, field: Field) -> Result<()> {
        let (info, (address, shape)) = (self.types.field(field), self.static_field(field)?);
        let is_settled = self.function.purpose == Purpose::Fast
            && info.flags.contains(FieldFlags::INIT_ONLY)
            && self.types.methods_named(info.owner, ".cctor").next().is_some()
            && self.runtime.pending_initializer(info.owner)?.is_none();
        match shape {
            Shape::Scalar(scalar) if is_settled => {
                // SAFETY: the field is there, and holds such a value.
                let constant = unsafe { constant_at(self.runtime.static_address(field)?, scalar) };
                if let Expression::Object(object) = constant {
                    // IL can still overwrite the field.
                    self.runtime.keep_alive(object);
                }
                let value = self.define(scalar.kind(), constant);
                self.push(value);
            }
            _ => self.push_from(address, shape),
        }
        Ok(())
    }

    /// The place of a static field, once its type is initialised.
    pub(super) fn static_field(&mut self, field: Field) -> Result<(Address, Shape<'r>)> {
        let (info, current) = (self.types.field(field), self.method);
        if !info.is_static() {
            return Err(self.invalid("an instance field is used as a static one"));
        }
        let has_started = self.types.method(current).owner == info.owner
            && (self.runtime.triggers_initializer(current)
                || self.types.method_name(current) == ".cctor");
        if !has_started {
            self.initialise(info.owner)?;
        }
        let address = self.runtime.static_address(field)?;
        Ok((self.pointer(address).into(), self.field_shape(field)?))
    }

    fn field_shape(&self, field: Field) -> Result<Shape<'r>> {
        self.runtime.value_shape(self.types.field_type(field))
    }

    pub(super) fn initialise(&mut self, ty: Type) -> Result<()> {
        if let Some(state) = self.runtime.pending_initializer(ty)? {
            self.emit(Action::Initialise(state));
        }
        Ok(())
    }
}

/// # Safety
/// There must be such a scalar at `address`.
unsafe fn constant_at(address: usize, scalar: Scalar) -> Expression {
    let mut bytes = [0; 8];
    // SAFETY: the caller's promise.
    unsafe { bytes.as_mut_ptr().copy_from(address as *const u8, scalar.size() as usize) };
    let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * scalar.size());
    match scalar {
        Scalar::F32 | Scalar::F64 => Expression::Float(bits),
        Scalar::I8 | Scalar::I16 | Scalar::I32 => {
            Expression::Integer((bits << unused) as i64 >> unused)
        }
        // SAFETY: a reference that is not null is to an object.
        Scalar::Reference if bits != 0 => Expression::Object(unsafe { Object::at(bits as usize) }),
        _ => Expression::Integer(bits as i64),
    }
}
