//! [`Stops`] with SSE2, which every x86-64 CPU has.

use std::arch::x86_64::*;

use super::Stops;

/// `last` is the start of the last 16 bytes.
#[inline(always)]
pub(super) fn find<const N: usize>(stops: Stops<N>, bytes: &[u8], last: usize) -> usize {
    // Blocks overlap by a byte, so that each pair of spaces lies within one.
    let stride = 16 - usize::from(stops.second_space);
    let mut at = 0;
    while let Some(block) = bytes[at..].first_chunk() {
        let found = bits(stops, block);
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        if at == last {
            break;
        }
        at = last.min(at + stride);
    }
    bytes.len()
}

#[inline(always)]
fn bits<const N: usize>(stops: Stops<N>, block: &[u8; 16]) -> i32 {
    // SAFETY: SSE2 is part of x86-64, and the load reads the 16 bytes of `block` at any alignment.
    unsafe {
        let block = _mm_loadu_si128(block.as_ptr().cast());
        let all = |byte: u8| _mm_set1_epi8(byte as i8);
        let clamped = _mm_min_epu8(_mm_max_epu8(block, all(stops.within.0)), all(stops.within.1));
        let mut passes = _mm_cmpeq_epi8(block, clamped);
        for stop in stops.bytes {
            passes = _mm_andnot_si128(_mm_cmpeq_epi8(block, all(stop)), passes);
        }
        let spaces = if stops.second_space {
            _mm_movemask_epi8(_mm_cmpeq_epi8(block, all(b' ')))
        } else {
            0
        };
        (_mm_movemask_epi8(passes) ^ 0xFFFF) | (spaces & spaces << 1)
    }
}
