//! Searching and splitting `str`.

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

impl<S: Sequence> Pattern<char> for S {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        (|first| self.contains(&first)).match_start(text)
    }
}

impl<S: Sequence> Pattern<char> for &S {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        (|first| self.contains(&first)).match_start(text)
    }
}

impl Pattern<char> for &&str {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        Pattern::<char>::match_start(&mut { **self }, text)
    }
}

impl<F: FnMut(char) -> bool> Pattern<char> for F {
    fn match_start(&mut self, text: &str) -> Option<usize> {
        let first = text.chars().next()?;
        self(first).then_some(first.len_utf8())
    }
}

impl str {
    /// The first match that starts at one of `starts`.
    #[internal]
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
    #[internal]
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

    fn match_indices<P: Pattern<char>>(&self, pattern: P) -> impl Iterator<Item = (usize, &str)> {
        let matches = self.all_matches(pattern, usize::MAX);
        matches.into_iter().map(move |range| (range.start, self.part(range)))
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

    fn rsplitn<P: Pattern<char>>(&self, most: usize, mut pattern: P) -> IntoIter<&str> {
        let (mut parts, mut end, mut limit) = (Vec::new(), self.len(), self.len() + 1);
        while parts.len() + 1 < most {
            let Some(last) = self.part(0..end).first_match(&mut pattern, (0..limit).rev()) else {
                break;
            };
            parts.push(self.part(last.end..end));
            (end, limit) = (last.start, last.start + !last.is_empty() as usize);
        }
        parts.push(self.part(0..end));
        parts.truncate(most);
        parts.into_iter()
    }

    fn rsplit<P: Pattern<char>>(&self, pattern: P) -> IntoIter<&str> {
        self.rsplitn(usize::MAX, pattern)
    }

    fn rsplit_once<P: Pattern<char>>(&self, pattern: P) -> Option<(&str, &str)> {
        let mut parts = self.rsplitn(2, pattern);
        let after = parts.next()?;
        Some((parts.next()?, after))
    }

    fn split_terminator<P: Pattern<char>>(&self, pattern: P) -> IntoIter<&str> {
        let mut parts = self.split(pattern);
        let last = parts.next_back().filter(|part| !part.is_empty());
        parts.chain(last).gathered()
    }

    fn split_inclusive<P: Pattern<char>>(&self, pattern: P) -> IntoIter<&str> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for separator in self.all_matches(pattern, usize::MAX) {
            parts.push(self.part(replace(&mut start, separator.end)..separator.end));
        }
        parts.extend((start < self.len()).then_some(self.after(start)));
        parts.into_iter()
    }

    fn replace<P: Pattern<char>>(&self, pattern: P, replacement: &str) -> String {
        self.split(pattern).as_slice().join(replacement)
    }

    fn replacen<P: Pattern<char>>(&self, pattern: P, replacement: &str, most: usize) -> String {
        self.splitn(most.saturating_add(1), pattern).as_slice().join(replacement)
    }
}
