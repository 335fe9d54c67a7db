//! Benchmarks of ilkit, and comparisons with other tools: `cargo xtask --help`.
//!
//! `ILKIT` names the binary to try; without it, a release is built. `DOTNET_ROOT` names the .NET
//! SDK, and the other tools are looked for on `PATH`. A task whose tool is missing fails.

mod bench;
mod commands;
mod corpus;
mod csharp;
mod decompile;
mod dispatch;
mod dist;
mod dtr;
mod library;
mod mutations;
mod numbers;
mod opcodes;
mod process;
mod programs;
mod random;
mod roundtrip;
mod tally;
mod tools;

use anyhow::Result;
use clap::Parser;

/// Benchmarks of ilkit, and comparisons with other tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time ilkit beside its peers
    Bench(bench::Args),
    /// Build the release archive, and try it
    Dist(dist::Args),
    /// Give each file of a folder to every command, none of which may crash or hang
    Commands(commands::Args),
    /// Assemble a folder of IL programs, and run them
    Corpus(corpus::Args),
    /// Take assemblies through `dis` and `asm`, and see that nothing changes
    Roundtrip(roundtrip::Args),
    /// Compare the C# compiler with Roslyn
    #[command(subcommand)]
    Csharp(csharp::Task),
    /// Take assemblies to C#, and have Roslyn and .NET judge it
    Decompile(decompile::Args),
    /// Take Rust through DTR, and compare with rustc
    #[command(subcommand)]
    Dtr(dtr::Task),
    /// Compare the formatting and parsing of numbers with .NET
    Numbers(numbers::Args),
    /// Damage valid methods, and compare what `verify` refuses with what .NET does
    Mutations(mutations::Args),
    /// Run seeded IL programs in every tier, and compare with .NET
    Random(random::Args),
    /// Compare every opcode on numbers with .NET
    Opcodes,
    /// Check the expected output of the examples and the engine's tests on .NET
    Programs(programs::Args),
    /// Call the methods of the embedded library, and compare their answers with .NET's
    Library,
    /// Write the engine's table of cultures from .NET's
    Cultures,
    /// Compare casts and virtual dispatch with .NET, on seeded class hierarchies
    Dispatch(dispatch::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::Commands(args) => commands::run(&args),
        Task::Corpus(args) => corpus::run(&args),
        Task::Roundtrip(args) => roundtrip::run(&args),
        Task::Csharp(task) => csharp::run(&task),
        Task::Decompile(args) => decompile::run(&args),
        Task::Dtr(task) => dtr::run(&task),
        Task::Numbers(args) => numbers::run(&args),
        Task::Mutations(args) => mutations::run(&args),
        Task::Random(args) => random::run(&args),
        Task::Opcodes => opcodes::run(),
        Task::Programs(args) => programs::run(&args),
        Task::Library => library::run(),
        Task::Cultures => library::write_cultures(),
        Task::Dispatch(args) => dispatch::run(&args),
    }
}
