//! The frameset modes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inframeset>

use super::{Mode, TreeBuilder, TreeSink};
use crate::html::name::Element::*;
use crate::html::token::Tag;

impl<S: TreeSink> TreeBuilder<'_, S> {
    /// A `<frameset>` in a body that shows nothing yet takes its place.
    pub(super) fn replace_body(&mut self, frameset: &Tag<'_>) {
        let body = self.state.open.topmost(Body);
        if body != 0 && self.state.page.frameset_ok {
            self.sink.remove(self.state.open[body].handle);
            self.pop_through(body);
            self.insert_and_enter(frameset, Mode::InFrameset);
        }
    }

    pub(super) fn start_in_frameset_modes(&mut self, tag: &Tag<'_>) {
        match (self.state.page.mode, tag.element()) {
            (_, Html | Noframes) => self.start_in_body(tag),
            (Mode::InFrameset, Frameset) => self.insert(tag),
            (Mode::InFrameset, Frame) => self.insert_void(tag),
            _ => {}
        }
    }

    pub(super) fn end_in_frameset_modes(&mut self, tag: &Tag<'_>) {
        match (self.state.page.mode, tag.element()) {
            (Mode::InFrameset, Frameset) => {
                self.pop();
                if self.current() != Frameset {
                    self.state.page.mode = Mode::AfterFrameset;
                }
            }
            (Mode::AfterFrameset, Html) => self.state.page.mode = Mode::AfterAfterFrameset,
            _ => {}
        }
    }
}
