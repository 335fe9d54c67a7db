//! Programs that are to be looked into, and so come with their lines: for `trace`, `graph` and
//! `explore`.

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_explore::Loaded;
use ilkit_listing::{DebugInfo, Redirect};
use ilkit_trace::{Options, Subject, Tracer};

use super::engine::Console;
use super::{Lowered, Made, Program, Source};
use crate::failure::{Exit, Failure, Result};
use crate::input::Content;
use crate::language::Kind;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::session::Session;

impl Source {
    /// Text is bound to one of `libraries`, but an assembly that is only read is best understood
    /// with the installed one.
    pub(crate) fn to_look_into(
        &self,
        references: &ReferenceArgs,
        libraries: &[ClassLibrary],
        session: &mut Session,
    ) -> Result<Loaded> {
        let libraries = match self.input.content {
            Content::Assembly(_) => &[ClassLibrary::Installed],
            Content::Text(..) => libraries,
        };
        let program = self.load(references, libraries, session)?;
        Ok(Loaded {
            debug: program.debug_info(&session.sources),
            assembly: program.assembly,
            locator: program.checks.references,
        })
    }
}

impl Program {
    fn debug_info(&self, sources: &Sources) -> Option<DebugInfo> {
        let Some(pdb) = self.pdb.clone() else {
            let pdb = crate::pdb::find(&self.path, self.assembly.image())?;
            return Some(DebugInfo::new(pdb.to_vec(), |name| source_beside(&self.path, name)));
        };
        let Made::FromIl(_, Some(Lowered { file, origins })) = &self.made else {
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
    ) -> Result<Exit> {
        let subject = Subject {
            assembly: Arc::clone(&self.assembly),
            debug: self.debug_info(&session.sources),
        };
        let console = Console::new(self, None, session);
        let wanted = options.methods.join("` or `");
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
        let mut outputs = session.outputs();
        let (steps, ending) = match output {
            Some(path) => outputs.add_file(path, |file| traced(Box::new(file.try_clone()?)))?,
            None => traced(Box::new(io::stdout())).map_err(Failure::of_printing)?,
        };
        outputs.commit()?;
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
    Kind::of(name)?;
    let bytes =
        std::fs::read(assembly.with_file_name(name)).or_else(|_| std::fs::read(name)).ok()?;
    ilkit_diagnostic::decode(bytes).ok()
}
