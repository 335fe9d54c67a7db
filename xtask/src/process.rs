//! Runs other programs and collects what they said.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// Longer than any healthy run takes on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Runs a command to its end, with no input. It fails only if it cannot start or never ends.
pub(crate) fn output_of(command: &mut Command) -> Result<Output> {
    output_with_input(command, None)
}

/// Like [`output_of`], but standard input may come from a file.
pub(crate) fn output_with_input(command: &mut Command, input: Option<&Path>) -> Result<Output> {
    run(command, input, TIME_LIMIT)
}

fn run(command: &mut Command, input: Option<&Path>, limit: Duration) -> Result<Output> {
    // Files, since a full pipe would stall the child while we wait for it.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin_from(input)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let Some(status) = child.wait_timeout(limit)? else {
        child.kill()?;
        child.wait()?;
        bail!("still running after {limit:?}");
    };
    Ok(Output { status, stdout: contents(stdout)?, stderr: contents(stderr)? })
}

/// The output of a command that must succeed.
pub(crate) fn stdout_of(command: &mut Command) -> Result<String> {
    stdout_within(command, TIME_LIMIT)
}

/// Like [`stdout_of`], for a command that may take longer.
pub(crate) fn stdout_within(command: &mut Command, limit: Duration) -> Result<String> {
    let output = run(command, None, limit)?;
    let program = command.get_program().display();
    ensure!(output.status.success(), "{program}: {}", summary(&output));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// How a command ended, and the start of what it said, on one line.
pub(crate) fn summary(output: &Output) -> String {
    let said = if output.stderr.is_empty() { &output.stdout } else { &output.stderr };
    let said = String::from_utf8_lossy(said);
    let words: Vec<&str> = said.split_whitespace().take(60).collect();
    format!("{}: {}", output.status, words.join(" "))
}

/// A file's contents, or else no input.
pub(crate) fn stdin_from(input: Option<&Path>) -> Result<Stdio> {
    Ok(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from))
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
