//! Comparisons that ignore ASCII case.

pub(crate) fn starts_ignoring_case(bytes: &[u8], word: &[u8]) -> bool {
    bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The index just past the first `word`, which is short and in lower case.
pub(crate) fn find_ignoring_case(bytes: &[u8], word: &[u8]) -> Option<usize> {
    let first = *word.first()?;
    memchr::memchr2_iter(first, first.to_ascii_uppercase(), bytes)
        .find(|&at| starts_ignoring_case(&bytes[at..], word))
        .map(|at| at + word.len())
}
