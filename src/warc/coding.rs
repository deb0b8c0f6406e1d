//! Undoes HTTP's transfer and content codings.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::blocks::GZIP_MAGIC;

/// Why a payload cannot be had.
#[derive(Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// It is longer than this limit.
    TooLarge(usize),
    /// It is not in the coding of this name, or that coding is unknown.
    Undecodable(String),
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(limit) => write!(
                f,
                "the page is longer than {limit} bytes; raise max_held_bytes to convert it"
            ),
            Self::Undecodable(coding) => {
                write!(f, "the body cannot be decoded as \"{coding:.80}\", which its header claims")
            }
        }
    }
}

/// Undoes one coding. A truncated body gives as much as it holds.
pub fn decode<'a>(
    coding: &str,
    body: Cow<'a, [u8]>,
    limit: usize,
    is_truncated: bool,
) -> Result<Cow<'a, [u8]>, DecodeError> {
    let mut output = Output { bytes: Vec::new(), limit };
    let result = match coding {
        "chunked" => match unchunk(&body, &mut output.bytes) {
            Some(result) => result,
            None => return Ok(body),
        },
        "gzip" | "x-gzip" => gunzip(&body, &mut output),
        // The standard means zlib's format, but servers also send the bare stream.
        "deflate" if has_zlib_header(&body) => output.fill(ZlibDecoder::new(&*body)),
        "deflate" => output.fill(DeflateDecoder::new(&*body)),
        "br" if !asks_for_large_window(&body) => {
            output.fill(brotli_decompressor::Decompressor::new(&*body, 32 << 10))
        }
        "zstd" => unzstd(&body, &mut output),
        _ => Err(io::ErrorKind::Unsupported.into()),
    };
    if output.bytes.len() > limit {
        Err(DecodeError::TooLarge(limit))
    } else if result.is_ok() {
        Ok(output.bytes.into())
    } else if body.is_empty() || starts_like_markup(&body) {
        // The crawler undid the coding and kept the header.
        Ok(body)
    } else if is_truncated && !output.bytes.is_empty() {
        Ok(output.bytes.into())
    } else {
        Err(DecodeError::Undecodable(coding.to_owned()))
    }
}

/// Whether the first character, after a BOM and white space, is `<`, in UTF-8 or UTF-16.
pub fn starts_like_markup(bytes: &[u8]) -> bool {
    let boms: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
    let text = boms.iter().find_map(|bom| bytes.strip_prefix(*bom)).unwrap_or(bytes);
    text.iter().find(|&&byte| byte != 0 && !byte.is_ascii_whitespace()) == Some(&b'<')
}

struct Output {
    bytes: Vec<u8>,
    limit: usize,
}

impl Output {
    /// Reads at most one byte past the limit, which is an error.
    fn fill(&mut self, decoder: impl Read) -> io::Result<()> {
        let room = (self.limit - self.bytes.len()) as u64;
        decoder.take(room.saturating_add(1)).read_to_end(&mut self.bytes)?;
        if self.bytes.len() > self.limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    }
}

/// None if the body does not start with a chunk, whatever its header claims.
fn unchunk(body: &[u8], output: &mut Vec<u8>) -> Option<io::Result<()>> {
    let (mut len, mut rest) = chunk_size(body)?;
    while len > 0 {
        output.extend_from_slice(&rest[..len.min(rest.len())]);
        let Some(after) = rest.get(len..) else {
            return Some(Err(io::ErrorKind::UnexpectedEof.into()));
        };
        // Only the closing chunk is missing, which browsers forgive.
        if after.trim_ascii().is_empty() {
            break;
        }
        let next = after.strip_prefix(b"\r").unwrap_or(after).strip_prefix(b"\n");
        match next.and_then(chunk_size) {
            Some(next) => (len, rest) = next,
            None => return Some(Err(io::ErrorKind::InvalidData.into())),
        }
    }
    Some(Ok(()))
}

/// Reads a chunk's first line: its size, and any extensions.
fn chunk_size(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (line, rest) = memchr::memchr(b'\n', bytes)
        .map_or((bytes, &[][..]), |at| (&bytes[..at], &bytes[at + 1..]));
    let digits = line.split(|&byte| byte == b';').next()?.trim_ascii_end();
    Some((usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?, rest))
}

/// Like a browser, this ignores what follows the last member.
fn gunzip(mut body: &[u8], output: &mut Output) -> io::Result<()> {
    loop {
        output.fill(GzDecoder::new(&mut body))?;
        if !body.starts_with(GZIP_MAGIC) {
            return Ok(());
        }
    }
}

fn unzstd(mut body: &[u8], output: &mut Output) -> io::Result<()> {
    while !body.is_empty() {
        if let [0x50..=0x5F, 0x2A, 0x4D, 0x18, a, b, c, d, rest @ ..] = body {
            let skipped = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
            body = rest.get(skipped..).ok_or(io::ErrorKind::UnexpectedEof)?;
            continue;
        }
        let mut frame = StreamingDecoder::new(&mut body).map_err(io::Error::other)?;
        output.fill(&mut frame)?;
        let frame = frame.into_frame_decoder();
        if frame
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
        {
            return Err(io::ErrorKind::InvalidData.into());
        }
    }
    Ok(())
}

fn has_zlib_header(body: &[u8]) -> bool {
    matches!(*body, [method, flags, ..] if method & 0x8F == 8 && u16::from_be_bytes([method, flags]) % 31 == 0)
}

/// That extension is no part of HTTP's `br`, and makes the decoder allocate up to 1 GiB.
fn asks_for_large_window(body: &[u8]) -> bool {
    body.first().is_some_and(|byte| byte & 0x7F == 0x11)
}
