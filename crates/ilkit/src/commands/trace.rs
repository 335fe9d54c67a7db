//! `ilkit trace`: runs a program on the engine, and shows each instruction.

use std::io;
use std::path::PathBuf;

use ilkit_trace::{Format, Options};

use crate::failure::{Exit, Result};
use crate::input::LanguageArgs;
use crate::language::Language;
use crate::paths::is_standard_stream;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::run::{Purpose, Source};
use crate::session::{Session, takes_colour};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text, C#, Rust, DTR or an assembly; `-` is standard input
    file: PathBuf,

    /// What the program is passed
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,

    /// Write the trace here, and leave standard output to the program
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Stop the program after this many instructions
    #[arg(long, value_name = "STEPS")]
    limit: Option<u64>,

    /// Show only this method, such as `Area` or `Circle::Area`; may be given again
    #[arg(long, value_name = "NAME")]
    method: Vec<String>,

    /// Step into the class library too
    #[arg(long)]
    library: bool,

    /// Write JSON Lines
    #[arg(long)]
    json: bool,

    /// Add the objects that each step can reach
    #[arg(long, requires = "json")]
    objects: bool,

    /// Lower C# to the shapes of a debug build
    #[arg(long)]
    debug: bool,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    references: ReferenceArgs,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let output = args.output.as_deref().filter(|path| !is_standard_stream(path));
    let input = session.open(&args.file, args.language, Language::Il)?;
    let source = Source::new(input, Purpose::look_into(args.debug), session)?;
    let program = source.load(&args.references, &[ClassLibrary::Embedded], session)?;
    program.gaps().warn(session);
    let options = Options {
        format: match output {
            _ if args.json => Format::JsonLines,
            None if takes_colour(&io::stdout()) => Format::Coloured,
            _ => Format::Text,
        },
        limit: args.limit,
        methods: args.method,
        shows_library: args.library,
        shows_objects: args.objects,
        echoes_output: output.is_some(),
    };
    program.trace(args.arguments, options, output, session)
}
