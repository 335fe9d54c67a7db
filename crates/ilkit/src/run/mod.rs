//! Getting a program ready to run, and the two things that can run it.

mod engine;
mod gaps;
mod inspection;
mod installed;

use std::path::PathBuf;
use std::sync::Arc;

use ilkit_csharp::{Options, Output, Shape};
use ilkit_diagnostic::FileId;
use ilkit_dtr::{Origin, Target};
use ilkit_ilasm::SourceMap;
use ilkit_metadata::AssemblyRefId;
use ilkit_types::{Assembly, Locator};
use ilkit_verify::Rules;

use crate::assemble::Job;
use crate::checks::Checks;
use crate::csharp::options_for;
use crate::failure::Result;
use crate::input::{Content, Input, load};
use crate::language::Language;
use crate::paths::derived_path;
use crate::references::{ClassLibrary, ReferenceArgs, References};
use crate::session::Session;

/// What the user asked to run, taken as far as it can be with no class library.
pub(crate) struct Source {
    /// Rust and DTR have become IL text.
    input: Input,
    lowered_from: Option<Lowered>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Run,
    /// It comes with a PDB, and need not have an entry point. C# takes this shape.
    LookInto(Shape),
}

impl Purpose {
    pub(crate) fn look_into(is_debug: bool) -> Self {
        Self::LookInto(if is_debug { Shape::Debug } else { Shape::Release })
    }
}

/// The Rust or DTR that IL text was made from, and where each line comes from.
#[derive(Clone)]
struct Lowered {
    file: FileId,
    origins: Vec<Origin>,
}

impl Source {
    pub(crate) fn new(mut input: Input, purpose: Purpose, session: &mut Session) -> Result<Self> {
        let mut lowered_from = None;
        if let Some((language, file)) = input.for_dtr() {
            let translated = session.translate(file, language, Target::Il)?;
            let il = session.add_derived(&input.path, "il", translated.text);
            input.content = Content::Text(Language::Il, il);
            lowered_from = Some(Lowered { file, origins: translated.origins });
        }
        Ok(Self { input, lowered_from, purpose })
    }

    /// Binds to the first of `libraries`, but C# to the first that has all it uses.
    ///
    /// Text is refused here if .NET would refuse a type or method. A binary's methods throw when called.
    pub(crate) fn load(
        &self,
        references: &ReferenceArgs,
        libraries: &[ClassLibrary],
        session: &mut Session,
    ) -> Result<Program> {
        let path = &self.input.path;
        let checks = |library| References::with_library(references, path, library).map(Checks::new);
        let mut is_complete = false;
        let (assembly, checks, made, pdb) = match self.input.content {
            Content::Assembly(ref assembly) => {
                (Arc::clone(assembly), checks(libraries[0])?, Made::Elsewhere, None)
            }
            Content::Text(Language::CSharp, file) => {
                let options = self.csharp_options();
                let (compiled, library) =
                    session.compile(&[file], &options, references, libraries)?;
                is_complete = true;
                (load(path, compiled.image)?, checks(library)?, Made::FromCSharp, compiled.pdb)
            }
            Content::Text(_, file) => {
                let checks = checks(libraries[0])?;
                let (assembled, gaps) =
                    session.assemble_with_gaps(&[file], &self.assembler_job(&checks))?;
                is_complete = gaps.is_empty();
                let made = Made::FromIl(assembled.source_map, self.lowered_from.clone());
                (load(path, assembled.image)?, checks, made, assembled.pdb)
            }
        };
        Ok(Program { path: path.clone(), assembly, checks, made, is_complete, pdb })
    }

    fn csharp_options(&self) -> Options {
        let options = options_for(&self.input.path);
        match self.purpose {
            Purpose::Run => Options { output: Output::Program, ..options },
            Purpose::LookInto(shape) => Options { output: Output::Either, shape, ..options },
        }
    }

    fn assembler_job(&self, checks: &Checks) -> Job {
        let mut job = Job::new(&derived_path(&self.input.path, "dll"));
        let is_for_dotnet = checks.references.library() == ClassLibrary::Installed;
        // The engine checks each method that it calls, which is enough for IL that ilkit wrote.
        if is_for_dotnet || self.lowered_from.is_none() {
            // What is missing decides where the program runs, so that is looked at afterwards.
            job.checks =
                Some(Checks { rules: Rules::Loadable, ignores_missing: true, ..checks.clone() });
        }
        if is_for_dotnet || self.purpose != Purpose::Run {
            job.ask_for_pdb();
        }
        job
    }
}

/// An assembly, bound to a class library.
pub(crate) struct Program {
    /// Where it came from.
    path: PathBuf,
    assembly: Arc<Assembly>,
    checks: Checks,
    made: Made,
    /// Whether all that it uses is known to be there.
    is_complete: bool,
    pdb: Option<Vec<u8>>,
}

enum Made {
    Elsewhere,
    FromCSharp,
    FromIl(SourceMap, Option<Lowered>),
}

impl Program {
    pub(crate) fn library(&self) -> ClassLibrary {
        self.checks.references.library()
    }

    fn source_map(&self) -> Option<&SourceMap> {
        match &self.made {
            Made::FromIl(source_map, _) => Some(source_map),
            Made::Elsewhere | Made::FromCSharp => None,
        }
    }

    /// The program, then every assembly that it leads to, but for those of the class library.
    fn own_assemblies(&self) -> Vec<Arc<Assembly>> {
        let mut found = vec![Arc::clone(&self.assembly)];
        let mut next = 0;
        while let Some(assembly) = found.get(next).cloned() {
            let image = assembly.image();
            let names = image
                .ids::<AssemblyRefId>()
                .filter_map(|id| image.string(image.row(id).ok()?.name).ok());
            let own = names.filter(|name| !ilkit_corelib::stands_for(name));
            for referenced in own.filter_map(|name| self.checks.references.locate(name)) {
                if !found.iter().any(|known| known.name() == referenced.name()) {
                    found.push(referenced);
                }
            }
            next += 1;
        }
        found
    }
}
