//! Shows a program running on the engine: each instruction with its source line, the typed stack
//! after it and the variables that it changed, and the calls, returns and exceptions between.
//!
//! A [`Tracer`] is a [`Host`] that wraps the one that has the console. Its memory does not grow
//! with the length of the run.

mod event;
mod json;
mod objects;
mod recorder;
mod text;
mod values;

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_engine::{Host, SourceLine, Step, Stream, Value};
use ilkit_listing::DebugInfo;
use ilkit_metadata::MethodDefId;
use ilkit_types::{Assembly, Method, MethodOrigin, Universe};

use crate::recorder::Recorder;

/// What to show, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How it is written.
    pub format: Format,
    /// Stops the program after this many instructions.
    pub limit: Option<u64>,
    /// If there are any, shows only the methods that go by these names.
    pub methods: Vec<String>,
    /// Steps into the class library too.
    pub shows_library: bool,
    /// Adds to JSON the objects that each step can reach, when they change.
    pub shows_objects: bool,
    /// Passes what the program writes on to the console, as well as showing it in the trace.
    pub echoes_output: bool,
}

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Indented lines.
    #[default]
    Text,
    /// The same, with a terminal's colours.
    Coloured,
    /// A JSON object on each line.
    JsonLines,
}

/// The program that is traced.
pub struct Subject {
    /// Its own assembly.
    pub assembly: Arc<Assembly>,
    /// What is known of that assembly's source.
    pub debug: Option<DebugInfo>,
}

impl Subject {
    /// What is known of a method's source, and its row.
    fn debug_for(&self, types: &Universe, method: Method) -> Option<(&DebugInfo, MethodDefId)> {
        let MethodOrigin::Defined(module, id) = types.method(method).origin else { return None };
        let is_own = std::ptr::eq(types.assembly(module), &*self.assembly);
        Some((self.debug.as_ref().filter(|_| is_own)?, id))
    }
}

/// Give it to [`ilkit_engine::run`], with `reports_steps` set.
pub struct Tracer<W> {
    console: Rc<dyn Host>,
    subject: Subject,
    options: Options,
    recorder: RefCell<Recorder<W>>,
}

impl<W: Write> Tracer<W> {
    /// The trace goes to `out` in large pieces.
    pub fn new(console: Rc<dyn Host>, subject: Subject, options: Options, out: W) -> Self {
        Self { console, subject, recorder: Recorder::new(&options, out).into(), options }
    }

    /// Writes the rest once the program has ended, and gives the number of instructions shown.
    pub fn finish(&self) -> io::Result<u64> {
        self.recorder.borrow_mut().finish()
    }
}

impl<W: Write> Host for Tracer<W> {
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.recorder.borrow_mut().output(stream, &String::from_utf8_lossy(bytes));
        if self.options.echoes_output { self.console.write(stream, bytes) } else { Ok(()) }
    }

    fn read(&self, buffer: &mut [u8]) -> usize {
        self.recorder.borrow_mut().flush();
        self.console.read(buffer)
    }

    fn source_line(
        &self,
        assembly: &Assembly,
        method: MethodDefId,
        offset: u32,
    ) -> Option<SourceLine> {
        self.console.source_line(assembly, method, offset)
    }

    fn watches(&self, types: &Universe, method: Method) -> bool {
        let wanted = &self.options.methods;
        if !wanted.is_empty() {
            return wanted.iter().any(|name| ilkit_listing::is_named(types, method, name));
        }
        let debug = self.subject.debug_for(types, method);
        let is_support = debug.is_some_and(|(debug, id)| debug.is_support(id));
        let is_library = is_support || types.method(method).module() == types.core_library();
        self.options.shows_library || !is_library
    }

    fn call(&self, start: &Step<'_>) {
        let debug = self.subject.debug_for(start.types, start.method);
        self.recorder.borrow_mut().call(start, debug);
    }

    fn step(&self, step: &Step<'_>) -> ControlFlow<()> {
        self.recorder.borrow_mut().step(step)
    }

    fn thrown(&self, types: &Universe, exception: Value<'_>) {
        self.recorder.borrow_mut().thrown(types, exception);
    }
}
