//! [`Stops`], 16 bytes at a time, with the instruction set that needs no detection.

use super::{Baseline, Narrow, Simd};
use crate::vector::Stops;

/// Bits for a byte, in the masks here.
const BITS: usize = Baseline::MASK_BITS;

/// The index of the first stop, or the length. `None` for fewer than four bytes.
#[inline(always)]
pub(crate) fn find_stop<const N: usize>(stops: Stops<N>, bytes: &[u8]) -> Option<usize> {
    let Some(last) = bytes.len().checked_sub(16) else {
        return find_short::<N, 8>(stops, bytes).or_else(|| find_short::<N, 4>(stops, bytes));
    };
    // Steps overlap by a byte, so that each pair of spaces lies within one.
    let stride = 16 - usize::from(stops.second_space);
    let mut at = 0;
    loop {
        let (found, spaces) = masks(stops, bytes[at..].first_chunk()?);
        let found = found | (spaces & spaces << BITS);
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize / BITS);
        }
        if at == last {
            return Some(bytes.len());
        }
        at = last.min(at + stride);
    }
}

/// Tests the first and the last `HALF` bytes, which between them are all.
#[inline(always)]
fn find_short<const N: usize, const HALF: usize>(stops: Stops<N>, bytes: &[u8]) -> Option<usize> {
    let word = |half: &[u8; HALF]| {
        u128::from(u64::from_le_bytes(std::array::from_fn(|at| *half.get(at).unwrap_or(&0))))
    };
    let both = word(bytes.first_chunk()?) | word(bytes.last_chunk()?) << 64;
    let in_place = |mask: u64| {
        let (first, last) = (mask & ((1 << (HALF * BITS)) - 1), mask >> (8 * BITS));
        first | last << ((bytes.len() - HALF) * BITS)
    };
    let (found, spaces) = masks(stops, &both.to_le_bytes());
    let (found, spaces, end) = (in_place(found), in_place(spaces), 1 << (bytes.len() * BITS));
    Some((found | (spaces & spaces << BITS) | end).trailing_zeros() as usize / BITS)
}

/// The stops other than spaces, and the spaces if they count.
#[inline(always)]
fn masks<const N: usize>(stops: Stops<N>, bytes: &[u8; 16]) -> (u64, u64) {
    let simd = Baseline;
    let bytes = simd.load_one(bytes);
    let is = |byte| simd.equals(bytes, simd.splat(byte));
    let mut found = simd.is_outside(bytes, stops.within.0, stops.within.1);
    for stop in stops.bytes {
        found = simd.or(found, is(stop));
    }
    (simd.mask(found), if stops.second_space { simd.mask(is(b' ')) } else { 0 })
}
