//! Runs a program on the installed .NET.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use ilkit_diagnostic::Diagnostic;

use super::{Made, Program};
use crate::artifact::Artifact;
use crate::dotnet::Dotnet;
use crate::failure::{Exit, Failure, Result};
use crate::paths::{derived_path, display_name};
use crate::platform::exit_of;
use crate::session::Session;

impl Program {
    pub(crate) fn run_on_dotnet(&self, arguments: &[OsString], session: &Session) -> Result<Exit> {
        let dotnet = Dotnet::find().ok_or_else(Dotnet::missing)?.root.join("dotnet");
        if self.assembly.image().entry_point().is_none() {
            let error = Diagnostic::error(ilkit_engine::Error::NoEntryPoint.to_string());
            return Err(error.at_named(display_name(&self.path)).into());
        }
        let folder = tempfile::tempdir()
            .map_err(|error| Failure::cannot("make a folder in", &std::env::temp_dir(), error))?;
        let program = if self.can_start_in_place() {
            self.path.clone()
        } else {
            self.copy_into(folder.path(), session)?
        };
        let status = Command::new(&dotnet)
            .arg("exec")
            .arg(Path::new(".").join(program))
            .args(arguments)
            .status();
        status.map(exit_of).map_err(|error| Failure::cannot("start", &dotnet, error))
    }

    /// Whether `dotnet` finds everything by itself.
    fn can_start_in_place(&self) -> bool {
        let is_beside = |name: &str| self.path.with_file_name(format!("{name}.dll")).is_file();
        matches!(self.made, Made::Elsewhere)
            && self.path.with_extension("runtimeconfig.json").is_file()
            && self.own_assemblies().iter().skip(1).all(|assembly| is_beside(assembly.name()))
    }

    /// Gives the path of the program's copy.
    fn copy_into(&self, folder: &Path, session: &Session) -> Result<PathBuf> {
        let program = folder.join(derived_path(&self.path, "dll").file_name().unwrap_or_default());
        let mut outputs = session.outputs();
        for assembly in self.own_assemblies().iter().skip(1) {
            // An assembly's name is its author's text, and must not lead out of the folder.
            let name = format!("{}.dll", assembly.name().replace('/', "_"));
            outputs.add(&folder.join(name), assembly.image().bytes())?;
        }
        let (image, pdb) = (self.assembly.image().bytes(), self.pdb.as_deref());
        Artifact { image, pdb, is_started: true }.write(&program, outputs)?;
        Ok(program)
    }
}
