//! `ilkit decompile`: an assembly or IL text to C#, and DTR to Rust.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ilkit_decompile::{Input, Options, Output};
use ilkit_diagnostic::FileId;
use ilkit_dtr::Target;
use ilkit_metadata::Metadata;
use ilkit_types::Assembly;

use crate::assemble::Job;
use crate::failure::{Exit, Failure, Result};
use crate::input::{Content, LanguageArgs, load};
use crate::language::Language;
use crate::paths::derived_path;
use crate::pick::PickArgs;
use crate::references::{ReferenceArgs, References};
use crate::session::Session;

/// A run that takes longer than this shows how far it has come.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An assembly, IL text or DTR; `-` is standard input
    file: PathBuf,

    /// Where to write the source; a folder, or a path that ends in `/`, gets a project [default: stdout]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    pick: PickArgs,

    /// Show the method after each pass that changes it, from gotos to loops
    #[arg(long, requires = "method")]
    steps: bool,

    /// Leave `foreach` as the enumerator, `while` and `try` that it is compiled to
    #[arg(long)]
    raw_loops: bool,

    #[command(flatten)]
    references: ReferenceArgs,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let input = session.open(&args.file, args.language, Language::Dtr)?;
    match input.content {
        Content::Assembly(assembly) => {
            let pdb = crate::pdb::find(&args.file, assembly.image());
            to_csharp(&args, assembly, pdb.as_deref(), session)?;
        }
        Content::Text(Language::Il, file) => {
            // The PDB carries the names of locals.
            let mut job = Job::new(&derived_path(&args.file, "dll"));
            job.ask_for_pdb();
            let assembled = session.assemble(&[file], &job)?;
            let assembly = load(&args.file, assembled.image)?;
            to_csharp(&args, assembly, assembled.pdb.as_deref(), session)?;
        }
        Content::Text(Language::Dtr, file) => to_rust(&args, file, session)?,
        Content::Text(Language::CSharp | Language::Rust, _) => {
            let help = "`decompile` takes an assembly, IL text or DTR; `compile` makes those";
            return Err(input.refused_by("decompile", help));
        }
    }
    Ok(Exit::SUCCESS)
}

fn to_rust(args: &Args, file: FileId, session: &Session) -> Result<()> {
    if args.pick.names() != (None, None) || args.raw_loops {
        return Err(Failure::usage("`--type`, `--method` and `--raw-loops` are not for DTR"));
    }
    let rust = session.translate(file, ilkit_dtr::Language::Dtr, Target::Rust)?.text;
    session.write(args.output.as_deref(), rust.as_bytes())
}

fn to_csharp(
    args: &Args,
    assembly: Arc<Assembly>,
    pdb: Option<&[u8]>,
    session: &Session,
) -> Result<()> {
    let is_folder =
        |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = args.output.as_deref().filter(is_folder);
    let (class, method) = args.pick.names();
    if folder.is_some() && method.is_some() {
        return Err(Failure::usage("a method alone makes no project; give `-o` a file"));
    }
    let options = Options {
        class,
        method,
        shows_steps: args.steps,
        keeps_raw_loops: args.raw_loops,
        is_project: folder.is_some(),
        ..Options::default()
    };
    let references = Arc::new(References::new(&args.references, &args.file)?);
    let pdb = pdb.and_then(|bytes| Metadata::parse(bytes).ok());
    let mut input = Input::new(assembly, references.clone(), &options);
    input.pdb = pdb.as_ref();
    let output = decompile_with_progress(input)?;
    session.report(&output.warnings)?;
    match folder {
        Some(folder) => write_project(&output, folder, &references, session),
        None => session.write_with(args.output.as_deref(), |out| output.write(out)),
    }
}

fn decompile_with_progress(input: Input) -> Result<Output> {
    let (start, is_watched) = (Instant::now(), io::stderr().is_terminal());
    let is_shown = || is_watched && start.elapsed() > PATIENCE;
    let progress = |done: usize, total: usize| {
        if done.is_multiple_of(16) && is_shown() {
            _ = write!(io::stderr(), "\r{done} of {total} types");
        }
    };
    let mut input: Input = input;
    input.progress = Some(&progress);
    let output = ilkit_decompile::decompile(&input);
    if is_shown() {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
    output.map_err(Failure::Input)
}

fn write_project(
    output: &Output,
    folder: &Path,
    references: &References,
    session: &Session,
) -> Result<()> {
    let path_of = |name: &str| {
        let path = std::path::absolute(references.own_path(name)?).ok()?;
        (!ilkit_corelib::stands_for(name)).then(|| path.display().to_string())
    };
    let mut outputs = session.outputs();
    for file in output.project(path_of) {
        outputs.add(&folder.join(&file.path), &file.bytes)?;
    }
    outputs.commit()
}
