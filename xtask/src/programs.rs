//! `cargo xtask programs`: the output that tests expect of the engine is what .NET and Mono print.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tally::Tally;
use crate::tools::{self, Dotnet};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write what .NET prints into the `.out` files
    #[arg(long)]
    bless: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let dotnet = Dotnet::find()?;
    let mono = tools::on_path("mono")?;
    let under = |folder| tools::files_under(&tools::workspace().join(folder), &["il"]);
    let examples = under("examples")?;
    let all: Vec<PathBuf> = [under("crates/engine/tests/programs")?, examples.clone()].concat();

    let check = |source: &Path, mut runtime: Command, may_bless: bool| {
        let scratch = TempDir::new()?;
        let image = scratch.path().join("program.dll");
        let expected = source.with_extension("out");
        stdout_of(Command::new(&ilkit).arg("asm").arg(source).arg("-o").arg(&image))?;
        let printed = stdout_of(
            runtime
                .arg(&image)
                .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
                .env("LC_ALL", "C.UTF-8"),
        )?;
        if may_bless {
            fs::write(&expected, &printed)?;
        }
        ensure!(printed == fs::read_to_string(&expected)?, "it printed:\n{printed}");
        Ok(())
    };
    let on_dotnet = Tally::of("as expected on .NET", &all, |source| {
        check(source, dotnet.command(), args.bless)
    });
    let on_mono = Tally::of("as expected on Mono", &examples, |source| {
        check(source, Command::new(&mono), false)
    });
    Tally::judge(&[on_dotnet, on_mono], 0)
}
