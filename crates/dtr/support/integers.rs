//! The methods of every integer type.

impl<T: Integer> T {
    fn min_value() -> T {
        T::MIN
    }

    fn max_value() -> T {
        T::MAX
    }

    fn wrapping_add(self, other: T) -> T {
        self + other
    }

    fn wrapping_add_signed(self, other: T::Signed) -> T {
        self + other as T
    }

    fn wrapping_sub(self, other: T) -> T {
        self - other
    }

    fn wrapping_mul(self, other: T) -> T {
        self * other
    }

    fn wrapping_neg(self) -> T {
        0 - self
    }

    fn wrapping_abs(self) -> T {
        if self < 0 { 0 - self } else { self }
    }

    #[inherit_overflow_checks]
    fn wrapping_div(self, other: T) -> T {
        if self.quotient_overflows(other) { self } else { self / other }
    }

    fn wrapping_shl(self, amount: u32) -> T {
        self << (amount % T::BITS)
    }

    fn wrapping_shr(self, amount: u32) -> T {
        self >> (amount % T::BITS)
    }

    fn wrapping_pow(self, exponent: u32) -> T {
        self.overflowing_pow(exponent).0
    }

    #[internal]
    fn quotient_overflows(self, divisor: T) -> bool {
        divisor < 0 && divisor + 1 == 0 && self == T::MIN
    }

    fn overflowing_add(self, other: T) -> (T, bool) {
        let sum = self + other;
        (sum, (sum < self) != (other < 0))
    }

    fn overflowing_sub(self, other: T) -> (T, bool) {
        let difference = self - other;
        (difference, (difference > self) != (other < 0))
    }

    fn overflowing_mul(self, other: T) -> (T, bool) {
        let product = self * other;
        (product, self != 0 && (product.quotient_overflows(self) || product / self != other))
    }

    fn overflowing_pow(mut self, mut exponent: u32) -> (T, bool) {
        let (mut power, mut overflows): (T, bool) = (1, false);
        while exponent > 0 {
            if exponent % 2 == 1 {
                let (product, is_too_large) = power.overflowing_mul(self);
                (power, overflows) = (product, overflows || is_too_large);
            }
            exponent /= 2;
            if exponent > 0 {
                let (square, is_too_large) = self.overflowing_mul(self);
                (self, overflows) = (square, overflows || is_too_large);
            }
        }
        (power, overflows)
    }

    fn checked_add(self, other: T) -> Option<T> {
        unless_overflowed(self.overflowing_add(other))
    }

    fn checked_add_signed(self, other: T::Signed) -> Option<T> {
        let sum = self.wrapping_add_signed(other);
        unless_overflowed((sum, (sum < self) != (other < 0)))
    }

    fn checked_sub(self, other: T) -> Option<T> {
        unless_overflowed(self.overflowing_sub(other))
    }

    fn checked_mul(self, other: T) -> Option<T> {
        unless_overflowed(self.overflowing_mul(other))
    }

    fn checked_pow(self, exponent: u32) -> Option<T> {
        unless_overflowed(self.overflowing_pow(exponent))
    }

    fn checked_div(self, other: T) -> Option<T> {
        if other == 0 || self.quotient_overflows(other) { None } else { Some(self / other) }
    }

    fn checked_rem(self, other: T) -> Option<T> {
        if other == 0 || self.quotient_overflows(other) { None } else { Some(self % other) }
    }

    fn checked_neg(self) -> Option<T> {
        (0 as T).checked_sub(self)
    }

    fn checked_abs(self) -> Option<T> {
        if self < 0 { self.checked_neg() } else { Some(self) }
    }

    fn checked_shl(self, amount: u32) -> Option<T> {
        if amount < T::BITS { Some(self << amount) } else { None }
    }

    fn checked_shr(self, amount: u32) -> Option<T> {
        if amount < T::BITS { Some(self >> amount) } else { None }
    }

    fn saturating_add(self, other: T) -> T {
        self.checked_add(other).unwrap_or(if other < 0 { T::MIN } else { T::MAX })
    }

    fn saturating_add_signed(self, other: T::Signed) -> T {
        self.checked_add_signed(other).unwrap_or(if other < 0 { T::MIN } else { T::MAX })
    }

