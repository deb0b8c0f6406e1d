//! The `resolve_urls` option.

use url::{ParseError, Url};

use super::page::Page;
use crate::capture::{Attribute, Flag, Outline, Walk};
use crate::limits::Limit;
use crate::warning::WarningKind;

impl Page<'_, '_, '_> {
    /// The standard's "document base URL": the first `<base href>`, against the page's own URL.
    pub(super) fn find_base(&mut self, page_url: &str) -> Result<(), Limit> {
        if !self.out.options.resolve_urls {
            return Ok(());
        }
        self.base = Url::parse(page_url).ok();
        let mut walk = Walk::new(self.outline, Outline::DOCUMENT);
        if let Some(element) =
            std::iter::from_fn(|| walk.next_node()).find(|&id| self.outline[id].is(Flag::BASE))
        {
            self.decode_attribute(element, Attribute::Href)?;
            let base = self
                .parse_value()
                .ok()
                .filter(|base| !matches!(base.scheme(), "data" | "javascript"));
            self.base = base.or(self.base.take());
        }
        Ok(())
    }

    /// Makes `value` absolute. One that is blank, absolute or no URL stays as written.
    pub(super) fn resolve_url(&mut self, offset: u64) -> Result<(), Limit> {
        let value = &self.memory.value;
        if !self.out.options.resolve_urls
            || value.trim().is_empty()
            || Url::parse(value) != Err(ParseError::RelativeUrlWithoutBase)
        {
            return Ok(());
        }
        // Parsing a URL costs about as much as this many bytes of text.
        self.out.charge(64 + self.base.as_ref().map_or(0, |base| base.as_str().len()))?;
        match self.parse_value() {
            Ok(url) => url.as_str().clone_into(&mut self.memory.value),
            Err(_) if self.base.is_none() => self.out.warn(WarningKind::UnresolvedUrl, offset),
            Err(_) => {}
        }
        Ok(())
    }

    fn parse_value(&self) -> Result<Url, ParseError> {
        Url::options().base_url(self.base.as_ref()).parse(&self.memory.value)
    }
}
