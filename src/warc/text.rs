//! A field's value as text.

use std::fmt::Write;

/// Bytes as text. Those that are not UTF-8 are percent-encoded, so that two names stay two.
pub fn text_of(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "%{byte:02X}"));
    }
    text
}
