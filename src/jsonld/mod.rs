//! Reads JSON-LD from the outline's blocks.
//!
//! All blocks are parsed onto one tape before any is read, since a reference may point into a later
//! one.

mod definitions;
mod markup;
mod parse;
mod repair;
mod roots;
mod strings;
mod tape;

use std::ops::Range;

use bumpalo::Bump;
use simd_json::Tape;

use crate::capture::{Flag, Outline, Walk};
use crate::limits::{Limit, Limits};
use crate::page::Page;
use crate::warning::WarningKind;
use definitions::Definitions;
use parse::Parser;
#[cfg(feature = "internals")]
pub(crate) use repair::Repairer;
pub(crate) use roots::Root;
use roots::Roots;
use strings::Strings;
pub(crate) use tape::{Nodes, holds_content};

/// Memory for reading JSON-LD, reused from page to page.
pub(crate) struct JsonLd {
    parser: Parser,
    /// The copies of the blocks that simd-json unescapes, and that the tape's strings borrow.
    copies: Bump,
    tape: Option<Tape<'static>>,
    blocks: Vec<Block>,
    text: String,
    roots: Roots,
    definitions: Definitions,
    strings: Strings,
}

/// A script that has been parsed.
pub(crate) struct Block {
    /// Its place on the tape.
    pub nodes: Range<usize>,
    pub offset: u64,
}

/// A page's blocks, parsed.
pub(crate) struct Blocks<'a> {
    pub nodes: Nodes<'a>,
    pub list: &'a [Block],
    pub strings: &'a mut Strings,
    roots: &'a mut Roots,
    definitions: &'a mut Definitions,
}

impl<'a> Blocks<'a> {
    /// The next root, in document order.
    pub fn next_root(&mut self) -> Option<Root<'a>> {
        self.roots.next(self.nodes, self.list)
    }

    /// The first object on the page that has this `@id` and properties.
    pub fn definition(&mut self, id: &str) -> Option<usize> {
        self.definitions.get(self.nodes, id)
    }
}

impl JsonLd {
    pub fn new(limits: &Limits, strips_markup: bool) -> Self {
        Self {
            parser: Parser::new(limits.max_json_depth),
            copies: Bump::new(),
            tape: None,
            blocks: Vec::new(),
            text: String::new(),
            roots: Roots::default(),
            definitions: Definitions::default(),
            strings: Strings::new(strips_markup),
        }
    }

    /// Parses the page's blocks and lends them to `read`. Returns about how many bytes of memory
    /// that took.
    pub fn read(
        &mut self,
        page: &mut Page<'_>,
        read: impl FnOnce(&mut Blocks<'_>, &mut Page<'_>) -> Result<(), Limit>,
    ) -> Result<usize, Limit> {
        let outline = page.outline;
        let mut tape = self.tape.take().map_or(Tape(Vec::new()), Tape::reset);
        self.blocks.clear();
        let mut walk = Walk::new(outline, Outline::DOCUMENT);
        while let Some(script) = walk.next_node() {
            if !outline[script].is(Flag::BLOCK | Flag::LARGE_BLOCK) {
                continue;
            }
            let (start, offset) = (tape.0.len(), outline.record(script).0);
            let warning = if outline[script].is(Flag::LARGE_BLOCK) {
                Some(WarningKind::JsonTooLarge)
            } else {
                self.text.clear();
                page.child_text(script, &mut self.text);
                self.parser.parse(&self.text, &self.copies, &mut tape.0)
            };
            page.report_errors(offset);
            warning.into_iter().for_each(|kind| page.ledger.warn(kind, offset));
            self.blocks.push(Block { nodes: start..tape.0.len(), offset });
            if size_of_val(&*tape.0) > page.limits.max_held_bytes {
                return Err(Limit::HeldBytes);
            }
        }
        let Self { blocks: list, roots, definitions, strings, .. } = self;
        roots.begin();
        definitions.begin();
        read(&mut Blocks { nodes: Nodes(&tape.0), list, strings, roots, definitions }, page)?;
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
