//! `ilkit explore`: serves the explorer, which works through this binary's own commands.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use ilkit_diagnostic::Diagnostic;
use ilkit_explore::{Build, Draft, Loaded, Opened, Run, Server, Toolchain};

use crate::bytes::Bytes;
use crate::failure::{Exit, Failure, Result};
use crate::input::{Content, Input, LanguageArgs};
use crate::language::Language;
use crate::references::{ClassLibrary, ReferenceArgs};
use crate::run::{Purpose, Source};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// IL text, C#, Rust or DTR to edit a copy of, or an assembly to browse
    file: Option<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,

    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,

    /// Only print the page's address
    #[arg(long)]
    no_browser: bool,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let opened = match &args.file {
        Some(path) => open_file(path, args.language, session)?,
        None => Opened::Nothing,
    };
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
    Ok(Exit::SUCCESS)
}

fn open_file(path: &Path, language: LanguageArgs, session: &mut Session) -> Result<Opened> {
    let input = session.open(path, language, Language::Il)?;
    let Content::Text(language, file) = input.content else {
        return load(input, false, session).map(Opened::Assembly);
    };
    let language = match language {
        Language::Il => ilkit_explore::Language::Il,
        Language::CSharp => ilkit_explore::Language::Cs,
        Language::Rust => ilkit_explore::Language::Rs,
        Language::Dtr => ilkit_explore::Language::Dtr,
    };
    Ok(Opened::Text(Draft { language, text: session.sources.text(file).to_owned(), debug: false }))
}

/// Against the embedded library, which is the one that the page's runs and traces use.
fn load(input: Input, is_debug: bool, session: &mut Session) -> Result<Loaded> {
    let source = Source::new(input, Purpose::look_into(is_debug), session)?;
    source.to_look_into(&ReferenceArgs::default(), &[ClassLibrary::Embedded], session)
}

/// What the page has sent. The extension of `name` tells its kind.
fn load_sent(name: &str, bytes: Vec<u8>, is_debug: bool, session: &mut Session) -> Result<Loaded> {
    let (path, bytes) = (Path::new(name), Bytes::Read(bytes));
    let input = session.open_bytes(path, bytes, LanguageArgs::default(), Language::Il)?;
    load(input, is_debug, session)
}

struct Commands;

impl Toolchain for Commands {
    fn build(&self, draft: &Draft) -> Build {
        let mut session = Session::collecting();
        let text = draft.text.clone().into_bytes();
        let program = load_sent(draft.language.file_name(), text, draft.debug, &mut session);
        let program = program.map_err(|failure| session.explain(failure)).ok();
        let (sources, diagnostics) = session.into_collected();
        Build { sources, diagnostics, program }
    }

    fn load(&self, image: Vec<u8>) -> std::result::Result<Loaded, String> {
        load_sent("upload.dll", image, false, &mut Session::collecting()).map_err(|failure| {
            match failure {
                Failure::Input(error) => error.message.replace("`upload.dll`", "that file"),
                _ => "cannot read that file".to_owned(),
            }
        })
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

    fn resident_bytes(&self, child: &Child) -> Option<u64> {
        crate::platform::resident_bytes(child)
    }
}
