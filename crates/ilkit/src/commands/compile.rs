//! `ilkit compile`: C# to an assembly or IL text; Rust to DTR; Rust or DTR to IL text or an assembly.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ilkit_csharp::{Compiled, Options, Output, Shape};
use ilkit_diagnostic::Diagnostic;
use ilkit_dtr::{Language, Target};
use ilkit_metadata::{Image, Metadata};

use super::asm::write_runtime_config;
use crate::assemble::Job;
use crate::csharp::options_for;
use crate::failure::{Failure, Result};
use crate::input::{Kind, is_standard_stream};
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::session::Session;
use crate::translate::language_of;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// `.cs` files, or one `.rs` or `.dtr` file, or `-` for Rust on standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to write: `.dll`, `.il`, `.dtr`, or `-` for IL from C# and DTR from Rust on standard
    /// output [default: the first file, as `.dll` for C# and else as `.dtr`]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write the instructions of a debug build, which the runtime does not optimise
    #[arg(long, help_heading = CSHARP)]
    debug: bool,

    /// Define a symbol for `#if`; may be given again
    #[arg(short, long = "define", value_name = "SYMBOL", help_heading = CSHARP)]
    defines: Vec<String>,

    /// Write no entry point, even if there is a `Main`
    #[arg(long, help_heading = CSHARP)]
    library: bool,

    #[command(flatten)]
    references: ReferenceArgs,
}

const CSHARP: &str = "C#";

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    match args.files.as_slice() {
        files if files.iter().all(|file| Kind::of(file) == Some(Kind::CSharp)) => {
            compile_csharp(args, session)?
        }
        [file] => translate(file, args.output.clone(), session)?,
        _ => return Err(Failure::Usage("only `.cs` files can be compiled together".to_owned())),
    }
    Ok(ExitCode::SUCCESS)
}

fn compile_csharp(args: Args, session: &mut Session) -> Result<()> {
    let output = args.output.unwrap_or_else(|| args.files[0].with_extension("dll"));
    let is_text = match Kind::of(&output) {
        Some(Kind::Il) => true,
        Some(Kind::Assembly) | None => is_standard_stream(&output),
        Some(_) => return Err(Failure::Usage("the output must be `.dll` or `.il`".to_owned())),
    };
    let options = Options {
        shape: if args.debug { Shape::Debug } else { Shape::Release },
        output: if args.library { Output::Library } else { Output::Either },
        defines: args.defines,
        ..options_for(if is_standard_stream(&output) { &args.files[0] } else { &output })
    };
    let files = session.read_sources(&args.files)?;
    let libraries = [ClassLibrary::Embedded, ClassLibrary::Installed];
    let (compiled, _) = session.compile(&files, &options, &args.references, &libraries)?;
    if is_text {
        return write_listing(&compiled, &output, session);
    }
    session.write_assembled(&output, &compiled.image, compiled.pdb.as_deref())?;
    let is_program = Image::parse(&compiled.image).is_ok_and(|image| image.entry_point().is_some());
    if is_program { write_runtime_config(session, &output) } else { Ok(()) }
}

/// IL text, with each line of the source above its instructions.
fn write_listing(compiled: &Compiled, output: &Path, session: &Session) -> Result<()> {
    let unreadable = |error: ilkit_metadata::Error| Diagnostic::error(error.to_string());
    let image = Image::parse(&compiled.image).map_err(unreadable)?;
    let pdb = compiled.pdb.as_deref().map(Metadata::parse).transpose().map_err(unreadable)?;
    let sources = Some(&session.sources);
    let options = ilkit_ildasm::Options { pdb: pdb.as_ref(), sources, ..Default::default() };
    let disassembly = ilkit_ildasm::Disassembly::new(&image, &options).map_err(|error| *error)?;
    let output = Some(output).filter(|path| !is_standard_stream(path));
    session.report(&session.write_with(output, |out| disassembly.write(out))?)
}

fn translate(path: &Path, output: Option<PathBuf>, session: &mut Session) -> Result<()> {
    let language = language_of(path, Language::Rust).ok_or_else(|| {
        Failure::cannot("compile", path, "only `.cs`, `.rs` and `.dtr` files are supported")
    })?;
    let output = match output {
        Some(output) => output,
        None if is_standard_stream(path) => path.to_owned(),
        None => path.with_extension("dtr"),
    };
    let target = match Kind::of(&output) {
        Some(Kind::Dtr) | None => Target::Dtr,
        Some(Kind::Il) => Target::Il,
        Some(Kind::Assembly) => return to_assembly(path, language, &output, session),
        Some(Kind::Rust | Kind::CSharp) => {
            return Err(Failure::Usage("the output must be `.dtr`, `.il` or `.dll`".to_owned()));
        }
    };
    let file = session.read_source(path)?;
    session.write(&output, session.translate(file, language, target)?.as_bytes())
}

fn to_assembly(
    path: &Path,
    language: Language,
    output: &Path,
    session: &mut Session,
) -> Result<()> {
    let file = session.read_source(path)?;
    let (il, _) = session.lower_to_il(path, file, language)?;
    let assembled = session.assemble(&[il], &Job::new(output))?;
    session.write_assembled(output, &assembled.image, assembled.pdb.as_deref())?;
    write_runtime_config(session, output)
}
