//! What every job shares: the engines, and the choice of pages to convert.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, io};

use metasplice::warc::{Payload, Record, may_be_html, text_of};
use metasplice::{Engine, Hints, Mapping, Options};
use wildmatch::WildMatch;

use crate::args::{Common, HintFlags};
use crate::error::{Error, Fault};
use crate::input::{Entry, Kind, Opened};
use crate::pool::lock;
use crate::text;

pub struct Converter {
    pub options: Options,
    engines: Mutex<Vec<Engine>>,
    hints: HintFlags,
    only_urls: Vec<WildMatch>,
}

/// Where a page comes from, and what is known of it.
pub struct Source {
    /// Its name in the output: a path, or a record's URL.
    pub name: String,
    /// Its name in messages.
    pub place: String,
    url: Option<String>,
    content_type: Option<String>,
    charset: Option<String>,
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
    pub fn new(common: Common) -> Result<Self, Error> {
        let mut options = common.options();
        options.mapping = common.map.as_deref().map(load_mapping).transpose()?;
        let only_urls = common.only_url.iter().map(|glob| WildMatch::new(glob)).collect();
        Ok(Self { options, engines: Mutex::default(), hints: common.hints, only_urls })
    }

    pub fn max_held_bytes(&self) -> usize {
        self.options.limits.max_held_bytes
    }

    /// Lends an engine. There are never more of them than threads.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let spare = lock(&self.engines).pop();
        let mut engine = spare.unwrap_or_else(|| Engine::new(self.options.clone()));
        let result = work(&mut engine);
        lock(&self.engines).push(engine);
        result
    }

    /// None if the file is not to be converted.
    pub fn file_source(&self, input: &Opened) -> Option<Source> {
        let source = Source {
            name: input.entry.name.clone(),
            place: input.entry.name.clone(),
            url: self.file_url(&input.entry),
            content_type: self.hints.content_type.clone(),
            charset: self.hints.charset.clone(),
        };
        (input.kind == Kind::Page && self.selects(&source)).then_some(source)
    }

    /// None if the record, of the WARC file called `file`, is not to be converted.
    pub fn record_page<'r>(
        &self,
        engine: &mut Engine,
        file: &str,
        record: &'r Record,
    ) -> Option<RecordPage<'r>> {
        let payload = Payload::of(record)?;
        let url = record.url().map(text_of);
        let numbered = format!("{file}, record {}", record.number);
        let source = Source {
            place: url
                .as_ref()
                .map_or_else(|| numbered.clone(), |url| format!("{numbered} <{url}>")),
            name: url.clone().unwrap_or(numbered),
            url,
            content_type: payload.content_type().map(text_of),
            charset: None,
        };
        if !self.selects(&source) {
            return None;
        }
        let bytes = payload.page(engine, source.hints())?;
        Some(RecordPage { source, payload, bytes: bytes.map_err(Fault::Payload) })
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

/// A shipped mapping's name means that mapping, whatever files there are.
fn load_mapping(path: &Path) -> Result<Mapping, Error> {
    let name = text::from_path(path);
    let mapping = Mapping::builtin(&name).or_else(|not_shipped| match fs::read(path) {
        Ok(file) => Mapping::from_toml(file).map_err(|mistake| mistake.to_string()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.extension().is_none() => {
            Err(format!("there is no such file, and {not_shipped}"))
        }
        Err(error) => Err(error.to_string()),
    });
    mapping.map_err(|cause| Error::WrongCall(format!("--map {name}: {cause}")))
}
