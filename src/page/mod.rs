//! A page that has been scanned to its end: what the readers of its data share.

#[cfg(feature = "url")]
mod url;

use crate::capture::{Flag, NodeId, Outline, Walk};
use crate::input::Decoder;
use crate::ledger::Ledger;
use crate::limits::{Limit, Limits};
use crate::warning::WarningKind;

pub(crate) struct Page<'a> {
    pub outline: &'a Outline<'a>,
    pub decoder: Decoder<'a>,
    pub ledger: &'a mut Ledger,
    pub limits: &'a Limits,
    /// Its address, or nothing.
    pub url: &'a str,
    pub has_shortcuts: bool,
    /// Its base URL, once that has been looked for.
    #[cfg(feature = "url")]
    base: Option<Option<::url::Url>>,
}

impl<'a> Page<'a> {
    pub fn new(
        outline: &'a Outline<'a>,
        decoder: Decoder<'a>,
        ledger: &'a mut Ledger,
        limits: &'a Limits,
        url: &'a str,
        has_shortcuts: bool,
    ) -> Self {
        Self {
            outline,
            decoder,
            ledger,
            limits,
            url,
            has_shortcuts,
            #[cfg(feature = "url")]
            base: None,
        }
    }

    /// Appends an attribute's value. `offset` is its tag's.
    #[inline]
    pub fn decode(&mut self, bytes: &[u8], offset: u64, out: &mut String) -> Result<(), Limit> {
        self.ledger.charge(bytes.len())?;
        self.decoder.attribute(bytes, out);
        self.report_errors(offset);
        Ok(())
    }

    /// Appends the text of an element's children.
    pub fn child_text(&mut self, element: NodeId, out: &mut String) {
        let mut walk = Walk::new(self.outline, element);
        walk.next();
        while let Some(child) = walk.next_node() {
            walk.skip_children(child);
            if self.outline[child].is(Flag::TEXT) {
                self.decoder.text(self.outline.text(child), self.outline[child].kind, out);
            }
        }
    }

    /// Warns of bytes that did not decode since the last call.
    #[inline]
    pub fn report_errors(&mut self, offset: u64) {
        if self.decoder.take_errors() {
            self.ledger.warn(WarningKind::UndecodableBytes, offset);
        }
    }
}
