//! Each name and value is in its documented form, at the offset of a tag that can give one.

use metasplice::Metadata;

use super::case::Case;
use super::engines::Engines;
use super::shapes::assert_json;

thread_local!(static ENGINES: Engines = Engines::default());

/// Checks any input, as a [`Case`].
pub fn check(input: &[u8]) {
    let case = Case::new(input);
    ENGINES.with(|engines| {
        engines.with(
            (&case, 0),
            |options, _| options.metadata = true,
            |engine| {
                if let Ok(found) = engine.extract_with(case.page, case.hints) {
                    let is_plain =
                        !matches!(found.encoding(), Some("UTF-16LE" | "UTF-16BE" | "ISO-2022-JP"));
                    let metadata = found.metadata().expect("it was asked for");
                    check_metadata(metadata, is_plain.then_some(case.page));
                }
            },
        );
    });
}

/// The page is given if its markup is in ASCII.
fn check_metadata(metadata: Metadata<'_>, page: Option<&[u8]>) {
    for text in [metadata.title(), metadata.lang(), metadata.canonical()].into_iter().flatten() {
        assert!(!text.is_empty() && text.trim_ascii() == text, "{text:?} in {metadata:?}");
    }
    let title = metadata.title().unwrap_or_default();
    assert!(!title.contains("  ") && !title.contains(['\n', '\r', '\t']), "the title is {title:?}");
    let is_lower = |name: &str| !name.is_empty() && !name.bytes().any(|it| it.is_ascii_uppercase());
    for meta in metadata.meta() {
        let (name, value) = (meta.name(), meta.value());
        assert!(is_lower(name) && name.trim_ascii() == name, "{meta:?}");
        assert!(!name.starts_with("jsonld.") && !name.starts_with("microdata."), "{meta:?}");
        assert!(metadata.values(name).any(|it| it == value), "{meta:?} is not found by its name");
        let mut has_value = false;
        for (count, (key, text)) in meta.attributes().enumerate() {
            assert!(is_lower(key) && meta.attributes().take(count).all(|it| it.0 != key), "{key}");
            has_value |= matches!(key, "content" | "value" | "href") && text.trim_ascii() == value;
        }
        assert!(has_value, "no attribute has the value of {meta:?}");
        if let Some(page) = page {
            let tag = page[meta.offset() as usize..][..5].to_ascii_lowercase();
            assert!(tag == b"<meta" || tag == b"<link", "{meta:?} is at {}", meta.offset());
        }
    }
    assert_json(&metadata.to_json());
}
