//! The modes from "initial" to "after head".
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode>

use super::open_elements::OpenElement;
use super::{Mode, TreeBuilder, TreeSink};
use crate::html::name::Element::{self, *};
use crate::html::token::Tag;

/// Whether "in head" has a rule for this start tag that the later modes borrow.
pub(super) fn belongs_in_head(element: Element) -> bool {
    matches!(
        element,
        Base | Basefont | Bgsound | Link | Meta | Noframes | Script | Style | Template | Title
    )
}

impl<S: TreeSink> TreeBuilder<'_, S> {
    pub(super) fn start_before_body(&mut self, tag: &Tag<'_>) {
        match (self.state.page.mode, tag.element()) {
            (Mode::Initial | Mode::BeforeHtml, Html) => {
                self.insert_and_enter(tag, Mode::BeforeHead)
            }
            (_, Html) => self.start_in_body(tag),
            (Mode::BeforeHead, Head) => self.insert_head(tag),
            (Mode::InHead, Head) => self.follow_ignored_start(),
            (Mode::InHeadNoscript | Mode::AfterHead, Head) | (Mode::InHeadNoscript, Noscript) => {}
            (Mode::InHead, Noscript) => self.insert_and_enter(tag, Mode::InHeadNoscript),
            (Mode::InHead, element) if belongs_in_head(element) => self.start_in_head(tag),
            (Mode::InHeadNoscript, Basefont | Bgsound | Link | Meta | Noframes | Style) => {
                self.start_in_head(tag)
            }
            (Mode::AfterHead, element) if belongs_in_head(element) => {
                self.start_in_closed_head(tag)
            }
            (Mode::AfterHead, Body) => {
                self.state.page.frameset_ok = false;
                self.insert_and_enter(tag, Mode::InBody);
            }
            (Mode::AfterHead, Frameset) => self.insert_and_enter(tag, Mode::InFrameset),
            _ => {
                self.imply_next_mode();
                self.start_in_mode(tag);
            }
        }
    }

    pub(super) fn end_before_body(&mut self, tag: &Tag<'_>) {
        match (self.state.page.mode, tag.element()) {
            (Mode::InHead, Head) | (Mode::InHeadNoscript, Noscript) => self.imply_next_mode(),
            (Mode::InHeadNoscript, Head | Body | Html) | (Mode::AfterHead, Head) => {}
            (Mode::Initial, _) | (_, Head | Body | Html | Br) => {
                self.imply_next_mode();
                self.end_in_mode(tag);
            }
            _ => {}
        }
    }

    /// What each of these modes does for "anything else".
    pub(super) fn imply_next_mode(&mut self) {
        match self.state.page.mode {
            Mode::Initial => self.state.page.mode = Mode::BeforeHtml,
            Mode::BeforeHtml => self.insert_and_enter(&Tag::implied(Html), Mode::BeforeHead),
            Mode::BeforeHead => self.insert_head(&Tag::implied(Head)),
            Mode::InHeadNoscript => {
                self.pop();
                self.state.page.mode = Mode::InHead;
            }
            Mode::InHead => {
                // The sink's element stays open, since a later tag may go back into it.
                self.state.open.pop();
                self.state.page.mode = Mode::AfterHead;
            }
            _ => self.insert_and_enter(&Tag::implied(Body), Mode::InBody),
        }
    }

    fn insert_head(&mut self, tag: &Tag<'_>) {
        self.insert_and_enter(tag, Mode::InHead);
        self.state.page.head_element = Some(self.state.open.current().handle);
    }

    /// For the tags that [`belongs_in_head`] names.
    pub(super) fn start_in_head(&mut self, tag: &Tag<'_>) {
        match tag.element() {
            Noframes | Script | Style | Title => self.insert_text_element(tag),
            Template => self.start_template(tag),
            Meta => {
                self.insert_void(tag);
                if self.sink.is_transparent(tag) {
                    self.state.page.skipped_newline = Some(tag.end);
                }
            }
            _ => self.insert_void(tag),
        }
    }

    fn start_in_closed_head(&mut self, tag: &Tag<'_>) {
        let Some(head) = self.state.page.head_element else { return };
        let index = self.state.open.len();
        self.state.open.push(OpenElement::html(Head.into(), head));
        self.start_in_head(tag);
        let old_len = self.state.open.len();
        self.lift(index);
        self.state.lifted.pop();
        self.lower(old_len);
    }
}
