//! Roslyn, started once for many programs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::Shape;
use crate::process::stdout_of;
use crate::tools::{Dotnet, workspace};

/// How many programs one process takes, so that it ends within the time limit.
const BATCH: usize = 200;

pub(super) struct Roslyn {
    pub(super) dotnet: Dotnet,
    folder: TempDir,
}

/// An error's CS number and line.
pub(super) type Error = (String, u32);

impl Roslyn {
    pub(super) fn new() -> Result<Self> {
        let (dotnet, folder) = (Dotnet::find()?, TempDir::new()?);
        let libraries = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
        for library in libraries {
            fs::copy(dotnet.roslyn()?.join(library), folder.path().join(library))?;
        }
        let source = workspace().join("xtask/judges/Batch.cs");
        let references = libraries.map(|library| folder.path().join(library));
        let judge = folder.path().join("Batch.dll");
        let options = references.map(|library| format!("-r:{}", library.display()));
        stdout_of(dotnet.csc(&source, &judge)?.args(options).args([
            "-nullable",
            "-warn:9999",
            "-warnaserror",
        ]))?;
        Dotnet::write_runtime_config(&judge)?;
        Ok(Self { dotnet, folder })
    }

    /// Compiles each source alone, as a program with the SDK's implicit usings. Gives its errors.
    pub(super) fn compile(
        &self,
        sources: &[PathBuf],
        output_of: impl Fn(&Path) -> PathBuf,
        shape: Shape,
    ) -> Result<Vec<Vec<Error>>> {
        let list = self.folder.path().join("jobs.txt");
        let mut answers = Vec::new();
        for batch in sources.chunks(BATCH) {
            let job = |source: &PathBuf| {
                format!("{}\t{}\n", source.display(), output_of(source).display())
            };
            fs::write(&list, batch.iter().map(job).collect::<String>())?;
            let mut command = self.dotnet.command();
            command.arg(self.folder.path().join("Batch.dll")).arg(self.dotnet.references()?);
            for line in stdout_of(command.arg(shape.name()).arg(&list))?.lines() {
                answers.push(line.split_whitespace().map(parse_error).collect::<Result<_>>()?);
            }
        }
        ensure!(answers.len() == sources.len(), "Roslyn did not answer for every program");
        Ok(answers)
    }
}

fn parse_error(text: &str) -> Result<Error> {
    let (code, line) = text.split_once(':').with_context(|| format!("Roslyn said `{text}`"))?;
    Ok((code.to_owned(), line.parse()?))
}
