//! Tokenizer, tree construction and capture, joined and kept within the limits.

use super::survey::{LONGEST_WORD, LastRootTag, Survey};
use crate::capture::{Capture, Flag, Outline, Recorder, Wanted};
use crate::html::{Head, Notes, Shortcut, TokenSink, Tokenizer, TreeBuilder, TreeState, Unclosed};
use crate::limits::{Limit, Limits};
use crate::options::{Family, Options};
use crate::vector::{Cpu, Task, Vector};
use crate::window::Window;

/// The limits are checked after this many bytes.
const SLICE: u64 = 32 << 10;
/// Past the last hit, the reader looks for a chance to stop after this many bytes.
const STRIDE: u64 = 512;

/// Reads HTML in an encoding that keeps ASCII as it is.
pub(super) struct Reader {
    cpu: Cpu,
    limits: Limits,
    wanted: Wanted,
    /// The offset of the first token.
    start: u64,
    is_xhtml: bool,
    /// Whether to take shortcuts. Tests turn them off to compare.
    has_shortcuts: bool,
    /// The offset from which reading may stop, once nothing is open that matters. `None` at rest.
    goal: Option<u64>,
    /// Asking whether that is so takes time in proportion to what is open, so it waits until here.
    next_question: u64,
    /// Up to here, the word search has found nothing after the reader's offset.
    surveyed: u64,
    tokenizer: Tokenizer,
    notes: Notes,
    tree: TreeState,
    capture: Capture,
}

impl Reader {
    pub fn new(options: &Options, cpu: Cpu, has_shortcuts: bool) -> Self {
        Self {
            cpu,
            limits: options.limits,
            wanted: wanted(options),
            start: 0,
            is_xhtml: false,
            has_shortcuts,
            goal: None,
            next_question: 0,
            surveyed: 0,
            tokenizer: Tokenizer::default(),
            notes: Notes::default(),
            tree: TreeState::default(),
            capture: Capture::default(),
        }
    }

    pub fn begin(&mut self, start: u64, is_xhtml: bool) {
        (self.start, self.is_xhtml) = (start, is_xhtml);
        (self.goal, self.next_question, self.surveyed, self.wanted.ids) = (None, 0, 0, false);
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

    /// Reads all that the window completes, so that the bytes before it may go.
    pub fn read(&mut self, window: Window<'_>) -> Result<(), Limit> {
        // There is no telling whether an `itemref` will come, and no going back.
        self.wanted.ids = self.wanted.microdata;
        self.read_until(window, u64::MAX).map(drop)
    }

    /// Reads only as far as the tags and warnings depend on the page so far. Each window must start
    /// where the page does.
    pub fn skim(&mut self, page: Window<'_>) -> Result<(), Limit> {
        if self.wanted.ids || !self.has_shortcuts {
            return self.read(page);
        }
        if !page.is_last && self.offset() == self.start {
            // The head is wanted at once, whatever follows.
            self.goal = Some(0);
        }
        if self.read_to_rest(page)? {
            self.goal = self.survey(page);
            self.read_to_rest(page)?;
        }
        if page.is_last && self.goal.is_none() && self.outline().has(Flag::ITEM) {
            self.goal = self.last_tag_for_items(page);
            self.read_to_rest(page)?;
        }
        if self.outline().has_itemref() {
            // Few pages have one, so ids are captured only in this second try.
            self.begin(self.start, self.is_xhtml);
            return self.read(page);
        }
        Ok(())
    }

    /// The offset just past the start of the last thing that matters in the unread bytes.
    fn survey(&mut self, page: Window<'_>) -> Option<u64> {
        let unseen = std::mem::replace(&mut self.surveyed, page.end())
            .saturating_sub(LONGEST_WORD as u64)
            .max(self.offset());
        let start = if page.is_last { self.offset() } else { unseen };
        let hit = self.cpu.run(Survey {
            bytes: page.from(start),
            wanted: self.wanted,
            follows_item: self.outline().has(Flag::ITEM),
            is_last: page.is_last,
            seen: (unseen - start) as usize,
        });
        hit.map(|hit| start + hit as u64 + 1)
    }

    /// Items also depend on two tags that have none of the words: `<base>`, and a repeated `<html>`
    /// or `<body>`.
    fn last_tag_for_items(&mut self, page: Window<'_>) -> Option<u64> {
        if self.wanted.base {
            return Some(page.end());
        }
        let rest =
            self.ask(|tree, sink| tree.has_marked_root(sink)).then(|| page.from(self.offset()))?;
        self.cpu.run(LastRootTag(rest)).map(|at| self.offset() + at as u64 + 1)
    }

    /// Reads to the goal and on until nothing is open that matters. Returns whether it got there.
    fn read_to_rest(&mut self, page: Window<'_>) -> Result<bool, Limit> {
        while let Some(goal) = self.goal {
            if !self.read_until(page, goal.max(self.next_question))? {
                return Ok(false);
            }
            let offset = self.offset();
            let is_at_rest = self.tokenizer.is_in_data_state()
                && self.ask(|tree, sink| tree.is_at_rest(offset, sink));
            self.next_question = offset + STRIDE.max(self.tree.len() as u64 * 4);
            self.goal = (!is_at_rest).then_some(offset);
        }
        Ok(true)
    }

    /// Returns whether the window has more to read.
    fn read_until(&mut self, window: Window<'_>, until: u64) -> Result<bool, Limit> {
        while self.offset() < until {
            let until = until.min(self.offset() + SLICE);
            self.tree.allow_work(until, &self.limits);
            let has_more = self.capture.with_dependent_mut(|arena, outline| {
                let sink = Recorder { arena, outline, wanted: self.wanted };
                let builder = TreeBuilder { state: &mut self.tree, sink };
                let mut sink = Shortcut::new(builder, window, &mut self.notes, self.has_shortcuts);
                let has_more = self.cpu.run(Tokenize {
                    tokenizer: &mut self.tokenizer,
                    window,
                    until,
                    sink: &mut sink,
                });
                sink.replay();
                has_more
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

struct Tokenize<'a, S> {
    tokenizer: &'a mut Tokenizer,
    window: Window<'a>,
    until: u64,
    sink: &'a mut S,
}

impl<S: TokenSink> Task for Tokenize<'_, S> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> bool {
        self.tokenizer.run(vector, self.window, self.until, self.sink)
    }
}
