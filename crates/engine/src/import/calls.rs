//! Calls, and the convention that they follow.
//!
//! A scalar, or a struct of a few, travels in registers. Any other struct is passed by address,
//! and the callee copies it first of all; as a result, it is written to an address that comes after
//! the arguments. So the receiver is always first, where stubs look for it.

use ilkit_metadata::CallingConvention;
use ilkit_types::{Member, Method, Signature, Type};
use smallvec::SmallVec;

use super::emitter::Operand;
use super::{Emitter, builtins};
use crate::class::Shape;
use crate::code::Unit;
use crate::failure::{Failure, Fault, Result};
use crate::ir::*;
use crate::library::Helper;
use crate::natives::{native, support};
use crate::runtime::Runtime;

/// A function pops its own arguments, and `ret` can pop at most 64 KiB.
const MOST_PASSED: usize = 8000;

/// The shapes of what a call takes, `this` first, and gives.
pub(super) struct CallShape<'r> {
    pub(super) parameters: SmallVec<[Shape<'r>; 4]>,
    pub(super) returns: Shape<'r>,
}

/// A call whose callee is known, and whose arguments are still on the stack.
pub(super) struct Call<'r> {
    pub(super) callee: Callee,
    pub(super) shape: CallShape<'r>,
}

impl CallShape<'_> {
    pub(super) fn parameter_kinds(&self) -> impl Iterator<Item = Kind> {
        let passed = self.parameters.iter().flat_map(|shape| {
            let parts = shape.parts().into_iter().flatten().map(|(_, scalar)| scalar.kind());
            parts.chain(shape.parts().is_none().then_some(Kind::I64))
        });
        passed.chain(self.returns.parts().is_none().then_some(Kind::I64))
    }
}

pub(super) fn result_kinds(returns: Shape<'_>) -> SmallVec<[Kind; 4]> {
    returns.parts().into_iter().flatten().map(|(_, scalar)| scalar.kind()).collect()
}

impl Runtime {
    pub(super) fn call_shape(&self, method: Method) -> Result<CallShape<'_>> {
        self.signature_shape(self.types.signature(method))
    }

    fn signature_shape(&self, signature: &Signature) -> Result<CallShape<'_>> {
        match signature.convention {
            CallingConvention::DEFAULT => {}
            // .NET has it on Windows only.
            CallingConvention::VARARG => {
                return Err(Failure::invalid_program("Vararg calling convention not supported."));
            }
            _ => return Err(Failure::not_supported("calls to unmanaged code")),
        }
        let mut parameters =
            SmallVec::from_iter(signature.has_this.then_some(Shape::Scalar(Scalar::I64)));
        for &ty in &signature.parameters {
            parameters.push(self.value_shape(ty)?);
        }
        let shape = CallShape { parameters, returns: self.shape(signature.returns)? };
        if shape.parameter_kinds().count() > MOST_PASSED {
            return Err(Failure::not_supported("calls that pass more than 8,000 values"));
        }
        Ok(shape)
    }

    /// The shape of something that must have a value.
    pub(super) fn value_shape(&self, ty: Type) -> Result<Shape<'_>> {
        match self.shape(ty)? {
            Shape::Void => {
                Err(Failure::invalid_program("'System.Void' is used as the type of a value."))
            }
            shape => Ok(shape),
        }
    }
}

