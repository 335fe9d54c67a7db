//! `ilkit run`: runs a program on the embedded engine, or on the installed .NET.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueEnum;
use ilkit_engine::{Collection, Locale, Options, Tiering};

use crate::failure::{Exit, Result};
use crate::input::LanguageArgs;
use crate::language::Language;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::run::{Purpose, Source};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text, C#, Rust, DTR or an assembly; `-` is standard input
    file: PathBuf,

    /// What the program is passed
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<OsString>,

    /// What runs the program
    #[arg(long, default_value = "auto")]
    runtime: Runtime,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    references: ReferenceArgs,

    /// The most that the engine's heap may take, such as `512M`; past it, `OutOfMemoryException` is thrown
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_heap: Option<usize>,

    /// Which methods the engine optimises
    #[arg(long, default_value = "hot", value_name = "WHICH", help_heading = ENGINE)]
    optimise: Optimise,

    /// Collect garbage at every allocation, which shows up a lost reference at once
    #[arg(long, help_heading = ENGINE)]
    stress_heap: bool,

    /// Write the engine's IR for a method, such as `Program::Main`, after each pass
    #[arg(long, value_name = "METHOD", help_heading = ENGINE)]
    show_passes: Option<String>,
}

const ENGINE: &str = "Looking into the engine";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Runtime {
    /// The engine if it has all that the program uses, else the installed .NET
    Auto,
    /// The engine, which throws if the program reaches something that it lacks
    Embedded,
    /// The installed .NET
    Dotnet,
}

#[derive(Clone, Copy, ValueEnum)]
enum Optimise {
    /// Methods that are called often, and loops that turn often
    Hot,
    /// The same, after only a few calls or turns
    Early,
    /// Every method, at its first call
    All,
    /// No method
    None,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let input = session.open(&args.file, args.language, Language::Il)?;
    let source = Source::new(input, Purpose::Run, session)?;
    let libraries = match args.runtime {
        Runtime::Auto => ClassLibrary::EITHER,
        Runtime::Embedded => &[ClassLibrary::Embedded],
        Runtime::Dotnet => &[ClassLibrary::Installed],
    };
    let mut program = source.load(&args.references, libraries, session)?;
    if program.library() == ClassLibrary::Embedded {
        let gaps = program.gaps();
        if gaps.is_empty() || args.runtime == Runtime::Embedded {
            gaps.warn(session);
            return program.run_on_engine(engine_options(&args), args.show_passes, session);
        }
        gaps.require_dotnet(session)?;
        program = source.load(&args.references, &[ClassLibrary::Installed], session)?;
    }
    program.missing_from_text().refuse(session)?;
    program.run_on_dotnet(&args.arguments, session)
}

fn parse_size(text: &str) -> std::result::Result<usize, &'static str> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = text[digits.len()..].to_ascii_uppercase();
    let power = ["", "K", "M", "G"].iter().position(|&it| it == unit.trim_end_matches(['I', 'B']));
    let size = power
        .zip(digits.parse::<usize>().ok())
        .and_then(|(power, count)| count.checked_mul(1 << (10 * power)));
    size.filter(|&size| size > 0).ok_or("a size is a whole number above 0, with K, M or G after it")
}

fn engine_options(args: &Args) -> Options {
    Options {
        arguments: args.arguments.iter().map(|it| it.to_string_lossy().into_owned()).collect(),
        locale: Locale::from_environment(),
        max_heap: args.max_heap,
        tiering: match args.optimise {
            Optimise::Hot => Tiering::Adaptive,
            Optimise::Early => Tiering::Early,
            Optimise::All => Tiering::Always,
            Optimise::None => Tiering::Never,
        },
        collection: if args.stress_heap { Collection::Always } else { Collection::WhenNeeded },
        reports_passes: args.show_passes.is_some(),
        ..Options::default()
    }
}
