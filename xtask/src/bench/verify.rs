//! `verify` beside Mono's `peverify`, and on libraries that `peverify` cannot read.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::Bench;
use super::race::Runner;
use crate::tools::{Dotnet, mono_library, on_path};

/// What `peverify` exits with when code is valid but unverifiable.
const UNVERIFIABLE: i32 = 2;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let ours = |assembly: &Path| {
        let mut command = bench.ilkit();
        command.arg("verify").arg(assembly);
        Runner::new("ilkit verify", command)
    };
    let mscorlib = mono_library()?.join("4.5/mscorlib.dll");
    let mut peverify = Command::new(on_path("peverify")?);
    peverify.arg(&mscorlib);
    let theirs = Runner::new("peverify", peverify).exiting_with(UNVERIFIABLE);
    bench.race("Mono's mscorlib", [ours(&mscorlib), theirs])?;

    let core = Dotnet::find()?.framework()?.join("System.Private.CoreLib.dll");
    bench.race("System.Private.CoreLib", [ours(&core)]).map(drop)
}
