//! The commands, one to a file.

pub(crate) mod asm;
mod compile;
mod decompile;
mod diff;
mod dis;
mod explore;
mod graph;
mod run;
mod trace;
mod verify;

use std::process::ExitCode;

use clap::Subcommand;

use crate::dropin;
use crate::failure::Result;
use crate::session::Session;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Run IL text, an assembly, Rust or DTR
    Run(run::Args),
    /// Assemble IL text
    Asm(asm::Args),
    /// Disassemble an assembly into IL text
    Dis(dis::Args),
    /// Check assemblies or IL text, and say what .NET would refuse
    Verify(verify::Args),
    /// Assemble, with the flags of Microsoft's ilasm
    Ilasm(dropin::Args),
    /// Disassemble, with the flags of Microsoft's ildasm
    Ildasm(dropin::Args),
    /// Compare two assemblies by meaning; exit with 1 if they differ
    Diff(diff::Args),
    /// Translate Rust to DTR, or either to IL text or an assembly
    Compile(compile::Args),
    /// Translate an assembly or IL text to C#, or DTR to Rust
    Decompile(decompile::Args),
    /// Run a program, and show each instruction with the stack after it
    Trace(trace::Args),
    /// Draw a function's flow graph, with its loops marked
    Graph(graph::Args),
    /// Open the explorer in a browser
    Explore(explore::Args),
}

impl Command {
    pub(crate) fn run(self, session: &mut Session) -> Result<ExitCode> {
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
        }
    }
}
