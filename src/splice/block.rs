//! Tags as the bytes that go into a page.

use std::io::Write;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::limits::Limit;
use crate::tags::Tags;
use crate::vector::find_pair;

#[derive(Default)]
pub(crate) struct Block {
    bytes: Vec<u8>,
}

impl Block {
    /// Writes the tags for a page in this encoding. Unless that is surely Unicode they are pure
    /// ASCII, which reads right however an indexer decodes the page.
    pub fn render(
        &mut self,
        tags: Tags<'_>,
        encoding: Option<&'static Encoding>,
        max_len: usize,
    ) -> Result<&[u8], Limit> {
        let out = &mut self.bytes;
        out.clear();
        let is = |wanted| encoding == Some(wanted);
        let is_unicode = is(UTF_8) || is(UTF_16LE) || is(UTF_16BE);
        // The Roman mode of ISO-2022-JP reads these two as a yen sign and an overline.
        let also = if is(ISO_2022_JP) { *b"\\~" } else { *b"&&" };
        let escape = Escape { highest: if is_unicode { 0xFF } else { 0x7F }, also };
        for tag in tags {
            out.extend_from_slice(b"<meta name=\"");
            // A name holds no ASCII that needs escaping.
            match is_unicode || tag.name().is_ascii() {
                true => out.extend_from_slice(tag.name().as_bytes()),
                false => escape.write(tag.name(), out),
            }
            out.extend_from_slice(b"\" content=\"");
            escape.write(tag.value(), out);
            out.extend_from_slice(b"\" />\n");
            if out.len() > max_len {
                return Err(Limit::TagBytes);
            }
        }
        if is(UTF_16LE) || is(UTF_16BE) {
            let to_bytes = if is(UTF_16LE) { u16::to_le_bytes } else { u16::to_be_bytes };
            *out = String::from_utf8_lossy(out).encode_utf16().flat_map(to_bytes).collect();
        }
        Ok(out)
    }
}

/// The bytes to escape, besides `& " < >`.
#[derive(Clone, Copy)]
struct Escape {
    highest: u8,
    also: [u8; 2],
}

impl Escape {
    #[inline]
    fn applies(self, byte: u8) -> bool {
        (byte | 4 == b'&')
            | (byte | 2 == b'>')
            | (byte > self.highest)
            | (byte == self.also[0])
            | (byte == self.also[1])
    }

    fn write(self, mut text: &str, out: &mut Vec<u8>) {
        loop {
            let (plain, rest) =
                text.split_at(find_pair(text.as_bytes(), |byte, _| self.applies(byte)));
            out.extend_from_slice(plain.as_bytes());
            let mut chars = rest.chars();
            match chars.next() {
                None => return,
                Some('&') => out.extend_from_slice(b"&amp;"),
                Some('"') => out.extend_from_slice(b"&quot;"),
                Some('<') => out.extend_from_slice(b"&lt;"),
                Some('>') => out.extend_from_slice(b"&gt;"),
                // Writing to a `Vec` cannot fail.
                Some(char) => _ = write!(out, "&#{};", u32::from(char)),
            }
            text = chars.as_str();
        }
    }
}
