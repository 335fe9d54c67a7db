//! Methods with no IL, whose calls are expanded in place: those of arrays and delegates, the
//! library's native methods, and the few that are one machine instruction.

use ilkit_metadata::flags::MethodImplFlags;
use ilkit_types::{Method, MethodOrigin};

use super::Emitter;
use super::calls::{Call, CallShape};
use super::intrinsics::Intrinsic;
use crate::class::Shape;
use crate::failure::{Failure, Result};
use crate::ir::*;
use crate::natives::{self, Native};
use crate::runtime::Runtime;

pub(super) fn is_builtin(runtime: &Runtime, method: Method) -> bool {
    let flags = runtime.types.method(method).impl_flags;
    flags.contains(MethodImplFlags::INTERNAL_CALL)
        || flags.is(MethodImplFlags::CODE_TYPE_MASK, MethodImplFlags::RUNTIME)
}

impl<'r> Emitter<'r, '_> {
    /// Pops the arguments of a method that [`is_builtin`], and pushes its result.
    pub(super) fn builtin(&mut self, method: Method) -> Result<()> {
        let (types, info) = (self.types, self.types.method(method));
        match (info.origin, types.method_name(method)) {
            (MethodOrigin::Array(_), ".ctor") => {
                Err(self.invalid("an array's constructor is called without `newobj`"))
            }
            (MethodOrigin::Array(which), _) => self.array_method(info.owner, which),
            (_, ".ctor")
                if types.is_delegate(info.owner)
                    && types.signature(method).parameters.len() == 2 =>
            {
                self.construct_delegate(method)
            }
            (_, "Invoke") if types.is_delegate(info.owner) && !info.is_static() => {
                self.invoke_delegate(method)
            }
            _ if types.is_delegate(info.owner) => Err(Failure::new(
                "PlatformNotSupportedException",
                "Operation is not supported on this platform.",
            )),
            _ => self.library_builtin(method),
        }
    }

    fn library_builtin(&mut self, method: Method) -> Result<()> {
        let types = self.types;
        let unknown = || {
            Failure::not_supported(format_args!("{}, which has no IL", types.method_path(method)))
        };
        if !self.runtime.is_library_method(method) {
            return Err(unknown());
        }
        let shape = self.runtime.call_shape(method)?;
        match Intrinsic::of(types, method) {
            Some(intrinsic) => self.intrinsic(intrinsic, method, shape),
            None => self.call_native(natives::find(types, method).ok_or_else(unknown)?, shape),
        }
    }

    fn call_native(&mut self, native: Native, shape: CallShape<'r>) -> Result<()> {
        let returns = shape.returns;
        self.finish_call(Call { callee: Callee::Native(native.address), shape })?;
        if native.may_throw {
            self.throw_if_pending();
        }
        // The C convention leaves the upper bits of a small result undefined.
        if let Shape::Scalar(scalar) = returns {
            let result = self.pop();
            let result = self.fit(result, scalar)?;
            self.push(result);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ilkit_types::{Assembly, Type, Universe};

    use super::*;

    #[test]
    fn every_internal_call_of_the_library_is_bound() {
        let types = Universe::new(|_: &str| None);
        let module = types.add(Arc::new(Assembly::new(ilkit_corelib::IMAGE).unwrap()));
        let methods = types.image(module).ids().map(|id| types.method_at(module, id).unwrap());
        let unbound: Vec<String> = methods
            .filter(|&method| {
                types.method(method).impl_flags.contains(MethodImplFlags::INTERNAL_CALL)
            })
            .filter(|&method| !types.is_named(method, ".ctor"))
            .map(|method| {
                types.instantiate_method(
                    method,
                    &vec![Type::INT32; types.signature(method).generic_arity as usize],
                )
            })
            .filter(|&method| {
                natives::find(&types, method).is_none() && Intrinsic::of(&types, method).is_none()
            })
            .map(|method| types.describe_method(method))
            .collect();
        assert_eq!(unbound, [""; 0]);
    }
}
