//! C# from source to result, beside `csc` and then `dotnet`; and how compile time grows.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::race::Runner;
use crate::process::output_with_input;
use crate::tools::{self, Dotnet};

/// Those that the SDK adds and that programs commonly rely on.
const USINGS: &str = "global using System; global using System.Collections.Generic; \
    global using System.IO; global using System.Linq;";

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dotnet = Dotnet::find()?;
    let image = bench.scratch.path().join("program.dll");
    Dotnet::write_runtime_config(&image)?;
    let folder = bench.programs.clone().unwrap_or(tools::workspace().join("examples"));
    let sources = tools::files_under(&folder, &["cs"])?;

    let (mut product, mut peak_bytes) = (1.0, 0);
    for source in &sources {
        let input = Some(source.with_extension("in")).filter(|input| input.exists());
        let mut ours = bench.ilkit();
        let mut roslyn = csc(bench, &dotnet, source)?;
        let mut theirs = dotnet.command();
        ours.arg("run").arg(source).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        theirs.arg(&image);
        ensure!(roslyn.status()?.success(), "Roslyn refuses {}", source.display());
        let expected = output_with_input(&mut theirs, input.as_deref())?;
        let found = output_with_input(&mut ours, input.as_deref())?;
        ensure!(found.stdout == expected.stdout, "{}: the results differ", source.display());

        let code = expected.status.code().unwrap_or_default();
        let runner =
            |name, command| Runner::new(name, command).exiting_with(code).reading(input.clone());
        let runners =
            [runner("ilkit run", ours), Runner::new("csc", roslyn), runner("then dotnet", theirs)];
        let costs =
            bench.race(&source.file_name().unwrap_or_default().to_string_lossy(), runners)?;
        product *= (costs[1].wall + costs[2].wall).div_duration_f64(costs[0].wall);
        peak_bytes = peak_bytes.max(costs[0].peak_bytes);
    }
    let ratio = product.powf(1.0 / sources.len() as f64);
    let megabytes = peak_bytes as f64 / 1e6;
    println!("ilkit is {ratio:.1} times as fast by geometric mean, in at most {megabytes:.1} MB");
    Ok(())
}

pub(super) fn growth(bench: &Bench) -> Result<()> {
    let dotnet = Dotnet::find()?;
    for lines in [1_000, 10_000, 100_000] {
        let source = bench.scratch.path().join("large.cs");
        fs::write(&source, large_program(lines)?)?;
        let mut ours = bench.ilkit();
        ours.arg("compile").arg(&source);
        let runners =
            [Runner::new("ilkit compile", ours), Runner::new("csc", csc(bench, &dotnet, &source)?)];
        bench.race(&format!("{lines} lines"), runners)?;
    }
    Ok(())
}

fn csc(bench: &Bench, dotnet: &Dotnet, source: &Path) -> Result<Command> {
    let usings = bench.scratch.path().join("usings.cs");
    let image = bench.scratch.path().join("program.dll");
    fs::write(&usings, USINGS)?;
    let mut command = dotnet.csc(source, &image)?;
    command.arg(usings).arg("-warn:0");
    Ok(command)
}

/// Classes of 20 lines, each of which uses the one before.
fn large_program(lines: usize) -> Result<String> {
    let mut text = "Console.WriteLine(new Part0().Total(3));\n".to_owned();
    for number in 0..lines / 20 {
        let previous = number.saturating_sub(1);
        write!(
            text,
            r#"class Part{number}
{{
    readonly List<int> items = [1, 2, {number}];
    public string Name {{ get; set; }} = "part {number}";
    public int Total(int depth)
    {{
        int sum = 0;
        for (int i = 0; i < items.Count; i++)
        {{
            if (items[i] % 2 == 0 && depth > i) sum += items[i] * depth;
            else sum -= Math.Max(i, depth);
        }}
        foreach (var item in items.Where(item => item > depth)) sum ^= item;
        return depth == 0 ? sum : sum + new Part{previous}().Total(depth - 1);
    }}
    public override string ToString() => items.Count switch
    {{
        0 => "empty", 1 => Name, var count => $"{{Name}} has {{count}}",
    }};
}}
"#
        )?;
    }
    Ok(text)
}
