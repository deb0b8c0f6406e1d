//! The pages in `corpus/`.

use crate::checks::{self, run::show};
use crate::support::*;

#[test]
fn each_page_gives_its_expected_output() {
    let (pages, outputs) = (files("corpus"), files("corpus/expected"));
    assert_eq!(pages.len(), outputs.len());
    for ((path, page), (expected_path, expected)) in pages.iter().zip(&outputs) {
        assert_eq!(path.file_name(), expected_path.file_name());
        assert_eq!(show(&convert(page).output), show(expected), "{}", path.display());
        assert_eq!(convert(expected).block, None, "a second run changed {}", path.display());
    }
}

#[test]
fn each_page_passes_the_fuzz_checks() {
    for (_, page) in files("corpus") {
        checks::splice::check(&page);
        checks::chunks::check(&page);
        checks::tokenizer::check(&page);
        checks::microdata::check(&page);
    }
}

#[test]
fn a_page_saved_another_way_gives_the_same_tags() {
    for (path, page) in files("corpus") {
        let Ok(text) = String::from_utf8(page) else { continue };
        let (expected, marked) = (tags(&text), format!("\u{FEFF}{text}"));
        let saved = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf_16(&marked, u16::to_le_bytes),
            utf_16(&marked, u16::to_be_bytes),
            marked.into_bytes(),
        ];
        for (index, page) in saved.iter().enumerate() {
            assert_eq!(tags(page), expected, "{}, variant {index}", path.display());
        }
    }
}
