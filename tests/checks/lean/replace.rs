//! `replace` removes no byte of the author's, and a second run changes nothing.

use std::borrow::Cow;

use encoding_rs::Encoding;
use metasplice::internals::{self, Tuning};
use metasplice::{Class, Engine, Hints, Mapping, Options};

use super::case::{Case, show};
use super::engines::Engines;

/// Each of these bytes stands for its text, so that a short input can have several.
const SHORT: [(u8, &str); 3] = [
    (b'%', r#"<meta name="jsonld.a.T.p" content="old" />"#),
    (b'^', r#"<meta name="p" content="old" data-metasplice />"#),
    (b'`', "<p itemscope itemtype=T><b itemprop=p>"),
];

thread_local!(static ENGINES: Engines = Engines::default());

/// Checks any input, as a [`Case`]. Its length chooses whether there is a mapping.
pub fn check(input: &[u8]) {
    let case = Case::new(input);
    let is_mapped = input.len() % 2 == 1;
    let vary = |options: &mut Options, _: &mut Tuning| {
        options.replace = true;
        options.mapping = is_mapped.then(|| Mapping::new([Class::new("p", ["**.p"])]).unwrap());
    };
    let check = |engine: &mut Engine| check_page(engine, &spelled_out(case.page), case.hints);
    ENGINES.with(|engines| engines.with((&case, is_mapped.into()), vary, check));
}

fn spelled_out(short: &[u8]) -> Vec<u8> {
    let (mut page, mut left) = (Vec::with_capacity(short.len() + 200), 4 + short.len() / 256);
    for &byte in short {
        match SHORT.iter().find(|it| it.0 == byte).filter(|_| left > 0) {
            Some((_, text)) => {
                page.extend(text.as_bytes());
                left -= 1;
            }
            None => page.push(byte),
        }
    }
    page
}

fn check_page(engine: &mut Engine, page: &[u8], hints: Hints<'_>) {
    let Ok(first) = engine.process_with(page, hints) else { return };
    if !first.is_changed() {
        return;
    }
    let [before, new, after] = first.parts();
    assert!(page.starts_with(before) && page[before.len()..].ends_with(after), "the page changed");
    let (old, output) = (&page[before.len()..page.len() - after.len()], first.parts().concat());

    let encoding = first.extraction().encoding().unwrap_or_default();
    let may_tilt_the_guess = !old.is_ascii();
    let [old, new] = [old, new].map(|part| narrow(part, encoding));
    // The tokenizer alone knows no escape sequences, no foreign content and no XHTML.
    let is_foreign =
        |it: &[u8]| it.eq_ignore_ascii_case(b"<svg") || it.eq_ignore_ascii_case(b"<mat");
    if encoding != "ISO-2022-JP"
        && hints != Hints::default().content_type("application/xhtml+xml")
        && !old.windows(4).any(is_foreign)
    {
        assert_eq!(show(&authors(&new)), show(&authors(&old)), "the author's bytes changed");
    }
    // The block may push a declaration of ISO-2022-JP out of the first 1,024 bytes, or pull it in.
    let is_exception =
        || output.len().max(page.len()) > 1024 && page.windows(4).any(|it| it == b"2022");
    if let Ok(second) = engine.process_with(&output, hints)
        && second.is_changed()
        && !is_exception()
        // The bytes of a tag that was removed had a say in the guess of the encoding.
        && !(may_tilt_the_guess && second.extraction().encoding() != Some(encoding))
    {
        panic!("a second run makes {:?} of {:?}", show(&second.parts().concat()), show(&output));
    }
}

fn narrow<'a>(bytes: &'a [u8], encoding: &str) -> Cow<'a, [u8]> {
    match Encoding::for_label(encoding.as_bytes()).filter(|_| encoding.starts_with("UTF-16")) {
        Some(wide) => wide.decode_without_bom_handling(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// All but the lines of those tags that the rules call ours.
fn authors(markup: &[u8]) -> Vec<u8> {
    let (mut kept, mut from) = (Vec::new(), 0);
    internals::tokenize(markup, usize::MAX, Tuning::default(), |token| {
        if is_ours(&String::from_utf8_lossy(&markup[token.span.clone()])) {
            kept.extend(&markup[from..token.span.start]);
            from = token.span.end;
            from += usize::from(markup.get(from) == Some(&b'\r'));
            from += usize::from(markup.get(from) == Some(&b'\n'));
        }
    });
    [&kept, &markup[from..]].concat()
}

fn is_ours(tag: &str) -> bool {
    let is_meta = tag.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("<meta"));
    let Some(rest) = is_meta.then(|| tag[5..].strip_prefix(" name=\"")).flatten() else {
        return false;
    };
    let (name, rest) = rest.split_once('"').unwrap_or_default();
    let is_full_name = (name.starts_with("jsonld.") || name.starts_with("microdata."))
        && name.split('.').nth(3).is_some();
    let value = rest.strip_prefix(" content=\"").and_then(|it| it.strip_suffix("\" />"));
    is_full_name && value.is_some_and(|it| !it.is_empty() && !it.contains(['"', '<', '>']))
        || rest.contains("data-metasplice")
}
