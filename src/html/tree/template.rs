//! `<template>`, and the "in template" mode.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate>

use super::before_body::belongs_in_head;
use super::{Mode, TreeBuilder, TreeSink};
use crate::html::name::Element::*;
use crate::html::token::Tag;

impl<S: TreeSink> TreeBuilder<'_, S> {
    pub(super) fn start_template(&mut self, tag: &Tag<'_>) {
        self.insert_and_enter(tag, Mode::InTemplate);
        self.state.template_modes.push(Mode::InTemplate);
        self.state.formatting.push_marker();
        self.state.page.frameset_ok = false;
    }

    pub(super) fn end_template(&mut self) {
        if self.state.template_modes.pop().is_some() {
            self.pop_through(self.state.open.topmost(Template));
            self.state.formatting.clear_to_marker();
            self.reset_mode();
        } else if self.state.page.mode == Mode::Initial {
            self.imply_next_mode();
        }
    }

    pub(super) fn start_in_template(&mut self, tag: &Tag<'_>) {
        let mode = match tag.element() {
            element if belongs_in_head(element) => return self.start_in_head(tag),
            Caption | Colgroup | Tbody | Tfoot | Thead => Mode::InTable,
            Col => Mode::InColumnGroup,
            Tr => Mode::InTableBody,
            Td | Th => Mode::InRow,
            _ => Mode::InBody,
        };
        if let Some(current) = self.state.template_modes.last_mut() {
            *current = mode;
        }
        self.state.page.mode = mode;
        self.start_in_mode(tag);
    }
}
