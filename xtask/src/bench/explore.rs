//! Tracing, and the explorer in Chromium. Neither has a peer that runs here.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::race::Runner;
use crate::tools::{self, Dotnet};

const ENDLESS: &str = "
    static int Mix(int hash, int next) => hash * 31 + next;
    var numbers = new int[100];
    for (int i = 0, hash = 0; ; i++) numbers[i % 100] = hash = Mix(hash, i);";

pub(super) fn trace(bench: &Bench) -> Result<()> {
    let source = bench.scratch.path().join("endless.cs");
    let trace = bench.scratch.path().join("trace");
    fs::write(&source, ENDLESS)?;
    for steps in [100_000, 1_000_000, 4_000_000] {
        let runner = |name, flags: &[&str]| {
            let mut command = bench.ilkit();
            command.arg("trace").arg(&source).arg("-o").arg(&trace);
            command.args(["--limit", &steps.to_string()]).args(flags);
            Runner::new(name, command)
        };
        bench
            .race(&format!("{steps} steps"), [runner("text", &[]), runner("JSON", &["--json"])])?;
    }
    Ok(())
}

pub(super) fn explore(bench: &Bench) -> Result<()> {
    let mut node = Command::new("node");
    node.arg(tools::workspace().join("crates/explore/browser/bench.js")).env("ILKIT", &bench.ilkit);
    for (name, function, main) in
        [("long.cs", CSHARP, "return F0(7777);"), ("long.rs", RUST, "fn main() { f0(7777); }")]
    {
        let mut text = format!("{main}\n");
        for number in 0..200 / function.lines().count() {
            writeln!(text, "{}", function.replace('#', &number.to_string()))?;
        }
        let path = bench.scratch.path().join(name);
        fs::write(&path, text)?;
        node.arg(path);
    }
    node.arg(Dotnet::find()?.framework()?.join("System.Private.CoreLib.dll"));
    ensure!(node.status()?.success(), "run `npm ci` in crates/explore, and install Chromium");
    Ok(())
}

const CSHARP: &str = "static int F#(int n)
{
    int total = #;
    for (int i = 0; i < n; i++)
    {
        if (i % 3 == 0) continue;
        total += i * n;
    }
    return total;
}";

const RUST: &str = "fn f#(n: i64) -> i64 {
    let mut total = #;
    for i in 0..n {
        if i % 3 == 0 {
            continue;
        }
        total += i * n;
    }
    total
}";
