//! The searches with AVX2, 64 bytes at a time.

use std::arch::x86_64::*;

use super::{PlainTag, Portable, Task, Vector, starts_clue};

/// Proof that the CPU has the features that [`Avx2::run`] enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("pclmulqdq");
        present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,pclmulqdq")]
        fn enabled<T: Task>(avx2: Avx2, task: T) -> T::Output {
            task.run(avx2)
        }
        // SAFETY: `detect` saw these features before it made `self`.
        unsafe { enabled(self, task) }
    }

    /// The 64 bytes from `AT` on.
    #[inline(always)]
    fn load<const AT: usize, const N: usize>(self, bytes: &[u8; N]) -> Block {
        const { assert!(AT + 64 <= N) };
        // SAFETY: `self` proves AVX2, both loads are in bounds by the assertion, and they need no
        // alignment.
        unsafe {
            let from = bytes.as_ptr().add(AT).cast::<__m256i>();
            Block(_mm256_loadu_si256(from), _mm256_loadu_si256(from.add(1)))
        }
    }

    /// Bit `n` of the result is the parity of bits `0..=n`.
    #[inline(always)]
    fn prefix_xor(self, bits: u64) -> u64 {
        // SAFETY: `self` proves PCLMULQDQ.
        unsafe {
            let product =
                _mm_clmulepi64_si128(_mm_cvtsi64_si128(bits as i64), _mm_set1_epi8(-1), 0);
            _mm_cvtsi128_si64(product) as u64
        }
    }

    /// Asks for memory that a search is about to reach.
    #[inline(always)]
    fn prefetch(self, near: &[u8], distance: isize) {
        // SAFETY: a prefetch reads nothing and never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(near.as_ptr().wrapping_offset(distance).cast()) }
    }
}

/// 64 bytes. Only [`Avx2::load`] makes one, so it proves AVX2 too.
#[derive(Clone, Copy)]
struct Block(__m256i, __m256i);

impl Block {
    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        // SAFETY: `self` proves AVX2.
        let half = unsafe { _mm256_set1_epi8(byte as i8) };
        Self(half, half)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_or_si256(self.0, other.0), _mm256_or_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_and_si256(self.0, other.0), _mm256_and_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_cmpeq_epi8(self.0, other.0), _mm256_cmpeq_epi8(self.1, other.1)) }
    }

    #[inline(always)]
    fn is(self, byte: u8) -> Self {
        self.equals(self.splat(byte))
    }

    /// Saturates at 255.
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_adds_epu8(self.0, other.0), _mm256_adds_epu8(self.1, other.1)) }
    }

    /// The table's entry for each byte's low four bits, or 0 for a byte that is not ASCII.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // SAFETY: `self` proves AVX2, and the load reads the table's 16 bytes at any alignment.
        unsafe {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm256_shuffle_epi8(table, self.0), _mm256_shuffle_epi8(table, self.1))
        }
    }

    /// A signed comparison: bytes that are not ASCII count as below.
    #[inline(always)]
    fn is_below(self, byte: u8) -> Self {
        let all = self.splat(byte).0;
        // SAFETY: `self` proves AVX2.
        unsafe { Self(_mm256_cmpgt_epi8(all, self.0), _mm256_cmpgt_epi8(all, self.1)) }
    }

    #[inline(always)]
    fn lower(self) -> Self {
        self.or(self.splat(0x20))
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_or_si256(self.0, self.1)) != 0 }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        let (low, high) = unsafe { (_mm256_movemask_epi8(self.0), _mm256_movemask_epi8(self.1)) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }
}

/// How far ahead to prefetch; set by the `ratios` bench.
const PREFETCH: isize = 4096;

const CLUE_SUMS: [u8; 16] = {
    let mut sums = [0; 16];
    sums[b'<' as usize % 16] = b'<' + b'i';
    sums[b'm' as usize % 16] = b'm' + b'p';
    sums
};

impl Vector for Avx2 {
    #[inline(always)]
    fn find_less_than(self, bytes: &[u8]) -> Option<usize> {
        let mut rest = bytes;
        while let Some(window) = rest.first_chunk::<64>() {
            self.prefetch(window, PREFETCH);
            let found = self.load::<0, _>(window).is(b'<').bits();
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
            self.prefetch(window, PREFETCH);
            let opens = self.load::<0, _>(window).is(b'<');
            if opens.any() {
                let later = self.load::<2, _>(window).lower();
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
            self.prefetch(window, -PREFETCH);
            // A cheap sieve: the first byte's low bits say what the two bytes must add up to.
            let first = self.load::<0, _>(window);
            let sum = first.lower().add(self.load::<4, _>(window).lower());
            let mut found = sum.equals(first.look_up(&CLUE_SUMS));
            if COMMENTS {
                found = found.or(first.is(b'<').and(self.load::<1, _>(window).is(b'!')));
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
        match self.tag_quoted_with::<b'"'>(bytes) {
            None => self.tag_quoted_with::<b'\''>(bytes),
            plain => plain,
        }
    }
}

impl Avx2 {
    /// Pairs the quotes by prefix-XOR. That is how the tokenizer reads them as long as every `=`
    /// outside them follows a name and every opening quote, and nothing else, follows an `=`.
    #[inline(always)]
    fn tag_quoted_with<const QUOTE: u8>(self, bytes: &[u8]) -> Option<PlainTag> {
        let (mut has_id, mut has_item) = (false, false);
        // What the previous window's last byte was.
        let (mut was_quoted, mut was_equals, mut was_gap) = (0u64, 0u64, 1u64);
        let mut start = 0;
        loop {
            let window = bytes.get(start..)?.first_chunk::<64>()?;
            self.prefetch(window, PREFETCH);
            let block = self.load::<0, _>(window);
            let quotes = block.is(QUOTE).bits();
            if quotes == 0 && was_quoted != 0 {
                start += 64;
                continue;
            }
            let quoted = self.prefix_xor(quotes) ^ was_quoted;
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
                if let Some(&[before, _, second]) =
                    bytes.get(at.wrapping_sub(1)..).and_then(<[u8]>::first_chunk)
                {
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
}
