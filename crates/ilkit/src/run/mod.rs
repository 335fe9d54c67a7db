//! Getting a program ready to run, and the two things that can run it.

mod engine;
mod gaps;
mod inspection;
mod installed;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ilkit_csharp::{Options, Output, Shape};
use ilkit_diagnostic::FileId;
use ilkit_dtr::{Language, Origin};
use ilkit_ilasm::SourceMap;
use ilkit_metadata::AssemblyRefId;
use ilkit_types::{Assembly, Locator};
use ilkit_verify::Rules;

use crate::assemble::{Job, load};
use crate::checks::Checks;
use crate::csharp::options_for;
use crate::failure::Result;
use crate::input::{Bytes, Kind, is_standard_stream};
use crate::references::{ClassLibrary, ReferenceArgs, References};
use crate::session::Session;

/// What the user asked to run.
pub(crate) struct Source {
    path: PathBuf,
    content: Content,
    /// For IL text that was made from Rust or DTR: that source, and where each line comes from.
    lowered_from: Option<(FileId, Vec<Origin>)>,
    wants_lines: bool,
    /// C# is lowered to the shapes of a debug build.
    is_debug: bool,
}

enum Content {
    Il(FileId),
    CSharp(FileId),
    Assembly(Arc<Assembly>),
}

impl Source {
    pub(crate) fn read(path: &Path, session: &mut Session) -> Result<Self> {
        let bytes = session.read(path)?;
        Self::of_bytes(path, bytes, session)
    }

    pub(crate) fn of_bytes(path: &Path, bytes: Bytes, session: &mut Session) -> Result<Self> {
        let mut lowered_from = None;
        let mut lower = |bytes, language| {
            let file = session.add_source(path, bytes)?;
            let (il, origins) = session.lower_to_il(path, file, language)?;
            lowered_from = Some((file, origins));
            Result::Ok(Content::Il(il))
        };
        let content = match Kind::of(path) {
            Some(Kind::Assembly) => Content::Assembly(load(path, bytes)?),
            Some(Kind::Il) | None if bytes.is_image() => Content::Assembly(load(path, bytes)?),
            Some(Kind::Il) | None => Content::Il(session.add_source(path, bytes)?),
            Some(Kind::CSharp) => Content::CSharp(session.add_source(path, bytes)?),
            Some(Kind::Rust) => lower(bytes, Language::Rust)?,
            Some(Kind::Dtr) => lower(bytes, Language::Dtr)?,
        };
        Ok(Self {
            path: path.to_owned(),
            content,
            lowered_from,
            wants_lines: false,
            is_debug: false,
        })
    }

    pub(crate) fn is_csharp(&self) -> bool {
        matches!(self.content, Content::CSharp(_))
    }

    /// Has the program come with a PDB.
    pub(crate) fn with_lines(self, is_debug: bool) -> Self {
        Self { wants_lines: true, is_debug, ..self }
    }
}

/// An assembly with an entry point, bound to a class library.
pub(crate) struct Program {
    /// Where it came from.
    path: PathBuf,
    assembly: Arc<Assembly>,
    checks: Checks,
    /// It was C#, and so all that it uses is known to be there.
    is_compiled: bool,
    /// What it has if it was text.
    source_map: Option<SourceMap>,
    pdb: Option<Vec<u8>>,
    lowered_from: Option<(FileId, Vec<Origin>)>,
}

impl Program {
    /// Text is refused here if .NET would refuse a type or method. A binary's methods throw when called.
    pub(crate) fn load(
        source: &Source,
        references: &ReferenceArgs,
        library: ClassLibrary,
        session: &mut Session,
    ) -> Result<Self> {
        let path = source.path.clone();
        let checks = Checks::new(References::with_library(references, &path, library)?);
        let file = match &source.content {
            Content::Assembly(assembly) => {
                return Ok(Self::of_assembly(path, Arc::clone(assembly), checks));
            }
            Content::CSharp(_) => {
                return Ok(Self::compile(source, references, &[library], session)?.0);
            }
            Content::Il(file) => *file,
        };
        let name =
            if is_standard_stream(&path) { "stdin.dll".into() } else { path.with_extension("dll") };
        let mut job = Job::new(&name);
        // What is missing decides where the program runs, so that is looked at afterwards.
        job.checks =
            Some(Checks { rules: Rules::Loadable, ignores_missing: true, ..checks.clone() });
        if library == ClassLibrary::Installed || source.wants_lines {
            job.ask_for_pdb();
        }
        let assembled = session.assemble(&[file], &job)?;
        let assembly = load(&path, assembled.image)?;
        Ok(Self {
            source_map: Some(assembled.source_map),
            pdb: assembled.pdb,
            lowered_from: source.lowered_from.clone(),
            ..Self::of_assembly(path, assembly, checks)
        })
    }

    fn of_assembly(path: PathBuf, assembly: Arc<Assembly>, checks: Checks) -> Self {
        Self {
            path,
            assembly,
            checks,
            is_compiled: false,
            source_map: None,
            pdb: None,
            lowered_from: None,
        }
    }

    /// C#, against the first of `libraries` that has all it uses.
    pub(crate) fn compile(
        source: &Source,
        references: &ReferenceArgs,
        libraries: &[ClassLibrary],
        session: &Session,
    ) -> Result<(Self, ClassLibrary)> {
        let (path, Content::CSharp(file)) = (source.path.clone(), &source.content) else {
            unreachable!("only C# is compiled");
        };
        let options = Options {
            shape: if source.is_debug { Shape::Debug } else { Shape::Release },
            // What is only looked into need not be a program.
            output: if source.wants_lines { Output::Either } else { Output::Program },
            ..options_for(&path)
        };
        let (compiled, library) = session.compile(&[*file], &options, references, libraries)?;
        let checks = Checks::new(References::with_library(references, &path, library)?);
        let assembly = load(&path, compiled.image)?;
        Ok((
            Self {
                is_compiled: true,
                pdb: compiled.pdb,
                ..Self::of_assembly(path, assembly, checks)
            },
            library,
        ))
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
