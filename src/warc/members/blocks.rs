//! Gives a file's uncompressed bytes in blocks, decoding on all threads.
//!
//! Nothing says where a member starts, so the file is cut into segments where one seems to, and
//! each segment is decoded on that guess. A result is used only if the member before it really
//! ended there. All else (a false start, one endless member, damage) is decoded in sequence.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use bytes::Bytes;

use super::buffers::{Buffer, Buffers};
use super::compression::Compression;
use super::decoder::{Codec, Decoder, Failure, Member, Source, Start, Step};
use super::resync::Resync;
use super::tape::{Segment, Tape};
use super::whole::inflate_members;
use crate::warc::allowance::Allowance;
use crate::warc::settings::Settings;
use crate::warc::threads::Threads;

/// A member that is cut off takes the next ones for its own, but fails long before so many bytes.
const HISTORY: u64 = 4 << 20;
/// A longer member is not kept for copying.
const MAX_PACKED: u64 = 16 << 20;

pub enum Piece {
    Block(Block),
    /// Comes again and again, until [`Blocks::resume`].
    Break(Break),
    End,
}

/// Uncompressed bytes, maybe none, and the members that end in them.
pub struct Block {
    pub bytes: Bytes,
    pub members: Vec<Member>,
}

/// A member failed, after the bytes that it gave.
#[derive(Clone, Copy)]
pub struct Break {
    /// Where those start.
    pub member_start: u64,
    /// Where in the file it failed.
    pub failed_at: u64,
    /// Whether it failed only because the file ended.
    pub is_cut: bool,
}

/// What the records say of the bytes before a break.
pub struct Suspect {
    /// Where those start that are in no sound record.
    pub start: u64,
    /// The length that the record there claims, if it holds a compressed archive.
    pub archive_len: Option<u64>,
}

/// The uncompressed bytes of a file.
pub struct Blocks<'t, R, T: Threads> {
    tape: Tape<R>,
    codec: Codec,
    decoder: Decoder,
    threads: &'t T,
    settings: Settings,
    buffers: Buffers,
    guesses: VecDeque<Guess<T>>,
    /// The end of the last segment that had its chance of a guess.
    guessed_to: u64,
    /// The member before the decoder's, if no checksum need have vouched for it.
    unchecked: Option<Start>,
    failure: Option<Failure>,
    rereading: Allowance,
    searching: Allowance,
}

struct Guess<T: Threads> {
    file: Range<u64>,
    task: Option<T::Task<Option<Block>>>,
}

impl<'t, R: Read, T: Threads> Blocks<'t, R, T> {
    pub fn new(input: R, compression: Compression, threads: &'t T, settings: Settings) -> Self {
        let Settings { sizes, is_for_copying, .. } = settings;
        let history = if is_for_copying { MAX_PACKED } else { HISTORY };
        let mut tape = Tape::new(input, compression.magic(), sizes, history);
        let codec = Codec::read(compression, &mut tape);
        if codec.dictionary.is_none() {
            tape.seek(0);
        }
        Self {
            tape,
            decoder: codec.decoder(None),
            codec,
            threads,
            settings,
            buffers: Buffers::new(sizes.block, sizes.max_guess()),
            guesses: VecDeque::new(),
            guessed_to: 0,
            unchecked: None,
            failure: None,
            rereading: Allowance::default(),
            searching: Allowance::default(),
        }
    }

    pub fn compression(&self) -> Compression {
        self.codec.compression
    }

    /// Where in the file the next block starts.
    pub fn position(&self) -> u64 {
        self.tape.position()
    }

    /// An error of the input comes after all that could be read.
    pub fn next_piece(&mut self) -> io::Result<Piece> {
        let piece = match self.failure {
            Some(failure) => Piece::Break(Break {
                member_start: self.decoder.start.data,
                failed_at: self.tape.position(),
                is_cut: failure == Failure::Cut,
            }),
            None if self.compression() == Compression::None => self.next_plain(),
            None if self.tape.has_ended() && !self.decoder.is_within() => Piece::End,
            None => Piece::Block(self.next_decoded()),
        };
        let has_ended = matches!(piece, Piece::End | Piece::Break(Break { is_cut: true, .. }));
        has_ended.then(|| self.tape.take_error()).flatten().map_or(Ok(piece), Err)
    }

    /// Goes on after a break, at the next member of the file.
    pub fn resume(&mut self, suspect: &Suspect) {
        let (failed_at, failure) = (self.tape.position(), self.failure.take());
        let unchecked = self.unchecked.take().filter(|_| suspect.start < self.decoder.start.data);
        let damaged = unchecked.unwrap_or(self.decoder.start);
        self.decoder.abandon();
        if let Some(end) = self.end_of_failed_gzip_member() {
            return self.tape.seek(end);
        }
        // This bounds the search, but a frame that took later ones for its own may end with one.
        let is_frame_end = self.compression() == Compression::Zstd
            && failure == Some(Failure::Checksum)
            && self.tape.is_boundary(failed_at);

        let mut from = damaged.file + 1;
        if suspect.start > damaged.data {
            // Sound records hold no member of the file, and nothing grows much by compression.
            let len = self.decoder.produced - suspect.start;
            let unseen = if self.compression() == Compression::Zstd { 129 << 10 } else { 1 << 10 };
            from = from.max(failed_at.saturating_sub(len + len / 64 + unseen));
        }
        if self.rereading.lasts(self.tape.len()) {
            let garbage = self.decoder.produced - suspect.start.max(damaged.data);
            self.rereading.spend(failed_at.saturating_sub(from).min(MAX_PACKED) + garbage / 16);
        } else {
            from = from.max(failed_at);
        }
        self.tape.seek(from);
        let end_for = |len| if is_frame_end { failed_at } else { from.saturating_add(len) };
        let archive_end = suspect.archive_len.map(end_for);
        let (tape, codec, allowance) = (&mut self.tape, &self.codec, &mut self.searching);
        let next =
            Resync { tape, codec, allowance, damaged: damaged.file }.next_member(archive_end);
        self.tape.seek(next);
    }

