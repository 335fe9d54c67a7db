// `std::time`.
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
fn main() {
    let start = Instant::now();
    std::thread::sleep(Duration::from_millis(2));
    println!(
        "{} {}",
        start.elapsed() >= Duration::from_millis(2),
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() > 1_700_000_000
    );
    for nanos in [0, 999, 1_500, 2_500, 1_999_999, 61_000_000_001] {
        let d = Duration::from_nanos(nanos);
        println!(
            "{d:?} {d:.0?} {d:>9.2?} {:?} {}",
            d * 3 / 2 + Duration::new(1, 5),
            d.as_secs_f64()
        );
    }
}
