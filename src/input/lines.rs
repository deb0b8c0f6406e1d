//! Lines and columns for warnings.

use memchr::memrchr;

use crate::warning::Position;
use crate::window::Window;

/// Moves through a page, and remembers the positions that it is asked to.
#[derive(Default)]
pub(crate) struct Lines {
    offset: u64,
    line_feeds: u64,
    line_start: u64,
    remembered: Vec<(u64, Position)>,
}

impl Lines {
    pub fn reset(&mut self) {
        self.remembered.clear();
        (self.offset, self.line_feeds, self.line_start) = (0, 0, 0);
    }

    pub fn advance(&mut self, window: Window<'_>, to: u64) {
        let passed = &window.bytes[window.index(self.offset)..window.index(to.max(self.offset))];
        if let Some(last) = memrchr(b'\n', passed) {
            self.line_feeds += count_line_feeds(passed);
            self.line_start = self.offset + last as u64 + 1;
        }
        self.offset += passed.len() as u64;
    }

    /// The position of an offset that is remembered, or is in the window and not yet passed.
    /// `in_source` is that offset before any transcoding.
    pub fn position(&mut self, window: Window<'_>, offset: u64, in_source: u64) -> Position {
        if offset >= self.offset {
            self.advance(window, offset);
            return Position {
                offset: in_source,
                line: self.line_feeds + 1,
                column: self.offset - self.line_start + 1,
            };
        }
        let found = self.remembered.binary_search_by_key(&offset, |&(offset, _)| offset);
        found.map_or(Position { offset: 0, line: 1, column: 1 }, |index| self.remembered[index].1)
    }

    pub fn remember(&mut self, window: Window<'_>, offset: u64, in_source: u64) {
        let position = self.position(window, offset, in_source);
        self.remembered.push((offset, position));
    }

    pub fn remembered(&self) -> usize {
        self.remembered.len()
    }
}

/// Sums in bytes, which the compiler turns into vector code. memchr counts the bits of each mask, which
/// is slower without POPCNT (the `release/extractor` row of the `ratios` bench).
fn count_line_feeds(text: &[u8]) -> u64 {
    let count = |block: &[u8]| block.iter().fold(0u8, |sum, &byte| sum + u8::from(byte == b'\n'));
    let (blocks, rest) = text.as_chunks::<192>();
    blocks.iter().map(|block| u64::from(count(block))).sum::<u64>() + u64::from(count(rest))
}
