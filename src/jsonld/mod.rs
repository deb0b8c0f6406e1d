//! JSON-LD: from the outline's blocks to tags.
//!
//! All blocks are parsed onto one tape before any is flattened, since a reference may point into a
//! later one.

mod flatten;
mod markup;
mod parse;
mod repair;
mod roots;
mod strings;
mod tape;

use std::ops::Range;

use bumpalo::Bump;
use simd_json::Tape;

use crate::capture::{Flag, NodeId, Outline, Walk};
use crate::input::Decoder;
use crate::limits::{Limit, Limits};
use crate::tags::Writer;
use crate::warning::WarningKind;
use flatten::Flattener;
use parse::Parser;
#[cfg(feature = "internals")]
pub(crate) use repair::Repairer;
use tape::Nodes;

/// Memory for converting JSON-LD, reused from page to page.
pub(crate) struct JsonLd {
    parser: Parser,
    flattener: Flattener,
    /// The copies of the blocks that simd-json unescapes, and that the tape's strings borrow.
    copies: Bump,
    tape: Option<Tape<'static>>,
    /// Each block's nodes on the tape, and its script's offset.
    blocks: Vec<(Range<usize>, u64)>,
    text: String,
}

impl JsonLd {
    pub fn new(limits: &Limits) -> Self {
        Self {
            parser: Parser::new(limits.max_json_depth),
            flattener: Flattener::default(),
            copies: Bump::new(),
            tape: None,
            blocks: Vec::new(),
            text: String::new(),
        }
    }

    /// Returns about how many bytes of memory that took.
    pub fn write(
        &mut self,
        outline: &Outline<'_>,
        decoder: &mut Decoder<'_>,
        out: &mut Writer<'_>,
    ) -> Result<usize, Limit> {
        if !outline.has(Flag::BLOCK) {
            return Ok(0);
        }
        let mut tape = self.tape.take().map_or(Tape(Vec::new()), Tape::reset);
        self.blocks.clear();
        let mut walk = Walk::new(outline, Outline::DOCUMENT);
        while let Some(script) = walk.next_node() {
            if !outline[script].is(Flag::BLOCK | Flag::LARGE_BLOCK) {
                continue;
            }
            let (start, offset) = (tape.0.len(), outline.record(script).0);
            let warning = if decode_block(outline, script, decoder, &mut self.text) {
                self.parser.parse(&self.text, &self.copies, &mut tape.0)
            } else {
                Some(WarningKind::JsonTooLarge)
            };
            let undecodable = decoder.take_errors().then_some(WarningKind::UndecodableBytes);
            undecodable.into_iter().chain(warning).for_each(|kind| out.warn(kind, offset));
            self.blocks.push((start..tape.0.len(), offset));
            if size_of_val(&*tape.0) > out.options.limits.max_held_bytes {
                return Err(Limit::HeldBytes);
            }
        }
        self.flattener.write(Nodes(&tape.0), &self.blocks, out)?;
        let cost = size_of_val(&*tape.0).max(self.parser.held_bytes());
        self.tape = Some(tape.reset());

        // `reset` keeps only the newest chunk, and the next such page should find room for all.
        let capacity = self.copies.allocated_bytes();
        self.copies.reset();
        if self.copies.allocated_bytes() < capacity {
            self.copies = Bump::with_capacity(capacity);
        }
        Ok(cost)
    }
}

/// Decodes a script's child text, unless the script is past the limit.
fn decode_block(
    outline: &Outline<'_>,
    script: NodeId,
    decoder: &mut Decoder<'_>,
    text: &mut String,
) -> bool {
    text.clear();
    if outline[script].is(Flag::LARGE_BLOCK) {
        return false;
    }
    let mut walk = Walk::new(outline, script);
    walk.next();
    while let Some(child) = walk.next_node() {
        walk.skip_children(child);
        if outline[child].is(Flag::TEXT) {
            decoder.text(outline.text(child), outline[child].kind, text);
        }
    }
    true
}
