//! `str`, which is held as a slice of UTF-8.

/// What a string can be searched for.
trait Pattern<C> {
    /// The length of the match that `text` starts with.
    fn match_start(&mut self, text: &str) -> Option<usize>;
}

impl Pattern<char> for char {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        (|first| first == *self).match_start(text)
    }
}

impl<S: Text> Pattern<char> for &S {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        text.as_bytes().starts_with(self.as_bytes()).then_some(self.len())
    }
}

impl<const N: usize> Pattern<char> for [char; N] {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        (|first| self.contains(&first)).match_start(text)
    }
}

impl<F: FnMut(char) -> bool> Pattern<char> for F {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        let first = text.chars().next()?;
        self(first).then_some(first.len_utf8())
    }
}

trait FromStr {
    type Err;
    fn from_str(text: &str) -> Result<Self, Self::Err>;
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
    fn part(&self, range: Range<usize>) -> &str {
        reinterpret(self.as_bytes().view().part(range))
    }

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

    /// The first match that starts at one of `starts`.
    fn first_match<P, I: Iterator<Item = usize>>(
        &self,
        pattern: &mut P,
        starts: I,
    ) -> Option<Range<usize>> {
        for start in starts {
            if self.is_char_boundary(start) {
                if let Some(length) = Pattern::<char>::match_start(pattern, self.after(start)) {
                    return Some(start..start + length);
                }
            }
        }
        None
    }

    /// The first `most` matches that do not overlap.
    fn all_matches<P>(&self, mut pattern: P, most: usize) -> Vec<Range<usize>> {
        let (mut found, mut start) = (Vec::new(), 0);
        while found.len() < most {
            let Some(next) = self.first_match(&mut pattern, start..self.len() + 1) else { break };
            start = next.end + next.is_empty() as usize;
            found.push(next);
        }
        found
    }

    fn find<P: Pattern<char>>(&self, mut pattern: P) -> Option<usize> {
        Some(self.first_match(&mut pattern, 0..self.len() + 1)?.start)
    }

    fn rfind<P: Pattern<char>>(&self, mut pattern: P) -> Option<usize> {
        Some(self.first_match(&mut pattern, (0..self.len() + 1).rev())?.start)
    }

    fn contains<P: Pattern<char>>(&self, pattern: P) -> bool {
        self.find(pattern).is_some()
    }

    fn matches<P: Pattern<char>>(&self, pattern: P) -> impl Iterator<Item = &str> {
        self.all_matches(pattern, usize::MAX).into_iter().map(move |range| self.part(range))
    }

    fn strip_prefix<P: Pattern<char>>(&self, mut pattern: P) -> Option<&str> {
        Some(self.after(self.first_match(&mut pattern, 0..1)?.end))
    }

    fn strip_suffix<P: Pattern<char>>(&self, mut pattern: P) -> Option<&str> {
        let last = self.first_match(&mut pattern, (0..self.len() + 1).rev())?;
        (last.end == self.len()).then_some(self.part(0..last.start))
    }

    fn starts_with<P: Pattern<char>>(&self, pattern: P) -> bool {
        self.strip_prefix(pattern).is_some()
    }

    fn ends_with<P: Pattern<char>>(&self, pattern: P) -> bool {
        self.strip_suffix(pattern).is_some()
    }

    fn trim_start_matches<P: Pattern<char>>(&self, pattern: P) -> &str {
        while let Some(rest) = self.strip_prefix(pattern).filter(|rest| rest.len() < self.len()) {
            self = rest;
        }
        self
    }

    fn trim_end_matches<P: Pattern<char>>(&self, pattern: P) -> &str {
        while let Some(rest) = self.strip_suffix(pattern).filter(|rest| rest.len() < self.len()) {
            self = rest;
        }
        self
    }

    fn trim_matches<P: Pattern<char>>(&self, pattern: P) -> &str {
        self.trim_start_matches(pattern).trim_end_matches(pattern)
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

    fn splitn<P: Pattern<char>>(&self, most: usize, pattern: P) -> IntoIter<&str> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for separator in self.all_matches(pattern, most.saturating_sub(1)) {
            parts.push(self.part(start..separator.start));
            start = separator.end;
        }
        parts.push(self.after(start));
        parts.truncate(most);
        parts.into_iter()
    }

    fn split<P: Pattern<char>>(&self, pattern: P) -> IntoIter<&str> {
        self.splitn(usize::MAX, pattern)
    }

    fn split_once<P: Pattern<char>>(&self, pattern: P) -> Option<(&str, &str)> {
        let mut parts = self.splitn(2, pattern);
        Some((parts.next()?, parts.next()?))
    }

    fn split_whitespace(&self) -> impl Iterator<Item = &str> {
        self.split(char::is_whitespace).filter(|part| !part.is_empty())
    }

    fn lines(&self) -> IntoIter<&str> {
        let mut parts = self.split('\n');
        let last = parts.next_back().filter(|line| !line.is_empty());
        let ended = parts.map(|line| line.strip_suffix('\r').unwrap_or(line));
        ended.chain(last).gathered()
    }

    fn replace<P: Pattern<char>>(&self, pattern: P, replacement: &str) -> String {
        self.split(pattern).as_slice().join(replacement)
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

    fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.to_ascii_lowercase() == other.to_ascii_lowercase()
    }

    fn parse<T: FromStr>(&self) -> Result<T, T::Err> {
        FromStr::from_str(self)
    }

    fn to_host(&self) -> HostString {
        self.as_bytes().view().decode()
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
