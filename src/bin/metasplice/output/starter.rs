//! Drafts a mapping file from the names of a crawl.

use std::fmt::Write;

use indexmap::IndexMap;
use metasplice::{ValueType, json};

use super::inventory::Row;
use crate::report::count;
use crate::text::printable;

/// A file to edit, not to scroll through.
const MAX_CLASSES: usize = 50;
const MAX_SOURCES: usize = 8;

/// Types that every page of a site carries, and which say little of the page at hand.
const SITE_TYPES: [&str; 6] =
    ["BreadcrumbList", "ImageObject", "Organization", "Person", "WebPage", "WebSite"];

const PREFACE: &str = "\
# A starter mapping for `metasplice extract --map`, from the most common names of a crawl.
# Delete, rename and merge classes, and check the types, which are guessed from the names.
# A class takes its first source that has values; with `take = \"all\"` it takes them all.
";

/// One class for each common path, whatever its family and type. The rows come most common first.
pub fn mapping(rows: &[(String, Row)]) -> String {
    let mut classes: IndexMap<String, Vec<&(String, Row)>> = IndexMap::new();
    for row in rows {
        classes.entry(class_name(&row.0)).or_default().push(row);
    }
    classes.sort_by_cached_key(|_, rows| {
        std::cmp::Reverse(rows.iter().map(|(_, row)| row.pages).sum::<u64>())
    });

    let mut out = String::from(PREFACE);
    for (class, mut rows) in classes.into_iter().take(MAX_CLASSES) {
        _ = writeln!(out, "\n[classes.{class}]");
        match value_type(&class) {
            ValueType::Text => {}
            other => _ = writeln!(out, "type = \"{}\"", other.name()),
        }
        out.push_str("sources = [\n");
        rows.truncate(MAX_SOURCES);
        rows.sort_by_key(|(name, _)| {
            name.split('.').nth(2).is_some_and(|it| SITE_TYPES.contains(&it))
        });
        for (name, row) in rows {
            out.push_str("    ");
            json::string(&mut out, name);
            _ = writeln!(out, ", # {}: {}", count(row.pages, "page"), printable(&row.sample));
        }
        out.push_str("]\n");
    }
    out
}

/// The path in snake case: `offers_price_currency` for `jsonld.schema-org.Product.offers.priceCurrency`.
fn class_name(tag_name: &str) -> String {
    let path = tag_name.splitn(4, '.').last().unwrap_or_default();
    let (mut name, mut after_lower_case) = (String::new(), false);
    for c in path.chars() {
        let is_kept = c.is_ascii_alphanumeric();
        let starts_word = !is_kept || after_lower_case && c.is_ascii_uppercase();
        if starts_word && !name.is_empty() && !name.ends_with('_') {
            name.push('_');
        }
        name.extend(is_kept.then(|| c.to_ascii_lowercase()));
        after_lower_case = c.is_ascii_lowercase();
    }
    let is_allowed = name.starts_with(|c: char| c.is_ascii_alphabetic()) && name != "id";
    let name = if is_allowed { name } else { format!("field_{name}") };
    name.trim_end_matches('_').to_owned()
}

/// By schema.org's habits in naming. A sample would mislead: a postal code looks like a number.
fn value_type(class: &str) -> ValueType {
    let words: Vec<_> = class.split('_').collect();
    match words[..] {
        [.., "date"] | [.., "date", "published" | "modified" | "created" | "posted"] => {
            ValueType::Date
        }
        [.., "price" | "count" | "latitude" | "longitude"] | [.., "rating", "value"] => {
            ValueType::Number
        }
        _ => ValueType::Text,
    }
}
