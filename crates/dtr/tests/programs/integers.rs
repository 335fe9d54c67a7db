// Every width, with its operators, casts and methods.
const LIMIT: u64 = 1 << 40;
static TABLE: [u8; 4] = [1, 2, 4, 8];

fn factorial(n: u32) -> u128 {
    (1..=n).map(u128::from).product()
}

fn inferred_later() {
    let mut total = 0;
    let step = 200;
    for _ in 0..3 {
        total += 4_000_000_000;
    }
    let wide: u64 = total;
    let narrow: u8 = step;
    println!("{wide} {} {}", narrow.wrapping_add(100), step.count_ones());
}

fn wide_division() {
    let (mut state, mut total) = (1u128, 0i128);
    for turn in 0..2000 {
        state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        let (a, b) = (state >> (turn % 3 * 20), state.rotate_left(47) >> (turn % 128) | 1);
        total = total.wrapping_mul(31) ^ (a / b) as i128 ^ a as i128 % b as i128;
    }
    println!("{total} {}", u128::MAX / (u128::MAX >> 1));
}

fn main() {
    inferred_later();
    wide_division();
    println!("{} {} {} {}", i8::MIN, u16::MAX, i64::MIN, u64::MAX);
    println!("{} {} {}", i128::MIN, u128::MAX, LIMIT + u64::from(TABLE[3]));
    println!("{} {} {} {}", -7 / 2, -7 % 2, (-7i32).rem_euclid(2), (-7i32).div_euclid(2));
    println!("{} {} {}", u32::MAX / 2, u64::MAX % 10, u32::MAX > 1);
    println!("{} {} {} {}", 300i32 as u8, -1i32 as u32, 200u8 as i8, -1i8 as u64);
    println!("{} {} {}", u32::MAX as i64, u64::MAX as i32, -5i64 as u128);
    println!("{} {} {} {}", 1u8 << 7, -16i8 >> 2, 0xF0u8 >> 4, 1u64 << 63u8);
    println!("{} {} {} {}", !0u8, !5i32, 12 & 10 | 1, 6 ^ 3);
    println!("{} {}", factorial(30), factorial(30) / factorial(28) % 1000);
    let (a, b) = (-170_141_183_460_469_231i128, 1_000_000_007i128);
    println!("{} {} {} {} {}", a * b, a * b / 97, a * b % 97, (a * b) >> 70, b << 90);
    println!("{} {} {}", a < b, (a * b) as f64, 1e30 as i128);
    println!("{:?} {:?}", 250u8.checked_add(10), 5u32.checked_sub(2));
    println!("{:?} {:?}", i32::MAX.checked_mul(2), i32::MIN.checked_div(-1));
    println!(
        "{} {} {}",
        250u8.saturating_add(10),
        3usize.saturating_sub(9),
        (-100i8).saturating_mul(2)
    );
    println!("{} {:?}", u64::MAX.wrapping_mul(31), 255u8.overflowing_add(2));
    println!("{} {} {} {}", 3i64.pow(20), (-9i16).abs(), 5u8.abs_diff(9), (-3i32).signum());
    println!("{} {} {}", 40u32.leading_zeros(), 40u64.trailing_zeros(), 0x81u8.rotate_left(1));
    println!(
        "{} {} {} {}",
        99u32.isqrt(),
        1000u32.ilog10(),
        33u32.next_power_of_two(),
        7u8.div_ceil(2)
    );
    println!("{} {} {}", 3.max(9), std::cmp::min(4u8, 2), 15.clamp(0, 10));
    println!("{:?} {:?}", u8::try_from(300i32).is_err(), i16::try_from(-5i64));
    println!("{:?} {:?} {:?}", "-128".parse::<i8>(), "256".parse::<u8>(), "1x".parse::<i32>());
    println!("{} {}", true as i32 + 'a' as i32, (b'a' + 2) as char);
}
