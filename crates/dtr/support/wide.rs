//! `i128` and `u128`. The compiler turns their operators and casts into calls of these functions.

struct Halves {
    high: u64,
    low: u64,
}

fn halves(high: u64, low: u64) -> Halves {
    Halves { high, low }
}

fn halves_of_signed(value: i64) -> Halves {
    halves((value >> 63) as u64, value as u64)
}

fn halves_of_unsigned(value: u64) -> Halves {
    halves(0, value)
}

#[il("")]
fn split<T>(value: T) -> Halves;

fn join<T>(high: u64, low: u64) -> T {
    reinterpret(Halves { high, low })
}

/// The high half, with the sign bit turned so that unsigned order is the order of `T`.
fn rank<T>(value: T) -> u64 {
    split(value).high ^ split(T::MIN).high
}

fn wide_compare<T>(a: T, b: T) -> i32 {
    let (a, b) = if rank(a) == rank(b) { (split(a).low, split(b).low) } else { (rank(a), rank(b)) };
    (a > b) as i32 - (a < b) as i32
}

fn wide_not<T>(a: T) -> T {
    join(!split(a).high, !split(a).low)
}

fn wide_and<T>(a: T, b: T) -> T {
    join(split(a).high & split(b).high, split(a).low & split(b).low)
}

fn wide_or<T>(a: T, b: T) -> T {
    join(split(a).high | split(b).high, split(a).low | split(b).low)
}

fn wide_xor<T>(a: T, b: T) -> T {
    join(split(a).high ^ split(b).high, split(a).low ^ split(b).low)
}

fn wide_shl<T>(a: T, amount: u32) -> T {
    let Halves { high, low } = split(a);
    match amount {
        0 => a,
        1..64 => join(high << amount | low >> (64 - amount), low << amount),
        _ => join(low << (amount - 64), 0),
    }
}

fn wide_shr<T>(a: T, amount: u32) -> T {
    let Halves { high, low } = split(a);
    let sign = if a < 0 { u64::MAX } else { 0 };
    let window = |upper: u64, lower: u64| match amount % 64 {
        0 => lower,
        amount => upper << (64 - amount) | lower >> amount,
    };
    if amount < 64 {
        join(window(sign, high), window(high, low))
    } else {
        join(sign, window(sign, high))
    }
}

fn wide_add<T>(a: T, b: T) -> T {
    let low = split(a).low + split(b).low;
    join(split(a).high + split(b).high + (low < split(a).low) as u64, low)
}

fn wide_sub<T>(a: T, b: T) -> T {
    let borrow = (split(a).low < split(b).low) as u64;
    join(split(a).high - split(b).high - borrow, split(a).low - split(b).low)
}

/// The high half of the product.
fn multiply_high(a: u64, b: u64) -> u64 {
    let (a1, a0, b1, b0) = (a >> 32, a & 0xffff_ffff, b >> 32, b & 0xffff_ffff);
    let middle = a1 * b0 + (a0 * b0 >> 32);
    a1 * b1 + (middle >> 32) + (a0 * b1 + (middle & 0xffff_ffff) >> 32)
}

fn wide_mul<T>(a: T, b: T) -> T {
    let (a, b) = (split(a), split(b));
    join(multiply_high(a.low, b.low) + a.high * b.low + a.low * b.high, a.low * b.low)
}

/// One 32-bit digit of a quotient, and the remainder (Knuth's algorithm D). The top bit of
/// `divisor` is set, and `upper` is below it.
fn divide_step(upper: u64, digit: u64, divisor: u64) -> (u64, u64) {
    let (top, bottom) = (divisor >> 32, divisor & 0xffff_ffff);
    let (mut guess, mut rest) = (upper / top, upper % top);
    while rest >> 32 == 0 && (guess >> 32 > 0 || guess * bottom > rest << 32 | digit) {
        (guess, rest) = (guess - 1, rest + top);
    }
    (guess, (upper << 32 | digit) - guess * divisor)
}

/// The high half of `dividend` is below `divisor`, so the quotient fits.
fn divide_by_half(dividend: u128, divisor: u64) -> u64 {
    let shift = divisor.leading_zeros();
    let Halves { high, low } = split(dividend << shift);
    let (first, rest) = divide_step(high, low >> 32, divisor << shift);
    first << 32 | divide_step(rest, low & 0xffff_ffff, divisor << shift).0
}

fn quotient_of(dividend: u128, divisor: u128) -> u128 {
    let (a, b) = (split(dividend), split(divisor));
    if a.high == 0 && b.high == 0 {
        return (a.low / b.low) as u128;
    } else if b.high == 0 {
        return join(a.high / b.low, divide_by_half(join(a.high % b.low, a.low), b.low));
    }
    // Dividing by the top 64 bits gives the quotient, or one more.
    let shift = b.high.leading_zeros();
    let estimate = divide_by_half(dividend >> 1, split(divisor << shift).high) >> (63 - shift);
    let least = estimate.saturating_sub(1) as u128;
    least + (dividend - least * divisor >= divisor) as u128
}

fn wide_div<T>(a: T, b: T) -> T {
    if b == 0 || a.quotient_overflows(b) {
        fail_arithmetic(b == 0);
    }
    let quotient = quotient_of(a.unsigned_abs(), b.unsigned_abs()) as T;
    if (a < 0) == (b < 0) { quotient } else { 0 - quotient }
}

fn wide_rem<T>(a: T, b: T) -> T {
    a - a / b * b
}

fn or_overflow<T>((value, overflows): (T, bool)) -> T {
    if overflows { fail_arithmetic(false) } else { value }
}

fn wide_add_checked<T>(a: T, b: T) -> T {
    or_overflow(a.overflowing_add(b))
}

fn wide_sub_checked<T>(a: T, b: T) -> T {
    or_overflow(a.overflowing_sub(b))
}

fn wide_mul_checked<T>(a: T, b: T) -> T {
    let is_small = |value: T| value as u64 as T == value && (T::MIN == 0 || value as i64 >= 0);
    if is_small(a) && is_small(b) { a * b } else { or_overflow(a.overflowing_mul(b)) }
}

fn wide_to_float<T, F>(value: T) -> F {
    let (mut rest, mut scale) = (value.unsigned_abs(), 1.0 as F);
    // The lowest bit remembers whether any that were shifted out were set, so it rounds once.
    while rest > i64::MAX as u128 {
        (rest, scale) = (rest >> 1 | rest & 1, scale * 2.0);
    }
    rest as i64 as F * if value < 0 { -scale } else { scale }
}

fn wide_from_float<T>(value: f64) -> T {
    if value >= T::MAX as f64 {
        return T::MAX;
    } else if value <= T::MIN as f64 {
        return T::MIN;
    }
    let (magnitude, unit) = (value.abs(), 18446744073709551616.0);
    let whole: T = join((magnitude / unit) as u64, (magnitude % unit) as u64);
    if value < 0.0 { 0 - whole } else { whole }
}
