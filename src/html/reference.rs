//! Character references.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state>

use std::borrow::Cow;

use htmlize::{BARE_ENTITY_MAX_LENGTH, ENTITIES, ENTITY_MAX_LENGTH};
use memchr::{memchr, memrchr};

/// Tree construction looks this far for the end of a reference that could be white space.
pub(crate) const SHORT: usize = 32;

/// Where a reference stands, which decides whether it needs its `;`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    Text,
    Attribute,
    /// A JSON-LD string, where `&copy=2` in a URL must stay: only references with a `;` count.
    Json,
}

enum Expansion {
    Char(char),
    Str(&'static str),
}

/// Appends `text` with its references decoded.
pub(crate) fn decode(mut text: &str, context: Context, out: &mut String) {
    while let Some((before, rest)) = memchr(b'&', text.as_bytes()).map(|at| text.split_at(at)) {
        out.push_str(before);
        let (expansion, len) = read(rest.as_bytes(), context).unwrap_or((Expansion::Char('&'), 1));
        match expansion {
            Expansion::Char(char) => out.push(char),
            Expansion::Str(str) => out.push_str(str),
        }
        text = &rest[len..];
    }
    out.push_str(text);
}

/// The bytes of an attribute's value with its references decoded, to compare with a keyword.
pub(crate) fn attribute_bytes(mut value: &[u8]) -> impl Iterator<Item = u8> + Clone {
    // No reference is longer than two characters.
    let (mut pending, mut range) = ([0; 8], 0..0);
    std::iter::from_fn(move || {
        if let Some(at) = range.next() {
            return Some(pending[at]);
        }
        let &first = value.first()?;
        let found = if first == b'&' { read(value, Context::Attribute) } else { None };
        let Some((expansion, len)) = found else {
            value = &value[1..];
            return Some(first);
        };
        value = &value[len..];
        range = 1..match expansion {
            Expansion::Char(char) => char.encode_utf8(&mut pending).len(),
            Expansion::Str(str) => {
                pending.iter_mut().zip(str.bytes()).map(|(to, from)| *to = from).count()
            }
        };
        Some(pending[0])
    })
}

/// An attribute's value with its references decoded, before the page's encoding is known.
pub(crate) fn attribute(value: &[u8]) -> Cow<'_, [u8]> {
    match memchr(b'&', value) {
        Some(_) => attribute_bytes(value).collect(),
        None => value.into(),
    }
}

/// Whether an attribute's value is this keyword, which is in lower case.
pub(crate) fn attribute_is(value: &[u8], keyword: &str) -> bool {
    attribute_bytes(value).map(|byte| byte.to_ascii_lowercase()).eq(keyword.bytes())
}

/// The white space character that `text` starts with, and the bytes that spell it.
pub(super) fn leading_space(text: &[u8]) -> Option<(u8, usize)> {
    let (byte, len) = match *text.first()? {
        b'&' => match read(&text[..text.len().min(SHORT + 1)], Context::Text)? {
            (Expansion::Char(char), len) if len < SHORT => (u8::try_from(char).ok()?, len),
            (Expansion::Str(str), len) => (*str.as_bytes().first()?, len),
            _ => return None,
        },
        byte => (byte, 1),
    };
    byte.is_ascii_whitespace().then_some((byte, len))
}

/// The length of `text` without a short reference at its end that more input could continue.
pub(super) fn complete_len(text: &[u8]) -> usize {
    let tail = text.len().saturating_sub(SHORT);
    memrchr(b'&', &text[tail..])
        .map(|at| tail + at)
        .filter(|at| {
            text[at + 1..].iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'#')
        })
        .unwrap_or(text.len())
}

/// Reads the reference at the `&` that `text` starts with.
fn read(text: &[u8], context: Context) -> Option<(Expansion, usize)> {
    match text {
        [_, b'#', b'x' | b'X', ..] => numeric(text, 3, 16, context),
        [_, b'#', ..] => numeric(text, 2, 10, context),
        [_, b'a', b'm', b'p', b';', ..] => Some((Expansion::Char('&'), 5)),
        _ => named(text, context),
    }
}

fn numeric(text: &[u8], start: usize, radix: u32, context: Context) -> Option<(Expansion, usize)> {
    let digits = text[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let (code, count) = digits.fold((0u32, 0), |(code, count), digit| {
        (code.saturating_mul(radix).saturating_add(digit), count + 1)
    });
    let is_closed = text.get(start + count) == Some(&b';');
    if count == 0 || (context == Context::Json && (!is_closed || count > 8)) {
        return None;
    }
    let char =
        char::from_u32(code).filter(|&char| char != '\0').unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((Expansion::Char(c1_as_windows_1252(char)), start + count + usize::from(is_closed)))
}

fn named(text: &[u8], context: Context) -> Option<(Expansion, usize)> {
    let lookup = |len: usize| {
        let expansion = str::from_utf8(ENTITIES.get(text.get(..len)?)?).ok()?;
        Some((Expansion::Str(expansion), len))
    };
    let name =
        text[1..].iter().take(ENTITY_MAX_LENGTH).take_while(|byte| byte.is_ascii_alphanumeric());
    let end = 1 + name.count();
    let closed = if text.get(end) == Some(&b';') { lookup(end + 1) } else { None };
    closed.or_else(|| match context {
        Context::Text => (3..=end.min(BARE_ENTITY_MAX_LENGTH)).rev().find_map(lookup),
        Context::Attribute if text.get(end) != Some(&b'=') => lookup(end),
        _ => None,
    })
}

/// Whether a text has nothing but spaces and control characters.
#[inline]
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// Whether it is a space, a no-break space, or a control character that stands for nothing else.
#[inline]
pub(crate) fn is_space(char: char) -> bool {
    matches!(c1_as_windows_1252(char), '\0'..=' ' | '\x7F'..='\u{A0}')
}

/// Reads U+0080 to U+009F as windows-1252 does, as HTML reads `&#146;`.
/// <https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state>
pub(crate) fn c1_as_windows_1252(char: char) -> char {
    const C1: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž',
        '\u{8F}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}',
        'ž', 'Ÿ',
    ];
    C1.get((char as usize).wrapping_sub(0x80)).copied().unwrap_or(char)
}
