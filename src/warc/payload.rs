//! What a record captured: the body of an HTTP response, or a resource.

use std::borrow::Cow;

use super::coding::{DecodeError, decode};
use super::fields::Head;
use super::record::Record;

/// Real responses have one or two, and each may cost as much as the limit.
const MAX_CODINGS: usize = 4;

/// A record's payload, still in its codings.
pub struct Payload<'a> {
    pub(super) record: &'a Record,
    pub(super) http: Option<Head<'a>>,
    body: &'a [u8],
}

impl<'a> Payload<'a> {
    /// None unless the record is a response or a resource, and holds a document from its start.
    pub fn of(record: &'a Record) -> Option<Self> {
        if record.head().get("WARC-Segment-Number").is_some() {
            return None;
        } else if record.has_type("resource") {
            return Some(Self { record, http: None, body: &record.block });
        } else if !record.has_type("response") {
            return None;
        }
        let mut rest = &record.block[..];
        loop {
            let (http, body) = rest.starts_with(b"HTTP/").then(|| Head::split(rest))??;
            match http.first_line().split(u8::is_ascii_whitespace).nth(1) {
                // An interim response, such as 103 Early Hints, stands before the real one.
                Some([b'1', _, _]) => rest = body,
                Some(b"204" | b"206" | b"304") => return None,
                _ => return Some(Self { record, http: Some(http), body }),
            }
        }
    }

    /// The interim responses before the HTTP head, if any.
    pub(super) fn preamble(&self) -> &'a [u8] {
        let own = self.http.map_or(0, |http| http.0.len()) + self.body.len();
        &self.record.block[..self.record.block.len() - own]
    }

    /// What the server said, or else what the crawler found.
    pub fn content_type(&self) -> Option<&'a [u8]> {
        let warc = self.record.head();
        let declared = self.http.unwrap_or(warc).get("Content-Type");
        declared
            .filter(|value| !value.is_empty())
            .or_else(|| warc.get("WARC-Identified-Payload-Type"))
    }

    /// The start of the document, if it can be seen without decoding, or else nothing.
    pub(super) fn start(&self) -> &'a [u8] {
        if self.codings().next().is_none() { self.body } else { &[] }
    }

    /// The document, with every coding undone. Common Crawl has undone them already, and says so by
    /// renaming the fields to `X-Crawler-*`, which are not read here.
    pub fn decoded(&self, limit: usize) -> Result<Cow<'a, [u8]>, DecodeError> {
        if !self.record.is_held() {
            return Err(DecodeError::TooLarge(limit));
        }
        let codings: Vec<_> = self.codings().take(MAX_CODINGS + 1).collect();
        if codings.len() > MAX_CODINGS {
            return Err(DecodeError::Undecodable(codings.join(", ")));
        }
        let is_truncated = self.record.head().get("WARC-Truncated").is_some();
        let undo = |body, coding: &String| decode(coding, body, limit, is_truncated);
        let document = codings.iter().rev().try_fold(self.body.into(), undo)?;
        if document.len() > limit { Err(DecodeError::TooLarge(limit)) } else { Ok(document) }
    }

    /// In the order in which they were applied.
    fn codings(&self) -> impl Iterator<Item = String> {
        let fields = |http: Head<'a>| {
            http.values("Content-Encoding").chain(http.values("Transfer-Encoding"))
        };
        (self.http.into_iter().flat_map(fields))
            .flat_map(|list| list.split(|&byte| byte == b','))
            .map(|name| String::from_utf8_lossy(name.trim_ascii()).to_ascii_lowercase())
            .filter(|name| !matches!(name.as_str(), "" | "identity" | "none"))
    }
}
