//! Rust programs on the engine, on .NET and after the round trip, with rustc as the judge.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::process::{output_of, stdout_of, summary};
use crate::tally::Tally;
use crate::tools::{self, Dotnet, files_under, on_path};

struct Tools {
    ilkit: PathBuf,
    rustc: PathBuf,
    dotnet: Dotnet,
}

pub(super) fn run(folder: &Path) -> Result<()> {
    let tools = Tools { ilkit: tools::ilkit()?, rustc: on_path("rustc")?, dotnet: Dotnet::find()? };
    let tally = Tally::of("ran as under rustc", &files_under(folder, &["rs"])?, |source| {
        tools.compare(source)
    });
    Tally::judge(&[tally], 0)
}

impl Tools {
    fn compare(&self, source: &Path) -> Result<()> {
        let scratch = TempDir::new()?;
        let [dtr, back, assembly, native] =
            ["p.dtr", "back.rs", "p.dll", "native"].map(|name| scratch.path().join(name));
        for (verb, from, to) in
            [("compile", source, &dtr), ("decompile", &dtr, &back), ("compile", &dtr, &assembly)]
        {
            stdout_of(Command::new(&self.ilkit).arg(verb).arg(from).arg("-o").arg(to))?;
        }
        let with_rustc = |source: &Path| {
            stdout_of(
                Command::new(&self.rustc)
                    .args(["--edition", "2021"])
                    .arg(source)
                    .arg("-o")
                    .arg(&native),
            )?;
            output_of(&mut Command::new(&native))
        };
        let on_engine = |program: &Path| {
            output_of(Command::new(&self.ilkit).args(["run", "--runtime", "embedded"]).arg(program))
        };
        let expected = with_rustc(source)?;
        for (how, found) in [
            ("after the round trip", with_rustc(&back)?),
            ("on the engine", on_engine(source)?),
            ("as DTR on the engine", on_engine(&dtr)?),
            ("on .NET", output_of(self.dotnet.command().arg(&assembly))?),
        ] {
            ensure!(
                (found.status, &found.stdout) == (expected.status, &expected.stdout),
                "{how}: {}",
                summary(&found)
            );
        }
        Ok(())
    }
}
