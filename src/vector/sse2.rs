//! [`Stops`] with SSE2, which every x86-64 CPU has.

use std::arch::x86_64::*;

use super::Stops;

/// `None` for fewer than four bytes.
#[inline(always)]
pub(super) fn find<const N: usize>(stops: Stops<N>, bytes: &[u8]) -> Option<usize> {
    let Some(last) = bytes.len().checked_sub(16) else {
        return find_short::<N, 8>(stops, bytes).or_else(|| find_short::<N, 4>(stops, bytes));
    };
    // Blocks overlap by a byte, so that each pair of spaces lies within one.
    let stride = 16 - usize::from(stops.second_space);
    let mut at = 0;
    loop {
        let (found, spaces) = bits(stops, bytes[at..].first_chunk()?);
        let found = found | (spaces & spaces << 1);
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize);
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
    let block = word(bytes.first_chunk()?) | word(bytes.last_chunk()?) << 64;
    let in_place = |bits: u32| (bits & ((1 << HALF) - 1)) | (bits >> 8) << (bytes.len() - HALF);
    let (found, spaces) = bits(stops, &block.to_le_bytes());
    let (found, spaces) = (in_place(found), in_place(spaces));
    Some((found | (spaces & spaces << 1) | 1 << bytes.len()).trailing_zeros() as usize)
}

/// The stops other than spaces, and the spaces if they count.
#[inline(always)]
fn bits<const N: usize>(stops: Stops<N>, block: &[u8; 16]) -> (u32, u32) {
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
        (_mm_movemask_epi8(passes) as u32 ^ 0xFFFF, spaces as u32)
    }
}