    fn saturating_sub(self, other: T) -> T {
        self.checked_sub(other).unwrap_or(if other < 0 { T::MAX } else { T::MIN })
    }

    fn saturating_mul(self, other: T) -> T {
        self.checked_mul(other).unwrap_or(if (self < 0) == (other < 0) { T::MAX } else { T::MIN })
    }

    fn saturating_pow(self, exponent: u32) -> T {
        let is_negative = self < 0 && exponent % 2 == 1;
        self.checked_pow(exponent).unwrap_or(if is_negative { T::MIN } else { T::MAX })
    }

    fn pow(self, exponent: u32) -> T {
        let (power, overflows) = self.overflowing_pow(exponent);
        if overflows { fail("attempt to multiply with overflow") } else { power }
    }

    #[inherit_overflow_checks]
    fn abs(self) -> T {
        if self < 0 { -self } else { self }
    }

    fn unsigned_abs(self) -> T::Unsigned {
        self.wrapping_abs() as T::Unsigned
    }

    fn abs_diff(self, other: T) -> T::Unsigned {
        (if self < other { other - self } else { self - other }) as T::Unsigned
    }

    fn signum(self) -> T {
        (self > 0) as T - (self < 0) as T
    }

    fn is_positive(self) -> bool {
        self > 0
    }

    fn is_negative(self) -> bool {
        self < 0
    }

    #[inherit_overflow_checks]
    fn rem_euclid(self, other: T) -> T {
        let remainder = self % other;
        if remainder < 0 { remainder.wrapping_add(other.wrapping_abs()) } else { remainder }
    }

    #[inherit_overflow_checks]
    fn div_euclid(self, other: T) -> T {
        let quotient = self / other;
        if self % other < 0 { quotient - other.signum() } else { quotient }
    }

    #[inherit_overflow_checks]
    fn div_ceil(self, other: T) -> T {
        self / other + (self % other > 0) as T
    }

    fn is_multiple_of(self, other: T) -> bool {
        if other == 0 { self == 0 } else { self % other == 0 }
    }

    #[inherit_overflow_checks]
    fn next_multiple_of(self, other: T) -> T {
        self.div_ceil(other) * other
    }

    /// It rounds toward zero.
    fn midpoint(self, other: T) -> T {
        let floor = (self & other) + ((self ^ other) >> 1);
        if floor < 0 { floor + ((self ^ other) & 1) } else { floor }
    }

    fn isqrt(self) -> T {
        if self < 0 {
            fail("argument of integer square root cannot be negative");
        }
        let mut root: T = 0;
        for bit in (0..T::BITS / 2).rev() {
            let guess = root | 1 << bit;
            if guess <= self / guess {
                root = guess;
            }
        }
        root
    }

    fn ilog(mut self, base: T) -> u32 {
        if self <= 0 {
            fail("argument of integer logarithm must be positive");
        } else if base < 2 {
            fail("base of integer logarithm must be at least 2");
        }
        let mut logarithm = 0;
        while self >= base {
            (self, logarithm) = (self / base, logarithm + 1);
        }
        logarithm
    }

    fn ilog2(self) -> u32 {
        self.ilog(2)
    }

    fn ilog10(self) -> u32 {
        self.ilog(10)
    }

    fn checked_ilog2(self) -> Option<u32> {
        (self > 0).then(|| self.ilog2())
    }

    fn checked_ilog10(self) -> Option<u32> {
        (self > 0).then(|| self.ilog10())
    }

    fn count_ones(mut self) -> u32 {
        let mut count = 0;
        while self != 0 {
            (self, count) = (self & (self - 1), count + 1);
        }
        count
    }

    fn count_zeros(self) -> u32 {
        (!self).count_ones()
    }

    fn trailing_zeros(self) -> u32 {
        (!self & (self - 1)).count_ones()
    }

    fn leading_zeros(self) -> u32 {
        let (mut rest, mut count, mut width) = (self as T::Unsigned, T::BITS, T::BITS / 2);
        while width > 0 {
            if rest >> width != 0 {
                (rest, count) = (rest >> width, count - width);
            }
            width /= 2;
        }
        count - rest as u32
    }

