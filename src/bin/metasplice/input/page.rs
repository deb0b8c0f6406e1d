//! Reads a page: whole if it is of ordinary size, which is faster, or else as a stream.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use flate2::bufread::MultiGzDecoder;

use super::open::{Opened, Stream};

/// Above nearly all real pages, and small beside the memory that a stream is allowed.
const MAX_WHOLE: usize = 8 << 20;
/// The engine tells HTML from other formats by far fewer bytes.
const MIN_START: usize = 64 << 10;
const CHUNK_LEN: usize = 128 << 10;

/// The start of a file, or all of it, and the means to read the rest.
pub struct Page {
    raw: Vec<u8>,
    inflated: Option<Vec<u8>>,
    rest: Option<Stream>,
    /// Whether [`start`](Self::start) is all of the page, and within the limit.
    pub is_whole: bool,
    /// What went wrong in inflating the start.
    pub damage: Option<io::Error>,
}

impl Page {
    /// A page over `max_held_bytes` is never whole, so a file and a pipe are refused alike.
    pub fn read(input: &mut Opened, max_held_bytes: usize) -> io::Result<Self> {
        let max_whole = max_held_bytes.min(MAX_WHOLE);
        let wanted = max_whole.max(MIN_START) as u64 + 1;
        let mut bytes = mem::replace(&mut input.bytes, Box::new(io::empty()));
        let len = input.metadata.as_ref().map_or(0, |metadata| metadata.len());
        let mut raw = Vec::with_capacity((len + 1).min(wanted) as usize);
        bytes.by_ref().take(wanted).read_to_end(&mut raw)?;
        let rest = (raw.len() as u64 == wanted).then_some(bytes);

        let (mut inflated, mut damage) = (None, None);
        if input.is_gzip {
            let result =
                Gunzip::new(&raw[..]).take(wanted).read_to_end(inflated.insert(Vec::new()));
            damage = result.err().filter(|_| rest.is_none());
        }
        let is_whole = rest.is_none() && inflated.as_ref().unwrap_or(&raw).len() <= max_whole;
        Ok(Self { raw, inflated, rest, is_whole, damage })
    }

    /// The page's first bytes, uncompressed.
    pub fn start(&self) -> &[u8] {
        self.inflated.as_ref().unwrap_or(&self.raw)
    }

    /// All of the file as it is.
    pub fn into_raw(self) -> impl BufRead {
        let rest = self.rest.unwrap_or_else(|| Box::new(io::empty()));
        BufReader::with_capacity(CHUNK_LEN, Cursor::new(self.raw).chain(rest))
    }

    /// All of the page, uncompressed.
    pub fn into_stream(self) -> Box<dyn BufRead> {
        if self.inflated.is_some() {
            Box::new(BufReader::with_capacity(CHUNK_LEN, Gunzip::new(self.into_raw())))
        } else {
            Box::new(self.into_raw())
        }
    }
}

/// A gzip decoder whose errors say that they are about gzip.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: BufRead> Gunzip<R> {
    fn new(compressed: R) -> Self {
        Self(MultiGzDecoder::new(compressed))
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut off"),
            io::ErrorKind::InvalidInput => io::Error::other("the gzip data is damaged"),
            _ => error,
        })
    }
}
