//! The engine's half of throwing.

use ilkit_types::Type;

use super::bind::{Bindable, Native};
use crate::exceptions::Catcher;
use crate::failure::Failure;
use crate::object::{Array, HEADER_SIZE, Object};
use crate::platform::Frame;
use crate::runtime::Runtime;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "Raise" => raise.bind(),
        "Unwind" => unwind.bind(),
        "FormatTrace" => format_trace.bind(),
        _ => return None,
    })
}

fn raise(exception: Object, helper_frame: usize, is_rethrow: bool) {
    // SAFETY: the helper passes its own frame pointer.
    Runtime::current().raise(exception, unsafe { Frame::caller_of(helper_frame) }, is_rethrow)
}

fn unwind(exception: Object, helper_frame: usize, catcher: Catcher) {
    // SAFETY: the helper passes its own frame pointer.
    Runtime::current().unwind(exception, unsafe { Frame::caller_of(helper_frame) }, catcher)
}

fn format_trace(return_addresses: Array) -> String {
    Runtime::current().format_trace(return_addresses.items().iter().copied())
}

impl Runtime {
    /// Leaves an exception for the code that called a native method to throw.
    #[cold]
    pub(super) fn leave_exception(&self, failure: &Failure) {
        let class = self.class(self.types.core_type(failure.namespace, failure.name));
        let class = class.expect("the library has the exceptions that it throws");
        let exception = self.new_object(class).unwrap_or_else(|| self.abort_for_memory());
        self.fill_in_exception(exception, failure);
        self.pending_exception.set(Some(exception));
    }

    /// Gives an exception what a failure says. The constructors do not agree on how to take it.
    pub(super) fn fill_in_exception(&self, exception: Object, failure: &Failure) {
        let set = |owner, field, value: Option<Object>| {
            let offset =
                self.library_field(self.system_type(owner), field).expect("exceptions have it");
            // SAFETY: the exception is of the class that has this field, which takes such a value.
            unsafe { self.store_reference(exception.field(offset), value) };
        };
        let text = |text: &str| self.new_string(text).map(|text| text.0);
        if let Some(message) = &failure.message {
            set("Exception", "_message", text(message));
        }
        if let Some(parameter) = failure.parameter {
            set("ArgumentException", "_paramName", text(parameter));
        }
        if let Some(value) = failure.actual_value {
            let ty = if i32::try_from(value).is_ok() { Type::INT32 } else { Type::UINT32 };
            let boxed = self.class(ty).ok().and_then(|class| self.new_object(class));
            // SAFETY: the box is of 32 bits.
            let boxed = boxed.inspect(|boxed| unsafe { *boxed.field(HEADER_SIZE) = value as i32 });
            set("ArgumentOutOfRangeException", "_actualValue", boxed);
        }
    }
}
