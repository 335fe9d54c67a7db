//! The `ilkit` command line. It wires the libraries together, and is the only crate that opens
//! files, prints or exits.

#![cfg_attr(not(test), no_main)]

mod allocator;
mod artifact;
mod assemble;
mod bytes;
mod checks;
mod commands;
mod csharp;
mod disassemble;
mod dotnet;
mod dropin;
mod failure;
mod input;
mod language;
mod output;
mod paths;
mod pdb;
mod pick;
mod platform;
mod references;
mod run;
mod session;
mod snippet;
mod translate;

use std::io::{self, Write};

use clap::Parser;

use crate::commands::Cli;
use crate::session::Session;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

fn start() -> ! {
    let cli = Cli::parse_from(dropin::arguments());
    let mut session = Session::new(cli.message_format);
    let outcome = cli.command.run(&mut session);
    let exit = outcome.unwrap_or_else(|failure| session.explain(failure));
    _ = io::stdout().flush();
    platform::exit_at_once(exit)
}
