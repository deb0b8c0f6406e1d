//! The digests of a rewritten record.
//!
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/#warc-block-digest>
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/#warc-payload-digest>

use std::iter;

use data_encoding::{BASE32, HEXLOWER};
use sha1::{Digest, Sha1};
use sha2::Sha256;

/// What either hash takes at once.
const BLOCK: usize = 64;

/// Those of the block and of its payload, the `document`. Each is SHA-256 if the `old` one was, or
/// else SHA-1, and is spelled as crawlers spell it.
pub fn digests(old: [Option<&[u8]>; 2], http: &[u8], document: &[&[u8]]) -> [String; 2] {
    let is_sha256 = old.map(|old| {
        let old = old.unwrap_or_default().to_ascii_lowercase();
        old.starts_with(b"sha256:") || old.starts_with(b"sha-256:")
    });
    let hashes = match is_sha256 {
        [false, false] => hash::<Sha1, Sha1>(http, document),
        [false, true] => hash::<Sha1, Sha256>(http, document),
        [true, false] => hash::<Sha256, Sha1>(http, document),
        [true, true] => hash::<Sha256, Sha256>(http, document),
    };
    [0, 1].map(|at| match is_sha256[at] {
        true => format!("sha256:{}", HEXLOWER.encode(&hashes[at])),
        false => format!("sha1:{}", BASE32.encode(&hashes[at])),
    })
}

/// Each step of a hash waits for the last. Two hashes that take turns, with whole blocks, keep the
/// processor busy and take two thirds of the time.
fn hash<B: Digest, P: Digest>(http: &[u8], document: &[&[u8]]) -> [Vec<u8>; 2] {
    let (mut block, mut payload, mut len) = (B::new_with_prefix(http), P::new(), 0);
    for part in document {
        let split = |before: usize| part.split_at((before.wrapping_neg() % BLOCK).min(part.len()));
        let ((block_start, block_rest), (payload_start, payload_rest)) =
            (split(http.len() + len), split(len));
        block.update(block_start);
        payload.update(payload_start);
        let pairs =
            iter::zip(block_rest.as_chunks::<BLOCK>().0, payload_rest.as_chunks::<BLOCK>().0);
        let done = pairs.len() * BLOCK;
        for (of_block, of_payload) in pairs {
            block.update(of_block);
            payload.update(of_payload);
        }
        block.update(&block_rest[done..]);
        payload.update(&payload_rest[done..]);
        len += part.len();
    }
    [block.finalize().to_vec(), payload.finalize().to_vec()]
}
