//! `ilkit verify`: what is wrong with assemblies or IL text.

use std::path::{Path, PathBuf};

use ilkit_verify::{Report, Rules, Verdict};
use regex_lite::Regex;

use crate::checks::{Checked, Checks};
use crate::failure::{Exit, Result};
use crate::paths::display_name;
use crate::references::{ReferenceArgs, References};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Assemblies or IL text; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    references: ReferenceArgs,

    /// Fail on every finding, not only on what .NET would refuse
    #[arg(long)]
    strict: bool,

    /// Show every finding, not only the first few
    #[arg(long)]
    all: bool,

    /// Report only on the methods and types whose names match
    #[arg(short, long, value_name = "REGEX")]
    include: Vec<Regex>,

    /// Do not report on the methods and types whose names match
    #[arg(short, long, value_name = "REGEX")]
    exclude: Vec<Regex>,

    /// Do not report the codes that match, such as `InitLocals`
    #[arg(short = 'g', long, value_name = "REGEX")]
    ignore_error: Vec<Regex>,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    if args.all {
        session.show_all();
    }
    let mut exit_code = Exit::SUCCESS;
    for file in &args.files {
        if let Err(failure) = verify(&args, file, session) {
            exit_code = session.explain(failure);
        }
    }
    Ok(exit_code)
}

fn verify(args: &Args, path: &Path, session: &mut Session) -> Result<()> {
    let checks = Checks {
        rules: Rules::Verifiable,
        fails_from: Some(if args.strict { Verdict::Unverifiable } else { Verdict::Refused }),
        ..Checks::new(References::new(&args.references, path)?)
    };
    let (assembly, source_map) = session.read_assembly_or_text(path, "verify")?;
    let mut reports = checks.reports(&assembly);
    reports.retain(|report| args.wants(report));
    let checked = Checked { name: &display_name(path), source_map: source_map.as_ref() };
    session.report_checks(&checks, &checked, &reports)
}

impl Args {
    fn wants(&self, report: &Report) -> bool {
        let matches =
            |patterns: &[Regex], text| patterns.iter().any(|pattern| pattern.is_match(text));
        (self.include.is_empty() || matches(&self.include, &report.name))
            && !matches(&self.exclude, &report.name)
            && !matches(&self.ignore_error, report.code.name())
    }
}
