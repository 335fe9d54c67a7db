//! The process: its environment and its clocks.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use super::bind::{Bindable, Native, allocated, given};
use super::strings::from_text;
use crate::exceptions::Ending;
use crate::failure::Result;
use crate::object::{Array, Str};
use crate::platform::system;
use crate::program::strings;
use crate::runtime::Runtime;

const TICKS_PER_SECOND: i64 = 10_000_000;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "Exit" => exit.bind(),
        "get_ExitCode" => (|| Runtime::current().exit_code.get()).bind(),
        "set_ExitCode" => (|code| Runtime::current().exit_code.set(code)).bind(),
        "get_ProcessorCount" => {
            (|| thread::available_parallelism().map_or(1, |it| it.get() as i32)).bind()
        }
        "get_ProcessId" => std::process::id.bind(),
        "GetEnvironmentVariable" => variable.bind(),
        "GetCommandLineArgs" => command_line.bind(),
        "Sleep" => sleep.bind(),
        "GetTimestamp" => timestamp.bind(),
        "TicksSinceEpoch" => {
            (|| (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() / 100) as i64)
                .bind()
        }
        "OffsetAt" => offset_at.bind(),
        _ => return None,
    })
}

fn exit(code: i32) {
    Runtime::current().end(Ending::Exit(code))
}

fn variable(name: Option<Str>) -> Result<Option<Str>> {
    let value = env::var_os(given(name, "variable")?.text());
    value.map(|it| from_text(&it.to_string_lossy())).transpose()
}

/// The program's name, and then its arguments.
fn command_line() -> Result<Array> {
    let runtime = Runtime::current();
    let program = runtime.types.modules().next().map(|it| runtime.types.assembly(it).name());
    let arguments = runtime.options.arguments.iter().cloned();
    let words: Vec<String> = program.map(str::to_owned).into_iter().chain(arguments).collect();
    allocated(strings(runtime, &words))
}

fn sleep(milliseconds: u32) {
    Runtime::current().host.flush();
    thread::sleep(Duration::from_millis(milliseconds.into()));
}

fn timestamp() -> i64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as i64
}

/// How many ticks the local time zone is ahead of UTC. Like .NET's, it is whole minutes.
fn offset_at(ticks_since_epoch: i64) -> i64 {
    system::utc_offset(ticks_since_epoch.div_euclid(TICKS_PER_SECOND)) / 60 * 60 * TICKS_PER_SECOND
}
