//! `ilkit compile`: Rust to DTR, or either to IL text or an assembly.

use std::path::PathBuf;
use std::process::ExitCode;

use ilkit_dtr::{Language, Target};

use crate::failure::{Failure, Result};
use crate::input::is_standard_stream;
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
    let text = session.translate(&args.file, language, Target::Dtr)?;
    session.write(&output, text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
