//! Chunks in, tags out.

use std::io::{self, Write};

use super::{PIECE, TinyWrites};
use crate::extraction::Extraction;
use crate::limits::{Limit, Refusal};
use crate::window::Window;
use crate::worker::Worker;

/// So much of a piece is copied behind the held bytes. It is enough to finish most tokens.
const BRIDGE: usize = 256;

/// Finds the tags of a page that is written to it in chunks. It holds only the unfinished token
/// and what it has captured, so the page may be of any size.
///
/// A write fails only if the page is refused, with the [`Refusal`] inside the [`io::Error`].
///
/// ```
/// use std::io::Write;
/// use metasplice::{Engine, Hints};
///
/// let mut engine = Engine::default();
/// let mut extractor = engine.extractor(Hints::default());
/// extractor.write_all(b"<p itemscope itemtype=Book><b itempr")?;
/// extractor.write_all(b"op=name>Emma</b>")?;
///
/// let values: Vec<_> = extractor.finish()?.tags().map(|tag| tag.value()).collect();
/// assert_eq!(values, ["Emma"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the tags come from `finish`"]
pub struct Extractor<'e> {
    worker: &'e mut Worker,
    /// The offset of the first byte that the engine holds.
    start: u64,
    tiny_writes: TinyWrites,
    status: Result<(), Limit>,
}

impl<'e> Extractor<'e> {
    pub(crate) fn new(worker: &'e mut Worker) -> Self {
        Self { worker, start: 0, tiny_writes: TinyWrites::default(), status: Ok(()) }
    }

    /// Ends the page.
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits), now or in an earlier write.
    pub fn finish(self) -> Result<Extraction<'e>, Refusal> {
        let Worker { pipeline, held, options, .. } = self.worker;
        let rest = Window { bytes: held, start: self.start, is_last: true };
        let ended = self
            .status
            .and_then(|()| pipeline.scanner.read(rest))
            .and_then(|()| pipeline.convert(rest, options));
        ended.map_err(|limit| options.limits.refusal(limit))?;
        Ok(pipeline.extraction(options))
    }

    /// Reads the piece where it lies, as soon as the token that was held is finished.
    fn read(&mut self, piece: &[u8]) -> Result<(), Limit> {
        if !self.tiny_writes.is_due(piece) {
            self.worker.hold(piece);
            return Ok(());
        }
        let piece_start = self.start + self.worker.held.len() as u64;
        let (bridge, rest) = piece.split_at(piece.len().min(BRIDGE));
        self.read_held(bridge)?;
        if rest.is_empty() {
            return Ok(());
        }
        if self.start < piece_start {
            return self.read_held(rest);
        }
        let window = Window { bytes: piece, start: piece_start, is_last: false };
        self.start = self.worker.pipeline.scanner.read_and_release(window)?;
        self.worker.held.clear();
        self.worker.hold(window.from(self.start));
        self.worker.check_held_bytes()
    }

    fn read_held(&mut self, more: &[u8]) -> Result<(), Limit> {
        let worker = &mut *self.worker;
        worker.hold(more);
        let window = Window { bytes: &worker.held, start: self.start, is_last: false };
        self.start = worker.pipeline.scanner.read_and_release(window)?;
        let done = window.index(self.start);
        worker.held.drain(..done);
        worker.check_held_bytes()
    }
}

impl Write for Extractor<'_> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        self.status =
            self.status.and_then(|()| chunk.chunks(PIECE).try_for_each(|piece| self.read(piece)));
        self.status.map_err(|limit| io::Error::other(self.worker.options.limits.refusal(limit)))?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
