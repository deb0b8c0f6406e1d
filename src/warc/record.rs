//! One record of a WARC file.

use std::fs::File;

use bytes::Bytes;

use super::fields::Head;

/// One record, as it was written.
pub struct Record {
    /// Its place in the file, from 1.
    pub number: u64,
    pub(super) head: Vec<u8>,
    /// The block, or its start if there is an `overflow`.
    pub(super) block: Bytes,
    pub(super) overflow: Option<Overflow>,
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

    /// The bytes that it holds in memory.
    pub fn held_bytes(&self) -> usize {
        self.head.len() + self.block.len()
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

    pub(super) fn has_type(&self, name: &str) -> bool {
        self.head().get("WARC-Type").is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes()))
    }

    /// Whether this is the conversion record that [`Writer`](super::Writer) makes for `original`.
    pub fn is_conversion_of(&self, original: &Self) -> bool {
        self.has_type("conversion")
            && self.head().get("WARC-Record-ID") == Some(original.conversion_id().as_bytes())
    }

    /// Derived from the record, so that a run can be repeated.
    pub(super) fn conversion_id(&self) -> String {
        use sha1::{Digest, Sha1};
        let hash = Sha1::new().chain_update("metasplice").chain_update(&self.head).finalize();
        let uuid = uuid::Builder::from_sha1_bytes(std::array::from_fn(|at| hash[at])).into_uuid();
        format!("<{}>", uuid.urn())
    }
}
