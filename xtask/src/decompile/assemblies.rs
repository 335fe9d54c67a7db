//! Whole assemblies must decompile with few holes, to C# that Roslyn can parse.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use ilkit_metadata::{Image, MethodDefId};

use super::roslyn::{Job, Mode};
use super::{Judge, count_keyword};
use crate::process::stdout_of;
use crate::tools;

/// The share of methods that may be holes.
const MOST_HOLES: f64 = 0.001;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files or folders [default: all of .NET's own assemblies]
    paths: Vec<PathBuf>,

    /// Also compile the C# of the assembly with this name, against .NET's own
    #[arg(long, value_name = "NAME")]
    compile: Vec<String>,
}

pub(super) fn run(judge: &Judge, args: &Args) -> Result<()> {
    let framework = [judge.dotnet.framework()?];
    let mut jobs = Vec::new();
    let mut bodies = 0;
    let mut holes = 0;
    let mut gotos = 0;
    for path in if args.paths.is_empty() { &framework[..] } else { &args.paths } {
        for assembly in tools::files_under(path, &["dll", "exe"])? {
            let Some(own_bodies) = count_bodies(&assembly)? else { continue };
            let name = assembly.file_stem().unwrap_or_default().display().to_string();
            let source = judge.folder.join(format!("{name}.cs"));
            stdout_of(
                Command::new(&judge.ilkit).arg("decompile").arg(&assembly).arg("-o").arg(&source),
            )?;
            let text = fs::read_to_string(&source)?;
            let own_holes = text.matches("// ilkit cannot decompile").count();
            let own_gotos = gotos_outside_async(&text);
            if own_holes > 0 || own_gotos > 100 {
                println!(
                    "{name}: {own_bodies} methods, {own_holes} holes, {own_gotos} gotos outside async methods"
                );
            }
            (bodies, holes, gotos) = (bodies + own_bodies, holes + own_holes, gotos + own_gotos);
            let mode = if args.compile.contains(&name) { Mode::Release } else { Mode::Parse };
            jobs.push(Job { mode, assembly: source.with_extension("dll"), source });
        }
    }
    let errors = judge.roslyn.run(&jobs, &framework[0])?;
    errors.iter().flat_map(|errors| errors.iter().take(40)).for_each(|error| println!("{error}"));
    let refused = errors.iter().filter(|errors| !errors.is_empty()).count();
    let share = holes as f64 / bodies.max(1) as f64;
    println!(
        "{} assemblies, {bodies} methods, {holes} holes ({:.3}%), {gotos} gotos",
        jobs.len(),
        100.0 * share
    );
    ensure!(refused == 0, "Roslyn refuses the C# of {refused}");
    ensure!(share < MOST_HOLES, "there are too many holes");
    Ok(())
}

/// None for a file that is no assembly.
fn count_bodies(path: &Path) -> Result<Option<usize>> {
    let bytes = fs::read(path)?;
    let count = |image: Image| {
        image.ids::<MethodDefId>().flat_map(|id| image.row(id)).filter(|row| row.rva != 0).count()
    };
    Ok(Image::parse(&bytes).ok().map(count))
}

/// A type ends at the first closing brace that is indented as its head is.
fn gotos_outside_async(text: &str) -> usize {
    let mut end_of_machine: Option<String> = None;
    let is_outside = |line: &&str| {
        if end_of_machine.take_if(|end| end == line).is_none()
            && end_of_machine.is_none()
            && line.contains(" : ")
            && line.ends_with("IAsyncStateMachine")
        {
            end_of_machine = Some(format!("{}}}", &line[..line.len() - line.trim_start().len()]));
        }
        end_of_machine.is_none()
    };
    text.lines().filter(is_outside).map(|line| count_keyword(line, "goto", " ")).sum()
}
