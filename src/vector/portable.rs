//! The searches on memchr, for any CPU.

use memchr::{memchr, memchr_iter, memrchr_iter, memrchr3_iter};

use super::{PlainTag, Vector, starts_head_tag, starts_word};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Vector for Portable {
    fn find_less_than(self, bytes: &[u8]) -> Option<usize> {
        memchr(b'<', bytes)
    }

    fn find_markup(self, bytes: &[u8], third: [u8; 2]) -> Option<usize> {
        let is_third = |byte: &u8| third.iter().any(|wanted| wanted | 0x20 == byte | 0x20);
        memchr_iter(b'<', bytes).find(|at| bytes.get(at + 2).is_some_and(is_third))
    }

    fn rfind_word<const COMMENTS: bool>(self, bytes: &[u8]) -> Option<usize> {
        memrchr3_iter(b'<', b'm', b'M', bytes).find(|&at| starts_word(&bytes[at..], COMMENTS))
    }

    fn rfind_head_tag(self, bytes: &[u8]) -> Option<usize> {
        memrchr_iter(b'<', bytes).find(|&at| starts_head_tag(&bytes[at..]))
    }

    fn count_line_feeds(self, bytes: &[u8]) -> u64 {
        memchr::memchr_iter(b'\n', bytes).count() as u64
    }

    /// The exact loop already hops over values with memchr.
    fn plain_tag(self, _: &[u8]) -> Option<PlainTag> {
        None
    }
}
