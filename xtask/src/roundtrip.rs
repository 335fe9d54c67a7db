//! `cargo xtask roundtrip`: takes every assembly in some folders through `dis` and `asm`, and asks
//! `diff` whether anything changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ilkit_metadata::Image;
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tally::Tally;
use crate::tools::{self, Dotnet};

/// The second judge, which shares no code with ilkit.
const JUDGE: &str = "xtask/judges/Describe.cs";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Assemblies, or folders to search for them [default: .NET's own framework]
    paths: Vec<PathBuf>,

    /// Have System.Reflection.Metadata judge every Nth assembly as well
    #[arg(long, value_name = "N", default_value = "10")]
    judge_every: std::num::NonZeroUsize,

    /// How many assemblies may fail
    #[arg(long, default_value_t = 0)]
    may_fail: usize,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let dotnet = Dotnet::find()?;
    let scratch = TempDir::new()?;
    let judge = scratch.path().join("Describe.dll");
    dotnet.compile_csharp(&tools::workspace().join(JUDGE), &judge)?;

    let framework = [dotnet.framework()?];
    let mut assemblies = Vec::new();
    for path in if args.paths.is_empty() { &framework[..] } else { &args.paths } {
        assemblies.extend(tools::files_under(path, &["dll", "exe"])?);
    }
    assemblies.retain(|path| fs::read(path).is_ok_and(|bytes| Image::parse(&bytes).is_ok()));
    let sample: Vec<PathBuf> = assemblies.iter().step_by(args.judge_every.get()).cloned().collect();

    let by_diff = Tally::of("unchanged by `diff`", &assemblies, |original| {
        let folder = TempDir::new()?;
        let copy = round_trip(&ilkit, original, folder.path())?;
        stdout_of(Command::new(&ilkit).args(["diff", "--exact"]).arg(original).arg(copy)).map(drop)
    });
    let by_judge = Tally::of("unchanged by System.Reflection.Metadata", &sample, |original| {
        let folder = TempDir::new()?;
        let copy = round_trip(&ilkit, original, folder.path())?;
        let describe = |assembly: &Path| stdout_of(dotnet.command().arg(&judge).arg(assembly));
        same_lines(&describe(original)?, &describe(&copy)?)
    });
    Tally::judge(&[by_diff, by_judge], args.may_fail)
}

fn round_trip(ilkit: &Path, original: &Path, folder: &Path) -> Result<PathBuf> {
    let text = folder.join("text.il");
    let copy = folder.join(original.file_name().context("no file name")?);
    stdout_of(Command::new(ilkit).arg("dis").arg(original).arg("-o").arg(&text))?;
    let asm = |flags: &[&str]| {
        stdout_of(Command::new(ilkit).arg("asm").arg(&text).arg("-o").arg(&copy).args(flags))
    };
    if let Err(refusal) = asm(&[]) {
        // `asm` is right to refuse a method that .NET would refuse in the original too.
        ensure!(stdout_of(Command::new(ilkit).arg("verify").arg(original)).is_err(), refusal);
        println!("invalid, so assembled with --allow-invalid: {}", original.display());
        asm(&["--allow-invalid"])?;
    }
    Ok(copy)
}

fn same_lines(before: &str, after: &str) -> Result<()> {
    for (before, after) in before.lines().zip(after.lines()) {
        ensure!(before == after, "`{before:.300}` became `{after:.300}`");
    }
    ensure!(before.len() == after.len(), "one description stops short of the other");
    Ok(())
}