impl<'r> Emitter<'r, '_> {
    /// `call`. Gives `None` if the method is built in, and so has been emitted.
    pub(super) fn direct_call(&mut self, method: Method) -> Result<Option<Call<'r>>> {
        if builtins::is_builtin(self.runtime, method) {
            return self.builtin(method).map(|()| None);
        }
        Ok(Some(Call { callee: Callee::Direct(method), shape: self.runtime.call_shape(method)? }))
    }

    /// `callvirt`
    pub(super) fn virtual_call(&mut self, method: Method) -> Result<Option<Call<'r>>> {
        let receiver = self.receiver(method)?;
        self.require(receiver, Fault::NullReference);
        if !self.runtime.can_be_overridden(method) {
            return self.direct_call(method);
        }
        let callee = Callee::Virtual(method, self.runtime.dispatch(method)?);
        Ok(Some(Call { callee, shape: self.runtime.call_shape(method)? }))
    }

    /// `constrained. callvirt`, whose receiver is the address of a `constraint` (III.2.1).
    pub(super) fn constrained_call(
        &mut self,
        method: Method,
        constraint: Type,
    ) -> Result<Option<Call<'r>>> {
        let address = self.receiver(method)?;
        let depth = self.receiver_depth(method);
        if !self.types.is_value_type(constraint) {
            self.require(address, Fault::NullReference);
            self.stack[depth] = Operand::Scalar(self.load(address.into(), Scalar::Reference));
            return self.virtual_call(method);
        }
        // An enum's hash code is its number's, which needs no box.
        let underlying = self
            .types
            .enum_underlying(constraint)
            .filter(|_| self.types.is_named(method, "GetHashCode"));
        let constraint = underlying.unwrap_or(constraint);
        let target = match self.types.method(method).is_virtual() {
            true => self.runtime.implementation(constraint, method)?,
            false => method,
        };
        if self.types.method(target).owner != constraint {
            self.require(address, Fault::NullReference);
            let boxed = self.box_from(address.into(), constraint)?;
            self.require(boxed, Fault::NullReference);
            self.stack[depth] = Operand::Scalar(boxed);
        }
        self.direct_call(target)
    }

    /// `calli`
    pub(super) fn indirect_call(&mut self, signature: &Signature) -> Result<Call<'r>> {
        let shape = self.runtime.signature_shape(signature)?;
        Ok(Call { callee: Callee::Indirect(self.pop_non_null()?), shape })
    }

    fn receiver_depth(&self, method: Method) -> usize {
        self.stack.len() - self.types.signature(method).parameters.len() - 1
    }

    fn receiver(&mut self, method: Method) -> Result<Value> {
        self.fit(self.stack[self.receiver_depth(method)], Scalar::I64)
    }

    /// Pops the arguments, makes the call, and pushes its result.
    pub(super) fn finish_call(&mut self, Call { callee, shape }: Call<'r>) -> Result<()> {
        let mut arguments = self.pop_arguments(&shape.parameters)?;
        arguments.extend(self.push_result_buffer(shape.returns));
        let results = self.dispatched_call(callee, &arguments, &result_kinds(shape.returns));
        self.push_results(shape.returns, results);
        Ok(())
    }

    pub(super) fn pop_arguments(&mut self, shapes: &[Shape<'r>]) -> Result<Values> {
        let operands = self.stack.split_off(self.stack.len() - shapes.len());
        let mut values = Values::new();
        for (operand, &shape) in operands.into_iter().zip(shapes) {
            values.extend(self.pass(operand, shape)?);
        }
        Ok(values)
    }

    /// The registers that carry an operand.
    pub(super) fn pass(&mut self, operand: Operand<'r>, shape: Shape<'r>) -> Result<Values> {
        Ok(match shape {
            Shape::Void => Values::new(),
            Shape::Scalar(scalar) => smallvec::smallvec![self.fit(operand, scalar)?],
            Shape::Struct(layout) => {
                let address = self.address_of_struct(operand, layout)?;
                self.load_parts(address, shape)
                    .unwrap_or_else(|| smallvec::smallvec![self.address_of(address)])
            }
        })
    }

    /// Stores what was passed, taking as many of `values` as carry it.
    pub(super) fn receive(
        &mut self,
        to: Address,
        shape: Shape<'r>,
        values: &mut impl Iterator<Item = Value>,
    ) {
        match shape.parts() {
            Some(_) => self.store_parts(to, shape, values),
            None => self.copy(to, values.next().expect("its address was passed").into(), shape),
        }
    }

    pub(super) fn push_passed(
        &mut self,
        shape: Shape<'r>,
        values: &mut impl Iterator<Item = Value>,
    ) {
        match shape {
            Shape::Void => {}
            Shape::Scalar(_) => self.push(values.next().expect("it was passed")),
            Shape::Struct(layout) => {
                let address = self.push_struct(layout);
                self.receive(address, shape, values);
            }
        }
    }

    /// Pushes a result that the callee will write, and gives its address.
    pub(super) fn push_result_buffer(&mut self, returns: Shape<'r>) -> Option<Value> {
        let Shape::Struct(layout) = returns else { return None };
        let address = returns.parts().is_none().then(|| self.push_struct(layout))?;
        Some(self.address_of(address))
    }

    /// Pushes a result that came in registers.
    pub(super) fn push_results(&mut self, returns: Shape<'r>, results: Values) {
        if returns.parts().is_some() {
            self.push_passed(returns, &mut results.into_iter());
        }
    }

    /// `ldftn`
    pub(super) fn load_function(&mut self, method: Method) {
        let address = self.runtime.function_pointer(method);
        let pointer = self.pointer(address);
        self.known_functions.insert(pointer, method);
        self.push(pointer);
    }

    /// `ldvirtftn`
    pub(super) fn load_virtual_function(&mut self, method: Method) -> Result<()> {
        let object = self.pop_non_null()?;
        if !self.runtime.can_be_overridden(method) {
            self.load_function(method);
            return Ok(());
        }
        let handle = self.runtime.handle(Member::Method(method));
        let arguments = [object, self.pointer(handle)];
        let pointer = self.call_for(Kind::I64, native!(support::virtual_function), &arguments);
        self.throw_if_pending();
        self.push(pointer);
        Ok(())
    }

    /// `throw`
    pub(super) fn throw(&mut self) -> Result<()> {
        let thrown = self.pop_as(Kind::I64)?;
        self.throw_with(Helper::Throw, &[thrown]);
        Ok(())
    }

    /// Throws what the function of the engine that has just been called has left to be thrown.
    pub(super) fn throw_if_pending(&mut self) {
        let pending = self.runtime.pending_exception.as_ptr() as usize;
        let pending = self.pointer(pending).into();
        let exception = self.load(pending, Scalar::I64);
        let returned = self.split(exception);
        self.clear(pending, Shape::Scalar(Scalar::I64));
        self.throw_with(Helper::Throw, &[exception]);
        self.block = returned;
    }

    /// Ends the block with a call to a helper that throws.
    pub(super) fn throw_with(&mut self, helper: Helper, arguments: &[Value]) {
        self.end_with_call(Callee::Direct(self.runtime.helper(helper)), arguments);
    }

    /// Ends the block by throwing, without loading the exception's class until that happens.
    pub(super) fn fail(&mut self, failure: Failure) {
        self.end_with_call(Callee::Stub(self.runtime.entry_point(Unit::Failure(failure))), &[]);
    }

    fn end_with_call(&mut self, callee: Callee, arguments: &[Value]) {
        self.call(callee, arguments, &[]);
        self.mark_cold();
        self.exit(Exit::Unreachable);
    }

    /// The body of a [`Unit::Failure`].
    pub(super) fn throw_new(&mut self, failure: &Failure) -> Result<()> {
        let class =
            Failure::check_type(self.types, self.types.core_type(failure.namespace, failure.name))?;
        let constructor = self.types.find_method(class, ".ctor", &[]).expect("exceptions have one");
        self.new_object(constructor)?;
        let exception = self.pop_value()?;
        let details = self.runtime.failures.push_get(Box::new(failure.clone()));
        let arguments = [exception, self.pointer(std::ptr::from_ref(details) as usize)];
        self.call(native!(support::fill_in_exception), &arguments, &[]);
        self.throw_with(Helper::Throw, &[exception]);
        Ok(())
    }
}
