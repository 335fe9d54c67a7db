//! New objects, handles, and typed references.

use ilkit_types::{Member, Method, MethodOrigin, Type};

use super::Emitter;
use super::emitter::Operand;
use crate::failure::{Failure, Fault, Result};
use crate::ir::*;
use crate::library::Helper;

/// Where a `System.TypedReference` keeps its class, after its address.
const TYPED_REF_CLASS_OFFSET: u32 = 8;

impl Emitter<'_, '_> {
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
