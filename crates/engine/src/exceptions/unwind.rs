//! Throwing, in the two passes of ECMA-335 I.12.4.2.5: the first finds the catcher and runs
//! filters, and the second lands in each pad on the way there.

use ilkit_types::Type;

use super::Ending;
use crate::code::{CodeInfo, Unit};
use crate::ir::{Catches, Clause, Wrapping};
use crate::object::Object;
use crate::platform::Frame;
use crate::runtime::Runtime;

/// A frame and one of its clauses, packed in a word that a pad can keep while it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Catcher(usize);

impl Catcher {
    /// Beyond every frame.
    const NONE: Self = Self(usize::MAX);
    const FRAME_BITS: u32 = 48;
    pub(crate) const MOST_CLAUSES: usize = 1 << (usize::BITS - Self::FRAME_BITS);

    fn new(frame: Frame, clause: Clause) -> Self {
        Self(frame.pointer | (clause.as_u32() as usize) << Self::FRAME_BITS)
    }

    fn frame_pointer(self) -> usize {
        self.0 & ((1 << Self::FRAME_BITS) - 1)
    }
}

impl Runtime {
    /// Throws from `thrower`. A rethrow adds to the exception's trace instead of starting one.
    pub(crate) fn raise(&self, exception: Object, thrower: Frame, is_rethrow: bool) -> ! {
        self.report_throw(exception);
        let catcher = self.find_catcher(exception, thrower).unwrap_or(Catcher::NONE);
        let outermost = catcher.frame_pointer();
        let frames = self.frames(thrower).take_while(|(frame, _)| frame.pointer <= outermost);
        self.record_trace(exception, frames.map(|(frame, _)| frame.return_address), is_rethrow);
        // As on .NET, the report comes first, and the `finally` blocks still run.
        if catcher == Catcher::NONE {
            self.report(&format!("Unhandled exception. {}", self.describe(exception)));
        }
        self.unwind(exception, thrower, catcher)
    }

    /// Lands in the next pad from `from` that has work to do, or that leads to one that has.
    pub(crate) fn unwind(&self, exception: Object, from: Frame, catcher: Catcher) -> ! {
        for (frame, code) in self.frames(from) {
            let Some(landing) = code.landing_for(frame.return_address) else { continue };
            let has_work = |clause| {
                matches!(code.clauses[clause].catches, Catches::Nothing)
                    || Catcher::new(frame, clause) == catcher
            };
            if code.clauses_from(landing.clause).any(has_work) {
                let has_arrived = Catcher::new(frame, landing.clause) == catcher;
                let payload = [exception.address(), if has_arrived { 0 } else { catcher.0 }];
                let pad = code.addresses.start + landing.pad_offset as usize;
                // SAFETY: the landing is that of the frame's call, and nothing here needs dropping.
                unsafe { frame.land(pad, landing.frame_size, payload) }
            }
        }
        self.end(Ending::Abort)
    }

    fn find_catcher(&self, exception: Object, thrower: Frame) -> Option<Catcher> {
        self.frames(thrower).find_map(|(frame, code)| {
            let mut clauses = code.clauses_from(code.landing_for(frame.return_address)?.clause);
            let clause = clauses.find(|&clause| self.catches(exception, frame, code, clause))?;
            Some(Catcher::new(frame, clause))
        })
    }

    fn catches(&self, exception: Object, frame: Frame, code: &CodeInfo, clause: Clause) -> bool {
        match code.clauses[clause].catches {
            Catches::Nothing => false,
            Catches::Everything => true,
            Catches::Class(class, Wrapping::Wrapped) => self.is_castable(exception.class(), class),
            Catches::Class(class, Wrapping::Bare) => {
                self.is_castable(self.unwrapped(exception).class(), class)
            }
            Catches::Filtered(method, offset) => {
                let filter = self.entry_point(Unit::Filter(method, offset));
                // SAFETY: this is a filter's signature, and a filter lets no exception out.
                let filter: extern "C" fn(Object, usize) -> i32 =
                    unsafe { std::mem::transmute(filter) };
                filter(exception, frame.pointer - code.shared_slot_depth as usize) == 1
            }
        }
    }

    /// Keeps the return addresses in the exception. They become text only if that is asked for.
    fn record_trace(
        &self,
        exception: Object,
        addresses: impl Iterator<Item = usize>,
        is_rethrow: bool,
    ) {
        let offset = self.library_field(self.system_type("Exception"), "_trace");
        let field = exception.field::<Option<Object>>(offset.expect("exceptions have traces"));
        let mut trace = Vec::<usize>::new();
        // SAFETY: the field holds a `native int[]`.
        if let Some(earlier) = unsafe { *field }.and_then(Object::as_array).filter(|_| is_rethrow) {
            trace.extend(earlier.items::<usize>());
        }
        // The frame that rethrows is already there, as the one that caught.
        trace.extend(addresses.skip(usize::from(!trace.is_empty())));
        let array = self.new_vector_from(Type::NATIVE_INT, trace.into_iter());
        // SAFETY: the field holds a `native int[]`.
        unsafe { self.store_reference(field, array.map(|array| array.0)) };
    }
}
