//! Tells what an input is, by its first bytes and its name.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;
use memchr::memmem;
use metasplice::warc::{Compression, Container, starts_like_markup};

use super::walk::Entry;

const WARC_NAMES: [&str; 2] = [".warc", ".warc.zst"];
const PAGE_NAMES: [&str; 3] = [".html", ".htm", ".xhtml"];
const PAGE_SIGNS: [&str; 7] =
    ["itemscope", "ld+json", "<html", "<head", "<title", "<meta", "<link"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Crawl(Container),
    /// A page, unless the engine finds that it is not HTML.
    Page,
    /// A file that was asked for by name, and is of this media type.
    Foreign(&'static str),
    /// A file in a folder that is no page.
    Other,
}

impl Kind {
    pub fn of(entry: &Entry, start: &[u8]) -> io::Result<Self> {
        let plain = uncompressed(start, 1024);
        let is_asked_for = entry.within.is_none();
        let is_named_as_warc = name_ends_with(entry, &WARC_NAMES);
        let is_crawl =
            is_named_as_warc || !entry.is_named() && is_asked_for && ends_as_record(start);
        let damaged = || is_crawl.then(|| Container::of_damaged(start))?;
        if let Some(container) = Container::of(start).or_else(damaged) {
            Ok(Self::Crawl(container))
        } else if starts_like_markup(&plain) {
            Ok(Self::Page)
        } else if is_named_as_warc || name_ends_with(entry, &[".wacz"]) {
            // It is empty or damaged, and the reader will say which.
            Ok(Self::Crawl(Container::assumed(start)))
        } else if name_ends_with(entry, &[".warc.xz", ".warc.bz2", ".warc.lz4"]) {
            let message = "a WARC file must be plain, gzip or zstd; decompress it into a pipe";
            Err(io::Error::other(message))
        } else if name_ends_with(entry, &PAGE_NAMES) {
            Ok(Self::Page)
        } else if !is_asked_for {
            // The engine would take a script that quotes microdata for a page, and put tags in it.
            Ok(Self::Other)
        } else {
            // A tar file shows records too, while a damaged zstd file shows only that it is zstd.
            let foreign = foreign_type(&plain);
            let may_be_crawl = foreign.is_none() || Compression::of(start) == Compression::Zstd;
            let crawl = may_be_crawl.then(|| Container::of_damaged(start)).flatten();
            let foreign = foreign.or_else(|| entry.is_named().then(|| unmarked_type(start))?);
            Ok(crawl.map(Self::Crawl).or(foreign.map(Self::Foreign)).unwrap_or(Self::Page))
        }
    }

    /// Whether it may take more than these first bytes to tell.
    pub fn is_unclear(entry: &Entry, start: &[u8]) -> bool {
        Compression::of(start) == Compression::Zstd
            || name_ends_with(entry, &WARC_NAMES)
            || entry.within.is_none() && (!entry.is_named() || !starts_like_markup(start))
    }

    /// Whether these bytes may be those of a long first record that has lost its start.
    pub fn may_be_damaged_crawl(entry: &Entry, start: &[u8]) -> bool {
        let plain = uncompressed(start, 1024);
        name_ends_with(entry, &WARC_NAMES)
            || entry.within.is_none()
                && !name_ends_with(entry, &PAGE_NAMES)
                && !starts_like_markup(&plain)
                && (foreign_type(&plain).is_none() || Compression::of(start) != Compression::None)
    }
}

/// Whether a page ends and a record follows, as in a crawl that has lost its first head. A page that
/// quotes records has them before its end.
fn ends_as_record(start: &[u8]) -> bool {
    let page = memmem::find(start, b"\r\n\r\nWARC/1.").map(|end| start[..end].trim_ascii_end());
    let is_whole =
        |page: &[u8]| page.last_chunk::<7>().is_some_and(|it| it.eq_ignore_ascii_case(b"</html>"));
    page.is_some_and(|page| is_whole(page) && memmem::find(page, b"WARC/1.").is_none())
}

/// Words for a file that the engine did not take for HTML, and that starts with these bytes.
pub fn why_unread(start: &[u8], content_type: Option<&str>) -> String {
    let text = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start).trim_ascii_start();
    let text = &text[..text.len().min(1024)];
    let has = |words: &str| memmem::find(text, words.as_bytes()).is_some();
    let guess = match text {
        [b'{', ..] if has("\"log\"") && (has("\"entries\"") || has("\"creator\"")) => "a HAR file",
        _ if content_type.is_some() => content_type.unwrap_or_default(),
        [b'{' | b'[', ..] => "JSON",
        [b'<', ..] => "XML",
        _ => infer::get(start).map_or("a binary file", |kind| kind.mime_type()),
    };
    format!("it seems to be {guess}, which is neither a page nor a crawl, so it is not read")
}

/// The type of a file that the engine would take for a page, since it knows only the web's formats.
fn foreign_type(start: &[u8]) -> Option<&'static str> {
    let start = &start[..start.len().min(1024)];
    let is_mail = [&b"From: "[..], b"MIME-Version: "].iter().any(|it| start.starts_with(it));
    if is_mail && memmem::find(start, b"multipart/related").is_some() {
        return Some("multipart/related");
    }
    // Some signatures are two letters, with which a text may start too.
    infer::get(start).filter(|_| is_binary(start) && !is_utf_16(start)).map(|kind| kind.mime_type())
}

/// The type of a file with no signature, unless something in it speaks for a page.
fn unmarked_type(start: &[u8]) -> Option<&'static str> {
    let plain = uncompressed(start, Container::START_LEN);
    let text = plain.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&plain).trim_ascii_start();
    let is_marked = matches!(text, [] | [b'{' | b'[', ..]) || infer::get(text).is_some();
    let lower = text.to_ascii_lowercase();
    let is_page = PAGE_SIGNS.iter().any(|sign| memmem::find(&lower, sign.as_bytes()).is_some());
    let seeming = if is_binary(text) { "application/octet-stream" } else { "text/plain" };
    (!is_marked && !is_page && !is_utf_16(text)).then_some(seeming)
}

fn is_binary(start: &[u8]) -> bool {
    start.iter().any(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F))
}

fn is_utf_16(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// Whether a file that starts so is empty, or gzip that gives no byte.
pub fn holds_nothing(start: &[u8]) -> bool {
    uncompressed(start, 1).is_empty()
}

fn name_ends_with(entry: &Entry, ends: &[&str]) -> bool {
    let name = entry.name.to_ascii_lowercase();
    ends.iter().any(|end| name.trim_end_matches(".gz").ends_with(end))
}

/// Damage is left for whoever reads the whole file to report.
fn uncompressed(start: &[u8], len: usize) -> std::borrow::Cow<'_, [u8]> {
    if Compression::of(start) != Compression::Gzip {
        return start.into();
    }
    let mut inflated = Vec::new();
    drop(MultiGzDecoder::new(start).take(len as u64).read_to_end(&mut inflated));
    inflated.into()
}
