//! Counting the characters along a line, in a time that does not grow with the line.

use std::ops::Range;
use std::sync::OnceLock;

const STRIDE: usize = 256;

/// How many characters stand before each multiple of [`STRIDE`]. Only a long line has it made.
#[derive(Default)]
pub(crate) struct Columns(OnceLock<Vec<u32>>);

impl Columns {
    /// How many characters start in `range`.
    pub(crate) fn count(&self, text: &[u8], range: Range<usize>) -> u32 {
        if range.len() <= 2 * STRIDE {
            return characters(&text[range]);
        }
        let totals = self.0.get_or_init(|| {
            let running = text.chunks(STRIDE).scan(0, |total, chunk| {
                *total += characters(chunk);
                Some(*total)
            });
            [0].into_iter().chain(running).collect()
        });
        let before = |at: usize| totals[at / STRIDE] + characters(&text[at - at % STRIDE..at]);
        before(range.end) - before(range.start)
    }
}

/// In UTF-8, every byte starts a character but those of the form `10xxxxxx`.
fn characters(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_and_short_ranges_are_counted_alike() {
        let (text, columns) = ("aé€😀".repeat(STRIDE), Columns::default());
        for (start, end) in [(0, 0), (1, 6), (3, 1000), (10, text.len())] {
            let expected = text[start..end].chars().count() as u32;
            assert_eq!(columns.count(text.as_bytes(), start..end), expected);
        }
    }
}
