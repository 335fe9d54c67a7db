//! Programs must print the same after they have been decompiled and built again.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::roslyn::{Job, Mode};
use super::{Judge, count_keyword};
use crate::process::{output_with_input, stdout_of};
use crate::tools::{self, Dotnet};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files or folders; `NAME.in` beside a program is its input [default: the decompiler's tests]
    paths: Vec<PathBuf>,

    /// How many may fail to compile again. None may print something else
    #[arg(long, default_value_t = 0)]
    may_fail: usize,
}

/// What a program prints, and its exit code.
type Outcome = (Vec<u8>, Option<i32>);

/// One build of one program.
struct Case {
    source: PathBuf,
    mode: Mode,
    /// Holds `first/program.dll`, `back.cs` and `second/program.dll`.
    folder: PathBuf,
}

impl Case {
    fn assembly(&self, build: &str) -> PathBuf {
        self.folder.join(build).join("program.dll")
    }

    fn is_il(&self) -> bool {
        self.source.extension().is_some_and(|extension| extension == "il")
    }

    fn run(&self, dotnet: &Dotnet, build: &str) -> Result<Outcome> {
        Dotnet::write_runtime_config(&self.assembly(build))?;
        let input = Some(self.source.with_extension("in")).filter(|path| path.exists());
        let output =
            output_with_input(dotnet.command().arg(self.assembly(build)), input.as_deref())?;
        fs::write(self.folder.join(build).with_extension("out"), &output.stdout)?;
        Ok((output.stdout, output.status.code()))
    }
}

pub(super) fn run(judge: &Judge, args: &Args) -> Result<()> {
    let own =
        ["programs", "il"].map(|it| tools::workspace().join("crates/decompile/tests").join(it));
    let mut cases = Vec::new();
    for path in if args.paths.is_empty() { &own[..] } else { &args.paths } {
        for source in tools::files_under(path, &["cs", "il"])? {
            let name = source.file_name().unwrap_or_default().display().to_string();
            let modes = if name.ends_with(".il") {
                &[Mode::Release][..]
            } else {
                &[Mode::Release, Mode::Debug]
            };
            cases.extend(modes.iter().map(|&mode| Case {
                source: source.clone(),
                mode,
                folder: judge.folder.join(format!("{name}-{}", mode.name())),
            }));
        }
    }
    let total = cases.len();
    let (cases, expected): (Vec<Case>, Vec<_>) = build_and_run(judge, cases)?.into_iter().unzip();
    println!("{} of {total} build and run on .NET", cases.len());
    ensure!(
        !args.paths.is_empty() || cases.len() == total,
        "the decompiler's own programs must all run"
    );

    let decompile = |case: &Case| {
        let mut command = Command::new(&judge.ilkit);
        stdout_of(
            command
                .arg("decompile")
                .arg(case.assembly("first"))
                .arg("-o")
                .arg(case.folder.join("back.cs")),
        )
    };
    cases.par_iter().try_for_each(|case| decompile(case).map(drop))?;
    let job = |case: &Case| Job {
        mode: Mode::Release,
        source: case.folder.join("back.cs"),
        assembly: case.assembly("second"),
    };
    let errors = judge
        .roslyn
        .run(&cases.iter().map(job).collect::<Vec<_>>(), &judge.dotnet.references()?)?;
    let verdict = |((case, expected), errors): ((&Case, _), &Vec<String>)| {
        errors.iter().take(3).for_each(|error| println!("{error}"));
        let has_hole =
            fs::read_to_string(case.folder.join("back.cs"))?.contains("// ilkit cannot decompile");
        let is_same = errors.is_empty() && case.run(judge.dotnet, "second")? == expected;
        let is_wrong = errors.is_empty() && !is_same && !has_hole;
        if errors.is_empty() && !is_same {
            println!(
                "{}: {}",
                case.folder.display(),
                if has_hole { "runs into a hole" } else { "prints something else" }
            );
        }
        Ok((is_same, is_wrong))
    };
    let verdicts: Vec<(bool, bool)> =
        cases.par_iter().zip(expected).zip(&errors).map(verdict).collect::<Result<_>>()?;
    let same = verdicts.iter().filter(|it| it.0).count();
    let wrong = verdicts.iter().filter(|it| it.1).count();
    println!(
        "{same} of {} print the same when built again, and {wrong} print something else",
        cases.len()
    );
    compare_shapes(&cases)?;
    ensure!(wrong == 0 && cases.len() - same <= args.may_fail, "too many failures");
    Ok(())
}

/// Those that build and end normally, each with what it prints and its exit code.
fn build_and_run(judge: &Judge, cases: Vec<Case>) -> Result<Vec<(Case, Outcome)>> {
    for case in &cases {
        ["first", "second"]
            .iter()
            .try_for_each(|build| fs::create_dir_all(case.folder.join(build)))?;
    }
    let (il, csharp): (Vec<Case>, Vec<Case>) = cases.into_iter().partition(Case::is_il);
    let job = |case: &Case| Job {
        mode: case.mode,
        source: case.source.clone(),
        assembly: case.assembly("first"),
    };
    let errors = judge
        .roslyn
        .run(&csharp.iter().map(job).collect::<Vec<_>>(), &judge.dotnet.references()?)?;
    let compiled = csharp
        .into_iter()
        .zip(errors)
        .filter(|(_, errors)| errors.is_empty())
        .map(|(case, _)| case);
    let assembles = |case: &Case| {
        let mut command = Command::new(&judge.ilkit);
        stdout_of(command.arg("asm").arg(&case.source).arg("-o").arg(case.assembly("first")))
            .is_ok()
    };
    let built: Vec<Case> = compiled.chain(il.into_iter().filter(assembles)).collect();
    let with_output = |case: Case| {
        case.run(judge.dotnet, "first")
            .ok()
            .filter(|(_, code)| code.is_some())
            .map(|output| (case, output))
    };
    Ok(built.into_par_iter().filter_map(with_output).collect())
}

/// How many `do`, `for`, `foreach` and `while` loops a file has, and `while (true)` by itself.
fn loops(path: &Path) -> Result<([usize; 5], usize)> {
    let text = fs::read_to_string(path)?.replace("do\n", "do ");
    let count = |keyword, after| count_keyword(&text, keyword, after);
    let (endless, bottom) = (count("while", " (true)"), count("do", " "));
    let top = count("while", " (").saturating_sub(endless + bottom);
    Ok(([bottom, count("for", " ("), count("foreach", " ("), top, endless], count("goto", " ")))
}

/// Loops are matched by their numbers in each file, not one by one.
fn compare_shapes(cases: &[Case]) -> Result<()> {
    let (mut written, mut kept, mut with_gotos) = (0, 0, 0);
    for case in cases.iter().filter(|case| !case.is_il()) {
        let ((before, gotos_before), (after, gotos_after)) =
            (loops(&case.source)?, loops(&case.folder.join("back.cs"))?);
        written += before.iter().sum::<usize>();
        kept += before.iter().zip(after).map(|(&before, after)| before.min(after)).sum::<usize>();
        with_gotos += usize::from(gotos_after > gotos_before);
        if before != after || gotos_after > gotos_before {
            println!(
                "{}: do, for, foreach, while, endless: {before:?} became {after:?}; gotos: {gotos_before} became {gotos_after}",
                case.folder.display()
            );
        }
    }
    println!(
        "{kept} of {written} loops come back as their own kind, and {with_gotos} programs gain a goto"
    );
    Ok(())
}
