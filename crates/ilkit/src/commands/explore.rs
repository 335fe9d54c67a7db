//! `ilkit explore`: serves the explorer, which works through this binary's own commands.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use ilkit_diagnostic::Diagnostic;
use ilkit_explore::{Build, Draft, Language, Loaded, Opened, Run, Server, Toolchain};

use crate::failure::{Failure, Result};
use crate::input::{Bytes, Kind};
use crate::references::ReferenceArgs;
use crate::run::Source;
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text, C#, Rust or DTR to edit a copy of, or an assembly to browse
    file: Option<PathBuf>,

    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,

    /// Only print the page's address
    #[arg(long)]
    no_browser: bool,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<ExitCode> {
    let opened =
        args.file.as_deref().map_or(Ok(Opened::Nothing), |path| open_file(path, session))?;
    let failure =
        |error: io::Error| Diagnostic::error(format!("cannot serve the explorer: {error}"));
    let server = Server::bind(args.port.unwrap_or(0), Commands, opened).map_err(failure)?;
    session
        .print(&format!("The explorer is at {}\nPress Ctrl+C to stop it.\n", server.address()))?;
    if !args.no_browser && io::stdout().is_terminal() {
        // With no browser to be found, the address that has been printed is all there is to give.
        _ = open::that_detached(server.one_time_address().map_err(failure)?);
    }
    server.serve().map_err(failure)?;
    Ok(ExitCode::SUCCESS)
}

fn open_file(path: &Path, session: &mut Session) -> Result<Opened> {
    let bytes = session.read(path)?;
    let language = match Kind::of(path) {
        Some(Kind::CSharp) => Language::Cs,
        Some(Kind::Rust) => Language::Rs,
        Some(Kind::Dtr) => Language::Dtr,
        Some(Kind::Il) | None if !bytes.is_image() => Language::Il,
        _ => return load(path, bytes, false, session).map(Opened::Assembly),
    };
    let file = session.add_source(path, bytes)?;
    Ok(Opened::Text(Draft { language, text: session.sources.text(file).to_owned(), debug: false }))
}

fn load(path: &Path, bytes: Bytes, is_debug: bool, session: &mut Session) -> Result<Loaded> {
    let source = Source::of_bytes(path, bytes, session)?.with_lines(is_debug);
    Ok(source.to_look_into(&ReferenceArgs::default(), session)?.into_loaded(&session.sources))
}

struct Commands;

impl Toolchain for Commands {
    fn build(&self, draft: &Draft) -> Build {
        let mut session = Session::collecting();
        let bytes = Bytes::Read(draft.text.clone().into_bytes());
        let program = load(draft.language.file_name().as_ref(), bytes, draft.debug, &mut session);
        let program = program.map_err(|failure| session.explain(failure)).ok();
        let (sources, diagnostics) = session.into_collected();
        Build { sources, diagnostics, program }
    }

    fn load(&self, image: Vec<u8>) -> std::result::Result<Loaded, String> {
        load("upload.dll".as_ref(), Bytes::Read(image), false, &mut Session::collecting()).map_err(
            |failure| match failure {
                Failure::Input(error) => error.message.replace("`upload.dll`", "that file"),
                _ => "cannot read that file".to_owned(),
            },
        )
    }

    fn command(&self, file: &Path, draft: &Draft, run: Run) -> io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        match run {
            Run::Plainly => command.args(["run", "--runtime", "embedded"]),
            Run::Recorded(steps) => {
                command.args(["trace", "--json", "--objects", "--limit", &steps.to_string()])
            }
        };
        command.args((draft.debug && run != Run::Plainly).then_some("--debug")).arg(file);
        Ok(command)
    }
}
