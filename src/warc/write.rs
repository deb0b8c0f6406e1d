//! Writes records: as they were, with a new payload, or as a conversion of another.

use std::io::{self, Seek, Write};

use data_encoding::{BASE32, HEXLOWER};
use flate2::{Compression, write::GzEncoder};
use sha1::{Digest, Sha1};
use sha2::Sha256;

use super::fields::Head;
use super::payload::Payload;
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

/// Writes records, each as one gzip member if `is_gzip`.
pub struct Writer<W> {
    pub output: W,
    pub is_gzip: bool,
}

impl<W: Write> Writer<W> {
    /// Writes a record as it was read.
    pub fn copy(&mut self, record: &Record) -> io::Result<()> {
        self.record(|output| {
            output.write_all(&record.head)?;
            output.write_all(&record.block)?;
            match &record.overflow {
                None => Ok(()),
                Some(Overflow::Spooled(file)) => {
                    let mut file = file;
                    file.rewind()?;
                    io::copy(&mut file, output).map(drop)
                }
                Some(Overflow::Skipped) => Err(io::Error::other("the record was not kept")),
            }
        })
    }

    /// Writes a payload's record with the `document`'s parts as its payload, in no coding.
    pub fn replace(&mut self, old: &Payload<'_>, document: &[&[u8]]) -> io::Result<()> {
        let length = len(document);
        let edit = |http: Head<'_>| {
            http.edited(&STALE_HTTP_FIELDS, &[("Content-Length", length.as_bytes())])
        };
        let http = [old.preamble(), &old.http.map(edit).unwrap_or_default()].concat();
        self.sealed(old.record, old.record.head(), &http, document)
    }

    /// Writes a conversion record that holds the `document` and refers to the payload's record.
    pub fn add_conversion(&mut self, old: &Payload<'_>, document: &[&[u8]]) -> io::Result<()> {
        let (original, id) = (old.record.head(), old.record.conversion_id());
        let same = |name| (name, original.get(name));
        let fields = [
            ("WARC-Type", Some(&b"conversion"[..])),
            ("WARC-Record-ID", Some(id.as_bytes())),
            ("WARC-Refers-To", original.get("WARC-Record-ID")),
            same("WARC-Target-URI"),
            same("WARC-Date"),
            same("WARC-Warcinfo-ID"),
            same("WARC-Truncated"),
            ("Content-Type", old.content_type().or(Some(b"text/html"))),
        ];
        let fields: Vec<_> =
            fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let head = Head(original.first_line()).edited(&[], &fields);
        self.sealed(old.record, Head(&head), b"", document)
    }

    /// Writes a record with the length and the digests of its new block.
    fn sealed(
        &mut self,
        original: &Record,
        head: Head<'_>,
        http: &[u8],
        document: &[&[u8]],
    ) -> io::Result<()> {
        let block = [&[http], document].concat();
        let digest = |name, parts| (name, digest_like(original.head().get(name), parts));
        let fields = [
            digest("WARC-Block-Digest", &block),
            digest("WARC-Payload-Digest", document),
            ("Content-Length", len(&block)),
        ];
        let head =
            head.edited(&[], &fields.each_ref().map(|(name, value)| (*name, value.as_bytes())));
        self.record(|output| {
            output.write_all(&head)?;
            block.iter().try_for_each(|part| output.write_all(part))
        })
    }

    fn record(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let write =
            |output: &mut dyn Write| write(output).and_then(|()| output.write_all(b"\r\n\r\n"));
        if !self.is_gzip {
            return write(&mut self.output);
        }
        let mut member = GzEncoder::new(&mut self.output, Compression::default());
        write(&mut member)?;
        member.try_finish()
    }
}

fn len(parts: &[&[u8]]) -> String {
    parts.iter().map(|part| part.len()).sum::<usize>().to_string()
}

/// SHA-256 if the `old` digest was, or else SHA-1, each spelled as crawlers spell it.
fn digest_like(old: Option<&[u8]>, parts: &[&[u8]]) -> String {
    fn hash<D: Digest>(parts: &[&[u8]]) -> Vec<u8> {
        parts.iter().fold(D::new(), D::chain_update).finalize().to_vec()
    }
    let old = old.unwrap_or_default().to_ascii_lowercase();
    if old.starts_with(b"sha256:") || old.starts_with(b"sha-256:") {
        format!("sha256:{}", HEXLOWER.encode(&hash::<Sha256>(parts)))
    } else {
        format!("sha1:{}", BASE32.encode(&hash::<Sha1>(parts)))
    }
}
