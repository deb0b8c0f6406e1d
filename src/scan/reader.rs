//! Tokenizer, tree construction and capture, joined and kept within the limits.

use super::survey::{LastRootTag, Survey};
use crate::capture::{Capture, Flag, Outline, Recorder, Wanted};
use crate::html::{Head, Tokenizer, TreeBuilder, TreeState, Unclosed};
use crate::limits::{Limit, Limits};
use crate::options::{Family, Options};
use crate::vector::{Cpu, Task, Vector};
use crate::window::Window;

/// The limits are checked after this many bytes.
const SLICE: u64 = 8 << 10;
/// Past the last hit, the reader looks for a chance to stop after this many bytes.
const STRIDE: u64 = 256;

/// Reads HTML in an encoding that keeps ASCII as it is.
pub(super) struct Reader {
    cpu: Cpu,
    limits: Limits,
    wanted: Wanted,
    /// The offset of the first token.
    start: u64,
    is_xhtml: bool,
    tokenizer: Tokenizer,
    tree: TreeState,
    capture: Capture,
}

impl Reader {
    pub fn new(options: &Options, cpu: Cpu) -> Self {
        Self {
            cpu,
            limits: options.limits,
            wanted: wanted(options),
            start: 0,
            is_xhtml: false,
            tokenizer: Tokenizer::default(),
            tree: TreeState::default(),
            capture: Capture::default(),
        }
    }

    pub fn begin(&mut self, start: u64, is_xhtml: bool) {
        (self.start, self.is_xhtml) = (start, is_xhtml);
        // In chunks there is no telling whether an `itemref` will come.
        self.wanted.ids = self.wanted.microdata;
        self.tokenizer = Tokenizer::starting_at(start);
        self.tree.reset(start, is_xhtml, &self.limits);
        self.capture.with_dependent_mut(|arena, outline| outline.reset(arena));
    }

    /// The first byte that is still needed.
    pub fn offset(&self) -> u64 {
        self.tokenizer.offset()
    }

    pub fn head(&self) -> &Head {
        self.tree.head()
    }

    pub fn outline(&self) -> &Outline<'_> {
        self.capture.borrow_dependent()
    }

    pub fn unclosed(&self) -> Option<Unclosed> {
        self.tokenizer.unclosed()
    }

    pub fn held_bytes(&self) -> usize {
        self.outline().held_bytes().saturating_add(self.tree.held_bytes())
    }

    /// Reads all that the window completes.
    pub fn read(&mut self, window: Window<'_>) -> Result<(), Limit> {
        self.read_until(window, u64::MAX).map(drop)
    }

    /// Reads a whole page, but only as far as its tags and warnings depend on it.
    pub fn skim(&mut self, page: Window<'_>) -> Result<(), Limit> {
        let Some(last_hit) = self.cpu.run(Survey { page: page.bytes, wanted: self.wanted }) else {
            return Ok(());
        };
        // Few pages have an `itemref`, so ids are captured only in a second try.
        self.wanted.ids = false;
        let mut has_more = self.read_to_rest(page, page.offset(last_hit))?;
        if has_more && self.wanted.microdata && self.ask(|tree, sink| tree.has_marked_root(sink)) {
            let offset = self.offset();
            if let Some(root_tag) = self.cpu.run(LastRootTag(page.from(offset))) {
                has_more = self.read_to_rest(page, offset + root_tag as u64)?;
            }
        }
        if self.outline().has_itemref() {
            self.begin(self.start, self.is_xhtml);
            return self.read(page);
        }
        if has_more && self.wanted.base && self.outline().has(Flag::ITEM) {
            return self.read(page);
        }
        Ok(())
    }

    /// Reads past `hit` and on until nothing is left open that matters.
    fn read_to_rest(&mut self, page: Window<'_>, hit: u64) -> Result<bool, Limit> {
        let mut until = hit + 1;
        while self.read_until(page, until)? {
            let offset = self.offset();
            if self.tokenizer.is_in_data_state()
                && self.ask(|tree, sink| tree.is_at_rest(offset, sink))
            {
                return Ok(true);
            }
            // Asking takes time in proportion to what is open.
            until = offset + STRIDE.max(self.tree.len() as u64 * 4);
        }
        Ok(false)
    }

    /// Returns whether the window has more to read.
    fn read_until(&mut self, window: Window<'_>, until: u64) -> Result<bool, Limit> {
        while self.offset() < until {
            let until = until.min(self.offset() + SLICE);
            self.tree.allow_work(until, &self.limits);
            let has_more = self.capture.with_dependent_mut(|arena, outline| {
                let sink = Recorder { arena, outline, wanted: self.wanted };
                let builder = TreeBuilder { state: &mut self.tree, sink };
                self.cpu.run(Tokenize { tokenizer: &mut self.tokenizer, window, until, builder })
            });
            let is_full = self.held_bytes() > self.limits.max_held_bytes.min(usize::MAX - 1);
            if let Some(limit) = self.tree.exceeded().or(is_full.then_some(Limit::HeldBytes)) {
                return Err(limit);
            }
            if !has_more {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn ask(&mut self, question: impl FnOnce(&TreeState, &Recorder<'_, '_>) -> bool) -> bool {
        self.capture.with_dependent_mut(|arena, outline| {
            question(&self.tree, &Recorder { arena, outline, wanted: self.wanted })
        })
    }
}

pub(crate) fn wanted(options: &Options) -> Wanted {
    Wanted {
        microdata: options.converts(Family::Microdata),
        json_ld: options.converts(Family::JsonLd),
        ids: false,
        base: options.resolves_urls(),
        max_held_bytes: options.limits.max_held_bytes,
        max_json_bytes: options.limits.max_json_bytes,
    }
}

struct Tokenize<'a, 'arena> {
    tokenizer: &'a mut Tokenizer,
    window: Window<'a>,
    until: u64,
    builder: TreeBuilder<'a, Recorder<'a, 'arena>>,
}

impl Task for Tokenize<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(mut self, vector: V) -> bool {
        self.tokenizer.run(vector, self.window, self.until, &mut self.builder)
    }
}
