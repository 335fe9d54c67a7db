//! The methods and constants of `f32` and `f64`.

impl<T: Float> T {
    #[il("call float64 [System.Runtime]System.Math::Sqrt(float64); conv.r{size}")]
    fn sqrt(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Cbrt(float64); conv.r{size}")]
    fn cbrt(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Floor(float64); conv.r{size}")]
    fn floor(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Ceiling(float64); conv.r{size}")]
    fn ceil(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Truncate(float64); conv.r{size}")]
    fn trunc(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Abs(float64); conv.r{size}")]
    fn abs(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Exp(float64); conv.r{size}")]
    fn exp(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Log(float64); conv.r{size}")]
    fn ln(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Log2(float64); conv.r{size}")]
    fn log2(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Log10(float64); conv.r{size}")]
    fn log10(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Sin(float64); conv.r{size}")]
    fn sin(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Cos(float64); conv.r{size}")]
    fn cos(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Tan(float64); conv.r{size}")]
    fn tan(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Asin(float64); conv.r{size}")]
    fn asin(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Acos(float64); conv.r{size}")]
    fn acos(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Atan(float64); conv.r{size}")]
    fn atan(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Sinh(float64); conv.r{size}")]
    fn sinh(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Cosh(float64); conv.r{size}")]
    fn cosh(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Tanh(float64); conv.r{size}")]
    fn tanh(self) -> T;

    #[il("call float64 [System.Runtime]System.Math::Pow(float64, float64); conv.r{size}")]
    fn powf(self, other: T) -> T;

    #[il("call float64 [System.Runtime]System.Math::Atan2(float64, float64); conv.r{size}")]
    fn atan2(self, other: T) -> T;

    #[il("call {T} {T}::FusedMultiplyAdd({T}, {T}, {T})")]
    fn mul_add(self, factor: T, addend: T) -> T;

    const INFINITY: T = 1.0 / 0.0;
    const NEG_INFINITY: T = -1.0 / 0.0;
    const NAN: T = 0.0 / 0.0;
    const MIN: T = -T::MAX;

    /// Halves go away from zero.
    fn round(self) -> T {
        let whole = self.trunc();
        if (self - whole).abs() >= 0.5 { whole + self.signum() } else { whole }
    }

    fn fract(self) -> T {
        self - self.trunc()
    }

    fn powi(mut self, exponent: i32) -> T {
        let (mut power, mut rest): (T, u32) = (1.0, exponent.unsigned_abs());
        while rest > 0 {
            if rest % 2 == 1 {
                power *= self;
            }
            (self, rest) = (self * self, rest / 2);
        }
        if exponent < 0 { 1.0 / power } else { power }
    }

    fn log(self, base: T) -> T {
        self.ln() / base.ln()
    }

    fn exp2(self) -> T {
        (2.0 as T).powf(self)
    }

    fn sin_cos(self) -> (T, T) {
        (self.sin(), self.cos())
    }

    /// One step of Newton's method, on exact products, corrects the root's last digit.
    fn hypot(self, other: T) -> T {
        let (a, b) = (self.abs() as f64, other.abs() as f64);
        let longer = a.max(b);
        if longer.is_infinite() || longer == 0.0 {
            return if longer == 0.0 { (a + b) as T } else { T::INFINITY };
        }
        let scale = 2f64.powi(600 * ((longer < 1e-120) as i32 - (longer > 1e120) as i32));
        let (x, y) = if a > b { (a * scale, b * scale) } else { (b * scale, a * scale) };
        let root = x.mul_add(x, y * y).sqrt();
        let (square, x_square) = (root * root, x * x);
        let lost = root.mul_add(root, -square) - x.mul_add(x, -x_square);
        let excess = (-y).mul_add(y, square - x_square) + lost;
        ((root - excess / (2.0 * root)) / scale) as T
    }

    fn div_euclid(self, other: T) -> T {
        let quotient = (self / other).trunc();
        if self % other < 0.0 { quotient - other.signum() } else { quotient }
    }

    fn recip(self) -> T {
        1.0 / self
    }

    fn signum(self) -> T {
        if self.is_nan() { self } else { (1.0 as T).copysign(self) }
    }

    fn copysign(self, sign: T) -> T {
        if sign.is_sign_negative() { -self.abs() } else { self.abs() }
    }

    fn rem_euclid(self, other: T) -> T {
        let remainder = self % other;
        if remainder < 0.0 { remainder + other.abs() } else { remainder }
    }

    fn to_radians(self) -> T {
        self * (f64_PI as T / 180.0)
    }

    fn to_degrees(self) -> T {
        self * (180.0 / f64_PI) as T
    }

    fn max(self, other: T) -> T {
        if self < other || self.is_nan() { other } else { self }
    }

    fn min(self, other: T) -> T {
        if other < self || self.is_nan() { other } else { self }
    }

    fn is_nan(self) -> bool {
        self != self
    }

    fn is_infinite(self) -> bool {
        self.abs() == T::INFINITY
    }

    fn is_finite(self) -> bool {
        self.abs() < T::INFINITY
    }

    fn is_sign_negative(self) -> bool {
        ((self as f64).to_bits() as i64) < 0
    }

    fn is_sign_positive(self) -> bool {
        !self.is_sign_negative()
    }

    fn total_cmp(&self, other: &T) -> Ordering {
        let key = |value: T| {
            let bits = (value as f64).to_bits() as i64;
            if bits < 0 { bits ^ i64::MAX } else { bits }
        };
        key(*self).cmp(&key(*other))
    }

    /// The fewest digits that tell it from every other, in the user's locale.
    #[internal]
    #[il("box {T}; callvirt instance string [System.Runtime]System.Object::ToString()")]
    fn to_host_string(self) -> HostString;
}

impl f64 {
    const MAX: f64 = 1.7976931348623157e308;
    const MIN_POSITIVE: f64 = 2.2250738585072014e-308;
    const EPSILON: f64 = 2.220446049250313e-16;

    #[il("call int64 [System.Runtime]System.BitConverter::DoubleToInt64Bits(float64)")]
    fn to_bits(self) -> u64;

    #[il("call float64 [System.Runtime]System.BitConverter::Int64BitsToDouble(int64)")]
    fn from_bits(bits: u64) -> f64;

    #[il("call float64 [System.Runtime]System.Double::Parse(string)")]
    fn from_host_string(text: HostString) -> f64;
}

impl f32 {
    const MAX: f32 = 3.4028235e38;
    const MIN_POSITIVE: f32 = 1.1754944e-38;
    const EPSILON: f32 = 1.1920929e-7;

    #[il("call int32 [System.Runtime]System.BitConverter::SingleToInt32Bits(float32)")]
    fn to_bits(self) -> u32;

    #[il("call float32 [System.Runtime]System.BitConverter::Int32BitsToSingle(int32)")]
    fn from_bits(bits: u32) -> f32;

    #[il("call float32 [System.Runtime]System.Single::Parse(string)")]
    fn from_host_string(text: HostString) -> f32;
}

const f64_PI: f64 = 3.141592653589793;
const f64_TAU: f64 = 6.283185307179586;
const f64_E: f64 = 2.718281828459045;
const f64_SQRT_2: f64 = 1.4142135623730951;
const f64_LN_2: f64 = 0.6931471805599453;
const f64_LN_10: f64 = 2.302585092994046;
const f64_FRAC_PI_2: f64 = 1.5707963267948966;
const f64_FRAC_PI_3: f64 = 1.0471975511965979;
const f64_FRAC_1_SQRT_2: f64 = 0.7071067811865476;
const f64_FRAC_PI_4: f64 = 0.7853981633974483;

const f32_PI: f32 = f64_PI as f32;
const f32_TAU: f32 = f64_TAU as f32;
const f32_E: f32 = f64_E as f32;
const f32_SQRT_2: f32 = f64_SQRT_2 as f32;
const f32_LN_2: f32 = f64_LN_2 as f32;
const f32_LN_10: f32 = f64_LN_10 as f32;
const f32_FRAC_PI_2: f32 = f64_FRAC_PI_2 as f32;
const f32_FRAC_PI_3: f32 = f64_FRAC_PI_3 as f32;
const f32_FRAC_1_SQRT_2: f32 = f64_FRAC_1_SQRT_2 as f32;
const f32_FRAC_PI_4: f32 = f64_FRAC_PI_4 as f32;

#[derive(Clone, Debug, PartialEq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

#[derive(Clone, Debug, PartialEq)]
struct ParseFloatError {
    kind: FloatErrorKind,
}

impl Display for ParseFloatError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

impl<T: Float> FromStr for T {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<T, ParseFloatError> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
        let kind = if text.is_empty() { FloatErrorKind::Empty } else { FloatErrorKind::Invalid };
        let magnitude: T = match unsigned.as_str() {
            "inf" | "infinity" => T::INFINITY,
            "nan" => T::NAN,
            digits => parse_decimal(digits).ok_or(ParseFloatError { kind })?,
        };
        Ok(if text.starts_with('-') { -magnitude } else { magnitude })
    }
}

/// The point is moved into the exponent, since .NET would expect that of the user's locale.
fn parse_decimal<T>(text: &str) -> Option<T> {
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.to_string() + fraction;
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let exponent = exponent.parse::<i128>().ok()? - fraction.len() as i128;
    Some(T::from_host_string(format!("{digits}e{exponent}").to_host()))
}
