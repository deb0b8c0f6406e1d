//! Asks the engine which payloads are pages.

use super::coding::{DecodeError, Document};
use super::payload::Payload;
use crate::engine::Engine;
use crate::hints::Hints;

/// Enough to tell a document's format.
const START_LEN: usize = 4096;

/// Whether the engine would convert a document that starts with these bytes.
pub fn may_be_html(engine: &mut Engine, start: &[u8], hints: Hints<'_>) -> bool {
    let start = &start[..start.len().min(START_LEN)];
    engine.extract_with(start, hints).ok().is_none_or(|page| page.is_html())
}

impl<'a> Payload<'a> {
    /// The document, within the engine's limit, unless it is clear that it is no page.
    pub fn page(
        &self,
        engine: &mut Engine,
        hints: Hints<'_>,
    ) -> Option<Result<Document<'a>, DecodeError>> {
        // Asking first spares images and the like their decoding.
        if !may_be_html(engine, b"", hints) {
            return None;
        }
        let document = self.decoded(engine.options().limits.max_held_bytes);
        // A video with no content type is no page, so its size is no fault.
        (document.is_ok() || may_be_html(engine, self.start(), hints)).then_some(document)
    }
}
