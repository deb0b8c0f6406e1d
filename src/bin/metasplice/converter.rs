//! What every job shares: the engines, and the choice of pages to convert.

use std::borrow::Cow;

use metasplice::warc::{Payload, Record, may_be_html, text_of};
use metasplice::{Engine, Hints, Options, Pool};
use wildmatch::WildMatch;

use crate::args::{Common, HintFlags};
use crate::error::Fault;
use crate::input::{Entry, Kind, Opened};
use crate::text;

/// A message names its page, and a page may have many messages.
const MAX_PLACE_CHARS: usize = 300;

pub struct Converter {
    engines: Pool,
    hints: HintFlags,
    only_urls: Vec<WildMatch>,
    /// Whether a response whose status is not 2xx is passed over.
    needs_success: bool,
}

/// Where a page comes from, and what is known of it.
pub struct Source {
    /// Its name in the output: a path, or a record's URL.
    pub name: String,
    /// Its name in messages.
    pub place: String,
    pub capture: Capture,
    url: Option<String>,
    pub content_type: Option<String>,
    charset: Option<String>,
}

/// What a record says of its page. Of a file, nothing is known.
#[derive(Default)]
pub struct Capture {
    pub status: Option<u16>,
    pub date: Option<String>,
    pub ends_early: bool,
}

impl Source {
    pub fn hints(&self) -> Hints<'_> {
        Hints::default()
            .content_type(self.content_type.as_deref())
            .charset(self.charset.as_deref())
            .url(self.url.as_deref())
    }

    /// Whether the engine would convert a page that starts with these bytes.
    pub fn is_html(&self, engine: &mut Engine, start: &[u8]) -> bool {
        may_be_html(engine, start, self.hints())
    }
}

/// A record's page that is to be converted.
pub struct RecordPage<'r> {
    pub source: Source,
    pub payload: Payload<'r>,
    pub bytes: Result<Cow<'r, [u8]>, Fault>,
}

impl Converter {
    pub fn new(common: Common, options: Options, needs_success: bool) -> Self {
        let only_urls = common.only_url.iter().map(|glob| WildMatch::new(glob)).collect();
        Self { engines: Pool::new(options), hints: common.hints, only_urls, needs_success }
    }

    pub fn max_held_bytes(&self) -> usize {
        self.engines.options().limits.max_held_bytes
    }

    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.engines.with_engine(work)
    }

    /// None if the file is not to be converted.
    pub fn file_source(&self, input: &Opened) -> Option<Source> {
        let content_type = match input.kind {
            Kind::Page => self.hints.content_type.clone(),
            Kind::Foreign(seeming) => self.hints.content_type.clone().or(Some(seeming.into())),
            Kind::Crawl(_) | Kind::Other => return None,
        };
        let source = Source {
            name: input.entry.name.clone(),
            place: input.entry.name.clone(),
            url: self.file_url(&input.entry),
            capture: Capture::default(),
            content_type,
            charset: self.hints.charset.clone(),
        };
        self.selects(&source).then_some(source)
    }

    /// None if the record, of the WARC file called `file`, is not to be converted.
    pub fn record_page<'r>(
        &self,
        engine: &mut Engine,
        file: &str,
        record: &'r Record,
    ) -> Option<RecordPage<'r>> {
        let payload = Payload::of(record)?;
        let status = payload.status();
        if self.needs_success && status.is_some_and(|status| !(200..300).contains(&status)) {
            return None;
        }
        let url = record.url().map(text_of);
        let numbered = format!("{file}, record {}", record.number);
        let place = |url| format!("{numbered} <{}>", text::shortened(url, MAX_PLACE_CHARS));
        let mut source = Source {
            place: url.as_deref().map_or_else(|| numbered.clone(), place),
            name: url.clone().unwrap_or(numbered),
            capture: Capture { status, date: record.date().map(text_of), ends_early: false },
            url,
            content_type: payload.content_type().as_deref().map(text_of),
            charset: None,
        };
        if !self.selects(&source) {
            return None;
        }
        let document = payload.page(engine, source.hints())?;
        source.capture.ends_early = document.as_ref().is_ok_and(|document| document.ends_early);
        let bytes = document.map(|document| document.bytes).map_err(Fault::Payload);
        Some(RecordPage { source, payload, bytes })
    }

    fn selects(&self, source: &Source) -> bool {
        let url = source.url.as_ref().unwrap_or(&source.name);
        self.only_urls.is_empty() || self.only_urls.iter().any(|glob| glob.matches(url))
    }

    fn file_url(&self, entry: &Entry) -> Option<String> {
        let mut url = self.hints.base_url.clone()?;
        if let Some(within) = &entry.within
            && let Ok(mut segments) = url.path_segments_mut()
        {
            segments.pop_if_empty().extend(within.iter().map(|part| part.to_string_lossy()));
        }
        Some(url.into())
    }
}
