//! The values of number and string tokens (ECMA-335 II.5.2).

use std::borrow::Cow;

/// A number as written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// Wide enough for both `int64` and `uint64`.
    Integer(i128),
    Real(f64),
}

/// The value of a number token. As in C, a leading 0 means octal.
pub(crate) fn number(text: &str) -> Option<Number> {
    let magnitude = text.strip_prefix('-').unwrap_or(text);
    let (radix, digits) = match magnitude.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &magnitude[2..]),
        _ if !magnitude.bytes().all(|byte| byte.is_ascii_digit()) => {
            return text.parse().ok().map(Number::Real);
        }
        [b'0', _, ..] => (8, magnitude),
        _ => (10, magnitude),
    };
    match i128::from_str_radix(digits, radix) {
        Ok(value) if magnitude.len() < text.len() => Some(Number::Integer(-value)),
        Ok(value) => Some(Number::Integer(value)),
        Err(_) if radix == 10 => text.parse().ok().map(Number::Real),
        Err(_) => None,
    }
}

/// The low 64 bits of a hexadecimal number that has more, which is what ilasm makes of it.
pub(crate) fn overlong_hex(text: &str) -> Option<u64> {
    let digits = text.strip_prefix("0x")?.trim_start_matches('0');
    let is_overlong = digits.len() > 16 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_overlong.then(|| u64::from_str_radix(&digits[digits.len() - 16..], 16).ok())?
}

/// The bytes that a token in quotes stands for. Octal escapes can make them invalid as UTF-8.
pub(crate) fn unquote(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return Cow::Owned(bytes),
            [b'\\', b'\n' | b'\r', ..] => {
                rest = rest[1..].trim_ascii_start();
                continue;
            }
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high & 7) << 6 | (middle & 7) << 3 | (low & 7), 4)
            }
            [b'\\', b'0', ..] => (0, 2),
            // The backslash of an unknown escape is dropped.
            [b'\\', letter, ..] => (ilkit_keywords::unescape(letter).unwrap_or(letter), 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_in_c() {
        assert_eq!(number("010"), Some(Number::Integer(8)));
        assert_eq!(number("-0x10"), Some(Number::Integer(-16)));
        assert_eq!(number("0xFFFFFFFFFFFFFFFF"), Some(Number::Integer(u64::MAX.into())));
        assert_eq!(number("1.e+022"), Some(Number::Real(1e22)));
        assert_eq!(number("09"), None);
        assert_eq!(number("12ab"), None);
    }

    #[test]
    fn escapes_and_continued_lines() {
        assert_eq!(*unquote(r#""a\tb\0619\q\0""#), *b"a\tb19q\0");
        assert_eq!(*unquote("'x\\\r\n   y'"), *b"xy");
    }
}
