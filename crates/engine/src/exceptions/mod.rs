//! Exceptions, faults of the processor, stack traces, and the ways in which a run ends.

mod trace;
mod traps;
mod unwind;

use std::io;

pub(crate) use traps::on_trap;
pub(crate) use unwind::Catcher;

use crate::Stream;
use crate::code::CodeInfo;
use crate::platform::Frame;
use crate::runtime::Runtime;

/// Why the program is over.
pub(crate) enum Ending {
    Exit(i32),
    /// Its report has been written.
    Abort,
    /// In this frame. The report is written after leaving, as there is no stack to write it on.
    StackOverflow(Frame),
    /// By a fault in this frame, which may not be one of compiled code.
    AccessViolation(Frame),
    OutputFailed(io::Error),
}

impl Runtime {
    /// Leaves the program for good. What the engine's waiting frames own is leaked.
    pub(crate) fn end(&self, ending: Ending) -> ! {
        self.ending.set(Some(ending));
        // SAFETY: the engine only runs on its stack, and none of its frames needs to be dropped.
        unsafe { self.stack.leave() }
    }

    pub(crate) fn abort(&self, report: &str) -> ! {
        self.report(report);
        self.end(Ending::Abort)
    }

    /// Says why the program is ending. If that cannot be written, there is nobody to tell.
    pub(crate) fn report(&self, text: &str) {
        _ = self.host.write(Stream::Error, &format!("{text}\n"));
    }

    /// `innermost` and its callers, as far as they are compiled code.
    fn frames(&self, innermost: Frame) -> impl Iterator<Item = (Frame, &CodeInfo)> {
        let with_code =
            |frame: Frame| Some((frame, self.code.function_returned_to(frame.return_address)?));
        std::iter::successors(with_code(innermost), move |(frame, _)| {
            // A wild store may have broken the chain, and it is followed to report just that.
            let is_sound =
                self.stack.contains(frame.pointer) && self.stack.contains(frame.pointer + 15);
            // SAFETY: the pointer is that of compiled code, and in the stack.
            let caller = is_sound.then(|| unsafe { Frame::caller_of(frame.pointer) })?;
            with_code(caller).filter(|_| caller.pointer > frame.pointer)
        })
    }
}
