//! How each command, and the library call behind it, grows with its input.

mod jobs;
mod shapes;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use self::jobs::Job;
use self::shapes::{SHAPES, Shape};
use super::Bench;
use super::race::{Cost, Runner, median_time};
use crate::process::output_of;

/// One job on one shape, with a command's cost at each size.
struct Row {
    shape: &'static Shape,
    job: &'static Job,
    folders: Vec<PathBuf>,
    costs: Vec<Cost>,
    /// The largest size is past a limit of the command.
    is_refused: bool,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    // Commands go first: a child is charged with the peak memory of the process that started it.
    let mut rows = Vec::new();
    for (index, shape) in SHAPES.iter().enumerate() {
        let write = |&size: &usize| write_input(bench, index, size);
        let folders: Vec<PathBuf> = shape.sizes.iter().map(write).collect::<Result<_>>()?;
        forget_peak_memory()?;
        for job in jobs::for_extension(shape.extension) {
            rows.push(time_command(bench, shape, job, folders.clone())?);
        }
    }
    println!("| Input | Job | Command, ms | Growth | MB | Library call, ms |");
    println!("|---|---|--:|--:|--:|--:|");
    rows.iter().try_for_each(|row| print_row(bench, row))
}

/// Or the texts that this process has made would count against every later command.
fn forget_peak_memory() -> Result<()> {
    Ok(fs::write("/proc/self/clear_refs", "5")?)
}

/// Gives the folder.
fn write_input(bench: &Bench, index: usize, size: usize) -> Result<PathBuf> {
    let shape = &SHAPES[index];
    let folder = bench.scratch.path().join(format!("{index}-{size}"));
    fs::create_dir(&folder)?;
    fs::write(folder.join("x").with_extension(shape.extension), (shape.text)(size))?;
    Ok(folder)
}

fn time_command(
    bench: &Bench,
    shape: &'static Shape,
    job: &'static Job,
    folders: Vec<PathBuf>,
) -> Result<Row> {
    let (mut costs, mut is_refused) = (Vec::new(), false);
    for folder in &folders {
        let mut command = bench.ilkit();
        command.args(job.command.split(' ')).current_dir(folder);
        is_refused = job.has_limit && output_of(&mut command)?.status.code() == Some(1);
        let runner = Runner::new(job.name, command).exiting_with(i32::from(is_refused));
        costs.push(bench.cost_of(runner)?);
    }
    Ok(Row { shape, job, folders, costs, is_refused })
}

fn print_row(bench: &Bench, row: &Row) -> Result<()> {
    let Row { shape, job, costs, .. } = row;
    let call = |folder: &Path| median_time(bench.runs, || (job.call)(folder));
    let calls = row.folders.iter().map(|folder| call(folder)).collect::<Result<Vec<_>>>()?;
    let [.., before, last] = costs[..] else { unreachable!("each shape has two sizes or more") };
    let growth = match row.is_refused {
        true => "refused".to_owned(),
        false => format!("{:.1}", last.wall.div_duration_f64(before.wall)),
    };
    let sizes: Vec<String> = shape.sizes.iter().map(usize::to_string).collect();
    let is_first = job.name == jobs::for_extension(shape.extension)[0].name;
    let input =
        if is_first { format!("{} {}", sizes.join(" / "), shape.name) } else { String::new() };
    println!(
        "| {input} | {} | {} | {growth} | {} | {} |",
        job.name,
        milliseconds(costs.iter().map(|cost| cost.wall)),
        last.peak_bytes / 1_000_000,
        milliseconds(calls),
    );
    Ok(())
}

fn milliseconds(times: impl IntoIterator<Item = Duration>) -> String {
    let spell = |time: Duration| {
        let milliseconds = time.as_secs_f64() * 1e3;
        format!("{milliseconds:.*}", usize::from(milliseconds < 10.0))
    };
    times.into_iter().map(spell).collect::<Vec<_>>().join(" / ")
}
