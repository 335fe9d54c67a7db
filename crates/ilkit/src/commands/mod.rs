//! The commands, one to a file.

mod asm;
mod compile;
mod decompile;
mod diff;
mod dis;
mod explore;
mod graph;
mod help_files;
mod run;
mod trace;
mod verify;

use clap::{Parser, Subcommand};

use crate::dropin;
use crate::failure::{Exit, Result};
use crate::session::{MessageFormat, Session};

/// Write, check, run and read .NET IL.
#[derive(Parser)]
#[command(name = "ilkit", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// How errors and warnings are written to stderr
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub(crate) message_format: MessageFormat,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Run IL text, C#, Rust, DTR or an assembly
    Run(run::Args),
    /// Assemble IL text
    Asm(asm::Args),
    /// Disassemble an assembly into IL text
    Dis(dis::Args),
    /// Check assemblies or IL text, and say what .NET would refuse
    Verify(verify::Args),
    /// Assemble, with the flags of Microsoft's ilasm
    #[command(after_help = dropin::ilasm::USAGE)]
    Ilasm(dropin::Args),
    /// Disassemble, with the flags of Microsoft's ildasm
    #[command(after_help = dropin::ildasm::USAGE)]
    Ildasm(dropin::Args),
    /// Compare two assemblies by meaning; exit with 1 if they differ
    Diff(diff::Args),
    /// Translate C# to an assembly or IL text, and Rust to DTR
    Compile(compile::Args),
    /// Translate an assembly or IL text to C#, or DTR to Rust
    Decompile(decompile::Args),
    /// Run a program, and show each instruction with the stack after it
    Trace(trace::Args),
    /// Draw a function's flow graph, with its loops marked
    Graph(graph::Args),
    /// Open the explorer in a browser
    Explore(explore::Args),
    /// Print the script that completes ilkit's commands in a shell
    Completions(help_files::CompletionsArgs),
    /// Write the man pages
    Man(help_files::ManArgs),
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> Result<Exit> {
        match self {
            Self::Run(args) => run::run(args, session),
            Self::Asm(args) => asm::run(args, session),
            Self::Dis(args) => dis::run(args, session),
            Self::Verify(args) => verify::run(args, session),
            Self::Ilasm(args) => dropin::ilasm::run(args, session),
            Self::Ildasm(args) => dropin::ildasm::run(args, session),
            Self::Diff(args) => diff::run(args, session),
            Self::Compile(args) => compile::run(args, session),
            Self::Decompile(args) => decompile::run(args, session),
            Self::Trace(args) => trace::run(args, session),
            Self::Graph(args) => graph::run(args, session),
            Self::Explore(args) => explore::run(args, session),
            Self::Completions(args) => help_files::completions(args, session),
            Self::Man(args) => help_files::man(args, session),
        }
    }
}
