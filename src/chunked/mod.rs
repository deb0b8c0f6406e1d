//! Pages that come in chunks.

mod extractor;
mod injector;

pub use extractor::Extractor;
pub use injector::Injector;

use crate::engine::Engine;
use crate::limits::Limit;

/// A larger chunk is taken in pieces, so that it is never held all at once.
const PIECE: usize = 64 << 10;

/// Lets tiny writes to a long page gather, since each reading has a fixed cost (see the
/// `hostile_table` bench).
#[derive(Debug, Default)]
struct Pace {
    written: u64,
    unread: usize,
}

impl Pace {
    const LONG_PAGE: u64 = 64 << 10;
    const WORTH_READING: usize = 64;

    /// Counts a piece, and says whether to read now.
    fn is_due(&mut self, piece: &[u8]) -> bool {
        self.written += piece.len() as u64;
        self.unread += piece.len();
        let is_due = self.written <= Self::LONG_PAGE || self.unread >= Self::WORTH_READING;
        if is_due {
            self.unread = 0;
        }
        is_due
    }
}

impl Engine {
    fn hold(&mut self, piece: &[u8]) {
        // Sizes that are powers of two let the buffer use all that the engine keeps between pages.
        let len = self.held.len() + piece.len();
        self.held.reserve_exact(len.checked_next_power_of_two().unwrap_or(len) - self.held.len());
        self.held.extend_from_slice(piece);
    }

    fn check_held_bytes(&self) -> Result<(), Limit> {
        let held = self.held.len().saturating_add(self.pipeline.scanner.held_bytes());
        if held > self.options.limits.max_held_bytes { Err(Limit::HeldBytes) } else { Ok(()) }
    }
}
