//! What the caller and a page's first bytes say about it.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use memchr::{memchr, memmem};

use crate::hints::Hints;
use crate::html::{charset_parameter, encoding_for, find_ignoring_case, starts_ignoring_case};

/// The caller's hints, understood.
#[derive(Clone, Copy, Default)]
pub(crate) struct Declared {
    /// `None` without a content type.
    pub is_html: Option<bool>,
    pub is_xhtml: bool,
    pub encoding: Option<&'static Encoding>,
    /// For a page that declares none.
    pub fallback: Option<&'static Encoding>,
}

impl From<Hints<'_>> for Declared {
    fn from(hints: Hints<'_>) -> Self {
        let MimeType { essence, charset } =
            MimeType::extract(hints.content_type.unwrap_or_default());
        let is = |name: &str| essence.eq_ignore_ascii_case(name);
        let is_xhtml = is("application/xhtml+xml");
        let is_unknown = ["", "unknown/unknown", "application/unknown"].into_iter().any(is);
        let encoding =
            |label: &str| encoding_for(label.trim().trim_matches(['"', '\'']).as_bytes());
        Self {
            is_html: (!is_unknown).then(|| is_xhtml || is("text/html")),
            is_xhtml,
            encoding: hints.charset.and_then(encoding).or_else(|| encoding_for(charset?)),
            // The first two are what a detector says when it has only guessed, as the engine would.
            fallback: hints.fallback_charset.and_then(encoding).filter(|&encoding| {
                encoding != UTF_8 && encoding != WINDOWS_1252 && encoding.is_ascii_compatible()
            }),
        }
    }
}

/// The essence is empty if there is no valid type.
#[derive(Clone, Copy, Default)]
struct MimeType<'a> {
    essence: &'a str,
    charset: Option<&'a [u8]>,
}

impl<'a> MimeType<'a> {
    /// The Fetch standard's "extract a MIME type", from headers that commas join: the last valid
    /// type counts, and it may inherit the charset from the first of its repetitions.
    fn extract(list: &'a str) -> Self {
        let (mut first, mut last) = (Self::default(), None);
        let types = split_outside_quotes(list, ',').filter_map(Self::parse);
        for next in types.filter(|next| next.essence != "*/*") {
            if !next.essence.eq_ignore_ascii_case(first.essence) {
                first = next;
            }
            last = Some(Self { charset: next.charset.or(first.charset), ..next });
        }
        // Such as `text/html charset=koi8-r`, which still says how to read the page.
        last.unwrap_or_else(|| Self { essence: "", charset: charset_parameter(list.as_bytes()) })
    }

    fn parse(text: &'a str) -> Option<Self> {
        let is_token = |name: &str| {
            let is_allowed = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
            !name.is_empty() && name.chars().all(is_allowed)
        };
        let mut parts = split_outside_quotes(text, ';').map(str::trim);
        let essence = parts.next()?;
        essence.split_once('/').filter(|(kind, subtype)| is_token(kind) && is_token(subtype))?;
        let charset = parts
            .filter(|part| part.split('=').next().is_some_and(is_charset))
            .find_map(|part| charset_parameter(part.as_bytes()).filter(|label| !label.is_empty()));
        Some(Self { essence, charset })
    }
}

fn is_charset(name: &str) -> bool {
    name.trim_end().eq_ignore_ascii_case("charset")
}

fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    text.split(move |c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
        c == separator && !is_quoted
    })
}

const SIGNATURES: [&[u8]; 7] =
    [b"%PDF-", b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"II*\0", b"PK\x03\x04", b"\x1F\x8B"];

/// Whether input that starts so is HTML. `None` if it takes more bytes to tell; at the end of the
/// input that means yes.
pub(crate) fn is_html(start: &[u8]) -> Option<bool> {
    for signature in SIGNATURES {
        if has_prefix(start, signature)? {
            return Some(false);
        }
    }
    if has_prefix(start, b"RIFF")? && has_prefix(start.get(8..)?, b"WEBP")? {
        return Some(false);
    }
    let start = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start).trim_ascii_start();
    match start.split_first()? {
        (b'{', rest) => Some(*rest.trim_ascii_start().first()? != b'"'),
        (b'[', rest) => Some(!matches!(rest.trim_ascii_start().first()?, b'{' | b'"')),
        _ if has_prefix(start, b"<?xml")? => has_html_root(start),
        _ => Some(true),
    }
}

fn has_prefix(bytes: &[u8], prefix: &[u8]) -> Option<bool> {
    (bytes.len() >= prefix.len() || !prefix.starts_with(bytes)).then(|| bytes.starts_with(prefix))
}

fn has_html_root(mut xml: &[u8]) -> Option<bool> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    loop {
        xml = xml.trim_ascii_start();
        let len = match xml {
            _ if has_prefix(xml, b"<!--")? => memmem::find(&xml[4..], b"-->")? + 7,
            [b'<', b'!' | b'?', ..] => memchr(b'>', xml)? + 1,
            [b'<', rest @ ..] if is_word(rest.first()?) => {
                let name = &rest[..rest.iter().position(|byte| !is_word(byte))?];
                return Some(
                    [b"html", b"head", b"body"].iter().any(|root| name.eq_ignore_ascii_case(*root)),
                );
            }
            _ => return Some(true),
        };
        xml = &xml[len..];
    }
}

/// The encoding in the XML declaration that a page starts with.
pub(crate) fn xml_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let rest = start.strip_prefix(b"<?xml")?;
    let declaration = &rest[..memchr(b'>', rest)?];
    let value = declaration[find_ignoring_case(declaration, b"encoding")?..]
        .trim_ascii_start()
        .strip_prefix(b"=")?;
    let [b'"' | b'\'', value @ ..] = value.trim_ascii_start() else { return None };
    let encoding = encoding_for(value.split(|byte| b"\"'".contains(byte)).next()?)?;
    Some(if encoding.output_encoding() == UTF_8 { UTF_8 } else { encoding })
}

/// Whether these bytes hold a label of ISO-2022-JP, in which `<` can be half of a character.
pub(crate) fn may_be_iso_2022_jp(start: &[u8]) -> bool {
    memmem::find_iter(start, b"2022")
        .map(|at| &start[at + 4..])
        .any(|rest| starts_ignoring_case(rest.strip_prefix(b"-").unwrap_or(rest), b"jp"))
}
