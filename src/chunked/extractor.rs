//! Chunks in, tags out.

use std::io::{self, Write};

use super::PIECE;
use crate::engine::Engine;
use crate::extraction::Extraction;
use crate::limits::{Limit, Refusal};
use crate::window::Window;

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
    engine: &'e mut Engine,
    /// The offset of the first byte that the engine holds.
    start: u64,
    status: Result<(), Limit>,
}

impl<'e> Extractor<'e> {
    pub(crate) fn new(engine: &'e mut Engine) -> Self {
        Self { engine, start: 0, status: Ok(()) }
    }

    /// Ends the page.
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits), now or in an earlier write.
    pub fn finish(self) -> Result<Extraction<'e>, Refusal> {
        let Engine { pipeline, held, options, .. } = self.engine;
        let rest = Window { bytes: held, start: self.start, is_last: true };
        let ended = self
            .status
            .and_then(|()| pipeline.scanner.read(rest))
            .and_then(|()| pipeline.convert(rest, options));
        ended.map_err(|limit| options.limits.refusal(limit))?;
        Ok(pipeline.extraction())
    }

    fn read(&mut self, piece: &[u8]) -> Result<(), Limit> {
        let engine = &mut *self.engine;
        engine.hold(piece);
        let window = Window { bytes: &engine.held, start: self.start, is_last: false };
        engine.pipeline.scanner.read(window)?;
        let done = window.index(engine.pipeline.scanner.release(window));
        engine.held.drain(..done);
        self.start += done as u64;
        engine.check_held_bytes()
    }
}

impl Write for Extractor<'_> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        self.status =
            self.status.and_then(|()| chunk.chunks(PIECE).try_for_each(|piece| self.read(piece)));
        self.status.map_err(|limit| io::Error::other(self.engine.options.limits.refusal(limit)))?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
