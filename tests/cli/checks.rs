//! What must hold for any bytes that the WARC code reads. `warc` and `http` are the bodies of the
//! fuzz targets of those names, and `fuzzed.rs` runs them in `cargo test`.

use std::io::{Read, Write};
use std::num::NonZeroUsize;

use fastrand::Rng;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use metasplice::warc::{Blocks, DecodeError, OneThread, Payload, Reader, Record, Sizes, Writer};

use crate::pool::Pool;

const LIMIT: usize = 1 << 16;

/// Reads the input as a WARC file, as gzip data, and as the block of a record.
pub fn warc(input: &[u8]) {
    let rng = &mut seeded(input);
    check_file(input, rng);
    check_inflating(input, rng);

    // Stored without compression, members in a block look like members of the file.
    let block = [input, &gzip(input, 1)].concat();
    let record = record("WARC-Type: resource\r\n", &block);
    assert_eq!(check_file(&record.repeat(3), rng), 3, "a block's content changed the framing");
}

/// Reads the input as an HTTP response, as a body in each coding, and as a document to encode.
pub fn http(input: &[u8]) {
    let rng = &mut seeded(input);
    check_response(&[b"HTTP/", input].concat(), rng);
    for coding in ["chunked", "gzip", "deflate", "br", "zstd"] {
        check_response(&response(coding, input), rng);
    }

    let (mut codings, mut body) = (Vec::new(), input.to_vec());
    for _ in 0..rng.usize(1..=3) {
        let (coding, encoded) = encode(&body, rng);
        codings.push(coding);
        body = encoded;
    }
    let document = check_response(&response(&codings.join(", "), &body), rng);
    assert!(document.as_deref() == Some(input) || input.len() > LIMIT / 64, "through {codings:?}");
}

/// How the file is cut up and compressed changes nothing, and damage loses only what follows it.
/// Returns the number of records.
fn check_file(file: &[u8], rng: &mut Rng) -> usize {
    let (records, is_sound) = copied(file, false, Sizes::USUAL, 1);
    let mut rest = file;
    for record in &records {
        let as_read = &record[..record.len() - 4];
        rest = without_line_ends(rest).strip_prefix(as_read).expect("a copy is not its record");
    }
    assert_eq!(is_sound, without_line_ends(rest).is_empty(), "bytes were lost without an error");

    let whole = (records, is_sound);
    assert_eq!(copied(file, false, small(rng), 1), whole, "in small blocks");
    let mut members = Vec::new();
    for piece in pieces(file, rng) {
        members.extend(gzip(piece, rng.u32(0..2)));
    }
    let threads = if rng.u8(..16) == 0 { 3 } else { 1 };
    assert_eq!(copied(&members, true, small(rng), threads), whole, "in gzip members");

    let records = whole.0;
    let members: Vec<_> = records.iter().map(|record| gzip(record, rng.u32(0..2))).collect();
    if !members.is_empty() {
        let damaged = rng.usize(..members.len());
        let (before, member) = (members[..damaged].concat(), &members[damaged]);
        let expected = (records[..damaged].to_vec(), false);
        let cut = [&before, &member[..rng.usize(1..member.len() - 8)]].concat();
        let (found, is_sound) = copied(&cut, true, small(rng), 1);
        // A member that lacks only its last bytes may have given all of its record.
        assert!(!is_sound && records.starts_with(&found) && found.len() >= damaged, "cut off");

        let mut flipped = members.concat();
        flipped[before.len() + member.len() - 5] ^= 1;
        // What looks like the start of another record is trusted to be one.
        if !records[damaged].windows(8).any(|bytes| bytes == b"\n\r\nWARC/") {
            assert_eq!(copied(&flipped, true, Sizes::USUAL, 1), expected, "with a wrong checksum");
        }
    }
    records.len()
}

/// Guessing at members gives what a plain decoder gives.
fn check_inflating(input: &[u8], rng: &mut Rng) {
    let file = [&gzip(b"start", 1), input].concat();
    let mut expected = Vec::new();
    let result = MultiGzDecoder::new(&file[..]).take(LIMIT as u64).read_to_end(&mut expected);
    let (mut blocks, mut found) =
        (Blocks::new(&file[..], true, &OneThread, small(rng)), Vec::new());
    while found.len() < LIMIT
        && let Ok(Some(block)) = blocks.next_block()
    {
        found.extend(block);
    }
    assert!(found.starts_with(b"start"), "a sound member was lost");
    if result.is_ok() && expected.len() < LIMIT {
        assert_eq!(found, expected);
    }
}

