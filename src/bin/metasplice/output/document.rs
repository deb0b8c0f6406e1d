//! Spells one page's tags, for `extract`.

use std::fmt::Write;

use data_encoding::HEXLOWER;
use foldhash::{HashMap, HashMapExt};
use metasplice::warc::Document;
use metasplice::{Mapping, Tag, Tags, ValueType, Warning};
use sha2::{Digest, Sha256};

use super::json::{self, ARRAY, OBJECT};
use crate::converter::Source;
use crate::report;
use crate::text::printable;

/// OpenSearch fails a whole request over a longer `_id`.
const MAX_ID_BYTES: usize = 512;
/// One long name must not push every value off the screen.
pub const MAX_NAME_WIDTH: usize = 72;
/// Where a flat document has the page's own tags. `tags` is too likely a name for a class.
pub const OWN_TAGS_FIELD: &str = "own_tags";

/// The source, what its record says of it, the tags by name, and the warnings.
pub fn json_line(out: &mut String, source: &Source, tags: Tags<'_>, warnings: &[Warning]) {
    out.reserve(
        tags.clone().map(|tag| tag.name().len() + tag.value().len() + 8).sum::<usize>() + 256,
    );
    out.push_str("{\"source\":");
    json::string(out, &source.name);
    if let Some(status) = source.capture.status {
        _ = write!(out, ",\"status\":{status}");
    }
    if let Some(date) = &source.capture.date {
        out.push_str(",\"date\":");
        json::string(out, date);
    }
    out.push_str(",\"tags\":");
    json::list(out, OBJECT, ByName::new(tags).groups(), |out, (name, values)| {
        json::string(out, name);
        out.push(':');
        json::list(out, ARRAY, values, json::string);
    });
    out.push_str(",\"warnings\":");
    let (kind, message) = Document::ENDS_EARLY;
    let of_body = source.capture.ends_early.then(|| (kind, message.to_owned(), (0, 1, 1)));
    let of_page = warnings.iter().map(|warning| {
        let position = (warning.offset(), warning.line(), warning.column());
        (warning.kind().name(), report::message(warning), position)
    });
    json::list(out, ARRAY, of_body.into_iter().chain(of_page), |out, (kind, message, position)| {
        _ = write!(out, "{{\"kind\":\"{kind}\",\"message\":");
        json::string(out, &message);
        let (offset, line, column) = position;
        _ = write!(out, ",\"offset\":{offset},\"line\":{line},\"column\":{column}}}");
    });
    out.push_str("}\n");
}

/// Names and values in two columns, under a `heading` if there are several pages.
pub fn text(out: &mut String, heading: Option<&str>, tags: Tags<'_>) {
    if let Some(heading) = heading {
        _ = writeln!(out, "# {}", printable(heading));
    }
    let widths = tags.clone().map(|tag| tag.name().chars().count());
    let width = widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
    for tag in tags {
        _ = writeln!(out, "{:width$}  {}", printable(tag.name()), printable(tag.value()));
    }
    if heading.is_some() {
        out.push('\n');
    }
}

/// The id, an array for each class that has values, and the page's own tags if any were kept.
pub fn flat(out: &mut String, id: &str, tags: Tags<'_>, mapping: &Mapping) {
    let is_own = |tag: &Tag<'_>| tag.name().contains('.');
    out.push_str("{\"id\":");
    json::string(out, id);
    for (name, values) in ByName::new(tags.clone().filter(|tag| !is_own(tag))).groups() {
        let class = mapping.classes().iter().find(|class| class.name == name);
        let is_number = class.is_some_and(|class| class.value_type == ValueType::Number);
        out.push(',');
        json::string(out, name);
        out.push(':');
        json::list(out, ARRAY, values, if is_number { number } else { json::string });
    }
    let mut own = tags.filter(is_own).peekable();
    if own.peek().is_some() {
        pairs(out, OWN_TAGS_FIELD, own);
    }
    out.push_str("}\n");
}

/// An action line, and a document that an index with no mapping of its own accepts.
pub fn bulk(out: &mut String, id: &str, tags: Tags<'_>, mapping: Option<&Mapping>) {
    out.push_str("{\"index\":{\"_id\":");
    if (1..=MAX_ID_BYTES).contains(&id.len()) {
        json::string(out, id);
    } else {
        json::string(out, &HEXLOWER.encode(&Sha256::digest(id)));
    }
    out.push_str("}}\n");
    if let Some(mapping) = mapping {
        return flat(out, id, tags, mapping);
    }
    out.push_str("{\"id\":");
    json::string(out, id);
    pairs(out, "tags", tags);
    out.push_str("}\n");
}

/// One more field, of `NAME=VALUE` strings. A field for each name would fail three ways: `url`
/// clashes with `url.href`, a crawl has more names than an index may have fields, and a field whose
/// first value is a date takes only dates.
fn pairs<'a>(out: &mut String, field: &str, tags: impl Iterator<Item = Tag<'a>>) {
    _ = write!(out, ",\"{field}\":");
    json::list(out, ARRAY, tags, |out, tag| {
        json::string(out, &[tag.name(), "=", tag.value()].concat())
    });
}

/// Always with a fraction: an index that first sees `20` makes the field whole, and 19.99 then 19.
fn number(out: &mut String, value: &str) {
    out.push_str(value);
    if !value.contains(['.', 'e', 'E']) {
        out.push_str(".0");
    }
}

/// A page's tags, sorted by the first appearance of their names.
struct ByName<'a>(Vec<(usize, Tag<'a>)>);

impl<'a> ByName<'a> {
    fn new(tags: impl Iterator<Item = Tag<'a>>) -> Self {
        let mut ranks = HashMap::with_capacity(tags.size_hint().0.min(1024));
        let mut ranked = Vec::from_iter(
            tags.enumerate().map(|(index, tag)| (*ranks.entry(tag.name()).or_insert(index), tag)),
        );
        ranked.sort_by_key(|&(rank, _)| rank);
        Self(ranked)
    }

    /// Each name with its values.
    fn groups(&self) -> impl Iterator<Item = (&'a str, impl Iterator<Item = &'a str>)> {
        let groups = self.0.chunk_by(|one, next| one.0 == next.0);
        groups.map(|group| (group[0].1.name(), group.iter().map(|(_, tag)| tag.value())))
    }
}
