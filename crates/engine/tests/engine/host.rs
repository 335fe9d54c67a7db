//! Assembles a file, and runs it with a host that records everything.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::{fs, io};

use ilkit_diagnostic::{Format, Sources};
use ilkit_engine::{Error, Host, Options, Outcome, SourceLine, Stream};
use ilkit_ilasm::{NoFiles, SourceMap, assemble};
use ilkit_metadata::MethodDefId;
use ilkit_types::Assembly;

#[derive(Default)]
pub(crate) struct Recording {
    pub(crate) output: String,
    pub(crate) both_streams: String,
    /// Each pass over the method `Subject`, with its result.
    pub(crate) passes: Vec<(String, String)>,
}

struct Recorder {
    sources: Sources,
    source_map: SourceMap,
    recording: RefCell<Recording>,
}

pub(crate) fn run(path: &Path, options: Options) -> (Result<Outcome, Error>, Recording) {
    let name = path.file_name().unwrap().to_string_lossy();
    run_text(&name, fs::read_to_string(path).unwrap(), options)
}

pub(crate) fn run_text(
    name: &str,
    text: String,
    options: Options,
) -> (Result<Outcome, Error>, Recording) {
    let mut sources = Sources::default();
    let file = sources.add(name, text);
    let outcome =
        assemble(&mut sources, &[file], &ilkit_ilasm::Options::new("program.dll"), &mut NoFiles);
    let said: Vec<String> =
        outcome.diagnostics.iter().map(|it| it.render(&sources, Format::Plain)).collect();
    let assembled = outcome.assembly.unwrap_or_else(|| panic!("{}", said.join("\n")));

    let library = Arc::new(Assembly::new(ilkit_corelib::IMAGE).unwrap());
    let locator = move |name: &str| ilkit_corelib::stands_for(name).then(|| Arc::clone(&library));
    let host = Rc::new(Recorder {
        sources,
        source_map: assembled.source_map,
        recording: RefCell::default(),
    });
    let program = Arc::new(Assembly::new(assembled.image).unwrap());
    (ilkit_engine::run(program, locator, host.clone(), options), host.recording.take())
}

impl Host for Recorder {
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let text = &*String::from_utf8_lossy(bytes);
        let mut recording = self.recording.borrow_mut();
        recording.both_streams.push_str(text);
        if stream == Stream::Output {
            recording.output.push_str(text);
        }
        Ok(())
    }

    fn read(&self, _: &mut [u8]) -> usize {
        0
    }

    fn source_line(
        &self,
        assembly: &Assembly,
        method: MethodDefId,
        offset: u32,
    ) -> Option<SourceLine> {
        let span =
            self.source_map.instruction(method, offset).filter(|_| !assembly.is_core_library())?;
        let file = self.sources.name(span.file).to_owned();
        Some(SourceLine { file, line: self.sources.line(span.file, span.start) })
    }

    fn after_pass(&self, method: &str, pass: &str, ir: &str) {
        if method.ends_with("Subject") {
            self.recording.borrow_mut().passes.push((pass.to_owned(), ir.to_owned()));
        }
    }
}
