//! The searches, 64 bytes at a time, written once for every instruction set.

use super::Simd;
use super::block::Block;
use crate::vector::{PlainTag, Portable, Vector, starts_clue};

/// How far ahead to prefetch; set by the `ratios` bench.
const PREFETCH: usize = 4096;

const CLUE_SUMS: [u8; 16] = {
    let mut sums = [0; 16];
    sums[b'<' as usize % 16] = b'<' + b'i';
    sums[b'm' as usize % 16] = b'm' + b'p';
    sums
};

impl<S: Simd> Vector for S {
    #[inline(always)]
    fn find_less_than(self, bytes: &[u8]) -> Option<usize> {
        let mut rest = bytes;
        while let Some(window) = rest.first_chunk::<64>() {
            self.prefetch(window.as_ptr().wrapping_add(PREFETCH));
            let found = Block::load::<0, _>(self, window).is(b'<').bits();
            if found != 0 {
                return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize);
            }
            rest = &rest[64..];
        }
        Portable.find_less_than(rest).map(|at| bytes.len() - rest.len() + at)
    }

    #[inline(always)]
    fn find_markup(self, bytes: &[u8], third: [u8; 2]) -> Option<usize> {
        let mut rest = bytes;
        while let Some(window) = rest.first_chunk::<66>() {
            self.prefetch(window.as_ptr().wrapping_add(PREFETCH));
            let opens = Block::load::<0, _>(self, window).is(b'<');
            if opens.any() {
                let later = Block::load::<2, _>(self, window).lower();
                let found =
                    opens.and(later.is(third[0] | 0x20).or(later.is(third[1] | 0x20))).bits();
                if found != 0 {
                    return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize);
                }
            }
            rest = &rest[64..];
        }
        Portable.find_markup(rest, third).map(|at| bytes.len() - rest.len() + at)
    }

    #[inline(always)]
    fn rfind_clue<const COMMENTS: bool>(self, bytes: &[u8]) -> Option<usize> {
        let mut rest = bytes;
        while let Some(window) = rest.last_chunk::<68>() {
            self.prefetch(window.as_ptr().wrapping_sub(PREFETCH));
            // A cheap sieve: the first byte's low bits say what the two bytes must add up to.
            let first = Block::load::<0, _>(self, window);
            let sum = first.lower().saturating_add(Block::load::<4, _>(self, window).lower());
            let mut found = sum.equals(first.look_up(&CLUE_SUMS));
            if COMMENTS {
                found = found.or(first.is(b'<').and(Block::load::<1, _>(self, window).is(b'!')));
            }
            if found.any() {
                let mut candidates = found.bits();
                while let Some(at) = candidates.checked_ilog2() {
                    if starts_clue(&window[at as usize..], COMMENTS) {
                        return Some(rest.len() - 68 + at as usize);
                    }
                    candidates ^= 1 << at;
                }
            }
            rest = &rest[..rest.len() - 64];
        }
        Portable.rfind_clue::<COMMENTS>(rest)
    }

    #[inline(always)]
    fn plain_tag(self, bytes: &[u8]) -> Option<PlainTag> {
        match tag_quoted_with::<b'"'>(self, bytes) {
            None => tag_quoted_with::<b'\''>(self, bytes),
            plain => plain,
        }
    }
}

/// Pairs the quotes by prefix-XOR. That is how the tokenizer reads them as long as every `=`
/// outside them follows a name and every opening quote, and nothing else, follows an `=`.
#[inline(always)]
fn tag_quoted_with<const QUOTE: u8>(simd: impl Simd, bytes: &[u8]) -> Option<PlainTag> {
    let (mut has_id, mut has_item) = (false, false);
    // What the previous window's last byte was.
    let (mut was_quoted, mut was_equals, mut was_gap) = (0u64, 0u64, 1u64);
    let mut start = 0;
    loop {
        let window = bytes.get(start..)?.first_chunk::<64>()?;
        simd.prefetch(window.as_ptr().wrapping_add(PREFETCH));
        let block = Block::load::<0, _>(simd, window);
        let quotes = block.is(QUOTE).bits();
        if quotes == 0 && was_quoted != 0 {
            start += 64;
            continue;
        }
        let quoted = simd.prefix_xor(quotes) ^ was_quoted;
        let ends = block.is(b'>').bits() & !quoted;
        let in_tag = ends ^ ends.wrapping_sub(1);
        let equals = block.is(b'=').bits() & !quoted;
        let gaps = block.is_below(b'0').bits();
        let after_gap = gaps << 1 | was_gap;
        let misplaced = ((quotes & quoted) ^ (equals << 1 | was_equals)) | (equals & after_gap);
        if misplaced & in_tag != 0 {
            return None;
        }
        let mut names = block.lower().is(b'i').bits() & after_gap & !quoted & in_tag;
        while names != 0 {
            let at = start + names.trailing_zeros() as usize;
            if let Some(&[before, _, second]) = bytes.get(..at + 2).and_then(<[u8]>::last_chunk) {
                let starts_name =
                    before.is_ascii_whitespace() | (before == b'/') | (before == QUOTE);
                has_id |= starts_name & (second | 0x20 == b'd');
                has_item |= starts_name & (second | 0x20 == b't');
            }
            names &= names - 1;
        }
        if ends != 0 {
            return Some(PlainTag {
                end: start + ends.trailing_zeros() as usize,
                has_id,
                has_item,
            });
        }
        (was_quoted, was_equals, was_gap) =
            ((quoted >> 63).wrapping_neg(), equals >> 63, gaps >> 63);
        start += 64;
    }
}
