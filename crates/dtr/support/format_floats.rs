//! Floats as text.

/// A number that is not negative: `0.digits` times ten to the power `point`.
struct Decimal {
    /// From 0 to 9. The first is not 0.
    digits: Vec<u8>,
    point: i32,
}

impl Decimal {
    /// The fewest digits that tell `value` from every other. Only the digits that .NET writes are
    /// relied on, since its signs and its point are those of the user's locale.
    fn shortest<T>(value: T) -> Decimal {
        let text = value.to_host_string();
        let mut decimal = Decimal { digits: Vec::new(), point: 0 };
        let (mut is_fraction, mut exponent, mut exponent_sign) = (false, 0, 0);
        for index in 0..text.unit_count() {
            let digit = text.unit(index) as i32 - '0' as i32;
            match text.unit(index) as char {
                '0'..='9' if exponent_sign != 0 => exponent = exponent * 10 + digit,
                '0' if decimal.digits.length == 0 => decimal.point -= is_fraction as i32,
                '0'..='9' => {
                    decimal.digits.push(digit as u8);
                    decimal.point += !is_fraction as i32;
                }
                'E' => exponent_sign = if value < 1.0 { -1 } else { 1 },
                _ => is_fraction = true,
            }
        }
        decimal.point += exponent * exponent_sign;
        while decimal.digits.length > 0 && decimal.digit(decimal.digits.length as i32 - 1) == 0 {
            decimal.digits.length -= 1;
        }
        decimal
    }

    /// Every digit of `value`.
    fn exact(value: f64) -> Decimal {
        let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & (1 << 52) - 1);
        let mut exponent = if biased == 0 { -1074 } else { biased - 1075 };
        // Until the end, the least digit is first.
        let mut decimal = Decimal { digits: Vec::new(), point: 0 };
        decimal.multiply_add(1, if biased == 0 { fraction } else { fraction | 1 << 52 });
        while exponent != 0 {
            // To halve is to multiply by 5 and move the point.
            decimal.multiply_add(if exponent > 0 { 2 } else { 5 }, 0);
            decimal.point -= (exponent < 0) as i32;
            exponent += if exponent > 0 { -1 } else { 1 };
        }
        decimal.digits.reverse();
        decimal.point = if value == 0.0 { 0 } else { decimal.point + decimal.digits.length as i32 };
        decimal
    }

    fn multiply_add(&mut self, factor: u64, mut carry: u64) {
        for index in 0..self.digits.length {
            carry += self.digits.items.read(index) as u64 * factor;
            *self.digits.items.slot(index) = (carry % 10) as u8;
            carry /= 10;
        }
        while carry > 0 {
            self.digits.push((carry % 10) as u8);
            carry /= 10;
        }
    }

    fn digit(&self, index: i32) -> u8 {
        if index >= 0 && index < self.digits.length as i32 {
            self.digits.items.read(index as usize)
        } else {
            0
        }
    }

    /// Keeps `count` digits. A half goes to the even neighbour.
    fn round(&mut self, count: i32) {
        let mut is_past_half = self.digit(count - 1) % 2 == 1;
        for index in count + 1..self.digits.length as i32 {
            is_past_half |= self.digit(index) > 0;
        }
        let goes_up = self.digit(count) + is_past_half as u8 > 5;
        if count < self.digits.length as i32 {
            self.digits.length = if count < 0 { 0 } else { count as usize };
        }
        while goes_up {
            match self.digits.pop() {
                Some(9) => {}
                Some(digit) => return self.digits.push(digit + 1),
                None => {
                    self.point += 1;
                    return self.digits.push(1);
                }
            }
        }
    }

    /// Writes the digits around `point`, with `places` after it.
    fn write(&self, text: &mut String, point: i32, places: i32) {
        for index in if point > 0 { 0 } else { point - 1 }..point + places {
            if index == point {
                text.push('.');
            }
            text.bytes.push(b'0' + self.digit(index));
        }
    }
}

impl Formatter {
    /// With no precision, at least `least_places` digits follow the point.
    fn write_float<T>(&mut self, value: T, has_exponent: bool, least_places: i32) -> fmt_Result {
        let start = self.text.bytes.length;
        if !value.is_nan() && (value.is_sign_negative() || self.has_plus) {
            self.write_sign(value.is_sign_negative());
        }
        let digits = self.text.bytes.length;
        if value.is_nan() {
            self.write_text("NaN");
        } else if value.is_infinite() {
            self.write_text("inf");
        } else {
            self.write_magnitude(value.abs(), has_exponent, least_places);
        }
        if self.width > 0 {
            self.widen_number(start, digits);
        }
        Ok(())
    }

    fn write_magnitude<T>(&mut self, value: T, has_exponent: bool, least_places: i32) {
        let mut decimal = if self.has_precision {
            Decimal::exact(value as f64)
        } else {
            Decimal::shortest(value)
        };
        let mut places = self.precision as i32;
        if self.has_precision {
            decimal.round(places + if has_exponent { 1 } else { decimal.point });
        }
        let point = if has_exponent { 1 } else { decimal.point };
        if !self.has_precision {
            places = (decimal.digits.length as i32 - point).max(least_places);
        }
        decimal.write(&mut self.text, point, places);
        if has_exponent {
            write!(self, "e{}", if value == 0.0 { 0 } else { decimal.point - 1 });
        }
    }
}

impl<T: Float> Display for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_float(*self, false, 0)
    }
}

impl<T: Float> Debug for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let is_extreme = self.abs() >= 1e16 || (*self != 0.0 && self.abs() < 1e-4);
        let has_exponent = is_extreme && !f.has_precision;
        f.write_float(*self, has_exponent, !has_exponent as i32)
    }
}

impl<T: Float> LowerExp for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_float(*self, true, 0)
    }
}
