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
    /// By the host.
    Stopped,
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

    /// For when there is no memory even for an exception.
    pub(crate) fn abort_for_memory(&self) -> ! {
        self.abort("Out of memory.")
    }

    /// Says why the program is ending. If that cannot be written, there is nobody to tell.
    pub(crate) fn report(&self, text: &str) {
        _ = self.host.write(Stream::Error, format!("{text}\n").as_bytes());
    }

    /// `innermost` and its callers, as far as they are compiled code.
    fn frames(&self, innermost: Frame) -> impl Iterator<Item = (Frame, &CodeInfo)> {
        let with_code =
            |frame: Frame| Some((frame, self.code.function_returned_to(frame.return_address)?));
        std::iter::successors(with_code(innermost), move |&(frame, _)| {
            with_code(self.caller_of(frame)?)
        })
    }

    /// A wild store may have broken the chain of frames, which is then followed to report just that.
    fn caller_of(&self, frame: Frame) -> Option<Frame> {
        let is_sound = frame.pointer.is_multiple_of(2 * size_of::<usize>())
            && self.stack.contains(frame.pointer);
        // SAFETY: both words are in the stack, and the caller checks what they lead to.
        let caller = is_sound.then(|| unsafe { Frame::caller_of(frame.pointer) })?;
        (caller.pointer > frame.pointer).then_some(caller)
    }
}
