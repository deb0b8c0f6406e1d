//! A mistake in a mapping file names one of its lines. A file without one means the same as
//! Windows saves it, and gives fields of its classes' types.

use metasplice::{Engine, Mapping, Options};

use super::shapes::assert_fields;

const PAGE: &str = r#"<title>Mug | Shop</title><meta property=og:type content=product>
<b itemprop=author>By Ada</b><script type=application/ld+json>{"@type":"Product","name":"Mug",
"date":"9 Mar 2024","time":"PT90S","offers":[{"@type":"Offer","price":"1,50 €"},{"price":2}]}</script>"#;

/// Checks any input as a file.
pub fn check(file: &[u8]) {
    let mapping = match Mapping::from_toml(file) {
        Ok(mapping) => mapping,
        Err(error) => {
            let lines = 1 + file.iter().filter(|byte| matches!(byte, b'\r' | b'\n')).count() as u64;
            match error.line() {
                Some(line) => assert!((1..=lines).contains(&line), "{error}"),
                None => assert_eq!(error.to_string(), "the mapping has no classes"),
            }
            return assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    };
    // Some of them only, since it reads the file again.
    if let Ok(text) = str::from_utf8(file)
        && file.len().is_multiple_of(8)
        && !text.contains(['\0', '\r', '\u{FEFF}'])
    {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(Mapping::from_toml(wide).expect("in UTF-16").classes(), mapping.classes());
    }
    let mut options = Options::default();
    options.mapping = Some(mapping.clone());
    let mut engine = Engine::new(options);
    let found = engine.extract(PAGE.as_bytes()).expect("a small page");
    assert_fields(found.tags(), mapping.classes());
}
