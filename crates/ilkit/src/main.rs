//! The `ilkit` command line. It wires the libraries together, and is the only crate that opens
//! files, prints or exits.

mod assemble;
mod checks;
mod commands;
mod csharp;
mod disassemble;
mod dotnet;
mod dropin;
mod failure;
mod input;
mod output;
mod pdb;
mod references;
mod run;
mod session;
mod snippet;
mod translate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::session::{MessageFormat, Session};

/// Large inputs make millions of small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Write, check, run and read .NET IL.
#[derive(Parser)]
#[command(name = "ilkit", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How errors and warnings are written to stderr
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(dropin::arguments());
    let mut session = Session::new(cli.message_format);
    let outcome = cli.command.run(&mut session);
    exit_at_once(outcome.unwrap_or_else(|failure| session.explain(failure)))
}

/// Skips the allocator's exit handler, which hands memory back to the system piece by piece.
fn exit_at_once(code: ExitCode) -> ExitCode {
    _ = io::stdout().flush();
    match (0..=u8::MAX).find(|&number| ExitCode::from(number) == code) {
        #[expect(unsafe_code, reason = "the standard library has no exit that skips the handlers")]
        // SAFETY: the command is over, and its output has been flushed.
        Some(number) => unsafe { libc::_exit(number.into()) },
        None => code,
    }
}
