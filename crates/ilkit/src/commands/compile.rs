//! `ilkit compile`: Rust to DTR, or either to IL text or an assembly.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ilkit_dtr::{Language, Target};

use super::asm::write_runtime_config;
use crate::assemble::Job;
use crate::failure::{Failure, Result};
use crate::input::{Kind, is_standard_stream};
use crate::session::Session;
use crate::translate::language_of;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A `.rs` or `.dtr` file, or `-` for Rust on standard input
    file: PathBuf,

    /// What to write: `.dtr`, `.il`, `.dll`, or `-` for DTR on standard output
    /// [default: the file with the extension `.dtr`]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    let language = language_of(&args.file, Language::Rust).ok_or_else(|| {
        Failure::cannot("compile", &args.file, "only `.rs` and `.dtr` files are supported")
    })?;
    let output = match args.output {
        Some(output) => output,
        None if is_standard_stream(&args.file) => args.file.clone(),
        None => args.file.with_extension("dtr"),
    };
    let target = match Kind::of(&output) {
        Some(Kind::Dtr) | None => Target::Dtr,
        Some(Kind::Il) => Target::Il,
        Some(Kind::Assembly) => return to_assembly(&args.file, language, &output, session),
        Some(Kind::Rust | Kind::CSharp) => {
            return Err(Failure::Usage("the output must be `.dtr`, `.il` or `.dll`".to_owned()));
        }
    };
    let file = session.read_source(&args.file)?;
    session.write(&output, session.translate(file, language, target)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn to_assembly(
    path: &Path,
    language: Language,
    output: &Path,
    session: &mut Session,
) -> Result<ExitCode> {
    let file = session.read_source(path)?;
    let (il, _) = session.lower_to_il(path, file, language)?;
    let assembled = session.assemble(&[il], &Job::new(output))?;
    session.write_assembled(output, &assembled)?;
    write_runtime_config(session, output)?;
    Ok(ExitCode::SUCCESS)
}
