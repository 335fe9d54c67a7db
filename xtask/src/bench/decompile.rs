//! `decompile`, beside `monodis` as a yardstick.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::Bench;
use super::race::Runner;
use crate::tools::{self, Dotnet};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let ours = |name, assembly: &Path, options: &[&str]| {
        let mut command = bench.ilkit();
        command
            .arg("decompile")
            .arg(assembly)
            .args(options)
            .arg("-o")
            .arg(bench.scratch.path().join("text.cs"));
        Runner::new(name, command)
    };
    let mscorlib = tools::mono_library()?.join("4.5/mscorlib.dll");
    let mut monodis = Command::new(tools::on_path("monodis")?);
    monodis.arg("--output=monodis.il").arg(&mscorlib).current_dir(bench.scratch.path());
    bench.race(
        "Mono's mscorlib",
        [ours("ilkit decompile", &mscorlib, &[]), Runner::new("monodis", monodis)],
    )?;
    bench.race(
        "one method of it",
        [ours("ilkit decompile", &mscorlib, &["--method", "System.Guid::TryParseGuid"])],
    )?;

    let core = Dotnet::find()?.framework()?.join("System.Private.CoreLib.dll");
    bench.race("System.Private.CoreLib", [ours("ilkit decompile", &core, &[])]).map(drop)
}
