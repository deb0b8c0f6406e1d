//! One record of a WARC file.

use std::fs::File;

use bytes::Bytes;

use super::fields::Head;
use super::members::Compression;

/// One record, as it was written.
pub struct Record {
    /// Its place in the file, from 1.
    pub number: u64,
    pub(super) head: Vec<u8>,
    /// The block, or its start if there is an `overflow`.
    pub(super) block: Bytes,
    pub(super) overflow: Option<Overflow>,
    /// The member that holds just this record, as it is in the file.
    pub(super) packed: Option<(Compression, Bytes)>,
    /// The line ends that came before it, beyond the usual ones.
    pub(super) padding: usize,
}

/// The rest of a block that is too large to hold.
pub(super) enum Overflow {
    Skipped,
    Spooled(File),
}

impl Record {
    pub(super) fn head(&self) -> Head<'_> {
        Head(&self.head)
    }

    /// The bytes that it keeps in memory. The buffer that it shares holds the padding too.
    pub fn held_bytes(&self) -> usize {
        let packed = self.packed.as_ref().map_or(0, |(_, bytes)| bytes.len());
        self.head.len() + self.block.len() + packed + self.padding.min(1 << 20)
    }

    /// False if its block was too large to hold.
    pub fn is_held(&self) -> bool {
        self.overflow.is_none()
    }

    pub fn url(&self) -> Option<&[u8]> {
        // The grammar of WARC 1.0 asks for the brackets, and wget writes them.
        let url = self.head().get("WARC-Target-URI")?;
        Some(url.strip_prefix(b"<").and_then(|url| url.strip_suffix(b">")).unwrap_or(url))
    }

    /// When it was captured, in ISO 8601.
    pub fn date(&self) -> Option<&[u8]> {
        self.head().get("WARC-Date")
    }

    pub(super) fn has_type(&self, name: &str) -> bool {
        self.head().get("WARC-Type").is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes()))
    }

    /// Whether this is the conversion record that [`Writer`](super::Writer) makes for `original`.
    pub fn is_conversion_of(&self, original: &Self) -> bool {
        self.has_type("conversion")
            && self.head().get("WARC-Record-ID") == Some(original.conversion_id().as_bytes())
    }

    /// Whether its block is just these parts.
    pub fn holds(&self, parts: &[&[u8]]) -> bool {
        let rest = parts.iter().try_fold(&self.block[..], |rest, part| rest.strip_prefix(*part));
        rest.is_some_and(<[u8]>::is_empty)
    }

    /// Derived from the record, so that a run can be repeated.
    pub(super) fn conversion_id(&self) -> String {
        use sha1::{Digest, Sha1};
        let hash = Sha1::new().chain_update("metasplice").chain_update(&self.head).finalize();
        let uuid = uuid::Builder::from_sha1_bytes(std::array::from_fn(|at| hash[at])).into_uuid();
        format!("<{}>", uuid.urn())
    }
}
