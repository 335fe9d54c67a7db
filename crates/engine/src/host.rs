//! What a running program has of the world outside.

use std::io;
use std::ops::ControlFlow;

use ilkit_metadata::MethodDefId;
use ilkit_types::{Assembly, Method, Universe};

use crate::{Step, Value};

/// One of a program's standard streams. The class library has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Stream {
    /// `Console.In`
    Input,
    /// `Console.Out`
    Output,
    /// `Console.Error`
    Error,
}

/// A place in source text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The name of the file.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
}

/// A program's console, and whoever watches it run.
pub trait Host {
    /// Takes what the program writes. An error ends the run.
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Fills the start of `buffer` with the program's input, and says how much. 0 is the end.
    fn read(&self, buffer: &mut [u8]) -> usize;

    /// Called before the program sleeps, so that what it has written can be seen meanwhile.
    fn flush(&self) {}

    /// Whether a person is at the other end, and colours may be used.
    fn is_terminal(&self, _stream: Stream) -> bool {
        false
    }

    /// Where an instruction came from, for stack traces.
    fn source_line(
        &self,
        _assembly: &Assembly,
        _method: MethodDefId,
        _offset: u32,
    ) -> Option<SourceLine> {
        None
    }

    /// Whether to hear of a method's calls and steps, if
    /// [`reports_steps`](crate::Options::reports_steps) is set. The answer must not change.
    fn watches(&self, _types: &Universe, _method: Method) -> bool {
        false
    }

    /// Called as a watched method starts.
    fn call(&self, _start: &Step<'_>) {}

    /// Called before each instruction of a watched method. `Break` ends the run.
    fn step(&self, _step: &Step<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called as any method throws, if steps are reported.
    fn thrown(&self, _types: &Universe, _exception: Value<'_>) {}

    /// Shows a method's IR as text after `import` and after each pass of the optimiser, if
    /// [`reports_passes`](crate::Options::reports_passes) is set.
    fn after_pass(&self, _method: &str, _pass: &str, _ir: &str) {}
}
