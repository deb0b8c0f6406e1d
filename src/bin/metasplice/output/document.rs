//! Spells what was found in one page, for `extract`.

use std::fmt::Write;

use foldhash::{HashMap, HashMapExt};
use metasplice::json::{self, ARRAY, OBJECT};
use metasplice::warc::Document;
use metasplice::{Extraction, Items, Metadata, Tag, Tags, Warning};

use crate::converter::Source;
use crate::report;
use crate::text::printable;

/// One long name must not push every value off the screen.
pub const MAX_NAME_WIDTH: usize = 72;

/// The source, what its record says of it, the tags by name, and the warnings.
pub fn json_line(out: &mut String, source: &Source, tags: Tags<'_>, warnings: &[Warning]) {
    out.reserve(
        tags.clone().map(|tag| tag.name().len() + tag.value().len() + 8).sum::<usize>() + 256,
    );
    begin_line(out, source);
    out.push_str(",\"tags\":");
    json::list(out, OBJECT, ByName::new(tags).groups(), |out, (name, values)| {
        json::string(out, name);
        out.push(':');
        json::list(out, ARRAY, values, json::string);
    });
    end_line(out, source, warnings);
}

/// The same with the page's items and metadata in place of its tags.
pub fn items_line(out: &mut String, source: &Source, found: Extraction<'_>) {
    begin_line(out, source);
    let (items, metadata) =
        (found.items().map(Items::to_json), found.metadata().map(Metadata::to_json));
    for (key, value) in [("items", items), ("metadata", metadata)] {
        _ = write!(out, ",\"{key}\":{}", value.as_deref().unwrap_or("null"));
    }
    end_line(out, source, found.warnings());
}

fn begin_line(out: &mut String, source: &Source) {
    out.push_str("{\"source\":");
    json::string(out, &source.name);
    if let Some(status) = source.capture.status {
        _ = write!(out, ",\"status\":{status}");
    }
    if let Some(date) = &source.capture.date {
        out.push_str(",\"date\":");
        json::string(out, date);
    }
}

fn end_line(out: &mut String, source: &Source, warnings: &[Warning]) {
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

/// Why a page has its values, under a `heading` if there are several pages.
pub fn explanation(out: &mut String, heading: Option<&str>, text: &str) {
    if let Some(heading) = heading {
        _ = writeln!(out, "# {}", printable(heading));
    }
    for line in text.lines().chain(heading.map(|_| "")) {
        _ = writeln!(out, "{}", printable(line));
    }
}

/// A page's tags, sorted by the first appearance of their names.
pub(super) struct ByName<'a>(Vec<(usize, Tag<'a>)>);

impl<'a> ByName<'a> {
    pub fn new(tags: impl Iterator<Item = Tag<'a>>) -> Self {
        let mut ranks = HashMap::with_capacity(tags.size_hint().0.min(1024));
        let mut ranked = Vec::from_iter(
            tags.enumerate().map(|(index, tag)| (*ranks.entry(tag.name()).or_insert(index), tag)),
        );
        ranked.sort_by_key(|&(rank, _)| rank);
        Self(ranked)
    }

    /// Each name with its values.
    pub fn groups(&self) -> impl Iterator<Item = (&'a str, impl Iterator<Item = &'a str>)> {
        let groups = self.0.chunk_by(|one, next| one.0 == next.0);
        groups.map(|group| (group[0].1.name(), group.iter().map(|(_, tag)| tag.value())))
    }
}
