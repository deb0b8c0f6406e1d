//! The examples in `docs/rules.md` and `docs/items.md`.

use metasplice::Options;

use crate::checks::reference::Json;
use crate::support::*;

const RULES: &str = include_str!("../../docs/rules.md");
const ITEMS: &str = include_str!("../../docs/items.md");

fn fenced(manual: &'static str, language: &str) -> Vec<&'static str> {
    let blocks = manual.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)).map(str::trim).collect()
}

#[test]
fn each_example_gives_the_tags_shown() {
    let (pages, shown) = (fenced(RULES, "html"), fenced(RULES, "text"));
    assert!(!pages.is_empty() && pages.len() == shown.len());
    for (page, shown) in pages.into_iter().zip(shown) {
        let tags = convert(page).found.tags.into_iter();
        let lines = tags.map(|(name, value)| format!("{name} = {value}"));
        assert_eq!(Vec::from_iter(lines), Vec::from_iter(shown.lines()));
    }
}

#[test]
fn each_example_gives_the_items_or_the_metadata_shown() {
    let (pages, shown) = (fenced(ITEMS, "html"), fenced(ITEMS, "json"));
    assert!(!pages.is_empty() && pages.len() == shown.len());
    for (page, shown) in pages.into_iter().zip(shown) {
        let json = read(page, Options::default(), |found| match shown.starts_with('[') {
            true => found.items().unwrap().to_json(),
            false => found.metadata().unwrap().to_json(),
        });
        assert_eq!(Json::parse(&json).unwrap(), Json::parse(shown).unwrap(), "{json}");
    }
}

#[test]
fn the_block_goes_where_the_table_shows() {
    let cells = RULES.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let pages = Vec::from_iter(cells.filter(|cell| cell.contains('^')));
    assert!(!pages.is_empty());
    for page in pages {
        let block = convert(page.replace('^', "") + ITEM).block;
        assert_eq!(block.map(|block| block.start), page.find('^'), "{page}");
    }
}
