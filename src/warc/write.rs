//! Writes records: as they were, with a new payload, or as a conversion of another.

use std::fs::File;
use std::io::{self, Seek, Write};

use flate2::write::GzEncoder;
use libdeflater::{CompressionLvl, Compressor};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::digest::digests;
use super::fields::Head;
use super::http::Payload;
use super::members::Compression;
use super::record::{Overflow, Record};

/// HTTP fields that describe the old bytes of a body.
const STALE_HTTP_FIELDS: [&str; 7] = [
    "Transfer-Encoding",
    "Content-Encoding",
    "Trailer",
    "Content-MD5",
    "Content-Digest",
    "Repr-Digest",
    "Digest",
];

/// No more of a record is compressed in memory at once. A longer one becomes several zstd frames,
/// or goes to zlib, which streams as libdeflate cannot.
const MAX_AT_ONCE: usize = 8 << 20;
/// Of each library, the fastest level whose output is within a tenth of that of zlib's usual one
/// (`cargo bench --bench warc`).
const LIBDEFLATE_LEVEL: u32 = 1;
const ZLIB_LEVEL: u32 = 3;
const TERMINATOR: &[u8] = b"\r\n\r\n";

/// How records are compressed.
#[derive(Clone, Copy)]
pub struct Packing {
    pub compression: Compression,
    /// From 0 to 9, in place of the default.
    pub gzip_level: Option<u32>,
}

/// Writes records, each as a member of its own.
pub struct Writer<W> {
    pub output: W,
    pub packing: Packing,
}

impl<W: Write> Writer<W> {
    /// Writes a record as it was read, in the very same member if it can.
    pub fn copy(&mut self, record: &Record) -> io::Result<()> {
        let parts = [&record.head[..], &record.block];
        match (&record.packed, &record.overflow) {
            (Some((compression, member)), _) if *compression == self.packing.compression => {
                self.output.write_all(member)
            }
            (_, None) => self.record(&parts, None),
            (_, Some(Overflow::Spooled(file))) => self.record(&parts, Some(file)),
            (_, Some(Overflow::Skipped)) => Err(io::Error::other("the record was not kept")),
        }
    }

