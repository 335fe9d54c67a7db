//! `ilkit compile`: C# to an assembly or IL text; Rust to DTR; Rust or DTR to IL text or an assembly.

use std::path::{Path, PathBuf};

use ilkit_csharp::{Compiled, Options, Output, Shape};
use ilkit_diagnostic::{Diagnostic, FileId};
use ilkit_dtr::Target;
use ilkit_metadata::{Image, Metadata};

use crate::artifact::Artifact;
use crate::assemble::Job;
use crate::csharp::options_for;
use crate::failure::{Exit, Failure, Result};
use crate::input::{Content, Input, LanguageArgs};
use crate::language::{Kind, Language};
use crate::paths::is_standard_stream;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// `.cs` files, or one `.rs` or `.dtr` file; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to write: `.dll`, `.il`, `.dtr`, or `-` for IL from C# and DTR from Rust on standard
    /// output [default: the first file, as `.dll` for C# and else as `.dtr`]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,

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

impl Args {
    /// What comes from standard input goes to standard output.
    fn output_or(&self, extension: &str) -> PathBuf {
        match (&self.output, &self.files[0]) {
            (Some(output), _) => output.clone(),
            (None, first) if is_standard_stream(first) => first.clone(),
            (None, first) => first.with_extension(extension),
        }
    }
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let open = |path: &PathBuf| session.open(path, args.language, Language::Rust);
    let inputs: Vec<Input> = args.files.iter().map(open).collect::<Result<_>>()?;
    let as_csharp = |input: &Input| match input.content {
        Content::Text(Language::CSharp, file) => Some(file),
        _ => None,
    };
    match (inputs.iter().map(as_csharp).collect::<Option<Vec<_>>>(), &inputs[..]) {
        (Some(files), _) => compile_csharp(&files, args, session)?,
        (None, [input]) => translate(input, &args.output_or("dtr"), session)?,
        (None, _) => return Err(Failure::usage("only C# files can be compiled together")),
    }
    Ok(Exit::SUCCESS)
}

fn compile_csharp(files: &[FileId], args: Args, session: &Session) -> Result<()> {
    let output = args.output_or("dll");
    let is_text = match Kind::of(&output) {
        Some(Kind::Text(Language::Il)) => true,
        Some(Kind::Assembly) | None => is_standard_stream(&output),
        Some(Kind::Text(_)) => return Err(Failure::usage("the output must be `.dll` or `.il`")),
    };
    let options = Options {
        shape: if args.debug { Shape::Debug } else { Shape::Release },
        output: if args.library { Output::Library } else { Output::Either },
        defines: args.defines,
        ..options_for(if is_standard_stream(&output) { &args.files[0] } else { &output })
    };
    let (compiled, _) = session.compile(files, &options, &args.references, ClassLibrary::EITHER)?;
    if is_text {
        return write_listing(&compiled, &output, session);
    }
    let is_started = Image::parse(&compiled.image).is_ok_and(|image| image.entry_point().is_some());
    Artifact { image: &compiled.image, pdb: compiled.pdb.as_deref(), is_started }
        .write(&output, session.outputs())
}

/// IL text, with each line of the source above its instructions.
fn write_listing(compiled: &Compiled, output: &Path, session: &Session) -> Result<()> {
    let unreadable = |error: ilkit_metadata::Error| Diagnostic::error(error.to_string());
    let image = Image::parse(&compiled.image).map_err(unreadable)?;
    let pdb = compiled.pdb.as_deref().map(Metadata::parse).transpose().map_err(unreadable)?;
    let sources = Some(&session.sources);
    let options = ilkit_ildasm::Options { pdb: pdb.as_ref(), sources, ..Default::default() };
    let disassembly = ilkit_ildasm::Disassembly::new(&image, &options).map_err(Failure::Input)?;
    session.report(&session.write_with(Some(output), |out| disassembly.write(out))?)
}

fn translate(input: &Input, output: &Path, session: &mut Session) -> Result<()> {
    let Some((language, file)) = input.for_dtr() else {
        let help = "`compile` takes C#, Rust and DTR, and `asm` takes IL text";
        return Err(input.refused_by("compile", help));
    };
    let kind = Kind::of(output);
    let target = match kind {
        Some(Kind::Text(Language::Dtr)) | None => Target::Dtr,
        Some(Kind::Text(Language::Il) | Kind::Assembly) => Target::Il,
        Some(Kind::Text(_)) => {
            return Err(Failure::usage("the output must be `.dtr`, `.il` or `.dll`"));
        }
    };
    let text = session.translate(file, language, target)?.text;
    if kind != Some(Kind::Assembly) {
        return session.write(Some(output), text.as_bytes());
    }
    let il = session.add_derived(&input.path, "il", text);
    let assembled = session.assemble(&[il], &Job::new(output))?;
    Artifact::from(&assembled).write(output, session.outputs())
}
