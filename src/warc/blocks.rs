//! Turns a WARC file into blocks of uncompressed bytes, inflating on all threads.
//!
//! Nothing says where a gzip member starts, so the file is cut into segments where one seems to,
//! and each segment is inflated on that guess. A result is used only if the member before it really
//! ended there. All else (a false start, one endless member, damage) is inflated in sequence.

use std::collections::VecDeque;
use std::io::{self, Read};

use bytes::{Buf, Bytes};
use flate2::{Decompress, FlushDecompress, Status};
use memchr::memmem;

use super::buffers::{Buffer, Buffers};
use super::threads::Threads;

/// How a gzip member starts.
pub const GZIP_MAGIC: &[u8] = b"\x1F\x8B\x08";

/// The units of work. They change the speed and the memory, never the bytes.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// Compressed bytes after which a segment ends at the next member.
    pub segment: usize,
    /// Uncompressed bytes in a block, as a rule.
    pub block: usize,
}

impl Sizes {
    /// Most segments of pages fit a block, so few buffers must grow (`cargo bench --bench warc`).
    pub const USUAL: Self = Self { segment: 64 << 10, block: 1 << 20 };

    fn max_segment(self) -> usize {
        self.segment * 32
    }

    fn max_guess(self) -> usize {
        self.block * 8
    }
}

/// The uncompressed bytes of a file.
pub struct Blocks<'t, R, T: Threads> {
    input: R,
    is_gzip: bool,
    threads: &'t T,
    sizes: Sizes,
    buffers: Buffers,
    /// Read, but in no segment yet.
    uncut: Vec<u8>,
    input_ended: bool,
    read_error: Option<io::Error>,
    segments: VecDeque<Segment<T>>,
    /// The member that the last block ended inside.
    member: Option<Decompress>,
    is_damaged: bool,
}

struct Segment<T: Threads> {
    compressed: Bytes,
    guess: Option<T::Task<Option<Bytes>>>,
}

impl<'t, R: Read, T: Threads> Blocks<'t, R, T> {
    pub fn new(input: R, is_gzip: bool, threads: &'t T, sizes: Sizes) -> Self {
        Self {
            input,
            is_gzip,
            threads,
            sizes,
            buffers: Buffers::new(sizes.block, sizes.max_guess()),
            uncut: Vec::new(),
            input_ended: false,
            read_error: None,
            segments: VecDeque::new(),
            member: None,
            is_damaged: false,
        }
    }

    /// The next block, which may be empty. An error comes after all that could be read.
    pub fn next_block(&mut self) -> io::Result<Option<Bytes>> {
        let block = if self.is_gzip { self.next_inflated()? } else { self.next_plain() };
        match block {
            Some(block) => Ok(Some(block)),
            None => match self.read_error.take() {
                Some(error) => Err(error),
                None if self.member.is_some() => Err(io::ErrorKind::UnexpectedEof.into()),
                None => Ok(None),
            },
        }
    }

    fn next_plain(&mut self) -> Option<Bytes> {
        let mut block = self.buffers.take();
        self.read(&mut block.bytes, self.sizes.block).then(|| block.freeze())
    }

    fn next_inflated(&mut self) -> io::Result<Option<Bytes>> {
        if self.is_damaged {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the gzip data is damaged"));
        }
        while self.segments.len() <= self.threads.lead() && self.cut_segment() {}
        let Some(Segment { mut compressed, guess }) = self.segments.pop_front() else {
            return Ok(None);
        };
        let guessed = guess.and_then(|task| self.threads.wait(task));
        if self.member.is_none() && guessed.is_some() {
            return Ok(guessed);
        }

        let mut block = self.buffers.take();
        match inflate(&mut self.member, &mut compressed, &mut block, self.sizes.block) {
            Ok(Stop::InputEnded) => {}
            Ok(Stop::BlockFull) => self.segments.push_front(Segment { compressed, guess: None }),
            Err(Damage { member_start }) => {
                // The member's last record may look whole and be garbage, so it is held back.
                let next_record = memmem::rfind(&block.bytes[member_start..], b"\n\r\nWARC/");
                block.bytes.truncate(member_start + next_record.map_or(0, |at| at + 3));
                self.is_damaged = true;
            }
        }
        Ok(Some(block.freeze()))
    }

    /// Queues one more segment, unless the file has ended.
    fn cut_segment(&mut self) -> bool {
        let Sizes { segment, .. } = self.sizes;
        let mut bytes = std::mem::take(&mut self.uncut);
        let mut searched = segment;
        let end = loop {
            if let Some(at) = memmem::find(bytes.get(searched..).unwrap_or_default(), GZIP_MAGIC) {
                break Some(searched + at);
            }
            searched = searched.max(bytes.len().saturating_sub(GZIP_MAGIC.len()));
            if bytes.len() >= self.sizes.max_segment() {
                break None;
            }
            if !self.read(&mut bytes, segment) {
                break Some(bytes.len());
            }
        };
        if bytes.is_empty() {
            return false;
        }
        self.uncut = bytes.split_off(end.unwrap_or(bytes.len()));
        let compressed = Bytes::from(bytes);
        let is_promising = end.is_some() && compressed.starts_with(GZIP_MAGIC);
        let guess = is_promising.then(|| self.guess(compressed.clone()));
        self.segments.push_back(Segment { compressed, guess });
        true
    }

    /// Inflates a segment, if it is nothing but whole and sound members.
    fn guess(&self, mut compressed: Bytes) -> T::Task<Option<Bytes>> {
        let (buffers, limit) = (self.buffers.clone(), self.sizes.max_guess());
        self.threads.spawn(move || {
            let (mut member, mut block) = (None, buffers.take());
            let stop = inflate(&mut member, &mut compressed, &mut block, limit);
            (matches!(stop, Ok(Stop::InputEnded)) && member.is_none()).then(|| block.freeze())
        })
    }

    /// Appends up to `len` bytes. False if there were none.
    fn read(&mut self, to: &mut Vec<u8>, len: usize) -> bool {
        let start = to.len();
        if !self.input_ended {
            to.reserve(len);
            self.read_error = self.input.by_ref().take(len as u64).read_to_end(to).err();
            self.input_ended = self.read_error.is_some() || to.len() - start < len;
        }
        to.len() > start
    }
}

enum Stop {
    InputEnded,
    BlockFull,
}

struct Damage {
    /// Where the damaged member's bytes start in the block.
    member_start: usize,
}

/// Inflates members from `input` until it ends or `block` holds `limit` bytes.
fn inflate(
    member: &mut Option<Decompress>,
    input: &mut Bytes,
    block: &mut Buffer,
    limit: usize,
) -> Result<Stop, Damage> {
    let mut member_start = 0;
    loop {
        if member.is_none() {
            // Tapes and some writers pad a file with zeros, and gzip reads past them.
            input.advance(input.iter().take_while(|&&byte| byte == 0).count());
            if input.is_empty() {
                return Ok(Stop::InputEnded);
            }
        }
        if block.bytes.len() >= limit {
            return Ok(Stop::BlockFull);
        }
        block.make_room();
        let output = &mut block.bytes;
        let state = member.get_or_insert_with(|| Decompress::new_gzip(15));
        let before = state.total_in();
        let status = state.decompress_vec(input, output, FlushDecompress::None);
        input.advance((state.total_in() - before) as usize);
        match status {
            Ok(Status::StreamEnd) => (*member, member_start) = (None, output.len()),
            Ok(_) if output.len() == output.capacity() => {}
            Ok(_) if input.is_empty() => return Ok(Stop::InputEnded),
            _ => return Err(Damage { member_start }),
        }
    }
}
