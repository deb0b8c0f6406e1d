//! Pages that come in chunks.

mod extractor;
mod injector;

pub use extractor::Extractor;
pub use injector::Injector;

use crate::engine::Engine;
use crate::limits::Limit;
use crate::window::Window;

/// A larger chunk is taken in pieces, so that it is never held all at once.
const PIECE: usize = 64 << 10;

impl Engine {
    /// Holds a piece and reads on. `start` is the offset of the first byte that is held.
    fn read_piece(&mut self, piece: &[u8], start: u64) -> Result<(), Limit> {
        self.held.extend_from_slice(piece);
        self.pipeline.scanner.read(Window { bytes: &self.held, start, is_last: false })
    }

    fn check_held_bytes(&self) -> Result<(), Limit> {
        let held = self.held.len().saturating_add(self.pipeline.scanner.held_bytes());
        if held > self.options.limits.max_held_bytes { Err(Limit::HeldBytes) } else { Ok(()) }
    }

    fn end_page(&mut self, start: u64) -> Result<(), Limit> {
        let rest = Window { bytes: &self.held, start, is_last: true };
        self.pipeline.scanner.read(rest)?;
        self.pipeline.convert(rest, &self.options)
    }
}
