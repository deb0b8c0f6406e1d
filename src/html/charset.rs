//! The encoding that a label or a `<meta>` tag names.

use encoding_rs::{Encoding, REPLACEMENT, WINDOWS_1252, X_USER_DEFINED};

use super::ascii::find_ignoring_case;
use super::reference;
use super::token::Tag;

/// By its `charset`, or else by `http-equiv` and `content`.
/// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead>
pub(super) fn declared_by(meta: &Tag<'_>) -> Option<&'static Encoding> {
    let by_charset = meta
        .attributes()
        .get("charset")
        .and_then(|label| encoding_for(&reference::attribute(label)));
    let encoding = by_charset.or_else(|| {
        meta.attributes()
            .get("http-equiv")
            .filter(|name| reference::attribute_is(name, "content-type"))?;
        encoding_for(charset_parameter(&reference::attribute(meta.attributes().get("content")?))?)
    })?;
    // A page that could be read this far is not UTF-16, whatever it says.
    Some(encoding.output_encoding())
}

/// The label after `charset=` in a content type.
/// <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element>
pub(crate) fn charset_parameter(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        text = text[find_ignoring_case(text, b"charset")?..].trim_ascii_start();
        if let Some(value) = text.strip_prefix(b"=") {
            let value = match value.trim_ascii_start() {
                [b'"' | b'\'', value @ ..] | value => value,
            };
            return value.split(|byte| byte.is_ascii_whitespace() || b";\"'".contains(byte)).next();
        }
    }
}

/// The encoding for a label, unless it is unknown or would replace the whole page.
/// <https://encoding.spec.whatwg.org/#concept-encoding-get>
pub(crate) fn encoding_for(label: &[u8]) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label(label).filter(|&encoding| encoding != REPLACEMENT)?;
    Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { encoding })
}
