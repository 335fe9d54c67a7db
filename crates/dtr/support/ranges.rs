//! Ranges.

#[derive(Clone, Hash, PartialEq)]
struct Range<T> {
    start: T,
    end: T,
}

#[derive(Clone, Hash, PartialEq)]
struct RangeInclusive<T> {
    first: T,
    last: T,
    is_exhausted: bool,
}

#[derive(Clone)]
struct RangeFrom<T> {
    start: T,
}

#[derive(Clone)]
struct RangeTo<T> {
    end: T,
}

#[derive(Clone)]
struct RangeToInclusive<T> {
    end: T,
}

#[derive(Clone)]
struct RangeFull;

/// What a range can count through.
trait Step {
    /// How many steps lead up to `end`.
    fn distance(self, end: Self) -> usize;

    /// `count` steps on or back. The result is known to exist.
    fn offset(self, count: usize, is_back: bool) -> Self;

    fn successor(self) -> Self {
        self.offset(1, false)
    }
}

impl<T: Integer> Step for T {
    fn distance(self, end: T) -> usize {
        let distance = (end - self) as T::Unsigned;
        if distance as usize as T::Unsigned == distance { distance as usize } else { usize::MAX }
    }

    fn offset(self, count: usize, is_back: bool) -> T {
        if is_back { self - count as T } else { self + count as T }
    }
}

impl Step for char {
    fn distance(self, end: char) -> usize {
        end.ordinal() - self.ordinal()
    }

    fn offset(self, count: usize, is_back: bool) -> char {
        let ordinal = self.ordinal().offset(count, is_back);
        (if ordinal < 0xd800 { ordinal } else { ordinal + 0x800 }) as char
    }
}

impl<T> Range<T> {
    fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }

    fn contains(&self, value: &T) -> bool {
        self.start <= *value && *value < self.end
    }
}

impl<T> Iterator for Range<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        let item = self.start;
        self.start = item.successor();
        Some(item)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        if self.start.distance(self.end) <= skipped {
            self.start = self.end;
            return None;
        }
        let item = self.start.offset(skipped, false);
        self.start = item.offset(1, false);
        Some(item)
    }
}

impl<T> DoubleEndedIterator for Range<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        self.end = self.end.offset(1, true);
        Some(self.end)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        self.end = self.end.offset(skipped.min(self.len()), true);
        self.next_back()
    }
}

impl<T> ExactSizeIterator for Range<T> {
    fn len(&self) -> usize {
        if self.start < self.end { self.start.distance(self.end) } else { 0 }
    }
}

impl<T> Debug for Range<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Debug::fmt(&self.start, f)?;
        f.write_text("..");
        Debug::fmt(&self.end, f)
    }
}

impl<T> RangeInclusive<T> {
    fn start(&self) -> &T {
        &self.first
    }

    fn end(&self) -> &T {
        &self.last
    }

    fn is_empty(&self) -> bool {
        self.is_exhausted || !(self.first <= self.last)
    }

    fn contains(&self, value: &T) -> bool {
        !self.is_exhausted && self.first <= *value && *value <= self.last
    }

    /// Whether there are more than `count` items. If not, it is left empty.
    #[internal]
    fn outlasts(&mut self, count: usize) -> bool {
        self.is_exhausted = self.is_empty() || self.first.distance(self.last) < count;
        !self.is_exhausted
    }
}

impl<T> Iterator for RangeInclusive<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        if !self.outlasts(skipped) {
            return None;
        }
        let item = self.first.offset(skipped, false);
        self.is_exhausted = item == self.last;
        self.first = item.offset(!self.is_exhausted as usize, false);
        Some(item)
    }
}

impl<T> DoubleEndedIterator for RangeInclusive<T> {
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        if !self.outlasts(skipped) {
            return None;
        }
        let item = self.last.offset(skipped, true);
        self.is_exhausted = item == self.first;
        self.last = item.offset(!self.is_exhausted as usize, true);
        Some(item)
    }
}

impl<T> ExactSizeIterator for RangeInclusive<T> {
    fn len(&self) -> usize {
        if self.is_empty() { 0 } else { self.first.distance(self.last) + 1 }
    }
}

impl<T> Debug for RangeInclusive<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Debug::fmt(&self.first, f)?;
        f.write_text("..=");
        Debug::fmt(&self.last, f)
    }
}

impl<T> Iterator for RangeFrom<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.start;
        self.start = item.successor();
        if self.start < item { fail("attempt to add with overflow") } else { Some(item) }
    }
}

/// A range of positions in something of a known length.
trait Positions<T> {
    fn within(self, length: T) -> Range<T>;
}

impl Positions<usize> for Range<usize> {
    fn within(self, _length: usize) -> Range<usize> {
        self
    }
}

impl Positions<usize> for RangeInclusive<usize> {
    fn within(self, _length: usize) -> Range<usize> {
        self.first..self.last.saturating_add(1)
    }
}

impl Positions<usize> for RangeFrom<usize> {
    fn within(self, length: usize) -> Range<usize> {
        self.start..length
    }
}

impl Positions<usize> for RangeTo<usize> {
    fn within(self, _length: usize) -> Range<usize> {
        0..self.end
    }
}

impl Positions<usize> for RangeToInclusive<usize> {
    fn within(self, _length: usize) -> Range<usize> {
        0..self.end.saturating_add(1)
    }
}

impl Positions<usize> for RangeFull {
    fn within(self, length: usize) -> Range<usize> {
        0..length
    }
}

impl Range<usize> {
    #[internal]
    fn fits(&self, length: usize) -> bool {
        self.start <= self.end && self.end <= length
    }

    /// Panics unless it fits.
    #[internal]
    fn checked(self, length: usize) -> Self {
        let Range { start, end } = self;
        if start > length {
            panic!("range start index {start} out of range for slice of length {length}");
        } else if end > length {
            panic!("range end index {end} out of range for slice of length {length}");
        } else if start > end {
            panic!("slice index starts at {start} but ends at {end}");
        }
        self
    }
}
