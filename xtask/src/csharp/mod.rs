//! `cargo xtask csharp`: the C# compiler beside Roslyn.

mod corpus;
mod errors;
mod loops;
mod roslyn;

use std::path::Path;
use std::process::Command;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Task {
    /// Compare the instructions of each form of loop with Roslyn's, debug and release
    Loops(loops::Args),
    /// See that wrong programs are refused at the line that Roslyn names
    Errors,
    /// Compile folders of programs, and compare what they do with Roslyn's builds on .NET
    Corpus(corpus::Args),
}

pub(crate) fn run(task: &Task) -> Result<()> {
    match task {
        Task::Loops(args) => loops::run(args),
        Task::Errors => errors::run(),
        Task::Corpus(args) => corpus::run(args),
    }
}

/// Which of Roslyn's two shapes code has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Debug,
    Release,
}

impl Shape {
    fn name(self) -> &'static str {
        match self {
            Shape::Debug => "debug",
            Shape::Release => "release",
        }
    }
}

/// The command that has ilkit compile one file.
fn compile(ilkit: &Path, source: &Path, output: &Path, shape: Shape) -> Command {
    let mut command = Command::new(ilkit);
    command.arg("compile").arg(source).arg("-o").arg(output);
    command.args((shape == Shape::Debug).then_some("--debug"));
    command
}
