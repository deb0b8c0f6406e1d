//! The mapping `auto` gives a page and each item of a listing only fields that an index accepts,
//! and no two documents one id.

use std::sync::LazyLock;

use metasplice::Mapping;

use super::case::Case;
use super::engines::{Engines, with_script};
use super::shapes::assert_fields;

static AUTO: LazyLock<Mapping> = LazyLock::new(|| Mapping::builtin("auto").unwrap());
thread_local!(static ENGINES: Engines = Engines::default());

/// Checks any input, as a [`Case`] that may start with a bare JSON-LD block. Its length chooses
/// whether the values are explained.
pub fn check(input: &[u8]) {
    let case = Case::new(input);
    let (page, explains) = (with_script(case.page), input.len().is_multiple_of(8));
    ENGINES.with(|engines| {
        engines.with(
            (&case, explains.into()),
            |options, _| {
                (options.mapping, options.per_item) = (Some(AUTO.clone()), true);
                options.explain = explains;
            },
            |engine| {
                let Ok(found) = engine.extract_with(&page, case.hints) else { return };
                assert_fields(found.tags(), AUTO.classes());
                for (count, document) in found.documents().enumerate() {
                    assert_fields(document.tags(), AUTO.classes());
                    let id = document.id();
                    let is_plain = id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
                    assert!(
                        is_plain && !id.is_empty() && document.tags().len() > 0,
                        "{document:?}"
                    );
                    assert!(found.documents().take(count).all(|it| it.id() != id), "{id} repeats");
                }
                let words = found.explanation().unwrap_or_default();
                assert!(!words.contains(|it: char| it.is_control() && it != '\n'), "{words:?}");
            },
        );
    });
}
