//! Roslyn, for many files at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::stdout_within;
use crate::tools::Dotnet;

/// Parsing the whole class library takes a minute.
const TIME_LIMIT: Duration = Duration::from_secs(900);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Release,
    Debug,
    Parse,
}

impl Mode {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Release => "release",
            Self::Debug => "debug",
            Self::Parse => "parse",
        }
    }
}

/// An assembly called `program` gets an entry point, and any other is a library.
pub(super) struct Job {
    pub(super) mode: Mode,
    pub(super) source: PathBuf,
    pub(super) assembly: PathBuf,
}

pub(super) struct Roslyn<'a> {
    dotnet: &'a Dotnet,
    host: PathBuf,
}

impl<'a> Roslyn<'a> {
    /// Builds the program that hosts the compiler in `folder`, unless it is there.
    pub(super) fn new(dotnet: &'a Dotnet, folder: &Path) -> Result<Self> {
        let source = folder.join("Roslyn.cs");
        let host = folder.join("Roslyn.dll");
        let text = include_str!("../../judges/Roslyn.cs");
        if !host.exists() || fs::read_to_string(&source)? != text {
            let libraries = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
            for name in libraries {
                fs::copy(dotnet.roslyn()?.join(name), folder.join(name))?;
            }
            fs::write(&source, text)?;
            dotnet.compile_csharp_with(&source, &host, &libraries.map(|name| folder.join(name)))?;
        }
        Ok(Self { dotnet, host })
    }

    /// The errors of each job, which is compiled against the assemblies in `references`.
    pub(super) fn run(&self, jobs: &[Job], references: &Path) -> Result<Vec<Vec<String>>> {
        let line = |job: &Job| {
            let [source, assembly, references] =
                [&job.source, &job.assembly, references].map(Path::display);
            format!("{}\t{source}\t{assembly}\t{references}\n", job.mode.name())
        };
        let list = self.host.with_file_name("jobs.txt");
        fs::write(&list, jobs.iter().map(line).collect::<String>())?;
        let mut errors = vec![Vec::new(); jobs.len()];
        for line in
            stdout_within(self.dotnet.command().arg(&self.host).arg(list), TIME_LIMIT)?.lines()
        {
            let (number, error) =
                line.split_once('\t').context("Roslyn's host printed something else")?;
            errors[number.parse::<usize>()?].push(error.to_owned());
        }
        Ok(errors)
    }
}
