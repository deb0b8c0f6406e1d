//! The byte searches that the scan spends its time in. The only module that may use `unsafe`.
//!
//! [`Portable`] runs everywhere, on memchr. `simd` gives the same answers faster, with AVX2, SSE2,
//! NEON or WebAssembly's SIMD. The target fixes one of the last three; AVX2 is chosen at run time.

mod portable;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
#[allow(unsafe_code)]
mod simd;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
mod simd {
    pub(super) use super::Portable as Baseline;

    pub(super) fn find_stop<const N: usize>(_: super::Stops<N>, _: &[u8]) -> Option<usize> {
        None
    }
}
mod stops;
#[cfg(test)]
mod tests;

pub(crate) use portable::Portable;
pub(crate) use stops::{Stops, ascii_without};

/// A set of searches. Each is linear in the bytes that it passes.
pub(crate) trait Vector: Copy {
    /// The first `<`.
    fn find_less_than(self, bytes: &[u8]) -> Option<usize>;

    /// The first `<` that has one of `third` two bytes after it, ignoring bit 0x20.
    fn find_markup(self, bytes: &[u8], third: [u8; 2]) -> Option<usize>;

    /// The last place where [`starts_word`] holds.
    fn rfind_word<const COMMENTS: bool>(self, bytes: &[u8]) -> Option<usize>;

    /// The last place where [`starts_head_tag`] holds.
    fn rfind_head_tag(self, bytes: &[u8]) -> Option<usize>;

    fn count_line_feeds(self, bytes: &[u8]) -> u64;

    /// Finds the end of a tag whose attributes are all `name` or `name="value"`, or all in
    /// single quotes. `bytes` start right after the tag's name. `None` leaves the tag to the exact
    /// loop, and is always allowed.
    fn plain_tag(self, bytes: &[u8]) -> Option<PlainTag>;
}

/// What [`Vector::plain_tag`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlainTag {
    /// The index of its `>`.
    pub end: usize,
    /// Whether an attribute's name starts with `id`.
    pub has_id: bool,
    /// Whether an attribute's name starts with `it`.
    pub has_item: bool,
}

/// Whether these bytes could be `<script`, the end of `itemscope` or `itemprop`, or, if `comments`
/// are wanted, `<!--`. The two words share an `m` with a `p` four bytes later, which
/// `class="menu-item"` lacks.
fn starts_word(bytes: &[u8], comments: bool) -> bool {
    match *bytes {
        [first, second, _, _, fifth, ..] => {
            (first == b'<' && ((comments && second == b'!') || fifth | 0x20 == b'i'))
                || (first | 0x20 == b'm' && fifth | 0x20 == b'p')
        }
        _ => false,
    }
}

/// The first and fourth letters of `meta`, `link`, `base`, `html`, `head`, `body` and `title`.
const HEAD_TAGS: [[u8; 2]; 7] = [*b"ma", *b"lk", *b"be", *b"hl", *b"hd", *b"by", *b"tl"];

/// Whether these bytes could start one of those tags.
fn starts_head_tag(bytes: &[u8]) -> bool {
    matches!(*bytes, [b'<', first, _, _, fourth, ..] if HEAD_TAGS.contains(&[first | 0x20, fourth | 0x20]))
}

/// Work that is compiled once for each [`Vector`].
pub(crate) trait Task {
    type Output;

    /// Must be `#[inline(always)]`, like all between it and the searches, or the compiler cannot
    /// inline the vector instructions.
    fn run<V: Vector>(self, vector: V) -> Self::Output;
}

/// The [`Vector`] to use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    #[cfg(any(test, feature = "internals"))]
    Portable,
    /// What every CPU of the target has: SSE2, NEON, WebAssembly's SIMD, or else [`Portable`].
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(simd::Avx2),
}

impl Cpu {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Baseline
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        /// Keeps the code that another CPU would run out of the caller.
        #[inline(never)]
        fn apart<T: Task>(vector: impl Vector, task: T) -> T::Output {
            task.run(vector)
        }
        match self {
            #[cfg(any(test, feature = "internals"))]
            Self::Portable => apart(Portable, task),
            Self::Baseline => apart(simd::Baseline, task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(task),
        }
    }
}
