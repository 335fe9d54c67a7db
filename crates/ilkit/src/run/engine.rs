//! Runs a program on the engine, with this process's console.

use std::cell::RefCell;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Stdout, Write};
use std::rc::Rc;
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_engine::{Error, Host, Options, Outcome, SourceLine, Stream};
use ilkit_metadata::{Metadata, MethodDefId};
use ilkit_types::Assembly;

use super::Program;
use crate::failure::{Exit, Failure, Result};
use crate::paths::display_name;
use crate::session::Session;

impl Program {
    pub(crate) fn run_on_engine(
        self,
        options: Options,
        shown_method: Option<String>,
        session: &mut Session,
    ) -> Result<Exit> {
        let console = Console::new(self, shown_method, session);
        console.run(console.clone(), options)
    }
}

pub(super) struct Console {
    program: Program,
    sources: Sources,
    output: RefCell<BufWriter<Stdout>>,
    /// Output for a terminal is not held back.
    is_watched: bool,
    shown_method: Option<String>,
}

impl Console {
    pub(super) fn new(
        program: Program,
        shown_method: Option<String>,
        session: &mut Session,
    ) -> Rc<Self> {
        Rc::new(Self {
            program,
            sources: std::mem::take(&mut session.sources),
            output: RefCell::new(BufWriter::new(io::stdout())),
            is_watched: io::stdout().is_terminal(),
            shown_method,
        })
    }

    /// `host` is this console, or something around it.
    pub(super) fn run(&self, host: Rc<dyn Host>, options: Options) -> Result<Exit> {
        let assembly = Arc::clone(&self.program.assembly);
        let references = Arc::clone(&self.program.checks.references);
        let outcome = ilkit_engine::run(assembly, references, host, options);
        let flushed = self.drain().map_err(Error::Output);
        match outcome.and_then(|outcome| flushed.map(|()| outcome)) {
            Ok(Outcome::Exited(code)) => Ok(Exit(code as u8)),
            Ok(Outcome::Stopped) => Ok(Exit::SUCCESS),
            Ok(Outcome::Aborted) => Ok(Exit::ABORTED),
            Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                Err(Failure::ClosedPipe)
            }
            Err(error) => Err(Diagnostic::error(error.to_string())
                .at_named(display_name(&self.program.path))
                .into()),
        }
    }

    fn drain(&self) -> io::Result<()> {
        self.output.borrow_mut().flush()
    }

    fn line_in_pdb(&self, method: MethodDefId, offset: u32) -> Option<SourceLine> {
        let Program { path, assembly, pdb, .. } = &self.program;
        let on_disk = pdb.is_none().then(|| crate::pdb::find(path, assembly.image())).flatten();
        let pdb = Metadata::parse(pdb.as_deref().or(on_disk.as_deref())?).ok()?;
        let points = pdb.sequence_points(method).ok()?;
        let point = points.iter().rfind(|point| point.offset <= offset && point.range.is_some())?;
        Some(SourceLine {
            file: pdb.document_name(point.document).ok()?,
            line: point.range?.start.0,
        })
    }
}

impl Host for Console {
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        if stream == Stream::Error {
            // The two streams may go to one place, and must keep their order.
            self.drain()?;
            return io::stderr().write_all(bytes);
        }
        self.output.borrow_mut().write_all(bytes)?;
        if self.is_watched { self.drain() } else { Ok(()) }
    }

    fn read(&self, buffer: &mut [u8]) -> usize {
        // Whoever is to answer must see the question.
        self.flush();
        io::stdin().read(buffer).unwrap_or_default()
    }

    /// An error comes up again at the next write.
    fn flush(&self) {
        _ = self.drain();
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Input => io::stdin().is_terminal(),
            Stream::Output => self.is_watched,
            Stream::Error => io::stderr().is_terminal(),
        }
    }

    fn source_line(
        &self,
        assembly: &Assembly,
        method: MethodDefId,
        offset: u32,
    ) -> Option<SourceLine> {
        if !std::ptr::eq(assembly, &*self.program.assembly) {
            return None;
        }
        let Some(map) = self.program.source_map() else { return self.line_in_pdb(method, offset) };
        let span = map.instruction(method, offset)?;
        Some(SourceLine {
            file: self.sources.name(span.file).to_owned(),
            line: self.sources.line(span.file, span.start),
        })
    }

    fn after_pass(&self, method: &str, pass: &str, ir: &str) {
        if self.shown_method.as_deref() == Some(method) {
            _ = self.write(Stream::Error, format!("// {method} after {pass}\n{ir}\n").as_bytes());
        }
    }
}
