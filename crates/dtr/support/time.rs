//! `std::time`, and `thread::sleep`.

const NANOS_PER_SECOND: u64 = 1_000_000_000;

#[il("call int64 [System.Runtime]System.Diagnostics.Stopwatch::GetTimestamp()")]
fn timestamp() -> u64;

#[il("ldsfld int64 [System.Runtime]System.Diagnostics.Stopwatch::Frequency")]
fn timestamp_frequency() -> u64;

/// In steps of 100 nanoseconds, since the start of the year 1.
#[il("call int64 'calendar_ticks'()")]
fn calendar_ticks() -> u64;

#[il("call void [System.Threading.Thread]System.Threading.Thread::Sleep(int32)")]
fn sleep_for(milliseconds: i32);

fn thread_sleep(duration: Duration) {
    sleep_for(duration.as_nanos().div_ceil(1_000_000).min(i32::MAX as u128) as i32);
}

#[derive(Clone, Copy, Default, Hash, PartialEq, PartialOrd, Ord)]
struct Duration {
    seconds: u64,
    nanos: u32,
}

/// `count` units, of which a second has `per_second`.
fn duration_of(count: u64, per_second: u64) -> Duration {
    let nanos = count % per_second * NANOS_PER_SECOND / per_second;
    Duration { seconds: count / per_second, nanos: nanos as u32 }
}

/// Panics with `failure` if there are no `nanos`, or too many.
fn duration_or(nanos: Option<u128>, failure: &str) -> Duration {
    let nanos = nanos.expect(failure);
    let seconds = u64::try_from(nanos / NANOS_PER_SECOND as u128).ok().expect(failure);
    Duration { seconds, nanos: (nanos % NANOS_PER_SECOND as u128) as u32 }
}

impl Duration {
    const ZERO: Duration = Duration { seconds: 0, nanos: 0 };

    fn new(seconds: u64, nanos: u32) -> Duration {
        Duration::from_secs(seconds) + Duration::from_nanos(nanos as u64)
    }

    fn from_secs(seconds: u64) -> Duration {
        Duration { seconds, nanos: 0 }
    }

    fn from_millis(count: u64) -> Duration {
        duration_of(count, 1_000)
    }

    fn from_micros(count: u64) -> Duration {
        duration_of(count, 1_000_000)
    }

    fn from_nanos(count: u64) -> Duration {
        duration_of(count, NANOS_PER_SECOND)
    }

    fn is_zero(&self) -> bool {
        *self == Duration::ZERO
    }

    fn as_secs(&self) -> u64 {
        self.seconds
    }

    fn as_secs_f64(&self) -> f64 {
        self.seconds as f64 + self.nanos as f64 / 1e9
    }

    fn as_secs_f32(&self) -> f32 {
        self.seconds as f32 + self.nanos as f32 / 1e9
    }

    fn as_millis(&self) -> u128 {
        self.as_nanos() / 1_000_000
    }

    fn as_micros(&self) -> u128 {
        self.as_nanos() / 1_000
    }

    fn as_nanos(&self) -> u128 {
        self.seconds as u128 * NANOS_PER_SECOND as u128 + self.nanos as u128
    }

    fn subsec_millis(&self) -> u32 {
        self.nanos / 1_000_000
    }

    fn subsec_nanos(&self) -> u32 {
        self.nanos
    }

    fn saturating_sub(self, other: Duration) -> Duration {
        if self > other { self - other } else { Duration::ZERO }
    }
}

impl Add for Duration {
    type Output = Duration;

    fn add(self, other: Duration) -> Duration {
        duration_or(Some(self.as_nanos() + other.as_nanos()), "overflow when adding durations")
    }
}

impl AddAssign for Duration {
    fn add_assign(&mut self, other: Duration) {
        *self = *self + other;
    }
}

impl Sub for Duration {
    type Output = Duration;

    fn sub(self, other: Duration) -> Duration {
        let nanos = self.as_nanos().checked_sub(other.as_nanos());
        duration_or(nanos, "overflow when subtracting durations")
    }
}

impl Mul<u32> for Duration {
    type Output = Duration;

    fn mul(self, factor: u32) -> Duration {
        let nanos = self.as_nanos().checked_mul(factor as u128);
        duration_or(nanos, "overflow when multiplying duration by scalar")
    }
}

impl Div<u32> for Duration {
    type Output = Duration;

    fn div(self, divisor: u32) -> Duration {
        let nanos = self.as_nanos().checked_div(divisor as u128);
        duration_or(nanos, "divide by zero error when dividing duration by scalar")
    }
}

impl Debug for Duration {
    /// In the largest unit that it has one of. A precision rounds halves to even.
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let (places, unit): (usize, &str) = match self.as_nanos() {
            1_000_000_000.. => (9, "s"),
            1_000_000.. => (6, "ms"),
            1_000.. => (3, "µs"),
            _ => (0, "ns"),
        };
        let kept = f.precision().map_or(places, |precision| precision.min(places));
        let (nanos, step) = (self.as_nanos(), 10u128.pow((places - kept) as u32));
        let rounded = nanos / step + (nanos % step * 2 + nanos / step % 2 > step) as u128;
        let scale = 10u128.pow(kept as u32);
        let digits = (rounded % scale + scale).to_string();
        let fraction = match f.precision() {
            Some(precision) => digits[1..].to_string() + &"0".repeat(precision - kept),
            None => digits[1..].trim_end_matches('0').to_string(),
        };
        let point = if fraction.is_empty() { "" } else { "." };
        let had_precision = replace(&mut f.has_precision, false);
        f.pad(&format!("{}{point}{fraction}{unit}", rounded / scale));
        f.has_precision = had_precision;
        Ok(())
    }
}

#[derive(Clone, Copy, Hash, PartialEq, PartialOrd, Ord)]
struct Instant(Duration);

impl Instant {
    fn now() -> Instant {
        Instant(duration_of(timestamp(), timestamp_frequency()))
    }

    fn duration_since(&self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    fn elapsed(&self) -> Duration {
        Instant::now().duration_since(*self)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, wait: Duration) -> Instant {
        Instant(self.0 + wait)
    }
}

/// The time since the start of 1970.
#[derive(Clone, Copy, PartialEq, PartialOrd, Ord)]
struct SystemTime(Duration);

#[derive(Clone, Debug)]
struct SystemTimeError(Duration);

const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

impl SystemTime {
    const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

    fn now() -> SystemTime {
        SystemTime(duration_of(calendar_ticks() - 621_355_968_000_000_000, 10_000_000))
    }

    fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        if *self < earlier {
            Err(SystemTimeError(earlier.0 - self.0))
        } else {
            Ok(self.0 - earlier.0)
        }
    }
}