    /// Known if the decoder got as far as the member's checksum.
    fn end_of_failed_gzip_member(&mut self) -> Option<u64> {
        let at = self.tape.position();
        let len = (self.decoder.produced - self.decoder.start.data) as u32;
        let is_end = self.compression() == Compression::Gzip
            && len > 0
            && self.tape.slice(at..at + 4)? == len.to_le_bytes()[..]
            && self.tape.is_boundary(at + 4);
        is_end.then_some(at + 4)
    }

    fn next_plain(&mut self) -> Piece {
        let mut block = self.buffers.take();
        if !self.tape.read_input(&mut block.bytes, self.settings.sizes.block) {
            return Piece::End;
        }
        Piece::Block(Block { bytes: block.freeze(), members: Vec::new() })
    }

    fn next_decoded(&mut self) -> Block {
        let mut block = self.next_guessed().unwrap_or_else(|| self.next_in_sequence());
        // A frame that needs a dictionary cannot stand in another file.
        if self.settings.is_for_copying && self.codec.dictionary.is_none() {
            for member in &mut block.members {
                member.packed = self.tape.slice(member.file.clone());
            }
        }
        if self.compression() == Compression::Zstd
            && let Some(Member { file, data, .. }) = block.members.last()
        {
            self.unchecked = Some(Start { file: file.start, data: data.start });
        }
        let is_open = self.decoder.is_within() || self.failure.is_some();
        let needed = self.unchecked.or(is_open.then_some(self.decoder.start));
        self.tape.forget(needed.map_or(self.tape.position(), |start| start.file));
        block
    }

    fn next_guessed(&mut self) -> Option<Block> {
        let position = self.tape.position();
        while self.guesses.front().is_some_and(|guess| guess.file.start < position) {
            // Waiting keeps the jobs, and so their memory, to the lead.
            drop(self.guesses.pop_front()?.task.map(|task| self.threads.wait(task)));
        }
        self.guessed_to = self.guessed_to.max(position);
        while self.guesses.len() <= self.threads.lead()
            && let Some(segment) = self.tape.segment_at(self.guessed_to).cloned()
        {
            let file = segment.start..segment.end();
            let is_due = segment.is_promising && segment.start >= position;
            self.guessed_to = file.end;
            self.guesses.push_back(Guess { file, task: is_due.then(|| self.guess(segment)) });
        }
        if self.decoder.is_within() || self.guesses.front()?.file.start != position {
            return None;
        }
        let Guess { file, task } = self.guesses.pop_front()?;
        let mut block = self.threads.wait(task?)?;
        let shifted = |range: &Range<u64>, by| range.start + by..range.end + by;
        for member in &mut block.members {
            member.file = shifted(&member.file, file.start);
            member.data = shifted(&member.data, self.decoder.produced);
        }
        self.decoder.produced += block.bytes.len() as u64;
        self.tape.seek(file.end);
        Some(block)
    }

    /// Stops where a guess may take over.
    fn next_in_sequence(&mut self) -> Block {
        let position = self.tape.position();
        let stop = self.tape.segment_at(position).map_or(position, Segment::end);
        let (buffer, limit) = (self.buffers.take(), self.settings.sizes.block);
        let block;
        (block, self.failure) = decode(&mut self.decoder, &mut self.tape, stop, buffer, limit);
        block
    }

    /// Decodes a segment, if it is nothing but whole and sound members.
    fn guess(&self, Segment { bytes, .. }: Segment) -> T::Task<Option<Block>> {
        let (codec, buffers) = (self.codec.clone(), self.buffers.clone());
        let limit = self.settings.sizes.max_guess();
        self.threads.spawn(move || {
            let mut buffer = buffers.take();
            if codec.compression == Compression::Gzip
                && let Some(members) = inflate_members(&bytes, &mut buffer, limit)
            {
                return Some(Block { bytes: buffer.freeze(), members });
            }
            buffer.bytes.clear();
            let (mut decoder, mut input) = (codec.decoder(Some(limit)), Cursor::new(&bytes[..]));
            let (block, failure) = decode(&mut decoder, &mut input, u64::MAX, buffer, limit);
            // What follows the last member may be zeros, which the next segment must explain.
            let is_whole = block.members.last().is_some_and(|it| it.file.end == bytes.len() as u64);
            (failure.is_none() && is_whole).then_some(block)
        })
    }
}

/// Decodes until the input ends, a member ends at `stop` or later, or there are `limit` bytes.
fn decode(
    decoder: &mut Decoder,
    input: &mut impl Source,
    stop: u64,
    mut buffer: Buffer,
    limit: usize,
) -> (Block, Option<Failure>) {
    let (mut members, mut failure) = (Vec::new(), None);
    while buffer.bytes.len() < limit && failure.is_none() {
        buffer.make_room(1);
        match decoder.step(input, &mut buffer.bytes) {
            Ok(Step::Within) => {}
            Ok(Step::Ended(member)) => {
                members.extend(Some(member).filter(|member| !member.data.is_empty()));
                if input.position() >= stop {
                    break;
                }
            }
            Ok(Step::NoMore) => break,
            Err(cause) => failure = Some(cause),
        }
    }
    (Block { bytes: buffer.freeze(), members }, failure)
}
