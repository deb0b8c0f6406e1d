//! Tags in the table modes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable>

use super::body::is_hidden_input;
use super::{Mode, TreeBuilder, TreeSink};
use crate::html::name::Element::{self, *};
use crate::html::token::Tag;

const SECTIONS: &[Element] = &[Tbody, Tfoot, Thead];

fn is_table_part(element: Element) -> bool {
    matches!(element, Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr)
}

impl<S: TreeSink> TreeBuilder<'_, S> {
    pub(super) fn start_in_table_modes(&mut self, tag: &Tag<'_>) {
        let element = tag.element();
        match (self.state.page.mode, element) {
            (Mode::InCell | Mode::InCaption, _) if !is_table_part(element) => {
                self.start_in_body(tag)
            }
            (Mode::InRow, Td | Th) => {
                self.clear_back_to(&[Tr]);
                self.insert_and_enter(tag, Mode::InCell);
                self.state.formatting.push_marker();
            }
            (Mode::InTableBody, Tr) => {
                self.clear_back_to(SECTIONS);
                self.insert_and_enter(tag, Mode::InRow);
            }
            (Mode::InTableBody, Td | Th) => self.imply_and_start(Tr, tag),
            (Mode::InColumnGroup, Col) => self.insert_void(tag),
            (Mode::InColumnGroup, Html | Template) => self.start_in_body(tag),
            (Mode::InTable, _) => self.start_in_table(tag),
            (Mode::InTableBody | Mode::InRow, _) if !is_table_part(element) => {
                self.start_in_table(tag)
            }
            _ => {
                if self.close_table_part() {
                    self.start_in_mode(tag);
                }
            }
        }
    }

    fn start_in_table(&mut self, tag: &Tag<'_>) {
        let mode = match tag.element() {
            Caption => Mode::InCaption,
            Colgroup => Mode::InColumnGroup,
            Tbody | Tfoot | Thead => Mode::InTableBody,
            Col => return self.imply_and_start(Colgroup, tag),
            Td | Th | Tr => return self.imply_and_start(Tbody, tag),
            Table => {
                if self.close_table() {
                    self.start_in_mode(tag);
                }
                return;
            }
            Style | Script | Template => return self.start_in_head(tag),
            Input if is_hidden_input(tag) => return self.insert_void(tag),
            Form => {
                if self.state.page.form.is_none() && !self.is_in_template() {
                    self.insert_form(tag);
                    self.pop();
                }
                return;
            }
            _ => return self.fostering(|builder| builder.start_in_body(tag)),
        };
        self.clear_back_to(&[Table]);
        self.insert_and_enter(tag, mode);
        if mode == Mode::InCaption {
            self.state.formatting.push_marker();
        }
    }

    fn imply_and_start(&mut self, parent: Element, tag: &Tag<'_>) {
        self.start_in_mode(&Tag::implied(parent));
        self.start_in_mode(tag);
    }

    pub(super) fn end_in_table_modes(&mut self, tag: &Tag<'_>) {
        let (mode, element) = (self.state.page.mode, tag.element());
        let is_open = || self.state.open.in_table_scope(&[element]).is_some();
        // Whether the tag closes the part that the mode is for, and whether it then closes more.
        let (closes, goes_on) = match (mode, element) {
            (Mode::InColumnGroup, _) => (element != Col, element != Colgroup),
            (Mode::InTable, Table) => {
                self.close_table();
                return;
            }
            (Mode::InCell, Td | Th) | (Mode::InRow, Tr) | (Mode::InCaption, Caption) => {
                (is_open(), false)
            }
            (Mode::InTableBody, Tbody | Tfoot | Thead) => (is_open(), false),
            (Mode::InCell, Table | Tr) | (Mode::InCell | Mode::InRow, Tbody | Tfoot | Thead) => {
                (is_open(), true)
            }
            (_, Table) => (true, true),
            _ if is_table_part(element) => return,
            (Mode::InCell | Mode::InCaption, _) => return self.end_in_body(tag),
            _ => return self.fostering(|builder| builder.end_in_body(tag)),
        };
        if closes && self.close_table_part() && goes_on {
            self.end_in_mode(tag);
        }
    }

    /// Closes the cell, row, section, caption or column group that the mode is for. In a template
    /// there may be none.
    pub(super) fn close_table_part(&mut self) -> bool {
        let mode = self.state.page.mode;
        let (parts, outer): (&[Element], _) = match mode {
            Mode::InCell => (&[Td, Th], Mode::InRow),
            Mode::InRow => (&[Tr], Mode::InTableBody),
            Mode::InTableBody => (SECTIONS, Mode::InTable),
            Mode::InCaption => (&[Caption], Mode::InTable),
            _ => (&[Colgroup], Mode::InTable),
        };
        let closed = self.close(self.state.open.in_table_scope(parts));
        if closed {
            self.state.page.mode = outer;
            if matches!(mode, Mode::InCell | Mode::InCaption) {
                self.state.formatting.clear_to_marker();
            }
        }
        closed
    }

    fn close_table(&mut self) -> bool {
        let closed = self.close(self.state.open.in_table_scope(&[Table]));
        if closed {
            self.reset_mode();
        }
        closed
    }

    /// Clears the stack back to a table, table body or row context.
    /// <https://html.spec.whatwg.org/multipage/parsing.html#clear-the-stack-back-to-a-table-context>
    fn clear_back_to(&mut self, context: &[Element]) {
        let open = &self.state.open;
        self.pop_through(open.topmost_of(context).max(open.topmost_of(&[Template, Html])) + 1);
    }

    pub(super) fn fostering(&mut self, process: impl FnOnce(&mut Self)) {
        self.state.page.foster_parenting = true;
        process(self);
        self.state.page.foster_parenting = false;
    }
}
