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
                .parse_value()?
                .ok()
                .filter(|base| !matches!(base.scheme(), "data" | "javascript"));
            self.base = base.or(self.base.take());
        }
        Ok(())
    }

    /// Makes `value` absolute. One that is blank, absolute or no URL stays as written.
    pub(super) fn resolve_url(&mut self, offset: u64) -> Result<(), Limit> {
        let value = &self.memory.value;
        if !self.out.options.resolve_urls || value.trim().is_empty() || has_scheme(value) {
            return Ok(());
        }
        match self.parse_value()? {
            Ok(url) => url.as_str().clone_into(&mut self.memory.value),
            Err(_) if self.base.is_none() => self.out.warn(WarningKind::UnresolvedUrl, offset),
            Err(_) => {}
        }
        Ok(())
    }

    fn parse_value(&mut self) -> Result<Result<Url, ParseError>, Limit> {
        let value = &self.memory.value;
        let base_len = self.base.as_ref().map_or(0, |base| base.as_str().len());
        self.out.charge(64 + base_len + host_work(value))?;
        Ok(Url::options().base_url(self.base.as_ref()).parse(value))
    }
}

/// URLs ignore tabs and line breaks.
fn has_scheme(url: &str) -> bool {
    let rest = url
        .trim_start_matches(|char| char <= ' ')
        .strip_prefix(|char: char| char.is_ascii_alphabetic());
    rest.is_some_and(|rest| {
        rest.trim_start_matches(|char: char| {
            char.is_ascii_alphanumeric() || "+-.\t\n\r".contains(char)
        })
        .starts_with(':')
    })
}

/// Punycode takes time with the square of a host's length, and the host is one of the first parts.
fn host_work(url: &str) -> usize {
    let is_slash = |char| char == '/' || char == '\\';
    if !has_scheme(url) && !url.trim_start_matches(|char| char <= ' ').starts_with(is_slash) {
        return 0;
    }
    let parts =
        url.split(is_slash).filter(|part| !part.trim_matches(|char| char <= ' ').is_empty());
    let is_plain = |part: &&str| part.is_ascii() && !part.contains('%') && !part.contains("--");
    parts
        .take(2)
        .filter(|part| !is_plain(part))
        .map(|part| part.len().saturating_mul(part.len().min(4096)) / 8)
        .sum()
}
