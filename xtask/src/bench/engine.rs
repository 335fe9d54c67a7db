//! `ilkit run` of IL text, beside .NET and Mono running the same program already assembled.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::race::{Cost, Runner};
use crate::process::stdout_of;
use crate::tools::{Dotnet, files_under, on_path, workspace};

/// The programs that count towards the mean.
const KINDS: [&str; 4] = ["calls", "arrays", "floats", "allocation"];

pub(super) fn start_up(bench: &Bench) -> Result<()> {
    let example = |name| workspace().join(format!("examples/{name}.il"));
    let programs = match &bench.programs {
        Some(folder) => files_under(folder, &["il"])?,
        None => vec![example("hello"), example("classes")],
    };
    programs.iter().try_for_each(|program| race(bench, program).map(drop))
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let program = |name| workspace().join(format!("xtask/programs/{name}.il"));
    let mut product = 1.0;
    for name in KINDS {
        let costs = race(bench, &program(name))?;
        product *= costs[0].wall.div_duration_f64(costs[1].wall);
    }
    println!(
        "ilkit takes {:.2} times .NET's time, by geometric mean",
        product.powf(1.0 / KINDS.len() as f64)
    );
    race(bench, &program("garbage")).map(drop)
}

/// C# programs that Roslyn has built, so that only the runtimes are timed.
pub(super) fn assemblies(bench: &Bench) -> Result<()> {
    let dotnet = Dotnet::find()?;
    let image = bench.scratch.path().join("program.dll");
    let folder =
        bench.programs.clone().unwrap_or_else(|| workspace().join("crates/corelib/tests/programs"));
    let (sources, mut product) = (files_under(&folder, &["cs"])?, 1.0);
    for source in &sources {
        dotnet.compile_test_program(source, &image)?;
        let (mut ours, mut theirs) = (bench.ilkit(), dotnet.command());
        ours.args(["run", "--runtime", "embedded"])
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .arg(&image);
        theirs.arg(&image);
        let input = Some(source.with_extension("in")).filter(|path| path.exists());
        let runners = [("ilkit run", ours), (".NET", theirs)]
            .map(|(name, command)| Runner::new(name, command).reading(input.clone()));
        let costs =
            bench.race(&source.file_name().unwrap_or_default().to_string_lossy(), runners)?;
        product *= costs[1].wall.div_duration_f64(costs[0].wall);
    }
    println!(
        "ilkit is {:.2} times as fast as .NET, by geometric mean",
        product.powf(1.0 / sources.len() as f64)
    );
    Ok(())
}

/// Gives the costs of ilkit, .NET and Mono.
fn race(bench: &Bench, source: &Path) -> Result<Vec<Cost>> {
    let image = bench.scratch.path().join("program.dll");
    stdout_of(bench.ilkit().arg("asm").arg(source).arg("-o").arg(&image))?;
    let mut ours = bench.ilkit();
    let mut dotnet = Dotnet::find()?.command();
    let mut mono = Command::new(on_path("mono")?);
    ours.arg("run").arg(source);
    dotnet.arg(&image);
    mono.arg(&image);
    ensure!(
        stdout_of(&mut ours)? == stdout_of(&mut dotnet)?,
        "ilkit and .NET print different results"
    );
    let runners =
        [Runner::new("ilkit run", ours), Runner::new(".NET", dotnet), Runner::new("Mono", mono)];
    bench.race(&source.file_name().unwrap_or_default().to_string_lossy(), runners)
}
