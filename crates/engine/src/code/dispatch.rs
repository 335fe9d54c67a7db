//! Virtual calls. A class's tables start out pointing at stubs, and are filled in by use.

use std::cell::Cell;

use ilkit_metadata::flags::MethodFlags;
use ilkit_types::{Method, Type, Unresolved};
use rustc_hash::FxHashMap;

use super::{Request, Unit};
use crate::class::{CachedCall, Class, ClassRef};
use crate::failure::{Failure, Result};
use crate::ir::Dispatch;
use crate::platform::stubs;
use crate::runtime::Runtime;

#[derive(Default)]
pub(super) struct Stubs {
    by_slot: Vec<usize>,
    by_method: FxHashMap<Method, usize>,
}

impl Runtime {
    pub(crate) fn dispatch(&self, method: Method) -> Result<Dispatch> {
        let info = self.types.method(method);
        if !self.types.is_interface(info.owner) && info.arguments.is_empty() {
            return Ok(Dispatch::Table(Class::slot_offset(self.slot(method)?)));
        }
        let stubs = &mut self.code.dispatch.borrow_mut().by_method;
        // Methods that are met together get different positions.
        let position = stubs.len() % Class::CACHED_CALLS;
        Ok(Dispatch::Stub(*stubs.entry(method).or_insert_with(|| {
            let request = self.code.add_request(Request::Implementation(method, position));
            let stub = stubs::cached_dispatch(request, Class::cached_call_offset(position));
            self.code.add_stub(&stub, &[self.code.resolver])
        })))
    }

    /// Whether a `callvirt` of `method` can reach any other.
    pub(crate) fn can_be_overridden(&self, method: Method) -> bool {
        let info = self.types.method(method);
        let is_closed = self.types.is_sealed(info.owner) || self.types.is_value_type(info.owner);
        info.is_virtual() && !info.flags.contains(MethodFlags::FINAL) && !is_closed
    }

    /// The method that a virtual call reaches on an object of exactly this type, if it can be
    /// called with the same receiver.
    pub(crate) fn devirtualise(&self, exact: Type, declared: Method) -> Option<Method> {
        let method = self.types.resolve_virtual(exact, declared)?;
        (!self.types.is_value_type(self.types.method(method).owner)).then_some(method)
    }

    pub(crate) fn implementation(&self, exact: Type, declared: Method) -> Result<Method> {
        self.types.resolve_virtual(exact, declared).ok_or_else(|| {
            let method = self.types.method_path(declared);
            let ty = self.types.reflection_name(exact);
            let message = format!("Type '{ty}' has no one implementation of '{method}'.");
            match self.types.why_unresolved(exact, declared) {
                Unresolved::Ambiguous => Failure {
                    namespace: "System.Runtime",
                    ..Failure::new("AmbiguousImplementationException", message)
                },
                _ => Failure::new("EntryPointNotFoundException", message),
            }
        })
    }

    /// What a slot holds until it is first used.
    pub(crate) fn slot_stub(&self, slot: usize) -> usize {
        let stubs = &mut self.code.dispatch.borrow_mut().by_slot;
        for next in stubs.len()..=slot {
            stubs.push(self.code.add_request_stub(Request::Slot(next)));
        }
        stubs[slot]
    }

    pub(super) fn fill_slot(&self, class: ClassRef, slot: usize) -> usize {
        self.fill(&class.slots()[slot], class, self.method_in_slot(class, slot))
    }

    pub(super) fn fill_cache(
        &self,
        class: ClassRef,
        method: Method,
        position: usize,
        request: u32,
    ) -> usize {
        let CachedCall { request: key, code } = &class.calls[position];
        key.set(request as usize);
        self.fill(code, class, method)
    }

    fn fill(&self, place: &Cell<usize>, class: ClassRef, declared: Method) -> usize {
        match self.implementation(class.ty, declared) {
            Ok(method) if self.types.is_value_type(self.types.method(method).owner) => {
                place.set(self.object_function_pointer(method));
            }
            Ok(method) => self.point_at_entry(place, self.entry(Unit::Method(method))),
            Err(failure) => place.set(self.entry_point(Unit::Failure(failure))),
        }
        place.get()
    }
}
