//! Line ends in their three forms.

use crate::vector::Stops;

/// Appends a text with each CRLF or CR as a line feed.
/// <https://html.spec.whatwg.org/multipage/parsing.html#preprocessing-the-input-stream>
pub(crate) fn push_with_line_feeds(mut text: &str, out: &mut String) {
    loop {
        let (line, rest) = text.split_at(Stops::at(*b"\r").find(text.as_bytes()));
        out.push_str(line);
        let Some(rest) = rest.strip_prefix('\r') else { return };
        out.push('\n');
        text = rest.strip_prefix('\n').unwrap_or(rest);
    }
}

/// The parts between line feeds and carriage returns.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}
