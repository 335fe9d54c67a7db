//! Starts a program, and says how it ended.

use std::io;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_metadata::TypeDefId;
use ilkit_types::{Assembly, Locator, Method, ModuleId, Type, Universe};
use ilkit_verify::check_entry_point;

use crate::exceptions::{Ending, on_trap};
use crate::failure::Fault;
use crate::object::Array;
use crate::platform::with_trap_handler;
use crate::runtime::Runtime;
use crate::{Collection, Host, Locale, Tiering};

/// How to run a program.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What its entry point is passed.
    pub arguments: Vec<String>,
    /// The culture that it starts in.
    pub locale: Locale,
    /// Which methods are optimised.
    pub tiering: Tiering,
    /// How many bytes the heap may take. Past that, allocating throws `OutOfMemoryException`.
    pub max_heap: Option<usize>,
    /// When the heap is collected.
    pub collection: Collection,
    /// Whether to call [`Host::step`]. Nothing is optimised then.
    pub reports_steps: bool,
    /// Whether to call [`Host::after_pass`].
    pub reports_passes: bool,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// By itself, with this exit code.
    Exited(i32),
    /// By an unhandled exception, a stack overflow or a wild pointer, as reported on
    /// [`Stream::Error`](crate::Stream::Error).
    Aborted,
    /// By [`Host::step`].
    Stopped,
}

/// Why a program could not be run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The assembly is a library.
    #[error("there is no entry point; mark a static method with `.entrypoint`")]
    NoEntryPoint,
    /// The entry point is not one that can be started.
    #[error("{0}")]
    BadEntryPoint(String),
    /// The core library that was found is not the engine's.
    #[error("the program has a core library of its own, which the engine cannot run")]
    ForeignCoreLibrary,
    /// The assembly is damaged.
    #[error(transparent)]
    Image(#[from] ilkit_metadata::Error),
    /// The system refused the memory to start with.
    #[error("cannot reserve memory for the program: {0}")]
    Memory(io::Error),
    /// The host refused the program's output.
    #[error("cannot write the program's output: {0}")]
    Output(io::Error),
}

/// Runs the entry point of `program` on this thread.
pub fn run(
    program: Arc<Assembly>,
    locator: impl Locator + 'static,
    host: Rc<dyn Host>,
    options: Options,
) -> Result<Outcome, Error> {
    let types = Universe::new(locator);
    let module = types.add(program);
    entry_point(&types, module)?;
    if types.missing_for(types.core_type("Internal", "Engine")).is_some() {
        return Err(Error::ForeignCoreLibrary);
    }
    let runtime = Runtime::new(types, host, options).map_err(Error::Memory)?;
    let run = || with_trap_handler(on_trap, || runtime.stack.enter(start));
    runtime.make_current(run).map_err(Error::Memory)?;

    let crash = |heading, frame| {
        runtime.report(&runtime.format_crash(heading, frame));
        Outcome::Aborted
    };
    Ok(match runtime.ending.take().expect("the stack is only left with an ending") {
        Ending::Exit(code) => Outcome::Exited(code),
        Ending::Stopped => Outcome::Stopped,
        Ending::Abort => Outcome::Aborted,
        Ending::StackOverflow(frame) => crash("Stack overflow.", frame),
        Ending::AccessViolation(frame) => crash(
            "Fatal error.\nSystem.AccessViolationException: Attempted to read or write protected memory. \
             This is often an indication that other memory is corrupt.",
            frame,
        ),
        Ending::OutputFailed(error) => return Err(Error::Output(error)),
    })
}

fn entry_point(types: &Universe, module: ModuleId) -> Result<Method, Error> {
    let main =
        types.method_at(module, types.image(module).entry_point().ok_or(Error::NoEntryPoint)?)?;
    check_entry_point(types, main)
        .map_or(Ok(main), |finding| Err(Error::BadEntryPoint(finding.message)))
}

/// The bottom of the program's stack.
extern "C" fn start() -> ! {
    let runtime = Runtime::current();
    let types = &runtime.types;
    let module = types.modules().next().expect("the program was added first");
    let main = entry_point(types, module).expect("it was checked before starting");

    let globals = types.bare_type(types.definition_at(module, TypeDefId(1)));
    if let Ok(Some(state)) = runtime.pending_initializer(globals) {
        runtime.run_initializer(state);
    }
    let arguments = (!types.signature(main).parameters.is_empty())
        .then(|| strings(runtime, &runtime.options.arguments))
        .flatten();
    // SAFETY: an entry point takes this argument or ignores it, and its result is only used if it has one.
    let code: extern "C" fn(Option<Array>) -> i32 =
        unsafe { std::mem::transmute(runtime.function_pointer(main)) };
    let result = code(arguments);
    let is_void = types.signature(main).returns == Type::VOID;
    runtime.end(Ending::Exit(if is_void { runtime.exit_code.get() } else { result }))
}

pub(crate) fn strings(runtime: &Runtime, texts: &[String]) -> Option<Array> {
    let texts = texts.iter().map(|text| runtime.new_string(text));
    let objects = texts.map(|text| Ok(text.ok_or(Fault::OutOfMemory)?.0));
    // SAFETY: each is a string.
    unsafe { runtime.new_vector_of_objects(Type::STRING, objects) }.ok()
}
