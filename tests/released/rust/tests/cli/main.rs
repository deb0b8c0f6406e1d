//! The release's tests of the command, but for those that reach into it or measure its memory.
#![allow(dead_code, reason = "the other tests use the rest")]

mod files;
mod formats;
mod pages;
mod records;
mod support;
mod warc_files;

/// What those need of the release's checks of its WARC reader, which was no part of its API.
mod checks {
    use std::io::Write;

    pub fn gzip(bytes: &[u8], level: u32) -> Vec<u8> {
        let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(level));
        member.write_all(bytes).unwrap();
        member.finish().unwrap()
    }

    pub fn record(fields: &str, block: &[u8]) -> Vec<u8> {
        let head = format!("WARC/1.1\r\n{fields}Content-Length: {}\r\n\r\n", block.len());
        [head.as_bytes(), block, b"\r\n\r\n"].concat()
    }
}
