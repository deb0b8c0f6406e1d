//! Splits a WARC file's bytes into records.

use std::io::{self, Read, Write};

use bytes::{Buf, Bytes};

use super::blocks::Blocks;
use super::fields::{Head, is_empty_line};
use super::record::{Overflow, Record};
use super::threads::Threads;

const VERSION_PREFIX: &[u8] = b"WARC/";
/// Far above any real head, of a record or of an HTTP message.
const MAX_HEAD: usize = 1 << 20;

/// Whether a file that starts with these uncompressed bytes is a WARC file.
pub fn starts_like_warc(start: &[u8]) -> bool {
    let blank = start.iter().take_while(|byte| is_line_end(byte)).count();
    let version = start[blank..].strip_prefix(VERSION_PREFIX);
    matches!(version, Some([b'0'..=b'9', b'.', b'0'..=b'9', ..]))
}

/// The records of a file, up to the first damage, which is the last item.
pub struct Reader<'t, R, T: Threads> {
    blocks: Blocks<'t, R, T>,
    block: Bytes,
    /// Uncompressed bytes up to the end of `block`.
    taken: u64,
    records: u64,
    max_block: u64,
    keeps_overflow: bool,
    has_ended: bool,
}

impl<'t, R: Read, T: Threads> Reader<'t, R, T> {
    /// A record with room for a payload of `max_payload` bytes is held in memory. The rest of a
    /// larger one goes to a temporary file if it is to be kept, or else is skipped.
    pub fn new(blocks: Blocks<'t, R, T>, max_payload: usize, keeps_overflow: bool) -> Self {
        Self {
            blocks,
            block: Bytes::new(),
            taken: 0,
            records: 0,
            max_block: max_payload.saturating_add(MAX_HEAD) as u64,
            keeps_overflow,
            has_ended: false,
        }
    }

    fn read_record(&mut self) -> io::Result<Record> {
        let head = self.read_head()?;
        let len = Head(&head).get("Content-Length");
        let len: u64 = len
            .and_then(|digits| str::from_utf8(digits).ok()?.parse().ok())
            .ok_or_else(|| damage("the record has no valid Content-Length"))?;
        let (block, overflow) = if len <= self.max_block {
            (self.read_bytes(len as usize)?, None)
        } else {
            (self.read_bytes(MAX_HEAD)?, Some(self.read_overflow(len - MAX_HEAD as u64)?))
        };
        // Writers differ in the line ends after a block, so any number will do, even none.
        if self.fill()? && !matches!(self.block[0], b'\r' | b'\n' | b'W') {
            return Err(damage("the record does not end where its Content-Length says"));
        }
        Ok(Record { number: self.records, head, block, overflow })
    }

    fn read_head(&mut self) -> io::Result<Vec<u8>> {
        let (mut head, mut line_start) = (Vec::with_capacity(512), 0);
        loop {
            self.fill_or_fail()?;
            let len = memchr::memchr(b'\n', &self.block).map_or(self.block.len(), |at| at + 1);
            head.extend_from_slice(&self.block[..len]);
            self.block.advance(len);
            if head.iter().zip(VERSION_PREFIX).any(|(found, wanted)| found != wanted) {
                return Err(damage("no WARC record starts here"));
            } else if head.len() > MAX_HEAD {
                return Err(damage("the record's header does not end"));
            } else if is_empty_line(&head[line_start..]) {
                return Ok(head);
            } else if head.ends_with(b"\n") {
                line_start = head.len();
            }
        }
    }

    fn read_bytes(&mut self, len: usize) -> io::Result<Bytes> {
        if len <= self.block.len() {
            return Ok(self.block.split_to(len));
        }
        // The length is only a claim, so it decides little of what is reserved.
        let mut bytes = Vec::with_capacity(len.min(4 << 20));
        self.copy(len as u64, &mut bytes)?;
        Ok(bytes.into())
    }

    fn read_overflow(&mut self, len: u64) -> io::Result<Overflow> {
        if !self.keeps_overflow {
            return self.copy(len, &mut io::sink()).map(|()| Overflow::Skipped);
        }
        // Only a record that is known to be whole may reach the output.
        let mut file = tempfile::tempfile().map_err(spool_error)?;
        self.copy(len, &mut file)?;
        Ok(Overflow::Spooled(file))
    }

    fn copy(&mut self, mut len: u64, to: &mut impl Write) -> io::Result<()> {
        while len > 0 {
            self.fill_or_fail()?;
            let part = self.block.split_to(len.min(self.block.len() as u64) as usize);
            to.write_all(&part).map_err(spool_error)?;
            len -= part.len() as u64;
        }
        Ok(())
    }

    /// Moves to the start of a record. False at the end of the file.
    fn skip_line_ends(&mut self) -> io::Result<bool> {
        while self.fill()? && is_line_end(&self.block[0]) {
            self.block.advance(1);
        }
        Ok(!self.block.is_empty())
    }

    /// Makes `block` hold a byte. False at the end of the file.
    fn fill(&mut self) -> io::Result<bool> {
        while self.block.is_empty() {
            let Some(block) = self.blocks.next_block()? else { return Ok(false) };
            self.taken += block.len() as u64;
            self.block = block;
        }
        Ok(true)
    }

    fn fill_or_fail(&mut self) -> io::Result<()> {
        if self.fill()? { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

impl<R: Read, T: Threads> Iterator for Reader<'_, R, T> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        if self.has_ended {
            return None;
        }
        self.records += 1;
        let has_more = self.skip_line_ends();
        let offset = self.taken - self.block.len() as u64;
        let record = has_more.and_then(|has_more| has_more.then(|| self.read_record()).transpose());
        self.has_ended = !matches!(record, Ok(Some(_)));
        let locate = |error: io::Error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "the file is cut off".to_owned(),
                _ => error.to_string(),
            };
            let place = format!("record {}, at uncompressed byte {offset}", self.records);
            io::Error::new(
                error.kind(),
                format!("{place}: {cause}; only earlier records were read"),
            )
        };
        record.map_err(locate).transpose()
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn damage(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}

fn spool_error(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep so large a record in the temporary folder: {error}"))
}
