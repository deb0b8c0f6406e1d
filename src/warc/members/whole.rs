//! Inflates whole gzip members with libdeflate, which is faster than zlib but cannot stream.

use libdeflater::{Decompressor, crc32};
use memchr::memmem;

use super::buffers::Buffer;
use super::compression::Compression;
use super::decoder::Member;

/// A checksum and a length.
/// <https://www.rfc-editor.org/rfc/rfc1952#section-2.3>
const TRAILER: usize = 8;

/// The members that these bytes consist of, if that is plain to see and they hold at most `limit`
/// bytes. None says nothing about damage.
pub fn inflate_members(input: &[u8], output: &mut Buffer, limit: usize) -> Option<Vec<Member>> {
    let (mut inflater, mut members, mut start) = (Decompressor::new(), Vec::new(), 0);
    for end in memmem::find_iter(input, Compression::Gzip.magic()).skip(1).chain([input.len()]) {
        let member = &input[start..end];
        let trailer @ &[a, b, c, d, ref len @ ..] = member.last_chunk::<TRAILER>()?;
        let (len, before) = (u32::from_le_bytes(*len) as usize, output.bytes.len());
        // As a rule, this is the magic of a coded body within a member.
        if len > limit - before {
            continue;
        }
        output.make_room(len);
        output.bytes.resize(before + len, 0);
        let data = &mut output.bytes[before..];
        // The library does not say where it found the trailer, so only one place may have it.
        let is_whole = inflater.gzip_decompress(member, data).is_ok_and(|found| found == len)
            && crc32(data) == u32::from_le_bytes([a, b, c, d])
            && memmem::find(member, trailer) == Some(member.len() - TRAILER);
        if !is_whole || len == 0 {
            return None;
        }
        let (file, data) = (start as u64..end as u64, before as u64..(before + len) as u64);
        members.push(Member { file, data, packed: None });
        start = end;
    }
    (start == input.len()).then_some(members)
}
