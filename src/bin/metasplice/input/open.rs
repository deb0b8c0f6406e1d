//! Opens an input and tells, by its content, what it is.

use std::fs::File;
use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use indicatif::ProgressBar;
use metasplice::warc::{GZIP_MAGIC, starts_like_markup, starts_like_warc};

use super::walk::{Entry, is_stdin};

/// Room for a gzip header with a long file name, and the first compressed bytes.
const START_LEN: u64 = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Warc,
    /// A page, unless the engine finds that it is not HTML.
    Page,
    Other,
}

pub struct Opened {
    pub entry: Entry,
    pub kind: Kind,
    pub is_gzip: bool,
    /// What the file system says, or 0.
    pub len: u64,
    /// All its bytes, still compressed.
    pub bytes: Box<dyn Read + Send>,
}

impl Opened {
    pub fn new(entry: Entry, progress: &ProgressBar) -> io::Result<Self> {
        let (mut bytes, len): (Box<dyn Read + Send>, _) = if is_stdin(&entry.path) {
            (Box::new(progress.wrap_read(io::stdin())), 0)
        } else {
            let file = File::open(&entry.path)?;
            let len = file.metadata()?.len();
            (Box::new(progress.wrap_read(file)), len)
        };
        let mut start = Vec::with_capacity(START_LEN as usize);
        bytes.by_ref().take(START_LEN).read_to_end(&mut start)?;

        let is_gzip = start.starts_with(GZIP_MAGIC);
        let kind =
            if is_gzip { kind(&entry, &inflate_start(&start)) } else { kind(&entry, &start) }?;
        // A terminal would wait for a second end of input.
        let has_ended = (start.len() as u64) < START_LEN;
        let start = Cursor::new(start);
        bytes = if has_ended { Box::new(start) } else { Box::new(start.chain(bytes)) };
        Ok(Self { entry, kind, is_gzip, len, bytes })
    }
}

/// Damage is left for whoever reads the whole file to report.
fn inflate_start(start: &[u8]) -> Vec<u8> {
    let mut inflated = Vec::new();
    drop(MultiGzDecoder::new(start).take(1024).read_to_end(&mut inflated));
    inflated
}

fn kind(entry: &Entry, start: &[u8]) -> io::Result<Kind> {
    let name = entry.name.to_ascii_lowercase();
    let is_named =
        |ends: &[&str]| ends.iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
    if starts_like_warc(start) {
        Ok(Kind::Warc)
    } else if starts_like_markup(start) {
        Ok(Kind::Page)
    } else if is_named(&[".warc"]) {
        // It is empty or damaged, and the reader will say which.
        Ok(Kind::Warc)
    } else if is_named(&[".warc.zst", ".warc.xz", ".warc.bz2", ".warc.lz4"]) {
        Err(io::Error::other("a WARC file must be plain or gzip; decompress it into a pipe"))
    } else if entry.within.is_none() || is_named(&[".html", ".htm", ".xhtml"]) {
        Ok(Kind::Page)
    } else {
        // The engine would take a script that quotes microdata for a page, and put tags in it.
        Ok(Kind::Other)
    }
}
