//! Runs a program on the installed .NET.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use ilkit_diagnostic::Diagnostic;

use super::Program;
use crate::commands::asm::write_runtime_config;
use crate::dotnet::Dotnet;
use crate::failure::{Failure, Result};
use crate::input::display_name;
use crate::session::Session;

impl Program {
    pub(crate) fn run_on_dotnet(
        &self,
        arguments: &[OsString],
        session: &Session,
    ) -> Result<ExitCode> {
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
        let status = status.map_err(|error| Failure::cannot("start", &dotnet, error))?;
        // As a shell reports it.
        let code = status.code().or(status.signal().map(|signal| 128 + signal));
        Ok(code.map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
    }

    /// Whether `dotnet` finds everything by itself.
    fn can_start_in_place(&self) -> bool {
        let is_beside = |name: &str| self.path.with_file_name(format!("{name}.dll")).is_file();
        self.source_map.is_none()
            && !self.is_compiled
            && self.path.with_extension("runtimeconfig.json").is_file()
            && self.own_assemblies().iter().skip(1).all(|assembly| is_beside(assembly.name()))
    }

    /// Gives the path of the program's copy.
    fn copy_into(&self, folder: &Path, session: &Session) -> Result<PathBuf> {
        let program = folder.join(self.path.with_extension("dll").file_name().unwrap_or_default());
        session.write(&program, self.assembly.image().bytes())?;
        write_runtime_config(session, &program)?;
        if let Some(pdb) = &self.pdb {
            session.write(&program.with_extension("pdb"), pdb)?;
        }
        for assembly in self.own_assemblies().iter().skip(1) {
            // An assembly's name is its author's text, and must not lead out of the folder.
            let name = format!("{}.dll", assembly.name().replace('/', "_"));
            session.write(&folder.join(name), assembly.image().bytes())?;
        }
        Ok(program)
    }
}
