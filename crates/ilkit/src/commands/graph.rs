//! `ilkit graph`: draws one function's flow graph.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use ilkit_diagnostic::Diagnostic;
use ilkit_dtr::{Language, Target};
use ilkit_graph::{Chart, TooLarge};
use ilkit_listing::{is_named, method_name};
use ilkit_metadata::MethodDefId;
use ilkit_types::{Method, Universe};
use ilkit_verify::{Rules, analyze};

use crate::failure::{Failure, Result};
use crate::input::{display_name, is_standard_stream};
use crate::references::ReferenceArgs;
use crate::run::Source;
use crate::session::Session;
use crate::translate::language_of;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text, C#, Rust, DTR or an assembly; `-` is standard input
    file: PathBuf,

    /// Such as `Area`, `Circle::Area` or `Area(int32)` [default: the entry point, or the only one]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,

    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// [default: DOT if OUT ends in `.dot` or `.gv`, else SVG]
    #[arg(long)]
    format: Option<Format>,

    /// Lower C# to the shapes of a debug build
    #[arg(long)]
    debug: bool,

    #[command(flatten)]
    references: ReferenceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A picture
    Svg,
    /// For Graphviz
    Dot,
}

/// How many of the functions that a name may mean are listed.
const MOST_LISTED: usize = 12;

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    let language =
        language_of(&args.file, Language::Rust).filter(|_| !is_standard_stream(&args.file));
    let chart = match language {
        Some(language) => of_dtr(&args, language, session)?,
        None => of_il(&args, session)?,
    };
    let chart = chart.map_err(|error| Failure::cannot("draw", &args.file, error))?;
    let extension = args.output.as_deref().and_then(Path::extension).unwrap_or_default();
    let is_dot = ["dot", "gv"].iter().any(|dot| extension.eq_ignore_ascii_case(dot));
    let text = if args.format.map_or(is_dot, |format| format == Format::Dot) {
        chart.to_dot()
    } else {
        chart.to_svg()
    };
    session.write_with(args.output.as_deref(), |out| out.write_all(text.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}

type Drawn = Result<std::result::Result<Chart, TooLarge>>;

fn of_dtr(args: &Args, language: Language, session: &mut Session) -> Drawn {
    let mut file = session.read_source(&args.file)?;
    if language == Language::Rust {
        let dtr = session.translate(file, language, Target::Dtr)?;
        file = session.sources.add(display_name(&args.file.with_extension("dtr")), dtr);
    }
    let listings = ilkit_dtr::listings(&session.sources, file).map_err(Failure::Input)?;
    let wanted = args.method.as_deref().unwrap_or("main");
    let is_wanted = |&position: &usize| {
        listings[position].name == wanted || args.method.is_none() && listings.len() == 1
    };
    let chosen = only(args, (0..listings.len()).collect(), is_wanted, |&position| {
        listings[position].name.clone()
    })?;
    Ok(Chart::of_function(&listings[chosen]))
}

fn of_il(args: &Args, session: &mut Session) -> Drawn {
    let source = Source::read(&args.file, session)?.with_lines(args.debug);
    let loaded = source.to_look_into(&args.references, session)?.into_loaded(&session.sources);
    let types = Universe::new(loaded.locator);
    let module = types.add(loaded.assembly);
    let image = types.image(module);
    let method_at = |id: MethodDefId| types.method_at(module, id).ok();
    let with_code: Vec<_> = image
        .ids()
        .filter(|&id| {
            image.row(id).is_ok_and(|row: ilkit_metadata::tables::MethodDef| row.rva != 0)
        })
        .filter_map(method_at)
        .collect();
    let default = image
        .entry_point()
        .and_then(method_at)
        .or(with_code.first().copied().filter(|_| with_code.len() == 1));
    let is_wanted = |&method: &Method| {
        args.method
            .as_deref()
            .map_or(default == Some(method), |name| is_named(&types, method, name))
    };
    let describe = |&method: &Method| {
        format!("{}{}", method_name(&types, method), ilkit_listing::parameter_list(&types, method))
    };
    let method = only(args, with_code, is_wanted, describe)?;
    Ok(Chart::of_method(
        &types,
        method,
        &analyze(&types, method, Rules::Runtime),
        loaded.debug.as_ref(),
    ))
}

/// The one function that is wanted, or an error that helps to name it.
fn only<T: Copy>(
    args: &Args,
    all: Vec<T>,
    is_wanted: impl Fn(&T) -> bool,
    describe: impl Fn(&T) -> String,
) -> Result<T> {
    let wanted: Vec<T> = all.iter().copied().filter(is_wanted).collect();
    let list = |some: &[T]| {
        let names: Vec<_> =
            some.iter().take(MOST_LISTED).map(|one| format!("`{}`", describe(one))).collect();
        format!(
            "name one with `--method`: {}{}",
            names.join(", "),
            if some.len() > MOST_LISTED { ", …" } else { "" }
        )
    };
    let error = match (&wanted[..], &args.method) {
        (&[only], _) => return Ok(only),
        _ if all.is_empty() => Diagnostic::error("there is no code to draw"),
        ([], None) => Diagnostic::error("there is no entry point to draw").with_help(list(&all)),
        ([], Some(name)) => {
            let bare = |one| {
                describe(one)
                    .split('(')
                    .next()
                    .and_then(|path| path.rsplit("::").next())
                    .map(str::to_owned)
            };
            let unknown = Diagnostic::error(format!("no function with code is called `{name}`"))
                .with_help(list(&all));
            unknown.suggesting(name, all.iter().filter_map(bare))
        }
        _ => Diagnostic::error(format!("{} functions have that name", wanted.len()))
            .with_help(list(&wanted)),
    };
    Err(error.at_named(display_name(&args.file)).into())
}
