//! `ilkit graph`: draws one function's flow graph.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use ilkit_diagnostic::{Diagnostic, FileId};
use ilkit_dtr::Target;
use ilkit_graph::Chart;
use ilkit_listing::{is_named, method_name};
use ilkit_metadata::MethodDefId;
use ilkit_types::{Method, Universe};
use ilkit_verify::{Rules, analyze};

use crate::failure::{Exit, Failure, Result};
use crate::input::{Input, LanguageArgs};
use crate::language::Language;
use crate::paths::display_name;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::run::{Purpose, Source};
use crate::session::Session;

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
    language: LanguageArgs,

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

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let input = session.open(&args.file, args.language, Language::Il)?;
    let chart = match input.for_dtr() {
        Some((language, file)) => of_dtr(&args, language, file, session)?,
        None => of_il(&args, input, session)?,
    };
    let extension = args.output.as_deref().and_then(Path::extension).unwrap_or_default();
    let is_dot = ["dot", "gv"].iter().any(|dot| extension.eq_ignore_ascii_case(dot));
    let text = if args.format.map_or(is_dot, |format| format == Format::Dot) {
        chart.to_dot()
    } else {
        chart.to_svg()
    };
    session.write(args.output.as_deref(), text.as_bytes())?;
    Ok(Exit::SUCCESS)
}

fn of_dtr(
    args: &Args,
    language: ilkit_dtr::Language,
    mut file: FileId,
    session: &mut Session,
) -> Result<Chart> {
    if language == ilkit_dtr::Language::Rust {
        let dtr = session.translate(file, language, Target::Dtr)?.text;
        file = session.add_derived(&args.file, "dtr", dtr);
    }
    let listings = ilkit_dtr::listings(&session.sources, file).map_err(Failure::Input)?;
    let wanted = args.method.as_deref().unwrap_or("main");
    let is_wanted = |&position: &usize| {
        listings[position].name == wanted || args.method.is_none() && listings.len() == 1
    };
    let chosen = only(args, (0..listings.len()).collect(), is_wanted, |&position| {
        listings[position].name.clone()
    })?;
    Chart::of_function(&listings[chosen])
        .map_err(|error| Failure::cannot("draw", &args.file, error))
}

fn of_il(args: &Args, input: Input, session: &mut Session) -> Result<Chart> {
    let source = Source::new(input, Purpose::look_into(args.debug), session)?;
    let loaded = source.to_look_into(&args.references, ClassLibrary::EITHER, session)?;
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
    let analysis = analyze(&types, method, Rules::Runtime);
    Chart::of_method(&types, method, &analysis, loaded.debug.as_ref())
        .map_err(|error| Failure::cannot("draw", &args.file, error))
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
