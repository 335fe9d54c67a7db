//! The constructor and `Invoke` of delegates, which the runtime supplies (ECMA-335 II.14.6).

use ilkit_types::Method;

use super::Emitter;
use super::calls::result_kinds;
use super::guesses::Receiver;
use crate::failure::{Fault, Result};
use crate::ir::*;
use crate::natives::{native, support};

/// The offsets of the fields of `System.Delegate`.
struct Fields {
    target: u32,
    code: u32,
    /// Whether the code takes the target before the arguments.
    passes_target: u32,
    /// The delegate that is invoked before this one.
    previous: u32,
}

impl Emitter<'_, '_> {
    fn delegate_fields(&self) -> Result<Fields> {
        let offset = |name| self.runtime.library_field(self.runtime.system_type("Delegate"), name);
        Ok(Fields {
            target: offset("_target")?,
            code: offset("_code")?,
            passes_target: offset("_passesTarget")?,
            previous: offset("_previous")?,
        })
    }

    pub(super) fn construct_delegate(&mut self, constructor: Method) -> Result<()> {
        let (runtime, fields) = (self.runtime, self.delegate_fields()?);
        let pointer = self.pop_as(Kind::I64)?;
        let target = self.pop_as(Kind::I64)?;
        let delegate = self.pop_non_null()?;
        let ty = self.types.method(constructor).owner;
        let (code, passes_target) = match self.known_functions.get(&pointer).copied() {
            Some(method) => {
                let (code, passes_target) = runtime.bind_delegate(ty, method);
                if passes_target && !self.types.method(method).is_static() {
                    self.require(target, Fault::NullDelegateTarget);
                }
                (self.pointer(code), self.integer(Kind::I32, passes_target.into()))
            }
            None => {
                let flag = self.new_slot(Scalar::I32.size()).into();
                let arguments = [delegate, pointer, self.address_of(flag)];
                let code = self.call_for(Kind::I64, native!(support::bind_delegate), &arguments);
                self.require(code, Fault::NotAFunction);
                (code, self.load(flag, Scalar::I32))
            }
        };
        let delegate = Address::from(delegate);
        self.store(delegate.plus(fields.target), Scalar::Reference, target);
        self.store(delegate.plus(fields.code), Scalar::I64, code);
        self.store(delegate.plus(fields.passes_target), Scalar::U8, passes_target);
        Ok(())
    }

    pub(super) fn invoke_delegate(&mut self, invoke: Method) -> Result<()> {
        let fields = self.delegate_fields()?;
        let shape = self.runtime.call_shape(invoke)?;
        let mut arguments = self.pop_arguments(&shape.parameters)?;
        arguments.extend(self.push_result_buffer(shape.returns));
        let (delegate, kinds) = (arguments[0], result_kinds(shape.returns));
        self.require(delegate, Fault::NullReference);

        arguments[0] = self.load_constant(delegate, fields.previous, Scalar::Reference);
        let own_turn = self.split(arguments[0]);
        self.mark_cold();
        self.call(Callee::Direct(invoke), &arguments, &kinds);
        self.continue_at(own_turn);

        let code = self.load_constant(delegate, fields.code, Scalar::I64);
        arguments[0] = self.load_constant(delegate, fields.target, Scalar::Reference);
        let likely = self.likely_targets(code);
        let meeting = self.new_meeting(&kinds);
        for key in likely {
            let method =
                self.runtime.method_at_pointer(key).expect("a delegate's code is a method's");
            let (_, passes_target) =
                self.runtime.bind_delegate(self.types.method(invoke).owner, method);
            let receiver = if passes_target { self.receiver_of(method) } else { Receiver::Dropped };
            self.guess(&meeting, (code, key), (method, receiver), &arguments);
        }
        let passes_target = self.load_constant(delegate, fields.passes_target, Scalar::U8);
        let without_target = self.split(passes_target);
        self.call_and_meet(&meeting, Callee::Indirect(code), &arguments);
        self.block = without_target;
        self.call_and_meet(&meeting, Callee::Indirect(code), &arguments[1..]);
        let results = self.meet(meeting);
        self.push_results(shape.returns, results);
        Ok(())
    }
}
