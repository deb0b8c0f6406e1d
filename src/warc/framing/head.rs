//! Tells a WARC record's head from other bytes.
//!
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/#file-and-record-model>

use bytes::Bytes;

use crate::warc::fields::{Head, is_empty_line};

pub const VERSION_PREFIX: &[u8] = b"WARC/";
pub const MAX_VERSION_LINE: usize = "WARC/0.18\r\n".len();
/// Far above any real head, of a record or of an HTTP message.
pub const MAX_HEAD: usize = 1 << 20;
/// The standard asks each record for these, if it has a target at all.
const MAIN_FIELDS: [&str; 5] =
    ["WARC-Type", "WARC-Record-ID", "WARC-Date", "WARC-Target-URI", "Content-Length"];

pub enum Parsed {
    Whole {
        /// In WARC's syntax.
        head: Bytes,
        /// The bytes that it takes in the file.
        len: usize,
        block_len: u64,
    },
    Incomplete,
    Broken(&'static str),
}

/// Whether a file that starts with these uncompressed bytes is a WARC file.
pub fn starts_like_warc(start: &[u8]) -> bool {
    let version = start[line_ends(start)..].strip_prefix(VERSION_PREFIX);
    matches!(version, Some([b'0'..=b'9', b'.', b'0'..=b'9', ..]))
}

/// How many of the first bytes are CR or LF.
pub fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()
}

pub fn starts_with_version_line(bytes: &[u8]) -> bool {
    let Some([b'0'..=b'9', b'.', b'0'..=b'9', rest @ ..]) = bytes.strip_prefix(VERSION_PREFIX)
    else {
        return false;
    };
    let ([b'0'..=b'9', rest @ ..] | rest) = rest;
    rest.starts_with(b"\r\n") || rest.starts_with(b"\n")
}

/// Reads no further than the third line that could start a record, so trying each is linear.
pub fn parse(bytes: &Bytes) -> Parsed {
    const BROKEN: Parsed = Parsed::Broken("the record's header is broken");
    if bytes.iter().zip(VERSION_PREFIX).any(|(found, wanted)| found != wanted) {
        return Parsed::Broken("no WARC record starts here");
    }
    let (mut len, mut restart, mut is_odd) = (0, None, false);
    for end in memchr::memchr_iter(b'\n', bytes) {
        let (line, is_first) = (&bytes[len..=end], len == 0);
        len = end + 1;
        if is_empty_line(line) {
            let head = Head(&bytes[..len]);
            if restart.is_some_and(|at| is_two_heads(head, at)) || is_odd && lacks_a_field(head) {
                return BROKEN;
            }
            return match head.number("Content-Length") {
                Some(block_len) => Parsed::Whole { head: bytes.slice(..len), len, block_len },
                None => Parsed::Broken("the record has no valid Content-Length"),
            };
        }
        // A crawler that starts again writes its next head wherever the last one broke off.
        let mut tails =
            line.len().saturating_sub(MAX_VERSION_LINE).max(usize::from(is_first))..line.len();
        if let Some(at) = tails.find(|&at| starts_with_version_line(&line[at..]))
            && (!line[..at].contains(&b':') || restart.replace(len - line.len() + at).is_some())
        {
            return BROKEN;
        }
        if !is_first && !is_field(line) {
            // Writers are careless with URLs, but do not write what is no text in any way.
            if str::from_utf8(line).is_err() {
                return BROKEN;
            }
            is_odd = true;
        }
    }
    Parsed::Incomplete
}

/// A URL may end like a version line, but then no field comes on both sides of it.
fn is_two_heads(head: Head<'_>, second: usize) -> bool {
    let (first, second) = (Head(&head.0[..second]), Head(&head.0[second..]));
    MAIN_FIELDS.iter().any(|name| first.get(name).is_some() && second.get(name).is_some())
}

fn lacks_a_field(head: Head<'_>) -> bool {
    let has_target = !matches!(head.get("WARC-Type"), Some(b"warcinfo" | b"metadata"));
    let mut wanted = MAIN_FIELDS.iter().filter(|&&name| has_target || name != "WARC-Target-URI");
    wanted.any(|name| head.get(name).is_none())
}

fn is_field(line: &[u8]) -> bool {
    let is_control = |byte: u8| byte < b' ' && !matches!(byte, b'\t' | b'\r' | b'\n');
    let name = memchr::memchr(b':', line).map(|at| &line[..at]);
    (matches!(line[0], b' ' | b'\t') || name.is_some_and(<[u8]>::is_ascii))
        && !line.iter().fold(false, |any, &byte| any | is_control(byte))
}
