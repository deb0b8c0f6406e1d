//! A search in short strings, written so that the compiler makes vector code of it for any CPU.

/// The index of the first byte that passes the test, or the length. The test also gets the byte
/// that follows, or 0 after the last, and must have no branch.
#[inline(always)]
pub(crate) fn find_pair(bytes: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    let mut at = 0;
    while let Some(block) = bytes[at..].first_chunk()
        && !any(block, &test)
    {
        at += 16;
    }
    if bytes.len() - at < 17
        && let Some(block) = bytes.last_chunk()
        && !any(block, &test)
    {
        at = bytes.len() - 1;
    }
    while at < bytes.len() && !test(bytes[at], bytes.get(at + 1).copied().unwrap_or(0)) {
        at += 1;
    }
    at
}

#[inline(always)]
fn any(block: &[u8; 17], test: &impl Fn(u8, u8) -> bool) -> bool {
    let mut found = [0u8; 16];
    for at in 0..16 {
        found[at] = u8::from(test(block[at], block[at + 1])).wrapping_neg();
    }
    found != [0; 16]
}
