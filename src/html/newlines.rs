//! Line ends in their three forms.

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
