//! `cargo xtask random`: seeded IL programs, which must print the same in every tier and on .NET.

mod program;

use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tools::{self, Dotnet};

/// How many programs share one assembly, and so one start of .NET.
const BATCH: usize = 250;
const TIERINGS: [&str; 3] = ["none", "early", "all"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many programs to make
    #[arg(long, default_value_t = 500)]
    programs: u64,

    /// The seed of the first program; each of the others has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let dotnet = Dotnet::find()?;
    let scratch = TempDir::new()?;
    let text = scratch.path().join("Random.il");
    let image = scratch.path().join("Random.dll");
    let seeds: Vec<u64> = (args.seed..args.seed + args.programs).collect();
    for batch in seeds.chunks(BATCH) {
        fs::write(&text, assembly(batch)?)?;
        stdout_of(Command::new(&ilkit).arg("asm").arg(&text))?;
        let expected = stdout_of(dotnet.command().arg(&image))?;
        for tiering in TIERINGS {
            let options = ["run", "--runtime", "embedded", "--optimise", tiering];
            let printed = stdout_of(Command::new(&ilkit).args(options).arg(&image))?;
            let wrong = printed
                .lines()
                .zip(expected.lines())
                .zip(batch)
                .find(|((ours, theirs), _)| ours != theirs);
            if let Some((_, &seed)) = wrong {
                print!("{}", assembly(&[seed])?);
            }
            ensure!(
                printed == expected,
                "with `--optimise {tiering}`, this differs from .NET: {wrong:?}"
            );
        }
    }
    println!("all {} programs agree", args.programs);
    Ok(())
}

/// It prints one checksum for each program.
fn assembly(seeds: &[u64]) -> Result<String> {
    let mut text = include_str!("shared.il").to_owned();
    let mut main = String::new();
    for &seed in seeds {
        let entry = program::write(&mut text, seed)?;
        writeln!(main, "ldftn int32 {entry}{}  call void Run(native int)", program::PARAMETERS)?;
    }
    Ok(format!("{text}.method static void Main() {{ .entrypoint\n{main}ret }}\n"))
}
