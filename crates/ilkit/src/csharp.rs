//! Compiling for every command that takes C#.

use std::path::Path;
use std::sync::Arc;

use ilkit_csharp::{Compiled, Home, Options, Outcome, Reference};
use ilkit_diagnostic::FileId;
use ilkit_types::Assembly;

use crate::dotnet::Dotnet;
use crate::failure::{Failure, Result};
use crate::paths::derived_path;
use crate::references::{self, ClassLibrary, ReferenceArgs};
use crate::session::Session;

const GAP_NOTE: &str = "this was sought only in ilkit's own library, which has part of .NET's";

/// The options for an assembly that will be called `output`, with a PDB beside it.
pub(crate) fn options_for(output: &Path) -> Options {
    let output = derived_path(output, "dll");
    let name = output.file_stem().unwrap_or_default().to_string_lossy();
    Options { pdb: Some(format!("{name}.pdb")), ..Options::new(name) }
}

fn home_of(namespace: &str, name: &str) -> Home {
    let name = ilkit_corelib::home_of(namespace, name);
    Home { name, public_key_token: ilkit_corelib::public_key_token(name) }
}

impl Session {
    /// Compiles against the first of `libraries` that will do, and tells which that is.
    ///
    /// The errors shown are those against the last, which knows the most.
    pub(crate) fn compile(
        &self,
        files: &[FileId],
        options: &Options,
        references: &ReferenceArgs,
        libraries: &[ClassLibrary],
    ) -> Result<(Compiled, ClassLibrary)> {
        self.require_text(files)?;
        let given = references.open_all()?;
        let mut diagnostics = Vec::new();
        for &library in libraries {
            let Some(outcome) = self.compile_against(files, options, &given, library) else {
                continue;
            };
            diagnostics = outcome.diagnostics;
            match outcome.assembly {
                Some(compiled) => return self.report(&diagnostics).map(|()| (compiled, library)),
                None if outcome.is_parsed => {}
                None => break,
            }
        }
        self.report(&diagnostics)?;
        Err(Failure::from(Dotnet::missing()))
    }

    /// Nothing comes of it if that library is not there.
    fn compile_against(
        &self,
        files: &[FileId],
        options: &Options,
        given: &[Arc<Assembly>],
        library: ClassLibrary,
    ) -> Option<Outcome> {
        let mut assemblies = given.to_vec();
        let mut embedded = None;
        match library {
            _ if given.iter().any(|assembly| assembly.is_core_library()) => {}
            ClassLibrary::Embedded => embedded = Some(references::embedded_library()),
            ClassLibrary::Installed => {
                let mut installed = references::open_folder(&Dotnet::find()?.reference_folder());
                installed.retain(|own| given.iter().all(|other| other.name() != own.name()));
                assemblies.extend(installed);
            }
        }
        let whole = assemblies.iter().map(|it| Reference { image: it.image(), home_of: None });
        let stand_in =
            embedded.iter().map(|it| Reference { image: it.image(), home_of: Some(home_of) });
        let references: Vec<_> = whole.chain(stand_in).collect();
        let options =
            Options { gap_note: embedded.is_some().then_some(GAP_NOTE), ..options.clone() };
        Some(ilkit_csharp::compile(&self.sources, files, &references, &options))
    }
}
