//! `cargo xtask decompile`: Roslyn and .NET judge the C# that `ilkit decompile` writes.

mod assemblies;
mod programs;
mod roslyn;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tempfile::TempDir;

use self::roslyn::Roslyn;
use crate::tools::{self, Dotnet};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    task: Task,

    /// Work in this folder, and leave the C# there
    #[arg(long, global = true, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Build programs in C# or IL, decompile and rebuild them, and compare what they print
    Programs(programs::Args),
    /// Decompile assemblies, have Roslyn parse the C#, and count holes and gotos
    Assemblies(assemblies::Args),
}

/// What both tasks work with.
struct Judge<'a> {
    ilkit: PathBuf,
    dotnet: &'a Dotnet,
    roslyn: Roslyn<'a>,
    folder: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (dotnet, scratch) = (Dotnet::find()?, TempDir::new()?);
    let folder = args.keep.clone().unwrap_or_else(|| scratch.path().to_owned());
    fs::create_dir_all(&folder)?;
    let judge = Judge {
        ilkit: tools::ilkit()?,
        dotnet: &dotnet,
        roslyn: Roslyn::new(&dotnet, &folder)?,
        folder,
    };
    match &args.task {
        Task::Programs(args) => programs::run(&judge, args),
        Task::Assemblies(args) => assemblies::run(&judge, args),
    }
}

/// How often a keyword occurs as a word, with `after` next, outside comment lines.
fn count_keyword(text: &str, keyword: &str, after: &str) -> usize {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let in_line = |line: &str| {
        let is_word = |&(at, _): &(usize, &str)| {
            !line[..at].ends_with(|it: char| it.is_alphanumeric() || matches!(it, '_' | '"'))
        };
        line.match_indices(keyword)
            .filter(is_word)
            .filter(|(at, _)| line[at + keyword.len()..].starts_with(after))
            .count()
    };
    code.map(in_line).sum()
}
