//! Where the lines of a text start.
//!
//! Counting line breaks is several times quicker than listing them. So a text is counted block by
//! block, and only the blocks that are asked about are listed.

use std::ops::Range;
use std::sync::OnceLock;

const BLOCK_SIZE: usize = 64 << 10;

#[derive(Debug)]
pub(crate) struct Lines {
    blocks: Vec<Block>,
}

#[derive(Debug)]
struct Block {
    earlier_breaks: u32,
    /// The offset of each line break's last byte.
    breaks: OnceLock<Vec<u32>>,
}

impl Lines {
    pub(crate) fn of(text: &[u8]) -> Self {
        let mut breaks = 0;
        let blocks = (0..=text.len() / BLOCK_SIZE).map(|index| {
            let block = Block { earlier_breaks: breaks, breaks: OnceLock::new() };
            let range = range_of(index, text);
            let feeds = memchr::memchr_iter(b'\n', &text[range.clone()]).count();
            let returns = memchr::memchr_iter(b'\r', &text[range.clone()]);
            breaks +=
                (feeds + returns.filter(|at| ends_line(text, range.start + at)).count()) as u32;
            block
        });
        Self { blocks: blocks.collect() }
    }

    /// How many lines end before the byte at `offset`.
    pub(crate) fn before(&self, text: &[u8], offset: u32) -> u32 {
        let index = (offset as usize / BLOCK_SIZE).min(self.blocks.len() - 1);
        self.blocks[index].earlier_breaks
            + self.breaks(index, text).partition_point(|&at| at < offset) as u32
    }

    /// The offset after this many lines, or the text's length if it has fewer.
    pub(crate) fn after(&self, text: &[u8], count: u32) -> usize {
        let Some(last) = count.checked_sub(1) else { return 0 };
        let index = self.blocks.partition_point(|block| block.earlier_breaks <= last) - 1;
        let found =
            self.breaks(index, text).get((last - self.blocks[index].earlier_breaks) as usize);
        found.map_or(text.len(), |&at| at as usize + 1)
    }

    fn breaks(&self, index: usize, text: &[u8]) -> &[u32] {
        self.blocks[index].breaks.get_or_init(|| {
            let range = range_of(index, text);
            let found =
                memchr::memchr2_iter(b'\n', b'\r', &text[range.clone()]).map(|at| range.start + at);
            found.filter(|&at| ends_line(text, at)).map(|at| at as u32).collect()
        })
    }
}

fn range_of(block: usize, text: &[u8]) -> Range<usize> {
    block * BLOCK_SIZE..text.len().min((block + 1) * BLOCK_SIZE)
}

/// Of a line feed or a carriage return: whether it is the last byte of its line.
fn ends_line(text: &[u8], at: usize) -> bool {
    !text[at..].starts_with(b"\r\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_are_counted_once_across_blocks() {
        let text =
            format!("{}\r\nb\n{}\rc", "a".repeat(BLOCK_SIZE - 1), "b".repeat(2 * BLOCK_SIZE));
        let (text, lines) = (text.as_bytes(), Lines::of(text.as_bytes()));
        let starts = [0, BLOCK_SIZE + 1, BLOCK_SIZE + 3, 3 * BLOCK_SIZE + 4];
        for (count, start) in (0..).zip(starts) {
            assert_eq!(
                (lines.after(text, count), lines.before(text, start as u32)),
                (start, count)
            );
        }
        assert_eq!(lines.after(text, 4), text.len());
    }
}
