//! Programs that are to be looked into, and so come with their lines: for `trace`, `graph` and
//! `explore`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_explore::Loaded;
use ilkit_listing::{DebugInfo, Redirect};
use ilkit_trace::{Options, Subject, Tracer};

use super::engine::Console;
use super::{Content, Program, Source};
use crate::failure::{Failure, Result};
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::session::Session;

impl Source {
    /// Against the embedded library, which is the one that is traced; but an assembly that is only
    /// read is better understood with the installed one.
    pub(crate) fn to_look_into(
        &self,
        references: &ReferenceArgs,
        session: &mut Session,
    ) -> Result<Program> {
        let is_assembly = matches!(self.content, Content::Assembly(_));
        Program::load(
            self,
            references,
            if is_assembly { ClassLibrary::Installed } else { ClassLibrary::Embedded },
            session,
        )
    }
}

impl Program {
    pub(crate) fn into_loaded(self, sources: &Sources) -> Loaded {
        Loaded {
            debug: self.debug_info(sources),
            assembly: self.assembly,
            locator: self.checks.references,
        }
    }

    fn debug_info(&self, sources: &Sources) -> Option<DebugInfo> {
        let Some(pdb) = self.pdb.clone() else {
            let pdb = crate::pdb::find(&self.path, self.assembly.image())?;
            return Some(DebugInfo::new(pdb.to_vec(), |name| source_beside(&self.path, name)));
        };
        let Some((file, origins)) = &self.lowered_from else {
            let text_of = |name: &str| {
                sources
                    .files()
                    .find(|&file| sources.name(file) == name)
                    .map(|file| sources.text(file).to_owned())
            };
            return Some(DebugInfo::new(pdb, text_of));
        };
        let places =
            origins.iter().map(|origin| (origin.line, sources.position(*file, origin.span.start)));
        let origins =
            places.map(|(line, position)| (line, (position.line, position.column))).collect();
        Some(DebugInfo::redirected(
            pdb,
            Redirect {
                name: sources.name(*file).to_owned(),
                text: sources.text(*file).to_owned(),
                origins,
            },
        ))
    }

    pub(crate) fn trace(
        self,
        arguments: Vec<String>,
        options: Options,
        output: Option<&Path>,
        session: &mut Session,
    ) -> Result<ExitCode> {
        let subject = Subject {
            assembly: Arc::clone(&self.assembly),
            debug: self.debug_info(&session.sources),
        };
        let (console, wanted) = (Console::new(self, None, session), options.methods.join("` or `"));
        let traced = |out: Box<dyn Write>| {
            let tracer = Rc::new(Tracer::new(console.clone(), subject, options, out));
            let ending = console.run(
                tracer.clone(),
                ilkit_engine::Options {
                    arguments,
                    locale: ilkit_engine::Locale::from_environment(),
                    reports_steps: true,
                    ..Default::default()
                },
            );
            tracer.finish().map(|steps| (steps, ending))
        };
        let (steps, ending) = match output {
            Some(path) => session.write_file(path, |file| traced(Box::new(file.try_clone()?)))?,
            None => traced(Box::new(io::stdout()))
                .map_err(|error| Failure::of_writing("-".as_ref(), error))?,
        };
        if steps == 0 && !wanted.is_empty() {
            session.show(&Diagnostic::warning(format!("no method called `{wanted}` ran")));
        }
        ending
    }
}

/// A source file that a PDB names. A PDB can name any file, so only one of that name beside the
/// assembly or in the working folder is read, and only if it is source.
fn source_beside(assembly: &Path, name: &str) -> Option<String> {
    let name = Path::new(name.rsplit(['/', '\\']).next()?);
    crate::input::Kind::of(name)?;
    let bytes =
        std::fs::read(assembly.with_file_name(name)).or_else(|_| std::fs::read(name)).ok()?;
    ilkit_diagnostic::decode(bytes).ok()
}
