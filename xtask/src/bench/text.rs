//! `dis` and `asm` on large assemblies. The yardstick is `monodis` on Mono's `mscorlib.dll`, since
//! Mono's own assembler refuses what it prints and Microsoft's tools come with no SDK.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::Bench;
use super::race::Runner;
use crate::tools::{self, Dotnet};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let mscorlib = tools::mono_library()?.join("4.5/mscorlib.dll");
    let mut monodis = Command::new(tools::on_path("monodis")?);
    monodis.arg("--output=monodis.il").arg(&mscorlib).current_dir(bench.scratch.path());
    race(bench, &mscorlib, Some(Runner::new("monodis", monodis)))?;

    let dotnet = Dotnet::find()?;
    race(bench, &dotnet.framework()?.join("System.Private.CoreLib.dll"), None)?;
    race(bench, &dotnet.roslyn()?.join("Microsoft.CodeAnalysis.CSharp.dll"), None)?;
    small_program(bench)
}

fn race(bench: &Bench, assembly: &Path, yardstick: Option<Runner>) -> Result<()> {
    let text = bench.scratch.path().join("text.il");
    let copy = bench.scratch.path().join("out/copy.dll");
    let (mut dis, mut asm) = (bench.ilkit(), bench.ilkit());
    dis.arg("dis").arg(assembly).arg("-o").arg(&text);
    asm.arg("asm").arg(&text).arg("-o").arg(copy).arg("-r").arg(assembly.with_file_name(""));
    let runners = [Runner::new("ilkit dis", dis), Runner::new("ilkit asm", asm)];
    let name = assembly.file_name().unwrap_or_default().display().to_string();
    let costs = bench.race(&name, runners.into_iter().chain(yardstick))?;

    let megabytes = fs::metadata(text)?.len() as f64 / 1e6;
    let [dis, asm] = [0, 1].map(|side| megabytes / costs[side].wall.as_secs_f64());
    println!("  {megabytes:.1} MB of text: dis {dis:.0} MB/s, asm {asm:.0} MB/s");
    if let Some(yardstick) = costs.get(2) {
        let [dis, asm] = [0, 1].map(|side| yardstick.wall.div_duration_f64(costs[side].wall));
        println!("  of monodis's time: dis 1/{dis:.1}, asm 1/{asm:.1}");
    }
    Ok(())
}

fn small_program(bench: &Bench) -> Result<()> {
    let source = bench.scratch.path().join("hello.il");
    let text = r#".assembly extern mscorlib {} .assembly hello {}
        .method static void Main() { .entrypoint ldstr "hi" call void [mscorlib]System.Console::WriteLine(string) ret }"#;
    fs::write(&source, text)?;
    let mut ours = bench.ilkit();
    let mut monos = Command::new(tools::on_path("ilasm")?);
    ours.arg("asm").arg(&source);
    monos.arg(&source);
    bench
        .race(
            "a small program",
            [Runner::new("ilkit asm", ours), Runner::new("Mono's ilasm", monos)],
        )
        .map(drop)
}