    fn leading_ones(self) -> u32 {
        (!self).leading_zeros()
    }

    fn trailing_ones(self) -> u32 {
        (!self).trailing_zeros()
    }

    fn reverse_bits(self) -> T {
        let mut reversed: T = 0;
        for bit in 0..T::BITS {
            reversed = reversed << 1 | self >> bit & 1;
        }
        reversed
    }

    fn swap_bytes(self) -> T {
        T::from_be_bytes(self.to_le_bytes())
    }

    fn to_le_bytes(self) -> T::Bytes {
        let bytes: Vec<u8> = (0..T::BITS).step_by(8).map(|bit| (self >> bit) as u8).collect();
        bytes.into_array()
    }

    fn to_be_bytes(self) -> T::Bytes {
        self.swap_bytes().to_le_bytes()
    }

    fn from_le_bytes(bytes: T::Bytes) -> T {
        bytes.iter().rev().fold(0, |value: T, &byte| value << 4 << 4 | byte as T)
    }

    fn from_be_bytes(mut bytes: T::Bytes) -> T {
        bytes.reverse();
        T::from_le_bytes(bytes)
    }

    fn rotate_left(self, amount: u32) -> T {
        let bits = self as T::Unsigned;
        (bits.wrapping_shl(amount) | bits.wrapping_shr(0 - amount)) as T
    }

    fn rotate_right(self, amount: u32) -> T {
        self.rotate_left(0 - amount)
    }

    fn is_power_of_two(self) -> bool {
        self.count_ones() == 1
    }

    #[inherit_overflow_checks]
    fn next_power_of_two(self) -> T {
        if self <= 1 { 1 } else { (T::MAX >> (self - 1).leading_zeros()) + 1 }
    }

    fn from_str_radix(text: &str, radix: u32) -> Result<T, ParseIntError> {
        let error = |kind| Err(ParseIntError { kind });
        let (is_negative, digits) = match text.as_bytes() {
            [] => return error(IntErrorKind::Empty),
            [b'+', _, ..] => (false, &text[1..]),
            [b'-', _, ..] if T::MIN < 0 => (true, &text[1..]),
            _ => (false, text),
        };
        let mut value: T = 0;
        for digit in digits.chars() {
            let Some(digit) = digit.to_digit(radix) else {
                return error(IntErrorKind::InvalidDigit);
            };
            let step = if is_negative { 0 - digit as T } else { digit as T };
            value = match value.checked_mul(radix as T).and_then(|it| it.checked_add(step)) {
                Some(value) => value,
                None if is_negative => return error(IntErrorKind::NegOverflow),
                None => return error(IntErrorKind::PosOverflow),
            };
        }
        Ok(value)
    }
}

fn unless_overflowed<T>((value, overflows): (T, bool)) -> Option<T> {
    if overflows { None } else { Some(value) }
}

#[il("conv.i8")]
fn truncate_signed(value: f64) -> i64;

#[il("conv.u8")]
fn truncate_unsigned(value: f64) -> u64;

/// `value as T`, which saturates.
fn from_float<T>(value: f64) -> T {
    if value >= T::MAX as f64 {
        T::MAX
    } else if value > 0.0 {
        truncate_unsigned(value) as T
    } else if value > T::MIN as f64 {
        truncate_signed(value) as T
    } else if value < 0.0 {
        T::MIN
    } else {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TryFromIntError(());

impl Display for TryFromIntError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad("out of range integral type conversion attempted")
    }
}

impl<T: Integer, U: Integer> TryFrom<T> for U {
    type Error = TryFromIntError;

    fn try_from(value: T) -> Result<U, TryFromIntError> {
        let converted = value as U;
        let is_same = converted as T == value && (converted < 0) == (value < 0);
        if is_same { Ok(converted) } else { Err(TryFromIntError(())) }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
}

#[derive(Clone, Debug, PartialEq)]
struct ParseIntError {
    kind: IntErrorKind,
}

impl ParseIntError {
    fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

impl Display for ParseIntError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
        })
    }
}

impl<T: Integer> FromStr for T {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<T, ParseIntError> {
        T::from_str_radix(text, 10)
    }
}
