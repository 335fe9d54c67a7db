//! `cargo xtask bench`: suites that time ilkit beside its peers, one to a file.

mod csharp;
mod decompile;
mod dtr;
mod engine;
mod explore;
mod race;
mod scale;
mod text;
mod verify;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::tools;

type Suite = fn(&Bench) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("start", engine::start_up),
    ("engine", engine::run),
    ("assemblies", engine::assemblies),
    ("text", text::run),
    ("verify", verify::run),
    ("dtr", dtr::run),
    ("csharp", csharp::run),
    ("csharp-growth", csharp::growth),
    ("decompile", decompile::run),
    ("trace", explore::trace),
    ("explore", explore::explore),
    ("scale", scale::run),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The suites to run [default: all]
    suites: Vec<String>,

    /// The least number of timed runs of each command; quick ones get more
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The folder of programs for the `start`, `csharp` and `assemblies` suites
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,
}

/// What a suite has to work with.
pub(crate) struct Bench {
    /// The binary to time.
    ilkit: PathBuf,
    /// An empty folder.
    scratch: TempDir,
    programs: Option<PathBuf>,
    runs: u32,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let names: Vec<&str> = SUITES.iter().map(|&(name, _)| name).collect();
    for name in &args.suites {
        ensure!(names.contains(&name.as_str()), "the suites are: {}", names.join(", "));
    }
    if cfg!(debug_assertions) {
        return rerun_optimised();
    }
    let ilkit = tools::ilkit()?;
    let is_wanted = |name: &str| args.suites.is_empty() || args.suites.iter().any(|it| it == name);
    let wanted: Vec<_> = SUITES.iter().filter(|(name, _)| is_wanted(name)).collect();
    let [(name, suite)] = wanted[..] else {
        return wanted.iter().try_for_each(|(name, _)| run_apart(name, args, &ilkit));
    };
    println!("== {name}");
    suite(&Bench {
        ilkit,
        scratch: TempDir::new()?,
        programs: args.programs.clone(),
        runs: args.runs,
    })
}

/// In a process of its own, since a child is charged with the memory of the one that starts it.
fn run_apart(suite: &str, args: &Args, ilkit: &Path) -> Result<()> {
    let mut xtask = Command::new(env::current_exe()?);
    xtask.args(["bench", suite, "--runs", &args.runs.to_string()]).env("ILKIT", ilkit);
    if let Some(folder) = &args.programs {
        xtask.arg("--programs").arg(folder);
    }
    ensure!(xtask.status()?.success(), "the suite `{suite}` failed");
    Ok(())
}

/// Some suites time the libraries in this process, and `cargo xtask` builds those unoptimised.
fn rerun_optimised() -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--profile", "profiling", "--package", "xtask", "--"]);
    ensure!(cargo.args(env::args_os().skip(1)).status()?.success(), "the benchmarks failed");
    Ok(())
}
