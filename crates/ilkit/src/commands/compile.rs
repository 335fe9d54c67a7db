//! `ilkit compile`: Rust to DTR, or either to IL text or an assembly.

use std::path::PathBuf;
use std::process::ExitCode;

use ilkit_dtr::{Language, Target};

use super::asm::write_runtime_config;
use crate::assemble::Job;
use crate::failure::{Failure, Result};
use crate::input::{Kind, display_name, is_standard_stream};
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
        Some(Kind::Il | Kind::Assembly) => Target::Il,
        Some(Kind::Dtr) | None => Target::Dtr,
        Some(Kind::Rust | Kind::CSharp) => {
            return Err(Failure::Usage("the output must be `.dtr`, `.il` or `.dll`".to_owned()));
        }
    };
    let text = session.translate(&args.file, language, target)?;
    if Kind::of(&output) == Some(Kind::Assembly) {
        let il = session.sources.add(display_name(&output.with_extension("il")), text);
        let assembled = session.assemble(&[il], &Job::new(&output))?;
        session.write_assembled(&output, &assembled)?;
        write_runtime_config(session, &output)?;
    } else {
        session.write(&output, text.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}
