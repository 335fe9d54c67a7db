//! `ilkit decompile`: an assembly or IL text to C#, and DTR to Rust.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ilkit_decompile::{Input, Options, Output};
use ilkit_dtr::{Language, Target};
use ilkit_metadata::Metadata;
use ilkit_types::Assembly;

use crate::assemble::{Job, load};
use crate::failure::{Failure, Result};
use crate::input::{Bytes, Kind, is_standard_stream};
use crate::references::{ReferenceArgs, References};
use crate::session::Session;

/// A run that takes longer than this shows how far it has come.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An assembly, IL text or a `.dtr` file; `-` is standard input, with an assembly or DTR
    file: PathBuf,

    /// Where to write the source; a folder, or a path that ends in `/`, gets a project [default: stdout]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write only this type, such as `List` or `System.Collections.Generic.List`1`
    #[arg(long = "type", value_name = "NAME")]
    class: Option<String>,

    /// Write only the methods with this name, such as `Main` or `Program::Main`
    #[arg(long, value_name = "NAME")]
    method: Option<String>,

    /// Show the method after each pass that changes it, from gotos to loops
    #[arg(long, requires = "method")]
    steps: bool,

    /// Leave `foreach` as the enumerator, `while` and `try` that it is compiled to
    #[arg(long)]
    raw_loops: bool,

    #[command(flatten)]
    references: ReferenceArgs,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    let (path, kind) = (&args.file, Kind::of(&args.file));
    let bytes = match kind {
        Some(Kind::Assembly) => {
            session.inputs.push(path.clone());
            Bytes::of(path, 0)?
        }
        Some(Kind::Il | Kind::Dtr) | None => session.read(path)?,
        Some(_) => return Err(Failure::cannot("decompile", path, "it is source code already")),
    };
    let (assembly, pdb) = if kind == Some(Kind::Assembly) || bytes.is_image() {
        let assembly = load(path, bytes)?;
        let pdb = crate::pdb::find(path, assembly.image());
        (assembly, pdb)
    } else if kind == Some(Kind::Dtr) || is_standard_stream(path) {
        return to_rust(&args, bytes, session);
    } else {
        // The PDB carries the names of locals.
        let mut job = Job::new(&path.with_extension("dll"));
        job.ask_for_pdb();
        let file = session.add_source(path, bytes)?;
        let assembled = session.assemble(&[file], &job)?;
        (load(path, assembled.image)?, assembled.pdb.map(Bytes::Read))
    };
    to_csharp(&args, assembly, pdb.as_deref(), session)
}

fn to_rust(args: &Args, bytes: Bytes, session: &mut Session) -> Result<ExitCode> {
    if args.class.is_some() || args.method.is_some() || args.raw_loops {
        return Err(Failure::Usage(
            "`--type`, `--method` and `--raw-loops` are not for DTR".to_owned(),
        ));
    }
    let file = session.add_source(&args.file, bytes)?;
    let rust = session.translate(file, Language::Dtr, Target::Rust)?;
    session.write_with(args.output.as_deref(), |out| out.write_all(rust.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}

fn to_csharp(
    args: &Args,
    assembly: Arc<Assembly>,
    pdb: Option<&[u8]>,
    session: &mut Session,
) -> Result<ExitCode> {
    let is_folder =
        |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = args.output.as_deref().filter(is_folder);
    let (owner, method) = match args.method.as_deref().map(|name| name.split_once("::").ok_or(name))
    {
        Some(Ok((owner, method))) => (Some(owner), Some(method)),
        other => (args.class.as_deref(), other.and_then(std::result::Result::err)),
    };
    if folder.is_some() && method.is_some() {
        return Err(Failure::Usage("a method alone makes no project; give `-o` a file".to_owned()));
    }
    let options = Options {
        class: owner.map(str::to_owned),
        method: method.map(str::to_owned),
        overload: None,
        shows_steps: args.steps,
        keeps_raw_loops: args.raw_loops,
        is_project: folder.is_some(),
    };
    let references = Arc::new(References::new(&args.references, &args.file)?);
    let pdb = pdb.and_then(|bytes| Metadata::parse(bytes).ok());
    let (start, is_watched) = (Instant::now(), io::stderr().is_terminal());
    let progress = |done: usize, total: usize| {
        if start.elapsed() > PATIENCE && done.is_multiple_of(16) {
            _ = write!(io::stderr(), "\r{done} of {total} types");
        }
    };
    let mut input = Input::new(assembly, references.clone(), &options);
    input.pdb = pdb.as_ref();
    if is_watched {
        input.progress = Some(&progress);
    }
    let output = ilkit_decompile::decompile(&input);
    if is_watched && start.elapsed() > PATIENCE {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
    let output = output.map_err(Failure::Input)?;
    session.report(&output.warnings)?;
    match folder {
        Some(folder) => write_project(&output, folder, &references, session)?,
        None => session.write_with(args.output.as_deref(), |out| output.write(out))?,
    }
    Ok(ExitCode::SUCCESS)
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
    let files = output.project(path_of);
    files.iter().try_for_each(|file| session.check_not_input(&folder.join(&file.path)))?;
    files.iter().try_for_each(|file| session.write(&folder.join(&file.path), &file.bytes))
}
