//! The list of active formatting elements, and the adoption agency algorithm.
//!
//! These are the only rules that can cost more than the token that causes them, so each walk adds
//! to the page's steps.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements>

use super::open_elements::{Boundary, OpenElement, OpenElements};
use super::{Handle, TreeBuilder, TreeSink};
use crate::html::name::{Category, Element, hash};
use crate::html::reference::attribute_bytes;
use crate::html::token::Tag;

/// Past this many attributes their order counts in a comparison, which bounds its memory.
const SORTED_ATTRIBUTES: usize = 1024;

/// A formatting element or, with `Element::Other`, a marker.
#[derive(Clone, Copy, Default)]
struct Entry {
    element: Element,
    serial: u32,
    /// Its index in the stack of open elements, if the serial there is still its own.
    index: usize,
    /// Equal for equal attributes.
    signature: u64,
    original: Option<Handle>,
}

impl Entry {
    fn is_marker(&self) -> bool {
        self.element == Element::Other
    }

    #[inline]
    fn is_open(&self, open: &OpenElements) -> bool {
        open.get(self.index).is_some_and(|open| open.serial == self.serial)
    }
}

#[derive(Default)]
pub(super) struct ActiveFormatting {
    entries: Vec<Entry>,
    /// Scratch space for signatures: each attribute's name, position and value.
    attributes: Vec<(u64, usize, u64)>,
}

impl ActiveFormatting {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.attributes.clear();
    }

    /// A marker has index 0 and serial 0, like the document, so it counts as open.
    pub fn push_marker(&mut self) {
        self.entries.push(Entry::default());
    }

    pub fn clear_to_marker(&mut self) {
        while self.entries.pop().is_some_and(|entry| !entry.is_marker()) {}
    }

    pub fn has_marked(&self) -> bool {
        self.entries.iter().any(|entry| entry.original.is_some())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The names of the entries after the last marker.
    #[inline]
    pub fn elements(&self) -> impl Iterator<Item = Element> {
        self.entries.iter().rev().take_while(|entry| !entry.is_marker()).map(|entry| entry.element)
    }

    pub fn held_bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    #[inline]
    pub fn needs_reconstruction(&self, open: &OpenElements) -> bool {
        self.entries.last().is_some_and(|last| !last.is_open(open))
    }

    /// Follows the open elements from `from` up as they move down. Returns the steps taken.
    pub fn shift(&mut self, from: usize, down: usize) -> u64 {
        self.entries
            .iter_mut()
            .filter(|entry| entry.index >= from)
            .for_each(|entry| entry.index -= down);
        self.entries.len() as u64
    }

    /// The positions of the entries after the last marker that pass the test, the last first.
    fn search<'a>(
        &'a self,
        steps: &'a mut u64,
        test: impl Fn(&Entry) -> bool + 'a,
    ) -> impl Iterator<Item = usize> + 'a {
        let recent =
            self.entries.iter().enumerate().rev().take_while(|(_, entry)| !entry.is_marker());
        recent
            .inspect(|_| *steps += 1)
            .filter(move |(_, entry)| test(entry))
            .map(|(position, _)| position)
    }

    fn signature(&mut self, tag: &Tag<'_>) -> u64 {
        self.attributes.clear();
        let mut attributes = tag.attributes().map(|(name, value)| {
            (hash(name.iter().map(u8::to_ascii_lowercase)), hash(attribute_bytes(value)))
        });
        let sorted = attributes.by_ref().take(SORTED_ATTRIBUTES).enumerate();
        self.attributes.extend(sorted.map(|(position, (name, value))| (name, position, value)));
        self.attributes.sort_unstable();
        self.attributes.dedup_by_key(|&mut (name, ..)| name);
        let sorted = self.attributes.iter().map(|&(name, _, value)| (name, value));
        sorted.chain(attributes).fold(0, |all, (name, value)| {
            (all.rotate_left(23) ^ name).wrapping_mul(value | 1) ^ value
        })
    }
}

