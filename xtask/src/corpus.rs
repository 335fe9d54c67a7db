//! `cargo xtask corpus`: assembles a folder of IL programs and runs them. As in .NET's own test
//! suites, a program passes by exiting with 100.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tempfile::TempDir;

use crate::process::{output_of, stdout_of, summary};
use crate::tally::Tally;
use crate::tools::{self, Dotnet};

const PASSED: i32 = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Searched for `.il` files. One with no entry point is a library for those beside it
    folder: PathBuf,

    /// Where to run the programs [default: only assemble them]
    #[arg(long, value_delimiter = ',')]
    on: Vec<Runtime>,

    /// Assemble with `ilkit ilasm`, which writes invalid bodies, and not `ilkit asm`
    #[arg(long)]
    ilasm: bool,

    /// How many files may fail at each stage
    #[arg(long, default_value_t = 0)]
    may_fail: usize,

    /// Keep the assemblies in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Runtime {
    Dotnet,
    Embedded,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let scratch = TempDir::new()?;
    let built = std::path::absolute(args.keep.as_deref().unwrap_or(scratch.path()))?;
    let sources = tools::files_under(&args.folder, &["il"])?;
    let image_of = |source: &Path| {
        built.join(source.strip_prefix(&args.folder).unwrap_or(source)).with_extension("dll")
    };

    let mut tallies = vec![Tally::of("assembled", &sources, |source| {
        assemble(&ilkit, args, source, &image_of(source))
    })];
    let is_program = |source: &PathBuf| image_of(source).with_extension(RUNTIME_CONFIG).exists();
    let programs: Vec<PathBuf> = sources.into_iter().filter(is_program).collect();
    for runtime in &args.on {
        tallies.push(match runtime {
            Runtime::Dotnet => {
                let dotnet = Dotnet::find()?;
                Tally::of("passed on .NET", &programs, |source| {
                    passes(&mut dotnet.command(), &image_of(source))
                })
            }
            Runtime::Embedded => Tally::of("passed on the engine", &programs, |source| {
                let arguments = ["run", "--runtime", "embedded"];
                passes(Command::new(&ilkit).args(arguments), &image_of(source))
            }),
        });
    }
    Tally::judge(&tallies, args.may_fail)
}

const RUNTIME_CONFIG: &str = "runtimeconfig.json";

fn assemble(ilkit: &Path, args: &Args, source: &Path, image: &Path) -> Result<()> {
    let mut command = Command::new(ilkit);
    if !args.ilasm {
        return stdout_of(command.arg("asm").arg(source).arg("-o").arg(image)).map(drop);
    }
    // As the original does, this refuses to make a program with no entry point.
    let is_program = has_entry_point(source)?;
    command.args(["ilasm", "-quiet", if is_program { "-exe" } else { "-dll" }]);
    stdout_of(command.arg(format!("-output={}", image.display())).arg(source))?;
    if is_program {
        Dotnet::write_runtime_config(image)?;
    }
    Ok(())
}

fn has_entry_point(source: &Path) -> Result<bool> {
    let text = ilkit_diagnostic::decode(fs::read(source)?)?;
    let mut code = text.lines().filter_map(|line| line.split("//").next());
    Ok(code.any(|line| line.contains(".entrypoint")))
}

fn passes(runner: &mut Command, image: &Path) -> Result<()> {
    let output = output_of(runner.arg(image).current_dir(image.with_file_name("")))?;
    ensure!(output.status.code() == Some(PASSED), summary(&output));
    Ok(())
}
