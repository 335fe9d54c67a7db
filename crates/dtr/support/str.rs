//! `str`, which is held as a slice of UTF-8.

type str_Bytes = Cloned<Iter<u8>>;
type str_Lines = IntoIter<&str>;
type str_Split<P> = IntoIter<&str>;
type str_SplitAsciiWhitespace = IntoIter<&str>;
type str_SplitWhitespace = IntoIter<&str>;

trait FromStr {
    type Err;
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

#[derive(Clone, Debug, PartialEq)]
struct ParseBoolError;

impl Display for ParseBoolError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad("provided string was not `true` or `false`")
    }
}

impl FromStr for bool {
    type Err = ParseBoolError;

    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        if text == "true" || text == "false" { Ok(text == "true") } else { Err(ParseBoolError) }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum CharErrorKind {
    EmptyString,
    TooManyChars,
}

#[derive(Clone, Debug, PartialEq)]
struct ParseCharError {
    kind: CharErrorKind,
}

impl Display for ParseCharError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad(match self.kind {
            CharErrorKind::EmptyString => "cannot parse char from empty string",
            CharErrorKind::TooManyChars => "too many characters in string",
        })
    }
}

impl FromStr for char {
    type Err = ParseCharError;

    fn from_str(text: &str) -> Result<char, ParseCharError> {
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(ParseCharError { kind: CharErrorKind::EmptyString }),
            _ => Err(ParseCharError { kind: CharErrorKind::TooManyChars }),
        }
    }
}

impl str {
    #[il("")]
    fn as_bytes(&self) -> &[u8];

    fn len(&self) -> usize {
        self.as_bytes().len()
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn bytes(&self) -> Cloned<Iter<u8>> {
        Cloned(self.as_bytes().iter())
    }

    fn chars(&self) -> Chars {
        Chars { bytes: self.as_bytes().iter() }
    }

    fn char_indices(&self) -> CharIndices {
        CharIndices { chars: self.chars(), origin: self.as_bytes().view().start }
    }

    fn is_ascii(&self) -> bool {
        self.bytes().all(|byte| byte.is_ascii())
    }

    fn is_char_boundary(&self, index: usize) -> bool {
        index == self.len() || (index < self.len() && self.as_bytes()[index] & 0xc0 != 0x80)
    }

    /// `range` is known to fit.
    #[internal]
    fn part(&self, range: Range<usize>) -> &str {
        reinterpret(self.as_bytes().view().part(range))
    }

    #[internal]
    fn after(&self, start: usize) -> &str {
        self.part(start..self.len())
    }

    fn get<R: Positions<usize>>(&self, range: R) -> Option<&str> {
        let range = range.within(self.len());
        let is_whole = self.is_char_boundary(range.start) && self.is_char_boundary(range.end);
        if is_whole && range.start <= range.end { Some(self.part(range)) } else { None }
    }

    fn split_at(&self, middle: usize) -> (&str, &str) {
        (&self[..middle], &self[middle..])
    }

    fn trim_start(&self) -> &str {
        self.trim_start_matches(char::is_whitespace)
    }

    fn trim_end(&self) -> &str {
        self.trim_end_matches(char::is_whitespace)
    }

    fn trim(&self) -> &str {
        self.trim_matches(char::is_whitespace)
    }

    fn split_whitespace(&self) -> str_SplitWhitespace {
        self.split(char::is_whitespace).filter(|part| !part.is_empty()).gathered()
    }

    fn split_ascii_whitespace(&self) -> IntoIter<&str> {
        let parts = self.split(|character: char| character.is_ascii_whitespace());
        parts.filter(|part| !part.is_empty()).gathered()
    }

    fn lines(&self) -> IntoIter<&str> {
        let mut parts = self.split('\n');
        let last = parts.next_back().filter(|line| !line.is_empty());
        let ended = parts.map(|line| line.strip_suffix('\r').unwrap_or(line));
        ended.chain(last).gathered()
    }

    fn repeat(&self, count: usize) -> String {
        (0..count).map(|_| self).collect()
    }

    fn to_uppercase(&self) -> String {
        self.chars().flat_map(char::to_uppercase).collect()
    }

    fn to_lowercase(&self) -> String {
        let is_cased =
            |it: Option<char>| it.is_some_and(|it| it.is_uppercase() || it.is_lowercase());
        let lower = |(index, character): (usize, char)| {
            let is_final_sigma = character == 'Σ'
                && is_cased(self.part(0..index).chars().next_back())
                && !is_cased(self.after(index + 2).chars().next());
            if is_final_sigma { 'ς'.alone() } else { character.to_lowercase() }
        };
        self.char_indices().flat_map(lower).collect()
    }

    fn to_ascii_uppercase(&self) -> String {
        self.chars().map(|character| character.to_ascii_uppercase()).collect()
    }

    fn to_ascii_lowercase(&self) -> String {
        self.chars().map(|character| character.to_ascii_lowercase()).collect()
    }

    fn escape_default(&self) -> Spelling {
        let escaped: String = self.chars().flat_map(char::escape_default).collect();
        Spelling(escaped.chars())
    }

    fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.to_ascii_lowercase() == other.to_ascii_lowercase()
    }

    fn parse<T: FromStr>(&self) -> Result<T, T::Err> {
        FromStr::from_str(self)
    }

    #[internal]
    fn to_host(&self) -> HostString {
        self.as_bytes().view().decode()
    }
}

impl<R: Positions<usize>> Index<R> for str {
    type Output = str;

    fn index(&self, range: R) -> &str {
        let Range { start, end } = range.within(self.len());
        self.get(start..end).unwrap_or_else(|| {
            panic!("byte range {start}..{end} is out of bounds of `{self}`, or splits a character")
        })
    }
}

impl ToOwned for str {
    type Owned = String;

    fn to_owned(&self) -> String {
        String::from(self)
    }
}

impl Default for &str {
    fn default() -> &str {
        ""
    }
}
