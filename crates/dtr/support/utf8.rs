//! Checking and decoding UTF-8.

#[derive(Clone, Copy, Debug, PartialEq)]
struct Utf8Error {
    valid_up_to: usize,
    /// None if the text only ends too soon.
    error_len: Option<u8>,
}

impl Utf8Error {
    fn valid_up_to(&self) -> usize {
        self.valid_up_to
    }
}

impl Display for Utf8Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let start = self.valid_up_to;
        match self.error_len {
            Some(length) => {
                write!(f, "invalid utf-8 sequence of {length} bytes from index {start}")
            }
            None => write!(f, "incomplete utf-8 byte sequence from index {start}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Display::fmt(&self.error, f)
    }
}

/// The length of the character that `bytes` start with, or else of what is wrong there. The ranges
/// are those of table 3-7 in the Unicode Standard.
fn sequence_length(bytes: &[u8]) -> Result<usize, Option<u8>> {
    let (length, mut allowed): (usize, RangeInclusive<u8>) = match bytes[0] {
        0..=0x7f => return Ok(1),
        0xc2..=0xdf => (2, 0x80..=0xbf),
        0xe0 => (3, 0xa0..=0xbf),
        0xed => (3, 0x80..=0x9f),
        0xe1..=0xef => (3, 0x80..=0xbf),
        0xf0 => (4, 0x90..=0xbf),
        0xf1..=0xf3 => (4, 0x80..=0xbf),
        0xf4 => (4, 0x80..=0x8f),
        _ => return Err(Some(1)),
    };
    for index in 1..length {
        match bytes.get(index) {
            Some(byte) if allowed.contains(byte) => allowed = 0x80..=0xbf,
            Some(_) => return Err(Some(index as u8)),
            None => return Err(None),
        }
    }
    Ok(length)
}

impl str {
    fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
        let mut valid_up_to = 0;
        while valid_up_to < bytes.len() {
            match sequence_length(&bytes[valid_up_to..]) {
                Ok(length) => valid_up_to += length,
                Err(error_len) => return Err(Utf8Error { valid_up_to, error_len }),
            }
        }
        Ok(reinterpret(bytes))
    }
}

impl String {
    fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match str::from_utf8(&bytes) {
            Ok(_) => Ok(String { bytes }),
            Err(error) => Err(FromUtf8Error { bytes, error }),
        }
    }

    fn from_utf8_lossy(mut bytes: &[u8]) -> Cow<str> {
        let mut text = String::new();
        loop {
            let error = match str::from_utf8(bytes) {
                Ok(whole) if text.is_empty() => return Cow::Borrowed(whole),
                Ok(rest) => return Cow::Owned(text + rest),
                Err(error) => error,
            };
            let (valid, rest) = bytes.split_at(error.valid_up_to);
            text.bytes.extend_from_slice(valid);
            text.push('\u{fffd}');
            bytes = &rest[error.error_len.map_or(rest.len(), |length| length as usize)..];
        }
    }
}

impl View<u8> {
    /// From UTF-8 to UTF-16.
    fn decode(self) -> HostString {
        let units = allocate_units(self.length);
        let mut count = 0;
        let mut code: u32 = 0;
        let mut awaited = 0;
        for index in self.start..self.start + self.length {
            let byte = self.items.read(index) as u32;
            if awaited > 0 {
                code = code << 6 | byte & 0x3f;
                awaited -= 1;
            } else if byte < 0x80 {
                code = byte;
            } else {
                awaited = 1 + (byte >= 0xe0) as u32 + (byte >= 0xf0) as u32;
                code = byte & 0x3f >> awaited;
            }
            if awaited == 0 {
                if code > 0xffff {
                    set_unit(units, count, 0xd7c0 + (code >> 10));
                    code = 0xdc00 + (code & 0x3ff);
                    count += 1;
                }
                set_unit(units, count, code);
                count += 1;
            }
        }
        host_string(units, 0, count)
    }
}
