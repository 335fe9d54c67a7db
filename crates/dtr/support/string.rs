//! `String`, and what it shares with `str`.

#[derive(Clone, Default)]
struct String {
    bytes: Vec<u8>,
}

impl String {
    fn new() -> String {
        String { bytes: Vec::new() }
    }

    fn with_capacity(capacity: usize) -> String {
        String { bytes: Vec::with_capacity(capacity) }
    }

    fn as_str(&self) -> &str {
        self
    }

    fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn push(&mut self, character: char) {
        let code = character as u32;
        if code < 0x80 {
            return self.bytes.push(code as u8);
        }
        let mut more = 1 + (code >= 0x800) as u32 + (code >= 0x1_0000) as u32;
        self.bytes.push((0xff80 >> more | code >> 6 * more) as u8);
        while more > 0 {
            more -= 1;
            self.bytes.push(0x80 | (code >> 6 * more) as u8 & 0x3f);
        }
    }

    fn push_str(&mut self, text: &str) {
        let View { items, start, length } = text.as_bytes().view();
        for index in start..start + length {
            self.bytes.push(items.read(index));
        }
    }

    /// What `concat` knows `push_str` as.
    #[internal]
    fn extend_from_slice(&mut self, text: &str) {
        self.push_str(text);
    }

    #[internal]
    fn push_host(&mut self, text: HostString) {
        let mut index = 0;
        while index < text.unit_count() {
            let mut code = text.unit(index);
            if code - 0xd800 < 0x400 {
                index += 1;
                code = (code - 0xd7c0 << 10) + text.unit(index) - 0xdc00;
            }
            self.push(code as char);
            index += 1;
        }
    }

    fn pop(&mut self) -> Option<char> {
        let last = self.chars().next_back()?;
        self.bytes.length -= last.len_utf8();
        Some(last)
    }

    fn insert(&mut self, index: usize, character: char) {
        self.insert_str(index, &String::from(character));
    }

    fn insert_str(&mut self, index: usize, text: &str) {
        let (before, after) = self.split_at(index);
        *self = String::from(before) + text + after;
    }

    fn remove(&mut self, index: usize) -> char {
        let removed =
            self[index..].chars().next().expect("cannot remove a char from the end of a string");
        self.bytes.close_gap(index..index + removed.len_utf8());
        removed
    }

    fn drain<R: Positions<usize>>(&mut self, range: R) -> Chars {
        let range = range.within(self.len());
        let drained = String::from(&self[range]);
        self.bytes.close_gap(range);
        drained.chars()
    }

    fn split_off(&mut self, start: usize) -> String {
        self.drain(start..).collect()
    }

    fn replace_range<R: Positions<usize>>(&mut self, range: R, text: &str) {
        let range = range.within(self.len());
        self.drain(range);
        self.insert_str(range.start, text);
    }

    fn make_ascii_uppercase(&mut self) {
        *self = self.to_ascii_uppercase();
    }

    fn make_ascii_lowercase(&mut self) {
        *self = self.to_ascii_lowercase();
    }

    fn reserve(&mut self, more: usize) {
        self.bytes.reserve(more);
    }

    fn truncate(&mut self, length: usize) {
        if length < self.len() {
            self.bytes.length = self[..length].len();
        }
    }

    fn clear(&mut self) {
        self.bytes.clear();
    }

    fn retain<F: FnMut(char) -> bool>(&mut self, mut test: F) {
        *self = self.chars().filter(|character| test(*character)).collect();
    }
}

impl fmt_Write for String {
    fn write_str(&mut self, text: &str) -> fmt_Result {
        Ok(self.push_str(text))
    }
}

impl Deref for String {
    type Target = str;

    fn deref(&self) -> &str {
        reinterpret(&*self.bytes)
    }
}

impl LooksLike<str> for String {
    fn as_key(&self) -> &str {
        self
    }
}

impl FromStr for String {
    type Err = ();

    fn from_str(text: &str) -> Result<String, ()> {
        Ok(String::from(text))
    }
}

/// What can be appended to a string.
trait Piece {
    fn append_to(self, text: &mut String);
}

impl Piece for char {
    fn append_to(self, text: &mut String) {
        text.push(self);
    }
}

impl Piece for String {
    fn append_to(self, text: &mut String) {
        text.push_str(&self);
    }
}

impl Piece for &str {
    fn append_to(self, text: &mut String) {
        text.push_str(self);
    }
}

impl<P: Piece> Piece for &P {
    fn append_to(self, text: &mut String) {
        (*self).append_to(text);
    }
}

impl<P: Piece> From<P> for String {
    fn from(piece: P) -> String {
        let mut text = String::new();
        piece.append_to(&mut text);
        text
    }
}

impl<P: Piece> Extend<P> for String {
    fn extend<I: IntoIterator<Item = P>>(&mut self, pieces: I) {
        for piece in pieces {
            piece.append_to(self);
        }
    }
}

impl<P: Piece> FromIterator<P> for String {
    fn from_iter<I: IntoIterator<Item = P>>(pieces: I) -> String {
        let mut text = String::new();
        text.extend(pieces);
        text
    }
}

impl<P: Piece> Add<P> for String {
    type Output = String;

    fn add(mut self, piece: P) -> String {
        piece.append_to(&mut self);
        self
    }
}

impl<P: Piece> AddAssign<P> for String {
    fn add_assign(&mut self, piece: P) {
        piece.append_to(self);
    }
}

/// `str` or `String`.
trait Text {}

impl Text for str {}

impl Text for String {}

impl<S: Text> AsRef<str> for S {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<S: Text> AsRef<[u8]> for S {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl From<&str> for Vec<u8> {
    fn from(text: &str) -> Self {
        text.as_bytes().to_vec()
    }
}

impl From<String> for Vec<u8> {
    fn from(text: String) -> Self {
        text.bytes
    }
}

impl<A: Text, B: Text> PartialEq<B> for A {
    fn eq(&self, other: &B) -> bool {
        *self.as_bytes() == *other.as_bytes()
    }
}

impl PartialEq<&str> for String {
    fn eq(&self, other: &&str) -> bool {
        *self == **other
    }
}

impl PartialEq<String> for &str {
    fn eq(&self, other: &String) -> bool {
        **self == *other
    }
}

impl<S: Text> PartialOrd for S {
    fn partial_cmp(&self, other: &S) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl<S: Text> Ord for S {
    fn cmp(&self, other: &S) -> Ordering {
        Ord::cmp(self.as_bytes(), other.as_bytes())
    }
}

impl<S: Text> Hash for S {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(self.as_bytes(), state);
    }
}

trait ToString {
    fn to_string(&self) -> String;
}

impl<T: Display> ToString for T {
    fn to_string(&self) -> String {
        format!("{}", *self)
    }
}
