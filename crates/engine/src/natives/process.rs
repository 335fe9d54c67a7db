//! The process: its environment, clocks and chance. Also two loops that most programs run only once.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use super::bind::{Bindable, Native, allocated, given};
use super::memory::Span;
use crate::exceptions::Ending;
use crate::failure::Result;
use crate::object::{Array, Str};
use crate::platform::system;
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
        "Sleep" => sleep.bind(),
        "GetTimestamp" => timestamp.bind(),
        "TicksSinceEpoch" => {
            (|| (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() / 100) as i64)
                .bind()
        }
        "OffsetAt" => offset_at.bind(),
        "Entropy" => (|| RandomState::new().hash_one(0) as i32).bind(),
        "FillWithEntropy" => fill_with_entropy.bind(),
        "Scramble" => scramble.bind(),
        "AtLeast" => prime_from.bind(),
        _ => return None,
    })
}

fn exit(code: i32) {
    Runtime::current().end(Ending::Exit(code))
}

fn variable(name: Option<Str>) -> Result<Option<Str>> {
    let value = env::var_os(given(name, "variable")?.text());
    value.map(|it| allocated(Runtime::current().new_string(&it.to_string_lossy()))).transpose()
}

fn sleep(milliseconds: u32) {
    Runtime::current().host.flush();
    thread::sleep(Duration::from_millis(milliseconds.into()));
}

fn fill_with_entropy(bytes: Span<u8>) {
    for (index, byte) in bytes.items_mut().iter_mut().enumerate() {
        *byte = RandomState::new().hash_one(index) as u8;
    }
}

fn timestamp() -> i64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as i64
}

/// How many ticks the local time zone is ahead of UTC. Like .NET's, it is whole minutes.
fn offset_at(ticks_since_epoch: i64) -> i64 {
    system::utc_offset(ticks_since_epoch.div_euclid(TICKS_PER_SECOND)) / 60 * 60 * TICKS_PER_SECOND
}

/// The seeding of the subtractive generator (Knuth, volume 2, 3.6), with .NET's constants.
fn scramble(state: Array, seed: i32) {
    let state = state.cells::<i32>();
    let subtract = |a: i32, b| {
        Some(a.wrapping_sub(b))
            .filter(|&it| it >= 0)
            .unwrap_or(a.wrapping_sub(b).wrapping_add(i32::MAX))
    };
    let (mut earlier, mut next) = (161_803_398 - seed.saturating_abs(), 1);
    state[55].set(earlier);
    for step in 1..55 {
        state[21 * step % 55].set(next);
        (earlier, next) = (next, subtract(earlier, next));
    }
    for index in (0..4).flat_map(|_| 1..56) {
        state[index].set(subtract(state[index].get(), state[1 + (index + 30) % 55].get()));
    }
}

fn prime_from(least: i32) -> i32 {
    let is_prime =
        |&number: &i32| (3..=number.isqrt()).step_by(2).all(|divisor| number % divisor != 0);
    (least.max(3) | 1..=i32::MAX).step_by(2).find(is_prime).unwrap_or(least)
}
