//! Times commands side by side.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::Bench;
use crate::process::stdin_from;

/// Quick commands are run again until a race has lasted this long.
const SHORTEST_RACE: Duration = Duration::from_secs(1);

/// One side of a race.
pub(super) struct Runner {
    name: String,
    command: Command,
    exit_code: i32,
    input: Option<PathBuf>,
}

impl Runner {
    /// A command that must exit with 0.
    pub(super) fn new(name: &str, command: Command) -> Self {
        Self { name: name.to_owned(), command, exit_code: 0, input: None }
    }

    /// Expects another exit code.
    pub(super) fn exiting_with(self, exit_code: i32) -> Self {
        Self { exit_code, ..self }
    }

    /// Gives it a file as its standard input.
    pub(super) fn reading(self, input: Option<PathBuf>) -> Self {
        Self { input, ..self }
    }

    fn measure(&mut self) -> Result<Cost> {
        self.command
            .stdin(stdin_from(self.input.as_deref())?)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let start = Instant::now();
        let mut child = self.command.spawn().with_context(|| format!("{:?}", self.command))?;
        let usage = child.wait4()?;
        let wall = start.elapsed();
        let status = usage.status;
        ensure!(status.code() == Some(self.exit_code), "{:?}: {status}", self.command);
        Ok(Cost { wall, peak_bytes: usage.rusage.maxrss })
    }
}

/// What one run of a command took.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub(super) wall: Duration,
    pub(super) peak_bytes: u64,
}

impl Bench {
    /// An `ilkit` command with no arguments yet.
    pub(super) fn ilkit(&self) -> Command {
        Command::new(&self.ilkit)
    }

    /// The median time and peak memory of a command with no rival.
    pub(super) fn cost_of(&self, mut runner: Runner) -> Result<Cost> {
        let rounds = (0..self.runs).map(|_| Ok(vec![runner.measure()?]));
        Ok(typical(&rounds.collect::<Result<Vec<_>>>()?, 0))
    }

    /// Prints and returns each runner's median time and peak memory. Ratios are to the first.
    ///
    /// The runners take turns, after one untimed run each, so that a change in the machine's load
    /// falls on all of them.
    pub(super) fn race(
        &self,
        title: &str,
        runners: impl IntoIterator<Item = Runner>,
    ) -> Result<Vec<Cost>> {
        let mut runners: Vec<Runner> = runners.into_iter().collect();
        let mut round = || runners.iter_mut().map(Runner::measure).collect::<Result<Vec<Cost>>>();
        round()?;
        let start = Instant::now();
        let mut rounds = Vec::new();
        while rounds.len() < self.runs as usize || start.elapsed() < SHORTEST_RACE {
            rounds.push(round()?);
        }

        let costs: Vec<Cost> = (0..runners.len()).map(|side| typical(&rounds, side)).collect();
        println!("{title} (median of {})", rounds.len());
        for (runner, cost) in runners.iter().zip(&costs) {
            let milliseconds = cost.wall.as_secs_f64() * 1e3;
            let ratio = cost.wall.div_duration_f64(costs[0].wall);
            let megabytes = cost.peak_bytes as f64 / 1e6;
            let name = &runner.name;
            println!("  {name:<24} {milliseconds:>9.1} ms {ratio:>7.2}x {megabytes:>7.1} MB");
        }
        Ok(costs)
    }
}

fn typical(rounds: &[Vec<Cost>], side: usize) -> Cost {
    let peak_bytes = rounds.iter().map(|round| round[side].peak_bytes).max().unwrap_or(0);
    Cost { wall: median(rounds.iter().map(|round| round[side].wall).collect()), peak_bytes }
}

pub(super) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Of work that is done in this process.
pub(super) fn median_time(runs: u32, work: impl Fn() -> Result<()>) -> Result<Duration> {
    let time = |_| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    };
    (0..runs).map(time).collect::<Result<_>>().map(median)
}
