//! The way in to each piece of code, and everything that points at it.

use std::cell::Cell;

use cranelift_entity::{PrimaryMap, entity_impl};
use ilkit_types::{Method, Type};
use rustc_hash::FxHashMap;

use super::Request;
use crate::failure::Failure;
use crate::ir::Tier;
use crate::object::HEADER_SIZE;
use crate::platform::stubs;
use crate::runtime::Runtime;

/// Something that is compiled as one function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unit {
    Method(Method),
    /// A method from the instruction with this index on, for a running call to be handed over to.
    Resume(Method, usize, Tier),
    /// The filter at an offset of a method. It takes the exception and the method's shared slot.
    Filter(Method, u32),
    /// Code that only throws, and so can stand in for a function of any signature.
    Failure(Failure),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EntryId(u32);
entity_impl!(EntryId, "entry");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Uncompiled,
    Counting,
    Final,
}

pub(super) struct Entry {
    pub(super) unit: Unit,
    pub(super) stage: Stage,
    /// Where calls go for now.
    pub(super) target: usize,
    /// An address that always leads to the target: the method's function pointer.
    stub: usize,
    unboxing_stub: Option<usize>,
    /// The relative calls and jumps to the target, until it is final.
    jumps: Vec<usize>,
    /// The places in classes that held the target when they were noted.
    pointers: Vec<*const Cell<usize>>,
}

#[derive(Default)]
pub(super) struct Entries {
    pub(super) all: PrimaryMap<EntryId, Entry>,
    by_unit: FxHashMap<Unit, EntryId>,
    by_stub: FxHashMap<usize, EntryId>,
}

impl Runtime {
    pub(crate) fn entry(&self, unit: Unit) -> EntryId {
        let entries = &mut *self.code.entries.borrow_mut();
        *entries.by_unit.entry(unit).or_insert_with_key(|unit| {
            let id = entries.all.next_key();
            let code = stubs::request(self.code.add_request(Request::Compile(id)));
            let stub = self.code.add_stub(&code, &[self.code.resolver]);
            entries.by_stub.insert(stub, id);
            entries.all.push(Entry {
                unit: unit.clone(),
                stage: Stage::Uncompiled,
                target: stub,
                stub,
                unboxing_stub: None,
                jumps: vec![stub + code.jumps[0]],
                pointers: Vec::new(),
            })
        })
    }

    pub(crate) fn has_run(&self, method: Method) -> bool {
        let entries = self.code.entries.borrow();
        entries
            .by_unit
            .get(&Unit::Method(method))
            .is_some_and(|&id| entries.all[id].stage != Stage::Uncompiled)
    }

    /// An address at which a unit can always be called.
    pub(crate) fn entry_point(&self, unit: Unit) -> usize {
        let id = self.entry(unit);
        self.code.entries.borrow().all[id].stub
    }

    /// What `ldftn` gives.
    pub(crate) fn function_pointer(&self, method: Method) -> usize {
        self.entry_point(Unit::Method(method))
    }

    /// Like [`Self::function_pointer`], for a call whose receiver is an object, boxed or not.
    pub(crate) fn object_function_pointer(&self, method: Method) -> usize {
        if !self.types.is_value_type(self.types.method(method).owner) {
            return self.function_pointer(method);
        }
        let id = self.entry(Unit::Method(method));
        if let Some(stub) = self.code.entries.borrow().all[id].unboxing_stub {
            return stub;
        }
        let code = stubs::unbox(HEADER_SIZE as u8);
        let stub = self.code.add_stub(&code, &[]);
        self.link_to_entry(stub + code.jumps[0], id);
        let mut entries = self.code.entries.borrow_mut();
        entries.all[id].unboxing_stub = Some(stub);
        entries.by_stub.insert(stub, id);
        stub
    }

    /// The code for a delegate of type `ty` that calls `method`, and whether that code takes the
    /// delegate's target before the arguments.
    pub(crate) fn bind_delegate(&self, ty: Type, method: Method) -> (usize, bool) {
        let types = &self.types;
        let invoke = types.methods_named(ty, "Invoke").next();
        let given = invoke.map_or(0, |invoke| types.signature(invoke).parameters.len());
        let passes_target = types.argument_types(method).len() > given;
        match passes_target && !types.method(method).is_static() {
            true => (self.object_function_pointer(method), true),
            false => (self.function_pointer(method), passes_target),
        }
    }

    /// The method that a function pointer of either sort leads to.
    pub(crate) fn method_at_pointer(&self, pointer: usize) -> Option<Method> {
        let entries = self.code.entries.borrow();
        match entries.all[*entries.by_stub.get(&pointer)?].unit {
            Unit::Method(method) => Some(method),
            Unit::Resume(..) | Unit::Filter(..) | Unit::Failure(_) => None,
        }
    }

    /// Makes the relative call or jump at `site` go to an entry, now and after it is recompiled.
    pub(super) fn link_to_entry(&self, site: usize, id: EntryId) {
        let entry = &mut self.code.entries.borrow_mut().all[id];
        self.code.arena.link(site, entry.target);
        if entry.stage != Stage::Final {
            entry.jumps.push(site);
        }
    }

    /// Makes a place in a class point at an entry's code, now and after it is recompiled.
    pub(super) fn point_at_entry(&self, place: &Cell<usize>, id: EntryId) {
        place.set(self.compiled(id));
        let entry = &mut self.code.entries.borrow_mut().all[id];
        if entry.stage != Stage::Final {
            entry.pointers.push(place);
        }
    }

    /// Sends everything that leads to an entry to new code.
    pub(super) fn redirect(&self, id: EntryId, target: usize, stage: Stage) {
        let entry = &mut self.code.entries.borrow_mut().all[id];
        for &site in &entry.jumps {
            self.code.arena.link(site, target);
        }
        for &place in &entry.pointers {
            // SAFETY: the places are in classes, which last as long as the runtime.
            let place = unsafe { &*place };
            if place.get() == entry.target {
                place.set(target);
            }
        }
        (entry.target, entry.stage) = (target, stage);
        if stage == Stage::Final {
            (entry.jumps, entry.pointers) = Default::default();
        }
    }
}
