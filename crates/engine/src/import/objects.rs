//! New objects, fields, raw memory, and handles.

use ilkit_metadata::flags::FieldFlags;
use ilkit_metadata::{Accessed, Signedness};
use ilkit_types::{Field, Member, Method, MethodOrigin, Type};

use super::Emitter;
use super::emitter::Operand;
use crate::class::{Shape, scalar_of};
use crate::failure::{Failure, Fault, Result};
use crate::ir::*;
use crate::library::Helper;
use crate::natives::{native, support};
use crate::object::Object;

/// Where a `System.TypedReference` keeps its class, after its address.
const TYPED_REF_CLASS_OFFSET: u32 = 8;

impl<'r> Emitter<'r, '_> {
    /// `newobj`
    pub(super) fn new_object(&mut self, constructor: Method) -> Result<()> {
        let (types, owner) = (self.types, self.types.method(constructor).owner);
        if let MethodOrigin::Array(_) = types.method(constructor).origin {
            return self.new_array_by_constructor(constructor);
        }
        if owner == Type::STRING {
            // Its size is not known until the constructor has run, so a static method makes it.
            let factory =
                types.find_method(owner, "Create", &types.signature(constructor).parameters);
            return self.call_directly(factory.expect("each constructor of strings has a factory"));
        }
        let depth = self.stack.len() - types.signature(constructor).parameters.len();
        if types.is_value_type(owner) {
            let shape = self.runtime.value_shape(owner)?;
            let address = self.new_slot(shape.size()).into();
            self.clear(address, shape);
            let this = self.address_of(address);
            self.stack.insert(depth, Operand::Scalar(this));
            self.call_directly(constructor)?;
            self.push_from(address, shape);
        } else {
            let object = self.allocate(owner)?;
            self.stack.insert(depth, Operand::Scalar(object));
            self.call_directly(constructor)?;
            self.push(object);
        }
        Ok(())
    }

    pub(super) fn call_directly(&mut self, method: Method) -> Result<()> {
        self.direct_call(method)?.map_or(Ok(()), |call| self.finish_call(call))
    }

    pub(super) fn allocate(&mut self, ty: Type) -> Result<Value> {
        let class = self.runtime.class(ty)?;
        let object = self.define(Kind::I64, Expression::Allocate(class));
        if class.has_finalizer {
            let track = Callee::Direct(self.runtime.helper(Helper::Track));
            self.call(track, &[object], &[]);
        }
        Ok(object)
    }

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
        let (offset, shape) = (self.runtime.field_offset(field)?, self.field_shape(field)?);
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
                    self.runtime
                        .heap
                        .add_root(&raw const *self.runtime.permanent.alloc(object) as usize);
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

    pub(super) fn accessed_shape(&self, accessed: Accessed) -> Result<Shape<'r>> {
        Ok(match accessed {
            Accessed::Number(primitive) => {
                Shape::Scalar(scalar_of(primitive).expect("it is a number"))
            }
            Accessed::Reference => Shape::Scalar(Scalar::Reference),
            Accessed::Named(token) => self.runtime.value_shape(self.resolve_type(token)?)?,
        })
    }

    /// `cpblk`
    pub(super) fn copy_block(&mut self) -> Result<()> {
        let (size, from, to) = (self.pop_size()?, self.pop_as(Kind::I64)?, self.pop_as(Kind::I64)?);
        self.unless_empty(size, &[to, from], native!(support::move_with_barrier), [to, from, size]);
        Ok(())
    }

    /// `initblk`
    pub(super) fn fill_block(&mut self) -> Result<()> {
        let (size, byte, to) = (self.pop_size()?, self.pop_as(Kind::I32)?, self.pop_as(Kind::I64)?);
        self.unless_empty(size, &[to], native!(support::fill_bytes), [to, byte, size]);
        Ok(())
    }

    fn unless_empty(
        &mut self,
        size: Value,
        pointers: &[Value],
        callee: Callee,
        arguments: [Value; 3],
    ) {
        let rest = self.split(size);
        for &pointer in pointers {
            self.require(pointer, Fault::NullReference);
        }
        self.call(callee, &arguments, &[]);
        self.continue_at(rest);
    }

    fn pop_size(&mut self) -> Result<Value> {
        let size = self.pop_value()?;
        match self.kind(size) {
            Kind::I32 => Ok(self.unary(Kind::I64, Unary::Extend(Signedness::Unsigned), size)),
            _ => self.resize(size, Kind::I64),
        }
    }

    /// `localloc`
    pub(super) fn allocate_local(&mut self, fixed_size: Option<u32>) -> Result<()> {
        if let Some(size) = fixed_size {
            let to = self.new_slot(size).into();
            self.emit(Action::Zero { to, size });
            self.pop();
            self.push_address(to);
            return Ok(());
        }
        let arguments = [self.define(Kind::I64, Expression::FramePointer), self.pop_size()?];
        let address = self.call_for(Kind::I64, native!(support::allocate_local), &arguments);
        self.push(address);
        Ok(())
    }

    /// `ldtoken`
    pub(super) fn load_token(&mut self, member: Member) -> Result<()> {
        let (name, handle) = match member {
            Member::Type(ty) => ("RuntimeTypeHandle", self.runtime.class(ty)?.address()),
            Member::Method(method) => {
                Failure::check_method(self.types, method)?;
                ("RuntimeMethodHandle", self.runtime.handle(member))
            }
            Member::Field(_) => ("RuntimeFieldHandle", self.runtime.handle(member)),
        };
        let handle = self.pointer(handle);
        self.push_library_struct(self.runtime.system_type(name), [handle])
    }

    fn push_library_struct<const N: usize>(&mut self, ty: Type, parts: [Value; N]) -> Result<()> {
        self.push_passed(self.runtime.value_shape(ty)?, &mut parts.into_iter());
        Ok(())
    }

    /// `mkrefany`
    pub(super) fn make_typed_ref(&mut self, ty: Type) -> Result<()> {
        let parts = [self.pop_as(Kind::I64)?, self.class_pointer(ty)?];
        self.push_library_struct(Type::TYPED_REF, parts)
    }

    /// `refanyval`
    pub(super) fn typed_ref_address(&mut self, ty: Type) -> Result<()> {
        let ((address, class), wanted) = (self.pop_typed_ref()?, self.runtime.class(ty)?);
        let matches = self.equals(class, wanted.address() as i64);
        self.require(matches, Fault::InvalidCast);
        self.push(address);
        Ok(())
    }

    /// `refanytype`
    pub(super) fn typed_ref_type(&mut self) -> Result<()> {
        let (_, class) = self.pop_typed_ref()?;
        self.push_library_struct(self.runtime.system_type("RuntimeTypeHandle"), [class])
    }

    fn pop_typed_ref(&mut self) -> Result<(Value, Value)> {
        let operand = self.pop();
        let at = self.address_of_struct(operand, self.runtime.layout(Type::TYPED_REF)?)?;
        Ok((self.load(at, Scalar::I64), self.load(at.plus(TYPED_REF_CLASS_OFFSET), Scalar::I64)))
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