impl<S: TreeSink> TreeBuilder<'_, S> {
    pub(super) fn start_formatting(&mut self, tag: &Tag<'_>) {
        let element = tag.element();
        let mut signature = 0;
        if element == Element::A {
            self.close_link();
            self.reconstruct_formatting();
        } else {
            self.reconstruct_formatting();
            if element == Element::Nobr && self.state.open.in_scope(&[element], &[]).is_some() {
                self.adoption_agency(element);
                self.reconstruct_formatting();
            }
            // The Noah's Ark clause. Links skip it, since each closes the last.
            let list = &mut self.state.formatting;
            signature = list.signature(tag);
            let is_twin = |entry: &Entry| entry.element == element && entry.signature == signature;
            let third_twin = list.search(&mut self.state.page.steps, is_twin).nth(2);
            if let Some(position) = third_twin {
                list.entries.remove(position);
            }
        }
        let serial = self.next_serial();
        self.insert_with_serial(tag, serial);
        let (index, handle) = (self.state.open.top(), self.state.open.current().handle);
        let original = self.sink.is_marked(handle).then_some(handle);
        self.state.formatting.entries.push(Entry { element, serial, index, signature, original });
    }

    #[inline]
    fn find_formatting(&mut self, test: impl Fn(&Entry) -> bool) -> Option<usize> {
        self.state.formatting.search(&mut self.state.page.steps, test).next()
    }

    /// A link ends the one before it.
    #[inline]
    fn close_link(&mut self) {
        let Some(position) = self.find_formatting(|entry| entry.element == Element::A) else {
            return;
        };
        let link = self.state.formatting.entries[position];
        self.adoption_agency(Element::A);
        if let Some(position) = self.find_formatting(|entry| entry.serial == link.serial) {
            self.state.formatting.entries.remove(position);
        }
        if link.is_open(&self.state.open) {
            self.remove_from_stack(link.index);
        }
    }

    /// Reopens the formatting elements that a block's end has closed.
    /// <https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements>
    #[inline]
    pub(super) fn reconstruct_formatting(&mut self) {
        if self.state.formatting.needs_reconstruction(&self.state.open) {
            self.reopen_closed();
        }
    }

    #[cold]
    fn reopen_closed(&mut self) {
        if self.state.exceeded().is_some() {
            return;
        }
        let entries = &self.state.formatting.entries;
        let first = entries
            .iter()
            .rposition(|entry| entry.is_open(&self.state.open))
            .map_or(0, |open| open + 1);
        for position in first..entries.len() {
            self.reopen(position);
        }
    }

    fn reopen(&mut self, position: usize) {
        let Entry { element, original, .. } = self.state.formatting.entries[position];
        let handle = self.sink.open_clone(element, original, self.place());
        self.push_clone(position, handle);
    }

    /// Pushes a clone, which takes over the entry at this position.
    fn push_clone(&mut self, position: usize, handle: Handle) {
        let serial = self.next_serial();
        let entry = &mut self.state.formatting.entries[position];
        (entry.serial, entry.index) = (serial, self.state.open.len());
        let mut clone = OpenElement::html(entry.element.into(), handle);
        clone.serial = serial;
        self.push(clone);
        self.state.page.steps += 8;
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>
    #[inline]
    pub(super) fn adoption_agency(&mut self, subject: Element) {
        let current = *self.state.open.current();
        if current.element == subject {
            match self.position_of(current.serial) {
                None => return self.pop(),
                Some(position) if position + 1 == self.state.formatting.entries.len() => {
                    self.state.formatting.entries.pop();
                    return self.pop();
                }
                _ => {}
            }
        }
        self.mend_misnesting(subject);
    }

    #[inline]
    fn position_of(&mut self, serial: u32) -> Option<usize> {
        let entries = &self.state.formatting.entries;
        let position = entries.iter().rposition(|entry| entry.serial == serial);
        self.state.page.steps += (entries.len() - position.unwrap_or(0)) as u64;
        position
    }

    /// The algorithm's outer loop.
    #[cold]
    fn mend_misnesting(&mut self, subject: Element) {
        for _ in 0..8 {
            let Some(position) = self.find_formatting(|entry| entry.element == subject) else {
                return self.end_any_other(subject.into());
            };
            let (entry, open) = (self.state.formatting.entries[position], &self.state.open);
            if !entry.is_open(open) {
                self.state.formatting.entries.remove(position);
                return;
            }
            if entry.index < open.nearest(Boundary::Scope) || self.state.exceeded().is_some() {
                return;
            }
            let Some(distance) =
                open[entry.index..].iter().position(|open| open.is(Category::SPECIAL))
            else {
                self.state.formatting.entries.remove(position);
                return self.pop_through(entry.index);
            };
            self.adopt(entry, entry.index + distance);
        }
    }

    /// Moves the furthest block out of the formatting element, and a clone of that into the block.
    fn adopt(&mut self, formatting: Entry, block_index: usize) {
        // Of the elements between the two, listed ones among the three nearest the block go on.
        let mut survivors = [None; 3];
        for (distance, index) in (formatting.index + 1..block_index).rev().enumerate() {
            let between = self.state.open[index];
            if !between.is(Category::FORMATTING) || self.state.exceeded().is_some() {
                continue;
            }
            match (self.position_of(between.serial), survivors.get_mut(distance)) {
                (Some(_), Some(survivor)) => *survivor = Some(between.serial),
                (Some(position), None) => _ = self.state.formatting.entries.remove(position),
                (None, _) => {}
            }
        }

        let old_len = self.state.open.len();
        self.lift(formatting.index);
        for _ in formatting.index..block_index {
            if let Some(closed) = self.state.lifted.pop() {
                self.sink.close(closed.handle);
            }
        }
        let mut bookmark = None;
        for serial in survivors.into_iter().rev().flatten() {
            bookmark = self.position_of(serial);
            if let Some(position) = bookmark {
                self.reopen(position);
            }
        }
        if let (Some(mut block), Some(mut position)) =
            (self.state.lifted.pop(), self.position_of(formatting.serial))
        {
            let clone = block.handle;
            block.handle =
                self.sink.adopt(clone, self.place(), formatting.element, formatting.original);
            self.push(block);
            if let Some(bookmark) = bookmark {
                let entries = &mut self.state.formatting.entries;
                let entry = entries.remove(position);
                position = bookmark + usize::from(bookmark < position);
                entries.insert(position, entry);
            }
            self.push_clone(position, clone);
        }
        self.lower(old_len);
    }
}
