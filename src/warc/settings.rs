//! What the reader of a crawl holds, and in which units it works.

/// How a crawl is read.
#[derive(Clone, Copy)]
pub struct Settings {
    /// A record with room for a payload of this many bytes is held in memory.
    pub max_payload: usize,
    /// Whether the records will be written again. If so they keep their compressed bytes, and what
    /// is too large to hold goes to a temporary file. Otherwise that is skipped.
    pub is_for_copying: bool,
    pub sizes: Sizes,
}

/// The units of work. They change the speed and the memory, never the bytes.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// Compressed bytes after which a segment ends at the next member.
    pub segment: usize,
    /// Uncompressed bytes in a block, as a rule.
    pub block: usize,
}

impl Sizes {
    /// Most segments of pages fit a block, so few buffers must grow (`cargo bench --bench warc`).
    pub const USUAL: Self = Self { segment: 64 << 10, block: 1 << 20 };

    pub(super) fn max_segment(self) -> usize {
        self.segment * 32
    }

    pub(super) fn max_guess(self) -> usize {
        self.block * 8
    }

    /// What is read ahead beyond this goes to a temporary file.
    pub(super) fn max_ahead(self) -> usize {
        self.block * 32
    }
}
