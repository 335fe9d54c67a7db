// Which start below 1,000 takes longest to reach 1?
fn steps(mut n: u64) -> u32 {
    let mut count = 0;
    while n != 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        count += 1;
    }
    count
}

fn main() {
    let mut longest = (1, 0);
    for start in 1..1000 {
        let count = steps(start);
        if count > longest.1 {
            longest = (start, count);
        }
    }
    println!("{} takes {} steps", longest.0, longest.1);
}
