//! Compiles each C# file of some folders alone. Roslyn's build on .NET says what it must do.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use tempfile::TempDir;

use super::roslyn::Roslyn;
use super::{Shape, compile};
use crate::process::{output_with_input, stdout_of, summary};
use crate::tally::Tally;
use crate::tools::{self, Dotnet};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Searched for `.cs` files. A `.in` file beside one is its standard input
    #[arg(required = true)]
    folders: Vec<PathBuf>,

    /// Take only the programs that exit with this code, and compare nothing else. .NET's own
    /// tests pass with 100
    #[arg(long, value_name = "CODE")]
    exit_code: Option<i32>,

    /// Compile with `--debug`
    #[arg(long)]
    debug: bool,

    /// Run with this `LANG`, such as `de_DE.UTF-8` [default: the invariant culture]
    #[arg(long)]
    locale: Option<String>,

    /// How many programs may fail at each stage
    #[arg(long, default_value_t = 0)]
    may_fail: usize,

    /// Keep the assemblies in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let roslyn = Roslyn::new()?;
    let scratch = TempDir::new()?;
    let built = std::path::absolute(args.keep.as_deref().unwrap_or(scratch.path()))?;
    let shape = if args.debug { Shape::Debug } else { Shape::Release };
    let lists = args.folders.iter().map(|folder| tools::files_under(folder, &["cs"]));
    let sources = lists.collect::<Result<Vec<_>>>()?.concat();
    let numbers: HashMap<&Path, usize> = sources.iter().map(PathBuf::as_path).zip(0..).collect();
    let image_of = |source: &Path, compiler: &str| {
        let stem = source.file_stem().unwrap_or_default().display();
        built.join(format!("{compiler}_{}_{stem}.dll", numbers[source]))
    };
    fs::create_dir_all(&built)?;

    let errors = roslyn.compile(&sources, |source| image_of(source, "roslyn"), shape)?;
    let reference_run = |(source, errors): (&PathBuf, Vec<_>)| {
        let image = errors.is_empty().then(|| image_of(source, "roslyn"))?;
        Dotnet::write_runtime_config(&image).ok()?;
        let output = args.execute(roslyn.dotnet.command().arg(image), source).ok()?;
        args.exit_code
            .is_none_or(|code| output.status.code() == Some(code))
            .then(|| (source.clone(), output))
    };
    let expected: HashMap<_, _> =
        sources.par_iter().zip(errors).filter_map(reference_run).collect();
    let programs: Vec<_> =
        sources.iter().filter(|&source| expected.contains_key(source)).cloned().collect();
    println!(
        "{} of {} files are programs that Roslyn compiles and .NET runs",
        programs.len(),
        sources.len()
    );
    ensure!(!programs.is_empty(), "there is nothing to compare");

    let compiled = Tally::of("compiled and verified", &programs, |source| {
        stdout_of(&mut compile(&ilkit, source, &image_of(source, "ilkit"), shape))?;
        stdout_of(Command::new(&ilkit).arg("verify").arg(image_of(source, "ilkit"))).map(drop)
    });
    let check = |command: &mut Command, source: &Path| {
        let image = image_of(source, "ilkit");
        ensure!(image.exists(), "it was not compiled");
        args.compare(&args.execute(command.arg(image), source)?, &expected[source])
    };
    let on_dotnet =
        Tally::of("right on .NET", &programs, |source| check(&mut roslyn.dotnet.command(), source));
    let on_engine = Tally::of("right on the engine", &programs, |source| {
        check(Command::new(&ilkit).args(["run", "--runtime", "embedded"]), source)
    });
    Tally::judge(&[compiled, on_dotnet, on_engine], args.may_fail)
}

impl Args {
    /// Runs a program in an empty folder, where it may write what it likes.
    fn execute(&self, command: &mut Command, source: &Path) -> Result<Output> {
        const INVARIANT: &str = "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT";
        match &self.locale {
            Some(locale) => command.env_remove(INVARIANT).env("LANG", locale).env("LC_ALL", locale),
            None => command.env(INVARIANT, "1"),
        };
        let (folder, input) = (TempDir::new()?, source.with_extension("in"));
        output_with_input(command.current_dir(folder.path()), input.exists().then_some(&input))
    }

    fn compare(&self, found: &Output, expected: &Output) -> Result<()> {
        // A shell reports .NET's abort as 134, which the engine gives as its exit code.
        let code = |output: &Output| output.status.code().unwrap_or(134);
        ensure!(code(found) == code(expected), "{}", summary(found));
        if self.exit_code.is_some() {
            return Ok(());
        }
        let [found, expected] =
            [found, expected].map(|output| String::from_utf8_lossy(&output.stdout));
        let difference =
            found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
        ensure!(found == expected, "the first lines that differ, ours and .NET's: {difference:?}");
        Ok(())
    }
}
