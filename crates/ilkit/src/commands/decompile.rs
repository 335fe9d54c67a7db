//! `ilkit decompile`: DTR to Rust.

use std::path::PathBuf;
use std::process::ExitCode;

use ilkit_dtr::{Language, Target};

use crate::failure::{Failure, Result};
use crate::session::Session;
use crate::translate::language_of;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A `.dtr` file in any dialect, or `-` for standard input
    file: PathBuf,

    /// Where to write the Rust [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    if language_of(&args.file, Language::Dtr) != Some(Language::Dtr) {
        return Err(Failure::cannot("decompile", &args.file, "only `.dtr` files are supported"));
    }
    let file = session.read_source(&args.file)?;
    let rust = session.translate(file, Language::Dtr, Target::Rust)?;
    session.write_with(args.output.as_deref(), |out| out.write_all(rust.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
