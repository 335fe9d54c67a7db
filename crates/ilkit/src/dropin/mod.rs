//! `ilasm` and `ildasm` as builds and scripts call them: Microsoft's flags, messages and exit codes.

mod flags;
pub(crate) mod ilasm;
pub(crate) mod ildasm;

use std::ffi::OsString;
use std::path::Path;

use ilkit_diagnostic::Diagnostic;

use crate::failure::{Exit, Failure, Result};
use crate::session::Session;

// The command line, unread: its flags are not of a kind that clap knows.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

impl Args {
    fn asks_for_help(&self) -> bool {
        let is_help = |text: &str| {
            matches!(&*text.to_ascii_lowercase(), "-?" | "/?" | "-h" | "-help" | "/help" | "--help")
        };
        self.arguments.iter().any(|argument| argument.to_str().is_some_and(is_help))
    }
}

/// The process's arguments, with a command put in if the binary is called by the name of one.
pub(crate) fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let name = arguments
        .first()
        .and_then(|path| Path::new(path).file_stem())
        .map(|name| name.to_ascii_lowercase());
    if let Some(name) = name.filter(|name| name == "ilasm" || name == "ildasm") {
        arguments.insert(1, name);
    }
    arguments
}

/// Both tools exit with 1 for every failure, bad usage too.
fn run(
    args: Args,
    session: &mut Session,
    usage: &str,
    tool: fn(Args, &mut Session) -> Result<()>,
) -> Result<Exit> {
    session.speak_as_microsoft();
    if args.arguments.is_empty() || args.asks_for_help() {
        session.print(usage)?;
        return Ok(if args.asks_for_help() { Exit::SUCCESS } else { Exit::FAILURE });
    }
    match tool(args, session) {
        Err(Failure::Usage(message)) => Err(Diagnostic::error(message).into()),
        outcome => outcome.map(|()| Exit::SUCCESS),
    }
}
