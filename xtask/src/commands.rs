//! Gives each file of a folder, such as a fuzzer's corpus, to every command that takes its kind.
//! Whatever the file holds, each must end by itself, with a result or a message.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tempfile::TempDir;

use crate::process::{output_of, summary};
use crate::tally::Tally;
use crate::tools;

/// In seconds of processor time, and KiB of memory.
const LIMITED: &str = r#"ulimit -t 10 -d 4000000; exec "$@""#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to take the files for, whatever their names
    kind: Kind,
    folder: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Dll,
    Il,
    Cs,
    Rs,
    Dtr,
}

impl Kind {
    /// The file's name, and the commands. None of them runs it, since it may do anything.
    fn commands(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Dll => (
                "x.dll",
                &["dis --lines --stack -o y.il", "verify", "diff x.dll", "decompile", "graph"],
            ),
            Self::Il => ("x.il", &["asm -g", "ilasm -DLL -OPT", "verify", "decompile", "graph"]),
            Self::Cs => ("x.cs", &["compile", "compile --debug -o -", "graph"]),
            Self::Rs => ("x.rs", &["compile", "compile -o y.dll", "graph"]),
            Self::Dtr => ("x.dtr", &["decompile", "compile -o y.dll", "graph"]),
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let entries = fs::read_dir(&args.folder)?.map(|entry| Ok(entry?.path()));
    let files = entries.collect::<Result<Vec<PathBuf>>>()?;
    let tally = Tally::of("got a result or a message", &files, |file| {
        try_commands(&ilkit, args.kind, file)
    });
    Tally::judge(&[tally], 0)
}

fn try_commands(ilkit: &Path, kind: Kind, file: &Path) -> Result<()> {
    let (folder, (name, commands)) = (TempDir::new()?, kind.commands());
    fs::copy(file, folder.path().join(name))?;
    for words in commands {
        let mut command = Command::new("sh");
        command.args(["-c", LIMITED, "sh"]).arg(ilkit).args(words.split(' ')).arg(name);
        let output = output_of(command.current_dir(folder.path()))?;
        let is_explained = output.status.code() == Some(1) && !output.stderr.is_empty();
        ensure!(output.status.success() || is_explained, "{words}: {}", summary(&output));
    }
    Ok(())
}
