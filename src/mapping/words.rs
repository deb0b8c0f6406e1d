//! Compares names as people do: by their letters and digits, in any case.

pub(super) fn letters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter_map(|char| match char.is_ascii() {
        true => char.is_ascii_alphanumeric().then_some(char.to_ascii_lowercase()),
        // Only `İ` gives more, a dot, which is no letter.
        false => char.to_lowercase().next().filter(|_| char.is_alphanumeric()),
    })
}

/// False if they have no letters.
pub(super) fn are_alike(one: &str, other: &str) -> bool {
    letters(one).next().is_some() && letters(one).eq(letters(other))
}

/// Whether two spellings name one term, as `https://schema.org/InStock` and `in stock` do.
pub(super) fn is_same_term(one: &str, other: &str) -> bool {
    are_alike(term(one), term(other))
}

/// Sites write `dc:creator` for `dc.creator`, and `og.title` for `og:title`.
pub(super) fn is_meta_name(one: &str, other: &str) -> bool {
    let plain = |byte| if byte == b':' { b'.' } else { byte };
    one.len() == other.len() && one.bytes().map(plain).eq(other.bytes().map(plain))
}

/// What follows a URL's last `/` or a prefix's `:`.
pub(super) fn term(text: &str) -> &str {
    let text = text.trim().trim_end_matches('/');
    let is_iri = !text.contains(' ') && (text.contains(':') || text.contains(".org/"))
        || text.contains("schema.org/");
    if is_iri { text.rsplit(['/', '#', ':']).next().unwrap_or(text) } else { text }
}

/// Titles and names are compared by at most this many characters.
const MAX_CHARS: usize = 300;

/// Writes the words in lower case, each between two spaces, or nothing if there are none.
pub(super) fn fold(text: &str, out: &mut String) {
    out.clear();
    out.push(' ');
    for char in text.chars().take(MAX_CHARS) {
        if char.is_ascii_alphanumeric() {
            out.push(char.to_ascii_lowercase());
        } else if char.is_alphanumeric() {
            out.extend(char.to_lowercase());
        } else if !out.ends_with(' ') {
            out.push(' ');
        }
    }
    match out.len() {
        1 => out.clear(),
        _ if out.ends_with(' ') => {}
        _ => out.push(' '),
    }
}

/// FNV-1a, which is the same in every run and release.
pub(super) fn stable_hash(seed: u64, chars: impl Iterator<Item = char>) -> u64 {
    chars.fold(seed ^ 0xCBF2_9CE4_8422_2325, |hash, char| {
        (hash ^ u64::from(char)).wrapping_mul(0x100_0000_01B3)
    })
}
