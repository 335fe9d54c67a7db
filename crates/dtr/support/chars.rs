//! `char`, and the ASCII methods that it shares with `u8`.

trait Ascii {
    fn code(self) -> u32;

    fn is_ascii(&self) -> bool {
        self.code() < 0x80
    }

    fn is_ascii_digit(&self) -> bool {
        self.code() - 0x30 < 10
    }

    fn is_ascii_hexdigit(&self) -> bool {
        self.is_ascii_digit() || (self.code() | 0x20) - 0x61 < 6
    }

    fn is_ascii_uppercase(&self) -> bool {
        self.code() - 0x41 < 26
    }

    fn is_ascii_lowercase(&self) -> bool {
        self.code() - 0x61 < 26
    }

    fn is_ascii_alphabetic(&self) -> bool {
        self.is_ascii_uppercase() || self.is_ascii_lowercase()
    }

    fn is_ascii_alphanumeric(&self) -> bool {
        self.is_ascii_alphabetic() || self.is_ascii_digit()
    }

    fn is_ascii_graphic(&self) -> bool {
        self.code() - 0x21 < 0x5e
    }

    fn is_ascii_punctuation(&self) -> bool {
        self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
    }

    fn is_ascii_whitespace(&self) -> bool {
        matches!(self.code(), 0x09 | 0x0a | 0x0c | 0x0d | 0x20)
    }

    fn to_ascii_uppercase(&self) -> Self {
        if self.is_ascii_lowercase() { (self.code() - 0x20) as Self } else { *self }
    }

    fn to_ascii_lowercase(&self) -> Self {
        if self.is_ascii_uppercase() { (self.code() + 0x20) as Self } else { *self }
    }

    fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
        self.to_ascii_lowercase() == other.to_ascii_lowercase()
    }
}

impl Ascii for u8 {
    #[il("")]
    fn code(self) -> u32;
}

impl Ascii for char {
    #[il("")]
    fn code(self) -> u32;
}

impl char {
    const MAX: char = '\u{10ffff}';

    fn from_u32(code: u32) -> Option<char> {
        if code < 0xd800 || code - 0xe000 < 0x10_2000 { Some(code as char) } else { None }
    }

    fn from_digit(digit: u32, radix: u32) -> Option<char> {
        let code = if digit < 10 { '0' as u32 + digit } else { 'a' as u32 + digit - 10 };
        if digit < radix { Some(code as char) } else { None }
    }

    fn to_digit(self, radix: u32) -> Option<u32> {
        let digit = match self.to_ascii_lowercase() {
            '0'..='9' => self as u32 - '0' as u32,
            letter @ 'a'..='z' => letter as u32 - 'a' as u32 + 10,
            _ => return None,
        };
        if digit < radix { Some(digit) } else { None }
    }

    fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    /// Its place among all characters, which the surrogates are not.
    #[internal]
    fn ordinal(self) -> usize {
        if self < '\u{e000}' { self as usize } else { self as usize - 0x800 }
    }

    fn len_utf8(self) -> usize {
        1 + (self >= '\u{80}') as usize
            + (self >= '\u{800}') as usize
            + (self > '\u{ffff}') as usize
    }

    /// `boundaries` are where a property starts and stops holding beyond ASCII.
    #[internal]
    fn is_within(self, boundaries: &str) -> bool {
        let mut is_within = false;
        for boundary in boundaries.chars() {
            if boundary > self {
                break;
            }
            is_within = !is_within;
        }
        is_within
    }

    fn is_alphabetic(self) -> bool {
        if self.is_ascii() {
            self.is_ascii_alphabetic()
        } else {
            self.is_within(alphabetic_table())
        }
    }

    fn is_numeric(self) -> bool {
        if self.is_ascii() { self.is_ascii_digit() } else { self.is_within(numeric_table()) }
    }

    fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }

    fn is_uppercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_uppercase() } else { self.is_within(uppercase_table()) }
    }

    fn is_lowercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_lowercase() } else { self.is_within(lowercase_table()) }
    }

    fn is_whitespace(self) -> bool {
        if self.is_ascii() {
            self == ' ' || self as u32 - 9 < 5
        } else {
            self.is_within(whitespace_table())
        }
    }

    fn is_control(self) -> bool {
        self < ' ' || self as u32 - 0x7f < 0x21
    }

    /// `table` has each character that changes, then what it becomes, then a comma.
    #[internal]
    fn mapped(self, table: &str) -> Spelling {
        let mut entries = table.chars();
        while let Some(from) = entries.next() {
            let to: String = entries.by_ref().take_while(|it| *it != ',').collect();
            if from == self {
                return Spelling(to.chars());
            }
        }
        self.alone()
    }

    #[internal]
    fn alone(self) -> Spelling {
        Spelling(String::from(self).chars())
    }

    fn escape_default(self) -> Spelling {
        let mut f = Formatter::new();
        match self {
            '\t' | '\n' | '\r' | ' '..='~' => {
                f.write_escaped(self, if self == '"' { '"' } else { '\'' })
            }
            _ => _ = write!(f, "\\u{{{:x}}}", self as u32),
        }
        Spelling(f.finish().chars())
    }

    fn to_uppercase(self) -> Spelling {
        if self.is_ascii() {
            self.to_ascii_uppercase().alone()
        } else {
            self.mapped(to_uppercase_table())
        }
    }

    fn to_lowercase(self) -> Spelling {
        if self.is_ascii() {
            self.to_ascii_lowercase().alone()
        } else {
            self.mapped(to_lowercase_table())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TryFromCharError(());

impl TryFrom<char> for u8 {
    type Error = TryFromCharError;

    fn try_from(character: char) -> Result<u8, TryFromCharError> {
        u8::try_from(character as u32).or(Err(TryFromCharError(())))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct CharTryFromError(());

impl TryFrom<u32> for char {
    type Error = CharTryFromError;

    fn try_from(code: u32) -> Result<char, CharTryFromError> {
        char::from_u32(code).ok_or(CharTryFromError(()))
    }
}

/// The characters that one becomes in another case, or escaped.
#[derive(Clone)]
struct Spelling(Chars);

impl Iterator for Spelling {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        self.0.next()
    }
}

impl DoubleEndedIterator for Spelling {
    fn next_back(&mut self) -> Option<char> {
        self.0.next_back()
    }
}

impl Display for Spelling {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_str(self.0.as_str())
    }
}

#[derive(Clone)]
struct Chars {
    bytes: Iter<u8>,
}

impl Chars {
    fn as_str(&self) -> &str {
        reinterpret(self.bytes.as_slice())
    }
}

impl Iterator for Chars {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        let Some(&first) = self.bytes.next() else { return None };
        if first < 0x80 {
            return Some(first as char);
        }
        let more = 1 + (first >= 0xe0) as u32 + (first >= 0xf0) as u32;
        let mut code = first as u32 & 0x3f >> more;
        for _ in 0..more {
            code = code << 6 | *self.bytes.next().unwrap() as u32 & 0x3f;
        }
        Some(code as char)
    }
}

impl DoubleEndedIterator for Chars {
    fn next_back(&mut self) -> Option<char> {
        let mut last = *self;
        while *self.bytes.next_back()? & 0xc0 == 0x80 {}
        last.bytes.front = self.bytes.back;
        last.next()
    }
}

#[derive(Clone)]
struct CharIndices {
    chars: Chars,
    /// Where the string starts in its buffer.
    origin: usize,
}

impl Iterator for CharIndices {
    type Item = (usize, char);

    fn next(&mut self) -> Option<(usize, char)> {
        Some((self.chars.bytes.front - self.origin, self.chars.next()?))
    }
}

impl DoubleEndedIterator for CharIndices {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let last = self.chars.next_back()?;
        Some((self.chars.bytes.back - self.origin, last))
    }
}
