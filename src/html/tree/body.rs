//! Tags in the "in body" mode.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>

use super::before_body::belongs_in_head;
use super::open_elements::{Boundary, Namespace};
use super::{Mode, TreeBuilder, TreeSink};
use crate::html::name::Element::{self, *};
use crate::html::name::{Category, Name};
use crate::html::reference;
use crate::html::token::{Content, Tag};

pub(super) fn is_hidden_input(tag: &Tag<'_>) -> bool {
    tag.attributes().get("type").is_some_and(|kind| reference::attribute_is(kind, "hidden"))
}

impl<S: TreeSink> TreeBuilder<'_, S> {
    pub(super) fn start_in_body(&mut self, tag: &Tag<'_>) {
        let element = tag.element();
        match element {
            _ if element.is(Category::BLOCK) => self.insert_block(tag),
            _ if element.is(Category::FORMATTING) => self.start_formatting(tag),
            P => self.insert_block(tag),
            H1 | H2 | H3 | H4 | H5 | H6 => {
                self.close_p();
                if self.state.open.current().is(Category::HEADING) {
                    self.pop();
                }
                self.insert(tag);
            }
            Li => self.start_list_item(tag, &[Li]),
            Dd | Dt => self.start_list_item(tag, &[Dd, Dt]),
            Pre | Listing => {
                self.insert_block(tag);
                self.state.page.skipped_newline = Some(tag.end);
                self.forbid_frameset();
            }
            Plaintext => {
                self.insert_block(tag);
                self.state.page.content = Content::Plaintext;
            }
            Form if self.state.page.form.is_some() && !self.is_in_template() => {}
            Form => {
                self.close_p();
                self.insert_form(tag);
            }
            Button => {
                self.close_in_scope(Button);
                self.insert_inline(tag);
                self.forbid_frameset();
            }
            Applet | Marquee | Object => {
                self.insert_inline(tag);
                self.state.formatting.push_marker();
                self.forbid_frameset();
            }
            Table => {
                if !self.state.page.quirks {
                    self.close_p();
                }
                self.insert_and_enter(tag, Mode::InTable);
                self.forbid_frameset();
            }
            Area | Br | Embed | Img | Keygen | Wbr => {
                self.reconstruct_formatting();
                self.insert_void(tag);
                self.forbid_frameset();
            }
            Image => self.start_in_body(&Tag { name: Img.into(), ..*tag }),
            Param | Source | Track => self.insert_void(tag),
            Input | Hr | Select | Option | Optgroup => self.start_around_select(tag),
            Textarea | Xmp | Iframe => {
                match element {
                    Textarea => self.state.page.skipped_newline = Some(tag.end),
                    Xmp => {
                        self.close_p();
                        self.reconstruct_formatting();
                    }
                    _ => {}
                }
                self.insert_text_element(tag);
                self.forbid_frameset();
            }
            Noembed => self.insert_text_element(tag),
            Rb | Rtc | Rp | Rt => {
                if self.state.open.in_scope(&[Ruby], &[]).is_some() {
                    self.close_implied(if matches!(element, Rp | Rt) { Rtc } else { Other });
                }
                self.insert(tag);
            }
            Math | Svg => {
                self.reconstruct_formatting();
                self.insert_foreign(
                    tag,
                    if element == Svg { Namespace::Svg } else { Namespace::MathMl },
                );
            }
            Html | Body => self.repeat_root(tag),
            Frameset => self.replace_body(tag),
            Caption | Col | Colgroup | Frame | Head | Tbody | Td | Tfoot | Th | Thead | Tr => {}
            _ if belongs_in_head(element) => self.start_in_head(tag),
            _ => self.insert_inline(tag),
        }
    }

    #[inline]
    fn insert_block(&mut self, tag: &Tag<'_>) {
        self.close_p();
        self.insert(tag);
    }

    #[inline]
    fn insert_inline(&mut self, tag: &Tag<'_>) {
        self.reconstruct_formatting();
        self.insert(tag);
    }

    fn forbid_frameset(&mut self) {
        self.state.page.frameset_ok = false;
    }

    #[inline]
    fn start_list_item(&mut self, tag: &Tag<'_>, siblings: &[Element]) {
        let sibling = self.state.open.topmost_of(siblings);
        if sibling == self.state.open.nearest(Boundary::ListItemSearch) {
            self.pop_through(sibling);
        }
        self.insert_block(tag);
        self.forbid_frameset();
    }

    pub(super) fn insert_form(&mut self, tag: &Tag<'_>) {
        let serial = self.next_serial();
        self.insert_with_serial(tag, serial);
        if !self.is_in_template() {
            self.state.page.form = Some(serial);
        }
    }

    /// The tags whose rule depends on an open `select`.
    fn start_around_select(&mut self, tag: &Tag<'_>) {
        let select = self.state.open.in_scope(&[Select], &[]);
        match tag.element() {
            Input => {
                self.close(select);
                self.reconstruct_formatting();
                self.insert_void(tag);
                self.state.page.frameset_ok = self.state.page.frameset_ok && is_hidden_input(tag);
            }
            Hr => {
                self.close_p();
                if select.is_some() {
                    self.close_implied(Other);
                }
                self.insert_void(tag);
                self.forbid_frameset();
            }
            Select => {
                if !self.close(select) {
                    self.insert_inline(tag);
                    self.forbid_frameset();
                }
            }
            element => {
                if select.is_some() {
                    self.close_implied(if element == Option { Optgroup } else { Other });
                } else if self.current() == Option {
                    self.pop();
                }
                self.insert_inline(tag);
            }
        }
    }

    fn repeat_root(&mut self, tag: &Tag<'_>) {
        let index = self.state.open.topmost(tag.element());
        if index != 0 && !self.is_in_template() {
            self.sink.add_attributes(self.state.open[index].handle, tag);
            self.state.page.frameset_ok &= tag.element() == Html;
        }
    }

    #[inline]
    pub(super) fn end_in_body(&mut self, tag: &Tag<'_>) {
        let current = self.state.open.current();
        // Most end tags close the current node, and most rules then come down to a pop.
        if current.is_named(tag.name)
            && current.serial == 0
            && !current.is(Category::SCOPE)
            && current.element != Body
        {
            return self.pop();
        }
        self.end_by_rule(tag);
    }

    fn end_by_rule(&mut self, tag: &Tag<'_>) {
        let (element, open) = (tag.element(), &self.state.open);
        match element {
            _ if element.is(Category::FORMATTING) => self.adoption_agency(element),
            _ if element.is(Category::BLOCK) => _ = self.close_in_scope(element),
            Button | Listing | Pre | Select | Dd | Dt => _ = self.close_in_scope(element),
            Li => _ = self.close(open.in_scope(&[Li], &[Ol, Ul])),
            H1 | H2 | H3 | H4 | H5 | H6 => {
                _ = self.close(open.in_scope(&[H1, H2, H3, H4, H5, H6], &[]))
            }
            P => {
                if !self.close_p() {
                    self.insert_void(&Tag::implied(P));
                }
            }
            Br => self.start_in_body(&Tag::implied(Br)),
            Applet | Marquee | Object => {
                if self.close_in_scope(element) {
                    self.state.formatting.clear_to_marker();
                }
            }
            Form => self.end_form(),
            Template => self.end_template(),
            Body | Html => {}
            _ => self.end_any_other(tag.name),
        }
    }

    pub(super) fn end_any_other(&mut self, name: Name) {
        let floor = self.state.open.nearest(Boundary::Special);
        let found = self.state.open.find(name, false, floor, &mut self.state.page.steps);
        self.close(found);
    }

    fn end_form(&mut self) {
        let found = self.state.open.in_scope(&[Form], &[]);
        if self.is_in_template() {
            self.close(found);
        } else if let (Some(serial), Some(index)) = (self.state.page.form.take(), found)
            && self.state.open[index].serial == serial
        {
            self.close_implied(Other);
            self.remove_from_stack(index);
        }
    }
}
