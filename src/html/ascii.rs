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

/// Appends a text with each CRLF or CR as a line feed.
/// <https://html.spec.whatwg.org/multipage/parsing.html#preprocessing-the-input-stream>
pub(crate) fn push_with_line_feeds(mut text: &str, out: &mut String) {
    while let Some((line, rest)) = text.split_once('\r') {
        out.extend([line, "\n"]);
        text = rest.strip_prefix('\n').unwrap_or(rest);
    }
    out.push_str(text);
}

/// The parts between line feeds and carriage returns.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}
