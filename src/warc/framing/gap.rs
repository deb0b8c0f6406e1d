//! Bytes of a file that are in no sound record.

use std::ops::Range;
use std::{error, fmt};

use crate::warc::members::Compression;

pub(super) const CUT_OFF: &str = "the file is cut off";

/// Bytes that were skipped. It counts as one record.
#[derive(Debug)]
pub struct Gap {
    pub number: u64,
    /// Its place among the uncompressed bytes.
    pub data: Range<u64>,
    /// Its place in a compressed file, if it ends with a member.
    pub file: Option<Range<u64>>,
    /// The file within a WACZ file that the places are in.
    pub entry: Option<String>,
    pub(super) compression: Compression,
    pub(super) cause: Cause,
}

#[derive(Debug)]
pub(super) enum Cause {
    Framing(&'static str),
    Member { has_earlier_records: bool },
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}, ", self.number)?;
        let bytes = |range: &Range<u64>| format!("bytes {} to {}", range.start, range.end);
        match (&self.file, bytes(&self.data)) {
            (Some(file), data) => write!(f, "{} (uncompressed {data})", bytes(file)),
            (None, data) if self.compression == Compression::None => f.write_str(&data),
            (None, data) => write!(f, "uncompressed {data}"),
        }?;
        self.entry.iter().try_for_each(|entry| write!(f, " of {entry}"))?;
        match self.cause {
            Cause::Framing(cause) => write!(f, ": {cause}"),
            Cause::Member { has_earlier_records } => {
                let doubt = ", and earlier records of the same stream could not be checked";
                let doubt = if has_earlier_records { doubt } else { "" };
                write!(f, ": the {} data is damaged{doubt}", self.compression.name())
            }
        }?;
        f.write_str("; these bytes are skipped")
    }
}

impl error::Error for Gap {}
