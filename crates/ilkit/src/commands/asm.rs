//! `ilkit asm`: IL text to an assembly.

use std::path::PathBuf;

use crate::artifact::Artifact;
use crate::assemble::{DEBUG_BUILD, Job};
use crate::checks::Checks;
use crate::failure::{Exit, Failure, Result};
use crate::paths::is_standard_stream;
use crate::references::{ReferenceArgs, References};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text; several files make one module, and `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Where to write the assembly [default: the first file, with the extension `.dll`]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Give every instruction its shortest encoding, and every branch one that reaches
    #[arg(short = 'O', long)]
    shorten: bool,

    /// Write a portable PDB beside the assembly
    #[arg(long)]
    pdb: bool,

    /// Write a PDB, and ask the runtime not to optimise
    #[arg(short = 'g', long)]
    debug: bool,

    /// Sign with this strong name key (`.snk`); a public key alone leaves room for a signature
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,

    /// Define a name for `#ifdef`
    #[arg(short = 'D', long, value_name = "NAME")]
    define: Vec<String>,

    /// Also look here for includes and resources
    #[arg(short = 'I', long, value_name = "FOLDER")]
    include: Vec<PathBuf>,

    #[command(flatten)]
    references: ReferenceArgs,

    /// Write the assembly even if .NET would refuse one of its methods
    #[arg(long)]
    allow_invalid: bool,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let output = match (args.output, &args.files[0]) {
        (Some(output), _) => output,
        (None, first) if !is_standard_stream(first) => first.with_extension("dll"),
        (None, _) => return Err(Failure::usage("name the output with `-o`")),
    };
    let mut job = Job { search: args.include, ..Job::new(&output) };
    let mut checks = Checks::new(References::new(&args.references, &args.files[0])?);
    checks.fails_from.take_if(|_| args.allow_invalid);
    job.checks = Some(checks);
    job.options.defines = args.define;
    job.options.shortens = args.shorten;
    job.options.debugging_modes = args.debug.then_some(DEBUG_BUILD);
    if args.pdb || args.debug {
        job.ask_for_pdb();
    }
    if let Some(key) = &args.key {
        job.sign_with(key, session)?;
    }

    let files = session.read_il(&args.files)?;
    let assembled = session.assemble(&files, &job)?;
    Artifact::from(&assembled).write(&output, session.outputs())?;
    // The process is about to end, and a large source map takes milliseconds to free.
    std::mem::forget(assembled);
    Ok(Exit::SUCCESS)
}