/// The limit holds, and a rewritten record reads back as the document that was put in it.
fn check_response(message: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let truncated = if rng.u8(..4) == 0 { "WARC-Truncated: length\r\n" } else { "" };
    let original = only_record(&record(&format!("WARC-Type: response\r\n{truncated}"), message));
    let payload = Payload::of(&original)?;
    let document = payload.decoded(LIMIT).ok()?.into_owned();
    assert!(document.len() <= LIMIT);
    if let Some(less) = document.len().checked_sub(1) {
        assert_eq!(payload.decoded(less), Err(DecodeError::TooLarge(less)));
    }

    let parts = [&document, &b"<meta>"[..]];
    let mut writer = Writer { output: Vec::new(), is_gzip: false };
    writer.replace(&payload, &parts).unwrap();
    let rewritten = only_record(&writer.output);
    let again = Payload::of(&rewritten).expect("the response is gone");
    assert_eq!(again.decoded(usize::MAX).as_deref(), Ok(&parts.concat()[..]));
    assert_eq!(again.content_type(), payload.content_type());

    writer.output.clear();
    writer.add_conversion(&payload, &parts).unwrap();
    assert!(only_record(&writer.output).is_conversion_of(&original));
    Some(document)
}

fn read(file: &[u8], is_gzip: bool, sizes: Sizes, threads: usize) -> (Vec<Record>, bool) {
    let pool = Pool::new(NonZeroUsize::new(threads).unwrap());
    let reader = Reader::new(Blocks::new(file, is_gzip, &pool, sizes), LIMIT, true);
    let results: Vec<_> = reader.collect();
    assert!(results.iter().rev().skip(1).all(Result::is_ok), "reading went on after damage");
    let is_sound = results.last().is_none_or(Result::is_ok);
    (results.into_iter().flatten().collect(), is_sound)
}

fn copied(file: &[u8], is_gzip: bool, sizes: Sizes, threads: usize) -> (Vec<Vec<u8>>, bool) {
    let (records, is_sound) = read(file, is_gzip, sizes, threads);
    let copy = |record| {
        let mut writer = Writer { output: Vec::new(), is_gzip: false };
        writer.copy(record).unwrap();
        writer.output
    };
    (records.iter().map(copy).collect(), is_sound)
}

fn only_record(file: &[u8]) -> Record {
    let (mut records, is_sound) = read(file, false, Sizes { segment: 4096, block: 4096 }, 1);
    assert!(is_sound && records.len() == 1, "not one sound record: {}", file.escape_ascii());
    records.remove(0)
}

fn encode(bytes: &[u8], rng: &mut Rng) -> (&'static str, Vec<u8>) {
    let (mut out, level) = (Vec::new(), Compression::fast());
    let coding = match rng.u8(..5) {
        0 => {
            for chunk in pieces(bytes, rng) {
                out.extend(
                    [format!("{:X};a=b\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat(),
                );
            }
            out.extend(b"0\r\nExpires: 0\r\n\r\n");
            "chunked"
        }
        1 => ZlibEncoder::new(&mut out, level).write_all(bytes).map(|()| "deflate").unwrap(),
        2 => DeflateEncoder::new(&mut out, level).write_all(bytes).map(|()| "Deflate").unwrap(),
        3 => {
            ruzstd::encoding::compress(
                bytes,
                &mut out,
                ruzstd::encoding::CompressionLevel::Uncompressed,
            );
            "zstd"
        }
        _ => return ("gzip", gzip(bytes, 1)),
    };
    (coding, out)
}

/// One gzip member. Level 0 stores the bytes as they are.
pub fn gzip(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), Compression::new(level));
    member.write_all(bytes).unwrap();
    member.finish().unwrap()
}

/// A record with these `fields`, each with its line end, and its length.
pub fn record(fields: &str, block: &[u8]) -> Vec<u8> {
    let head = format!("WARC/1.1\r\n{fields}Content-Length: {}\r\n\r\n", block.len());
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn response(codings: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 200 OK\r\nTransfer-Encoding: {codings}\r\n\r\n").as_bytes(), body].concat()
}

fn pieces<'a>(bytes: &'a [u8], rng: &mut Rng) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    bytes.chunks(rng.usize(bytes.len() / 6..=bytes.len()).max(1))
}

fn small(rng: &mut Rng) -> Sizes {
    Sizes { segment: rng.usize(1..100), block: rng.usize(1..400) }
}

fn without_line_ends(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| b"\r\n".contains(byte)).count()..]
}

fn seeded(input: &[u8]) -> Rng {
    Rng::with_seed(input.iter().fold(0, |seed: u64, &byte| seed.wrapping_mul(31) ^ u64::from(byte)))
}
