//! What one record gives.

use metasplice::warc::{DecodeError, Document, Payload, Record, text_of};
use metasplice::{Engine, Extraction, Hints, Items, Metadata, OwnedExtraction, Pool, Tag};
use metasplice_bindings::guarded;

/// What a value or a warning is counted as, besides its text.
const OVERHEAD: usize = 32;

/// One HTML page.
pub struct Row {
    pub url: Option<String>,
    pub status: Option<u16>,
    pub date: Option<String>,
    pub found: OwnedExtraction,
    pub items: Option<String>,
    pub metadata: Option<String>,
    ends_early: bool,
}

/// A record that gives no row though it may hold a page, or bytes that are in no record.
pub enum Fault {
    Refused(String),
    BadRecord(String),
    Gap(String),
}

impl Row {
    /// None for a record that holds no HTML page.
    pub fn of(record: &Record, pool: &Pool) -> Result<Option<Self>, Fault> {
        let row = guarded(|| pool.with_engine(|engine| Self::read(record, engine)));
        row.unwrap_or_else(|bug| Err(Fault::BadRecord(naming(record, bug))))
    }

    fn read(record: &Record, engine: &mut Engine) -> Result<Option<Self>, Fault> {
        let Some(payload) = Payload::of(record) else { return Ok(None) };
        let url = record.url().map(text_of);
        let content_type = payload.content_type().as_deref().map(text_of);
        let hints = Hints::default().content_type(content_type.as_deref()).url(url.as_deref());
        let Some(document) = payload.page(engine, hints) else { return Ok(None) };
        let Document { bytes, ends_early } = document.map_err(|error| match error {
            DecodeError::TooLarge(_) => Fault::Refused(naming(record, error)),
            DecodeError::Undecodable(_) => Fault::BadRecord(naming(record, error)),
        })?;
        let found = engine.extract_with(&bytes, hints);
        let found = found.map_err(|refusal| Fault::Refused(naming(record, refusal)))?;
        Ok(found.is_html().then(|| Self {
            url,
            status: payload.status(),
            date: record.date().map(text_of),
            items: found.items().map(Items::to_json),
            metadata: found.metadata().map(Metadata::to_json),
            found: Extraction::into_owned(found),
            ends_early,
        }))
    }

    /// The page's tags that are no classes of a mapping.
    pub fn own_tags(&self) -> impl Iterator<Item = Tag<'_>> {
        self.found.tags().filter(|tag| tag.family().is_some())
    }

    /// The kind of each warning.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let of_body = self.ends_early.then_some(Document::ENDS_EARLY.0);
        of_body.into_iter().chain(self.found.warnings().iter().map(|it| it.kind().name()))
    }

    /// About how many bytes it adds to a batch.
    pub fn weight(&self) -> usize {
        let tags = self.found.tags().chain(self.found.documents().flat_map(|it| it.tags()));
        let texts = [&self.url, &self.date, &self.items, &self.metadata].map(Option::as_deref);
        let texts = texts.into_iter().flatten().chain(self.found.explanation());
        let texts = texts.chain(self.warnings()).chain(tags.flat_map(|it| [it.name(), it.value()]));
        texts.map(|text| OVERHEAD + text.len()).sum()
    }
}

fn naming(record: &Record, cause: impl std::fmt::Display) -> String {
    let url = record.url().map(|url| format!(" <{:.300}>", text_of(url))).unwrap_or_default();
    format!("record {}{url}: {cause}", record.number)
}
