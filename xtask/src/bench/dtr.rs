//! Translation beside `syn` and `prettyplease`, `run` beside rustc, and the structurer alone.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use ilkit_dtr::{Language, Target};
use ilkit_flow::{Graph, Node, NodeKind, Regions, structure};

use super::Bench;
use super::race::{Runner, median};
use crate::dtr::translate;
use crate::tools::{files_under, on_path, workspace};

const LINES: usize = 5000;
const BLOCKS: usize = 100_000;

pub(super) fn run(bench: &Bench) -> Result<()> {
    // These go first: a child is charged with the peak memory of the process that started it.
    for name in ["examples/rust/collatz.rs", "examples/rust/primes.rs"] {
        running(bench, name)?;
    }
    translation(bench)?;
    structuring(bench)
}

/// The test programs, each in a module, repeated until there are enough lines.
fn large_source() -> Result<String> {
    let mut source = String::new();
    for (number, path) in files_under(&workspace().join("crates/dtr/tests/programs"), &["rs"])?
        .iter()
        .cycle()
        .enumerate()
    {
        if source.lines().count() >= LINES {
            break;
        }
        source += &format!("mod m{number} {{\n{}}}\n", fs::read_to_string(path)?);
    }
    Ok(source)
}

fn translation(bench: &Bench) -> Result<()> {
    let (rust, path) = (large_source()?, Path::new("large"));
    let dtr = translate(path, &rust, Language::Rust, Target::Dtr)?;
    let title = format!("{} lines of Rust, in this process", rust.lines().count());
    race_in_process(
        bench,
        &title,
        &[
            ("syn and prettyplease", &|| Ok(prettyplease::unparse(&syn::parse_file(&rust)?).len())),
            ("Rust to DTR", &|| Ok(translate(path, &rust, Language::Rust, Target::Dtr)?.len())),
            ("DTR to Rust", &|| Ok(translate(path, &dtr, Language::Dtr, Target::Rust)?.len())),
        ],
    )
}

fn running(bench: &Bench, name: &str) -> Result<()> {
    let source = workspace().join(name);
    let native = bench.scratch.path().join("native");
    let mut ours = bench.ilkit();
    let mut rustc = Command::new(on_path("rustc")?);
    ours.arg("run").arg(&source);
    rustc.args(["--edition", "2021"]).arg(&source).arg("-o").arg(&native);
    let runners = [
        Runner::new("ilkit run", ours),
        Runner::new("rustc", rustc),
        Runner::new("and then the program", Command::new(native)),
    ];
    bench.race(name, runners).map(drop)
}

fn structuring(bench: &Bench) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let last = BLOCKS - 1;
    let local = graph(|from| [from + 1, (from + rng.usize(..12)).saturating_sub(4).min(last)]);
    let wild = graph(|from| [from + 1, rng.usize(..BLOCKS)]);
    let nested = graph(|from| [from + 1, if from < BLOCKS / 2 { last } else { last - from }]);
    let kinds = vec![NodeKind::Statements; BLOCKS];
    let nest = |graph| {
        let structure = structure(graph, &kinds, &Regions::default())?;
        Ok(structure.statements(structure.root()).len())
    };
    race_in_process(
        bench,
        &format!("structuring {BLOCKS} blocks"),
        &[
            ("short jumps", &|| nest(&local)),
            ("jumps to anywhere", &|| nest(&wild)),
            ("loops 50,000 deep", &|| nest(&nested)),
        ],
    )
}

/// Every block but the last has these two successors.
fn graph(mut successors: impl FnMut(usize) -> [usize; 2]) -> Graph {
    let edges = (0..BLOCKS - 1)
        .flat_map(|from| successors(from).map(|to| (Node::new(from), Node::new(to))));
    Graph::new(BLOCKS, Node::new(0), edges)
}

/// Some work, which returns a size so that it is not optimised away.
type Side<'a> = (&'a str, &'a dyn Fn() -> Result<usize>);

/// Prints each side's median time, and its ratio to the first.
fn race_in_process(bench: &Bench, title: &str, sides: &[Side]) -> Result<()> {
    let mut times = vec![Vec::new(); sides.len()];
    for _ in 0..bench.runs * 3 {
        for ((_, work), times) in sides.iter().zip(&mut times) {
            let start = Instant::now();
            black_box(work()?);
            times.push(start.elapsed());
        }
    }
    let medians: Vec<Duration> = times.into_iter().map(median).collect();
    println!("{title} (median of {})", bench.runs * 3);
    for ((name, _), median) in sides.iter().zip(&medians) {
        println!(
            "  {name:<24} {:>9.1} ms {:>7.2}x",
            median.as_secs_f64() * 1e3,
            median.div_duration_f64(medians[0])
        );
    }
    Ok(())
}
