//! Calls whose target is chosen as they run. Quick code notes where they go, and optimised code
//! tests for the likely targets first, since a direct call can be inlined.

use ilkit_types::Method;

use super::Emitter;
use crate::class::ClassRef;
use crate::code::Targets;
use crate::ir::*;
use crate::natives::native;
use crate::object::HEADER_SIZE;

/// What the method behind a guess takes first.
#[derive(Clone, Copy)]
pub(super) enum Receiver {
    Object,
    /// The value in the box.
    Unboxed,
    /// Nothing: a delegate's static method.
    Dropped,
}

/// The results of the branches of a call, and where those meet.
pub(super) struct Meeting<'k> {
    kinds: &'k [Kind],
    variables: Vec<Variable>,
    block: Block,
}

impl<'r> Emitter<'r, '_> {
    pub(super) fn dispatched_call(
        &mut self,
        callee: Callee,
        arguments: &[Value],
        kinds: &[Kind],
    ) -> Values {
        let Callee::Virtual(declared, _) = callee else {
            return self.call(callee, arguments, kinds);
        };
        if self.function.purpose == Purpose::Plain {
            return self.call(callee, arguments, kinds);
        }
        let (types, class) = (self.types, self.class_of(arguments[0]));
        let likely = self.likely_targets(class);
        if likely.is_empty() {
            return self.call(callee, arguments, kinds);
        }
        let meeting = self.new_meeting(kinds);
        for key in likely {
            // SAFETY: these calls note nothing but classes.
            if let Some(method) = types.resolve_virtual(unsafe { ClassRef::at(key) }.ty, declared) {
                self.guess(&meeting, (class, key), (method, self.receiver_of(method)), arguments);
            }
        }
        self.call_and_meet(&meeting, callee, arguments);
        self.meet(meeting)
    }

    /// In quick code, this notes `target` and gives none.
    pub(super) fn likely_targets(&mut self, target: Value) -> Vec<usize> {
        let place = (self.method, self.function.sites[self.site].offset as usize);
        let targets = || self.runtime.code.profile.targets(place);
        match self.function.purpose {
            Purpose::Plain => Vec::new(),
            Purpose::Fast => targets().likely(),
            Purpose::Watching => {
                let address = std::ptr::from_ref(targets()) as usize;
                let arguments = [self.pointer(address), target];
                self.call(native!(Targets::note), &arguments, &[]);
                Vec::new()
            }
        }
    }

    pub(super) fn receiver_of(&self, method: Method) -> Receiver {
        let info = self.types.method(method);
        if !info.is_static() && self.types.is_value_type(info.owner) {
            Receiver::Unboxed
        } else {
            Receiver::Object
        }
    }

    /// Calls the method if the value is the key, and goes on where it is not.
    pub(super) fn guess(
        &mut self,
        meeting: &Meeting<'_>,
        (value, key): (Value, usize),
        (method, receiver): (Method, Receiver),
        arguments: &[Value],
    ) {
        let is_right = self.equals(value, key as i64);
        let otherwise = self.split(is_right);
        let mut arguments = Values::from(arguments);
        match receiver {
            Receiver::Object => {}
            Receiver::Unboxed => {
                arguments[0] = self.address_of(Address::from(arguments[0]).plus(HEADER_SIZE))
            }
            Receiver::Dropped => _ = arguments.remove(0),
        }
        self.call_and_meet(meeting, Callee::Direct(method), &arguments);
        self.block = otherwise;
    }

    pub(super) fn new_meeting<'k>(&mut self, kinds: &'k [Kind]) -> Meeting<'k> {
        let variables = kinds.iter().map(|&kind| self.new_variable(kind)).collect();
        Meeting { kinds, variables, block: self.new_block() }
    }

    /// Ends the block.
    pub(super) fn call_and_meet(
        &mut self,
        meeting: &Meeting<'_>,
        callee: Callee,
        arguments: &[Value],
    ) {
        for (result, &variable) in
            self.call(callee, arguments, meeting.kinds).into_iter().zip(&meeting.variables)
        {
            self.set(variable, result);
        }
        self.exit(Exit::Jump(meeting.block));
    }

    pub(super) fn meet(&mut self, meeting: Meeting<'_>) -> Values {
        self.block = meeting.block;
        meeting.variables.into_iter().map(|variable| self.get(variable)).collect()
    }
}
