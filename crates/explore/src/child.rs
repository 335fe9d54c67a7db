//! Runs a draft in a process of its own, and ends that if it takes too much.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use wait_timeout::ChildExt;

use crate::{Draft, Run, Toolchain};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The engine reserves far more address space than it uses, so the system's own limits will not do.
const MEMORY_LIMIT: u64 = 1 << 30;
const OUTPUT_LIMIT: usize = 256 << 10;
const RECORDING_LIMIT: usize = 32 << 20;
/// How often the limits are looked at.
const GLANCE: Duration = Duration::from_millis(10);

#[derive(Serialize)]
pub(crate) struct Ended {
    stdout: String,
    stderr: String,
    /// How it ended, in words.
    ending: String,
    /// By itself, with exit code 0.
    succeeded: bool,
}

pub(crate) fn run(
    toolchain: &dyn Toolchain,
    draft: &Draft,
    input: &str,
    run: Run,
) -> io::Result<Ended> {
    let folder = tempfile::Builder::new().prefix("ilkit-explore-").tempdir()?;
    let source = draft.language.file_name();
    let typed = folder.path().join("input.txt");
    fs::write(folder.path().join(source), &draft.text)?;
    fs::write(&typed, input)?;
    let mut command = toolchain.command(source.as_ref(), draft, run)?;
    command
        .current_dir(&folder)
        .stdin(File::open(typed)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let started = Instant::now();
    let mut child = command.spawn()?;
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let stdout_limit = if run == Run::Plainly { OUTPUT_LIMIT } else { RECORDING_LIMIT };
    thread::scope(|scope| {
        // Each pipe is closed at its limit, which ends a program that goes on writing.
        let readers = [
            scope.spawn(|| read_up_to(stdout, stdout_limit)),
            scope.spawn(|| read_up_to(stderr, OUTPUT_LIMIT)),
        ];
        let outcome = supervise(toolchain, &mut child, started);
        let [(stdout, is_full), (stderr, is_also_full)] =
            readers.map(|reader| reader.join().unwrap_or_default());
        let (ending, succeeded) = match outcome? {
            _ if is_full || is_also_full => ("stopped: it wrote too much".to_owned(), false),
            Err(limit) => (format!("stopped: {limit}"), false),
            Ok(status) => (describe(status, started.elapsed()), status.success()),
        };
        Ok(Ended { stdout, stderr, ending, succeeded })
    })
}

/// The text, and whether there was more.
fn read_up_to(pipe: Option<impl Read>, limit: usize) -> (String, bool) {
    let mut bytes = Vec::new();
    // What was read before an error is still worth showing.
    _ = pipe.map(|pipe| pipe.take(limit as u64).read_to_end(&mut bytes));
    (String::from_utf8_lossy(&bytes).into_owned(), bytes.len() == limit)
}

/// Its status, or the limit that it was ended for.
fn supervise(
    toolchain: &dyn Toolchain,
    child: &mut Child,
    started: Instant,
) -> io::Result<Result<ExitStatus, String>> {
    loop {
        let limit = match child.wait_timeout(GLANCE)? {
            Some(status) => return Ok(Ok(status)),
            None if started.elapsed() > TIME_LIMIT => {
                format!("it ran for {} seconds", TIME_LIMIT.as_secs())
            }
            None if toolchain.resident_bytes(child) > Some(MEMORY_LIMIT) => {
                format!("it took {} GB of memory", MEMORY_LIMIT >> 30)
            }
            None => continue,
        };
        child.kill()?;
        child.wait()?;
        return Ok(Err(limit));
    }
}

fn describe(status: ExitStatus, time: Duration) -> String {
    match status.code() {
        Some(code) => format!("exit code {code}, {} ms", time.as_millis()),
        None => format!("crashed: {status}"),
    }
}