    /// Writes a payload's record with the `document`'s parts as its payload, in no coding.
    pub fn replace(
        &mut self,
        old: &Payload<'_>,
        document: &[&[u8]],
        ends_early: bool,
    ) -> io::Result<()> {
        let length = len(document);
        let edit = |http: Head<'_>| {
            http.edited(&STALE_HTTP_FIELDS, &[("Content-Length", length.as_bytes())])
        };
        let http = [old.preamble(), &old.http.map(edit).unwrap_or_default()].concat();
        self.sealed(old.record, old.record.head(), &http, document, ends_early)
    }

    /// Writes a conversion record that holds the `document` and refers to the payload's record.
    /// <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/#conversion>
    pub fn add_conversion(
        &mut self,
        old: &Payload<'_>,
        document: &[&[u8]],
        ends_early: bool,
    ) -> io::Result<()> {
        let (original, id) = (old.record.head(), old.record.conversion_id());
        // These are a server's bytes, which must not break the head that they go into.
        let is_plain = |value: &&[u8]| !value.iter().any(u8::is_ascii_control);
        let content_type = old.content_type();
        let same = |name| (name, original.get(name));
        let fields = [
            ("WARC-Type", Some(&b"conversion"[..])),
            ("WARC-Record-ID", Some(id.as_bytes())),
            ("WARC-Refers-To", original.get("WARC-Record-ID")),
            same("WARC-Target-URI"),
            same("WARC-Date"),
            same("WARC-Warcinfo-ID"),
            same("WARC-Truncated"),
            ("Content-Type", content_type.as_deref().filter(is_plain).or(Some(b"text/html"))),
        ];
        let fields: Vec<_> =
            fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let head = Head(original.first_line()).edited(&[], &fields);
        self.sealed(old.record, Head(&head), b"", document, ends_early)
    }

    /// Writes a record with the length and the digests of its new block.
    fn sealed(
        &mut self,
        original: &Record,
        head: Head<'_>,
        http: &[u8],
        document: &[&[u8]],
        ends_early: bool,
    ) -> io::Result<()> {
        let block = [&[http], document].concat();
        let old =
            ["WARC-Block-Digest", "WARC-Payload-Digest"].map(|name| original.head().get(name));
        let [of_block, of_payload] = digests(old, http, document);
        // The new lengths are right, so nothing else would show that a part is missing.
        let truncated = (ends_early && head.get("WARC-Truncated").is_none())
            .then_some(("WARC-Truncated", &b"unspecified"[..]));
        let fields = [
            ("WARC-Block-Digest", of_block),
            ("WARC-Payload-Digest", of_payload),
            ("Content-Length", len(&block)),
        ];
        let fields = fields.iter().map(|(name, value)| (*name, value.as_bytes()));
        let head = head.edited(&[], &Vec::from_iter(truncated.into_iter().chain(fields)));
        self.record(&[&[&head[..]], &block[..]].concat(), None)
    }

    /// Writes the `parts`, the `rest` and a terminator.
    fn record(&mut self, parts: &[&[u8]], rest: Option<&File>) -> io::Result<()> {
        let write = |output: &mut dyn Write| {
            parts.iter().try_for_each(|part| output.write_all(part))?;
            if let Some(mut file) = rest {
                file.rewind()?;
                io::copy(&mut file, output)?;
            }
            output.write_all(TERMINATOR)
        };
        let len: usize = parts.iter().map(|part| part.len()).sum();
        let is_small = rest.is_none() && len <= MAX_AT_ONCE;
        match self.packing.compression {
            Compression::None => write(&mut self.output),
            Compression::Gzip if is_small => {
                let record = [parts, &[TERMINATOR]].concat().concat();
                let level = self.packing.gzip_level.unwrap_or(LIBDEFLATE_LEVEL);
                self.output.write_all(&gzip(&record, level)?)
            }
            Compression::Gzip => {
                let level = flate2::Compression::new(self.packing.gzip_level.unwrap_or(ZLIB_LEVEL));
                let mut member = GzEncoder::new(&mut self.output, level);
                write(&mut member)?;
                member.try_finish()
            }
            Compression::Zstd => {
                let mut frames = Frames { output: &mut self.output, pending: Vec::new() };
                write(&mut frames)?;
                frames.flush()
            }
        }
    }
}

fn gzip(bytes: &[u8], level: u32) -> io::Result<Vec<u8>> {
    let level = CompressionLvl::new(level as i32).map_err(|_| io::ErrorKind::InvalidInput)?;
    let mut compressor = Compressor::new(level);
    let mut member = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let len = compressor.gzip_compress(bytes, &mut member).map_err(io::Error::other)?;
    member.truncate(len);
    Ok(member)
}

/// Writes zstd frames. A flush ends one.
struct Frames<W> {
    output: W,
    pending: Vec<u8>,
}

impl<W: Write> Write for Frames<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() == MAX_AT_ONCE {
            self.flush()?;
        }
        let len = bytes.len().min(MAX_AT_ONCE - self.pending.len());
        self.pending.write(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = compress_to_vec(&self.pending[..], CompressionLevel::Fastest);
        // A `.warc.zst` file's frames state their sizes, which this encoder leaves out. The field
        // follows the magic, the descriptor and the window.
        if let Some(descriptor) = frame.get_mut(4).filter(|descriptor| **descriptor & 0xE3 == 0) {
            *descriptor |= 0x80;
            frame.splice(6..6, (self.pending.len() as u32).to_le_bytes());
        }
        self.pending.clear();
        self.output.write_all(&frame)
    }
}

fn len(parts: &[&[u8]]) -> String {
    parts.iter().map(|part| part.len()).sum::<usize>().to_string()
}
