//! Character tokens, in every mode.

use super::{Mode, Text, TextKind, TreeBuilder, TreeSink, TreeState};
use crate::html::name::{Category, Element};
use crate::html::reference::leading_space;

/// The standard moves a table's text out only if it is not all white space. Text comes in pieces,
/// so this remembers the run so far.
#[derive(Default)]
pub(super) struct TableText {
    end: u64,
    has_space: bool,
    is_misplaced: bool,
}

impl<'a> Text<'a> {
    fn split_at(self, at: usize) -> (Self, Self) {
        let (before, after) = self.bytes.split_at(at);
        (
            Self { bytes: before, ..self },
            Self { bytes: after, offset: self.offset + at as u64, ..self },
        )
    }

    fn leading_space(&self) -> Option<(u8, usize)> {
        leading_space(self.bytes).filter(|_| self.kind.has_references || self.bytes[0] != b'&')
    }

    /// Splits off the leading white space, and with it U+0000 if `nulls` count as such.
    fn split_space(self, nulls: bool) -> (Self, Self) {
        let mut rest = self.split_at(self.bytes.len() - self.bytes.trim_ascii_start().len()).1;
        while let Some((_, len)) =
            rest.leading_space().or((nulls && rest.bytes.first() == Some(&0)).then_some((0, 1)))
        {
            rest = rest.split_at(len).1;
        }
        self.split_at(self.bytes.len() - rest.bytes.len())
    }

    fn is_blank(self) -> bool {
        self.split_space(true).1.bytes.is_empty()
    }

    fn is_only_nulls(self) -> bool {
        self.bytes.iter().all(|&byte| byte == 0)
    }
}

impl<S: TreeSink> TreeBuilder<'_, S> {
    /// Whether text would change nothing, as is true for most of a page.
    #[inline]
    pub(super) fn is_text_idle(&self) -> bool {
        let state = &*self.state;
        let changes_state = match state.page.mode {
            Mode::InBody | Mode::InCell => {
                state.page.frameset_ok || state.formatting.needs_reconstruction(&state.open)
            }
            mode => mode != Mode::Text,
        };
        !changes_state && !self.sink.wants_text(state.open.current().handle)
    }

    #[inline]
    pub(super) fn characters(&mut self, bytes: &[u8], offset: u64, has_references: bool) {
        let TreeState { page, open, .. } = &mut *self.state;
        if !page.head.is_over() {
            let space = bytes.len() - bytes.trim_ascii_start().len();
            page.head.space(offset, space);
            let is_blank = page.mode == Mode::InHead && space == bytes.len();
            if is_blank && !self.sink.wants_text(open.current().handle) {
                return;
            }
        }
        self.characters_by_rules(bytes, offset, has_references);
    }

    fn characters_by_rules(&mut self, bytes: &[u8], offset: u64, has_references: bool) {
        let mut text = self.skip_newline(Text {
            bytes,
            offset,
            kind: TextKind { has_references, drops_nulls: true },
        });
        if self.is_in_foreign_content() {
            self.state.page.frameset_ok = self.state.page.frameset_ok && text.is_blank();
            text.kind.drops_nulls = false;
            return self.insert_text(text);
        }
        while !text.bytes.is_empty() {
            let Some(rest) = self.text_in_mode(text) else { return };
            text = rest;
        }
    }

    /// Lets text at `end` count as if it stood at `start`.
    pub(super) fn bridge_text(&mut self, start: u64, end: u64) {
        let page = &mut self.state.page;
        for offset in page.skipped_newline.iter_mut().chain([&mut page.table_text.end]) {
            if *offset == start {
                *offset = end;
            }
        }
    }

    fn skip_newline<'t>(&mut self, mut text: Text<'t>) -> Text<'t> {
        let page = &mut self.state.page;
        if Some(text.offset) == page.skipped_newline {
            if text.bytes.starts_with(b"\r") {
                // The line feed of a CRLF may be in the next piece.
                text = text.split_at(1).1;
                page.skipped_line_feed = Some(text.offset);
            } else if let Some((b'\n', len)) = text.leading_space() {
                text = text.split_at(len).1;
            }
        }
        text.split_at(usize::from(
            Some(text.offset) == page.skipped_line_feed && text.bytes.starts_with(b"\n"),
        ))
        .1
    }

    /// Returns what is left to process in the mode that it switched to.
    fn text_in_mode<'t>(&mut self, mut text: Text<'t>) -> Option<Text<'t>> {
        use Mode::*;
        match self.state.page.mode {
            InBody | InCaption | InCell | InTemplate => self.text_in_body(text),
            Text => {
                let has_references = matches!(self.current(), Element::Title | Element::Textarea);
                text.kind = TextKind { has_references, drops_nulls: false };
                self.insert_text(text);
            }
            InTable | InTableBody | InRow => self.text_in_table(text),
            mode @ (Initial | BeforeHtml | BeforeHead | InHead | InHeadNoscript | AfterHead
            | InColumnGroup) => {
                let (space, rest) = text.split_space(false);
                self.insert_text(space);
                rest.bytes.first()?;
                if mode != InColumnGroup {
                    self.imply_next_mode();
                } else if !self.close_table_part() {
                    return None;
                }
                return Some(rest);
            }
            // Only white space counts here, and no text can follow it.
            InFrameset | AfterFrameset => {}
            AfterAfterFrameset => {
                if (0..text.bytes.len()).any(|at| leading_space(&text.bytes[at..]).is_some()) {
                    self.reconstruct_formatting();
                }
            }
        }
        None
    }

    fn text_in_body(&mut self, mut text: Text<'_>) {
        // A `plaintext` is never closed, and its content is raw.
        if self.state.open.topmost(Element::Plaintext) != 0 {
            text.kind = TextKind::default();
        } else if text.is_only_nulls() {
            return;
        }
        self.reconstruct_formatting();
        self.insert_text(text);
        self.state.page.frameset_ok = self.state.page.frameset_ok && text.is_blank();
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intabletext>
    fn text_in_table(&mut self, text: Text<'_>) {
        if !self.state.open.current().is(Category::FOSTERS) {
            return self.fostering(|builder| builder.text_in_body(text));
        }
        let run = &mut self.state.page.table_text;
        if run.end != text.offset {
            *run = TableText::default();
        }
        run.end = text.offset + text.bytes.len() as u64;
        run.is_misplaced |= !text.is_blank();
        if !run.is_misplaced {
            // White space between a table's parts separates nothing that they do not.
            run.has_space |= !text.is_only_nulls();
            return;
        }
        let had_space = std::mem::take(&mut run.has_space);
        self.fostering(|builder| {
            if had_space {
                builder.text_in_body(Text { bytes: b" ", offset: text.offset - 1, ..text });
            }
            builder.text_in_body(text);
        });
    }

    fn insert_text(&mut self, text: Text<'_>) {
        if !text.bytes.is_empty() {
            self.sink.text(text, self.place());
        }
    }
}
